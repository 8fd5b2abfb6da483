/* Finding a left side in the graph, by backtracking from a node of its rarest kind. Matched nodes
 * may have more edges among them than the left side has. */
#include "geevo/generate/grammar/host.h"

typedef struct matcher {
    host *graph;
    const pattern *left, *right;
    bool adds;
    size_t *match; /* GEEVO_NONE for a node that is not placed yet */
    int64_t max_work;
} matcher;

static bool extend(const matcher *search, size_t placed);

static size_t next_end(const host *graph, size_t end) {
    return graph->edges.items[end / 2].next[end % 2];
}

/* The node at the other end, or GEEVO_NONE if the edge is removed. */
static size_t across(const host *graph, size_t end) {
    const host_edge *edge = &graph->edges.items[end / 2];
    return edge->removed ? GEEVO_NONE : edge->nodes[1 - end % 2];
}

static bool has_edge(host *graph, size_t from, size_t to) {
    for (size_t end = graph->nodes.items[from].first; end != GEEVO_NONE;
         end = next_end(graph, end)) {
        graph->work++;
        if (across(graph, end) == to && (end % 2 == 0 || !graph->rules->directed))
            return true;
    }
    return false;
}

static bool fits_in_base(const matcher *search, size_t wanted, size_t node) {
    const host *graph = search->graph;
    const size_t kind = search->left->nodes[wanted].kind;
    if (!search->adds || search->right->nodes[wanted].kind != ANY_KIND ||
        search->right->nodes[wanted].data)
        return false;
    if (kind == ANY_KIND)
        return true;
    if (node == graph->base.score || kind == graph->base.score_kind)
        return node == graph->base.score && kind == graph->base.score_kind;
    const grammar_kind *role = &graph->rules->kinds.items[kind];
    return !role->symbol && kind_read(role->written) == graph->base.graph->nodes.items[node].role;
}

static bool has_kind(const matcher *search, size_t wanted, size_t node) {
    if (node < search->graph->kept_nodes)
        return fits_in_base(search, wanted, node);
    const size_t kind = node == GEEVO_NONE ? GEEVO_NONE : search->graph->nodes.items[node].kind;
    return kind != GEEVO_NONE && (search->left->nodes[wanted].kind == ANY_KIND ||
                                  search->left->nodes[wanted].kind == kind);
}

/* Whether the edge joins `wanted` to a node that is placed. */
static bool is_closed_by(const matcher *search, const pattern_edge *edge, size_t wanted) {
    const size_t count = search->left->node_count;
    return (edge->from == wanted || edge->to == wanted) && edge->from < count && edge->to < count &&
           search->match[edge->from] != GEEVO_NONE && search->match[edge->to] != GEEVO_NONE;
}

/* Leaves the node placed, even if it does not fit. */
static bool place(const matcher *search, size_t wanted, size_t node) {
    const pattern *left = search->left;
    size_t *match = search->match;
    host *graph = search->graph;
    bool fits = ++graph->work < search->max_work && has_kind(search, wanted, node);
    for (size_t i = 0; i < left->node_count; i++)
        fits = fits && match[i] != node;
    match[wanted] = node;
    for (size_t i = 0; fits && i < left->edge_count; i++)
        if (is_closed_by(search, &left->edges[i], wanted))
            fits = has_edge(graph, match[left->edges[i].from], match[left->edges[i].to]);
    for (size_t i = 0; fits && search->adds && i < search->right->edge_count; i++) {
        const pattern_edge *edge = &search->right->edges[i];
        if (is_closed_by(search, edge, wanted))
            fits = !has_edge(graph, match[edge->from], match[edge->to]);
    }
    return fits;
}

static bool try_node(const matcher *search, size_t placed, size_t wanted, size_t node) {
    if (place(search, wanted, node) && extend(search, placed + 1))
        return true;
    search->match[wanted] = GEEVO_NONE;
    return false;
}

static bool try_neighbours(const matcher *search, size_t placed, size_t wanted, size_t anchor) {
    host *graph = search->graph;
    const size_t first = graph->nodes.items[anchor].first;
    size_t degree = 0;
    size_t end = first;
    for (size_t at = first; at != GEEVO_NONE; at = next_end(graph, at), graph->work++)
        if (rng_below(graph->rng, ++degree) == 0)
            end = at;
    for (size_t i = 0; i < degree; i++) {
        if (try_node(search, placed, wanted, across(graph, end)))
            return true;
        end = next_end(graph, end) == GEEVO_NONE ? first : next_end(graph, end);
    }
    return false;
}

static size_t candidate_count(const matcher *search, size_t wanted) {
    const size_t kind = search->left->nodes[wanted].kind;
    const host *graph = search->graph;
    return kind == ANY_KIND ? graph->nodes.count : graph->kept_nodes + graph->by_kind[kind].count;
}

static size_t candidate_at(const host *graph, size_t kind, size_t index) {
    return kind == ANY_KIND || index < graph->kept_nodes
               ? index
               : graph->by_kind[kind].items[index - graph->kept_nodes];
}

static bool try_anywhere(const matcher *search, size_t placed) {
    size_t wanted = GEEVO_NONE;
    for (size_t i = 0; i < search->left->node_count; i++)
        if (search->match[i] == GEEVO_NONE &&
            (wanted == GEEVO_NONE || candidate_count(search, i) < candidate_count(search, wanted)))
            wanted = i;
    const size_t kind = search->left->nodes[wanted].kind;
    const size_t count = candidate_count(search, wanted);
    const size_t start = rng_below(search->graph->rng, count);
    for (size_t i = 0; i < count && search->graph->work < search->max_work; i++)
        if (try_node(search, placed, wanted,
                     candidate_at(search->graph, kind, (start + i) % count)))
            return true;
    return false;
}

static bool extend(const matcher *search, size_t placed) {
    const size_t *match = search->match;
    if (placed == search->left->node_count)
        return true;
    for (size_t i = 0; i < search->left->edge_count; i++) {
        const pattern_edge *edge = &search->left->edges[i];
        if (match[edge->from] != GEEVO_NONE && match[edge->to] == GEEVO_NONE)
            return try_neighbours(search, placed, edge->to, match[edge->from]);
        if (match[edge->to] != GEEVO_NONE && match[edge->from] == GEEVO_NONE)
            return try_neighbours(search, placed, edge->from, match[edge->to]);
    }
    return try_anywhere(search, placed);
}

static matcher start_matching(host *graph, const rewrite_rule *rule, const pattern *right,
                              int64_t max_work, size_t *match) {
    for (size_t i = 0; i < rule->left.node_count; i++)
        match[i] = GEEVO_NONE;
    return (matcher){graph, &rule->left, right, rule->adds, match, max_work};
}

bool host_match(host *graph, const rewrite_rule *rule, const pattern *right, int64_t max_work,
                size_t *match) {
    const matcher search = start_matching(graph, rule, right, max_work, match);
    return extend(&search, 0);
}

bool host_is_match(host *graph, const rewrite_rule *rule, const pattern *right,
                   const size_t *match) {
    size_t placed[GRAMMAR_MAX_LEFT_NODES];
    const matcher search = start_matching(graph, rule, right, INT64_MAX, placed);
    for (size_t i = 0; i < rule->left.node_count; i++)
        if (!place(&search, i, match[i]))
            return false;
    return true;
}
