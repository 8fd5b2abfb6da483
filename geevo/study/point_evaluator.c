#include "geevo/study/point_evaluator.h"

#include "geevo/study/gates.h"
#include "geevo/study/kept_plans.h"
#include "sim/engine/batch.h"
#include "sim/stats/caveats.h"
#include "sim/stats/estimate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_ROUND = 1000, MAX_GROWTH = 16, MAX_KEPT_PLANS = 128 };

/* Points that agree in steps, seed and runs go to the engine together. */
typedef struct order {
    int64_t steps;
    uint64_t seed, runs;
    size_t point;
} order;

struct point_evaluator {
    study_plan plan;
    program_input *inputs;
    size_t input_count;
    geevo_program *program;
    batch *runner;
    kept_plans *plans; /* NULL where nobody plays its best */
    int64_t compiled_steps;
    geevo_log *faults;
    varied_gates gates;
    point_results results;
    order *orders;
    double *settings; /* these five are of the group in hand */
    geevo_estimate *estimates;
    uint32_t *unseen;
    run_fault *run_faults;
    double *dropped;
    bool values_only;
    size_t capacity;
    arena memory, messages;
};

static bool compile_for(point_evaluator *evaluator, int64_t steps, geevo_log *log) {
    if (evaluator->runner && steps == evaluator->compiled_steps)
        return true;
    const study_plan *plan = &evaluator->plan;
    const compile_request request = {.steps = steps,
                                     .measures = plan->measures,
                                     .measure_count = plan->measure_count,
                                     .inputs = evaluator->inputs,
                                     .input_count = evaluator->input_count,
                                     .exact = plan->exact,
                                     .max_states = plan->max_states};
    kept_plans_destroy(evaluator->plans);
    evaluator->plans = NULL;
    batch_destroy(evaluator->runner);
    geevo_program_destroy(evaluator->program);
    evaluator->program = program_compile(plan->scenario, &request, log);
    evaluator->runner =
        evaluator->program ? batch_create(evaluator->program, plan->options.threads, log) : NULL;
    evaluator->compiled_steps = steps;
    if (!evaluator->runner || !evaluator->program->games.count)
        return evaluator->runner != NULL;
    evaluator->plans =
        kept_plans_create(evaluator->program, evaluator->input_count,
                          plan->remeasures ? MAX_KEPT_PLANS : 1, plan->options.threads);
    return evaluator->plans || log_no_memory(log);
}

static bool prepare(point_evaluator *evaluator, const study_plan *plan, geevo_log *log) {
    evaluator->plan = *plan;
    evaluator->inputs = memory_zeroed(plan->axis_count, sizeof *evaluator->inputs);
    evaluator->faults = geevo_log_create();
    if (!evaluator->inputs || !evaluator->faults ||
        !varied_gates_find(plan->scenario, plan->axes, plan->axis_count, &evaluator->gates))
        return log_no_memory(log);
    int64_t fewest = plan->steps;
    int64_t max = plan->steps;
    for (size_t i = 0; i < plan->axis_count; i++) {
        const axis *at = &plan->axes[i];
        if (at->kind == AXIS_KNOB)
            evaluator->inputs[evaluator->input_count++] =
                (program_input){at->knob, at->min, at->max, at->whole};
        if (at->kind == AXIS_STEPS) {
            fewest = (int64_t)at->min;
            max = (int64_t)at->max;
        }
    }
    return compile_for(evaluator, max, log) && compile_for(evaluator, fewest, log);
}

point_evaluator *point_evaluator_create(const study_plan *plan, geevo_log *log) {
    point_evaluator *evaluator = calloc(1, sizeof *evaluator);
    if ((evaluator || log_no_memory(log)) && prepare(evaluator, plan, log))
        return evaluator;
    point_evaluator_destroy(evaluator);
    return NULL;
}

void point_evaluator_destroy(point_evaluator *evaluator) {
    if (!evaluator)
        return;
    kept_plans_destroy(evaluator->plans);
    batch_destroy(evaluator->runner);
    geevo_program_destroy(evaluator->program);
    geevo_log_destroy(evaluator->faults);
    varied_gates_free(&evaluator->gates);
    arena_free(&evaluator->memory);
    arena_free(&evaluator->messages);
    free(evaluator->inputs);
    free(evaluator);
}

const study_plan *point_evaluator_plan(const point_evaluator *evaluator) {
    return &evaluator->plan;
}

const geevo_program *point_evaluator_program(const point_evaluator *evaluator) {
    return evaluator->program;
}

static bool make_room(point_evaluator *evaluator, size_t count) {
    arena_free(&evaluator->messages);
    evaluator->results.imprecise = 0;
    if (count <= evaluator->capacity)
        return true;
    arena *memory = &evaluator->memory;
    point_results *results = &evaluator->results;
    const size_t estimates = count * evaluator->plan.measure_count + 1;
    arena_free(memory);
    results->estimates = arena_take(memory, estimates, sizeof *results->estimates);
    results->failures = arena_take(memory, count, sizeof *results->failures);
    results->unseen = arena_take(memory, estimates, sizeof *results->unseen);
    evaluator->unseen = arena_take(memory, estimates, sizeof *evaluator->unseen);
    results->runs = arena_take(memory, count, sizeof *results->runs);
    evaluator->orders = arena_take(memory, count, sizeof *evaluator->orders);
    evaluator->settings = arena_take(memory, count * evaluator->input_count + 1, sizeof(double));
    evaluator->estimates = arena_take(memory, estimates, sizeof *evaluator->estimates);
    evaluator->run_faults = arena_take(memory, count, sizeof *evaluator->run_faults);
    evaluator->dropped = arena_take(memory, count, sizeof *evaluator->dropped);
    results->dropped = arena_take(memory, count, sizeof *results->dropped);
    const bool ok = evaluator->dropped && results->dropped && results->estimates &&
                    results->failures && results->unseen && evaluator->unseen && results->runs &&
                    evaluator->orders && evaluator->settings && evaluator->estimates &&
                    evaluator->run_faults;
    evaluator->capacity = ok ? count : 0;
    return ok;
}

/* The program that knows the fault's cause may be gone by the time that it is read. */
static const geevo_message *describe(point_evaluator *evaluator, run_fault fault) {
    geevo_log_clear(evaluator->faults);
    run_fault_report(evaluator->program, fault, evaluator->faults);
    const geevo_message *told = geevo_log_message(evaluator->faults, 0);
    geevo_message *copy = told ? arena_take(&evaluator->messages, 1, sizeof *copy) : NULL;
    if (!copy)
        return NULL;
    *copy = *told;
    copy->file = told->file ? arena_text(&evaluator->messages, told->file) : NULL;
    copy->text = arena_text(&evaluator->messages, told->text);
    return copy->text ? copy : NULL;
}

static void gather_settings(const point_evaluator *evaluator, const double *points,
                            const order *group, size_t count) {
    const study_plan *plan = &evaluator->plan;
    double *setting = evaluator->settings;
    for (size_t i = 0; i < count; i++)
        for (size_t a = 0; a < plan->axis_count; a++)
            if (plan->axes[a].kind == AXIS_KNOB)
                *setting++ = points[group[i].point * plan->axis_count + a];
}

/* A copy, for the same reason. */
static bool keep_site(point_evaluator *evaluator, uint32_t site, const trap **kept) {
    *kept = NULL;
    if (site == NO_SITE)
        return true;
    const trap *title = &evaluator->program->site_titles.items[site];
    trap *copy = arena_take(&evaluator->messages, 1, sizeof *copy);
    if (!copy)
        return false;
    *copy = (trap){{title->where.file ? arena_text(&evaluator->messages, title->where.file) : NULL,
                    title->where.line},
                   title->text ? arena_text(&evaluator->messages, title->text) : NULL};
    *kept = copy;
    return true;
}

/* Moves what the engine found for the group's `index`th point to that point's place. */
static bool keep_results(point_evaluator *evaluator, const double *points, const order *group,
                         size_t index) {
    const study_plan *plan = &evaluator->plan;
    const point_results *results = &evaluator->results;
    const size_t point = group[index].point;
    const geevo_message *refusal =
        points ? varied_gates_refusal(&evaluator->gates, points + point * plan->axis_count) : NULL;
    for (size_t m = 0; m < plan->measure_count; m++) {
        const size_t from = index * plan->measure_count + m;
        const size_t to = point * plan->measure_count + m;
        results->estimates[to] = refusal ? NO_ESTIMATE : evaluator->estimates[from];
        if (!keep_site(evaluator,
                       refusal || evaluator->values_only || plan->exact ? NO_SITE
                                                                        : evaluator->unseen[from],
                       &results->unseen[to]))
            return false;
    }
    results->runs[point] = plan->exact ? 0 : group->runs;
    results->dropped[point] = plan->exact && !refusal ? evaluator->dropped[index] : 0;
    results->failures[point] = refusal;
    if (refusal || !evaluator->run_faults[index].happened)
        return true;
    results->failures[point] = describe(evaluator, evaluator->run_faults[index]);
    return results->failures[point] != NULL;
}

static bool run_group(point_evaluator *evaluator, const double *points, const order *group,
                      size_t count, uint64_t first_run, geevo_log *log) {
    batch_job job = {.settings = evaluator->settings,
                     .count = count,
                     .seed = group->seed,
                     .first_run = first_run,
                     .runs = group->runs,
                     .estimates = evaluator->estimates,
                     .faults = evaluator->run_faults,
                     .unseen = evaluator->values_only ? NULL : evaluator->unseen,
                     .dropped = evaluator->dropped,
                     .can_cancel = true};
    gather_settings(evaluator, points, group, count);
    if (!compile_for(evaluator, group->steps, log))
        return false;
    if (evaluator->plans)
        job.policies =
            kept_plans_find(evaluator->plans, job.settings, evaluator->plan.are_proven, log);
    if ((evaluator->plans && !job.policies) || !batch_measure(evaluator->runner, &job, log))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!keep_results(evaluator, points, group, i))
            return log_no_memory(log);
    return true;
}

static int by_group(const void *left, const void *right) {
    const order *a = left;
    const order *b = right;
    if (a->steps != b->steps)
        return a->steps < b->steps ? -1 : 1;
    if (a->seed != b->seed)
        return a->seed < b->seed ? -1 : 1;
    return (a->runs > b->runs) - (a->runs < b->runs);
}

static size_t group_length(const order *orders, size_t count) {
    size_t length = 1;
    while (length < count && by_group(orders, orders + length) == 0)
        length++;
    return length;
}

static bool run_orders(point_evaluator *evaluator, const double *points, size_t count,
                       uint64_t first_run, geevo_log *log) {
    order *orders = evaluator->orders;
    if (group_length(orders, count) < count)
        qsort(orders, count, sizeof *orders, by_group);
    for (size_t first = 0, length = 0; first < count; first += length) {
        length = evaluator->plans ? 1 : group_length(orders + first, count - first);
        if (!run_group(evaluator, points, orders + first, length, first_run, log))
            return false;
    }
    return true;
}

static const point_results *measure_points(point_evaluator *evaluator, const double *points,
                                           size_t count, uint64_t first_run, uint64_t runs,
                                           geevo_log *log) {
    const study_plan *plan = &evaluator->plan;
    if (!make_room(evaluator, count))
        return (void)log_no_memory(log), NULL;
    for (size_t point = 0; point < count; point++) {
        order *made = &evaluator->orders[point];
        *made = (order){plan->steps, plan->options.seed, runs, point};
        for (size_t a = 0; evaluator->input_count < plan->axis_count && a < plan->axis_count; a++)
            if (plan->axes[a].kind == AXIS_STEPS)
                made->steps = (int64_t)points[point * plan->axis_count + a];
            else if (plan->axes[a].kind == AXIS_SEED)
                made->seed = (uint64_t)points[point * plan->axis_count + a];
    }
    return run_orders(evaluator, points, count, first_run, log) ? &evaluator->results : NULL;
}

const point_results *point_evaluator_measure_runs(point_evaluator *evaluator, const double *points,
                                                  size_t count, uint64_t runs, geevo_log *log) {
    evaluator->values_only = false;
    return measure_points(evaluator, points, count, 0, runs, log);
}

const point_results *point_evaluator_measure_values(point_evaluator *evaluator,
                                                    const double *points, size_t count,
                                                    uint64_t first_run, uint64_t runs,
                                                    geevo_log *log) {
    evaluator->values_only = true;
    return measure_points(evaluator, points, count, first_run, runs, log);
}

/* How many times too wide a point's loosest interval is. */
static double excess_width(const point_evaluator *evaluator, size_t point) {
    const study_plan *plan = &evaluator->plan;
    const geevo_estimate *row = evaluator->results.estimates + point * plan->measure_count;
    double loosest = 0;
    for (size_t i = 0; i + plan->unjudged < plan->measure_count; i++)
        loosest = fmax(loosest, estimate_looseness(&row[i]));
    return loosest / plan->options.precision;
}

/* Keeps the orders that need more runs. Those grow by powers of two, so that groups stay large. */
static size_t reorder(point_evaluator *evaluator, size_t count) {
    const uint64_t max = evaluator->plan.options.runs;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        order again = evaluator->orders[i];
        const double excess = excess_width(evaluator, again.point);
        evaluator->results.imprecise += excess > 1 && again.runs == max;
        if (excess <= 1 || again.runs == max)
            continue;
        uint64_t growth = 2;
        while (growth < MAX_GROWTH && (double)growth < excess * excess)
            growth *= 2;
        again.runs = again.runs * growth < max ? again.runs * growth : max;
        evaluator->orders[kept++] = again;
    }
    return kept;
}

const point_results *point_evaluator_measure(point_evaluator *evaluator, const double *points,
                                             size_t count, geevo_log *log) {
    const geevo_simulate_options *options = &evaluator->plan.options;
    const bool adapts = options->precision > 0;
    const uint64_t runs = adapts && options->runs > FIRST_ROUND ? FIRST_ROUND : options->runs;
    kept_plans_clear(evaluator->plans);
    if (!point_evaluator_measure_runs(evaluator, points, count, runs, log))
        return NULL;
    while (adapts && (count = reorder(evaluator, count)))
        if (!run_orders(evaluator, points, count, 0, log))
            return NULL;
    return &evaluator->results;
}

bool first_point_is_sound(const point_results *results, geevo_log *log) {
    const geevo_message *failure = results->failures[0];
    return !failure ||
           log_error(log, ((location){failure->file, failure->line}), "%s", failure->text);
}

void point_evaluator_give_caveats(const point_evaluator *evaluator, size_t point,
                                  size_t measure_index, const char *context, geevo_log *log) {
    const point_results *results = &evaluator->results;
    const size_t index = point * evaluator->plan.measure_count + measure_index;
    const geevo_estimate *found = &results->estimates[index];
    const char *text = evaluator->plan.measures[measure_index].text;
    const uint64_t runs = results->runs[point];
    const double cut_off = round(found->cut_off * (double)runs);
    if (results->unseen[index])
        warn_of_unseen(results->unseen[index], runs, context, text, log);
    warn_of_bound(evaluator->program, found, runs, context, text, log);
    note_of_rounding(found, context, text, log);
    if (evaluator->plan.exact && found->cut_off > 0 && !found->bound)
        log_note(log, NOWHERE, "%s'%s' is cut off at the last step with a chance of %s", context,
                 text, number_rounded(found->cut_off, 3).text);
    else if (cut_off > 0 && !found->bound)
        log_note(log, NOWHERE, "%s'%s' was cut off in %.0f run%s, at the last step", context, text,
                 cut_off, plural(cut_off));
}
