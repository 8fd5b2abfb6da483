/* The result of geevo_command_generate. The graphs themselves have gone to the caller. */
#ifndef GEEVO_GENERATE_RESULT_H
#define GEEVO_GENERATE_RESULT_H

#include "geevo/generate/stats.h"
#include "geevo/outcome/outcome.h"
#include "io/table/table.h"

typedef struct generate_result {
    geevo_outcome outcome; /* `measuring` has the seed */
    size_t wanted;
    generator_stats stats;
    table graphs; /* a row for each: what the caller has named it, its size, and what it took */
} generate_result;

#endif
