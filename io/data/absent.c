#include "io/data/absent.h"

#include "sim/base/memory.h"
#include "sim/base/path.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

bool absent_name(const nearest *search, location where, geevo_log *log, const char *format, ...) {
    text_buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);
    nearest_hint(search, &message);
    log_add(log, GEEVO_ERROR, where, "%s", message.failed ? "out of memory" : text_of(&message));
    text_free(&message);
    return false;
}

static int is_data_file(const struct dirent *entry) {
    static const char *const ENDINGS[] = {".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".json"};
    const char *ending = strrchr(entry->d_name, '.');
    for (size_t i = 0; ending && i < COUNT_OF(ENDINGS); i++)
        if (text_same(ending, ENDINGS[i]))
            return true;
    return false;
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool absent_file(const char *path, location where, geevo_log *log) {
    const size_t folder_length = (size_t)path_folder_length(path);
    nearest search = {.wanted = path_base(path)};
    char *folder = folder_length ? strndup(path, folder_length) : strdup(".");
    struct dirent **entries = NULL;
    const int count = folder ? scandir(folder, &entries, is_data_file, by_name) : 0;
    for (int i = 0; i < count; i++)
        nearest_offer(&search, entries[i]->d_name);
    (void)absent_name(&search, where, log, "there is no file '%s'", path);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    free(folder);
    return false;
}
