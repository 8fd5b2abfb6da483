/* Starts from what the pools hold at step 0 and spreads what that makes possible until nothing
 * more is. Whatever is not reached can never happen, which covers loops that cannot start. */
#include "sim/check/liveness.h"

#include "sim/check/readers.h"
#include "sim/check/span.h"

#include <math.h>
#include <stdlib.h>

/* An element whose names have changed this often reads their widest spans from then on. That
 * bounds its visits, and keeps the whole walk linear. */
enum { MAX_REREADINGS = 6 };

typedef struct element_state {
    unsigned rereadings;
    bool queued;
    bool opens;     /* node */
    bool fed;       /* node: something can arrive */
    bool acts;      /* node: a source, gate or converter can send */
    bool ready;     /* edge: can satisfy its converter */
    size_t waiting; /* converter: inputs that are not ready */
    double room;    /* pool: the most that its capacity can be */
} element_state;

typedef struct propagation {
    const rules *rules;
    const bool *turnable;
    liveness *found;
    span *widest, *reached;
    readers readers;
    element_state *elements;
    size_t *stack, stacked;
} propagation;

static void revisit(propagation *walk, size_t element) {
    if (!walk->elements[element].queued) {
        walk->elements[element].queued = true;
        walk->stack[walk->stacked++] = element;
    }
}

static void revisit_edges(propagation *walk, index_list edges) {
    for (size_t i = 0; i < edges.count; i++)
        revisit(walk, walk->rules->node_count + edges.items[i]);
}

static void revisit_readers(propagation *walk, size_t node) {
    const mention *mentions = walk->readers.mentions.items;
    for (size_t at = walk->readers.first[node]; at != GEEVO_NONE; at = mentions[at].next) {
        element_state *reader = &walk->elements[mentions[at].element];
        if (reader->rereadings < MAX_REREADINGS) {
            reader->rereadings++;
            revisit(walk, mentions[at].element);
        }
    }
}

static const span *spans_for(const propagation *walk, size_t element) {
    return walk->elements[element].rereadings < MAX_REREADINGS ? walk->reached : walk->widest;
}

static span weight_of(const propagation *walk, size_t edge, const span *nodes) {
    if (walk->turnable && walk->turnable[walk->rules->node_count + edge])
        return (span){0, INFINITY};
    return span_of_weight(&walk->rules->edges[edge], nodes);
}

static bool can_open(opening open, const span *nodes) {
    return !open.when || span_can_be_true(span_of(open.when, nodes));
}

/* The most that a pool's initial amount or capacity can be. */
static double max_of_datum(const propagation *walk, const node_rule *pool,
                           const formula *datum_tree, double unwritten) {
    if (walk->turnable && walk->turnable[pool - walk->rules->nodes])
        return INFINITY;
    return datum_tree ? fmax(0, span_of(datum_tree, walk->widest).high) : unwritten;
}

static double room_of(const propagation *walk, const node_rule *pool) {
    double room = -INFINITY;
    for (size_t i = 0; pool->kind == KIND_FIXED_POOL && i < pool->out.count; i++)
        if (walk->rules->edges[pool->out.items[i]].kind != WEIGHT_ALL)
            room = fmax(room, weight_of(walk, pool->out.items[i], walk->widest).high);
    if (room < 0)
        room = INFINITY;
    return fmin(room, max_of_datum(walk, pool, pool->capacity, INFINITY));
}

static span amount_of(const propagation *walk, size_t index) {
    const node_rule *node = &walk->rules->nodes[index];
    const element_state *state = &walk->elements[index];
    if (node->kind == KIND_REGISTER)
        return span_of(node->formula, spans_for(walk, index));
    if (!kind_has_amount(node->kind))
        return walk->widest[index];
    const double initial = max_of_datum(walk, node, node->initial, 0);
    /* The engine's rounding to decimals can raise an amount slightly, but not past a whole number.
     */
    const double max = fmin(state->room, state->fed ? INFINITY : initial);
    return (span){0, fmin(ceil(max), max * (1 + 0x1p-44))};
}

static void visit_node(propagation *walk, size_t index) {
    const node_rule *node = &walk->rules->nodes[index];
    element_state *state = &walk->elements[index];
    const span *nodes = spans_for(walk, index);
    const bool opens =
        can_open(node->open, nodes) && (!node->repeat || span_of(node->repeat, nodes).high >= 0.5);
    const bool acts = opens && (node->kind == KIND_GATE ? state->fed : state->waiting == 0);
    const span amount = amount_of(walk, index);
    span *reached = &walk->reached[index];
    const bool grows = amount.low < reached->low || amount.high > reached->high;
    if (grows) {
        *reached = (span){fmin(reached->low, amount.low), fmax(reached->high, amount.high)};
        revisit_readers(walk, index);
    }
    if (grows || (opens && !state->opens) || (acts && !state->acts)) {
        revisit_edges(walk, node->in);
        revisit_edges(walk, node->out);
    }
    state->opens |= opens;
    state->acts |= acts;
}

/* Whether the edge's own side lets something through. */
static life supply_of(const propagation *walk, size_t index, const span *nodes) {
    const edge_rule *edge = &walk->rules->edges[index];
    const element_state *giver = &walk->elements[edge->from];
    if (!can_open(edge->open, nodes))
        return DEAD_CLOSED;
    /* Any player may pick the option, whatever the default one prefers. */
    if (edge->is_offer)
        return giver->acts ? LIVE : DEAD_UNFED;
    const span weight = weight_of(walk, index, nodes);
    if (!kind_is_pool(walk->rules->nodes[edge->from].kind)) {
        if (!giver->acts)
            return DEAD_UNFED;
        return weight.high > 0 ? LIVE : DEAD_ZERO;
    }
    const double max = walk->reached[edge->from].high;
    if (!giver->opens)
        return DEAD_UNFED;
    if (max == 0)
        return weight.low > 0 ? DEAD_UNFED : DEAD_ZERO;
    if (weight.low > max && !edge->partial)
        return DEAD_SHORT;
    return weight.high > 0 ? LIVE : DEAD_ZERO;
}

static void visit_edge(propagation *walk, size_t index) {
    const size_t element = walk->rules->node_count + index;
    const edge_rule *edge = &walk->rules->edges[index];
    const node_kind to = walk->rules->nodes[edge->to].kind;
    const bool from_pool = kind_is_pool(walk->rules->nodes[edge->from].kind);
    element_state *taker = &walk->elements[edge->to];
    life state = supply_of(walk, index, spans_for(walk, element));
    /* A cost of nothing is always met. */
    const bool ready = state == LIVE || (from_pool && state == DEAD_ZERO);
    if (to == KIND_CONVERTER && ready && !walk->elements[element].ready) {
        walk->elements[element].ready = true;
        if (--taker->waiting == 0)
            revisit(walk, edge->to);
    }
    if (state == LIVE && from_pool && (to == KIND_CONVERTER || to == KIND_DRAIN) && !taker->acts)
        state = DEAD_BLOCKED;
    if (walk->found->edges[index] != LIVE)
        walk->found->edges[index] = state;
    if (state == LIVE && !taker->fed) {
        taker->fed = true;
        revisit(walk, edge->to);
    }
}

static life life_of(const propagation *walk, size_t index) {
    const node_kind kind = walk->rules->nodes[index].kind;
    const element_state *state = &walk->elements[index];
    if (kind_is_pool(kind) && walk->reached[index].high == 0)
        return state->room == 0 ? DEAD_ZERO : DEAD_UNFED;
    if (kind == KIND_DRAIN && !state->fed)
        return state->opens ? DEAD_UNFED : DEAD_CLOSED;
    if (kind_has_amount(kind) || state->acts)
        return LIVE;
    if (!state->opens)
        return DEAD_CLOSED;
    return kind == KIND_CONVERTER ? DEAD_BLOCKED : DEAD_UNFED;
}

static void conclude(const propagation *walk) {
    const rules *ruleset = walk->rules;
    liveness *found = walk->found;
    for (size_t i = 0; i < ruleset->node_count; i++) {
        found->nodes[i] = life_of(walk, i);
        found->max[i] = walk->reached[i].high;
        found->blocker[i] = GEEVO_NONE;
    }
    for (size_t i = ruleset->edge_count; i-- > 0;) {
        const size_t to = ruleset->edges[i].to;
        if (found->nodes[to] == DEAD_BLOCKED && !walk->elements[ruleset->node_count + i].ready)
            found->blocker[to] = i;
    }
}

static void start(propagation *walk) {
    const rules *ruleset = walk->rules;
    for (size_t i = ruleset->edge_count; i-- > 0;) {
        walk->found->edges[i] = DEAD_UNFED;
        revisit(walk, ruleset->node_count + i);
    }
    for (size_t i = ruleset->node_count; i-- > 0;) {
        const node_rule *node = &ruleset->nodes[i];
        walk->elements[i].waiting =
            node->kind == KIND_CONVERTER ? node->in.count + (node->choice != GEEVO_NONE) : 0;
        walk->elements[i].room = kind_is_pool(node->kind) ? room_of(walk, node) : INFINITY;
        if (node->kind != KIND_REGISTER)
            walk->reached[i] = amount_of(walk, i);
        revisit(walk, i);
    }
    for (size_t i = 0; i < ruleset->registers.count; i++)
        walk->reached[ruleset->registers.items[i]] = amount_of(walk, ruleset->registers.items[i]);
}

static void propagate(propagation *walk) {
    start(walk);
    while (walk->stacked > 0) {
        const size_t element = walk->stack[--walk->stacked];
        walk->elements[element].queued = false;
        if (element < walk->rules->node_count)
            visit_node(walk, element);
        else
            visit_edge(walk, element - walk->rules->node_count);
    }
    conclude(walk);
}

/* The proofs rest on the immediate timing, so a diagram gets none. */
static bool presume_live(liveness *found, size_t nodes) {
    if (!found->nodes || !found->edges || !found->blocker || !found->max) {
        liveness_free(found);
        return false;
    }
    for (size_t node = 0; node < nodes; node++) {
        found->blocker[node] = GEEVO_NONE;
        found->max[node] = INFINITY;
    }
    return true;
}

bool liveness_find(const rules *ruleset, const bool *turnable, liveness *found) {
    const size_t nodes = ruleset->node_count;
    const size_t elements = nodes + ruleset->edge_count;
    *found = (liveness){.nodes = memory_zeroed(nodes, sizeof *found->nodes),
                        .edges = memory_zeroed(ruleset->edge_count, sizeof *found->edges),
                        .blocker = memory_zeroed(nodes, sizeof *found->blocker),
                        .max = memory_zeroed(nodes, sizeof *found->max)};
    if (ruleset->diagram)
        return presume_live(found, nodes);
    propagation walk = {.rules = ruleset,
                        .turnable = turnable,
                        .found = found,
                        .widest = spans_at_widest(ruleset, turnable),
                        .reached = memory_zeroed(nodes, sizeof *walk.reached),
                        .elements = memory_zeroed(elements, sizeof *walk.elements),
                        .stack = memory_zeroed(elements, sizeof *walk.stack)};
    const bool has_memory = found->nodes && found->edges && found->blocker && found->max &&
                            walk.widest && walk.reached && walk.elements && walk.stack &&
                            readers_find(ruleset, &walk.readers);
    if (has_memory)
        propagate(&walk);
    else
        liveness_free(found);
    readers_free(&walk.readers);
    free(walk.widest);
    free(walk.reached);
    free(walk.elements);
    free(walk.stack);
    return has_memory;
}

bool liveness_find_dead(const rules *ruleset, size_t first, bool *found) {
    liveness known = {0};
    const bool is_known = liveness_find(ruleset, NULL, &known);
    for (size_t node = first; is_known && node < ruleset->node_count; node++)
        *found = *found || known.nodes[node] != LIVE;
    liveness_free(&known);
    return is_known;
}

void liveness_free(liveness *found) {
    free(found->nodes);
    free(found->edges);
    free(found->blocker);
    free(found->max);
    *found = (liveness){0};
}
