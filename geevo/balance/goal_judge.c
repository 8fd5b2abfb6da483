/* Whether a goal holds, and how far it is from holding. */
#include "geevo/balance/goal.h"

#include <math.h>
#include <stdlib.h>

static const double Z_95 = 1.959964;
static const double Z_SURE = 2.5;
/* In deviations below the mean. */
static const double POOR_RUN = 2;
/* So that 57 is within 5 % of 60 however the division rounds. */
static const double ROUNDING = 1e-12;

/* Room is a share of the pair's scale, and negative where the pair does not hold. */
typedef struct pair_state {
    double room, error, miss;
    bool holds;
} pair_state;

/* A percentile of a time that falls among the runs in which it never came. */
static bool never_comes(const goal_term *term, const geevo_estimate *estimates) {
    if (term->measure == GEEVO_NONE || isnan(term->rank))
        return false;
    const double cut_off = estimates[term->measure].cut_off;
    return cut_off == 1 || cut_off > 1 - term->rank + ROUNDING;
}

static geevo_estimate estimate_of(const goal_term *term, const geevo_estimate *estimates) {
    if (term->measure == GEEVO_NONE)
        return (geevo_estimate){.value = term->number, .low = term->number, .high = term->number};
    return estimates[term->measure];
}

double goal_term_value(const goal_term *term, const geevo_estimate *estimates) {
    return estimate_of(term, estimates).value;
}

/* A share that was never seen has no standard error, yet its interval is not empty. */
static double error_of(const geevo_estimate *estimate) {
    const double from_interval = (estimate->high - estimate->low) / (2 * Z_95);
    if (estimate->error > 0 && isfinite(estimate->error))
        return estimate->error;
    return isfinite(from_interval) ? from_interval : 0;
}

static double larger(double a, double b) {
    return a > b ? a : b;
}

/* What a difference between the two is measured against. */
static double scale_of(const goal_term *left, const goal_term *right, double a, double b) {
    const double size = right->is_constant  ? fabs(b)
                        : left->is_constant ? fabs(a)
                                            : larger(fabs(a), fabs(b));
    return size > 0 ? size : 1;
}

/* Squeezed into -1..1, so that no goal drowns the others and every step still shows. */
static pair_state squeezed(double room, double error, double scale) {
    const double whole = scale + fabs(room);
    const double share = fabs(room) <= ROUNDING * scale ? 0 : room / whole;
    return (pair_state){share, error * scale / (whole * whole), 0, share >= 0};
}

static pair_state state_of(const goal *aim, goal_pair pair, const geevo_estimate *estimates) {
    const goal_term *left = &aim->terms[pair.left];
    const goal_term *right = &aim->terms[pair.right];
    const geevo_estimate a = estimate_of(left, estimates);
    const geevo_estimate b = estimate_of(right, estimates);
    if (!isfinite(a.value - b.value)) {
        const bool holds = pair.relation != RELATION_NEAR && a.value < b.value;
        return (pair_state){holds ? 1 : -1, 0, !holds, holds};
    }
    /* Such a time is only known to be later than the last step. */
    if (never_comes(left, estimates) ||
        (pair.relation == RELATION_NEAR && never_comes(right, estimates)))
        return (pair_state){-1 - a.cut_off - b.cut_off, 0, 1, false};
    const double error = sqrt(error_of(&a) * error_of(&a) + error_of(&b) * error_of(&b));
    const double scale = scale_of(left, right, a.value, b.value);
    if (pair.relation != RELATION_NEAR) {
        pair_state state = squeezed(b.value - a.value, error, aim->kind == GOAL_MATCH ? 1 : scale);
        state.holds = state.holds && (pair.relation == RELATION_AT_MOST || state.room > 0);
        state.miss = aim->kind == GOAL_MATCH ? 1 - b.value : 0;
        return state;
    }
    const double apart = fabs(a.value - b.value);
    const double largest = larger(fabs(a.value), fabs(b.value));
    const bool absolute = aim->absolute || (right->is_constant && b.value == 0);
    if (absolute || largest == 0) {
        pair_state state = squeezed(aim->tolerance - apart, error, scale);
        state.miss = apart / (scale + apart);
        return state;
    }
    const double room = aim->tolerance - apart / largest;
    /* Far above the target, the ratio moves less than the measure does. */
    const double damping = larger(1 - apart / largest, scale / largest);
    return (pair_state){fabs(room) <= ROUNDING ? 0 : room, error * damping / largest,
                        apart / largest, room >= -ROUNDING};
}

/* How far the goal is from counting at all; `why` says what keeps it. */
static double obstruction(const goal *aim, const geevo_estimate *estimates, const char **why) {
    bool all_zero = aim->needs_something;
    for (size_t i = 0; i < aim->term_count; i++) {
        const geevo_estimate side = estimate_of(&aim->terms[i], estimates);
        all_zero = all_zero && side.value == 0;
        if (isnan(side.value)) {
            *why = "a measure has no value";
            return 2;
        }
        if (aim->terms[i].is_winrate && side.cut_off + side.draws > 0.5) {
            *why = "most runs end in a draw or with no winner";
            return side.cut_off + side.draws - 0.5;
        }
    }
    const bool idle = aim->idle != GEEVO_NONE && estimates[aim->idle].value > 0.5;
    *why = all_zero || idle ? "its sides are equal only in giving nothing" : NULL;
    return *why ? 1 : 0;
}

/* Whether a failing pair may only seem to fail, as its target is rarer than the runs can show. */
static bool is_too_rare(const goal *aim, goal_pair pair, const geevo_estimate *estimates,
                        double unseen) {
    const double a = estimate_of(&aim->terms[pair.left], estimates).value;
    const double b = estimate_of(&aim->terms[pair.right], estimates).value;
    const bool empty = (a == 0 && !aim->terms[pair.left].is_constant) ||
                       (b == 0 && !aim->terms[pair.right].is_constant);
    return empty && aim->kind != GOAL_MATCH && a != b && fabs(a - b) < 3 * unseen;
}

goal_distance goal_distance_of(const goal *aim, const geevo_estimate *estimates, double margin,
                               double unseen) {
    const char *why = NULL;
    goal_distance distance = {.reserve = 1};
    const double share = aim->pair_count > 1 ? 1 / sqrt((double)aim->pair_count) : 1;
    for (size_t i = 0; i < aim->pair_count; i++) {
        const pair_state state = state_of(aim, aim->pairs[i], estimates);
        const double room = state.room - margin * state.error;
        const double reserve = room - Z_SURE * state.error;
        if (room < 0 || !state.holds)
            distance.shortfall += share * larger(-room, ROUNDING);
        if (!state.holds && is_too_rare(aim, aim->pairs[i], estimates, unseen))
            distance.error += share * share * room * room;
        else if (reserve < 0)
            distance.error += share * share * state.error * state.error;
        distance.reserve = reserve < distance.reserve ? reserve : distance.reserve;
        if (state.miss > distance.miss) {
            distance.miss = state.miss;
            distance.miss_error = state.error;
        }
    }
    distance.error = sqrt(distance.error);
    distance.shortfall += obstruction(aim, estimates, &why);
    return distance;
}

bool goal_needs_every_run(const goal *aim, const geevo_estimate *estimates) {
    for (size_t i = 0; i < aim->term_count; i++)
        if (aim->terms[i].is_percentile)
            return false;
    return goal_distance_of(aim, estimates, 0, 0).reserve == 0;
}

goal_gap goal_gap_of(const goal *aim, const geevo_estimate *estimates, uint64_t runs) {
    const double a = estimate_of(&aim->compared[0], estimates).value;
    const double b = estimate_of(&aim->compared[1], estimates).value;
    goal_gap gap = {a - b, a * b > 0 ? a / b : (double)NAN, 0};
    if (aim->kind != GOAL_MATCH)
        return gap;
    const geevo_estimate *closeness = &estimates[aim->terms[0].measure];
    const double poor = closeness->value - POOR_RUN * closeness->error * sqrt((double)runs);
    gap.spread = 1 - poor * larger(gap.ratio, 1 / gap.ratio);
    gap.spread = isnan(gap.spread) ? 1 : gap.spread > ROUNDING ? gap.spread : 0;
    return gap;
}

/* The goal's only measure, or NULL if it has several. */
static const goal_term *only_measure(const goal *aim) {
    const goal_term *found = NULL;
    for (size_t i = 0; i < aim->term_count; i++) {
        if (found && !aim->terms[i].is_constant)
            return NULL;
        found = aim->terms[i].is_constant ? found : &aim->terms[i];
    }
    return found;
}

const char *goal_value_name(const goal *aim) {
    const goal_term *only = only_measure(aim);
    if (only)
        return only->text;
    if (aim->kind == GOAL_ORDER)
        return "room to spare";
    if (aim->kind == GOAL_CURVE)
        return aim->absolute ? "largest difference" : "closeness at the worst step";
    return aim->absolute ? "largest - smallest" : "smallest / largest";
}

static void describe_pair(const goal *aim, goal_pair pair, const geevo_estimate *estimates,
                          goal_verdict *verdict) {
    const geevo_estimate a = estimate_of(&aim->terms[pair.left], estimates);
    const geevo_estimate b = estimate_of(&aim->terms[pair.right], estimates);
    const double largest = larger(fabs(a.value), fabs(b.value));
    const bool is_ratio = aim->kind != GOAL_ORDER && !aim->absolute;
    double half = Z_95 * hypot(error_of(&a), error_of(&b));
    verdict->value = aim->kind == GOAL_ORDER ? b.value - a.value : fabs(a.value - b.value);
    if (is_ratio) {
        const bool a_leads = fabs(a.value) == largest;
        verdict->value = largest > 0 ? 1 - verdict->value / largest : 1;
        half =
            Z_95 * hypot(error_of(a_leads ? &b : &a), verdict->value * error_of(a_leads ? &a : &b));
        half = largest > 0 ? half / largest : 0;
    }
    verdict->low = verdict->value - half;
    verdict->high = is_ratio ? fmin(1, verdict->value + half) : verdict->value + half;
    if (aim->kind != GOAL_ORDER && !is_ratio)
        verdict->low = larger(0, verdict->low);
}

goal_verdict goal_judge(const goal *aim, const geevo_estimate *estimates) {
    goal_verdict verdict = {.met = true, .clear = true};
    size_t worst = 0;
    double least_room = INFINITY;
    bool clearly_fails = obstruction(aim, estimates, &verdict.obstacle) > 0;
    for (size_t i = 0; i < aim->pair_count; i++) {
        const pair_state state = state_of(aim, aim->pairs[i], estimates);
        const bool clear = fabs(state.room) >= Z_95 * state.error;
        verdict.met = verdict.met && state.holds;
        if (!state.holds && never_comes(&aim->terms[aim->pairs[i].left], estimates))
            verdict.obstacle = "in too many runs the time never comes; it may need more steps";
        verdict.clear = verdict.clear && clear;
        clearly_fails = clearly_fails || (clear && !state.holds);
        worst = state.room < least_room ? i : worst;
        least_room = fmin(least_room, state.room);
    }
    verdict.met = verdict.met && !verdict.obstacle;
    verdict.clear = verdict.clear || clearly_fails;
    const goal_term *only = only_measure(aim);
    if (only) {
        verdict.value = estimates[only->measure].value;
        verdict.low = estimates[only->measure].low;
        verdict.high = estimates[only->measure].high;
    } else {
        describe_pair(aim, aim->pairs[worst], estimates, &verdict);
    }
    return verdict;
}

static bool judge_results(const goal_set *set, const geevo_results *results, goal_verdict *verdicts,
                          geevo_log *log) {
    geevo_estimate *estimates = memory_zeroed(set->measures.count, sizeof *estimates);
    if (!estimates)
        return log_no_memory(log);
    for (size_t i = 0; i < set->measures.count; i++)
        estimates[i] = *geevo_results_measure(results, i);
    for (size_t i = 0; i < set->goals.count; i++)
        verdicts[i] = goal_judge(&set->goals.items[i], estimates);
    free(estimates);
    return true;
}

bool goal_set_judge(const goal_set *set, const geevo_scenario *scenario, int64_t steps,
                    const geevo_simulate_options *options, goal_verdict *verdicts, geevo_log *log) {
    const compile_request request = {
        .steps = steps, .measures = set->measures.items, .measure_count = set->measures.count};
    geevo_program *program = program_compile(scenario, &request, log);
    geevo_results *results = program ? geevo_simulate(program, options, log) : NULL;
    const bool judged = results && judge_results(set, results, verdicts, log);
    geevo_results_destroy(results);
    geevo_program_destroy(program);
    return judged;
}
