#include "geevo/studio/work/sheet.h"

#include "sim/model/sheets/expansion.h"

enum { ROWS_IN_A_PAGE = 100 };

static const bound_sheet *bound_at(const geevo_economy *expanded, size_t node) {
    const expansion *made = expanded ? expanded->expansion : NULL;
    for (size_t i = 0; made && i < made->sheet_count; i++)
        if (made->sheets[i].node == node)
            return &made->sheets[i];
    return NULL;
}

/* For an economy with faults, which a cell may be the way to mend. */
static data_sheet *load_alone(request *r, const geevo_economy *economy, size_t node) {
    const sheet_request wanted = {.path = draft_sheet_path(economy, node, &r->memory),
                                  .tab = economy_text(economy, geevo_node(node), "tab"),
                                  .at = economy_text(economy, geevo_node(node), "at"),
                                  .context = economy->sheet_context};
    if (!wanted.path)
        return (void)log_error(r->log, NOWHERE, "this sheet names no file yet"), NULL;
    return economy->load_sheet(&wanted, r->log);
}

data_sheet *sheet_requested(request *r, const document *own, const bool **is_read) {
    geevo_log *quiet = log_create_like(r->log);
    geevo_economy *economy = quiet ? draft_read(own->draft, quiet) : NULL;
    const size_t node =
        economy ? geevo_economy_find_node(economy, field_text(r->in, "sheet")) : GEEVO_NONE;
    geevo_economy *expanded = node != GEEVO_NONE ? economy_expand(economy, quiet) : NULL;
    const bound_sheet *bound = bound_at(expanded, node);
    data_sheet *rows = bound ? data_sheet_hold(bound->rows) : NULL;
    if (node == GEEVO_NONE)
        (void)log_error(r->log, NOWHERE, "there is no such sheet");
    else if (!rows)
        rows = load_alone(r, economy, node);
    bool *flags = rows ? arena_take(&r->memory, rows->column_count + 1, sizeof *flags) : NULL;
    for (size_t i = 0; flags && i < rows->column_count; i++)
        flags[i] = !bound || bound->is_read[i];
    *is_read = flags;
    geevo_economy_destroy(expanded);
    geevo_economy_destroy(economy);
    geevo_log_destroy(quiet);
    if (flags)
        return rows;
    data_sheet_release(rows);
    return NULL;
}

static void add_row(json_document *out, json_t *parent, const data_sheet *rows, size_t row) {
    json_t *cells = json_add_array(out, parent, NULL);
    for (size_t column = 0; column < rows->column_count; column++) {
        const data_cell *cell = data_sheet_cell(rows, row, column);
        json_t *object = json_add_object(out, cells, NULL);
        json_add_text(out, object, "text", cell->text);
        json_add_flag(out, object, "is_number", cell->kind == VALUE_NUMBER);
        json_add_flag(out, object, "is_locked", cell->is_locked);
    }
}

bool handle_sheet(request *r) {
    const document *own = request_document(r);
    const bool *is_read = NULL;
    data_sheet *rows = own ? sheet_requested(r, own, &is_read) : NULL;
    if (!rows)
        return false;
    json_document *out = &r->out;
    json_add_text(out, out->root, "file", folder_shown(r->home, rows->identity));
    json_add_count(out, out->root, "row_count", rows->row_count);
    json_add_count(out, out->root, "page_size", ROWS_IN_A_PAGE);
    json_t *columns = json_add_array(out, out->root, "columns");
    for (size_t i = 0; i < rows->column_count; i++) {
        json_t *column = json_add_object(out, columns, NULL);
        json_add_text(out, column, "heading", rows->columns[i].heading);
        json_add_flag(out, column, "is_read", is_read[i]);
    }
    json_t *listed = json_add_array(out, out->root, "rows");
    json_t *lines = json_add_array(out, out->root, "lines");
    const size_t first = (size_t)field_whole(r->in, "first");
    for (size_t row = first; row < rows->row_count && row - first < ROWS_IN_A_PAGE; row++) {
        add_row(out, listed, rows, row);
        json_add_count(out, lines, NULL, rows->lines[row]);
    }
    data_sheet_release(rows);
    return true;
}
