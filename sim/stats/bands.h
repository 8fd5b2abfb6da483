/* The histograms behind a trace's percentiles. They are many, and do not depend on the order of
 * their values, so all threads add to one set, in which each is kept at its smallest. */
#ifndef SIM_STATS_BANDS_H
#define SIM_STATS_BANDS_H

#include "sim/stats/tally.h"

#include <pthread.h>

typedef struct band_histogram {
    pthread_mutex_t lock;
    histogram ranks;
} band_histogram;

/* All zeros has no bands. */
typedef struct band_set {
    band_histogram *items;
    size_t count;
} band_set;

/* False when memory runs out. */
bool bands_init(band_set *set, size_t count, size_t max_distinct);
void bands_free(band_set *set);
/* Whether memory ran out while values were added. */
bool bands_have_failed(const band_set *set);

/* Any thread may call this. `values` may be NULL if they are all the same. */
void band_add(band_histogram *b, const moments *sums, const double *values, bool whole,
              uint64_t count);

#endif
