#include "sim/formula/functions.h"

#include "sim/base/number.h"

#include <string.h>

static const function FUNCTIONS[] = {
    {"min", FORMULA_MIN, 1, SIZE_MAX, 0},
    {"max", FORMULA_MAX, 1, SIZE_MAX, 0},
    {"floor", FORMULA_FLOOR, 1, 1, 0},
    {"ceil", FORMULA_CEIL, 1, 1, 0},
    {"round", FORMULA_ROUND, 1, 1, 0},
    {"abs", FORMULA_ABS, 1, 1, 0},
    {"sqrt", FORMULA_SQRT, 1, 1, 0},
    {"exp", FORMULA_EXP, 1, 1, 0},
    {"log", FORMULA_LOG, 1, 1, 0},
    {"sin", FORMULA_SIN, 1, 1, 0},
    {"cos", FORMULA_COS, 1, 1, 0},
    {"atan", FORMULA_ATAN, 1, 1, 0},
    {"sign", FORMULA_SIGN, 1, 1, 0},
    {"trunc", FORMULA_TRUNC, 1, 1, 0},
    {"gcd", FORMULA_GCD, 2, 2, 0},
    {"is_prime", FORMULA_IS_PRIME, 1, 1, 0},
    {"factorial", FORMULA_FACTORIAL, 1, 1, 0},
    {"combinations", FORMULA_COMBINATIONS, 2, 2, 0},
    {"choose", FORMULA_CHOOSE, 2, SIZE_MAX, 0},
    {"mod", FORMULA_MOD, 2, 2, 0},
    {"clamp", FORMULA_CLAMP, 3, 3, 0},
    {"uniform", FORMULA_UNIFORM, 2, 2, 0},
    {"normal", FORMULA_NORMAL, 2, 2, 0},
    {"match", FORMULA_MATCH, 2, 2, 0},
    {"time_to", FORMULA_TIME_TO, 1, 1, 0},
    {"peak", FORMULA_PEAK, 1, 1, 0},
    {"spilled", FORMULA_SPILLED, 1, 1, 0},
    {"fired", FORMULA_FIRED, 1, 1, 0},
    {"mean", FORMULA_MEAN, 1, 1, 0},
    {"sd", FORMULA_SD, 1, 1, 0},
    {"median", FORMULA_PERCENTILE, 1, 1, 50},
    {"chance", FORMULA_CHANCE, 1, 1, 0},
    {"winrate", FORMULA_WINRATE, 2, 2, 0},
};

/* p1 to p99, and such as p99.9 or p0.1 */
static bool find_percentile(const char *name, function *found) {
    double percent = 0;
    if (name[0] != 'p' && name[0] != 'P')
        return false;
    const size_t digits = number_scan(name + 1, &percent);
    if (!digits || strcspn(name + 1, ".") > 2 || name[1 + digits] || !(percent > 0) ||
        percent >= 100)
        return false;
    *found = (function){name, FORMULA_PERCENTILE, 1, 1, percent};
    return true;
}

bool function_find(const char *name, function *found) {
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
        if (text_same(name, FUNCTIONS[i].name)) {
            *found = FUNCTIONS[i];
            return true;
        }
    return find_percentile(name, found);
}

bool function_may_be_table(formula_kind kind) {
    return (kind >= FORMULA_ATAN && kind <= FORMULA_CHOOSE) || kind == FORMULA_SENT;
}

const char *function_name_at(size_t index) {
    return index < COUNT_OF(FUNCTIONS) ? FUNCTIONS[index].name : NULL;
}

void function_offer_names(nearest *search) {
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
        nearest_offer(search, FUNCTIONS[i].name);
    nearest_offer(search, "p99");
    nearest_offer(search, "sent");
}
