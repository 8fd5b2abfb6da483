#include "sim/stats/packed_counts.h"

#include <stdlib.h>

/* A field is read as two words, even one of no bits at the very end. */
enum { WORD_BITS = 64, SPARE_WORDS = 2 };

typedef struct bit_writer {
    uint64_t *next;
    uint64_t word; /* what `next` holds so far */
    unsigned used;
} bit_writer;

/* Shifts are split in two where one might be by the whole word, which C leaves undefined. */
static inline void write_field(bit_writer *out, uint64_t value, unsigned bits) {
    const uint64_t filled = out->word | value << out->used;
    const uint64_t carried = value >> 1 >> (WORD_BITS - 1 - out->used);
    const uint64_t is_full = (out->used + bits) / WORD_BITS;
    *out->next = filled;
    out->next += is_full;
    out->word = carried | (filled & (is_full - 1));
    out->used = (out->used + bits) % WORD_BITS;
}

static inline uint64_t read_field(const uint64_t *words, size_t position, unsigned bits) {
    const uint64_t *at = words + position / WORD_BITS;
    const unsigned skipped = position % WORD_BITS;
    const uint64_t mask = bits ? UINT64_MAX >> (WORD_BITS - bits) : 0;
    return (at[0] >> skipped | at[1] << 1 << (WORD_BITS - 1 - skipped)) & mask;
}

static unsigned entry_bits(const packed_counts *list) {
    return (unsigned)list->distance_bits + list->repeat_bits;
}

static inline uint64_t key_at(const packed_counts *list, size_t index) {
    return list->first_key +
           (read_field(list->words, index * entry_bits(list), list->distance_bits) << list->shift);
}

/* The sum of the counts up to this entry's. */
static inline uint64_t rank_at(const packed_counts *list, size_t index) {
    const size_t position = index * entry_bits(list) + list->distance_bits;
    return index + 1 + read_field(list->words, position, list->repeat_bits);
}

static packed_counts layout_of(const key_count *entries, size_t count) {
    const uint64_t first = entries[0].key;
    uint64_t distances = 0;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        distances |= entries[i].key - first;
        total += entries[i].count;
    }
    const unsigned shift = low_zero_bits(distances);
    return (packed_counts){.first_key = first,
                           .count = count,
                           .shift = (uint8_t)shift,
                           .distance_bits = (uint8_t)bit_length(distances >> shift),
                           .repeat_bits = (uint8_t)bit_length(total - count)};
}

bool packed_counts_store(packed_counts *list, const key_count *entries, size_t count) {
    packed_counts made = layout_of(entries, count);
    const size_t word_count = count * entry_bits(&made) / WORD_BITS + SPARE_WORDS;
    /* Not realloc, which would shrink each list in place and leave the heap full of holes. */
    made.words = malloc(word_count * sizeof *made.words);
    if (!made.words)
        return false;
    free(list->words);
    bit_writer out = {made.words, 0, 0};
    const unsigned bits = entry_bits(&made);
    uint64_t repeats = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t distance = (entries[i].key - made.first_key) >> made.shift;
        repeats += entries[i].count - 1;
        if (bits < WORD_BITS) {
            write_field(&out, distance | repeats << made.distance_bits, bits);
        } else {
            write_field(&out, distance, made.distance_bits);
            write_field(&out, repeats, made.repeat_bits);
        }
    }
    out.next[0] = out.word;
    out.next[1] = 0;
    *list = made;
    return true;
}

void packed_counts_load(const packed_counts *list, key_count *entries) {
    const packed_counts own = *list; /* which the stores below cannot alias */
    uint64_t below = 0;
    for (size_t i = 0; i < own.count; i++) {
        const uint64_t rank = rank_at(&own, i);
        entries[i] = (key_count){key_at(&own, i), rank - below};
        below = rank;
    }
}

key_count packed_counts_at(const packed_counts *list, size_t index) {
    return (key_count){key_at(list, index),
                       rank_at(list, index) - (index ? rank_at(list, index - 1) : 0)};
}

uint64_t packed_counts_key_at_rank(const packed_counts *list, uint64_t rank) {
    size_t low = 0;
    for (size_t high = list->count - 1; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (rank_at(list, middle) < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return key_at(list, low);
}
