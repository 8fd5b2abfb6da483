/* Undo and redo. There is one history for all documents, as a balance changes several at once. */
#include "geevo/studio/work/workspace.h"

/* The oldest entries go first. Drafts share their unchanged files, so the bytes are an upper bound.
 */
enum { MAX_ENTRIES = 500, MAX_BYTES = 256 << 20 };

json_t *history_begin(void) {
    return json_array();
}

static size_t bytes_of(const json_t *entry) {
    size_t total = 0;
    for (size_t i = 0; i < json_array_size(entry); i++) {
        const char *path = NULL;
        json_t *bytes = NULL;
        json_object_foreach(draft_files(drafts_at(entry, i)), path, bytes) {
            total += json_string_length(bytes);
        }
    }
    return total;
}

void history_end(workspace *work, json_t *entry) {
    if (json_array_size(entry) && !json_array_append(work->undo, entry))
        (void)json_array_clear(work->redo);
    json_decref(entry);
    const size_t count = json_array_size(work->undo);
    size_t kept = 0;
    for (size_t bytes = 0; kept < count && kept < MAX_ENTRIES && bytes < MAX_BYTES; kept++)
        bytes += bytes_of(json_array_get(work->undo, count - 1 - kept));
    while (json_array_size(work->undo) > kept)
        (void)json_array_remove(work->undo, 0);
}

static void forget_in(json_t *entries, int64_t id) {
    for (size_t i = json_array_size(entries); i-- > 0;) {
        json_t *entry = json_array_get(entries, i);
        for (size_t k = json_array_size(entry); k-- > 0;)
            if (drafts_id(entry, k) == id)
                (void)json_array_remove(entry, k);
        if (!json_array_size(entry))
            (void)json_array_remove(entries, i);
    }
}

void history_forget(workspace *work, const document *gone) {
    forget_in(work->undo, gone->id);
    forget_in(work->redo, gone->id);
}

/* The entry and its documents swap their drafts, and it moves to the other list. */
static bool travel(request *r, json_t *from, json_t *to) {
    const size_t count = json_array_size(from);
    json_t *entry = json_array_get(from, count - 1);
    if (!entry)
        return true;
    if (json_array_append(to, entry))
        return log_no_memory(r->log);
    (void)json_array_remove(from, count - 1);
    for (size_t i = 0; i < json_array_size(entry); i++) {
        json_t *pair = json_array_get(entry, i);
        document *own = workspace_find(r->work, drafts_id(entry, i));
        json_t *other = json_incref(json_array_get(pair, 1));
        (void)json_array_set_new(pair, 1, own->draft);
        own->draft = other;
        document_touch(r->work, own);
        own->draft_at = own->revision;
        json_add_count(&r->out, r->out.root, "document", (uint64_t)own->id);
    }
    return true;
}

bool handle_undo(request *r) {
    return travel(r, r->work->undo, r->work->redo);
}

bool handle_redo(request *r) {
    return travel(r, r->work->redo, r->work->undo);
}
