/* From a game's trial to its traits, and to how far it is from all that is asked. */
#include "geevo/generate/game/individual.h"

#include <math.h>

/* Any game that was played ranks above one that was only checked, and so on. */
static const double NOT_PLAYED = 10, NOT_CHECKED = 20, NOT_RUNNING = 40;
/* In standard errors. */
static const double MARGINS[TIER_COUNT] = {0.5, 1, 2};
/* Without a proof, a better plan may use options and pools otherwise, so these two keep some room.
 */
static const double ROOM_WITHOUT_PROOF = 0.25;
static const double MIN_ACTIVITY = 0.05;
/* An old option that was used enough stays so, or if it barely was, keeps this share of its uses.
 */
static const double KEPT_USES = 0.5;

typedef struct judge {
    const game_brief *brief;
    individual *one;
    const trial *tried, *before;
    size_t kept_nodes;
    double margin, room;
    double worst; /* the miss of the node that is blamed */
} judge;

static void blame(judge *at, size_t node, double miss) {
    if (miss > at->worst && node >= at->kept_nodes) {
        at->worst = miss;
        at->one->blamed = node;
    }
}

static void set_trait(const judge *at, trait which, double value, double error) {
    at->one->traits[which] = value;
    at->one->misses[which] = trait_miss(at->brief->wanted[which], value, at->margin * error);
}

static double error_of_ratio(geevo_estimate a, geevo_estimate b) {
    return a.value > 0 && b.value > 0
               ? a.value / b.value * hypot(a.error / a.value, b.error / b.value)
               : 0;
}

/* The factor that takes the value to the middle of the range, or just inside an open one. */
static double scale_toward(trait_range wanted, double value) {
    const double aim = isinf(wanted.max) ? 1.2 * wanted.min
                       : wanted.min > 0  ? (wanted.min + wanted.max) / 2
                                         : wanted.max / 1.2;
    return value > 0 && aim > 0 ? aim / value : 0;
}

static void judge_score(const judge *at) {
    const geevo_estimate best = at->tried->best;
    const geevo_estimate random = at->tried->random;
    const bool scores = best.value > 0;
    const double luck = scores ? at->tried->deviation / best.value : 0;
    individual *one = at->one;
    set_trait(at, TRAIT_SCORE, best.value, best.error);
    set_trait(at, TRAIT_SKILL, random.value > 0 ? best.value / random.value : (double)NAN,
              error_of_ratio(best, random));
    set_trait(at, TRAIT_LUCK, luck, luck / sqrt(2 * (double)at->tried->runs));
    if (at->before)
        set_trait(at, TRAIT_STRENGTH, best.value / at->before->best.value,
                  error_of_ratio(best, at->before->best));
    one->scale_hint = at->tried->goal_scale;
    if (one->misses[TRAIT_SCORE] > 0)
        one->scale_hint = scale_toward(at->brief->wanted[TRAIT_SCORE], best.value);
    if (one->misses[TRAIT_STRENGTH] > 0 && at->brief->options->rival)
        one->scale_hint =
            scale_toward(at->brief->wanted[TRAIT_STRENGTH], one->traits[TRAIT_STRENGTH]);
}

/* Each option that falls short counts, so that a search sees one more come into use. */
static void judge_uses(judge *at) {
    const trait_range wanted = at->brief->wanted[TRAIT_USES];
    const trait_range enough = {wanted.min * (1 + at->room), INFINITY};
    double least = INFINITY;
    double misses = 0;
    for (size_t node = at->kept_nodes; node < at->one->graph.nodes.count; node++) {
        const node_trial *own = &at->tried->nodes[node];
        if (!own->is_option)
            continue;
        const double miss = trait_miss(enough, own->fired, at->margin * own->fired_error);
        least = fmin(least, own->fired);
        misses += miss / 2;
        blame(at, node, miss);
    }
    set_trait(at, TRAIT_USES, isinf(least) ? 0 : least, 0);
    at->one->misses[TRAIT_USES] = fmax(misses, at->one->misses[TRAIT_USES] / 2);
}

static void judge_old_options(const judge *at) {
    const double min = at->brief->wanted[TRAIT_USES].min;
    for (size_t node = 0; node < at->kept_nodes; node++) {
        const double was = at->brief->before[TIER_FINAL].nodes[node].fired;
        const node_trial *own = &at->tried->nodes[node];
        if (own->is_option && was >= min && at->before->nodes[node].fired > 0)
            at->one->misses[DEMAND_OLD_OPTIONS] +=
                trait_miss((trait_range){fmin(min, was * KEPT_USES), INFINITY}, own->fired, 0) / 2;
    }
}

/* An old node that spilled too much before is no fault of the addition. */
static void judge_spills(judge *at) {
    const trait_range wanted = at->brief->wanted[TRAIT_SPILL];
    const trait_range little = {0, wanted.max * (1 - fmax(at->room, 0.05))};
    double most = 0;
    double misses = 0;
    for (size_t node = 0; node < at->one->graph.nodes.count; node++) {
        if (node < at->kept_nodes && at->brief->before[TIER_FINAL].nodes[node].spill > little.max)
            continue;
        const double spill = at->tried->nodes[node].spill;
        const double miss = trait_miss(little, spill, 0) / 2;
        most = fmax(most, spill);
        misses += miss;
        blame(at, node, miss);
    }
    set_trait(at, TRAIT_SPILL, most, 0);
    at->one->misses[TRAIT_SPILL] = fmax(misses, at->one->misses[TRAIT_SPILL] / 2);
}

/* Where options may go unused, so may all that hangs on them. */
static void judge_life(judge *at) {
    for (size_t node = at->kept_nodes;
         at->brief->wanted[TRAIT_USES].min > 0 && node < at->one->graph.nodes.count; node++) {
        const node_trial *own = &at->tried->nodes[node];
        const double activity = fmax(own->fired, own->kind == KIND_CONVERTER ? 0 : own->received);
        const bool holds_a_stock =
            kind_is_pool(own->kind) && !draft_edges_at(&at->one->graph, node, SIDE_IN).count;
        if (own->is_option || !kind_carries(own->kind) || holds_a_stock || activity >= MIN_ACTIVITY)
            continue;
        at->one->misses[DEMAND_LIVE] += 0.1;
        blame(at, node, 0.1);
    }
}

static bool ask_function(const judge *at, geevo_log *log) {
    const geevo_fitness *function = at->brief->options->fitness;
    double *measures =
        arena_take(&at->one->tried.memory, function->measure_count + 1, sizeof *measures);
    if (!measures)
        return log_no_memory(log);
    for (size_t i = 0; i < function->measure_count; i++)
        measures[i] = at->tried->measures[at->brief->fitness_measures[i]];
    /* Any language can hold a seed of 31 bits. */
    const geevo_candidates candidates = {1,
                                         TRAIT_NAMES,
                                         at->one->traits,
                                         TRAIT_COUNT,
                                         measures,
                                         function->measure_count,
                                         at->tried->seed >> 33,
                                         at->tried->runs};
    double score = NAN;
    const char *complaint = function->score(function->context, &candidates, &score);
    const double lack = 1 - at->brief->options->tolerance - score;
    at->one->misses[DEMAND_FITNESS] = isnan(lack) ? 2 : lack > 0 ? 0.05 + 2 * lack / (1 + lack) : 0;
    return !complaint || log_error(log, NOWHERE, "fitness '%s': %s",
                                   function->name ? function->name : "fitness", complaint);
}

static void judge_check(const judge *at) {
    const trial_setting *setting = &at->brief->trials;
    const trial *tried = at->tried;
    set_trait(at, TRAIT_LOOPS, (double)tried->loops, 0);
    set_trait(at, TRAIT_EXPLOITS,
              fmax((double)tried->exploits - (double)setting->excused_exploits, 0), 0);
    at->one->misses[DEMAND_NO_WARNING] =
        fmax((double)tried->warnings - (double)setting->excused_warnings, 0) / 2;
}

static bool judge_play(judge *at, geevo_log *log) {
    judge_score(at);
    judge_uses(at);
    judge_old_options(at);
    judge_spills(at);
    judge_life(at);
    at->one->misses[DEMAND_GOALS] = at->tried->goal_miss;
    return !at->brief->options->fitness || ask_function(at, log);
}

static const trial *baseline_of(const game_brief *brief, trial_tier tier) {
    if (brief->options->extend)
        return &brief->before[tier];
    return brief->options->rival ? &brief->before[TIER_FINAL] : NULL;
}

bool individual_judge(const game_brief *brief, individual *one, geevo_log *log) {
    const trial *tried = &one->tried;
    judge at = {brief,
                one,
                tried,
                baseline_of(brief, tried->tier),
                one->graph.kept_nodes,
                MARGINS[tried->tier],
                tried->is_proven ? 0 : ROOM_WITHOUT_PROOF,
                0};
    for (size_t i = 0; i < DEMAND_COUNT; i++)
        if (i != DEMAND_SHAPE && i != TRAIT_DEPTH && i != TRAIT_OPTIONS)
            one->misses[i] = 0;
    one->traits[TRAIT_STRENGTH] = NAN;
    one->blamed = GEEVO_NONE;
    one->shortfall = tried->economy ? 0 : NOT_CHECKED;
    if (tried->economy && tried->stage == STAGE_FAULTY)
        one->misses[DEMAND_RUNS] = NOT_RUNNING;
    else if (tried->economy)
        judge_check(&at);
    if (tried->stage == STAGE_CHECKED)
        one->shortfall = NOT_PLAYED;
    if (tried->stage == STAGE_PLAYED && !judge_play(&at, log))
        return false;
    for (size_t i = 0; i < DEMAND_COUNT; i++)
        one->shortfall += one->misses[i];
    return true;
}
