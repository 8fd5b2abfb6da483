#include "tests/oracle/by_hand.h"

#include "sim/base/draws.h"
#include "sim/compile/program.h"
#include "sim/engine/isa.h"

#define INLINED static inline __attribute__((always_inline))
#define EACH_RUN(i) _Pragma("omp simd") for (int i = 0; (i) < HAND_BLOCK; (i)++) // NOLINT

enum { MAX_STEPS = 100, MAX_SITES = 4, MAX_AMOUNTS = 8 };

const hand_source HAND_SOURCES[HAND_ECONOMY_COUNT] = {
    {"archer", "examples/archer.graphml", "damage", 30},
    {"archer, only the steps with a shot", "examples/archer.graphml", "damage", 30},
    {"gacha pity", "examples/gacha_pity.graphml", "five_stars", MAX_STEPS},
    {"duel", "examples/duel.graphml", "red", 12},
    {"pyromancer", "tests/cases/problems/pyromancer.dot", "damage", 40},
    {"idle game, one run", "examples/idle_game.graphml", "gold", 20000000},
};

/* The first amount is the one that is summed up. */
typedef struct runs {
    _Alignas(64) uint32_t key_a[HAND_BLOCK], key_b[HAND_BLOCK];
    int32_t amounts[MAX_AMOUNTS][HAND_BLOCK];
} runs;

typedef struct hand_job {
    hand_economy which;
    uint64_t blocks;
    draw_key sites[MAX_STEPS + 1][MAX_SITES];
} hand_job;

INLINED uint32_t word_of(const runs *r, int run, draw_key site, uint32_t word) {
    return draw_mix(r->key_a[run], r->key_b[run], site, 0, word);
}

/* All ones or 0. */
INLINED int32_t mask(bool holds) {
    return -(int32_t)holds;
}

INLINED int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

INLINED int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

INLINED int32_t shot(const runs *r, int run, draw_key site) {
    return word_of(r, run, site, 0) < (uint32_t)(0.88 * 0x1p32) ? 1 : 3;
}

INLINED void step_archer(runs *r, const draw_key *sites) {
    int32_t *damage = r->amounts[0];
    int32_t *charge = r->amounts[1];
    EACH_RUN(i) {
        const int32_t fires = mask(charge[i] + 1 >= 2);
        charge[i] += 1 - (fires & 2);
        damage[i] += fires & shot(r, i, sites[0]);
    }
}

INLINED void shoot(runs *r, const draw_key *sites) {
    EACH_RUN(i) {
        r->amounts[0][i] += shot(r, i, sites[0]);
    }
}

/* In 30 bits, so that a chance above 1 does not wrap. */
INLINED void step_gacha(runs *r, const draw_key *sites) {
    int32_t *five_stars = r->amounts[0];
    int32_t *misses = r->amounts[1];
    EACH_RUN(i) {
        const int32_t chance =
            (int32_t)(0.006 * 0x1p30) + (int32_t)(0.06 * 0x1p30) * larger(0, misses[i] - 72);
        const int32_t wins = mask((int32_t)(word_of(r, i, sites[0], 0) >> 2) < chance);
        five_stars[i] -= wins;
        misses[i] = (misses[i] + 1) & ~wins;
    }
}

/* Its upper 28 bits decide all but one roll in 50 million. */
INLINED int32_t d6(uint32_t word) {
    return (int32_t)((word >> 4) * 6 >> 28) + 1;
}

INLINED int32_t blow(const runs *r, int run, const draw_key *sites, int32_t health) {
    const int32_t dice = d6(word_of(r, run, sites[1], 0)) + d6(word_of(r, run, sites[1], 1));
    return mask(word_of(r, run, sites[0], 0) < 3U << 30) & (dice + 3 + (mask(health < 30) & 4));
}

INLINED void step_duel(runs *r, const draw_key *sites) {
    int32_t *red = r->amounts[0];
    int32_t *blue = r->amounts[1];
    EACH_RUN(i) {
        const int32_t goes_on = mask(smaller(red[i], blue[i]) > 0);
        const int32_t red_blow = goes_on & blow(r, i, sites, red[i]);
        const int32_t blue_blow = goes_on & blow(r, i, sites + 2, blue[i]);
        red[i] = larger(0, red[i] - blue_blow);
        blue[i] = larger(0, blue[i] - red_blow);
    }
}

/* Damage is counted in halves. */
INLINED void step_pyromancer(runs *r, const draw_key *sites) {
    enum { DAMAGE, MANA, HOT, STRONG, BURST_WAIT, PYRO_WAIT, REST_WAIT };
    int32_t(*a)[HAND_BLOCK] = r->amounts;
    EACH_RUN(i) {
        const int32_t mana = smaller(a[MANA][i] + 2, 60);
        const int32_t cost = ~a[HOT][i] & 12;
        const int32_t burst = mask(a[BURST_WAIT][i] <= 0);
        const int32_t pyro = ~burst & mask(a[PYRO_WAIT][i] <= 0) & mask(mana >= cost);
        const int32_t fire = ~(burst | pyro) & mask(mana >= 4);
        const int32_t rest = ~(burst | pyro | fire) & mask(a[REST_WAIT][i] <= 0);
        const int32_t hit = (pyro & 35) | (fire & 10);
        const int32_t spark = fire & mask(word_of(r, i, sites[0], 0) < 1U << 30);
        a[DAMAGE][i] += 2 * hit + (mask(a[STRONG][i] > 0) & hit);
        a[MANA][i] = smaller(mana - (pyro & cost) - (fire & 4) + (rest & 30), 60);
        a[HOT][i] = (a[HOT][i] & ~pyro) | spark;
        a[STRONG][i] = (burst ? 4 : a[STRONG][i]) - 1;
        a[BURST_WAIT][i] = (burst ? 12 : a[BURST_WAIT][i]) - 1;
        a[PYRO_WAIT][i] = (pyro ? 4 : a[PYRO_WAIT][i]) - 1;
        a[REST_WAIT][i] = (rest ? 15 : a[REST_WAIT][i]) - 1;
    }
}

INLINED void start_block(runs *r, hand_economy which, uint64_t first_run) {
    const draw_era era = draw_era_of(1, first_run);
    const int32_t health = which == HAND_DUEL ? 100 : 0;
    EACH_RUN(i) {
        r->key_a[i] = draw_run_half(era.a, (uint32_t)first_run + (uint32_t)i);
        r->key_b[i] = draw_run_half(era.b, (uint32_t)first_run + (uint32_t)i);
        r->amounts[0][i] = health;
        r->amounts[1][i] = which == HAND_PYROMANCER ? 60 : health;
    }
    for (int amount = 2; which == HAND_PYROMANCER && amount < MAX_AMOUNTS; amount++)
        EACH_RUN(i) {
            r->amounts[amount][i] = 0;
        }
}

INLINED void take_step(runs *r, hand_economy which, int64_t step, const draw_key *sites) {
    switch (which) {
    case HAND_ARCHER: step_archer(r, sites); break;
    case HAND_GACHA: step_gacha(r, sites); break;
    case HAND_DUEL: step_duel(r, sites); break;
    case HAND_PYROMANCER: step_pyromancer(r, sites); break;
    default:
        if (step % 2 == 0)
            shoot(r, sites);
    }
}

INLINED uint64_t sum_blocks(const hand_job *job) {
    uint64_t total = 0;
    runs r;
    for (uint64_t block = 0; block < job->blocks; block++) {
        start_block(&r, job->which, block * HAND_BLOCK);
        for (int64_t step = 1; step <= HAND_SOURCES[job->which].steps; step++)
            take_step(&r, job->which, step, job->sites[step]);
        int32_t sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int i = 0; i < HAND_BLOCK; i++)
            sum += r.amounts[0][i];
        total += (uint64_t)sum;
    }
    return total;
}

#ifdef __x86_64__
__attribute__((target("avx512f,avx512dq,avx512vl,avx512bw"))) static uint64_t
sum_avx512(const hand_job *job) {
    return sum_blocks(job);
}

__attribute__((target("avx2"))) static uint64_t sum_avx2(const hand_job *job) {
    return sum_blocks(job);
}
#endif

static uint64_t sum_widest(const hand_job *job) {
#ifdef __x86_64__
    if (isa_chosen() != ISA_PORTABLE)
        return isa_chosen() == ISA_AVX512 ? sum_avx512(job) : sum_avx2(job);
#endif
    return sum_blocks(job);
}

/* Step by step, with a new price only after a purchase. */
static double idle_gold(int64_t steps) {
    int64_t gold = 0;
    int64_t owned = 1;
    int64_t price = 115;
    for (int64_t step = 0; step < steps; step++) {
        gold += owned;
        if (gold >= price) {
            gold -= price;
            price = (int64_t)ceil(100 * pow(1.15, (double)++owned) - 1e-9);
        }
    }
    return (double)gold;
}

double hand_mean(hand_economy which, const geevo_program *program, uint64_t count) {
    if (which == HAND_IDLE)
        return idle_gold(program->steps);
    hand_job job = {.which = which, .blocks = count / HAND_BLOCK};
    size_t sites = 0;
    for (size_t i = program->section_starts[SECTION_STEP];
         i < program->section_starts[SECTION_FINISH] && sites < MAX_SITES; i++) {
        const instruction *in = &program->code.items[i];
        for (uint64_t step = 0; op_is_draw(in->code) && step <= MAX_STEPS; step++)
            job.sites[step][sites] = draw_split(draw_combine(program->sites.items[in->ref], step));
        sites += op_is_draw(in->code);
    }
    return (double)sum_widest(&job) / (double)count / (which == HAND_PYROMANCER ? 2 : 1);
}
