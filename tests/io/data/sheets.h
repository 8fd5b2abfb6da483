/* For tests of data files: a sheet as one line of text, to compare with what a person sees. */
#ifndef TESTS_IO_DATA_SHEETS_H
#define TESTS_IO_DATA_SHEETS_H

#include "io/data/data_file.h"
#include "sim/base/number.h"
#include "tests/support/testing.h"

/* `part` serves as the tab and as the path. */
static inline data_sheet *parse_bytes(const char *bytes, size_t length, const char *part,
                                      geevo_log *log) {
    static const char *const WORDS[] = {"buildings", "cookies", "farm", "cost", "rate"};
    const sheet_request request = {"data",          part, part, WORDS, COUNT_OF(WORDS),
                                   {"game.dot", 7}, NULL};
    return data_file_parse(&request, bytes, length, log);
}

static inline data_sheet *need_bytes(const char *bytes, size_t length, const char *part) {
    geevo_log *log = geevo_log_create();
    data_sheet *rows = parse_bytes(bytes, length, part, log);
    if (!rows)
        fail_test("'%.200s' is refused: %s", bytes,
                  geevo_log_message(log, geevo_log_count(log) - 1)->text);
    geevo_log_destroy(log);
    return rows;
}

static inline data_sheet *need_text(const char *text, const char *part) {
    return need_bytes(text, strlen(text), part);
}

/* A text is in quotes, a faulty cell follows '!', and a locked one '='. */
static inline void show_cell(const data_cell *cell, text_buffer *out) {
    text_add(out, cell->is_locked ? "=" : "");
    if (cell->kind == VALUE_NUMBER)
        text_add(out, number_exact(cell->number).text);
    else if (cell->kind == VALUE_TEXT)
        text_format(out, "'%s'", cell->text);
    else if (cell->kind == VALUE_FAULTY)
        text_format(out, "!%s", cell->text);
}

/* Such as "name|cost / 'farm'|15". Releases the sheet. */
static inline void assert_rows(data_sheet *rows, const char *expected) {
    text_buffer shown = {0};
    for (size_t column = 0; column < rows->column_count; column++)
        text_format(&shown, "%s%s", column ? "|" : "", rows->columns[column].heading);
    for (size_t i = 0; i < rows->row_count * rows->column_count; i++) {
        text_add(&shown, i % rows->column_count ? "|" : " / ");
        show_cell(&rows->cells[i], &shown);
    }
    if (strcmp(text_of(&shown), expected) != 0)
        fail_test("%.300s\nis read as\n%s\nand not as\n%s", rows->bytes, text_of(&shown), expected);
    text_free(&shown);
    data_sheet_release(rows);
}

static inline void assert_refused_bytes(const char *bytes, size_t length, const char *part,
                                        size_t line, const char *cause) {
    geevo_log *log = geevo_log_create();
    if (parse_bytes(bytes, length, part, log))
        fail_test("'%.200s' is read", bytes);
    assert_logged(log, cause);
    assert_int_equal(logged(log, cause)->line, line);
    geevo_log_destroy(log);
}

static inline void assert_refused(const char *text, const char *part, size_t line,
                                  const char *cause) {
    assert_refused_bytes(text, strlen(text), part, line, cause);
}

/* With every column read. Releases the sheet. */
static inline bool write_edited(data_sheet *rows, const cell_edit *edits, size_t count,
                                text_buffer *out, geevo_log *log) {
    bool is_read[SHEET_MAX_COLUMNS];
    memset(is_read, true, sizeof is_read);
    const sheet_use use = {rows, is_read, edits, count};
    const bool done = data_file_write(&use, 1, out, log);
    data_sheet_release(rows);
    return done;
}

static inline void assert_written(const char *text, const cell_edit *edits, size_t count,
                                  const char *expected) {
    text_buffer out = {0};
    geevo_log *log = geevo_log_create();
    if (!write_edited(need_text(text, NULL), edits, count, &out, log))
        fail_test("'%s' is not written: %s", expected, geevo_log_message(log, 0)->text);
    assert_string_equal(text_of(&out), expected);
    assert_int_equal(geevo_log_count(log), 0);
    geevo_log_destroy(log);
    text_free(&out);
}

static inline void assert_not_written(data_sheet *rows, const cell_edit *edits, size_t count,
                                      const char *cause) {
    text_buffer out = {0};
    geevo_log *log = geevo_log_create();
    assert_false(write_edited(rows, edits, count, &out, log));
    assert_logged(log, cause);
    assert_int_equal(out.length, 0);
    geevo_log_destroy(log);
}

#endif
