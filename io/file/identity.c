#include "io/file/identity.h"

#include "sim/base/path.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

/* A path that is walked from left to right. The root is "". */
typedef struct path_walk {
    char done[PATH_MAX], rest[PATH_MAX];
    int links;
} path_walk;

static void go_up(path_walk *walk) {
    char *slash = strrchr(walk->done, '/');
    if (slash)
        *slash = '\0';
}

/* If `done` ends in a link, takes that off, and puts its target at the start of `rest`. */
static bool follow_link(path_walk *walk) {
    char target[PATH_MAX];
    const ssize_t length = readlink(walk->done, target, sizeof target);
    if (length <= 0)
        return true;
    const size_t rest = strlen(walk->rest) + 1;
    if (++walk->links > MAX_LINKS || (size_t)length + rest > sizeof walk->rest)
        return false;
    memmove(walk->rest + length, walk->rest, rest);
    memcpy(walk->rest, target, (size_t)length);
    if (*target == '/')
        *walk->done = '\0';
    go_up(walk);
    return true;
}

static bool take_part(path_walk *walk) {
    const char *part = walk->rest + strspn(walk->rest, "/");
    const size_t length = strcspn(part, "/");
    const size_t used = strlen(walk->done);
    const bool is_dots = length <= 2 && strspn(part, ".") == length;
    if (used + length + 2 > sizeof walk->done)
        return false;
    if (!is_dots)
        (void)snprintf(walk->done + used, sizeof walk->done - used, "/%.*s", (int)length, part);
    else if (length == 2)
        go_up(walk);
    memmove(walk->rest, part + length, strlen(part + length) + 1);
    return is_dots || follow_link(walk);
}

/* realpath gives up at the first part that is missing. */
static bool resolve(const char *path, path_walk *walk) {
    *walk->done = '\0';
    walk->links = 0;
    if (!*path || strlen(path) >= sizeof walk->rest ||
        (*path != '/' && !getcwd(walk->done, sizeof walk->done)))
        return false;
    if (strcmp(walk->done, "/") == 0)
        go_up(walk);
    memcpy(walk->rest, path, strlen(path) + 1);
    while (*walk->rest)
        if (!take_part(walk))
            return false;
    return true;
}

/* The result points into `walk`, or is `path`. */
static file_identity identify(const char *path, path_walk *walk) {
    struct stat facts;
    const bool is_resolved = resolve(path, walk);
    if (stat(path, &facts) != 0 && !(is_resolved && stat(walk->done, &facts) == 0))
        return (file_identity){.path = is_resolved ? walk->done : NULL};
    if (!S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode))
        return (file_identity){0};
    return (file_identity){is_resolved ? walk->done : path, true, facts.st_dev, facts.st_ino};
}

bool identity_of(const char *path, arena *memory, file_identity *found) {
    path_walk walk;
    *found = identify(path, &walk);
    if (!found->path)
        return true;
    found->path = arena_text(memory, found->path);
    return found->path != NULL;
}

const char *identity_of_folder(const char *file, arena *memory) {
    const char *folder = arena_format(memory, "%.*s.", path_folder_length(file), file);
    file_identity found = {0};
    return folder && identity_of(folder, memory, &found) ? found.path : NULL;
}

const char *identity_within(const char *folder, const char *path) {
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

const char *identity_from(const char *folder, const char *path, arena *memory) {
    char *above = arena_text(memory, folder);
    const char *way = "";
    for (; above && way && *above && !identity_within(above, path);
         way = arena_format(memory, "../%s", way))
        *strrchr(above, '/') = '\0';
    const char *rest = above && way ? identity_within(above, path) : NULL;
    return rest ? arena_format(memory, "%s%s", way, rest) : NULL;
}

bool identity_is_shared(const char *one, const char *other) {
    path_walk walks[2];
    const file_identity a = identify(one, &walks[0]);
    const file_identity b = identify(other, &walks[1]);
    if (a.exists && b.exists)
        return a.device == b.device && a.inode == b.inode;
    return a.path && b.path && strcmp(a.path, b.path) == 0;
}
