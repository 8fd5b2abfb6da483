#include "geevo/generate/wiring/mutate.h"

enum {
    TRIES_PER_ZONE = 3,
    MAX_EDGES_LOOKED_AT = 8,
    /* What speaks against a partner, or against cutting an edge. */
    COST_SATED = 1,
    COST_FULL = 2,
    COST_REVERSES = 2,
    COST_BREAKS = 2,
    COST_STARVES = 3,
    COST_BACKWARD = 4,
    COST_NOISE = 3,
    COST_FORBIDDEN = 100,
    /* Steps without a new low of faults, after which repairs grow bolder, and then give up. */
    BOLD_AFTER = 24,
    STALL_BASE = 200,
    STALL_PER_NODE = 20,
};

typedef struct arrow {
    size_t from, to;
} arrow;

static arrow arrow_at(size_t node, side which, size_t partner) {
    return which == SIDE_OUT ? (arrow){node, partner} : (arrow){partner, node};
}

/* Whether the edge could make its end wait for itself. */
static bool runs_backward(const wiring *state, arrow edge) {
    const wiring_node *to = &state->nodes[edge.to];
    return state->ordered && state->nodes[edge.from].rank > to->rank &&
           (!to->needs_one || to->ports[SIDE_IN].degree == 0);
}

/* Whether it is the one input by which a pool comes to life. */
static bool is_lifeline(const wiring *state, size_t edge) {
    const wiring_node *to = &state->nodes[wiring_to(state, edge)];
    if (!state->ordered || !to->needs_one || state->nodes[wiring_from(state, edge)].rank > to->rank)
        return false;
    size_t end = to->ports[SIDE_IN].first;
    for (size_t i = 0; i < MAX_EDGES_LOOKED_AT && end != GEEVO_NONE; i++) {
        if (end / 2 != edge && state->nodes[wiring_from(state, end / 2)].rank < to->rank)
            return false;
        end = state->ends.items[end].next;
    }
    return true;
}

/* Cuts an edge of a port that has one too many, but not the one to `newcomer`. */
static void make_room(wiring *state, size_t node, side which, size_t newcomer) {
    const port *at = wiring_port(state, node, which);
    size_t best = GEEVO_NONE;
    size_t min = SIZE_MAX;
    for (size_t end = at->first; at->degree > at->max && end != GEEVO_NONE;
         end = state->ends.items[end].next) {
        if (end / 2 < state->kept_edges)
            continue;
        const size_t cost = (state->ends.items[end ^ 1].node == newcomer ? COST_FORBIDDEN : 0U) +
                            (wiring_end_needed(state, end) ? COST_BREAKS : 0U) +
                            (wiring_end_needed(state, end ^ 1) ? COST_BREAKS : 0U) +
                            (is_lifeline(state, end / 2) ? COST_STARVES : 0U);
        const size_t noisy = cost * 64 + rng_below(state->rng, (size_t)COST_NOISE * 64);
        if (noisy < min) {
            min = noisy;
            best = end / 2;
        }
        state->effort--;
    }
    if (best != GEEVO_NONE)
        wiring_cut(state, best);
}

static size_t partner_cost(const wiring *state, size_t node, side which, size_t partner) {
    const port *far = wiring_port(state, partner, constraints_far_side(state->set, which));
    const arrow edge = arrow_at(node, which, partner);
    if (node == partner || far->max == 0 ||
        (node < state->kept_nodes && partner < state->kept_nodes))
        return COST_FORBIDDEN;
    const size_t existing = wiring_find(state, node, partner);
    if (existing != GEEVO_NONE &&
        (!state->set->directed || wiring_from(state, existing) == edge.from))
        return COST_FORBIDDEN;
    return (existing != GEEVO_NONE ? COST_REVERSES : 0U) + (far->faults == 0 ? COST_SATED : 0U) +
           (far->degree >= far->max ? COST_FULL : 0U) +
           (runs_backward(state, edge) ? COST_BACKWARD : 0U);
}

static size_t choose_partner(wiring *state, size_t node, side which, type_set types, bool blind) {
    /* No later zone can beat these. */
    static const size_t GOOD_ENOUGH[ZONE_COUNT] = {0, COST_SATED, COST_SATED + COST_FULL};
    const side far = constraints_far_side(state->set, which);
    size_t best = GEEVO_NONE;
    size_t min = COST_FORBIDDEN;
    for (zone last = blind ? ZONE_ANY : ZONE_HUNGRY; last < ZONE_COUNT; last++) {
        const size_t size = wiring_zone_size(state, far, types, last);
        const size_t tries = (size_t)TRIES_PER_ZONE * (last == ZONE_ANY ? 2 : 1);
        for (size_t i = 0; size > 0 && i < tries && min > GOOD_ENOUGH[last]; i++) {
            const size_t partner =
                wiring_zone_member(state, far, types, last, rng_below(state->rng, size));
            const size_t cost = partner_cost(state, node, which, partner);
            state->effort--;
            if (cost < min) {
                min = blind ? 0 : cost;
                best = partner;
            }
        }
    }
    return best;
}

void mutate_force(wiring *state, size_t node, side which, type_set types, bool blind) {
    const size_t partner = wiring_port(state, node, which)->max > 0
                               ? choose_partner(state, node, which, types, blind)
                               : GEEVO_NONE;
    state->effort--;
    if (partner == GEEVO_NONE)
        return;
    const size_t reversed = wiring_find(state, node, partner);
    if (reversed != GEEVO_NONE)
        wiring_cut(state, reversed);
    const arrow edge = arrow_at(node, which, partner);
    wiring_link(state, edge.from, edge.to);
    make_room(state, node, which, partner);
    make_room(state, partner, constraints_far_side(state->set, which), node);
}

void mutate_link(wiring *state, size_t from, size_t to) {
    wiring_link(state, from, to);
    make_room(state, from, SIDE_OUT, to);
    make_room(state, to, constraints_far_side(state->set, SIDE_OUT), from);
}

static side any_side(const wiring *state) {
    return (side)rng_below(state->rng, constraints_side_count(state->set));
}

static type_set all_types(const wiring *state) {
    return type_bit(state->set->type_count) - 1;
}

void mutate_anywhere(wiring *state) {
    const size_t node = rng_between(state->rng, state->kept_nodes, state->node_count - 1);
    const side which = any_side(state);
    mutate_force(state, node, which, wiring_allowed(state, node, which),
                 rng_chance(state->rng, 0.5));
}

void mutate_sprinkle(wiring *state, size_t count) {
    const side far = constraints_far_side(state->set, SIDE_OUT);
    for (size_t tries = 4 * count; count > 0 && tries > 0; tries--, state->effort--) {
        const size_t from = wiring_pick(state, SIDE_OUT, all_types(state), ZONE_OPEN);
        if (from == GEEVO_NONE || wiring_edge_count(state) >= ECONOMY_MAX_EDGES)
            return;
        const size_t to = wiring_pick(state, far, wiring_allowed(state, from, SIDE_OUT), ZONE_OPEN);
        if (to != GEEVO_NONE && wiring_may_link(state, from, to) &&
            !runs_backward(state, (arrow){from, to})) {
            wiring_link(state, from, to);
            count--;
        }
    }
}

static void mend_one(wiring *state, bool blind) {
    const type_set types = all_types(state);
    const size_t outputs = wiring_zone_size(state, SIDE_OUT, types, ZONE_HUNGRY);
    const size_t inputs = wiring_zone_size(state, SIDE_IN, types, ZONE_HUNGRY);
    const size_t place = rng_below(state->rng, outputs + inputs);
    const side which = place < outputs ? SIDE_OUT : SIDE_IN;
    const size_t node = wiring_zone_member(state, which, types, ZONE_HUNGRY,
                                           place < outputs ? place : place - outputs);
    const port *at = wiring_port(state, node, which);
    const type_set unmet = at->required & ~at->met;
    mutate_force(state, node, which, unmet ? unmet : wiring_allowed(state, node, which), blind);
}

bool mutate_repair(wiring *state) {
    const size_t patience = STALL_BASE + STALL_PER_NODE * state->node_count;
    const bool ordered = state->ordered;
    size_t lowest = state->faults;
    for (size_t stalled = 0; state->faults > 0 && stalled < patience && state->effort > 0;) {
        /* The ranks are a guess, and may leave no valid wiring. */
        state->ordered = ordered && stalled < state->trust;
        mend_one(state, stalled > state->trust + BOLD_AFTER && rng_chance(state->rng, 0.1));
        stalled = state->faults < lowest ? 0 : stalled + 1;
        lowest = state->faults < lowest ? state->faults : lowest;
    }
    state->ordered = ordered;
    return state->faults == 0;
}
