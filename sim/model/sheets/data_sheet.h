/* The rows of a `sheet` node, as a reader has found them in CSV, a workbook or JSON. Once read it
 * never changes, and economies share it. */
#ifndef SIM_MODEL_SHEETS_DATA_SHEET_H
#define SIM_MODEL_SHEETS_DATA_SHEET_H

#include "sim/base/log.h"
#include "sim/base/memory.h"
#include "sim/base/text.h"

#include <stdatomic.h>

enum { SHEET_MAX_ROWS = 100000, SHEET_MAX_COLUMNS = 1000, SHEET_MAX_CELLS = 2000000 };

typedef enum value_kind {
    VALUE_EMPTY,
    VALUE_NUMBER,
    VALUE_TEXT,   /* a name or a formula */
    VALUE_FAULTY, /* an error only if a number is needed of it */
} value_kind;

typedef struct data_cell {
    const char *text;  /* trimmed; "" if it is empty */
    const char *fault; /* of a faulty one: the rest of the sentence "'1,250' ..." */
    double number;
    value_kind kind;
    bool is_locked; /* it cannot be written back, as a workbook's formula cannot */
} data_cell;

typedef struct data_column {
    const char *heading; /* trimmed; may be "", or repeat another */
    size_t place;        /* in the file, from 1; 0 in JSON */
} data_column;

typedef struct data_sheet {
    atomic_size_t holders;
    const char *file;     /* as it was opened */
    const char *identity; /* the same for every path to that file */
    const char *part;     /* the tab, or the path in JSON; "" where there is none */
    const char *bytes;    /* the whole file */
    size_t length;
    const data_column *columns;
    size_t column_count, row_count;
    size_t heading_line;
    const size_t *lines;    /* per row: its line, or its row in a workbook */
    const data_cell *cells; /* row by row */
    const void *layout;     /* the reader's own, for writing back; in `memory` */
    arena memory;
} data_sheet;

/* With one holder. NULL when memory runs out. */
data_sheet *data_sheet_create(void);
data_sheet *data_sheet_hold(data_sheet *shared);
/* The last holder frees it. NULL is ignored. */
void data_sheet_release(data_sheet *shared);

static inline const data_cell *data_sheet_cell(const data_sheet *rows, size_t row, size_t column) {
    return &rows->cells[row * rows->column_count + column];
}

/* As spreadsheets name columns: A to Z, then AA. */
void data_sheet_add_column_letters(text_buffer *out, size_t place);

typedef struct sheet_request {
    const char *path;
    const char *tab, *at; /* NULL if not given; each is ignored in other formats */
    /* The names that the graph uses, among which are headings. They help to tell those from a
     * title. */
    const char *const *words;
    size_t word_count;
    location asked_at;   /* for a file, tab or path that is not there */
    const void *context; /* the economy's sheet_context */
} sheet_request;

/* NULL and an error on failure. */
typedef data_sheet *sheet_loader(const sheet_request *request, geevo_log *log);

typedef struct cell_edit {
    size_t row, column;
    const char *text; /* a formula, or NULL for `number` */
    double number;
} cell_edit;

#endif
