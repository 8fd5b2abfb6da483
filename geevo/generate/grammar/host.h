/* The graph that a grammar rewrites. Matching is done here and not by igraph, which would copy and
 * search the whole graph for each step: this starts at one node and looks only around it. */
#ifndef GEEVO_GENERATE_GRAMMAR_HOST_H
#define GEEVO_GENERATE_GRAMMAR_HOST_H

#include "geevo/generate/draft.h"
#include "geevo/generate/grammar/grammar.h"
#include "sim/base/rng.h"

/* One use of a rule, or the start. Its cells are the nodes that its left side matched, then those
 * of its right side, then the index of a value for each range. */
typedef struct rewrite {
    const rewrite_rule *rule; /* NULL for the start */
    const pattern *right;
    size_t number; /* what {n} stands for */
    size_t first_cell;
} rewrite;

/* All that it takes to derive a graph again. */
typedef struct rewrite_history {
    LIST(rewrite) steps;
    LIST(size_t) cells;
} rewrite_history;

static inline size_t rewrite_matched_count(const rewrite *step) {
    return step->rule ? step->rule->left.node_count : 0;
}

static inline size_t *history_matched(const rewrite_history *past, const rewrite *step) {
    return past->cells.items + step->first_cell;
}

static inline size_t *history_placed(const rewrite_history *past, const rewrite *step) {
    return history_matched(past, step) + rewrite_matched_count(step);
}

static inline size_t *history_values(const rewrite_history *past, const rewrite *step) {
    return history_placed(past, step) + step->right->node_count;
}

void history_free(rewrite_history *past);

/* Data of the grammar, with the step that fills their blanks. */
typedef struct stamp {
    const pattern_datum *data;
    size_t step;
} stamp;

/* An economy that stands in for the start. It has no roles, so a node of it plays any that stands
 * for its kind; but the score plays the score's role, and no other node does. */
typedef struct host_base {
    const draft *graph;
    size_t score, score_kind;
} host_base;

typedef struct host_node {
    size_t kind;  /* GEEVO_NONE once it is removed, and for a node of the base */
    size_t place; /* among the nodes of its kind */
    size_t first; /* the first of its edges' ends; end 2e is edge e's start */
    stamp data;
} host_node;

typedef struct host_edge {
    size_t nodes[2], next[2];
    bool removed;
    const pattern_edge *written; /* NULL for an edge of the base */
    size_t step;
} host_edge;

typedef LIST(size_t) node_list;

typedef struct host {
    const grammar *rules;
    rng *rng;
    LIST(host_node) nodes;
    LIST(host_edge) edges;
    node_list *by_kind;
    host_base base;    /* all zeros for none */
    size_t kept_nodes; /* the first so many are those of the base */
    rewrite_history past;
    size_t node_count, symbol_count, growing_count;
    int64_t work; /* nodes and edges looked at */
} host;

/* Starts as `base`, or with NULL as the grammar's start. Free it whatever the outcome. */
bool host_start(host *graph, const grammar *rules, const host_base *base, rng *source);
void host_free(host *graph);
/* Draws a value for each range. False when memory runs out. */
bool host_rewrite(host *graph, const rewrite_rule *rule, const pattern *right, const size_t *match,
                  size_t number);

/* match.c. A match has, for each node of the left side, a different node of the graph. It is none
 * where the right side would change the base, or add an edge that is there. */

/* Finds a random one. The search ends without one when `work` passes `max_work`. */
bool host_match(host *graph, const rewrite_rule *rule, const pattern *right, int64_t max_work,
                size_t *match);
/* `match` may have GEEVO_NONE. */
bool host_is_match(host *graph, const rewrite_rule *rule, const pattern *right,
                   const size_t *match);

#endif
