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

INLINED void plan_extreme(fixed_op *op, fixed a, fixed b) {
    const bool is_min = op->code == OP_MIN;
    op->out = is_min ? (fixed){smaller(a.low, b.low), smaller(a.high, b.high), a.decimals}
                     : (fixed){op_larger(a.low, b.low), op_larger(a.high, b.high), a.decimals};
    if (a.high <= b.low || b.high <= a.low)
        op->same = (a.high <= b.low) == is_min ? SAME_AS_A : SAME_AS_B;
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

/* False where doubles would round. Without snapping they do, even in 0.1 + 0.2. */
INLINED bool fixed_plan(fixed_op *op, bool b_is_scalar) {
    fixed *a = &op->a;
    fixed *b = &op->b;
    fixed *c = &op->c;
    switch (op->code) {
    case OP_ADD:
    case OP_SUBTRACT:
        op->out = sum(*a, *b, op->code == OP_SUBTRACT);
        return !(a->decimals | b->decimals);
    case OP_ADD_SNAPPED:
    case OP_SUBTRACT_SNAPPED:
        op->code = op->code == OP_ADD_SNAPPED ? OP_ADD : OP_SUBTRACT;
        align(a, b);
        op->out = sum(*a, *b, op->code == OP_SUBTRACT);
        return true;
    case OP_MULTIPLY:
        op->out = product(*a, *b);
        return !op->out.decimals || is_sign(*a) || is_sign(*b);
    case OP_DIVIDE:
    case OP_DIVIDE_SNAPPED:
        if (!b_is_scalar || (op->code == OP_DIVIDE && a->decimals) || !invert(b))
            return false;
        /* fall through */
    case OP_MULTIPLY_SNAPPED:
        op->code = OP_MULTIPLY;
        op->out = product(*a, *b);
        return op->out.decimals <= MAX_DECIMALS;
    case OP_ADD_TIMES:
    case OP_SUBTRACT_TIMES:
        op->out = product(*b, *c);
        op->size = fixed_size(op->out);
        op->out = sum(*a, op->out, op->code == OP_SUBTRACT_TIMES);
        return !(a->decimals | b->decimals | c->decimals);
    case OP_MIN:
    case OP_MAX:
        align(a, b);
        plan_extreme(op, *a, *b);
        return true;
    case OP_ABS:
        op->out = (fixed){op_larger(0, op_larger(a->low, -a->high)), fixed_size(*a), a->decimals};
        op->same = a->low >= 0 ? SAME_AS_A : NO_SHORTCUT;
        return true;
    case OP_LESS:
    case OP_AT_MOST:
    case OP_EQUAL:
    case OP_UNEQUAL:
        align(a, b);
        op->out = compared(op->code, *a, *b);
        return true;
    case OP_SELECT:
        align(b, c);
        op->out = (fixed){smaller(b->low, c->low), op_larger(b->high, c->high), b->decimals};
        return true;
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND:
        *b = (fixed){fixed_unit(a->decimals), fixed_unit(a->decimals), 0};
        op->out = (fixed){op_compute(op->code, a->low / b->low, 0, 0),
                          op_compute(op->code, a->high / b->low, 0, 0), 0};
        op->same = a->decimals ? NO_SHORTCUT : SAME_AS_A;
        return true;
    default: return false;
    }
}

#endif
