/* Bounds on what an operation gives, rounding and snapping included. Unlike the compiler's ranges
 * they are tight where the operands move little, as a jump must end just before a threshold. */
#ifndef SIM_ENGINE_JUMP_INTERVAL_H
#define SIM_ENGINE_JUMP_INTERVAL_H

#include "sim/compile/program.h"

/* More than a snapped operation can be off, as a share of its operands' or its result's size. */
#define SNAPPING_ERROR 0x1p-44

/* With NaN for its ends, nothing is known. */
typedef struct interval {
    double low, high;
} interval;

static inline interval interval_at(double value) {
    return (interval){value, value};
}

/* Its one value, or NaN. */
static inline double interval_point(interval i) {
    return i.low == i.high ? i.low : (double)NAN;
}

static inline double interval_size(interval i) {
    return op_larger(-i.low, i.high);
}

static inline bool interval_holds(interval outer, interval inner) {
    return inner.low >= outer.low && inner.high <= outer.high;
}

/* Of arithmetic or a table. */
interval interval_compute(const geevo_program *program, const measure_term *term, interval a,
                          interval b, interval c);

#endif
