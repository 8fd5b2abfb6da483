/* geevo play: what the best player gets, and how. */
#include "geevo/cli/bundle.h"
#include "geevo/cli/guard.h"
#include "geevo/cli/load.h"
#include "geevo/cli/options.h"
#include "geevo/cli/output.h"
#include "geevo/cli/print.h"
#include "geevo/cli/report/report.h"
#include "geevo/play/list.h"
#include "geevo/play/words.h"

static const cli_option GOAL = {.name = "goal",
                                .kind = CLI_TEXT,
                                .value = "G",
                                .required = true,
                                .help = "'maximize M' or 'minimize M', for a mean or a chance M"};
static const cli_option OUTPUT = {.name = "output",
                                  .letter = 'o',
                                  .kind = CLI_PATH,
                                  .value = "FILE|DIR/",
                                  .help = "write the economy with the list as preferences"};
static const cli_option TIME_LIMIT = {.name = "time-limit",
                                      .kind = CLI_NUMBER,
                                      .value = "SECONDS",
                                      .exclusive = true,
                                      .help = "stop the search after so long"};
static const cli_option RUNS = {.name = "runs",
                                .kind = CLI_WHOLE,
                                .value = "N",
                                .fallback = "10000",
                                .min = 2,
                                .max = 1e12,
                                .help = "fresh runs for what is not worked out"};

/* With NULL for `outcome` it only checks, before the work, that the file can be written. */
static bool write_list(cli_call *call, const geevo_economy *economy, const geevo_outcome *outcome) {
    const char *output = cli_text(call, &OUTPUT);
    const char *source = call->files.items[0];
    const char *path =
        cli_check_place(call, output, 1) ? cli_output_name(call, output, source) : NULL;
    const file_format *format = path ? list_choose_format(economy, path, call->log) : NULL;
    if (!format || !(outcome || guard_reserve_economy(call, output, path, source)))
        return false;
    format = guard_update_format(call, output, path, format, economy, source);
    geevo_economy *listed =
        format && outcome ? list_to_write(geevo_play_economy(outcome), path, call->log) : NULL;
    const bool done =
        format &&
        (!outcome || (listed && cli_write_economy(call, output, listed, format, path, NULL)));
    geevo_economy_destroy(listed);
    return done;
}

static geevo_outcome *find_best_play(cli_call *call, const geevo_scenario *scenario) {
    const geevo_measure_options measuring = cli_measure_options(call);
    const geevo_play_options options = {
        sizeof options, cli_text(call, &GOAL), cli_number(call, &OPTION_EFFORT),
        cli_given(call, &TIME_LIMIT) ? cli_number(call, &TIME_LIMIT) : 0};
    call->host->take_interrupts(CLI_INTERRUPTS_HURRY);
    geevo_outcome *outcome = geevo_command_play(scenario, &measuring, &options, call->log);
    call->host->take_interrupts(CLI_INTERRUPTS_END);
    text_buffer text = {0};
    if (outcome && call->format == CLI_TABLE)
        play_write_text((const play_result *)outcome, &text);
    else if (outcome)
        cli_print_outcome(call, outcome);
    cli_print_buffer(call, &text);
    text_free(&text);
    return outcome;
}

static cli_status run(cli_call *call) {
    geevo_scenario *scenario = report_check(call, 1) ? cli_load_scenario(call) : NULL;
    const geevo_economy *economy = scenario ? geevo_scenario_economy(scenario, 0) : NULL;
    const bool writes = cli_given(call, &OUTPUT);
    geevo_outcome *outcome = call->outcome = economy && (!writes || write_list(call, economy, NULL))
                                                 ? find_best_play(call, scenario)
                                                 : NULL;
    const bool done = outcome && cli_keep_economy(call, geevo_play_economy(outcome), NULL) &&
                      (!writes || write_list(call, economy, outcome)) &&
                      cli_write_report(call, outcome);
    return done ? CLI_DONE : CLI_BAD;
}

const cli_command play_command = {
    .name = "play",
    .summary = "find what the best player gets, and how",
    .operands = "FILE --goal G [-o OUT]",
    .description = "The value is proven where the states can be listed, and else a bound. It comes "
                   "with the use of each option, and a priority list that a person could follow.",
    .min_files = 1,
    .max_files = 1,
    .plays = true,
    .options = CLI_OPTIONS(&GOAL, &OPTION_STEPS, &OUTPUT, &OPTION_EFFORT, &TIME_LIMIT, &RUNS,
                           &OPTION_REPORT, CLI_CHART_OPTIONS, CLI_SET_OPTIONS, &OPTION_SEED,
                           &OPTION_THREADS, &OPTION_FORMAT),
    .examples = CLI_EXAMPLES(
        {"Find a better rotation, and keep it",
         "geevo play rotations/mage.dot --goal 'maximize damage' --steps 60 -o rotation.dot"}),
    .run = run};
