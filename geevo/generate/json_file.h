/* What the readers of constraints and of grammars share: JSON whose faults are told by line. */
#ifndef GEEVO_GENERATE_JSON_FILE_H
#define GEEVO_GENERATE_JSON_FILE_H

#include "geevo/generate/shipped.h"
#include "sim/base/log.h"

#include <jansson.h>

typedef struct json_file {
    const char *name;
    const char *text;
    char *owned_text;
    bool shipped;
    json_t *root;
    geevo_log *log;
} json_file;

/* A file of the shelf by its name, else one from disk. Free it whatever the outcome. */
bool json_file_open(json_file *file, const shelf *shipped, const char *name_or_path,
                    geevo_log *log);
bool json_file_parse(json_file *file, const char *text, const char *name, geevo_log *log);
void json_file_free(json_file *file);

/* Where `value` starts. For true, false and null, pass the value that holds them. */
location json_file_locate(const json_file *file, json_t *value);
#define json_fault(file, value, ...)                                                               \
    log_error((file)->log, json_file_locate(file, value), __VA_ARGS__)

/* The rest check one thing each, and log what is wrong. `what` names the value in messages.
 * A member that is left out keeps its default. */

/* The root's `key` states the format's version, from 1 to `latest`. `version` may be NULL. */
bool json_read_version(const json_file *file, const char *key, size_t latest, size_t *version);
/* A member that came with version 2 is not in a file of version 1. */
bool json_check_newer(const json_file *file, json_t *object, const char *key, size_t version);
/* An object with no keys but `keys`, a list that ends in NULL, and "description". */
bool json_check_object(const json_file *file, json_t *owner, json_t *value, const char *what,
                       const char *const *keys);
bool json_read_flag(const json_file *file, json_t *object, const char *key, bool *flag);
bool json_read_count(const json_file *file, json_t *object, const char *key, size_t max,
                     size_t *count);
bool json_read_text(const json_file *file, json_t *object, const char *key, const char **text);
/* A list of texts. */
bool json_check_names(const json_file *file, json_t *owner, json_t *value, const char *what);
/* Whether it can name a kind: not blank, not very long, and without control characters. */
bool json_is_name(const char *text);

#endif
