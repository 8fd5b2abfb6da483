/* What version 2 adds to grammars: ranges, word lists, roles, and rules that only add. */
#include "tests/geevo/generate/json_text.h"

#include "sim/model/economy.h"

#include <geevo/generate.h>

#define GRAMMAR "\"geevo.grammar\": 2"
#define KEEP "'rules': [{'limit': 0, 'left': {'nodes': {'x': '*'}}, 'add': {}}]"

static geevo_economy *derive_with(const char *head, const char *body, const char *theme,
                                  uint64_t seed, geevo_log *log) {
    const json_path path = json_path_of(head, body);
    geevo_generate_options options = geevo_generate_defaults();
    options.grammar = path.text;
    options.theme = theme;
    options.seed = seed;
    geevo_generator *generator = geevo_generator_create(&options, log);
    geevo_economy *graph = generator ? geevo_generator_next(generator, log) : NULL;
    geevo_generator_destroy(generator);
    require(unlink(path.text) == 0);
    return graph;
}

static geevo_economy *derive(const char *body, uint64_t seed) {
    geevo_economy *graph = derive_with(GRAMMAR, body, NULL, seed, NULL);
    require(graph);
    return graph;
}

static size_t place_among(const char *text, const char *const *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(text, values[i]) == 0)
            return i;
    fail_test("'%s' is none of the values", text);
    return 0;
}

TEST(a_range_gives_each_of_its_values_and_no_other) {
    static const char *const VALUES[3][3] = {
        {"2", "3", "4"}, {"0.1", "0.2", "0.3"}, {"1 + 10", "1 + 15", "1 + 20"}};
    size_t seen[3][3] = {{0}};
    for (uint64_t seed = 1; seed <= 60; seed++) {
        geevo_economy *graph = derive(
            "'start': {'nodes': {'a': 'A', 'b': 'B'}, 'edges': [['a', 'b', {'weight': '2..4'}],"
            "['a', 'b', {'weight': '{0.1..0.3}'}], ['a', 'b', {'weight': '1 + "
            "{10..22:5}'}]]}," KEEP,
            seed);
        for (size_t edge = 0; edge < 3; edge++)
            seen[edge][place_among(geevo_economy_get(graph, geevo_edge(edge), "weight"),
                                   VALUES[edge], 3)]++;
        geevo_economy_destroy(graph);
    }
    for (size_t i = 0; i < 9; i++)
        assert_in_range(seen[i / 3][i % 3], 8, 32);
}

TEST(words_are_used_up_before_one_comes_again) {
    for (uint64_t seed = 1; seed <= 10; seed++) {
        geevo_economy *graph =
            derive("'words': {'w': ['Iron Ore', 'wood']}, 'start': {'nodes': {"
                   "'d': {'kind': 'A', 'label': 'cut {@a}'}, 'a': {'kind': 'A', 'label': '{w}'},"
                   "'b': {'kind': 'A', 'label': '{w}'}, 'c': {'kind': 'A', 'label': '{w}'}}}," KEEP,
                   seed);
        const bool ore_is_first = strcmp(economy_label(graph, 1), "Iron Ore") == 0;
        assert_string_equal(geevo_economy_node_id(graph, 0),
                            ore_is_first ? "cut_iron_ore" : "cut_wood");
        assert_string_equal(geevo_economy_node_id(graph, 2), ore_is_first ? "wood" : "iron_ore");
        (void)place_among(economy_label(graph, 3), (const char *const[]){"Iron Ore 2", "wood 2"},
                          2);
        geevo_economy_destroy(graph);
    }
}

TEST(a_formula_names_a_node_as_it_must_be_written) {
    geevo_economy *graph =
        derive("'roles': {'Stock': 'pool'}, 'start': {'nodes': {'s': 'source',"
               "'p': {'kind': 'Stock', 'label': 'Step', 'description': '{{{@p}}'}},"
               "'edges': [['s', 'p', {'weight': '1 + {@p}'}]]}," KEEP,
               1);
    assert_string_equal(geevo_economy_get(graph, geevo_edge(0), "weight"), "1 + \"step\"");
    assert_string_equal(geevo_economy_get(graph, geevo_node(1), "description"), "{Step}");
    assert_string_equal(geevo_economy_get(graph, geevo_node(1), "kind"), "pool");
    geevo_economy_destroy(graph);
}

/* Three nodes have six ordered pairs, and the rule stops when each has its edge. */
TEST(a_rule_that_adds_keeps_all_and_doubles_no_edge) {
    geevo_economy *graph = derive(
        "'start': {'nodes': {'a': 'A', 'b': 'A', 'c': 'A'}, 'edges': [['a', 'b', {'name': "
        "'first'}]]},"
        "'rules': [{'left': {'nodes': {'x': 'A', 'y': 'A'}}, 'add': {'edges': [['x', 'y']]}}]",
        1);
    assert_int_equal(graph->edges.count, 6);
    assert_string_equal(geevo_economy_get(graph, geevo_edge(0), "name"), "first");
    geevo_economy_destroy(graph);
}

TEST(a_theme_comes_before_the_grammar_and_the_default_after) {
    const json_path theme =
        json_path_of("\"geevo.theme\": 1", "'words': {'a': ['given'],\n'bb': ['x']}");
    geevo_log *log = geevo_log_create();
    geevo_economy *graph =
        derive_with(GRAMMAR,
                    "'words': {'a': ['own'], 'b': ['own']}, 'start': {'nodes': {"
                    "'a': {'kind': 'A', 'label': '{a}'}, 'b': {'kind': 'A', 'label': '{b}'}, 'c': "
                    "{'kind': 'A', 'label': '{energy}'}}}," KEEP,
                    theme.text, 1, log);
    require(graph && unlink(theme.text) == 0);
    assert_string_equal(economy_label(graph, 0), "given");
    assert_string_equal(economy_label(graph, 1), "own");
    (void)place_among(economy_label(graph, 2), (const char *const[]){"stamina", "vigour"}, 2);
    assert_logged(log, "reads no list 'bb'; did you mean 'b'");
    assert_int_equal(logged(log, "'bb'")->line, 3);
    geevo_economy_destroy(graph);
    geevo_log_destroy(log);
}

TEST(in_version_1_braces_stay_text) {
    geevo_economy *graph = derive_with(
        "\"geevo.grammar\": 1",
        "'start': {'nodes': {'a': {'kind': 'A', 'label': '{1..3} {w} {{ {n}', 'x': '1..3'}}},"
        "'rules': [{'limit': 0, 'left': {'nodes': {'x': '*'}}, 'right': {'nodes': {}}}]",
        NULL, 1, NULL);
    require(graph);
    assert_string_equal(economy_label(graph, 0), "{1..3} {w} {{ 1");
    assert_string_equal(geevo_economy_node_id(graph, 0), "A1");
    assert_string_equal(geevo_economy_get(graph, geevo_node(0), "x"), "1..3");
    geevo_economy_destroy(graph);
}

#define WITH(text) "'start': {'nodes': {'a': {'kind': 'A',\n'x': '" text "'}}}," KEEP

TEST(a_faulty_blank_is_refused_with_its_line) {
    static const struct {
        const char *body, *message;
    } CASES[] = {
        {WITH("6..2"), "is empty"},
        {WITH("{1..5:0}"), "is empty"},
        {WITH("{1-5}"), "is no range"},
        {WITH("{0,1..0,5}"), "is no range"},
        {WITH("{1..99999999}"), "more than 1000000 values"},
        {WITH("{@b}"), "names none of this side's"},
        {WITH("{nothing}"), "no word list 'nothing'"},
        {WITH("{raw"), "is not closed"},
        {WITH("{}"), "braces must hold"},
        {"'words': {'w':\n[]}," WITH("1"), "must have 1 to 10000 words"},
        {"'words': {'w': ['a',\n' ']}," WITH("1"), "a word must have"},
        {"'start': {'nodes': {'a': 'A'}}, 'rules': [\n{'left': {'nodes': {'x': 'A'}}, 'add': {}, "
         "'right': {}}]",
         "has both"},
    };
    geevo_log *log = geevo_log_create();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        geevo_log_clear(log);
        assert_null(derive_with(GRAMMAR, CASES[i].body, NULL, 1, log));
        assert_logged(log, CASES[i].message);
        assert_int_equal(logged(log, CASES[i].message)->line, 3);
    }
    assert_null(derive_with("\"geevo.grammar\": 1", WITH("1"), NULL, 1, log));
    assert_logged(log, "\"add\" came with version 2");
    geevo_log_destroy(log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_gives_each_of_its_values_and_no_other),
        cmocka_unit_test(words_are_used_up_before_one_comes_again),
        cmocka_unit_test(a_formula_names_a_node_as_it_must_be_written),
        cmocka_unit_test(a_rule_that_adds_keeps_all_and_doubles_no_edge),
        cmocka_unit_test(a_theme_comes_before_the_grammar_and_the_default_after),
        cmocka_unit_test(in_version_1_braces_stay_text),
        cmocka_unit_test(a_faulty_blank_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
