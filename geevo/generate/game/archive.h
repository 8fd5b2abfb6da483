/* The population, as in MAP-Elites: the best game so far of each niche of depth, loops, luck and
 * skill. It lasts from one result to the next, and knows those that have been given. */
#ifndef GEEVO_GENERATE_GAME_ARCHIVE_H
#define GEEVO_GENERATE_GAME_ARCHIVE_H

#include "geevo/generate/game/individual.h"

enum { NICHE_AXES = 4 };

typedef struct niche {
    int of[NICHE_AXES];
} niche;

typedef struct given_game {
    niche place;
    const pattern **sides; /* that it was derived with */
    size_t side_count;
} given_game;

/* All zeros is empty. */
typedef struct archive {
    LIST(individual) elites;
    LIST(given_game) given;
    /* What the next result is to be like. Both give way as its search goes on. */
    double wanted_novelty;
    trait_range wanted_nodes;
    arena memory;
} archive;

/* Takes it over, and frees it or the one that it beats. False when memory runs out. */
bool archive_offer(archive *all, individual *one);
/* Moves an elite out. */
individual archive_take(archive *all, size_t index);
/* A parent, by tournament; NULL if there is none yet. */
individual *archive_select(archive *all, rng *source);
/* The most novel of those that meet all demands and are novel enough, or GEEVO_NONE. */
size_t archive_find_finalist(const archive *all);
/* From now on, novelty is against this one too. False when memory runs out. */
bool archive_note_given(archive *all, const individual *one);
void archive_free(archive *all);

#endif
