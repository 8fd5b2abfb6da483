/* One individual of a search: fixed nodes, and edges that come and go. Its number of faults, and
 * which nodes have one, are updated with each edge and never counted again. */
#ifndef GEEVO_GENERATE_WIRING_WIRING_H
#define GEEVO_GENERATE_WIRING_WIRING_H

#include "geevo/generate/draft.h"
#include "sim/base/rng.h"

/* One side of one node. */
typedef struct port {
    size_t degree, min, max;
    type_set required, met;
    size_t faults; /* edges that it lacks */
    size_t first;  /* the first of its edges' ends, or GEEVO_NONE */
    size_t place;  /* in the roster */
} port;

typedef struct wiring_node {
    size_t type;
    size_t rank;    /* edges that run from lower to higher ranks keep an economy live */
    bool needs_one; /* one such input is enough for it */
    bool asleep;    /* not fed yet by mutate_grow, so it is not offered as a partner */
    port ports[SIDE_COUNT];
} wiring_node;

/* Edge e starts at end 2e and stops at end 2e + 1. The ends at a port form a list. */
typedef struct edge_end {
    size_t node, next, previous;
} edge_end;

/* A roster lists a type's nodes: first those that lack an edge, then those with room for one. */
typedef enum zone { ZONE_HUNGRY, ZONE_OPEN, ZONE_ANY, ZONE_COUNT } zone;

typedef struct roster {
    size_t *nodes;
    size_t ends[ZONE_COUNT];
} roster;

typedef struct wiring {
    const constraints *set;
    rng *rng;
    size_t node_count, kept_nodes, kept_edges;
    wiring_node *nodes;
    LIST(edge_end) ends;
    roster rosters[SIDE_COUNT][MAX_TYPES];
    uint32_t *tallies; /* neighbours by node, side and type; NULL if no type is required */
    size_t *scratch;   /* two cells for each node, and two more */
    size_t faults;
    bool ordered;   /* mutations heed the ranks */
    size_t trust;   /* a repair ignores them after so many steps without progress */
    bool planned;   /* joining pieces keeps the number of edges between each two types */
    bool failed;    /* memory ran out */
    int64_t effort; /* what the search may still spend; a mutation costs about ten */
    arena memory;
} wiring;

/* Takes the draft's nodes and kept edges. Free it whatever the outcome. */
bool wiring_start(wiring *state, const draft *graph, const constraints *set, rng *source);
void wiring_free(wiring *state);
/* Call after changing a node's limits, or `asleep`. */
void wiring_refresh(wiring *state, size_t node);

static inline size_t wiring_edge_count(const wiring *state) {
    return state->ends.count / 2;
}

static inline size_t wiring_from(const wiring *state, size_t edge) {
    return state->ends.items[2 * edge].node;
}

static inline size_t wiring_to(const wiring *state, size_t edge) {
    return state->ends.items[2 * edge + 1].node;
}

static inline port *wiring_port(const wiring *state, size_t node, side which) {
    return &state->nodes[node].ports[which];
}

static inline bool wiring_has_room(const wiring *state, size_t node, side which) {
    return wiring_port(state, node, which)->degree < wiring_port(state, node, which)->max;
}

static inline side wiring_side_of(const wiring *state, size_t end) {
    return end % 2 ? constraints_far_side(state->set, SIDE_OUT) : SIDE_OUT;
}

static inline type_set wiring_allowed(const wiring *state, size_t node, side which) {
    return state->set->types[state->nodes[node].type].sides[which].allowed;
}

/* The edge between two nodes, whichever way it runs, or GEEVO_NONE. */
size_t wiring_find(const wiring *state, size_t a, size_t b);
/* Whether the types allow the edge, it would be the pair's only one, and one end is new. */
bool wiring_may_join(const wiring *state, size_t from, size_t to);
/* And both ends have room. */
bool wiring_may_link(const wiring *state, size_t from, size_t to);
/* Whether taking this end away would give its port a fault. */
bool wiring_end_needed(const wiring *state, size_t end);

void wiring_link(wiring *state, size_t from, size_t to);
/* The last edge takes its number. */
void wiring_cut(wiring *state, size_t edge);
/* Cuts a random edge that is not kept, if there is one. */
void wiring_cut_any(wiring *state);
/* Cuts all but the kept edges. */
void wiring_clear(wiring *state);

/* How many nodes of these types are in a zone or an earlier one, and one of them by its place. */
size_t wiring_zone_size(const wiring *state, side which, type_set types, zone last);
size_t wiring_zone_member(const wiring *state, side which, type_set types, zone last, size_t place);
/* A random one, or GEEVO_NONE. */
size_t wiring_pick(const wiring *state, side which, type_set types, zone last);

/* Gives the draft these edges, sorted, and indexes it. */
bool wiring_export(wiring *state, draft *graph);
void wiring_import(wiring *state, const draft *graph);
/* Fills `leader` for pieces.h, and returns the number of pieces. Kept nodes count as one. */
size_t wiring_pieces(const wiring *state, size_t *leader);
/* Whether each new node can be reached from where its type must be. Uses the scratch. */
bool wiring_reaches_all(wiring *state);

#endif
