/* The data of a pool that have names of their own, as gold.initial has. */
#ifndef SIM_MODEL_POOL_DATUM_H
#define SIM_MODEL_POOL_DATUM_H

#include "sim/model/rules.h"

typedef enum pool_datum { NO_POOL_DATUM, POOL_INITIAL, POOL_CAPACITY } pool_datum;

enum { POOL_DATUM_COUNT = POOL_CAPACITY };

const char *pool_datum_name(pool_datum which);
/* The one that follows the last point of `name`. */
pool_datum pool_datum_named(const char *name);
/* Whether the node is a pool that reads them, which a delay or a queue does not. */
bool pool_has_data(const rules *ruleset, size_t node);
/* NULL if it is not written. */
const formula *pool_datum_formula(const rules *ruleset, size_t node, pool_datum which);
/* NaN unless it is a plain number that can be turned without reading the rules afresh. */
double pool_datum_number(const rules *ruleset, size_t node, pool_datum which);
/* Changes such a number in the rules alone. False when memory runs out. */
bool pool_datum_turn(rules *ruleset, size_t node, pool_datum which, double value);

#endif
