#include "geevo/generate/draft.h"

#include <stdlib.h>
#include <string.h>

void draft_clear(draft *graph) {
    graph->nodes.count = graph->edges.count = 0;
    graph->kept_nodes = graph->kept_edges = 0;
    arena_free(&graph->memory);
}

void draft_free(draft *graph) {
    free(graph->nodes.items);
    free(graph->edges.items);
    free(graph->index.items);
    arena_free(&graph->memory);
    *graph = (draft){0};
}

/* The index holds where each node's outputs and inputs start in it, then those lists. */
bool draft_index(draft *graph) {
    const size_t lists = 2 * graph->nodes.count;
    if (!LIST_RESERVE(graph->index, lists + 1 + 2 * graph->edges.count))
        return false;
    size_t *index = graph->index.items;
    memset(index, 0, (lists + 1) * sizeof *index);
    for (size_t i = 0; i < graph->edges.count; i++) {
        index[2 * graph->edges.items[i].from + SIDE_OUT]++;
        index[2 * graph->edges.items[i].to + SIDE_IN]++;
    }
    index[0] += lists + 1;
    for (size_t list = 1; list <= lists; list++)
        index[list] += index[list - 1];
    for (size_t i = graph->edges.count; i-- > 0;) {
        index[--index[2 * graph->edges.items[i].from + SIDE_OUT]] = i;
        index[--index[2 * graph->edges.items[i].to + SIDE_IN]] = i;
    }
    return true;
}

bool draft_keep(draft *kept, const geevo_economy *graph, const constraints *set) {
    for (size_t node = 0; node < graph->nodes.count; node++) {
        const char *text = economy_text(graph, geevo_node(node), "kind");
        const size_t known = set ? constraints_kind(set, text) : GEEVO_NONE;
        const char *kind = known == GEEVO_NONE ? text : set->kinds[known].name;
        const node_kind role = !set || set->economy ? kind_read(text) : KIND_UNKNOWN;
        if (!LIST_PUSH(kept->nodes,
                       (draft_node){.kind = kind ? kind : "", .known = known, .role = role}))
            return false;
    }
    for (size_t edge = 0; edge < graph->edges.count; edge++) {
        const record *link = &graph->edges.items[edge];
        if (!LIST_PUSH(kept->edges, (draft_edge){link->from, link->to, NULL, 0}))
            return false;
    }
    kept->kept_nodes = kept->nodes.count;
    kept->kept_edges = kept->edges.count;
    return draft_index(kept);
}

bool draft_assign(draft *graph, const draft *source) {
    draft_clear(graph);
    if (!LIST_RESERVE(graph->nodes, source->nodes.count + 1) ||
        !LIST_RESERVE(graph->edges, source->edges.count + 1))
        return false;
    for (size_t i = 0; i < source->nodes.count; i++)
        graph->nodes.items[graph->nodes.count++] = source->nodes.items[i];
    for (size_t i = 0; i < source->edges.count; i++)
        graph->edges.items[graph->edges.count++] = source->edges.items[i];
    graph->directed = source->directed;
    graph->economy = source->economy;
    graph->kept_nodes = source->kept_nodes;
    graph->kept_edges = source->kept_edges;
    return true;
}
