/* Compiled once for programs and once for libgeevo.so, each with its own PROGRAMS_FOLDER: the way
 * from the folder that it is installed in to that of our other programs. */
#include "io/process/locate.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The kernel's name for a mapped file is absolute and has no links in it. dladdr's may be relative
 * to a working folder that has changed since. */
static bool add_own_folder(text_buffer *path) {
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps)
        return false;
    const uintmax_t here = (uintptr_t)add_own_folder;
    char *line = NULL;
    size_t size = 0;
    const char *file = NULL;
    while (!file && getline(&line, &size, maps) > 0) {
        char *dash = NULL;
        if (strtoumax(line, &dash, 16) <= here && here < strtoumax(dash + 1, NULL, 16))
            file = strchr(line, '/');
    }
    if (file)
        text_add_slice(path, file, (size_t)(strrchr(file, '/') - file));
    free(line);
    (void)fclose(maps);
    return file != NULL;
}

bool process_locate(const char *name, text_buffer *path) {
    text_buffer beside = {0};
    const bool is_known = add_own_folder(&beside);
    const size_t folder_length = beside.length;
    text_format(&beside, "/%s", name);
    if (access(text_of(&beside), F_OK) == 0)
        text_add(path, text_of(&beside));
    else
        text_format(path, "%.*s/%s/%s", (int)folder_length, text_of(&beside), PROGRAMS_FOLDER,
                    name);
    path->failed |= beside.failed;
    text_free(&beside);
    return is_known;
}
