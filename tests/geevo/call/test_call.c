/* Commands by their words, models, and the values of single runs, as another language binds them.
 */
#include "tests/support/outcomes.h"

#include "sim/base/memory.h"

#include <geevo/geevo.h>

/* 5 + 30 * rate gold. */
static const char BANK[] = "digraph { rate [kind=parameter, value=2]; mine [kind=source]; "
                           "gold [kind=pool, initial=5]; mine -> gold [weight=rate] }";

#define WORD(word)                                                                                 \
    { .text = (word) }
#define CALL(log, ...)                                                                             \
    geevo_call_run((const geevo_argument[]){__VA_ARGS__},                                          \
                   COUNT_OF(((const geevo_argument[]){__VA_ARGS__})), log)

static double number_of(geevo_call *call, const char *path) {
    require(call);
    json_t *root = outcome_parsed(geevo_call_outcome(call));
    const double number = number_at(root, path);
    json_decref(root);
    return number;
}

TEST(a_call_outlives_what_stood_in_for_its_files) {
    static const char VALUES[] = "name,value\nrate,3\n";
    const geevo_sheet sheet = {"values", VALUES, strlen(VALUES)};
    geevo_economy *bank = economy_from(BANK);
    geevo_log *log = geevo_log_create();
    geevo_call *call = CALL(log, WORD("simulate"), {"bank.dot", .economy = bank}, WORD("--values"),
                            {"values", .sheet = &sheet});
    geevo_economy_destroy(bank);
    geevo_log_destroy(log);
    assert_near(number_of(call, "nodes/gold/mean"), 95, 0);
    assert_contains(geevo_call_plot(call, NULL), "<svg");
    assert_null(geevo_call_economy(call, 0));
    geevo_call_destroy(call);
}

static const char *near_125(void *context, const geevo_candidates *candidates, double *scores) {
    (void)context;
    for (size_t i = 0; i < candidates->count; i++)
        scores[i] = 1 - fabs(candidates->measures[i] - 125) / 125;
    return NULL;
}

TEST(a_balance_keeps_its_answer_and_needs_its_fitness_no_more) {
    static const char *const MEASURE = "end: gold";
    geevo_fitness *fitness = malloc(sizeof *fitness);
    require(fitness);
    *fitness = (geevo_fitness){GEEVO_FITNESS_VERSION, "near", &MEASURE, 1, near_125, NULL};
    geevo_economy *bank = economy_from(BANK);
    geevo_call *call = CALL(NULL, WORD("balance"), {"bank.dot", .economy = bank}, WORD("--fitness"),
                            {"near", .fitness = fitness});
    free(fitness);
    geevo_economy_destroy(bank);
    assert_near(number_of(call, "changes/0/after"), 4, 0);
    assert_string_equal(geevo_economy_get(geevo_call_economy(call, 0), geevo_node(0), "value"),
                        "4");
    assert_contains(geevo_call_page(call, NULL), "</html>");
    geevo_call_destroy(call);
}

TEST(every_other_command_has_its_page_afterwards) {
    static const char *const WORDS[][3] = {{"compare", "--set=speed=1", "--runs=10"},
                                           {"sweep", "--vary=speed=1..2", "--measure=damage"},
                                           {"sensitivity", "--method=local", "--measure=damage"},
                                           {"report", "--runs=10", "--log"}};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        geevo_call *call = CALL(NULL, WORD(WORDS[i][0]), WORD("examples/archer.graphml"),
                                WORD(WORDS[i][1]), WORD(WORDS[i][2]));
        require(call);
        assert_contains(geevo_call_page(call, NULL), "</html>");
        geevo_call_destroy(call);
    }
}

TEST(what_only_a_program_can_do_is_refused) {
    geevo_log *log = geevo_log_create();
    assert_null(geevo_call_run(NULL, 0, log));
    assert_null(CALL(log, WORD("simulated")));
    assert_logged(log, "'simulated' is not a command");
    assert_null(CALL(log, WORD("simulate"), WORD("-")));
    assert_logged(log, "only the program reads standard input");
    assert_null(CALL(log, WORD("simulate"), WORD("--help")));
    assert_logged(log, "only the program shows its help");
    uint64_t runs = 1;
    geevo_log_set_monitor(log, cancel_at, &runs);
    assert_null(CALL(log, WORD("simulate"), WORD("examples/archer.graphml"), WORD("--runs=1e12")));
    assert_logged(log, "cancelled");
    geevo_log_destroy(log);
}

TEST(any_range_of_runs_has_the_values_of_those_runs) {
    enum { RUNS = 5000 };
    static double all[2 * RUNS];
    double some[2 * 3];
    size_t count = 0;
    geevo_call *call =
        CALL(NULL, WORD("simulate"), WORD("examples/archer.graphml"), WORD("--runs=5000"));
    require(call);
    geevo_outcome *outcome = geevo_call_outcome(call);
    assert_string_equal(geevo_simulation_columns(outcome, &count, NULL)[1], "damage");
    require(count == 2 && geevo_simulation_values(outcome, 1, RUNS, all, NULL) &&
            geevo_simulation_values(outcome, RUNS - 2, 3, some, NULL));
    double sum = 0;
    for (size_t run = 0; run < RUNS; run++)
        sum += all[RUNS + run];
    assert_near(sum / RUNS, number_of(call, "nodes/damage/mean"), 1e-9);
    assert_memory_equal(&some[3], &all[2 * RUNS - 3], 3 * sizeof(double));
    assert_false(geevo_simulation_values(outcome, RUNS - 1, 3, some, NULL));
    assert_false(geevo_simulation_values(outcome, 0, 3, some, NULL));
    geevo_call_destroy(call);
}

TEST(a_model_outlives_its_scenario_and_keeps_to_its_ranges) {
    static const char *const VARY[] = {"rate=0..4", "gold.initial=0,10"};
    static const char *const MEASURE = "end: gold";
    geevo_measure_options measuring = geevo_measure_defaults();
    measuring.measures = &MEASURE;
    measuring.measure_count = 1;
    geevo_scenario *scenario = scenario_from(BANK);
    geevo_model *model = geevo_model_create(scenario, &measuring, VARY, 2, NULL);
    geevo_scenario_destroy(scenario);
    double values[2];
    double intervals[4];
    require(model &&
            geevo_model_evaluate(model, (double[]){0.5, 0, 4, 7}, 2, values, intervals, NULL));
    assert_near(values[0], 15, 0);
    assert_near(intervals[3], 127, 0);
    assert_string_equal(geevo_model_measure_at(model, 0), "end");
    assert_true(!geevo_model_input_at(model, 0)->whole && geevo_model_input_at(model, 1)->whole);
    assert_null(geevo_model_input_at(model, 2));
    assert_false(geevo_model_evaluate(model, (double[]){4.5, 0}, 1, values, NULL, NULL));
    geevo_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_outlives_what_stood_in_for_its_files),
        cmocka_unit_test(a_balance_keeps_its_answer_and_needs_its_fitness_no_more),
        cmocka_unit_test(every_other_command_has_its_page_afterwards),
        cmocka_unit_test(what_only_a_program_can_do_is_refused),
        cmocka_unit_test(any_range_of_runs_has_the_values_of_those_runs),
        cmocka_unit_test(a_model_outlives_its_scenario_and_keeps_to_its_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
