/* The default method: evolution with one parent and one child, and restarts. Each child is
 * repaired until it is valid, so selection is only about liveness and shape, and mutations go to
 * the edges that are to blame for those. */
#include "geevo/generate/method.h"

#include "geevo/generate/extend.h"
#include "geevo/generate/flow.h"
#include "geevo/generate/wiring/mutate.h"

#include <math.h>
#include <stdlib.h>

typedef struct budget {
    int64_t base, per_node;
} budget;

static const budget FOR_VALID = {3000000, 6000}, FOR_LIVE = {400000, 6000},
                    FOR_SHAPE = {4000000, 20000}, FOR_WISH = {10000, 500};

enum { PATIENCE = 30, SHAPE_PATIENCE = 400, SMALL_GRAPH = 12, MAX_TRUST = 200 };

typedef struct evolution {
    job *work;
    wiring state;
    draft child, parent;
    draft *best;
    double best_score; /* INFINITY until one is valid */
    awakening life;
    double shape_gap;
    size_t starts, stillborn; /* first individuals; those that could not be made valid */
} evolution;

/* 0 for a graph that is live and has the shape. Leaves behind which edges are at fault, and the
 * ranks of the nodes, for the next mutation. */
static double assess(evolution *evolving, const draft *graph) {
    job *work = evolving->work;
    evolving->shape_gap = 0;
    if ((work->live && !flow_awaken(graph, &work->rng, &evolving->life)) ||
        !shape_measure(&work->shapes, graph, &work->rng, &evolving->shape_gap)) {
        evolving->state.failed = true;
        return INFINITY;
    }
    for (size_t node = 0; work->live && node < graph->nodes.count; node++)
        evolving->state.nodes[node].rank = evolving->life.rank[node];
    evolving->state.ordered = work->live;
    evolving->state.effort -= (int64_t)graph->nodes.count + work->shapes.effort;
    return (double)evolving->life.knot_count + evolving->shape_gap;
}

/* Makes the wiring valid and scores it as `child`; INFINITY if it cannot. */
static double raise_child(evolution *evolving) {
    wiring *state = &evolving->state;
    if (!mutate_make_valid(state, evolving->work->connected))
        return INFINITY;
    if (!wiring_export(state, &evolving->child)) {
        state->failed = true;
        return INFINITY;
    }
    const double score = assess(evolving, &evolving->child);
    if (score < evolving->best_score) {
        evolving->best_score = score;
        state->failed = state->failed || !draft_assign(evolving->best, &evolving->child);
    }
    return score;
}

/* Cuts about `wanted` of the parent's edges in a list. */
static void cut_some(evolution *evolving, const size_t *edges, size_t count, size_t wanted) {
    wiring *state = &evolving->state;
    const size_t start = rng_below(state->rng, count);
    for (size_t i = 0; i < count && i < wanted; i++) {
        const size_t edge =
            edges[(start + i * (count / (wanted < count ? wanted : count))) % count];
        if (edge == GEEVO_NONE || edge < state->kept_edges) {
            mutate_anywhere(state);
            continue;
        }
        const draft_edge *link = &evolving->parent.edges.items[edge];
        const size_t present = wiring_find(state, link->from, link->to);
        if (present != GEEVO_NONE)
            wiring_cut(state, present);
    }
}

static void mutate_freely(wiring *state) {
    const size_t choice = rng_below(state->rng, 4);
    if (choice == 0)
        wiring_cut_any(state);
    else if (choice == 1)
        mutate_sprinkle(state, 1);
    else
        mutate_anywhere(state);
}

/* From 1 to `max`, log-uniformly. */
static size_t draw_strength(rng *source, size_t max) {
    return (size_t)pow((double)max + 1, rng_fraction(source));
}

static void mutate(evolution *evolving) {
    wiring *state = &evolving->state;
    const shape_gauge *shapes = &evolving->work->shapes;
    const size_t knots = evolving->life.knot_count;
    state->trust = draw_strength(state->rng, MAX_TRUST);
    size_t free_moves = rng_chance(state->rng, 0.3);
    if (knots > 0 && (evolving->shape_gap == 0 || rng_chance(state->rng, 0.7)))
        cut_some(evolving, evolving->life.knots, knots, draw_strength(state->rng, knots));
    else if (shapes->blamed.count > 0 && rng_chance(state->rng, 0.7))
        cut_some(evolving, shapes->blamed.items, shapes->blamed.count,
                 draw_strength(state->rng, shapes->blamed.count));
    else
        free_moves = draw_strength(state->rng, 2 + state->node_count / 20);
    for (; free_moves > 0; free_moves--)
        mutate_freely(state);
}

/* Beyond what is needed, a first individual gets a random number of edges, so that every valid
 * graph can come up. Economies get few, as they are easier to read so. */
static void seed(evolution *evolving) {
    wiring *state = &evolving->state;
    const size_t added = state->node_count - state->kept_nodes;
    const size_t usual = (added < SMALL_GRAPH ? added : SMALL_GRAPH) + added / 8;
    const double share = rng_fraction(state->rng);
    const bool wild = evolving->work->roam && rng_chance(state->rng, 0.7);
    wiring_clear(state);
    state->planned = state->ordered = false;
    if (evolving->stillborn % 2 == 1 && evolving->work->connected && state->kept_nodes == 0) {
        mutate_lay_out(state);
        return;
    }
    state->trust = evolving->starts % 2 ? MAX_TRUST : draw_strength(state->rng, MAX_TRUST);
    state->ordered = evolving->best->economy && !wild;
    if (state->ordered)
        mutate_grow(state, evolving->starts++ % 2 == 1);
    if (wild)
        mutate_sprinkle(state, (size_t)(share * (double)(added < SMALL_GRAPH ? added * added / 2 + 1
                                                                             : 3 * added)));
    else if (mutate_repair(state))
        mutate_sprinkle(state,
                        (size_t)((state->ordered ? share * share / 2 : share) * (double)usual));
}

static bool goes_on(const evolution *evolving) {
    return evolving->best_score > 0 && evolving->state.effort > 0 && !evolving->state.failed &&
           job_goes_on(evolving->work, 10 * (int64_t)evolving->state.node_count);
}

static void adopt_child(evolution *evolving) {
    const draft former = evolving->parent;
    evolving->parent = evolving->child;
    evolving->child = former;
}

static void evolve_once(evolution *evolving) {
    /* Without a shape, each start gets a sixteenth of the effort, as the next is grown in another
     * way. */
    const size_t patience =
        evolving->work->shapes.count ? SHAPE_PATIENCE + evolving->state.node_count / 8 : PATIENCE;
    const int64_t reserve = evolving->work->shapes.count ? 0 : evolving->state.effort / 16 * 15;
    seed(evolving);
    double score = raise_child(evolving);
    double lowest = score;
    evolving->state.planned = false;
    evolving->stillborn += isinf(score) || evolving->stillborn % 2 == 1;
    if (isinf(score))
        return;
    adopt_child(evolving);
    for (size_t stalled = 0;
         stalled < patience && evolving->state.effort > reserve && goes_on(evolving); stalled++) {
        evolving->work->stats.generations++;
        mutate(evolving);
        const double child_score = raise_child(evolving);
        if (child_score <= score) {
            score = child_score;
            adopt_child(evolving);
        } else {
            wiring_import(&evolving->state, &evolving->parent);
            score = assess(evolving, &evolving->parent);
        }
        stalled = score < lowest ? 0 : stalled;
        lowest = fmin(lowest, score);
    }
}

static void evolve(evolution *evolving, budget allowance) {
    const int64_t given = allowance.base + allowance.per_node * (int64_t)evolving->state.node_count;
    evolving->state.effort = given;
    while (goes_on(evolving))
        evolve_once(evolving);
    evolving->work->spent += given - evolving->state.effort;
}

/* Asks for more than the constraints do: that a fixed pool has one output, which makes it a
 * cooldown, and that kept nodes get the edges they lack. False if there is nothing to ask. */
static bool make_wishes(evolution *evolving) {
    wiring *state = &evolving->state;
    bool any = false;
    extend_limit(state, evolving->best, false);
    for (size_t node = 0; node < state->node_count; node++) {
        port *ports = state->nodes[node].ports;
        if (node < state->kept_nodes) {
            any = any || ports[SIDE_OUT].faults > 0 || ports[SIDE_IN].faults > 0;
        } else if (evolving->best->nodes.items[node].role == KIND_FIXED_POOL &&
                   !evolving->work->roam && ports[SIDE_OUT].faults <= 1 &&
                   ports[SIDE_OUT].max > 0) {
            ports[SIDE_OUT].min = ports[SIDE_OUT].max = 1;
            wiring_refresh(state, node);
            any = true;
        }
    }
    return any;
}

static bool restart(evolution *evolving) {
    wiring_free(&evolving->state);
    return wiring_start(&evolving->state, evolving->best, evolving->work->set,
                        &evolving->work->rng);
}

static bool evolve_until_done(evolution *evolving) {
    if (!draft_assign(&evolving->child, evolving->best) ||
        !draft_assign(&evolving->parent, evolving->best) || !restart(evolving))
        return false;
    if (make_wishes(evolving)) {
        evolve(evolving, FOR_WISH);
        if (evolving->best_score > 0 && (evolving->state.failed || !restart(evolving)))
            return false;
    }
    if (evolving->best_score > 0) {
        extend_limit(&evolving->state, evolving->best, true);
        evolve(evolving, evolving->work->shapes.count ? FOR_SHAPE : FOR_LIVE);
    }
    if (isinf(evolving->best_score))
        evolve(evolving, FOR_VALID);
    return !evolving->state.failed && draft_index(evolving->best);
}

static attempt make(job *work, draft *graph, geevo_log *log) {
    evolution evolving = {.work = work, .best = graph, .best_score = INFINITY};
    const bool sound = evolve_until_done(&evolving);
    wiring_free(&evolving.state);
    draft_free(&evolving.child);
    draft_free(&evolving.parent);
    awakening_free(&evolving.life);
    if (!sound)
        return attempt_no_memory(log);
    return isinf(evolving.best_score) ? ATTEMPT_NONE : ATTEMPT_MADE;
}

const generate_method METHOD_GUIDED = {.name = "guided",
                                       .wires_a_mix = true,
                                       .aims_at_life = true,
                                       .searches_wishes = true,
                                       .make = make};
