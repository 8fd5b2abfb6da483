#include "geevo/generate/grammar/derivation.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_REWRITES = 200000,
    /* The last symbols may take a derivation past its target; that is a miss, not a runaway. */
    MAX_OVERSHOOT = 1000,
};

typedef struct rule_state {
    size_t uses;
    size_t failed_at; /* the last step in which it did not match */
} rule_state;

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
    return run->graph.work < DERIVATION_MAX_WORK ||
           log_error(log, where,
                     "the grammar does not stop within the limit of %d steps of matching; the last "
                     "rule was %s; give rules a \"limit\", or simpler left sides",
                     DERIVATION_MAX_WORK, rule);
}

bool derivation_start(derivation *run, const grammar *rules, const host_base *base, size_t target,
                      rng *source) {
    *run = (derivation){.rules = rules,
                        .states = memory_zeroed(rules->rule_count, sizeof(rule_state)),
                        .step = 1,
                        .target = (long)target,
                        .closing = closing_cost(rules)};
    return host_start(&run->graph, rules, base, source) && run->states;
}

void derivation_free(derivation *run) {
    host_free(&run->graph);
    free(run->states);
}

bool derivation_allows(const derivation *run, const rewrite_rule *rule, const pattern *right) {
    return run->states[rule - run->rules->rules].uses < rule->limit &&
           penalty_of(run, rule, right) < 1;
}

bool derivation_apply(derivation *run, const rewrite_rule *rule, const pattern *right,
                      const size_t *match) {
    run->last = rule;
    run->step++;
    return host_rewrite(&run->graph, rule, right, match,
                        ++run->states[rule - run->rules->rules].uses);
}

bool derivation_finish(derivation *run, geevo_log *log) {
    host *graph = &run->graph;
    while (within_limits(run, log)) {
        const bool enough =
            run->target > 0 && graph->symbol_count == 0 && (long)graph->node_count >= run->target;
        const choice next = enough ? (choice){0} : choose(run);
        size_t match[GRAMMAR_MAX_LEFT_NODES];
        if (!next.rule)
            return true;
        if (!host_match(graph, next.rule, next.right, DERIVATION_MAX_WORK, match))
            run->states[next.rule - run->rules->rules].failed_at = run->step;
        else if (!derivation_apply(run, next.rule, next.right, match))
            return log_no_memory(log);
    }
    return false;
}
