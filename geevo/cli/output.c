#include "geevo/cli/output.h"

#include "geevo/cli/guard.h"
#include "geevo/cli/print.h"
#include "io/file/output.h"
#include "sim/base/path.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool cli_is_standard_stream(const char *output) {
    return strcmp(output, "-") == 0;
}

static bool is_existing_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool ends_in_slash(const char *path) {
    return *path && strchr(path, '\0')[-1] == '/';
}

bool cli_is_folder(const char *output) {
    return !cli_is_standard_stream(output) && (ends_in_slash(output) || is_existing_folder(output));
}

/* A folder may be made with all above it; a file needs its folder. Failure is told by errno. */
static bool can_write(char *path, bool is_folder) {
    if (access(path, F_OK) == 0)
        return access(path, W_OK) == 0;
    if (errno != ENOENT)
        return false;
    char *above = dirname(path);
    while (is_folder && access(above, F_OK) != 0 && errno == ENOENT)
        above = dirname(above);
    return access(above, W_OK) == 0;
}

bool cli_check_place(cli_call *call, const char *output, size_t count) {
    const bool is_folder = cli_is_folder(output);
    if (count > 1 && !is_folder)
        return cli_error(call, "%zu files need a folder; end it with a slash: -o %s/", count,
                         cli_is_standard_stream(output) ? "out" : output);
    char *path = arena_text(&call->memory, output);
    if (!path)
        return log_no_memory(call->log);
    return cli_is_standard_stream(output) || can_write(path, is_folder) ||
           log_error(call->log, ((location){output, 0}), "cannot write: %s", strerror(errno));
}

bool cli_check_output(cli_call *call, const char *output, size_t count) {
    return cli_check_place(call, output, count) && guard_reserve(call, output, output);
}

const char *cli_output_name(cli_call *call, const char *output, const char *name) {
    if (!cli_is_folder(output))
        return output;
    const char *last = cli_is_standard_stream(name) ? "stdin.graphml" : path_base(name);
    const char *path =
        arena_format(&call->memory, "%s%s%s", output, ends_in_slash(output) ? "" : "/", last);
    if (!path)
        (void)log_no_memory(call->log);
    return path;
}

bool cli_reserve_in_folder(cli_call *call, const char *output, const char *name) {
    const char *path = cli_output_name(call, output, name);
    return path && (path == output || guard_reserve(call, output, path));
}

bool cli_check_named_output(cli_call *call, const char *output, const char *extension,
                            size_t count) {
    bool ok = cli_check_output(call, output, count);
    for (size_t i = 0; ok && i < count; i++) {
        const char *file = call->files.count ? call->files.items[i] : call->command->name;
        const char *base = cli_is_standard_stream(file) ? "stdin" : path_base(file);
        const char *name =
            arena_format(&call->memory, "%.*s%s", path_stem_length(base), base, extension);
        ok = name ? cli_reserve_in_folder(call, output, name) : log_no_memory(call->log);
    }
    return ok;
}

const char *cli_output_path(cli_call *call, const char *output, const char *name) {
    const char *path = cli_output_name(call, output, name);
    const bool is_ready = path && guard_admit(call, output, path) &&
                          (path == output || output_make_folder(output, call->log));
    return is_ready ? path : NULL;
}

bool cli_spares(cli_call *call, const char *path) {
    const bool spares =
        call->spares_files && !cli_is_standard_stream(path) && output_would_replace(path);
    if (spares)
        log_warning(call->log, ((location){path, 0}),
                    "left as it was, since the search did not finish");
    return spares;
}

bool cli_write_bytes(cli_call *call, const char *path, const char *bytes, size_t length) {
    if (guard_has_refused(call))
        return false;
    if (!cli_is_standard_stream(path))
        return cli_spares(call, path) || output_write(path, bytes, length, call->log);
    cli_print_bytes(call, bytes, length);
    return !call->failed;
}

bool cli_write_buffer(cli_call *call, const char *path, const text_buffer *buffer) {
    return buffer->failed ? log_no_memory(call->log)
                          : cli_write_bytes(call, path, text_of(buffer), buffer->length);
}
