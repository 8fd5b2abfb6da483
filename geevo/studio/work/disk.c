/* The file is the truth: following what changes outside, and saving. */
#include "geevo/studio/work/edit.h"

#include "io/file/identity.h"
#include "io/file/input.h"
#include "io/file/output.h"
#include "io/format/format.h"
#include "sim/base/path.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* It differs whenever the file may have. NULL if there is no plain file. */
static json_t *stamp_of(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return NULL;
    return json_sprintf("%ju %jd %jd.%ld", (uintmax_t)facts.st_ino, (intmax_t)facts.st_size,
                        (intmax_t)facts.st_ctim.tv_sec, facts.st_ctim.tv_nsec);
}

/* The stamp is taken first, so that a change during the reading is seen next time. */
static json_t *read_stamped(document *own, const char *path, geevo_log *log) {
    (void)json_object_set_new_nocheck(own->stamps, path, stamp_of(path));
    text_buffer bytes = {0};
    json_t *made =
        input_read(path, &bytes, log) ? json_stringn_nocheck(text_of(&bytes), bytes.length) : NULL;
    text_free(&bytes);
    return made;
}

json_t *disk_read(document *own, const char *path, geevo_log *log) {
    json_t *bytes = read_stamped(own, path, log);
    return json_object_set_new_nocheck(own->disk, path, bytes) ? NULL : bytes;
}

static json_t *with_file(const json_t *draft, const char *path, json_t *bytes) {
    json_t *made = draft_copy(draft);
    if (made && json_object_set_nocheck(draft_files(made), path, bytes))
        json_replace(&made, NULL);
    return made;
}

/* The disk has these bytes now. With `takes`, so has the draft, and undoing brings back its own. */
static void accept(workspace *work, document *own, const char *path, json_t *bytes, bool takes) {
    (void)json_object_set_nocheck(own->disk, path, bytes);
    json_t *saved = with_file(own->saved, path, bytes);
    if (saved)
        json_replace(&own->saved, saved);
    json_t *entry = history_begin();
    if (takes)
        (void)document_revise(work, own, with_file(own->draft, path, bytes), entry, NULL);
    history_end(work, entry);
    (void)json_object_del(own->conflicts, path);
    document_touch(work, own);
    own->saved_at = own->revision;
}

static void follow_file(workspace *work, document *own, const char *path, geevo_log *log) {
    json_t *stamp = stamp_of(path);
    const bool is_there = stamp != NULL;
    const bool is_as_seen = json_equal(stamp, json_object_get(own->stamps, path));
    json_decref(stamp);
    /* An editor may take a file away for a moment, so its last bytes stay known. */
    json_t *bytes = is_there && !is_as_seen ? read_stamped(own, path, log) : NULL;
    if (!is_there && !json_object_del(own->stamps, path))
        document_touch(work, own);
    if (!bytes)
        return;
    const json_t *known = json_object_get(own->disk, path);
    const json_t *mine = draft_file(own->draft, path);
    if (json_equal(bytes, known)) {
        (void)json_object_del(own->conflicts, path);
        document_touch(work, own);
    } else if (!mine || json_equal(mine, known) || json_equal(mine, bytes)) {
        accept(work, own, path, bytes, true);
    } else {
        (void)json_object_set_nocheck(own->conflicts, path, bytes);
        document_touch(work, own);
    }
    json_decref(bytes);
}

void disk_follow(workspace *work, document *own) {
    geevo_log *log = folder_log(&work->home);
    json_t *paths = json_copy(own->missing);
    (void)json_object_update(paths, draft_files(own->draft));
    const char *path = NULL;
    json_t *unused = NULL;
    json_object_foreach(paths, path, unused) {
        if (log)
            follow_file(work, own, path, log);
    }
    json_decref(paths);
    geevo_log_destroy(log);
}

bool handle_settle(request *r) {
    document *own = request_document(r);
    if (!own)
        return false;
    json_t *conflicts = json_copy(own->conflicts);
    const char *path = NULL;
    json_t *bytes = NULL;
    json_object_foreach(conflicts, path, bytes) {
        accept(r->work, own, path, bytes, !field_flag(r->in, "keeps_mine"));
    }
    json_decref(conflicts);
    return true;
}

/* The same folder keeps the paths of its sheets right. */
static bool rename_draft(request *r, document *own, const char *name) {
    const char *old = draft_path(own->draft);
    if (strchr(name, '/') || !path_has_extension(name, ECONOMY_EXTENSIONS))
        return log_error(r->log, NOWHERE,
                         "give a name without folders that ends in .graphml or .dot");
    const char *typed = arena_format(&r->memory, "%.*s%s", path_folder_length(old), old, name);
    const char *path = typed ? folder_admit(r->home, typed, &r->memory, r->log) : NULL;
    if (!path || strcmp(path, old) == 0)
        return path != NULL;
    if (workspace_find_path(r->work, path) || output_would_replace(path))
        return log_error(r->log, NOWHERE, "there is already a file '%s'; give another name", name);
    geevo_economy *economy = draft_read(own->draft, r->log);
    json_t *draft = draft_create(path, own->draft);
    const bool is_written = economy && draft_write(r, &draft, economy);
    geevo_economy_destroy(economy);
    return edit_commit(r, own, draft, is_written);
}

typedef LIST(output_file) output_list;

static bool list_changed(request *r, const document *own, output_list *files) {
    const char *path = NULL;
    json_t *bytes = NULL;
    json_object_foreach(draft_files(own->draft), path, bytes) {
        if (!document_lacks(own, path))
            continue;
        const char *parent = identity_of_folder(path, &r->memory);
        if (!folder_may_write(r->home, path, r->log) || !parent ||
            !output_make_folder(parent, r->log))
            return false;
        if (!LIST_PUSH(*files,
                       ((output_file){path, json_string_value(bytes), json_string_length(bytes)})))
            return log_no_memory(r->log);
    }
    return true;
}

bool handle_save(request *r) {
    document *own = request_document(r);
    const char *name = field_text(r->in, "name");
    if (!own || (*name && !rename_draft(r, own, name)))
        return false;
    disk_follow(r->work, own);
    if (json_object_size(own->conflicts))
        return log_error(r->log, NOWHERE,
                         "the file has also changed outside; choose a version first");
    output_list files = {0};
    const bool ok = list_changed(r, own, &files) &&
                    (!files.count || output_write_all(files.items, files.count, r->log));
    for (size_t i = 0; ok && i < files.count; i++) {
        const char *path = files.items[i].path;
        (void)json_object_set_nocheck(own->disk, path, draft_file(own->draft, path));
        /* No file has this stamp, so it is read again in case it has changed since. */
        (void)json_object_set_new_nocheck(own->stamps, path, json_null());
    }
    free(files.items);
    if (ok) {
        json_replace(&own->saved, json_incref(own->draft));
        disk_follow(r->work, own);
        document_touch(r->work, own);
        own->saved_at = own->revision;
    }
    return ok;
}
