/* Economies written out by hand in vector code with 32-bit lanes: the baselines of the engine's
 * benchmark. They make the engine's very draws, and so give the same means. */
#ifndef TESTS_ORACLE_BY_HAND_H
#define TESTS_ORACLE_BY_HAND_H

#include <geevo/simulate.h>

enum { HAND_BLOCK = 256 };

typedef enum hand_economy {
    HAND_ARCHER,
    HAND_SKIPPING_ARCHER, /* draws only in the steps with a shot, as all runs have them together */
    HAND_GACHA,
    HAND_DUEL,
    HAND_PYROMANCER,
    HAND_IDLE,
    HAND_ECONOMY_COUNT,
} hand_economy;

typedef struct hand_source {
    const char *title, *file;
    const char *pool; /* whose mean it gives */
    int64_t steps;
} hand_source;

extern const hand_source HAND_SOURCES[HAND_ECONOMY_COUNT];

/* With seed 1, and the vector instructions that the engine chooses. `program` is of its file, for
 * the keys of the draws. But for the idle game, the `count` of runs is a multiple of HAND_BLOCK. */
double hand_mean(hand_economy which, const geevo_program *program, uint64_t count);

#endif
