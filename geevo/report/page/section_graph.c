/* The pictures of the economies, and the amounts that the slider shows on them. */
#include "geevo/report/page/page.h"

#include "geevo/report/diagnosis/flows.h"
#include "geevo/report/rows.h"
#include "io/graphviz/graphviz.h"
#include "sim/base/number.h"
#include "sim/engine/results.h"
#include "sim/formula/duration.h"

#include <inttypes.h>
#include <string.h>

/* Past so many stops, or amounts times stops, the slider moves by several steps at a time. */
enum { MAX_VALUES = 300000, MAX_STOPS = 1000 };

/* Where the slider stops. */
typedef struct stops {
    int64_t last, stride;
} stops;

/* A row has no readout: it is part of its node's sum. */
static stops stops_of(const report_input *input) {
    const int64_t last = input_last_step(input);
    double values = 0;
    for (size_t i = 0; i < input->amounts.count; i++)
        values += amount_is_row(&input->amounts.items[i]) ? 0 : (double)last;
    const int64_t kept = results_trace_stride(input->now.results);
    const double stride = fmax(values / MAX_VALUES, (double)last / MAX_STOPS) / (double)kept;
    return (stops){last, kept * (int64_t)axis_round_step(fmax(stride, 1))};
}

static bool is_stop(stops slider, int64_t step) {
    return step % slider.stride == 0 || step == slider.last;
}

static void add_value(text_buffer *values, double value) {
    text_format(values, "%s%s", values->length ? " " : "", number_exact(value).text);
}

static void add_run_ending(const page *p, text_buffer *note, size_t member, int64_t step) {
    const geevo_scenario *scenario = p->input->now.scenario;
    text_format(note, " %s ends at step %s.",
                geevo_scenario_count(scenario) > 1 ? geevo_scenario_name(scenario, member) : "It",
                figure_of((double)step).text);
}

static double value_in(const geevo_run *run, const amount *a) {
    const node_list nodes = amount_nodes(a);
    double value = 0;
    for (size_t i = 0; i < nodes.count; i++)
        value += geevo_run_value(run, a->member, geevo_node(nodes.items[i]), GEEVO_AMOUNT);
    return value;
}

/* Fills a list of values for each amount from the first run, and says what run that is. */
static void follow_one_run(const page *p, text_buffer *values) {
    const report_input *input = p->input;
    const stops slider = stops_of(input);
    geevo_run *run = geevo_run_create(p->job->program, input->seed, 1, p->job->log);
    bool is_running = run != NULL;
    bool has_ended[SCENARIO_MAX_MEMBERS] = {false};
    text_buffer note = {0};
    if (input_is_exact(input))
        text_add(&note, "This is one random run, as an example; others go differently.");
    else
        text_format(&note, "This is one random run, the first of %s; others go differently.",
                    figure_of((double)geevo_results_runs(input->now.results)).text);
    for (int64_t step = 0; is_running && step <= slider.last; step++) {
        for (size_t i = 0; is_stop(slider, step) && i < input->amounts.count; i++)
            if (!amount_is_row(&input->amounts.items[i]))
                add_value(&values[i], value_in(run, &input->amounts.items[i]));
        for (size_t member = 0; member < geevo_scenario_count(input->now.scenario); member++) {
            if (!has_ended[member] && geevo_run_ended(run, member))
                add_run_ending(p, &note, member, step);
            has_ended[member] = geevo_run_ended(run, member);
        }
        is_running = step == slider.last || geevo_run_step(run, p->job->log);
    }
    markup_text(p->m, markup_find(p->m, "one-run"), "%s%s", markup_keep(p->m, &note),
                input->before.scenario  ? ""
                : input_is_exact(input) ? " The edges still show the exact mean."
                                        : " The edges still show the mean of all runs.");
    p->m->failed |= !is_running;
    geevo_run_destroy(run);
}

static void add_readout(const page *p, xmlNode *list, const amount *a, text_buffer *one_run) {
    markup *m = p->m;
    const stops slider = stops_of(p->input);
    text_buffer means = {0};
    for (int64_t step = 0; step <= slider.last; step++)
        if (is_stop(slider, step))
            add_value(&means, amount_mean_at(a, step));
    xmlNode *item = markup_add(m, list, "li", NULL);
    markup_set(m, item, "data-node", "m%zu-node-%zu", a->member,
               rows_origin(amount_rules(a)->economy, geevo_node(a->node)).index);
    markup_set(m, item, "data-mean", "%s", text_of(&means));
    if (one_run->length && strcmp(text_of(one_run), text_of(&means)) != 0)
        markup_set(m, item, "data-run", "%s", text_of(one_run));
    markup_line(m, item, "span", NULL, "%s", amount_label(m, p->input, a));
    const double last = amount_at_end(a)->mean;
    markup_set(m, markup_line(m, item, "data", NULL, "%s", figure_of(last).text), "value", "%s",
               number_exact(last).text);
    m->failed |= means.failed || one_run->failed;
    text_free(&means);
    text_free(one_run);
}

/* False if it was cancelled. */
static bool add_picture(const page *p, xmlNode *card, size_t member) {
    const report_input *input = p->input;
    const geevo_scenario *earlier = input->before.scenario;
    const bool has_earlier = earlier && member < geevo_scenario_count(earlier);
    const picture_flows *flows =
        earlier ? NULL : flows_diagnose(&p->m->memory, &input->now, member, false);
    p->m->failed |= !earlier && !flows;
    const picture_options options = {.before = has_earlier ? geevo_scenario_economy(earlier, member)
                                                           : NULL,
                                     .flows = flows,
                                     .embedded = true,
                                     .id_prefix = markup_phrase(p->m, "m%zu-", member)};
    return page_add_picture(p, card, geevo_scenario_economy(input->now.scenario, member), &options,
                            geevo_scenario_name(input->now.scenario, member));
}

static void set_up_slider(const page *p) {
    const int64_t steps = stops_of(p->input).last;
    const int64_t stride = stops_of(p->input).stride;
    xmlNode *slider = markup_find(p->m, "step");
    markup_set(p->m, slider, "max", "%" PRId64, (steps + stride - 1) / stride);
    markup_set(p->m, slider, "value", "%" PRId64, (steps + stride - 1) / stride);
    markup_set(p->m, slider, "data-steps", "%" PRId64, steps);
    markup_set(p->m, slider, "data-stride", "%" PRId64, stride);
    const double length = p->input->scales.step_length;
    const duration_unit *unit = duration_unit_for((double)steps * length);
    if (length > 0) {
        markup_set(p->m, slider, "data-unit", "%s", unit->name);
        markup_set(p->m, slider, "data-per-step", "%s", number_exact(length / unit->length).text);
    }
}

bool section_graph(const page *p) {
    markup_text(p->m, markup_find(p->m, "mean-view"),
                input_is_exact(p->input) ? "Exact mean" : "Mean of all runs");
    const report_input *input = p->input;
    const size_t members = geevo_scenario_count(input->now.scenario);
    xmlNode *body = html_open_section(p->m, "graph");
    markup_text(p->m, markup_find(p->m, "graph-guide"), "%s",
                input->before.scenario
                    ? "Changes are written as old → new; the amounts are the new ones."
                    : "An edge is as thick as what it carries.");
    if (page_has_sheets(p))
        markup_text(p->m, markup_find(p->m, "graph-guide"),
                    " What stands for rows shows their sum.");
    if (!input->before.scenario || !input->amounts.count)
        page_note_own_runs(p, "graph-runs");
    set_up_slider(p);
    text_buffer *one_run = markup_take(p->m, input->amounts.count, sizeof *one_run);
    if (!one_run)
        return true;
    if (input_varies(input))
        follow_one_run(p, one_run);
    bool goes_on = true;
    graphviz_begin_jobs();
    for (size_t member = 0; member < members; member++) {
        xmlNode *card = markup_add(p->m, body, "div", "card economy");
        if (members > 1)
            markup_line(p->m, card, "h3", NULL, "%s",
                        geevo_scenario_name(input->now.scenario, member));
        goes_on = goes_on && add_picture(p, card, member);
        xmlNode *list = markup_add(p->m, card, "ul", "readout");
        for (size_t i = 0; i < input->amounts.count; i++)
            if (input->amounts.items[i].member == member &&
                !amount_is_row(&input->amounts.items[i]))
                add_readout(p, list, &input->amounts.items[i], &one_run[i]);
    }
    graphviz_end_jobs();
    section_legend(p, markup_find(p->m, "legend"), body);
    return goes_on;
}
