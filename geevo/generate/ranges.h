/* Reading the counts and shapes that the options give as texts, such as "pools=3..6". */
#ifndef GEEVO_GENERATE_RANGES_H
#define GEEVO_GENERATE_RANGES_H

#include "sim/base/memory.h"

#include <geevo/generate.h>

typedef struct range_lists {
    LIST(geevo_kind_count) counts;
    LIST(geevo_shape) shapes, traits;
    arena memory;
} range_lists;

/* Merges the `ranges` of the options into their `kinds`, `nodes` and `shapes`, which then point
 * into `lists`. That starts as all zeros, and is to be freed in any case. */
bool ranges_read(geevo_generate_options *options, range_lists *lists, geevo_log *log);
void range_lists_free(range_lists *lists);

#endif
