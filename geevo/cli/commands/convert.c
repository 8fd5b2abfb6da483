/* geevo convert: an economy in another format. */
#include "geevo/convert/convert.h"
#include "geevo/cli/bundle.h"
#include "geevo/cli/guard.h"
#include "geevo/cli/load.h"
#include "geevo/outcome/outcome.h"

static const cli_option TO = {.name = "to",
                              .letter = 'T',
                              .kind = CLI_TEXT,
                              .value = "FORMAT",
                              .help =
                                  "the format, whatever the extension: graphml, dot, csv or xml"};
static const cli_option YED = {.name = "yed",
                               .kind = CLI_FLAG,
                               .help = "write GraphML with shapes, labels and a layout for yEd"};

static const cli_option FLATTEN = {
    .name = "flatten", .help = "write the plain graph, with a node for each row of a sheet"};

static geevo_economy *read_and_change(cli_call *call, geevo_convert_options options,
                                      const file_format *format) {
    geevo_economy *economy = cli_read_economy(call, call->files.items[0]);
    geevo_changes changes;
    options.changes = &changes;
    geevo_economy *accepted = economy && cli_changes(call, &changes)
                                  ? convert_accept(economy, &options, format, call->log)
                                  : NULL;
    geevo_economy_destroy(economy);
    return accepted;
}

/* The changes are made first, as the guard must see them to say whether a file may be replaced. */
static cli_status run(cli_call *call) {
    const char *path = cli_text(call, &OPTION_ONE_OUTPUT);
    const char *source = cli_given(call, &FLATTEN) ? NULL : call->files.items[0];
    const geevo_convert_options asked = {.to = cli_text(call, &TO),
                                         .yed = cli_given(call, &YED),
                                         .force = cli_given(call, &OPTION_FORCE),
                                         .flatten = !source};
    const file_format *format = convert_choose_format(&asked, path, call->log);
    geevo_economy *economy = format && guard_reserve_economy(call, path, path, source)
                                 ? read_and_change(call, asked, format)
                                 : NULL;
    format = economy ? guard_update_format(call, path, path, format, economy, source) : NULL;
    call->outcome = format ? convert_outcome_create(format, call->log) : NULL;
    const bool done = call->outcome && cli_keep_economy(call, economy, NULL) &&
                      cli_write_economy(call, path, economy, format, path, &call->outcome->file) &&
                      (!call->outcome->file.failed || log_no_memory(call->log));
    geevo_economy_destroy(economy);
    return done ? CLI_DONE : CLI_BAD;
}

const cli_command convert_command = {
    .name = "convert",
    .summary = "write an economy in another format",
    .operands = "FILE -o OUT.graphml|dot|csv|xml",
    .description = "The input's format is told from its content. A file that stays in its format "
                   "keeps its comments, styles and positions; for a Machinations diagram that "
                   "format is xml. CSV lists the numbers, for --values. For a picture, use render.",
    .min_files = 1,
    .max_files = 1,
    .options = CLI_OPTIONS(&OPTION_ONE_OUTPUT, &TO, &YED, &FLATTEN, CLI_SET_OPTIONS, &OPTION_FORCE),
    .examples = CLI_EXAMPLES(
        {"Turn GraphML into DOT, which is easier to type",
         "geevo convert mage.graphml -o mage.dot"},
        {"Open an economy in yEd", "geevo convert mage.dot --yed -o mage.graphml"},
        {"Change a weight in place", "geevo convert mage.graphml --set regen=4 -o mage.graphml"}),
    .run = run};
