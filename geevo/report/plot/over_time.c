/* Amounts over time. */
#include "geevo/report/plot/charts.h"

#include "io/drawing/palette.h"
#include "sim/formula/duration.h"

#include <stdlib.h>

enum { MAX_STEPS = 128, MAX_SLICES = 300 };
enum { P5, P25, P50, P75, P95, LEVEL_COUNT };

static const double PERCENTS[LEVEL_COUNT] = {5, 25, 50, 75, 95};

/* Growth by more than this in the second half of a run gets a logarithmic axis. */
static const double EXPLOSIVE = 100;
/* The mean gets a line of its own where it is this share of the axis away from the median. */
static const double SKEWED = 0.15;

/* The percentiles of an amount at the steps where they were kept. */
typedef struct course {
    point levels[LEVEL_COUNT][MAX_STEPS];
    point means[MAX_STEPS];
    size_t count;
} course;

/* The amounts of a chart, each with its course. */
typedef struct course_series {
    amount_series of;
    course courses[CHART_MAX_SERIES];
} course_series;

/* Bands may not be kept at the last step played. They always are at the last step asked for, and
 * the amounts are the same there, since a run that has ended keeps them. */
static double band_at(const amount *a, int64_t step, double percent) {
    return amount_band(a, step >= amount_last_step(a) ? a->from->steps : step, percent);
}

/* Among those that the trace has kept, but never passing over `last`. */
static int64_t next_step(const amount *a, int64_t step, int64_t last) {
    const int64_t next = amount_next_step(a, step);
    return step < last && next > last ? last : next;
}

static void read_course(const amount *a, course *found) {
    const int64_t last = amount_last_step(a);
    found->count = 0;
    for (int64_t step = 0; step <= last && found->count < MAX_STEPS;
         step = next_step(a, step, last)) {
        if (isnan(band_at(a, step, 50)))
            continue;
        for (size_t level = 0; level < LEVEL_COUNT; level++)
            found->levels[level][found->count] =
                (point){(double)step, band_at(a, step, PERCENTS[level])};
        found->means[found->count++] = (point){(double)step, amount_mean_at(a, step)};
    }
}

/* The place of the amount whose runs last longest. The series must not be empty. */
static size_t longest_of(const amount_series *series) {
    size_t longest = 0;
    for (size_t i = 1; i < series->count; i++)
        if (amount_last_step(&series->amounts[i]) > amount_last_step(&series->amounts[longest]))
            longest = i;
    return longest;
}

static int64_t last_step_of(const amount_series *series) {
    return series && series->count ? amount_last_step(&series->amounts[longest_of(series)]) : 0;
}

/* From the finest bands that reach `step`. */
static void read_series(const amount_series *series, int64_t step, course_series *found) {
    found->of = *series;
    for (size_t i = 0; i < series->count; i++) {
        found->of.amounts[i] = amount_until(&series->amounts[i], step);
        read_course(&found->of.amounts[i], &found->courses[i]);
    }
}

/* An amount that is the same in all runs is known at every step. Each slice of time gives its two
 * extremes, since single steps of a sawtooth would make up a rhythm that it does not have. */
static size_t read_outline(const amount *a, point outline[2 * MAX_SLICES]) {
    const int64_t total = amount_last_step(a) + 1;
    const int64_t slices = total < MAX_SLICES ? total : MAX_SLICES;
    size_t count = 0;
    for (int64_t slice = 0, step = 0; slice < slices; slice++) {
        point low = {0, INFINITY};
        point high = {0, -INFINITY};
        if (step >= (slice + 1) * total / slices)
            continue;
        for (; step < (slice + 1) * total / slices; step = next_step(a, step, total - 1)) {
            const point at = {(double)step, amount_mean_at(a, step)};
            low = at.y < low.y ? at : low;
            high = at.y >= high.y ? at : high;
        }
        outline[count++] = low.x < high.x ? low : high;
        if (low.x != high.x)
            outline[count++] = low.x < high.x ? high : low;
    }
    return count;
}

static void make_room(axis *y, const course_series *series) {
    for (size_t i = 0; i < series->of.count; i++) {
        const course *found = &series->courses[i];
        for (size_t at = 0; at < found->count; at++) {
            axis_include(y, found->levels[P5][at].y);
            axis_include(y, found->levels[P95][at].y);
            y->is_whole &= found->levels[P95][at].y == floor(found->levels[P95][at].y);
        }
        point outline[2 * MAX_SLICES];
        for (size_t at = read_outline(&series->of.amounts[i], outline); at-- > 0;)
            axis_include(y, outline[at].y);
        if (found->count && found->levels[P50][found->count / 2].y >= 1)
            y->is_log |= found->levels[P50][found->count - 1].y >
                         EXPLOSIVE * found->levels[P50][found->count / 2].y;
    }
}

/* Whether the mean strays far from the median, as for a rare prize, whose median long stays 0. */
static bool is_skewed(const course *found, const axis *y) {
    for (size_t at = 0; at < found->count; at++)
        if (fabs(found->means[at].y - found->levels[P50][at].y) > SKEWED * (y->high - y->low))
            return true;
    return false;
}

static void describe(text_buffer *out, const amount *a, const char *name, int64_t step) {
    figure at[LEVEL_COUNT];
    for (size_t level = 0; level < LEVEL_COUNT; level++)
        at[level] = figure_of(band_at(a, step, PERCENTS[level]));
    text_format(out, "\n%s%s", name ? name : "", name ? ": " : "");
    if (band_at(a, step, 0) == band_at(a, step, 100)) {
        text_add(out, at[P50].text);
        return;
    }
    text_format(out, "median %s, mean %s", at[P50].text, figure_of(amount_mean_at(a, step)).text);
    if (name)
        text_format(out, ", 90%% in %s to %s", at[P5].text, at[P95].text);
    else
        text_format(out, "\n50%% of %s: %s to %s\n90%% of %s: %s to %s", amount_population(a),
                    at[P25].text, at[P75].text, amount_population(a), at[P5].text, at[P95].text);
}

static void add_spots(const chart *c, const amount_series *series, const course *steps) {
    for (size_t at = 0; at < steps->count; at++) {
        const double step = steps->levels[P50][at].x;
        text_buffer tip = {0};
        text_format(&tip, "Step %s%s", figure_of(step).text,
                    duration_aside(step, c->x.step_length).text);
        for (size_t i = 0; i < series->count; i++)
            describe(&tip, &series->amounts[i], series->count > 1 ? series->keys[i].name : NULL,
                     (int64_t)step);
        chart_column_spot(c, steps->levels[P50], steps->count, at, markup_keep(c->m, &tip));
    }
}

/* All bands lie below all lines. */
static void draw_courses(const chart *c, const course_series *shown, bool shows_mean) {
    const amount_series *series = &shown->of;
    for (size_t i = 0; i < series->count; i++) {
        const size_t look = series->keys[i].look;
        const course *found = &shown->courses[i];
        chart_band(c, look, found->levels[P5], found->levels[P95], found->count, 0.15);
        chart_band(c, look, found->levels[P25], found->levels[P75], found->count, 0.25);
    }
    for (size_t i = 0; i < series->count; i++) {
        const amount *a = &series->amounts[i];
        const course *found = &shown->courses[i];
        point outline[2 * MAX_SLICES];
        if (amount_varies(a) && amount_has_percentiles(a))
            chart_line(c, series->keys[i].look, found->levels[P50], found->count);
        else
            chart_line(c, series->keys[i].look, outline, read_outline(a, outline));
    }
    if (shows_mean)
        chart_line(c, 1, shown->courses[0].means, shown->courses[0].count);
    add_spots(c, series, &shown->courses[longest_of(series)]);
}

/* The step at which a run ends on average. It is marked, as curves flatten after it only because
 * runs have ended. NaN unless all runs end, and at different steps. */
static double mean_end(const amount_series *series) {
    const amount *a = &series->amounts[0];
    const bool is_spread = series->count == 1 &&
                           geevo_results_ended(a->from->results, a->member) == 1 &&
                           amount_steps_played(a) < (double)amount_last_step(a);
    return is_spread ? amount_steps_played(a) : (double)NAN;
}

static const char *time_title(markup *m, const course_series *shown, double step_length) {
    const amount_series *series = &shown->of;
    const course *longest = &shown->courses[longest_of(series)];
    const double stride = longest->count > 1 ? longest->levels[P50][1].x : 1;
    const char *mark = isnan(mean_end(series)) ? "" : "; ▲ mean end";
    for (size_t i = 0; stride > 1 && i < series->count; i++)
        if (amount_varies(&series->amounts[i]))
            return markup_phrase(m, "%s in %s is drawn)%s",
                                 step_length > 0 ? "time (one step" : "step (one",
                                 figure_of(stride).text, mark);
    return markup_phrase(m, "%s%s", step_length > 0 ? "time" : "step", mark);
}

static void mark_end(const chart *c, double step) {
    if (isnan(step))
        return;
    xmlNode *mark = markup_add(c->m, c->marks, "path", "mean-end");
    markup_set(c->m, mark, "d", "M%.1f %.1fl4 7h-8Z", axis_place(&c->x, step), c->y.from - 3);
    markup_set(c->m, mark, "fill", PALETTE_DETAIL);
}

static void plot_until(panel_grid *panels, const char *title, const char *note, double steps,
                       const course_series *shown, const course_series *also) {
    const amount_series *series = &shown->of;
    chart c = {.title = title,
               .note = note,
               .height = CHART_HEIGHT,
               .x = {.high = steps,
                     .title = time_title(panels->m, shown, panels->scales.step_length),
                     .step_length = panels->scales.step_length,
                     .is_whole = true,
                     .is_tight = true},
               .y = {.is_whole = true, .may_be_log = true}};
    make_room(&c.y, shown);
    make_room(&c.y, also);
    c.y.is_log &= c.y.low >= 0;
    c.y.is_whole &= c.y.high == 0 || c.y.high - c.y.low >= 1;
    for (; series->count > 1 && c.key_count < series->count; c.key_count++)
        c.keys[c.key_count] = series->keys[c.key_count];
    const bool shows_mean = series->count == 1 && is_skewed(&shown->courses[0], &c.y);
    if (shows_mean) {
        c.keys[c.key_count++] = (chart_key){"median", 0};
        c.keys[c.key_count++] = (chart_key){"mean", 1};
    }
    chart_open(&c, panels);
    /* Tells a page's script where to draw the slider's step. */
    markup_set(c.m, c.panel, "data-time", "%.1f %.1f %.1f %.1f %.0f", c.x.from, c.x.to, c.y.to,
               c.y.from, steps);
    draw_courses(&c, shown, shows_mean);
    mark_end(&c, mean_end(series));
}

void plot_over_time(panel_grid *panels, const char *title, const char *note,
                    const amount_series *series, const amount_series *also) {
    const int64_t own = last_step_of(series);
    const int64_t last = own > last_step_of(also) ? own : last_step_of(also);
    course_series *both = calloc(2, sizeof *both);
    if (!both) {
        panels->m->failed = true;
        return;
    }
    read_series(series, last, &both[0]);
    if (also)
        read_series(also, last, &both[1]);
    plot_until(panels, title, note, (double)last, &both[0], &both[1]);
    free(both);
}
