#include "geevo/vary/choice.h"

#include "geevo/vary/patterns.h"
#include "sim/check/readers.h"
#include "sim/model/sheets/expansion.h"
#include "sim/model/step_length.h"

#include <math.h>

typedef struct chooser {
    const geevo_scenario *scenario;
    arena *memory;
    knob_choice *choice;
    bool *is_named; /* per knob */
    geevo_log *log;
    bool is_to_be_written;
} chooser;

const char *knob_full_name(const geevo_scenario *scenario, size_t knob_index, arena *memory) {
    const knob *turned = &scenario->knobs.items[knob_index];
    const scenario_member *member = &scenario->members.items[turned->member];
    const bool shared = turned->element.part == GEEVO_NODE && !turned->is_variants_own &&
                        member->rules->nodes[turned->element.index].shared;
    if (scenario_economy_count(scenario) == 1 || shared)
        return arena_text(memory, turned->name);
    return arena_format(memory, "%s.%s", member->name, turned->name);
}

bool refuse_varied_twice(const char *name, geevo_log *log) {
    return log_error(log, NOWHERE, "'%s' is varied twice; give it one range", name);
}

/* Per knob, whether it is a rule of the game in some member, and not just how someone plays. Per
 * member, whether it has such a parameter. */
typedef struct rule_knobs {
    bool *is_rule, *has_parameters;
} rule_knobs;

/* NULL for a slot that is no cell. */
static const bound_sheet *sheet_of(const scenario_member *member, size_t slot,
                                   element_origin *cell) {
    if (!member_has_cell_at(member, slot))
        return NULL;
    *cell = member->economy->expansion->nodes.items[slot];
    return &member->economy->expansion->sheets[cell->sheet];
}

static bool is_workbook_formula(const scenario_member *member, const knob *turned) {
    element_origin cell;
    const bound_sheet *own = sheet_of(member, member_slot(member, turned->element), &cell);
    return own && data_sheet_cell(own->rows, cell.row, cell.column)->is_locked;
}

bool knob_has_place(const geevo_scenario *scenario, const knob *turned) {
    const scenario_member *member = &scenario->members.items[turned->member];
    const expansion *made = member->economy->expansion;
    if (!made)
        return true;
    if (member_has_cell_at(member, member_slot(member, turned->element)))
        return !is_workbook_formula(member, turned);
    const element_origin *all =
        turned->element.part == GEEVO_NODE ? made->nodes.items : made->edges.items;
    return all[turned->element.index].row == GEEVO_NONE;
}

static bool is_looked_up(const scenario_member *member, size_t slot) {
    element_origin cell;
    const bound_sheet *own = sheet_of(member, slot, &cell);
    return own && (own->is_table[cell.column] || own->draw == cell.column);
}

static bool mark_rules(const chooser *job, size_t index, rule_knobs found) {
    const scenario_member *member = &job->scenario->members.items[index];
    bool *is_preference = readers_find_preferences(member->rules, job->memory);
    for (size_t slot = 0; is_preference && slot < member_slot_count(member); slot++) {
        if (member->knob_of[slot] == GEEVO_NONE || is_preference[slot] ||
            is_looked_up(member, slot))
            continue;
        found.is_rule[member->knob_of[slot]] = true;
        found.has_parameters[index] |= slot < member->rules->node_count;
    }
    return is_preference != NULL;
}

static bool choose_by_file(const chooser *job) {
    const size_t members = job->scenario->members.count;
    const rule_knobs found = {arena_take(job->memory, job->scenario->knobs.count + 1, sizeof(bool)),
                              arena_take(job->memory, members + 1, sizeof(bool))};
    for (size_t i = 0; i < members; i++)
        if (!found.is_rule || !found.has_parameters || !mark_rules(job, i, found))
            return log_no_memory(job->log);
    for (size_t i = 0; i < job->scenario->knobs.count; i++) {
        const knob *turned = &job->scenario->knobs.items[i];
        const bool parameters = found.has_parameters[turned->member];
        const bool has_limits = !isnan(turned->limits.min) || !isnan(turned->limits.max);
        /* A variant's own numbers are what makes it that variant. */
        if (found.is_rule[i] && !job->choice->locked[i] && !turned->limits.locked &&
            !turned->is_variants_own &&
            (turned->element.part == GEEVO_NODE || has_limits || (!parameters && turned->written)))
            job->choice->items[job->choice->count++] = (chosen_knob){i, NULL, NULL};
    }
    return true;
}

/* `may_pass_over` is false for the last name if none has been chosen, which leaves nothing. */
static bool choose_by_name(const chooser *job, const char *text, bool may_pass_over) {
    variation *asked = arena_take(job->memory, 1, sizeof *asked);
    if (!asked)
        return log_no_memory(job->log);
    if (!variation_read(text, scenario_step_length(job->scenario), job->memory, asked, job->log))
        return false;
    const size_t index = scenario_find_knob(job->scenario, asked->name, job->log);
    if (index == GEEVO_NONE)
        return false;
    if (job->choice->locked[index]) {
        if (!may_pass_over)
            return log_error(
                job->log, NOWHERE,
                "'%s' is both locked and varied, which leaves nothing to vary; choose one",
                asked->name);
        log_warning(job->log, NOWHERE, "'%s' is both locked and varied; it stays as it is",
                    asked->name);
        return true;
    }
    if (job->is_named[index])
        return refuse_varied_twice(asked->name, job->log);
    const knob *turned = &job->scenario->knobs.items[index];
    const scenario_member *member = &job->scenario->members.items[turned->member];
    if (job->is_to_be_written && is_workbook_formula(member, turned))
        return log_error(job->log, economy_location(member->economy, turned->element, "value"),
                         "'%s' is a formula of the workbook, which stays; vary another number",
                         asked->name);
    if (turned->limits.locked)
        log_warning(job->log,
                    economy_location(job->scenario->members.items[turned->member].economy,
                                     turned->element, NULL),
                    "'%s' is locked in its file, but is varied as you ask", asked->name);
    job->is_named[index] = true;
    job->choice->items[job->choice->count++] = (chosen_knob){index, text, asked};
    return true;
}

bool knobs_choose(const geevo_scenario *scenario, const choice_request *request, arena *memory,
                  knob_choice *choice, geevo_log *log) {
    const size_t knobs = scenario->knobs.count;
    *choice = (knob_choice){.items = arena_take(memory, knobs + 1, sizeof(chosen_knob)),
                            .locked = arena_take(memory, knobs + 1, sizeof(bool))};
    const chooser job = {scenario, memory,
                         choice,   arena_take(memory, knobs + 1, sizeof(bool)),
                         log,      request->is_to_be_written};
    if (!choice->items || !choice->locked || !job.is_named)
        return log_no_memory(log);
    text_list lock = {request->lock, request->lock_count};
    text_list vary = {request->vary, request->vary_count};
    if (!patterns_expand(scenario, &lock, PATTERN_TO_LOCK, NULL, memory, log))
        return false;
    for (size_t i = 0; i < lock.count; i++) {
        const size_t index = scenario_find_knob(scenario, lock.items[i], log);
        if (index == GEEVO_NONE)
            return false;
        choice->locked[index] = true;
    }
    const pattern_use use = request->is_to_be_written ? PATTERN_TO_BALANCE : PATTERN_TO_STUDY;
    if (vary.count ? !patterns_expand(scenario, &vary, use, choice->locked, memory, log)
                   : !choose_by_file(&job))
        return false;
    for (size_t i = 0; i < vary.count; i++)
        if (!choose_by_name(&job, vary.items[i], choice->count || i + 1 < vary.count))
            return false;
    for (size_t i = 0; i < knobs; i++)
        choice->locked[i] =
            choice->locked[i] || (scenario->knobs.items[i].limits.locked && !job.is_named[i]);
    return true;
}
