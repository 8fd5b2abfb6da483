#include "tests/io/file/documents.h"

#define TYPED_KEY(part, name, type)                                                                \
    "<key id='" name "' for='" part "' attr.name='" name "' attr.type='" type "'/>"
#define MARKED(keys, body)                                                                         \
    GRAPHML(KEY("graph", "geevo.format") "" keys, DATA("geevo.format", "1") "" body)
#define POOL(id) "<node id='" id "' kind='pool'/>"

TEST(an_unchanged_file_comes_back_byte_for_byte) {
    static const char text[] = "<?xml version='1.0'?>\r\n<!-- mine -->" MARKED(
        KEY("node", "art"), "\r\n\t<node   id='a'>" DATA("art", "<svg x='&#233;'/>") "</node>");
    read_quietly(text);
    assert_string_equal(written_as("graphml"), text);
}

TEST(the_format_is_added_in_the_style_of_the_file) {
    read_quietly("<g:graphml xmlns:g='g'>\r\n\t<g:graph>\r\n\t\t<g:node "
                 "id='a'/>\r\n\t</g:graph></g:graphml>");
    assert_string_equal(
        written_as("graphml"),
        "<g:graphml xmlns:g='g'>\r\n\t<g:key id=\"g_geevo.format\" for=\"graph\" "
        "attr.name=\"geevo.format\" attr.type=\"int\"/>\r\n\t<g:graph>\r\n\t\t<g:data "
        "key=\"g_geevo.format\">1</g:data>\r\n\t\t<g:node id='a'/>\r\n\t</g:graph></g:graphml>");
}

TEST(a_key_widens_to_hold_a_new_value) {
    read_quietly(
        MARKED(TYPED_KEY("edge", "weight", "long"), POOL("a") EDGE("a", "a", DATA("weight", "2"))));
    set_datum(geevo_edge(0), "weight", "3");
    assert_contains(written_as("graphml"), "'long'");
    set_datum(geevo_edge(0), "weight", "2.5");
    assert_string_equal(written_as("graphml"),
                        MARKED(TYPED_KEY("edge", "weight", "double"),
                               POOL("a") EDGE("a", "a", DATA("weight", "2.5"))));
    set_datum(geevo_edge(0), "weight", "a < 2 ? 1 : 0");
    assert_string_equal(written_as("graphml"),
                        MARKED(TYPED_KEY("edge", "weight", "string"),
                               POOL("a") EDGE("a", "a", DATA("weight", "a &lt; 2 ? 1 : 0"))));
}

/* networkx declares a key for each type of value that a name has. */
#define TWO_WEIGHTS(whole_type, first, second, third)                                              \
    MARKED("<key id='d1' for='edge' attr.name='weight' attr.type='double'/>"                       \
           "<key id='d0' for='edge' attr.name='weight' attr.type='" whole_type "'/>",              \
           POOL("a") EDGE("a", "a", DATA("d0", first)) EDGE("a", "a", DATA("d1", second))          \
               EDGE("a", "a", third))

TEST(two_keys_of_one_name_each_keep_their_values) {
    read_quietly(TWO_WEIGHTS("long", "2", "0.5", ""));
    assert_datum(geevo_edge(0), "weight", "2");
    assert_datum(geevo_edge(1), "weight", "0.5");
    set_datum(geevo_edge(1), "weight", "0.25");
    assert_string_equal(written_as("graphml"), TWO_WEIGHTS("long", "2", "0.25", ""));
    set_datum(geevo_edge(2), "weight", "1.5");
    assert_string_equal(written_as("graphml"),
                        TWO_WEIGHTS("double", "2", "0.25", "<data key=\"d0\">1.5</data>"));
}

TEST(data_are_changed_where_they_are_written) {
    read_quietly(
        MARKED(KEY("node", "type") KEY("all", "label") KEY("edge", "delay"),
               NODE("a", DATA("type", "pool")) "<edge source='a' target='a' weight='2'>" DATA(
                   "delay", "1") "</edge>" EDGE("a", "a", DATA("label", "p: 10% (L)"))));
    set_datum(geevo_node(0), "kind", "gate");
    set_datum(geevo_edge(0), "weight", "5");
    set_datum(geevo_edge(0), "delay", NULL);
    set_datum(geevo_edge(1), "weight", "0.07");
    assert_string_equal(
        written_as("graphml"),
        MARKED(
            KEY("node", "type") KEY("all", "label") KEY("edge", "delay"),
            NODE("a", DATA("type", "gate")) "<edge source='a' target='a' weight='5'>"
                                            "</edge>" EDGE("a", "a", DATA("label", "p: 7% (L)"))));
    assert_no_message();
}

TEST(data_nodes_and_edges_can_be_added) {
    read_quietly(
        MARKED("<key id='n_initial' for='edge' attr.name='other'/>", "<!--kept-->" POOL("a")));
    set_datum(geevo_node(0), "initial", "4");
    set_datum(geevo_node(geevo_economy_add_node(current.economy, "b\"", NULL)), "kind", "drain");
    set_datum(geevo_edge(geevo_economy_add_edge(current.economy, 0, 1, NULL)), "weight", "2");
    assert_contains(written_as("graphml"), "<!--kept-->");
    read_quietly(text_of(&current.written));
    assert_shape("a b\" a>b\"");
    assert_datum(geevo_node(0), "initial", "4");
    assert_datum(geevo_node(1), "kind", "drain");
    assert_datum(geevo_edge(0), "weight", "2");
}

TEST(a_change_that_does_not_fit_is_written_afresh_with_a_warning) {
    read_quietly(MARKED("", "<node id='a' kind='pool' order='50'/>"));
    set_datum(geevo_node(geevo_economy_add_node(current.economy, "b", NULL)), "kind", "drain");
    (void)written_as("graphml");
    assert_message(GEEVO_WARNING, 0, "do not fit");
    read_quietly(text_of(&current.written));
    assert_shape("a b");
}

TEST(a_new_file_has_typed_keys_and_says_if_it_is_undirected) {
    current.economy = geevo_economy_create(NULL);
    const geevo_element node = geevo_node(geevo_economy_add_node(current.economy, "a", NULL));
    const geevo_element edge = geevo_edge(geevo_economy_add_edge(current.economy, 0, 0, NULL));
    set_datum(geevo_graph(), "geevo.directed", "false");
    set_datum(geevo_graph(), "order", "chaos");
    set_datum(node, "label", "7");
    set_datum(node, "my part", "7");
    set_datum(edge, "weight", "7");
    set_datum(edge, "locked", "true");
    const char *text = written_as("graphml");
    assert_contains(text, "attr.name=\"label\" attr.type=\"string\"");
    assert_contains(text, "attr.name=\"my part\" attr.type=\"int\"");
    assert_contains(text, "attr.name=\"weight\" attr.type=\"double\"");
    assert_contains(text, "attr.name=\"locked\" attr.type=\"boolean\"");
    assert_contains(text, ">chaos<");
    assert_contains(text, "edgedefault=\"undirected\"");
}

TEST(the_extension_tells_the_format) {
    assert_ptr_equal(format_of_path("v1.2/mage.v3.DOT", NULL), format_named("dot", NULL));
    assert_ptr_equal(format_of_path("mage.yed.graphml", NULL), format_named("yed.graphml", NULL));
    assert_ptr_equal(format_of_path("v1.2/mage", NULL), format_named("graphml", NULL));
    current.log = geevo_log_create();
    assert_null(format_of_path("mage.doc", current.log));
    assert_message(GEEVO_ERROR, 0, "cannot write the format 'doc'; use one of graphml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(an_unchanged_file_comes_back_byte_for_byte),
        DOCUMENT_TEST(the_format_is_added_in_the_style_of_the_file),
        DOCUMENT_TEST(a_key_widens_to_hold_a_new_value),
        DOCUMENT_TEST(two_keys_of_one_name_each_keep_their_values),
        DOCUMENT_TEST(data_are_changed_where_they_are_written),
        DOCUMENT_TEST(data_nodes_and_edges_can_be_added),
        DOCUMENT_TEST(a_change_that_does_not_fit_is_written_afresh_with_a_warning),
        DOCUMENT_TEST(a_new_file_has_typed_keys_and_says_if_it_is_undirected),
        DOCUMENT_TEST(the_extension_tells_the_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
