/* geevo sweep: measures over many values. */
#include "geevo/cli/sweep/sweep.h"
#include "geevo/cli/guard.h"
#include "geevo/cli/load.h"
#include "geevo/cli/options.h"
#include "geevo/cli/output.h"
#include "geevo/cli/report/report.h"
#include "geevo/outcome/players.h"
#include "geevo/study/axis.h"
#include "geevo/study/record.h"
#include "geevo/study/sweep/result.h"

#include <stdlib.h>
#include <string.h>

static const cli_option VARY = {
    .name = "vary",
    .kind = CLI_TEXT,
    .value = "NAME[=RANGE]",
    .help = "a weight, a parameter, steps or seed to vary; a range is 1..10, 0..1:0.05 or 1,2,5",
    .repeats = true};

/* In the order of geevo_sweep_method, from GEEVO_SWEEP_GRID. */
static const cli_option METHOD = {
    .name = "method",
    .kind = CLI_CHOICE,
    .value = "NAME",
    .help = "how points are chosen (default: grid, or lhs with --samples)",
    .choices = CLI_CHOICES("grid", "random", "lhs", "sobol")};

static const cli_option SAMPLES = {.name = "samples",
                                   .kind = CLI_WHOLE,
                                   .value = "N",
                                   .help = "points to sample",
                                   .fallback = "1024",
                                   .min = 1,
                                   .max = STUDY_MAX_POINTS};

const cli_option SWEEP_POINTS = {.name = "points",
                                 .kind = CLI_PATH,
                                 .value = "FILE.csv",
                                 .help =
                                     "take the points from a sheet with a column for each name"};

static const cli_option SHARD = {.name = "shard",
                                 .kind = CLI_TEXT,
                                 .value = "I/N",
                                 .help = "do only part I of N, counted from 1"};

static const cli_option RESUME = {
    .name = "resume", .help = "go on from where this study stopped; refuse if it is another"};

static const cli_option JOIN = {.name = "join",
                                .help = "the files are the results of shards: make them one"};

static const cli_option FORMAT = {
    .name = "format",
    .kind = CLI_CHOICE,
    .value = "FORMAT",
    .help = "how results are printed (default: table on a terminal, else csv)",
    .choices = CLI_CHOICES("table", "csv", "json")};

static bool read_shard(cli_call *call, geevo_sweep_options *options) {
    const char *text = cli_text(call, &SHARD);
    if (!text)
        return true;
    char *end = NULL;
    options->shard = strtoull(text, &end, 10);
    options->shards = *end == '/' ? strtoull(end + 1, &end, 10) : 0;
    return (!*end && !strchr(text, '-') && options->shards &&
            options->shards <= STUDY_MAX_POINTS) ||
           cli_error(call, "--shard takes I/N, such as 2/8, not '%s'", text);
}

static bool read_options(cli_call *call, geevo_sweep_options *options) {
    options->vary = cli_texts(call, &VARY).items;
    options->vary_count = cli_texts(call, &VARY).count;
    if (cli_given(call, &METHOD))
        options->method = (geevo_sweep_method)(GEEVO_SWEEP_GRID + cli_choice(call, &METHOD));
    options->samples = cli_given(call, &SAMPLES) ? cli_whole(call, &SAMPLES) : 0;
    options->resume = cli_given(call, &RESUME);
    options->format = call->format == CLI_JSON ? GEEVO_ROWS_JSON : GEEVO_ROWS_CSV;
    if ((options->vary_count || cli_given(call, &SWEEP_POINTS)) &&
        !cli_given(call, &OPTION_MEASURE))
        return cli_error(call, "--measure is missing; usage: geevo sweep %s",
                         call->command->operands);
    if (options->resume && cli_is_standard_stream(cli_text(call, &OPTION_RESULT)))
        return cli_error(call, "--resume needs the file to go on with: -o OUT.csv");
    return read_shard(call, options);
}

/* Of several processes, only the first has the points. */
static bool keep_and_report(cli_call *call, geevo_outcome *outcome) {
    call->outcome = outcome;
    if (outcome)
        players_note(outcome, call->log);
    return outcome && geevo_outcome_status(outcome) == GEEVO_DONE &&
           (!((const sweep_result *)outcome)->has_points || cli_write_report(call, outcome));
}

static bool sweep(cli_call *call, geevo_sweep_options options, const communicator *processes) {
    const bool follows = processes && processes->rank;
    const char *listed = cli_text(call, &SWEEP_POINTS);
    geevo_sheet points;
    geevo_scenario *scenario = read_options(call, &options) ? cli_load_scenario(call) : NULL;
    const geevo_measure_options measuring = cli_measure_options(call);
    options.points = listed ? &points : NULL;
    options.resume = options.resume && !follows;
    const bool is_ready = scenario && (!listed || cli_sheet(call, listed, &points)) &&
                          (follows || sweep_choose_output(call, &options));
    geevo_outcome *outcome = NULL;
    if (is_ready)
        outcome = processes ? sweep_together(scenario, &measuring, &options, processes, call->log)
                            : geevo_command_sweep(scenario, &measuring, &options, call->log);
    else if (processes)
        sweep_withdraw(processes);
    return keep_and_report(call, outcome);
}

static bool check_join_options(cli_call *call) {
    static const char *const KEPT[] = {"join",   "output", "format", "plot",
                                       "report", "log",    "threads"};
    for (const cli_option *const *option = call->command->options; *option; option++) {
        bool is_kept = false;
        for (size_t i = 0; i < COUNT_OF(KEPT); i++)
            is_kept = is_kept || strcmp((*option)->name, KEPT[i]) == 0;
        if (!is_kept && cli_given(call, *option))
            return cli_error(call, "--join takes the study from its parts, so leave out --%s",
                             (*option)->name);
    }
    return true;
}

static bool guard_shard(cli_call *call, const char *path) {
    const char *beside = arena_format(&call->memory, "%s" RECORD_SUFFIX, path);
    return beside ? guard_input(call, path) && guard_input(call, beside) : log_no_memory(call->log);
}

static bool join(cli_call *call, geevo_sweep_options options) {
    const cli_list files = call->files;
    bool ok = check_join_options(call);
    for (size_t i = 0; ok && i < files.count; i++)
        ok = guard_shard(call, files.items[i]);
    return ok && sweep_take_shards_format(call) && sweep_choose_output(call, &options) &&
           keep_and_report(call,
                           geevo_command_sweep_join(files.items, files.count, &options, call->log));
}

/* Under MPI a launcher may put a terminal of its own in between, so no table is chosen there. */
cli_status sweep_run(cli_call *call, const communicator *processes) {
    sweep_printer printer = {.call = call};
    geevo_sweep_options options = geevo_sweep_defaults();
    options.write = call->host->is_library ? NULL : sweep_print_rows;
    options.context = &printer;
    geevo_log_set_monitor(call->log, sweep_monitor, &printer);
    const bool done =
        sweep_choose_format(call, !processes) &&
        (cli_given(call, &JOIN) ? (processes && processes->rank) || join(call, options)
                                : sweep(call, options, processes));
    geevo_log_set_monitor(call->log, call->host->monitor, call);
    return done ? CLI_DONE : CLI_BAD;
}

static cli_status run(cli_call *call) {
    return sweep_run(call, NULL);
}

const cli_command sweep_command = {
    .name = "sweep",
    .summary = "measure an economy over many values",
    .operands = "FILE... --vary 'NAME=1..10'... --measure M...",
    .description =
        "Writes a row for each point as it goes: the varied values, the measures, and their 95% "
        "intervals. All points get the same random draws. A point that fails gets the cause in its "
        "row. As "
        "JSON, each row is an object on a line.\n\n"
        "The result is the same, byte for byte, on any number of threads, from joined shards, "
        "under geevo-mpi, and after a kill and --resume.",
    .min_files = 1,
    .max_files = CLI_ANY_NUMBER,
    .options =
        CLI_OPTIONS(&VARY, &OPTION_MEASURE, &OPTION_BY, &METHOD, &SAMPLES, &SWEEP_POINTS,
                    &OPTION_STEPS, &OPTION_RUNS, &OPTION_PRECISION, CLI_EXACT_OPTIONS,
                    &OPTION_RESULT, &RESUME, &SHARD, &JOIN, &OPTION_PLOT, &OPTION_REPORT,
                    CLI_CHART_OPTIONS, CLI_LOAD_OPTIONS, &OPTION_SEED, &OPTION_THREADS, &FORMAT),
    .examples = CLI_EXAMPLES(
        {"How does damage grow with mana?",
         "geevo sweep mage.graphml --vary regen=1..8 --measure damage"},
        {"Two numbers as a heat map",
         "geevo sweep archer.graphml --vary speed=1..6 --vary dmg_crit=1..10 --measure damage "
         "-o archer.csv --plot archer.svg"},
        {"Sample a space that is too large for a grid, and survive a kill",
         "geevo sweep mage.graphml --vary regen --vary cost1 --vary cost2 --method sobol "
         "--samples 4096 --measure damage -o mage.csv --resume"}),
    .run = run};
