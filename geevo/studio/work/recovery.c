/* Each studio that runs in a folder locks one numbered folder in .geevo-studio, and keeps there a
 * file for each unsaved document and one for its study. The next to start takes over the first
 * that nobody holds. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for flock */

#include "geevo/studio/work/study.h"
#include "io/file/input.h"
#include "io/file/output.h"
#include "sim/base/path.h"

#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define TOP ".geevo-studio"
#define IGNORE_FILE TOP "/.gitignore"

enum { MAX_STUDIOS = 32, FORMAT = 1 };

/* Bytes are spelt as the characters of Latin-1, since JSON holds nothing but text. */
static void respell_text(const char *text, size_t length, bool to_text, text_buffer *out) {
    text_clear(out);
    for (const char *at = text; at < text + length;) {
        if (!*at) {
            text_add_slice(out, at++, 1);
        } else if (to_text) {
            text_add_character(out, (unsigned char)*at++);
        } else {
            const char byte = (char)text_next(&at);
            text_add_slice(out, &byte, 1);
        }
    }
}

/* Of strings and objects of them. */
static json_t *respell(json_t *value, bool to_text) {
    text_buffer spelt = {0};
    json_t *made = json_is_object(value) ? json_object() : NULL;
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        respell_text(key, strlen(key), to_text, &spelt);
        if (json_object_set_new_nocheck(made, text_of(&spelt), respell(member, to_text)))
            spelt.failed = true;
    }
    if (json_is_string(value)) {
        respell_text(json_string_value(value), json_string_length(value), to_text, &spelt);
        made = json_stringn_nocheck(text_of(&spelt), spelt.length);
    }
    if (spelt.failed)
        json_replace(&made, NULL);
    text_free(&spelt);
    return made;
}

/* A folder that came with a project's files could be a link to anywhere. */
static bool is_own_folder(const char *path) {
    struct stat facts;
    return lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode) && facts.st_uid == geteuid();
}

static bool lock_folder(workspace *work, bool makes) {
    if (makes && mkdir(TOP, S_IRWXU) == 0)
        (void)output_write(IGNORE_FILE, "*\n", 2, NULL);
    for (unsigned number = 1; is_own_folder(TOP) && number <= MAX_STUDIOS; number++) {
        const char *path = arena_format(&work->home.memory, TOP "/%u", number);
        if (!path || (makes && mkdir(path, S_IRWXU) != 0) || !is_own_folder(path))
            continue;
        const int lock = open(path, O_RDONLY | O_CLOEXEC);
        if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) {
            work->kept.path = path;
            work->kept.lock = lock;
            return true;
        }
        if (lock >= 0)
            (void)close(lock);
    }
    return false;
}

static void add_path(const workspace *work, const document *own, text_buffer *path) {
    if (own)
        text_format(path, "%s/%09jd.json", work->kept.path, (intmax_t)own->id);
    else
        text_format(path, "%s/study.json", work->kept.path);
}

/* Without a document, of the study. */
void recovery_forget(const workspace *work, const document *gone) {
    text_buffer path = {0};
    if (work->kept.path) {
        add_path(work, gone, &path);
        (void)unlink(text_of(&path));
    }
    text_free(&path);
}

/* Takes over `content`. */
static bool keep(workspace *work, const document *own, json_t *content) {
    json_t *file = json_pack("{s:i, s:o}", "format", FORMAT, own ? "document" : "study", content);
    char *text = file ? json_dumps(file, JSON_COMPACT) : NULL;
    text_buffer path = {0};
    bool ok = text && (work->kept.path || lock_folder(work, true));
    if (ok)
        add_path(work, own, &path);
    ok = ok && !path.failed && output_write(text_of(&path), text, strlen(text), NULL);
    text_free(&path);
    free(text);
    json_decref(file);
    return ok;
}

static bool keep_document(workspace *work, const document *own) {
    /* An example that has not been edited can be had again. */
    if (!document_is_unsaved(own) || json_equal(own->draft, own->saved)) {
        recovery_forget(work, own);
        return true;
    }
    json_t *content =
        json_pack("{s:O, s:O, s:O}", "draft", own->draft, "saved", own->saved, "disk", own->disk);
    const bool ok = keep(work, own, respell(content, true));
    json_decref(content);
    return ok;
}

void recovery_keep(workspace *work) {
    bool ok = true;
    for (size_t i = 0; i < work->documents.count; i++) {
        document *own = work->documents.items[i];
        if (own->kept_at != own->revision && keep_document(work, own))
            own->kept_at = own->revision;
        ok = ok && own->kept_at == own->revision;
    }
    if (work->kept.study_kept_at != work->study_version) {
        if (!work->is_study_unsaved)
            recovery_forget(work, NULL);
        if (!work->is_study_unsaved || keep(work, NULL, json_incref(work->study)))
            work->kept.study_kept_at = work->study_version;
    }
    ok = ok && work->kept.study_kept_at == work->study_version;
    work->version += work->kept.has_failed == ok;
    work->kept.has_failed = !ok;
}

/* Its file may have come from anyone. */
static bool is_sound(workspace *work, const json_t *draft, geevo_log *log) {
    const char *path = draft_path(draft);
    bool ok = path && json_is_string(draft_file(draft, path));
    json_t *bytes = NULL;
    arena memory = {0};
    json_object_foreach(draft_files(draft), path, bytes) {
        const char *identity = ok ? folder_admit(&work->home, path, &memory, log) : NULL;
        ok = identity && strcmp(identity, path) == 0 && json_is_string(bytes);
    }
    arena_free(&memory);
    return ok;
}

static bool restore_document(workspace *work, const json_t *kept, geevo_log *log) {
    json_t *draft = json_object_get(kept, "draft");
    json_t *saved = json_object_get(kept, "saved");
    if (!is_sound(work, draft, log) || !is_sound(work, saved, log))
        return false;
    document *own = workspace_find_path(work, draft_path(draft));
    if (own)
        workspace_close(work, own);
    else if (!path_has_extension(draft_path(draft), ECONOMY_EXTENSIONS))
        return false;
    if (!(own = workspace_add(work, json_incref(draft), log)))
        return false;
    json_replace(&own->saved, json_incref(saved));
    (void)json_object_update(own->disk, json_object_get(kept, "disk"));
    disk_follow(work, own);
    log_note(log, ((location){folder_shown(&work->home, draft_path(draft)), 0}),
             "its unsaved edits are back");
    return true;
}

static bool restore_file(workspace *work, const char *path, geevo_log *log) {
    json_t *file = json_load_file(path, JSON_ALLOW_NUL, NULL);
    json_t *kept = respell(json_object_get(file, "document"), false);
    json_t *study = json_object_get(file, "study");
    const bool ok = field_whole(file, "format") == FORMAT &&
                    (study ? study_replace(work, study, log) : restore_document(work, kept, log));
    if (ok && study)
        log_note(log, NOWHERE, "the goals and measures that were not saved as a study are back");
    json_decref(kept);
    json_decref(file);
    return ok;
}

/* What is restored is kept anew, under numbers that no file there has yet. */
void recovery_restore(workspace *work, geevo_log *log) {
    glob_t found = {0};
    const char *pattern = lock_folder(work, false)
                              ? arena_format(&work->home.memory, "%s/*.json", work->kept.path)
                              : NULL;
    if (!pattern || glob(pattern, 0, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const int64_t id = strtol(path_base(found.gl_pathv[i]), NULL, 10);
        work->version = id > work->version && id < INT32_MAX ? id : work->version;
    }
    for (size_t i = 0; i < work->documents.count; i++)
        work->documents.items[i]->id = ++work->version;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        const bool is_restored = restore_file(work, path, log);
        recovery_keep(work);
        if (!is_restored)
            log_warning(
                log, ((location){path, 0}),
                "these unsaved edits stay here; start the studio with their file to get them back");
        else if (!work->kept.has_failed && strcmp(path_base(path), "study.json") != 0)
            (void)unlink(path);
    }
    globfree(&found);
}

/* Only empty folders go. */
void recovery_end(workspace *work) {
    if (!work->kept.path)
        return;
    glob_t others = {0};
    (void)rmdir(work->kept.path);
    (void)close(work->kept.lock);
    if (glob(TOP "/*", 0, NULL, &others) == GLOB_NOMATCH && unlink(IGNORE_FILE) == 0)
        (void)rmdir(TOP);
    globfree(&others);
}
