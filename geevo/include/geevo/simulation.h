/* The command `simulate`. For the parts that it is made of, see simulate.h. */
#ifndef GEEVO_SIMULATION_H
#define GEEVO_SIMULATION_H

#include <geevo/outcome.h>

typedef struct geevo_simulation_options {
    size_t size;
    const char *const *expect; /* goals; runs are added until they decide, unless runs are given */
    size_t expect_count;
    double tolerance; /* a share, for the goals that have none of their own */
    uint64_t replay;  /* a run to tell step by step, from 1, in place of statistics; 0 for none */
    bool trace;       /* give each amount's mean after every step */
    bool flows;       /* give what moved, spilled and held converters back */
    bool plot;        /* keep what a plot of the outcome needs, at some cost in speed */
} geevo_simulation_options;

static inline geevo_simulation_options geevo_simulation_defaults(void) {
    const geevo_simulation_options options = {sizeof options, NULL,  0,    0.05, 0,
                                              false,          false, false};
    return options;
}

/* A goal that is not met makes the status GEEVO_ANSWER_IS_NO, and an error says why. A replay that
 * meets a fault or is cancelled gives the steps before; cancelled statistics give nothing. */
GEEVO_API geevo_outcome *geevo_command_simulate(const geevo_scenario *scenario,
                                                const geevo_measure_options *measuring,
                                                const geevo_simulation_options *options,
                                                geevo_log *log);

/* The headings of --per-run but the first, `run`. They last as long as the outcome. */
GEEVO_API const char *const *geevo_simulation_columns(geevo_outcome *outcome, size_t *count,
                                                      geevo_log *log);
/* Makes `runs` of the outcome's runs again, from `first_run`, which counts from 1. `values` gets
 * that many for each column in turn, with NaN for an empty cell. */
GEEVO_API bool geevo_simulation_values(geevo_outcome *outcome, uint64_t first_run, size_t runs,
                                       double *values, geevo_log *log);

#endif
