/* Adding {"nodes": [{"id", "data"}], "edges": [{"from", "to", "data"}]}. An edge's ends are among
 * those nodes or the economy's. Names that are taken get a number, and the added formulas follow.
 */
#include "geevo/studio/work/edit.h"

#include <ctype.h>
#include <string.h>

static bool is_taken(const geevo_economy *economy, const char *name) {
    for (size_t node = 0; node < economy->nodes.count; node++)
        if (text_same(economy->nodes.items[node].id, name) ||
            text_same(economy_label(economy, node), name))
            return true;
    for (size_t edge = 0; edge < economy->edges.count; edge++) {
        const char *own = economy_text(economy, geevo_edge(edge), "name");
        if (own && text_same(own, name))
            return true;
    }
    return false;
}

/* After "pool2" comes "pool3". */
static const char *free_name(const graph_edit *e, const geevo_economy *clip, const char *name) {
    size_t stem = strlen(name);
    while (stem && isdigit((unsigned char)name[stem - 1]))
        stem--;
    const char *tried = name;
    for (unsigned number = 2;
         tried && (is_taken(e->economy, tried) || (tried != name && is_taken(clip, tried)));
         number++)
        tried = arena_format(&e->r->memory, "%.*s%u", (int)stem, name, number);
    return tried;
}

/* An end that is no new node joins the clip without data. */
static size_t end_in(const graph_edit *e, geevo_economy *clip, const char *id) {
    const size_t node = geevo_economy_find_node(clip, id);
    if (node != GEEVO_NONE || edit_find_node(e, id) == GEEVO_NONE)
        return node;
    return geevo_economy_add_node(clip, id, e->r->log);
}

static bool read_clip(const graph_edit *e, geevo_economy *clip) {
    geevo_log *log = e->r->log;
    const json_t *nodes = json_object_get(e->r->in, "nodes");
    const json_t *edges = json_object_get(e->r->in, "edges");
    bool ok = (json_array_size(nodes) + e->economy->nodes.count <= DRAFT_MAX_NODES &&
               json_array_size(edges) + e->economy->edges.count <= DRAFT_MAX_EDGES) ||
              log_error(log, NOWHERE, "that is more than the studio draws");
    for (size_t i = 0; ok && i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        ok = geevo_economy_add_node(clip, field_text(node, "id"), log) != GEEVO_NONE &&
             edit_set_data(clip, geevo_node(i), json_object_get(node, "data"), log);
    }
    for (size_t i = 0; ok && i < json_array_size(edges); i++) {
        const json_t *edge = json_array_get(edges, i);
        const size_t from = end_in(e, clip, field_text(edge, "from"));
        const size_t to = end_in(e, clip, field_text(edge, "to"));
        ok = from != GEEVO_NONE && to != GEEVO_NONE &&
             geevo_economy_add_edge(clip, from, to, log) != GEEVO_NONE &&
             edit_set_data(clip, geevo_edge(i), json_object_get(edge, "data"), log);
    }
    return ok;
}

static bool make_names_free(const graph_edit *e, geevo_economy *clip, size_t new_count) {
    bool ok = true;
    for (size_t node = 0; ok && node < new_count; node++) {
        const char *id = free_name(e, clip, clip->nodes.items[node].id);
        const char *label = economy_text(clip, geevo_node(node), "label");
        ok = id && geevo_economy_rename_node(clip, node, id,
                                             label ? free_name(e, clip, label) : NULL, e->r->log);
    }
    for (size_t edge = 0; ok && edge < clip->edges.count; edge++) {
        const char *name = economy_text(clip, geevo_edge(edge), "name");
        ok = !name || geevo_economy_set(clip, geevo_edge(edge), "name", free_name(e, clip, name));
    }
    return ok;
}

static bool copy_data(const graph_edit *e, geevo_element element, const record *from) {
    json_t *values = json_object();
    for (const datum *item = from->data; item; item = item->next)
        if (item->text && !text_same(item->name, "order"))
            (void)json_object_set_new(values, item->name, json_string(item->text));
    const bool ok =
        element.index != GEEVO_NONE && edit_set_data(e->economy, element, values, e->r->log);
    json_decref(values);
    return ok;
}

static bool merge(const graph_edit *e, const geevo_economy *clip, size_t new_count) {
    json_document *out = &e->r->out;
    json_t *nodes = json_add_array(out, out->root, "nodes");
    json_t *edges = json_add_array(out, out->root, "edges");
    bool ok = true;
    for (size_t i = 0; ok && i < new_count; i++) {
        const record *node = &clip->nodes.items[i];
        ok =
            copy_data(e, geevo_node(geevo_economy_add_node(e->economy, node->id, e->r->log)), node);
        json_add_text(out, nodes, NULL, node->id);
    }
    for (size_t i = 0; ok && i < clip->edges.count; i++) {
        const record *edge = &clip->edges.items[i];
        const size_t made = geevo_economy_add_edge(
            e->economy, geevo_economy_find_node(e->economy, clip->nodes.items[edge->from].id),
            geevo_economy_find_node(e->economy, clip->nodes.items[edge->to].id), e->r->log);
        ok = copy_data(e, geevo_edge(made), edge);
        json_add_count(out, edges, NULL, made);
    }
    return ok;
}

bool edit_add(graph_edit *e) {
    const size_t new_count = json_array_size(json_object_get(e->r->in, "nodes"));
    geevo_economy *clip = geevo_economy_create(NULL);
    /* A new node has a place, and then the others need theirs. */
    const bool ok =
        (clip || log_no_memory(e->r->log)) &&
        (!new_count ||
         (places_fill(e->own, e->economy, false, e->r->log) && places_write(e->own, e->economy))) &&
        read_clip(e, clip) && make_names_free(e, clip, new_count) && merge(e, clip, new_count);
    geevo_economy_destroy(clip);
    return ok;
}
