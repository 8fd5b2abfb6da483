/* The kernels for one type of lane. Included by all.h for each, with `real` as the type, WIDTH as
 * its group, TYPED to name things and TYPED_OPS as the arithmetic that it can do. */

/* NOLINTBEGIN(bugprone-narrowing-conversions): ?: promotes two shorts, and one comes back */

/* Walks an operand a group at a time. A scalar is one group that the walk never leaves. */
typedef struct {
    const real *at;
    size_t stride;
} TYPED(walk);

static inline TYPED(walk) TYPED(start)(const operand *in, real same[WIDTH]) {
    if (in->each)
        return (TYPED(walk)){in->each, WIDTH};
    const real value = (real)in->scalar;
    EACH_LANE(i, WIDTH) {
        same[i] = value;
    }
    return (TYPED(walk)){same, 0};
}

#define EACH_GROUP(first, in, count)                                                               \
    _Alignas(64) real same[3][WIDTH];                                                              \
    TYPED(walk) x = TYPED(start)(&(in)[0], same[0]);                                               \
    TYPED(walk) y = TYPED(start)(&(in)[1], same[1]);                                               \
    TYPED(walk) z = TYPED(start)(&(in)[2], same[2]);                                               \
    for (size_t first = 0; /* NOLINT(bugprone-macro-parentheses): it is declared here */           \
         (first) < (count);                                                                        \
         (first) += WIDTH, x.at += x.stride, y.at += y.stride, z.at += z.stride)

#define DEFINE_KERNEL(name, value)                                                                 \
    static void TYPED(name)(void *out, const operand in[3], size_t count) {                        \
        const double per_unit = 1 / in[1].scalar;                                                  \
        (void)per_unit;                                                                            \
        EACH_GROUP(first, in, count) {                                                             \
            EACH_LANE(i, WIDTH) {                                                                  \
                const real a = x.at[i];                                                            \
                const real b = y.at[i];                                                            \
                const real c = z.at[i];                                                            \
                (void)b, (void)c;                                                                  \
                ((real *)out)[first + i] = (real)(value);                                          \
            }                                                                                      \
        }                                                                                          \
    }
TYPED_OPS(DEFINE_KERNEL)
#undef DEFINE_KERNEL
#undef EACH_GROUP

#include "sim/engine/kernels/typed_draws.h"

static void TYPED(gather)(void *out, const void *entries, const int32_t *keys, int32_t first,
                          size_t count) {
    EACH_LANE(i, count) {
        ((real *)out)[i] = ((const real *)entries)[keys[i] - first];
    }
}

static extremes TYPED(measure)(const void *values, size_t count) {
    const real *each = values;
    real low[WIDTH];
    real high[WIDTH];
    EACH_LANE(i, WIDTH) {
        low[i] = high[i] = each[i];
    }
    for (size_t first = WIDTH; first < count; first += WIDTH)
        EACH_LANE(i, WIDTH) {
            low[i] = each[first + i] < low[i] ? each[first + i] : low[i];
            high[i] = each[first + i] > high[i] ? each[first + i] : high[i];
        }
    real min = low[0];
    real max = high[0];
#pragma omp simd reduction(min : min) reduction(max : max)
    for (size_t i = 0; i < WIDTH; i++) {
        min = low[i] < min ? low[i] : min;
        max = high[i] > max ? high[i] : max;
    }
    return (extremes){min, max};
}

static bool TYPED(any_true)(const void *values, const uint32_t *stopped, size_t count) {
    uint32_t any = 0;
    for (size_t first = 0; first < count && !any; first += 4 * (size_t)WIDTH) {
        const size_t end = count - first < 4 * (size_t)WIDTH ? count : first + 4 * (size_t)WIDTH;
#pragma omp simd reduction(| : any)
        for (size_t i = first; i < end; i++)
            any |= (uint32_t)(((const real *)values)[i] != 0) & ~stopped[i];
    }
    return any;
}

#define LIST_KERNEL(name, value) [OP_##name] = TYPED(name),
static const lane_kernels TYPED(KERNELS) = {
    {TYPED_OPS(LIST_KERNEL)}, TYPED(binomial), TYPED(dice),   TYPED(draw_one_each),
    TYPED(index_keys),        CONVERSIONS,     TYPED(gather), TYPED(measure),
    TYPED(any_true),
};
#undef LIST_KERNEL
#undef real
#undef WIDTH
#undef TYPED
#undef TYPED_OPS
#undef CONVERSIONS

/* NOLINTEND(bugprone-narrowing-conversions) */
