#include "sim/base/path.h"

#include <string.h>

const char *path_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int path_folder_length(const char *path) {
    return (int)(path_base(path) - path);
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_base(path), '.');
    return dot ? dot : path + strlen(path);
}

int path_stem_length(const char *path) {
    const char *base = path_base(path);
    return *base ? (int)(path_extension(base + 1) - base) : 0;
}
