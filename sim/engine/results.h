/* What the toolkit reads from results beyond the public functions. */
#ifndef SIM_ENGINE_RESULTS_H
#define SIM_ENGINE_RESULTS_H

#include "sim/stats/histogram.h"

#include <geevo/simulate.h>

/* Amounts times steps. */
enum { RESULTS_MAX_TRACED = 4000000 };
/* The `max_traced` of charts. */
enum { RESULTS_MAX_CHARTED = 500000 };

/* 1 unless the trace was thinned. */
int64_t results_trace_stride(const geevo_results *results);
/* The first step after this one that the trace has kept; after the last, one beyond it. */
int64_t results_next_traced(const geevo_results *results, int64_t step);

typedef struct distribution {
    const value_count *values; /* if they were worked out */
    const histogram *ranks;    /* of runs, in place of those */
    size_t count;
    double error; /* the most that a value is off, as a share of it; 0 when exact */
} distribution;

/* The values ascend. */
static inline value_count distribution_at(distribution all, size_t index) {
    return all.ranks ? histogram_at(all.ranks, index) : all.values[index];
}

/* Of a node's last amount; empty if it was not kept. */
distribution results_distribution(const geevo_results *results, size_t member, size_t node);

/* An end node can stop a run early. These need a program that keeps amounts or flows. */
double results_steps_played(const geevo_results *results, size_t member);      /* in the mean */
int64_t results_last_step_played(const geevo_results *results, size_t member); /* in any run */

typedef struct end_share {
    double share; /* of the runs; two nodes that hold in one step both count */
    double step;  /* the mean over those runs; NaN without any */
} end_share;

end_share results_ended_by(const geevo_results *results, size_t member, size_t node);

/* Of a member that plays its best: whether no player can do better. */
bool results_play_is_proven(const geevo_results *results, size_t member);

/* One for each measure. */
const geevo_estimate *results_estimates(const geevo_results *results);
/* The runs that a measure rests on, which a `where` makes fewer; for an exact one 1 or 0. */
uint64_t results_qualifying(const geevo_results *results, size_t index);
/* False when `precision` was asked for and the runs ran out first. */
bool results_are_precise(const geevo_results *results);

#endif
