/* Histograms of the values that runs end with. */
#include "geevo/report/plot/charts.h"

#include "sim/engine/results.h"
#include "sim/formula/duration.h"

enum { MAX_BINS = 32, BIN_ROOM = MAX_BINS + 2 };

static const double MAX_TAIL = 1e-6;

/* Bin i holds the values from start + i * width up to the next. */
typedef struct binning {
    double start, width;
    double spacing; /* between whole values, as 5 for 10, 15 and 30; 0 if some are not whole */
    size_t count;
} binning;

/* An exact distribution reaches so far that its bulk would be a sliver, so its ends are cut. */
static distribution values_of(const amount *a) {
    distribution found = results_distribution(a->from->results, a->member, a->node);
    if (!found.values)
        return found;
    for (double tail = 0; found.count > 1 && (tail += found.values[0].count) < MAX_TAIL;
         found.count--)
        found.values++;
    for (double tail = 0;
         found.count > 1 && (tail += found.values[found.count - 1].count) < MAX_TAIL;)
        found.count--;
    return found;
}

static double common_divisor(double a, double b) {
    while (b > 0) {
        const double rest = fmod(a, b);
        a = b;
        b = rest;
    }
    return a;
}

static double spacing_of(const amount_series *series, double min) {
    double spacing = 0;
    for (size_t i = 0; i < series->count; i++) {
        const distribution found = values_of(&series->amounts[i]);
        for (size_t v = 0; v < found.count; v++) {
            const double value = distribution_at(found, v).value;
            if (value != floor(value) || !(fabs(value) < 0x1p53))
                return 0;
            spacing = common_divisor(value - min, spacing);
        }
    }
    return fmax(spacing, 1);
}

/* Each bin gets the same number of possible values, or the histogram would look like a comb. */
static binning choose_bins(const amount_series *series) {
    axis span = {AXIS_EMPTY};
    for (size_t i = 0; i < series->count; i++) {
        const distribution found = values_of(&series->amounts[i]);
        for (size_t v = 0; v < found.count; v++)
            axis_include(&span, distribution_at(found, v).value);
    }
    if (span.low > span.high)
        return (binning){0, 1, 1, 1};
    binning bins = {.spacing = spacing_of(series, span.low)};
    const double size = fmax(fabs(span.low), fabs(span.high));
    const double min_width = fmax((span.high - span.low) / MAX_BINS, fmax(size * 1e-9, 1e-300));
    bins.width = bins.spacing > 0
                     ? bins.spacing * axis_round_step(fmax(min_width / bins.spacing, 1))
                     : axis_round_step(span.low < span.high ? min_width : size / 10);
    const double offset = bins.spacing > 0 ? fmod(span.low, bins.spacing) : 0;
    bins.start = offset + bins.width * floor((span.low - offset) / bins.width);
    bins.count = (size_t)fmin(floor((span.high - bins.start) / bins.width + 1e-9) + 1, BIN_ROOM);
    return bins;
}

static void count_shares(const amount *a, const binning *bins, double shares[BIN_ROOM]) {
    const distribution found = values_of(a);
    const double runs = fmax((double)geevo_results_runs(a->from->results), 1);
    for (size_t v = 0; v < found.count; v++) {
        const value_count own = distribution_at(found, v);
        const double place = floor((own.value - bins->start) / bins->width + 1e-9);
        shares[(size_t)fmin(fmax(place, 0), (double)bins->count - 1)] += own.count / runs;
    }
}

/* A whole value stands in the middle of its bar. */
static double left_edge(const binning *bins, double bin) {
    return bins->start + bin * bins->width - bins->spacing / 2;
}

static void draw_bin(const chart *c, const amount_series *series, const binning *bins, size_t bin,
                     const double shares[CHART_MAX_SERIES]) {
    const double first = bins->start + (double)bin * bins->width;
    text_buffer tip = {0};
    text_add(&tip, figure_in_full(first).text);
    if (bins->width > bins->spacing)
        text_format(&tip, " to %s%s", bins->spacing > 0 ? "" : "under ",
                    figure_in_full(first + bins->width - bins->spacing).text);
    const double part = 0.86 / (double)series->count;
    for (size_t i = 0; i < series->count; i++) {
        const double from = (double)bin + 0.07 + part * (double)i;
        /* A rare outcome still shows. */
        const double height = fmax(shares[i], c->y.high / 100);
        if (shares[i] > 0)
            chart_bar(c, series->keys[i].look, (point){left_edge(bins, from), 0},
                      (point){left_edge(bins, from + part), height});
        text_format(&tip, "\n%s%s%s of %s", series->count > 1 ? series->keys[i].name : "",
                    series->count > 1 ? ": " : "", figure_percent(shares[i]).text,
                    amount_population(&series->amounts[i]));
    }
    chart_spot(c, (point){left_edge(bins, (double)bin), 0},
               (point){left_edge(bins, (double)bin + 1), c->y.high}, markup_keep(c->m, &tip));
}

static const char *note_of(markup *m, const amount_series *series, double step_length) {
    const bool is_exact = results_are_exact(series->amounts[0].from->results);
    if (!amount_has_percentiles(&series->amounts[series->count - 1]))
        return "It takes too many values to work out their chances";
    for (const amount *a = series->amounts; a < series->amounts + series->count; a++)
        if (geevo_results_ended(a->from->results, a->member) > 0)
            return is_exact ? "Chance, by the amount at the end"
                            : "Share of runs, by the amount that they end with";
    return markup_phrase(m, "%s, by the amount at step %s%s", is_exact ? "Chance" : "Share of runs",
                         figure_of((double)series->amounts[0].from->steps).text,
                         duration_aside((double)series->amounts[0].from->steps, step_length).text);
}

void plot_histogram(panel_grid *panels, const char *title, const amount_series *series) {
    const binning bins = choose_bins(series);
    /* Empty bins at both sides keep a few bars from filling the whole width. */
    const double padding = fmax(4 - (double)bins.count, 0) / 2;
    chart c = {.title = title,
               .note = note_of(panels->m, series, panels->scales.step_length),
               .height = title ? CHART_HEIGHT : CHART_HEIGHT / 2.0,
               .x = {AXIS_EMPTY, .is_whole = bins.spacing > 0, .is_tight = true},
               .y = {.is_share = true},
               .has_bars = true};
    axis_include(&c.x, left_edge(&bins, bins.start == 0 ? 0 : -padding));
    axis_include(&c.x, left_edge(&bins, (double)bins.count + padding));
    double shares[BIN_ROOM][CHART_MAX_SERIES] = {{0}};
    for (size_t i = 0; i < series->count; i++) {
        double own[BIN_ROOM] = {0};
        count_shares(&series->amounts[i], &bins, own);
        for (size_t bin = 0; bin < bins.count; bin++) {
            shares[bin][i] = own[bin];
            axis_include(&c.y, own[bin]);
        }
        if (series->count > 1)
            c.keys[c.key_count++] = series->keys[i];
    }
    chart_open(&c, panels);
    for (size_t bin = 0; bin < bins.count; bin++)
        draw_bin(&c, series, &bins, bin, shares[bin]);
}
