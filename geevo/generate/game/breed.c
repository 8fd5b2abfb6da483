#include "geevo/generate/game/breed.h"

#include <math.h>

static const double NEWCOMER_CHANCE = 0.12, OTHER_SIZE_CHANCE = 0.2, BLAME_CHANCE = 0.7;
static const double MIN_SCALE = 1e-6, MAX_SCALE = 1e9;

static mutation draw_mutation(const breeder *parents, const individual *parent) {
    static const mutation_kind KINDS[] = {MUTATION_TUNE,   MUTATION_TUNE, MUTATION_TUNE,
                                          MUTATION_TUNE,   MUTATION_TUNE, MUTATION_DROP,
                                          MUTATION_DROP,   MUTATION_SWAP, MUTATION_REWIRE,
                                          MUTATION_INSERT, MUTATION_CROSS};
    rng *source = &parents->work->rng;
    const genome *genes = &parent->genes;
    /* Numbers do little for a game whose wiring is at fault, or too like another. */
    const bool needs_wiring = parent->tried.stage != STAGE_PLAYED || parent->shortfall == 0;
    const size_t first = needs_wiring ? 4 : 0;
    mutation change = {.kind = KINDS[rng_between(source, first, COUNT_OF(KINDS) - 1)]};
    change.step = rng_below(source, genes->past.steps.count);
    change.mate = &archive_select(parents->population, source)->genes;
    if (parent->blamed != GEEVO_NONE && rng_chance(source, BLAME_CHANCE))
        change.step = genes->makers.items[parent->blamed];
    if (change.step >= genes->past.steps.count || !genes->past.steps.items[change.step].rule)
        change.kind = MUTATION_TUNE;
    return change;
}

/* If the score alone is off, the first child differs in nothing but its scale. */
static double draw_scale(breeder *parents, const individual *parent, mutation *change) {
    rng *source = &parents->work->rng;
    if (!parents->brief->scales_score || !parent)
        return parents->score_scale;
    const double *misses = parent->misses;
    const double of_scale = misses[TRAIT_SCORE] + misses[TRAIT_STRENGTH] + misses[DEMAND_GOALS];
    double factor = 1;
    if (parent->scale_hint > 0 && (parent->children == 0 || rng_chance(source, 0.7)))
        factor = parent->scale_hint;
    else if (of_scale > 0 && rng_chance(source, 0.5))
        factor = exp(rng_normal(source) * fmin(2 * of_scale, 1));
    if (factor != 1 && parent->children == 0 && parent->shortfall <= of_scale)
        change->kind = MUTATION_NONE;
    parents->score_scale = fmin(fmax(parent->genes.score_scale * factor, MIN_SCALE), MAX_SCALE);
    return parents->score_scale;
}

static birth express(breeder *parents, host *graph, individual *child, geevo_log *log) {
    const game_brief *brief = parents->brief;
    const size_t added = graph->node_count - graph->kept_nodes;
    parents->most_nodes = added > parents->most_nodes ? added : parents->most_nodes;
    if (added < brief->size.min || added > brief->size.max)
        return BIRTH_WRONG_SIZE;
    if (graph->symbol_count > 0)
        return BIRTH_UNFINISHED;
    export_setting setting = brief->scales;
    setting.words = &parents->work->rng;
    setting.score_scale = child->genes.score_scale;
    child->graph.directed = child->graph.economy = true;
    if ((brief->base.graph && !draft_assign(&child->graph, brief->base.graph)) ||
        !host_export(graph, &setting, &child->graph))
        return (void)log_no_memory(log), BIRTH_FAILED;
    if (!attach_is_allowed(brief, graph, &child->graph))
        return BIRTH_UNATTACHED;
    bool is_new = false;
    if (!genome_take(&child->genes, graph) ||
        !isomorphism_set_ask(parents->seen, &child->graph, &is_new))
        return (void)log_no_memory(log), BIRTH_FAILED;
    return is_new ? BIRTH_VIABLE : BIRTH_DUPLICATE;
}

static birth derive(breeder *parents, const individual *parent, individual *child, geevo_log *log) {
    const game_brief *brief = parents->brief;
    rng *source = &parents->work->rng;
    mutation change = parent ? draw_mutation(parents, parent) : (mutation){0};
    const size_t added = rng_chance(source, OTHER_SIZE_CHANCE)
                             ? rng_between(source, brief->size.min, brief->size.max)
                             : parents->target;
    const host_base *base = brief->base.graph ? &brief->base : NULL;
    const size_t target = (base ? base->graph->nodes.count : 0) + (added ? added : 1);
    derivation run;
    child->genes.score_scale = draw_scale(parents, parent, &change);
    /* A quick trial would take it for as good as its parent, which a closer one has turned down. */
    if (parent && parent->tried.tier > TIER_QUICK && change.kind <= MUTATION_TUNE)
        child->tried.tier = TIER_CLOSE;
    const bool is_derived =
        (derivation_start(&run, brief->rules, base, target, source) || log_no_memory(log)) &&
        genome_derive(&run, parent ? &parent->genes : NULL, change, log);
    const birth status = is_derived ? express(parents, &run.graph, child, log) : BIRTH_FAILED;
    parents->work->spent += run.graph.work;
    derivation_free(&run);
    return status;
}

/* False when memory runs out. */
static bool measure_wiring(breeder *parents, individual *child) {
    const draft *graph = &child->graph;
    job *work = parents->work;
    if (!flow_layer(graph, &parents->layers) ||
        !shape_measure(&work->shapes, graph, &work->rng, &child->misses[DEMAND_SHAPE]))
        return false;
    child->traits[TRAIT_DEPTH] = (double)parents->layers.deepest;
    for (size_t i = graph->kept_edges; i < graph->edges.count; i++)
        child->traits[TRAIT_OPTIONS] +=
            graph->nodes.items[graph->edges.items[i].from].role == KIND_CHOICE;
    for (trait which = TRAIT_OPTIONS; which <= TRAIT_DEPTH; which++)
        child->misses[which] = trait_miss(parents->brief->wanted[which], child->traits[which], 0);
    return true;
}

/* A rival takes as long over its steps as the economy that it is held against. */
static bool take_step_length(const geevo_economy *rival, geevo_economy *economy) {
    const char *length = rival ? economy_text(rival, geevo_graph(), "step_length") : NULL;
    return !length || geevo_economy_set(economy, geevo_graph(), "step_length", length);
}

static birth prepare_trial(breeder *parents, individual *child, geevo_log *log) {
    job *work = parents->work;
    trial *tried = &child->tried;
    if (!measure_wiring(parents, child))
        return (void)log_no_memory(log), BIRTH_FAILED;
    if (child->misses[DEMAND_SHAPE] + child->misses[TRAIT_DEPTH] + child->misses[TRAIT_OPTIONS] > 0)
        return BIRTH_VIABLE;
    tried->seed = rng_bits(&work->rng);
    tried->economy = draft_publish(&child->graph, work->options.extend, NULL, false, log);
    tried->log = log_create_like(log);
    if (!tried->economy)
        return BIRTH_FAILED;
    if (!tried->log || !take_step_length(work->options.rival, tried->economy))
        return (void)log_no_memory(log), BIRTH_FAILED;
    /* It may run on another thread. */
    geevo_log_set_monitor(tried->log, NULL, NULL);
    return !work->set || constraints_check(work->set, tried->economy, NULL) ? BIRTH_VIABLE
                                                                            : BIRTH_UNCONSTRAINED;
}

birth breed(breeder *parents, individual *child, geevo_log *log) {
    rng *source = &parents->work->rng;
    const bool is_newcomer = parents->newcomers > 0 || rng_chance(source, NEWCOMER_CHANCE);
    individual *parent = is_newcomer ? NULL : archive_select(parents->population, source);
    birth status = derive(parents, parent, child, log);
    if (status == BIRTH_VIABLE)
        status = prepare_trial(parents, child, log);
    if (status != BIRTH_VIABLE)
        individual_free(child);
    else if (parent)
        parent->children++;
    else if (parents->newcomers > 0)
        parents->newcomers--;
    parents->births[status]++;
    return status;
}
