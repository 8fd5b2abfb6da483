/* All that is asked of a game, settled before the search. */
#ifndef GEEVO_GENERATE_GAME_BRIEF_H
#define GEEVO_GENERATE_GAME_BRIEF_H

#include "geevo/generate/game/trial.h"
#include "geevo/generate/grammar/export.h"
#include "geevo/generate/method.h"
#include "geevo/generate/ranges.h"
#include "geevo/goals/goal.h"

enum { GAME_MAX_NODES = 100, GAME_MAX_KEPT_NODES = 2000 };
enum { GAME_MAX_STEPS = 10000, GAME_MAX_COUNT = 1000 };

#define GAME_SCORE "score"

typedef struct game_brief {
    const geevo_generate_options *options;
    const grammar *rules;
    geevo_range size; /* of the nodes that are made */
    trait_range wanted[TRAIT_COUNT];
    LIST(geevo_shape) shapes; /* those that the wiring alone decides */
    goal_set goals;
    size_t *fitness_measures; /* among those of the goals */
    trial_setting trials;
    export_setting scales;
    bool scales_score; /* what is asked may lie outside the grammar's ranges */

    /* The economy to extend, or the rival. */
    draft other;
    geevo_scenario *other_scenario;
    const char *other_score;
    trial before[TIER_COUNT];
    host_base base; /* all zeros unless it is extended */
    arena memory;
} game_brief;

/* Free it whatever the outcome. */
bool brief_read(game_brief *brief, const job *work, const range_lists *ranges, geevo_log *log);
void brief_free(game_brief *brief);

/* baseline.c: finds the other economy's score, plays it, and fits the grammar's numbers to it. */
bool brief_study_other(game_brief *brief, const geevo_economy *other, geevo_log *log);

#endif
