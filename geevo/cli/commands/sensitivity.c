/* geevo sensitivity: which numbers matter. */
#include "geevo/cli/load.h"
#include "geevo/cli/options.h"
#include "geevo/cli/report/report.h"
#include "geevo/cli/study/study.h"

static const cli_option MEASURE = {
    .name = "measure",
    .kind = CLI_TEXT,
    .value = "M",
    .help = "what the numbers are to matter for: a statistic of a formula, such as 'sd(damage)'",
    .repeats = true,
    .required = true};

static const cli_option BY = {.name = "by",
                              .kind = CLI_NUMBER,
                              .value = "SHARE",
                              .help =
                                  "step by this share of each value, such as 10%, not by a unit",
                              .max = 1,
                              .exclusive = true};

/* In the order of geevo_sensitivity_method. */
static const cli_option METHOD = {.name = "method",
                                  .kind = CLI_CHOICE,
                                  .value = "NAME",
                                  .help = "steps up and down, or Sobol indices",
                                  .fallback = "both",
                                  .choices = CLI_CHOICES("both", "local", "sobol")};

static const cli_option SAMPLES = {.name = "samples",
                                   .kind = CLI_WHOLE,
                                   .value = "N",
                                   .help = "samples for the indices, best a power of 2",
                                   .fallback = "2048",
                                   .min = 16,
                                   .max = 1e9};

static const cli_option RUNS = {
    .name = "runs",
    .kind = CLI_WHOLE,
    .value = "N",
    .help = "runs to take statistics over (default: 1000 for a step, 100 for a sample)",
    .min = 1,
    .max = 1e9};

static geevo_outcome *measure_sensitivity(cli_call *call, const geevo_scenario *scenario) {
    geevo_measure_options measuring = cli_measure_options(call);
    measuring.by = NULL; /* this command's --by is the size of a step */
    geevo_sensitivity_options options = geevo_sensitivity_defaults();
    options.vary = cli_texts(call, &OPTION_VARY).items;
    options.vary_count = cli_texts(call, &OPTION_VARY).count;
    options.lock = cli_texts(call, &OPTION_LOCK).items;
    options.lock_count = cli_texts(call, &OPTION_LOCK).count;
    options.by = cli_given(call, &BY) ? cli_number(call, &BY) : 0;
    options.method = (geevo_sensitivity_method)cli_choice(call, &METHOD);
    options.samples = cli_whole(call, &SAMPLES);
    return geevo_command_sensitivity(scenario, &measuring, &options, call->log);
}

static cli_status run(cli_call *call) {
    geevo_scenario *scenario = cli_load_scenario(call);
    const char *path = scenario ? study_result_path(call, "sensitivity") : NULL;
    geevo_outcome *outcome = call->outcome = path ? measure_sensitivity(call, scenario) : NULL;
    const bool done = outcome && study_deliver(call, path, outcome, study_word_sensitivity) &&
                      cli_write_report(call, outcome);
    return done ? CLI_DONE : CLI_BAD;
}

const cli_command sensitivity_command = {
    .name = "sensitivity",
    .summary = "rank the numbers by how much they matter",
    .operands = "FILE... --measure M",
    .description =
        "Moves each parameter or weight one step down and up, on the same draws, and ranks them by "
        "the effect. Then moves all at once over their ranges, and splits the measure's variance "
        "among them: a number's first-order Sobol index is its share alone, and its total index "
        "adds what it does together with others.\n\n"
        "Without a range from --vary or the file, a number moves by half of itself either way.",
    .min_files = 1,
    .max_files = CLI_ANY_NUMBER,
    .options = CLI_OPTIONS(&MEASURE, &OPTION_VARY, &OPTION_LOCK, &BY, &METHOD, &SAMPLES,
                           &OPTION_STEPS, &RUNS, &OPTION_PRECISION, CLI_EXACT_OPTIONS,
                           &OPTION_RESULT, &OPTION_PLOT, &OPTION_REPORT, CLI_CHART_OPTIONS,
                           CLI_LOAD_OPTIONS, &OPTION_SEED, &OPTION_THREADS, &OPTION_FORMAT),
    .examples = CLI_EXAMPLES(
        {"What matters for the archer?", "geevo sensitivity archer.graphml --measure damage"},
        {"Only the stat weights, for a tenth more or less of each",
         "geevo sensitivity archer.graphml --measure damage --method local --by 10%"},
        {"Which of two costs decides, within these ranges?",
         "geevo sensitivity mage.graphml --measure damage --vary cost1=1..8 --vary cost2=1..8"}),
    .run = run};
