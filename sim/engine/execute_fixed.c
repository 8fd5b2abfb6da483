/* Arithmetic on lanes of short decimals, in the narrowest integers that are sure to hold it. The
 * ranges are followed as the block runs, and measured again when they outgrow their type. */
#include "sim/engine/shortcut.h"
#include "sim/engine/slots.h"

/* So that an operation stays in registers. */
#define INLINED static inline __attribute__((always_inline))

/* An instruction as it is done in units. */
typedef struct fixed_op {
    opcode code;
    fixed a, b, c, out; /* the operands with the decimals that they are to be given */
    double size;        /* of the largest number in it */
    shortcut same;
} fixed_op;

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
INLINED bool plan(fixed_op *op, bool b_is_scalar) {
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

INLINED bool plan_instruction(const machine *m, const instruction *in, fixed_op *op) {
    op->code = in->code;
    op->a = slot_fixed(m, in->a);
    op->b = slot_fixed(m, in->b);
    op->c = in->c ? slot_fixed(m, in->c) : (fixed){0, 0, 0};
    op->size = 0;
    op->same = NO_SHORTCUT;
    if ((op->a.decimals | op->b.decimals | op->c.decimals) < 0 || !plan(op, !m->lanes[in->b]))
        return false;
    const double low = smaller(smaller(op->a.low, op->b.low), smaller(op->c.low, op->out.low));
    const double high =
        op_larger(op_larger(op->a.high, op->b.high), op_larger(op->c.high, op->out.high));
    op->size = op_larger(op->size, op_larger(-low, high));
    return true;
}

/* Before an operation takes a wider type than any operand has. Returns whether it learnt more. */
static bool measure_operands(const machine *m, const instruction *in, double size) {
    const uint32_t slots[3] = {in->a, in->b, in->c};
    const lane_type wanted = fixed_type(size);
    bool has_measured = false;
    for (size_t i = 0; i < 3 && size < 0x1p53; i++)
        if (m->lanes[slots[i]] && lanes_type(m->lanes[slots[i]]) >= wanted)
            return false;
    for (size_t i = 0; i < 3; i++) {
        lanes *l = m->lanes[slots[i]];
        if (l && !l->is_measured && l->known.high - l->known.low > 1) {
            lanes_measure(m->store, l);
            has_measured = true;
        }
    }
    return has_measured;
}

static void *rescaled(lane_store *store, lanes *l, lane_type type, int decimals) {
    const operand from[3] = {{lanes_as(store, l, type), 0},
                             {NULL, fixed_unit(decimals - l->known.decimals)}};
    void *out = lane_storage_take(store, type);
    store->kernels->of[type]->arithmetic[OP_MULTIPLY](out, from, store->padded);
    return out;
}

/* At most one operand lacks decimals, and then `*spare` is its storage. */
INLINED const void *units_of(lane_store *store, lanes *l, lane_type type, int decimals,
                             void **spare) {
    if (!l)
        return NULL;
    return l->known.decimals == decimals ? lanes_as(store, l, type)
                                         : (*spare = rescaled(store, l, type, decimals));
}

INLINED void run(const machine *m, const instruction *in, const fixed_op *op, lane_type type) {
    lane_store *store = m->store;
    void *spare = NULL;
    const operand from[3] = {
        {units_of(store, m->lanes[in->a], type, op->a.decimals, &spare), op->a.low},
        {units_of(store, m->lanes[in->b], type, op->b.decimals, &spare), op->b.low},
        {units_of(store, m->lanes[in->c], type, op->c.decimals, &spare), op->c.low}};
    lanes *out = lanes_new(store, type, op->out);
    store->kernels->of[type]->arithmetic[op->code](out->as[type], from, store->padded);
    if (spare)
        lane_storage_give(store, type, spare);
    slot_put(m, in->out, out);
}

bool execute_in_fixed_point(const machine *m, const instruction *in) {
    fixed_op op;
    if (!plan_instruction(m, in, &op))
        return false;
    if (op.size > INT16_MAX && op.same == NO_SHORTCUT) {
        if (measure_operands(m, in, op.size))
            return execute_in_fixed_point(m, in);
        if (op.size > (op.a.decimals | op.b.decimals | op.c.decimals ? INT32_MAX : 0x1p53 - 1))
            return false;
    }
    if (op.same != NO_SHORTCUT) {
        slot_copy(m, in->out, op.same == SAME_AS_A ? in->a : in->b);
    } else if (op.out.low == op.out.high) {
        slot_set(m, in->out, op.out.low / fixed_unit(op.out.decimals));
    } else {
        run(m, in, &op, fixed_type(op.size));
        if (op.code >= OP_LESS && op.code <= OP_UNEQUAL)
            slot_settle(m, in->out);
    }
    return true;
}
