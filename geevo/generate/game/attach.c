/* Where an addition to a game may touch what is there. */
#include "geevo/generate/game/breed.h"

#include "geevo/generate/extend.h"

static bool names_node(const pattern_datum *data, size_t node) {
    for (; data; data = data->next)
        for (const piece *at = data->pieces; at; at = at->next)
            if (at->kind == PIECE_NODE && at->index == node)
                return true;
    return false;
}

/* By an edge, or in a datum. A node that was only matched is not touched. */
static bool side_touches(const pattern *right, size_t node) {
    bool touches = false;
    for (size_t i = 0; i < right->node_count; i++)
        touches = touches || names_node(right->nodes[i].data, node);
    for (size_t i = 0; i < right->edge_count; i++) {
        const pattern_edge *edge = &right->edges[i];
        touches = touches || edge->from == node || edge->to == node || names_node(edge->data, node);
    }
    return touches;
}

static bool is_touched(const rewrite_history *past, size_t node) {
    for (size_t s = 0; s < past->steps.count; s++) {
        const rewrite *step = &past->steps.items[s];
        for (size_t i = 0; i < step->right->node_count; i++)
            if (history_placed(past, step)[i] == node && side_touches(step->right, i))
                return true;
    }
    return false;
}

static bool changes_no_recipe(const draft *made) {
    for (size_t i = made->kept_edges; i < made->edges.count; i++) {
        const draft_edge *edge = &made->edges.items[i];
        const bool from_old = edge->from < made->kept_nodes;
        const bool to_old = edge->to < made->kept_nodes;
        if ((from_old && to_old) ||
            (from_old && extend_is_settled(made->nodes.items[edge->from].role, SIDE_OUT)) ||
            (to_old && extend_is_settled(made->nodes.items[edge->to].role, SIDE_IN)))
            return false;
    }
    return true;
}

/* No option can do without the score, a choice or a source, so those need not be named. */
static bool is_always_open(const game_brief *brief, size_t node) {
    const draft *kept = &brief->other;
    const node_kind role = kept->nodes.items[node].role;
    bool has_named_choice = false;
    for (size_t i = 0; role == KIND_CHOICE && i < kept->nodes.count; i++)
        has_named_choice |= kept->nodes.items[i].role == role && !kept->nodes.items[i].is_closed;
    return node == brief->base.score || role == KIND_SOURCE ||
           (role == KIND_CHOICE && !has_named_choice);
}

bool attach_is_allowed(const game_brief *brief, const host *graph, const draft *made) {
    for (size_t node = 0; brief->options->attach_count && node < made->kept_nodes; node++) {
        const bool is_named = !made->nodes.items[node].is_closed;
        if (is_touched(&graph->past, node) ? !is_named && !is_always_open(brief, node) : is_named)
            return false;
    }
    return changes_no_recipe(made);
}
