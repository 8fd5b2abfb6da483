/* Costs and chances are drawn first. Then the nodes are taken in an order in which they can wake,
 * and the one input that wakes a pool is raised until it covers all that is taken from the pool.
 * So no taker starves, whichever acts first, and no loop is needed to keep going. */
#include "geevo/generate/weights.h"

#include "geevo/generate/flow.h"
#include "geevo/generate/pieces.h"

#include <math.h>
#include <stdlib.h>

#define MAX_WEIGHT 1e6
/* Gates and converters with no pool between them must all hit in one step. This is the greatest
 * chance that any of them misses; it is shared out among their edges. */
#define MISS_CHANCE 0.7

enum { PERCENT = 100, CHANCE_STEP = 5, MAX_COST = 3 };

/* How often an edge delivers: in a share `pace` of the steps it has a turn, and then it hits with
 * the chance `hit`. */
typedef struct delivery {
    double pace, hit;
} delivery;

typedef struct weight_chooser {
    draft *graph;
    rng *rng;
    double plenty;
    awakening life;
    layering layers;
    delivery *deliveries;         /* by edge */
    double *units;                /* by gate: what it gets at a time */
    size_t *leader;               /* joins gates and converters that feed each other directly */
    size_t *gates, *chance_edges; /* by such a piece: its gates, and their edges to converters */
} weight_chooser;

static node_kind role_of(const weight_chooser *at, size_t node) {
    return at->graph->nodes.items[node].role;
}

static draft_edge *edge_of(const weight_chooser *at, size_t edge) {
    return &at->graph->edges.items[edge];
}

static bool is_new(const weight_chooser *at, size_t edge) {
    return edge != GEEVO_NONE && edge >= at->graph->kept_edges;
}

static bool is_fed_by_gate(const weight_chooser *at, size_t node) {
    return is_new(at, at->life.feeder[node]) &&
           role_of(at, edge_of(at, at->life.feeder[node])->from) == KIND_GATE;
}

static double first_weight(const weight_chooser *at, const draft_edge *edge) {
    const node_kind from = role_of(at, edge->from);
    if (from == KIND_POOL && edge->from >= at->graph->kept_nodes)
        return (double)rng_between(at->rng, 1, is_fed_by_gate(at, edge->from) ? 1 : MAX_COST);
    if ((from == KIND_SOURCE || from == KIND_CONVERTER) && role_of(at, edge->to) == KIND_POOL)
        return (double)rng_between(at->rng, 1, MAX_COST);
    return 1;
}

/* Chances that add up to 1, of which none is much below half of an even share. */
static void draw_chances(const weight_chooser *at, size_t gate) {
    const edge_span outputs = draft_edges_at(at->graph, gate, SIDE_OUT);
    const size_t lots = PERCENT / CHANCE_STEP;
    if (outputs.count == 0 || outputs.count > lots / 2)
        return;
    const size_t min = lots / 2 / outputs.count + (outputs.count == 3);
    size_t left = lots - min * outputs.count;
    const size_t start = rng_below(at->rng, outputs.count);
    for (size_t i = 0; i < outputs.count; i++) {
        const size_t extra = i + 1 == outputs.count ? left : rng_between(at->rng, 0, left);
        edge_of(at, outputs.items[(start + i) % outputs.count])->weight =
            (double)((min + extra) * CHANCE_STEP) / PERCENT;
        left -= extra;
    }
}

static double sum_of_outputs(const weight_chooser *at, size_t node) {
    const edge_span outputs = draft_edges_at(at->graph, node, SIDE_OUT);
    double sum = 0;
    for (size_t i = 0; i < outputs.count; i++)
        sum += edge_of(at, outputs.items[i])->weight;
    return sum;
}

static void find_pieces(weight_chooser *at) {
    const draft *graph = at->graph;
    pieces_reset(at->leader, graph->nodes.count);
    for (size_t i = graph->kept_edges; i < graph->edges.count; i++) {
        const node_kind from = role_of(at, edge_of(at, i)->from);
        const node_kind to = role_of(at, edge_of(at, i)->to);
        if ((from == KIND_GATE || from == KIND_CONVERTER) &&
            (to == KIND_GATE || to == KIND_CONVERTER))
            pieces_unite(at->leader, edge_of(at, i)->from, edge_of(at, i)->to);
    }
    for (size_t node = 0; node < graph->nodes.count; node++)
        at->gates[pieces_find(at->leader, node)] += role_of(at, node) == KIND_GATE;
    for (size_t i = graph->kept_edges; i < graph->edges.count; i++)
        at->chance_edges[pieces_find(at->leader, edge_of(at, i)->from)] +=
            role_of(at, edge_of(at, i)->from) == KIND_GATE &&
            role_of(at, edge_of(at, i)->to) == KIND_CONVERTER;
}

/* What a pool must get in a step. A cooldown with one taker needs no more than it happens to get.
 */
static double need_of(const weight_chooser *at, size_t pool) {
    const size_t takers = draft_edges_at(at->graph, pool, SIDE_OUT).count;
    if (role_of(at, pool) == KIND_FIXED_POOL)
        return takers > 1 ? (double)takers * at->plenty : 0;
    return role_of(at, pool) == KIND_POOL && takers > 0
               ? (sum_of_outputs(at, pool) + 0.5) * at->plenty
               : 0;
}

/* How much must go into the edge at each of its turns, if it is the one that wakes a pool. */
static double supply_for(const weight_chooser *at, size_t edge, delivery turns) {
    const size_t pool = edge_of(at, edge)->to;
    return at->life.feeder[pool] == edge ? need_of(at, pool) / (turns.pace * turns.hit) : 0;
}

static void raise_weight(const weight_chooser *at, size_t edge, double min) {
    draft_edge *link = edge_of(at, edge);
    link->weight = fmin(fmax(link->weight, ceil(min)), MAX_WEIGHT);
}

static delivery delivery_of_inputs(const weight_chooser *at, size_t node) {
    const edge_span inputs = draft_edges_at(at->graph, node, SIDE_IN);
    delivery all = {1, 1};
    for (size_t i = 0; node >= at->graph->kept_nodes && i < inputs.count; i++) {
        all.pace = fmin(all.pace, at->deliveries[inputs.items[i]].pace);
        all.hit *= at->deliveries[inputs.items[i]].hit;
    }
    /* The product counts a miss once for each path from it, but all together are bounded. */
    if (at->gates[pieces_find(at->leader, node)] > 1)
        all.hit = fmax(all.hit, 1 - MISS_CHANCE);
    return all;
}

static void weigh_sender(const weight_chooser *at, size_t node) {
    const edge_span outputs = draft_edges_at(at->graph, node, SIDE_OUT);
    const delivery turns = delivery_of_inputs(at, node);
    for (size_t i = 0; i < outputs.count; i++) {
        at->deliveries[outputs.items[i]] = turns;
        if (is_new(at, outputs.items[i]))
            raise_weight(at, outputs.items[i], supply_for(at, outputs.items[i], turns));
    }
}

static double units_wanted(const weight_chooser *at, size_t gate, delivery turns) {
    const edge_span outputs = draft_edges_at(at->graph, gate, SIDE_OUT);
    const size_t piece = pieces_find(at->leader, gate);
    const double all = sum_of_outputs(at, gate);
    double units = 1;
    for (size_t i = 0; i < outputs.count; i++) {
        const draft_edge *link = edge_of(at, outputs.items[i]);
        const double chance = link->weight / all;
        units = fmax(units, supply_for(at, outputs.items[i], turns) / chance);
        if (role_of(at, link->to) == KIND_CONVERTER && at->gates[piece] > 1 && chance < 1)
            units =
                fmax(units, log(MISS_CHANCE / (double)at->chance_edges[piece]) / log1p(-chance));
    }
    return units;
}

static void weigh_gate(const weight_chooser *at, size_t gate) {
    const edge_span outputs = draft_edges_at(at->graph, gate, SIDE_OUT);
    const size_t feeder = at->life.feeder[gate];
    const delivery turns = delivery_of_inputs(at, gate);
    const double all = sum_of_outputs(at, gate);
    const node_kind sender =
        feeder == GEEVO_NONE ? KIND_UNKNOWN : role_of(at, edge_of(at, feeder)->from);
    if (sender == KIND_SOURCE || sender == KIND_CONVERTER) {
        raise_weight(at, feeder, units_wanted(at, gate, turns));
        at->units[gate] = edge_of(at, feeder)->weight;
    }
    for (size_t i = 0; i < outputs.count; i++) {
        const draft_edge *link = edge_of(at, outputs.items[i]);
        const double hit = 1 - pow(1 - link->weight / all, at->units[gate]);
        at->deliveries[outputs.items[i]] =
            (delivery){turns.pace, turns.hit * (role_of(at, link->to) == KIND_CONVERTER ? hit : 1)};
    }
}

/* What an edge brings at a time: on average, or at the most. */
static double amount_of(const weight_chooser *at, size_t edge, bool max) {
    const draft_edge *link = edge_of(at, edge);
    if (role_of(at, link->from) != KIND_GATE)
        return link->weight;
    return at->units[link->from] * (max ? 1 : link->weight / sum_of_outputs(at, link->from));
}

static size_t first_taker(const weight_chooser *at, edge_span outputs) {
    size_t first = outputs.items[0];
    for (size_t i = 1; i < outputs.count; i++) {
        const size_t best = edge_of(at, first)->to;
        const size_t other = edge_of(at, outputs.items[i])->to;
        if (at->layers.depth[other] < at->layers.depth[best] ||
            (at->layers.depth[other] == at->layers.depth[best] && other < best))
            first = outputs.items[i];
    }
    return first;
}

/* A fixed pool holds only as much as its largest taker wants. So the first taker is made to want
 * more than arrives at a time, and the others take 1 each while it waits. A pool that is fed slowly
 * is not slowed further. */
static void weigh_cooldown(const weight_chooser *at, size_t pool) {
    const edge_span inputs = draft_edges_at(at->graph, pool, SIDE_IN);
    const edge_span outputs = draft_edges_at(at->graph, pool, SIDE_OUT);
    const size_t feeder = at->life.feeder[pool];
    if (outputs.count == 0 || feeder == GEEVO_NONE)
        return;
    const bool shared = outputs.count > 1;
    const double pace = at->deliveries[feeder].pace * at->deliveries[feeder].hit;
    const double portion = amount_of(at, feeder, false);
    double burst = 0;
    for (size_t i = 0; i < inputs.count; i++)
        burst += amount_of(at, inputs.items[i], shared);
    const size_t first = first_taker(at, outputs);
    if (shared || pace * fmin(portion, 1) > 0.3)
        raise_weight(at, first, floor(burst) + 1);
    if (!shared && pace == 1)
        raise_weight(at, first, portion * (double)rng_between(at->rng, 2, MAX_COST));
    for (size_t i = 0; i < outputs.count; i++)
        at->deliveries[outputs.items[i]].pace = 0.4;
    const double gain = shared ? portion / (double)outputs.count : portion;
    const double missing = edge_of(at, first)->weight - portion;
    at->deliveries[first].pace = pace / (1 + ceil(fmax(missing, 0) / gain));
}

static void weigh_all(weight_chooser *at) {
    draft *graph = at->graph;
    for (size_t i = 0; i < graph->edges.count; i++) {
        at->deliveries[i] = (delivery){1, 1};
        edge_of(at, i)->weight = first_weight(at, edge_of(at, i));
    }
    for (size_t node = 0; node < graph->nodes.count; node++) {
        at->units[node] = 1;
        if (node >= graph->kept_nodes && role_of(at, node) == KIND_GATE)
            draw_chances(at, node);
    }
    find_pieces(at);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const size_t node = at->life.order[i];
        if (role_of(at, node) == KIND_SOURCE || role_of(at, node) == KIND_CONVERTER)
            weigh_sender(at, node);
        else if (role_of(at, node) == KIND_GATE)
            weigh_gate(at, node);
        else if (role_of(at, node) == KIND_FIXED_POOL)
            weigh_cooldown(at, node);
    }
}

static bool has_only_labels(const datum *data) {
    while (data && text_same(data->name, "label"))
        data = data->next;
    return !data;
}

static bool is_plain_cooldown(const draft *graph, size_t pool) {
    const edge_span inputs = draft_edges_at(graph, pool, SIDE_IN);
    return inputs.count == 1 && draft_edges_at(graph, pool, SIDE_OUT).count == 1 &&
           graph->nodes.items[graph->edges.items[inputs.items[0]].from].role == KIND_SOURCE;
}

bool weights_are_sure(const draft *graph) {
    bool sure = true;
    for (size_t node = 0; sure && node < graph->nodes.count; node++)
        sure = has_only_labels(graph->nodes.items[node].data) &&
               (graph->nodes.items[node].role != KIND_FIXED_POOL || is_plain_cooldown(graph, node));
    for (size_t edge = 0; sure && edge < graph->edges.count; edge++)
        sure = has_only_labels(graph->edges.items[edge].data);
    return sure;
}

bool weights_choose(draft *graph, double plenty, rng *source) {
    const size_t nodes = graph->nodes.count;
    weight_chooser at = {.graph = graph,
                         .rng = source,
                         .plenty = plenty,
                         .deliveries = memory_zeroed(graph->edges.count, sizeof(delivery)),
                         .units = memory_zeroed(nodes, sizeof(double)),
                         .leader = memory_zeroed(3 * nodes, sizeof(size_t))};
    const bool ready = at.deliveries && at.units && at.leader &&
                       flow_awaken(graph, source, &at.life) && flow_layer(graph, &at.layers);
    if (ready) {
        at.gates = at.leader + nodes;
        at.chance_edges = at.gates + nodes;
        weigh_all(&at);
    }
    free(at.deliveries);
    free(at.units);
    free(at.leader);
    awakening_free(&at.life);
    layering_free(&at.layers);
    return ready;
}
