#include "tests/fuzz/fuzz.h"

#include "io/data/data_file.h"

#include <string.h>

/* The input's hash picks the cell and its value, so that a fault can be shown again. */
static cell_edit pick_edit(const data_sheet *rows, uint64_t hash) {
    static const cell_edit VALUES[] = {
        {.number = 2},      {.number = 1.125},   {.number = -1250},     {.number = 0.1 + 0.2},
        {.number = 1e-300}, {.number = 12345.5}, {.text = "max(a, 2)"}, {.text = "-\"a & b\""}};
    cell_edit edit = VALUES[hash % COUNT_OF(VALUES)];
    edit.row = (hash >> 8) % rows->row_count;
    edit.column = (hash >> 32) % rows->column_count;
    return edit;
}

/* A member that is added to JSON may move its column. */
static bool row_has(const data_sheet *rows, const cell_edit *edit) {
    for (size_t column = 0; column < rows->column_count; column++) {
        const data_cell *cell = data_sheet_cell(rows, edit->row, column);
        if (edit->text ? strcmp(cell->text, edit->text) == 0 : cell->number == edit->number)
            return true;
    }
    return false;
}

static void check_edit(const sheet_request *request, sheet_use use, uint64_t hash) {
    const cell_edit edit = pick_edit(use.rows, hash);
    use.edits = &edit;
    use.edit_count = 1;
    text_buffer out = {0};
    geevo_log *log = geevo_log_create();
    const bool is_written = data_file_write(&use, 1, &out, log);
    if (is_written == (log_error_count(log) > 0))
        fuzz_fail("writing fails exactly if it logs an error", log, NULL);
    const data_cell *old = data_sheet_cell(use.rows, edit.row, edit.column);
    const bool is_json = !use.rows->columns->place;
    if (!is_written && is_json && *old->text && !old->is_locked)
        fuzz_fail("a value in JSON can be replaced", log, NULL);
    data_sheet *reread = is_written ? data_file_parse(request, out.bytes, out.length, log) : NULL;
    if (is_written &&
        (!reread || reread->row_count != use.rows->row_count || !row_has(reread, &edit)))
        fuzz_fail("an edit reads back", log, text_of(&out));
    data_sheet_release(reread);
    geevo_log_destroy(log);
    text_free(&out);
}

static void check_writing(const sheet_request *request, const data_sheet *rows) {
    bool is_read[SHEET_MAX_COLUMNS];
    memset(is_read, true, sizeof is_read);
    const sheet_use use = {.rows = rows, .is_read = is_read};
    text_buffer out = {0};
    if (!data_file_write(&use, 1, &out, NULL) || out.length != rows->length ||
        memcmp(text_of(&out), rows->bytes, out.length) != 0)
        fuzz_fail("without edits the bytes stay", NULL, text_of(&out));
    text_free(&out);
    uint64_t hash = 0;
    for (size_t i = 0; i < rows->row_count * rows->column_count; i++)
        hash = hash * 31 + text_hash(rows->cells[i].text);
    if (rows->row_count)
        check_edit(request, use, hash);
}

void fuzz_sheet(const char *bytes, size_t length, const char *file, const char *part) {
    static const char *const WORDS[] = {"cost", "rate", "farm"};
    const sheet_request request = {file, part, part, WORDS, COUNT_OF(WORDS), {"game.dot", 1}, NULL};
    geevo_log *log = geevo_log_create();
    data_sheet *rows = data_file_parse(&request, bytes, length, log);
    if (!rows != (log_error_count(log) > 0))
        fuzz_fail("reading fails exactly if it logs an error", log, NULL);
    if (rows)
        check_writing(&request, rows);
    data_sheet_release(rows);
    geevo_log_destroy(log);
}
