/* What a program's columns hold in single runs: the values that the statistics are taken over. */
#ifndef SIM_ENGINE_RUN_VALUES_H
#define SIM_ENGINE_RUN_VALUES_H

#include "sim/compile/program.h"

typedef struct run_values_job {
    const geevo_program *program;
    const uint32_t *columns;
    size_t column_count;
    uint64_t seed, first_run; /* from 0 */
    size_t runs;
    unsigned threads;
    double *values; /* out: at [column * runs + run]; NaN where a `where` leaves the run out */
} run_values_job;

/* For runs that a simulation has made without a fault. Fails if it is cancelled. */
bool run_values_take(const run_values_job *job, geevo_log *log);

#endif
