/* Reading sets of constraints, and holding graphs against them. */
#include "tests/support/testing.h"

#include "geevo/generate/constraints.h"
#include "geevo/generate/shipped.h"
#include "sim/base/rng.h"
#include "tests/geevo/generate/plain_graph.h"

#define HEAD "{\"geevo.constraints\": 1,\n"
#define NEWER "{\"geevo.constraints\": 2,\n"

static geevo_economy *economy_of(const plain_rules *table, const plain_graph *graph) {
    geevo_economy *economy = geevo_economy_create("made.graphml");
    for (int node = 0; node < graph->size; node++) {
        const char id[] = {(char)('a' + node), '\0'};
        require(economy_add_node_at(economy, id, 10 + (size_t)node, NULL) != GEEVO_NONE);
        require(geevo_economy_set(economy, geevo_node((size_t)node), "kind",
                                  table->names[graph->type[node]]));
    }
    for (size_t from = 0; from < (size_t)graph->size; from++)
        for (size_t to = 0; to < (size_t)graph->size; to++)
            if (graph->edge[from][to])
                require(economy_add_edge_at(economy, NULL, from, to, 100 + from, NULL) !=
                        GEEVO_NONE);
    return economy;
}

typedef struct comparison {
    const plain_rules *table;
    constraints *set;
    rng rng;
    size_t verdicts[2];
} comparison;

/* Graphs one edge away from a valid one are those on which a check is most easily wrong. */
static bool compare_neighbour(const plain_graph *valid, void *context) {
    comparison *both = context;
    plain_graph graph = *valid;
    const size_t from = rng_below(&both->rng, (size_t)graph.size);
    graph.edge[from][rng_below(&both->rng, (size_t)graph.size)] ^= true;
    geevo_economy *economy = economy_of(both->table, &graph);
    const bool expected = plain_valid(both->table, &graph);
    assert_int_equal(constraints_check(both->set, economy, NULL), expected);
    both->verdicts[expected]++;
    geevo_economy_destroy(economy);
    return false;
}

TEST(the_check_agrees_with_a_plain_one) {
    for (size_t i = 0; i <= COUNT_OF(FIVE_SETS); i++) {
        const plain_rules *table = i ? &FIVE_SETS[i - 1] : &TABLE_4_3;
        comparison both = {table, constraints_load(table->set, NULL), rng_from(i), {0, 0}};
        for (int counts[PLAIN_TYPES] = {0}; plain_next_mix(counts, table->type_count, 6);)
            (void)plain_each(table, counts, compare_neighbour, &both);
        assert_true(both.verdicts[false] > 0 && both.verdicts[true] > 0);
        constraints_destroy(both.set);
    }
}

TEST(each_fault_of_a_graph_has_its_line) {
    plain_graph graph = {4, {SOURCE, GATE, DRAIN, POOL}, {{0, 1}, {0, 0, 1}}};
    geevo_economy *economy = economy_of(&TABLE_4_3, &graph);
    constraints *set = constraints_load("paper", NULL);
    geevo_log *log = geevo_log_create();
    assert_false(constraints_check(set, economy, log));
    static const struct {
        const char *text;
        size_t line;
    } FAULTS[] = {{"gate may not have drain as output, only pool or converter", 101},
                  {"it has 1 output, and each gate needs at least 2", 11},
                  {"it has 0 inputs, and each pool needs at least 1", 13},
                  {"must be connected", 13}};
    assert_int_equal(geevo_log_count(log), COUNT_OF(FAULTS));
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        assert_logged(log, FAULTS[i].text);
        assert_int_equal(logged(log, FAULTS[i].text)->line, FAULTS[i].line);
    }
    geevo_log_destroy(log);
    constraints_destroy(set);
    geevo_economy_destroy(economy);
}

TEST(only_the_papers_table_makes_economies) {
    for (size_t i = 0; i < SHIPPED_CONSTRAINTS.count; i++) {
        constraints *set = constraints_load(SHIPPED_CONSTRAINTS.files[i].name, NULL);
        require(set);
        assert_int_equal(set->economy, strcmp(set->name, "paper") == 0);
        constraints_destroy(set);
    }
}

TEST(a_faulty_set_is_refused_with_its_line) {
    static const struct {
        const char *text, *message;
        size_t line;
    } CASES[] = {
        {HEAD "\"types\": {\"U\": [\"U\"],\n\"V\": [\"U\", \"V\", \"W\"],\n\"W\": [\"V\"]}}",
         "V requires U as neighbour, but U does not allow V", 3},
        {HEAD "\"types\": {\"A\":\n{\"neighbours\": {\"min\": 3, \"max\": 2}}}}", "at least 3", 3},
        {HEAD "\"types\": {\"A\": {\"neighbours\": {\n\"min\": -1}}}}", "whole number", 3},
        {HEAD "\"types\": {\"A\": [\"A\",\n\n\"B\"]}}", "'B' is no type of this set", 4},
        {HEAD "\"types\": {\"A\":\n{\"out\": {}}}}", "undirected set has no \"out\"", 3},
        {HEAD
         "\"directed\": true, \"types\": {\"A\": {\"in\": {\"max\": 0},\n\"out\": {\"min\": 1}}}}",
         "no type is allowed", 3},
        {HEAD "\"types\": {\"A\": [],\n\"a\": []}}", "declared twice", 3},
        {HEAD "\"types\": {\"A\": [],\n}}", "comma before the bracket", 3},
        {HEAD "// mine\n\"types\": {}}", "JSON has no comments", 2},
        {HEAD "\"types\": {}}", "a rule for each type", 2},
        {HEAD "\"types\": {\"A\": {\"count\":\n1}}}", "came with version 2", 3},
        {NEWER "\"types\": {\"A\": {\"count\":\n{\"min\": 2, \"max\": 1}}}}", "is below its", 3},
        {NEWER "\"types\": {\"A\": {\"reachable_from\":\n\"B\"}}}", "'B' is no type", 3},
        {NEWER "\"types\": {\"A\": [],\n\"B\": {\"reachable_from\": \"A\"}}}",
         "no allowed edges lead there", 3},
        {"{\"geevo.constraints\": 3}", "reads only up to version 2", 1},
        {"[]", "starts with \"geevo.constraints\": 2", 1},
    };
    geevo_log *log = geevo_log_create();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        geevo_log_clear(log);
        assert_null(constraints_parse(CASES[i].text, "set.json", log));
        assert_logged(log, CASES[i].message);
        assert_int_equal(logged(log, CASES[i].message)->line, CASES[i].line);
    }
    geevo_log_destroy(log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_check_agrees_with_a_plain_one),
        cmocka_unit_test(each_fault_of_a_graph_has_its_line),
        cmocka_unit_test(only_the_papers_table_makes_economies),
        cmocka_unit_test(a_faulty_set_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
