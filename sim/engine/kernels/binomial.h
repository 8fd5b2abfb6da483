/* draw_binomial for a group of lanes with units and chances of their own, bit for bit. */
#ifndef SIM_ENGINE_KERNELS_BINOMIAL_H
#define SIM_ENGINE_KERNELS_BINOMIAL_H

#include "sim/engine/kernels/words.h"

typedef struct binomial_group {
    double units[GROUP], chance[GROUP], hits[GROUP];
    lane_draws draws;
} binomial_group;

static inline int32_t greatest_of(const int32_t values[GROUP]) {
    int32_t max = 0;
#pragma omp simd reduction(max : max)
    for (size_t i = 0; i < GROUP; i++)
        max = values[i] > max ? values[i] : max;
    return max;
}

/* `few` is each lane's units, or 0 where another method is to be used. */
static inline void count_singly(binomial_group *g, const int32_t few[GROUP]) {
    int32_t threshold[GROUP];
    int32_t hits[GROUP] = {0};
    EACH_LANE(i, GROUP) {
        threshold[i] = threshold_of(g->chance[i]);
    }
    const int32_t max = greatest_of(few);
    for (int32_t unit = 0; unit < max; unit++)
        EACH_LANE(i, GROUP) {
            hits[i] += (unit < few[i]) & (word_at(&g->draws, i, (uint32_t)unit) < threshold[i]);
        }
    EACH_LANE(i, GROUP) {
        const double counted = hits[i];
        g->hits[i] = ((g->chance[i] >= 1) & (g->units[i] >= 1)) ? g->units[i] : counted;
    }
}

static inline bool any_short(const double wanted[GROUP], const double below[GROUP],
                             const double mass[GROUP]) {
    int64_t any = 0;
#pragma omp simd reduction(| : any)
    for (size_t i = 0; i < GROUP; i++)
        any |= (wanted[i] > below[i]) & (mass[i] > 0);
    return any;
}

static inline void whole_powers(double power[GROUP], double base[GROUP],
                                const int32_t exponent[GROUP]) {
    EACH_LANE(i, GROUP) {
        power[i] = 1;
    }
    const int32_t max = greatest_of(exponent);
    for (int32_t bit = 1; bit <= max; bit *= 2)
        EACH_LANE(i, GROUP) {
            const double factor = (double)(exponent[i] & bit) > 0 ? base[i] : 1;
            power[i] *= factor;
            base[i] *= base[i];
        }
}

/* `many` is each lane's units, or 0 where another method is to be used. */
static inline void invert(binomial_group *g, const int32_t many[GROUP]) {
    double units[GROUP], odds[GROUP], miss[GROUP], hits[GROUP];
    double mass[GROUP], below[GROUP], wanted[GROUP];
    EACH_LANE(i, GROUP) {
        const double rarer = g->chance[i] <= 0.5 ? g->chance[i] : 1 - g->chance[i];
        units[i] = many[i];
        miss[i] = 1 - rarer;
        odds[i] = rarer / miss[i];
        hits[i] = 0;
    }
    whole_powers(mass, miss, many);
    EACH_LANE(i, GROUP) {
        wanted[i] = fraction_of(word_at(&g->draws, i, 0));
        below[i] = mass[i];
    }
    for (int32_t k = 0; k < DRAW_MAX_INVERTED && (k % 4 || any_short(wanted, below, mass)); k++) {
        const double so_far = k;
        EACH_LANE(i, GROUP) {
            hits[i] += ((wanted[i] > below[i]) & (so_far < units[i]) & (mass[i] > 0)) ? 1.0 : 0.0;
            mass[i] = draw_next_mass(mass[i], units[i], odds[i], so_far);
            below[i] += mass[i];
        }
    }
    EACH_LANE(i, GROUP) {
        const double counted = g->chance[i] <= 0.5 ? hits[i] : units[i] - hits[i];
        g->hits[i] = units[i] > 0 ? counted : g->hits[i];
    }
}

static inline void draw_group(binomial_group *g) {
    int32_t drawn[GROUP], few[GROUP], many[GROUP];
    EACH_LANE(i, GROUP) {
        const double units = g->units[i] <= DRAW_MAX_INVERTED ? g->units[i] : DRAW_MAX_INVERTED + 1;
        drawn[i] = (int32_t)(((g->chance[i] > 0) & (g->chance[i] < 1) & (units >= 1)) ? units : 0);
        few[i] = drawn[i] <= DRAW_MAX_SINGLY ? drawn[i] : 0;
        many[i] = drawn[i] <= DRAW_MAX_INVERTED ? drawn[i] - few[i] : 0;
    }
    count_singly(g, few);
    const int32_t max = greatest_of(drawn);
    if (max > DRAW_MAX_SINGLY)
        invert(g, many);
    for (size_t i = 0; max > DRAW_MAX_INVERTED && i < GROUP; i++)
        if (drawn[i] > DRAW_MAX_INVERTED) {
            const draw_address at = {{g->draws.run_a[i], g->draws.run_b[i]}, g->draws.site, 0};
            g->hits[i] = draw_binomial(at, g->units[i], g->chance[i]);
        }
}

#endif
