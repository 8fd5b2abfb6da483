#include "sim/engine/exact/lanes.h"

#include <stdlib.h>

enum { MAX_LANE_BYTES = 4 << 20 };

bool row_lanes_init(row_lanes *l, const chain *c, chain_setting setting) {
    const size_t fitting = MAX_LANE_BYTES / sizeof(double) / c->program.slot_count + 1;
    const size_t widest = 1 + c->program.slot_count + c->column_count;
    l->machine = machine_create(&c->program, fitting < MAX_ROW_LANES ? fitting : MAX_ROW_LANES);
    l->row = memory_apart(widest, sizeof *l->row);
    l->columns = memory_apart(widest, sizeof *l->columns);
    l->outcomes = memory_apart(widest, sizeof *l->outcomes);
    /* For the values that the start works out once from the inputs. */
    if (l->machine)
        machine_start(l->machine, &(block){.settings = setting.inputs,
                                           .picker = setting.picker,
                                           .setting_count = 1,
                                           .runs = 1});
    return l->machine && l->row && l->columns && l->outcomes;
}

void row_lanes_free(row_lanes *l) {
    machine_destroy(l->machine);
    free(l->row);
    free(l->columns);
    free(l->outcomes);
}

static void pad_and_settle(const machine *m, uint32_t slot, double *each) {
    for (size_t lane = m->count; lane < m->store->padded; lane++)
        each[lane] = each[0];
    slot_settle(m, slot);
}

static bool is_among(slot_list slots, uint32_t slot) {
    for (size_t i = 0; i < slots.count; i++)
        if (slots.items[i] == slot)
            return true;
    return false;
}

void row_lanes_load(row_lanes *l) {
    machine *m = l->machine;
    machine_use_lanes(m, l->count);
    l->count = 0;
    for (size_t i = 0; i < l->outputs.count; i++)
        pad_and_settle(m, l->outputs.items[i], l->outcomes[i]);
    for (size_t i = 0; i < l->slots.count; i++) {
        if (is_among(l->outputs, l->slots.items[i]))
            continue;
        double *each = slot_spread(m, l->slots.items[i]);
        for (size_t lane = 0; lane < m->count; lane++)
            each[lane] = l->rows[lane][i];
        pad_and_settle(m, l->slots.items[i], each);
    }
}

bool row_lanes_store(row_lanes *l, slot_list slots, weighted_rows *into) {
    const machine *m = l->machine;
    double *values = l->row + 1;
    for (size_t i = 0; i < slots.count; i++) {
        l->columns[i] = machine_values(m, slots.items[i]);
        values[i] = m->scalars[slots.items[i]] + 0.0;
    }
    for (size_t lane = 0; lane < m->count; lane++) {
        l->row[0] = l->origins[lane];
        for (size_t i = 0; i < slots.count; i++)
            if (l->columns[i])
                values[i] = l->columns[i][lane] + 0.0;
        if (!weighted_add(into, l->row, l->masses[lane]))
            return false;
    }
    return true;
}
