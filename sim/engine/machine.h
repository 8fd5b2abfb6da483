/* One thread's state for a block of runs. A slot holds one scalar for as long as all lanes agree on
 * it, so whatever no draw has touched is computed once for the whole block. */
#ifndef SIM_ENGINE_MACHINE_H
#define SIM_ENGINE_MACHINE_H

#include "sim/engine/batch.h"
#include "sim/engine/census.h"
#include "sim/engine/lanes.h"

typedef struct lane_fault {
    int64_t step;
    uint32_t trap;
} lane_fault;

struct machine;

/* Makes the picks at a program's pick sites. It may read the site's slots, and writes the one of
 * PICK_MADE. A pick of an option that is not ready is a pass. */
typedef struct player {
    void (*pick)(const struct player *self, struct machine *m, uint32_t site);
} player;

/* Lane `setting * runs + run` is that run of that setting. */
typedef struct block {
    const double *settings; /* NULL for the knobs' own values */
    size_t setting_count;
    uint64_t seed, first_run;
    size_t runs;
    census *outcomes;     /* started for so many settings, or NULL */
    const player *picker; /* NULL leaves the picks to the economy's own player */
} block;

typedef struct machine {
    const geevo_program *program;
    double *scalars; /* per slot, and two more for the machine's own use */
    lanes **lanes;   /* likewise; NULL where its scalar counts */
    lane_store *store;
    bool has_integers;      /* the block is long enough for following ranges to pay */
    size_t capacity, count; /* lanes: at most, and in use */
    block running;
    uint32_t *run_a, *run_b;
    uint32_t *indexed; /* run_a with the indexes of the latest draw */
    block keyed;       /* what those are the keys of */
    uint32_t *stopped; /* all ones in a lane that has failed or is padding */
    lane_fault *faults;
    size_t fault_count;
    int64_t step;
    int64_t steps_to_poll; /* see watch.h */
    struct jumper *jumper; /* once needed; see jump/jump.h */
} machine;

/* Whether its results come from sim/engine/exact. Without draws, one run is the exact answer. */
static inline bool program_is_solved(const geevo_program *program) {
    return program->exact && program->random;
}

/* A value for each input: `setting`, or without one the knobs' own. */
static inline const double *program_setting(const geevo_program *program, const double *setting) {
    return setting ? setting : program->start_values + FIRST_INPUT_SLOT;
}

machine *machine_create(const geevo_program *program, size_t capacity);
void machine_destroy(machine *m);

/* None of these allocates. */
void machine_start(machine *m, const block *runs);
/* Goes on with so many lanes, of which none has failed. Only without integers may that be more. */
void machine_use_lanes(machine *m, size_t count);
void machine_step(machine *m);
void machine_finish(machine *m);

/* A slot's lanes as doubles; NULL if they all have its scalar. */
static inline const double *machine_values(const machine *m, uint32_t slot) {
    return m->lanes[slot] ? lanes_as(m->store, m->lanes[slot], LANES_WIDE) : NULL;
}

/* The fault of the lowest failed lane among `count`; `first_run` is the run in lane `first`. */
run_fault machine_fault(const machine *m, size_t first, size_t count, uint64_t first_run);

/* execute.c */
void machine_execute(machine *m, section which);
/* Returns the instruction that would be next, which is `end` unless one has jumped further. */
size_t machine_execute_from(machine *m, size_t next, size_t end);
/* Likewise. */
size_t machine_execute_one(machine *m, size_t at);

#endif
