/* The constraints on a whole graph, and where an extension attaches. */
#include "tests/geevo/generate/json_text.h"

#include "geevo/generate/constraints.h"
#include "tests/geevo/generate/plain_graph.h"

#include <geevo/files.h>

#define ROADS                                                                                      \
    "'directed': true, 'types': {'city': {'count': 1},"                                            \
    "'town': {'count': {'min': 2, 'max': 3}, 'reachable_from': 'city'}, 'farm': {'in': {'max': "   \
    "1}, 'reachable_from': 'town'}}"

static bool is_a(const geevo_economy *graph, size_t node, const char *kind) {
    return strcmp(geevo_economy_get(graph, geevo_node(node), "kind"), kind) == 0;
}

static size_t count_of(const geevo_economy *graph, const char *kind) {
    size_t count = 0;
    for (size_t node = 0; node < graph->nodes.count; node++)
        count += is_a(graph, node, kind);
    return count;
}

/* Plainly: over all edges, until nothing changes. `kind` is NULL for every node. */
static bool all_are_reached(const geevo_economy *graph, const char *kind, const char *origin) {
    bool *reached = calloc(graph->nodes.count, sizeof *reached);
    require(reached);
    for (size_t node = 0; node < graph->nodes.count; node++)
        reached[node] = is_a(graph, node, origin);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (const record *edge = graph->edges.items;
             edge < graph->edges.items + graph->edges.count; edge++)
            if (reached[edge->from] && !reached[edge->to])
                has_grown = reached[edge->to] = true;
    }
    bool all = true;
    for (size_t node = 0; node < graph->nodes.count; node++)
        all = all && (reached[node] || (kind && !is_a(graph, node, kind)));
    free(reached);
    return all;
}

TEST(every_dungeon_has_one_start_and_one_goal_in_reach) {
    geevo_generate_options options = geevo_generate_defaults();
    options.constraints = "dungeon";
    for (options.seed = 1; options.seed <= 64; options.seed++) {
        options.nodes = options.seed > 60 ? (geevo_range){300, 300} : (geevo_range){4, 30};
        geevo_economy *graph = generate_one(&options, NULL, NULL);
        require(graph && count_of(graph, "start") == 1 && count_of(graph, "goal") == 1);
        require(all_are_reached(graph, NULL, "start"));
        geevo_economy_destroy(graph);
    }
}

TEST(both_methods_obey_counts_and_reach_and_the_check_sees_a_cut) {
    const json_path path = json_path_of("\"geevo.constraints\": 2", ROADS);
    constraints *set = constraints_load(path.text, NULL);
    geevo_generate_options options = geevo_generate_defaults();
    size_t verdicts[2] = {0};
    options.constraints = path.text;
    options.nodes = (geevo_range){3, 7};
    for (options.seed = 1; options.seed <= 60; options.seed++) {
        options.method = options.seed % 2 ? "guided" : "paper";
        geevo_economy *graph = generate_one(&options, NULL, NULL);
        require(graph && count_of(graph, "city") == 1 && constraints_check(set, graph, NULL));
        assert_in_range(count_of(graph, "town"), 2, 3);
        require(all_are_reached(graph, "town", "city") && all_are_reached(graph, "farm", "town"));
        require(geevo_economy_remove(graph, geevo_edge(options.seed % graph->edges.count), NULL));
        const bool holds =
            all_are_reached(graph, "town", "city") && all_are_reached(graph, "farm", "town");
        assert_int_equal(constraints_check(set, graph, NULL), holds);
        verdicts[holds]++;
        geevo_economy_destroy(graph);
    }
    require(verdicts[0] > 5 && verdicts[1] > 5 && unlink(path.text) == 0);
    constraints_destroy(set);
}

TEST(counts_that_the_constraints_forbid_are_refused) {
    static const struct {
        const char *range, *message;
    } CASES[] = {{"type=city=2", "allow at most 1 city node"},
                 {"type=town=1", "need at least 2 town nodes"},
                 {"nodes=2", "there are 3 to"}};
    const json_path path = json_path_of("\"geevo.constraints\": 2", ROADS);
    geevo_generate_options options = geevo_generate_defaults();
    geevo_log *log = geevo_log_create();
    options.constraints = path.text;
    options.range_count = 1;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        geevo_generate_status status = GEEVO_GENERATE_READY;
        options.ranges = &CASES[i].range;
        assert_null(generate_one(&options, &status, log));
        assert_int_equal(status, GEEVO_GENERATE_IMPOSSIBLE);
        assert_logged(log, CASES[i].message);
    }
    require(unlink(path.text) == 0);
    geevo_log_destroy(log);
}

TEST(a_missing_origin_is_refused) {
    const json_path path = json_path_of("\"geevo.constraints\": 2",
                                        "'types': {'port': {}, 'inn': {'reachable_from': 'port'}}");
    const char *const ranges[] = {"type=inn=3,port=0", "nodes=3..6"};
    geevo_generate_options options = geevo_generate_defaults();
    geevo_generate_status status = GEEVO_GENERATE_READY;
    geevo_log *log = geevo_log_create();
    options.constraints = path.text;
    options.ranges = ranges;
    options.range_count = COUNT_OF(ranges);
    require(!generate_one(&options, &status, log) && status == GEEVO_GENERATE_IMPOSSIBLE);
    assert_logged(log, "each inn node reachable from a node of type port");
    require(unlink(path.text) == 0);
    geevo_log_destroy(log);
}

TEST(a_dungeon_with_no_room_for_start_and_goal_is_still_made) {
    static const char *const CASES[] = {"nodes=2", "type=enemy=3", "type=start=0,enemy=3"};
    geevo_generate_options options = geevo_generate_defaults();
    options.constraints = "dungeon";
    options.range_count = 1;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        geevo_log *log = geevo_log_create();
        options.ranges = &CASES[i];
        geevo_economy *graph = generate_one(&options, NULL, log);
        require(graph && count_of(graph, "start") + count_of(graph, "goal") < 2);
        assert_logged(log, "leaves no room");
        geevo_economy_destroy(graph);
        geevo_log_destroy(log);
    }
}

TEST(a_dungeon_of_an_earlier_release_gets_warnings_and_stays_valid) {
    const geevo_kind_count starts = {"start", {2, 2}};
    geevo_generate_options options = geevo_generate_defaults();
    options.constraints = "dungeon";
    options.nodes = (geevo_range){8, 8};
    options.kinds = &starts;
    options.kind_count = 1;
    geevo_economy *graph = generate_one(&options, NULL, NULL);
    constraints *set = constraints_load("dungeon", NULL);
    geevo_log *log = geevo_log_create();
    require(graph && constraints_check(set, graph, log) && log_error_count(log) == 0);
    assert_logged(log, "it has 2 start nodes, and may have at most 1");
    geevo_log_destroy(log);
    constraints_destroy(set);
    geevo_economy_destroy(graph);
}

TEST(an_extension_attaches_only_where_it_is_told) {
    geevo_economy *torches = geevo_read_file("examples/torches.graphml", NULL);
    const char *const ranges[] = {"converters=1", "pools=1"};
    const char *const attach = "Sticks";
    const size_t old = torches->nodes.count;
    geevo_generate_options options = geevo_generate_defaults();
    options.extend = torches;
    options.ranges = ranges;
    options.range_count = COUNT_OF(ranges);
    options.attach = &attach;
    options.attach_count = 1;
    for (options.seed = 1; options.seed <= 12; options.seed++) {
        geevo_economy *graph = generate_one(&options, NULL, NULL);
        size_t ties = 0;
        require(graph);
        for (size_t i = torches->edges.count; i < graph->edges.count; i++) {
            const record *edge = &graph->edges.items[i];
            const size_t first = edge->from < edge->to ? edge->from : edge->to;
            require(first >= old || text_same(economy_label(graph, first), attach));
            ties += first < old;
        }
        require(ties > 0);
        geevo_economy_destroy(graph);
    }
    geevo_economy_destroy(torches);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dungeon_has_one_start_and_one_goal_in_reach),
        cmocka_unit_test(both_methods_obey_counts_and_reach_and_the_check_sees_a_cut),
        cmocka_unit_test(counts_that_the_constraints_forbid_are_refused),
        cmocka_unit_test(a_missing_origin_is_refused),
        cmocka_unit_test(a_dungeon_with_no_room_for_start_and_goal_is_still_made),
        cmocka_unit_test(a_dungeon_of_an_earlier_release_gets_warnings_and_stays_valid),
        cmocka_unit_test(an_extension_attaches_only_where_it_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
