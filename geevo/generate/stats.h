/* What a generator has set aside or settled for, over all the graphs that it has given. */
#ifndef GEEVO_GENERATE_STATS_H
#define GEEVO_GENERATE_STATS_H

#include <geevo/generate.h>

typedef struct generator_stats {
    size_t attempts;      /* candidates asked for, whatever became of them */
    uint64_t generations; /* of the methods that evolve a wiring */
    size_t mixes;         /* that a wiring was searched for */
    size_t failed_mixes;  /* of those, where none was found */
    bool has_one_mix;     /* so that a failed search is only started again */
    size_t misshapen;     /* valid graphs that missed the shape */
    size_t unbalanced;    /* wirings that could not be made to meet the goals */
    size_t faulty;        /* derivations of a grammar that got stuck, or broke the constraints */
    size_t dead_graphs;   /* given, with a node that never fires or fills */
    geevo_range nodes;    /* of the graphs given */
} generator_stats;

#endif
