/* A scenario: the economies that run side by side, and the numbers in them that can change. */
#ifndef GEEVO_SCENARIO_H
#define GEEVO_SCENARIO_H

#include <geevo/economy.h>

typedef struct geevo_scenario geevo_scenario;

GEEVO_API geevo_scenario *geevo_scenario_create(void);
GEEVO_API geevo_scenario *geevo_scenario_copy(const geevo_scenario *scenario, geevo_log *log);
GEEVO_API void geevo_scenario_destroy(geevo_scenario *scenario);

/* Adds a copy of `economy` as the next member, counted from 0, unless it has faults. `name` is the
 * `mage` of `mage.damage`; NULL takes the file's name without folder and extension. Members whose
 * files are called alike then get their folders too: `mage_old` and `mage_new`. */
GEEVO_API bool geevo_scenario_add(geevo_scenario *scenario, const geevo_economy *economy,
                                  const char *name, geevo_log *log);
/* Adds member `base` once more. It shares every number that is not set under its own name. */
GEEVO_API bool geevo_scenario_add_variant(geevo_scenario *scenario, size_t base, const char *name,
                                          geevo_log *log);
/* Gives a parameter a number, or an edge a number or a formula. `name` is as for --set in geevo(1).
 * A program that is already compiled does not change. */
GEEVO_API bool geevo_scenario_set(geevo_scenario *scenario, const char *name, const char *value,
                                  geevo_log *log);

GEEVO_API size_t geevo_scenario_count(const geevo_scenario *scenario);
GEEVO_API const char *geevo_scenario_name(const geevo_scenario *scenario, size_t member);
/* The member with all that has been set, ready for geevo_write_file. */
GEEVO_API const geevo_economy *geevo_scenario_economy(const geevo_scenario *scenario,
                                                      size_t member);

#endif
