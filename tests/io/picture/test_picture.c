#include "geevo/report/diagnosis/flows.h"
#include "io/picture/picture.h"
#include "io/xml/xml.h"
#include "tests/io/file/documents.h"

#include <geevo/simulate.h>

#define SHOP(price)                                                                                \
    GRAPHML("", "<node id='mine' kind='source'/><node id='gold' kind='pool'/>"                     \
                "<node id='buy' kind='converter'/><node id='gems' kind='drain'/>"                  \
                "<edge source='mine' target='gold' weight='2' locked='true'/>"                     \
                "<edge source='gold' target='buy' name='price' weight='" price "'/>"               \
                "<edge source='buy' target='gems'/>")

static xml_document svg;

static void draw(const picture_options *options) {
    xml_free(&svg);
    text_clear(&current.written);
    require(picture_draw(current.economy, PICTURE_SVG, options, &current.written, current.log));
    require(xml_parse(&svg, text_of(&current.written), NULL, NULL));
}

static const xml_element *group(const char *id) {
    for (const xml_element *at = svg.root; at; at = xml_following(at, svg.root))
        if (xml_get(at, "id") && strcmp(xml_get(at, "id"), id) == 0)
            return at;
    fail_test("there is no group %s", id);
}

static void assert_shows(const char *id, const char *expected) {
    text_buffer lines = {0};
    for (const xml_element *at = group(id)->first; at; at = at->next)
        if (xml_is(at, "text"))
            text_format(&lines, "%s%s", lines.length ? "|" : "", at->text);
    assert_string_equal(text_of(&lines), expected);
    text_free(&lines);
}

static double number_in(const xml_element *element, const char *name) {
    const char *text = xml_get(element, name);
    require(text);
    return strtod(text, NULL);
}

TEST(nodes_have_their_shapes_and_edges_their_weights) {
    need_graphviz();
    read_quietly(SHOP("3"));
    draw(&(picture_options){.embedded = true, .id_prefix = "m-"});
    assert_int_equal(svg.root->start, 0);
    assert_null(xml_get(svg.root, "width"));
    const xml_element *circle = xml_child(group("m-node-1"), "ellipse");
    assert_string_equal(xml_get(circle, "fill"), "#9ec5f4");
    assert_near(number_in(group("m-node-1"), "data-x"), number_in(circle, "cx"), 0.1);
    assert_near(number_in(group("m-node-1"), "data-y"), number_in(circle, "cy"), 0.1);
    assert_string_equal(xml_get(xml_child(group("m-node-0"), "polygon"), "fill"), "#8fd694");
    assert_string_equal(xml_get(group("m-node-2"), "class"), "node converter");
    assert_shows("m-edge-0", "2 (locked)");
    assert_shows("m-edge-1", "price: 3");
    assert_shows("m-edge-2", "1");
}

TEST(a_label_is_always_text) {
    static const char *const labels[][2] = {{"\"a\"'b'"},
                                            {"back\\"},
                                            {"\\N\\n\\G\\l"},
                                            {"<b>x</b>"},
                                            {"&amp;&x;&#65;&"},
                                            {"</script>]]>"},
                                            {"{a|b}%s"},
                                            {"🔥法力"},
                                            {"a\x01\x7F"
                                             "b",
                                             "ab"},
                                            {"caf\xE9", "caf\xEF\xBF\xBD"}};
    need_graphviz();
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        const char *shown = labels[i][1] ? labels[i][1] : labels[i][0];
        (void)forget_current(NULL);
        current.economy = geevo_economy_create(NULL);
        (void)geevo_economy_add_node(current.economy, labels[i][0], NULL);
        set_datum(geevo_edge(geevo_economy_add_edge(current.economy, 0, 0, NULL)), "label",
                  labels[i][0]);
        draw(NULL);
        assert_shows("node-0", shown);
        assert_shows("edge-0", shown);
    }
}

TEST(mechanics_and_state_connections_are_shown) {
    need_graphviz();
    read_quietly("digraph { a [kind=pool, initial=5, capacity=9, when=\"step > 2\"]\n"
                 "rate [kind=parameter, value=0.333333333333, locked=1]\n"
                 "a -> a [formula=rate*2, delay=3]; edge [kind=state]; a -> a\n"
                 "a -> a [test=\">=\", weight=8]; a -> a [effect=trigger]\n"
                 "a -> a [name=7, effect=add, weight=1, per=3] timing=machinations }");
    draw(NULL);
    assert_shows("node-0", "5|a|holds up to 9|when step > 2");
    assert_shows("node-1", "rate = ≈0.3333 (locked)");
    assert_shows("edge-0", "rate*2|delay 3");
    assert_shows("edge-1", "");
    assert_shows("edge-2", ">=8");
    assert_shows("edge-3", "*");
    assert_shows("edge-4", "+1/3|id 7");
    assert_null(xml_get(xml_child(group("edge-0"), "path"), "stroke-dasharray"));
    assert_non_null(xml_get(xml_child(group("edge-1"), "path"), "stroke-dasharray"));
}

TEST(a_modifier_that_subtracts_shows_its_minus_and_reads_back) {
    need_graphviz();
    read_quietly("digraph { timing=machinations; a [kind=pool]; b [kind=pool]\n"
                 "a -> b [kind=state, effect=subtract, weight=2, per=4]\n"
                 "a -> b [kind=state, effect=subtract, formula=\"D6+1\"] }");
    draw(NULL);
    assert_shows("edge-0", "-2/4");
    assert_shows("edge-1", "-(D6+1)");
    text_clear(&current.written);
    require(picture_draw(current.economy, PICTURE_DOT, NULL, &current.written, NULL));
    read_quietly(text_of(&current.written));
    assert_datum(geevo_edge(0), "weight", "2");
    assert_datum(geevo_edge(1), "formula", "D6+1");
}

#define MODIFIED                                                                                   \
    "digraph { timing=machinations; 1 [kind=source]; 2 [kind=pool, label=\"Herbs: 5\"]\n"          \
    "3 [kind=pool, label=Gardens]; 1 -> 2 [name=20, weight=4]\n"                                   \
    "3 -> 2 [name=30, kind=state, effect=add, weight=1, onto=20] }"

static position corner_of(const xml_element *shape, size_t index) {
    const char *at = xml_get(xml_child(shape, "polygon"), "points");
    require(at);
    for (; index; index--)
        at = strchr(at, ' ') + 1;
    return (position){strtod(at, NULL), strtod(strchr(at, ',') + 1, NULL)};
}

TEST(a_modifier_points_at_its_connection) {
    need_graphviz();
    read_quietly(MODIFIED);
    draw(&(picture_options){.embedded = true});
    assert_shows("edge-0-label", "4");
    assert_shows("edge-1", "+1");
    assert_string_equal(xml_child(group("edge-1"), "title")->text,
                        "Gardens → (source #1 → Herbs: 5), id 30");
    /* No corner of an arrowhead is more than 10 points from its tip. */
    const position tip = corner_of(group("edge-1"), 0);
    const position a = corner_of(group("edge-0-label"), 0);
    const position b = corner_of(group("edge-0-label"), 2);
    assert_true(fabs(tip.x - (a.x + b.x) / 2) < fabs(a.x - b.x) / 2 + 10);
    assert_true(fabs(tip.y - (a.y + b.y) / 2) < fabs(a.y - b.y) / 2 + 10);
}

TEST(in_dot_a_modifier_names_its_connection_and_reads_back) {
    need_graphviz();
    read_quietly(MODIFIED);
    require(picture_draw(current.economy, PICTURE_DOT, NULL, &current.written, NULL));
    assert_contains(text_of(&current.written), "+1 on (source #1 → Herbs:");
    read_quietly(text_of(&current.written));
    assert_int_equal(current.economy->edges.count, 2);
    assert_datum(geevo_edge(1), "onto", "20");
}

TEST(other_kinds_get_a_colour_each_and_no_weights) {
    need_graphviz();
    read_quietly("<graphml><graph edgedefault='undirected'><node id='a' kind='key'/><node id='b' "
                 "kind='lock'/><edge source='a' target='b'/></graph></graphml>");
    draw(NULL);
    assert_shows("node-0", "a|key");
    assert_shows("edge-0", "");
    assert_null(xml_child(group("edge-0"), "polygon"));
    assert_string_not_equal(xml_get(xml_child(group("node-0"), "path"), "fill"),
                            xml_get(xml_child(group("node-1"), "path"), "fill"));
}

TEST(changes_are_shown_as_old_and_new) {
    need_graphviz();
    read_quietly(SHOP("3.0"));
    geevo_economy *before = geevo_economy_copy(current.economy);
    (void)geevo_economy_add_node(before, "old", NULL);
    read_quietly(SHOP("3"));
    set_datum(geevo_edge(2), "weight", "4");
    (void)geevo_economy_add_edge(current.economy, 2, 3, NULL);
    draw(&(picture_options){.before = before});
    assert_shows("edge-1", "price: 3");
    assert_shows("edge-2", "1 → 4");
    assert_shows("edge-3", "1|new");
    assert_shows("graph", "Removed: node 'old'");
    geevo_economy_destroy(before);
}

static void draw_flows(void) {
    geevo_scenario *scenario = geevo_scenario_create();
    geevo_compile_options options = geevo_compile_defaults();
    options.flows = true;
    options.steps = 20;
    require(geevo_scenario_add(scenario, current.economy, "shop", NULL));
    geevo_program *program = geevo_compile(scenario, &options, NULL);
    geevo_results *results = geevo_simulate(program, NULL, NULL);
    arena memory = {0};
    const simulated_version version = {scenario, results, options.steps, NULL};
    draw(&(picture_options){.flows = flows_diagnose(&memory, &version, 0, false)});
    arena_free(&memory);
    geevo_results_destroy(results);
    geevo_program_destroy(program);
    geevo_scenario_destroy(scenario);
}

/* Two gold a step pay a price of ten in every fifth step: saving, until another input waits. */
TEST(flows_show_what_is_carried_starved_and_dead) {
    need_graphviz();
    read_quietly(SHOP("10"));
    draw_flows();
    assert_shows("edge-1", "price: 10|2 a step");
    (void)geevo_economy_add_edge(current.economy, 0, 2, NULL);
    draw_flows();
    assert_shows("edge-1", "price: 10|2 a step|short in 80% of steps");
    assert_shows("edge-2", "1|0.2 a step");
    assert_contains(xml_get(group("edge-1"), "class"), "starved");
    assert_true(number_in(xml_child(group("edge-0"), "path"), "stroke-width") >
                3 * number_in(xml_child(group("edge-2"), "path"), "stroke-width"));
    read_quietly(SHOP("100"));
    draw_flows();
    assert_shows("node-1", "40|gold");
    assert_shows("node-2", "buy|never fires");
    assert_contains(xml_get(group("edge-2"), "class"), "dead");
}

TEST(a_picture_in_dot_reads_back_unless_a_label_was_edited) {
    need_graphviz();
    read_quietly(SHOP("3"));
    require(picture_draw(current.economy, PICTURE_DOT, NULL, &current.written, NULL));
    read_quietly(text_of(&current.written));
    assert_datum(geevo_edge(1), "weight", "3");
    assert_datum(geevo_edge(2), "weight", NULL);
    assert_datum(geevo_node(0), "fillcolor", NULL);
    strstr(current.written.bytes, "price: 3")[strlen("price: ")] = '4';
    assert_false(try_reading(text_of(&current.written)));
    assert_logged(current.log, "its label says '4' but its weight is '3'");
}

static void assert_reads_back(const char *name, const char *old, const char *weight) {
    read_quietly(SHOP("3"));
    set_datum(geevo_edge(1), "name", name);
    set_datum(geevo_edge(1), "weight", old);
    geevo_economy *before = geevo_economy_copy(current.economy);
    set_datum(geevo_edge(1), "weight", weight);
    text_clear(&current.written);
    require(picture_draw(current.economy, PICTURE_DOT, &(picture_options){.before = before},
                         &current.written, NULL));
    geevo_economy_destroy(before);
    read_quietly(text_of(&current.written));
    assert_datum(geevo_edge(1), "weight", weight);
}

TEST(a_wrapped_label_is_not_taken_for_an_edited_one) {
    static const char digits[] = "1234567890123456789012345678901234567890123456789012345678901,5";
    assert_reads_back("price", digits, digits);
    assert_reads_back("price_of_a_great_sword", "1 000", "1 000");
    assert_reads_back("price_of_a_great_sword", "1 000", "2 000");
    assert_reads_back("price_of_a_great_sword", "12", "13");
    assert_reads_back("price_of_a_great_sword", "12", "12");
    strstr(current.written.bytes, "sword: 12")[strlen("sword: 1")] = ' ';
    assert_false(try_reading(text_of(&current.written)));
}

TEST(a_large_graph_is_spread_out_or_refused) {
    need_graphviz();
    read_quietly(SHOP("3"));
    while (current.economy->edges.count < 900)
        (void)geevo_economy_add_edge(current.economy, 0, 3, NULL);
    draw(NULL);
    assert_message(GEEVO_NOTE, 0, "spread out");
    while (current.economy->edges.count <= PICTURE_MAX_EDGES)
        (void)geevo_economy_add_edge(current.economy, 0, 3, NULL);
    assert_false(picture_draw(current.economy, PICTURE_PNG, NULL, &current.written, current.log));
    assert_message(GEEVO_ERROR, 0, "too large to draw");
    assert_true(picture_draw(current.economy, PICTURE_DOT, NULL, &current.written, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(nodes_have_their_shapes_and_edges_their_weights),
        DOCUMENT_TEST(a_label_is_always_text),
        DOCUMENT_TEST(mechanics_and_state_connections_are_shown),
        DOCUMENT_TEST(a_modifier_that_subtracts_shows_its_minus_and_reads_back),
        DOCUMENT_TEST(a_modifier_points_at_its_connection),
        DOCUMENT_TEST(in_dot_a_modifier_names_its_connection_and_reads_back),
        DOCUMENT_TEST(other_kinds_get_a_colour_each_and_no_weights),
        DOCUMENT_TEST(changes_are_shown_as_old_and_new),
        DOCUMENT_TEST(flows_show_what_is_carried_starved_and_dead),
        DOCUMENT_TEST(a_picture_in_dot_reads_back_unless_a_label_was_edited),
        DOCUMENT_TEST(a_wrapped_label_is_not_taken_for_an_edited_one),
        DOCUMENT_TEST(a_large_graph_is_spread_out_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
