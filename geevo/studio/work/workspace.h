/* The open economies, with what is needed to undo, to save and to recover them. The page holds no
 * edit of its own: each comes here at once. */
#ifndef GEEVO_STUDIO_WORK_WORKSPACE_H
#define GEEVO_STUDIO_WORK_WORKSPACE_H

#include "geevo/studio/work/draft.h"
#include "geevo/studio/work/folder.h"

enum { MAX_DOCUMENTS = 12 };

typedef struct document {
    int64_t id;
    int64_t revision; /* the workspace's version at its latest change */
    json_t *draft;
    int64_t draft_at;  /* likewise for that */
    json_t *saved;     /* the draft that was last opened or saved */
    int64_t saved_at;  /* the version at which that changed */
    json_t *disk;      /* {PATH: BYTES}: its files as they were last read or written */
    json_t *stamps;    /* {PATH: TEXT}: their times and sizes then */
    json_t *conflicts; /* {PATH: BYTES}: on the disk now, of files that have changed here too */
    json_t *missing;   /* {PATH: null}: sheets that it names and that could not be read */
    json_t *places;    /* {ID: [X, Y]}: of nodes whose file gives them none */
    int64_t kept_at;   /* the revision that recovery has */
} document;

typedef struct recovery {
    const char *path; /* of its folder; NULL until one is needed */
    int lock;
    int64_t study_kept_at;
    bool has_failed;
} recovery;

typedef struct workspace {
    folder home;
    LIST(document *) documents;
    json_t *undo, *redo; /* each entry is a list of drafts */
    json_t *study;       /* see study.h */
    bool is_study_unsaved;
    int64_t version, study_version;
    recovery kept;
} workspace;

/* One call from the page. A handler that returns false has logged why. */
typedef struct request {
    workspace *work; /* NULL in a job, which holds no lock */
    folder *home;
    const json_t *in;
    json_document out;
    geevo_log *log;
    arena memory;
    json_t *drafts;                /* of a job: those of the request's "documents" */
    struct job_memory *remembered; /* likewise: what the last of its kind has left */
} request;

typedef bool handler(request *r);

/* "" for a field that is missing, or no text. */
static inline const char *field_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline int64_t field_whole(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static inline bool field_flag(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

/* Replaces a reference, and takes over the new one. */
static inline void json_replace(json_t **held, json_t *value) {
    json_decref(*held);
    *held = value;
}

bool workspace_init(workspace *work, geevo_log *log);
void workspace_free(workspace *work);

/* NULL if there is none. */
document *workspace_find(const workspace *work, int64_t id);
document *workspace_find_path(const workspace *work, const char *path);
/* The one that the request names under "document"; NULL and an error if it is not open. */
document *request_document(request *r);
/* Takes over the draft, which may be NULL for want of memory, and adds its sheets. */
document *workspace_add(workspace *work, json_t *draft, geevo_log *log);
void workspace_close(workspace *work, document *gone);

void document_touch(workspace *work, document *changed);
/* Whether the disk lacks that file of its draft, or any. */
bool document_lacks(const document *own, const char *path);
bool document_is_unsaved(const document *own);
/* Takes over the draft and adds its sheets. `entry` is from history_begin. */
bool document_revise(workspace *work, document *own, json_t *draft, json_t *entry, geevo_log *log);

/* history.c. What is revised between the first two is undone together. */
json_t *history_begin(void);
void history_end(workspace *work, json_t *entry);
void history_forget(workspace *work, const document *gone);
handler handle_undo, handle_redo;

/* disk.c */
/* Reads a file into the document's `disk`, and returns its bytes; NULL and an error if it fails. */
json_t *disk_read(document *own, const char *path, geevo_log *log);
/* Takes in what has changed outside, or notes the conflict. */
void disk_follow(workspace *work, document *own);
handler handle_save, handle_settle;

/* open.c */
bool workspace_open(workspace *work, const char *path, geevo_log *log);
/* A path beside `path` that is free, with a number before the extension if need be. */
const char *workspace_free_path(const workspace *work, const char *path, arena *memory);
handler handle_open, handle_example, handle_new, handle_close;

/* recovery.c: unsaved drafts and the study, in .geevo-studio below the folder. */
void recovery_restore(workspace *work, geevo_log *log);
void recovery_keep(workspace *work);
void recovery_forget(const workspace *work, const document *gone);
void recovery_end(workspace *work);

/* places.c */
/* Gives every node a place in the document's `places`; with `afresh`, by a new layout. */
bool places_fill(document *own, const geevo_economy *economy, bool afresh, geevo_log *log);
/* Makes those the nodes' x and y, where they differ. */
bool places_write(const document *own, geevo_economy *economy);

/* view.c */
/* Adds the workspace to the answer, but for the documents that the request says it knows. */
void view_workspace(request *r);
/* Adds an array with the log's messages. */
void view_messages(request *r, json_t *parent, const char *key, const geevo_log *log);
/* Frees the request, and returns its answer with "ok" and the "messages"; NULL without memory. */
json_t *request_finish(request *r, bool ok);
handler handle_text, handle_welcome;

#endif
