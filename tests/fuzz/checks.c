#include "tests/fuzz/fuzz.h"

#include "geevo/goals/verdict.h"
#include "io/file/elements.h"
#include "io/format/format.h"
#include "io/picture/picture.h"
#include "sim/check/check.h"
#include "sim/model/scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void fuzz_fail(const char *property, const geevo_log *log, const char *text) {
    (void)fprintf(stderr, "does not hold: %s\n%s\n", property, text ? text : "");
    for (size_t i = 0; i < geevo_log_count(log); i++)
        (void)fprintf(stderr, "%s\n", geevo_log_message(log, i)->text);
    abort();
}

geevo_economy *fuzz_read(const uint8_t *data, size_t size) {
    geevo_log *log = geevo_log_create();
    geevo_economy *economy = geevo_read_bytes((const char *)data, size, "input", log);
    if (!economy != (log_error_count(log) > 0))
        fuzz_fail("a file is refused just when there is an error", log, NULL);
    geevo_log_destroy(log);
    /* An input must not make the fuzzer read files. */
    if (economy)
        economy->load_sheet = NULL;
    return economy;
}

geevo_scenario *fuzz_scenario(const geevo_economy *economy) {
    geevo_scenario *scenario = geevo_scenario_create();
    if (geevo_scenario_add(scenario, economy, "game", NULL))
        return scenario;
    geevo_scenario_destroy(scenario);
    return NULL;
}

static bool same_datum(const geevo_economy *a, const geevo_economy *b, geevo_element element,
                       const char *name) {
    return elements_agree(name, economy_text(a, element, name), economy_text(b, element, name));
}

/* Labels are left out: one that spells out data is rightly spent by a second reading. */
static bool same_economy(const geevo_economy *a, const geevo_economy *b) {
    static const char *const names[] = {"kind", "weight", "formula", "initial", "capacity", "when"};
    if (a->nodes.count != b->nodes.count || a->edges.count != b->edges.count)
        return false;
    for (size_t i = 1; i < elements_count(a); i++) {
        const geevo_element element = elements_at(a, i);
        if (economy_view(a, element)->from != economy_view(b, element)->from ||
            economy_view(a, element)->to != economy_view(b, element)->to)
            return false;
        for (size_t n = 0; n < COUNT_OF(names); n++)
            if (!same_datum(a, b, element, names[n]))
                return false;
    }
    return true;
}

static void read_back(const geevo_economy *economy, const text_buffer *written, bool is_sound) {
    geevo_log *log = geevo_log_create();
    geevo_economy *again = geevo_read_bytes(text_of(written), written->length, "written", log);
    if (is_sound && !(again && same_economy(economy, again)))
        fuzz_fail("what was written reads back the same", log, text_of(written));
    geevo_economy_destroy(again);
    geevo_log_destroy(log);
}

/* The one reason for which a writer may refuse what was read. */
static bool blames_control_characters(const geevo_log *log) {
    const size_t count = geevo_log_count(log);
    return count && strstr(geevo_log_message(log, count - 1)->text, "control characters");
}

/* A format of NULL is the picture. */
static void write_as(const geevo_economy *economy, const char *format, bool is_sound) {
    geevo_log *log = geevo_log_create();
    text_buffer written = {0};
    if (format ? format_write(format_named(format, NULL), economy, &written, log)
               : picture_draw(economy, PICTURE_DOT, &(picture_options){.before = economy}, &written,
                              log))
        read_back(economy, &written, is_sound);
    else if (!blames_control_characters(log))
        fuzz_fail("what was read can be written", log, format);
    text_free(&written);
    geevo_log_destroy(log);
}

static void write_all(const geevo_economy *economy, bool is_sound) {
    write_as(economy, "graphml", is_sound);
    write_as(economy, "dot", is_sound);
    write_as(economy, NULL, is_sound);
}

void fuzz_round_trips(geevo_economy *economy) {
    geevo_scenario *scenario = fuzz_scenario(economy);
    const bool is_sound = scenario != NULL;
    geevo_scenario_destroy(scenario);
    write_all(economy, is_sound);
    for (size_t i = 0; i < economy->edges.count; i += 2)
        if (!economy_text(economy, geevo_edge(i), "label"))
            (void)geevo_economy_set(economy, geevo_edge(i), elements_amount_name(economy, i),
                                    "2.5");
    const size_t added = geevo_economy_add_node(economy, "added node", NULL);
    if (added != GEEVO_NONE) {
        (void)geevo_economy_set(economy, geevo_node(added), "kind", "drain");
        (void)geevo_economy_add_edge(economy, 0, added, NULL);
    }
    write_all(economy, is_sound);
}

geevo_scenario *fuzz_sample_scenario(void) {
    static const char *const nodes[][4] = {{"mine", "source"},
                                           {"gold", "pool", "initial", "3"},
                                           {"buy", "converter"},
                                           {"roll", "gate"},
                                           {"gems", "pool"},
                                           {"loss", "drain"},
                                           {"price", "parameter", "value", "2"},
                                           {"xp", "table", "values", "1, 2, 4"},
                                           {"worth", "register", "formula", "gold + gems"}};
    static const size_t edges[][2] = {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {3, 5}};
    geevo_economy *economy = geevo_economy_create("game.graphml");
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        const geevo_element node = geevo_node(geevo_economy_add_node(economy, nodes[i][0], NULL));
        (void)geevo_economy_set(economy, node, "kind", nodes[i][1]);
        (void)geevo_economy_set(economy, node, nodes[i][2], nodes[i][3]);
    }
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        (void)geevo_economy_add_edge(economy, edges[i][0], edges[i][1], NULL);
    geevo_scenario *scenario = fuzz_scenario(economy);
    geevo_economy_destroy(economy);
    if (!scenario)
        fuzz_fail("the sample is sound", NULL, NULL);
    return scenario;
}

void fuzz_simulate(const geevo_scenario *scenario, const char *measure) {
    geevo_compile_options compiling = geevo_compile_defaults();
    compiling.steps = 6;
    compiling.flows = !measure;
    compiling.measures = &measure;
    compiling.measure_count = measure != NULL;
    geevo_simulate_options running = geevo_simulate_defaults();
    running.runs = 3;
    running.threads = 1;
    running.trace = true;
    geevo_log *log = geevo_log_create();
    geevo_program *program = geevo_compile(scenario, &compiling, log);
    geevo_results *results = program ? geevo_simulate(program, &running, log) : NULL;
    if (!results != (log_error_count(log) > 0))
        fuzz_fail("a simulation fails just when there is an error", log, measure);
    geevo_results_destroy(results);
    geevo_program_destroy(program);
    geevo_log_destroy(log);
}

void fuzz_check_and_simulate(const geevo_scenario *scenario) {
    findings_destroy(check_rules(scenario->members.items[0].rules, NULL));
    fuzz_simulate(scenario, NULL);
}

void fuzz_judge(const geevo_scenario *scenario, const char *text) {
    goal_set set = {.tolerance = 0.05};
    geevo_simulate_options options = geevo_simulate_defaults();
    options.runs = 3;
    options.threads = 1;
    goal_verdict *verdicts =
        goal_set_add(&set, text, NULL) ? memory_zeroed(set.goals.count, sizeof *verdicts) : NULL;
    const compile_request request = {
        .steps = 6, .measures = set.measures.items, .measure_count = set.measures.count};
    geevo_program *program = verdicts ? program_compile(scenario, &request, NULL) : NULL;
    if (program)
        geevo_results_destroy(goal_set_judge(&set, program, &options, false, NULL, verdicts, NULL));
    geevo_program_destroy(program);
    free(verdicts);
    goal_set_free(&set);
}

const char *fuzz_file(const uint8_t *data, size_t size) {
    static FILE *file;
    static char path[32];
    file = file ? file : tmpfile();
    if (!file || ftruncate(fileno(file), 0) != 0 ||
        (size && pwrite(fileno(file), data, size, 0) != (ssize_t)size))
        fuzz_fail("a temporary file can be written", NULL, NULL);
    (void)snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    return path;
}
