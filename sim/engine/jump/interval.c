#include "sim/engine/jump/interval.h"

#include <float.h>

static const interval UNKNOWN = {NAN, NAN};

static interval joined(interval a, interval b) {
    if (isnan(a.low) || isnan(b.low))
        return UNKNOWN;
    return (interval){a.low < b.low ? a.low : b.low, op_larger(a.high, b.high)};
}

static interval along_a(opcode code, interval a, double b) {
    const interval first = interval_at(op_compute(code, a.low, b, 0));
    return a.low == a.high ? first : joined(first, interval_at(op_compute(code, a.high, b, 0)));
}

/* For what only rises or only falls with each operand. Rounding keeps that so. */
static interval at_corners(opcode code, interval a, interval b) {
    const interval first = along_a(code, a, b.low);
    const interval all = b.low == b.high ? first : joined(first, along_a(code, a, b.high));
    return isfinite(interval_size(all)) ? all : UNKNOWN;
}

/* Snapping and the C library may not. */
static interval near_corners(opcode code, interval a, interval b, double operand_size) {
    const interval found = at_corners(code, a, b);
    const double error = op_larger(interval_size(found), operand_size) * SNAPPING_ERROR + DBL_MIN;
    return (interval){found.low - error, found.high + error};
}

static bool holds_zero(interval i) {
    return i.low <= 0 && i.high >= 0;
}

static interval of_remainder(interval a, interval b) {
    const interval times = at_corners(OP_FLOOR, at_corners(OP_DIVIDE, a, b), interval_at(0));
    if (holds_zero(b) || isnan(interval_point(b)) || isnan(interval_point(times)))
        return UNKNOWN;
    return at_corners(OP_REMAINDER, a, b);
}

static interval of_table(const lookup_table *table, interval a) {
    const size_t first = op_index(a.low - 1, table->count);
    return first == op_index(a.high - 1, table->count) ? interval_at(table->values[first])
                                                       : (interval){table->min, table->max};
}

static interval of_moving(opcode code, interval a, interval b, interval c) {
    switch (code) {
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_MIN:
    case OP_MAX:
    case OP_LESS:
    case OP_AT_MOST:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND: return at_corners(code, a, b);
    case OP_ADD_TIMES: return at_corners(OP_ADD, a, at_corners(OP_MULTIPLY, b, c));
    case OP_SUBTRACT_TIMES: return at_corners(OP_SUBTRACT, a, at_corners(OP_MULTIPLY, b, c));
    case OP_ABS: return holds_zero(a) ? (interval){0, interval_size(a)} : at_corners(code, a, b);
    case OP_EQUAL:
    case OP_UNEQUAL:
        return a.high < b.low || b.high < a.low ? interval_at(code == OP_UNEQUAL)
                                                : (interval){0, 1};
    case OP_SELECT: return holds_zero(a) ? joined(b, c) : b;
    case OP_ADD_SNAPPED:
    case OP_SUBTRACT_SNAPPED:
        return near_corners(code, a, b, op_larger(interval_size(a), interval_size(b)));
    case OP_MULTIPLY_SNAPPED:
    case OP_SQRT:
    case OP_EXP:
    case OP_LOG:
    case OP_ATAN: return near_corners(code, a, b, 0);
    case OP_DIVIDE:
    case OP_SHARE: return holds_zero(b) ? UNKNOWN : at_corners(code, a, b);
    case OP_DIVIDE_SNAPPED: return holds_zero(b) ? UNKNOWN : near_corners(code, a, b, 0);
    case OP_REMAINDER: return of_remainder(a, b);
    case OP_POWER: return a.low > 0 ? near_corners(code, a, b, 0) : UNKNOWN;
    default: return UNKNOWN;
    }
}

interval interval_compute(const geevo_program *program, const measure_term *term, interval a,
                          interval b, interval c) {
    if (isnan(a.low) || isnan(b.low) || isnan(c.low))
        return UNKNOWN;
    if (term->code == OP_TABLE)
        return of_table(&program->tables.items[term->ref], a);
    if (a.low == a.high && b.low == b.high && c.low == c.high)
        return interval_at(op_compute(term->code, a.low, b.low, c.low));
    return of_moving(term->code, a, b, c);
}
