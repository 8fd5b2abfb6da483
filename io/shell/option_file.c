#include "io/shell/option_file.h"

#include "io/file/identity.h"
#include "io/file/input.h"
#include "sim/base/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char OPTION[] = "--options";
static const char *const RUNS_CODE[] = {"--fitness", "--fitness-command", NULL};
static const char *const OUTPUTS[] = {"-o",        "--output",  "--report", "--plot",
                                      "--history", "--per-run", NULL};
/* These take a file, or the name of one that is built in. */
static const char *const NAMES_OR_FILES[] = {"--constraints", "--grammar", NULL};
static const char *const GOALS[] = {"--goal", "--expect", NULL};

typedef struct reader {
    option_words *out;
    option_is_path *is_path;
    const void *context;
    arena *memory;
    geevo_log *log;
    location where;
    const char *folder; /* empty, or ending in a slash */
} reader;

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

static bool add_word(const reader *in, const char *word) {
    return (word && LIST_PUSH(in->out->words, word) && LIST_PUSH(in->out->places, in->where)) ||
           log_no_memory(in->log);
}

static char *trimmed(const reader *in, const char *text) {
    const size_t length = text_trim(&text);
    return arena_slice(in->memory, text, length);
}

/* A '#' within a word or a quoted name is part of it. */
static void cut_comment(char *line) {
    bool is_quoted = false;
    bool starts_word = true;
    for (const char *at = line; *at;) {
        if (*at == '#' && starts_word && !is_quoted) {
            line[at - line] = '\0';
            return;
        }
        is_quoted ^= *at == '"';
        starts_word = text_is_space(text_next(&at));
    }
}

/* What is pasted from a command line keeps the shell's quotes. */
static const char *unquoted(char *value, const char *quotes) {
    char *end = *value && strchr(quotes, *value) ? strchr(value + 1, *value) : NULL;
    if (!end || end[1])
        return value;
    *end = '\0';
    return value + 1;
}

static const char *from_folder(const reader *in, const char *path) {
    return !*path || *path == '/' || strcmp(path, "-") == 0
               ? path
               : arena_format(in->memory, "%s%s", in->folder, path);
}

/* In "gold follows curve.csv". After an operator, the word is the name of a node. */
static const char *with_curve_from_folder(const reader *in, const char *goal) {
    for (const char *at = strchr(goal, ' '); at; at = strchr(at + 1, ' ')) {
        const char *path = text_after(at, " follows ");
        const char *before = at;
        while (before > goal && before[-1] == ' ')
            before--;
        if (!path || before == goal || strchr("+-*/^<>=(,?:", before[-1]))
            continue;
        path += strspn(path, " \t");
        path += *path == '"';
        return *path == '/' ? goal
                            : arena_format(in->memory, "%.*s%s%s", (int)(path - goal), goal,
                                           in->folder, path);
    }
    return goal;
}

static bool check_output(const reader *in, const char *name, const char *path) {
    file_identity folder;
    file_identity output;
    if (!*path || strcmp(path, "-") == 0)
        return true;
    if (!identity_of(*in->folder ? in->folder : ".", in->memory, &folder) ||
        !identity_of(path, in->memory, &output))
        return log_no_memory(in->log);
    const bool is_inside =
        folder.path && output.path &&
        (strcmp(folder.path, output.path) == 0 || identity_within(folder.path, output.path));
    return is_inside ||
           log_error(in->log, in->where,
                     "a study file writes only within its own folder, and '%s' is outside; give %s "
                     "on the command line",
                     path, name);
}

static bool check_option(const reader *in, const char *name, const char *value) {
    if (is_among(name, RUNS_CODE))
        return log_error(in->log, in->where,
                         "%s runs code, which a study file may not; give it on the command line",
                         name);
    if (strcmp(name, OPTION) == 0)
        return log_error(in->log, in->where,
                         "a study file cannot name another; repeat %s on the command line", name);
    if (strcmp(name, "--") == 0 || (name[1] != '-' && strlen(name) > 2))
        return log_error(
            in->log, in->where,
            "'%s' is no option; a name follows two dashes, and a value follows a space", name);
    const char *next = strncmp(value, "--", 2) == 0 ? value : strstr(value, " --");
    next = next ? next + strspn(next, " ") : NULL;
    return !next || !isalpha((unsigned char)next[2]) ||
           log_error(in->log, in->where, "a line holds one option; move '%s' to the next", next);
}

static const char *placed_value(const reader *in, const char *name, char *text) {
    if (!in->is_path(in->context, name)) {
        const char *value = unquoted(text, "'");
        return is_among(name, GOALS) ? with_curve_from_folder(in, value) : value;
    }
    const char *value = unquoted(text, "'\"");
    const char *path = from_folder(in, value);
    const bool is_name =
        path && is_among(name, NAMES_OR_FILES) && !strpbrk(value, "./") && access(path, F_OK) != 0;
    return is_name ? value : path;
}

static bool add_option(const reader *in, const char *line) {
    const char *end = line;
    for (const char *at = line; *at && *at != '=' && !text_is_space(text_next(&at));)
        end = at;
    const char *name = arena_slice(in->memory, line, (size_t)(end - line));
    char *text = trimmed(in, end + (*end == '='));
    if (!name || !text)
        return log_no_memory(in->log);
    if (!check_option(in, name, text))
        return false;
    if (!*end)
        return add_word(in, name);
    const char *value = placed_value(in, name, text);
    if (value && is_among(name, OUTPUTS) && !check_output(in, name, value))
        return false;
    return add_word(in, value ? arena_format(in->memory, "%s=%s", name, value) : NULL);
}

static bool add_line(const reader *in, const char *start, size_t length) {
    char *line = arena_slice(in->memory, start, length);
    if (line)
        cut_comment(line);
    line = line ? trimmed(in, line) : NULL;
    if (!line || !*line)
        return line || log_no_memory(in->log);
    if (line[0] == '-' && line[1])
        return add_option(in, line);
    const char *file = unquoted(line, "'\"");
    /* As a word of the command line, it would be taken for an option. */
    if (file[0] == '-' && file[1])
        return log_error(in->log, in->where, "write an option without quotes around it");
    const char *path = from_folder(in, file);
    if (path && strcmp(path, "-") != 0 && access(path, F_OK) != 0)
        return log_error(in->log, in->where,
                         "there is no file '%s'; a line holds an input file, or an option that "
                         "starts with --",
                         path);
    return add_word(in, path);
}

static bool add_file(reader in, const char *path) {
    path = strcmp(path, "-") == 0 ? "/dev/stdin" : path;
    /* A pipe has no folder. */
    const int folder =
        strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 || strcmp(path, "/dev/stdin") == 0
            ? 0
            : path_folder_length(path);
    in.folder = arena_format(in.memory, "%s%.*s", folder && *path == '-' ? "./" : "", folder, path);
    in.where.file = path;
    if (!in.folder || !LIST_PUSH(in.out->files, path))
        return log_no_memory(in.log);
    text_buffer text = {0};
    bool ok = input_read_text(path, &text, in.log);
    for (const char *at = text_of(&text); ok && *at;) {
        const size_t length = strcspn(at, "\n");
        in.where.line++;
        ok = add_line(&in, at, length);
        at += length + (at[length] != '\0');
    }
    text_free(&text);
    return ok;
}

bool option_words_expand(option_words *out, const char *const *typed, size_t count,
                         option_is_path *is_path, const void *context, arena *memory,
                         geevo_log *log) {
    const reader in = {out, is_path, context, memory, log, NOWHERE, ""};
    bool ok = true;
    bool are_options = true;
    for (size_t i = 0; ok && i < count; i++) {
        are_options &= strcmp(typed[i], "--") != 0;
        const bool is_ours = are_options && strncmp(typed[i], OPTION, strlen(OPTION)) == 0;
        const char *rest = is_ours ? typed[i] + strlen(OPTION) : "-";
        if (rest[0] == '=' && rest[1])
            ok = add_file(in, rest + 1);
        else if (!*rest && i + 1 < count && *typed[i + 1] && strncmp(typed[i + 1], "--", 2) != 0)
            ok = add_file(in, typed[++i]);
        else
            ok = add_word(&in, typed[i]);
    }
    return ok;
}

static bool quotes(const char *message, const char *value) {
    const size_t length = strlen(value);
    for (const char *at = strchr(message, '\''); at; at = strchr(at + 1, '\''))
        if (strncmp(at + 1, value, length) == 0 && at[1 + length] == '\'')
            return true;
    return false;
}

location option_words_blame(const option_words *line, const char *message) {
    location found = NOWHERE;
    size_t count = 0;
    for (size_t i = 0; i < line->places.count; i++) {
        const char *word = line->words.items[i];
        const char *equals = *word == '-' ? strchr(word, '=') : NULL;
        if (quotes(message, equals ? equals + 1 : word)) {
            found = line->places.items[i];
            count++;
        }
    }
    return count == 1 ? found : NOWHERE;
}

void option_words_free(option_words *line) {
    free((void *)line->words.items);
    free(line->places.items);
    free((void *)line->files.items);
    *line = (option_words){0};
}
