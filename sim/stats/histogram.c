#include "sim/stats/histogram.h"

#include "sim/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST_WINDOW = 4096, MIN_FOR_WINDOW = 32, WINDOW_MARGIN = 8, FLUSHED_PER_ROOM = 16 };
enum { MANTISSA_BITS = 52, MAGNITUDE_BITS = 63 };

/* Keys ascend as values do: they lie their value's magnitude, as an integer, above or below this.
 */
static const uint64_t KEY_OF_ZERO = (uint64_t)1 << MAGNITUDE_BITS;

/* Adding to the counts rewrites them all, so values are gathered here first. */
typedef struct histogram_buffer {
    LIST(double) values;
    uint64_t flushed; /* values so far, also before a histogram_clear */
    /* Whole numbers that lie close together are counted in place. */
    uint32_t *window;
    double window_start;
    size_t window_size;
    size_t window_low, window_high; /* the part in use */
} histogram_buffer;

static uint64_t key_from(uint64_t magnitude, bool is_negative) {
    const uint64_t sign = 0 - (uint64_t)is_negative;
    return KEY_OF_ZERO + ((magnitude ^ sign) - sign);
}

static uint64_t magnitude_of(uint64_t key) {
    return key < KEY_OF_ZERO ? KEY_OF_ZERO - key : key - KEY_OF_ZERO;
}

static uint64_t kept_bits(const histogram *h) {
    return (KEY_OF_ZERO - 1) >> h->dropped_bits << h->dropped_bits;
}

static uint64_t key_of(double value, uint64_t kept) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return key_from(bits & kept, bits >> MAGNITUDE_BITS);
}

static double value_of(uint64_t key) {
    const uint64_t bits = magnitude_of(key) | (~key & KEY_OF_ZERO);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Two neighbours become one once all the bits in which they differ are dropped; across zero, all
 * the bits that either has. */
static unsigned bits_to_drop(const key_count *entries, size_t count, size_t limit) {
    size_t joined_at[MAGNITUDE_BITS + 1] = {0};
    for (size_t i = 1; i < count; i++) {
        const uint64_t a = magnitude_of(entries[i - 1].key);
        const uint64_t b = magnitude_of(entries[i].key);
        joined_at[bit_length((entries[i - 1].key ^ entries[i].key) & KEY_OF_ZERO ? a | b
                                                                                 : a ^ b)]++;
    }
    unsigned bits = 0;
    while (count > limit && bits < MAGNITUDE_BITS)
        count -= joined_at[++bits];
    return bits;
}

/* Returns how many entries are left. */
static size_t coarsen(key_count *entries, size_t count, uint64_t kept) {
    size_t length = 0;
    key_count last = {0, 0}; /* no value has this key */
    for (size_t i = 0; i < count; i++) {
        const uint64_t fine = entries[i].key;
        const uint64_t key = key_from(magnitude_of(fine) & kept, fine < KEY_OF_ZERO);
        const uint64_t is_new = key != last.key;
        last = (key_count){key, entries[i].count + (last.count & (is_new - 1))};
        length += is_new;
        entries[length - 1] = last;
    }
    return length;
}

static void *take_scratch(histogram *h, size_t count, size_t item_size) {
    void *scratch = malloc(count * item_size);
    h->failed = h->failed || !scratch;
    return scratch;
}

/* The entries ascend, and have had `dropped_bits` dropped. */
static void add_entries(histogram *h, const key_count *entries, size_t count,
                        unsigned dropped_bits) {
    key_count *all = take_scratch(h, count + h->counts.count, sizeof *all);
    if (!all)
        return;
    packed_counts_load(&h->counts, all + count);
    count = key_counts_merge(all + count, h->counts.count, entries, count, all);
    if (count > h->limit || dropped_bits != h->dropped_bits) {
        const unsigned needed = count > h->limit ? bits_to_drop(all, count, h->limit) : 0;
        dropped_bits = needed > dropped_bits ? needed : dropped_bits;
        h->dropped_bits = dropped_bits > h->dropped_bits ? dropped_bits : h->dropped_bits;
        count = coarsen(all, count, kept_bits(h));
    }
    h->failed = !packed_counts_store(&h->counts, all, count) || h->failed;
    free(all);
}

static void count_values(histogram *h, const double *values, size_t count) {
    uint64_t *keys = take_scratch(h, count, sizeof *keys);
    key_count *entries = take_scratch(h, count, sizeof *entries);
    if (keys && entries) {
        const uint64_t kept = kept_bits(h);
        for (size_t i = 0; i < count; i++)
            keys[i] = key_of(values[i], kept);
        const size_t distinct = key_counts_of(keys, count, entries);
        if (distinct)
            add_entries(h, entries, distinct, h->dropped_bits);
        h->failed = h->failed || !distinct;
    }
    free(entries);
    free(keys);
}

static void count_window(histogram *h, const histogram_buffer *from) {
    const size_t span = from->window_high - from->window_low;
    key_count *entries = span ? take_scratch(h, span, sizeof *entries) : NULL;
    if (!entries)
        return;
    size_t count = 0;
    for (size_t i = from->window_low; i < from->window_high; i++) {
        const uint64_t key = key_of(from->window_start + (double)i, KEY_OF_ZERO - 1);
        entries[count] = (key_count){key, from->window[i]};
        count += from->window[i] > 0;
    }
    if (count)
        add_entries(h, entries, count, 0);
    free(entries);
}

static void clear_window(histogram_buffer *buffer) {
    for (size_t i = buffer->window_low; i < buffer->window_high; i++)
        buffer->window[i] = 0;
    buffer->window_low = buffer->window_high = 0;
}

static void flush_window(histogram *h) {
    count_window(h, h->buffer);
    clear_window(h->buffer);
}

static void flush_values(histogram *h) {
    if (h->buffer->values.count)
        count_values(h, h->buffer->values.items, h->buffer->values.count);
    h->buffer->flushed += h->buffer->values.count;
    h->buffer->values.count = 0;
}

/* More room is faster, and is given only to a histogram that has had many times as many values. */
static size_t buffer_room(const histogram *h) {
    const uint64_t earned = h->buffer ? h->buffer->flushed / FLUSHED_PER_ROOM : 0;
    return earned < h->limit ? h->limit / 2 : earned < 2 * h->limit ? h->limit : 2 * h->limit;
}

static bool open_buffer(histogram *h) {
    if (!h->buffer)
        h->buffer = calloc(1, sizeof *h->buffer);
    return h->buffer != NULL;
}

static void free_buffer(histogram *h) {
    if (!h->buffer)
        return;
    free(h->buffer->values.items);
    free(h->buffer->window);
    free(h->buffer);
    h->buffer = NULL;
}

static bool open_window(histogram *h, double min, double max) {
    histogram_buffer *b = h->buffer;
    const size_t span = (size_t)(max - min) + 1;
    if (span > b->window_size) {
        flush_window(h);
        free(b->window);
        b->window = calloc(2 * span + WINDOW_MARGIN, sizeof *b->window);
        b->window_size = b->window ? 2 * span + WINDOW_MARGIN : 0;
    }
    if (!b->window)
        return false;
    if (min < b->window_start || max >= b->window_start + (double)b->window_size) {
        flush_window(h);
        b->window_start = min - floor((double)(b->window_size - span) / 2);
    }
    const size_t low = (size_t)(min - b->window_start);
    const size_t high = (size_t)(max - b->window_start) + 1;
    b->window_low = b->window_high && b->window_low < low ? b->window_low : low;
    b->window_high = b->window_high > high ? b->window_high : high;
    return true;
}

void histogram_free(histogram *h) {
    free_buffer(h);
    free(h->counts.words);
    *h = (histogram){.limit = h->limit};
}

void histogram_clear(histogram *h, unsigned dropped_bits) {
    if (h->buffer) {
        clear_window(h->buffer);
        h->buffer->values.count = 0;
    }
    h->counts.count = 0;
    h->dropped_bits = dropped_bits;
}

void histogram_add_same(histogram *h, double value, uint64_t count) {
    add_entries(h, &(key_count){key_of(value, kept_bits(h)), count}, 1, h->dropped_bits);
}

void histogram_add(histogram *h, const double *values, size_t count) {
    const size_t room = buffer_room(h);
    if (h->buffer && h->buffer->values.count + count > room)
        flush_values(h);
    if (count >= room || !open_buffer(h) ||
        !LIST_RESERVE(h->buffer->values, h->buffer->values.count + count)) {
        count_values(h, values, count);
        return;
    }
    memcpy(h->buffer->values.items + h->buffer->values.count, values, count * sizeof *values);
    h->buffer->values.count += count;
}

void histogram_add_whole(histogram *h, const double *values, size_t count, double min, double max) {
    const bool suits = count >= MIN_FOR_WINDOW && max - min < WIDEST_WINDOW &&
                       max - min < (double)h->limit && fabs(min) < 0x1p52;
    if (!suits || !open_buffer(h) || !open_window(h, min, max)) {
        histogram_add(h, values, count);
        return;
    }
    uint32_t *window = h->buffer->window;
    const int64_t start = (int64_t)h->buffer->window_start;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        window[(int64_t)values[i] - start]++;
}

void histogram_merge(histogram *into, const histogram *from) {
    into->failed = into->failed || from->failed;
    const size_t count = from->counts.count;
    key_count *entries = count ? take_scratch(into, count, sizeof *entries) : NULL;
    if (entries) {
        packed_counts_load(&from->counts, entries);
        add_entries(into, entries, count, from->dropped_bits);
        free(entries);
    }
    if (!from->buffer)
        return;
    count_window(into, from->buffer);
    if (from->buffer->values.count)
        histogram_add(into, from->buffer->values.items, from->buffer->values.count);
}

void histogram_flush(histogram *h) {
    if (!h->buffer)
        return;
    flush_window(h);
    flush_values(h);
    free_buffer(h);
}

value_count histogram_at(const histogram *h, size_t index) {
    const key_count entry = packed_counts_at(&h->counts, index);
    return (value_count){value_of(entry.key), (double)entry.count};
}

double histogram_at_rank(const histogram *h, uint64_t rank) {
    return value_of(packed_counts_key_at_rank(&h->counts, rank));
}

double histogram_error(const histogram *h) {
    return h->dropped_bits ? ldexp(1, (int)h->dropped_bits - MANTISSA_BITS) : 0;
}
