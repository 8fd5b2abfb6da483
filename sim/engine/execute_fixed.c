/* Arithmetic on lanes of short decimals, in the narrowest integers that are sure to hold it. The
 * ranges are followed as the block runs, and measured again when they outgrow their type. */
#include "sim/engine/slots.h"

/* An instruction as it is done in units. */
typedef struct fixed_op {
    opcode code;
    fixed in[3], out; /* the operands with the decimals that they are to be given */
    double size;      /* of the largest number in it */
    int same;         /* the operand that it equals, or -1 */
} fixed_op;

static inline double smaller(double a, double b) {
    return a < b ? a : b;
}

static inline void give_decimals(fixed *f, int decimals) {
    const double factor = fixed_unit(decimals - f->decimals);
    *f = (fixed){f->low * factor, f->high * factor, decimals};
}

static inline void align(fixed *a, fixed *b) {
    if (a->decimals < b->decimals)
        give_decimals(a, b->decimals);
    else if (b->decimals < a->decimals)
        give_decimals(b, a->decimals);
}

static inline fixed sum(fixed a, fixed b, bool subtracts) {
    return subtracts ? (fixed){a.low - b.high, a.high - b.low, a.decimals}
                     : (fixed){a.low + b.low, a.high + b.high, a.decimals};
}

static inline fixed product(fixed a, fixed b) {
    const double ends[4] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return (fixed){smaller(smaller(ends[0], ends[1]), smaller(ends[2], ends[3])),
                   op_larger(op_larger(ends[0], ends[1]), op_larger(ends[2], ends[3])),
                   a.decimals + b.decimals};
}

static inline fixed truth(bool always, bool never) {
    return (fixed){always, !never, 0};
}

static inline fixed compared(opcode code, fixed a, fixed b) {
    const bool apart = a.high < b.low || b.high < a.low;
    const bool same = a.low == b.high && a.high == b.low;
    switch (code) {
    case OP_LESS: return truth(a.high < b.low, a.low >= b.high);
    case OP_AT_MOST: return truth(a.high <= b.low, a.low > b.high);
    case OP_EQUAL: return truth(same, apart);
    default: return truth(apart, same);
    }
}

static inline bool is_sign(fixed f) {
    return !f.decimals && fixed_size(f) <= 1;
}

static inline void plan_extreme(fixed_op *op, fixed a, fixed b) {
    const bool is_min = op->code == OP_MIN;
    op->out = is_min ? (fixed){smaller(a.low, b.low), smaller(a.high, b.high), a.decimals}
                     : (fixed){op_larger(a.low, b.low), op_larger(a.high, b.high), a.decimals};
    op->same = a.high <= b.low ? !is_min : b.high <= a.low ? is_min : -1;
}

/* False where doubles would round. Without snapping they do, even in 0.1 + 0.2. */
static inline bool plan(fixed_op *op) {
    fixed *a = &op->in[0];
    fixed *b = &op->in[1];
    fixed *c = &op->in[2];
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
        op->same = a->low >= 0 ? 0 : -1;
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
        op->out = *a;
        op->same = 0;
        return !a->decimals;
    default: return false;
    }
}

static inline bool plan_instruction(const machine *m, const instruction *in, fixed_op *op) {
    op->code = in->code;
    op->in[0] = slot_fixed(m, in->a);
    op->in[1] = slot_fixed(m, in->b);
    op->in[2] = in->c ? slot_fixed(m, in->c) : (fixed){0};
    op->size = 0;
    op->same = -1;
    if ((op->in[0].decimals | op->in[1].decimals | op->in[2].decimals) < 0 || !plan(op))
        return false;
    op->size = op_larger(
        op_larger(op->size, fixed_size(op->out)),
        op_larger(op_larger(fixed_size(op->in[0]), fixed_size(op->in[1])), fixed_size(op->in[2])));
    return true;
}

/* Before an operation takes a wider type than any operand has. Returns whether it learnt more. */
static bool measure_operands(const machine *m, const uint32_t slots[3], double size) {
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

static void run(const machine *m, const instruction *in, const fixed_op *op, lane_type type) {
    const uint32_t slots[3] = {in->a, in->b, in->c};
    lane_store *store = m->store;
    arithmetic_kernel *const *own = store->kernels->of[type]->arithmetic;
    operand from[3];
    void *scaled = NULL;
    for (size_t i = 0; i < 3; i++) {
        lanes *l = m->lanes[slots[i]];
        from[i] = (operand){l ? lanes_as(store, l, type) : NULL, op->in[i].low};
        if (!l || l->known.decimals == op->in[i].decimals)
            continue;
        const double factor = fixed_unit(op->in[i].decimals - l->known.decimals);
        scaled = lane_storage_take(store, type);
        own[OP_MULTIPLY](scaled, (operand[3]){from[i], {NULL, factor}}, store->padded);
        from[i].each = scaled;
    }
    lanes *out = lanes_new(store, type, op->out);
    own[op->code](out->as[type], from, store->padded);
    if (scaled)
        lane_storage_give(store, type, scaled);
    slot_put(m, in->out, out);
}

bool execute_in_fixed_point(const machine *m, const instruction *in) {
    const uint32_t slots[3] = {in->a, in->b, in->c};
    fixed_op op;
    do {
        if (!plan_instruction(m, in, &op))
            return false;
    } while (op.size > INT16_MAX && op.same < 0 && measure_operands(m, slots, op.size));
    const bool is_whole = !(op.in[0].decimals | op.in[1].decimals | op.in[2].decimals);
    if (op.size >= 0x1p53 || (op.same < 0 && !is_whole && op.size > INT32_MAX))
        return false;
    if (op.same >= 0) {
        slot_copy(m, in->out, slots[op.same]);
    } else if (op.out.low == op.out.high) {
        slot_set(m, in->out, op.out.low / fixed_unit(op.out.decimals));
    } else {
        run(m, in, &op, fixed_type(op.size));
        if (op.out.high - op.out.low == 1)
            slot_settle(m, in->out);
    }
    return true;
}
