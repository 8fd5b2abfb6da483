/* Rows of values on their way through a machine, a block of lanes at a time. */
#ifndef SIM_ENGINE_EXACT_LANES_H
#define SIM_ENGINE_EXACT_LANES_H

#include "sim/compile/exact/chain.h"
#include "sim/engine/exact/rows.h"
#include "sim/engine/slots.h"

enum { MAX_ROW_LANES = 256 };

/* What a chain is run with. Both must outlive whatever is given them. */
typedef struct chain_setting {
    const double *inputs;
    const player *picker; /* may be NULL */
} chain_setting;

typedef struct row_lanes {
    machine *machine;
    slot_list slots, outputs; /* that a lane's row and its outcome are the values of */
    size_t count;             /* of the lanes that are filled */
    const double *rows[MAX_ROW_LANES];
    double origins[MAX_ROW_LANES], masses[MAX_ROW_LANES];
    double *row;            /* scratch */
    const double **columns; /* likewise */
    double **outcomes;      /* per output, its lanes */
} row_lanes;

/* False when memory runs out. */
bool row_lanes_init(row_lanes *l, const chain *c, chain_setting setting);
void row_lanes_free(row_lanes *l);

/* `row` must last until the lanes are loaded. Returns whether they are full now. */
static inline bool row_lanes_add(row_lanes *l, double origin, const double *row,
                                 const double *outcome, double mass) {
    const size_t lane = l->count++;
    l->origins[lane] = origin;
    l->rows[lane] = row;
    l->masses[lane] = mass;
    for (size_t i = 0; !lane && i < l->outputs.count; i++)
        l->outcomes[i] = slot_spread(l->machine, l->outputs.items[i]);
    for (size_t i = 0; outcome && i < l->outputs.count; i++)
        l->outcomes[i][lane] = outcome[i];
    return l->count == l->machine->capacity;
}

/* Makes the machine ready to execute the filled lanes, and leaves room for new ones. */
void row_lanes_load(row_lanes *l);
/* Adds a row for each of the machine's lanes: its origin, then these slots. */
bool row_lanes_store(row_lanes *l, slot_list slots, weighted_rows *into);

#endif
