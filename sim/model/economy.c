/* The graph of an economy: its nodes, edges and ids. */
#include "sim/model/economy.h"

#include "sim/base/text.h"
#include "sim/model/sheets/expansion.h"

#include <stdlib.h>
#include <string.h>

geevo_economy *economy_create(const char *file, sheet_loader *load_sheet) {
    geevo_economy *economy = calloc(1, sizeof *economy);
    if (!economy)
        return NULL;
    economy->load_sheet = load_sheet;
    economy->file = file ? arena_text(&economy->memory, file) : NULL;
    if (file && !economy->file) {
        geevo_economy_destroy(economy);
        return NULL;
    }
    return economy;
}

const char *geevo_economy_file(const geevo_economy *economy) {
    return economy->file;
}

const char *geevo_economy_edge_id(const geevo_economy *economy, size_t edge) {
    return edge < economy->edges.count ? economy->edges.items[edge].id : NULL;
}

void geevo_economy_destroy(geevo_economy *economy) {
    if (!economy)
        return;
    expansion_release(economy->expansion);
    free(economy->nodes.items);
    free(economy->edges.items);
    free(economy->removals.items);
    free(economy->by_id);
    arena_free(&economy->memory);
    free(economy);
}

/* The cell that holds `id`, or the empty one where it belongs. */
static size_t *id_cell(const geevo_economy *economy, const char *id) {
    const size_t mask = economy->by_id_size - 1;
    const uint64_t hash = text_hash(id);
    size_t at = (size_t)(hash ^ hash >> 32) & mask;
    while (economy->by_id[at] && strcmp(economy->nodes.items[economy->by_id[at] - 1].id, id) != 0)
        at = (at + 1) & mask;
    return &economy->by_id[at];
}

void economy_reindex(geevo_economy *economy) {
    if (!economy->by_id)
        return;
    memset(economy->by_id, 0, economy->by_id_size * sizeof *economy->by_id);
    for (size_t node = 0; node < economy->nodes.count; node++)
        *id_cell(economy, economy->nodes.items[node].id) = node + 1;
}

static bool make_room_for_id(geevo_economy *economy) {
    if (economy->nodes.count * 2 < economy->by_id_size)
        return true;
    const size_t size = economy->by_id_size ? economy->by_id_size * 4 : 64;
    size_t *cells = calloc(size, sizeof *cells);
    if (!cells)
        return false;
    free(economy->by_id);
    economy->by_id = cells;
    economy->by_id_size = size;
    economy_reindex(economy);
    return true;
}

size_t geevo_economy_find_node(const geevo_economy *economy, const char *id) {
    return economy->by_id ? *id_cell(economy, id) - 1 : GEEVO_NONE;
}

static bool append_node(geevo_economy *economy, const char *id, location where, geevo_log *log) {
    if (!id || !*id)
        return log_error(log, where, "a node has no id; give it one");
    const size_t max = economy->has_rows ? EXPANDED_MAX_NODES : ECONOMY_MAX_NODES;
    if (economy->nodes.count >= max)
        return log_error(log, where, "more than %zu nodes%s, which is the limit", max,
                         economy->has_rows ? " and cells in use" : "");
    const size_t twin = geevo_economy_find_node(economy, id);
    if (twin != GEEVO_NONE && where.line)
        return log_error(log, where, "node id '%s' is repeated from line %zu; rename one of them",
                         id, economy->nodes.items[twin].line);
    if (twin != GEEVO_NONE)
        return log_error(log, where, "node id '%s' is repeated; rename one of them", id);
    const record node = {
        .id = arena_text(&economy->memory, id), .line = where.line, .origin = GEEVO_NONE};
    if (!node.id || !make_room_for_id(economy) || !LIST_PUSH(economy->nodes, node))
        return log_no_memory(log);
    *id_cell(economy, id) = economy->nodes.count;
    return true;
}

size_t economy_add_node_at(geevo_economy *economy, const char *id, size_t line, geevo_log *log) {
    const location where = {economy->file, line};
    return append_node(economy, id, where, log) ? economy->nodes.count - 1 : GEEVO_NONE;
}

static bool append_edge(geevo_economy *economy, record edge, geevo_log *log) {
    const location where = {economy->file, edge.line};
    if (edge.from >= economy->nodes.count || edge.to >= economy->nodes.count)
        return log_error(log, where, "an edge joins a node that does not exist");
    const size_t max = economy->has_rows ? EXPANDED_MAX_EDGES : ECONOMY_MAX_EDGES;
    if (economy->edges.count >= max)
        return log_error(log, where, "more than %zu edges, which is the limit", max);
    if (edge.id) {
        edge.id = arena_text(&economy->memory, edge.id);
        if (!edge.id)
            return log_no_memory(log);
    }
    return LIST_PUSH(economy->edges, edge) || log_no_memory(log);
}

size_t economy_add_edge_at(geevo_economy *economy, const char *id, size_t from, size_t to,
                           size_t line, geevo_log *log) {
    const record edge = {.id = id, .from = from, .to = to, .line = line, .origin = GEEVO_NONE};
    return append_edge(economy, edge, log) ? economy->edges.count - 1 : GEEVO_NONE;
}

size_t geevo_economy_add_node(geevo_economy *economy, const char *id, geevo_log *log) {
    economy_flatten(economy);
    return economy_add_node_at(economy, id, 0, log);
}

size_t geevo_economy_add_edge(geevo_economy *economy, size_t from, size_t to, geevo_log *log) {
    economy_flatten(economy);
    return economy_add_edge_at(economy, NULL, from, to, 0, log);
}

size_t geevo_economy_node_count(const geevo_economy *economy) {
    return economy->nodes.count;
}

size_t geevo_economy_edge_count(const geevo_economy *economy) {
    return economy->edges.count;
}

const char *geevo_economy_node_id(const geevo_economy *economy, size_t node) {
    return node < economy->nodes.count ? economy->nodes.items[node].id : NULL;
}

size_t geevo_economy_edge_from(const geevo_economy *economy, size_t edge) {
    return edge < economy->edges.count ? economy->edges.items[edge].from : GEEVO_NONE;
}

size_t geevo_economy_edge_to(const geevo_economy *economy, size_t edge) {
    return edge < economy->edges.count ? economy->edges.items[edge].to : GEEVO_NONE;
}

bool economy_keep_original(geevo_economy *economy, origin_format format, const char *bytes,
                           size_t length) {
    economy->original = arena_slice(&economy->memory, bytes, length);
    economy->original_length = economy->original ? length : 0;
    economy->format = economy->original ? format : ORIGIN_NONE;
    return economy->original != NULL;
}

static bool copy_data(geevo_economy *copy, record *to, const record *from) {
    to->line = from->line;
    to->origin = from->origin;
    to->id_as_read = from->id_as_read ? arena_text(&copy->memory, from->id_as_read) : NULL;
    if (from->id_as_read && !to->id_as_read)
        return false;
    datum **tail = &to->data;
    for (const datum *given = from->data; given; given = given->next) {
        datum *made = arena_take(&copy->memory, 1, sizeof *made);
        if (!made)
            return false;
        *made = *given;
        made->next = NULL;
        made->name = arena_text(&copy->memory, given->name);
        made->text = given->text ? arena_text(&copy->memory, given->text) : NULL;
        made->file = given->file ? economy_keep_source(copy, given->file) : NULL;
        if (!made->name || (given->text && !made->text) || (given->file && !made->file))
            return false;
        *tail = made;
        tail = &made->next;
    }
    return true;
}

static bool copy_into(geevo_economy *copy, const geevo_economy *economy) {
    copy->expansion = expansion_hold(economy->expansion);
    copy->has_rows = economy->has_rows;
    for (size_t i = 0; i < economy->nodes.count; i++) {
        const record *node = &economy->nodes.items[i];
        if (!append_node(copy, node->id, NOWHERE, NULL) ||
            !copy_data(copy, &copy->nodes.items[i], node))
            return false;
    }
    for (size_t i = 0; i < economy->edges.count; i++) {
        const record *edge = &economy->edges.items[i];
        if (!append_edge(copy, (record){.id = edge->id, .from = edge->from, .to = edge->to},
                         NULL) ||
            !copy_data(copy, &copy->edges.items[i], edge))
            return false;
    }
    for (size_t i = 0; i < economy->removals.count; i++)
        if (!LIST_PUSH(copy->removals, economy->removals.items[i]))
            return false;
    return copy_data(copy, &copy->graph, &economy->graph) &&
           (!economy->original || economy_keep_original(copy, economy->format, economy->original,
                                                        economy->original_length));
}

geevo_economy *geevo_economy_copy(const geevo_economy *economy) {
    geevo_economy *copy = economy_create(economy->file, economy->load_sheet);
    if (copy)
        copy->sheet_context = economy->sheet_context;
    if (copy && !copy_into(copy, economy)) {
        geevo_economy_destroy(copy);
        return NULL;
    }
    return copy;
}
