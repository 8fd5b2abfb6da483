#include "geevo/study/compare/versions.h"

#include "geevo/scenario/assignments.h"
#include "geevo/scenario/changes.h"
#include "io/file/identity.h"
#include "sim/model/scenario.h"
#include "sim/model/sheets/expansion.h"

#include <string.h>

typedef struct version_loader {
    const version_request *request;
    const char **files[2];
    size_t file_count;
    /* Per variant, or NULL. A balance gives a variant a file once it has changed its own numbers.
     */
    const folder_file **own_files[2];
    const char *folders[2]; /* from the root */
    arena memory;
    geevo_log *log;
} version_loader;

static const char *variant_name(version_loader *in, size_t index) {
    const char *text = in->request->changes->variants[index];
    return text_trimmed(&in->memory, text, strcspn(text, ":="));
}

static bool list_folder(version_loader *in, size_t side, folder_list *list) {
    const size_t variants = in->request->changes->variant_count;
    if (!folder_read(in->request->paths[side], &in->memory, list, in->log))
        return false;
    in->files[side] = arena_take(&in->memory, list->count + 1, sizeof *in->files[side]);
    in->own_files[side] = arena_take(&in->memory, variants + 1, sizeof *in->own_files[side]);
    if (!in->files[side] || !in->own_files[side])
        return log_no_memory(in->log);
    for (size_t i = 0; i < variants; i++) {
        const char *name = variant_name(in, i);
        if (!name)
            return log_no_memory(in->log);
        in->own_files[side][i] = folder_take(list, name);
    }
    return true;
}

static bool list_folders(version_loader *in) {
    folder_list lists[2];
    if (!list_folder(in, 0, &lists[0]) || !list_folder(in, 1, &lists[1]))
        return false;
    in->file_count = folders_pair(lists, in->files, in->log);
    return in->file_count ||
           log_error(in->log, NOWHERE,
                     "'%s' and '%s' have no economy of the same name; name the two files instead",
                     lists[0].path, lists[1].path);
}

static bool list_files(version_loader *in) {
    const char *const *paths = in->request->paths;
    const bool is_folder = folder_exists(paths[0]);
    if (is_folder != folder_exists(paths[1]))
        return log_error(in->log, NOWHERE,
                         "'%s' is a folder and '%s' is none; give two folders or two files",
                         paths[!is_folder], paths[is_folder]);
    if (is_folder)
        return list_folders(in);
    const char **both = arena_take(&in->memory, 2, sizeof *both);
    for (size_t side = 0; both && side < 2; side++) {
        both[side] = paths[side];
        in->files[side] = &both[side];
    }
    in->file_count = 1;
    return both || log_no_memory(in->log);
}

static bool add_file(const version_loader *in, geevo_scenario *version, size_t side, size_t index) {
    const version_request *request = in->request;
    geevo_economy *economy = request->read(request->context, in->files[side][index]);
    const char *name = index < request->name_count ? request->names[index] : NULL;
    const bool is_added = economy && geevo_scenario_add(version, economy, name, in->log);
    geevo_economy_destroy(economy);
    return is_added;
}

/* The variant keeps its name and its player, and shares nothing with its base any more. */
static bool use_own_file(const version_loader *in, geevo_scenario *version,
                         const folder_file *file) {
    scenario_member *member = &version->members.items[scenario_find_member(version, file->stem)];
    geevo_economy *read = in->request->read(in->request->context, file->path);
    geevo_economy *economy = read ? economy_expand(read, in->log) : NULL;
    geevo_economy_destroy(read);
    memset(member->own, 0, member_all_slots(member) * sizeof *member->own);
    member->base = GEEVO_NONE;
    member->ignores_shared = true;
    log_note(in->log, ((location){file->path, 0}), "this file stands for the variant '%s'",
             member->name);
    return economy && member_replace(member, economy, in->log) &&
           (scenario_list_knobs(version) || log_no_memory(in->log));
}

/* In the order of changes_apply, with the variants' files taking their place before situations. */
static bool change(const version_loader *in, geevo_scenario *version, size_t side) {
    const geevo_changes *all = in->request->changes;
    const geevo_changes first = {
        .values = all->values, .value_count = all->value_count, .play = all->play};
    const geevo_changes last = {.presses = all->presses,
                                .press_count = all->press_count,
                                .across = all->across,
                                .across_count = all->across_count};
    bool ok = changes_apply(&first, version, in->log) &&
              assignments_apply(all, in->folders, version, in->log);
    for (size_t i = 0; ok && in->own_files[side] && i < all->variant_count; i++)
        ok = !in->own_files[side][i] || use_own_file(in, version, in->own_files[side][i]);
    return ok && changes_apply(&last, version, in->log) &&
           geevo_scenario_apply(version, NULL, in->log);
}

static bool load(const version_loader *in, size_t side, geevo_scenario **version) {
    *version = geevo_scenario_create();
    if (!*version)
        return log_no_memory(in->log);
    bool ok = true;
    for (size_t i = 0; i < in->file_count; i++)
        ok = add_file(in, *version, side, i) && ok;
    return ok && change(in, *version, side);
}

bool versions_load(const version_request *request, geevo_scenario *versions[2], geevo_log *log) {
    version_loader in = {.request = request, .log = log};
    bool ok =
        list_files(&in) && (request->name_count <= in.file_count ||
                            log_error(log, NOWHERE, "there are more %s than files; leave some out",
                                      log_option(log, "name").text));
    for (size_t side = 0; ok && side < 2; side++)
        in.folders[side] = identity_of_folder(in.files[side][0], &in.memory);
    ok = ok && load(&in, 0, &versions[0]) && load(&in, 1, &versions[1]);
    arena_free(&in.memory);
    return ok;
}
