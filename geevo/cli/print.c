#include "geevo/cli/print.h"

#include "geevo/outcome/players.h"
#include "io/table/printable.h"
#include "io/table/write.h"

#include <string.h>

void cli_print_bytes(cli_call *call, const char *bytes, size_t length) {
    if (!call->failed)
        call->host->print(call, bytes, length);
}

void cli_print_buffer(cli_call *call, const text_buffer *buffer) {
    if (!buffer->failed)
        cli_print_bytes(call, text_of(buffer), buffer->length);
    else if (!call->failed)
        call->failed = !log_no_memory(call->log);
}

void cli_print_and_free(cli_call *call, text_buffer *buffer) {
    cli_print_buffer(call, buffer);
    text_free(buffer);
}

void cli_print_line(cli_call *call, const char *format, ...) {
    text_buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    printable_vadd_line(&line, format, arguments);
    va_end(arguments);
    cli_print_and_free(call, &line);
}

void cli_print_blank_line(cli_call *call) {
    cli_print_bytes(call, "\n", 1);
}

void cli_print_table(cli_call *call, const table *grid) {
    text_buffer out = {0};
    if (call->format == CLI_CSV)
        table_write_csv(grid, &out);
    else
        table_write_aligned(grid, &out);
    cli_print_and_free(call, &out);
}

void cli_print_section(cli_call *call, const char *title, table *grid) {
    if (table_row_count(grid) || grid->failed) {
        cli_print_blank_line(call);
        if (title)
            cli_print_line(call, "%s", title);
        cli_print_table(call, grid);
    }
    table_free(grid);
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* A file that is read again, for a variant or after --set, repeats its warnings. */
static bool is_repeated(const geevo_log *log, size_t index) {
    const geevo_message *message = geevo_log_message(log, index);
    for (size_t i = 0; i < index; i++) {
        const geevo_message *earlier = geevo_log_message(log, i);
        if (earlier->line == message->line && same_text(earlier->file, message->file) &&
            same_text(earlier->text, message->text))
            return true;
    }
    return false;
}

static void keep_warning(cli_call *call, const geevo_message *message) {
    if (!call->warnings)
        call->warnings = geevo_log_create();
    log_warning(call->warnings, ((location){message->file, message->line}), "%s", message->text);
}

void cli_print_log(cli_call *call) {
    for (size_t i = 0; i < geevo_log_count(call->log); i++) {
        const geevo_message *message = geevo_log_message(call->log, i);
        if (message->severity == GEEVO_WARNING)
            keep_warning(call, message);
        if ((call->quiet && message->severity != GEEVO_ERROR) || is_repeated(call->log, i))
            continue;
        const location typed = option_words_blame(&call->line, message->text);
        call->host->tell(call, message->file ? message
                                             : &(geevo_message){message->severity, typed.file,
                                                                typed.line, message->text});
    }
    geevo_log_clear(call->log);
}

void cli_print_players(cli_call *call, const geevo_outcome *outcome) {
    const char *words = players_in_words(outcome, &call->memory);
    if (call->format != CLI_TABLE)
        players_note(outcome, call->log);
    else if (words)
        cli_print_line(call, "%s", words);
}

void cli_print_outcome(cli_call *call, geevo_outcome *outcome) {
    if (call->host->is_library)
        return;
    const char *text =
        (call->format == CLI_JSON ? geevo_outcome_json : geevo_outcome_csv)(outcome, call->log);
    if (text)
        cli_print_bytes(call, text, strlen(text));
    else
        call->failed = true;
}
