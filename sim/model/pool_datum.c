#include "sim/model/pool_datum.h"

#include "sim/model/machinations/diagram.h"

#include <math.h>
#include <string.h>

const char *pool_datum_name(pool_datum which) {
    return which == POOL_INITIAL ? "initial" : "capacity";
}

pool_datum pool_datum_named(const char *name) {
    const char *point = strrchr(name, '.');
    for (pool_datum which = POOL_INITIAL; point && which <= POOL_CAPACITY; which++)
        if (text_same(point + 1, pool_datum_name(which)))
            return which;
    return NO_POOL_DATUM;
}

bool pool_has_data(const rules *ruleset, size_t node) {
    return KINDS(ruleset->nodes[node].kind) & KINDS_POOL && rules_can_set(ruleset, node);
}

const formula *pool_datum_formula(const rules *ruleset, size_t node, pool_datum which) {
    return which == POOL_INITIAL ? ruleset->nodes[node].initial : ruleset->nodes[node].capacity;
}

double pool_datum_number(const rules *ruleset, size_t node, pool_datum which) {
    const formula *written = pool_datum_formula(ruleset, node, which);
    if (written)
        return written->kind == FORMULA_NUMBER ? written->number : (double)NAN;
    /* A pool that sorts by colour has room for its own only if it starts with some. */
    const bool sorts = ruleset->diagram && ruleset->diagram->nodes[node].sorts;
    return which == POOL_INITIAL && pool_has_data(ruleset, node) && !sorts ? 0 : (double)NAN;
}

bool pool_datum_turn(rules *ruleset, size_t node, pool_datum which, double value) {
    formula *number = arena_take(&ruleset->memory, 1, sizeof *number);
    if (!number)
        return false;
    *number = (formula){.kind = FORMULA_NUMBER, .number = value};
    node_rule *pool = &ruleset->nodes[node];
    *(which == POOL_INITIAL ? &pool->initial : &pool->capacity) = number;
    return true;
}
