/* Running an economy to see which of its nodes do anything. */
#ifndef GEEVO_GENERATE_ACTIVITY_H
#define GEEVO_GENERATE_ACTIVITY_H

#include "geevo/generate/draft.h"

/* A node's activity is the mean over some runs of a converter's firings, or of what a pool
 * receives. Other nodes have 1. Both functions log a fault of the economy, and fail. */

/* Of each node, after the default number of steps. The caller frees it. */
double *activity_measure(const geevo_economy *economy, const draft *graph, geevo_log *log);
/* Finds whether within `steps` every new node works, and every kept one that worked by
 * `kept_activity` still does something. */
bool activity_try_out(const geevo_economy *economy, const draft *graph, const double *kept_activity,
                      int64_t steps, bool *works, geevo_log *log);

#endif
