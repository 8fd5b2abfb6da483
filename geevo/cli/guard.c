#include "geevo/cli/guard.h"

#include "geevo/cli/load.h"
#include "geevo/cli/output.h"
#include "geevo/cli/parse.h"
#include "geevo/scenario/values_cover.h"
#include "io/file/identity.h"
#include "io/file/output.h"
#include "io/file/registry.h"
#include "io/shell/files.h"
#include "sim/model/sheets/expansion.h"

#include <stdlib.h>
#include <string.h>

static const char STANDARD_INPUT[] = "/dev/stdin";
static const char STANDARD_OUTPUT[] = "standard output";
/* The role of a file that no option names. */
static const char PLAIN_INPUT[] = "";

typedef struct cli_guard {
    file_registry files;
    bool has_refused;
} cli_guard;

/* "-o" or "--history". */
static const char *flag_of(cli_call *call, const cli_option *option) {
    const char *flag = option->letter ? arena_format(&call->memory, "-%c", option->letter)
                                      : arena_format(&call->memory, "--%s", option->name);
    return flag ? flag : option->name;
}

static const char *output_role(cli_call *call, const char *output) {
    for (size_t i = 0; i < call->setting_count; i++)
        if (cli_text(call, call->settings[i].option) == output)
            return flag_of(call, call->settings[i].option);
    return "an output";
}

/* The option that names the file, also within the text of a goal that follows a curve. */
static const char *input_role(cli_call *call, const char *path) {
    for (const cli_setting *at = call->settings; at < call->settings + call->setting_count; at++)
        for (size_t i = 0; i < at->count; i++)
            if (at->texts[i] == path ||
                (strcmp(at->option->name, "goal") == 0 && strstr(at->texts[i], "follows") &&
                 strstr(at->texts[i], path)))
                return flag_of(call, at->option);
    return PLAIN_INPUT;
}

static void tell_of_input(const file_use *writer, const file_use *reader, geevo_log *log) {
    text_buffer what = {0};
    if (strcmp(reader->path, STANDARD_INPUT) == 0)
        text_add(&what, "the file that standard input is read from");
    else if (*reader->role)
        text_format(&what, "'%s', which %s reads", reader->path, reader->role);
    else
        text_format(&what, "'%s', which is one of the inputs", reader->path);
    if (strcmp(writer->role, STANDARD_OUTPUT) == 0)
        log_add(log, GEEVO_ERROR, NOWHERE, "standard output goes to %s; send it elsewhere",
                text_of(&what));
    else
        log_add(log, GEEVO_ERROR, (location){writer->path, 0},
                "%s would replace %s; give %s another name", writer->role, text_of(&what),
                writer->role);
    text_free(&what);
}

static void tell_of_outputs(const file_use *later, const file_use *earlier, geevo_log *log) {
    const location where = {later->path, 0};
    if (strcmp(earlier->role, STANDARD_OUTPUT) == 0)
        log_add(log, GEEVO_ERROR, where,
                "%s would replace the file that standard output goes to; give one of them another "
                "name",
                later->role);
    else if (strcmp(later->role, earlier->role) == 0)
        log_add(log, GEEVO_ERROR, where,
                "two results of %s would be written to one file, '%s'; give them different names",
                later->role, earlier->path);
    else
        log_add(log, GEEVO_ERROR, where,
                "%s would replace '%s', which %s writes; give one of them another name",
                later->role, earlier->path, earlier->role);
}

static bool add_use(cli_call *call, file_use use, geevo_log *log) {
    const file_use *clash = NULL;
    if (!registry_add(&call->guard->files, use, &clash))
        return log_no_memory(log);
    if (!clash)
        return true;
    call->guard->has_refused = true;
    if (use.kind == USE_READ)
        tell_of_input(clash, &use, log);
    else if (clash->kind == USE_READ)
        tell_of_input(&use, clash, log);
    else
        tell_of_outputs(&use, clash, log);
    return false;
}

static bool watch_input(void *context, const char *path, geevo_log *log) {
    return add_use(context, (file_use){USE_READ, path, input_role(context, path)}, log);
}

bool guard_start(cli_call *call) {
    call->guard = arena_take(&call->memory, 1, sizeof *call->guard);
    if (!call->guard)
        return log_no_memory(call->log);
    log_watch_inputs(call->log, watch_input, call);
    for (size_t i = 0; i < call->line.files.count; i++)
        if (!add_use(call, (file_use){USE_READ, call->line.files.items[i], "--options"}, call->log))
            return false;
    return call->host->is_library ||
           add_use(call, (file_use){USE_SHARE, "/dev/stdout", STANDARD_OUTPUT}, call->log);
}

void guard_free(cli_call *call) {
    if (call->guard)
        registry_free(&call->guard->files);
}

bool guard_has_refused(const cli_call *call) {
    return call->guard->has_refused;
}

static const char *input_path(const char *path) {
    return cli_is_standard_stream(path) ? STANDARD_INPUT : path;
}

bool guard_input(cli_call *call, const char *path) {
    return watch_input(call, input_path(path), call->log);
}

bool guard_command_line(cli_call *call, const cli_option *option) {
    path_list named = {0};
    bool ok =
        shell_list_files(cli_text(call, option), &call->memory, &named) || log_no_memory(call->log);
    for (size_t i = 0; ok && i < named.count; i++)
        ok = add_use(call, (file_use){USE_READ, named.items[i], flag_of(call, option)}, call->log);
    free(named.items);
    return ok;
}

static bool reserve(cli_call *call, const char *output, const char *path, bool is_update) {
    const use_kind kind = output_is_open_stream(path) || cli_is_folder(path) ? USE_SHARE
                          : is_update                                        ? USE_UPDATE
                                                                             : USE_REPLACE;
    return cli_is_standard_stream(path) ||
           add_use(call, (file_use){kind, path, output_role(call, output)}, call->log);
}

bool guard_reserve(cli_call *call, const char *output, const char *path) {
    return reserve(call, output, path, false);
}

static bool is_file_of(const char *path, const char *input) {
    return input && !cli_is_standard_stream(path) && identity_is_shared(path, input_path(input));
}

static bool is_sheet_of_values(const cli_call *call, const char *path) {
    const cli_list sheets = cli_texts(call, &OPTION_VALUES);
    bool found = false;
    for (size_t i = 0; i < sheets.count; i++)
        found = found || is_file_of(path, sheets.items[i]);
    return found;
}

bool guard_reserve_economy(cli_call *call, const char *output, const char *path,
                           const char *source) {
    return reserve(call, output, path,
                   is_file_of(path, source) || (path == output && is_sheet_of_values(call, path)));
}

bool guard_admit(cli_call *call, const char *output, const char *path) {
    return !guard_has_refused(call) &&
           (registry_take(&call->guard->files, path, output_role(call, output)) ||
            guard_reserve(call, output, path));
}

static bool is_format(const file_format *format, const char *name) {
    return text_same(format->extension, name);
}

static const file_format *own_format(const geevo_economy *economy) {
    return format_named(economy->format == ORIGIN_DOT            ? "dot"
                        : economy->format == ORIGIN_MACHINATIONS ? "xml"
                                                                 : "graphml",
                        NULL);
}

static bool keeps_format(const file_format *format, const geevo_economy *economy) {
    return format->write == own_format(economy)->write ||
           (economy->format == ORIGIN_GRAPHML &&
            (is_format(format, "xml") || is_format(format, "yed.graphml")));
}

const file_format *guard_update_format(cli_call *call, const char *output, const char *path,
                                       const file_format *format, const geevo_economy *economy,
                                       const char *source) {
    const location where = {path, 0};
    if (is_sheet_of_values(call, path) &&
        !(is_format(format, "csv") && values_cover(economy, path, call->log))) {
        log_add(call->log, GEEVO_ERROR, where,
                "%s would replace this sheet, which --values reads, and not keep all that is in "
                "it; give %s another name",
                output_role(call, output), output_role(call, output));
        return NULL;
    }
    economy = economy && economy->expansion ? economy->expansion->template : economy;
    if (!economy || !is_file_of(path, source) || keeps_format(format, economy))
        return format;
    /* No option asked for the other format: the file's extension just doesn't fit its content. */
    if (!is_format(format, "csv") && format == format_of_path(path, NULL) &&
        format == format_of_path(source, NULL)) {
        log_note(call->log, where, "this file keeps its format, %s",
                 own_format(economy)->extension);
        return own_format(economy);
    }
    log_add(call->log, GEEVO_ERROR, where,
            "%s would replace '%s', which is one of the inputs, by a file of another format (%s); "
            "give %s another name",
            output_role(call, output), source, format->extension, output_role(call, output));
    return NULL;
}
