/* Situations: every economy of a scenario runs once for each combination of a few held numbers.
 * With E economies, member s * E + e is economy e in situation s. It has that economy's name, base,
 * random draws and player, and all its knobs but the held ones. So a name by itself finds the
 * member of the first situation, and knobs are described by those members. */
#ifndef SIM_MODEL_SITUATIONS_H
#define SIM_MODEL_SITUATIONS_H

#include "sim/base/memory.h"
#include "sim/model/pool_datum.h"

#include <geevo/scenario.h>

/* A name and the values that it is held at. The last axis changes fastest. */
typedef struct situation_axis {
    const char *name;
    const double *values;
    size_t count;
} situation_axis;

/* Where an economy has an axis's number. */
typedef struct held_number {
    size_t axis, economy;
    geevo_element element;
    const char *written; /* its text before it was held, or NULL */
    pool_datum datum;
} held_number;

/* All zeros is a scenario without situations. */
typedef struct situations {
    size_t count, economy_count;
    const char **names; /* "level=20, targets=3" */
    LIST(situation_axis) axes;
    LIST(held_number) held;
    arena memory;
} situations;

/* 1 without situations. */
size_t scenario_situation_count(const geevo_scenario *scenario);
/* The members of one situation. */
size_t scenario_economy_count(const geevo_scenario *scenario);
size_t member_situation(const geevo_scenario *scenario, size_t member);
/* The same economy's member in the first situation. */
size_t member_economy(const geevo_scenario *scenario, size_t member);
/* NULL without situations. */
const char *situation_name(const geevo_scenario *scenario, size_t situation);
double situation_value(const situations *all, size_t situation, size_t axis);

/* These keep copies of what they are given. Axes come first, then scenario_spread. */
bool situations_add_axis(situations *all, situation_axis axis);
bool situations_add_held(situations *all, held_number held);
bool situations_copy(situations *copy, const situations *all);
void situations_free(situations *all);

/* Adds the members of all situations, and gives them their values. */
bool scenario_spread(geevo_scenario *scenario, geevo_log *log);
/* The scenario as it would be had it never been spread: what is to be written to files. */
geevo_scenario *scenario_copy_unspread(const geevo_scenario *scenario, geevo_log *log);
/* False with an error if the scenario has situations, which are the last change made to it. */
bool scenario_is_open(const geevo_scenario *scenario, geevo_log *log);

#endif
