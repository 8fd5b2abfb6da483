/* Edits of the graph. Each reads the draft, changes the economy, and lets its format's writer fit
 * the change into the text. */
#include "geevo/studio/work/edit.h"

#include "io/format/format.h"
#include "sim/base/path.h"
#include "sim/model/data_table.h"

#include <string.h>

/* A diagram takes new numbers only. With other changes it goes on as GraphML beside it. */
static bool leave_diagram(request *r, json_t **draft) {
    const char *old = draft_path(*draft);
    const char *wanted =
        arena_format(&r->memory, "%.*s.graphml", (int)(path_extension(old) - old), old);
    const char *path = wanted ? workspace_free_path(r->work, wanted, &r->memory) : NULL;
    if (!path || !folder_admit(r->home, path, &r->memory, r->log))
        return false;
    log_note(r->log, NOWHERE, "%s stays as it is; with this change it is saved as %s",
             path_base(old), path_base(path));
    json_replace(draft, draft_create(path, *draft));
    return *draft || log_no_memory(r->log);
}

/* A file whose name does not tell keeps the format that it has. */
static const file_format *format_for(const char *path, const geevo_economy *economy) {
    static const char *const NAMES[] = {[ORIGIN_NONE] = "graphml",
                                        [ORIGIN_GRAPHML] = "graphml",
                                        [ORIGIN_DOT] = "dot",
                                        [ORIGIN_MACHINATIONS] = "xml"};
    return strcmp(path, economy->file) == 0 ? format_named(NAMES[economy->format], NULL)
                                            : format_of_path(path, NULL);
}

bool draft_write(request *r, json_t **draft, const geevo_economy *economy) {
    if (!*draft)
        return log_no_memory(r->log);
    text_buffer bytes = {0};
    const bool is_diagram = economy->format == ORIGIN_MACHINATIONS;
    bool ok = format_write(format_for(draft_path(*draft), economy), economy, &bytes,
                           is_diagram ? NULL : r->log);
    if (!ok && is_diagram) {
        text_clear(&bytes);
        ok = leave_diagram(r, draft) &&
             format_write(format_named("graphml", NULL), economy, &bytes, r->log);
    }
    ok = ok && (draft_put(*draft, draft_path(*draft), text_of(&bytes), bytes.length) ||
                log_no_memory(r->log));
    text_free(&bytes);
    return ok;
}

document *request_edited(request *r) {
    document *own = request_document(r);
    if (own && own->draft_at != field_whole(r->in, "draft_at"))
        return (void)log_error(r->log, NOWHERE, "the economy has changed meanwhile; try again"),
               NULL;
    return own;
}

bool edit_commit(request *r, document *own, json_t *draft, bool ok) {
    json_t *entry = history_begin();
    ok = ok && document_revise(r->work, own, json_incref(draft), entry, r->log);
    history_end(r->work, entry);
    json_decref(draft);
    return ok;
}

size_t edit_find_node(const graph_edit *e, const char *id) {
    const size_t node = id ? geevo_economy_find_node(e->economy, id) : GEEVO_NONE;
    if (node == GEEVO_NONE)
        (void)log_error(e->r->log, NOWHERE, "there is no node '%s'", id ? id : "");
    return node;
}

static bool needs_later_format(geevo_element element, const char *name, const char *text) {
    const datum_spec *spec = data_find(name, element.part, TIMING_ANY, KINDS_ALL);
    const bool is_kind = element.part == GEEVO_NODE && text_same(name, "kind");
    return text && (is_kind ? kind_read(text) == KIND_CHOICE || kind_read(text) == KIND_SHEET
                            : spec && spec->format >= DATA_FORMAT_OF_PLAYERS);
}

bool edit_set_data(geevo_economy *economy, geevo_element element, json_t *values, geevo_log *log) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(values, name, value) {
        const char *text = json_string_length(value) ? json_string_value(value) : NULL;
        /* A file of the first format takes a cooldown for its author's own note. */
        const bool upgrades = needs_later_format(element, name, text) &&
                              data_format_of(economy) < DATA_FORMAT_OF_PLAYERS;
        if ((upgrades && !geevo_economy_set(economy, geevo_graph(), DATA_NAME_FORMAT,
                                            data_format_name(DATA_FORMAT_OF_PLAYERS))) ||
            !geevo_economy_set(economy, element, name, text))
            return log_error(log, NOWHERE, "'%s' cannot be set there", name);
    }
    return true;
}

static bool set_data(graph_edit *e) {
    const json_t *in = e->r->in;
    geevo_element element = geevo_graph();
    if (json_object_get(in, "edge"))
        element = geevo_edge((size_t)field_whole(in, "edge"));
    else if (json_object_get(in, "node"))
        element = geevo_node(edit_find_node(e, field_text(in, "node")));
    return element.index != GEEVO_NONE &&
           edit_set_data(e->economy, element, json_object_get(in, "values"), e->r->log);
}

static bool move_nodes(graph_edit *e) {
    const char *id = NULL;
    json_t *place = NULL;
    if (!places_fill(e->own, e->economy, false, e->r->log))
        return false;
    json_object_foreach(json_object_get(e->r->in, "places"), id, place) {
        if (edit_find_node(e, id) == GEEVO_NONE || json_object_set(e->own->places, id, place))
            return false;
    }
    return places_write(e->own, e->economy);
}

static bool arrange_nodes(graph_edit *e) {
    return places_fill(e->own, e->economy, true, e->r->log) && places_write(e->own, e->economy);
}

/* The page lists edges from the last to the first, as removing one renumbers those after it. */
static bool remove_elements(graph_edit *e) {
    const json_t *edges = json_object_get(e->r->in, "edges");
    const json_t *nodes = json_object_get(e->r->in, "nodes");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(edges); i++)
        ok = geevo_economy_remove(e->economy,
                                  geevo_edge((size_t)json_integer_value(json_array_get(edges, i))),
                                  e->r->log);
    for (size_t i = 0; ok && i < json_array_size(nodes); i++) {
        const size_t node = edit_find_node(e, json_string_value(json_array_get(nodes, i)));
        ok = node != GEEVO_NONE && geevo_economy_remove(e->economy, geevo_node(node), e->r->log);
    }
    return ok;
}

/* What the node is shown as: its label if it has one, and else its id. */
static bool rename_node(graph_edit *e) {
    const char *id = field_text(e->r->in, "node");
    const char *name = field_text(e->r->in, "name");
    const size_t node = edit_find_node(e, id);
    if (node == GEEVO_NONE)
        return false;
    const bool has_label = strcmp(economy_label(e->economy, node), id) != 0;
    if (!geevo_economy_rename_node(e->economy, node, has_label ? NULL : name,
                                   has_label ? name : NULL, e->r->log))
        return false;
    id = e->economy->nodes.items[node].id;
    (void)json_object_set_nocheck(e->own->places, id,
                                  json_object_get(e->own->places, field_text(e->r->in, "node")));
    json_add_text(&e->r->out, json_add_array(&e->r->out, e->r->out.root, "nodes"), NULL, id);
    return true;
}

/* What reading has to say is among the findings already. */
static geevo_economy *read_quietly(const request *r, const json_t *draft) {
    geevo_log *quiet = log_create_like(r->log);
    geevo_economy *economy = quiet ? draft_read(draft, quiet) : NULL;
    geevo_log_destroy(quiet);
    return economy;
}

/* A label such as "Pool: gold" may contradict a datum, and then nothing could be drawn. */
static bool is_readable(request *r, const json_t *draft) {
    geevo_economy *economy = read_quietly(r, draft);
    const bool ok = economy != NULL;
    geevo_economy_destroy(ok ? economy : draft_read(draft, r->log));
    return ok;
}

bool handle_edit_graph(request *r) {
    static const struct {
        const char *name;
        bool (*apply)(graph_edit *e);
    } EDITS[] = {{"add", edit_add},          {"remove", remove_elements}, {"move", move_nodes},
                 {"arrange", arrange_nodes}, {"rename", rename_node},     {"data", set_data}};
    size_t which = 0;
    while (which < COUNT_OF(EDITS) && strcmp(EDITS[which].name, field_text(r->in, "edit")) != 0)
        which++;
    if (which == COUNT_OF(EDITS))
        return log_error(r->log, NOWHERE, "there is no such edit");
    graph_edit e = {r, request_edited(r), NULL};
    if (!e.own)
        return false;
    if (!(e.economy = read_quietly(r, e.own->draft)))
        return log_error(r->log, NOWHERE, "mend the text first, or undo");
    json_t *draft = draft_create(draft_path(e.own->draft), e.own->draft);
    const bool ok = EDITS[which].apply(&e) && draft_write(r, &draft, e.economy);
    geevo_economy_destroy(e.economy);
    return edit_commit(r, e.own, draft, ok && is_readable(r, draft));
}
