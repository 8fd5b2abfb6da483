/* What may be added to the graph that is being extended. */
#ifndef GEEVO_GENERATE_EXTEND_H
#define GEEVO_GENERATE_EXTEND_H

#include "geevo/generate/feasible/feasible.h"
#include "geevo/generate/wiring/wiring.h"

/* One more edge here would change what the designer's node does: a gate's chances, a cooldown's
 * length or a converter's recipe. */
bool extend_is_settled(node_kind role, side which);
/* If the options say where to attach, closes all other kept nodes. */
bool extend_attach(draft *kept, const geevo_generate_options *options, geevo_log *log);
/* Enters the kept nodes, and the edges that they can still take. */
void extend_problem(wiring_problem *problem, const draft *kept);
/* Holds the kept nodes to that room. Call it on a wiring that has only kept edges. With `excuse`,
 * the edges that they lack are no faults. */
void extend_limit(wiring *state, const draft *graph, bool excuse);

#endif
