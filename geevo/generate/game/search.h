/* Evolving games: a quality-diversity search over the derivations of a grammar. */
#ifndef GEEVO_GENERATE_GAME_SEARCH_H
#define GEEVO_GENERATE_GAME_SEARCH_H

#include "geevo/generate/game/profile.h"
#include "geevo/generate/method.h"
#include "geevo/generate/ranges.h"

typedef struct game_search game_search;

/* `work` has its grammar, and must outlive the search. NULL and an error on failure. */
game_search *game_search_create(job *work, const range_lists *ranges, geevo_log *log);
void game_search_destroy(game_search *search);
/* With GEEVO_GENERATE_READY, `found` is the caller's to free. Otherwise the log has the reason. */
geevo_generate_status game_search_next(game_search *search, game_profile *found, geevo_log *log);

#endif
