/* Making the next game to try, and turning down what its wiring alone rules out. */
#ifndef GEEVO_GENERATE_GAME_BREED_H
#define GEEVO_GENERATE_GAME_BREED_H

#include "geevo/generate/game/archive.h"
#include "geevo/generate/isomorphism_set.h"

typedef enum birth {
    BIRTH_VIABLE, /* it may still miss its shape, and then has no economy */
    BIRTH_WRONG_SIZE,
    BIRTH_UNFINISHED, /* a symbol is left */
    BIRTH_UNATTACHED, /* it joins the kept nodes elsewhere than it may */
    BIRTH_UNCONSTRAINED,
    BIRTH_DUPLICATE,
    BIRTH_FAILED, /* the log says why */
    BIRTH_COUNT,
} birth;

typedef struct breeder {
    job *work;
    const game_brief *brief;
    archive *population;
    isomorphism_set *seen;
    layering layers;
    size_t target;      /* the nodes to make for the result at hand */
    size_t newcomers;   /* so many of the next children have no parent */
    double score_scale; /* that those start with */
    size_t births[BIRTH_COUNT];
    size_t most_nodes; /* that a derivation has made */
} breeder;

/* `child` is empty unless it is viable. Its trial is then ready to run. */
birth breed(breeder *parents, individual *child, geevo_log *log);

/* attach.c: whether what a derivation has added leaves the kept nodes as they must be. */
bool attach_is_allowed(const game_brief *brief, const host *graph, const draft *made);

#endif
