/* From the search's best to an answer: the fresh runs, and what is shown of them. */
#include "geevo/balance/balancer.h"

#include "sim/base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MORE_RUNS = 10, MOST_EXTENSIONS = 2 };

/* Of the usual work, for more fresh runs where all goals are matches. */
static const double SHARE_FOR_MATCHES = 0.3;

/* Keeps the checks' seeds apart from the search's. */
static const uint64_t CHECK_STREAM = 2;

static bool measure_into(ruling *made, const double *values, geevo_estimate *out, geevo_log *log) {
    assessor *judge = &made->balancer->judge;
    const geevo_estimate *estimates = assessor_measure(judge, values, 1, made->fresh, log);
    if (estimates)
        memcpy(out, estimates, judge->width * sizeof *out);
    return estimates != NULL;
}

/* With no room at all, one odd run breaks a goal, and the first fresh runs may just have lacked it.
 * A fragile setting has had a longer proof already. */
static bool may_hide_odd_run(const ruling *made, const goal *aim) {
    const search *run = &made->balancer->run;
    const bool had_long_proof = run->best_score.sure && run->edge.tolerated > 0;
    return run->judge->is_random && !had_long_proof &&
           made->fresh.runs == run->options->check_runs && goal_needs_every_run(aim, made->is);
}

/* Whether the verdict on the whole could still go either way. */
static bool judge_all(ruling *made) {
    const goal_set *goals = &made->balancer->goals;
    bool in_doubt = false;
    bool lost = false;
    made->met = true;
    for (size_t i = 0; i < goals->goals.count; i++) {
        const goal_verdict verdict = made->verdicts[i] =
            goal_judge(&goals->goals.items[i], made->is);
        made->met = made->met && verdict.met;
        in_doubt = in_doubt || !verdict.clear || may_hide_odd_run(made, &goals->goals.items[i]);
        lost = lost || (verdict.clear && !verdict.met);
    }
    for (size_t i = 0; i < made->balancer->judge.measure_count; i++)
        made->has_no_value = made->has_no_value || isnan(made->is[i].value);
    return in_doubt && !lost;
}

static bool can_afford_more(const ruling *made) {
    const geevo_balancer *balancer = made->balancer;
    const double work =
        workload_of(&balancer->judge.load, made->after, made->fresh.runs * MORE_RUNS);
    const double share = balancer->run.has_only_matches ? SHARE_FOR_MATCHES : CLOSE_CALL_EFFORT;
    return work <= share * balancer->usual_work && !balancer->options.fitness;
}

static bool judge_on_fresh_runs(ruling *made, geevo_log *log) {
    geevo_balancer *balancer = made->balancer;
    made->fresh.runs = balancer->options.check_runs;
    for (int extensions = 0;; extensions++) {
        made->fresh.seed =
            draw_combine(draw_combine(balancer->options.seed, CHECK_STREAM), balancer->checks++);
        if (!measure_into(made, made->after, made->is, log))
            return false;
        if (!judge_all(made) || extensions == MOST_EXTENSIONS || !can_afford_more(made))
            return true;
        made->fresh.runs *= MORE_RUNS;
    }
}

bool ruling_check(ruling *made, geevo_balancer *balancer, geevo_log *log) {
    const size_t width = space_width(&balancer->area);
    arena *memory = &balancer->memory;
    *made =
        (ruling){.balancer = balancer,
                 .before = arena_take(memory, width, sizeof(double)),
                 .after = arena_take(memory, width, sizeof(double)),
                 .was = arena_take(memory, balancer->judge.width, sizeof(geevo_estimate)),
                 .is = arena_take(memory, balancer->judge.width, sizeof(geevo_estimate)),
                 .verdicts = arena_take(memory, balancer->goals.goals.count, sizeof(goal_verdict))};
    if (!made->before || !made->after || !made->was || !made->is || !made->verdicts)
        return log_no_memory(log);
    for (size_t i = 0; i < width; i++)
        made->before[i] = balancer->area.dimensions.items[i].start;
    setting_values(&balancer->area, balancer->run.best, made->after);
    return judge_on_fresh_runs(made, log);
}

void ruling_free(ruling *made) {
    free(made->notes.items);
    free(made->measures.items);
    *made = (ruling){0};
}

void ruling_note(ruling *made, const char *format, ...) {
    text_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    bool is_repeat = false;
    for (size_t i = 0; i < made->notes.count; i++)
        is_repeat = is_repeat || strcmp(made->notes.items[i], text_of(&text)) == 0;
    const char *note = text.failed ? NULL : arena_text(&made->balancer->memory, text_of(&text));
    if (!note || (!is_repeat && !LIST_PUSH(made->notes, note)))
        made->out_of_memory = true;
    text_free(&text);
}

static bool apply_changes(const ruling *made, geevo_answer *shown, geevo_log *log) {
    geevo_balancer *balancer = made->balancer;
    const size_t width = space_width(&balancer->area);
    geevo_change *changes = arena_take(&balancer->memory, width, sizeof *changes);
    if (!changes || !LIST_RESERVE(balancer->scenarios, balancer->scenarios.count + 1))
        return log_no_memory(log);
    geevo_scenario *scenario = geevo_scenario_copy(balancer->start, log);
    if (!scenario)
        return false;
    shown->scenario = balancer->scenarios.items[balancer->scenarios.count++] = scenario;
    shown->changes = changes;
    for (size_t i = 0; i < width; i++) {
        const size_t index = balancer->area.dimensions.items[i].knob;
        const knob *turned = &balancer->start->knobs.items[index];
        if (made->after[i] == made->before[i])
            continue;
        if (!scenario_turn_knob(scenario, index, made->after[i], log))
            return false;
        changes[shown->change_count++] =
            (geevo_change){balancer->start->members.items[turned->member].name, turned->name,
                           made->before[i], made->after[i]};
    }
    return true;
}

static void list_measures(ruling *made, size_t index) {
    const goal *aim = &made->balancer->goals.goals.items[index];
    for (size_t i = 0; i < aim->term_count; i++) {
        const goal_term *term = &aim->terms[i];
        if (term->is_constant || term->text == goal_value_name(aim))
            continue;
        const geevo_estimate *is = &made->is[term->measure];
        const measure_result row = {index,     term->text, made->was[term->measure].value,
                                    is->value, is->low,    is->high};
        made->out_of_memory = made->out_of_memory || !LIST_PUSH(made->measures, row);
    }
}

static bool describe_goals(ruling *made, geevo_answer *shown, geevo_log *log) {
    geevo_balancer *balancer = made->balancer;
    const sample fresh = made->fresh;
    made->fresh.runs = balancer->options.check_runs;
    if (!shown->change_count)
        memcpy(made->was, made->is, balancer->judge.width * sizeof *made->was);
    else if (!measure_into(made, made->before, made->was, log))
        return false;
    made->fresh = fresh;
    shown->goal_count = balancer->goals.goals.count;
    geevo_goal_result *results = arena_take(&balancer->memory, shown->goal_count, sizeof *results);
    for (size_t i = 0; results && i < shown->goal_count; i++) {
        const goal *aim = &balancer->goals.goals.items[i];
        const goal_verdict *verdict = &made->verdicts[i];
        results[i] = (geevo_goal_result){
            aim->text,      goal_value_name(aim), verdict->met, goal_judge(aim, made->was).value,
            verdict->value, verdict->low,         verdict->high};
        list_measures(made, i);
    }
    shown->goals = results;
    return results || log_no_memory(log);
}

static void note_close_calls(ruling *made) {
    const goal_set *goals = &made->balancer->goals;
    for (size_t i = 0; i < goals->goals.count; i++)
        if (!made->verdicts[i].clear)
            ruling_note(made, "'%s' is a close call: other runs than these %llu may tell otherwise",
                        goals->goals.items[i].text, (unsigned long long)made->fresh.runs);
}

static void note_cut_off_runs(ruling *made) {
    const goal_set *goals = &made->balancer->goals;
    for (size_t i = 0; i < goals->measures.count; i++) {
        const geevo_estimate *is = &made->is[i];
        const char *text = goals->measures.items[i].text;
        if (is->cut_off > 0)
            ruling_note(made, "for %s, %s%% of the runs were cut off at the last step", text,
                        number_rounded(100 * is->cut_off, 3).text);
        if (is->draws > 0)
            ruling_note(made, "for %s, %s%% of the runs were draws", text,
                        number_rounded(100 * is->draws, 3).text);
    }
}

static void *keep(ruling *made, const void *items, size_t count, size_t item_size) {
    void *copy = arena_take(&made->balancer->memory, count, item_size);
    if (copy && count)
        memcpy(copy, items, count * item_size);
    made->out_of_memory = made->out_of_memory || !copy;
    return copy;
}

bool ruling_publish(ruling *made, geevo_log *log) {
    geevo_balancer *balancer = made->balancer;
    balance_answer answer = {.shown = {.met = made->met, .runs = made->fresh.runs},
                             .claimed = balancer->run.best_score.shortfall == 0};
    if (!balancer->judge.is_random)
        answer.shown.runs = 1;
    if (!apply_changes(made, &answer.shown, log) || !describe_goals(made, &answer.shown, log))
        return false;
    explain_failures(made);
    explain_sides(made);
    if (!balancer->hurried && balancer->chosen->refines && !balancer->options.fitness)
        explain_conflicts(made);
    note_close_calls(made);
    note_cut_off_runs(made);
    answer.shown.notes = keep(made, made->notes.items, made->notes.count, sizeof(char *));
    answer.shown.note_count = made->notes.count;
    answer.measures =
        keep(made, made->measures.items, made->measures.count, sizeof(measure_result));
    answer.measure_count = made->measures.count;
    return (!made->out_of_memory && LIST_PUSH(balancer->outcome.answers, answer)) ||
           log_no_memory(log);
}
