#include "geevo/generate/grammar/host.h"

#include <stdlib.h>

static bool set_kind(host *graph, size_t node, size_t kind) {
    host_node *it = &graph->nodes.items[node];
    if (it->kind != GEEVO_NONE) {
        node_list *list = &graph->by_kind[it->kind];
        const size_t moved = list->items[--list->count];
        list->items[it->place] = moved;
        graph->nodes.items[moved].place = it->place;
        graph->node_count--;
        graph->symbol_count -= graph->rules->kinds.items[it->kind].symbol;
        graph->growing_count -= graph->rules->kinds.items[it->kind].grows;
    }
    it->kind = kind;
    if (kind == GEEVO_NONE)
        return true;
    it->place = graph->by_kind[kind].count;
    graph->node_count++;
    graph->symbol_count += graph->rules->kinds.items[kind].symbol;
    graph->growing_count += graph->rules->kinds.items[kind].grows;
    return LIST_PUSH(graph->by_kind[kind], node);
}

static bool add_edge(host *graph, size_t from, size_t to, const pattern_edge *written,
                     size_t step) {
    const size_t edge = graph->edges.count;
    if (!LIST_PUSH(graph->edges,
                   (host_edge){.nodes = {from, to}, .written = written, .step = step}))
        return false;
    for (size_t half = 0; half < 2; half++) {
        host_node *node = &graph->nodes.items[half ? to : from];
        graph->edges.items[edge].next[half] = node->first;
        node->first = 2 * edge + half;
    }
    return true;
}

/* Removes the node's edges to the first `count` matched nodes, or with no match all of them.
 * Ends of edges that are removed already leave its list on the way. */
static void drop_edges(host *graph, size_t node, const size_t *match, size_t count) {
    for (size_t *link = &graph->nodes.items[node].first; *link != GEEVO_NONE; graph->work++) {
        host_edge *edge = &graph->edges.items[*link / 2];
        const size_t half = *link % 2;
        edge->removed = edge->removed || !match;
        for (size_t i = 0; match && i < count; i++)
            edge->removed = edge->removed || edge->nodes[1 - half] == match[i];
        if (edge->removed)
            *link = edge->next[half];
        else
            link = &edge->next[half];
    }
}

static bool add_node(host *graph, size_t step) {
    return LIST_PUSH(graph->nodes,
                     (host_node){.kind = GEEVO_NONE, .first = GEEVO_NONE, .data.step = step});
}

static bool place_node(host *graph, const pattern_node *given, const size_t *match, size_t step) {
    const bool is_new = !match || given->matched == GEEVO_NONE;
    const size_t node = is_new ? graph->nodes.count : match[given->matched];
    if (is_new && !add_node(graph, step))
        return false;
    if (given->data)
        graph->nodes.items[node].data = (stamp){given->data, step};
    return LIST_PUSH(graph->past.cells, node) &&
           (given->kind == ANY_KIND || set_kind(graph, node, given->kind));
}

static bool insert(host *graph, rewrite made, const size_t *match) {
    rewrite_history *past = &graph->past;
    const pattern *right = made.right;
    const size_t step = past->steps.count;
    made.first_cell = past->cells.count;
    graph->work += (int64_t)(right->node_count + right->edge_count);
    bool ok = LIST_PUSH(past->steps, made);
    for (size_t i = 0; ok && match && i < rewrite_matched_count(&made); i++)
        ok = LIST_PUSH(past->cells, match[i]);
    for (size_t i = 0; ok && i < right->node_count; i++)
        ok = place_node(graph, &right->nodes[i], match, step);
    for (size_t i = 0; ok && i < right->range_count; i++)
        ok = LIST_PUSH(past->cells, rng_below(graph->rng, right->ranges[i].count));
    for (size_t i = 0; ok && i < right->edge_count; i++) {
        const pattern_edge *edge = &right->edges[i];
        const size_t *placed = history_placed(past, &made);
        ok = add_edge(graph, placed[edge->from], placed[edge->to], edge, step);
    }
    return ok;
}

bool host_rewrite(host *graph, const rewrite_rule *rule, const pattern *right, const size_t *match,
                  size_t number) {
    bool stays[GRAMMAR_MAX_LEFT_NODES] = {false};
    for (size_t i = 0; i < right->node_count; i++)
        if (right->nodes[i].matched != GEEVO_NONE)
            stays[right->nodes[i].matched] = true;
    for (size_t i = 0; !rule->adds && i < rule->left.node_count; i++) {
        drop_edges(graph, match[i], stays[i] ? match : NULL, rule->left.node_count);
        if (!stays[i])
            (void)set_kind(graph, match[i], GEEVO_NONE);
    }
    return insert(graph, (rewrite){rule, right, number, 0}, match);
}

static bool adopt_base(host *graph) {
    const draft *kept = graph->base.graph;
    bool ok = true;
    graph->kept_nodes = graph->node_count = kept->nodes.count;
    for (size_t i = 0; ok && i < kept->nodes.count; i++)
        ok = add_node(graph, GEEVO_NONE);
    for (size_t i = 0; ok && i < kept->edges.count; i++)
        ok = add_edge(graph, kept->edges.items[i].from, kept->edges.items[i].to, NULL, GEEVO_NONE);
    return ok;
}

bool host_start(host *graph, const grammar *rules, const host_base *base, rng *source) {
    *graph = (host){.rules = rules,
                    .rng = source,
                    .by_kind = memory_zeroed(rules->kinds.count, sizeof(node_list)),
                    .base = base ? *base : (host_base){0}};
    return graph->by_kind &&
           (base ? adopt_base(graph) : insert(graph, (rewrite){NULL, &rules->start, 1, 0}, NULL));
}

void history_free(rewrite_history *past) {
    free(past->steps.items);
    free(past->cells.items);
    *past = (rewrite_history){0};
}

void host_free(host *graph) {
    for (size_t kind = 0; graph->by_kind && kind < graph->rules->kinds.count; kind++)
        free(graph->by_kind[kind].items);
    free(graph->by_kind);
    free(graph->nodes.items);
    free(graph->edges.items);
    history_free(&graph->past);
}
