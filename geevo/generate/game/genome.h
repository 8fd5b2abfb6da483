/* A game's genes are its derivation: which rules were used, where, and with which numbers. A child
 * is derived again from its parent's steps with a change, so it is always of the grammar. */
#ifndef GEEVO_GENERATE_GAME_GENOME_H
#define GEEVO_GENERATE_GAME_GENOME_H

#include "geevo/generate/grammar/derivation.h"

/* All zeros is empty. */
typedef struct genome {
    rewrite_history past;
    size_t node_count;   /* that the history has numbered, removed ones included */
    LIST(size_t) makers; /* by node of the result: the step that wrote its data, or GEEVO_NONE */
    double score_scale;
} genome;

typedef enum mutation_kind {
    MUTATION_NONE,
    MUTATION_TUNE,   /* a few numbers */
    MUTATION_DROP,   /* a step goes, and others grow in its place */
    MUTATION_SWAP,   /* a step takes another side of its rule */
    MUTATION_REWIRE, /* a step takes another match */
    MUTATION_INSERT,
    MUTATION_CROSS, /* the steps from here on are the mate's */
} mutation_kind;

typedef struct mutation {
    mutation_kind kind;
    size_t step;
    const genome *mate;
} mutation;

/* `run` has just been started. Without a parent it is derived at random. False and an error if the
 * grammar does not stop. */
bool genome_derive(derivation *run, const genome *parent, mutation change, geevo_log *log);
/* Takes the history out of the graph. False when memory runs out. */
bool genome_take(genome *genes, host *graph);
void genome_free(genome *genes);

#endif
