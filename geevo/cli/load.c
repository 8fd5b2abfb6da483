#include "geevo/cli/load.h"

#include "geevo/cli/guard.h"
#include "geevo/cli/options.h"
#include "geevo/cli/output.h"
#include "geevo/cli/print.h"
#include "geevo/cli/report/report.h"
#include "geevo/report/shown.h"
#include "geevo/scenario/changes.h"
#include "io/file/input.h"

#include <geevo/files.h>

#include <string.h>
#include <unistd.h>

const cli_option OPTION_SET = {.name = "set",
                               .kind = CLI_TEXT,
                               .value = "NAME=VALUE",
                               .help = "give a parameter or an edge another value",
                               .repeats = true};

const cli_option OPTION_VALUES = {
    .name = "values",
    .kind = CLI_PATH,
    .value = "FILE.csv",
    .help = "take weights, parameters and tables from a spreadsheet, as 'convert' writes it",
    .repeats = true};

const cli_option OPTION_PRESS = {
    .name = "press",
    .kind = CLI_TEXT,
    .value = "NODE",
    .help = "fire a diagram's interactive node in every step; or 'NODE when CONDITION'",
    .repeats = true};

const cli_option OPTION_VARIANT = {
    .name = "variant",
    .kind = CLI_TEXT,
    .value = "NEW:NAME=VALUE",
    .help = "load the file once more, as NEW, with other values (commas between them)",
    .repeats = true};

const cli_option OPTION_NAME = {
    .name = "name",
    .kind = CLI_TEXT,
    .value = "NAME",
    .help = "what to call the economy, in place of its file's name; one for each file",
    .repeats = true};

const cli_option OPTION_ACROSS = {
    .name = "across",
    .kind = CLI_TEXT,
    .value = "NAME=A,B,...",
    .help = "run every economy with each of these values; goals hold in every situation",
    .repeats = true};

const cli_option OPTION_PLAY = {
    .name = "play",
    .kind = CLI_TEXT,
    .value = "PLAYER",
    .help = "who picks at choices: default, random, 'maximize M' or 'minimize M'"};

const cli_option OPTION_FORCE = {
    .name = "force", .kind = CLI_FLAG, .help = "take an economy that has faults, or is unfinished"};

const cli_option OPTION_ONE_OUTPUT = {.name = "output",
                                      .letter = 'o',
                                      .kind = CLI_PATH,
                                      .value = "FILE",
                                      .fallback = "-",
                                      .help = "where to write; its extension tells the format"};

/* A file's bytes, kept because a pipe gives them only once. */
typedef struct cli_input {
    const char *path;
    struct cli_input *next;
    size_t length;
    char bytes[];
} cli_input;

static bool read_standard_input(cli_call *call, text_buffer *bytes, geevo_log *log) {
    return guard_input(call, "-") && call->host->read_input(bytes, log);
}

geevo_argument cli_stand_in(const cli_call *call, const char *word) {
    for (size_t i = 0; i < call->stand_in_count; i++)
        if (call->stand_ins[i].text == word)
            return call->stand_ins[i];
    return (geevo_argument){0};
}

geevo_economy *cli_read_piped_economy(cli_call *call, geevo_log *log) {
    text_buffer bytes = {0};
    geevo_economy *economy =
        read_standard_input(call, &bytes, log)
            ? geevo_read_bytes(text_of(&bytes), bytes.length, CLI_STANDARD_INPUT, log)
            : NULL;
    text_free(&bytes);
    return economy;
}

static geevo_economy *copy_economy(cli_call *call, const geevo_economy *economy) {
    geevo_economy *copy = geevo_economy_copy(economy);
    return copy ? copy : ((void)log_no_memory(call->log), NULL);
}

bool cli_keep_economy(cli_call *call, const geevo_economy *economy, const char *file) {
    if (!call->host->is_library)
        return true;
    if (!LIST_RESERVE(call->made, call->made.count + 1))
        return log_no_memory(call->log);
    geevo_economy *copy = call->made.items[call->made.count++] = copy_economy(call, economy);
    return copy &&
           (!file || (copy->file = arena_text(&copy->memory, file)) || log_no_memory(call->log));
}

geevo_economy *cli_read_economy(cli_call *call, const char *path) {
    const geevo_economy *given = cli_stand_in(call, path).economy;
    geevo_economy *economy = given ? (guard_input(call, path) ? copy_economy(call, given) : NULL)
                             : cli_is_standard_stream(path)
                                 ? cli_read_piped_economy(call, call->log)
                                 : geevo_read_file(path, call->log);
    if (!economy || cli_take_step_length(call, economy))
        return economy;
    geevo_economy_destroy(economy);
    return NULL;
}

static const cli_input *keep_input(cli_call *call, const char *path, const text_buffer *bytes) {
    cli_input *kept = arena_take(&call->memory, 1, sizeof *kept + bytes->length + 1);
    if (!kept)
        return (void)log_no_memory(call->log), NULL;
    *kept = (cli_input){path, call->inputs, bytes->length};
    memcpy(kept->bytes, text_of(bytes), bytes->length + 1);
    call->inputs = kept;
    return kept;
}

static const cli_input *read_once(cli_call *call, const char *path) {
    for (const cli_input *kept = call->inputs; kept; kept = kept->next)
        if (kept->path == path)
            return kept;
    text_buffer bytes = {0};
    const bool is_read = cli_is_standard_stream(path) ? read_standard_input(call, &bytes, call->log)
                                                      : input_read(path, &bytes, call->log);
    const cli_input *kept = is_read ? keep_input(call, path, &bytes) : NULL;
    text_free(&bytes);
    return kept;
}

/* A file that cannot be opened is left to the library, which says so where it needs the sheet. */
bool cli_sheet(cli_call *call, const char *path, geevo_sheet *given) {
    const bool is_stream = cli_is_standard_stream(path);
    *given = (geevo_sheet){is_stream ? CLI_STANDARD_INPUT : path, NULL, 0};
    const geevo_sheet *held = cli_stand_in(call, path).sheet;
    if (held)
        *given = *held;
    if (held || (!is_stream && access(path, R_OK) != 0))
        return true;
    const cli_input *kept = read_once(call, path);
    if (kept)
        *given = (geevo_sheet){given->file, kept->bytes, kept->length};
    return kept != NULL;
}

bool cli_changes(cli_call *call, geevo_changes *changes) {
    const cli_list paths = cli_texts(call, &OPTION_VALUES);
    const cli_list sets = cli_texts(call, &OPTION_SET);
    const cli_list variants = cli_texts(call, &OPTION_VARIANT);
    const cli_list presses = cli_texts(call, &OPTION_PRESS);
    const cli_list across = cli_texts(call, &OPTION_ACROSS);
    geevo_sheet *sheets = arena_take(&call->memory, paths.count + 1, sizeof *sheets);
    *changes = (geevo_changes){
        sizeof *changes, sheets,         paths.count,   sets.items,    sets.count,
        variants.items,  variants.count, presses.items, presses.count, cli_text(call, &OPTION_PLAY),
        across.items,    across.count};
    bool is_read = sheets || log_no_memory(call->log);
    for (size_t i = 0; is_read && i < paths.count; i++)
        is_read = cli_sheet(call, paths.items[i], &sheets[i]);
    return is_read;
}

static bool add_file(cli_call *call, geevo_scenario *scenario, const char *path, const char *name) {
    geevo_economy *economy = cli_read_economy(call, path);
    const bool added = economy && geevo_scenario_add(scenario, economy, name, call->log);
    geevo_economy_destroy(economy);
    return added;
}

geevo_scenario *cli_load_files(cli_call *call, cli_list files) {
    geevo_scenario *scenario = geevo_scenario_create();
    if (!scenario)
        return (void)log_no_memory(call->log), NULL;
    /* A faulty file does not end the loop, so that one try shows the faults of all. */
    const cli_list names = cli_texts(call, &OPTION_NAME);
    bool loaded = names.count <= files.count ||
                  cli_error(call, "there are more --name than files; leave some out");
    for (size_t i = 0; i < files.count; i++)
        loaded =
            add_file(call, scenario, files.items[i], i < names.count ? names.items[i] : NULL) &&
            loaded;
    geevo_changes changes;
    /* A slip in --show is told of before the work. Of two versions, the earlier may lack a name. */
    const cli_list measures = cli_texts(call, &OPTION_MEASURE);
    const cli_list shown =
        files.count == call->files.count ? cli_texts(call, &OPTION_SHOW) : (cli_list){0};
    if (!loaded || !cli_changes(call, &changes) ||
        !(call->command->plays ? changes_apply_to_play : geevo_scenario_apply)(scenario, &changes,
                                                                               call->log) ||
        !shown_check(scenario, (typed_measures){measures.items, measures.count, NULL}, shown.items,
                     shown.count, call->log)) {
        geevo_scenario_destroy(scenario);
        return NULL;
    }
    cli_print_log(call);
    return scenario;
}

geevo_scenario *cli_load_scenario(cli_call *call) {
    return call->scenarios[0] = cli_load_files(call, call->files);
}
