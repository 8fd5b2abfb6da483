#include "geevo/generate/game/brief.h"

#include "geevo/scenario/play.h"
#include "sim/model/names.h"

#include <math.h>
#include <stdlib.h>

static const geevo_range USUAL_SIZE = {14, 20}, USUAL_ADDITION = {1, 3};

static bool check_options(const geevo_generate_options *options, geevo_log *log) {
    if (options->extend && options->rival)
        return log_error(log, NOWHERE, "give %s or %s, not both", log_option(log, "extend").text,
                         log_option(log, "rival").text);
    if (!(options->effort > 0 && options->effort <= 1e6))
        return log_error(log, NOWHERE, "%s must be above 0, and at most 1000000",
                         log_option(log, "effort").text);
    if (options->steps > GAME_MAX_STEPS || options->steps == 0 || options->count > GAME_MAX_COUNT)
        return log_error(log, NOWHERE, "games take 1 to %d steps, and come up to %d at a time",
                         GAME_MAX_STEPS, GAME_MAX_COUNT);
    const geevo_fitness *function = options->fitness;
    if (function && function->version != GEEVO_FITNESS_VERSION)
        return log_error(log, NOWHERE, "the fitness function is of version %u, not %d; rebuild it",
                         (unsigned)function->version, GEEVO_FITNESS_VERSION);
    return !function || (function->score && (!function->measure_count || function->measures)) ||
           log_error(log, NOWHERE, "the fitness function lacks its 'score' or its 'measures'");
}

static bool is_labelled_score(const pattern_node *node) {
    for (const pattern_datum *at = node->data; at; at = at->next)
        if (text_same(at->name, "label"))
            return !at->pieces->next && text_same(at->pieces->text, GAME_SCORE);
    return false;
}

static bool find_score_kind(game_brief *brief, geevo_log *log) {
    const grammar *language = brief->rules;
    const location where = {language->name, 0};
    if (language->version < 2 || !language->economy)
        return log_error(log, where,
                         "a game's grammar must be of version 2, and each of its kinds an "
                         "economy's, a symbol or a role; start from a copy of a shipped game");
    for (size_t i = 0; i < language->start.node_count; i++) {
        const pattern_node *node = &language->start.nodes[i];
        brief->scales.score_kind = node->kind;
        if (is_labelled_score(node) &&
            kind_read(language->kinds.items[node->kind].written) == KIND_POOL)
            return true;
    }
    return log_error(log, where,
                     "a game's \"start\" needs a pool with the label \"" GAME_SCORE "\"");
}

static bool read_size(game_brief *brief, geevo_log *log) {
    const geevo_generate_options *options = brief->options;
    brief->size = options->nodes.max       ? options->nodes
                  : options->extend        ? USUAL_ADDITION
                  : brief->rules->size.max ? brief->rules->size
                                           : USUAL_SIZE;
    return brief->size.max <= GAME_MAX_NODES ||
           log_error(log, NOWHERE, "a game gets at most %d nodes, not %zu", GAME_MAX_NODES,
                     brief->size.max);
}

/* A game's loops mostly run through formulas, so they are counted in its trial. */
static bool read_traits(game_brief *brief, const range_lists *ranges, geevo_log *log) {
    const geevo_generate_options *options = brief->options;
    if (!traits_settle(options, ranges->traits.items, ranges->traits.count, brief->wanted, log))
        return false;
    for (size_t i = 0; i < options->shape_count; i++) {
        const geevo_shape *shape = &options->shapes[i];
        if (!shape->measure && shape->name && strcmp(shape->name, "loops") == 0)
            brief->wanted[TRAIT_LOOPS] = (trait_range){shape->min, shape->max};
        else if (!LIST_PUSH(brief->shapes, *shape))
            return log_no_memory(log);
    }
    return true;
}

static bool read_goals(game_brief *brief, geevo_log *log) {
    const geevo_generate_options *options = brief->options;
    for (size_t i = 0; i < options->goal_count; i++)
        if (!goal_set_add(&brief->goals, options->goals[i], log))
            return false;
    for (size_t i = 0; i < brief->goals.goals.count; i++)
        if (goal_is_objective(&brief->goals.goals.items[i]))
            return log_error(log, NOWHERE,
                             "goal '%.200s': a game's goal must be one that can be met, such as "
                             "'score >= 100'; the best player already aims at the score",
                             brief->goals.goals.items[i].text);
    const size_t count = options->fitness ? options->fitness->measure_count : 0;
    brief->fitness_measures = arena_take(&brief->memory, count + 1, sizeof(size_t));
    bool ok = brief->fitness_measures != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        brief->fitness_measures[i] = goal_set_measure(&brief->goals, options->fitness->measures[i]);
        ok = brief->fitness_measures[i] != GEEVO_NONE;
    }
    return ok || log_no_memory(log);
}

/* The plan for the score is made anyway, so it is not asked for a second time. */
static bool read_player(game_brief *brief, geevo_log *log) {
    const char *request = brief->options->play ? brief->options->play : "default";
    scenario_member asked = {0};
    if (!member_set_play(&asked, request, log))
        return false;
    const char *measure = asked.play.minimizes ? NULL : asked.play.measure;
    const char *name = measure ? names_bare(measure, strlen(measure), &brief->memory) : "";
    free(asked.play.measure);
    brief->other_score = name;
    brief->trials.play = request;
    return name || log_no_memory(log);
}

/* It gives the times in goals their steps. */
static bool load_other(game_brief *brief, const geevo_economy *other, geevo_log *log) {
    brief->goals.scenario = brief->other_scenario = geevo_scenario_create();
    return (brief->other_scenario || log_no_memory(log)) &&
           geevo_scenario_add(brief->other_scenario, other, NULL, log);
}

bool brief_read(game_brief *brief, const job *work, const range_lists *ranges, geevo_log *log) {
    const geevo_generate_options *options = &work->options;
    const geevo_economy *other = options->extend ? options->extend : options->rival;
    *brief = (game_brief){
        .options = options,
        .rules = work->grammar,
        .goals = {.tolerance = options->tolerance},
        .trials = {GAME_SCORE, options->steps, &brief->goals, NULL, brief->wanted, 0, 0}};
    if (!check_options(options, log) || !find_score_kind(brief, log) || !read_size(brief, log) ||
        !read_traits(brief, ranges, log) || !read_player(brief, log))
        return false;
    const char *aim = brief->other_score;
    if ((other && !load_other(brief, other, log)) || !read_goals(brief, log) ||
        (other && !brief_study_other(brief, other, log)))
        return false;
    if (text_same(aim, brief->trials.score) || (other && text_same(aim, brief->other_score)))
        brief->trials.play = NULL;
    const trait_range score = brief->wanted[TRAIT_SCORE];
    brief->scales_score =
        options->goal_count > 0 || options->rival || score.min > 0 || isfinite(score.max);
    return true;
}

void brief_free(game_brief *brief) {
    free(brief->shapes.items);
    goal_set_free(&brief->goals);
    draft_free(&brief->other);
    geevo_scenario_destroy(brief->other_scenario);
    for (trial_tier tier = 0; tier < TIER_COUNT; tier++)
        trial_free(&brief->before[tier]);
    arena_free(&brief->memory);
}
