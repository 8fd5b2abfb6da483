#include "geevo/generate/json_file.h"

#include "io/file/input.h"
#include "sim/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_BYTES = 1 << 20, MAX_NAME_BYTES = 100 };

/* What people put into JSON that it does not allow, told from the text where the parser stopped. */
static const char *syntax_hint(const char *text, const json_error_t *error) {
    const size_t length = strlen(text);
    const size_t stop = (size_t)error->position < length ? (size_t)error->position : length;
    if (json_error_code(error) == json_error_duplicate_key)
        return "keep one of them";
    if (json_error_code(error) == json_error_premature_end_of_input)
        return "the file ends too early";
    switch (stop ? text[stop - 1] : 0) {
    case '/':
    case '#': return "JSON has no comments, so use a \"description\"";
    case '`': return "remove the Markdown fence around it";
    case '\'': return "JSON takes only double quotes";
    case ']':
    case '}': return "look for a comma before the bracket, or a bracket of the wrong kind";
    default: return "look for a missing comma, or for quotes that are missing or curly";
    }
}

bool json_file_parse(json_file *file, const char *text, const char *name, geevo_log *log) {
    json_error_t error;
    *file = (json_file){.name = name, .text = text, .log = log};
    if (strnlen(text, MAX_BYTES + 1) > MAX_BYTES)
        return log_error(log, ((location){name, 0}), "larger than 1 MB, which is the limit");
    file->root = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (file->root)
        return true;
    const location where = {name, error.line > 0 ? (size_t)error.line : 0};
    return log_error(log, where, "not valid JSON: %s; %s", error.text, syntax_hint(text, &error));
}

static bool refuse_name(const shelf *shipped, const char *name, geevo_log *log) {
    text_buffer names = {0};
    for (size_t i = 0; i < shipped->count; i++)
        text_format(&names, "%s%s", i ? ", " : "", shipped->files[i].name);
    (void)log_error(log, NOWHERE, "'%s' is neither a file nor a shipped %s; those are %s", name,
                    shipped->noun, text_of(&names));
    text_free(&names);
    return false;
}

bool json_file_open(json_file *file, const shelf *shipped, const char *name_or_path,
                    geevo_log *log) {
    const shipped_file *found = shelf_find(shipped, name_or_path);
    text_buffer text = {0};
    bool opened = false;
    *file = (json_file){0};
    if (found)
        opened = json_file_parse(file, found->text, found->name, log);
    else if (!strpbrk(name_or_path, "./") && access(name_or_path, F_OK) != 0)
        opened = refuse_name(shipped, name_or_path, log);
    else if (input_read_text(name_or_path, &text, log))
        opened = json_file_parse(file, text_of(&text), name_or_path, log);
    file->owned_text = text.bytes;
    file->shipped = found != NULL;
    return opened;
}

void json_file_free(json_file *file) {
    json_decref(file->root);
    free(file->owned_text);
    *file = (json_file){0};
}

/* Counts the keys and values that are written before `wanted`. */
static bool count_before(json_t *value, const json_t *wanted, size_t *count) {
    if (value == wanted)
        return true;
    ++*count;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (count_before(json_array_get(value, i), wanted, count))
            return true;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        ++*count;
        if (count_before(json_object_iter_value(at), wanted, count))
            return true;
    }
    return false;
}

#define SEPARATORS " \t\r\n,:]}"

/* Moves past a text, a word, a number or an opening bracket of valid JSON. */
static const char *skip_token(const char *at) {
    if (*at == '[' || *at == '{')
        return at + 1;
    if (*at != '"')
        return at + strcspn(at, SEPARATORS);
    for (at++; *at != '"'; at++)
        at += *at == '\\';
    return at + 1;
}

/* jansson keeps no lines, but it keeps the order, so the nth value is the nth in the text. */
location json_file_locate(const json_file *file, json_t *value) {
    size_t before = 0;
    if (!value || !count_before(file->root, value, &before))
        before = 0;
    const char *at = file->text + strspn(file->text, SEPARATORS);
    for (; before > 0; before--) {
        at = skip_token(at);
        at += strspn(at, SEPARATORS);
    }
    return (location){file->name, input_line_at(file->text, (size_t)(at - file->text))};
}

/* The value to report a fault at. In jansson, true, false and null are each one shared object with
 * no place of its own, so their owner stands in. */
static json_t *blamed(json_t *owner, json_t *value) {
    return !value || json_is_boolean(value) || json_is_null(value) ? owner : value;
}

bool json_read_version(const json_file *file, const char *key, size_t latest, size_t *version) {
    json_t *written = json_object_get(file->root, key);
    const double number = json_number_value(written);
    if (!written)
        return json_fault(file, file->root,
                          "this file must be an object that starts with \"%s\": %zu", key, latest);
    if (number > (double)latest)
        return json_fault(file, written, "\"%s\" is %g, but this GEEvo reads only %sversion %zu",
                          key, number, latest > 1 ? "up to " : "", latest);
    if (number < 1 || number != floor(number))
        return json_fault(file, blamed(file->root, written),
                          "\"%s\" must be the number 1%s, without quotes", key,
                          latest > 1 ? " or 2" : "");
    if (version)
        *version = (size_t)number;
    return true;
}

bool json_check_newer(const json_file *file, json_t *object, const char *key, size_t version) {
    json_t *value = json_object_get(object, key);
    return !value || version > 1 ||
           json_fault(file, blamed(object, value),
                      "\"%s\" came with version 2 of the format; state that at the top", key);
}

static bool check_key(const json_file *file, json_t *object, const char *key, const char *what,
                      const char *const *keys) {
    if (strcmp(key, "description") == 0)
        return true;
    for (size_t i = 0; keys[i]; i++)
        if (strcmp(key, keys[i]) == 0)
            return true;
    text_buffer known = {0};
    for (size_t i = 0; keys[i]; i++)
        text_format(&known, "%s\"%s\"", i ? ", " : "", keys[i]);
    (void)json_fault(file, blamed(object, json_object_get(object, key)),
                     "%s has no \"%.100s\"; it takes %s", what, key, text_of(&known));
    text_free(&known);
    return false;
}

bool json_check_object(const json_file *file, json_t *owner, json_t *value, const char *what,
                       const char *const *keys) {
    if (!json_is_object(value))
        return json_fault(file, blamed(owner, value), "%s must be an object, such as {\"%s\": ...}",
                          what, keys[0]);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (!check_key(file, value, json_object_iter_key(at), what, keys))
            return false;
    return true;
}

bool json_read_flag(const json_file *file, json_t *object, const char *key, bool *flag) {
    json_t *value = json_object_get(object, key);
    if (value && !json_is_boolean(value))
        return json_fault(file, blamed(object, value),
                          "\"%s\" must be true or false, without quotes", key);
    if (value)
        *flag = json_is_true(value);
    return true;
}

bool json_read_count(const json_file *file, json_t *object, const char *key, size_t max,
                     size_t *count) {
    json_t *value = json_object_get(object, key);
    const double number = json_number_value(value);
    if (value &&
        (!json_is_number(value) || number < 0 || number > (double)max || number != floor(number)))
        return json_fault(file, blamed(object, value),
                          "\"%s\" must be a whole number from 0 to %zu, without quotes", key, max);
    if (value)
        *count = (size_t)number;
    return true;
}

bool json_read_text(const json_file *file, json_t *object, const char *key, const char **text) {
    json_t *value = json_object_get(object, key);
    if (value && !json_is_string(value))
        return json_fault(file, blamed(object, value), "\"%s\" must be a text in quotes", key);
    if (value)
        *text = json_string_value(value);
    return true;
}

bool json_check_names(const json_file *file, json_t *owner, json_t *value, const char *what) {
    bool names = json_is_array(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        names = names && json_is_string(json_array_get(value, i));
    return names || json_fault(file, blamed(owner, value),
                               "%s must be a list of names, such as [\"a\", \"b\"]", what);
}

bool json_is_name(const char *text) {
    const char *trimmed = text;
    if (!text || strlen(text) > MAX_NAME_BYTES || text_trim(&trimmed) == 0)
        return false;
    for (; *text; text++)
        if ((unsigned char)*text < ' ')
            return false;
    return true;
}
