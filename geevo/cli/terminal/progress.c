#include "geevo/cli/terminal/progress.h"

#include "io/table/printable.h"
#include "sim/base/clock.h"
#include "sim/formula/duration.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/time.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static const double PAUSE = 0.1;
static bool is_shown;
static double next_time;
static atomic_int interrupted; /* the signal, or 0 */
static atomic_bool has_deadline;
static pthread_t main_thread;

/* A line that wraps can no longer be erased. */
static int fitting_length(const char *line) {
    struct winsize size = {0};
    const size_t columns =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
    const char *end = line;
    for (const char *at = line; text_next(&at) && (size_t)(at - line) < columns;)
        end = at;
    return (int)(end - line);
}

static void show(const text_buffer *raw) {
    text_buffer line = {0};
    printable_add(&line, text_of(raw));
    (void)fprintf(stderr, ERASE_LINE "%.*s", fitting_length(text_of(&line)), text_of(&line));
    is_shown = true;
    text_free(&line);
}

void cli_progress_clear(void) {
    if (is_shown)
        (void)fputs(ERASE_LINE, stderr);
    is_shown = false;
}

/* From the pace since this count was first reported, as a resumed job does not start at 0. */
static void add_time_left(const geevo_progress *progress, text_buffer *line) {
    static geevo_progress first;
    static double first_time;
    if (progress->unit != first.unit || progress->total != first.total ||
        progress->done < first.done) {
        first = *progress;
        first_time = clock_seconds();
    }
    if (progress->done == first.done)
        return;
    const double left = (clock_seconds() - first_time) *
                        (double)(progress->total - progress->done) /
                        (double)(progress->done - first.done);
    const duration_unit *unit = duration_unit_for(1000 * fmax(left, 1));
    text_format(line, " (%.0f%%), %.0f %s left",
                floor(100 * (double)progress->done / (double)progress->total),
                ceil(1000 * left / unit->length), unit->name);
}

bool cli_monitor(void *context, const geevo_progress *progress) {
    const cli_call *call = context;
    if (call->quiet || clock_seconds() < next_time || (!progress->done && !progress->total))
        return !interrupted;
    next_time = clock_seconds() + PAUSE;
    if (!isatty(STDERR_FILENO))
        return !interrupted;
    text_buffer line = {0};
    text_format(&line, "%" PRIu64, progress->done);
    if (progress->total)
        text_format(&line, " of %" PRIu64, progress->total);
    text_format(&line, " %s", progress->unit);
    if (progress->total)
        add_time_left(progress, &line);
    if (progress->detail)
        text_format(&line, "; %s", progress->detail);
    show(&line);
    text_free(&line);
    return !interrupted;
}

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    (void)sigemptyset(&action.sa_mask);
    (void)sigaction(number, &action, NULL);
}

static void end_on_main_thread(int number) {
    if (pthread_equal(pthread_self(), main_thread))
        handle(number, SIG_DFL);
    (void)pthread_kill(main_thread, number);
}

void cli_route_signals(void) {
    static const int NUMBERS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    main_thread = pthread_self();
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        struct sigaction now;
        if (sigaction(NUMBERS[i], NULL, &now) == 0 && now.sa_handler == SIG_DFL)
            handle(NUMBERS[i], end_on_main_thread);
    }
}

/* `timeout` and job schedulers send SIGTERM twice: to the process, and to its group. */
static void note_interrupt(int number) {
    if (!atomic_exchange(&interrupted, number) && has_deadline)
        (void)setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 900000}, NULL);
    if (number == SIGINT)
        handle(SIGINT, end_on_main_thread);
}

static void give_up(int number) {
    if (number == SIGALRM && has_deadline) {
        handle(interrupted, end_on_main_thread);
        (void)pthread_kill(main_thread, interrupted);
    }
}

void cli_take_interrupts(cli_interrupts mode) {
    has_deadline = mode == CLI_INTERRUPTS_HURRY;
    if (mode != CLI_INTERRUPTS_CANCEL)
        handle(SIGALRM, give_up);
    handle(SIGTERM,
           mode != CLI_INTERRUPTS_END || interrupted ? note_interrupt : end_on_main_thread);
    handle(SIGINT, mode != CLI_INTERRUPTS_END ? note_interrupt : end_on_main_thread);
}

bool cli_interrupted(const cli_call *call) {
    (void)call;
    return interrupted != 0;
}
