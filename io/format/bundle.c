#include "io/format/bundle.h"

#include "io/data/data_file.h"
#include "io/file/identity.h"
#include "sim/base/path.h"
#include "sim/model/kind.h"
#include "sim/model/sheets/lookup.h"

#include <stdlib.h>
#include <string.h>

typedef struct bundled_sheet {
    const char *path, *identity; /* where it goes */
    const data_sheet *first;
    LIST(sheet_use) uses;
} bundled_sheet;

typedef struct packing {
    bundle *all;
    const geevo_economy *economy;
    geevo_economy *template;
    const char *path;
    int folder_length;  /* of the path, with its slash */
    const char *folder; /* its identity */
    const char *home;   /* that of the folder which the economy was read from */
    sheet_use *uses;    /* per sheet; NULL if they have not been read */
    bundle_style style;
    bool is_in_place;
    geevo_log *log;
} packing;

static bool add_file(bundle *all, const char *path, const text_buffer *bytes, const char *source) {
    const output_file file = {path, arena_slice(&all->memory, text_of(bytes), bytes->length),
                              bytes->length};
    return file.bytes && LIST_PUSH(all->sources, source) && LIST_PUSH(all->files, file);
}

static bool add_economy(bundle *all, const geevo_economy *economy, const file_format *format,
                        const char *path, geevo_log *log) {
    text_buffer bytes = {0};
    const bool ok = (all->is_rehearsal || format_write(format, economy, &bytes, log)) &&
                    (add_file(all, path, &bytes, NULL) || log_no_memory(log));
    text_free(&bytes);
    return ok;
}

static bool refuse_locked(const bound_sheet *bound, const cell_edit *edit, geevo_log *log) {
    text_buffer title = {0};
    sheet_add_cell_title(&title, bound, edit->row, edit->column);
    (void)log_error(
        log, sheet_row_place(bound, edit->row),
        "%s has been changed, but is a formula of the workbook, which stays; change the "
        "cells that it reads",
        text_of(&title));
    text_free(&title);
    return false;
}

static bool list_use(const packing *job, size_t index) {
    const bound_sheet *bound = &job->economy->expansion->sheets[index];
    cell_edit_list edits = {0};
    bool ok = economy_list_edits(job->economy, index, &job->all->memory, &edits);
    cell_edit *kept = ok ? arena_take(&job->all->memory, edits.count + 1, sizeof *kept) : NULL;
    ok = kept || log_no_memory(job->log);
    for (size_t i = 0; ok && i < edits.count; i++) {
        kept[i] = edits.items[i];
        ok = !data_sheet_cell(bound->rows, kept[i].row, kept[i].column)->is_locked ||
             refuse_locked(bound, &kept[i], job->log);
    }
    job->uses[index] = (sheet_use){bound->rows, bound->is_read, kept, edits.count};
    free(edits.items);
    return ok;
}

static bool is_changed(const packing *job, const data_sheet *rows) {
    bool found = job->all->is_rehearsal;
    for (size_t i = 0; i < job->economy->expansion->sheet_count; i++)
        found = found || (job->uses[i].edit_count &&
                          strcmp(job->uses[i].rows->identity, rows->identity) == 0);
    return found;
}

static bundled_sheet *sheet_at(const bundle *all, const char *identity) {
    for (size_t i = 0; i < all->sheets.count; i++)
        if (strcmp(all->sheets.items[i]->identity, identity) == 0)
            return all->sheets.items[i];
    return NULL;
}

static const char *usual_name(const packing *job, const data_sheet *rows) {
    const char *own = job->path + job->folder_length;
    if (job->style == BUNDLE_APART || (job->style == BUNDLE_CHANGED && !job->is_in_place))
        return arena_format(&job->all->memory, "%.*s.%s", (int)(path_extension(own) - own), own,
                            path_base(rows->file));
    const char *inside = identity_within(job->home, rows->identity);
    return inside ? inside : path_base(rows->file);
}

/* A name that another sheet has taken, or in place another file, gets a number. */
static bundled_sheet *place(const packing *job, const data_sheet *rows, const char *usual) {
    arena *memory = &job->all->memory;
    const char *name = usual;
    const int folder = path_folder_length(usual);
    for (size_t number = 2;; number++) {
        const char *path =
            name ? arena_format(memory, "%.*s%s", job->folder_length, job->path, name) : NULL;
        file_identity target;
        if (!path || !identity_of(path, memory, &target))
            return (void)log_no_memory(job->log), NULL;
        if (!target.path || !identity_within(job->folder, target.path))
            return (void)log_error(job->log, ((location){path, 0}),
                                   "this leads out of the folder of '%s', and no sheet is written "
                                   "there; write to another folder",
                                   job->path),
                   NULL;
        bundled_sheet *found = sheet_at(job->all, target.path);
        const bool is_foreign = job->is_in_place && target.exists && job->style != BUNDLE_APART &&
                                strcmp(target.path, rows->identity) != 0;
        if (found && strcmp(found->first->identity, rows->identity) == 0)
            return found;
        if (!found && !is_foreign) {
            found = arena_take(memory, 1, sizeof *found);
            if (!found || !LIST_PUSH(job->all->sheets, found))
                return (void)log_no_memory(job->log), NULL;
            *found = (bundled_sheet){path, target.path, .first = rows};
            return found;
        }
        name = arena_format(memory, "%.*s%zu.%s", folder, usual, number, usual + folder);
    }
}

/* A `file` that leads there already stays as it is typed. */
static bool point_at(const packing *job, size_t node, const char *identity) {
    arena *memory = &job->all->memory;
    const char *now = sheet_path(job->template, node, job->path, memory);
    const char *way = identity_from(job->folder, identity, memory);
    return (now && way &&
            (identity_is_shared(now, identity) ||
             geevo_economy_set(job->template, geevo_node(node), "file", way))) ||
           log_no_memory(job->log);
}

/* The sheet stays where it is. */
static bool point_back(const packing *job, size_t node) {
    arena *memory = &job->all->memory;
    const char *path = sheet_path(job->template, node, job->template->file, memory);
    file_identity source;
    if (!path || !identity_of(path, memory, &source))
        return log_no_memory(job->log);
    return !source.path || point_at(job, node, source.path);
}

static bool add_sheet(const packing *job, size_t node, const sheet_use *use) {
    const bool copies_all =
        job->style == BUNDLE_APART || (job->style == BUNDLE_WHOLE && !job->is_in_place);
    if (!use || !(copies_all || is_changed(job, use->rows)))
        return point_back(job, node);
    const char *name = usual_name(job, use->rows);
    bundled_sheet *target = name || log_no_memory(job->log) ? place(job, use->rows, name) : NULL;
    if (!target)
        return false;
    if (job->is_in_place && !job->all->is_rehearsal &&
        strcmp(target->identity, use->rows->identity) != 0)
        log_note(job->log, ((location){use->rows->file, 0}),
                 "this lies outside the economy's folder, so it stays as it is; the economy now "
                 "reads '%s'",
                 target->path);
    return (LIST_PUSH(target->uses, *use) || log_no_memory(job->log)) &&
           point_at(job, node, target->identity);
}

static bool add_sheets(packing *job) {
    const expansion *made = job->economy->expansion;
    const char *source = job->template->file ? job->template->file : "";
    job->folder = identity_of_folder(job->path, &job->all->memory);
    job->home = identity_of_folder(source, &job->all->memory);
    job->is_in_place = *source && identity_is_shared(job->path, source);
    job->uses = made ? arena_take(&job->all->memory, made->sheet_count, sizeof *job->uses) : NULL;
    if (!job->folder || !job->home || (made && !job->uses))
        return log_error(job->log, ((location){job->path, 0}), "cannot find its folder");
    bool ok = true;
    for (size_t i = 0; ok && made && i < made->sheet_count; i++)
        ok = list_use(job, i);
    for (size_t node = 0, count = 0; ok && node < job->template->nodes.count; node++)
        if (kind_read(economy_text(job->template, geevo_node(node), "kind")) == KIND_SHEET &&
            economy_text(job->template, geevo_node(node), "file"))
            ok = add_sheet(job, node, made ? &job->uses[count++] : NULL);
    return ok;
}

static bool is_stream(const char *path, arena *memory) {
    file_identity found = {0};
    return strcmp(path, "-") == 0 || output_is_open_stream(path) ||
           (identity_of(path, memory, &found) && !found.path);
}

bool bundle_add(bundle *all, const geevo_economy *economy, const file_format *format,
                const char *path, bundle_style style, geevo_log *log) {
    const bool has_sheets = economy->expansion || economy_is_template(economy);
    if (!has_sheets || (format && format_lists_values(format)))
        return !format || add_economy(all, economy, format, path, log);
    if (is_stream(path, &all->memory)) {
        const bool is_thrown_away = strcmp(path, "/dev/null") == 0;
        if (all->is_rehearsal && !is_thrown_away)
            return log_error(log, NOWHERE,
                             "an economy with sheets is several files; write it to a "
                             "file or a folder");
        return !format ||
               add_economy(all,
                           is_thrown_away && economy->expansion ? economy->expansion->template
                                                                : economy,
                           format, path, log);
    }
    packing job = {
        all,       economy, .path = path, .folder_length = path_folder_length(path), .style = style,
        .log = log};
    job.template = economy->expansion ? economy_fold(economy, format ? log : NULL)
                                      : geevo_economy_copy(economy);
    if (!job.template && !log_error_count(log))
        (void)log_no_memory(log);
    const bool ok = job.template && add_sheets(&job) &&
                    (!format || add_economy(all, job.template, format, path, log));
    geevo_economy_destroy(job.template);
    return ok;
}

bool bundle_close(bundle *all, geevo_log *log) {
    bool ok = true;
    for (size_t i = 0; ok && i < all->sheets.count; i++) {
        const bundled_sheet *own = all->sheets.items[i];
        text_buffer bytes = {0};
        ok = all->is_rehearsal || data_file_write(own->uses.items, own->uses.count, &bytes, log);
        const bool is_as_it_was = !all->is_rehearsal &&
                                  strcmp(own->identity, own->first->identity) == 0 &&
                                  bytes.length == own->first->length &&
                                  memcmp(text_of(&bytes), own->first->bytes, bytes.length) == 0;
        ok = ok && (is_as_it_was ||
                    (!bytes.failed && add_file(all, own->path, &bytes, own->first->file)) ||
                    log_no_memory(log));
        text_free(&bytes);
    }
    return ok;
}

bool bundle_write(const bundle *all, geevo_log *log) {
    bool ok = true;
    for (size_t i = 0; ok && i < all->files.count; i++) {
        const char *path = all->files.items[i].path;
        text_buffer folder = {0};
        text_add_slice(&folder, path, (size_t)path_folder_length(path));
        ok = folder.failed ? log_no_memory(log)
                           : !all->sources.items[i] || !folder.length ||
                                 output_make_folder(folder.bytes, log);
        text_free(&folder);
    }
    return ok && output_write_all(all->files.items, all->files.count, log);
}

void bundle_free(bundle *all) {
    for (size_t i = 0; i < all->sheets.count; i++)
        free(all->sheets.items[i]->uses.items);
    free(all->files.items);
    free((void *)all->sources.items);
    free((void *)all->sheets.items);
    arena_free(&all->memory);
}

bool geevo_write_file(const geevo_economy *economy, const char *path, geevo_log *log) {
    const file_format *format = format_of_path(path, log);
    bundle all = {0};
    const bool done = format && bundle_add(&all, economy, format, path, BUNDLE_CHANGED, log) &&
                      bundle_close(&all, log) && bundle_write(&all, log);
    bundle_free(&all);
    return done;
}
