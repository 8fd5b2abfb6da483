/* The draws for one type of lane; a part of typed.h. */

/* NOLINTBEGIN(bugprone-narrowing-conversions): ?: promotes two shorts, and one comes back */

#define EACH_GROUP_OF_UNITS(first, units, count)                                                   \
    _Alignas(64) real same[WIDTH];                                                                 \
    TYPED(walk) x = TYPED(start)(&(units), same);                                                  \
    const lane_draws d = *draws;                                                                   \
    for (size_t first = 0; /* NOLINT(bugprone-macro-parentheses): it is declared here */           \
         (first) < (count); (first) += WIDTH, x.at += x.stride)

static inline int32_t TYPED(count_of)(real value) {
    const real max = (real)(sizeof(real) > 2 ? 1 << 30 : INT16_MAX);
    const real limited = value < max ? value : max;
    return (int32_t)(limited > 0 ? limited : 0);
}

static void TYPED(index_keys)(uint32_t *out, const uint32_t *run_a, const void *indexes,
                              size_t count) {
    for (size_t first = 0; first < count; first += WIDTH)
        EACH_LANE(i, WIDTH) {
            const int32_t index = TYPED(count_of)(((const real *)indexes)[first + i]);
            out[first + i] = draw_indexed(run_a[first + i], (uint32_t)index);
        }
}

/* The most units in any lane; `*alike` says whether all that have any have that many. */
static int32_t TYPED(max_units)(operand units, size_t count, bool *alike) {
    *alike = true;
    if (!units.each)
        return TYPED(count_of)((real)units.scalar);
    const real *values = units.each;
    int32_t max = 0;
    uint32_t fewest_less_one = UINT32_MAX;
#pragma omp simd reduction(max : max) reduction(min : fewest_less_one)
    for (size_t i = 0; i < count; i++) {
        const int32_t own = TYPED(count_of)(values[i]);
        max = own > max ? own : max;
        fewest_less_one = (uint32_t)own - 1 < fewest_less_one ? (uint32_t)own - 1 : fewest_less_one;
    }
    *alike = fewest_less_one + 1 == (uint32_t)max;
    return max;
}

/* The commonest gate: one unit or none, and the same chance in every lane. */
static void TYPED(draw_one)(real *out, operand units, double chance, const lane_draws *draws,
                            size_t count) {
    const int32_t threshold = signed_word(draw_threshold(chance));
    EACH_GROUP_OF_UNITS(first, units, count) {
        EACH_LANE(i, WIDTH) {
            const real own = x.at[i];
            out[first + i] = word_at(&d, first + i, 0) < threshold ? own : 0;
        }
    }
}

/* One unit or none, at chances that differ: pity. */
static void TYPED(draw_one_each)(void *out, operand units, const int32_t *last_hits,
                                 const lane_draws *draws, size_t count) {
    EACH_GROUP_OF_UNITS(first, units, count) {
        EACH_LANE(i, WIDTH) {
            const real own = x.at[i];
            ((real *)out)[first + i] = word_at(&d, first + i, 0) > last_hits[first + i] ? 0 : own;
        }
    }
}

/* The same from doubles: word < draw_threshold(chance), which also holds at chance 1. */
static void TYPED(draw_one_at)(real *out, operand units, const double *chances,
                               const lane_draws *draws, size_t count) {
    EACH_GROUP_OF_UNITS(first, units, count) {
        EACH_LANE(i, WIDTH) {
            const real own = x.at[i];
            const double next = (double)word_at(&d, first + i, 0) + (0x1p31 + 1);
            out[first + i] = next <= chances[first + i] * 0x1p32 ? own : 0;
        }
    }
}

/* Up to DRAW_MAX_SINGLY units, each with a word of its own. */
static void TYPED(draw_few)(real *out, const operand in[2], const lane_draws *draws, size_t count) {
    int32_t threshold[WIDTH];
    const double *chances = in[1].each;
    EACH_LANE(i, WIDTH) {
        threshold[i] = threshold_of(in[1].scalar);
    }
    EACH_GROUP_OF_UNITS(first, in[0], count) {
        int32_t units[WIDTH];
        int32_t hits[WIDTH];
        int32_t max = 0;
#pragma omp simd reduction(max : max)
        for (size_t i = 0; i < WIDTH; i++) {
            units[i] = TYPED(count_of)(x.at[i]);
            hits[i] = 0;
            max = units[i] > max ? units[i] : max;
        }
        if (chances && max)
            EACH_LANE(i, WIDTH) {
                threshold[i] = threshold_of(chances[first + i]);
                hits[i] = (int32_t)(chances[first + i] >= 1 ? (double)units[i] : 0);
            }
        for (int32_t unit = 0; unit < max; unit++)
            EACH_LANE(i, WIDTH) {
                hits[i] +=
                    (unit < units[i]) & (word_at(&d, first + i, (uint32_t)unit) < threshold[i]);
            }
        EACH_LANE(i, WIDTH) {
            out[first + i] = (real)hits[i];
        }
    }
}

/* Every lane has these units or none, so one table serves them all. */
static void TYPED(draw_alike)(real *out, const operand in[2], const lane_draws *draws, size_t count,
                              int32_t units) {
    const bool mirrored = in[1].scalar > 0.5;
    uint32_t thresholds[DRAW_MAX_INVERTED];
    const size_t total =
        draw_thresholds((uint32_t)units, mirrored ? 1 - in[1].scalar : in[1].scalar, thresholds);
    size_t certain = 0;
    while (certain < total && !thresholds[certain])
        certain++;
    EACH_GROUP_OF_UNITS(first, in[0], count) {
        int32_t words[WIDTH];
        int32_t hits[WIDTH];
        EACH_LANE(i, WIDTH) {
            words[i] = word_at(&d, first + i, 0);
            hits[i] = (int32_t)total;
        }
        for (size_t k = certain; k < total; k++)
            EACH_LANE(i, WIDTH) {
                hits[i] -= words[i] < signed_word(thresholds[k]);
            }
        EACH_LANE(i, WIDTH) {
            const real counted = (real)(mirrored ? units - hits[i] : hits[i]);
            out[first + i] = x.at[i] > 0 ? counted : 0;
        }
    }
}

static void TYPED(draw_any)(real *out, const operand in[2], const lane_draws *draws, size_t count) {
    const double *chances = in[1].each;
    binomial_group g;
    g.draws = *draws;
    EACH_LANE(i, GROUP) {
        g.chance[i] = in[1].scalar;
    }
    EACH_GROUP_OF_UNITS(first, in[0], count) {
        for (size_t part = 0; part < WIDTH; part += GROUP) {
            g.draws.run_a = d.run_a + first + part;
            g.draws.run_b = d.run_b + first + part;
            EACH_LANE(i, GROUP) {
                g.units[i] = (double)x.at[part + i];
            }
            if (chances)
                memcpy(g.chance, chances + first + part, sizeof g.chance);
            draw_group(&g);
            EACH_LANE(i, GROUP) {
                out[first + part + i] = (real)g.hits[i];
            }
        }
    }
}

/* A chance that all lanes share is strictly between 0 and 1 here. */
static void TYPED(binomial)(void *out, const operand in[2], const lane_draws *draws, size_t count) {
    bool alike = false;
    const int32_t max = draws->max_units <= 1 ? 1 : TYPED(max_units)(in[0], count, &alike);
    if (max <= 1 && !in[1].each)
        TYPED(draw_one)(out, in[0], in[1].scalar, draws, count);
    else if (max <= 1)
        TYPED(draw_one_at)(out, in[0], in[1].each, draws, count);
    else if (max <= DRAW_MAX_SINGLY)
        TYPED(draw_few)(out, in, draws, count);
    else if (!in[1].each && alike && max <= DRAW_MAX_INVERTED)
        TYPED(draw_alike)(out, in, draws, count, max);
    else
        TYPED(draw_any)(out, in, draws, count);
}

/* The commonest roll: the same dice in every lane. */
static void TYPED(roll_alike)(real *out, int32_t dice, uint16_t sides, const lane_draws *draws,
                              size_t count) {
    const lane_draws d = *draws;
    for (size_t first = 0; first < count; first += WIDTH) {
        int32_t total[WIDTH];
        EACH_LANE(i, WIDTH) {
            total[i] = dice;
        }
        for (int32_t die = 0; die < dice; die++)
            for (size_t part = 0; part < WIDTH; part += GROUP)
                add_faces(total + part, &d, first + part, (uint32_t)die, sides);
        EACH_LANE(i, WIDTH) {
            out[first + i] = (real)total[i];
        }
    }
}

static void TYPED(roll_any)(real *out, const operand in[2], const lane_draws *draws, size_t count) {
    bool alike = false;
    const int32_t max = TYPED(max_units)(in[0], count, &alike);
    const uint32_t sides = (uint32_t)in[1].scalar;
    EACH_GROUP_OF_UNITS(first, in[0], count) {
        uint32_t total[WIDTH];
        int32_t dice[WIDTH];
        EACH_LANE(i, WIDTH) {
            total[i] = 0;
            dice[i] = TYPED(count_of)(x.at[i]);
        }
        for (int32_t die = 0; die < max; die++)
            EACH_LANE(i, WIDTH) {
                const uint32_t word =
                    draw_mix(d.run_a[first + i], d.run_b[first + i], d.site, 0, (uint32_t)die);
                total[i] += draw_die(word, sides) & -(uint32_t)(die < dice[i]);
            }
        EACH_LANE(i, WIDTH) {
            out[first + i] = (real)(int32_t)total[i];
        }
    }
}

/* The sides are the same in every lane. */
static void TYPED(dice)(void *out, const operand in[2], const lane_draws *draws, size_t count) {
    if (in[0].each || in[1].scalar > UINT16_MAX)
        TYPED(roll_any)(out, in, draws, count);
    else
        TYPED(roll_alike)
    (out, TYPED(count_of)((real)in[0].scalar), (uint16_t)in[1].scalar, draws, count);
}

#undef EACH_GROUP_OF_UNITS

/* NOLINTEND(bugprone-narrowing-conversions) */
