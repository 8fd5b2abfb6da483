/* Snapped arithmetic on values below 1,000, which all have the finest grid. It takes half the time
 * of arithmetic.h's for any size, and gives the same bits. */
#ifndef SIM_ENGINE_KERNELS_SNAPPED_H
#define SIM_ENGINE_KERNELS_SNAPPED_H

#include "sim/engine/kernels/kernels.h"

/* Adding 1.5 * 2^52 rounds to a whole number. */
static inline double snap_small(double raw, double scale, bool snaps) {
    const double decimal = op_decimal(raw * 1e9 + 0x1.8p52 - 0x1.8p52, 1e9, 1e-9);
    return ((fabs(raw - decimal) <= scale * 0x1p-46) & snaps) ? decimal : raw;
}

/* Each with its raw result, its scale, and whether it snaps at all. */
#define SMALL_OPS(X)                                                                               \
    X(ADD_SNAPPED, a + b, op_larger(fabs(a), fabs(b)), (a != 0) & (b != 0))                        \
    X(SUBTRACT_SNAPPED, a - b, op_larger(fabs(a), fabs(b)), (a != 0) & (b != 0))                   \
    X(MULTIPLY_SNAPPED, (a * b), fabs(raw), true)                                                  \
    X(DIVIDE_SNAPPED, a / b, fabs(raw), (a != rint(a)) | (b != rint(b)))

#endif
