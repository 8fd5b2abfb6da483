/* Random economies in the lanes: what they sum up to equals the plain stepper's runs, whatever the
 * threads, the vector width, and whether numbers are constants or inputs. */
#include "sim/compile/program.h"
#include "sim/engine/batch.h"
#include "tests/oracle/random_economy.h"
#include "tests/oracle/stepper.h"
#include "tests/oracle/trial.h"
#include "tests/support/testing.h"

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>

enum { STEPS = 12, MIDDLE = 5, SETTINGS = 5, MAX_INPUTS = 8, GRID_POINTS = 25, MANY_RUNS = 2501 };

typedef struct sample {
    uint64_t seed, runs;
    text_buffer text;
    geevo_scenario *scenario;
} sample;

/* Mostly enough runs for integer lanes, and now and then for several blocks; never a whole number
 * of vectors. */
static void for_random_economies(uint64_t count, void (*property)(sample *)) {
    sample at = {0};
    for (; at.seed < random_economy_count(count); at.seed++) {
        random_economy(~at.seed, (richness)(at.seed % 4), 3 + at.seed % 11, &at.text);
        at.scenario = sketch_scenario(text_of(&at.text));
        at.runs = at.seed % 25 == 1 ? MANY_RUNS : at.seed % 3 ? 101 : 43;
        property(&at);
        geevo_scenario_destroy(at.scenario);
    }
    text_free(&at.text);
}

static void expect(const sample *at, const char *what, size_t index, double found,
                   double expected) {
    if (!(fabs(found - expected) <= 1e-9 * fmax(1, fabs(expected))))
        fail_test("economy %d:\n%s%s %zu is %.17g, not %.17g", (int)at->seed, text_of(&at->text),
                  what, index, found, expected);
}

/* The plain stepper's runs. */
typedef struct record_book {
    double *amounts; /* per node, per run */
    double *middle;  /* per node: the mean after step MIDDLE */
    double *sent;    /* per edge: the mean */
    double ended;
    double story;        /* the mean of STORY */
    uint64_t failed_run; /* the first, or 0 */
    int64_t failed_step;
} record_book;

/* A measure over whole runs, of a pool. */
#define STORY "peak(%s) + %s@5 + time_to(%s >= 6) + spilled(%s)"

static double story_of(const double *amounts, double spilled) {
    int step = 0;
    while (step <= STEPS && amounts[step] < 6)
        step++;
    return gsl_stats_max(amounts, 1, STEPS + 1) + amounts[MIDDLE] + step + spilled;
}

static size_t last_pool(const rules *ruleset) {
    size_t node = ruleset->node_count - 1;
    while (ruleset->nodes[node].kind != KIND_POOL ||
           ruleset->economy->nodes.items[node].id[0] != 'n')
        node--;
    return node;
}

static bool record_run(record_book *book, const rules *ruleset, stepper *plain, uint64_t run,
                       uint64_t runs) {
    const geevo_element pool = geevo_node(last_pool(ruleset));
    double amounts[STEPS + 1];
    for (int step = 0; step <= STEPS; step++) {
        if (step > 0 && !stepper_step(plain))
            return false;
        amounts[step] = stepper_value(plain, pool, GEEVO_AMOUNT);
        for (size_t i = 0; step == MIDDLE && i < ruleset->node_count; i++)
            book->middle[i] += stepper_value(plain, geevo_node(i), GEEVO_AMOUNT) / (double)runs;
    }
    book->story += story_of(amounts, stepper_value(plain, pool, GEEVO_SPILLED)) / (double)runs;
    for (size_t i = 0; i < ruleset->node_count; i++)
        book->amounts[i * runs + run] = stepper_value(plain, geevo_node(i), GEEVO_AMOUNT);
    for (size_t i = 0; i < ruleset->edge_count; i++)
        book->sent[i] += stepper_value(plain, geevo_edge(i), GEEVO_IN) / (double)runs;
    book->ended += stepper_ended(plain) / (double)runs;
    return true;
}

static record_book run_plainly(const sample *at, uint64_t first_run) {
    const rules *ruleset = rules_of(at->scenario, 0);
    record_book book = {.amounts = memory_zeroed(ruleset->node_count * at->runs, sizeof(double)),
                        .middle = memory_zeroed(ruleset->node_count, sizeof(double)),
                        .sent = memory_zeroed(ruleset->edge_count, sizeof(double))};
    require(book.amounts && book.middle && book.sent);
    stepper *plain = stepper_create(ruleset, 0, true);
    for (uint64_t run = 0; run < at->runs && !book.failed_run; run++) {
        if (!stepper_start(plain, at->seed, first_run + run + 1) ||
            !record_run(&book, ruleset, plain, run, at->runs)) {
            book.failed_run = first_run + run + 1;
            book.failed_step = stepper_now(plain);
        }
    }
    stepper_destroy(plain);
    return book;
}

static void close_book(record_book *book) {
    free(book->amounts);
    free(book->middle);
    free(book->sent);
}

/* About the first value, since the mean of large amounts is too coarse for a small spread. */
static double variance_of(const double *values, size_t count) {
    double shifted[MANY_RUNS];
    for (size_t i = 0; i < count; i++)
        shifted[i] = values[i] - values[0];
    return gsl_stats_variance(shifted, 1, count);
}

static void compare_amounts(const sample *at, const geevo_results *results, size_t node,
                            const double *values) {
    const geevo_summary *found = geevo_results_summary(results, 0, geevo_node(node), GEEVO_AMOUNT);
    require(found);
    expect(at, "the mean of node", node, found->mean, gsl_stats_mean(values, 1, at->runs));
    expect(at, "the variance of node", node, found->sd * found->sd, variance_of(values, at->runs));
    expect(at, "the least of node", node, found->min, gsl_stats_min(values, 1, at->runs));
    expect(at, "the most of node", node, found->max, gsl_stats_max(values, 1, at->runs));
    expect(at, "the lowest run of node", node, (double)found->min_run,
           (double)gsl_stats_min_index(values, 1, at->runs) + 1);
    expect(at, "the highest run of node", node, (double)found->max_run,
           (double)gsl_stats_max_index(values, 1, at->runs) + 1);
    const size_t rank = (size_t)ceil(0.3 * (double)at->runs);
    double lowest[MANY_RUNS];
    gsl_sort_smallest(lowest, rank, values, 1, at->runs);
    if (at->runs < 1000)
        expect(at, "p30 of node", node, geevo_results_percentile(results, 0, node, 30),
               lowest[rank - 1]);
}

static void compare_results(const sample *at, const geevo_results *results, const record_book *book,
                            bool flows) {
    const rules *ruleset = rules_of(at->scenario, 0);
    expect(at, "the share ended of member", 0, geevo_results_ended(results, 0), book->ended);
    for (size_t i = 0; i < ruleset->node_count; i++) {
        if (!kind_has_amount(ruleset->nodes[i].kind))
            continue;
        compare_amounts(at, results, i, book->amounts + i * at->runs);
        if (flows)
            expect(at, "the trace of node", i, geevo_results_trace(results, 0, i, MIDDLE),
                   book->middle[i]);
    }
    for (size_t i = 0; flows && i < ruleset->edge_count; i++)
        expect(at, "the flow of edge", i,
               geevo_results_summary(results, 0, geevo_edge(i), GEEVO_IN)->mean, book->sent[i]);
}

static geevo_results *simulate(const sample *at, const geevo_program *program, unsigned threads,
                               bool trace, geevo_log *log) {
    geevo_simulate_options options = geevo_simulate_defaults();
    options.seed = at->seed;
    options.runs = at->runs;
    options.threads = threads;
    options.trace = trace;
    return geevo_simulate(program, &options, log);
}

static void expect_fault(const sample *at, const geevo_log *log, const record_book *book) {
    const char *message = last_message(log);
    const char *run = strstr(message, "run ");
    const char *step = strstr(message, "step ");
    if (!step)
        fail_test("economy %d:\n%sthe fault is '%s'", (int)at->seed, text_of(&at->text), message);
    expect(at, "the failing step of member", 0, strtod(step + 5, NULL), (double)book->failed_step);
    expect(at, "the failing run of member", 0, run ? strtod(run + 4, NULL) : 1,
           (double)book->failed_run);
}

static void lanes_agree(sample *at) {
    record_book book = run_plainly(at, 0);
    for (int flows = 0; flows <= 1; flows++) {
        geevo_log *log = geevo_log_create();
        geevo_program *program = trial_compile(at->scenario, STEPS, flows);
        geevo_results *results = simulate(at, program, 1, flows, log);
        expect(at, "the failure of member", 0, results == NULL, book.failed_run > 0);
        if (results)
            compare_results(at, results, &book, flows);
        else
            expect_fault(at, log, &book);
        geevo_results_destroy(results);
        geevo_program_destroy(program);
        geevo_log_destroy(log);
    }
    close_book(&book);
}

TEST(the_lanes_equal_the_plain_stepper) {
    for_random_economies(140, lanes_agree);
}

/* Every bit of every result, or the fault. */
static void describe(const sample *at, const char *vector, unsigned threads, text_buffer *out) {
    require(setenv("GEEVO_VECTOR", vector, 1) == 0);
    geevo_log *log = geevo_log_create();
    geevo_program *program = trial_compile(at->scenario, STEPS, false);
    geevo_results *results = simulate(at, program, threads, true, log);
    text_clear(out);
    text_add(out, last_message(log));
    for (size_t i = 0; results && i < rules_of(at->scenario, 0)->node_count; i++) {
        const geevo_summary *found = geevo_results_summary(results, 0, geevo_node(i), GEEVO_AMOUNT);
        if (found)
            text_format(out, "\n%a %a %a %a %d %d %a %a", found->mean, found->sd, found->min,
                        found->max, (int)found->min_run, (int)found->max_run,
                        geevo_results_percentile(results, 0, i, 90),
                        geevo_results_trace(results, 0, i, MIDDLE));
    }
    geevo_results_destroy(results);
    geevo_program_destroy(program);
    geevo_log_destroy(log);
    require(unsetenv("GEEVO_VECTOR") == 0);
}

static void machines_agree(sample *at) {
    static const char *const vectors[] = {"portable", "avx2", "avx512"};
    text_buffer first = {0};
    text_buffer other = {0};
    at->runs = at->seed % 7 == 2 ? 20001 : 333;
    for (unsigned i = 0; i < COUNT_OF(vectors); i++) {
        describe(at, vectors[i], i + 1, i == 0 ? &first : &other);
        if (i > 0 && strcmp(text_of(&first), text_of(&other)) != 0)
            fail_test("economy %d:\n%s%s\nbut with %s on %u threads\n%s", (int)at->seed,
                      text_of(&at->text), text_of(&first), vectors[i], i + 1, text_of(&other));
    }
    text_free(&first);
    text_free(&other);
}

TEST(threads_and_vector_width_change_nothing) {
    for_random_economies(20, machines_agree);
}

/* Every third knob and all parameters become inputs from 1 to 4. */
static size_t choose_inputs(const sample *at, program_input *inputs, size_t room) {
    size_t count = 0;
    for (size_t i = 0; i < at->scenario->knobs.count && count < room; i++) {
        const knob *turned = &at->scenario->knobs.items[i];
        const bool is_parameter = turned->element.part == GEEVO_NODE;
        const bool whole = is_parameter || (at->seed % 4 < RICH_FRACTIONAL && turned->value >= 1);
        if (is_parameter || (i % 3 == 0 && turned->written))
            inputs[count++] = (program_input){i, whole ? 1 : 0, 4, whole};
    }
    return count;
}

static void compare_setting(sample *at, const program_input *inputs, size_t count,
                            const batch_job *job, size_t row) {
    for (size_t i = 0; i < count; i++)
        require(
            scenario_turn_knob(at->scenario, inputs[i].knob, job->settings[row * count + i], NULL));
    record_book book = run_plainly(at, job->first_run);
    if (job->faults[row].happened)
        expect(at, "the failure of setting", row, book.failed_run > 0, true);
    /* The program may leave out a faulty formula on which its measure does not depend. */
    if (!book.failed_run)
        expect(at, "the mean of setting", row, job->estimates[row].value, book.story);
    close_book(&book);
}

static geevo_program *compile_story(const sample *at, const program_input *inputs, size_t count) {
    const rules *ruleset = rules_of(at->scenario, 0);
    const char *pool = geevo_economy_node_id(ruleset->economy, last_pool(ruleset));
    text_buffer story = {0};
    text_format(&story, STORY, pool, pool, pool, pool);
    const measure_request wanted = measure_anywhere(text_of(&story));
    const compile_request request = {.steps = STEPS,
                                     .measures = &wanted,
                                     .measure_count = 1,
                                     .inputs = inputs,
                                     .input_count = count};
    geevo_program *program = program_compile(at->scenario, &request, NULL);
    require(program);
    text_free(&story);
    return program;
}

static void inputs_agree(sample *at) {
    program_input inputs[MAX_INPUTS];
    double settings[SETTINGS * MAX_INPUTS];
    const size_t count = choose_inputs(at, inputs, MAX_INPUTS);
    for (size_t i = 0; i < SETTINGS * count; i++)
        settings[i] = (double)(1 + (at->seed + i * i / 3) % 4) / (inputs[i % count].whole ? 1 : 5);
    geevo_program *program = compile_story(at, inputs, count);
    batch *runner = batch_create(program, 1, NULL);
    geevo_estimate estimates[SETTINGS];
    run_fault faults[SETTINGS];
    at->runs = at->runs > 1000 ? 601 : 11;
    const batch_job job = {.settings = settings,
                           .count = SETTINGS,
                           .seed = at->seed,
                           .first_run = 1000,
                           .runs = at->runs,
                           .estimates = estimates,
                           .faults = faults};
    require(runner && batch_measure(runner, &job, NULL));
    for (size_t row = 0; row < SETTINGS; row++)
        compare_setting(at, inputs, count, &job, row);
    batch_destroy(runner);
    geevo_program_destroy(program);
}

TEST(inputs_give_what_constants_give) {
    for_random_economies(120, inputs_agree);
}

/* As in a grid, some inputs change from point to point, and the others now and then. */
static void grid_agrees(sample *at) {
    program_input inputs[MAX_INPUTS];
    double settings[GRID_POINTS * MAX_INPUTS];
    const size_t count = choose_inputs(at, inputs, MAX_INPUTS);
    geevo_program *program = compile_story(at, inputs, count);
    for (size_t i = 0; i < GRID_POINTS * count; i++) {
        const size_t input = i % count;
        const size_t turn = i / count / (input % 2 ? 1 : 7) + input;
        settings[i] = (double)(1 + turn % 4) / (inputs[input].whole ? 1 : 5);
    }
    batch *runner = batch_create(program, 1, NULL);
    geevo_estimate estimates[GRID_POINTS];
    run_fault faults[GRID_POINTS];
    at->runs = 101;
    const batch_job job = {.settings = settings,
                           .count = GRID_POINTS,
                           .seed = at->seed,
                           .first_run = 1000,
                           .runs = at->runs,
                           .estimates = estimates,
                           .faults = faults};
    require(runner && batch_measure(runner, &job, NULL));
    for (size_t row = 1; row < GRID_POINTS; row += 7)
        compare_setting(at, inputs, count, &job, row);
    batch_destroy(runner);
    geevo_program_destroy(program);
}

TEST(settings_that_share_a_block_keep_their_own_results) {
    for_random_economies(30, grid_agrees);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lanes_equal_the_plain_stepper),
        cmocka_unit_test(threads_and_vector_width_change_nothing),
        cmocka_unit_test(inputs_give_what_constants_give),
        cmocka_unit_test(settings_that_share_a_block_keep_their_own_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
