/* The functions of the formula language, by name. */
#ifndef SIM_FORMULA_FUNCTIONS_H
#define SIM_FORMULA_FUNCTIONS_H

#include "sim/base/nearest.h"
#include "sim/formula/formula.h"

typedef struct function {
    const char *name;
    formula_kind kind;
    size_t min, max; /* operands */
    double number;   /* of a percentile */
} function;

bool function_find(const char *name, function *found);
/* Whether stored economies may have a table of the function's name, which then wins. */
bool function_may_be_table(formula_kind kind);
/* NULL past the last. */
const char *function_name_at(size_t index);
void function_offer_names(nearest *search);

#endif
