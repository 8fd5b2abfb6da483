/* Seeded random economies, as sketches, so that a failing one can be printed and cut down. */
#ifndef TESTS_ORACLE_RANDOM_ECONOMY_H
#define TESTS_ORACLE_RANDOM_ECONOMY_H

#include "sim/base/text.h"

/* Each has all of the one before. */
typedef enum richness {
    RICH_CONSTANT,   /* the paper's kinds of node, with constant weights and a source */
    RICH_WHOLE,      /* every mechanic, in whole amounts */
    RICH_FRACTIONAL, /* fractions and every function */
    RICH_FAULTY,     /* formulas that may divide by zero */
} richness;

/* Replaces `sketch` with a valid economy of `size` nodes that carry resources, at least 3. They
 * are n0, n1 and so on, and the last is a pool. From RICH_WHOLE it also has parameters k0 and k1
 * that are whole, from 1 to 4. */
void random_economy(uint64_t seed, richness level, size_t size, text_buffer *sketch);
/* That has choices and timers about every other time; this has them just if `has_players`, from
 * RICH_WHOLE. The choices are c0 and perhaps c1. */
void random_economy_with(bool has_players, uint64_t seed, richness level, size_t size,
                         text_buffer *sketch);
/* It has no gates, and its formulas roll nothing. */
void random_economy_without_draws(uint64_t seed, richness level, size_t size, text_buffer *sketch);

/* How many economies a property test tries: `usual`, times GEEVO_TEST_EFFORT if that is set. */
uint64_t random_economy_count(uint64_t usual);

#endif
