/* The interpreter: once per instruction it decides between one scalar and a loop over the lanes. */
#include "sim/engine/slots.h"

static inline void compute(const machine *m, const instruction *in) {
    const double *scalars = m->scalars;
    if (m->lanes[in->a] || m->lanes[in->b] || m->lanes[in->c])
        execute_over_lanes(m, in);
    else
        slot_set(m, in->out, op_compute(in->code, scalars[in->a], scalars[in->b], scalars[in->c]));
}

void execute_arithmetic(const machine *m, const instruction *in) {
    compute(m, in);
}

static void execute_table(const machine *m, const instruction *in) {
    const lookup_table *table = &m->program->tables.items[in->ref];
    if (m->lanes[in->a])
        execute_over_lanes(m, in);
    else
        slot_set(m, in->out, table->values[op_index(m->scalars[in->a] - 1, table->count)]);
}

static bool holds_anywhere(const machine *m, uint32_t slot) {
    lanes *l = m->lanes[slot];
    if (!l)
        return m->scalars[slot] != 0 && m->fault_count < m->count;
    const lane_type type = lanes_type(l);
    return m->store->kernels->of[type]->any_true(lanes_as(m->store, l, type), m->stopped,
                                                 m->store->padded);
}

static void fail_lane(machine *m, size_t lane, uint32_t trap_number) {
    if (m->stopped[lane])
        return;
    m->stopped[lane] = UINT32_MAX;
    m->faults[lane] = (lane_fault){m->step, trap_number};
    m->fault_count++;
}

static void execute_trap(machine *m, const instruction *in) {
    if (!holds_anywhere(m, in->a))
        return;
    const operand holds = slot_operand(m, in->a);
    for (size_t lane = 0; lane < m->count; lane++)
        if (lane_get(holds, lane) != 0)
            fail_lane(m, lane, in->ref);
}

static bool is_surely_within(const machine *m, uint32_t slot, double limit) {
    const lanes *l = m->lanes[slot];
    if (!l)
        return fabs(m->scalars[slot]) <= limit;
    if (fixed_is_known(l->known) && fixed_size(l->known) <= limit)
        return true;
    const kernels *all = m->store->kernels;
    return l->key ? !all->any_beyond(l->entries, limit, lanes_entry_count(l->key))
                  : !all->any_beyond(machine_values(m, slot), limit, m->store->padded);
}

static void execute_guard(machine *m, const instruction *in) {
    const double limit = m->scalars[in->c];
    if (is_surely_within(m, in->a, limit)) {
        if (in->out != in->a)
            slot_copy(m, in->out, in->a);
        return;
    }
    const operand value = slot_operand(m, in->a);
    const operand active = slot_operand(m, in->b);
    double *out = value.each ? slot_spread(m, in->out) : NULL;
    for (size_t lane = 0; lane < m->store->padded; lane++) {
        const bool fine = fabs(lane_get(value, lane)) <= limit;
        if (!fine && lane_get(active, lane) != 0)
            fail_lane(m, lane, in->ref);
        if (out)
            out[lane] = fine ? lane_get(value, lane) : 0;
    }
    if (!out)
        slot_set(m, in->out, 0);
}

/* Returns whether to jump. */
static bool execute_other(machine *m, const instruction *in) {
    switch (in->code) {
    case OP_PAUSE: return true;
    case OP_IF: return !holds_anywhere(m, in->a);
    case OP_AGAIN: return holds_anywhere(m, in->a);
    case OP_PICK:
        if (m->running.picker)
            m->running.picker->pick(m->running.picker, m, in->ref);
        break;
    case OP_TABLE: execute_table(m, in); break;
    case OP_OUTCOME: execute_outcome(m, in); break;
    case OP_CELL:
    case OP_SET_CELL: execute_cell(m, in); break;
    case OP_GUARD: execute_guard(m, in); break;
    case OP_TRAP: execute_trap(m, in); break;
    default: execute_draw(m, in);
    }
    return false;
}

static inline size_t execute_one(machine *m, const instruction *code, size_t at) {
    const instruction *in = &code[at];
    if (op_is_arithmetic(in->code))
        compute(m, in);
    else if (execute_other(m, in))
        return in->ref;
    return at + 1;
}

size_t machine_execute_one(machine *m, size_t at) {
    return execute_one(m, m->program->code.items, at);
}

size_t machine_execute_from(machine *m, size_t next, size_t end) {
    const instruction *code = m->program->code.items;
    while (next < end)
        next = execute_one(m, code, next);
    return next;
}

void machine_execute(machine *m, section which) {
    const size_t *starts = m->program->section_starts;
    (void)machine_execute_from(m, starts[which], starts[which + 1]);
}
