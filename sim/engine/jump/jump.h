/* Long runs without draws. Between the steps in which something happens, most variables rest, and
 * often the others are plain sums. No result differs by a bit from that of single steps. */
#ifndef SIM_ENGINE_JUMP_JUMP_H
#define SIM_ENGINE_JUMP_JUMP_H

#include "sim/engine/machine.h"

/* Whether a block of one run of it is worth looking for jumps in. */
static inline bool program_may_jump(const geevo_program *program) {
    return !program->random && program->steps >= 200;
}

/* Takes one step or more, but none past `last`, which must be ahead, and none after a fault.
 * Nothing but this may have changed the machine since its start. */
void machine_advance(machine *m, int64_t last);
/* The work of the run so far, as a share of that of single steps. */
double machine_jump_share(const machine *m);

/* For the machine. */
void jumper_restart(struct jumper *j);
void jumper_destroy(struct jumper *j);

#endif
