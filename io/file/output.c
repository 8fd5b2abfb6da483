#include "io/file/output.h"

#include "io/file/system.h"
#include "sim/base/memory.h"

#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_NAME_TRIES = 100 };

/* A file that is written beside its target and waits to take its place. */
typedef struct staged {
    const char *target;
    const char *temporary; /* NULL when the file is written straight, or is in place */
} staged;

static bool write_fully(int descriptor, const output_file *file) {
    for (size_t done = 0; done < file->length;) {
        const ssize_t written = write(descriptor, file->bytes + done, file->length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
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

static bool write_straight(const output_file *file) {
    const int named = named_descriptor(file->path);
    if (named >= 0)
        return write_fully(named, file);
    const int descriptor = open(file->path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    return descriptor >= 0 && close_after(descriptor, write_fully(descriptor, file));
}

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* Unlike realpath, this also follows a link to a file that is not there yet. */
static const char *follow_links(const char *path, arena *memory) {
    char next[PATH_MAX];
    for (int links = 0; path && links < MOST_LINKS; links++) {
        const ssize_t length = readlink(path, next, sizeof next);
        if (length <= 0)
            return path;
        path = arena_format(memory, "%.*s%.*s", next[0] == '/' ? 0 : folder_length(path), path,
                            (int)length, next);
    }
    errno = path ? ELOOP : ENOMEM;
    return NULL;
}

static int open_temporary(staged *stage, mode_t mode, arena *memory) {
    static atomic_uint serial;
    for (int tries = 0; tries < MOST_NAME_TRIES; tries++) {
        const char *name =
            arena_format(memory, "%.*s.geevo-%ld-%u.tmp", folder_length(stage->target),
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

static bool stage_file(const output_file *file, staged *stage, arena *memory) {
    struct stat old;
    const bool exists = stat(file->path, &old) == 0;
    if (!exists && (errno != ENOENT || !*file->path))
        return false;
    if (exists && S_ISDIR(old.st_mode)) {
        errno = EISDIR;
        return false;
    }
    if (exists && (!S_ISREG(old.st_mode) || named_descriptor(file->path) >= 0))
        return true;
    if (exists && access(file->path, W_OK) != 0)
        return false;
    stage->target = follow_links(file->path, memory);
    const int descriptor = stage->target ? open_temporary(stage, exists ? 0600 : 0666, memory) : -1;
    if (descriptor < 0)
        return false;
    if (exists)
        (void)inherit_access(descriptor, &old);
    return close_after(descriptor, write_fully(descriptor, file) &&
                                       (fsync(descriptor) == 0 || errno == EINVAL));
}

static bool stage_and_replace(const output_file *files, staged *stages, size_t count, arena *memory,
                              geevo_log *log) {
    for (size_t i = 0; i < count; i++)
        if (!stage_file(&files[i], &stages[i], memory))
            return system_failure(log, files[i].path, "write the file");
    for (size_t i = 0; i < count; i++)
        if (!stages[i].temporary && !write_straight(&files[i]))
            return system_failure(log, files[i].path, "write the file");
    for (size_t i = 0; i < count; i++) {
        if (stages[i].temporary && rename(stages[i].temporary, stages[i].target) != 0)
            return system_failure(log, files[i].path, "replace the file");
        stages[i].temporary = NULL;
    }
    return true;
}

bool output_write_all(const output_file *files, size_t count, geevo_log *log) {
    staged *stages = memory_zeroed(count, sizeof *stages);
    if (!stages)
        return log_no_memory(log);
    arena memory = {0};
    const bool written = stage_and_replace(files, stages, count, &memory, log);
    for (size_t i = 0; i < count; i++)
        if (stages[i].temporary)
            (void)unlink(stages[i].temporary);
    arena_free(&memory);
    free(stages);
    return written;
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
