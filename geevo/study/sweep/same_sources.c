/* A record's hash of the economy is of what was read from the files, and a later version may read
 * them differently. Whether two records come from the same files and changes is told here. */
#include "geevo/study/sweep/sweep_record.h"

#include "sim/base/path.h"

#include <string.h>

static const char *text_at(const json_t *list, size_t index) {
    const char *text = json_string_value(json_array_get(list, index));
    return text ? text : "";
}

/* Without its folder, which may differ between machines. It names the member. */
static const char *file_name(const json_t *input) {
    const char *path = json_string_value(json_object_get(input, "file"));
    return path ? path_base(path) : "";
}

/* What came through a pipe has no hash, so it is never known to be the same. */
static bool have_same_inputs(const json_t *one, const json_t *other) {
    const size_t count = json_array_size(one);
    for (size_t i = 0; i < count; i++) {
        const json_t *a = json_array_get(one, i);
        const json_t *b = json_array_get(other, i);
        const json_t *hash = json_object_get(a, "sha256");
        if (!json_is_string(hash) || !json_equal(hash, json_object_get(b, "sha256")) ||
            strcmp(file_name(a), file_name(b)) != 0)
            return false;
    }
    return count && count == json_array_size(other);
}

/* Appends each use of the option as its length and value. */
static void add_values(const json_t *command, const char *option, text_buffer *out) {
    const size_t length = strlen(option);
    text_add(out, option);
    for (size_t i = 0; i < json_array_size(command); i++) {
        const char *word = text_at(command, i);
        if (strncmp(word, option, length) != 0 || (word[length] && word[length] != '='))
            continue;
        const char *value = word[length] ? word + length + 1 : text_at(command, ++i);
        text_format(out, " %zu:%s", strlen(value), value);
    }
}

/* False unless the record is of `geevo sweep`: another client's words need not tell all that it has
 * changed, and neither do those of a join. */
static bool add_changes(const json_t *fields, text_buffer *out) {
    static const char *const OPTIONS[] = {"--set",  "--variant",  "--press",
                                          "--play", "--encoding", "--join"};
    const json_t *shards = json_object_get(fields, "shard_command");
    const json_t *command = shards ? shards : json_object_get(fields, "command");
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++)
        add_values(command, OPTIONS[i], out);
    return !out->failed && strcmp(text_at(command, 0), "geevo") == 0 &&
           strcmp(text_at(command, 1), "sweep") == 0;
}

bool records_have_same_sources(const json_t *one, const json_t *other) {
    text_buffer a = {0};
    text_buffer b = {0};
    const bool same =
        have_same_inputs(json_object_get(one, "inputs"), json_object_get(other, "inputs")) &&
        add_changes(one, &a) && add_changes(other, &b) && strcmp(text_of(&a), text_of(&b)) == 0;
    text_free(&a);
    text_free(&b);
    return same;
}
