/* A simulation's values for each of its runs. They are not kept, but made again on the same draws.
 */
#ifndef GEEVO_SIMULATE_PER_RUN_H
#define GEEVO_SIMULATE_PER_RUN_H

#include "sim/base/memory.h"

#include <geevo/simulation.h>

/* All zeros until they are first asked for. */
typedef struct per_run_columns {
    LIST(const char *) headings;
    LIST(uint32_t) sources; /* the program's columns */
    bool are_listed;
} per_run_columns;

/* False with an error for options under which there are no runs to list. */
bool per_run_is_possible(const geevo_measure_options *measuring,
                         const geevo_simulation_options *options, geevo_log *log);
/* per_run_csv.c: replaces the file whole or not at all, in memory that does not grow with the runs.
 */
bool per_run_write_csv(geevo_outcome *outcome, const char *path, geevo_log *log);

#endif
