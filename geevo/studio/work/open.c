/* Opening files, examples and new economies, and closing them. */
#include "geevo/studio/server/assets.h"
#include "geevo/studio/work/study.h"
#include "io/file/input.h"
#include "sim/base/path.h"

#include <unistd.h>

static const char EXAMPLES[] = "examples/";
/* What is added later is laid out like the line with the format. */
static const char EMPTY_GRAPHML[] =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n"
    "  <key id=\"format\" for=\"graph\" attr.name=\"geevo.format\" attr.type=\"int\"/>\n"
    "  <graph edgedefault=\"directed\">\n"
    "    <data key=\"format\">1</data>\n"
    "  </graph>\n"
    "</graphml>\n";
static const char EMPTY_DOT[] = "digraph {\n}\n";

static bool open_economy(workspace *work, const char *path, geevo_log *log) {
    text_buffer bytes = {0};
    json_t *draft = input_read(path, &bytes, log) ? draft_create(path, NULL) : NULL;
    const bool is_read = draft && draft_put(draft, path, text_of(&bytes), bytes.length);
    text_free(&bytes);
    document *own = is_read ? workspace_add(work, json_incref(draft), log) : NULL;
    if (own) {
        (void)json_object_set_nocheck(own->disk, path, draft_file(draft, path));
        disk_follow(work, own);
    }
    json_decref(draft);
    return own != NULL;
}

bool workspace_open(workspace *work, const char *typed, geevo_log *log) {
    arena memory = {0};
    const char *path = folder_admit(&work->home, typed, &memory, log);
    const bool ok =
        path && (path_has_extension(path, STUDY_EXTENSIONS)
                     ? study_open(work, path, log)
                     : workspace_find_path(work, path) || open_economy(work, path, log));
    arena_free(&memory);
    return ok;
}

static void name_document(request *r, const document *own) {
    if (own)
        json_add_count(&r->out, r->out.root, "document", (uint64_t)own->id);
}

/* Whatever is opened can be rewritten, so the page opens no other kind of file. */
bool handle_open(request *r) {
    const char *path = folder_admit(r->home, field_text(r->in, "path"), &r->memory, r->log);
    if (!path)
        return false;
    if (!path_has_extension(path, ECONOMY_EXTENSIONS) &&
        !path_has_extension(path, STUDY_EXTENSIONS))
        return log_error(r->log, ((location){path, 0}),
                         "the studio opens .graphml, .dot, .gv and .xml files, and .txt studies");
    const bool ok = workspace_open(r->work, path, r->log);
    name_document(r, workspace_find_path(r->work, path));
    return ok;
}

static bool is_taken(const workspace *work, const char *path) {
    const size_t length = strlen(path);
    for (size_t i = 0; i < work->documents.count; i++) {
        const char *other = draft_path(work->documents.items[i]->draft);
        if (strncmp(other, path, length) == 0 && (!other[length] || other[length] == '/'))
            return true;
    }
    return access(path, F_OK) == 0;
}

const char *workspace_free_path(const workspace *work, const char *path, arena *memory) {
    const int stem = path_folder_length(path) + (int)strcspn(path_base(path), ".");
    const char *tried = path;
    for (unsigned number = 2; tried && is_taken(work, tried); number++)
        tried = arena_format(memory, "%.*s%u%s", stem, path, number, path + stem);
    return tried;
}

static const char *free_path_for(request *r, const char *name, size_t length) {
    const char *typed = arena_slice(&r->memory, name, length);
    const char *path = typed ? folder_admit(r->home, typed, &r->memory, r->log) : NULL;
    return path ? workspace_free_path(r->work, path, &r->memory) : NULL;
}

static bool put_asset(request *r, json_t *draft, const char *parent, const asset *file) {
    const char *path = arena_format(&r->memory, "%s/%s", parent, path_base(file->name));
    return path && draft_put(draft, path, (const char *)file->bytes, file->length);
}

/* One with sheets gets a folder of its own, named like itself. */
static json_t *draft_of_example(request *r, const asset *example) {
    const char *base = path_base(example->name);
    const bool has_sheets = strstr(example->name, "/sheets/") != NULL;
    const char *place = free_path_for(r, base, has_sheets ? strcspn(base, ".") : strlen(base));
    const char *path = place && has_sheets ? arena_format(&r->memory, "%s/%s", place, base) : place;
    json_t *draft = path ? draft_create(path, NULL) : NULL;
    bool ok = draft && draft_put(draft, path, (const char *)example->bytes, example->length);
    for (const asset *file = ASSETS; ok && has_sheets && file->name; file++)
        if (strncmp(file->name, example->name, (size_t)(base - example->name)) == 0)
            ok = put_asset(r, draft, place, file);
    if (!ok)
        json_replace(&draft, NULL);
    return draft;
}

bool handle_example(request *r) {
    const asset *example = asset_find(EXAMPLES, field_text(r->in, "name"));
    if (!example || !path_has_extension(example->name, ECONOMY_EXTENSIONS))
        return log_error(r->log, NOWHERE, "there is no such example");
    const document *own = workspace_add(r->work, draft_of_example(r, example), r->log);
    name_document(r, own);
    return own != NULL;
}

bool handle_new(request *r) {
    static const char *const DOT[] = {".dot", ".gv", NULL};
    const char *name = field_text(r->in, "name");
    if (!path_has_extension(name, ECONOMY_EXTENSIONS))
        name = arena_format(&r->memory, "%s.graphml", *name ? name : "economy");
    const char *path = name ? free_path_for(r, name, strlen(name)) : NULL;
    if (!path)
        return false;
    const char *text = path_has_extension(path, DOT) ? EMPTY_DOT : EMPTY_GRAPHML;
    json_t *draft = draft_create(path, NULL);
    if (draft && !draft_put(draft, path, text, strlen(text)))
        json_replace(&draft, NULL);
    const document *own = workspace_add(r->work, draft, r->log);
    name_document(r, own);
    return own != NULL;
}

bool handle_close(request *r) {
    document *own = request_document(r);
    if (own)
        workspace_close(r->work, own);
    return own != NULL;
}
