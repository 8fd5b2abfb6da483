/* Random draws. A draw is a pure function of its address, so it does not matter on which thread,
 * in which lane or in what order runs are made. */
#ifndef SIM_BASE_DRAWS_H
#define SIM_BASE_DRAWS_H

#include <stddef.h>
#include <stdint.h>

typedef struct draw_key {
    uint32_t a, b;
} draw_key;

typedef struct draw_address {
    draw_key run;   /* draw_run_key */
    draw_key site;  /* draw_site_key */
    uint32_t index; /* how often the site has drawn before in this step of this run */
} draw_address;

/* The finaliser of SplitMix64. */
static inline uint64_t draw_scramble(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
    x = (x ^ x >> 27) * 0x94D049BB133111EBU;
    return x ^ x >> 31;
}

static inline uint64_t draw_combine(uint64_t a, uint64_t b) {
    return draw_scramble(a + 0x9E3779B97F4A7C15U * (b + 1));
}

static inline draw_key draw_split(uint64_t bits) {
    return (draw_key){(uint32_t)bits, (uint32_t)(bits >> 32)};
}

/* `place` is the economy's in its scenario; `site` comes from the rules. */
static inline draw_key draw_site_key(uint64_t place, uint64_t site, uint64_t step) {
    return draw_split(draw_combine(draw_combine(site, place), step));
}

/* Either key's first half with an index in it, so that index 0 gives the same draws. */
static inline uint32_t draw_indexed(uint32_t half, uint32_t index) {
    return half + index * 0x7F4A7C15U;
}

/* Word number `word` at an address. Only 32-bit arithmetic, which every vector unit has. */
static inline uint32_t draw_mix(uint32_t run_a, uint32_t run_b, draw_key site, uint32_t index,
                                uint32_t word) {
    uint32_t x = run_a + (draw_indexed(site.a, index) + word * 0x9E3779B9U);
    x = ((x ^ x >> 16) + (run_b ^ site.b)) * 0x21F0AAADU;
    x = (x ^ x >> 15) * 0xD35A2D97U;
    return x ^ x >> 15;
}

/* The part of a run's key that depends only on the seed and the upper 32 bits of its number, so
 * that a block of runs computes it once. */
typedef struct draw_era {
    draw_key a, b;
} draw_era;

static inline draw_era draw_era_of(uint64_t seed, uint64_t run) {
    const uint64_t bits = draw_combine(draw_scramble(seed), run >> 32);
    return (draw_era){draw_split(bits), draw_split(draw_scramble(bits))};
}

static inline uint32_t draw_run_half(draw_key era, uint32_t run) {
    return draw_mix(0, 0, era, 0, run);
}

/* `run` counts from 0. */
static inline draw_key draw_run_key(uint64_t seed, uint64_t run) {
    const draw_era era = draw_era_of(seed, run);
    return (draw_key){draw_run_half(era.a, (uint32_t)run), draw_run_half(era.b, (uint32_t)run)};
}

static inline uint32_t draw_word(draw_address at, uint32_t word) {
    return draw_mix(at.run.a, at.run.b, at.site, at.index, word);
}

/* Strictly between 0 and 1, in steps of 2^-32. */
static inline double draw_fraction(uint32_t bits) {
    return ((double)bits + 0.5) * 0x1p-32;
}

/* A word below this is a hit. `chance` is from 0 up to, but not, 1. */
static inline uint32_t draw_threshold(double chance) {
    return (uint32_t)(chance * 0x1p32);
}

/* bits * sides / 2^32 from 1, for up to 2^20 sides, in pieces that fit 32 bits. */
static inline uint32_t draw_die(uint32_t bits, uint32_t sides) {
    const uint32_t low = (bits >> 8 & 0xFFF) * sides + ((bits & 0xFF) * sides >> 8);
    return (((bits >> 20) * sides + (low >> 12)) >> 12) + 1;
}

/* Up to the first number of units, each gets a word of its own; up to the second, one word is
 * looked up in the cumulative distribution. The lanes do both in vectors. */
enum { DRAW_MAX_SINGLY = 16, DRAW_MAX_INVERTED = 256 };

/* The chance of one hit more than `hits`, from the chance of that many. */
static inline double draw_next_mass(double mass, double units, double odds, double hits) {
    return mass * ((units - hits) * odds * (1 / (hits + 1)));
}

/* That lookup as a table, for a chance of at most a half: the hits are the number of thresholds
 * that the word reaches. Returns how many there are. */
size_t draw_thresholds(uint32_t units, double chance, uint32_t thresholds[DRAW_MAX_INVERTED]);

/* uniform(a, b) is a + (b - a) * draw_uniform, and normal(m, s) is m + s * draw_normal. */
double draw_uniform(draw_address at);
double draw_normal(draw_address at);
double draw_dice(draw_address at, double count, double sides);
/* How many of `units` succeed at `chance` each, in a time that does not grow with `units`. */
double draw_binomial(draw_address at, double units, double chance);

#endif
