#include "geevo/generate/grammar/pattern.h"

#include "geevo/generate/grammar/template.h"
#include "sim/base/number.h"

#include <string.h>

enum { MAX_NODES = 1000 };

typedef struct reader {
    const json_file *file;
    grammar *rules;
    const pattern *left;
    pattern *out;
    bool adds;
} reader;

bool pattern_kind(const json_file *file, grammar *rules, json_t *where, const char *name,
                  size_t *kind) {
    if (!json_is_name(name))
        return json_fault(file, where, "a kind must be a name in quotes, of 1 to 100 bytes");
    const size_t length = text_trim(&name);
    for (*kind = 0; *kind < rules->kinds.count; ++*kind) {
        const char *known = rules->kinds.items[*kind].name;
        if (strncmp(known, name, length) == 0 && !known[length])
            return true;
    }
    if (*kind == GRAMMAR_MAX_KINDS)
        return json_fault(file, where, "more than %d kinds, which is the limit", GRAMMAR_MAX_KINDS);
    const char *kept = arena_slice(&rules->memory, name, length);
    const grammar_kind added = {
        .name = kept, .written = kept, .line = json_file_locate(file, where).line};
    return (added.name && LIST_PUSH(rules->kinds, added)) || log_no_memory(file->log);
}

bool pattern_read_weight(const json_file *file, json_t *object, double *weight) {
    json_t *value = json_object_get(object, "weight");
    *weight = value ? json_number_value(value) : 1;
    return (*weight > 0 && *weight <= 1e12) ||
           json_fault(file, json_is_number(value) ? value : object,
                      "\"weight\" must be a number above 0 and up to 1e12, without quotes");
}

static bool read_datum(const reader *in, json_t *object, json_t *value, pattern_datum *out) {
    const template_reader blanks = {in->file, json_is_string(value) ? value : object, in->rules,
                                    in->out};
    if (json_is_string(value))
        return template_read(&blanks, json_string_value(value), out);
    if (json_is_number(value))
        return template_read(&blanks, number_exact(json_number_value(value)).text, out);
    return template_read(&blanks, json_is_true(value) ? "true" : "false", out);
}

/* Every member but "kind" becomes a datum of the node or edge. */
static bool read_data(const reader *in, json_t *object, const pattern_datum **tail) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(object, name, value) {
        if (strcmp(name, "kind") == 0)
            continue;
        if (!in->left)
            return json_fault(in->file, object,
                              "a left side matches by kind alone; remove \"%.100s\"", name);
        if (!json_is_name(name) ||
            !(json_is_string(value) || json_is_number(value) || json_is_boolean(value)))
            return json_fault(in->file, object,
                              "\"%.100s\" must name a text, a number, true or false", name);
        pattern_datum *added = arena_take(&in->rules->memory, 1, sizeof *added);
        if (added)
            added->name = arena_text(&in->rules->memory, name);
        if (!added || !added->name)
            return log_no_memory(in->file->log);
        if (!read_datum(in, object, value, added))
            return false;
        *tail = added;
        tail = &added->next;
    }
    return true;
}

size_t pattern_find_node(const pattern *graph, const char *name) {
    for (size_t i = 0; graph && name && i < graph->node_count; i++)
        if (strcmp(graph->nodes[i].name, name) == 0)
            return i;
    return GEEVO_NONE;
}

static bool read_node(const reader *in, json_t *nodes, const char *name, json_t *written) {
    const char *kind =
        json_string_value(json_is_object(written) ? json_object_get(written, "kind") : written);
    json_t *where = json_is_object(written) || json_is_string(written) ? written : nodes;
    pattern_node node = {arena_text(&in->rules->memory, name), ANY_KIND,
                         pattern_find_node(in->left, name), NULL};
    if (!node.name)
        return log_no_memory(in->file->log);
    if (!kind)
        return json_fault(in->file, where,
                          "node '%.100s' has no kind; write \"pool\" or {\"kind\": \"pool\"}",
                          name);
    if (!text_is_word(kind, "*") && !pattern_kind(in->file, in->rules, where, kind, &node.kind))
        return false;
    if (node.kind == ANY_KIND && in->left && node.matched == GEEVO_NONE)
        return json_fault(in->file, where,
                          "node '%.100s' is new, so \"*\" has no kind to keep; give it one", name);
    in->out->nodes[in->adds && node.matched != GEEVO_NONE ? node.matched : in->out->node_count++] =
        node;
    return true;
}

static bool check_node_count(const reader *in, json_t *written, json_t *nodes) {
    const size_t max = in->left ? MAX_NODES : GRAMMAR_MAX_LEFT_NODES;
    const bool may_be_empty = in->left && in->left->node_count > 0;
    if (in->adds && !nodes)
        return true;
    if (!json_is_object(nodes) || (json_object_size(nodes) == 0 && !may_be_empty))
        return json_fault(in->file, written,
                          "this graph needs \"nodes\", such as {\"a\": \"pool\"}");
    return json_object_size(nodes) <= max ||
           json_fault(in->file, nodes, "more than %zu nodes, which is the limit here", max);
}

/* All nodes come before any data, so that a datum may name one that is written after it. */
static bool read_nodes(const reader *in, json_t *written) {
    json_t *nodes = json_object_get(written, "nodes");
    const size_t kept = in->adds ? in->left->node_count : 0;
    pattern *out = in->out;
    if (!check_node_count(in, written, nodes))
        return false;
    out->nodes =
        arena_take(&in->rules->memory, kept + json_object_size(nodes) + 1, sizeof(pattern_node));
    if (!out->nodes)
        return log_no_memory(in->file->log);
    for (size_t i = 0; i < kept; i++)
        out->nodes[out->node_count++] = (pattern_node){in->left->nodes[i].name, ANY_KIND, i, NULL};
    for (void *at = json_object_iter(nodes); at; at = json_object_iter_next(nodes, at))
        if (!read_node(in, nodes, json_object_iter_key(at), json_object_iter_value(at)))
            return false;
    for (size_t i = 0; i < out->node_count; i++)
        if (!read_data(in, json_object_get(nodes, out->nodes[i].name), &out->nodes[i].data))
            return false;
    return true;
}

static bool read_edge(const reader *in, json_t *edges, json_t *written) {
    const char *from = json_string_value(json_array_get(written, 0));
    const char *to = json_string_value(json_array_get(written, 1));
    json_t *data = json_array_get(written, 2);
    if (!from || !to || json_array_size(written) > 3 || (data && !json_is_object(data)))
        return json_fault(in->file, json_is_array(written) ? written : edges,
                          "an edge must be [\"a\", \"b\"] or [\"a\", \"b\", {\"weight\": 2}]");
    pattern_edge edge = {pattern_find_node(in->out, from), pattern_find_node(in->out, to), NULL};
    if (edge.from == GEEVO_NONE || edge.to == GEEVO_NONE)
        return json_fault(
            in->file, written,
            "the edge names '%.100s', which is not among this side's \"nodes\"; add it there",
            edge.from == GEEVO_NONE ? from : to);
    if (!read_data(in, data, &edge.data))
        return false;
    in->out->edges[in->out->edge_count++] = edge;
    return true;
}

static bool read_edges(const reader *in, json_t *written) {
    json_t *edges = json_object_get(written, "edges");
    if (edges && !json_is_array(edges))
        return json_fault(in->file, written, "\"edges\" must be a list, such as [[\"a\", \"b\"]]");
    in->out->edges =
        arena_take(&in->rules->memory, json_array_size(edges) + 1, sizeof(pattern_edge));
    if (!in->out->edges)
        return log_no_memory(in->file->log);
    for (size_t i = 0; i < json_array_size(edges); i++)
        if (!read_edge(in, edges, json_array_get(edges, i)))
            return false;
    return true;
}

static long is_symbol(const grammar *rules, size_t kind) {
    return kind != ANY_KIND && rules->kinds.items[kind].symbol;
}

static void count_gains(const reader *in) {
    pattern *out = in->out;
    out->node_gain = (long)out->node_count - (long)in->left->node_count;
    for (size_t i = 0; i < in->left->node_count; i++)
        out->symbol_gain -= is_symbol(in->rules, in->left->nodes[i].kind);
    for (size_t i = 0; i < out->node_count; i++) {
        const pattern_node *node = &out->nodes[i];
        out->symbol_gain += is_symbol(
            in->rules, node->kind == ANY_KIND ? in->left->nodes[node->matched].kind : node->kind);
    }
    for (size_t i = 0; out->node_gain > 0 && out->symbol_gain >= 0 && i < in->left->node_count; i++)
        if (is_symbol(in->rules, in->left->nodes[i].kind))
            in->rules->kinds.items[in->left->nodes[i].kind].grows = true;
}

bool pattern_read(const json_file *file, grammar *rules, json_t *owner, json_t *written,
                  const rewrite_rule *rule, pattern *out) {
    static const char *const PLAIN[] = {"nodes", "edges", NULL};
    static const char *const WEIGHTED[] = {"nodes", "edges", "weight", NULL};
    const pattern *left = rule ? &rule->left : NULL;
    const reader in = {file, rules, left, out, rule && rule->adds};
    const bool is_right = left && left->node_count > 0;
    const char *what = left ? "\"start\"" : "\"left\"";
    if (!json_check_object(file, owner, written, is_right ? "a right side" : what,
                           is_right ? WEIGHTED : PLAIN) ||
        !pattern_read_weight(file, written, &out->weight) || !read_nodes(&in, written) ||
        !read_edges(&in, written))
        return false;
    if (left)
        count_gains(&in);
    return true;
}
