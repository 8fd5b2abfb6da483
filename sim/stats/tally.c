#include "sim/stats/tally.h"

#include "sim/base/number.h"

#include <math.h>
#include <stdlib.h>

bool tally_keep_ranks(tally *t, size_t max_distinct) {
    t->ranks = calloc(1, sizeof *t->ranks);
    if (t->ranks)
        t->ranks->limit = max_distinct;
    return t->ranks != NULL;
}

void tally_free_ranks(tally *t) {
    if (t->ranks)
        histogram_free(t->ranks);
    free(t->ranks);
    t->ranks = NULL;
}

void tally_clear(tally *t, const tally *model) {
    t->count = 0;
    if (t->ranks)
        histogram_clear(t->ranks, model ? model->ranks->dropped_bits : 0);
}

static double unit_of(const moments *sums) {
    return number_unit(sums->max > -sums->min ? sums->max : -sums->min);
}

/* Exact, as units are powers of two; but for what is too small to count in the larger unit. */
static void change_unit(moments *sums, double from, double to) {
    for (size_t power = 0; from != to && power < 4; power++)
        for (size_t times = 0; times <= power; times++)
            sums->powers[power] *= from / to;
}

static moments sums_in(const tally *t, double unit) {
    moments sums = t->sums;
    change_unit(&sums, unit_of(&sums), unit);
    return sums;
}

/* Moves the other's sums to our origin by the binomial theorem. */
static void add_sums(tally *t, const moments *other, uint64_t count) {
    if (!t->count) {
        t->sums = *other;
        t->count = count;
        return;
    }
    const double old_unit = unit_of(&t->sums);
    t->sums.min = other->min < t->sums.min ? other->min : t->sums.min;
    t->sums.max = other->max > t->sums.max ? other->max : t->sums.max;
    const double unit = unit_of(&t->sums);
    moments added = *other;
    change_unit(&added, unit_of(other), unit);
    change_unit(&t->sums, old_unit, unit);
    const double d = other->origin / unit - t->sums.origin / unit;
    const double n = (double)count;
    const double *p = added.powers;
    t->sums.powers[0] += p[0] + d * n;
    t->sums.powers[1] += p[1] + d * (2 * p[0] + d * n);
    t->sums.powers[2] += p[2] + d * (3 * p[1] + d * (3 * p[0] + d * n));
    t->sums.powers[3] += p[3] + d * (4 * p[2] + d * (6 * p[1] + d * (4 * p[0] + d * n)));
    t->count += count;
}

static bool lowers_min(const tally *t, double value) {
    return !t->count || value < t->sums.min;
}

static bool raises_max(const tally *t, double value) {
    return !t->count || value > t->sums.max;
}

void tally_add_same(tally *t, double value, uint64_t first_run, uint64_t count) {
    if (lowers_min(t, value))
        t->min_run = first_run;
    if (raises_max(t, value))
        t->max_run = first_run;
    const moments sums = moments_of_constant(value);
    add_sums(t, &sums, count);
    if (t->ranks)
        histogram_add_same(t->ranks, value, count);
}

static size_t first_with(const double *values, size_t count, double value) {
    size_t i = 0;
    while (i + 1 < count && values[i] != value)
        i++;
    return i;
}

/* The kernels' powers of huge values have overflowed, so those are summed again in their unit. */
static moments sums_of_block(const moments *plain, const double *values, size_t count) {
    const double unit = unit_of(plain);
    if (unit == 1)
        return *plain;
    moments sums = {.origin = plain->origin, .min = plain->min, .max = plain->max};
    for (size_t i = 0; i < count; i++) {
        const double d = values[i] / unit - sums.origin / unit;
        sums.powers[0] += d;
        sums.powers[1] += d * d;
        sums.powers[2] += d * d * d;
        sums.powers[3] += d * d * d * d;
    }
    return sums;
}

void tally_add_block(tally *t, const moments *sums, const double *values, bool whole,
                     uint64_t first_run, size_t count) {
    if (lowers_min(t, sums->min))
        t->min_run = first_run + first_with(values, count, sums->min);
    if (raises_max(t, sums->max))
        t->max_run = first_run + first_with(values, count, sums->max);
    const moments scaled = sums_of_block(sums, values, count);
    add_sums(t, &scaled, count);
    if (t->ranks && whole)
        histogram_add_whole(t->ranks, values, count, sums->min, sums->max);
    else if (t->ranks)
        histogram_add(t->ranks, values, count);
}

void tally_merge(tally *into, const tally *from) {
    if (!from->count)
        return;
    if (lowers_min(into, from->sums.min))
        into->min_run = from->min_run;
    if (raises_max(into, from->sums.max))
        into->max_run = from->max_run;
    add_sums(into, &from->sums, from->count);
    if (into->ranks)
        histogram_merge(into->ranks, from->ranks);
}

bool tally_finish(tally *t) {
    if (t->ranks)
        histogram_flush(t->ranks);
    return !t->ranks || !t->ranks->failed;
}

tally tally_of_mean(const mean_tally *t) {
    return (tally){.count = t->count, .sums = {t->origin, {t->sum}, t->min, t->max}};
}

static void add_to_mean(mean_tally *t, const moments *sums, uint64_t count) {
    tally all = tally_of_mean(t);
    add_sums(&all, sums, count);
    *t = (mean_tally){all.count, all.sums.origin, all.sums.powers[0], all.sums.min, all.sums.max};
}

void mean_tally_add(mean_tally *t, const moments *sums, const double *values, uint64_t count) {
    const moments scaled = values ? sums_of_block(sums, values, count) : *sums;
    add_to_mean(t, &scaled, count);
}

void mean_tally_merge(mean_tally *into, const mean_tally *from) {
    const tally added = tally_of_mean(from);
    if (added.count)
        add_to_mean(into, &added.sums, added.count);
}

double tally_mean(const tally *t) {
    const double n = (double)t->count;
    if (t->sums.min == t->sums.max)
        return t->sums.min + 0.0;
    /* For whole numbers the sum is exact, so the mean is the nearest double to the true one. */
    const double unit = tally_unit(t);
    return (t->sums.origin / unit * n + t->sums.powers[0]) / n * unit;
}

double tally_sd(const tally *t) {
    const double unit = tally_unit(t);
    return sqrt(tally_variance_in(t, unit)) * unit;
}

double tally_standard_error(const tally *t) {
    const double unit = tally_unit(t);
    return sqrt(tally_variance_in(t, unit) / (double)t->count) * unit;
}

double tally_unit(const tally *t) {
    return unit_of(&t->sums);
}

double tally_skewness(const tally *t) {
    const double n = (double)t->count;
    const double *p = t->sums.powers;
    const double m = p[0] / n;
    const double second = p[1] / n - m * m;
    const double third = (p[2] - m * (3 * p[1] - 2 * m * p[0])) / n;
    return second > 0 ? third / second / sqrt(second) : (double)NAN;
}

double tally_variance_in(const tally *t, double unit) {
    const double n = (double)t->count;
    const moments sums = sums_in(t, unit);
    const double *p = sums.powers;
    return n > 1 ? fmax(0, (p[1] - p[0] / n * p[0]) / (n - 1)) : 0;
}

double tally_fourth_moment_in(const tally *t, double unit) {
    const double n = (double)t->count;
    const moments sums = sums_in(t, unit);
    const double *p = sums.powers;
    const double m = p[0] / n;
    return (p[3] - m * (4 * p[2] - m * (6 * p[1] - 3 * m * p[0]))) / n;
}

double tally_at_rank(const tally *t, double rank) {
    if (rank <= 1 || t->sums.min == t->sums.max)
        return t->sums.min + 0.0;
    if (rank >= (double)t->count)
        return t->sums.max + 0.0;
    if (!t->ranks || isnan(rank))
        return NAN;
    return fmin(fmax(histogram_at_rank(t->ranks, (uint64_t)rank), t->sums.min), t->sums.max);
}

double tally_percentile(const tally *t, double percent) {
    /* No double is 99.9, yet that share of 1000 runs is rank 999. */
    return tally_at_rank(t, ceil(percent * (double)t->count / 100 * (1 - 1e-15)));
}
