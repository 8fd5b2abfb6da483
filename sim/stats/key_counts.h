/* Counting 64-bit keys into ascending lists, in linear time. */
#ifndef SIM_STATS_KEY_COUNTS_H
#define SIM_STATS_KEY_COUNTS_H

#include <stddef.h>
#include <stdint.h>

typedef struct key_count {
    uint64_t key, count;
} key_count;

static inline unsigned bit_length(uint64_t bits) {
    return bits ? 64 - (unsigned)__builtin_clzll(bits) : 0;
}

/* 0 if all are. */
static inline unsigned low_zero_bits(uint64_t bits) {
    return bits ? (unsigned)__builtin_ctzll(bits) : 0;
}

/* Each of these returns the length of the list that it makes. */

/* Of 1 to 2^32 - 1 keys, which it reorders. 0 when memory runs out. */
size_t key_counts_of(uint64_t *keys, size_t count, key_count *out);
/* `first` may lie within `out`, if it starts at least `second_count` entries in. */
size_t key_counts_merge(const key_count *first, size_t first_count, const key_count *second,
                        size_t second_count, key_count *out);

#endif
