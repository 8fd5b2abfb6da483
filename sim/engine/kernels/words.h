/* The pieces of draws.h in the forms that vectors are quick at, bit for bit. Words are moved into
 * the signed range, as AVX2 can neither compare nor convert them otherwise. */
#ifndef SIM_ENGINE_KERNELS_WORDS_H
#define SIM_ENGINE_KERNELS_WORDS_H

#include "sim/engine/kernels/kernels.h"

static inline int32_t word_at(const lane_draws *d, size_t lane, uint32_t word) {
    return signed_word(draw_mix(d->run_a[lane], d->run_b[lane], d->site, 0, word));
}

static inline double fraction_of(int32_t word) {
    return ((double)word + (0x1p31 + 0.5)) * 0x1p-32;
}

/* No word is below it unless the chance is strictly between 0 and 1. */
static inline int32_t threshold_of(double chance) {
    return (int32_t)(floor((((chance > 0) & (chance < 1)) ? chance : 0) * 0x1p32) - 0x1p31);
}

typedef union word_group {
    uint32_t words[GROUP];
    uint16_t halves[2 * GROUP];
} word_group;

/* Adds draw_die less 1. Vectors multiply a word's halves far more quickly than its whole. */
static inline void add_faces(int32_t total[GROUP], const lane_draws *d, size_t first, uint32_t die,
                             uint16_t sides) {
    word_group drawn, upper, lower;
    EACH_LANE(i, GROUP) {
        drawn.words[i] = draw_mix(d->run_a[first + i], d->run_b[first + i], d->site, 0, die);
    }
    EACH_LANE(i, 2 * (size_t)GROUP) {
        upper.halves[i] = (uint16_t)((uint32_t)drawn.halves[i] * sides >> 16);
    }
    EACH_LANE(i, 2 * (size_t)GROUP) {
        lower.halves[i] = (uint16_t)((uint32_t)drawn.halves[i] * sides);
    }
    EACH_LANE(i, GROUP) {
        total[i] += (int32_t)((upper.words[i] + (lower.words[i] >> 16)) >> 16);
    }
}

#endif
