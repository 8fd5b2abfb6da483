#include "geevo/vary/value_grid.h"

#include "sim/base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DECIMALS = 12, PER_DECADE = 900, MAX_GRID_VALUES = 1000000000 };

static const double SLACK = 1e-9;

static double power_of_ten(int exponent) {
    static const double EXACT[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11};
    return (size_t)exponent < COUNT_OF(EXACT) ? EXACT[exponent] : pow(10, exponent);
}

int range_decimals(double value) {
    int decimals = 0;
    for (; decimals < MAX_DECIMALS; decimals++) {
        const double scaled = fabs(value) * power_of_ten(decimals);
        if (fabs(scaled - rint(scaled)) <= 1e-13 * scaled)
            break;
    }
    return decimals;
}

double digit_unit(double value, int digits) {
    return value == 0 ? 0 : power_of_ten((int)floor(log10(fabs(value))) + 1 - digits);
}

int significant_digits(double value, int min) {
    int digits = min;
    for (double scaled = value / digit_unit(value, min);
         digits < DBL_DIG && fabs(scaled - rint(scaled)) > 1e-14 * fabs(scaled); digits++)
        scaled *= 10;
    return digits;
}

value_grid grid_even(double min, double max, double increment) {
    const double asked = increment;
    /* Where both quotients overflow, their difference is no number. */
    while (!(max / increment - min / increment <= MAX_GRID_VALUES) && isfinite(increment))
        increment *= 10;
    /* Long strides from 1 would give values such as 389,720,290,001. */
    if (increment > asked && isfinite(increment))
        min = ceil(min / increment) * increment;
    const int decimals = (int)fmax(range_decimals(min), range_decimals(increment));
    const grid_index count = (grid_index)floor(max / increment - min / increment + SLACK) + 1;
    const double scale = power_of_ten(decimals);
    if (decimals == MAX_DECIMALS || !isfinite((fabs(min) + fabs(max) + increment) * scale))
        return (value_grid){GRID_EVEN, count, min, increment, 1, NULL};
    return (value_grid){GRID_EVEN, count, rint(min * scale), rint(increment * scale), scale, NULL};
}

/* Positive numbers of three digits are numbered in order, with 1.00 as number 0. */
static double three_digit_value(double number) {
    const double decade = floor(number / PER_DECADE);
    const double digits = 100 + number - decade * PER_DECADE;
    const int exponent = (int)decade - 2;
    return exponent < 0 ? digits / power_of_ten(-exponent) : digits * power_of_ten(exponent);
}

static double three_digit_number(double value) {
    const double decade = floor(log10(value));
    return decade * PER_DECADE + value / pow(10, decade - 2) - 100;
}

/* `min` and `max` have one sign. */
static value_grid three_digits(double min, double max) {
    const double sign = min < 0 ? -1 : 1;
    const double first = sign * ceil(sign * three_digit_number(fabs(min)) - SLACK);
    const double last = sign * floor(sign * three_digit_number(fabs(max)) + SLACK);
    return (value_grid){
        GRID_THREE_DIGITS, (grid_index)(sign * (last - first)) + 1, first, sign, 1, NULL};
}

/* Powers of ten above 1e22 are not exact, and would leave a trail of digits. */
static double short_decimal(double value) {
    return fabs(value) < 1e22 ? value : number_shortened(fmax(-DBL_MAX, fmin(value, DBL_MAX)), 14);
}

double grid_value(const value_grid *grid, grid_index place) {
    if (grid->kind == GRID_LIST)
        return grid->values[place];
    const double number = grid->first + place * grid->stride;
    if (grid->kind == GRID_THREE_DIGITS)
        return short_decimal(grid->stride * three_digit_value(number));
    return short_decimal(grid->scale == 1 ? number : number / grid->scale);
}

static grid_index nearest_by_halving(const value_grid *grid, double value) {
    grid_index low = 0;
    grid_index high = grid->count - 1;
    while (high - low > 1) {
        const grid_index middle = low + (high - low) / 2;
        if (grid_value(grid, middle) <= value)
            low = middle;
        else
            high = middle;
    }
    return value - grid_value(grid, low) <= grid_value(grid, high) - value ? low : high;
}

grid_index grid_nearest(const value_grid *grid, double value) {
    if (grid->kind != GRID_EVEN)
        return nearest_by_halving(grid, value);
    const double place = (value * grid->scale - grid->first) / grid->stride + 0.5;
    return place >= grid->count ? grid->count - 1 : place > 0 ? (grid_index)place : 0;
}

double grid_least_of_sign(const value_grid *grid, double sign) {
    const grid_index place = grid_nearest(grid, 0);
    const double value = grid_value(grid, place);
    return sign * value > 0 ? value : grid_value(grid, place + (sign > 0 ? 1 : -1));
}

static bool is_whole(double value) {
    return value == floor(value);
}

bool grid_is_whole(const value_grid *grid) {
    if (grid->kind == GRID_EVEN)
        return grid->scale == 1 && is_whole(grid->first) && is_whole(grid->stride);
    for (grid_index place = 0; place < grid->count; place++)
        if (!is_whole(grid_value(grid, place)))
            return false;
    return true;
}

static int ascending(const void *a, const void *b) {
    const double left = *(const double *)a;
    const double right = *(const double *)b;
    return (left > right) - (left < right);
}

static bool grid_allows(const value_grid *grid, double value) {
    if (value < grid_value(grid, 0) || value > grid_value(grid, grid->count - 1))
        return false;
    return grid->kind == GRID_THREE_DIGITS || grid_value(grid, grid_nearest(grid, value)) == value;
}

/* Lists the round values of one sign, from 0 outward, or with NULL only counts them. */
static size_t list_round(const value_grid *grid, int digits, double sign, double *out) {
    const double largest = sign * grid_value(grid, sign > 0 ? grid->count - 1 : 0);
    if (!(largest > 0))
        return 0;
    const double least = sign * grid_least_of_sign(grid, sign);
    const long first = lround(power_of_ten(digits - 1));
    size_t count = 0;
    for (int decade = (int)floor(log10(least)); decade <= (int)floor(log10(largest)); decade++)
        for (long head = first; head < 10 * first; head++) {
            const int exponent = decade + 1 - digits;
            const double value =
                sign * short_decimal(exponent < 0 ? (double)head / power_of_ten(-exponent)
                                                  : (double)head * power_of_ten(exponent));
            if (!grid_allows(grid, value))
                continue;
            if (out)
                out[count] = value;
            count++;
        }
    return count;
}

bool grid_keep_round(value_grid *grid, int digits, arena *memory) {
    const size_t below = list_round(grid, digits, -1, NULL);
    const size_t up_to_0 = below + grid_allows(grid, 0);
    const size_t count = up_to_0 + list_round(grid, digits, 1, NULL);
    double *values = arena_take(memory, count + 1, sizeof *values);
    if (!values)
        return false;
    (void)list_round(grid, digits, -1, values);
    (void)list_round(grid, digits, 1, values + up_to_0);
    qsort(values, below, sizeof *values, ascending);
    *grid = (value_grid){.kind = GRID_LIST, .count = (grid_index)count, .values = values};
    return true;
}

bool knob_is_chance(const geevo_scenario *scenario, size_t knob_index) {
    const knob *turned = &scenario->knobs.items[knob_index];
    if (turned->gate == GEEVO_NONE)
        return false;
    const gate_mode mode = scenario->members.items[turned->member].rules->nodes[turned->gate].mode;
    return mode == GATE_RANDOM || mode == GATE_NO_REPEAT;
}

static bool sorted_list(const variation *asked, arena *memory, value_grid *made) {
    double *values = arena_take(memory, asked->value_count, sizeof *values);
    if (!values)
        return false;
    memcpy(values, asked->values, asked->value_count * sizeof *values);
    qsort(values, asked->value_count, sizeof *values, ascending);
    grid_index count = 1;
    for (size_t i = 1; i < asked->value_count; i++)
        if (values[i] != values[count - 1])
            values[count++] = values[i];
    *made = (value_grid){.kind = GRID_LIST, .count = count, .values = values};
    return true;
}

static search_limits default_limits(double value, bool whole, bool chance) {
    const double size = fabs(value);
    const double tenfold = fmin(size * 10, FORMULA_LARGEST);
    search_limits limits = {size / 10, tenfold, NAN, false};
    if (chance) {
        const double unit = 1 / power_of_ten((int)fmin(fmax(2, range_decimals(value)), 6));
        limits = (search_limits){fmin(unit, value), 1 - unit, unit, false};
    } else if (whole || value == 0) {
        limits = (search_limits){fmin(1, size), fmax(100, tenfold), whole ? 1 : NAN, false};
    }
    return value < 0 ? (search_limits){-limits.max, -limits.min, limits.increment, false} : limits;
}

/* A default end gives way to a stated one that lies beyond it. */
static search_limits fill_limits(search_limits stated, double value, bool chance) {
    const bool whole = number_is_count(value) &&
                       (isnan(stated.min) || number_is_count(stated.min)) &&
                       (isnan(stated.max) || number_is_count(stated.max));
    const search_limits usual = default_limits(value, whole, chance);
    search_limits limits = stated;
    if (isnan(limits.increment))
        limits.increment = usual.increment;
    if (isnan(limits.max))
        limits.max =
            stated.min > usual.max ? fmin(fmax(stated.min * 10, 0), FORMULA_LARGEST) : usual.max;
    if (isnan(limits.min)) {
        limits.min = limits.max < usual.min ? fmin(limits.max / 10, limits.max * 10) : usual.min;
        /* Steps count from the file's value, so 10 by 5 gives 5, 10, 15 rather than 1, 6, 11. */
        if (!isnan(stated.increment))
            limits.min =
                value - floor((value - limits.min) / stated.increment + SLACK) * stated.increment;
    }
    return limits;
}

static value_grid grid_within(search_limits limits) {
    if (!isnan(limits.increment))
        return grid_even(limits.min, limits.max, limits.increment);
    if (limits.min == limits.max)
        return grid_even(limits.min, limits.max, 1);
    if (limits.min > 0 || limits.max < 0) {
        const value_grid digits = three_digits(limits.min, limits.max);
        if (digits.count >= 10)
            return digits;
    }
    const double width = limits.max / 2 - limits.min / 2;
    const double increment = pow(10, ceil(log10(2 * width) - SLACK) - 3);
    return grid_even(ceil(limits.min / increment - SLACK) * increment, limits.max, increment);
}

search_limits knob_limits(const knob *turned, const variation *asked) {
    search_limits limits = turned->limits;
    if (asked && !isnan(asked->min)) {
        limits.min = asked->min;
        limits.max = asked->max;
        limits.increment = isnan(asked->increment) ? limits.increment : asked->increment;
    }
    return limits;
}

bool grid_of_knob(const geevo_scenario *scenario, size_t knob_index, const variation *asked,
                  arena *memory, value_grid *made, geevo_log *log) {
    const knob *turned = &scenario->knobs.items[knob_index];
    const location where =
        economy_location(scenario->members.items[turned->member].economy, turned->element, NULL);
    if (asked && asked->min < 0 && knob_is_amount(turned))
        return log_error(log, NOWHERE, "the %s '%s' cannot be %s; start its range at 0 or more",
                         turned->datum ? "amount" : "weight", turned->name,
                         number_exact(asked->min).text);
    if (asked && asked->values)
        return sorted_list(asked, memory, made) || log_no_memory(log);
    search_limits limits = knob_limits(turned, asked);
    if (turned->element.part == GEEVO_EDGE && limits.min < 0)
        limits.min = 0;
    const bool chance =
        knob_is_chance(scenario, knob_index) && turned->value < 1 && !(limits.max > 1);
    limits = fill_limits(limits, turned->value, chance);
    if (!(limits.min <= limits.max) || !isfinite(limits.max - limits.min) || limits.increment <= 0)
        return log_error(log, where, "'%s' has no value to take from %s to %s; mend its limits",
                         turned->name, number_exact(limits.min).text,
                         number_exact(limits.max).text);
    *made = grid_within(limits);
    return true;
}
