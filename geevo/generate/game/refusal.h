/* Telling why a search has found no game. */
#ifndef GEEVO_GENERATE_GAME_REFUSAL_H
#define GEEVO_GENERATE_GAME_REFUSAL_H

#include "geevo/generate/game/breed.h"

/* Of the search for one result. All zeros is empty. */
typedef struct refusal {
    size_t trials;
    double shortfall;  /* the least so far */
    text_buffer lacks; /* of the game that had it, which may be gone from the population */
} refusal;

/* For each game that has been judged. */
void refusal_note(refusal *nearest, const breeder *parents, const individual *one);
void refusal_explain(const refusal *nearest, const breeder *parents, geevo_log *log);

#endif
