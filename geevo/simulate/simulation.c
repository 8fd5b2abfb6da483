#include "geevo/simulate/simulation.h"

#include "geevo/outcome/players.h"
#include "geevo/planner/planner.h"
#include "geevo/simulate/data.h"
#include "geevo/simulate/replay.h"
#include "sim/base/number.h"
#include "sim/engine/results.h"
#include "sim/stats/caveats.h"

#include <math.h>
#include <stdlib.h>

static bool write_json(const geevo_outcome *outcome, text_buffer *out, geevo_log *log) {
    const simulation *job = (const simulation *)outcome;
    if (job->options.replay)
        return replay_write_json(job, out, log);
    statistics_write_json(job, out);
    return true;
}

static bool write_csv(const geevo_outcome *outcome, text_buffer *out, geevo_log *log) {
    const simulation *job = (const simulation *)outcome;
    return (job->options.replay ? replay_write_csv : statistics_write_csv)(job, out, log);
}

static void simulation_free(geevo_outcome *outcome) {
    simulation *job = (simulation *)outcome;
    geevo_results_destroy(job->results);
    geevo_program_destroy(job->program);
    planned_free(&job->planned);
    goal_set_free(&job->goals);
    free(job->amounts.items);
    free((void *)job->per_run.headings.items);
    free(job->per_run.sources.items);
}

const outcome_type SIMULATE_OUTCOME = {"simulate", sizeof(simulation), write_json, write_csv,
                                       simulation_free};

static bool read_goals(simulation *job, geevo_log *log) {
    const geevo_simulation_options *options = &job->options;
    job->goals.tolerance = options->tolerance;
    job->goals.scenario = job->outcome.scenario;
    job->goals.names = job->outcome.asked;
    if (!(options->tolerance >= 0 && options->tolerance <= 1))
        return log_error(log, NOWHERE, "%s must be from 0 to 1", log_option(log, "tolerance").text);
    for (size_t i = 0; i < options->expect_count; i++)
        if (!goal_set_add(&job->goals, options->expect[i], log))
            return false;
    for (size_t i = 0; i < job->goals.goals.count; i++)
        if (goal_is_objective(&job->goals.goals.items[i]))
            return log_error(log, NOWHERE,
                             "%s takes a goal that is met or not; '%s' needs a search, which "
                             "'geevo balance' does",
                             log_option(log, "expect").text, job->goals.goals.items[i].text);
    return true;
}

static bool read_options(simulation *job, const geevo_simulation_options *given, geevo_log *log) {
    geevo_simulation_options *own = &job->options;
    *own = geevo_simulation_defaults();
    if (!options_adopt(own, given, log))
        return false;
    if (own->replay && job->outcome.measuring.exact)
        return exact_refuse("replay", log);
    /* No error, since people are told to add a replay to the command that gave the statistics. */
    if (own->replay && (own->plot || own->expect_count))
        log_warning(log, NOWHERE, "%s tells one run, so it draws no %s and judges no %s",
                    log_option(log, "replay").text, log_option(log, "plot").text,
                    log_option(log, "expect").text);
    const bool is_read = read_goals(job, log);
    own->expect = NULL;
    own->expect_count = 0;
    return is_read;
}

/* They join the goals' measures, so that the same runs answer both. */
static bool add_measures(simulation *job) {
    const geevo_measure_options *asked = &job->outcome.measuring;
    job->measure_places =
        arena_take(&job->outcome.memory, asked->measure_count + 1, sizeof *job->measure_places);
    for (size_t i = 0; job->measure_places && i < asked->measure_count; i++) {
        job->measure_places[i] = goal_set_measure(&job->goals, asked->measures[i]);
        if (job->measure_places[i] == GEEVO_NONE)
            return false;
    }
    return job->measure_places != NULL;
}

static bool name_nodes(simulation *job) {
    arena *memory = &job->outcome.memory;
    job->names = arena_take(memory, member_count(job) + 1, sizeof *job->names);
    for (size_t member = 0; job->names && member < member_count(job); member++) {
        const named_node *names = names_of_nodes(memory, job->outcome.scenario, member);
        if (!names)
            return false;
        job->names[member] = names;
        for (size_t node = 0; node < member_rules(job, member)->node_count; node++)
            if (kind_has_amount(names[node].kind) && !LIST_PUSH(job->amounts, &names[node]))
                return false;
    }
    return job->names != NULL;
}

static bool compile(simulation *job, geevo_log *log) {
    const compile_request request = {.steps = job->outcome.measuring.steps,
                                     .measures = job->goals.measures.items,
                                     .measure_count = job->goals.measures.count,
                                     .amounts = true,
                                     .flows = job->options.flows || job->options.replay,
                                     .exact = job->outcome.measuring.exact,
                                     .max_states = job->outcome.measuring.max_states};
    job->program = program_compile(job->outcome.scenario, &request, log);
    if (job->program)
        job->steps = geevo_program_steps(job->program);
    return job->program != NULL;
}

/* Exact verdicts and pages compile the scenario again, and are to follow the same plans. */
static bool plan(simulation *job, geevo_log *log) {
    if (!scenario_plays_best(job->outcome.scenario))
        return true;
    const plan_options options = {.effort = 1, .threads = job->outcome.measuring.threads};
    if (!planned_make(&job->planned, job->outcome.scenario, job->steps, &options, log))
        return false;
    if (job->planned.is_cancelled)
        return log_cancelled(log);
    job->outcome.scenario = job->planned.scenario;
    geevo_program_destroy(job->program);
    /* The first compilation has given the warnings. */
    return compile(job, NULL) || compile(job, log);
}

simulation *simulation_prepare(const geevo_scenario *scenario,
                               const geevo_measure_options *measuring,
                               const geevo_simulation_options *options, geevo_log *log) {
    if (!scenario->members.count)
        return (void)log_error(log, NOWHERE, "the scenario has no economy to simulate"), NULL;
    simulation *job = outcome_create(&SIMULATE_OUTCOME, scenario, measuring, log);
    const bool is_ready = job && read_options(job, options, log) &&
                          (scenario->situations.count ? simulation_spread_measures(job, log)
                                                      : add_measures(job) || log_no_memory(log)) &&
                          (name_nodes(job) || log_no_memory(log)) && compile(job, log) &&
                          plan(job, log);
    return (simulation *)outcome_finish((geevo_outcome *)job, is_ready);
}

static bool check_size(const simulation *job, geevo_log *log) {
    const bool lists_steps = job->options.replay || job->options.trace;
    return !lists_steps ||
           (double)job->steps * (double)(job->amounts.count + 1) <= RESULTS_MAX_TRACED ||
           log_error(log, NOWHERE, "%s would list more than %d numbers; use fewer %s",
                     log_option(log, job->options.replay ? "replay" : "trace").text,
                     RESULTS_MAX_TRACED, log_option(log, "steps").text);
}

static bool run_and_judge(simulation *job, geevo_log *log) {
    const geevo_measure_options *asked = &job->outcome.measuring;
    const size_t count = job->goals.goals.count;
    geevo_simulate_options options = simulate_options_of(asked);
    options.trace = job->options.trace;
    options.bands = job->options.plot;
    options.max_traced = options.trace ? 0 : RESULTS_MAX_CHARTED;
    const bool may_add_runs = count && !asked->exact && (asked->precision > 0 || !asked->runs);
    if (may_add_runs && !asked->runs)
        options.runs = MAX_ADDED_RUNS;
    job->verdicts = arena_take(&job->outcome.memory, count + 1, sizeof *job->verdicts);
    if (!job->verdicts)
        return log_no_memory(log);
    exact_question rare = {.set = &job->goals,
                           .scenario = job->outcome.scenario,
                           .steps = job->steps,
                           .threads = asked->threads,
                           .memory = &job->outcome.memory};
    job->results = goal_set_judge(&job->goals, job->program, &options, may_add_runs,
                                  may_add_runs ? &rare : NULL, job->verdicts, log);
    return job->results != NULL;
}

/* What limits the results: rounding, and a precision that was not reached. */
static void log_limits(const simulation *job, geevo_log *log) {
    const named_node *rounded = NULL;
    double error = 0;
    if (!job->amounts.count && !job->goals.measures.count)
        log_note(log, NOWHERE, "there is no pool, drain or register to show");
    for (size_t i = 0; i < job->amounts.count; i++) {
        const named_node *name = job->amounts.items[i];
        const geevo_summary *summary = amount_summary(job, name);
        if (is_past_whole_numbers(fmax(summary->max, -summary->min)))
            log_note(log, NOWHERE, "%s reaches 2^53, above which only 15 digits are exact",
                     name->label);
        const double own_error = results_distribution(job->results, name->member, name->node).error;
        if (own_error > error) {
            error = own_error;
            rounded = name;
        }
    }
    if (rounded)
        log_note(log, NOWHERE,
                 "amounts such as %s take too many values to keep, so percentiles are within %s%%",
                 rounded->label, number_rounded(100 * error, 2).text);
    if (job->outcome.measuring.precision > 0 && !results_are_precise(job->results))
        warn_imprecise(&job->outcome.measuring, "", log);
}

const char *simulation_margin(const simulation *job, size_t index, arena *memory) {
    return verdict_margin(&job->goals.goals.items[index], &job->verdicts[index], memory);
}

static void log_verdict(simulation *job, size_t index, geevo_log *log) {
    arena *memory = &job->outcome.memory;
    const goal_verdict *verdict = &job->verdicts[index];
    const goal *aim = &job->goals.goals.items[index];
    const char *doubt = verdict_doubt(aim, verdict, geevo_results_runs(job->results), memory);
    if (verdict->met) {
        if (doubt)
            log_note(log, NOWHERE, "%s", doubt);
        return;
    }
    const char *why = verdict->obstacle                ? verdict->obstacle
                      : verdict->basis == VERDICT_OPEN ? NULL
                                                       : simulation_margin(job, index, memory);
    (void)log_error(log, NOWHERE, "'%s' is not met%s%s", aim->text, why ? ": " : "",
                    why ? why : "");
    if (doubt && verdict->is_exact)
        log_note(log, NOWHERE, "%s", doubt);
    else if (doubt)
        log_note(log, NOWHERE, "%s; more %s may settle it", doubt, log_option(log, "runs").text);
}

static bool take_statistics(simulation *job, geevo_log *log) {
    if (!run_and_judge(job, log))
        return false;
    if ((job->options.trace || job->options.plot) && !courses_follow(job, log))
        return false;
    log_limits(job, log);
    for (size_t i = 0; i < job->goals.goals.count; i++) {
        log_verdict(job, i, log);
        if (!job->verdicts[i].met)
            job->outcome.status = GEEVO_ANSWER_IS_NO;
    }
    return true;
}

geevo_outcome *geevo_command_simulate(const geevo_scenario *scenario,
                                      const geevo_measure_options *measuring,
                                      const geevo_simulation_options *options, geevo_log *log) {
    simulation *job = simulation_prepare(scenario, measuring, options, log);
    const bool done = job && check_size(job, log) &&
                      (job->options.replay ? replay_try(job, log) : take_statistics(job, log));
    return outcome_finish((geevo_outcome *)job, done);
}
