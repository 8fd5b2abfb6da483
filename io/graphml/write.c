/* Writing GraphML afresh, and choosing between that and changing the original. */
#include "io/graphml/graphml.h"

#include "io/file/dropped.h"
#include "io/file/elements.h"
#include "io/file/rewrite.h"
#include "io/file/vocabulary.h"
#include "io/graphml/columns.h"
#include "io/graphml/edge_ids.h"
#include "io/graphml/patch.h"
#include "io/graphml/yed.h"
#include "io/picture/picture.h"

#include <stdlib.h>

typedef struct writer {
    const geevo_economy *economy;
    const layout *places; /* NULL unless it is for yEd */
    columns keys;
    const char **edge_ids;
    text_buffer body;
} writer;

static void add_datum(writer *w, geevo_part part, const char *name, const char *text) {
    const column *key = columns_note(&w->keys, part, name, text);
    if (key)
        columns_add_data(&w->body, key, text, "");
    else
        w->body.failed = true;
}

/* In yEd a node's name is its drawn label, so that renaming it there renames it. */
static bool is_written(const writer *w, geevo_element element, const datum *item) {
    return columns_hold(element.part, item) &&
           (!w->places || element.part != GEEVO_NODE || !text_same(item->name, "label") ||
            yed_needs_label_datum(w->economy, element.index));
}

static void add_element(writer *w, geevo_element element) {
    const record *owner = economy_view(w->economy, element);
    size_t count = 0;
    for (const datum *item = owner->data; item; item = item->next)
        count += is_written(w, element, item);
    const bool on_one_line = count <= 1 && !w->places;
    text_add(&w->body, "    ");
    columns_open_element(&w->body, w->economy, element,
                         element.part == GEEVO_EDGE ? w->edge_ids[element.index] : owner->id, "");
    for (const datum *item = owner->data; item; item = item->next)
        if (is_written(w, element, item)) {
            text_add(&w->body, on_one_line ? "" : "\n      ");
            add_datum(w, element.part, item->name, item->text);
        }
    if (w->places) {
        text_format(&w->body, "\n      <data key=\"%s_graphics\">",
                    outline_part_name(element.part));
        if (element.part == GEEVO_NODE)
            yed_add_node(&w->body, w->economy, element.index, w->places->centres[element.index]);
        else
            yed_add_edge(&w->body, w->economy, element.index, &w->places->routes[element.index]);
        text_add(&w->body, "</data>");
    }
    text_format(&w->body, "%s</%s>\n", on_one_line ? "" : "\n    ",
                outline_part_name(element.part));
}

static void add_graph(writer *w) {
    const bool directed = elements_are_directed(w->economy, geevo_graph());
    text_format(&w->body, "  <graph id=\"G\" edgedefault=\"%s\">\n    ",
                directed ? "directed" : "undirected");
    add_datum(w, GEEVO_GRAPH, NAME_FORMAT, vocabulary_format(w->economy));
    for (const datum *item = w->economy->graph.data; item; item = item->next)
        if (columns_hold(GEEVO_GRAPH, item)) {
            text_add(&w->body, "\n    ");
            add_datum(w, GEEVO_GRAPH, item->name, item->text);
        }
    text_add(&w->body, "\n");
    for (size_t i = 1; i < elements_count(w->economy); i++)
        add_element(w, elements_at(w->economy, i));
    text_add(&w->body, "  </graph>\n");
}

static void write_afresh(const geevo_economy *economy, const layout *places, text_buffer *out) {
    writer w = {
        .economy = economy, .places = places, .keys.has_sheet = elements_have_sheet(economy)};
    w.edge_ids = edge_ids_unique(economy, &w.keys.memory);
    w.body.failed = !w.edge_ids;
    if (w.edge_ids)
        add_graph(&w);
    text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\"");
    text_add(out, places ? " xmlns:y=\"" YED_NAMESPACE "\">\n" : ">\n");
    for (size_t i = 0; i < w.keys.list.count; i++) {
        text_add(out, "  ");
        columns_add_key(out, &w.keys.list.items[i], "");
        text_add(out, "\n");
    }
    if (places)
        text_add(out, "  <key id=\"node_graphics\" for=\"node\" yfiles.type=\"nodegraphics\"/>\n"
                      "  <key id=\"edge_graphics\" for=\"edge\" yfiles.type=\"edgegraphics\"/>\n");
    text_add(out, text_of(&w.body));
    text_add(out, "</graphml>\n");
    out->failed |= w.body.failed;
    text_free(&w.body);
    columns_free(&w.keys);
}

static bool write_laid_out(const geevo_economy *economy, text_buffer *out, geevo_log *log) {
    layout places;
    const bool done = (layout_create(&places, economy) || log_no_memory(log)) &&
                      picture_lay_out(economy, &places, log);
    if (done)
        write_afresh(economy, &places, out);
    layout_free(&places);
    return done;
}

static bool came_from_yed(const geevo_economy *economy) {
    if (economy->format != ORIGIN_GRAPHML)
        return false;
    outline file;
    const bool drawn = outline_read(&file, economy->original, NULL, NULL) && yed_is_drawn(&file);
    outline_free(&file);
    return drawn;
}

/* Takes the groups and notes that have lost their last edge out of `copy`, and leaves them in its
 * document. */
static bool forget_lone_decorations(geevo_economy *copy) {
    outline file;
    bool done = outline_read(&file, copy->original, NULL, NULL);
    bool *has_edge = memory_zeroed(copy->nodes.count, sizeof *has_edge);
    done = done && has_edge;
    for (size_t i = 0; done && i < copy->edges.count; i++)
        has_edge[copy->edges.items[i].from] = has_edge[copy->edges.items[i].to] = true;
    for (size_t i = copy->nodes.count; done && i-- > 0;) {
        record *node = &copy->nodes.items[i];
        if (has_edge[i] || node->origin == GEEVO_NONE || node->id_as_read ||
            elements_has_new_data(node))
            continue;
        const yed_graphics graphics = yed_read(&file, file.nodes.items[node->origin]);
        if (!yed_is_decoration(&file, file.nodes.items[node->origin], &graphics))
            continue;
        node->origin = GEEVO_NONE;
        done = geevo_economy_remove(copy, geevo_node(i), NULL);
    }
    free(has_edge);
    outline_free(&file);
    return done;
}

static bool write_in_place(const geevo_economy *economy, text_buffer *out, geevo_log *log) {
    static const rewriter in_place = {ORIGIN_GRAPHML, graphml_patch, graphml_read};
    if (economy->format != ORIGIN_GRAPHML || !economy->removals.count)
        return rewrite_original(&in_place, economy, out, log);
    geevo_economy *copy = geevo_economy_copy(economy);
    out->failed |= !copy || !forget_lone_decorations(copy);
    const bool done = out->failed || rewrite_original(&in_place, copy, out, log);
    geevo_economy_destroy(copy);
    return done;
}

bool graphml_write(const geevo_economy *economy, text_buffer *out, geevo_log *log) {
    if (!dropped_check_names(economy, xml_holds, log))
        return false;
    if (write_in_place(economy, out, log))
        return true;
    if (came_from_yed(economy))
        return write_laid_out(economy, out, log);
    write_afresh(economy, NULL, out);
    return true;
}

bool graphml_write_for_yed(const geevo_economy *economy, text_buffer *out, geevo_log *log) {
    return came_from_yed(economy)
               ? graphml_write(economy, out, log)
               : dropped_check_names(economy, xml_holds, log) && write_laid_out(economy, out, log);
}
