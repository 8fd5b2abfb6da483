/* geevo simulate: statistics over many runs, or the story of one. */
#include "geevo/cli/load.h"
#include "geevo/cli/options.h"
#include "geevo/cli/output.h"
#include "geevo/cli/print.h"
#include "geevo/cli/report/report.h"
#include "geevo/cli/simulate/text.h"
#include "geevo/simulate/data.h"

static const cli_option TRACE = {.name = "trace",
                                 .help = "show the means and the named measures after every step"};

static const cli_option FLOWS = {
    .name = "flows", .help = "show what moved and spilled, and what held each converter back"};

static const cli_option REPLAY = {.name = "replay",
                                  .kind = CLI_WHOLE,
                                  .value = "K",
                                  .help = "tell run K step by step, in place of the statistics",
                                  .min = 1,
                                  .max = 1e12};

static const cli_option EXPECT = {
    .name = "expect",
    .kind = CLI_TEXT,
    .value = "G",
    .help = "exit with 1 unless the runs show this, written as a --goal of 'balance'; adds runs "
            "until they decide, unless --runs is given",
    .repeats = true};

static const cli_option PER_RUN = {.name = "per-run",
                                   .kind = CLI_PATH,
                                   .value = "OUT.csv",
                                   .help =
                                       "also write each run's amounts and measures, a row each"};
static const char RUNS_IN_FOLDER[] = "runs.csv";

static bool check_per_run(cli_call *call, const geevo_measure_options *measuring,
                          const geevo_simulation_options *options) {
    const char *output = cli_text(call, &PER_RUN);
    if (output && cli_is_standard_stream(output))
        return cli_error(call, "--per-run needs a file, since the results go to standard output");
    return !output || (per_run_is_possible(measuring, options, call->log) &&
                       cli_check_output(call, output, 1) &&
                       cli_reserve_in_folder(call, output, RUNS_IN_FOLDER));
}

static bool write_per_run(cli_call *call) {
    const char *output = cli_text(call, &PER_RUN);
    const char *path = output ? cli_output_path(call, output, RUNS_IN_FOLDER) : NULL;
    return !output || (path && per_run_write_csv(call->outcome, path, call->log));
}

static geevo_simulation_options read_options(const cli_call *call) {
    const cli_list goals = cli_texts(call, &EXPECT);
    geevo_simulation_options options = geevo_simulation_defaults();
    options.expect = goals.items;
    options.expect_count = goals.count;
    options.tolerance = cli_number(call, &OPTION_TOLERANCE);
    options.replay = cli_whole(call, &REPLAY);
    options.trace = cli_given(call, &TRACE);
    options.flows = cli_given(call, &FLOWS);
    options.plot = cli_given(call, &OPTION_PLOT);
    return options;
}

static cli_status show(cli_call *call, simulation *job) {
    if (call->format != CLI_JSON)
        cli_print_players(call, &job->outcome);
    if (call->format != CLI_TABLE)
        cli_print_outcome(call, &job->outcome);
    else if (!job->options.replay)
        print_statistics(call, job);
    else if (!print_replay(call, job))
        return CLI_BAD;
    const bool is_drawn = job->options.replay || cli_write_report(call, &job->outcome);
    return is_drawn && write_per_run(call) ? (cli_status)geevo_outcome_status(&job->outcome)
                                           : CLI_BAD;
}

static cli_status run(cli_call *call) {
    geevo_measure_options measuring = cli_measure_options(call);
    const geevo_simulation_options options = read_options(call);
    if ((call->format == CLI_CSV && !simulation_fits_csv(&measuring, &options, call->log)) ||
        !report_check(call, 1) || !check_per_run(call, &measuring, &options))
        return CLI_BAD;
    geevo_scenario *scenario = cli_load_scenario(call);
    if (!scenario)
        return CLI_BAD;
    measuring.steps = cli_steps(call);
    /* A story for people is printed as it is played, and so may be longer than an outcome holds. */
    simulation *job =
        options.replay && call->format == CLI_TABLE
            ? simulation_prepare(scenario, &measuring, &options, call->log)
            : (simulation *)geevo_command_simulate(scenario, &measuring, &options, call->log);
    call->outcome = (geevo_outcome *)job;
    return job ? show(call, job) : CLI_BAD;
}

const cli_command simulate_command = {
    .name = "simulate",
    .summary = "run economies many times and show what they give",
    .operands = "FILE...",
    .description =
        "Shows the mean, deviation, percentiles and range of every pool, drain and register after "
        "the last step. Several files run side by side; mage.damage is then the node damage in "
        "mage.graphml.\n\n"
        "A measure is mean, sd, median, p0.1 to p99.9, min or max of a formula, or "
        "chance(CONDITION), "
        "or winrate(A, B). Its formula may use gold@10, time_to(CONDITION), peak(gold), "
        "spilled(energy), fired(ability) and sent(FROM->TO). mean(gold where alive) takes only "
        "some runs.",
    .min_files = 1,
    .max_files = CLI_ANY_NUMBER,
    .options = CLI_OPTIONS(&OPTION_STEPS, &OPTION_RUNS, &OPTION_PRECISION, CLI_EXACT_OPTIONS,
                           &OPTION_MEASURE, &OPTION_BY, &TRACE, &FLOWS, &PER_RUN, &OPTION_PLOT,
                           CLI_CHART_OPTIONS, &REPLAY, &EXPECT, &OPTION_TOLERANCE, CLI_LOAD_OPTIONS,
                           &OPTION_ACROSS, &OPTION_SEED, &OPTION_THREADS, &OPTION_FORMAT),
    .examples = CLI_EXAMPLES(
        {"What does the archer deal in 30 steps?", "geevo simulate archer.graphml"},
        {"How long does an unlucky one take to deal 15?",
         "geevo simulate archer.graphml --measure 'p90(time_to(damage >= 15))'"},
        {"What are the odds of a perfect fight?",
         "geevo simulate archer.graphml --exact --measure 'chance(damage >= 45)'"},
        {"What holds the mage back, with less mana?",
         "geevo simulate mage.graphml --set regen=2 --flows"},
        {"Fail a build when the two drift apart",
         "geevo simulate mage.graphml archer.graphml --expect 'mage.damage = archer.damage'"}),
    .run = run};
