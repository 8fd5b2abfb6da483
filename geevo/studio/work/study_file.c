/* The study, to and from the file that `geevo balance --options` runs. */
#include "geevo/studio/work/study.h"

#include "io/file/identity.h"
#include "io/file/input.h"
#include "io/file/output.h"
#include "io/shell/option_file.h"
#include "io/shell/word.h"
#include "sim/base/path.h"

#include <string.h>

/* All that a study may hold. None names a file to write or code to run. */
static const char *const OPTIONS[] = {"steps",       "play",   "seed",       "measure",   "goal",
                                      "vary",        "lock",   "keep-order", "tolerance", "round",
                                      "max-changes", "effort", "time-limit"};
static const char FIRST_LINE[] = "# A study for: geevo balance --options";

static bool is_option(const char *name, size_t length) {
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++)
        if (strlen(OPTIONS[i]) == length && strncmp(OPTIONS[i], name, length) == 0)
            return true;
    return false;
}

/* A second line would be an option of its own. */
static bool is_value(const json_t *value) {
    const char *text = json_string_value(value);
    return text && *text && strcspn(text, "\n\r") == json_string_length(value);
}

bool study_replace(workspace *work, json_t *study, geevo_log *log) {
    const char *name = "";
    json_t *values = NULL;
    if (!json_is_object(study))
        return log_error(log, NOWHERE, "the study is missing");
    json_object_foreach(study, name, values) {
        bool ok = is_option(name, strlen(name)) && json_is_array(values);
        for (size_t i = 0; ok && i < json_array_size(values); i++)
            ok = is_value(json_array_get(values, i));
        if (!ok)
            return log_error(log, NOWHERE, "a study cannot hold this '%s'", name);
    }
    json_replace(&work->study, json_incref(study));
    work->study_version = ++work->version;
    work->is_study_unsaved = json_array_size(json_object_get(study, "goal")) ||
                             json_array_size(json_object_get(study, "measure"));
    return true;
}

bool handle_study(request *r) {
    return study_replace(r->work, json_object_get(r->in, "study"), r->log);
}

static bool takes_no_path(const void *context, const char *typed) {
    (void)context, (void)typed;
    return false;
}

static bool take_option(json_t *study, const char *word, location where, geevo_log *log) {
    const char *name = word + strspn(word, "-");
    const size_t length = strcspn(name, "=");
    if (!name[length] || !is_option(name, length)) {
        log_warning(log, where, "the studio leaves out %.*s", (int)(name + length - word), word);
        return true;
    }
    if (!json_object_getn(study, name, length))
        (void)json_object_setn_new(study, name, length, json_array());
    return !json_array_append_new(json_object_getn(study, name, length),
                                  json_string(name + length + 1)) ||
           log_no_memory(log);
}

bool study_open(workspace *work, const char *path, geevo_log *log) {
    option_words line = {0};
    arena memory = {0};
    json_t *study = json_object();
    bool ok = option_words_expand(&line, (const char *[]){"--options", path}, 2, takes_no_path,
                                  NULL, &memory, log);
    for (size_t i = 0; ok && i < line.words.count; i++) {
        const char *word = line.words.items[i];
        if (*word == '-')
            ok = take_option(study, word, line.places.items[i], log);
        else if (path_has_extension(word, ECONOMY_EXTENSIONS))
            ok = workspace_open(work, word, log);
        else
            ok = log_error(log, line.places.items[i], "'%s' is not named like an economy", word);
    }
    ok = ok && study_replace(work, study, log);
    work->is_study_unsaved &= !ok;
    json_decref(study);
    option_words_free(&line);
    arena_free(&memory);
    return ok;
}

static bool add_economies(request *r, const char *path, text_buffer *text) {
    json_t *drafts = request_drafts(r);
    const char *parent = identity_of_folder(path, &r->memory);
    bool ok = drafts && (parent || log_no_memory(r->log));
    for (size_t i = 0; ok && i < json_array_size(drafts); i++) {
        const char *file = draft_path(drafts_at(drafts, i));
        const char *way = identity_from(parent, file, &r->memory);
        if (!way || strpbrk(way, "\"\r\n"))
            ok = log_error(r->log, ((location){file, 0}), "a study file cannot hold this name");
        else
            text_format(text, strchr(way, '#') || *way == '-' ? "\"./%s\"\n" : "%s\n", way);
    }
    json_decref(drafts);
    return ok;
}

static void add_options(const json_t *study, text_buffer *text) {
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
        const json_t *values = json_object_get(study, OPTIONS[i]);
        for (size_t k = 0; k < json_array_size(values); k++)
            text_format(text, "--%s %s\n", OPTIONS[i],
                        json_string_value(json_array_get(values, k)));
    }
}

/* Another may have options and comments that the studio does not keep. */
static bool is_ours(const char *path, geevo_log *log) {
    text_buffer old = {0};
    const bool ok = input_read(path, &old, log) && text_after(text_of(&old), FIRST_LINE);
    text_free(&old);
    return ok || log_error(log, ((location){path, 0}),
                           "the studio did not write this file; give another name");
}

bool handle_save_study(request *r) {
    const char *path = folder_admit(r->home, field_text(r->in, "path"), &r->memory, r->log);
    if (path && !path_has_extension(path, STUDY_EXTENSIONS))
        return log_error(r->log, NOWHERE, "a study's name ends in .txt");
    if (!path || (output_would_replace(path) && !is_ours(path, r->log)))
        return false;
    if (strpbrk(path_base(path), "\r\n"))
        return log_error(r->log, NOWHERE, "a study's name is one line");
    text_buffer text = {0};
    text_add(&text, FIRST_LINE);
    shell_add_word(&text, path_base(path));
    text_add(&text, " -o balanced/\n");
    bool ok = add_economies(r, path, &text);
    add_options(r->work->study, &text);
    ok = ok && (!text.failed || log_no_memory(r->log)) &&
         output_write(path, text_of(&text), text.length, r->log);
    text_free(&text);
    if (ok) {
        r->work->is_study_unsaved = false;
        r->work->study_version = ++r->work->version;
    }
    return ok;
}
