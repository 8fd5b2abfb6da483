/* A signal in the middle of a write: each test's child sends it to itself from within fsync. */
#include "geevo/cli/command.h"
#include "geevo/cli/terminal/progress.h"
#include "io/file/input.h"
#include "io/file/output.h"
#include "tests/support/testing.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern const cli_command convert_command;

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static void (*during_write)(void);
static int signal_number;
static volatile sig_atomic_t signals_caught;
static char folder[32], path[64];

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's name */
int __wrap_fsync(int descriptor);
int __wrap_fsync(int descriptor) {
    (void)descriptor;
    if (during_write)
        during_write();
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void signal_the_process(void) {
    (void)kill(getpid(), signal_number);
}

static void *signal_this_thread(void *unused) {
    sigset_t none;
    (void)sigemptyset(&none);
    (void)pthread_sigmask(SIG_SETMASK, &none, NULL);
    (void)raise(signal_number);
    return unused;
}

/* As when it arrives on a thread that another library has started. */
static void signal_another_thread(void) {
    pthread_t other;
    if (pthread_create(&other, NULL, signal_this_thread, NULL) == 0)
        (void)pthread_join(other, NULL);
}

static void count_signal(int number) {
    (void)number;
    signals_caught++;
}

static bool write_by_library(void) {
    during_write = signal_the_process;
    return output_write(path, "new", 3, NULL);
}

static bool write_with_a_handler(void) {
    struct sigaction action = {.sa_handler = count_signal};
    return sigaction(signal_number, &action, NULL) == 0 && write_by_library() && signals_caught;
}

static bool write_by_command(void) {
    during_write = signal_another_thread;
    const char *const words[] = {"examples/archer.graphml", "-o", path};
    return cli_run(&convert_command, (cli_list){words, 3}) == CLI_DONE;
}

/* As work that does not ask whether it was interrupted. */
static bool ignore_a_limited_interrupt(void) {
    cli_route_signals();
    cli_take_interrupts(CLI_INTERRUPTS_HURRY);
    (void)raise(signal_number);
    for (int naps = 0; naps < 60; naps++)
        (void)sleep(1);
    return false;
}

static bool heed_a_limited_interrupt(void) {
    cli_route_signals();
    cli_take_interrupts(CLI_INTERRUPTS_HURRY);
    (void)raise(signal_number);
    cli_take_interrupts(CLI_INTERRUPTS_END);
    (void)raise(SIGALRM);
    return cli_interrupted(NULL);
}

/* The child's status. Its folder must then hold the file with this text, and nothing else. */
static int try_writing(bool (*attempt)(void), int number, const char *expected) {
    (void)snprintf(folder, sizeof folder, "/tmp/geevo-signal-XXXXXX");
    require(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/a.graphml", folder);
    require(output_write(path, "old", 3, NULL));
    signal_number = number;
    const pid_t child = fork();
    require(child >= 0);
    if (!child) {
        (void)signal(number, SIG_DFL);
        _exit(attempt() ? 0 : 1);
    }
    int status = -1;
    text_buffer text = {0};
    require(waitpid(child, &status, 0) == child && input_read(path, &text, NULL));
    assert_string_equal(text_of(&text), expected);
    text_free(&text);
    require(unlink(path) == 0 && rmdir(folder) == 0);
    return status;
}

static void assert_ends_cleanly(bool (*attempt)(void)) {
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        const int status = try_writing(attempt, SIGNALS[i], "old");
        require(WIFSIGNALED(status) && WTERMSIG(status) == SIGNALS[i]);
    }
}

TEST(the_library_leaves_the_old_file_and_no_other) {
    assert_ends_cleanly(write_by_library);
}

TEST(so_does_a_command_whichever_thread_the_signal_arrives_on) {
    assert_ends_cleanly(write_by_command);
}

TEST(a_caller_that_handles_the_signal_gets_both_it_and_the_file) {
    assert_int_equal(try_writing(write_with_a_handler, SIGINT, "new"), 0);
}

TEST(work_that_outlasts_a_limited_interrupt_is_ended_by_it) {
    const int status = try_writing(ignore_a_limited_interrupt, SIGTERM, "old");
    require(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    assert_int_equal(try_writing(heed_a_limited_interrupt, SIGINT, "old"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_leaves_the_old_file_and_no_other),
        cmocka_unit_test(so_does_a_command_whichever_thread_the_signal_arrives_on),
        cmocka_unit_test(a_caller_that_handles_the_signal_gets_both_it_and_the_file),
        cmocka_unit_test(work_that_outlasts_a_limited_interrupt_is_ended_by_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
