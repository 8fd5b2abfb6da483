/* Edits of a file's text, of a cell, and of numbers by their names. */
#include "geevo/studio/work/edit.h"

#include "geevo/studio/work/sheet.h"
#include "geevo/studio/work/study.h"
#include "io/data/data_file.h"
#include "io/file/elements.h"
#include "io/file/input.h"
#include "sim/base/number.h"
#include "sim/model/scenario.h"
#include "sim/model/sheets/expansion.h"

#include <stdlib.h>
#include <string.h>

static const char UTF8_MARK[] = "\xEF\xBB\xBF";

static const char *as_saved(const char *text, bool has_mark, arena *memory) {
    size_t length = 0;
    const char *declared = input_declared_encoding(text, strlen(text), &length);
    const char *mark = has_mark ? UTF8_MARK : "";
    return declared && !text_after(declared, "UTF-8")
               ? arena_format(memory, "%s%.*sUTF-8%s", mark, (int)(declared - text), text,
                              declared + length)
               : arena_format(memory, "%s%s", mark, text);
}

/* The text is saved as UTF-8. Spreadsheets need a byte order mark to see that. */
bool handle_edit_text(request *r) {
    document *own = request_edited(r);
    const char *path =
        own ? folder_admit(r->home, field_text(r->in, "file"), &r->memory, r->log) : NULL;
    const json_t *old = path ? draft_file(own->draft, path) : NULL;
    if (!old)
        return path && log_error(r->log, NOWHERE, "that file is no part of the economy");
    json_t *as_utf8 = json_stringn(json_string_value(old), json_string_length(old));
    const bool has_mark = strncmp(json_string_value(old), UTF8_MARK, strlen(UTF8_MARK)) == 0 ||
                          (!as_utf8 && strcmp(path, draft_path(own->draft)) != 0);
    json_decref(as_utf8);
    const char *bytes = as_saved(field_text(r->in, "text"), has_mark, &r->memory);
    json_t *draft = draft_copy(own->draft);
    return edit_commit(r, own, draft,
                       (bytes && draft && draft_put(draft, path, bytes, strlen(bytes))) ||
                           log_no_memory(r->log));
}

static bool put_sheets(request *r, json_t *draft, const sheet_use *uses, size_t count) {
    text_buffer bytes = {0};
    const bool ok = data_file_write(uses, count, &bytes, r->log) &&
                    ((draft && !bytes.failed &&
                      draft_put(draft, uses->rows->identity, text_of(&bytes), bytes.length)) ||
                     log_no_memory(r->log));
    text_free(&bytes);
    return ok;
}

static bool read_cell_edit(request *r, const data_sheet *rows, cell_edit *edit) {
    *edit = (cell_edit){(size_t)field_whole(r->in, "row"), (size_t)field_whole(r->in, "column"),
                        field_text(r->in, "text"), 0};
    if (edit->row >= rows->row_count || edit->column >= rows->column_count ||
        data_sheet_cell(rows, edit->row, edit->column)->is_locked)
        return log_error(r->log, NOWHERE, "that cell cannot be changed here");
    if (number_read(edit->text, &edit->number) == NUMBER_READ)
        edit->text = NULL;
    return true;
}

bool handle_edit_cell(request *r) {
    document *own = request_edited(r);
    const bool *is_read = NULL;
    data_sheet *rows = own ? sheet_requested(r, own, &is_read) : NULL;
    if (!rows)
        return false;
    cell_edit edit;
    json_t *draft = draft_copy(own->draft);
    const bool ok = read_cell_edit(r, rows, &edit) &&
                    put_sheets(r, draft, &(sheet_use){rows, is_read, &edit, 1}, 1);
    data_sheet_release(rows);
    return edit_commit(r, own, draft, ok);
}

/* The tabs of one workbook are written together. */
static bool put_changed_file(request *r, json_t *draft, const geevo_economy *expanded,
                             size_t first) {
    const expansion *made = expanded->expansion;
    cell_edit_list edits[EXPANSION_MAX_SHEETS] = {0};
    sheet_use uses[EXPANSION_MAX_SHEETS];
    size_t count = 0;
    size_t changed = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < made->sheet_count; i++) {
        const bound_sheet *sheet = &made->sheets[i];
        if (strcmp(sheet->rows->identity, made->sheets[first].rows->identity) != 0)
            continue;
        ok = economy_list_edits(expanded, i, &r->memory, &edits[count]) || log_no_memory(r->log);
        uses[count] =
            (sheet_use){sheet->rows, sheet->is_read, edits[count].items, edits[count].count};
        changed += edits[count++].count;
    }
    ok = ok && (!changed || put_sheets(r, draft, uses, count));
    for (size_t i = 0; i < count; i++)
        free(edits[i].items);
    return ok;
}

static bool put_member(request *r, json_t **draft, const geevo_economy *member) {
    bool ok = *draft || log_no_memory(r->log);
    for (size_t i = 0; ok && member->expansion && i < member->expansion->sheet_count; i++)
        ok = put_changed_file(r, *draft, member, i);
    geevo_economy *folded = ok && member->expansion ? economy_fold(member, r->log) : NULL;
    const geevo_economy *written = member->expansion ? folded : member;
    ok = ok && written && (!elements_have_changed(written) || draft_write(r, draft, written));
    geevo_economy_destroy(folded);
    return ok;
}

/* On all the documents together, since they may share a parameter. */
bool handle_set(request *r) {
    const text_list sets = texts_of(r, json_object_get(r->in, "sets"));
    geevo_changes changes = geevo_changes_defaults();
    changes.sets = sets.items;
    changes.set_count = sets.count;
    json_t *drafts = request_drafts(r);
    geevo_log *own_log = log_create_like(r->log);
    geevo_scenario *scenario =
        drafts && own_log ? scenario_of_drafts(drafts, &changes, own_log) : NULL;
    if (!scenario)
        log_add_all(r->log, own_log);
    json_t *made[MAX_DOCUMENTS] = {0};
    const size_t count = scenario ? json_array_size(drafts) : 0;
    bool ok = scenario != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        made[i] = draft_copy(drafts_at(drafts, i));
        ok = put_member(r, &made[i], geevo_scenario_economy(scenario, i));
    }
    json_t *entry = history_begin();
    for (size_t i = 0; i < count; i++) {
        ok = ok && document_revise(r->work, workspace_find(r->work, drafts_id(drafts, i)),
                                   json_incref(made[i]), entry, r->log);
        json_decref(made[i]);
    }
    history_end(r->work, entry);
    geevo_scenario_destroy(scenario);
    geevo_log_destroy(own_log);
    json_decref(drafts);
    return ok;
}
