#include "geevo/studio/work/workspace.h"

#include <stdlib.h>
#include <string.h>

bool workspace_init(workspace *work, geevo_log *log) {
    *work = (workspace){.undo = json_array(), .redo = json_array(), .study = json_object()};
    return folder_open(&work->home, log) &&
           ((work->undo && work->redo && work->study) || log_no_memory(log));
}

static void document_destroy(document *gone) {
    json_t *const held[] = {gone->draft,     gone->saved,   gone->disk,  gone->stamps,
                            gone->conflicts, gone->missing, gone->places};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        json_decref(held[i]);
    free(gone);
}

void workspace_free(workspace *work) {
    for (size_t i = 0; i < work->documents.count; i++)
        document_destroy(work->documents.items[i]);
    free((void *)work->documents.items);
    json_decref(work->undo);
    json_decref(work->redo);
    json_decref(work->study);
    folder_free(&work->home);
}

document *workspace_find(const workspace *work, int64_t id) {
    for (size_t i = 0; i < work->documents.count; i++)
        if (work->documents.items[i]->id == id)
            return work->documents.items[i];
    return NULL;
}

document *workspace_find_path(const workspace *work, const char *path) {
    for (size_t i = 0; i < work->documents.count; i++)
        if (strcmp(draft_path(work->documents.items[i]->draft), path) == 0)
            return work->documents.items[i];
    return NULL;
}

document *request_document(request *r) {
    document *own = workspace_find(r->work, field_whole(r->in, "document"));
    if (!own)
        (void)log_error(r->log, NOWHERE, "that economy is no longer open");
    return own;
}

/* A draft holds just the sheets that its economy names. While that cannot be read, all stay. What
 * is wrong with a sheet is told when the economy is checked. */
static bool gather_sheets(workspace *work, document *own, json_t *draft) {
    geevo_log *log = folder_log(&work->home);
    geevo_economy *economy = log ? draft_read(draft, log) : NULL;
    json_t *files = economy ? json_object() : NULL;
    const char *path = draft_path(draft);
    arena memory = {0};
    (void)json_object_clear(own->missing);
    bool ok = log && (!economy || !json_object_set_nocheck(files, path, draft_file(draft, path)));
    for (size_t node = 0; ok && economy && node < economy->nodes.count; node++) {
        path = draft_sheet_path(economy, node, &memory);
        json_t *bytes = path ? draft_file(draft, path) : NULL;
        bytes = bytes || !path ? bytes : disk_read(own, path, log);
        ok = !path || !json_object_set_nocheck(bytes ? files : own->missing, path,
                                               bytes ? bytes : json_null());
    }
    ok = ok && (!economy || !json_object_set(draft, "files", files));
    json_decref(files);
    arena_free(&memory);
    geevo_economy_destroy(economy);
    geevo_log_destroy(log);
    return ok;
}

document *workspace_add(workspace *work, json_t *draft, geevo_log *log) {
    document *own = work->documents.count < MAX_DOCUMENTS ? malloc(sizeof *own) : NULL;
    if (!own) {
        json_decref(draft);
        return (void)log_error(log, NOWHERE, "at most %d economies can be open; close one",
                               MAX_DOCUMENTS),
               NULL;
    }
    *own = (document){.id = ++work->version,
                      .revision = work->version,
                      .draft = draft,
                      .saved = json_incref(draft),
                      .draft_at = work->version,
                      .saved_at = work->version,
                      .disk = json_object(),
                      .stamps = json_object(),
                      .conflicts = json_object(),
                      .missing = json_object(),
                      .places = json_object()};
    if (draft && own->disk && own->stamps && own->conflicts && own->missing && own->places &&
        gather_sheets(work, own, draft) && LIST_PUSH(work->documents, own))
        return own;
    document_destroy(own);
    return (void)log_no_memory(log), NULL;
}

void workspace_close(workspace *work, document *gone) {
    size_t kept = 0;
    for (size_t i = 0; i < work->documents.count; i++)
        if (work->documents.items[i] != gone)
            work->documents.items[kept++] = work->documents.items[i];
    work->documents.count = kept;
    work->version++;
    history_forget(work, gone);
    recovery_forget(work, gone);
    document_destroy(gone);
}

void document_touch(workspace *work, document *changed) {
    changed->revision = ++work->version;
}

bool document_lacks(const document *own, const char *path) {
    return !json_object_get(own->stamps, path) ||
           !json_equal(draft_file(own->draft, path), json_object_get(own->disk, path));
}

bool document_is_unsaved(const document *own) {
    const char *path = NULL;
    json_t *bytes = NULL;
    json_object_foreach(draft_files(own->draft), path, bytes) {
        if (document_lacks(own, path))
            return true;
    }
    return false;
}

bool document_revise(workspace *work, document *own, json_t *draft, json_t *entry, geevo_log *log) {
    const bool ok = draft && gather_sheets(work, own, draft);
    if (!ok || json_equal(draft, own->draft) ||
        json_array_append_new(entry, json_pack("[I, O]", (json_int_t)own->id, own->draft))) {
        const bool is_same = ok && json_equal(draft, own->draft);
        json_decref(draft);
        return is_same || log_no_memory(log);
    }
    json_replace(&own->draft, draft);
    document_touch(work, own);
    own->draft_at = own->revision;
    return true;
}
