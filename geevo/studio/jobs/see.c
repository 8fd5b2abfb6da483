/* The runs behind the charts, with the measures and the goals; and the same as a report. */
#include "geevo/studio/jobs/jobs.h"

#include "geevo/outcome/players.h"
#include "geevo/report/rows.h"
#include "geevo/simulate/simulation.h"
#include "sim/engine/results.h"

#include <geevo/report.h>

enum { MAX_AMOUNTS = 36, MAX_POINTS = 240, MAX_VALUES = 400 };

static const struct {
    const char *name;
    double percent;
} BANDS[] = {{"p5", 5}, {"p25", 25}, {"p50", 50}, {"p75", 75}, {"p95", 95}};

static void add_course(json_document *out, json_t *object, const amount *a) {
    json_t *steps = json_add_array(out, object, "steps");
    json_t *means = json_add_array(out, object, "mean");
    json_t *bands[COUNT_OF(BANDS)];
    for (size_t i = 0; i < COUNT_OF(BANDS); i++)
        bands[i] = json_add_array(out, object, BANDS[i].name);
    const int64_t last = a->from->steps;
    for (int64_t step = 0, due = 0; step <= last; step = amount_next_step(a, step)) {
        if ((step < due && step < last) || isnan(amount_band(a, step, 50)))
            continue;
        due = step + last / MAX_POINTS;
        json_add_count(out, steps, NULL, (uint64_t)step);
        json_add_number(out, means, NULL, amount_mean_at(a, step));
        for (size_t i = 0; i < COUNT_OF(BANDS); i++)
            json_add_number(out, bands[i], NULL, amount_band(a, step, BANDS[i].percent));
    }
}

/* Neighbours go together where there are too many, under the first one's value. */
static void add_values(json_document *out, json_t *object, const amount *a) {
    json_t *values = json_add_array(out, object, "values");
    json_t *counts = json_add_array(out, object, "counts");
    const distribution all =
        a->sum ? (distribution){0} : results_distribution(a->from->results, a->member, a->node);
    const size_t together = all.count / MAX_VALUES + 1;
    for (size_t first = 0; first < all.count; first += together) {
        double count = 0;
        for (size_t i = first; i < first + together && i < all.count; i++)
            count += distribution_at(all, i).count;
        json_add_number(out, values, NULL, distribution_at(all, first).value);
        json_add_number(out, counts, NULL, count);
    }
}

static void add_amount(json_document *out, json_t *list, const amount *a) {
    const geevo_economy *economy = amount_rules(a)->economy;
    const geevo_element drawn = rows_origin(economy, geevo_node(a->node));
    json_t *object = json_add_object(out, list, NULL);
    json_add_count(out, object, "member", a->member);
    json_add_text(out, object, "label", a->label);
    json_add_text(out, object, "node",
                  drawn.index == GEEVO_NONE || amount_is_row(a)
                      ? NULL
                      : rows_template(economy)->nodes.items[drawn.index].id);
    json_add_flag(out, object, "has_spread", amount_has_percentiles(a));
    add_course(out, object, a);
    add_values(out, object, a);
}

static bool add_amounts(request *r, const simulation *job) {
    report_input input = {.now = {job->outcome.scenario, job->results, job->steps, NULL}};
    const size_t count = job->goals.measures.count;
    const char **named = arena_take(&r->memory, count + 1, sizeof *named);
    for (size_t i = 0; named && i < count; i++)
        named[i] = job->goals.measures.items[i].text;
    const bool ok = named && input_list_amounts(&input, named, count);
    json_t *list = json_add_array(&r->out, r->out.root, "amounts");
    const char *wanted = field_text(r->in, "filter");
    size_t found = 0;
    for (size_t i = 0; ok && i < input.amounts.count; i++) {
        const amount *a = &input.amounts.items[i];
        bool matches = !*wanted;
        for (const char *at = a->label; !matches && *at; at++)
            matches = text_after(at, wanted) != NULL;
        if (matches && found++ < MAX_AMOUNTS)
            add_amount(&r->out, list, a);
    }
    json_add_count(&r->out, r->out.root, "amount_count", found);
    input_free(&input);
    return ok || log_no_memory(r->log);
}

static void add_estimate(json_document *out, json_t *object, const geevo_estimate *estimate) {
    json_add_number(out, object, "value", estimate->value);
    json_add_number(out, object, "low", estimate->low);
    json_add_number(out, object, "high", estimate->high);
}

static void add_measures(request *r, const simulation *job) {
    json_t *list = json_add_array(&r->out, r->out.root, "measures");
    for (size_t i = 0; i < job->outcome.measuring.measure_count; i++) {
        json_t *object = json_add_object(&r->out, list, NULL);
        add_estimate(&r->out, object, simulation_estimate(job, i));
        json_add_text(&r->out, object, "remark", simulation_remark(job, i, &r->memory));
    }
}

static void add_goals(request *r, const simulation *job, const goal_verdict *verdicts) {
    json_t *list = json_add_array(&r->out, r->out.root, "goals");
    for (size_t i = 0; i < job->goals.goals.count; i++) {
        const goal *aim = &job->goals.goals.items[i];
        const goal_verdict *own = &verdicts[i];
        json_t *object = json_add_object(&r->out, list, NULL);
        json_add_text(&r->out, object, "text", aim->text);
        json_add_text(&r->out, object, "verdict",
                      own->met                     ? "met"
                      : own->basis == VERDICT_OPEN ? "open"
                                                   : "not_met");
        json_add_text(&r->out, object, "margin",
                      own->obstacle ? own->obstacle : verdict_margin(aim, own, &r->memory));
        json_add_text(&r->out, object, "doubt",
                      verdict_doubt(aim, own, geevo_results_runs(job->results), &r->memory));
    }
}

/* An objective has no verdict, so the page sends the goals that have one as "expect". */
static bool read_options(request *r, geevo_simulation_options *options) {
    const text_list goals = texts_of(r, json_object_get(r->in, "expect"));
    *options = geevo_simulation_defaults();
    options->expect = goals.items;
    options->expect_count = goals.count;
    return study_number(r, "tolerance", 1, &options->tolerance);
}

/* A fault in a goal or a measure leaves the charts. */
static simulation *prepare(request *r, const geevo_scenario *scenario) {
    geevo_measure_options measuring;
    geevo_simulation_options options;
    if (!job_measuring(r, scenario, &measuring) || !read_options(r, &options))
        return NULL;
    simulation *job = simulation_prepare(scenario, &measuring, &options, r->log);
    if (job || !(measuring.measure_count + options.expect_count) || !log_goes_on(r->log))
        return job;
    measuring.measure_count = options.expect_count = 0;
    geevo_log *quiet = log_create_like(r->log);
    job = quiet ? simulation_prepare(scenario, &measuring, &options, quiet) : NULL;
    geevo_log_destroy(quiet);
    return job;
}

static bool run_and_add(request *r, simulation *job) {
    geevo_simulate_options options = simulate_options_of(&job->outcome.measuring);
    options.bands = true;
    options.max_traced = RESULTS_MAX_CHARTED;
    goal_verdict *verdicts = arena_take(&r->memory, job->goals.goals.count + 1, sizeof *verdicts);
    if (!verdicts)
        return log_no_memory(r->log);
    job->results =
        goal_set_judge(&job->goals, job->program, &options, false, NULL, verdicts, r->log);
    if (!job->results)
        return false;
    json_document *out = &r->out;
    json_add_count(out, out->root, "steps", (uint64_t)job->steps);
    json_add_count(out, out->root, "runs", program_is_random(job->program) ? options.runs : 0);
    json_add_text(out, out->root, "players", players_in_words(&job->outcome, &r->memory));
    job_add_members(r, job->outcome.scenario);
    add_measures(r, job);
    add_goals(r, job, verdicts);
    return add_amounts(r, job);
}

bool job_see(request *r) {
    geevo_scenario *scenario = job_scenario(r);
    simulation *job = scenario ? prepare(r, scenario) : NULL;
    const bool ok = job && run_and_add(r, job);
    geevo_outcome_destroy((geevo_outcome *)job);
    geevo_scenario_destroy(scenario);
    return ok;
}

bool job_report(request *r) {
    geevo_scenario *scenario = job_scenario(r);
    geevo_measure_options measuring;
    geevo_simulation_options options;
    geevo_outcome *outcome = NULL;
    if (scenario && job_measuring(r, scenario, &measuring) && read_options(r, &options)) {
        options.flows = options.plot = true;
        outcome = geevo_command_simulate(scenario, &measuring, &options, r->log);
    }
    /* A goal that is not met is no fault of the report. */
    if (outcome)
        geevo_log_clear(r->log);
    const char *page = outcome ? geevo_outcome_page(outcome, NULL, r->log) : NULL;
    json_add_text(&r->out, r->out.root, "page", page);
    geevo_outcome_destroy(outcome);
    geevo_scenario_destroy(scenario);
    return page != NULL;
}
