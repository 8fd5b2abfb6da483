/* geevo render: a picture of an economy. */
#include "geevo/cli/load.h"
#include "geevo/cli/options.h"
#include "geevo/cli/output.h"
#include "geevo/outcome/outcome.h"
#include "io/picture/picture.h"
#include "sim/base/path.h"

#include <geevo/report.h>

#include <string.h>

static const cli_option TO = {.name = "to",
                              .letter = 'T',
                              .kind = CLI_CHOICE,
                              .value = "FORMAT",
                              .choices = PICTURE_FORMATS,
                              .help = "the format, whatever the extension"};
static const cli_option FLOWS = {
    .name = "flows",
    .kind = CLI_FLAG,
    .help = "simulate, draw edges as thick as what they carry, and mark what is starved or dead"};
static const cli_option FLATTEN = {
    .name = "flatten", .kind = CLI_FLAG, .help = "draw a node for each row of the sheets"};
static const cli_option BEFORE = {.name = "before",
                                  .kind = CLI_PATH,
                                  .value = "FILE",
                                  .help = "show what differs from this file as old and new"};

/* NULL and an error for an extension that is not drawn. */
static const char *choose_format(cli_call *call, const char *output) {
    const char *dot = path_extension(output);
    if (cli_given(call, &TO) || cli_is_folder(output))
        return TO.choices[cli_given(call, &TO) ? cli_choice(call, &TO) : PICTURE_SVG];
    for (size_t i = 0; *dot && TO.choices[i]; i++)
        if (text_same(dot + 1, TO.choices[i]))
            return TO.choices[i];
    if (!*dot || text_same(dot, ".gv"))
        return TO.choices[PICTURE_DOT];
    (void)cli_error(call, "cannot draw '%s' files; end the name in .svg, .png, .pdf or .dot", dot);
    return NULL;
}

/* In a folder, the picture is named after its file. */
static bool write_picture(cli_call *call, const char *output, const geevo_outcome *outcome) {
    const char *file =
        cli_is_standard_stream(call->files.items[0]) ? "stdin" : call->files.items[0];
    const int stem = (int)(path_extension(file) - file);
    const char *name = arena_format(&call->memory, "%.*s.%s", stem, file, outcome->format);
    const char *path =
        name || log_no_memory(call->log) ? cli_output_path(call, output, name) : NULL;
    return path && cli_write_buffer(call, path, &outcome->file);
}

static cli_status run(cli_call *call) {
    const char *output = cli_text(call, &OPTION_ONE_OUTPUT);
    geevo_changes changes;
    geevo_render_options options = {sizeof options,
                                    choose_format(call, output),
                                    &changes,
                                    NULL,
                                    cli_given(call, &FLOWS),
                                    cli_given(call, &OPTION_FORCE),
                                    cli_given(call, &FLATTEN)};
    if (!options.to || !cli_check_output(call, output, 1))
        return CLI_BAD;
    if (!options.flows && (cli_given(call, &OPTION_STEPS) || cli_given(call, &OPTION_RUNS)))
        log_warning(call->log, NOWHERE, "--steps and --runs have no effect without --flows");
    if (!options.flows && cli_given(call, &OPTION_PLAY))
        log_warning(call->log, NOWHERE, "--play has no effect without --flows");
    const char *earlier = cli_text(call, &BEFORE);
    geevo_economy *before = earlier ? cli_read_economy(call, earlier) : NULL;
    geevo_economy *economy =
        before || !earlier ? cli_read_economy(call, call->files.items[0]) : NULL;
    options.before = before;
    const geevo_measure_options measuring = cli_measure_options(call);
    geevo_outcome *outcome = call->outcome =
        economy && cli_changes(call, &changes)
            ? geevo_command_render(economy, &measuring, &options, call->log)
            : NULL;
    const bool done = outcome && write_picture(call, output, outcome);
    geevo_economy_destroy(economy);
    geevo_economy_destroy(before);
    return done ? CLI_DONE : CLI_BAD;
}

const cli_command render_command = {
    .name = "render",
    .summary = "draw an economy as SVG, PNG, PDF or DOT",
    .operands = "FILE [-o OUT.svg|png|pdf|dot]",
    .description = "Sources are green, gates red, pools blue, converters yellow and drains orange, "
                   "in the shapes of Machinations. Without -o, DOT goes to standard output.",
    .min_files = 1,
    .max_files = 1,
    .options =
        CLI_OPTIONS(&OPTION_ONE_OUTPUT, &TO, &BEFORE, &FLOWS, &FLATTEN, &OPTION_STEPS, &OPTION_RUNS,
                    &OPTION_SEED, &OPTION_THREADS, CLI_SET_OPTIONS, &OPTION_PLAY, &OPTION_FORCE),
    .examples =
        CLI_EXAMPLES({"Draw the mage", "geevo render mage.graphml -o mage.svg"},
                     {"See where the resources go, and what starves",
                      "geevo render mage.graphml --flows --steps 100 -o flows.png"},
                     {"See what a balance changed",
                      "geevo render balanced/mage.graphml --before mage.graphml -o changes.pdf"}),
    .run = run};
