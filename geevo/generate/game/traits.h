/* The figures of a game, each of which can be asked to lie in a range. */
#ifndef GEEVO_GENERATE_GAME_TRAITS_H
#define GEEVO_GENERATE_GAME_TRAITS_H

#include "sim/base/text.h"

#include <geevo/generate.h>

/* A fitness function gets them in this order, so it grows only at the end. */
typedef enum trait {
    TRAIT_SCORE,    /* the mean under best play, as all that follow */
    TRAIT_SKILL,    /* that over random play's; NaN if that scores nothing */
    TRAIT_LUCK,     /* its standard deviation over its mean */
    TRAIT_USES,     /* in a run, of the new option that is used least */
    TRAIT_SPILL,    /* the largest share that a node loses of what it gets */
    TRAIT_EXPLOITS, /* new ones; a search that leaves something out counts as one */
    TRAIT_OPTIONS,  /* new ones */
    TRAIT_DEPTH,
    TRAIT_LOOPS,    /* of feedback, as `check` lists them */
    TRAIT_STRENGTH, /* the score over that of the extended economy or the rival; else NaN */
    TRAIT_COUNT,
} trait;

extern const char *const TRAIT_NAMES[TRAIT_COUNT];

typedef struct trait_range {
    double min, max;
} trait_range;

/* Fills in what is asked by default, and then what `asked` has by name. */
bool traits_settle(const geevo_generate_options *options, const geevo_shape *asked, size_t count,
                   trait_range ranges[TRAIT_COUNT], geevo_log *log);
/* 0 if all within `margin` of the value is in the range. Otherwise it grows with the distance, to
 * about 1. */
double trait_miss(trait_range wanted, double value, double margin);
/* Appends "at least 1.15", "at most 0.15", "0" or "2 to 4". */
void trait_describe(trait_range wanted, text_buffer *out);

#endif
