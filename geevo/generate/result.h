/* The result of geevo_command_generate. The graphs themselves have gone to the caller. */
#ifndef GEEVO_GENERATE_RESULT_H
#define GEEVO_GENERATE_RESULT_H

#include "geevo/generate/game/profile.h"
#include "geevo/generate/stats.h"
#include "geevo/outcome/outcome.h"
#include "io/table/table.h"

typedef struct generate_result {
    geevo_outcome outcome; /* `measuring` has the seed */
    size_t wanted;
    generator_stats stats;
    table graphs; /* a row for each: what the caller has named it, its size, and what it took */
    game_gallery gallery;
} generate_result;

extern const outcome_type GENERATE_OUTCOME;

/* game/listing.c. A game's row goes on with its traits and its summary. */
void games_add_columns(const geevo_generate_options *options, table *graphs);
void games_add_row(const game_profile *game, table *graphs);
/* For a terminal: fewer columns, and the summaries below. */
void games_describe(const game_gallery *gallery, table *brief, text_buffer *summaries);

#endif
