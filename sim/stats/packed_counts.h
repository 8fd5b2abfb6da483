/* Ascending keys with their counts, in as few bits as they need, by frame of reference: a key is
 * kept as its distance from the first. Any entry is read in constant time. */
#ifndef SIM_STATS_PACKED_COUNTS_H
#define SIM_STATS_PACKED_COUNTS_H

#include "sim/stats/key_counts.h"

#include <stdbool.h>

/* All zeros is empty, and free(list.words) releases it. */
typedef struct packed_counts {
    /* For each entry that distance, then how often the keys up to it were repeated. */
    uint64_t *words;
    uint64_t first_key;
    size_t count;
    uint8_t shift; /* low bits that are 0 in every distance */
    uint8_t distance_bits, repeat_bits;
} packed_counts;

/* Replaces what it holds by at least one entry. False when memory runs out; nothing changes then.
 */
bool packed_counts_store(packed_counts *list, const key_count *entries, size_t count);
void packed_counts_load(const packed_counts *list, key_count *entries);
key_count packed_counts_at(const packed_counts *list, size_t index);
/* The first key at which the counts add up to `rank`, or else the last. It must not be empty. */
uint64_t packed_counts_key_at_rank(const packed_counts *list, uint64_t rank);

#endif
