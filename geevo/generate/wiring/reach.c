/* The constraint "reachable from" in a wiring: finding the nodes that break it, and mending that.
 */
#include "geevo/generate/wiring/mutate.h"

#include <string.h>

enum { PARTNERS_TRIED = 12, MAX_ROUNDS = 12 };

/* A breadth-first search, in the wiring's scratch. */
typedef struct walk {
    wiring *state;
    size_t *queue, *is_reached;
    size_t count, done;
} walk;

static void visit(walk *search, size_t node) {
    if (!search->is_reached[node])
        search->queue[search->count++] = node;
    search->is_reached[node] = true;
}

static void spread(walk *search) {
    wiring *state = search->state;
    for (; search->done < search->count; search->done++, state->effort--)
        for (size_t end = wiring_port(state, search->queue[search->done], SIDE_OUT)->first;
             end != GEEVO_NONE; end = state->ends.items[end].next)
            visit(search, state->ends.items[end ^ 1].node);
}

static walk walk_from(wiring *state, size_t origin) {
    walk search = {state, state->scratch, state->scratch + state->node_count, 0, 0};
    memset(search.is_reached, 0, state->node_count * sizeof *search.is_reached);
    for (size_t node = 0; node < state->node_count; node++)
        if (state->nodes[node].type == origin)
            visit(&search, node);
    spread(&search);
    return search;
}

/* The new nodes cannot help it if the graph to extend has no origin. */
static bool is_astray(const walk *search, size_t origin, size_t node) {
    const wiring *state = search->state;
    return !search->is_reached[node] && (search->count > 0 || state->kept_nodes == 0) &&
           state->set->types[state->nodes[node].type].origin == origin;
}

static void tie(walk *search, size_t node, bool may_cut) {
    wiring *state = search->state;
    for (size_t i = 0; search->count > 0 && i < PARTNERS_TRIED; i++, state->effort--) {
        const size_t from = search->queue[rng_below(state->rng, search->count)];
        if (may_cut
                ? wiring_may_join(state, from, node) && wiring_port(state, from, SIDE_OUT)->max > 0
                : wiring_may_link(state, from, node)) {
            mutate_link(state, from, node);
            visit(search, node);
            spread(search);
            return;
        }
    }
}

/* Returns how many nodes were not reached before any was mended. */
static size_t count_astray(wiring *state, bool mends) {
    size_t count = 0;
    for (size_t origin = 0; origin < state->set->type_count; origin++) {
        if (!(state->set->origins & type_bit(origin)))
            continue;
        walk search = walk_from(state, origin);
        for (size_t node = state->kept_nodes; node < state->node_count; node++)
            count += is_astray(&search, origin, node);
        for (int may_cut = 0; mends && may_cut < 2; may_cut++)
            for (size_t node = state->kept_nodes; node < state->node_count; node++)
                if (is_astray(&search, origin, node))
                    tie(&search, node, may_cut);
    }
    return count;
}

bool wiring_reaches_all(wiring *state) {
    return count_astray(state, false) == 0;
}

bool mutate_make_valid(wiring *state, bool connected) {
    for (size_t round = 0; round < MAX_ROUNDS; round++) {
        if (!(connected ? mutate_connect(state) : mutate_repair(state)))
            return false;
        if (count_astray(state, true) == 0)
            return true;
        state->planned = false;
    }
    return false;
}
