/* Writes an outcome's page and plot, telling the library the call's words, paths and warnings. */
#include "geevo/cli/output.h"
#include "geevo/cli/parse.h"
#include "geevo/cli/print.h"
#include "geevo/cli/report/report.h"
#include "geevo/outcome/outcome.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef LIST(const char *) word_list;

/* How many words the option takes up at this place: 0 if it is not there. */
static size_t option_length(const char *word, const char *option) {
    const size_t length = strlen(option);
    if (strncmp(word, option, length) != 0)
        return 0;
    return word[length] == '=' ? 1 : word[length] ? 0 : 2;
}

/* The seed is written as drawn. Threads change no result, so they change no page either. */
static bool list_arguments(cli_call *call, word_list *list) {
    const char *drawn = arena_format(&call->memory, "%" PRIu64, call->seed);
    bool ok = drawn != NULL;
    bool are_options = true;
    for (size_t i = 0; ok && i < call->words.count;) {
        const char *word = call->words.items[i];
        are_options &= strcmp(word, "--") != 0;
        const size_t seed = are_options ? option_length(word, "--seed") : 0;
        const size_t threads = are_options ? option_length(word, "--threads") : 0;
        ok = seed ? LIST_PUSH(*list, "--seed") && LIST_PUSH(*list, drawn)
                  : threads || LIST_PUSH(*list, word);
        i += seed + threads ? seed + threads : 1;
    }
    return ok;
}

static bool list_paths(const cli_call *call, word_list *list) {
    bool ok = true;
    for (const cli_setting *at = call->settings; at < call->settings + call->setting_count; at++)
        for (size_t i = 0; at->option->kind == CLI_PATH && i < at->count; i++)
            ok = ok && LIST_PUSH(*list, at->texts[i]);
    return ok;
}

/* No command line repeats what was done with economies or functions in memory. */
const char *cli_make_text(cli_call *call, geevo_outcome *outcome, text_maker *make,
                          geevo_log *log) {
    word_list arguments = {0};
    word_list paths = {0};
    const bool ok = LIST_PUSH(arguments, call->command->name) && list_arguments(call, &arguments) &&
                    list_paths(call, &paths);
    const cli_list shown = cli_texts(call, &OPTION_SHOW);
    const geevo_page_options options = {
        sizeof options,    call->stand_in_count ? NULL : "geevo",
        arguments.items,   call->stand_in_count ? 0 : arguments.count,
        call->files.items, call->files.count,
        paths.items,       paths.count,
        call->warnings,    shown.items,
        shown.count,       cli_given(call, &OPTION_LOG)};
    const char *text = ok || log_no_memory(log) ? make(outcome, &options, log) : NULL;
    free((void *)arguments.items);
    free((void *)paths.items);
    return text;
}

static bool write_file(cli_call *call, geevo_outcome *outcome, const char *output, text_maker *make,
                       const char *extension) {
    const char *text = cli_make_text(call, outcome, make, call->log);
    const char *stem =
        outcome->scenario ? geevo_scenario_name(outcome->scenario, 0) : call->command->name;
    const char *name = arena_format(&call->memory, "%s%s", stem, extension);
    const char *path =
        text && (name || log_no_memory(call->log)) ? cli_output_path(call, output, name) : NULL;
    return path && cli_write_bytes(call, path, text, strlen(text));
}

bool cli_write_page(cli_call *call, geevo_outcome *outcome, const char *output) {
    return write_file(call, outcome, output, geevo_outcome_page, ".html");
}

bool cli_write_report(cli_call *call, geevo_outcome *outcome) {
    const char *plot = cli_text(call, &OPTION_PLOT);
    const char *page = cli_text(call, &OPTION_REPORT);
    if (!plot && !page)
        return true;
    /* What an interrupted command has found is still drawn, as another Ctrl-C ends the program. */
    geevo_log_set_monitor(call->log, call->host->is_library ? call->host->monitor : NULL, call);
    const bool is_plotted = !plot || write_file(call, outcome, plot, geevo_outcome_plot, ".svg");
    const bool is_written = !page || cli_write_page(call, outcome, page);
    geevo_log_set_monitor(call->log, call->host->monitor, call);
    /* Of several files, the next one's page starts without this one's warnings. */
    cli_print_log(call);
    if (call->outcome != outcome)
        geevo_log_clear(call->warnings);
    return is_plotted && is_written;
}
