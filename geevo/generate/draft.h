/* A candidate graph: light enough to make by the thousand, and an economy only once it is chosen.
 */
#ifndef GEEVO_GENERATE_DRAFT_H
#define GEEVO_GENERATE_DRAFT_H

#include "geevo/generate/constraints.h"

typedef struct draft_node {
    const char *kind;
    size_t known;   /* its place among the constraints' kinds, or GEEVO_NONE */
    node_kind role; /* KIND_UNKNOWN unless the graph is an economy */
    size_t part;    /* from 1 in a graph that is joined from parts */
    const datum *data;
    const char *id; /* NULL to be numbered by its kind */
    bool is_closed; /* a kept node that takes no new edge */
} draft_node;

typedef struct draft_edge {
    size_t from, to;
    const datum *data;
    double weight; /* 0 for none */
} draft_edge;

/* All zeros is empty. Nodes and edges are in file order. */
typedef struct draft {
    bool directed, economy;
    LIST(draft_node) nodes;
    LIST(draft_edge) edges;
    size_t kept_nodes, kept_edges; /* the first so many are those of the graph being extended */
    LIST(size_t) index;            /* see draft_index */
    arena memory;                  /* for `data` */
} draft;

typedef struct edge_span {
    const size_t *items;
    size_t count;
} edge_span;

void draft_clear(draft *graph);
void draft_free(draft *graph);
/* Call after a change and before draft_edges_at. False when memory runs out. */
bool draft_index(draft *graph);

/* The edges that start, or with SIDE_IN end, at a node, in file order. */
static inline edge_span draft_edges_at(const draft *graph, size_t node, side which) {
    const size_t *start = graph->index.items + 2 * node + which;
    return (edge_span){graph->index.items + start[0], start[1] - start[0]};
}

/* Starts a draft as the graph to extend. It points into `graph`. Without `set`, that is an economy.
 */
bool draft_keep(draft *kept, const geevo_economy *graph, const constraints *set);
/* Becomes a copy of `source`, but for the data, which stay its own. */
bool draft_assign(draft *graph, const draft *source);

#define DRAFT_PRODUCT "product"

/* Gives the nodes ids, and labels the deepest pool DRAFT_PRODUCT. One that has a label keeps it,
 * and with `needs_product` gets that name as its id. `base` is the kept graph, or NULL, and `set`
 * the constraints that were obeyed, or NULL. */
geevo_economy *draft_publish(const draft *graph, const geevo_economy *base, const constraints *set,
                             bool needs_product, geevo_log *log);

#endif
