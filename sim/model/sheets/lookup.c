#include "sim/model/sheets/lookup.h"

#include "sim/base/path.h"
#include "sim/formula/typed.h"
#include "sim/model/names.h"

#include <stdlib.h>
#include <string.h>

const row_scope *scope_of_sheet(const row_scope *scope, const bound_sheet *sheet) {
    while (scope && scope->sheet != sheet)
        scope = scope->outer;
    return scope;
}

location sheet_row_place(const bound_sheet *sheet, size_t row) {
    return (location){sheet->rows->file, sheet->rows->lines[row]};
}

size_t sheet_parameter(const bound_sheet *sheet, size_t row, size_t column) {
    return sheet->parameters[column] ? sheet->parameters[column][row] : GEEVO_NONE;
}

const char *column_table_id(const bound_sheet *sheet, size_t column, arena *memory) {
    return arena_format(memory, "%s.%s", sheet->name, sheet->rows->columns[column].heading);
}

/* Files that come from Windows part their folders by backslashes. */
const char *sheet_path(const geevo_economy *template, size_t node, const char *home,
                       arena *memory) {
    const char *file = economy_text(template, geevo_node(node), "file");
    const size_t length = text_trim(&file);
    const int folder = home && *file != '/' ? path_folder_length(home) : 0;
    char *path = arena_format(memory, "%.*s%.*s", folder, folder ? home : "", (int)length, file);
    for (char *at = path ? path + folder : NULL; at && (at = strchr(at, '\\'));)
        *at = '/';
    return path;
}

bool sheets_are_same(const bound_sheet *one, const bound_sheet *other) {
    return strcmp(one->rows->identity, other->rows->identity) == 0 &&
           strcmp(one->rows->part, other->rows->part) == 0;
}

void sheet_add_title(text_buffer *out, const bound_sheet *sheet) {
    if (*sheet->rows->part)
        text_format(out, "'%s' of ", sheet->rows->part);
    text_add(out, sheet->rows->file);
}

void sheet_add_cell_title(text_buffer *out, const bound_sheet *sheet, size_t row, size_t column) {
    const data_sheet *rows = sheet->rows;
    if (*rows->part)
        text_format(out, "in '%s', ", rows->part);
    if (sheet->key != GEEVO_NONE)
        text_format(out, "row '%.80s', ", sheet->row_names[row]);
    else
        text_format(out, "row %zu, ", rows->columns[column].place ? rows->lines[row] : row + 1);
    text_format(out, "column '%.80s'", rows->columns[column].heading);
    if (!rows->columns[column].place)
        return;
    text_add(out, " (cell ");
    data_sheet_add_column_letters(out, rows->columns[column].place);
    text_format(out, "%zu)", rows->lines[row]);
}

data_cell sheet_cell_at(const bound_sheet *sheet, size_t row, size_t column) {
    data_cell cell = *data_sheet_cell(sheet->rows, row, column);
    const char *given =
        sheet->overrides ? sheet->overrides[row * sheet->rows->column_count + column] : NULL;
    if (!given)
        return cell;
    const number_reading reading = typed_number(given, &cell.number);
    cell.text = given;
    cell.kind = reading == NUMBER_READ      ? VALUE_NUMBER
                : reading == NUMBER_NOT_ONE ? VALUE_TEXT
                                            : VALUE_FAULTY;
    cell.fault = cell.kind == VALUE_FAULTY ? number_complaint(reading) : NULL;
    return cell;
}

const bound_sheet *sheets_find(const expansion *made, const char *name, text_buffer *cause) {
    const size_t node = names_find(made->names, name, KINDS(KIND_SHEET)).node;
    nearest search = {.wanted = name};
    for (size_t i = 0; i < made->sheet_count; i++) {
        if (made->sheets[i].node == node)
            return &made->sheets[i];
        if (cause)
            nearest_offer(&search, made->sheets[i].name);
    }
    if (cause) {
        text_format(cause, "there is no sheet '%.80s'", name);
        nearest_hint(&search, cause);
    }
    return NULL;
}

/* Sets `*count` to how many columns match as well as the one that it gives. */
static size_t match_column(const data_sheet *rows, const char *heading, size_t *count) {
    size_t found = GEEVO_NONE;
    *count = 0;
    for (int is_loose = 0; *heading && is_loose < 2 && !*count; is_loose++)
        for (size_t i = rows->column_count; i-- > 0;)
            if ((is_loose ? text_is_word : text_same)(rows->columns[i].heading, heading)) {
                found = i;
                ++*count;
            }
    return found;
}

static bool has_column(const bound_sheet *sheet, const char *heading) {
    size_t count = 0;
    return match_column(sheet->rows, heading, &count) != GEEVO_NONE;
}

static void offer_headings(const bound_sheet *sheet, nearest *search) {
    for (size_t i = 0; i < sheet->rows->column_count; i++)
        if (*sheet->rows->columns[i].heading)
            nearest_offer(search, sheet->rows->columns[i].heading);
}

size_t sheet_find_column(const bound_sheet *sheet, const char *heading, text_buffer *cause) {
    size_t count = 0;
    const size_t found = match_column(sheet->rows, heading, &count);
    if (count == 1 || !cause)
        return count == 1 ? found : GEEVO_NONE;
    sheet_add_title(cause, sheet);
    if (count) {
        text_format(cause, " has %zu columns '%.80s' on line %zu; give each its own heading", count,
                    heading, sheet->rows->heading_line);
        return GEEVO_NONE;
    }
    nearest search = {.wanted = heading};
    offer_headings(sheet, &search);
    text_format(cause, " has no column '%.80s'", heading);
    nearest_hint(&search, cause);
    return GEEVO_NONE;
}

static int by_name(const void *left, const void *right) {
    return text_compare(((const named_row *)left)->name, ((const named_row *)right)->name);
}

size_t sheet_find_row(const bound_sheet *sheet, const char *name, text_buffer *cause) {
    const named_row wanted = {name, 0};
    const named_row *found =
        bsearch(&wanted, sheet->by_name, sheet->rows->row_count, sizeof wanted, by_name);
    if (found || !cause)
        return found ? found->row : GEEVO_NONE;
    nearest search = {.wanted = name};
    for (size_t i = 0; sheet->key != GEEVO_NONE && i < sheet->rows->row_count; i++)
        nearest_offer(&search, sheet->row_names[i]);
    sheet_add_title(cause, sheet);
    text_format(cause, " has no row '%.80s'", name);
    if (sheet->key == GEEVO_NONE)
        text_add(cause, "; its first column does not tell the rows apart, so they go by number");
    nearest_hint(&search, cause);
    return GEEVO_NONE;
}

static meaning column_of(const bound_sheet *sheet, meaning asked, const char *heading,
                         text_buffer *cause) {
    asked.sheet = sheet;
    asked.column = sheet_find_column(sheet, heading, cause);
    asked.kind = asked.column == GEEVO_NONE ? MEANS_FAULT : MEANS_COLUMN;
    return asked;
}

static meaning node_named(const expansion *made, meaning asked) {
    const kind_set readable = KINDS_READABLE | KINDS(KIND_SHEET);
    asked.node = names_find(made->names, asked.base, readable).node;
    if (asked.node == GEEVO_NONE)
        asked.node = names_find(made->names, asked.base, KINDS_ALL).node;
    if (asked.node == GEEVO_NONE)
        return asked;
    const size_t each = made->sheet_of[asked.node];
    if (made->names->nodes[asked.node].kind == KIND_SHEET) {
        asked.kind = MEANS_SHEET;
        asked.sheet = sheets_find(made, asked.base, NULL);
    } else if (each != GEEVO_NONE) {
        asked.kind = MEANS_EACH;
        asked.sheet = &made->sheets[each];
    } else if (!asked.row && made->names->nodes[asked.node].kind != KIND_UNKNOWN) {
        asked.kind = MEANS_NODE;
    }
    return asked;
}

/* "buildings.cost". A heading may have points of its own. */
static meaning column_with_sheet(const expansion *made, meaning asked, arena *memory,
                                 text_buffer *cause) {
    for (const char *point = strchr(asked.base, '.'); point; point = strchr(point + 1, '.')) {
        const char *head = arena_slice(memory, asked.base, (size_t)(point - asked.base));
        const bound_sheet *sheet = head ? sheets_find(made, head, NULL) : NULL;
        if (sheet)
            return column_of(sheet, asked, point + 1, cause);
    }
    return asked;
}

/* Of two sheets with the heading, one that has the row goes first. */
static meaning column_anywhere(const expansion *made, meaning asked, text_buffer *cause) {
    const bound_sheet *found[2] = {NULL, NULL};
    bool have_row = false;
    for (const bound_sheet *sheet = made->sheets; sheet < made->sheets + made->sheet_count;
         sheet++) {
        if (!has_column(sheet, asked.base))
            continue;
        const bool has_row = asked.row && sheet_find_row(sheet, asked.row, NULL) != GEEVO_NONE;
        if (has_row && !have_row)
            found[0] = found[1] = NULL;
        if (has_row || !have_row)
            found[found[0] != NULL] = sheet;
        have_row = have_row || has_row;
    }
    if (!found[1])
        return found[0] ? column_of(found[0], asked, asked.base, cause) : asked;
    text_format(cause, "two sheets have a column '%.80s'; write %s.%.80s or %s.%.80s", asked.base,
                found[0]->name, asked.base, found[1]->name, asked.base);
    asked.kind = MEANS_FAULT;
    return asked;
}

static meaning look_up_base(const expansion *made, meaning asked, const row_scope *scope,
                            arena *memory, text_buffer *cause) {
    for (; scope && !asked.row; scope = scope->outer)
        if (has_column(scope->sheet, asked.base))
            return column_of(scope->sheet, asked, asked.base, cause);
    meaning found = node_named(made, asked);
    if (found.kind == MEANS_NOTHING)
        found = column_with_sheet(made, asked, memory, cause);
    if (found.kind == MEANS_NOTHING)
        found = column_anywhere(made, asked, cause);
    const char *bare = found.kind == MEANS_NOTHING ? text_after(asked.base, GRAPH_PREFIX) : NULL;
    if (!bare)
        return found;
    asked.base = bare;
    return node_named(made, asked);
}

meaning sheets_look_up(const expansion *made, const char *name, const row_scope *scope,
                       arena *memory, text_buffer *cause) {
    const meaning whole = {MEANS_NOTHING, NULL, GEEVO_NONE, GEEVO_NONE, name, NULL};
    const size_t length = strlen(name);
    const char *bracket = length && name[length - 1] == ']' ? strchr(name, '[') : NULL;
    text_buffer aside = {0};
    meaning found = look_up_base(made, whole, scope, memory, bracket ? &aside : cause);
    text_free(&aside);
    for (; bracket && found.kind <= MEANS_FAULT; bracket = strchr(bracket + 1, '[')) {
        meaning asked = whole;
        asked.base = arena_slice(memory, name, (size_t)(bracket - name));
        asked.row = arena_slice(memory, bracket + 1, strlen(bracket) - 2);
        text_clear(cause);
        found = asked.base && asked.row ? look_up_base(made, asked, scope, memory, cause) : whole;
    }
    return found;
}

void sheets_explain_unknown(const expansion *made, const char *name, const row_scope *scope,
                            text_buffer *out) {
    text_buffer base = {0};
    text_add_slice(&base, name, strcspn(name, "["));
    nearest search = {.wanted = text_of(&base)};
    const bool has_row = name[base.length] != '\0';
    for (size_t i = 0; i < made->sheet_count; i++)
        if (!scope || has_row || scope_of_sheet(scope, &made->sheets[i]))
            offer_headings(&made->sheets[i], &search);
    names_offer(made->names, KINDS_READABLE, &search);
    text_format(out, "'%.80s' is no node%s, and no column of ", search.wanted,
                has_row ? " with an 'each'" : "");
    if (scope && !has_row)
        sheet_add_title(out, scope->sheet);
    else
        text_add(out, "a sheet");
    names_hint(&search, out);
    text_free(&base);
}
