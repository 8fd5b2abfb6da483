/* A hash that isomorphic graphs share sorts out nearly all; igraph decides about the rest. */
#include "geevo/generate/isomorphism_set.h"

#include "sim/base/draws.h"
#include "sim/check/igraph_guard.h"

#include <stdlib.h>
#include <string.h>

enum { HASH_ROUNDS = 4, FIRST_BUCKETS = 16 };

typedef struct stored_graph {
    struct stored_graph *next;
    uint64_t hash;
    size_t node_count, edge_count;
    const uint32_t *cells; /* each node's colour, then each edge's two ends */
} stored_graph;

static bool find_colour(isomorphism_set *seen, const char *kind, uint32_t *colour) {
    for (*colour = 0; *colour < seen->colours.count; ++*colour)
        if (strcmp(seen->colours.items[*colour], kind) == 0)
            return true;
    const char *kept = arena_text(&seen->memory, kind);
    return kept && LIST_PUSH(seen->colours, kept);
}

/* Each node's hash takes in those of its neighbours, round by round. */
static uint64_t hash_graph(const draft *graph, const uint32_t *colours, uint64_t *hashes) {
    const size_t nodes = graph->nodes.count;
    uint64_t *around = hashes + nodes;
    uint64_t all = 0;
    for (size_t node = 0; node < nodes; node++)
        hashes[node] = draw_combine(1, colours[node]);
    for (size_t round = 0; round < HASH_ROUNDS; round++) {
        memset(around, 0, nodes * sizeof *around);
        for (size_t i = 0; i < graph->edges.count; i++) {
            const draft_edge *edge = &graph->edges.items[i];
            around[edge->from] += hashes[edge->to];
            around[edge->to] += hashes[edge->from] * (graph->directed ? 0x9E3779B97F4A7C15U : 1);
        }
        for (size_t node = 0; node < nodes; node++) {
            hashes[node] = draw_combine(draw_scramble(hashes[node]), around[node]);
            all += hashes[node];
        }
    }
    return all;
}

static bool describe(isomorphism_set *seen, const draft *graph, stored_graph *found) {
    const size_t nodes = graph->nodes.count;
    if (!LIST_RESERVE(seen->cells, nodes + 2 * graph->edges.count + 1) ||
        !LIST_RESERVE(seen->hashes, 2 * nodes + 1))
        return false;
    uint32_t *cells = seen->cells.items;
    for (size_t node = 0; node < nodes; node++)
        if (!find_colour(seen, graph->nodes.items[node].kind, &cells[node]))
            return false;
    for (size_t i = 0; i < graph->edges.count; i++) {
        cells[nodes + 2 * i] = (uint32_t)graph->edges.items[i].from;
        cells[nodes + 2 * i + 1] = (uint32_t)graph->edges.items[i].to;
    }
    *found = (stored_graph){NULL, hash_graph(graph, cells, seen->hashes.items), nodes,
                            graph->edges.count, cells};
    return true;
}

typedef struct coloured_graph {
    igraph_t graph;
    igraph_vector_int_t colours, ends;
    int made; /* how many of the three are there, from `colours` on */
} coloured_graph;

static bool fill_vector(igraph_vector_int_t *vector, const uint32_t *cells, size_t count) {
    if (igraph_vector_int_init(vector, (igraph_integer_t)count) != IGRAPH_SUCCESS)
        return false;
    for (size_t i = 0; i < count; i++)
        VECTOR(*vector)[i] = cells[i];
    return true;
}

static bool build(coloured_graph *made, const stored_graph *from, bool directed) {
    made->made = fill_vector(&made->colours, from->cells, from->node_count);
    made->made += made->made == 1 &&
                  fill_vector(&made->ends, from->cells + from->node_count, 2 * from->edge_count);
    made->made += made->made == 2 &&
                  igraph_create(&made->graph, &made->ends, (igraph_integer_t)from->node_count,
                                directed) == IGRAPH_SUCCESS;
    /* BLISS is wrong on parallel edges, which a graph that is extended may have. */
    return made->made == 3 && igraph_simplify(&made->graph, true, false, NULL) == IGRAPH_SUCCESS;
}

static void coloured_graph_free(coloured_graph *made) {
    if (made->made > 2)
        igraph_destroy(&made->graph);
    if (made->made > 1)
        igraph_vector_int_destroy(&made->ends);
    if (made->made > 0)
        igraph_vector_int_destroy(&made->colours);
}

static bool compare(const stored_graph *a, const stored_graph *b, bool directed, bool *same) {
    coloured_graph first = {.made = 0};
    coloured_graph second = {.made = 0};
    igraph_bool_t isomorphic = false;
    igraph_guard_enter();
    const bool compared = build(&first, a, directed) && build(&second, b, directed) &&
                          igraph_isomorphic_bliss(&first.graph, &second.graph, &first.colours,
                                                  &second.colours, &isomorphic, NULL, NULL,
                                                  IGRAPH_BLISS_FL, NULL, NULL) == IGRAPH_SUCCESS;
    coloured_graph_free(&first);
    coloured_graph_free(&second);
    igraph_guard_leave();
    *same = isomorphic;
    return compared;
}

static void file_under(stored_graph **buckets, size_t bucket_count, stored_graph *entry) {
    entry->next = buckets[entry->hash % bucket_count];
    buckets[entry->hash % bucket_count] = entry;
}

static bool make_room(isomorphism_set *seen) {
    if (seen->count < seen->bucket_count)
        return true;
    const size_t bucket_count = seen->bucket_count ? 4 * seen->bucket_count : FIRST_BUCKETS;
    stored_graph **buckets = calloc(bucket_count, sizeof *buckets);
    if (!buckets)
        return false;
    for (size_t i = 0; i < seen->bucket_count; i++)
        while (seen->buckets[i]) {
            stored_graph *entry = seen->buckets[i];
            seen->buckets[i] = entry->next;
            file_under(buckets, bucket_count, entry);
        }
    free(seen->buckets);
    seen->buckets = buckets;
    seen->bucket_count = bucket_count;
    return true;
}

static bool keep(isomorphism_set *seen, const stored_graph *fresh) {
    const size_t cell_count = fresh->node_count + 2 * fresh->edge_count;
    stored_graph *entry = arena_take(&seen->memory, 1, sizeof *entry);
    uint32_t *cells = arena_take(&seen->memory, cell_count + 1, sizeof *cells);
    if (!entry || !cells)
        return false;
    *entry = *fresh;
    entry->cells = memcpy(cells, fresh->cells, cell_count * sizeof *cells);
    file_under(seen->buckets, seen->bucket_count, entry);
    seen->count++;
    return true;
}

static bool look_up(isomorphism_set *seen, const draft *graph, stored_graph *fresh, bool *is_new) {
    bool same = false;
    if (!describe(seen, graph, fresh) || !make_room(seen))
        return false;
    for (const stored_graph *other = seen->buckets[fresh->hash % seen->bucket_count];
         other && !same; other = other->next)
        if (other->hash == fresh->hash && other->node_count == fresh->node_count &&
            other->edge_count == fresh->edge_count &&
            !compare(other, fresh, graph->directed, &same))
            return false;
    *is_new = !same;
    return true;
}

bool isomorphism_set_ask(isomorphism_set *seen, const draft *graph, bool *is_new) {
    stored_graph fresh;
    return look_up(seen, graph, &fresh, is_new);
}

bool isomorphism_set_add(isomorphism_set *seen, const draft *graph, bool *is_new) {
    stored_graph fresh;
    return look_up(seen, graph, &fresh, is_new) && (!*is_new || keep(seen, &fresh));
}

void isomorphism_set_free(isomorphism_set *seen) {
    free(seen->buckets);
    free(seen->colours.items);
    free(seen->hashes.items);
    free(seen->cells.items);
    arena_free(&seen->memory);
}
