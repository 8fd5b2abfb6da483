/* Holds a graph against the constraints on it as a whole: counts, and what can be reached. */
#include "geevo/generate/draft.h"

#include "sim/base/number.h"

#include <stdlib.h>

typedef struct census {
    const constraints *set;
    const geevo_economy *graph;
    draft nodes;
    size_t *queue;
    bool *is_reached;
    /* Graphs that were made before a shipped set had these rules stay valid. */
    geevo_severity severity;
    size_t faults;
    geevo_log *log;
} census;

static size_t type_of(const census *check, size_t node) {
    const size_t kind = check->nodes.nodes.items[node].known;
    return kind == GEEVO_NONE ? GEEVO_NONE : check->set->kinds[kind].type;
}

/* Counts are those of one part. */
static size_t count_parts(const geevo_economy *graph) {
    size_t parts = 1;
    for (size_t node = 0; node < graph->nodes.count; node++) {
        const char *text = economy_text(graph, geevo_node(node), "part");
        double part = 0;
        if (text && number_read(text, &part) == NUMBER_READ && part == (double)(parts + 1))
            parts++;
    }
    return parts;
}

static void check_count(census *check, size_t type, size_t parts) {
    const node_type *rule = &check->set->types[type];
    size_t count = 0;
    for (size_t node = 0; node < check->graph->nodes.count; node++)
        count += type_of(check, node) == type;
    const bool few = count < rule->count.min * parts;
    if (!few && count <= rule->count.max * parts)
        return;
    check->faults++;
    log_add(check->log, check->severity, economy_location(check->graph, geevo_graph(), NULL),
            "the graph breaks the constraints '%s': it has %zu %s node%s, and %s %zu",
            check->set->name, count, rule->name, plural((double)count),
            few ? "needs at least" : "may have at most",
            parts * (few ? rule->count.min : rule->count.max));
}

static void mark_reached(census *check, size_t origin) {
    const draft *graph = &check->nodes;
    size_t count = 0;
    for (size_t node = 0; node < graph->nodes.count; node++) {
        check->is_reached[node] = type_of(check, node) == origin;
        if (check->is_reached[node])
            check->queue[count++] = node;
    }
    for (size_t done = 0; done < count; done++)
        for (side way = 0; way < (check->set->directed ? 1 : SIDE_COUNT); way++) {
            const edge_span edges = draft_edges_at(graph, check->queue[done], way);
            for (size_t i = 0; i < edges.count; i++) {
                const draft_edge *edge = &graph->edges.items[edges.items[i]];
                const size_t next = way == SIDE_OUT ? edge->to : edge->from;
                if (!check->is_reached[next])
                    check->queue[count++] = next;
                check->is_reached[next] = true;
            }
        }
}

static void check_reach(census *check, size_t origin) {
    const constraints *set = check->set;
    mark_reached(check, origin);
    for (size_t node = 0; node < check->graph->nodes.count; node++) {
        const size_t type = type_of(check, node);
        if (type == GEEVO_NONE || set->types[type].origin != origin || check->is_reached[node])
            continue;
        check->faults++;
        log_add(check->log, check->severity, economy_location(check->graph, geevo_node(node), NULL),
                "%s breaks the constraints '%s': no path leads to it from a %s node",
                economy_title(check->graph, geevo_node(node)).text, set->name,
                set->types[origin].name);
    }
}

bool constraints_check_census(const constraints *set, const geevo_economy *graph, geevo_log *log) {
    census check = {.set = set,
                    .graph = graph,
                    .queue = memory_zeroed(graph->nodes.count, sizeof *check.queue),
                    .is_reached = memory_zeroed(graph->nodes.count, sizeof *check.is_reached),
                    .severity = set->shipped ? GEEVO_WARNING : GEEVO_ERROR,
                    .log = log};
    const bool is_ready = check.queue && check.is_reached && draft_keep(&check.nodes, graph, set);
    const size_t parts = count_parts(graph);
    for (size_t type = 0; is_ready && type < set->type_count; type++) {
        check_count(&check, type, parts);
        if (set->origins & type_bit(type))
            check_reach(&check, type);
    }
    draft_free(&check.nodes);
    free(check.queue);
    free(check.is_reached);
    return is_ready ? set->shipped || check.faults == 0 : log_no_memory(log);
}

void constraints_drop_census(constraints *set) {
    set->version = 1;
    set->origins = 0;
    for (size_t type = 0; type < set->type_count; type++) {
        set->types[type].count = (geevo_range){0, ECONOMY_MAX_NODES};
        set->types[type].origin = GEEVO_NONE;
    }
}
