#include "geevo/studio/work/folder.h"

#include "io/file/identity.h"
#include "sim/base/path.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LISTED = 200 };

const char *const ECONOMY_EXTENSIONS[] = {".graphml", ".dot", ".gv", ".xml", NULL};
const char *const STUDY_EXTENSIONS[] = {".txt", NULL};

bool folder_open(folder *home, geevo_log *log) {
    file_identity found = {0};
    *home = (folder){.is_starting = true, .encoding = log_encoding(log)};
    if (!identity_of(".", &home->memory, &found) || !found.path)
        return log_error(log, NOWHERE, "the working folder cannot be found");
    home->path = found.path;
    return true;
}

void folder_free(folder *home) {
    free((void *)home->admitted.items);
    arena_free(&home->memory);
}

static bool was_given(const folder *home, const char *identity) {
    for (size_t i = 0; i < home->admitted.count; i++)
        if (strcmp(home->admitted.items[i], identity) == 0)
            return true;
    return false;
}

static bool is_admitted(const folder *home, const char *identity) {
    const char *within = identity_within(home->path, identity);
    return (within && *within != '.' && !strstr(within, "/.")) || was_given(home, identity);
}

const char *folder_admit(folder *home, const char *path, arena *memory, geevo_log *log) {
    file_identity found = {0};
    if (!identity_of(path, memory, &found))
        return (void)log_no_memory(log), NULL;
    if (found.path && (home->is_starting ? was_given : is_admitted)(home, found.path))
        return found.path;
    if (!found.path || !home->is_starting)
        return (void)log_error(log, ((location){path, 0}),
                               "the studio keeps to the files that it was started with, and to "
                               "plain ones below its folder that are not hidden"),
               NULL;
    const char *kept = arena_text(&home->memory, found.path);
    return kept && LIST_PUSH(home->admitted, kept) ? kept : ((void)log_no_memory(log), NULL);
}

static bool admits(void *home, const char *path, geevo_log *log) {
    arena memory = {0};
    const bool is_allowed = folder_admit(home, path, &memory, log) != NULL;
    arena_free(&memory);
    return is_allowed;
}

bool folder_may_write(folder *home, const char *identity, geevo_log *log) {
    static const char *const SHEETS[] = {".csv", ".tsv", ".json", ".xlsx", NULL};
    return admits(home, identity, log) &&
           (was_given(home, identity) || path_has_extension(identity, ECONOMY_EXTENSIONS) ||
            path_has_extension(identity, SHEETS) ||
            log_error(log, ((location){identity, 0}),
                      "the studio writes sheets that are named .csv, .tsv, .json or .xlsx"));
}

geevo_log *folder_log(folder *home) {
    geevo_log *log = geevo_log_create();
    if (log)
        log_watch_inputs(log, admits, home);
    if (log && home->encoding)
        log_keep_encoding(log, home->encoding);
    return log;
}

const char *folder_shown(const folder *home, const char *path) {
    const char *within = path ? identity_within(home->path, path) : NULL;
    return within ? within : path;
}

void folder_list(const folder *home, json_document *out, json_t *array) {
    static const char *const LEVELS[] = {"*.*", "*/*.*"};
    for (size_t level = 0; level < COUNT_OF(LEVELS); level++) {
        glob_t found = {0};
        (void)glob(LEVELS[level], 0, NULL, &found);
        for (size_t i = 0; i < found.gl_pathc && json_array_size(array) < MAX_LISTED; i++) {
            const char *path = found.gl_pathv[i];
            arena memory = {0};
            file_identity own = {0};
            if ((path_has_extension(path, ECONOMY_EXTENSIONS) ||
                 path_has_extension(path, STUDY_EXTENSIONS)) &&
                identity_of(path, &memory, &own) && own.path && is_admitted(home, own.path))
                json_add_text(out, array, NULL, path);
            arena_free(&memory);
        }
        globfree(&found);
    }
}

bool path_has_extension(const char *path, const char *const *extensions) {
    while (*extensions && !text_same(path_extension(path), *extensions))
        extensions++;
    return *extensions != NULL;
}
