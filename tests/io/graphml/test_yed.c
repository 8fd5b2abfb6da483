#include "io/xml/xml.h"
#include "tests/io/file/documents.h"

#define SHAPE(id, shape, label)                                                                    \
    NODE(id, DATA("n", "<y:ShapeNode><y:Geometry x='7' y='0' height='30'/><y:NodeLabel>" label     \
                       "<y:LabelModel/></y:NodeLabel><y:Shape type='" shape "'/></y:ShapeNode>"))
#define ARROW(inside)                                                                              \
    DATA("e",                                                                                      \
         "<y:PolyLineEdge><y:Arrows source='none' target='standard'/>" inside "</y:PolyLineEdge>")
#define LABELLED(label) ARROW("<y:EdgeLabel>" label "</y:EdgeLabel>")
#define DRAWING(keys, body)                                                                        \
    GRAPHML(                                                                                       \
        KEY("graph", "geevo.format") "<key id='n' for='node' yfiles.type='nodegraphics'/>"         \
                                     "<key id='e' for='edge' yfiles.type='edgegraphics'/>" keys,   \
        DATA("geevo.format", "1") "" body)
#define MINE SHAPE("a", "triangle", "Mine") SHAPE("b", "ellipse", "Gold")

TEST(kinds_come_from_shapes_unless_a_label_names_one) {
    read_quietly(DRAWING("", MINE SHAPE("c", "diamond", "") SHAPE("d", "fatarrow", "") SHAPE(
                                 "e", "triangle2", "") SHAPE("f", "ellipse", "Fixed pool: Wait")
                                 SHAPE("g", "rectangle", "Drain") SHAPE("h", "rectangle", "Shop")));
    const char *const kinds[] = {"source", "pool",       "gate",  "converter",
                                 "drain",  "fixed_pool", "drain", NULL};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        assert_datum(geevo_node(i), "kind", kinds[i]);
    assert_datum(geevo_node(1), "label", "Gold");
    assert_datum(geevo_node(5), "label", "Wait");
}

TEST(ellipses_alone_make_no_economy) {
    read_quietly(DRAWING("", SHAPE("a", "ellipse", "Gene") EDGE("a", "a", LABELLED("binds"))));
    assert_datum(geevo_node(0), "kind", NULL);
    assert_datum(geevo_edge(0), "label", "binds");
}

TEST(a_label_that_hints_at_another_kind_than_its_shape_is_told) {
    read_noisily(DRAWING("", MINE "\n" SHAPE("c", "ellipse", "Sorce: Well")));
    assert_message(GEEVO_WARNING, 2, "is a pool by its shape; if it is a source");
}

TEST(groups_and_notes_are_left_out) {
    read_quietly(
        DRAWING("", "<node id='g' yfiles.foldertype='group'>" DATA(
                        "kind", "pool") "<graph>" MINE
                                        "</graph></node>" SHAPE("t", "rectangle", "Note: draft")));
    assert_shape("a b");
}

TEST(a_label_and_a_datum_that_disagree_are_refused) {
    assert_refused(
        DRAWING(KEY("edge", "weight"), MINE EDGE("a", "b", DATA("weight", "2") "\n" LABELLED("3"))),
        2, "its label says '3' but its weight is '2'");
    read_quietly(DRAWING(KEY("edge", "weight"),
                         MINE EDGE("a", "b", DATA("weight", "0.12") LABELLED("12%"))));
    read_noisily(DRAWING("<key id='w' for='edge' attr.name='weight'><default>1</default></key>",
                         MINE EDGE("a", "b", LABELLED("3"))));
    assert_message(GEEVO_WARNING, 1, "rather than the default weight");
    assert_datum(geevo_edge(0), "weight", "3");
}

TEST(an_arrow_drawn_backwards_is_told) {
    read_noisily(DRAWING(
        "", MINE EDGE("b", "a",
                      DATA("e", "<y:Arc><y:Arrows source='standard' target='none'/></y:Arc>"))));
    assert_message(GEEVO_WARNING, 1, "arrowhead at its start");
}

TEST(new_values_go_into_the_labels) {
    read_quietly(DRAWING("", MINE SHAPE("p", "rectangle", "Parameter: rate = 2")
                                 EDGE("a", "b", LABELLED("ore: 3")) EDGE("a", "b", ARROW(""))));
    set_datum(geevo_node(2), "value", "2.5");
    set_datum(geevo_edge(0), "weight", "4");
    set_datum(geevo_edge(1), "weight", "5");
    assert_string_equal(written_as("graphml"),
                        DRAWING("", MINE SHAPE("p", "rectangle", "Parameter: rate = 2.5")
                                        EDGE("a", "b", LABELLED("ore: 4"))
                                            EDGE("a", "b", LABELLED("5"))));
    assert_contains(written_as("yed.graphml"), SHAPE("a", "triangle", "Mine"));
}

TEST(an_added_node_is_drawn_below_the_others) {
    read_quietly(DRAWING("", MINE));
    set_datum(geevo_node(geevo_economy_add_node(current.economy, "c", NULL)), "kind", "drain");
    assert_contains(written_as("graphml"), "<y:Geometry x=\"-13.0\" y=\"110.0\"");
    assert_contains(text_of(&current.written), "<y:Shape type=\"triangle2\"/>");
    assert_no_message();
}

#define LIVE(weight)                                                                               \
    "<graphml>" KEY("graph", "geevo.format") KEY("all", "Labels") KEY("node", "NodeStyle") DATA(   \
        "s",                                                                                       \
        "<y:SharedData><j:ShapeNodeStyle x:Key='4' "                                               \
        "shape='ELLIPSE'/></y:SharedData>") "<graph edgedefault='directed'>" DATA("geevo.format",  \
                                                                                  "1")             \
        NODE("a", DATA("Labels", "<x:List><y:Label Text='Source: Sun'/></x:List>"))                \
            NODE("b",                                                                              \
                 DATA("Labels",                                                                    \
                      "<x:List><y:Label><y:Label.Text>Heat</y:Label.Text></y:Label></x:List>")     \
                     DATA("NodeStyle", "<y:GraphMLReference ResourceKey='4'/>"))                   \
                EDGE("a", "b",                                                                     \
                     DATA("Labels",                                                                \
                          "<x:List><y:Label Text='" weight "'/></x:List>")) "</graph></graphml>"

TEST(yed_live_is_read_and_changed_too) {
    read_quietly(LIVE("3"));
    assert_datum(geevo_node(0), "label", "Sun");
    assert_datum(geevo_node(1), "label", "Heat");
    assert_datum(geevo_node(1), "kind", "pool");
    assert_datum(geevo_edge(0), "weight", "3");
    set_datum(geevo_edge(0), "weight", "4");
    assert_string_equal(written_as("graphml"), LIVE("4"));
}

static const xml_element *first_below(const xml_element *top, const char *name) {
    const xml_element *found = top->first;
    while (found && !xml_is(found, name))
        found = xml_following(found, top);
    require(found);
    return found;
}

static double left_of(const xml_element *node) {
    return strtod(xml_get(first_below(node, "Geometry"), "x"), NULL);
}

TEST(on_request_a_file_is_labelled_shaped_and_laid_out) {
    read_quietly(GRAPHML("", "<node id='b' kind='pool' label='Gold'/><node id='a' kind='source'/>"
                             "<edge source='a' target='b' name='ore' weight='3' locked='yes'/>"));
    xml_document document;
    require(xml_parse(&document, written_as("yed.graphml"), NULL, NULL));
    const xml_element *pool = first_below(document.root, "node");
    assert_string_equal(first_below(pool, "NodeLabel")->text, "Gold");
    assert_string_equal(xml_get(first_below(pool->next, "Shape"), "type"), "triangle");
    assert_string_equal(first_below(document.root, "EdgeLabel")->text, "ore: 3 (L)");
    assert_true(left_of(pool) > left_of(pool->next) + 60);
    xml_free(&document);
    read_quietly(text_of(&current.written));
    assert_datum(geevo_node(0), "label", "Gold");
    assert_datum(geevo_edge(0), "weight", "3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(kinds_come_from_shapes_unless_a_label_names_one),
        DOCUMENT_TEST(ellipses_alone_make_no_economy),
        DOCUMENT_TEST(a_label_that_hints_at_another_kind_than_its_shape_is_told),
        DOCUMENT_TEST(groups_and_notes_are_left_out),
        DOCUMENT_TEST(a_label_and_a_datum_that_disagree_are_refused),
        DOCUMENT_TEST(an_arrow_drawn_backwards_is_told),
        DOCUMENT_TEST(new_values_go_into_the_labels),
        DOCUMENT_TEST(an_added_node_is_drawn_below_the_others),
        DOCUMENT_TEST(yed_live_is_read_and_changed_too),
        DOCUMENT_TEST(on_request_a_file_is_labelled_shaped_and_laid_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
