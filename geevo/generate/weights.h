/* Weights that bring a wiring to life. */
#ifndef GEEVO_GENERATE_WEIGHTS_H
#define GEEVO_GENERATE_WEIGHTS_H

#include "geevo/generate/draft.h"
#include "sim/base/rng.h"

/* Gives each new edge of an indexed economy a weight, so that every pool gets more than all its
 * takers want. `plenty`, from 1, multiplies the supplies. False when memory runs out. */
bool weights_choose(draft *graph, double plenty, rng *source);
/* Whether those weights settle all that happens in it: it has no data but labels, and each fixed
 * pool is a plain cooldown, between one source and one taker. */
bool weights_are_sure(const draft *graph);

#endif
