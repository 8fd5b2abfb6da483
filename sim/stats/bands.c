#include "sim/stats/bands.h"

#include "sim/base/memory.h"

#include <stdlib.h>

bool bands_init(band_set *set, size_t count, size_t max_distinct) {
    set->items = memory_zeroed(count, sizeof *set->items);
    set->count = set->items ? count : 0;
    for (size_t i = 0; i < set->count; i++)
        set->items[i] = (band_histogram){PTHREAD_MUTEX_INITIALIZER, {.limit = max_distinct}};
    return set->items != NULL;
}

void bands_free(band_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        (void)pthread_mutex_destroy(&set->items[i].lock);
        histogram_free(&set->items[i].ranks);
    }
    free(set->items);
}

bool bands_have_failed(const band_set *set) {
    for (size_t i = 0; i < set->count; i++)
        if (set->items[i].ranks.failed)
            return true;
    return false;
}

void band_add(band_histogram *b, const moments *sums, const double *values, bool whole,
              uint64_t count) {
    (void)pthread_mutex_lock(&b->lock);
    if (sums->min == sums->max)
        histogram_add_same(&b->ranks, sums->min, count);
    else if (whole)
        histogram_add_whole(&b->ranks, values, count, sums->min, sums->max);
    else
        histogram_add(&b->ranks, values, count);
    histogram_flush(&b->ranks);
    (void)pthread_mutex_unlock(&b->lock);
}
