/* Creating and copying a scenario, and adding its members. */
#include "sim/model/scenario.h"

#include "sim/base/number.h"
#include "sim/model/sheets/expansion.h"
#include "sim/model/step_length.h"

#include <stdlib.h>
#include <string.h>

geevo_scenario *geevo_scenario_create(void) {
    return calloc(1, sizeof(geevo_scenario));
}

static void member_free(scenario_member *member) {
    free(member->name);
    free(member->play.measure);
    rules_destroy(member->rules);
    geevo_economy_destroy(member->economy);
    free(member->own);
    free(member->knob_of);
    free(member->first_entry);
}

void geevo_scenario_destroy(geevo_scenario *scenario) {
    if (!scenario)
        return;
    for (size_t i = 0; i < scenario->members.count; i++)
        member_free(&scenario->members.items[i]);
    free(scenario->members.items);
    free(scenario->knobs.items);
    situations_free(&scenario->situations);
    arena_free(&scenario->memory);
    free(scenario);
}

size_t geevo_scenario_count(const geevo_scenario *scenario) {
    return scenario->members.count;
}

const char *geevo_scenario_name(const geevo_scenario *scenario, size_t member) {
    return member < scenario->members.count ? scenario->members.items[member].name : NULL;
}

const geevo_economy *geevo_scenario_economy(const geevo_scenario *scenario, size_t member) {
    return member < scenario->members.count ? scenario->members.items[member].economy : NULL;
}

size_t scenario_find_member(const geevo_scenario *scenario, const char *name) {
    for (size_t i = 0; i < scenario->members.count; i++)
        if (text_same(scenario->members.items[i].name, name))
            return i;
    return GEEVO_NONE;
}

static bool make_slots(scenario_member *member) {
    const size_t slots = member_all_slots(member);
    member->own = memory_zeroed(slots, sizeof(bool));
    member->knob_of = memory_zeroed(slots, sizeof(size_t));
    member->first_entry = memory_zeroed(member->economy->nodes.count, sizeof(size_t));
    return member->own && member->knob_of && member->first_entry;
}

bool member_replace(scenario_member *member, geevo_economy *economy, geevo_log *log) {
    scenario_member next = {.economy = economy, .rules = rules_read(economy, log)};
    const bool ok = next.rules && (make_slots(&next) || log_no_memory(log));
    for (size_t slot = 0; ok && slot < member_all_slots(member); slot++) {
        const size_t same = member->own[slot] ? member_same_slot(member, slot, &next) : GEEVO_NONE;
        if (same != GEEVO_NONE)
            next.own[same] = true;
    }
    if (ok) {
        const scenario_member last = {.economy = member->economy,
                                      .rules = member->rules,
                                      .own = member->own,
                                      .knob_of = member->knob_of,
                                      .first_entry = member->first_entry};
        member->economy = next.economy;
        member->rules = next.rules;
        member->own = next.own;
        member->knob_of = next.knob_of;
        member->first_entry = next.first_entry;
        next = last;
    }
    member_free(&next);
    return ok;
}

static bool fill(scenario_member *member, const geevo_economy *economy, const bool *own,
                 geevo_log *log) {
    member->economy = economy_expand(economy, log);
    if (!member->economy)
        return false;
    if (!make_slots(member))
        return log_no_memory(log);
    if (own)
        memcpy(member->own, own, member_all_slots(member) * sizeof(bool));
    /* An economy that is a member already has had its warnings, and has no errors. */
    member->rules = rules_read(member->economy, own ? NULL : log);
    return member->rules || (own && log_no_memory(log));
}

static bool make_room(geevo_scenario *scenario, location where, geevo_log *log) {
    if (scenario->members.count >= SCENARIO_MAX_MEMBERS)
        return log_error(log, where, "more than %d economies side by side, which is the limit",
                         SCENARIO_MAX_MEMBERS);
    return LIST_RESERVE(scenario->members, scenario->members.count + 1) || log_no_memory(log);
}

static bool give_name(geevo_scenario *scenario, scenario_member *member, const char *name,
                      geevo_log *log) {
    const location where = {member->economy->file, 0};
    if (!name) {
        member->is_named_after_file = true;
        return scenario_name_after_file(scenario, member, log);
    }
    if (!*name)
        return log_error(log, where, "an economy's name is empty; give it one");
    if (scenario_find_member(scenario, name) != GEEVO_NONE)
        return log_error(log, where, "two economies are called '%s'; give one another name", name);
    member->name = strdup(name);
    return member->name || log_no_memory(log);
}

/* Until this, the measure is another member's. */
static bool copy_play(scenario_member *member, geevo_log *log) {
    const char *measure = member->play.measure;
    member->play.measure = measure ? strdup(measure) : NULL;
    return !measure || member->play.measure || log_no_memory(log);
}

/* `member` has only its base, place, play and flags. `own` is given when the economy is copied from
 * another member, and is that member's; otherwise it is NULL. */
static bool join(geevo_scenario *scenario, scenario_member member, const geevo_economy *economy,
                 const bool *own, const char *name, geevo_log *log) {
    if (!scenario_is_open(scenario, log))
        return false;
    if (!copy_play(&member, log) || !make_room(scenario, (location){economy->file, 0}, log) ||
        !fill(&member, economy, own, log) || !give_name(scenario, &member, name, log)) {
        member_free(&member);
        return false;
    }
    scenario->members.items[scenario->members.count++] = member;
    return scenario_list_knobs(scenario) || log_no_memory(log);
}

/* Gives each shared parameter the value that it has in the first member that has it. */
static bool align_shared(geevo_scenario *scenario, geevo_log *log) {
    for (size_t m = 1; m < scenario->members.count; m++) {
        const scenario_member *member = &scenario->members.items[m];
        for (size_t node = 0; node < member->rules->node_count; node++) {
            const size_t index = member->knob_of[node];
            const knob *shared = index == GEEVO_NONE ? NULL : &scenario->knobs.items[index];
            if (!shared || shared->value == member->rules->nodes[node].value)
                continue;
            log_warning(log, economy_location(member->economy, geevo_node(node), "value"),
                        "the shared parameter '%s' is %s here and %s in '%s'; the latter is used",
                        economy_label(member->economy, node),
                        number_exact(member->rules->nodes[node].value).text,
                        number_exact(shared->value).text,
                        scenario->members.items[shared->member].name);
            if (!scenario_turn_knob(scenario, index, shared->value, log))
                return false;
        }
    }
    return true;
}

bool geevo_scenario_add(geevo_scenario *scenario, const geevo_economy *economy, const char *name,
                        geevo_log *log) {
    const scenario_member member = {.base = GEEVO_NONE, .place = scenario->members.count};
    if (!join(scenario, member, economy, NULL, name, log))
        return false;
    scenario_warn_of_step_lengths(scenario, log);
    return align_shared(scenario, log);
}

bool geevo_scenario_add_variant(geevo_scenario *scenario, size_t base, const char *name,
                                geevo_log *log) {
    if (base >= scenario->members.count || !name)
        return log_error(log, NOWHERE, "a variant needs a name, and an economy to vary");
    const scenario_member *model = &scenario->members.items[base];
    const scenario_member member = {.base = model->base == GEEVO_NONE ? base : model->base,
                                    .place = scenario->members.count,
                                    .play = model->play,
                                    .has_own_cells = model->has_own_cells};
    return join(scenario, member, model->economy, model->own, name, log);
}

bool scenario_add_version(geevo_scenario *scenario, const geevo_economy *economy, const char *name,
                          size_t original, geevo_log *log) {
    const scenario_member member = {.base = GEEVO_NONE,
                                    .place = scenario->members.items[original].place,
                                    .ignores_shared = true};
    if (!join(scenario, member, economy, NULL, name, log))
        return false;
    scenario_warn_of_step_lengths(scenario, log);
    return true;
}

bool scenario_repeat_member(geevo_scenario *scenario, const geevo_scenario *from, size_t member,
                            geevo_log *log) {
    if (!make_room(scenario, NOWHERE, log))
        return false;
    const scenario_member *model = &from->members.items[member];
    scenario_member copy = {.name = strdup(model->name),
                            .base = model->base,
                            .place = model->place,
                            .play = model->play,
                            .has_own_cells = model->has_own_cells,
                            .is_named_after_file = model->is_named_after_file,
                            .ignores_shared = model->ignores_shared};
    if (!copy_play(&copy, log) || !(copy.name || log_no_memory(log)) ||
        !fill(&copy, model->economy, model->own, log)) {
        member_free(&copy);
        return false;
    }
    scenario->members.items[scenario->members.count++] = copy;
    return true;
}

geevo_scenario *geevo_scenario_copy(const geevo_scenario *scenario, geevo_log *log) {
    geevo_scenario *copy = geevo_scenario_create();
    bool ok =
        (copy && situations_copy(&copy->situations, &scenario->situations)) || log_no_memory(log);
    for (size_t i = 0; ok && i < scenario->members.count; i++)
        ok = scenario_repeat_member(copy, scenario, i, log);
    ok = ok && (scenario_list_knobs(copy) || log_no_memory(log));
    if (ok)
        return copy;
    geevo_scenario_destroy(copy);
    return NULL;
}
