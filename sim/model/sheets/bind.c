/* From a sheet node to its rows: the file, the rows' names, and what is locked or drawn. */
#include "sim/model/sheets/expander.h"

#include "sim/base/number.h"
#include "sim/formula/lexer.h"
#include "sim/model/data_table.h"
#include "sim/model/names.h"

#include <stdlib.h>
#include <string.h>

typedef LIST(const char *) word_list;

enum { MAX_WORDS = 2000 };

static bool add_words(word_list *words, const record *element, arena *memory) {
    for (const datum *item = element->data; item && words->count < MAX_WORDS; item = item->next) {
        if (!item->text || text_same(item->name, "kind") || text_same(item->name, "label") ||
            text_same(item->name, "file") || text_same(item->name, "each") ||
            text_same(item->name, "tab"))
            continue;
        if (!LIST_PUSH(*words, item->text))
            return false;
        for (token now = lexer_token(item->text, 0);
             now.kind != TOKEN_END && words->count < MAX_WORDS;
             now = lexer_token(item->text, now.end)) {
            token bare = {.kind = now.kind, .start = now.start, .end = now.row ? now.row : now.end};
            if (now.kind != TOKEN_WORD && now.kind != TOKEN_QUOTED)
                continue;
            const char *word = lexer_name(item->text, bare, memory);
            if (!word || !LIST_PUSH(*words, word))
                return false;
        }
    }
    return true;
}

static bool list_words(expander *x, word_list *words) {
    const geevo_economy *template = x->made->template;
    bool ok = true;
    for (size_t i = 0; ok && i < template->nodes.count; i++)
        ok = add_words(words, &template->nodes.items[i], &x->memory);
    for (size_t i = 0; ok && i < template->edges.count; i++)
        ok = add_words(words, &template->edges.items[i], &x->memory);
    return ok || expander_no_memory(x);
}

static bool is_same_place(const geevo_economy *one, const geevo_economy *other, size_t node) {
    static const char *const NAMES[] = {"file", "tab", "at"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const char *ours = economy_text(one, geevo_node(node), NAMES[i]);
        const char *theirs = economy_text(other, geevo_node(node), NAMES[i]);
        if (ours && theirs ? strcmp(ours, theirs) != 0 : ours != theirs)
            return false;
    }
    return true;
}

static bool take_over(expander *x, bound_sheet *sheet, const geevo_economy *earlier) {
    const size_t index = sheet_number_of(x->made, sheet);
    const data_sheet *rows = sheet->rows = data_sheet_hold(earlier->expansion->sheets[index].rows);
    cell_edit_list edits = {0};
    sheet->overrides =
        arena_take(&x->made->memory, rows->row_count * rows->column_count + 1, sizeof(char *));
    bool ok = sheet->overrides && economy_list_edits(earlier, index, &x->memory, &edits);
    for (size_t i = 0; ok && i < edits.count; i++) {
        const cell_edit *edit = &edits.items[i];
        ok = (sheet->overrides[edit->row * rows->column_count + edit->column] = arena_text(
                  &x->made->memory, edit->text ? edit->text : number_exact(edit->number).text));
    }
    free(edits.items);
    return ok || expander_no_memory(x);
}

static bool load(expander *x, bound_sheet *sheet, const word_list *words) {
    const geevo_economy *template = x->made->template;
    const geevo_element node = geevo_node(sheet->node);
    const char *file = economy_text(template, node, "file");
    if (!file)
        return expander_error(x, node, NULL, "a sheet needs a 'file', such as items.csv");
    const sheet_request request = {sheet_path(template, sheet->node, template->file, &x->memory),
                                   economy_text(template, node, "tab"),
                                   economy_text(template, node, "at"),
                                   words->items,
                                   words->count,
                                   economy_location(template, node, "file"),
                                   template->sheet_context};
    if (!request.path)
        return expander_no_memory(x);
    sheet->rows = template->load_sheet(&request, x->log);
    x->errors += !sheet->rows;
    if (sheet->rows && !sheet->rows->row_count)
        log_warning(x->log, ((location){sheet->rows->file, sheet->rows->heading_line}),
                    "the sheet has no rows under its headings");
    return sheet->rows != NULL;
}

/* GEEVO_NONE, also if the datum is not there. */
static bool find_named_column(expander *x, const bound_sheet *sheet, const char *name,
                              const char *heading, size_t *column) {
    text_buffer cause = {0};
    const char *bare = heading ? names_bare(heading, strlen(heading), &x->memory) : NULL;
    *column = bare ? sheet_find_column(sheet, bare, &cause) : GEEVO_NONE;
    return !heading || *column != GEEVO_NONE ||
           expander_refuse(x, geevo_node(sheet->node), name, &cause);
}

static int by_name_and_row(const void *left, const void *right) {
    const named_row *a = left;
    const named_row *b = right;
    const int order = text_compare(a->name, b->name);
    return order ? order : compare_sizes(a->row, b->row);
}

static bool name_rows(expander *x, bound_sheet *sheet) {
    const size_t count = sheet->rows->row_count;
    const char **names = arena_take(&x->made->memory, count + 1, sizeof *names);
    named_row *sorted = arena_take(&x->made->memory, count + 1, sizeof *sorted);
    for (size_t row = 0; names && sorted && row < count; row++) {
        names[row] = sheet->key == GEEVO_NONE ? arena_format(&x->made->memory, "%zu", row + 1)
                                              : data_sheet_cell(sheet->rows, row, sheet->key)->text;
        sorted[row] = (named_row){names[row], row};
        if (!names[row])
            return expander_no_memory(x);
    }
    if (!names || !sorted)
        return expander_no_memory(x);
    qsort(sorted, count, sizeof *sorted, by_name_and_row);
    sheet->row_names = names;
    sheet->by_name = sorted;
    return true;
}

/* The first place in `by_name` from `from` on whose name is empty or repeats the one before. */
static size_t next_bad_name(const bound_sheet *sheet, size_t from) {
    const named_row *all = sheet->by_name;
    while (from < sheet->rows->row_count && *all[from].name &&
           (!from || !text_same(all[from].name, all[from - 1].name)))
        from++;
    return from;
}

static bool refuse_bad_names(expander *x, const bound_sheet *sheet) {
    const size_t errors = x->errors;
    for (size_t at = next_bad_name(sheet, 0); at < sheet->rows->row_count && expander_goes_on(x);
         at = next_bad_name(sheet, at + 1)) {
        text_buffer cause = {0};
        if (*sheet->by_name[at].name)
            text_format(&cause, "the name is repeated from line %zu; rename one of the rows",
                        sheet->rows->lines[sheet->by_name[at - 1].row]);
        else
            text_add(&cause, "the row has no name; give it one");
        text_add(&cause, ", or name another column as the sheet's 'key'");
        (void)expander_refuse_cell(x, sheet, sheet->by_name[at].row, sheet->key, &cause);
    }
    return x->errors == errors;
}

static bool has_nodes(const expansion *made, const bound_sheet *sheet) {
    for (size_t node = 0; node < made->template->nodes.count; node++)
        if (made->sheet_of[node] == sheet_number_of(made, sheet))
            return true;
    return false;
}

static bool find_names(expander *x, bound_sheet *sheet) {
    const char *key = economy_text(x->made->template, geevo_node(sheet->node), "key");
    if (!find_named_column(x, sheet, "key", key, &sheet->key))
        return false;
    sheet->key = key || !sheet->rows->column_count ? sheet->key : 0;
    if (!name_rows(x, sheet))
        return false;
    if (key || has_nodes(x->made, sheet))
        return refuse_bad_names(x, sheet);
    if (next_bad_name(sheet, 0) == sheet->rows->row_count)
        return true;
    sheet->key = GEEVO_NONE;
    return name_rows(x, sheet);
}

/* `locked` is a flag for all columns, or a list of headings. */
static bool find_locks(expander *x, const bound_sheet *sheet) {
    const char *text = economy_text(x->made->template, geevo_node(sheet->node), "locked");
    bool are_all = false;
    if (text && text_read_flag(text, &are_all) &&
        sheet_find_column(sheet, text, NULL) == GEEVO_NONE)
        text = NULL;
    for (size_t i = 0; !text && are_all && i < sheet->rows->column_count; i++)
        sheet->is_locked[i] = true;
    for (size_t length = 0; text && *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, ",;");
        size_t column = 0;
        const char *heading = arena_slice(&x->memory, text, length);
        if (!heading)
            return expander_no_memory(x);
        if (!find_named_column(x, sheet, "locked", heading, &column))
            return false;
        sheet->is_locked[column] = true;
    }
    return true;
}

static bool describe(expander *x, bound_sheet *sheet) {
    const size_t columns = sheet->rows->column_count + 1;
    arena *memory = &x->made->memory;
    uint8_t *notes = x->notes[sheet_number_of(x->made, sheet)] = arena_take(&x->memory, columns, 1);
    sheet->is_read = arena_take(memory, columns, sizeof(bool));
    sheet->is_locked = arena_take(memory, columns, sizeof(bool));
    sheet->is_table = arena_take(memory, columns, sizeof(bool));
    sheet->is_fixed = arena_take(memory, columns, sizeof(bool));
    sheet->parameters = arena_take(memory, columns, sizeof *sheet->parameters);
    if (!notes || !sheet->is_read || !sheet->is_locked || !sheet->is_table || !sheet->is_fixed ||
        !sheet->parameters)
        return expander_no_memory(x);
    const char *draw = economy_text(x->made->template, geevo_node(sheet->node), "draw");
    return find_names(x, sheet) && find_named_column(x, sheet, "draw", draw, &sheet->draw) &&
           find_locks(x, sheet);
}

static bool list_sheets(expander *x) {
    expansion *made = x->made;
    const size_t nodes = made->template->nodes.count;
    size_t count = 0;
    for (size_t node = 0; node < nodes; node++)
        count += made->names->nodes[node].kind == KIND_SHEET;
    made->sheets = arena_take(&made->memory, count, sizeof *made->sheets);
    x->notes = arena_take(&x->memory, count, sizeof *x->notes);
    if (!made->sheets || !x->notes)
        return expander_no_memory(x);
    for (size_t node = 0; node < nodes; node++)
        if (made->names->nodes[node].kind == KIND_SHEET)
            made->sheets[made->sheet_count++] =
                (bound_sheet){.node = node, .name = economy_label(made->template, node)};
    return count <= EXPANSION_MAX_SHEETS ||
           expander_error(x, geevo_graph(), NULL, "it has more than %d sheets, which is the limit",
                          EXPANSION_MAX_SHEETS);
}

static bool find_each(expander *x, size_t node) {
    const char *each = economy_text(x->made->template, geevo_node(node), "each");
    text_buffer cause = {0};
    const char *name = each ? names_bare(each, strlen(each), &x->memory) : NULL;
    const bound_sheet *sheet = name ? sheets_find(x->made, name, &cause) : NULL;
    x->made->sheet_of[node] = sheet ? sheet_number_of(x->made, sheet) : GEEVO_NONE;
    if (sheet && x->made->names->nodes[node].kind == KIND_SHEET)
        return expander_error(x, geevo_node(node), "each", "a sheet cannot have an 'each'");
    return !each || sheet || expander_refuse(x, geevo_node(node), "each", &cause);
}

bool expander_bind_sheets(expander *x, const geevo_economy *earlier) {
    expansion *made = x->made;
    word_list words = {0};
    const bool is_listed = list_sheets(x) && list_words(x, &words);
    for (size_t node = 0; is_listed && node < made->template->nodes.count && expander_goes_on(x);
         node++)
        (void)find_each(x, node);
    for (size_t i = 0; is_listed && i < made->sheet_count && expander_goes_on(x); i++) {
        bound_sheet *sheet = &made->sheets[i];
        const bool is_known =
            earlier && is_same_place(made->template, earlier->expansion->template, sheet->node);
        if (is_known ? take_over(x, sheet, earlier) : load(x, sheet, &words))
            (void)describe(x, sheet);
    }
    free((void *)words.items);
    return !x->errors;
}
