/* Each of the library's allocations fails in turn. It must then give the right result or an error,
 * and, as LeakSanitizer sees, keep nothing. The linker sends the allocations through here. */
#include "tests/support/testing.h"

#include <geevo/check.h>
#include <geevo/convert.h>
#include <geevo/geevo.h>
#include <geevo/report.h>
#include <geevo/simulation.h>
#include <geevo/study.h>

#include <stdatomic.h>
#include <stdio.h>

/* How many allocations are left before the one that fails; below 0, none will. */
static atomic_long countdown = -1;

/* NOLINTBEGIN(bugprone-macro-parentheses): lists of parameters take none */
#define WRAP(name, parameters, arguments)                                                          \
    void *real_##name parameters __asm__("__real_" #name);                                         \
    void *failing_##name parameters __asm__("__wrap_" #name);                                      \
    void *failing_##name parameters {                                                              \
        return atomic_fetch_sub(&countdown, 1) == 0 ? NULL : real_##name arguments;                \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *block, size_t size), (block, size))
WRAP(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
WRAP(strdup, (const char *text), (text))

/* Gives a number that shows whether the work was done right, or NaN after a failure. */
typedef double task(geevo_log *log);

static bool has_error(const geevo_log *log) {
    for (size_t i = 0; i < geevo_log_count(log); i++)
        if (geevo_log_message(log, i)->severity == GEEVO_ERROR)
            return true;
    return false;
}

/* Past the first hundreds the places are only sampled, as a search repeats the same few. */
static void fail_each_allocation(task *work, double expected, double margin) {
    long failures = 0;
    for (long place = 0;; place += 1 + place / 150) {
        geevo_log *log = geevo_log_create();
        countdown = place;
        const double result = work(log);
        const bool was_hit = countdown < 0;
        countdown = -1;
        if (isnan(result) ? !was_hit || !has_error(log) : fabs(result - expected) > margin)
            fail_test("with allocation %ld failing, the result is %g and %s error is logged", place,
                      result, has_error(log) ? "an" : "no");
        failures += isnan(result);
        geevo_log_destroy(log);
        if (!was_hit)
            break;
    }
    assert_true(failures > 10);
}

static geevo_scenario *load(const char *file, geevo_log *log) {
    /* This one call has no log to tell. */
    const long left = atomic_exchange(&countdown, -1);
    geevo_scenario *scenario = geevo_scenario_create();
    countdown = left;
    geevo_economy *economy = geevo_read_file(file, log);
    const bool added = economy && geevo_scenario_add(scenario, economy, NULL, log);
    geevo_economy_destroy(economy);
    if (added)
        return scenario;
    geevo_scenario_destroy(scenario);
    return NULL;
}

static double simulate(geevo_log *log) {
    const char *measure = "median(time_to(even.damage >= 10)) + peak(even.damage)";
    geevo_compile_options wanted = geevo_compile_defaults();
    wanted.measures = &measure;
    wanted.measure_count = 1;
    wanted.flows = true;
    geevo_simulate_options options = geevo_simulate_defaults();
    options.runs = 100;
    options.threads = 1;
    options.trace = options.bands = true;
    geevo_scenario *scenario = load("examples/archer.graphml", log);
    const bool set = scenario && geevo_scenario_add_variant(scenario, 0, "even", log) &&
                     geevo_scenario_set(scenario, "even.dmg_crit", "2 - 1", log);
    geevo_program *program = set ? geevo_compile(scenario, &wanted, log) : NULL;
    geevo_run *run = program ? geevo_run_create(program, 1, 1, log) : NULL;
    geevo_results *results = run ? geevo_simulate(program, &options, log) : NULL;
    const double value = results ? geevo_results_measure(results, 0)->value : NAN;
    geevo_results_destroy(results);
    geevo_run_destroy(run);
    geevo_program_destroy(program);
    geevo_scenario_destroy(scenario);
    return value;
}

static double balance(geevo_log *log) {
    const char *aim = "damage = 120 within 1";
    const char *knob = "dmg1=1..8";
    geevo_balance_options options = geevo_balance_defaults();
    options.goals = &aim;
    options.goal_count = 1;
    options.vary = &knob;
    options.vary_count = 1;
    options.threads = 1;
    geevo_scenario *scenario = load("examples/mage.graphml", log);
    geevo_balancer *balancer = scenario ? geevo_balancer_create(scenario, &options, log) : NULL;
    geevo_search_status state = balancer ? GEEVO_SEARCH_RUNNING : GEEVO_SEARCH_FAILED;
    while (state == GEEVO_SEARCH_RUNNING)
        state = geevo_balancer_step(balancer, log);
    const double damage = state != GEEVO_SEARCH_FAILED && geevo_balancer_finish(balancer, log)
                              ? geevo_balancer_answer(balancer, 0)->goals[0].after
                              : NAN;
    geevo_balancer_destroy(balancer);
    geevo_scenario_destroy(scenario);
    return damage;
}

static double generate(geevo_log *log) {
    const geevo_kind_count counts[] = {
        {"source", {2, 2}}, {"gate", {1, 1}}, {"pool", {3, 3}}, {"converter", {1, 1}}};
    geevo_generate_options options = geevo_generate_defaults();
    options.kinds = counts;
    options.kind_count = sizeof counts / sizeof *counts;
    geevo_generator *generator = geevo_generator_create(&options, log);
    geevo_economy *economy = generator ? geevo_generator_next(generator, log) : NULL;
    const double nodes = economy && geevo_write_file(economy, "/dev/null", log)
                             ? (double)geevo_economy_node_count(economy)
                             : NAN;
    geevo_economy_destroy(economy);
    geevo_generator_destroy(generator);
    return nodes;
}

/* Destroys the outcome. 1 if its JSON has `part`, 0 if not, and NaN after a failure. */
static double json_has(geevo_outcome *outcome, const char *part, geevo_log *log) {
    const char *text = outcome ? geevo_outcome_json(outcome, log) : NULL;
    const double has = text ? (double)(strstr(text, part) != NULL) : NAN;
    geevo_outcome_destroy(outcome);
    return has;
}

static double change_and_replay(geevo_log *log) {
    geevo_changes changes = geevo_changes_defaults();
    changes.variants = (const char *const[]){"hard:dmg1=8"};
    changes.variant_count = 1;
    geevo_simulation_options options = geevo_simulation_defaults();
    options.replay = 1;
    geevo_scenario *scenario = load("examples/mage.graphml", log);
    const bool is_changed = scenario && geevo_scenario_apply(scenario, &changes, log);
    const double has =
        json_has(is_changed ? geevo_command_simulate(scenario, NULL, &options, log) : NULL,
                 "sends 8 to hard.damage", log);
    geevo_scenario_destroy(scenario);
    return has;
}

static double compare_situations(geevo_log *log) {
    geevo_changes changes = geevo_changes_defaults();
    changes.across = (const char *const[]){"dmg1=1,2"};
    changes.across_count = 1;
    geevo_scenario *scenario = load("examples/mage.graphml", log);
    const bool is_changed = scenario && geevo_scenario_apply(scenario, &changes, log);
    const double has = json_has(
        is_changed ? geevo_command_compare(scenario, scenario, NULL, log) : NULL, "dmg1=2", log);
    geevo_scenario_destroy(scenario);
    return has;
}

static double convert(geevo_log *log) {
    geevo_convert_options options = geevo_convert_defaults();
    options.to = "dot";
    geevo_economy *economy = geevo_read_file("examples/mage.graphml", log);
    const double has =
        json_has(economy ? geevo_command_convert(economy, &options, log) : NULL, "dot", log);
    geevo_economy_destroy(economy);
    return has;
}

static double draw_rows(geevo_log *log) {
    geevo_economy *economy = geevo_read_file("tests/cases/pictures/mines.dot", log);
    geevo_changes changes = geevo_changes_defaults();
    changes.sets = (const char *const[]){"cost[iron]=1"};
    changes.set_count = 1;
    const geevo_render_options options = {sizeof options, "dot", &changes, economy, true, false, 0};
    geevo_outcome *outcome = economy ? geevo_command_render(economy, NULL, &options, log) : NULL;
    size_t length = 0;
    const double has =
        outcome ? (double)(strstr(geevo_outcome_bytes(outcome, &length), "2 → 1") != NULL) : NAN;
    geevo_outcome_destroy(outcome);
    geevo_economy_destroy(economy);
    return has;
}

/* Running out of memory may also be one of a file's problems. */
static double check(geevo_log *log) {
    const geevo_check_input input = {.file = "examples/mage.graphml"};
    geevo_outcome *outcome = geevo_command_check(&input, 1, NULL, log);
    const bool is_valid = outcome && geevo_outcome_status(outcome) == GEEVO_DONE;
    return json_has(outcome, is_valid ? "\"takers\": [\"ability1\", \"ability2\"]" : "memory", log);
}

/* The stock is too small, so the search for a way to it runs too. */
static double exploits(geevo_log *log) {
    geevo_scenario *scenario = load("tests/cases/exploits/salvage_exploit.dot", log);
    const bool is_loaded = scenario && geevo_scenario_set(scenario, "gold:buy", "101", log) &&
                           geevo_scenario_set(scenario, "sell_oil:gold", "100", log);
    const double has =
        json_has(is_loaded ? geevo_command_exploits(scenario, NULL, log) : NULL, "never", log);
    geevo_scenario_destroy(scenario);
    return has;
}

static double play(geevo_log *log) {
    const geevo_play_options options = {sizeof options, "maximize bank", 0.01, 0};
    geevo_measure_options measuring = geevo_measure_defaults();
    measuring.steps = 2;
    measuring.threads = 1;
    measuring.runs = 10;
    geevo_scenario *scenario = load("tests/cases/problems/pig.dot", log);
    /* A roll and a hold bring 4 points five times in six. */
    const double has =
        json_has(scenario ? geevo_command_play(scenario, &measuring, &options, log) : NULL,
                 "\"value\": 3.33333", log);
    geevo_scenario_destroy(scenario);
    return has;
}

/* Two farms of 4 and a field of 5, once the farm's rate is set and written. */
static double write_sheets(geevo_log *log) {
    char folder[] = "/tmp/geevo-sheets-XXXXXX";
    char paths[2][64];
    require(mkdtemp(folder));
    (void)snprintf(paths[0], sizeof paths[0], "%s/out.dot", folder);
    (void)snprintf(paths[1], sizeof paths[1], "%s/out.farms.csv", folder);
    const char *measure = "sum(owned * rate) + 0 * farms.rate(1)";
    geevo_compile_options wanted = geevo_compile_defaults();
    wanted.measures = &measure;
    wanted.measure_count = 1;
    geevo_scenario *scenario = load("tests/cases/sheets/farms.dot", log);
    const bool is_written = scenario && geevo_scenario_set(scenario, "rate[farm]", "4", log) &&
                            geevo_scenario_set(scenario, "rate[field]", "rate[farm] + 1", log) &&
                            geevo_write_file(geevo_scenario_economy(scenario, 0), paths[0], log);
    geevo_scenario *again = is_written ? load(paths[0], log) : NULL;
    geevo_program *program = again ? geevo_compile(again, &wanted, log) : NULL;
    geevo_simulate_options options = geevo_simulate_defaults();
    options.runs = 2;
    options.threads = 1;
    geevo_results *results = program ? geevo_simulate(program, &options, log) : NULL;
    const double value = results ? geevo_results_measure(results, 0)->value : NAN;
    geevo_results_destroy(results);
    geevo_program_destroy(program);
    geevo_scenario_destroy(again);
    geevo_scenario_destroy(scenario);
    (void)remove(paths[0]);
    (void)remove(paths[1]);
    assert_int_equal(remove(folder), 0);
    return value;
}

TEST(sheets) {
    fail_each_allocation(write_sheets, 13, 0);
}

TEST(commands) {
    fail_each_allocation(exploits, 1, 0);
    fail_each_allocation(play, 1, 0);
    fail_each_allocation(change_and_replay, 1, 0);
    fail_each_allocation(compare_situations, 1, 0);
    fail_each_allocation(convert, 1, 0);
    fail_each_allocation(check, 1, 0);
}

/* A damage of 1 every second step: 10 after 20 steps, and 15 at the end. */
TEST(reading_and_simulating) {
    fail_each_allocation(simulate, 20 + 15, 0);
}

TEST(pictures_of_sheets) {
    fail_each_allocation(draw_rows, 1, 0);
}

static double call_by_words(geevo_log *log) {
    const geevo_argument words[] = {{.text = "simulate"},
                                    {.text = "examples/mage.graphml"},
                                    {.text = "--set=mana.initial=0"},
                                    {.text = "--runs=1"},
                                    {.text = "--per-run=/dev/null"}};
    double values[4] = {0};
    geevo_call *call = geevo_call_run(words, sizeof words / sizeof *words, log);
    const bool done = call && geevo_simulation_values(geevo_call_outcome(call), 1, 1, values, log);
    geevo_call_destroy(call);
    return done ? values[3] : NAN;
}

static double evaluate_model(geevo_log *log) {
    const char *const texts[] = {"damage", "regen"};
    geevo_measure_options measuring = geevo_measure_defaults();
    measuring.measures = texts;
    measuring.measure_count = 1;
    geevo_scenario *scenario = load("examples/mage.graphml", log);
    geevo_model *model =
        scenario ? geevo_model_create(scenario, &measuring, texts + 1, 1, log) : NULL;
    double damage = NAN;
    const bool done = model && geevo_model_evaluate(model, &geevo_model_input_at(model, 0)->value,
                                                    1, &damage, NULL, log);
    geevo_model_destroy(model);
    geevo_scenario_destroy(scenario);
    return done ? damage : NAN;
}

TEST(calls_and_models) {
    fail_each_allocation(call_by_words, 90, 0);
    fail_each_allocation(evaluate_model, 90, 0);
}

TEST(balancing) {
    fail_each_allocation(balance, 120, 1);
}

TEST(generating_and_writing) {
    fail_each_allocation(generate, 7, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_and_simulating), cmocka_unit_test(commands),
        cmocka_unit_test(pictures_of_sheets),     cmocka_unit_test(balancing),
        cmocka_unit_test(generating_and_writing), cmocka_unit_test(sheets),
        cmocka_unit_test(calls_and_models),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
