/* Rewriting the start graph until no rule matches. With a size to reach, right sides that keep it
 * within reach are taken before all others. */
#include "geevo/generate/method.h"

#include "geevo/generate/grammar/host.h"
#include "geevo/generate/pieces.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_REWRITES = 200000,
    MAX_WORK = 100000000,
    /* So many derivations in a row may get stuck or break the constraints. */
    MAX_FAULTY = 50,
    /* The last symbols may take a derivation past its target; that is a miss, not a runaway. */
    MAX_OVERSHOOT = 1000,
};

typedef struct rule_state {
    size_t uses;
    size_t failed_at; /* the last step in which it did not match */
} rule_state;

typedef struct derivation {
    const grammar *rules;
    host graph;
    rule_state *states;
    size_t step;
    long target;  /* nodes; 0 for any number */
    long closing; /* the fewest nodes that it takes to be rid of a symbol */
    const rewrite_rule *last;
} derivation;

typedef struct choice {
    const rewrite_rule *rule;
    const pattern *right;
    double penalty, weight;
} choice;

static long closing_cost(const grammar *rules) {
    long min = ECONOMY_MAX_NODES;
    for (size_t i = 0; i < rules->rule_count; i++)
        for (size_t k = 0; k < rules->rules[i].right_count; k++) {
            const pattern *right = &rules->rules[i].rights[k];
            if (right->symbol_gain < 0 && right->node_gain < min)
                min = right->node_gain;
        }
    return min < 0 || min == ECONOMY_MAX_NODES ? 0 : min;
}

static long growing_in(const grammar *rules, const pattern *graph) {
    long count = 0;
    for (size_t i = 0; i < graph->node_count; i++)
        count += graph->nodes[i].kind != ANY_KIND && rules->kinds.items[graph->nodes[i].kind].grows;
    return count;
}

/* 0 if the target size can still be met after this right side. Ending below the target gets a
 * smaller penalty than any way of exceeding it. */
static double penalty_of(const derivation *run, const rewrite_rule *rule, const pattern *right) {
    const long symbols = (long)run->graph.symbol_count + right->symbol_gain;
    const long min = (long)run->graph.node_count + right->node_gain + run->closing * symbols;
    if (run->target == 0)
        return 0;
    if (min > run->target)
        return (double)(min - run->target) + (right->symbol_gain < 0 ? 0 : 0.5);
    const long lost = growing_in(run->rules, &rule->left) - growing_in(run->rules, right);
    return min < run->target && lost > 0 && lost >= (long)run->graph.growing_count ? 0.25 : 0;
}

static choice choose(derivation *run) {
    choice best = {.penalty = INFINITY};
    for (size_t i = 0; i < run->rules->rule_count; i++) {
        const rewrite_rule *rule = &run->rules->rules[i];
        if (run->states[i].uses >= rule->limit || run->states[i].failed_at == run->step)
            continue;
        for (size_t k = 0; k < rule->right_count; k++, run->graph.work++) {
            const double penalty = penalty_of(run, rule, &rule->rights[k]);
            const double weight = rule->weight * rule->rights[k].weight;
            if (penalty > best.penalty)
                continue;
            const double total = weight + (penalty == best.penalty ? best.weight : 0);
            if (rng_fraction(run->graph.rng) * total <= weight)
                best = (choice){rule, &rule->rights[k], penalty, 0};
            best.weight = total;
        }
    }
    return best;
}

static bool within_limits(const derivation *run, geevo_log *log) {
    const location where = {run->rules->name, 0};
    const char *rule = run->last ? run->last->name : "none";
    const size_t max_nodes = ECONOMY_MAX_NODES + (run->target > 0 ? MAX_OVERSHOOT : 0);
    if (run->step > MAX_REWRITES || run->graph.node_count > max_nodes ||
        run->graph.edges.count > (size_t)4 * ECONOMY_MAX_EDGES)
        return log_error(log, where,
                         "the grammar does not stop within the limit of %d rewrites and %d nodes; "
                         "the last rule was %s; give rules a \"limit\", or a way to end",
                         MAX_REWRITES, ECONOMY_MAX_NODES, rule);
    return run->graph.work < MAX_WORK ||
           log_error(log, where,
                     "the grammar does not stop within the limit of %d steps of matching; the last "
                     "rule was %s; give rules a \"limit\", or simpler left sides",
                     MAX_WORK, rule);
}

static bool derive(derivation *run, geevo_log *log) {
    host *graph = &run->graph;
    for (run->step = 1; within_limits(run, log);) {
        const bool enough =
            run->target > 0 && graph->symbol_count == 0 && (long)graph->node_count >= run->target;
        const choice next = enough ? (choice){0} : choose(run);
        size_t match[GRAMMAR_MAX_LEFT_NODES];
        if (!next.rule)
            return true;
        rule_state *state = &run->states[next.rule - run->rules->rules];
        if (!host_match(graph, &next.rule->left, MAX_WORK, match)) {
            state->failed_at = run->step;
            continue;
        }
        if (!host_rewrite(graph, &next.rule->left, match, next.right, ++state->uses))
            return log_no_memory(log);
        run->last = next.rule;
        run->step++;
    }
    return false;
}

static bool is_in_one_piece(const draft *graph) {
    size_t *leader = memory_zeroed(graph->nodes.count, sizeof *leader);
    size_t pieces = graph->nodes.count;
    if (leader)
        pieces_reset(leader, pieces);
    for (size_t i = 0; leader && i < graph->edges.count; i++)
        pieces -= pieces_unite(leader, graph->edges.items[i].from, graph->edges.items[i].to);
    free(leader);
    return pieces == 1;
}

/* Logs what is wrong with the result. */
static bool is_sound(const job *work, const host *result, const draft *graph, geevo_log *faults) {
    for (size_t kind = 0; kind < work->grammar->kinds.count; kind++)
        if (work->grammar->kinds.items[kind].symbol && result->by_kind[kind].count > 0)
            return log_error(faults, NOWHERE, "the symbol '%s' is left, and no rule matches it",
                             work->grammar->kinds.items[kind].name);
    if (graph->nodes.count == 0)
        return log_error(faults, NOWHERE, "no node is left");
    if (work->connected && !is_in_one_piece(graph))
        return log_error(faults, NOWHERE, "the graph is not connected");
    if (!work->set)
        return true;
    geevo_economy *published = draft_publish(graph, NULL, work->set, false, faults);
    const bool valid = published && constraints_check(work->set, published, faults);
    geevo_economy_destroy(published);
    return valid;
}

/* False if it failed. */
static bool derive_once(job *work, draft *graph, geevo_log *faults, geevo_log *log) {
    const grammar *rules = work->grammar;
    derivation run = {.rules = rules,
                      .states = memory_zeroed(rules->rule_count, sizeof(rule_state)),
                      .closing = closing_cost(rules)};
    if (rules->size.max > 0)
        run.target =
            (long)rng_between(&work->rng, rules->size.min ? rules->size.min : 1, rules->size.max);
    draft_clear(graph);
    geevo_log_clear(faults);
    bool derived = (host_start(&run.graph, rules, &work->rng) && run.states) || log_no_memory(log);
    derived =
        derived && derive(&run, log) && (host_export(&run.graph, graph) || log_no_memory(log));
    if (derived && graph->nodes.count <= ECONOMY_MAX_NODES &&
        !is_sound(work, &run.graph, graph, faults))
        work->stats.faulty++;
    work->spent += run.graph.work + 20 * (int64_t)graph->nodes.count;
    host_free(&run.graph);
    free(run.states);
    return derived;
}

static attempt make(job *work, draft *graph, geevo_log *log) {
    const geevo_range size = work->grammar->size;
    geevo_log *faults = geevo_log_create();
    bool derived = faults || log_no_memory(log);
    size_t tries = 0;
    const int64_t spent_before = work->spent;
    while (derived && (tries == 0 || log_error_count(faults) > 0) && tries++ < MAX_FAULTY &&
           work->spent - spent_before < MAX_WORK)
        derived = derive_once(work, graph, faults, log);
    if (derived && log_error_count(faults) > 0)
        derived = log_error(log, ((location){work->grammar->name, 0}),
                            "the grammar gave one faulty graph after another; in the last, %s",
                            geevo_log_message(faults, 0)->text);
    geevo_log_destroy(faults);
    if (!derived)
        return ATTEMPT_FAILED;
    const bool fits =
        size.max == 0 || (graph->nodes.count >= size.min && graph->nodes.count <= size.max);
    return fits ? ATTEMPT_MADE : ATTEMPT_NONE;
}

const generate_method METHOD_GRAMMAR = {.name = "grammar", .aims_at_life = true, .make = make};
