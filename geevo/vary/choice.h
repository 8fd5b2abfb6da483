/* Which knobs a search or a study may vary. The one rule, in order of precedence:
 *
 * 1. What the caller locks stays as it is. If it is also named to vary, a warning says so; if all
 *    that are named are locked, that is an error.
 * 2. If the caller names knobs, those are varied, with a warning for one that its file locks.
 * 3. Otherwise the files decide: parameters, weights with a limit, and in an economy without
 *    parameters every written weight; but not what a file locks or a variant sets for itself, nor
 *    a preference or a parameter that only preferences read, nor the cells of a table or a
 * population, nor the data of a pool. */
#ifndef GEEVO_VARY_CHOICE_H
#define GEEVO_VARY_CHOICE_H

#include "geevo/vary/variation.h"
#include "sim/model/scenario.h"

typedef struct choice_request {
    const char *const *vary; /* as patterns_expand takes them */
    size_t vary_count;
    const char *const *lock; /* names */
    size_t lock_count;
    bool is_to_be_written; /* the values that are found go back into the files */
} choice_request;

typedef struct chosen_knob {
    size_t knob;
    const char *text;       /* the request's, or NULL where the files have decided */
    const variation *asked; /* read from `text`; NULL likewise */
} chosen_knob;

typedef struct knob_choice {
    chosen_knob *items; /* in the order of the request, or else of the knobs */
    size_t count;
    bool *locked; /* per knob: it may not even move to make room for another chance of its gate */
} knob_choice;

/* All that `choice` points to is in `memory` or in the request. */
bool knobs_choose(const geevo_scenario *scenario, const choice_request *request, arena *memory,
                  knob_choice *choice, geevo_log *log);
/* Whether its files could hold another value: it is no workbook's formula, and no number that all
 * the rows of a sheet share. */
bool knob_has_place(const geevo_scenario *scenario, const knob *turned);
/* The knob's name, with its economy's in front when there are several. */
const char *knob_full_name(const geevo_scenario *scenario, size_t knob_index, arena *memory);
/* Logs that error, and is false. */
bool refuse_varied_twice(const char *name, geevo_log *log);

#endif
