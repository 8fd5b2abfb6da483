#include "geevo/balance/data.h"

#include "geevo/goals/goal.h"
#include "geevo/outcome/exact.h"
#include "geevo/outcome/players.h"
#include "geevo/outcome/situations.h"
#include "geevo/scenario/names.h"
#include "io/table/write.h"
#include "sim/check/liveness.h"

json_t *balance_array_at(json_document *document, json_t *parent, const char *key) {
    json_t *found = json_object_get(parent, key);
    return found ? found : json_add_array(document, parent, key);
}

static void add_knob(json_document *document, json_t *entry, const balance_result *result,
                     const char *economy, const char *name) {
    json_add_text(document, entry, "economy", economy);
    json_add_text(document, entry, "name", name);
    arena memory = {0};
    json_add_text(document, entry, "label",
                  names_knob_label(&memory, result->start, economy, name, name));
    arena_free(&memory);
}

static void add_values(json_document *document, json_t *entry, double before, double after,
                       double low, double high) {
    json_add_number(document, entry, "before", before);
    json_add_number(document, entry, "after", after);
    json_add_number(document, entry, "ci_low", low);
    json_add_number(document, entry, "ci_high", high);
}

static json_t *add_goal(json_document *document, json_t *goals, const balance_answer *answer,
                        size_t index) {
    const geevo_goal_result *judged = &answer->shown.goals[index];
    json_t *entry = json_add_object(document, goals, NULL);
    json_add_text(document, entry, "goal", judged->goal);
    json_add_flag(document, entry, "met", judged->met);
    json_add_flag(document, entry, "exact", answer->is_exact[index]);
    json_add_text(document, entry, "measure", judged->measure);
    add_values(document, entry, judged->before, judged->after, judged->low, judged->high);
    json_t *measures = json_add_array(document, entry, "measures");
    for (size_t i = 0; i < answer->measure_count; i++) {
        const measure_result *row = &answer->measures[i];
        if (row->goal != index)
            continue;
        json_t *part = json_add_object(document, measures, NULL);
        json_add_text(document, part, "measure", row->measure);
        add_values(document, part, row->before, row->after, row->low, row->high);
    }
    return entry;
}

void balance_add_lists(json_document *document, json_t *parent, const balance_result *result,
                       const balance_answer *answer, const char *file) {
    json_t *goals = balance_array_at(document, parent, "goals");
    for (size_t i = 0; i < answer->shown.goal_count; i++) {
        json_t *entry = add_goal(document, goals, answer, i);
        situation_add_json(document, entry, result->start, result->goals->goals.items[i].situation);
        if (file)
            json_add_text(document, entry, "file", file);
    }
    json_t *changes = balance_array_at(document, parent, "changes");
    for (size_t i = 0; i < answer->shown.change_count; i++) {
        const geevo_change *change = &answer->shown.changes[i];
        json_t *entry = json_add_object(document, changes, NULL);
        add_knob(document, entry, result, change->economy, change->name);
        json_add_number(document, entry, "before", change->before);
        json_add_number(document, entry, "after", change->after);
    }
}

static void add_liveness(json_document *document, json_t *parent, const geevo_scenario *scenario) {
    bool is_dead = false;
    for (size_t m = 0; m < scenario->members.count; m++)
        document->failed |= !liveness_find_dead(scenario->members.items[m].rules, 0, &is_dead);
    json_add_flag(document, parent, "live", !is_dead);
}

static void add_answer(json_document *document, json_t *parent, const balance_result *result,
                       const balance_answer *answer) {
    json_add_flag(document, parent, "met", answer->shown.met);
    json_add_flag(document, parent, "method_met", answer->claimed);
    add_liveness(document, parent, answer->shown.scenario);
    json_add_count(document, parent, "fresh_runs", answer->shown.runs);
    exact_add_json(document, parent, result->outcome.measuring.exact, answer->dropped);
    balance_add_lists(document, parent, result, answer, NULL);
    json_t *notes = json_add_array(document, parent, "notes");
    for (size_t i = 0; i < answer->shown.note_count; i++)
        json_add_text(document, notes, NULL, answer->shown.notes[i]);
}

static void add_varied(json_document *document, json_t *parent, const balance_result *result) {
    json_t *list = json_add_array(document, parent, "varied");
    for (size_t i = 0; i < result->varied.count; i++) {
        const varied_number *varied = &result->varied.items[i];
        json_t *entry = json_add_object(document, list, NULL);
        add_knob(document, entry, result, varied->economy, varied->name);
        json_add_number(document, entry, "min", varied->min);
        json_add_number(document, entry, "max", varied->max);
        json_add_flag(document, entry, "matters", varied->matters);
    }
}

void balance_add_json(json_document *document, json_t *parent, const balance_result *result) {
    add_answer(document, parent, result, &result->answers.items[0]);
    json_add_text(document, parent, "stopped", balance_stop_name(result));
    json_add_count(document, parent, "evaluations", result->evaluations);
    const size_t recorded = result->history.count;
    json_add_count(document, parent, "generations",
                   recorded ? result->history.items[recorded - 1].generation : 0);
    json_add_count(document, parent, "attempts", result->attempts);
    json_add_count(document, parent, "search_runs", result->runs);
    json_add_text(document, parent, "method", result->method);
    json_add_count(document, parent, "seed", result->outcome.measuring.seed);
    json_add_number(document, parent, "steps", result->steps < 0 ? 0 : (double)result->steps);
    players_add_json(document, parent, &result->outcome);
    situations_add_json(document, parent, result->start);
    add_varied(document, parent, result);
    json_t *alternatives = json_add_array(document, parent, "alternatives");
    for (size_t i = 0; result->answers_asked > 1 && i < result->answers.count; i++)
        add_answer(document, json_add_object(document, alternatives, NULL), result,
                   &result->answers.items[i]);
    json_t *written = json_add_array(document, parent, "written");
    for (size_t i = 0; i < result->written.count; i++)
        json_add_text(document, written, NULL, result->written.items[i]);
}

bool balance_write_json(const geevo_outcome *outcome, text_buffer *out, geevo_log *log) {
    (void)log;
    json_document document = json_start();
    balance_add_json(&document, document.root, (const balance_result *)outcome);
    json_write(&document, out);
    json_document_free(&document);
    return true;
}

/* NULL where there are several files. Variants do not count. */
static const char *problem_name(const balance_result *result) {
    for (size_t i = 1; i < scenario_economy_count(result->start); i++)
        if (result->start->members.items[i].base == GEEVO_NONE)
            return NULL;
    return geevo_scenario_name(result->start, 0);
}

static void start_row(table *rows, size_t answer, const char *kind, const char *economy,
                      const char *name) {
    table_add_number(rows, (double)answer + 1);
    table_add_text(rows, kind);
    table_add_text(rows, economy);
    table_add_text(rows, name);
}

static void add_rows(table *rows, const balance_result *result) {
    static const char *const HEADINGS[] = {"answer", "kind",   "economy", "name", "before",
                                           "after",  "ci_low", "ci_high", "met",  NULL};
    table_add_columns(rows, HEADINGS);
    situation_add_column(rows, result->start);
    for (size_t answer = 0; answer < result->answers.count; answer++) {
        const geevo_answer *shown = &result->answers.items[answer].shown;
        for (size_t i = 0; i < shown->goal_count; i++) {
            const geevo_goal_result *judged = &shown->goals[i];
            start_row(rows, answer, "goal", problem_name(result), judged->goal);
            const double numbers[] = {judged->before, judged->after, judged->low, judged->high};
            for (size_t j = 0; j < COUNT_OF(numbers); j++)
                table_add_number(rows, numbers[j]);
            table_add_flag(rows, judged->met);
            situation_add_cell(rows, result->start, result->goals->goals.items[i].situation);
        }
        for (size_t i = 0; i < shown->change_count; i++) {
            start_row(rows, answer, "change", shown->changes[i].economy, shown->changes[i].name);
            table_add_number(rows, shown->changes[i].before);
            table_add_number(rows, shown->changes[i].after);
            table_end_row(rows);
        }
    }
}

static void add_history(table *rows, const balance_result *result) {
    static const char *const HEADINGS[] = {"generation", "evaluations", "fitness",
                                           "objective",  "changes",     "phase",
                                           "answer",     "economy",     NULL};
    table_add_columns(rows, HEADINGS);
    for (size_t i = 0; i < result->history.count; i++) {
        const generation_record *entry = &result->history.items[i];
        table_add_number(rows, (double)entry->generation);
        table_add_number(rows, (double)entry->evaluations);
        table_add_number(rows, entry->fitness);
        table_add_number(rows, entry->objective);
        table_add_number(rows, (double)entry->changes);
        table_add_text(rows, entry->phase);
        table_add_number(rows, (double)entry->answer + 1);
        table_add_text(rows, problem_name(result));
    }
}

bool balance_write_csv(const geevo_outcome *outcome, text_buffer *out, geevo_log *log) {
    (void)log;
    table rows = {0};
    add_rows(&rows, (const balance_result *)outcome);
    table_write_csv(&rows, out);
    table_free(&rows);
    return true;
}

bool balance_write_history(const geevo_outcome *outcome, text_buffer *out, geevo_log *log) {
    if (!balance_check_outcome(outcome, log))
        return false;
    table rows = {0};
    add_history(&rows, (const balance_result *)outcome);
    table_write_csv(&rows, out);
    table_free(&rows);
    return true;
}
