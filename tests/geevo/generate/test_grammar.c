/* Graph rewriting, and the two shipped grammars. */
#include "tests/geevo/generate/json_text.h"

#include "sim/model/economy.h"
#include "tests/geevo/generate/plain_graph.h"
#include "tests/oracle/trial.h"

#include <stdio.h>
#include <unistd.h>

static geevo_economy *derive(const char *body, uint64_t seed, geevo_log *log) {
    const json_path path = json_path_of("\"geevo.grammar\": 1", body);
    geevo_generate_options options = geevo_generate_defaults();
    options.grammar = path.text;
    options.seed = seed;
    geevo_economy *graph = generate_one(&options, NULL, log);
    require(unlink(path.text) == 0);
    return graph;
}

static const char *datum_of(const geevo_economy *graph, size_t node, const char *name) {
    const char *text = geevo_economy_get(graph, geevo_node(node), name);
    return text ? text : "";
}

static void assert_edges(const geevo_economy *graph, const char *expected) {
    char edges[200] = "";
    require(graph);
    for (size_t i = 0; i < graph->edges.count; i++)
        (void)snprintf(edges + strlen(edges), sizeof edges - strlen(edges), "%s>%s ",
                       graph->nodes.items[graph->edges.items[i].from].id,
                       graph->nodes.items[graph->edges.items[i].to].id);
    assert_string_equal(edges, expected);
}

TEST(a_rule_drops_relabels_removes_and_adds) {
    geevo_economy *graph = derive(
        "'start': {'nodes': {'o': 'outer', 'a': 'A', 'b': 'B', 'c': 'C'},"
        "  'edges': [['o', 'a'], ['a', 'b'], ['b', 'a'], ['b', 'c'], ['o', 'c'], ['b', 'o']]},"
        "'rules': [{'left': {'nodes': {'x': 'A', 'y': '*', 'z': 'C'}, 'edges': [['x', 'y'], ['y', "
        "'z']]},"
        "  'right': {'nodes': {'x': 'done', 'y': '*', 'n': {'kind': 'new', 'label': 'no. {n}'}},"
        "    'edges': [['x', 'n'], ['n', 'y']]}}]",
        1, NULL);
    assert_edges(graph, "outer1>done1 B1>outer1 done1>new1 new1>B1 ");
    assert_int_equal(graph->nodes.count, 4);
    assert_string_equal(datum_of(graph, 3, "label"), "no. 1");
    geevo_economy_destroy(graph);
}

TEST(direction_matters_only_in_a_directed_grammar) {
#define TURNED                                                                                     \
    "'start': {'nodes': {'a': 'A', 'b': 'B'}, 'edges': [['a', 'b']]},"                             \
    "'rules': [{'left': {'nodes': {'a': 'A', 'b': 'B'}, 'edges': [['b', 'a']]},"                   \
    "  'right': {'nodes': {'a': 'C', 'b': 'D'}, 'edges': [['a', 'b']]}}]"
    geevo_economy *directed = derive(TURNED, 1, NULL);
    geevo_economy *undirected = derive("'directed': false," TURNED, 1, NULL);
    assert_edges(directed, "A1>B1 ");
    assert_edges(undirected, "C1>D1 ");
    geevo_economy_destroy(directed);
    geevo_economy_destroy(undirected);
}

TEST(spaces_around_a_kind_do_not_count) {
    geevo_economy *graph =
        derive("'start': {'nodes': {'a': ' A', 'b': 'B '}, 'edges': [['a', 'b']]},"
               "'rules': [{'left': {'nodes': {'a': 'A ', 'b': ' * '}, 'edges': [['a', 'b']]},"
               "  'right': {'nodes': {'a': ' C ', 'b': '*'}, 'edges': [['b', 'a']]}}]",
               1, NULL);
    assert_edges(graph, "B1>C1 ");
    geevo_economy_destroy(graph);
}

TEST(right_sides_come_up_by_their_weights) {
    geevo_economy *graph =
        derive("'start': {'nodes': {'s': 'seed'}},"
               "'rules': [{'limit': 4000, 'left': {'nodes': {'s': 'seed'}}, 'right': ["
               "  {'weight': 3, 'nodes': {'s': '*', 'n': 'often'}}, {'nodes': {'s': '*', 'n': "
               "'seldom'}}]}]",
               1, NULL);
    require(graph);
    size_t often = 0;
    for (size_t node = 0; node < graph->nodes.count; node++)
        often += strcmp(datum_of(graph, node, "kind"), "often") == 0;
    assert_int_equal(graph->nodes.count, 4001);
    assert_near(often, 3000, 4 * sqrt(4000 * 0.75 * 0.25));
    geevo_economy_destroy(graph);
}

TEST(faulty_and_endless_grammars_are_refused) {
#define START "'start': {'nodes': {'a': 'A'}},\n"
#define LEFT "'left': {'nodes': {'a': 'A'}}"
    static const struct {
        const char *body, *message;
        size_t line;
    } CASES[] = {
        {START "'rules': [{" LEFT ", 'right': {'nodes': {'a': 'A'}}}]", "limit of 200000 rewrites",
         0},
        {START "'rules': [{" LEFT ", 'right': {'nodes': {'a': 'A', 'b': 'A'}}}]", "100000 nodes",
         0},
        {START "'rules': [{" LEFT ", 'right': {'nodes': {'a': 'B'},\n'edges': [['a', 'z']]}}]",
         "names 'z'", 4},
        {START "'rules': [{" LEFT ", 'right': {'nodes': {'b': '*'}}}]", "no kind to keep", 3},
        {START "'rules': [{" LEFT ", 'right': {'weight': 0, 'nodes': {}}}]", "above 0", 3},
        {START "'rules': [{" LEFT "}]", "needs a \"right\" side", 3},
        {START "'rules': [{'left': {'nodes': {'a': 'a'}}, 'right': {'nodes': {}}}]", "spelling", 3},
        {START "'symbols': ['B'], 'rules': [{" LEFT ", 'right': {'nodes': {'a': 'B'}}}]",
         "no rule rewrites", 3},
        {START "'constraints': 'set1', 'rules': [{" LEFT ", 'right': {'nodes': {'a': 'U'}}}]",
         "needs at least one V", 0},
        {START "'symbols': ['A'], 'rules': [{" LEFT
               ", 'right': {'nodes': {'a': 'pool', 's': 'source'}, 'edges': [['a', 's']]}}]",
         "nothing may flow into a source", 0},
        {START "'constraints': 'paper', 'rules': [{" LEFT ", 'right': [{'nodes': {'a': 'pool'}},\n"
               "{'nodes': {'a': 'pool.'}}]}]",
         "no rule rewrites 'pool.'", 4},
        {START "'symbols': ['A'], 'rules': [{" LEFT ", 'right': [{'nodes': {'a': 'pool'}},\n"
               "{'nodes': {'a': 'POOL'}}]}]",
         "'POOL' is spelt 'pool' in line 3", 4},
        {START "'rules': []", "at least one", 3},
    };
    geevo_log *log = geevo_log_create();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        geevo_log_clear(log);
        assert_null(derive(CASES[i].body, 1, log));
        assert_logged(log, CASES[i].message);
        assert_int_equal(logged(log, CASES[i].message)->line, CASES[i].line);
    }
    geevo_log_destroy(log);
}

enum { MAX_ROOMS = 100 };

/* Marks what can be reached from `node` without entering `barred`. */
static void walk(const geevo_economy *graph, size_t node, size_t barred, bool *reached) {
    reached[node] = true;
    for (size_t i = 0; i < graph->edges.count; i++) {
        const record *edge = &graph->edges.items[i];
        if (edge->from == node && edge->to != barred && !reached[edge->to])
            walk(graph, edge->to, barred, reached);
    }
}

static void assert_key_comes_first(const geevo_economy *graph, size_t key, size_t lock) {
    bool before[MAX_ROOMS] = {false};
    bool after[MAX_ROOMS] = {false};
    walk(graph, geevo_economy_find_node(graph, "start1"), lock, before);
    walk(graph, lock, GEEVO_NONE, after);
    assert_string_equal(datum_of(graph, key, "kind"), "key");
    assert_true(before[key] && !after[key] && after[geevo_economy_find_node(graph, "goal1")]);
}

TEST(every_key_of_a_dungeon_comes_before_its_lock) {
    geevo_generate_options options = geevo_generate_defaults();
    options.grammar = "dungeon";
    for (options.seed = 0; options.seed < 80; options.seed++) {
        options.nodes = (geevo_range){7 + options.seed, 7 + options.seed};
        geevo_economy *graph = generate_one(&options, NULL, NULL);
        require(graph);
        assert_int_equal(graph->nodes.count, options.nodes.min);
        size_t unopened = 0;
        for (size_t node = 0; node < graph->nodes.count; node++)
            unopened += strcmp(datum_of(graph, node, "kind"), "lock") == 0;
        assert_true(unopened > 0);
        for (size_t i = 0; i < graph->edges.count; i++)
            if (geevo_economy_get(graph, geevo_edge(i), "label")) {
                assert_key_comes_first(graph, graph->edges.items[i].from, graph->edges.items[i].to);
                unopened--;
            }
        assert_int_equal(unopened, 0);
        geevo_economy_destroy(graph);
    }
}

TEST(the_economy_grammar_obeys_the_papers_table) {
    geevo_generate_options options = geevo_generate_defaults();
    geevo_log *log = geevo_log_create();
    options.method = "grammar";
    bool seen[PLAIN_TYPES] = {false};
    for (options.seed = 0; options.seed < 50; options.seed++) {
        geevo_economy *economy = generate_one(&options, NULL, log);
        require(economy);
        const plain_graph graph = plain_read(&TABLE_4_3, economy);
        assert_true(graph.size >= 8 && plain_valid(&TABLE_4_3, &graph) && plain_live(&graph));
        for (int node = 0; node < graph.size; node++)
            seen[graph.type[node]] = true;
        geevo_economy_destroy(economy);
    }
    assert_true(seen[GATE] && seen[CONVERTER] && seen[DRAIN]);
    assert_int_equal(geevo_log_count(log), 0);
    geevo_log_destroy(log);
}

static geevo_economy *grow(size_t nodes, const char *constraints, geevo_log *log) {
    geevo_generate_options options = geevo_generate_defaults();
    options.grammar = "economy";
    options.constraints = constraints;
    options.nodes = (geevo_range){nodes, nodes};
    geevo_economy *economy = generate_one(&options, NULL, log);
    require(economy && economy->nodes.count == nodes);
    return economy;
}

static void assert_all_work(const geevo_economy *economy, int64_t steps) {
    geevo_scenario *scenario = geevo_scenario_create();
    require(geevo_scenario_add(scenario, economy, "grown", NULL));
    geevo_program *program = trial_compile(scenario, steps, true);
    geevo_run *run = geevo_run_create(program, 1, 1, NULL);
    for (int64_t step = 0; step < steps; step++)
        require(run && geevo_run_step(run, NULL));
    for (size_t node = 0; node < economy->nodes.count; node++) {
        const char *kind = datum_of(economy, node, "kind");
        const geevo_quantity work = strstr(kind, "converter") ? GEEVO_FIRED : GEEVO_IN;
        if (work == GEEVO_FIRED || strstr(kind, "pool"))
            assert_true(geevo_run_value(run, 0, geevo_node(node), work) > 0);
    }
    geevo_run_destroy(run);
    geevo_program_destroy(program);
    geevo_scenario_destroy(scenario);
}

/* With the shipped constraints it gets no trial; with the same from a file, one that ends early. */
TEST(a_deep_economy_is_live_with_or_without_a_trial) {
    static const char *const CONSTRAINTS[] = {NULL, "examples/constraints/paper.json"};
    geevo_log *log = geevo_log_create();
    for (size_t i = 0; i < COUNT_OF(CONSTRAINTS); i++) {
        geevo_economy *economy = grow(2500, CONSTRAINTS[i], log);
        assert_all_work(economy, 150);
        geevo_economy_destroy(economy);
    }
    assert_int_equal(geevo_log_count(log), 0);
    geevo_log_destroy(log);
}

/* A chain of 400 recipes, whose last converter is given `data`. */
#define DEEP_CHAIN(data)                                                                           \
    "'constraints': 'paper', 'symbols': ['Need'], 'size': {'min': 804, 'max': 804},"               \
    "'start': {'nodes': {'n': 'Need', 'c': 'converter', 'p': 'pool', 'e': {'kind': "               \
    "'converter'" data "},"                                                                        \
    "  'q': 'pool'}, 'edges': [['n', 'c'], ['c', 'p'], ['p', 'e'], ['e', 'q']]},"                  \
    "'rules': [{'limit': 399, 'weight': 1e6, 'left': {'nodes': {'n': 'Need'}},"                    \
    "  'right': {'nodes': {'n': 'pool', 'c': 'converter', 'a': 'Need'},"                           \
    "    'edges': [['a', 'c'], ['c', 'n']]}},"                                                     \
    "  {'left': {'nodes': {'n': 'Need'}},"                                                         \
    "    'right': {'nodes': {'n': 'pool', 's': 'source'}, 'edges': [['s', 'n']]}}]"

TEST(a_deep_economy_with_more_than_labels_is_still_tried) {
    geevo_log *log = geevo_log_create();
    geevo_economy *sound = derive(DEEP_CHAIN(", 'label': 'last'"), 1, log);
    assert_non_null(sound);
    assert_null(derive(DEEP_CHAIN(", 'when': '1 / (step - 20)'"), 1, log));
    assert_logged(log, "does not run: at step 20");
    geevo_economy_destroy(sound);
    geevo_log_destroy(log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rule_drops_relabels_removes_and_adds),
        cmocka_unit_test(direction_matters_only_in_a_directed_grammar),
        cmocka_unit_test(spaces_around_a_kind_do_not_count),
        cmocka_unit_test(right_sides_come_up_by_their_weights),
        cmocka_unit_test(faulty_and_endless_grammars_are_refused),
        cmocka_unit_test(every_key_of_a_dungeon_comes_before_its_lock),
        cmocka_unit_test(the_economy_grammar_obeys_the_papers_table),
        cmocka_unit_test(a_deep_economy_is_live_with_or_without_a_trial),
        cmocka_unit_test(a_deep_economy_with_more_than_labels_is_still_tried),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
