/* Reading and writing an array's cells. */
#include "sim/engine/slots.h"

/* Among up to so many cells, choosing in vectors is quicker than going lane by lane. */
enum { MAX_CELLS_CHOSEN = 24 };

static uint32_t cell_at(const instruction *in, double index) {
    return in->ref + (uint32_t)op_index(index, in->size);
}

static void apply(const machine *m, opcode code, uint32_t out, const uint32_t from[3]) {
    execute_arithmetic(m, &(instruction){.code = code, out, from[0], from[1], from[2]});
}

static void choose_cells(const machine *m, const instruction *in, fixed index) {
    const uint32_t is_it = (uint32_t)m->program->slot_count;
    const uint32_t found = is_it + 1;
    slot_set(m, found, 0);
    for (int32_t at = (int32_t)index.low; at <= (int32_t)index.high; at++) {
        const uint32_t cell = cell_at(in, at);
        slot_set(m, is_it, at);
        apply(m, OP_EQUAL, is_it, (uint32_t[3]){in->a, is_it});
        if (in->code == OP_CELL)
            apply(m, OP_SELECT, found, (uint32_t[3]){is_it, cell, found});
        else
            apply(m, OP_SELECT, cell, (uint32_t[3]){is_it, in->b, cell});
    }
    if (in->code == OP_CELL)
        slot_copy(m, in->out, found);
}

/* Doubles that no other slot sees, and of which nothing is known. */
static double *own_doubles(const machine *m, uint32_t slot) {
    const lanes *l = m->lanes[slot];
    if (l && l->users == 1 && !l->key && !l->is_measured && !fixed_is_known(l->known))
        return l->as[LANES_WIDE];
    const operand before[3] = {slot_operand(m, slot)};
    double *each = slot_spread(m, slot);
    compute_doubles(m, &(instruction){.code = OP_COPY}, each, before, m->store->padded);
    return each;
}

static void scatter(const machine *m, const instruction *in) {
    const operand index = slot_operand(m, in->a);
    const operand value = slot_operand(m, in->b);
    for (size_t lane = 0; lane < m->store->padded; lane++)
        own_doubles(m, cell_at(in, lane_get(index, lane)))[lane] = lane_get(value, lane);
}

static void collect(const machine *m, const instruction *in) {
    const operand index = slot_operand(m, in->a);
    lanes *found = lanes_new(m->store, LANES_WIDE, NOT_FIXED);
    double *each = found->as[LANES_WIDE];
    for (size_t lane = 0; lane < m->store->padded; lane++)
        each[lane] = lane_get(slot_operand(m, cell_at(in, lane_get(index, lane))), lane);
    slot_put(m, in->out, found);
}

static bool has_few_cells(const machine *m, const instruction *in) {
    if (!m->has_integers || slot_fixed(m, in->a).decimals)
        return false;
    lanes_measure(m->store, m->lanes[in->a]);
    const fixed index = m->lanes[in->a]->known;
    return index.high - index.low < MAX_CELLS_CHOSEN && fixed_size(index) < INT32_MAX;
}

void execute_cell(const machine *m, const instruction *in) {
    if (!m->lanes[in->a] && in->code == OP_CELL)
        slot_copy(m, in->out, cell_at(in, m->scalars[in->a]));
    else if (!m->lanes[in->a])
        slot_copy(m, cell_at(in, m->scalars[in->a]), in->b);
    else if (has_few_cells(m, in))
        choose_cells(m, in, m->lanes[in->a]->known);
    else
        (in->code == OP_CELL ? collect : scatter)(m, in);
}
