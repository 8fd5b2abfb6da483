/* A game that has met all that was asked, with what its last trial has shown. */
#ifndef GEEVO_GENERATE_GAME_PROFILE_H
#define GEEVO_GENERATE_GAME_PROFILE_H

#include "geevo/generate/game/trial.h"

/* All zeros is empty, and trial_free frees all of it. */
typedef struct game_profile {
    trial tried;
    double traits[TRAIT_COUNT];
    const char *summary;
    size_t kept_nodes;
    const char *name; /* that its receiver has given it */
} game_profile;

/* The games of one command. All zeros is empty. */
typedef struct game_gallery {
    LIST(game_profile) games;
    const char *title;     /* the game's name, or its grammar's file */
    geevo_economy *before; /* that they extend, or NULL */
    const char *rival;     /* its file, "" if it has none; NULL without a rival */
} game_gallery;

#endif
