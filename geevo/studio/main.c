/* geevo-studio: the command `geevo studio`, which serves until it is interrupted. */
#include "geevo/cli/commands/studio.h"
#include "geevo/cli/print.h"
#include "geevo/studio/server/server.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <unistd.h>

extern char **environ;

/* In a process group of its own, so that the Ctrl-C which ends the studio spares the browser. */
static void open_browser(cli_call *call, const char *address) {
    char *const arguments[] = {arena_text(&call->memory, "xdg-open"),
                               arena_text(&call->memory, address), NULL};
    posix_spawn_file_actions_t streams;
    posix_spawnattr_t attributes;
    sigset_t none;
    pid_t child = 0;
    (void)sigemptyset(&none);
    (void)posix_spawn_file_actions_init(&streams);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        (void)posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
    (void)posix_spawnattr_init(&attributes);
    (void)posix_spawnattr_setsigmask(&attributes, &none);
    (void)posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    if (!arguments[0] || !arguments[1] ||
        posix_spawnp(&child, arguments[0], &streams, &attributes, arguments, environ) != 0)
        log_note(call->log, NOWHERE,
                 "xdg-open could not be started; open the address in a browser");
    (void)posix_spawnattr_destroy(&attributes);
    (void)posix_spawn_file_actions_destroy(&streams);
}

/* Only what is named here, and its sheets, may lie outside the folder. */
static bool open_files(cli_call *call, workspace *work) {
    geevo_log *log = folder_log(&work->home);
    bool ok = log || log_no_memory(call->log);
    for (size_t i = 0; ok && i < call->files.count; i++)
        ok = workspace_open(work, call->files.items[i], log);
    work->home.is_starting = false;
    if (ok)
        recovery_restore(work, log);
    log_add_all(call->log, log);
    geevo_log_destroy(log);
    return ok;
}

static void tell_of_unsaved(cli_call *call, const workspace *work) {
    for (size_t i = 0; i < work->documents.count; i++) {
        const document *own = work->documents.items[i];
        if (document_is_unsaved(own) && !json_equal(own->draft, own->saved))
            log_note(call->log, ((location){folder_shown(&work->home, draft_path(own->draft)), 0}),
                     own->kept_at == own->revision
                         ? "its unsaved edits come back when the studio next starts in this folder"
                         : "its unsaved edits could not be kept");
    }
}

static bool serve(cli_call *call, studio *own) {
    sigset_t endings;
    int received = 0;
    (void)sigemptyset(&endings);
    (void)sigaddset(&endings, SIGINT);
    (void)sigaddset(&endings, SIGTERM);
    (void)sigaddset(&endings, SIGHUP);
    (void)pthread_sigmask(SIG_BLOCK, &endings, NULL);
    own->running = jobs_create(&own->work.home);
    server *running = own->running || log_no_memory(call->log)
                          ? server_start(own, (uint16_t)cli_whole(call, &STUDIO_PORT), call->log)
                          : NULL;
    if (running) {
        cli_print_line(call, "%s", server_address(running));
        if (!cli_given(call, &STUDIO_NO_BROWSER))
            open_browser(call, server_address(running));
        log_note(call->log, NOWHERE, "the studio runs until Ctrl-C");
        cli_print_log(call);
        (void)sigwait(&endings, &received);
    }
    /* A second Ctrl-C does not wait for the jobs. */
    (void)pthread_sigmask(SIG_UNBLOCK, &endings, NULL);
    server_stop(running);
    jobs_destroy(own->running);
    return received != 0;
}

static cli_status run(cli_call *call) {
    studio own = {.lock = PTHREAD_MUTEX_INITIALIZER};
    json_object_seed(0);
    const bool ok =
        workspace_init(&own.work, call->log) && open_files(call, &own.work) && serve(call, &own);
    tell_of_unsaved(call, &own.work);
    recovery_end(&own.work);
    workspace_free(&own.work);
    return ok ? CLI_DONE : CLI_BAD;
}

int main(int argc, const char *argv[]) {
    cli_command command = studio_command;
    command.run = run;
    return (int)cli_run(&command, (cli_list){argv + 1, argc > 0 ? (size_t)argc - 1 : 0});
}
