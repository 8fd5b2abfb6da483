/* How an operation is done in units, and the range of its result. */
#ifndef SIM_ENGINE_FIXED_PLAN_H
#define SIM_ENGINE_FIXED_PLAN_H

#include "sim/engine/fixed_point.h"
#include "sim/engine/shortcut.h"

/* So that each opcode gets code of its own, with its plan in registers. */
#define INLINED static inline __attribute__((always_inline))

/* An instruction as it is done in units. */
typedef struct fixed_op {
    opcode code;
    fixed a, b, c, out; /* the operands with the decimals that they are to be given */
    double size;        /* of the largest number in it */
    shortcut same;
} fixed_op;

INLINED bool has_third_operand(opcode code) {
    return code == OP_ADD_TIMES || code == OP_SUBTRACT_TIMES || code == OP_SELECT;
}

INLINED double smaller(double a, double b) {
    return a < b ? a : b;
}

INLINED void give_decimals(fixed *f, int decimals) {
    const double factor = fixed_unit(decimals - f->decimals);
    *f = (fixed){f->low * factor, f->high * factor, decimals};
}

INLINED void align(fixed *a, fixed *b) {
    if (a->decimals < b->decimals)
        give_decimals(a, b->decimals);
    else if (b->decimals < a->decimals)
        give_decimals(b, a->decimals);
}

INLINED fixed sum(fixed a, fixed b, bool subtracts) {
    return subtracts ? (fixed){a.low - b.high, a.high - b.low, a.decimals}
                     : (fixed){a.low + b.low, a.high + b.high, a.decimals};
}

INLINED fixed product(fixed a, fixed b) {
    const double ends[4] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return (fixed){smaller(smaller(ends[0], ends[1]), smaller(ends[2], ends[3])),
                   op_larger(op_larger(ends[0], ends[1]), op_larger(ends[2], ends[3])),
                   a.decimals + b.decimals};
}

INLINED fixed truth(bool always, bool never) {
    return (fixed){always, !never, 0};
}

INLINED fixed compared(opcode code, fixed a, fixed b) {
    const bool apart = a.high < b.low || b.high < a.low;
    const bool same = a.low == b.high && a.high == b.low;
    switch (code) {
    case OP_LESS: return truth(a.high < b.low, a.low >= b.high);
    case OP_AT_MOST: return truth(a.high <= b.low, a.low > b.high);
    case OP_EQUAL: return truth(same, apart);
    default: return truth(apart, same);
    }
}

INLINED bool is_sign(fixed f) {
    return !f.decimals && fixed_size(f) <= 1;
}

INLINED bool plan_extreme(fixed_op *op) {
    align(&op->a, &op->b);
    const fixed a = op->a;
    const fixed b = op->b;
    const bool is_min = op->code == OP_MIN;
    op->out = is_min ? (fixed){smaller(a.low, b.low), smaller(a.high, b.high), a.decimals}
                     : (fixed){op_larger(a.low, b.low), op_larger(a.high, b.high), a.decimals};
    if (a.high <= b.low || b.high <= a.low)
        op->same = (a.high <= b.low) == is_min ? SAME_AS_A : SAME_AS_B;
    return true;
}

/* Dividing by 4 is multiplying by 0.25. */
INLINED bool invert(fixed *divisor) {
    const int64_t whole = (int64_t)divisor->low;
    if (divisor->decimals || !whole || (int64_t)fixed_unit(MAX_DECIMALS) % whole)
        return false;
    int decimals = 0;
    while ((int64_t)fixed_unit(decimals) % whole)
        decimals++;
    const double units = fixed_unit(decimals) / divisor->low;
    *divisor = (fixed){units, units, decimals};
    return true;
}

INLINED bool plan_sum(fixed_op *op, bool subtracts, bool snaps) {
    const bool is_whole = !(op->a.decimals | op->b.decimals);
    op->code = subtracts ? OP_SUBTRACT : OP_ADD;
    if (snaps)
        align(&op->a, &op->b);
    op->out = sum(op->a, op->b, subtracts);
    return snaps || is_whole;
}

INLINED bool plan_product(fixed_op *op, bool snaps) {
    op->code = OP_MULTIPLY;
    op->out = product(op->a, op->b);
    return snaps ? op->out.decimals <= MAX_DECIMALS
                 : !op->out.decimals || is_sign(op->a) || is_sign(op->b);
}

INLINED bool plan_sum_with_product(fixed_op *op) {
    const fixed term = product(op->b, op->c);
    op->size = fixed_size(term);
    op->out = sum(op->a, term, op->code == OP_SUBTRACT_TIMES);
    return !(op->a.decimals | term.decimals);
}

/* The kernel gets the units in 1 as its second operand. */
INLINED bool plan_rounding(fixed_op *op) {
    const double unit = fixed_unit(op->a.decimals);
    op->b = (fixed){unit, unit, 0};
    op->out = (fixed){op_compute(op->code, op->a.low / unit, 0, 0),
                      op_compute(op->code, op->a.high / unit, 0, 0), 0};
    op->same = op->a.decimals ? NO_SHORTCUT : SAME_AS_A;
    return true;
}

INLINED bool plan_size(fixed_op *op) {
    const fixed a = op->a;
    op->out = (fixed){op_larger(0, op_larger(a.low, -a.high)), fixed_size(a), a.decimals};
    op->same = a.low >= 0 ? SAME_AS_A : NO_SHORTCUT;
    return true;
}

INLINED bool plan_comparison(fixed_op *op) {
    align(&op->a, &op->b);
    op->out = compared(op->code, op->a, op->b);
    return true;
}

INLINED bool plan_selection(fixed_op *op) {
    align(&op->b, &op->c);
    op->out =
        (fixed){smaller(op->b.low, op->c.low), op_larger(op->b.high, op->c.high), op->b.decimals};
    return true;
}

/* False where doubles would round. Without snapping they do, even in 0.1 + 0.2. */
INLINED bool fixed_plan(fixed_op *op, bool b_is_scalar) {
    switch (op->code) {
    case OP_ADD: return plan_sum(op, false, false);
    case OP_SUBTRACT: return plan_sum(op, true, false);
    case OP_ADD_SNAPPED: return plan_sum(op, false, true);
    case OP_SUBTRACT_SNAPPED: return plan_sum(op, true, true);
    case OP_MULTIPLY: return plan_product(op, false);
    case OP_MULTIPLY_SNAPPED: return plan_product(op, true);
    case OP_DIVIDE:
        return b_is_scalar && !op->a.decimals && invert(&op->b) && plan_product(op, true);
    case OP_DIVIDE_SNAPPED: return b_is_scalar && invert(&op->b) && plan_product(op, true);
    case OP_ADD_TIMES:
    case OP_SUBTRACT_TIMES: return plan_sum_with_product(op);
    case OP_MIN:
    case OP_MAX: return plan_extreme(op);
    case OP_ABS: return plan_size(op);
    case OP_LESS:
    case OP_AT_MOST:
    case OP_EQUAL:
    case OP_UNEQUAL: return plan_comparison(op);
    case OP_SELECT: return plan_selection(op);
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND: return plan_rounding(op);
    default: return false;
    }
}

#endif
