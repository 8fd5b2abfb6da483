/* Every kernel, as the table KERNELS. Included by one file for each instruction set. */
#ifndef SIM_ENGINE_KERNELS_ALL_H
#define SIM_ENGINE_KERNELS_ALL_H

#include "sim/engine/kernels/binomial.h"
#include "sim/engine/kernels/snapped.h"

#include <string.h>

#define DEFINE_CAST(name, from, to)                                                                \
    static void name(void *out, const void *values, double unit, size_t count) {                   \
        (void)unit;                                                                                \
        for (size_t first = 0; first < count; first += SHORT_GROUP)                                \
            EACH_LANE(i, SHORT_GROUP) {                                                            \
                ((to *)out)[first + i] = (to)((const from *)values)[first + i];                    \
            }                                                                                      \
    }
DEFINE_CAST(short_of_int, int32_t, int16_t)
DEFINE_CAST(short_of_wide, double, int16_t)
DEFINE_CAST(int_of_short, int16_t, int32_t)
DEFINE_CAST(int_of_wide, double, int32_t)
DEFINE_CAST(whole_of_short, int16_t, double)
DEFINE_CAST(whole_of_int, int32_t, double)

#define DEFINE_WIDENING(name, from, whole)                                                         \
    static void name(void *out, const void *values, double unit, size_t count) {                   \
        const double inverse = 1 / unit;                                                           \
        if (unit == 1)                                                                             \
            whole(out, values, unit, count);                                                       \
        for (size_t first = 0; unit != 1 && first < count; first += SHORT_GROUP)                   \
            EACH_LANE(i, SHORT_GROUP) {                                                            \
                const double units = ((const from *)values)[first + i];                            \
                ((double *)out)[first + i] = op_decimal(units, unit, inverse);                     \
            }                                                                                      \
    }
DEFINE_WIDENING(wide_of_short, int16_t, whole_of_short)
DEFINE_WIDENING(wide_of_int, int32_t, whole_of_int)

/* Of units, of which b make 1. Half a unit more keeps the quotient clear of whole numbers. */
#define UNIT_OPS(X)                                                                                \
    X(FLOOR, floor(((double)a + 0.5) * per_unit))                                                  \
    X(CEIL, ceil(((double)a - 0.5) * per_unit))                                                    \
    X(ROUND, rint(((double)a + (a < 0 ? -0.25 : 0.25)) * per_unit))

#define real int16_t
#define WIDTH SHORT_GROUP
#define TYPED(name) short_##name
#define TYPED_OPS(X) EXACT_OPS(X) UNIT_OPS(X)
#define CONVERSIONS                                                                                \
    { NULL, short_of_int, short_of_wide }
#include "sim/engine/kernels/typed.h"

#define real int32_t
#define WIDTH SHORT_GROUP
#define TYPED(name) int_##name
#define TYPED_OPS(X) EXACT_OPS(X) UNIT_OPS(X)
#define CONVERSIONS                                                                                \
    { int_of_short, NULL, int_of_wide }
#include "sim/engine/kernels/typed.h"

#define real double
#define WIDTH GROUP
#define TYPED(name) wide_##name
#define TYPED_OPS(X) EXACT_OPS(X) WIDE_OPS(X)
#define CONVERSIONS                                                                                \
    { wide_of_short, wide_of_int, NULL }
#include "sim/engine/kernels/typed.h"

static bool any_beyond(const double *values, double size, size_t count) {
    int64_t any = 0;
#pragma omp simd reduction(| : any)
    for (size_t i = 0; i < count; i++)
        any |= -(int64_t) !(fabs(values[i]) <= size);
    return any;
}

#define DEFINE_SMALL(name, value, size, snaps)                                                     \
    static bool small_##name(double *out, const operand in[3], size_t count) {                     \
        _Alignas(64) double same[2][GROUP];                                                        \
        wide_walk x = wide_start(&in[0], same[0]);                                                 \
        wide_walk y = wide_start(&in[1], same[1]);                                                 \
        double max[GROUP] = {0};                                                                   \
        for (size_t first = 0; first < count;                                                      \
             first += GROUP, x.at += x.stride, y.at += y.stride) {                                 \
            EACH_LANE(i, GROUP) {                                                                  \
                const double a = x.at[i];                                                          \
                const double b = y.at[i];                                                          \
                const double raw = value;                                                          \
                const double scale = size;                                                         \
                max[i] = op_larger(scale, max[i]);                                                 \
                out[first + i] = snap_small(raw, scale, snaps);                                    \
            }                                                                                      \
            if ((!first || first + GROUP == count) && any_beyond(max, 999, GROUP))                 \
                return false;                                                                      \
        }                                                                                          \
        return true;                                                                               \
    }
SMALL_OPS(DEFINE_SMALL)
#define LIST_SMALL(name, value, size, snaps) [OP_##name] = small_##name,

static void lookup(double *out, const double *index, const lookup_table *table, size_t count) {
    const double *values = table->values;
    const double last = (double)table->count;
    EACH_LANE(i, count) {
        const double clamped = index[i] >= last ? last : index[i] >= 1 ? index[i] : 1;
        out[i] = values[(int32_t)clamped - 1];
    }
}

static void words(int32_t *out, const lane_draws *draws, size_t count) {
    const lane_draws d = *draws;
    for (size_t first = 0; first < count; first += GROUP)
        EACH_LANE(i, GROUP) {
            out[first + i] = word_at(&d, first + i, 0);
        }
}

static void fractions(double *out, const int32_t *drawn, size_t count) {
    for (size_t first = 0; first < count; first += GROUP)
        EACH_LANE(i, GROUP) {
            out[first + i] = fraction_of(drawn[first + i]);
        }
}

/* draw_normal, with each of the C library's functions in a loop of its own. */
static void normals(double *out, const lane_draws *draws, size_t count) {
    const lane_draws d = *draws;
    for (size_t first = 0; first < count; first += GROUP) {
        double radius[GROUP], angle[GROUP];
        EACH_LANE(i, GROUP) {
            radius[i] = fraction_of(word_at(&d, first + i, 0));
            angle[i] = 2 * M_PI * fraction_of(word_at(&d, first + i, 1));
        }
        for (size_t i = 0; i < GROUP; i++)
            radius[i] = log(radius[i]);
        for (size_t i = 0; i < GROUP; i++)
            angle[i] = cos(angle[i]);
        EACH_LANE(i, GROUP) {
            out[first + i] = sqrt(-2 * radius[i]) * angle[i];
        }
    }
}

static void words_below(int16_t *out, const int32_t *drawn, int32_t limit, bool negated,
                        size_t count) {
    for (size_t first = 0; first < count; first += SHORT_GROUP)
        EACH_LANE(i, SHORT_GROUP) {
            out[first + i] = (int16_t)((drawn[first + i] < limit) ^ negated);
        }
}

static void key_runs(uint32_t *run_a, uint32_t *run_b, uint64_t seed, uint64_t first,
                     size_t count) {
    while (count) {
        const draw_era era = draw_era_of(seed, first);
        const uint32_t low = (uint32_t)first;
        const uint64_t room = (uint64_t)UINT32_MAX - low + 1;
        const uint32_t part = (uint32_t)(count < room ? count : room);
        EACH_LANE(i, part) {
            run_a[i] = draw_run_half(era.a, low + (uint32_t)i);
            run_b[i] = draw_run_half(era.b, low + (uint32_t)i);
        }
        run_a += part;
        run_b += part;
        first += part;
        count -= part;
    }
}

static uint64_t at_least(const double *values, double min, size_t count) {
    uint64_t found = 0;
#pragma omp simd reduction(| : found)
    for (uint64_t i = 0; i < count; i++)
        found |= (uint64_t)(values[i] >= min) << i;
    return found;
}

enum { PARTS = 8 };

/* Each of a fixed number of parts sums every PARTS-th value, whatever the vectors' width. */
typedef struct partial_moments {
    double powers[4][PARTS];
    double min[PARTS], max[PARTS];
} partial_moments;

static inline void add_to_part(partial_moments *sums, size_t part, double value, double origin) {
    const double d = value - origin;
    const double square = d * d;
    sums->powers[0][part] += d;
    sums->powers[1][part] += square;
    sums->powers[2][part] += square * d;
    sums->powers[3][part] += square * square;
    sums->min[part] = value < sums->min[part] ? value : sums->min[part];
    sums->max[part] = value > sums->max[part] ? value : sums->max[part];
}

static moments summarise(const double *values, size_t count) {
    const double origin = values[0];
    partial_moments sums = {0};
    EACH_LANE(part, PARTS) {
        sums.min[part] = sums.max[part] = origin;
    }
    size_t first = 0;
    for (; first + PARTS <= count; first += PARTS)
        EACH_LANE(part, PARTS) {
            add_to_part(&sums, part, values[first + part], origin);
        }
    for (size_t part = 0; first + part < count; part++)
        add_to_part(&sums, part, values[first + part], origin);
    moments total = {.origin = origin, .min = origin, .max = origin};
    for (size_t part = 0; part < PARTS; part++) {
        for (size_t power = 0; power < 4; power++)
            total.powers[power] += sums.powers[power][part];
        total.min = sums.min[part] < total.min ? sums.min[part] : total.min;
        total.max = sums.max[part] > total.max ? sums.max[part] : total.max;
    }
    return total;
}

static const kernels KERNELS = {{&short_KERNELS, &int_KERNELS, &wide_KERNELS},
                                {SMALL_OPS(LIST_SMALL)},
                                words,
                                fractions,
                                words_below,
                                normals,
                                lookup,
                                key_runs,
                                any_beyond,
                                at_least,
                                summarise};

#endif
