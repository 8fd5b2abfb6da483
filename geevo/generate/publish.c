/* From a draft to an economy with ids, labels and weights. */
#include "geevo/generate/draft.h"
#include "geevo/generate/flow.h"

#include "sim/base/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct id_counter {
    const char *kind;
    size_t used;
} id_counter;

typedef struct publisher {
    const draft *graph;
    geevo_economy *economy;
    geevo_log *log;
    LIST(id_counter) counters;
    size_t product; /* a node, or GEEVO_NONE */
    bool has_product_id;
} publisher;

static bool set_datum(publisher *out, geevo_element element, const char *name, const char *text) {
    return geevo_economy_set(out->economy, element, name, text) || log_no_memory(out->log);
}

static bool set_data(publisher *out, geevo_element element, const datum *data) {
    for (; data; data = data->next)
        if (!set_datum(out, element, data->name, data->text))
            return false;
    return true;
}

static id_counter *counter_for(publisher *out, const char *kind) {
    for (size_t i = 0; i < out->counters.count; i++)
        if (strcmp(out->counters.items[i].kind, kind) == 0)
            return &out->counters.items[i];
    return LIST_PUSH(out->counters, (id_counter){kind, 0})
               ? &out->counters.items[out->counters.count - 1]
               : NULL;
}

static bool add_node(publisher *out, size_t index) {
    const draft_node *node = &out->graph->nodes.items[index];
    id_counter *counter = counter_for(out, node->kind);
    if (!counter)
        return log_no_memory(out->log);
    char id[128];
    do
        (void)snprintf(id, sizeof id, "%.100s%zu", node->kind, ++counter->used);
    while (geevo_economy_find_node(out->economy, id) != GEEVO_NONE);
    const bool is_product = index == out->product && out->has_product_id;
    const char *name = node->id ? node->id : is_product ? DRAFT_PRODUCT : id;
    const geevo_element added = geevo_node(geevo_economy_add_node(out->economy, name, out->log));
    return added.index != GEEVO_NONE && set_datum(out, added, "kind", node->kind) &&
           (!node->part || set_datum(out, added, "part", number_exact((double)node->part).text)) &&
           set_data(out, added, node->data);
}

static bool add_edge(publisher *out, const draft_edge *edge) {
    const geevo_element added =
        geevo_edge(geevo_economy_add_edge(out->economy, edge->from, edge->to, out->log));
    return added.index != GEEVO_NONE &&
           (edge->weight == 0 ||
            set_datum(out, added, "weight", number_exact(edge->weight).text)) &&
           set_data(out, added, edge->data);
}

static const char *own_label(const draft_node *node) {
    const char *label = NULL;
    for (const datum *data = node->data; data; data = data->next)
        if (text_same(data->name, "label"))
            label = data->text;
    return label && *label ? label : NULL;
}

/* Call before the new nodes are added. */
static bool has_product(const publisher *out) {
    const draft *graph = out->graph;
    for (size_t node = 0; node < graph->nodes.count; node++) {
        const bool is_kept = node < graph->kept_nodes;
        const char *label =
            is_kept ? economy_label(out->economy, node) : own_label(&graph->nodes.items[node]);
        if ((label && text_same(label, DRAFT_PRODUCT)) ||
            (is_kept && text_same(geevo_economy_node_id(out->economy, node), DRAFT_PRODUCT)))
            return true;
    }
    return false;
}

/* The deepest new pool; among equals the first, and a fixed pool only if there is no other. */
static size_t find_product(const draft *graph, const layering *layers) {
    size_t best = GEEVO_NONE;
    size_t best_score = 0;
    for (size_t node = graph->kept_nodes; node < graph->nodes.count; node++) {
        const node_kind role = graph->nodes.items[node].role;
        const size_t score = 1 + layers->depth[node] + (role == KIND_POOL ? graph->nodes.count : 0);
        if (kind_is_pool(role) && score > best_score) {
            best = node;
            best_score = score;
        }
    }
    return best;
}

static bool choose_product(publisher *out, bool is_needed) {
    if (!out->graph->economy || has_product(out))
        return true;
    layering layers = {0};
    const bool layered = flow_layer(out->graph, &layers);
    const size_t deepest = layered ? find_product(out->graph, &layers) : GEEVO_NONE;
    layering_free(&layers);
    out->has_product_id = deepest != GEEVO_NONE && own_label(&out->graph->nodes.items[deepest]);
    if (is_needed || !out->has_product_id)
        out->product = deepest;
    return layered || log_no_memory(out->log);
}

static bool label_product(publisher *out) {
    const draft_node *node =
        out->product == GEEVO_NONE ? NULL : &out->graph->nodes.items[out->product];
    /* Formulas may name it by the id that its grammar has given it. */
    if (node && node->id && out->has_product_id)
        return geevo_economy_rename_node(out->economy, out->product, DRAFT_PRODUCT, own_label(node),
                                         out->log);
    return !node || out->has_product_id ||
           set_datum(out, geevo_node(out->product), "label", DRAFT_PRODUCT);
}

/* Tells readers that it is no economy. A file's path means nothing to them, so it is left out. */
static bool mark_as_other(publisher *out, const constraints *set) {
    return set_datum(out, geevo_graph(), "geevo.constraints",
                     set && set->shipped ? set->name : "custom") &&
           (out->graph->directed || set_datum(out, geevo_graph(), "geevo.directed", "false"));
}

static bool fill(publisher *out, const constraints *set) {
    const draft *graph = out->graph;
    for (size_t i = graph->kept_nodes; i < graph->nodes.count; i++)
        if (!add_node(out, i))
            return false;
    for (size_t i = graph->kept_edges; i < graph->edges.count; i++)
        if (!add_edge(out, &graph->edges.items[i]))
            return false;
    return graph->economy ? label_product(out) : mark_as_other(out, set);
}

geevo_economy *draft_publish(const draft *graph, const geevo_economy *base, const constraints *set,
                             bool needs_product, geevo_log *log) {
    publisher out = {.graph = graph,
                     .economy = base ? geevo_economy_copy(base) : geevo_economy_create(NULL),
                     .log = log,
                     .product = GEEVO_NONE};
    if (!(out.economy ? choose_product(&out, needs_product) && fill(&out, set)
                      : log_no_memory(log))) {
        geevo_economy_destroy(out.economy);
        out.economy = NULL;
    }
    free(out.counters.items);
    return out.economy;
}
