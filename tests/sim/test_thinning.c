/* Traces that are thinned for charts. */
#include "tests/oracle/trial.h"
#include "tests/support/testing.h"

#include "sim/engine/results.h"

enum { STEPS = 1000, GOLD = 1 };

/* A sixth of the steps would fit, and 7 is the next prime. */
static void check_thinned(bool exact) {
    geevo_scenario *scenario = sketch_scenario("source s; pool gold; s>gold 3");
    geevo_compile_options compiling = geevo_compile_defaults();
    compiling.steps = STEPS;
    compiling.exact = exact;
    geevo_program *program = geevo_compile(scenario, &compiling, NULL);
    geevo_simulate_options options = geevo_simulate_defaults();
    options.bands = true;
    options.max_traced = 170;
    geevo_results *results = geevo_simulate(program, &options, NULL);
    require(results);
    assert_int_equal(results_trace_stride(results), 7);
    assert_int_equal(results_next_traced(results, 994), STEPS);
    for (int64_t step = 0; step <= STEPS; step++) {
        const double band = geevo_results_band(results, 0, GOLD, step, 50);
        assert_near(geevo_results_trace(results, 0, GOLD, step),
                    3 * fmin(7 * ceil((double)step / 7), STEPS), 0);
        assert_true(step % 14 == 0 || step == STEPS ? band == 3 * (double)step : isnan(band));
    }
    geevo_results_destroy(results);
    geevo_program_destroy(program);
    geevo_scenario_destroy(scenario);
}

TEST(a_step_that_is_left_out_gives_the_next_that_is_kept) {
    check_thinned(false);
}

TEST(exact_traces_are_thinned_alike) {
    check_thinned(true);
}

static size_t count_band_steps(const geevo_program *program, size_t max_traced) {
    geevo_simulate_options options = geevo_simulate_defaults();
    options.bands = true;
    options.max_traced = max_traced;
    geevo_results *results = geevo_simulate(program, &options, NULL);
    require(results);
    size_t count = 0;
    for (int64_t step = 0; step <= geevo_program_steps(program); step++)
        count += geevo_results_band(results, 0, GOLD, step, 50) == (double)step;
    geevo_results_destroy(results);
    return count;
}

/* 40,000 bands allow 500 amounts 80 steps, so every second of 120 is kept. */
TEST(only_charts_of_many_amounts_have_bands_at_fewer_steps) {
    text_buffer text = {0};
    text_add(&text, "source s");
    for (int i = 0; i < 500; i++)
        text_format(&text, "; pool p%d; s>p%d 1", i, i);
    geevo_scenario *scenario = sketch_scenario(text_of(&text));
    geevo_program *program = trial_compile(scenario, 120, false);
    assert_int_equal(count_band_steps(program, 0), 121);
    assert_int_equal(count_band_steps(program, RESULTS_MAX_CHARTED), 61);
    geevo_program_destroy(program);
    geevo_scenario_destroy(scenario);
    text_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_that_is_left_out_gives_the_next_that_is_kept),
        cmocka_unit_test(exact_traces_are_thinned_alike),
        cmocka_unit_test(only_charts_of_many_amounts_have_bands_at_fewer_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
