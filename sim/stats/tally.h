/* A mergeable summary of one value over many runs. */
#ifndef SIM_STATS_TALLY_H
#define SIM_STATS_TALLY_H

#include "sim/stats/histogram.h"

/* Sums of the first four powers of the values less an origin. With one of the values as origin,
 * a constant has no spread at all, and whole numbers add up exactly. A tally keeps the powers in
 * its tally_unit. */
typedef struct moments {
    double origin;
    double powers[4];
    double min, max;
} moments;

/* All zeros is empty. */
typedef struct tally {
    uint64_t count;
    moments sums;
    uint64_t min_run, max_run; /* from 0 */
    histogram *ranks;          /* NULL unless percentiles are wanted */
} tally;

/* What a tally needs for its mean and extremes, in half the memory. All zeros is empty. */
typedef struct mean_tally {
    uint64_t count;
    double origin, sum, min, max;
} mean_tally;

static inline moments moments_of_constant(double value) {
    return (moments){.origin = value, .min = value, .max = value};
}

bool tally_keep_ranks(tally *t, size_t max_distinct);
void tally_free_ranks(tally *t);
/* `model`, which may be NULL, is the tally that this one is to be merged into. */
void tally_clear(tally *t, const tally *model);

/* Runs must be added, and tallies merged, in ascending order. */
void tally_add_same(tally *t, double value, uint64_t first_run, uint64_t count);
void tally_add_block(tally *t, const moments *sums, const double *values, bool whole,
                     uint64_t first_run, size_t count);
void tally_merge(tally *into, const tally *from);
/* Makes it ready for percentiles. False if memory ran out at any time. */
bool tally_finish(tally *t);

/* `values` may be NULL if they are all the same. */
void mean_tally_add(mean_tally *t, const moments *sums, const double *values, uint64_t count);
void mean_tally_merge(mean_tally *into, const mean_tally *from);
/* It has no spread and no ranks. */
tally tally_of_mean(const mean_tally *t);

double tally_mean(const tally *t);
/* Of a sample, so with n - 1; 0 for a single run. */
double tally_sd(const tally *t);
/* Of the mean. */
double tally_standard_error(const tally *t);
/* 1, or for values whose powers would overflow a power of two near the largest of them. */
double tally_unit(const tally *t);
/* These two are of the values divided by `unit`, which should be no less than tally_unit. */
double tally_variance_in(const tally *t, double unit);
double tally_fourth_moment_in(const tally *t, double unit);
/* NaN without any spread. */
double tally_skewness(const tally *t);
/* `rank` is clamped to 1 .. count. NaN if the ranks were not kept. */
double tally_at_rank(const tally *t, double rank);
double tally_percentile(const tally *t, double percent);

#endif
