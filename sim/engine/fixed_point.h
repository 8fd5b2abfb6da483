/* Short decimals as integers. The snapped sum or product of two is the double nearest to the true
 * decimal, so integers give the very same results. That holds for up to nine decimals in 32 bits,
 * as op_snap's grid is then fine enough at any size. */
#ifndef SIM_ENGINE_FIXED_POINT_H
#define SIM_ENGINE_FIXED_POINT_H

#include "sim/engine/kernels/kernels.h"

enum { MAX_DECIMALS = 9 };

/* Values that are whole numbers of units of 10^-decimals, from `low` to `high` such units. Without
 * decimals they may reach 2^53. */
typedef struct fixed {
    double low, high;
    int decimals;
} fixed;

#define NOT_FIXED ((fixed){0, 0, -1})

static inline bool fixed_is_known(fixed f) {
    return f.decimals >= 0;
}

/* The units in 1. */
static inline double fixed_unit(int decimals) {
    static const double UNITS[MAX_DECIMALS + 1] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    return UNITS[decimals];
}

/* The value must be within 32 bits of units. */
static inline int32_t fixed_units(double value, int decimals) {
    const double scaled = value * fixed_unit(decimals);
    return (int32_t)(scaled + copysign(0.5, scaled));
}

static inline double fixed_size(fixed f) {
    return op_larger(-f.low, f.high);
}

static inline lane_type fixed_type(double size) {
    return size <= INT16_MAX ? LANES_SHORT : size <= INT32_MAX ? LANES_INT : LANES_WIDE;
}

/* The fewest from `decimals` on that the value needs within 32 bits, or -1. */
int fixed_decimals_of(double value, int decimals);

static inline fixed fixed_of(double value) {
    const bool is_whole = fabs(value) < 0x1p53 && (double)(int64_t)value == value;
    const int decimals = is_whole ? 0 : fixed_decimals_of(value, 1);
    const double units = decimals > 0 ? fixed_units(value, decimals) : value;
    return (fixed){units, units, decimals};
}

/* With the fewest decimals that all of them need. */
fixed fixed_of_all(const double *values, size_t count);

#endif
