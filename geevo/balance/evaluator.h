/* Evaluating settings: from their values to estimates of the goals' measures. The engine gives
 * those, and a fitness function of the user's gives one more estimate, at the end of each row. */
#ifndef GEEVO_BALANCE_EVALUATOR_H
#define GEEVO_BALANCE_EVALUATOR_H

#include "geevo/balance/timekeeper.h"
#include "geevo/balance/workload.h"
#include "geevo/goals/goal.h"
#include "geevo/outcome/exact.h"
#include "geevo/planner/repertoire.h"
#include "geevo/vary/choice.h"
#include "sim/engine/batch.h"

/* A fitness function gives no standard error, so a large sample is scored in parts, whose spread
 * gives one. */
enum { MIN_RUNS_FOR_PARTS = 1024 };

/* Which runs to make. */
typedef struct sample {
    uint64_t seed, runs;
} sample;

typedef struct custom_fitness {
    const geevo_fitness *function; /* NULL when there is none */
    size_t *measures;              /* where its measures are in the goal set */
    const char **names;
    double noise; /* the deviation of a score from one run, as last seen */
    bool broken;  /* it has failed, and is not called again */
    LIST(double) inputs, scores;
    LIST(geevo_estimate) rows;
} custom_fitness;

typedef struct evaluator {
    timekeeper *keeper; /* set before all else */
    const space *area;
    geevo_program *program; /* NULL when nothing is simulated */
    batch *runner;
    repertoire *plays;           /* NULL unless some member plays its best */
    bool counts_uses;            /* of options, in a goal */
    size_t measure_count, width; /* of the engine's rows, and of ours */
    int64_t steps;
    bool is_exact;
    uint64_t max_states;
    bool is_random; /* estimates have sampling error */
    const program_input *inputs;
    workload load;
    bool *movable; /* per estimate: some varied number can affect it */
    custom_fitness custom;
    LIST(geevo_estimate) simulated;
    uint32_t *unseen; /* per measure, of the latest evaluator_verify; see batch_job */
    double dropped;   /* likewise */
    bool is_proven;   /* likewise: all best play is */
    bool verifies;
    bool is_part; /* of a larger problem, whose keeper it shares */
    arena memory;
} evaluator;

/* Adds the fitness function to the goals. With `prune`, drops from the space what cannot affect
 * any of them. `eval` starts as all zeros but for its keeper, and is freed in any case. */
bool evaluator_build(evaluator *eval, const geevo_scenario *scenario, space *area, goal_set *goals,
                     const geevo_balance_options *options, bool prune, geevo_log *log);
/* Sets the workload of an exact program with draws, by the smallest limit on states under which the
 * files' own values can be worked out. */
void evaluator_weigh_exact(evaluator *eval, const geevo_scenario *scenario, const goal_set *goals,
                           unsigned threads);
void evaluator_free(evaluator *eval);

/* Whether a dimension can affect the goal. */
bool evaluator_affects(const evaluator *eval, size_t index, const goal *aim);
/* The same for a cluster, as the chances of a gate move as one. */
bool evaluator_cluster_affects(const evaluator *eval, size_t index, const goal *aim);

/* `count` rows of `width` estimates, valid until the next call; NULL on failure, or when the keeper
 * has interrupted. Once the fitness
 * function has failed, its estimate is NaN. */
const geevo_estimate *evaluator_measure(evaluator *eval, const double *values, size_t count,
                                        sample runs, geevo_log *log);
/* One row for a verdict: its intervals also allow for outcomes that no run has shown, and best play
 * is planned afresh. */
const geevo_estimate *evaluator_verify(evaluator *eval, const double *values, sample runs,
                                       geevo_log *log);
/* Lets the best players catch up with these values, and adds what that cost to `*work`. */
bool evaluator_follow(evaluator *eval, const double *values, double *work, geevo_log *log);
/* Why a run of these values stops, or NULL if none does. */
const char *evaluator_fault(evaluator *eval, const double *values, sample runs, arena *memory);

#endif
