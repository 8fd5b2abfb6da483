/* Finding the names and values in a sheet, and what they refer to. */
#include "geevo/scenario/values_rows.h"

#include "io/file/ascii.h"
#include "sim/formula/typed.h"
#include "sim/model/names.h"

#include <math.h>
#include <string.h>

enum { MAX_ROWS_ABOVE_HEADINGS = 50, MAX_ENTRIES = 10000000 };

static const char DIGITS[] = "0123456789";
static const char *const NAME_WORDS[] = {"name", "parameter", "id", "edge", "key", NULL};
static const char *const VALUE_WORDS[] = {"value", "values", "weight", "amount", NULL};

typedef struct columns {
    size_t name, value;
    size_t headings; /* their row, or GEEVO_NONE */
} columns;

/* The column headed by one of the words, of which the earlier is preferred; or GEEVO_NONE. */
static size_t find_heading(const sheet *cells, size_t row, const char *const *words, size_t from) {
    for (; *words; words++)
        for (size_t column = from; column < cells->rows.items[row].count; column++)
            if (text_is_word(sheet_cell(cells, row, column), *words))
                return column;
    return GEEVO_NONE;
}

static bool has_one_value_column(const sheet *cells, columns found, geevo_log *log) {
    const char *const heading[] = {sheet_cell(cells, found.headings, found.value), NULL};
    return find_heading(cells, found.headings, heading, found.value + 1) == GEEVO_NONE ||
           log_error(log, sheet_place(cells, found.headings),
                     "two columns are headed '%s'; rename the one that is not to count",
                     heading[0]);
}

static size_t first_wide_row(const sheet *cells) {
    size_t row = 0;
    while (row + 1 < cells->rows.count && sheet_filled_cells(cells, row) < 2)
        row++;
    return row;
}

/* Without headings, the first row of two cells or more starts with a name and a value. */
static columns find_columns(const sheet *cells) {
    for (size_t row = 0; row < cells->rows.count && row < MAX_ROWS_ABOVE_HEADINGS; row++) {
        const columns found = {find_heading(cells, row, NAME_WORDS, 0),
                               find_heading(cells, row, VALUE_WORDS, 0), row};
        if (found.name != GEEVO_NONE && found.value != GEEVO_NONE)
            return found;
    }
    const size_t row = first_wide_row(cells);
    size_t first = 0;
    while (!*sheet_cell(cells, row, first))
        first++;
    return (columns){first, first + 1, GEEVO_NONE};
}

static bool is_digits(const char *text) {
    return *text && strchr("%.", text[strspn(text, DIGITS)]) && strchr(DIGITS, *text);
}

static bool is_number(const sheet *cells, const char *text) {
    double value = 0;
    return sheet_number(cells, text, &value) != NUMBER_NOT_ONE;
}

/* Whether two cells, joined by a comma, are one number, as $1 and 250.00 are. */
static bool join_to_number(const sheet *cells, const char *head, const char *tail) {
    text_buffer joined = {0};
    text_format(&joined, "%s,%s", head, tail);
    const bool joins = ascii_is_digit(*tail) && is_number(cells, text_of(&joined));
    text_free(&joined);
    return joins;
}

/* In p,0,5 the decimal comma has split the value in two. */
static bool is_split(const sheet *cells, columns found, size_t row) {
    const char *value = sheet_cell(cells, row, found.value);
    const char *tail = sheet_cell(cells, row, found.value + 1);
    const bool are_digits = is_digits(value + (*value == '-')) && is_digits(tail);
    if (cells->separator != ',' || !(are_digits || join_to_number(cells, value, tail)))
        return false;
    if (found.headings == GEEVO_NONE)
        return true;
    const char *next = sheet_cell(cells, found.headings, found.value + 1);
    return !*next || text_is_word(next, "kind") ||
           cells->rows.items[row].count > cells->rows.items[found.headings].count;
}

static bool take_row(const sheet *cells, columns found, size_t row, value_rows *rows,
                     geevo_log *log) {
    const value_row made = {.row = row,
                            .name = sheet_cell(cells, row, found.name),
                            .text = sheet_cell(cells, row, found.value)};
    const location where = sheet_place(cells, row);
    if (found.headings != GEEVO_NONE &&
        text_same(made.text, sheet_cell(cells, found.headings, found.value)) &&
        text_same(made.name, sheet_cell(cells, found.headings, found.name)))
        return true;
    if (!*made.text) {
        if (*made.name && (rows->count || found.headings != GEEVO_NONE))
            log_warning(log, where, "'%.80s' has no value, so this row changes nothing", made.name);
        return true;
    }
    if (!*made.name)
        return log_error(log, where, "the value '%.80s' has no name beside it", made.text);
    if (is_split(cells, found, row))
        return log_error(log, where,
                         "a comma has split the value of '%.80s' into two cells; put it in "
                         "quotes, or write a decimal point",
                         made.name);
    return LIST_PUSH(*rows, made) || log_no_memory(log);
}

bool values_rows_find(const sheet *cells, value_rows *rows, geevo_log *log) {
    const columns found = find_columns(cells);
    const bool is_headed = found.headings != GEEVO_NONE;
    if (is_headed && !has_one_value_column(cells, found, log))
        return false;
    bool ok = true;
    for (size_t row = is_headed ? found.headings + 1 : 0; row < cells->rows.count; row++)
        ok = take_row(cells, found, row, rows, log) && ok;
    if (ok && !rows->count)
        return log_error(log, ((location){cells->file, 0}),
                         "no values were found; give a column 'name' and a column 'value', parted "
                         "by commas, semicolons or tabs");
    return ok;
}

bool values_move_errors(geevo_log *from, location where, geevo_log *log) {
    for (size_t i = 0; i < geevo_log_count(from); i++)
        if (geevo_log_message(from, i)->severity == GEEVO_ERROR)
            log_add(log, GEEVO_ERROR, where, "%s", geevo_log_message(from, i)->text);
    if (!log_error_count(from))
        (void)log_no_memory(log);
    geevo_log_clear(from);
    return false;
}

/* The 3 of "xp(3)" or "xp[3]", and the length of "xp"; or 0 and the whole length. */
static size_t split_entry(const char *name, size_t *length) {
    const char *end = strchr(name, '\0') - 1;
    const char *open = *end == ')' ? strrchr(name, '(') : *end == ']' ? strrchr(name, '[') : NULL;
    *length = strlen(name);
    if (!open)
        return 0;
    const char *digits = open + 1 + strspn(open + 1, " ");
    double entry = 0;
    const char *after = digits + number_scan(digits, &entry);
    if (after + strspn(after, " ") != end || entry < 1 || entry > MAX_ENTRIES ||
        entry != floor(entry))
        return 0;
    for (*length = (size_t)(open - name); *length && name[*length - 1] == ' ';)
        --*length;
    return (size_t)entry;
}

static size_t table_in(const scenario_member *member, const char *name) {
    const size_t prefix = strlen(member->name);
    const size_t node = names_find(member->rules, name, KINDS(KIND_TABLE)).node;
    if (node != GEEVO_NONE || strlen(name) <= prefix || name[prefix] != '.')
        return node;
    const char *rest = name;
    for (const char *own = member->name; *own;)
        if (text_lower(text_next(&rest)) != text_lower(text_next(&own)))
            return GEEVO_NONE;
    return names_find(member->rules, name + prefix + 1, KINDS(KIND_TABLE)).node;
}

/* Sets `is_table` if the row names a table or an entry of one. */
static bool find_table(const geevo_scenario *scenario, location where, value_row *row,
                       geevo_log *log) {
    size_t length = 0;
    const size_t entry = split_entry(row->name, &length);
    text_buffer name = {0};
    text_add_slice(&name, row->name, length);
    bool ok = !name.failed || log_no_memory(log);
    for (size_t m = 0; ok && m < scenario->members.count; m++) {
        const size_t node = table_in(&scenario->members.items[m], text_of(&name));
        if (node == GEEVO_NONE || scenario->members.items[m].rules->nodes[node].entries)
            continue;
        if (row->is_table)
            ok = log_error(log, where, "'%s' is ambiguous; write '%s.%s' or '%s.%s'", row->name,
                           geevo_scenario_name(scenario, row->spot.member), row->name,
                           geevo_scenario_name(scenario, m), row->name);
        row->is_table = true;
        row->entry = entry;
        row->spot = (scenario_spot){.member = m, .element = geevo_node(node)};
    }
    text_free(&name);
    return ok;
}

static bool find_name(const geevo_scenario *scenario, const value_list *known, location where,
                      value_row *row, geevo_log *log) {
    if (!find_table(scenario, where, row, log))
        return false;
    if (row->is_table)
        return true;
    const named_value *listed = values_find(known, row->name);
    if (listed) {
        row->spot = (scenario_spot){.element = listed->element};
        return true;
    }
    geevo_log *faults = geevo_log_create();
    const bool found = scenario_find_spot(scenario, row->name, &row->spot, faults) ||
                       values_move_errors(faults, where, log);
    geevo_log_destroy(faults);
    return found;
}

/* A row without numbers holds headings if a number stands below its first cell, or if that cell
 * names nothing in the scenario. */
static bool are_headings(const sheet *cells, const geevo_scenario *scenario, size_t row,
                         size_t name_column) {
    if (sheet_row_has_number(cells, row) || row + 1 == cells->rows.count)
        return false;
    if (is_number(cells, sheet_cell(cells, row + 1, name_column)))
        return true;
    value_row first = {.name = sheet_cell(cells, row, name_column)};
    return sheet_row_has_number(cells, row + 1) &&
           !find_name(scenario, &(value_list){0}, NOWHERE, &first, NULL);
}

bool values_check_headings(const sheet *cells, const geevo_scenario *scenario, geevo_log *log) {
    const columns found = find_columns(cells);
    const size_t row = first_wide_row(cells);
    if (found.headings != GEEVO_NONE || !are_headings(cells, scenario, row, found.name))
        return true;
    enum { MAX_SHOWN = 6 };
    text_buffer headings = {0};
    const size_t count = cells->rows.items[row].count - found.name;
    for (size_t i = 0; i < count && i < MAX_SHOWN; i++)
        text_format(&headings, "%s'%.40s'", i ? ", " : "", sheet_cell(cells, row, found.name + i));
    log_add(log, GEEVO_ERROR, sheet_place(cells, row),
            "it has no 'name' and 'value' columns, but %s%s; give each number a row of its own, "
            "and head the column of names 'name' and the one to be used 'value'",
            text_of(&headings), count > MAX_SHOWN ? " and more" : "");
    text_free(&headings);
    return false;
}

/* A date that a spreadsheet has made of a number would pass for arithmetic. */
static bool take_formula(const sheet *cells, value_row *row, geevo_log *log) {
    const location where = sheet_place(cells, row->row);
    if (typed_number(row->text, &row->number) == NUMBER_LIKE_DATE)
        return log_error(log, where,
                         "'%.80s' looks like a date; format the cell as a number and type the "
                         "value again",
                         row->text);
    row->number = NAN;
    text_buffer doubt = {0};
    if (typed_doubt(row->text, &doubt))
        log_warning(log, where, "%s", text_of(&doubt));
    text_free(&doubt);
    return true;
}

bool values_row_resolve(const sheet *cells, const geevo_scenario *scenario, const value_list *known,
                        value_row *row, geevo_log *log) {
    const location where = sheet_place(cells, row->row);
    if (!find_name(scenario, known, where, row, log))
        return false;
    /* For a table, "1,25,100" is a list, and not one number with Indian grouping. */
    const bool is_one = row->is_table ? number_read(row->text, &row->number) != NUMBER_NOT_ONE
                                      : is_number(cells, row->text);
    if (!is_one && !row->entry)
        return take_formula(cells, row, log);
    if (row->is_table && !row->entry)
        return log_error(log, where,
                         "'%s' is a table; name an entry, as in %s(1), or give the whole list, "
                         "as in '10; 25; 60'",
                         row->name, row->name);
    return sheet_need_number(cells, row->row, row->text, &row->number, log);
}
