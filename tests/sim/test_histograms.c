/* Histograms and bands against sorted lists, whose low bits are dropped one at a time. */
#include "sim/base/rng.h"
#include "sim/engine/sampler.h"
#include "tests/oracle/trial.h"
#include "tests/support/testing.h"

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>

enum { MAX_VALUES = 5000, MAX_BLOCK = 700, ROUNDS = 12 };

static double without_bits(double value, unsigned dropped) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = bits >> dropped << dropped;
    memcpy(&value, &bits, sizeof value);
    return value + 0.0;
}

/* Sorts and rounds the values until `limit` different ones are left. Returns the bits dropped. */
static unsigned coarsen_plainly(double *values, size_t count, size_t limit) {
    gsl_sort(values, 1, count);
    for (unsigned dropped = 0;; dropped++) {
        size_t distinct = 0;
        for (size_t i = 0; i < count; i++) {
            values[i] = without_bits(values[i], dropped);
            distinct += i == 0 || values[i] != values[i - 1];
        }
        if (distinct <= limit)
            return dropped;
    }
}

typedef enum shape {
    CLOSE_WHOLES,
    SPREAD_WHOLES,
    DRIFTING_WHOLES,
    TENTHS,
    BELL,
    BOTH_SIGNS,
    OFTEN_ZERO,
    CLUSTERS,
    ALL_MAGNITUDES,
    SHAPE_COUNT,
} shape;

static double draw(shape kind, rng *source, size_t index) {
    const double u = rng_fraction(source);
    const double sign = rng_chance(source, 0.5) ? 1 : -1;
    switch (kind) {
    case CLOSE_WHOLES: return sign * floor(20 * u);
    case SPREAD_WHOLES: return floor(1e6 * u);
    case DRIFTING_WHOLES: return floor((double)index / 8 + 10 * u) - 300;
    case TENTHS: return floor(30 * u) / 10;
    case BELL: return 5000 + 90 * rng_normal(source);
    case BOTH_SIGNS: return sign * u;
    case OFTEN_ZERO: return u < 0.6 ? sign * 0.0 : 100 * u;
    case CLUSTERS: return sign + ldexp(u, -12 * (int)rng_between(source, 1, 4));
    default: return sign * ldexp(u, (int)rng_below(source, 2090) - 1070);
    }
}

/* In any of the ways to add values. Returns how many were added. */
static size_t add_some(histogram *h, double *values, size_t count, bool whole, rng *source) {
    const size_t length = rng_between(source, 1, count < MAX_BLOCK ? count : MAX_BLOCK);
    if (rng_chance(source, 0.1)) {
        for (size_t i = 1; i < length; i++)
            values[i] = values[0];
        histogram_add_same(h, values[0], length);
    } else if (whole) {
        histogram_add_whole(h, values, length, gsl_stats_min(values, 1, length),
                            gsl_stats_max(values, 1, length));
    } else {
        histogram_add(h, values, length);
    }
    return length;
}

static histogram add_in_parts(double *values, size_t count, size_t limit, bool whole, rng *source) {
    histogram all = {.limit = limit};
    histogram part = {.limit = limit};
    for (size_t done = 0; done < count;) {
        histogram *into = rng_chance(source, 0.3) ? &all : &part;
        done += add_some(into, values + done, count - done, whole, source);
        if (rng_chance(source, 0.2))
            histogram_flush(into);
        if (done == count || rng_chance(source, 0.3)) {
            histogram_merge(&all, &part);
            histogram_clear(&part, rng_chance(source, 0.5) ? all.dropped_bits : 0);
        }
    }
    histogram_free(&part);
    histogram_flush(&all);
    return all;
}

static void expect_values(const histogram *h, const double *sorted, size_t count) {
    size_t rank = 0;
    for (size_t i = 0; i < h->counts.count; i++) {
        const value_count own = histogram_at(h, i);
        require(i == 0 || own.value > histogram_at(h, i - 1).value);
        for (size_t k = 0; k < (size_t)own.count; k++, rank++)
            require(rank < count && own.value == sorted[rank] &&
                    histogram_at_rank(h, rank + 1) == sorted[rank]);
    }
    assert_int_equal(rank, count);
}

TEST(any_order_of_adding_drops_the_fewest_bits) {
    static const size_t LIMITS[] = {16, 512, 4096};
    static double values[MAX_VALUES];
    rng source = rng_from(1);
    for (size_t round = 0; round < (size_t)ROUNDS * SHAPE_COUNT; round++) {
        const shape kind = (shape)(round / ROUNDS);
        const size_t limit = LIMITS[round % COUNT_OF(LIMITS)];
        const size_t count = rng_between(&source, 1, round % 2 ? MAX_VALUES : MAX_BLOCK);
        for (size_t i = 0; i < count; i++)
            values[i] = draw(kind, &source, i);
        histogram all = add_in_parts(values, count, limit, kind <= DRIFTING_WHOLES, &source);
        assert_false(all.failed);
        assert_int_equal(all.dropped_bits, coarsen_plainly(values, count, limit));
        expect_values(&all, values, count);
        histogram_free(&all);
    }
}

TEST(counts_may_be_as_large_as_the_most_runs) {
    const uint64_t half = (uint64_t)1 << 52;
    histogram h = {.limit = 16};
    histogram_add_same(&h, 0.1, half);
    histogram_add_same(&h, -1e300, half);
    assert_near(histogram_at_rank(&h, half), -1e300, 0);
    assert_near(histogram_at_rank(&h, half + 1), 0.1, 0);
    assert_near(histogram_at(&h, 1).count, half, 0);
    histogram_free(&h);
}

enum { STEPS = 4, NODES = 3, RUNS = 6000 };

static double amounts[NODES][STEPS + 1][RUNS];

static void run_one_by_one(const geevo_program *program) {
    for (size_t number = 0; number < RUNS; number++) {
        geevo_run *run = geevo_run_create(program, 1, number + 1, NULL);
        for (size_t step = 0; step <= STEPS; step++) {
            require(run && (step == 0 || geevo_run_step(run, NULL)));
            for (size_t node = 0; node < NODES; node++)
                amounts[node][step][number] =
                    geevo_run_value(run, 0, geevo_node(node), GEEVO_AMOUNT);
        }
        geevo_run_destroy(run);
    }
}

/* Between their extremes, which are exact. */
static void expect_bands(const sampler *s, size_t node, int64_t step) {
    static double sorted[RUNS];
    memcpy(sorted, amounts[node][step], sizeof sorted);
    const tally traced = sampler_traced(s, step, node);
    const double min = gsl_stats_min(sorted, 1, RUNS);
    assert_near(tally_mean(&traced), gsl_stats_mean(sorted, 1, RUNS), 1e-9);
    assert_near(tally_percentile(&traced, 0), min, 0);
    assert_near(tally_percentile(&traced, 100), gsl_stats_max(sorted, 1, RUNS), 0);
    (void)coarsen_plainly(sorted, RUNS, EXACT_BAND_VALUES);
    for (size_t percent = 1; percent < 100; percent++)
        assert_near(tally_percentile(&traced, (double)percent),
                    fmax(sorted[percent * RUNS / 100 - 1], min), 0);
}

TEST(bands_that_threads_share_are_those_of_the_single_runs) {
    geevo_scenario *scenario = sketch_scenario(
        "pool fine; pool whole; pool tenths; source s; s>fine formula='uniform(0, 10)';"
        "s>whole formula='floor(uniform(0, 7))'; s>tenths formula='floor(uniform(0, 7)) / 10'");
    /* So many steps are worth threads. */
    geevo_program *program = trial_compile(scenario, 120, false);
    uint32_t columns[NODES];
    for (size_t node = 0; node < NODES; node++)
        columns[node] = program_column(program, 0, geevo_node(node), GEEVO_AMOUNT);
    run_one_by_one(program);
    for (size_t threads = 1; threads <= 4; threads += 3) {
        sampler s;
        require(sampler_init(&s, program, (tracing){columns, NODES, 1, 0}, threads) &&
                sampler_add(&s, NULL, 1, 0, 300) && sampler_add(&s, NULL, 1, 300, RUNS - 300));
        for (size_t node = 0; node < NODES; node++)
            for (int64_t step = 0; step <= STEPS; step++)
                expect_bands(&s, node, step);
        sampler_free(&s);
    }
    geevo_program_destroy(program);
    geevo_scenario_destroy(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_order_of_adding_drops_the_fewest_bits),
        cmocka_unit_test(counts_may_be_as_large_as_the_most_runs),
        cmocka_unit_test(bands_that_threads_share_are_those_of_the_single_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
