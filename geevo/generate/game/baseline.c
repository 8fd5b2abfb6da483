/* The economy that a game's result is held against: the one to extend, or the rival. */
#include "geevo/generate/game/brief.h"

#include "geevo/generate/extend.h"
#include "geevo/generate/generator.h"
#include "geevo/scenario/play.h"
#include "sim/base/number.h"
#include "sim/model/names.h"

static const kind_set SCORE_KINDS = KINDS_POOL | KINDS(KIND_DRAIN);

static size_t count_feeding_options(const rules *ruleset, size_t node) {
    const node_rule *rule = &ruleset->nodes[node];
    size_t count = 0;
    for (size_t i = 0; (KINDS(rule->kind) & SCORE_KINDS) && i < rule->in.count; i++)
        count += ruleset->nodes[ruleset->edges[rule->in.items[i]].from].choice != GEEVO_NONE;
    return rule->out.count || rule->capacity || rule->lasts ? 0 : count;
}

/* The end that more options feed than any other. */
static size_t guess_score(const rules *ruleset) {
    size_t best = GEEVO_NONE;
    size_t most = 0;
    for (size_t node = 0; node < ruleset->node_count; node++) {
        const size_t count = count_feeding_options(ruleset, node);
        best = count > most ? node : count == most ? GEEVO_NONE : best;
        most = count > most ? count : most;
    }
    return best;
}

/* `other_score` comes as what the player maximizes, or "". */
static bool find_score(game_brief *brief, const rules *ruleset, size_t *node, geevo_log *log) {
    const location where = {ruleset->economy->file, 0};
    *node = names_find(ruleset, brief->other_score, SCORE_KINDS).node;
    if (*node == GEEVO_NONE)
        *node = names_find(ruleset, GAME_SCORE, SCORE_KINDS).node;
    const bool is_guess = *node == GEEVO_NONE;
    *node = is_guess ? guess_score(ruleset) : *node;
    if (*node == GEEVO_NONE)
        return log_error(log, where,
                         "it is not clear what this is played for; give %s 'maximize POOL'",
                         log_option(log, "play").text);
    if (is_guess)
        log_note(log, where, "its score is taken to be '%s'; %s 'maximize POOL' names another",
                 economy_label(ruleset->economy, *node), log_option(log, "play").text);
    brief->other_score = arena_text(&brief->memory, geevo_economy_node_id(ruleset->economy, *node));
    return brief->other_score || log_no_memory(log);
}

static bool check_other(const scenario_member *member, geevo_log *log) {
    const location where = {member->economy->file, 0};
    if (member->rules->diagram)
        return log_error(log, where, "a game cannot start from a Machinations diagram");
    if (member->rules->node_count > GAME_MAX_KEPT_NODES)
        return log_error(log, where, "it has %zu nodes, and a game can start from at most %d",
                         member->rules->node_count, GAME_MAX_KEPT_NODES);
    return member->rules->choices.count || member_lacks_choice(member, "a game's player", log);
}

/* An addition is held against a plan of the same effort, so each tier has its own. */
static bool play_other(game_brief *brief, const geevo_economy *other, trial_tier tier,
                       geevo_log *log) {
    const geevo_generate_options *options = brief->options;
    const goal_set none = {0};
    const trial_setting setting = {
        .score = brief->other_score, .steps = brief->trials.steps, .goals = &none};
    trial *tried = &brief->before[tier];
    *tried = (trial){.economy = geevo_economy_copy(other),
                     .log = log_create_like(log),
                     .tier = tier,
                     .seed = options->seed};
    if (!tried->economy || !tried->log)
        return log_no_memory(log);
    trial_run(&setting, options->threads, tried);
    generator_pass_errors(tried->log, "", log);
    brief->trials.steps = tried->steps;
    return tried->stage == STAGE_PLAYED &&
           (tried->best.value > 0 ||
            log_error(log, ((location){other->file, 0}),
                      "its best player gets no '%s' in %lld steps; raise %s", brief->other_score,
                      (long long)tried->steps, log_option(log, "steps").text));
}

/* What the options move at a pool in a firing, in the mean. */
static double typical_amount(const rules *ruleset, const trial *played, size_t pool) {
    double moved = 0;
    double firings = 0;
    for (size_t i = 0; i < ruleset->edge_count; i++) {
        const edge_rule *edge = &ruleset->edges[i];
        const size_t far = edge->from == pool ? edge->to : edge->from;
        if ((edge->from == pool || edge->to == pool) && played->nodes[far].is_option &&
            !edge->is_offer && played->carried[i] > 0) {
            moved += played->carried[i];
            firings += played->nodes[far].fired;
        }
    }
    return firings > 0 ? moved / firings : 0;
}

/* The shortest time for which a pick keeps its choice busy. */
static double find_tempo(const rules *ruleset) {
    double tempo = INFINITY;
    for (size_t i = 0; i < ruleset->edge_count; i++) {
        const formula *duration = ruleset->edges[i].duration;
        if (duration && duration->kind == FORMULA_NUMBER && duration->number >= 1)
            tempo = fmin(tempo, round(duration->number));
        else if (ruleset->edges[i].is_offer && !duration)
            tempo = 1;
    }
    return isfinite(tempo) ? tempo : 1;
}

/* The middle of the first whole range in its weight, or 0. */
static double middle_weight(const pattern *right, const pattern_edge *edge) {
    for (const pattern_datum *at = edge->data; at; at = at->next)
        for (const piece *part = at->pieces; part && text_same(at->name, "weight");
             part = part->next) {
            const number_range *range =
                part->kind == PIECE_RANGE ? &right->ranges[part->index] : NULL;
            if (range && range->is_whole)
                return range->min + range->step * (double)(range->count - 1) / 2;
        }
    return 0;
}

static bool is_of_kind(const rewrite_rule *rule, size_t node, size_t kind) {
    return node < rule->left.node_count && rule->left.nodes[node].kind == kind;
}

/* Over the edges that rules add at a node of this kind. */
static double usual_weight(const grammar *language, size_t kind) {
    double sum = 0;
    double count = 0;
    for (const rewrite_rule *rule = language->rules; rule < language->rules + language->rule_count;
         rule++)
        for (const pattern *right = rule->rights;
             rule->adds && right < rule->rights + rule->right_count; right++)
            for (const pattern_edge *edge = right->edges; edge < right->edges + right->edge_count;
                 edge++) {
                const bool touches =
                    is_of_kind(rule, edge->from, kind) || is_of_kind(rule, edge->to, kind);
                const double weight = touches ? middle_weight(right, edge) : 0;
                sum += weight;
                count += weight > 0;
            }
    return count > 0 ? sum / count : 0;
}

static bool fit_grammar(game_brief *brief, const rules *ruleset, size_t score, geevo_log *log) {
    const trial *played = &brief->before[TIER_FINAL];
    double *amounts = arena_take(&brief->memory, ruleset->node_count, sizeof *amounts);
    double *usual = arena_take(&brief->memory, brief->rules->kinds.count, sizeof *usual);
    if (!amounts || !usual)
        return log_no_memory(log);
    for (size_t node = 0; node < ruleset->node_count; node++)
        amounts[node] = typical_amount(ruleset, played, node);
    for (size_t kind = 0; kind < brief->rules->kinds.count; kind++)
        usual[kind] = usual_weight(brief->rules, kind);
    brief->scales.kept = brief->options->extend;
    brief->scales.amounts = amounts;
    brief->scales.usual = usual;
    brief->scales.tempo = find_tempo(ruleset);
    brief->base = (host_base){&brief->other, score, brief->scales.score_kind};
    brief->trials.score = brief->other_score;
    brief->trials.excused_warnings = played->warnings;
    brief->trials.excused_exploits = played->exploits;
    return true;
}

bool brief_study_other(game_brief *brief, const geevo_economy *other, geevo_log *log) {
    const scenario_member *member = brief->other_scenario->members.items;
    const bool extends = brief->options->extend != NULL;
    size_t score = 0;
    if (!check_other(member, log) || !find_score(brief, member->rules, &score, log))
        return false;
    brief->other.directed = brief->other.economy = true;
    if (!draft_keep(&brief->other, other, NULL))
        return log_no_memory(log);
    if (!extend_attach(&brief->other, brief->options, log))
        return false;
    for (trial_tier tier = extends ? TIER_QUICK : TIER_FINAL; tier < TIER_COUNT; tier++)
        if (!play_other(brief, other, tier, log))
            return false;
    return !extends || fit_grammar(brief, member->rules, score, log);
}
