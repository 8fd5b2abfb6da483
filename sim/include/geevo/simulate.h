/* Compiling a scenario and running it: many runs for statistics, or one run step by step. */
#ifndef GEEVO_SIMULATE_H
#define GEEVO_SIMULATE_H

#include <geevo/scenario.h>

/* 30 steps, or more if a measure names a later one. */
#define GEEVO_DEFAULT_STEPS (-1)

#define GEEVO_DEFAULT_MAX_STATES 2000000

typedef struct geevo_compile_options {
    size_t size;
    int64_t steps;               /* up to 100,000,000, or GEEVO_DEFAULT_STEPS */
    const char *const *measures; /* such as "p90(time_to(gold >= 100))" */
    size_t measure_count;
    bool amounts; /* keep every pool, drain and register; without, only what the measures need */
    bool flows;   /* keep the ledger of every node and edge, at some cost in speed */
    uint64_t max_states; /* with `exact`, the most in one step; 0 for GEEVO_DEFAULT_MAX_STATES */
    bool exact;          /* geevo_simulate is to work the distribution out, and make no runs */
} geevo_compile_options;

static inline geevo_compile_options geevo_compile_defaults(void) {
    const geevo_compile_options options = {
        sizeof options, GEEVO_DEFAULT_STEPS, NULL, 0, true, false, 0, false};
    return options;
}

/* Read-only, independent of its scenario, and safe to share between threads. */
typedef struct geevo_program geevo_program;

GEEVO_API geevo_program *geevo_compile(const geevo_scenario *scenario,
                                       const geevo_compile_options *options, geevo_log *log);
GEEVO_API void geevo_program_destroy(geevo_program *program);
GEEVO_API int64_t geevo_program_steps(const geevo_program *program);

typedef struct geevo_simulate_options {
    size_t size;
    uint64_t seed;
    uint64_t runs;    /* with `precision`, the most that may be spent */
    double precision; /* above 0: stop once every interval's half is this share of its value */
    unsigned threads; /* 0 for all; changes no result */
    bool trace;       /* keep each amount's mean at every step */
    bool bands;       /* keep that and its percentiles, at up to 121 evenly spaced steps */
    /* Above 0: thin a trace of more values than this, for charts. A step that is left out gives
     * the mean at the next that is kept. Many amounts then have bands at fewer steps. */
    size_t max_traced;
} geevo_simulate_options;

static inline geevo_simulate_options geevo_simulate_defaults(void) {
    const geevo_simulate_options options = {sizeof options, 1, 1000, 0, 0, false, false, 0};
    return options;
}

/* One value per run, over all runs. Runs are numbered from 1. */
typedef struct geevo_summary {
    double mean, sd, min, max;
    uint64_t min_run, max_run; /* the first runs that gave the extremes */
} geevo_summary;

/* What a value is where a `time_to` was cut off, and so is only known to be later. */
typedef enum geevo_bound {
    GEEVO_UNAFFECTED,
    GEEVO_LOWER_BOUND, /* with more steps it may be higher */
    GEEVO_UPPER_BOUND,
    GEEVO_NO_BOUND, /* it may move either way */
} geevo_bound;

typedef struct geevo_estimate {
    double value;
    double low, high; /* its 95 % interval; an end that the runs cannot tell is infinite */
    double error;     /* its standard error */
    double cut_off;   /* the share of runs in which a `time_to` never came, or nobody won */
    double draws;     /* the share of runs in which a `winrate` was a draw */
    geevo_bound bound;
} geevo_estimate;

/* What is counted for an element. All but the amount need `flows`. */
typedef enum geevo_quantity {
    GEEVO_AMOUNT,    /* node: held by a pool, counted by a drain, or a register's value */
    GEEVO_IN,        /* node: received; edge: sent into it */
    GEEVO_OUT,       /* node: given; edge: arrived at its end */
    GEEVO_SPILLED,   /* node */
    GEEVO_FIRED,     /* node: firings; for a gate, units passed on; for a choice, picks */
    GEEVO_HELD_BACK, /* steps in which an edge or a timer kept a converter or a choice idle */
} geevo_quantity;

/* Results read their program, which must outlive them. `member` counts in the scenario that was
 * compiled, and `node` in that member. What does not exist or was not kept is NULL or NaN. */
typedef struct geevo_results geevo_results;

/* Fails if a formula does, in any run. Exact results rest on 0 runs, their extremes are in run 0,
 * and an interval is wider than its value only for what was cut off or dropped. */
GEEVO_API geevo_results *geevo_simulate(const geevo_program *program,
                                        const geevo_simulate_options *options, geevo_log *log);
GEEVO_API void geevo_results_destroy(geevo_results *results);
GEEVO_API uint64_t geevo_results_runs(const geevo_results *results);
/* The most probability that any exact result leaves out, in states too unlikely to keep. */
GEEVO_API double geevo_results_dropped(const geevo_results *results);
/* The share of runs that an end node stopped: in one member, or with GEEVO_NONE in any. */
GEEVO_API double geevo_results_ended(const geevo_results *results, size_t member);
/* `index` counts among the measures of the compile options. */
GEEVO_API const geevo_estimate *geevo_results_measure(const geevo_results *results, size_t index);
GEEVO_API const geevo_summary *geevo_results_summary(const geevo_results *results, size_t member,
                                                     geevo_element element,
                                                     geevo_quantity quantity);
/* Of a node's last amount, by nearest rank; `percent` is from 0 to 100. */
GEEVO_API double geevo_results_percentile(const geevo_results *results, size_t member, size_t node,
                                          double percent);
/* A node's mean amount after `step`, from 0. */
GEEVO_API double geevo_results_trace(const geevo_results *results, size_t member, size_t node,
                                     int64_t step);
/* A percentile of that amount. Step 0 and the last step are always among those kept. */
GEEVO_API double geevo_results_band(const geevo_results *results, size_t member, size_t node,
                                    int64_t step, double percent);

/* One run, advanced by its caller. It reads its program, which must outlive it. */
typedef struct geevo_run geevo_run;

/* At step 0 of run `number`, from 1: the same run as in geevo_simulate with that seed. */
GEEVO_API geevo_run *geevo_run_create(const geevo_program *program, uint64_t seed, uint64_t number,
                                      geevo_log *log);
/* It goes on just as `run` would, and apart from it. */
GEEVO_API geevo_run *geevo_run_copy(const geevo_run *run, geevo_log *log);
GEEVO_API void geevo_run_destroy(geevo_run *run);
/* Fails from a fault in a formula on, and after the program's last step. A member that has ended
 * stays as it is. Allocates nothing. */
GEEVO_API bool geevo_run_step(geevo_run *run, geevo_log *log);
/* The step that the run has reached, from 0. */
GEEVO_API int64_t geevo_run_current_step(const geevo_run *run);
/* Whether an end node has stopped the member, or with GEEVO_NONE any. */
GEEVO_API bool geevo_run_ended(const geevo_run *run, size_t member);
/* Counts are totals since step 0. NaN for what does not exist or was not kept. */
GEEVO_API double geevo_run_value(const geevo_run *run, size_t member, geevo_element element,
                                 geevo_quantity quantity);
/* Makes a pool or a drain hold `amount`, or as much as its capacity allows. Registers and modifiers
 * follow at once, and the ledger does not count it. A failure leaves the run as it was. */
GEEVO_API bool geevo_run_set_amount(geevo_run *run, size_t member, size_t node, double amount,
                                    geevo_log *log);

/* A choice at its turn, with at least one option that is ready. It lasts for the picker's call. */
typedef struct geevo_offer {
    size_t member, choice; /* the choice is a node of that member */
    const size_t *options; /* nodes */
    const bool *ready;     /* per option: it is open, and can be paid for */
    size_t option_count;
    size_t usual; /* the pick of the economy's own player */
    bool required;
} geevo_offer;

/* Returns a place among the options, from 0, or GEEVO_NONE to pass. An option that is not ready is
 * a pass, and a pass where a pick is required takes the first that is ready. It is called within
 * geevo_run_step: it may read the run, but not advance, change, copy, save or destroy it. */
typedef size_t geevo_picker(void *context, const geevo_run *run, const geevo_offer *offer);

/* Leaves the run's picks to `picker` from now on, or with NULL to the economy's own player again. A
 * copy has the same picker and context; restoring a run keeps its own. */
GEEVO_API bool geevo_run_set_picker(geevo_run *run, geevo_picker *picker, void *context,
                                    geevo_log *log);

/* Writes the run's state to `bytes`, which has room for `size`, and returns its length; 0 if that
 * fails. With NULL for `bytes` it returns the length alone, which changes as the run goes on. */
GEEVO_API size_t geevo_run_save(const geevo_run *run, void *bytes, size_t size, geevo_log *log);
/* Makes `run` the run that was saved, with its seed, number and step. Its program must have the
 * same rules and numbers, and may have other options. A failure leaves the run as it was. */
GEEVO_API bool geevo_run_restore(geevo_run *run, const void *bytes, size_t size, geevo_log *log);

#endif
