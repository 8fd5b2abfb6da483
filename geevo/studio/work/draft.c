#include "geevo/studio/work/draft.h"

#include "io/data/data_file.h"
#include "io/file/elements.h"
#include "io/file/identity.h"
#include "sim/model/sheets/lookup.h"

#include <geevo/files.h>

json_t *draft_create(const char *path, const json_t *model) {
    json_t *files = model ? json_copy(draft_files(model)) : json_object();
    if (model)
        (void)json_object_del(files, draft_path(model));
    return json_pack("{s:o, s:o}", "path", json_string_nocheck(path), "files", files);
}

json_t *draft_copy(const json_t *draft) {
    return json_pack("{s:O, s:o}", "path", json_object_get(draft, "path"), "files",
                     json_copy(draft_files(draft)));
}

bool draft_put(json_t *draft, const char *path, const char *bytes, size_t length) {
    return json_object_set_new_nocheck(draft_files(draft), path,
                                       json_stringn_nocheck(bytes, length)) == 0;
}

/* One that the draft lacks is missing or forbidden, and reading it says which. */
static data_sheet *load_sheet(const sheet_request *request, geevo_log *log) {
    arena memory = {0};
    file_identity file = {0};
    const json_t *bytes = identity_of(request->path, &memory, &file) && file.path
                              ? draft_file(request->context, file.path)
                              : NULL;
    arena_free(&memory);
    return bytes
               ? data_file_parse(request, json_string_value(bytes), json_string_length(bytes), log)
               : data_file_read(request, log);
}

geevo_economy *draft_read(const json_t *draft, geevo_log *log) {
    const char *path = draft_path(draft);
    const json_t *bytes = draft_file(draft, path);
    geevo_economy *economy =
        geevo_read_bytes(json_string_value(bytes), json_string_length(bytes), path, log);
    if (economy &&
        (economy->nodes.count > DRAFT_MAX_NODES || economy->edges.count > DRAFT_MAX_EDGES)) {
        geevo_economy_destroy(economy);
        return (void)log_error(log, ((location){path, 0}),
                               "the studio draws up to %d nodes and %d edges; use the command line",
                               DRAFT_MAX_NODES, DRAFT_MAX_EDGES),
               NULL;
    }
    if (economy) {
        economy->load_sheet = load_sheet;
        economy->sheet_context = draft;
    }
    return economy;
}

const char *draft_sheet_path(const geevo_economy *economy, size_t node, arena *memory) {
    if (elements_kind(economy, node) != KIND_SHEET ||
        !economy_text(economy, geevo_node(node), "file"))
        return NULL;
    const char *path = sheet_path(economy, node, economy->file, memory);
    file_identity file = {0};
    return path && identity_of(path, memory, &file) ? file.path : NULL;
}
