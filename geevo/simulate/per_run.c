#include "geevo/simulate/per_run.h"

#include "geevo/simulate/simulation.h"
#include "sim/engine/run_values.h"

#include <inttypes.h>
#include <string.h>

bool per_run_is_possible(const geevo_measure_options *measuring,
                         const geevo_simulation_options *options, geevo_log *log) {
    return (!measuring->exact && !options->replay) ||
           log_error(log, NOWHERE,
                     "%s lists the runs of the statistics, and with %s there are none",
                     log_option(log, "per-run").text,
                     log_option(log, measuring->exact ? "exact" : "replay").text);
}

static bool add_column(simulation *job, const char *heading, uint32_t source) {
    return heading && LIST_PUSH(job->per_run.headings, heading) &&
           LIST_PUSH(job->per_run.sources, source);
}

/* As the JSON's "nodes" are keyed. */
static const char *in_situation(simulation *job, const char *name, size_t situation) {
    const char *where = situation_name(job->outcome.scenario, situation);
    return name && where ? arena_format(&job->outcome.memory, "%s at %s", name, where) : name;
}

static bool add_amount(simulation *job, const named_node *name) {
    return add_column(
        job, in_situation(job, name->key, member_situation(job->outcome.scenario, name->member)),
        program_column(job->program, name->member, geevo_node(name->node), GEEVO_AMOUNT));
}

static const char *measure_heading(simulation *job, size_t index) {
    const char *label = job->outcome.asked.items[index].label;
    if (!job->measure_sites)
        return label;
    const measure_site site = job->measure_sites[index];
    const char *owner = geevo_scenario_name(job->outcome.scenario, site.economy);
    return in_situation(job,
                        owner ? arena_format(&job->outcome.memory, "%s.%s", owner, label) : label,
                        site.situation);
}

static bool has_column(const simulation *job, const char *heading) {
    for (size_t i = 0; i < job->per_run.headings.count; i++)
        if (strcmp(job->per_run.headings.items[i], heading) == 0)
            return true;
    return false;
}

static bool add_statistic(simulation *job, const char *heading, const statistic *part) {
    return add_column(job, heading, part->column) &&
           (!part->cut_off_column ||
            add_column(job, arena_format(&job->outcome.memory, "%s cut_off", heading),
                       part->cut_off_column));
}

/* Arithmetic between statistics has no value in one run, so each of them gets a column. */
static bool add_measure(simulation *job, size_t index) {
    const measure *wanted = &job->program->measures[job->measure_places[index]];
    const char *heading = measure_heading(job, index);
    if (!heading)
        return false;
    if (wanted->terms[wanted->result].code == OP_INPUT) {
        const statistic *only = &wanted->statistics[wanted->terms[wanted->result].ref];
        if (!has_column(job, heading))
            return add_statistic(job, heading, only);
        if (!job->outcome.asked.items[index].is_named)
            return true;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < wanted->statistic_count; i++)
        ok = add_statistic(job, arena_format(&job->outcome.memory, "%s #%zu", heading, i + 1),
                           &wanted->statistics[i]);
    return ok;
}

static bool list_columns(simulation *job) {
    per_run_columns *columns = &job->per_run;
    columns->headings.count = columns->sources.count = 0;
    bool ok = LIST_RESERVE(columns->headings, 1);
    for (size_t i = 0; ok && i < job->amounts.count; i++)
        ok = add_amount(job, job->amounts.items[i]);
    for (size_t i = 0; ok && i < job->outcome.asked.count; i++)
        ok = add_measure(job, i);
    return columns->are_listed = ok;
}

const char *const *geevo_simulation_columns(geevo_outcome *outcome, size_t *count, geevo_log *log) {
    simulation *job = (simulation *)outcome;
    if (outcome->type != &SIMULATE_OUTCOME)
        return (void)log_error(log, NOWHERE, "'%s' has no values for single runs; 'simulate' has",
                               outcome->type->command),
               NULL;
    if (!per_run_is_possible(&outcome->measuring, &job->options, log))
        return NULL;
    if (!job->per_run.are_listed && !list_columns(job))
        return (void)log_no_memory(log), NULL;
    *count = job->per_run.headings.count;
    return job->per_run.headings.items;
}

bool geevo_simulation_values(geevo_outcome *outcome, uint64_t first_run, size_t runs,
                             double *values, geevo_log *log) {
    const simulation *job = (const simulation *)outcome;
    size_t count = 0;
    if (!geevo_simulation_columns(outcome, &count, log))
        return false;
    const uint64_t made = geevo_results_runs(job->results);
    if (!first_run || runs > made || first_run - 1 > made - runs)
        return log_error(log, NOWHERE, "the simulation has the runs from 1 to %" PRIu64, made);
    return run_values_take(&(run_values_job){job->program, job->per_run.sources.items, count,
                                             outcome->measuring.seed, first_run - 1, runs,
                                             outcome->measuring.threads, values},
                           log);
}
