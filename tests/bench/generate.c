/* The generator's speed on one core, and its answers against exhaustive search.
 *   bench_generate [MAX_NODES_SEARCHED] */
#include "geevo/generate/constraints.h"
#include "sim/base/rng.h"
#include "tests/geevo/generate/plain_graph.h"

#include <gsl/gsl_sort.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MIXES = 10000, PAPER_MIXES = 200, PER_ROW = 100, SEEDS = 3 };

typedef struct trial {
    double ms;
    bool made, valid, warned;
    geevo_generate_status status;
} trial;

static double cpu_ms(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Times all from reading the constraints to the finished economy. */
static trial run(const geevo_generate_options *options) {
    trial result = {0};
    geevo_log *log = geevo_log_create();
    const double start = cpu_ms();
    geevo_economy *economy = generate_one(options, &result.status, log);
    result.ms = cpu_ms() - start;
    constraints *set = constraints_load(options->constraints, NULL);
    result.made = economy != NULL;
    result.valid = economy && set && constraints_check(set, economy, NULL);
    result.warned = geevo_log_count(log) > 0;
    constraints_destroy(set);
    geevo_economy_destroy(economy);
    geevo_log_destroy(log);
    return result;
}

static double quantile(double *values, size_t count, double share) {
    gsl_sort(values, 1, count);
    return count ? values[(size_t)(share * (double)(count - 1))] : 0;
}

static void random_mixes(void) {
    static double made[MIXES];
    static double refused[MIXES];
    size_t made_count = 0;
    size_t refused_count = 0;
    size_t dead = 0;
    rng source = rng_from(1);
    for (uint64_t i = 0; i < MIXES; i++) {
        int counts[PLAIN_TYPES] = {0};
        for (size_t nodes = rng_between(&source, 5, 20); nodes > 0; nodes--)
            counts[rng_below(&source, PLAIN_TYPES)]++;
        plain_order order;
        plain_ask(&order, &TABLE_4_3, counts, i);
        const trial result = run(&order.options);
        if (result.valid)
            made[made_count++] = result.ms;
        if (result.status == GEEVO_GENERATE_IMPOSSIBLE)
            refused[refused_count++] = result.ms;
        dead += result.made && result.warned;
    }
    printf(
        "%d mixes of 5 to 20 nodes: %zu wired (%zu of them not live), %zu refused, %zu neither\n",
        MIXES, made_count, dead, refused_count, MIXES - made_count - refused_count);
    printf("  wired:   median %.3f ms, 90 %% %.3f ms, most %.1f ms\n",
           quantile(made, made_count, 0.5), quantile(made, made_count, 0.9),
           quantile(made, made_count, 1));
    printf("  refused: median %.3f ms, most %.1f ms\n", quantile(refused, refused_count, 0.5),
           quantile(refused, refused_count, 1));
}

/* Both on the same mixes, all of which can be wired. */
static void both_methods(void) {
    double times[2][PAPER_MIXES];
    size_t made[2] = {0, 0};
    rng source = rng_from(2);
    for (size_t done = 0; done < PAPER_MIXES;) {
        int counts[PLAIN_TYPES] = {0};
        for (size_t nodes = rng_between(&source, 5, 20); nodes > 0; nodes--)
            counts[rng_below(&source, PLAIN_TYPES)]++;
        plain_order order;
        plain_ask(&order, &TABLE_4_3, counts, done);
        const trial guided = run(&order.options);
        if (guided.status == GEEVO_GENERATE_IMPOSSIBLE)
            continue;
        order.options.method = "paper";
        const trial paper = run(&order.options);
        made[0] += guided.valid;
        made[1] += paper.valid;
        times[0][done] = guided.ms;
        times[1][done++] = paper.ms;
    }
    for (size_t method = 0; method < 2; method++)
        printf("%-6s wires %zu of %d mixes that can be: median %.3f ms\n",
               method ? "paper" : "guided", made[method], PAPER_MIXES,
               quantile(times[method], PAPER_MIXES, 0.5));
}

static void large_mixes(void) {
    static const struct {
        const char *name;
        int per_hundred[PLAIN_TYPES];
    } MIX[] = {{"even", {20, 20, 20, 20, 20}},       {"crafting", {10, 5, 45, 30, 10}},
               {"few sources", {1, 9, 40, 45, 5}},   {"few pools", {5, 44, 4, 46, 1}},
               {"most sources", {52, 0, 33, 11, 4}}, {"most drains", {9, 0, 24, 5, 62}},
               {"most gates", {14, 49, 2, 35, 0}}};
    printf("\n%-14s %22s %22s\n", "slowest of 3", "1,000 nodes", "10,000 nodes");
    for (size_t i = 0; i < COUNT_OF(MIX); i++) {
        printf("%-14s", MIX[i].name);
        for (int scale = 10; scale <= 100; scale *= 10) {
            int counts[PLAIN_TYPES];
            for (int type = 0; type < PLAIN_TYPES; type++)
                counts[type] = MIX[i].per_hundred[type] * scale;
            double slowest = 0;
            const char *outcome = "live";
            for (uint64_t seed = 0; seed < SEEDS; seed++) {
                plain_order order;
                plain_ask(&order, &TABLE_4_3, counts, seed);
                const trial result = run(&order.options);
                slowest = result.ms > slowest ? result.ms : slowest;
                if (!result.valid || result.warned)
                    outcome = result.status == GEEVO_GENERATE_IMPOSSIBLE ? "refused"
                              : result.valid                             ? "not live"
                                                                         : "NONE";
            }
            printf(" %10.1f ms %-8s", slowest, outcome);
        }
        printf("\n");
    }
}

/* NaN unless all seeds give a valid graph without a warning. */
static double mean_grammar_ms(const char *grammar, const char *set, size_t nodes) {
    geevo_generate_options options = geevo_generate_defaults();
    options.grammar = grammar;
    options.constraints = set;
    options.nodes = (geevo_range){nodes, nodes};
    double sum = 0;
    for (options.seed = 1; options.seed <= SEEDS; options.seed++) {
        const trial result = run(&options);
        sum += result.valid && !result.warned ? result.ms : (double)NAN;
    }
    return sum / SEEDS;
}

static void large_grammars(void) {
    static const char *const GRAMMARS[] = {"economy", "dungeon"};
    static const char *const SETS[] = {"paper", "dungeon"};
    printf("\n");
    for (size_t i = 0; i < COUNT_OF(GRAMMARS); i++) {
        const double small = mean_grammar_ms(GRAMMARS[i], SETS[i], 2000);
        const double large = mean_grammar_ms(GRAMMARS[i], SETS[i], 20000);
        const double largest = mean_grammar_ms(GRAMMARS[i], SETS[i], 100000);
        printf("%s grammar: 2,000 nodes take %.1f ms; 10 times as many take %.1f times as long, "
               "and 50 times as many %.1f\n",
               GRAMMARS[i], small, large / small, largest / small);
    }
}

static void table_7_2(void) {
    /* Milliseconds on the author's machine: G-PCGRL, evolution, random search. */
    static const double PRINTED[5][3][3] = {
        {{6.6, 42.2, 96.6}, {9.4, 59.7, 378.1}, {5.6, 109.1, 2509.7}},
        {{7.6, 49.7, 457.3}, {10.8, 107.6, 6811.9}, {5.4, 143.1, 16112.2}},
        {{6.3, 26.1, 37.7}, {6.3, 45.4, 147.1}, {3.5, 67.3, 750.8}},
        {{5.6, 30.6, 2.8}, {7.0, 47.9, 11.2}, {7.5, 92.7, 100.7}},
        {{5.8, 0.6, 1.8}, {7.2, 0.8, 8.6}, {9.6, 3.1, 24.1}}};
    printf("\nset  size  G-PCGRL  evolution   random     ours  valid\n");
    for (size_t row = 0; row < 15; row++) {
        geevo_generate_options options = geevo_generate_defaults();
        options.constraints = FIVE_SETS[row / 3].set;
        options.nodes = (geevo_range){5 + row % 3, 5 + row % 3};
        double times[PER_ROW];
        size_t valid = 0;
        for (options.seed = 0; options.seed < PER_ROW; options.seed++) {
            const trial result = run(&options);
            times[options.seed] = result.ms;
            valid += result.valid;
        }
        const double *printed = PRINTED[row / 3][row % 3];
        printf("%3zu %5zu %8.1f %10.1f %8.1f %8.3f %6zu\n", row / 3 + 1, options.nodes.min,
               printed[0], printed[1], printed[2], quantile(times, PER_ROW, 0.5), valid);
    }
}

static size_t against_search(int max) {
    size_t mixes = 0;
    size_t wired = 0;
    size_t live = 0;
    size_t wrong = 0;
    for (int counts[PLAIN_TYPES] = {0}; plain_next_mix(counts, PLAIN_TYPES, max); mixes++) {
        plain_order order;
        plain_ask(&order, &TABLE_4_3, counts, mixes);
        const trial result = run(&order.options);
        const bool can = plain_each(&TABLE_4_3, counts, plain_take_any, NULL);
        const bool lives = can && plain_each(&TABLE_4_3, counts, plain_take_live, NULL);
        wired += can;
        live += lives;
        wrong += can ? !result.valid || result.warned == lives
                     : result.status != GEEVO_GENERATE_IMPOSSIBLE;
    }
    printf("\nAll %zu mixes up to %d nodes: %zu can be wired, %zu live; wrong answers: %zu\n",
           mixes, max, wired, live, wrong);
    return wrong;
}

int main(int count, char **arguments) {
    const long max = count > 1 ? strtol(arguments[1], NULL, 10) : 8;
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    random_mixes();
    both_methods();
    large_mixes();
    large_grammars();
    table_7_2();
    return against_search(max > 0 && max < PLAIN_MOST ? (int)max : 8) > 0;
}
