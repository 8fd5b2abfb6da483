/* Where a study's result goes, and the record beside it. */
#include "geevo/cli/study/study.h"

#include "geevo/cli/guard.h"
#include "geevo/cli/load.h"
#include "geevo/cli/options.h"
#include "geevo/cli/output.h"
#include "geevo/cli/report/report.h"
#include "geevo/outcome/players.h"
#include "geevo/study/sweep/journal.h"
#include "io/file/output.h"
#include "sim/base/path.h"

#include <string.h>

const cli_option OPTION_RESULT = {.name = "output",
                                  .letter = 'o',
                                  .kind = CLI_PATH,
                                  .value = "FILE|DIR/",
                                  .fallback = "-",
                                  .help =
                                      "where to write; how it was made goes to FILE" RECORD_SUFFIX};

/* Options are found by name, and only sweep lists this one. */
static const cli_option POINTS = {.name = "points"};

void study_choose_format(cli_call *call) {
    const char *extension = path_extension(cli_text(call, &OPTION_RESULT));
    if (cli_given(call, &OPTION_FORMAT)) {
        call->format = cli_format_option(call);
        return;
    }
    if (text_same(extension, ".csv"))
        call->format = CLI_CSV;
    if (text_same(extension, ".json") || text_same(extension, ".jsonl") ||
        text_same(extension, ".ndjson"))
        call->format = CLI_JSON;
}

static bool is_for_other_option(cli_call *call, const char *path) {
    const char *extension = path_extension(path);
    const bool is_page = text_same(extension, ".html");
    return (is_page || text_same(extension, ".svg")) &&
           !cli_error(call, "-o takes the numbers; write '%s' with %s", path,
                      is_page ? "--report" : "--plot");
}

const char *study_reserve_result(cli_call *call, const char *stem) {
    static const char *const EXTENSIONS[] = {
        [CLI_TABLE] = "txt", [CLI_CSV] = "csv", [CLI_JSON] = "json"};
    const char *output = cli_text(call, &OPTION_RESULT);
    if (!report_check(call, 1))
        return NULL;
    if (cli_is_standard_stream(output) || strcmp(output, "/dev/stdout") == 0)
        return "-";
    const char *name = arena_format(&call->memory, "%s.%s", stem, EXTENSIONS[call->format]);
    if (!name)
        return (void)log_no_memory(call->log), NULL;
    if (is_for_other_option(call, output) || !cli_check_output(call, output, 1))
        return NULL;
    const char *path = cli_output_name(call, output, name);
    return path && guard_admit(call, output, path) ? path : NULL;
}

bool study_reserve_beside(cli_call *call, const char *path, const char *suffix) {
    const char *beside = arena_format(&call->memory, "%s%s", path, suffix);
    return beside ? guard_reserve(call, cli_text(call, &OPTION_RESULT), beside)
                  : log_no_memory(call->log);
}

static bool has_record(const char *path) {
    return !cli_is_standard_stream(path) && !journal_is_device(path);
}

const char *study_result_path(cli_call *call, const char *stem) {
    if (!cli_is_standard_stream(cli_text(call, &OPTION_RESULT)))
        call->format = CLI_TABLE;
    study_choose_format(call);
    const char *path = study_reserve_result(call, stem);
    return path && (!has_record(path) || study_reserve_beside(call, path, RECORD_SUFFIX)) ? path
                                                                                          : NULL;
}

/* One list of them all, which the call owns; NULL when memory runs out. */
static const char **join_lists(cli_call *call, const cli_list lists[4], bool are_words,
                               size_t *count) {
    const char **items = (const char **)arena_take(
        &call->memory, lists[0].count + lists[1].count + lists[2].count + lists[3].count + 1,
        sizeof *items);
    *count = 0;
    for (size_t list = 0; items && list < 4; list++)
        for (size_t i = 0; i < lists[list].count; i++)
            if (are_words || !cli_stand_in(call, lists[list].items[i]).text)
                items[(*count)++] = lists[list].items[i];
    return items;
}

bool study_origin(cli_call *call, geevo_study_origin *origin) {
    const cli_list words[4] = {{CLI_CHOICES("geevo"), 1}, {&call->command->name, 1}, call->words};
    const cli_list inputs[] = {call->files,
                               cli_texts(call, &OPTION_VALUES),
                               cli_texts(call, &POINTS),
                               {call->line.files.items, call->line.files.count}};
    origin->command = join_lists(call, words, true, &origin->command_count);
    origin->inputs = join_lists(call, inputs, false, &origin->input_count);
    return (origin->command && origin->inputs) || log_no_memory(call->log);
}

static bool write_with_record(cli_call *call, const char *path, const text_buffer *text,
                              geevo_outcome *outcome) {
    const char *beside = arena_format(&call->memory, "%s" RECORD_SUFFIX, path);
    if (text->failed || !beside)
        return log_no_memory(call->log);
    geevo_study_origin origin;
    const char *fields =
        study_origin(call, &origin) ? geevo_study_record(outcome, &origin, call->log) : NULL;
    const char *output = cli_text(call, &OPTION_RESULT);
    if (!fields || (cli_is_folder(output) && !output_make_folder(output, call->log)))
        return false;
    const output_file files[] = {{path, text_of(text), text->length},
                                 {beside, fields, strlen(fields)}};
    return output_write_all(files, COUNT_OF(files), call->log);
}

bool study_deliver(cli_call *call, const char *path, geevo_outcome *outcome, study_wording *word) {
    const char *data = call->format == CLI_JSON  ? geevo_outcome_json(outcome, call->log)
                       : call->format == CLI_CSV ? geevo_outcome_csv(outcome, call->log)
                                                 : "";
    if (!data)
        return false;
    text_buffer text = {0};
    text_add(&text, data);
    const char *players = players_in_words(outcome, &call->memory);
    if (call->format == CLI_CSV)
        players_note(outcome, call->log);
    if (call->format == CLI_TABLE && players)
        printable_add_line(&text, "%s", players);
    if (call->format == CLI_TABLE)
        word(call, outcome, &text);
    const bool done = has_record(path) ? write_with_record(call, path, &text, outcome)
                                       : cli_write_buffer(call, path, &text);
    text_free(&text);
    return done;
}
