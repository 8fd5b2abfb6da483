/* The draws for one type of lane; a part of typed.h. The operands are the units, their chance or
 * sides, and the draw's index. */

#define EACH_DRAW_GROUP(first, in, count)                                                          \
    _Alignas(64) real same[2][WIDTH];                                                              \
    TYPED(walk) x = TYPED(start)(&(in)[0], same[0]);                                               \
    TYPED(walk) z = TYPED(start)(&(in)[2], same[1]);                                               \
    const lane_draws d = *draws;                                                                   \
    for (size_t first = 0; /* NOLINT(bugprone-macro-parentheses): it is declared here */           \
         (first) < (count); (first) += WIDTH, x.at += x.stride, z.at += z.stride)

static inline uint32_t TYPED(count_of)(real value) {
    const real max = (real)(sizeof(real) > 2 ? 1 << 30 : INT16_MAX);
    const real limited = value < max ? value : max;
    return (uint32_t)(int32_t)(limited > 0 ? limited : 0);
}

/* The most units in any lane; `*alike` says whether all that have any have that many. */
static int32_t TYPED(max_units)(const operand *units, size_t count, bool *alike) {
    *alike = true;
    if (!units->each)
        return (int32_t)TYPED(count_of)((real)units->scalar);
    const real *values = units->each;
    int32_t max = 0;
    uint32_t fewest_less_one = UINT32_MAX;
#pragma omp simd reduction(max : max) reduction(min : fewest_less_one)
    for (size_t i = 0; i < count; i++) {
        const uint32_t own = TYPED(count_of)(values[i]);
        max = (int32_t)own > max ? (int32_t)own : max;
        fewest_less_one = own - 1 < fewest_less_one ? own - 1 : fewest_less_one;
    }
    *alike = fewest_less_one + 1 == (uint32_t)max;
    return max;
}

/* The commonest gate: one unit or none, and the same chance in every lane. */
static void TYPED(draw_one)(real *out, const operand in[3], const lane_draws *draws, size_t count) {
    const int32_t threshold = signed_word(draw_threshold(in[1].scalar));
    const uint32_t index = TYPED(count_of)((real)in[2].scalar);
    EACH_DRAW_GROUP(first, in, count) {
        EACH_LANE(i, WIDTH) {
            const real units = x.at[i];
            const uint32_t word =
                draw_mix(d.run_a[first + i], d.run_b[first + i], d.site, index, 0);
            out[first + i] = signed_word(word) < threshold ? units : 0;
        }
    }
}

/* One unit or none, at chances that differ: pity. */
static void TYPED(draw_one_each)(real *out, const operand in[3], const lane_draws *draws,
                                 size_t count) {
    const double *chances = in[1].each;
    const uint32_t index = TYPED(count_of)((real)in[2].scalar);
    EACH_DRAW_GROUP(first, in, count) {
        EACH_LANE(i, WIDTH) {
            const real units = x.at[i];
            const uint32_t word =
                draw_mix(d.run_a[first + i], d.run_b[first + i], d.site, index, 0);
            /* word < draw_threshold(chance), without leaving doubles; it also holds at chance 1. */
            const double next = (double)signed_word(word) + (0x1p31 + 1);
            out[first + i] = next <= chances[first + i] * 0x1p32 ? units : 0;
        }
    }
}

static void TYPED(draw_few)(real *out, const operand in[3], const lane_draws *draws, size_t count,
                            int32_t max) {
    const int32_t threshold = signed_word(draw_threshold(in[1].scalar));
    const uint32_t index = TYPED(count_of)((real)in[2].scalar);
    EACH_DRAW_GROUP(first, in, count) {
        int32_t units[WIDTH];
        int32_t hits[WIDTH];
        EACH_LANE(i, WIDTH) {
            units[i] = (int32_t)TYPED(count_of)(x.at[i]);
            hits[i] = 0;
        }
        for (int32_t unit = 0; unit < max; unit++)
            EACH_LANE(i, WIDTH) {
                const uint32_t word =
                    draw_mix(d.run_a[first + i], d.run_b[first + i], d.site, index, (uint32_t)unit);
                hits[i] += (unit < units[i]) & (signed_word(word) < threshold);
            }
        EACH_LANE(i, WIDTH) {
            out[first + i] = (real)hits[i];
        }
    }
}

/* Every lane has these units or none, so one table serves them all. */
static void TYPED(draw_alike)(real *out, const operand in[3], const lane_draws *draws, size_t count,
                              int32_t units) {
    const bool mirrored = in[1].scalar > 0.5;
    uint32_t thresholds[DRAW_MAX_INVERTED];
    const size_t total =
        draw_thresholds((uint32_t)units, mirrored ? 1 - in[1].scalar : in[1].scalar, thresholds);
    size_t certain = 0;
    while (certain < total && !thresholds[certain])
        certain++;
    const uint32_t index = TYPED(count_of)((real)in[2].scalar);
    EACH_DRAW_GROUP(first, in, count) {
        int32_t words[WIDTH];
        int32_t hits[WIDTH];
        EACH_LANE(i, WIDTH) {
            words[i] =
                signed_word(draw_mix(d.run_a[first + i], d.run_b[first + i], d.site, index, 0));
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

static void TYPED(draw_any)(real *out, const operand in[3], const lane_draws *draws, size_t count) {
    const double *chances = in[1].each;
    binomial_group g;
    g.site = draws->site;
    EACH_LANE(i, GROUP) {
        g.chance[i] = in[1].scalar;
    }
    EACH_DRAW_GROUP(first, in, count) {
        for (size_t part = 0; part < WIDTH; part += GROUP) {
            g.run_a = d.run_a + first + part;
            g.run_b = d.run_b + first + part;
            EACH_LANE(i, GROUP) {
                g.units[i] = (double)x.at[part + i];
                g.index[i] = TYPED(count_of)(z.at[part + i]);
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
static void TYPED(binomial)(void *out, const operand in[3], const lane_draws *draws, size_t count) {
    bool alike = false;
    const int32_t max = draws->single ? 1 : TYPED(max_units)(&in[0], count, &alike);
    const bool one_index = !in[2].each;
    const bool shared = one_index && !in[1].each;
    if (one_index && max <= 1)
        (shared ? TYPED(draw_one) : TYPED(draw_one_each))(out, in, draws, count);
    else if (shared && max <= DRAW_MAX_SINGLY)
        TYPED(draw_few)(out, in, draws, count, max);
    else if (shared && alike && max <= DRAW_MAX_INVERTED)
        TYPED(draw_alike)(out, in, draws, count, max);
    else
        TYPED(draw_any)(out, in, draws, count);
}

/* The commonest roll: the same dice in every lane. */
static void TYPED(roll_alike)(real *out, const operand in[3], const lane_draws *draws,
                              size_t count) {
    const uint32_t dice = TYPED(count_of)((real)in[0].scalar);
    const uint16_t sides = (uint16_t)in[1].scalar;
    const uint32_t index = TYPED(count_of)((real)in[2].scalar);
    const lane_draws d = *draws;
    for (size_t first = 0; first < count; first += WIDTH) {
        int32_t total[WIDTH];
        EACH_LANE(i, WIDTH) {
            total[i] = (int32_t)dice;
        }
        for (uint32_t die = 0; die < dice; die++)
            for (size_t part = 0; part < WIDTH; part += GROUP)
                add_faces(total + part, &d, first + part, (draw_turn){index, die}, sides);
        EACH_LANE(i, WIDTH) {
            out[first + i] = (real)total[i];
        }
    }
}

/* The sides are the same in every lane. */
static void TYPED(dice)(void *out, const operand in[3], const lane_draws *draws, size_t count) {
    if (!in[0].each && !in[2].each && in[1].scalar <= UINT16_MAX) {
        TYPED(roll_alike)(out, in, draws, count);
        return;
    }
    bool alike = false;
    const int32_t max = TYPED(max_units)(&in[0], count, &alike);
    const uint32_t sides = (uint32_t)in[1].scalar;
    EACH_DRAW_GROUP(first, in, count) {
        uint32_t index[WIDTH];
        uint32_t total[WIDTH];
        int32_t dice[WIDTH];
        EACH_LANE(i, WIDTH) {
            index[i] = TYPED(count_of)(z.at[i]);
            total[i] = 0;
            dice[i] = (int32_t)TYPED(count_of)(x.at[i]);
        }
        for (int32_t die = 0; die < max; die++)
            EACH_LANE(i, WIDTH) {
                const uint32_t word = draw_mix(d.run_a[first + i], d.run_b[first + i], d.site,
                                               index[i], (uint32_t)die);
                total[i] += draw_die(word, sides) & -(uint32_t)(die < dice[i]);
            }
        EACH_LANE(i, WIDTH) {
            ((real *)out)[first + i] = (real)(int32_t)total[i];
        }
    }
}

#undef EACH_DRAW_GROUP
