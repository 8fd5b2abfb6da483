/* One state of an economy: the bytes of its file and of its sheets. An edit makes a new draft, so
 * undoing keeps old ones and jobs read them on any thread.
 *
 * It is a JSON object, for its counted references: {"path": PATH, "files": {PATH: BYTES}}, where
 * paths are identities and no string need be UTF-8. */
#ifndef GEEVO_STUDIO_WORK_DRAFT_H
#define GEEVO_STUDIO_WORK_DRAFT_H

#include "sim/model/economy.h"

#include <jansson.h>

/* Larger ones are more than a page can draw. */
enum { DRAFT_MAX_NODES = 5000, DRAFT_MAX_EDGES = 20000 };

static inline const char *draft_path(const json_t *draft) {
    return json_string_value(json_object_get(draft, "path"));
}

static inline json_t *draft_files(const json_t *draft) {
    return json_object_get(draft, "files");
}

/* A string, or NULL. */
static inline json_t *draft_file(const json_t *draft, const char *path) {
    return json_object_get(draft_files(draft), path);
}

/* Of a list of documents' drafts: [[ID, DRAFT], ...]. */
static inline int64_t drafts_id(const json_t *drafts, size_t index) {
    return json_integer_value(json_array_get(json_array_get(drafts, index), 0));
}

static inline json_t *drafts_at(const json_t *drafts, size_t index) {
    return json_array_get(json_array_get(drafts, index), 1);
}

/* A draft that is still to be filled, with the other files of `model`, which may be NULL. */
json_t *draft_create(const char *path, const json_t *model);
/* One to put other bytes into. */
json_t *draft_copy(const json_t *draft);
bool draft_put(json_t *draft, const char *path, const char *bytes, size_t length);

/* Its sheets are read from the draft, which must outlive it and all its copies. */
geevo_economy *draft_read(const json_t *draft, geevo_log *log);
/* The identity of a sheet node's file, or NULL. */
const char *draft_sheet_path(const geevo_economy *economy, size_t node, arena *memory);

#endif
