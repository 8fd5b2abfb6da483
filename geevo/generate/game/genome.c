#include "geevo/generate/game/genome.h"

#include <math.h>
#include <stdlib.h>

enum { RULES_TRIED = 8 };

typedef struct replay {
    derivation *run;
    const genome *from;
    size_t *nodes; /* by node of `from`: the same in the new graph, or GEEVO_NONE */
    bool failed;
} replay;

static const rewrite *last_step(const derivation *run) {
    return &run->graph.past.steps.items[run->graph.past.steps.count - 1];
}

/* Another side of a rule inherits the nodes of the same name. */
static void inherit(const replay *again, const rewrite *old, const rewrite *made) {
    const rewrite_history *past = &again->run->graph.past;
    for (size_t i = 0; i < old->right->node_count; i++) {
        const size_t same = pattern_find_node(made->right, old->right->nodes[i].name);
        if (same != GEEVO_NONE && old->right->nodes[i].matched == GEEVO_NONE)
            again->nodes[history_placed(&again->from->past, old)[i]] =
                history_placed(past, made)[same];
    }
    for (size_t i = 0; old->right == made->right && i < old->right->range_count; i++)
        history_values(past, made)[i] = history_values(&again->from->past, old)[i];
}

/* Where its old place is gone it takes another, and where there is none it is left out. */
static void repeat_step(replay *again, const rewrite *old, const pattern *right, bool moves) {
    derivation *run = again->run;
    size_t match[GRAMMAR_MAX_LEFT_NODES];
    for (size_t i = 0; i < rewrite_matched_count(old); i++)
        match[i] = again->nodes[history_matched(&again->from->past, old)[i]];
    if (!derivation_allows(run, old->rule, right) ||
        ((moves || !host_is_match(&run->graph, old->rule, right, match)) &&
         !host_match(&run->graph, old->rule, right, DERIVATION_MAX_WORK, match)))
        return;
    again->failed = !derivation_apply(run, old->rule, right, match);
    if (!again->failed)
        inherit(again, old, last_step(run));
}

static void insert_step(replay *again) {
    derivation *run = again->run;
    for (size_t i = 0; i < RULES_TRIED; i++) {
        const rewrite_rule *rule =
            &run->rules->rules[rng_below(run->graph.rng, run->rules->rule_count)];
        const pattern *right = &rule->rights[rng_below(run->graph.rng, rule->right_count)];
        size_t match[GRAMMAR_MAX_LEFT_NODES];
        if (derivation_allows(run, rule, right) &&
            host_match(&run->graph, rule, right, DERIVATION_MAX_WORK, match)) {
            again->failed = !derivation_apply(run, rule, right, match);
            return;
        }
    }
}

static void replay_step(replay *again, const rewrite *old, mutation_kind change) {
    const rewrite_rule *rule = old->rule;
    const pattern *right = old->right;
    if (!rule) {
        inherit(again, old, again->run->graph.past.steps.items);
        return;
    }
    if (change == MUTATION_INSERT)
        insert_step(again);
    if (change == MUTATION_SWAP)
        right = &rule->rights[rng_below(again->run->graph.rng, rule->right_count)];
    if (change != MUTATION_DROP && !again->failed)
        repeat_step(again, old, right, change == MUTATION_REWIRE);
}

/* Repeats the steps from `first` up to `end`. False when memory runs out. */
static bool replay_steps(derivation *run, const genome *from, size_t first, size_t end,
                         mutation change) {
    const size_t shared =
        run->graph.kept_nodes ? run->graph.kept_nodes : run->rules->start.node_count;
    replay again = {run, from, memory_zeroed(from->node_count, sizeof(size_t)), false};
    for (size_t node = 0; again.nodes && node < from->node_count; node++)
        again.nodes[node] = node < shared ? node : GEEVO_NONE;
    again.failed = !again.nodes;
    for (size_t i = first; i < end && !again.failed; i++)
        replay_step(&again, &from->past.steps.items[i],
                    i == change.step ? change.kind : MUTATION_NONE);
    free(again.nodes);
    return !again.failed;
}

/* Mostly to a value nearby, and never to the same. */
static void tune_step(const rewrite_history *past, const rewrite *step, rng *source) {
    if (step->right->range_count == 0)
        return;
    const size_t which = rng_below(source, step->right->range_count);
    const size_t count = step->right->ranges[which].count;
    size_t *value = &history_values(past, step)[which];
    const size_t move = 1 + (size_t)(fabs(rng_normal(source)) * (double)count / 4);
    const bool rises = *value == 0 || (*value + 1 < count && rng_chance(source, 0.5));
    if (rises)
        *value = *value + move < count ? *value + move : count - 1;
    else
        *value = *value > move ? *value - move : 0;
}

static void tune(const rewrite_history *past, size_t step, rng *source) {
    if (past->steps.count == 0)
        return;
    do {
        step = step < past->steps.count ? step : rng_below(source, past->steps.count);
        tune_step(past, &past->steps.items[step], source);
        step = rng_chance(source, 0.5) ? step : GEEVO_NONE;
    } while (rng_chance(source, 0.65));
}

static bool replay_parents(derivation *run, const genome *parent, mutation change) {
    if (change.kind != MUTATION_CROSS)
        return replay_steps(run, parent, 0, parent->past.steps.count, change);
    const size_t count = change.mate->past.steps.count;
    return replay_steps(run, parent, 0, change.step, (mutation){0}) &&
           replay_steps(run, change.mate, change.step < count ? change.step : count, count,
                        (mutation){0});
}

bool genome_derive(derivation *run, const genome *parent, mutation change, geevo_log *log) {
    const bool keeps_wiring = parent && change.kind <= MUTATION_TUNE;
    if (keeps_wiring)
        run->target = 0;
    if (parent && !replay_parents(run, parent, change))
        return log_no_memory(log);
    if (parent && change.kind == MUTATION_TUNE)
        tune(&run->graph.past, change.step, run->graph.rng);
    return keeps_wiring || derivation_finish(run, log);
}

bool genome_take(genome *genes, host *graph) {
    genes->past = graph->past;
    genes->node_count = graph->nodes.count;
    graph->past = (rewrite_history){0};
    for (size_t node = 0; node < graph->nodes.count; node++)
        if ((node < graph->kept_nodes || graph->nodes.items[node].kind != GEEVO_NONE) &&
            !LIST_PUSH(genes->makers, graph->nodes.items[node].data.step))
            return false;
    return true;
}

void genome_free(genome *genes) {
    history_free(&genes->past);
    free(genes->makers.items);
    *genes = (genome){0};
}
