/* A point evaluator for callers from outside, whose settings need lie on no grid. */
#include <geevo/model.h>

#include "geevo/study/point_evaluator.h"
#include "geevo/vary/choice.h"
#include "geevo/vary/patterns.h"
#include "sim/base/number.h"
#include "sim/model/step_length.h"

#include <math.h>

/* The evaluator's memory grows with the settings that it gets at once. */
enum { MAX_AT_ONCE = 4096 };

struct geevo_model {
    geevo_outcome outcome; /* for the measures and the memory */
    geevo_scenario *scenario;
    axis *axes;
    geevo_model_input *inputs;
    size_t input_count;
    point_evaluator *evaluator;
};

static void release(geevo_outcome *outcome) {
    geevo_model *model = (geevo_model *)outcome;
    point_evaluator_destroy(model->evaluator);
    geevo_scenario_destroy(model->scenario);
}

static const outcome_type MODEL_TYPE = {
    .command = "model", .size = sizeof(geevo_model), .release = release};

void geevo_model_destroy(geevo_model *model) {
    geevo_outcome_destroy((geevo_outcome *)model);
}

static bool name_free_knobs(geevo_model *model, text_list *names, geevo_log *log) {
    arena *memory = &model->outcome.memory;
    knob_choice choice;
    if (!knobs_choose(model->scenario, &(choice_request){0}, memory, &choice, log))
        return false;
    const char **found = arena_take(memory, choice.count + 1, sizeof *found);
    for (size_t i = 0; found && i < choice.count; i++)
        if (!(found[i] = knob_full_name(model->scenario, choice.items[i].knob, memory)))
            return log_no_memory(log);
    *names = (text_list){found, choice.count};
    return found || log_no_memory(log);
}

/* A study takes 1..10 for ten values, but an optimiser also tries those between them. */
static void open_range(const geevo_scenario *scenario, const variation *asked, axis *target) {
    if (target->kind != AXIS_KNOB || asked->values)
        return;
    const search_limits stated = knob_limits(&scenario->knobs.items[target->knob], asked);
    target->whole = target->whole && (!isnan(stated.increment) ||
                                      !axis_allows(scenario, target, 0.5, NOWHERE, NULL));
    target->max = fmax(target->max, stated.max);
}

static double present_value(const geevo_model *model, const axis *target) {
    if (target->kind == AXIS_KNOB)
        return model->scenario->knobs.items[target->knob].value;
    return target->min;
}

static bool read_input(geevo_model *model, const char *text, size_t index, geevo_log *log) {
    const geevo_scenario *scenario = model->scenario;
    arena *memory = &model->outcome.memory;
    axis *target = &model->axes[index];
    variation asked;
    if (!variation_read(text, scenario_step_length(scenario), memory, &asked, log) ||
        !axis_find(scenario, asked.name, target, log) ||
        !axis_fill(scenario, text, &asked, AXIS_FOR_SAMPLING, memory, target, log))
        return false;
    open_range(scenario, &asked, target);
    target->name = arena_text(memory, target->name);
    model->inputs[index] = (geevo_model_input){target->name, present_value(model, target),
                                               target->min, target->max, target->whole};
    return target->name || log_no_memory(log);
}

static bool read_inputs(geevo_model *model, text_list vary, geevo_log *log) {
    arena *memory = &model->outcome.memory;
    if (!(vary.count ? patterns_expand(model->scenario, &vary, PATTERN_TO_STUDY, NULL, memory, log)
                     : name_free_knobs(model, &vary, log)))
        return false;
    model->axes = arena_take(memory, vary.count + 1, sizeof *model->axes);
    model->inputs = arena_take(memory, vary.count + 1, sizeof *model->inputs);
    bool ok =
        ((model->axes && model->inputs) || log_no_memory(log)) && axes_check_count(vary.count, log);
    for (; ok && model->input_count < vary.count; model->input_count++)
        ok = read_input(model, vary.items[model->input_count], model->input_count, log);
    return ok && axes_check(model->axes, model->input_count, log);
}

static bool compile(geevo_model *model, geevo_log *log) {
    study_plan plan;
    if (!study_plan_init(&plan, &model->outcome, log))
        return false;
    plan.axes = model->axes;
    plan.axis_count = model->input_count;
    model->evaluator = point_evaluator_create(&plan, log);
    return model->evaluator != NULL;
}

geevo_model *geevo_model_create(const geevo_scenario *scenario,
                                const geevo_measure_options *measuring, const char *const *vary,
                                size_t vary_count, geevo_log *log) {
    geevo_model *model = outcome_create(&MODEL_TYPE, scenario, measuring, log);
    if (!model)
        return NULL;
    model->outcome.scenario = model->scenario = geevo_scenario_copy(scenario, log);
    const bool ok = model->scenario && read_inputs(model, (text_list){vary, vary_count}, log) &&
                    compile(model, log);
    return (geevo_model *)outcome_finish(&model->outcome, ok);
}

const geevo_model_input *geevo_model_input_at(const geevo_model *model, size_t index) {
    return index < model->input_count ? &model->inputs[index] : NULL;
}

const char *geevo_model_measure_at(const geevo_model *model, size_t index) {
    return index < model->outcome.asked.count ? model->outcome.asked.items[index].label : NULL;
}

/* The program is compiled for its inputs' ranges, and may be wrong outside them. */
static bool check_value(const geevo_model_input *input, double value, geevo_log *log) {
    return (value >= input->min && value <= input->max &&
            (!input->whole || value == floor(value))) ||
           log_error(log, NOWHERE, "'%s' cannot be %s: the model is for %snumbers from %s to %s",
                     input->name, number_exact(value).text, input->whole ? "whole " : "",
                     number_exact(input->min).text, number_exact(input->max).text);
}

static const point_results *measure(const geevo_model *model, const double *settings, size_t count,
                                    bool with_intervals, geevo_log *log) {
    const geevo_simulate_options *options = &point_evaluator_plan(model->evaluator)->options;
    return with_intervals || options->precision > 0
               ? point_evaluator_measure(model->evaluator, settings, count, log)
               : point_evaluator_measure_values(model->evaluator, settings, count, 0, options->runs,
                                                log);
}

static void warn_of_failures(const point_results *results, size_t count, geevo_log *log) {
    for (size_t i = 0; i < count; i++) {
        const geevo_message *failure = results->failures[i];
        if (failure) {
            log_warning(log, ((location){failure->file, failure->line}),
                        "a setting has no values: %s", failure->text);
            return;
        }
    }
}

bool geevo_model_evaluate(geevo_model *model, const double *settings, size_t count, double *values,
                          double *intervals, geevo_log *log) {
    const size_t width = model->outcome.asked.count;
    for (size_t i = 0; i < count * model->input_count; i++)
        if (!check_value(&model->inputs[i % model->input_count], settings[i], log))
            return false;
    for (size_t first = 0; first < count; first += MAX_AT_ONCE) {
        const size_t taken = count - first < MAX_AT_ONCE ? count - first : MAX_AT_ONCE;
        const point_results *results =
            measure(model, settings + first * model->input_count, taken, intervals != NULL, log);
        if (!results)
            return false;
        warn_of_failures(results, taken, log);
        if (results->imprecise)
            warn_imprecise(&model->outcome.measuring, "", log);
        for (size_t i = 0, at = first * width; i < taken * width; i++, at++) {
            values[at] = results->estimates[i].value;
            if (intervals) {
                intervals[2 * at] = results->estimates[i].low;
                intervals[2 * at + 1] = results->estimates[i].high;
            }
        }
    }
    return true;
}
