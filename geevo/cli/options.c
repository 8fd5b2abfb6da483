#include "geevo/cli/options.h"

#include "geevo/cli/load.h"
#include "sim/compile/compile.h"
#include "sim/model/step_length.h"

#include <math.h>

enum { MAX_THREADS = 1024 };

const cli_option OPTION_SEED = {.name = "seed",
                                .kind = CLI_WHOLE,
                                .value = "N",
                                .help = "fixes all chance; 'random' draws a seed and reports it",
                                .fallback = "1",
                                .choices = CLI_CHOICES("random")};

const cli_option OPTION_THREADS = {.name = "threads",
                                   .kind = CLI_WHOLE,
                                   .value = "N",
                                   .help = "threads to use, which changes no result",
                                   .fallback = "all",
                                   .choices = CLI_CHOICES("all"),
                                   .min = 1,
                                   .max = MAX_THREADS};

const cli_option OPTION_FORMAT = {.name = "format",
                                  .kind = CLI_CHOICE,
                                  .value = "FORMAT",
                                  .help = "how results are printed",
                                  .fallback = "table",
                                  .choices = CLI_CHOICES("table", "csv", "json")};

const cli_option OPTION_STEPS = {.name = "steps",
                                 .kind = CLI_WHOLE,
                                 .value = "N",
                                 .help = "steps in a run, or a time such as 7d (default: 30, or "
                                         "the latest step that is named with @)",
                                 .max = COMPILE_MAX_STEPS};

const cli_option OPTION_RUNS = {.name = "runs",
                                .kind = CLI_WHOLE,
                                .value = "N",
                                .help = "runs to take statistics over",
                                .fallback = "1000",
                                .min = 1,
                                .max = 1e12};

const cli_option OPTION_PRECISION = {
    .name = "precision",
    .kind = CLI_NUMBER,
    .value = "SHARE",
    .help = "run until every 95% interval is within this share of its value, such as 1%; "
            "--runs is then the most to spend (100 million unless given)",
    .max = 1,
    .exclusive = true};

const cli_option OPTION_EXACT = {
    .name = "exact", .help = "work the results out from all that can happen, in place of runs"};

const cli_option OPTION_MAX_STATES = {
    .name = "max-states",
    .kind = CLI_WHOLE,
    .value = "N",
    .help = "the most states that --exact may hold in one step (default: 2 million)",
    .min = 1,
    .max = 1e9};

const cli_option OPTION_MEASURE = {
    .name = "measure",
    .kind = CLI_TEXT,
    .value = "M",
    .help = "a statistic of a formula, such as 'p90(time_to(gold >= 100))' or 'supply: mean(gold)'",
    .repeats = true};

const cli_option OPTION_BY = {.name = "by",
                              .kind = CLI_TEXT,
                              .value = "SHEET",
                              .help = "take each measure for each segment of a population too"};

const cli_option OPTION_TOLERANCE = {.name = "tolerance",
                                     .alias = "alpha",
                                     .kind = CLI_NUMBER,
                                     .value = "SHARE",
                                     .help = "how far apart things may be and count as equal",
                                     .fallback = "0.05",
                                     .max = 1};

const cli_option OPTION_VARY = {.name = "vary",
                                .kind = CLI_TEXT,
                                .value = "NAME[=RANGE]",
                                .help =
                                    "vary only what is named; a range is 1..10, 0..1:0.05 or 1,2,5",
                                .repeats = true};

const cli_option OPTION_LOCK = {.name = "lock",
                                .kind = CLI_TEXT,
                                .value = "NAME",
                                .help = "keep this weight or parameter as it is",
                                .repeats = true};

const cli_option OPTION_EFFORT = {.name = "effort",
                                  .kind = CLI_NUMBER,
                                  .value = "TIMES",
                                  .help = "the most work to spend, as a multiple of the usual",
                                  .fallback = "1",
                                  .exclusive = true};

const cli_option OPTION_ENCODING = {
    .name = "encoding",
    .kind = CLI_TEXT,
    .value = "NAME",
    .help = "of files that are not UTF-8 and name no encoding (default: Windows-1252)"};

const cli_option OPTION_OPTIONS = {.name = "options",
                                   .kind = CLI_PATH,
                                   .value = "FILE",
                                   .help = "read options and input files from FILE, one a line"};

const cli_option OPTION_QUIET = {
    .name = "quiet", .letter = 'q', .help = "no progress, notes or warnings; only errors"};

const cli_option OPTION_HELP = {.name = "help", .letter = 'h', .help = "show this help"};

cli_format cli_format_option(const cli_call *call) {
    const size_t choice = cli_choice(call, &OPTION_FORMAT);
    return choice == GEEVO_NONE ? CLI_TABLE : (cli_format)choice;
}

int64_t cli_steps(const cli_call *call) {
    double length = 0;
    if (duration_read(cli_text(call, &OPTION_STEPS), &length) && call->step_length > 0)
        return (int64_t)fmin(duration_steps(length, call->step_length), 0x1p62);
    return cli_text(call, &OPTION_STEPS) ? (int64_t)cli_whole(call, &OPTION_STEPS)
                                         : GEEVO_DEFAULT_STEPS;
}

bool cli_take_step_length(cli_call *call, const geevo_economy *economy) {
    const double own = economy_step_length(economy);
    const double others = call->economy_count++ ? call->step_length : own;
    call->step_length = duration_steps(own, others) == 1 ? own : 0;
    return economy_check_time(economy, "--steps", cli_text(call, &OPTION_STEPS), others, call->log);
}

geevo_measure_options cli_measure_options(const cli_call *call) {
    const cli_list measures = cli_texts(call, &OPTION_MEASURE);
    geevo_measure_options options = geevo_measure_defaults();
    options.measures = measures.items;
    options.by = cli_text(call, &OPTION_BY);
    options.measure_count = measures.count;
    options.steps = cli_steps(call);
    options.seed = call->seed;
    options.threads = call->threads;
    options.runs = cli_given(call, &OPTION_RUNS) ? cli_whole(call, &OPTION_RUNS) : 0;
    options.precision =
        cli_given(call, &OPTION_PRECISION) ? cli_number(call, &OPTION_PRECISION) : 0;
    options.exact = cli_given(call, &OPTION_EXACT);
    options.max_states = cli_whole(call, &OPTION_MAX_STATES);
    return options;
}
