#include "io/file/output.h"

#include "io/file/system.h"
#include "sim/base/memory.h"
#include "sim/base/path.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_NAME_TRIES = 100 };

/* What users, terminals, job schedulers and limits end a process with. */
static const int ENDING_SIGNALS[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGALRM,
                                     SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};

/* A file that is written beside its target and waits to take its place. */
typedef struct staged_file {
    const char *target;    /* NULL when the file is written straight */
    const char *temporary; /* NULL while there is none */
    bool exists;
    struct stat old;
} staged_file;

typedef enum write_status { WRITE_DONE, WRITE_FAILED, WRITE_INTERRUPTED } write_status;

typedef struct write_job {
    const output_file *files;
    staged_file *stages;
    size_t count;
    geevo_log *log;
    arena memory;
    output_piece_maker *make; /* of the one file, in place of its bytes; or NULL */
    void *context;
    bool stops_for_signal;
    write_status cut; /* by the maker or by a signal; else WRITE_DONE */
} write_job;

static bool write_fully(int descriptor, const output_file *file) {
    for (size_t done = 0; done < file->length;) {
        const ssize_t written = write(descriptor, file->bytes + done, file->length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

static bool is_signal_waiting(void) {
    sigset_t waiting;
    if (sigpending(&waiting) != 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++)
        if (sigismember(&waiting, ENDING_SIGNALS[i]) == 1)
            return true;
    return false;
}

static bool write_contents(write_job *job, int descriptor, const output_file *file) {
    if (!job->make)
        return write_fully(descriptor, file);
    text_buffer piece = {0};
    bool ok = true;
    for (uint64_t index = 0; ok && (!index || piece.length); index++) {
        text_clear(&piece);
        job->cut = job->stops_for_signal && is_signal_waiting() ? WRITE_INTERRUPTED
                   : job->make(job->context, index, &piece)     ? WRITE_DONE
                                                                : WRITE_FAILED;
        ok = job->cut == WRITE_DONE &&
             write_fully(descriptor, &(output_file){file->path, piece.bytes, piece.length});
    }
    text_free(&piece);
    return ok;
}

static write_status failure(const write_job *job, const output_file *file) {
    if (job->cut == WRITE_DONE)
        (void)system_failure(job->log, file->path, "write the file");
    return job->cut == WRITE_DONE ? WRITE_FAILED : job->cut;
}

/* Closes in any case, and keeps the errno of the first failure. */
static bool close_after(int descriptor, bool written) {
    const int cause = errno;
    const bool closed = close(descriptor) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

/* The descriptor that a name such as /dev/stdout stands for, or -1. It may lead to a plain file,
 * which must then be neither replaced nor opened afresh. */
static int named_descriptor(const char *path) {
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (strncmp(path, folders[i], strlen(folders[i])) == 0 &&
            !strchr(path + strlen(folders[i]), '/'))
            return (int)strtol(path + strlen(folders[i]), NULL, 10);
    if (strcmp(path, "/dev/stdout") == 0)
        return STDOUT_FILENO;
    return strcmp(path, "/dev/stderr") == 0 ? STDERR_FILENO : -1;
}

bool output_is_open_stream(const char *path) {
    return named_descriptor(path) >= 0;
}

bool output_would_replace(const char *path) {
    struct stat facts;
    return !output_is_open_stream(path) && stat(path, &facts) == 0 && S_ISREG(facts.st_mode) &&
           facts.st_size > 0;
}

static bool write_straight(write_job *job, const output_file *file) {
    const int named = named_descriptor(file->path);
    if (named >= 0)
        return write_contents(job, named, file);
    const int descriptor = open(file->path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    return descriptor >= 0 && close_after(descriptor, write_contents(job, descriptor, file));
}

/* Unlike realpath, this also follows a link to a file that is not there yet. */
static const char *follow_links(const char *path, arena *memory) {
    char next[PATH_MAX];
    for (int links = 0; path && links < MAX_LINKS; links++) {
        const ssize_t length = readlink(path, next, sizeof next);
        if (length <= 0)
            return path;
        path = arena_format(memory, "%.*s%.*s", next[0] == '/' ? 0 : path_folder_length(path), path,
                            (int)length, next);
    }
    errno = path ? ELOOP : ENOMEM;
    return NULL;
}

static int open_temporary(staged_file *stage, mode_t mode, arena *memory) {
    static atomic_uint serial;
    for (int tries = 0; tries < MAX_NAME_TRIES; tries++) {
        const char *name =
            arena_format(memory, "%.*s.geevo-%ld-%u.tmp", path_folder_length(stage->target),
                         stage->target, (long)getpid(), atomic_fetch_add(&serial, 1));
        if (!name)
            return -1;
        const int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0)
            stage->temporary = name;
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

/* Not every user may give a file away and not every disk has modes, so these may fail. */
static bool inherit_access(int descriptor, const struct stat *old) {
    const bool owned = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                       fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    return fchmod(descriptor, old->st_mode & 0777) == 0 && owned;
}

static bool find_target(const char *path, staged_file *stage, arena *memory) {
    stage->exists = stat(path, &stage->old) == 0;
    if (!stage->exists && (errno != ENOENT || !*path))
        return false;
    if (stage->exists && S_ISDIR(stage->old.st_mode)) {
        errno = EISDIR;
        return false;
    }
    if (stage->exists && (!S_ISREG(stage->old.st_mode) || output_is_open_stream(path)))
        return true;
    if (stage->exists && access(path, W_OK) != 0)
        return false;
    stage->target = follow_links(path, memory);
    return stage->target != NULL;
}

static bool stage_file(write_job *job, const output_file *file, staged_file *stage) {
    const int descriptor = open_temporary(stage, stage->exists ? 0600 : 0666, &job->memory);
    if (descriptor < 0)
        return false;
    if (stage->exists)
        (void)inherit_access(descriptor, &stage->old);
    return close_after(descriptor, write_contents(job, descriptor, file) &&
                                       (fsync(descriptor) == 0 || errno == EINVAL));
}

static write_status stage_and_replace(write_job *job) {
    for (size_t i = 0; i < job->count; i++) {
        if (job->stages[i].target && !stage_file(job, &job->files[i], &job->stages[i]))
            return failure(job, &job->files[i]);
        if (job->stops_for_signal && is_signal_waiting())
            return WRITE_INTERRUPTED;
    }
    for (size_t i = 0; i < job->count; i++) {
        staged_file *stage = &job->stages[i];
        if (stage->temporary && rename(stage->temporary, stage->target) != 0)
            return (void)system_failure(job->log, job->files[i].path, "replace the file"),
                   WRITE_FAILED;
        stage->temporary = NULL;
    }
    return WRITE_DONE;
}

static write_status replace_with_signals_held(write_job *job, bool stops_for_signal) {
    sigset_t held;
    sigset_t before;
    (void)sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++)
        (void)sigaddset(&held, ENDING_SIGNALS[i]);
    (void)pthread_sigmask(SIG_BLOCK, &held, &before);
    job->stops_for_signal = stops_for_signal;
    job->cut = WRITE_DONE;
    const write_status status = stage_and_replace(job);
    for (staged_file *stage = job->stages; stage < job->stages + job->count; stage++) {
        if (stage->temporary)
            (void)unlink(stage->temporary);
        stage->temporary = NULL;
    }
    (void)pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status;
}

static bool write_files(write_job *job) {
    for (size_t i = 0; i < job->count; i++)
        if (!find_target(job->files[i].path, &job->stages[i], &job->memory))
            return system_failure(job->log, job->files[i].path, "write the file");
    /* A pipe may keep us waiting for ever, so these go before any signal is held. */
    for (size_t i = 0; i < job->count; i++)
        if (!job->stages[i].target && !write_straight(job, &job->files[i]))
            return (void)failure(job, &job->files[i]), false;
    const write_status status = replace_with_signals_held(job, true);
    /* If the signal did not end the process, the files are written after all. */
    return status == WRITE_DONE ||
           (status == WRITE_INTERRUPTED && replace_with_signals_held(job, false) == WRITE_DONE);
}

static bool run_job(write_job job) {
    job.stages = memory_zeroed(job.count, sizeof(staged_file));
    const bool written = job.stages ? write_files(&job) : log_no_memory(job.log);
    arena_free(&job.memory);
    free(job.stages);
    return written;
}

bool output_write_all(const output_file *files, size_t count, geevo_log *log) {
    return run_job((write_job){.files = files, .count = count, .log = log});
}

bool output_write_pieces(const char *path, output_piece_maker *make, void *context,
                         geevo_log *log) {
    const output_file file = {.path = path};
    return run_job(
        (write_job){.files = &file, .count = 1, .log = log, .make = make, .context = context});
}

bool output_write(const char *path, const char *bytes, size_t length, geevo_log *log) {
    const output_file file = {path, bytes, length};
    return output_write_all(&file, 1, log);
}

static bool make_one_folder(const char *path) {
    struct stat found;
    if (mkdir(path, 0777) == 0)
        return true;
    const int cause = errno;
    if (stat(path, &found) == 0 && S_ISDIR(found.st_mode))
        return true;
    errno = cause == EEXIST ? ENOTDIR : cause;
    return false;
}

bool output_make_folder(const char *path, geevo_log *log) {
    char *part = strdup(path);
    if (!part)
        return log_no_memory(log);
    bool made = true;
    for (size_t end = 1; made && part[end - 1]; end++)
        if (part[end] == '/') {
            part[end] = '\0';
            made = make_one_folder(part);
            part[end] = '/';
        }
    made = (made && make_one_folder(path)) || system_failure(log, path, "make the folder");
    free(part);
    return made;
}
