#include "io/graphviz/exchange.h"

#include "io/process/locate.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { MS_BETWEEN_CHECKS = 50, SECONDS_TO_END = 1, MAX_HEADING = 32, KEPT_ERRORS = 1000 };

typedef enum state { WAITING, ANSWERED, GARBLED, GONE, CANCELLED } state;

typedef struct exchange {
    process *program;
    const text_buffer *request;
    size_t sent;
    text_buffer answer;
    text_buffer errors; /* the end of its standard error */
} exchange;

static bool start(process *program, text_buffer *why) {
    text_buffer path = {0};
    const bool is_known = process_locate(GRAPHVIZ_PROGRAM, &path);
    char name[] = GRAPHVIZ_PROGRAM;
    char protocol[] = GRAPHVIZ_PROTOCOL;
    char *const arguments[] = {name, protocol, NULL};
    const int error = is_known && !path.failed
                          ? process_start(program, path.bytes, arguments, PROCESS_ISOLATED)
                          : ENOMEM;
    if (!is_known)
        text_add(why, GRAPHVIZ_PROGRAM " cannot be found, as /proc/self/maps cannot be read");
    else if (error == ENOENT)
        text_format(why, "the program that runs Graphviz, %s, is missing; install GEEvo again",
                    text_of(&path));
    else if (error)
        text_format(why, "the program that runs Graphviz, %s, cannot be started: %s",
                    text_of(&path), strerror_l(error, text_plain_locale()));
    text_free(&path);
    return !error;
}

/* Where the bytes after the answer's first line start, or NULL. */
static const char *body_of(const text_buffer *answer) {
    const char *end =
        memchr(text_of(answer), '\n', answer->length < MAX_HEADING ? answer->length : MAX_HEADING);
    return end ? end + 1 : NULL;
}

static bool has_verdict(const text_buffer *answer, const char *verdict) {
    return strncmp(text_of(answer), verdict, strlen(verdict)) == 0;
}

static state state_of(const text_buffer *answer) {
    const char *body = body_of(answer);
    if (!body)
        return answer->length < MAX_HEADING ? WAITING : GARBLED;
    if (!has_verdict(answer, GRAPHVIZ_DONE " ") && !has_verdict(answer, GRAPHVIZ_FAILED " "))
        return GARBLED;
    const size_t announced = strtoul(strchr(text_of(answer), ' '), NULL, 10);
    const size_t received = answer->length - (size_t)(body - answer->bytes);
    return received < announced ? WAITING : received == announced ? ANSWERED : GARBLED;
}

static ssize_t read_errors(exchange *e) {
    if (e->errors.length > KEPT_ERRORS) {
        memmove(e->errors.bytes, e->errors.bytes + e->errors.length - KEPT_ERRORS, KEPT_ERRORS + 1);
        e->errors.length = KEPT_ERRORS;
    }
    return process_read(e->program->errors, &e->errors);
}

/* Serves all three pipes at once, so that neither side can wait for the other with one full. */
static state await_answer(exchange *e, geevo_log *log) {
    struct pollfd pipes[] = {{e->program->input, POLLOUT, 0},
                             {e->program->output, POLLIN, 0},
                             {e->program->errors, POLLIN, 0}};
    while (state_of(&e->answer) == WAITING && !e->answer.failed) {
        if (!log_goes_on(log))
            return CANCELLED;
        /* Its output may stay open after its end: a child that another thread forked can hold it.
         */
        const bool had_ended = process_has_ended(e->program);
        (void)poll(pipes, COUNT_OF(pipes), MS_BETWEEN_CHECKS);
        if (pipes[0].fd >= 0) {
            const ssize_t written = process_write(e->program, e->request->bytes + e->sent,
                                                  e->request->length - e->sent);
            e->sent = written < 0 ? e->request->length : e->sent + (size_t)written;
            pipes[0].fd = e->sent < e->request->length ? pipes[0].fd : -1;
        }
        if (pipes[2].fd >= 0 && read_errors(e) < 0)
            pipes[2].fd = -1;
        const ssize_t got = process_read(e->program->output, &e->answer);
        if (got < 0 || (!got && had_ended))
            return GONE;
    }
    return state_of(&e->answer);
}

/* The loader names a missing library in the last line, and Graphviz a failed assertion. */
static void add_last_line(const text_buffer *errors, text_buffer *why) {
    const char *text = text_of(errors);
    const size_t end = text_trim(&text);
    size_t start = end;
    while (start && text[start - 1] != '\n')
        start--;
    if (start < end)
        text_format(why, "; it said: %.*s", (int)text_cut(text + start, end - start), text + start);
}

static void tell_of_its_end(exchange *e, text_buffer *why) {
    while (read_errors(e) > 0) {
    }
    const int status = process_end(e->program, SECONDS_TO_END);
    text_add(why, "the program that runs Graphviz, " GRAPHVIZ_PROGRAM ", ");
    if (status != -1 && WIFSIGNALED(status))
        text_format(why, "was ended by signal %d", WTERMSIG(status));
    else if (status != -1)
        text_format(why, "ended with status %d", WEXITSTATUS(status));
    else
        text_add(why, "ended");
    text_add(why, " before it had answered");
    add_last_line(&e->errors, why);
}

static graphviz_result take_answer(const text_buffer *answer, text_buffer *out, text_buffer *why) {
    const char *body = body_of(answer);
    const size_t length = answer->length - (size_t)(body - answer->bytes);
    if (has_verdict(answer, GRAPHVIZ_DONE)) {
        text_add_slice(out, body, length);
        return GRAPHVIZ_DREW;
    }
    text_format(why, "Graphviz could not draw the graph%s%s", length ? ": " : "", body);
    return GRAPHVIZ_COULD_NOT;
}

graphviz_result graphviz_exchange(process *program, const text_buffer *request, text_buffer *out,
                                  text_buffer *why, geevo_log *log) {
    if (!program->id && !start(program, why))
        return GRAPHVIZ_COULD_NOT;
    exchange e = {.program = program, .request = request};
    const state reached = await_answer(&e, log);
    graphviz_result result = GRAPHVIZ_COULD_NOT;
    if (reached == CANCELLED || e.answer.failed) {
        (void)(e.answer.failed ? log_no_memory(log) : log_cancelled(log));
        result = GRAPHVIZ_ABANDONED;
    } else if (reached == ANSWERED) {
        result = take_answer(&e.answer, out, why);
    } else if (reached == GONE) {
        tell_of_its_end(&e, why);
    } else {
        text_add(why, GRAPHVIZ_GARBLED);
    }
    if (reached != ANSWERED)
        (void)process_end(program, 0);
    text_free(&e.answer);
    text_free(&e.errors);
    return result;
}
