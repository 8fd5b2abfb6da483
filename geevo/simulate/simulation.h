/* The result of the command `simulate`. */
#ifndef GEEVO_SIMULATE_SIMULATION_H
#define GEEVO_SIMULATE_SIMULATION_H

#include "geevo/goals/verdict.h"
#include "geevo/outcome/exact.h"
#include "geevo/outcome/outcome.h"
#include "geevo/scenario/names.h"
#include "geevo/scenario/planned.h"
#include "geevo/simulate/course.h"
#include "geevo/simulate/per_run.h"
#include "geevo/simulate/situations.h"

#include <geevo/simulation.h>

extern const outcome_type SIMULATE_OUTCOME;

typedef struct simulation {
    geevo_outcome outcome;
    geevo_simulation_options options; /* without `expect`, which has become `goals` */
    const named_node **names;         /* per member, then per node */
    LIST(const named_node *) amounts; /* the pools, drains and registers of all members */
    goal_set goals;                   /* its measures include those that were asked for */
    size_t *measure_places;           /* per measure asked for, its index among the goals' */
    measure_site *measure_sites;      /* likewise, with situations; else NULL */
    planned_scenario planned;         /* under best play; it is then the outcome's scenario */
    geevo_program *program;
    int64_t steps;
    geevo_results *results;  /* with bands under `plot`; NULL for a replay */
    goal_verdict *verdicts;  /* per goal; likewise */
    measure_courses courses; /* under `trace` or `plot` */
    int64_t steps_replayed;  /* fewer than `steps` after an end, a fault or cancelling */
    per_run_columns per_run;
} simulation;

/* The first half of the command: all is compiled, and nothing has run. The caller destroys its
 * `outcome`. */
simulation *simulation_prepare(const geevo_scenario *scenario,
                               const geevo_measure_options *measuring,
                               const geevo_simulation_options *options, geevo_log *log);

static inline size_t member_count(const simulation *job) {
    return job->outcome.scenario->members.count;
}

static inline const rules *member_rules(const simulation *job, size_t member) {
    return job->outcome.scenario->members.items[member].rules;
}

static inline const geevo_summary *amount_summary(const simulation *job, const named_node *name) {
    return geevo_results_summary(job->results, name->member, geevo_node(name->node), GEEVO_AMOUNT);
}

/* `index` counts among the measures that were asked for. */
static inline const geevo_estimate *simulation_estimate(const simulation *job, size_t index) {
    return geevo_results_measure(job->results, job->measure_places[index]);
}

/* remarks.c: the runs that a measure with a `where` rests on, 1 or 0 if it is exact; else NaN. */
double simulation_qualifying(const simulation *job, size_t index);
/* How near a goal is and has to be, or NULL. */
const char *simulation_margin(const simulation *job, size_t index, arena *memory);
/* remarks.c: what people are told beside a measure, such as its odds or what was cut off; or "".
 * NULL when memory runs out. */
const char *simulation_remark(const simulation *job, size_t index, arena *memory);
/* "over, at step 12 on average"; with their shares where several nodes end runs. */
void simulation_add_endings(const simulation *job, size_t member, text_buffer *line);
/* The odds of a measure that is an exact chance; otherwise "". */
exact_words simulation_odds(const simulation *job, size_t index, arena *memory);

#endif
