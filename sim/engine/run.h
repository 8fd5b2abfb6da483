/* The inside of a single run. */
#ifndef SIM_ENGINE_RUN_H
#define SIM_ENGINE_RUN_H

#include "sim/compile/run_plan.h"
#include "sim/engine/slots.h"

typedef struct run_picker {
    geevo_picker *pick; /* may be NULL */
    void *context;
    bool *ready; /* room for the widest offer */
    bool is_in_step;
} run_picker;

struct geevo_run {
    run_plan plan;
    machine *machine;
    const player *own_player; /* where it plays its best; else NULL */
    run_picker picker;
    bool lacks_ledger; /* it was restored from bytes that had none, so its totals are not known */
};

/* These say why not. `verb` is what the caller wants to do to the run. */
bool run_is_sound(const geevo_run *run, geevo_log *log);
bool run_has_state(const geevo_run *run, const char *verb, geevo_log *log);
bool run_is_between_steps(const geevo_run *run, const char *verb, geevo_log *log);

void run_step_with_picker(geevo_run *run);
/* Goes to step 0 of that run. */
void run_start(const geevo_run *run, uint64_t seed, uint64_t number);
/* Changes the step alone. */
void run_move_to(const geevo_run *run, int64_t step);

static inline double run_slot(const geevo_run *run, uint32_t slot) {
    return lane_get(slot_operand(run->machine, slot), 0) + 0.0;
}

/* Whether the first run gets to step 0. It is spared the compiling of a live run. */
bool program_try_start(const geevo_program *program, geevo_log *log);

#endif
