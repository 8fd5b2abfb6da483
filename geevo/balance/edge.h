/* Settings that meet a goal with no room at all, so that one odd run would break it. */
#ifndef GEEVO_BALANCE_EDGE_H
#define GEEVO_BALANCE_EDGE_H

#include "geevo/balance/search.h"

static inline bool score_rests_on_edge(const score *result) {
    return result->needs_every_run && result->shortfall == 0;
}

/* Marks the score as fragile, with a tiny shortfall, if tilted chances bring such runs. */
void edge_test(search *run, const rung *setting, score *result);
/* Whether a setting that has passed that test has had runs enough. */
bool edge_is_proven(const search *run, unsigned level);
/* Gives a fragile best a long proof. If it passes, any setting that is no more fragile will do. */
void edge_settle_for_best(search *run);

#endif
