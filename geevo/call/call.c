/* The command line's second host: a program that calls the library, in place of a terminal. */
#include <geevo/call.h>

#include "geevo/cli/print.h"
#include "geevo/cli/report/report.h"

#include <stdlib.h>
#include <string.h>

struct geevo_call {
    cli_call line;
    geevo_log *log; /* the caller's, while it waits */
    bool is_cancelled;
};

static void print_nothing(cli_call *line, const char *bytes, size_t length) {
    (void)line, (void)bytes, (void)length;
}

static void tell(cli_call *line, const geevo_message *message) {
    log_add(((geevo_call *)line)->log, message->severity, (location){message->file, message->line},
            "%s", message->text);
}

static bool refuse_input(text_buffer *bytes, geevo_log *log) {
    (void)bytes;
    return log_error(log, NOWHERE, "only the program reads standard input; name a file");
}

static bool ask_caller(void *context, const geevo_progress *progress) {
    geevo_call *call = context;
    call->is_cancelled = call->is_cancelled || !log_progress(call->log, *progress);
    return !call->is_cancelled;
}

static void leave_signals(cli_interrupts mode) {
    (void)mode;
}

static bool is_cancelled(const cli_call *line) {
    return ((const geevo_call *)line)->is_cancelled;
}

static const cli_host CALLER = {print_nothing, tell,         refuse_input,      ask_caller,
                                leave_signals, is_cancelled, .is_library = true};

static bool copy_arguments(cli_call *line, const geevo_argument *arguments, size_t count) {
    const char **words = arena_take(&line->memory, count + 1, sizeof *words);
    geevo_argument *copies = arena_take(&line->memory, count + 1, sizeof *copies);
    for (size_t i = 0; words && copies && i < count; i++) {
        const geevo_argument *given = &arguments[i];
        if (!(words[i] = arena_text(&line->memory, given->text)))
            return false;
        if (given->economy || given->sheet || given->fitness || given->shape) {
            copies[line->stand_in_count] = *given;
            copies[line->stand_in_count++].text = words[i];
        }
    }
    line->words = (cli_list){words, count};
    line->stand_ins = copies;
    return words && copies;
}

static bool run(geevo_call *call) {
    cli_call *line = &call->line;
    const cli_status status = cli_perform(line);
    const bool is_done =
        status != CLI_BAD &&
        (line->outcome || log_error(line->log, NOWHERE, "only the program shows its help"));
    cli_print_log(line);
    return is_done;
}

geevo_call *geevo_call_run(const geevo_argument *arguments, size_t count, geevo_log *log) {
    const cli_command *command = count ? cli_find_command(arguments[0].text) : NULL;
    if (!command)
        return (void)log_error(log, NOWHERE, "'%s' is not a command",
                               count ? arguments[0].text : ""),
               NULL;
    geevo_call *call = calloc(1, sizeof *call);
    if (!call)
        return (void)log_no_memory(log), NULL;
    call->log = log;
    call->line = (cli_call){.command = command, .host = &CALLER, .log = log_create_like(log)};
    const bool is_ready = call->line.log && copy_arguments(&call->line, arguments + 1, count - 1);
    const bool is_done = is_ready ? run(call) : log_no_memory(log);
    call->log = NULL;
    if (is_done)
        return call;
    geevo_call_destroy(call);
    return NULL;
}

void geevo_call_destroy(geevo_call *call) {
    if (call)
        cli_call_free(&call->line);
    free(call);
}

geevo_outcome *geevo_call_outcome(geevo_call *call) {
    return call->line.outcome;
}

const geevo_economy *geevo_call_economy(const geevo_call *call, size_t index) {
    return index < call->line.made.count ? call->line.made.items[index] : NULL;
}

const char *geevo_call_page(geevo_call *call, geevo_log *log) {
    return cli_make_text(&call->line, call->line.outcome, geevo_outcome_page, log);
}

const char *geevo_call_plot(geevo_call *call, geevo_log *log) {
    return cli_make_text(&call->line, call->line.outcome, geevo_outcome_plot, log);
}
