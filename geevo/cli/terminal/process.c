/* The command line's host in a program: the standard streams, and signals. */
#include "geevo/cli/print.h"
#include "geevo/cli/terminal/progress.h"
#include "io/file/input.h"
#include "io/table/printable.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* Flushed each time, so that results and messages keep their order in one pipe. */
static void print(cli_call *call, const char *bytes, size_t length) {
    cli_progress_clear();
    if (fwrite(bytes, 1, length, stdout) != length || fflush(stdout) != 0)
        call->failed = !cli_error(call, "cannot write to standard output: %s", strerror(errno));
}

static void tell(cli_call *call, const geevo_message *message) {
    (void)call;
    text_buffer line = {0};
    printable_add(&line, message->file ? message->file : "geevo");
    if (message->file && message->line)
        text_format(&line, ":%zu", message->line);
    text_format(&line, ": %s: ", log_severity_name(message->severity));
    printable_add(&line, message->text);
    cli_progress_clear();
    (void)fprintf(stderr, "%s\n", line.failed ? "geevo: error: out of memory" : line.bytes);
    text_free(&line);
}

static bool read_input(text_buffer *bytes, geevo_log *log) {
    static bool is_used;
    if (is_used)
        return log_error(log, NOWHERE,
                         "standard input can be read only once; name a file for the other");
    is_used = true;
    return input_read_stream(stdin, CLI_STANDARD_INPUT, bytes, log);
}

static void prepare_process(void) {
    /* A file over its size limit is then a failed write, which is cleaned up and reported. */
    (void)signal(SIGXFSZ, SIG_IGN);
    cli_route_signals();
    /* The next file opened would take a closed stream's place. This one only fails on use. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

cli_status cli_run(const cli_command *command, cli_list arguments) {
    static const cli_host TERMINAL = {
        print, tell, read_input, cli_monitor, cli_take_interrupts, cli_interrupted, false};
    prepare_process();
    cli_call call = {
        .command = command, .host = &TERMINAL, .words = arguments, .log = geevo_log_create()};
    if (!call.log) {
        (void)fputs("geevo: error: out of memory\n", stderr);
        return CLI_BAD;
    }
    const cli_status status = cli_perform(&call);
    cli_progress_clear();
    cli_print_log(&call);
    cli_call_free(&call);
    return call.failed ? CLI_BAD : status;
}
