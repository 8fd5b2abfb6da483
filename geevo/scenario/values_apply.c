#include "geevo/scenario/values_apply.h"

#include "geevo/scenario/values_rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct sheet_job {
    const sheet *cells;
    geevo_scenario *scenario;
    geevo_log *log, *faults;
    arena memory;
} sheet_job;

static int by_element(const value_row *a, const value_row *b) {
    const int member = compare_sizes(a->spot.member, b->spot.member);
    const int part = compare_sizes(a->spot.element.part, b->spot.element.part);
    const int index = compare_sizes(a->spot.element.index, b->spot.element.index);
    return member  ? member
           : part  ? part
           : index ? index
                   : compare_sizes(a->spot.datum, b->spot.datum);
}

static int by_target(const void *left, const void *right) {
    const value_row *a = left;
    const value_row *b = right;
    const int element = by_element(a, b);
    const int entry = compare_sizes(a->entry, b->entry);
    return element ? element : entry ? entry : compare_sizes(a->row, b->row);
}

static bool agree(const sheet_job *job, const value_row *earlier, const value_row *row) {
    if (by_element(earlier, row) != 0 || (earlier->entry && earlier->entry != row->entry))
        return true;
    const bool same = earlier->entry == row->entry &&
                      (earlier->number == row->number || strcmp(earlier->text, row->text) == 0);
    return same || log_error(job->log, sheet_place(job->cells, row->row),
                             "'%s' has another value on line %zu; keep one of the rows", row->name,
                             sheet_place(job->cells, earlier->row).line);
}

static bool resolve_all(sheet_job *job, const value_rows *rows) {
    const geevo_scenario *scenario = job->scenario;
    value_list known = {0};
    if (scenario->members.count == 1) {
        if (!values_list(scenario->members.items[0].rules, &job->memory, &known))
            return log_no_memory(job->log);
        values_sort(&known);
    }
    enum { MAX_FAULTS = 20 };
    size_t faults = 0;
    for (size_t i = 0; i < rows->count && faults < MAX_FAULTS; i++)
        faults += !values_row_resolve(job->cells, scenario, &known, &rows->items[i], job->log);
    if (faults)
        return false;
    qsort(rows->items, rows->count, sizeof *rows->items, by_target);
    for (size_t i = 1; i < rows->count; i++)
        faults += !agree(job, &rows->items[i - 1], &rows->items[i]);
    return !faults;
}

/* Rules are read afresh only for a formula, as that takes time in line with the economy. That may
 * move the cells of sheets, so it waits until all spots have been used. */
static bool turn_or_defer(const sheet_job *job, value_row *row) {
    geevo_scenario *scenario = job->scenario;
    const scenario_member *member = &scenario->members.items[row->spot.member];
    const size_t slot = member_datum_slot(member, row->spot.element, row->spot.datum);
    const size_t index = member->knob_of[slot];
    if (index == GEEVO_NONE) {
        const char *held =
            economy_text(member->economy, row->spot.element, member_number_datum(member, slot));
        row->waits = !held || strcmp(held, row->text) != 0;
        return true;
    }
    const knob *turned = &scenario->knobs.items[index];
    row->waits = isnan(row->number) || (turned->is_fixed && turned->value != row->number);
    return row->waits || scenario_write_knob(scenario, index, row->number, job->faults) ||
           values_move_errors(job->faults, sheet_place(job->cells, row->row), job->log);
}

static bool set_by_name(const sheet_job *job, const value_row *row) {
    const number_text exact = number_exact(isnan(row->number) ? 0 : row->number);
    return geevo_scenario_set(job->scenario, row->name, isnan(row->number) ? row->text : exact.text,
                              job->faults) ||
           values_move_errors(job->faults, sheet_place(job->cells, row->row), job->log);
}

/* `rows` are one table's entries, ascending. They may go on past its end, but leave no gap. */
static bool merge_entries(const sheet_job *job, const value_row *rows, size_t count,
                          text_buffer *list) {
    const scenario_spot spot = rows->spot;
    const node_rule *held =
        &job->scenario->members.items[spot.member].rules->nodes[spot.element.index];
    size_t next = 0;
    bool changed = false;
    for (size_t entry = 1; entry <= held->value_count || next < count; entry++) {
        const bool is_given = next < count && rows[next].entry == entry;
        const bool is_new = entry > held->value_count;
        if (is_new && !is_given)
            return log_error(job->log, sheet_place(job->cells, rows[next].row),
                             "'%s' leaves a gap, as the table has no entry %zu; add a row for it",
                             rows[next].name, entry);
        const double value = is_given ? rows[next].number : held->values[entry - 1];
        changed = changed || is_new || value != held->values[entry - 1];
        text_format(list, "%s%s", entry > 1 ? ", " : "", number_exact(value).text);
        while (next < count && rows[next].entry == entry)
            next++;
    }
    if (count > 1 && rows[count - 1].entry == count && count < held->value_count)
        log_note(job->log, sheet_place(job->cells, rows[count - 1].row),
                 "the table goes on after '%s' as it was; to shorten it, give its whole list in "
                 "one row",
                 rows[count - 1].name);
    if (!changed)
        text_clear(list);
    return true;
}

static bool apply_table(const sheet_job *job, const value_row *rows, size_t count) {
    text_buffer list = {0};
    bool ok = rows->entry ? merge_entries(job, rows, count, &list)
                          : values_read_table(job->cells, rows, &list, job->log);
    geevo_economy *economy = job->scenario->members.items[rows->spot.member].economy;
    if (ok && (list.failed || (list.length && !geevo_economy_set(economy, rows->spot.element,
                                                                 "values", text_of(&list)))))
        ok = log_no_memory(job->log);
    text_free(&list);
    return ok;
}

/* Takes in the tables, and checks what values must satisfy together, as a gate's chances. */
static bool read_rules_again(const sheet_job *job) {
    for (size_t m = 0; m < job->scenario->members.count; m++) {
        scenario_member *member = &job->scenario->members.items[m];
        rules *fresh = rules_read(member->economy, job->faults);
        if (!fresh)
            return values_move_errors(job->faults, (location){job->cells->file, 0}, job->log);
        rules_destroy(member->rules);
        member->rules = fresh;
    }
    return scenario_list_knobs(job->scenario) || log_no_memory(job->log);
}

static bool apply_all(const sheet_job *job, const value_rows *rows) {
    bool ok = true;
    for (size_t i = 0; i < rows->count; i++)
        if (!rows->items[i].is_table)
            ok = turn_or_defer(job, &rows->items[i]) && ok;
    for (size_t i = 0; i < rows->count; i++)
        if (rows->items[i].waits)
            ok = set_by_name(job, &rows->items[i]) && ok;
    for (size_t first = 0, end = 0; first < rows->count; first = end) {
        while (end < rows->count && by_element(&rows->items[first], &rows->items[end]) == 0)
            end++;
        if (rows->items[first].is_table)
            ok = apply_table(job, &rows->items[first], end - first) && ok;
    }
    return ok && read_rules_again(job);
}

bool values_apply(const sheet *cells, geevo_scenario *scenario, geevo_log *log) {
    sheet_job job = {cells, scenario, log, geevo_log_create(), {0}};
    value_rows rows = {0};
    const bool done =
        (job.faults || log_no_memory(log)) && values_check_headings(cells, scenario, log) &&
        values_rows_find(cells, &rows, log) && resolve_all(&job, &rows) && apply_all(&job, &rows);
    free(rows.items);
    geevo_log_destroy(job.faults);
    arena_free(&job.memory);
    return done;
}
