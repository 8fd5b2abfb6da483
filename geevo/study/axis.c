#include "geevo/study/axis.h"

#include "geevo/vary/choice.h"
#include "sim/base/number.h"
#include "sim/compile/compile.h"

#include <math.h>
#include <string.h>

enum { MIN_ON_GRID = 5, MAX_ON_GRID = 101, GRID_PARTS = 10, SAMPLED_DIGITS = 7 };

static bool is_whole(double value) {
    return value == floor(value);
}

bool axis_find(const geevo_scenario *scenario, const char *name, axis *found, geevo_log *log) {
    scenario_spot spot;
    const bool is_steps = text_same(name, "steps") || text_same(name, "run.steps");
    const bool is_seed = text_same(name, "seed") || text_same(name, "run.seed");
    *found = (axis){.name = name, .kind = is_steps ? AXIS_STEPS : AXIS_SEED, .knob = GEEVO_NONE};
    if ((is_steps || is_seed) &&
        (strchr(name, '.') || !scenario_find_spot(scenario, name, &spot, NULL)))
        return true;
    found->kind = AXIS_KNOB;
    found->knob = scenario_find_knob(scenario, name, log);
    return found->knob != GEEVO_NONE;
}

/* The last decimal of the ends, if that gives a curve; else equal parts. */
static double grid_increment(double min, double max) {
    const double unit = pow(10, -fmax(range_decimals(min), range_decimals(max)));
    const double count = rint((max - min) / unit) + 1;
    return count >= MIN_ON_GRID && count <= MAX_ON_GRID ? unit : (max - min) / GRID_PARTS;
}

void axis_span(axis *target, double min, double max, double increment, axis_use use) {
    if (min == max)
        increment = 1;
    else if (isnan(increment) && use == AXIS_FOR_GRID)
        increment = grid_increment(min, max);
    else if (isnan(increment))
        increment = pow(10, ceil(log10(max - min)) - SAMPLED_DIGITS);
    increment = fmax(increment, 0x1p-400);
    target->values = grid_even(min, max, increment);
    const double asked = floor((max - min) / increment) + 1;
    target->asked = asked > STUDY_MAX_POINTS ? asked : target->values.count;
    target->min = grid_value(&target->values, 0);
    target->max = grid_value(&target->values, target->values.count - 1);
    target->whole = target->values.count > 1 ? grid_is_whole(&target->values) : is_whole(min);
}

void axis_list(axis *target, const double *values, size_t count) {
    target->values = (value_grid){.kind = GRID_LIST, .count = (grid_index)count, .values = values};
    target->asked = (double)count;
    target->min = target->max = values[0];
    for (size_t i = 1; i < count; i++) {
        target->min = fmin(target->min, values[i]);
        target->max = fmax(target->max, values[i]);
    }
    target->whole = grid_is_whole(&target->values);
}

static const char *objection(const geevo_scenario *scenario, const axis *target, double value) {
    if (target->kind == AXIS_STEPS)
        return is_whole(value) && value >= 0 && value <= COMPILE_MAX_STEPS
                   ? NULL
                   : "steps are whole, from 0 to 100 million";
    if (target->kind == AXIS_SEED)
        return is_whole(value) && value >= 0 && value <= 0x1p53
                   ? NULL
                   : "a seed that is varied is whole, from 0 to 2^53";
    const knob *turned = &scenario->knobs.items[target->knob];
    if (!(fabs(value) <= FORMULA_LARGEST))
        return "the largest number is " FORMULA_LARGEST_TEXT;
    if (knob_is_amount(turned) && value < 0)
        return turned->datum ? "an amount is 0 or more" : "a weight is 0 or more";
    if (turned->gate != GEEVO_NONE && !knob_is_chance(scenario, target->knob) && !is_whole(value))
        return "a bag or a cycle counts its edges, so the weight is whole";
    return NULL;
}

bool axis_allows(const geevo_scenario *scenario, const axis *target, double value, location where,
                 geevo_log *log) {
    const char *reason = objection(scenario, target, value);
    return !reason || log_error(log, where, "'%s' cannot be %s: %s", target->name,
                                number_exact(value).text, reason);
}

/* "0.0..5" and "0..100%" ask for fractions, though their ends are whole. */
static bool is_typed_as_fraction(const char *text) {
    const char *sign = strrchr(text, '=');
    const char *points = sign ? strstr(sign, "..") : NULL;
    return points && (strchr(sign, '%') || strchr(sign, '.') != points || strchr(points + 2, '.'));
}

static bool complete_from_knob(const geevo_scenario *scenario, size_t index, arena *memory,
                               variation *asked, geevo_log *log) {
    const knob *turned = &scenario->knobs.items[index];
    const search_limits stated = turned->limits;
    value_grid usual;
    if (isnan(asked->increment))
        asked->increment = stated.increment;
    if (!isnan(asked->min))
        return true;
    if (!grid_of_knob(scenario, index, NULL, memory, &usual, log))
        return false;
    /* A balancer rounds the ends that the file states; a study has no need to. */
    const bool is_cut = stated.min < 0 && turned->element.part == GEEVO_EDGE;
    asked->min = isnan(stated.min) || is_cut ? grid_value(&usual, 0) : stated.min;
    asked->max = isnan(stated.max) ? grid_value(&usual, usual.count - 1) : stated.max;
    return true;
}

static bool complete_range(const geevo_scenario *scenario, const axis *target, const char *text,
                           arena *memory, variation *asked, geevo_log *log) {
    const bool is_knob = target->kind == AXIS_KNOB;
    if (is_knob && !complete_from_knob(scenario, target->knob, memory, asked, log))
        return false;
    if (isnan(asked->min))
        return log_error(log, NOWHERE, "'%s' needs a range, such as %s=1..10", text, text);
    if (isnan(asked->increment) && number_is_count(asked->min) && number_is_count(asked->max) &&
        (!is_knob ||
         (is_whole(scenario->knobs.items[target->knob].value) && !is_typed_as_fraction(text))))
        asked->increment = 1;
    return axis_allows(scenario, target, asked->min, NOWHERE, log) &&
           axis_allows(scenario, target, asked->max, NOWHERE, log);
}

bool axis_fill(const geevo_scenario *scenario, const char *text, const variation *typed,
               axis_use use, arena *memory, axis *read, geevo_log *log) {
    variation asked = *typed;
    const bool is_knob = read->kind == AXIS_KNOB;
    variation_warn(typed, is_knob ? scenario->knobs.items[read->knob].value : (double)NAN, log);
    if (asked.values)
        axis_list(read, asked.values, asked.value_count);
    else if (complete_range(scenario, read, text, memory, &asked, log))
        axis_span(read, asked.min, asked.max, asked.increment, use);
    else
        return false;
    /* On an even grid the second value tells whether all are whole. */
    const grid_index checked = asked.values || read->values.count < 2 ? read->values.count : 2;
    for (grid_index place = 0; place < checked; place++)
        if (!axis_allows(scenario, read, grid_value(&read->values, place), NOWHERE, log))
            return false;
    return true;
}

bool axes_check_count(size_t count, geevo_log *log) {
    return count <= STUDY_MAX_AXES ||
           log_error(log, NOWHERE,
                     "%zu numbers are to be varied, and the limit is %d; choose with %s", count,
                     STUDY_MAX_AXES, log_option(log, "vary").text);
}

bool axes_check(const axis *axes, size_t count, geevo_log *log) {
    if (!axes_check_count(count, log))
        return false;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            if (axes[i].kind == axes[j].kind && axes[i].knob == axes[j].knob)
                return refuse_varied_twice(axes[i].name, log);
    return true;
}

double axis_at(const axis *source, double share) {
    const grid_index place = (grid_index)(share * source->values.count);
    return grid_value(&source->values, place - (place >= source->values.count));
}
