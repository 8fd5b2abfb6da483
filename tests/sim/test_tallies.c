/* Streaming summaries against sorted lists of the same values. */
#include "sim/base/draws.h"
#include "sim/stats/tally.h"
#include "tests/support/testing.h"

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>

enum { VALUES = 6000, MAX_DISTINCT = 1024 };

typedef double shape(double uniform);

static double few_wholes(double uniform) {
    return floor(uniform * 900) - 300;
}

static double both_signs(double uniform) {
    return 1000 * (uniform - 0.3);
}

static double many_magnitudes(double uniform) {
    return uniform < 0.1 ? 0 : exp(40 * uniform - 20);
}

static double far_from_zero(double uniform) {
    return 1e12 + floor(uniform * 10);
}

static tally tally_in_parts(const double *values, size_t part_size) {
    tally all = {0};
    tally part = {0};
    require(tally_keep_ranks(&all, MAX_DISTINCT) && tally_keep_ranks(&part, MAX_DISTINCT));
    for (size_t start = 0; start < VALUES; start += part_size) {
        tally_clear(&part, &all);
        for (size_t run = start; run < start + part_size; run++)
            tally_add_same(&part, values[run], run, 1);
        tally_merge(&all, &part);
    }
    tally_free_ranks(&part);
    require(tally_finish(&all));
    return all;
}

static void expect_summary(shape *value_of, double coarsest) {
    static double values[VALUES];
    for (uint64_t run = 0; run < VALUES; run++)
        values[run] = value_of(draw_fraction((uint32_t)draw_scramble(run + 1)));
    tally whole = tally_in_parts(values, VALUES);
    tally pieced = tally_in_parts(values, 100);
    const double sd = gsl_stats_sd(values, 1, VALUES);
    assert_near(tally_mean(&pieced), gsl_stats_mean(values, 1, VALUES), 1e-4 * sd);
    assert_near(tally_sd(&pieced), sd, 1e-7 * sd);
    assert_int_equal(pieced.min_run, gsl_stats_min_index(values, 1, VALUES));
    assert_int_equal(pieced.max_run, gsl_stats_max_index(values, 1, VALUES));
    const double error = histogram_error(pieced.ranks);
    assert_true(error <= coarsest && pieced.ranks->counts.count <= MAX_DISTINCT);
    gsl_sort(values, 1, VALUES);
    for (int percent = 0; percent <= 100; percent++) {
        const double truth = values[percent ? percent * VALUES / 100 - 1 : 0];
        assert_near(tally_percentile(&pieced, percent), truth, error * fabs(truth));
        assert_near(tally_percentile(&pieced, percent), tally_percentile(&whole, percent), 0);
    }
    tally_free_ranks(&whole);
    tally_free_ranks(&pieced);
}

TEST(few_distinct_values_are_exact) {
    expect_summary(few_wholes, 0);
    expect_summary(far_from_zero, 0);
}

TEST(many_are_within_the_stated_error) {
    expect_summary(both_signs, 0.02);
    expect_summary(many_magnitudes, 0.07);
}

TEST(a_constant_has_no_spread) {
    tally same = {0};
    tally_add_same(&same, 0.1, 0, 3);
    tally_add_same(&same, 0.1, 3, 100000000);
    assert_near(tally_mean(&same), 0.1, 0);
    assert_near(tally_sd(&same), 0, 0);
    tally_free_ranks(&same);
}

/* Merged from parts of ever larger units, against the same values at 2^-1000 of their size. */
TEST(huge_values_have_the_moments_of_small_ones) {
    static double small[VALUES];
    static double huge[VALUES];
    for (uint64_t run = 0; run < VALUES; run++) {
        const double growth = exp2(-900 + 920.0 * (double)run / VALUES);
        small[run] = growth * (draw_fraction((uint32_t)draw_scramble(run + 1)) - 0.3);
        huge[run] = ldexp(small[run], 1000);
    }
    tally all = tally_in_parts(huge, 100);
    const double sd = gsl_stats_sd(small, 1, VALUES);
    assert_near(ldexp(tally_mean(&all), -1000), gsl_stats_mean(small, 1, VALUES), 1e-9 * sd);
    assert_near(ldexp(tally_sd(&all), -1000), sd, 1e-9 * sd);
    const double kurtosis = gsl_stats_kurtosis(small, 1, VALUES) + 3;
    const double unit = tally_unit(&all);
    assert_near(tally_fourth_moment_in(&all, unit) / pow(tally_variance_in(&all, unit), 2),
                kurtosis, 1e-9 * kurtosis);
    tally_free_ranks(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_distinct_values_are_exact),
        cmocka_unit_test(many_are_within_the_stated_error),
        cmocka_unit_test(a_constant_has_no_spread),
        cmocka_unit_test(huge_values_have_the_moments_of_small_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
