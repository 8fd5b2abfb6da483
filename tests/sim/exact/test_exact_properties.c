/* Exact answers on random economies and diagrams: their probabilities add up to 1, sampled runs
 * agree with them, and threads change no bit. */
#include "sim/engine/results.h"
#include "tests/oracle/random_diagram.h"
#include "tests/oracle/random_economy.h"
#include "tests/oracle/trial.h"
#include "tests/support/testing.h"

#include <stdio.h>

enum { STEPS = 6, RUNS = 6000, MAX_STATES = 6000, MEASURES = 7 };

/* Each comparison fails by chance once in e^21 times, whatever the distribution. */
static const double SURPRISE = 21;

typedef struct pair {
    const char *text;
    const rules *rules;
    geevo_results *exact, *sampled;
} pair;

typedef struct counts {
    size_t compared, varying, refused, faulty;
} counts;

static void expect(const pair *at, bool holds, const char *what, size_t index, double exact,
                   double sampled) {
    if (!holds)
        fail_test("%s\n%s %zu is exactly %.17g, but sampled %.17g", at->text, what, index, exact,
                  sampled);
}

static double rounding(double value) {
    return 1e-9 * fmax(1, fabs(value));
}

/* Bernstein's inequality. */
static double margin_of_mean(double sd, double range) {
    return sd * sqrt(2 * SURPRISE / RUNS) + range * 2 * SURPRISE / (3 * RUNS);
}

static void compare_summary(const pair *at, geevo_element element, geevo_quantity quantity) {
    const geevo_summary *exact = geevo_results_summary(at->exact, 0, element, quantity);
    const geevo_summary *sampled = geevo_results_summary(at->sampled, 0, element, quantity);
    require(!exact == !sampled);
    if (!exact)
        return;
    const double margin = margin_of_mean(exact->sd, exact->max - exact->min);
    expect(at, fabs(exact->mean - sampled->mean) <= margin + rounding(exact->mean),
           element.part == GEEVO_EDGE ? "a mean of edge" : "a mean of node", element.index,
           exact->mean, sampled->mean);
    if (geevo_results_dropped(at->exact) > 0)
        return;
    expect(at, exact->min <= sampled->min + rounding(exact->min), "the least of", element.index,
           exact->min, sampled->min);
    expect(at, exact->max >= sampled->max - rounding(exact->max), "the most of", element.index,
           exact->max, sampled->max);
}

static double share_up_to(distribution all, double value, double total) {
    double below = 0;
    for (size_t i = 0; i < all.count && distribution_at(all, i).value <= value; i++)
        below += distribution_at(all, i).count;
    return below / total;
}

/* By the inequality of Dvoretzky, Kiefer and Wolfowitz. Also, no run has an impossible value. */
static void compare_distribution(const pair *at, size_t node, distribution exact) {
    const distribution sampled = results_distribution(at->sampled, 0, node);
    const double total = share_up_to(exact, INFINITY, 1);
    expect(at, fabs(total - 1) <= 1e-11, "the total probability of node", node, total, 1);
    for (size_t i = 0; i < sampled.count; i += 1 + sampled.count / 50) {
        const double value = distribution_at(sampled, i).value;
        const double ours = share_up_to(exact, value + rounding(value), 1);
        const double theirs = share_up_to(sampled, value + rounding(value), RUNS);
        expect(at, fabs(ours - theirs) <= sqrt(SURPRISE / (2 * RUNS)), "a share of node", node,
               ours, theirs);
        expect(at, ours > share_up_to(exact, value - rounding(value), 1), "a value of node", node,
               NAN, value);
    }
    const geevo_summary *summary =
        geevo_results_summary(at->exact, 0, geevo_node(node), GEEVO_AMOUNT);
    double variance = 0;
    for (size_t i = 0; i < exact.count; i++) {
        const value_count own = distribution_at(exact, i);
        variance += own.count * pow(own.value - summary->mean, 2);
    }
    expect(at, fabs(sqrt(variance) - summary->sd) <= rounding(summary->sd + fabs(summary->mean)),
           "the sd of node", node, summary->sd, sqrt(variance));
}

static void compare_over_time(const pair *at, size_t node) {
    const double slack = 100 * sqrt(SURPRISE / (2 * RUNS));
    for (int64_t step = 0; step <= STEPS; step++) {
        const double low = geevo_results_band(at->exact, 0, node, step, 50 - slack);
        const double high = geevo_results_band(at->exact, 0, node, step, 50 + slack);
        const double median = geevo_results_band(at->sampled, 0, node, step, 50);
        /* Sampled bands keep about nine bits of a value. */
        const double coarse = fabs(median) / 32 + 1e-9;
        expect(at, !(median < low - coarse || median > high + coarse), "a median of node", node,
               low, median);
        const double range = geevo_results_band(at->exact, 0, node, step, 100) -
                             geevo_results_band(at->exact, 0, node, step, 0);
        const double mean = geevo_results_trace(at->exact, 0, node, step);
        const double sampled = geevo_results_trace(at->sampled, 0, node, step);
        expect(at, fabs(mean - sampled) <= margin_of_mean(range / 2, range) + rounding(mean),
               "a trace of node", node, mean, sampled);
    }
}

/* The measures are bounded by 1 or by the steps. */
static void compare_measures(const pair *at) {
    for (size_t i = 0; i < MEASURES; i++) {
        const geevo_estimate *exact = geevo_results_measure(at->exact, i);
        const geevo_estimate *sampled = geevo_results_measure(at->sampled, i);
        const double range = i < 2 ? STEPS + 1 : 1;
        const double sd = sqrt(fmax(0, exact->value * (range - exact->value)));
        expect(at, fabs(exact->value - sampled->value) <= margin_of_mean(sd, range), "measure", i,
               exact->value, sampled->value);
        expect(at, fabs(exact->cut_off - sampled->cut_off) <= margin_of_mean(0.5, 1),
               "what is cut off of measure", i, exact->cut_off, sampled->cut_off);
    }
}

static bool compare_all(const pair *at) {
    bool varies = false;
    for (size_t node = 0; node < at->rules->node_count; node++) {
        for (geevo_quantity quantity = GEEVO_AMOUNT; quantity <= GEEVO_FIRED; quantity++)
            compare_summary(at, geevo_node(node), quantity);
        const distribution exact = results_distribution(at->exact, 0, node);
        if (exact.count) {
            compare_distribution(at, node, exact);
            compare_over_time(at, node);
        }
        varies = varies || exact.count > 1;
    }
    for (size_t edge = 0; edge < at->rules->edge_count; edge++)
        for (geevo_quantity quantity = GEEVO_IN; quantity <= GEEVO_HELD_BACK; quantity++)
            compare_summary(at, geevo_edge(edge), quantity);
    compare_measures(at);
    return varies;
}

static void expect_same_bits(const pair *at, const geevo_results *other) {
    require(other);
    for (size_t node = 0; node < at->rules->node_count; node++) {
        const distribution ours = results_distribution(at->exact, 0, node);
        const distribution theirs = results_distribution(other, 0, node);
        assert_int_equal(ours.count, theirs.count);
        if (ours.values)
            assert_memory_equal(ours.values, theirs.values, ours.count * sizeof *ours.values);
    }
}

static geevo_program *compile(const geevo_scenario *scenario, const char *pool, bool is_exact,
                              bool flows, geevo_log *log) {
    static const char *const SHAPES[MEASURES] = {"time_to(P >= 6)",
                                                 "min(abs(P@3 - P), 7)",
                                                 "chance(P > 4)",
                                                 "chance(peak(P) + spilled(P) > P@2 + d4)",
                                                 "chance(time_to(P >= 3) <= 3)",
                                                 "winrate(P > 7, P = 2)",
                                                 "chance(P@4 * uniform(0, 1) < 2)"};
    text_buffer texts[MEASURES] = {{0}};
    const char *measures[MEASURES];
    for (size_t i = 0; i < MEASURES; i++) {
        for (const char *letter = SHAPES[i]; *letter; letter++)
            text_add_slice(&texts[i], *letter == 'P' ? pool : letter,
                           *letter == 'P' ? strlen(pool) : 1);
        measures[i] = text_of(&texts[i]);
    }
    geevo_compile_options options = geevo_compile_defaults();
    options.steps = STEPS;
    options.measures = measures;
    options.measure_count = MEASURES;
    options.flows = flows;
    options.exact = is_exact;
    options.max_states = MAX_STATES;
    geevo_program *program = geevo_compile(scenario, &options, log);
    for (size_t i = 0; i < MEASURES; i++)
        text_free(&texts[i]);
    return program;
}

static geevo_results *simulate(const geevo_program *program, unsigned threads, geevo_log *log) {
    geevo_simulate_options options = geevo_simulate_defaults();
    options.runs = RUNS;
    options.threads = threads;
    options.bands = true;
    return program ? geevo_simulate(program, &options, log) : NULL;
}

/* An exact answer may find a fault that no run has met, but never misses one. */
static void try_scenario(const geevo_scenario *scenario, const char *text, const char *pool,
                         bool flows, counts *seen) {
    geevo_log *log = geevo_log_create();
    geevo_program *plain = compile(scenario, pool, false, flows, NULL);
    geevo_program *program = compile(scenario, pool, true, flows, log);
    require(plain);
    const pair at = {text, rules_of(scenario, 0), simulate(program, 1, log),
                     simulate(plain, 1, NULL)};
    if (at.exact && !at.sampled)
        fail_test("%s\nfails only when it is sampled", text);
    if (at.exact) {
        seen->compared++;
        seen->varying += compare_all(&at);
        geevo_results *threaded = simulate(program, 3, NULL);
        expect_same_bits(&at, threaded);
        geevo_results_destroy(threaded);
    } else if (logged(log, "too many states") || logged(log, "cannot be listed")) {
        seen->refused++;
    } else {
        assert_logged(log, "at step");
        seen->faulty++;
    }
    geevo_results_destroy(at.exact);
    geevo_results_destroy(at.sampled);
    geevo_program_destroy(program);
    geevo_program_destroy(plain);
    geevo_log_destroy(log);
}

static void expect_enough(counts seen, uint64_t tried) {
    print_message("%zu compared, of which %zu vary; %zu refused, %zu with a fault\n", seen.compared,
                  seen.varying, seen.refused, seen.faulty);
    require(seen.varying >= tried / 4);
}

TEST(random_economies_agree_with_their_runs) {
    const uint64_t count = random_economy_count(160);
    text_buffer text = {0};
    counts seen = {0};
    for (uint64_t seed = 0; seed < count; seed++) {
        const size_t size = 3 + seed % 7;
        char pool[24];
        (void)snprintf(pool, sizeof pool, "n%zu", size - 1);
        random_economy(seed, (richness)(seed % 5 < 4 ? seed % 5 : RICH_WHOLE), size, &text);
        geevo_scenario *scenario = sketch_scenario(text_of(&text));
        try_scenario(scenario, text_of(&text), pool, seed % 3 == 0, &seen);
        geevo_scenario_destroy(scenario);
    }
    text_free(&text);
    expect_enough(seen, count);
}

TEST(random_diagrams_agree_with_their_runs) {
    const uint64_t count = random_economy_count(24);
    text_buffer text = {0};
    counts seen = {0};
    for (uint64_t seed = 1; seed <= count; seed++) {
        geevo_scenario *scenario = random_diagram(seed, &text);
        try_scenario(scenario, text_of(&text), "b", seed % 6 == 0, &seen);
        geevo_scenario_destroy(scenario);
    }
    text_free(&text);
    expect_enough(seen, count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_economies_agree_with_their_runs),
        cmocka_unit_test(random_diagrams_agree_with_their_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
