/* Reading and writing a machine's slots, for the code that executes instructions. */
#ifndef SIM_ENGINE_SLOTS_H
#define SIM_ENGINE_SLOTS_H

#include "sim/engine/machine.h"

static inline bool slot_is(const machine *m, uint32_t slot, double value) {
    return !m->lanes[slot] && m->scalars[slot] == value;
}

/* Its lanes as doubles, which last until the slot is written and more lanes are made. */
static inline operand slot_operand(const machine *m, uint32_t slot) {
    return (operand){machine_values(m, slot), m->scalars[slot]};
}

/* Of an operand in doubles. */
static inline double lane_get(operand from, size_t lane) {
    return from.each ? ((const double *)from.each)[lane] : from.scalar;
}

/* The slot takes over one use of the lanes; with NULL it is its scalar. */
static inline void slot_put(const machine *m, uint32_t slot, lanes *l) {
    lanes *old = m->lanes[slot];
    m->lanes[slot] = l;
    if (old)
        lanes_release(m->store, old);
}

static inline void slot_set(const machine *m, uint32_t slot, double value) {
    m->scalars[slot] = value;
    slot_put(m, slot, NULL);
}

static inline void slot_copy(const machine *m, uint32_t to, uint32_t from) {
    m->scalars[to] = m->scalars[from];
    if (m->lanes[from])
        m->lanes[from]->users++;
    slot_put(m, to, m->lanes[from]);
}

/* New doubles for the slot, to be written at once. Take all operands first. */
static inline double *slot_spread(const machine *m, uint32_t slot) {
    slot_put(m, slot, lanes_new(m->store, LANES_WIDE, NOT_FIXED));
    return m->lanes[slot]->as[LANES_WIDE];
}

/* What is known of a slot without looking at its lanes. */
static inline fixed slot_fixed(const machine *m, uint32_t slot) {
    lanes *l = m->lanes[slot];
    if (!l)
        return fixed_of(m->scalars[slot]);
    if (l->key && !l->is_measured)
        lanes_measure(m->store, l);
    return (fixed){l->known.low, l->known.high, l->known.decimals};
}

/* A slot whose lanes all agree becomes a scalar, and so does all that follows from it. */
void slot_settle(const machine *m, uint32_t slot);
/* For doubles that come from outside the program: the same, and short decimals are found. */
void slot_adopt(const machine *m, uint32_t slot);

/* The lanes of a draw, or of a comparison of one, in doubles. */
typedef struct lane_outcomes {
    operand tries;
    operand chance; /* NaN where it is not known */
    double *hits;
} lane_outcomes;

/* census.c: records the outcomes in the block's census, and changes those that it forces. */
void census_observe(const machine *m, uint32_t site, const lane_outcomes *drawn);

/* execute.c */
void execute_arithmetic(const machine *m, const instruction *in);

/* execute_fixed.c: arithmetic or a table, of which an operand has lanes. */
typedef void lane_handler(const machine *m, const instruction *in);
extern lane_handler *const LANE_HANDLERS[OP_TABLE + 1];

static inline void execute_over_lanes(const machine *m, const instruction *in) {
    LANE_HANDLERS[in->code](m, in);
}

/* execute_wide.c: the ways to do that but for integers. The first does it if it can. */
bool execute_tabulated(const machine *m, const instruction *in);
void execute_beyond_units(const machine *m, const instruction *in);
void execute_in_doubles(const machine *m, const instruction *in);
/* The same for any `count` of doubles in whole groups. */
void compute_doubles(const machine *m, const instruction *in, double *out, const operand from[3],
                     size_t count);

/* execute_draw.c */
void execute_draw(const machine *m, const instruction *in);
/* Compares uniform draws with a scalar, if that is what it does. */
bool execute_on_words(const machine *m, const instruction *in);
void execute_outcome(const machine *m, const instruction *in);

/* execute_cell.c */
void execute_cell(const machine *m, const instruction *in);

#endif
