/* How often each value occurred, in bounded memory. It is exact up to its limit of distinct values;
 * beyond that it drops as few low bits of the values as makes them fit. What it holds in the end
 * does not depend on the order in which values or other histograms were added. */
#ifndef SIM_STATS_HISTOGRAM_H
#define SIM_STATS_HISTOGRAM_H

#include "sim/stats/packed_counts.h"

typedef struct value_count {
    double value;
    double count; /* of runs; in an exact distribution, its probability */
} value_count;

/* All zeros but the limit is empty. */
typedef struct histogram {
    size_t limit;
    packed_counts counts;
    struct histogram_buffer *buffer; /* what is not among the counts yet, or NULL */
    unsigned dropped_bits;
    bool failed; /* memory ran out */
} histogram;

void histogram_free(histogram *h);
/* One that is to be merged into another may start with the bits that that one has dropped. */
void histogram_clear(histogram *h, unsigned dropped_bits);
void histogram_add_same(histogram *h, double value, uint64_t count);
void histogram_add(histogram *h, const double *values, size_t count);
/* Whole values from `min` to `max`; fewer than 2^32 between two merges or flushes. */
void histogram_add_whole(histogram *h, const double *values, size_t count, double min, double max);
void histogram_merge(histogram *into, const histogram *from);
/* Makes it ready to read, and as small as it gets: a few bytes for each distinct value. */
void histogram_flush(histogram *h);

/* The distinct values ascend with `index`, which is below `counts.count`. */
value_count histogram_at(const histogram *h, size_t index);
/* The value of this rank, from 1, in a histogram that is not empty. */
double histogram_at_rank(const histogram *h, uint64_t rank);
/* The most that a value is off, as a share of it. */
double histogram_error(const histogram *h);

#endif
