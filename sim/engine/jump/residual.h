/* What is left of a step without draws once the variables at rest are taken for constants: a
 * partial evaluation. It gives the step's very results for as long as its conditions hold. */
#ifndef SIM_ENGINE_JUMP_RESIDUAL_H
#define SIM_ENGINE_JUMP_RESIDUAL_H

#include "sim/engine/jump/interval.h"
#include "sim/engine/machine.h"

typedef struct residual_condition {
    uint32_t term;
    interval allowed;
    uint32_t slot; /* of the variable that it keeps at rest, or 0 */
} residual_condition;

/* A variable that is not at rest, or the step. */
typedef struct mover {
    uint32_t slot;
    uint32_t before, after; /* terms */
    double gain;            /* in the latest step */
    bool has_moved;
    bool is_read; /* unlike a register, which each step works out anew */
} mover;

typedef struct residual {
    /* First the constant 0, other constants and the movers' `before`, then those to work out. */
    LIST(measure_term) terms;
    size_t first_computed;
    LIST(double) values;         /* per term */
    LIST(measure_term) recorded; /* as they came, needed or not */
    LIST(uint32_t) places;       /* of those among the terms */
    LIST(residual_condition) conditions;
    LIST(mover) movers;
    uint32_t *slot_terms; /* per slot, while recording: its term, or 0 if it is a constant */
    bool failed;
} residual;

bool residual_init(residual *r, const geevo_program *program);
void residual_free(residual *r);

/* Takes the machine's next step, and records it with the variables at rest that do not have
 * `moves`, which is per variable. False if it is too long or memory runs out. It holds only if
 * those variables have indeed stayed as they were. */
bool residual_record(residual *r, machine *m, const bool *moves);
/* Takes the next step, or returns the condition that forbids it. */
const residual_condition *residual_step(residual *r, machine *m);

#endif
