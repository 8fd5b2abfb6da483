/* The loops avoid branches on the keys, which for random values no processor predicts. */
#include "sim/stats/key_counts.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RADIX_BITS = 16, MAX_LEFT_TO_INSERTION = 24 };

typedef struct sort_space {
    uint64_t *keys;
    uint32_t *buckets;
} sort_space;

/* Splits the range of some keys into equal buckets, a few for each key. */
typedef struct radix {
    uint64_t min;
    unsigned shift;
    size_t bucket_count;
    bool is_exact; /* the keys in a bucket are equal */
} radix;

static unsigned radix_bits(size_t count) {
    const unsigned wanted = bit_length(count) + 2;
    return wanted < MAX_RADIX_BITS ? wanted : MAX_RADIX_BITS;
}

static radix radix_of(const uint64_t *keys, size_t count) {
    uint64_t min = keys[0];
    uint64_t max = keys[0];
    uint64_t differing = 0;
    for (size_t i = 0; i < count; i++) {
        min = keys[i] < min ? keys[i] : min;
        max = keys[i] > max ? keys[i] : max;
        differing |= keys[i] ^ keys[0];
    }
    const unsigned shared = low_zero_bits(differing);
    const unsigned needed = bit_length((max - min) >> shared);
    const unsigned taken = radix_bits(count);
    const unsigned shift = shared + (needed > taken ? needed - taken : 0);
    return (radix){min, shift, (size_t)((max - min) >> shift) + 1, shift == shared};
}

static void count_buckets(const uint64_t *keys, size_t count, radix by, uint32_t *sizes) {
    memset(sizes, 0, by.bucket_count * sizeof *sizes);
    for (size_t i = 0; i < count; i++)
        sizes[(keys[i] - by.min) >> by.shift]++;
}

/* Returns the size of the largest bucket. */
static uint32_t sort_by_bucket(uint64_t *keys, size_t count, radix by, sort_space spare) {
    uint32_t *places = spare.buckets;
    count_buckets(keys, count, by, places);
    uint32_t largest = 0;
    for (uint32_t bucket = 0, place = 0; bucket < by.bucket_count; bucket++) {
        const uint32_t size = places[bucket];
        largest = size > largest ? size : largest;
        places[bucket] = place;
        place += size;
    }
    memcpy(spare.keys, keys, count * sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[places[(spare.keys[i] - by.min) >> by.shift]++] = spare.keys[i];
    return largest;
}

/* A radix sort from the highest digit, which stops at small buckets. */
static void sort_roughly(uint64_t *keys, size_t count, radix by, sort_space spare) {
    if (by.bucket_count == 1 || sort_by_bucket(keys, count, by, spare) <= MAX_LEFT_TO_INSERTION ||
        by.is_exact)
        return;
    for (size_t start = 0; start + MAX_LEFT_TO_INSERTION < count; start++) {
        const uint64_t bucket = (keys[start] - by.min) >> by.shift;
        size_t end = start + MAX_LEFT_TO_INSERTION;
        while (end < count && (keys[end] - by.min) >> by.shift == bucket)
            end++;
        if (end == start + MAX_LEFT_TO_INSERTION)
            continue;
        sort_roughly(keys + start, end - start, radix_of(keys + start, end - start), spare);
        start = end - 1;
    }
}

static void sort_by_insertion(uint64_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const uint64_t key = keys[i];
        size_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

static size_t count_sparse(uint64_t *keys, size_t count, radix by, sort_space spare,
                           key_count *out) {
    sort_roughly(keys, count, by, spare);
    sort_by_insertion(keys, count);
    size_t length = 0;
    uint64_t repeats = 0;
    out[0] = (key_count){keys[0], 1};
    for (size_t i = 1; i < count; i++) {
        const uint64_t is_new = keys[i] != keys[i - 1];
        length += is_new;
        repeats = (repeats + 1) & (is_new - 1);
        out[length] = (key_count){keys[i], repeats + 1};
    }
    return length + 1;
}

/* The last bucket is never empty, so nothing is written past the list. */
static size_t count_dense(const uint64_t *keys, size_t count, radix by, uint32_t *sizes,
                          key_count *out) {
    count_buckets(keys, count, by, sizes);
    size_t length = 0;
    for (uint64_t bucket = 0; bucket < by.bucket_count; bucket++) {
        out[length] = (key_count){by.min + (bucket << by.shift), sizes[bucket]};
        length += sizes[bucket] > 0;
    }
    return length;
}

size_t key_counts_of(uint64_t *keys, size_t count, key_count *out) {
    const radix by = radix_of(keys, count);
    const sort_space spare = {malloc(count * sizeof(uint64_t)),
                              malloc(sizeof(uint32_t) << radix_bits(count))};
    size_t length = 0;
    if (spare.keys && spare.buckets)
        length = by.is_exact ? count_dense(keys, count, by, spare.buckets, out)
                             : count_sparse(keys, count, by, spare, out);
    free(spare.keys);
    free(spare.buckets);
    return length;
}

size_t key_counts_merge(const key_count *first, size_t first_count, const key_count *second,
                        size_t second_count, key_count *out) {
    size_t i = 0;
    size_t j = 0;
    size_t length = 0;
    while (i < first_count && j < second_count) {
        const key_count a = first[i];
        const key_count b = second[j];
        const uint64_t takes_a = a.key <= b.key;
        const uint64_t takes_b = b.key <= a.key;
        out[length++] =
            (key_count){a.key < b.key ? a.key : b.key, a.count * takes_a + b.count * takes_b};
        i += takes_a;
        j += takes_b;
    }
    while (i < first_count)
        out[length++] = first[i++];
    while (j < second_count)
        out[length++] = second[j++];
    return length;
}
