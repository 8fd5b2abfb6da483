/* The arithmetic of formulas. Typed numbers, the compiler's folding, the engine's scalar path and
 * its lanes all expand these same lists, so they cannot disagree. */
#ifndef SIM_FORMULA_ARITHMETIC_H
#define SIM_FORMULA_ARITHMETIC_H

#include "sim/formula/counting.h"

#include <math.h>

static inline double op_larger(double a, double b) {
    return a > b ? a : b;
}

/* units / unit, for whole units and a power of ten up to 1e9 with its inverse. Such a quotient is
 * so far from a tie in rounding that one correction gives the division's very bits. */
static inline double op_decimal(double units, double unit, double inverse) {
#ifdef FP_FAST_FMA
    const double near = units * inverse;
    return fma(fma(-near, unit, units), inverse, near);
#else
    (void)inverse;
    return units / unit;
#endif
}

/* Moves a result onto a short decimal that it misses by rounding error alone, so that ten times
 * 0.1 is 1. `scale` is the size of what it was computed from. Whole numbers never move. */
static inline double op_snap(double raw, double scale) {
    const double grid = scale < 1e3 ? 1e9 : scale < 1e6 ? 1e6 : scale < 1e9 ? 1e3 : 1;
    const double decimal = rint(raw * grid) / grid;
    return fabs(raw - decimal) <= scale * 0x1p-46 ? decimal : raw;
}

static inline double op_snapped(double raw) {
    return op_snap(raw, fabs(raw));
}

/* Adding 0 changes nothing, which lets the engine skip it. */
static inline double op_add_snapped(double a, double b) {
    const double snapped = op_snap(a + b, op_larger(fabs(a), fabs(b)));
    return ((a == 0) | (b == 0)) ? a + b : snapped;
}

/* Whole numbers divide with no error to undo, and snapping would spoil floor and mod near 2^53. */
static inline double op_divide_snapped(double a, double b) {
    const double snapped = op_snapped(a / b);
    return ((a == rint(a)) & (b == rint(b))) ? a / b : snapped;
}

static inline double op_round(double a) {
    const double whole = floor(fabs(a));
    return copysign(fabs(a) - whole >= 0.5 ? whole + 1 : whole, a);
}

/* Over operands a, b and c of type `real`. On small whole numbers integers do these as well. */
#define EXACT_OPS(X)                                                                               \
    X(COPY, a)                                                                                     \
    X(ADD, a + b)                                                                                  \
    X(SUBTRACT, a - b)                                                                             \
    X(MULTIPLY, (a * b))                                                                           \
    X(ADD_TIMES, a + b * c)                                                                        \
    X(SUBTRACT_TIMES, a - b * c)                                                                   \
    X(MIN, a < b ? a : b)                                                                          \
    X(MAX, a > b ? a : b)                                                                          \
    X(ABS, a < 0 ? -a : a)                                                                         \
    X(LESS, a < b ? (real)1 : (real)0)                                                             \
    X(AT_MOST, a <= b ? (real)1 : (real)0)                                                         \
    X(EQUAL, a == b ? (real)1 : (real)0)                                                           \
    X(UNEQUAL, a != b ? (real)1 : (real)0)                                                         \
    X(SELECT, a != 0 ? b : c)

/* These need doubles. */
#define WIDE_OPS(X)                                                                                \
    X(ADD_SNAPPED, op_add_snapped(a, b))                                                           \
    X(SUBTRACT_SNAPPED, op_add_snapped(a, -b))                                                     \
    X(MULTIPLY_SNAPPED, op_snapped((a * b)))                                                       \
    X(DIVIDE_SNAPPED, op_divide_snapped(a, b))                                                     \
    X(DIVIDE, a / b)                                                                               \
    X(SHARE, b != 0 ? a / b : 0)                                                                   \
    X(REMAINDER, a - b * floor(a / b))                                                             \
    X(FLOOR, floor(a))                                                                             \
    X(CEIL, ceil(a))                                                                               \
    X(ROUND, op_round(a))                                                                          \
    X(SQRT, op_snapped(sqrt(a)))

/* These go lane by lane through the C library, whose vector versions round differently. */
#define LIBRARY_OPS(X)                                                                             \
    X(POWER, op_snapped(pow(a, b)))                                                                \
    X(EXP, op_snapped(exp(a)))                                                                     \
    X(LOG, op_snapped(log(a)))                                                                     \
    X(GCD, counting_gcd(a, b))                                                                     \
    X(IS_PRIME, counting_is_prime(a))                                                              \
    X(FACTORIAL, counting_factorial(a))                                                            \
    X(COMBINATIONS, counting_combinations(a, b))                                                   \
    X(ATAN, atan(a))                                                                               \
    X(SIN, sin(a))                                                                                 \
    X(COS, cos(a))

#define ARITHMETIC_OPS(X) EXACT_OPS(X) WIDE_OPS(X) LIBRARY_OPS(X)
#define ARITHMETIC_NAME(name, value) ARITHMETIC_##name,

typedef enum arithmetic { ARITHMETIC_OPS(ARITHMETIC_NAME) ARITHMETIC_NONE } arithmetic;

static inline double arithmetic_compute(arithmetic operation, double a, double b, double c) {
    typedef double real;
    switch (operation) {
#define ARITHMETIC_CASE(name, value)                                                               \
    case ARITHMETIC_##name: return value;
        ARITHMETIC_OPS(ARITHMETIC_CASE)
#undef ARITHMETIC_CASE
    default: return 0;
    }
}

#endif
