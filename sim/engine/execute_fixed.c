/* Arithmetic on lanes of short decimals, in the narrowest integers that are sure to hold it. The
 * ranges are followed as the block runs, and measured again when they outgrow their type. */
#include "sim/engine/fixed_plan.h"
#include "sim/engine/slots.h"

INLINED fixed known_in(const machine *m, uint32_t slot) {
    const lanes *l = m->lanes[slot];
    return l ? (fixed){l->known.low, l->known.high, l->known.decimals} : fixed_of(m->scalars[slot]);
}

INLINED bool plan_instruction(const machine *m, const instruction *in, fixed_op *op) {
    op->a = known_in(m, in->a);
    op->b = known_in(m, in->b);
    op->c = has_third_operand(op->code) ? known_in(m, in->c) : (fixed){0, 0, 0};
    if ((op->a.decimals | op->b.decimals | op->c.decimals) < 0 || !fixed_plan(op, !m->lanes[in->b]))
        return false;
    double low = smaller(smaller(op->a.low, op->b.low), op->out.low);
    double high = op_larger(op_larger(op->a.high, op->b.high), op->out.high);
    if (has_third_operand(op->code)) {
        low = smaller(low, op->c.low);
        high = op_larger(op_larger(high, op->c.high), op->size);
    }
    op->size = op_larger(-low, high);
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
    operand from[3];
    from[0] = (operand){units_of(store, m->lanes[in->a], type, op->a.decimals, &spare), op->a.low};
    from[1] = (operand){units_of(store, m->lanes[in->b], type, op->b.decimals, &spare), op->b.low};
    from[2] = (operand){has_third_operand(op->code)
                            ? units_of(store, m->lanes[in->c], type, op->c.decimals, &spare)
                            : NULL,
                        op->c.low};
    lanes *out = m->lanes[in->out];
    if (out && lanes_can_be_reused(out, type)) {
        out->known = op->out;
        out->is_measured = false;
    } else {
        slot_put(m, in->out, out = lanes_new(store, type, op->out));
    }
    store->kernels->of[type]->arithmetic[op->code](out->as[type], from, store->padded);
    if (spare)
        lane_storage_give(store, type, spare);
}

INLINED bool execute_in_units(const machine *m, const instruction *in, opcode code) {
    fixed_op op = {.code = code, .same = NO_SHORTCUT};
    if (!plan_instruction(m, in, &op))
        return false;
    if (op.size > INT16_MAX && op.same == NO_SHORTCUT) {
        if (measure_operands(m, in, op.size)) {
            execute_over_lanes(m, in);
            return true;
        }
        if (op.size > (op.a.decimals | op.b.decimals | op.c.decimals ? INT32_MAX : 0x1p53 - 1))
            return false;
    }
    if (op.same != NO_SHORTCUT) {
        slot_copy(m, in->out, op.same == SAME_AS_A ? in->a : in->b);
    } else if (op.out.low == op.out.high) {
        slot_set(m, in->out, op.out.low / fixed_unit(op.out.decimals));
    } else {
        run(m, in, &op, fixed_type(op.size));
        if (code >= OP_LESS && code <= OP_UNEQUAL)
            slot_settle(m, in->out);
    }
    return true;
}

INLINED double scalar_in(const machine *m, uint32_t slot) {
    return m->lanes[slot] ? (double)NAN : m->scalars[slot];
}

INLINED void execute_as(const machine *m, const instruction *in, opcode code) {
    const shortcut same =
        shortcut_of(code, scalar_in(m, in->a), scalar_in(m, in->b), scalar_in(m, in->c));
    if (same != NO_SHORTCUT)
        slot_copy(m, in->out, shortcut_operand(same, in->a, in->b, in->c));
    else if (!m->has_integers)
        execute_in_doubles(m, in);
    else if (!(in->tabulates && execute_tabulated(m, in)) && !execute_in_units(m, in, code))
        execute_beyond_units(m, in);
}

#define DEFINE_HANDLER(name, value)                                                                \
    static void execute_##name(const machine *m, const instruction *in) {                          \
        execute_as(m, in, OP_##name);                                                              \
    }
ARITHMETIC_OPS(DEFINE_HANDLER)
DEFINE_HANDLER(TABLE, 0)

#define LIST_HANDLER(name, value) execute_##name,
lane_handler *const LANE_HANDLERS[OP_TABLE + 1] = {ARITHMETIC_OPS(LIST_HANDLER) execute_TABLE};
