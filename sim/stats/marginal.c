#include "sim/stats/marginal.h"

#include "sim/base/number.h"

#include <stdlib.h>
#include <string.h>

/* Sums of many products are good to about this, and a chance of a half should be 0.5. */
enum { GOOD_DIGITS = 13, THINNED_STEPS = 1000 };
static const double ROUNDING = 1e-12;

double marginal_rounded(double value) {
    return value == floor(value) ? value + 0.0 : number_shortened(value, GOOD_DIGITS);
}

static double total_of(const marginal *m) {
    double total = 0;
    for (size_t i = 0; i < m->count; i++)
        total += m->values[i].count;
    return total;
}

/* What may fail is never shown as certain, nor what may happen as impossible. */
static double strictly_between(double value, double min, double max) {
    if (min == max)
        return min + 0.0;
    const double above_min = min == 0 ? SMALLEST_CHANCE : nextafter(min, max);
    return fmin(fmax(value, above_min), nextafter(max, min)) + 0.0;
}

void marginal_summarise(marginal *m, double mean, double sd, double min, double max) {
    m->mean = strictly_between(marginal_rounded(mean), min, max);
    m->sd = min == max ? 0 : isfinite(sd) ? marginal_rounded(sd) : (double)NAN;
    m->min = min + 0.0;
    m->max = max + 0.0;
}

static int compare_values(const void *left, const void *right) {
    const double a = ((const value_count *)left)->value;
    const double b = ((const value_count *)right)->value;
    return (a > b) - (a < b);
}

marginal marginal_of(value_count *values, size_t count) {
    marginal made = {.values = values, .count = count};
    qsort(values, count, sizeof *values, compare_values);
    const double min = values[0].value;
    const double max = values[count - 1].value;
    const double total = total_of(&made);
    const double unit = number_unit(fmax(max, -min));
    double mean = 0;
    double size = 0;
    double variance = 0;
    for (size_t i = 0; i < count; i++) {
        mean += values[i].count / total * (values[i].value / unit);
        size += values[i].count / total * fabs(values[i].value / unit);
    }
    /* Gains and losses that cancel leave rounding error. */
    mean = fabs(mean) < size * ROUNDING / 100 ? 0 : mean;
    for (size_t i = 0; i < count; i++) {
        const double distance = values[i].value / unit - mean;
        variance += values[i].count / total * distance * distance;
    }
    marginal_summarise(&made, mean * unit, sqrt(variance) * unit, min, max);
    return made;
}

bool marginal_leave_out(marginal *m, double lowest) {
    if (m->min != lowest || m->count < 2)
        return m->min != lowest;
    const marginal all = *m;
    memmove(m->values, m->values + 1, (all.count - 1) * sizeof *m->values);
    *m = marginal_of(all.values, all.count - 1);
    m->dropped = all.dropped / (all.dropped + total_of(m));
    m->lacks_extremes = all.lacks_extremes;
    return true;
}

void marginal_forget_values(marginal *m) {
    free(m->values);
    m->values = NULL;
    m->count = 0;
}

void marginal_thin(marginal *m) {
    if (m->count <= THINNED_STEPS)
        return;
    const double step = total_of(m) * (1 - ROUNDING) / THINNED_STEPS;
    size_t kept = 0;
    double below = 0;
    double given = 0;
    for (size_t i = 0; i < m->count; i++) {
        below += m->values[i].count;
        if (floor(below / step) == floor(given / step))
            continue;
        m->values[kept++] = (value_count){m->values[i].value, below - given};
        given = below;
    }
    value_count *smaller = kept ? realloc(m->values, kept * sizeof *smaller) : NULL;
    m->values = smaller ? smaller : m->values;
    m->count = kept;
}

double marginal_percentile(const marginal *m, double percent) {
    if (percent <= 0 || m->min == m->max)
        return m->min;
    if (percent >= 100)
        return m->max;
    if (!m->count || isnan(percent))
        return NAN;
    const double wanted = percent / 100 * total_of(m) * (1 - ROUNDING);
    size_t i = 0;
    for (double below = m->values[0].count; below < wanted && i + 1 < m->count;)
        below += m->values[++i].count;
    return m->values[i].value;
}
