/* What can ever happen in an economy, told without running it. */
#ifndef SIM_CHECK_LIVENESS_H
#define SIM_CHECK_LIVENESS_H

#include "sim/model/rules.h"

/* Why an element does nothing. Every state but LIVE is proven: it holds in all runs, however
 * long. LIVE only says that no proof was found. */
typedef enum life {
    LIVE,
    DEAD_CLOSED,  /* its `when` is never true, or a converter repeats 0 times */
    DEAD_ZERO,    /* edge: its amount or chance is always 0; pool: its capacity is */
    DEAD_SHORT,   /* edge: asks for more than its pool can ever hold */
    DEAD_UNFED,   /* node: nothing ever reaches it; edge: its start never gives anything */
    DEAD_BLOCKED, /* converter: input `blocker` is never ready; edge: its taker never acts */
} life;

/* Live are: a source that is ever open, a pool that can hold something, a gate or a drain that
 * can get something, a converter that some player can fire, a choice that is ever open, an edge
 * that can carry something or offer its option, an end node whose condition can hold, and every
 * parameter, table and register. */
typedef struct liveness {
    life *nodes, *edges;
    size_t *blocker; /* per node: an edge, or GEEVO_NONE */
    double *max;     /* per node: a bound on what a pool or a drain holds; may be INFINITY */
} liveness;

/* `turnable` may be NULL. It marks, per node and then per edge, the parameters and weights that a
 * search may change; the proofs then hold for any values of those. False when memory runs out. */
bool liveness_find(const rules *ruleset, const bool *turnable, liveness *found);
/* Sets `found` if a node from `first` on can never fire or fill. False when memory runs out. */
bool liveness_find_dead(const rules *ruleset, size_t first, bool *found);
void liveness_free(liveness *found);

#endif
