/* One game in a search: its genes, what they make, and how that has fared. */
#ifndef GEEVO_GENERATE_GAME_INDIVIDUAL_H
#define GEEVO_GENERATE_GAME_INDIVIDUAL_H

#include "geevo/generate/game/brief.h"
#include "geevo/generate/game/genome.h"

/* What a game can fall short of, after its traits. */
typedef enum demand {
    DEMAND_SHAPE = TRAIT_COUNT,
    DEMAND_RUNS,
    DEMAND_NO_WARNING,
    DEMAND_LIVE,        /* under best play, each new node acts or gets something */
    DEMAND_OLD_OPTIONS, /* those that best play took before the addition still are */
    DEMAND_GOALS,
    DEMAND_FITNESS,
    DEMAND_COUNT,
} demand;

/* All zeros is empty. */
typedef struct individual {
    genome genes;
    draft graph;
    trial tried;
    double traits[TRAIT_COUNT];
    double misses[DEMAND_COUNT];
    double shortfall;  /* 0 if it meets all, as far as its tier shows */
    size_t blamed;     /* a node that is at fault, or GEEVO_NONE */
    double scale_hint; /* what its score's weights should be multiplied by; 0 if unknown */
    double novelty;    /* from 0 to 1, against the games that have been given */
    size_t children;
} individual;

/* fitness.c: sums up its trial. The misses of its shape and its depth must be set. False and an
 * error if the caller's fitness function fails. */
bool individual_judge(const game_brief *brief, individual *one, geevo_log *log);
/* summary.c: appends a sentence on how the best player scores. */
void individual_add_summary(const game_brief *brief, const individual *one, text_buffer *out);

static inline void individual_free(individual *one) {
    genome_free(&one->genes);
    draft_free(&one->graph);
    trial_free(&one->tried);
    *one = (individual){0};
}

#endif
