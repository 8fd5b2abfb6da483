/* Long runs without draws. Between the steps in which something happens, most variables rest, and
 * often the others are plain sums. No result differs by a bit from that of single steps. */
#ifndef SIM_ENGINE_JUMP_JUMP_H
#define SIM_ENGINE_JUMP_JUMP_H

#include "sim/engine/machine.h"

/* Takes one step or more, but none past `last`, which must be ahead, and none after a fault.
 * Nothing but this may have changed the machine since its start. */
void machine_advance(machine *m, int64_t last);
/* The work of a run with jumps, as a share of that of one in a lane among others, or 1 if it is
 * more. It is counted, not timed, on the start of a run with the knobs' own values. */
double program_jump_share(const geevo_program *program);

/* For the machine. */
void jumper_restart(struct jumper *j);
void jumper_destroy(struct jumper *j);

#endif
