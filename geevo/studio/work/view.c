/* The workspace as the page gets it. */
#include "geevo/studio/work/workspace.h"

#include "io/file/elements.h"
#include "io/file/input.h"
#include "sim/formula/functions.h"
#include "sim/model/data_table.h"
#include "sim/model/references.h"

void view_messages(request *r, json_t *parent, const char *key, const geevo_log *log) {
    json_t *list = json_add_array(&r->out, parent, key);
    for (size_t i = 0; i < geevo_log_count(log); i++) {
        const geevo_message *message = geevo_log_message(log, i);
        json_t *object = json_add_object(&r->out, list, NULL);
        json_add_text(&r->out, object, "severity", log_severity_name(message->severity));
        json_add_text(&r->out, object, "file", folder_shown(r->home, message->file));
        json_add_count(&r->out, object, "line", message->line);
        json_add_text(&r->out, object, "text", message->text);
    }
}

json_t *request_finish(request *r, bool ok) {
    json_add_flag(&r->out, r->out.root, "ok", ok);
    view_messages(r, r->out.root, "messages", r->log);
    json_t *answer = r->out.failed ? NULL : json_incref(r->out.root);
    json_document_free(&r->out);
    geevo_log_destroy(r->log);
    arena_free(&r->memory);
    return answer;
}

static void add_data(json_document *out, json_t *object, const record *element) {
    json_add_count(out, object, "line", element->line);
    json_t *data = json_add_object(out, object, "data");
    for (const datum *item = element->data; item; item = item->next) {
        const datum_spec *spec = NULL;
        for (geevo_part part = GEEVO_GRAPH; !spec && part <= GEEVO_EDGE; part++)
            spec = data_find(item->name, part, TIMING_ANY, KINDS_ALL);
        if (item->text && *item->text)
            json_add_text(out, data, spec ? spec->name : item->name, item->text);
    }
}

static void add_nodes(json_document *out, json_t *graph, const document *own,
                      const geevo_economy *economy) {
    json_t *nodes = json_add_array(out, graph, "nodes");
    for (size_t i = 0; i < economy->nodes.count; i++) {
        const record *node = &economy->nodes.items[i];
        const json_t *place = json_object_get(own->places, node->id);
        const node_kind kind = elements_kind(economy, i);
        json_t *object = json_add_object(out, nodes, NULL);
        json_add_text(out, object, "id", node->id);
        json_add_text(out, object, "name", economy_label(economy, i));
        json_add_text(out, object, "kind", kind == KIND_UNKNOWN ? "" : kind_name(kind));
        json_add_number(out, object, "x", json_number_value(json_array_get(place, 0)));
        json_add_number(out, object, "y", json_number_value(json_array_get(place, 1)));
        add_data(out, object, node);
    }
}

static void add_edges(json_document *out, json_t *graph, const geevo_economy *economy) {
    json_t *edges = json_add_array(out, graph, "edges");
    for (size_t i = 0; i < economy->edges.count; i++) {
        json_t *object = json_add_object(out, edges, NULL);
        json_add_count(out, object, "from", economy->edges.items[i].from);
        json_add_count(out, object, "to", economy->edges.items[i].to);
        add_data(out, object, &economy->edges.items[i]);
    }
}

/* Which formulas read which nodes. */
static void add_readings(json_document *out, json_t *graph, const geevo_economy *economy) {
    references found;
    json_t *readings = json_add_array(out, graph, "readings");
    out->failed |= !references_find(&found, economy);
    for (size_t i = 0; i < found.list.count; i++) {
        const reference *use = &found.list.items[i];
        if (use->node == GEEVO_NONE || use->element.part == GEEVO_GRAPH)
            continue;
        json_t *object = json_add_object(out, readings, NULL);
        json_add_count(out, object, "read", use->node);
        json_add_count(out, object, use->element.part == GEEVO_NODE ? "node" : "edge",
                       use->element.index);
    }
    references_free(&found);
}

/* There is none while the text cannot be read. */
static void add_graph(request *r, json_t *parent, document *own) {
    geevo_log *quiet = log_create_like(r->log);
    geevo_economy *economy = quiet ? draft_read(own->draft, quiet) : NULL;
    if (economy)
        (void)places_fill(own, economy, false, quiet);
    geevo_log_destroy(quiet);
    if (!economy)
        return;
    json_t *graph = json_add_object(&r->out, parent, "graph");
    json_add_flag(&r->out, graph, "is_diagram", data_timing_of(economy) == TIMING_MACHINATIONS);
    add_data(&r->out, graph, &economy->graph);
    add_nodes(&r->out, graph, own, economy);
    add_edges(&r->out, graph, economy);
    add_readings(&r->out, graph, economy);
    geevo_economy_destroy(economy);
}

static void add_paths(request *r, json_t *parent, const char *key, json_t *files) {
    json_t *list = json_add_array(&r->out, parent, key);
    const char *path = NULL;
    json_t *bytes = NULL;
    json_object_foreach(files, path, bytes) {
        json_add_text(&r->out, list, NULL, folder_shown(r->home, path));
    }
}

static void add_document(request *r, json_t *list, document *own) {
    json_document *out = &r->out;
    json_t *object = json_add_object(out, list, NULL);
    const char *path = draft_path(own->draft);
    json_add_count(out, object, "id", (uint64_t)own->id);
    json_add_count(out, object, "draft_at", (uint64_t)own->draft_at);
    json_add_count(out, object, "saved_at", (uint64_t)own->saved_at);
    json_add_text(out, object, "path", folder_shown(r->home, path));
    json_add_flag(out, object, "is_unsaved", document_is_unsaved(own));
    json_add_flag(out, object, "is_edited", !json_equal(own->draft, own->saved));
    add_paths(r, object, "files", draft_files(own->draft));
    add_paths(r, object, "conflicts", own->conflicts);
    const json_t *known = json_object_get(r->in, "known");
    for (size_t i = 0; i < json_array_size(known); i++)
        if (json_integer_value(json_array_get(known, i)) == own->draft_at)
            return;
    add_graph(r, object, own);
}

void view_workspace(request *r) {
    const workspace *work = r->work;
    json_document *out = &r->out;
    if (field_whole(r->in, "version") == work->version && json_object_get(r->in, "version"))
        return;
    json_t *state = json_add_object(out, out->root, "state");
    json_add_count(out, state, "version", (uint64_t)work->version);
    json_add_flag(out, state, "can_undo", json_array_size(work->undo));
    json_add_flag(out, state, "can_redo", json_array_size(work->redo));
    json_add_flag(out, state, "keeps_edits", !work->kept.has_failed);
    out->failed |= json_object_set(state, "study", work->study) != 0;
    json_t *documents = json_add_array(out, state, "documents");
    for (size_t i = 0; i < work->documents.count; i++)
        add_document(r, documents, work->documents.items[i]);
}

/* With "theirs", the version on the disk that is in conflict with it. */
bool handle_text(request *r) {
    const document *own = request_document(r);
    const char *path =
        own ? folder_admit(r->home, field_text(r->in, "file"), &r->memory, r->log) : NULL;
    if (!path)
        return false;
    const json_t *bytes = field_flag(r->in, "theirs") ? json_object_get(own->conflicts, path)
                                                      : draft_file(own->draft, path);
    text_buffer text = {0};
    const bool ok = bytes ? input_decode(json_string_value(bytes), json_string_length(bytes), path,
                                         &text, r->log)
                          : log_error(r->log, NOWHERE, "that file is no part of the economy");
    json_add_text(&r->out, r->out.root, "text", text_of(&text));
    json_add_count(&r->out, r->out.root, "draft_at", (uint64_t)own->draft_at);
    text_free(&text);
    return ok;
}

static void add_datum_spec(json_document *out, json_t *list, const datum_spec *spec) {
    static const char *const TYPES[] = {"text", "flag", "number", "numbers", "choice", "formula"};
    json_t *object = json_add_object(out, list, NULL);
    json_add_text(out, object, "name", spec->name);
    json_add_text(out, object, "type", TYPES[spec->type]);
    json_add_text(out, object, "usual", spec->usual);
    json_add_flag(out, object, "on_graph", datum_is_on(spec, GEEVO_GRAPH));
    json_add_flag(out, object, "on_edges", datum_is_on(spec, GEEVO_EDGE));
    json_add_flag(out, object, "in_immediate", spec->timings & TIMING_IMMEDIATE);
    json_add_flag(out, object, "in_diagrams", spec->timings & TIMING_MACHINATIONS);
    json_t *kinds = json_add_array(out, object, "kinds");
    for (node_kind kind = 0; datum_is_on(spec, GEEVO_NODE) && kind < KIND_UNKNOWN; kind++)
        if (spec->kinds & KINDS(kind))
            json_add_text(out, kinds, NULL, kind_name(kind));
    json_t *choices = json_add_array(out, object, "choices");
    for (const char *const *choice = spec->choices; choice && *choice; choice++)
        json_add_text(out, choices, NULL, *choice);
}

/* The folder's files, and the words of the language. */
bool handle_welcome(request *r) {
    json_document *out = &r->out;
    json_add_text(out, out->root, "folder", r->home->path);
    folder_list(r->home, out, json_add_array(out, out->root, "files"));
    json_t *data = json_add_array(out, out->root, "data");
    for (size_t i = 0; i < DATA_TABLE_COUNT; i++)
        add_datum_spec(out, data, &DATA_TABLE[i]);
    json_t *functions = json_add_array(out, out->root, "functions");
    for (size_t i = 0; function_name_at(i); i++)
        json_add_text(out, functions, NULL, function_name_at(i));
    return true;
}
