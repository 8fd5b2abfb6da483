#include "geevo/scenario/across.h"

#include "sim/base/number.h"
#include "sim/formula/typed.h"
#include "sim/model/scenario.h"

#include <string.h>

typedef struct axis_reader {
    geevo_scenario *scenario;
    geevo_log *log;
    arena memory;
    size_t members; /* that the axes so far make */
} axis_reader;

static bool read_value(axis_reader *in, const char *text, situation_axis *axis, double *values) {
    double *value = &values[axis->count];
    if (!text)
        return log_no_memory(in->log);
    if (typed_number(text, value) != NUMBER_READ)
        return log_error(in->log, NOWHERE,
                         "%s takes numbers with commas between them, and '%.80s' is none",
                         log_option(in->log, "across").text, text);
    for (size_t i = 0; i < axis->count; i++)
        if (values[i] == *value)
            return log_error(in->log, NOWHERE, "'%s' is held at %s twice; give each value once",
                             axis->name, text);
    if (in->members * ++axis->count > SCENARIO_MAX_MEMBERS)
        return log_error(in->log, NOWHERE,
                         "economies times situations is more than %d, which is the limit; give "
                         "%s fewer values",
                         SCENARIO_MAX_MEMBERS, log_option(in->log, "across").text);
    return true;
}

static bool read_axis(axis_reader *in, const char *text, situation_axis *axis) {
    const char *sign = strrchr(text, '=');
    double *values = arena_take(&in->memory, SCENARIO_MAX_MEMBERS + 1, sizeof *values);
    *axis = (situation_axis){text_trimmed(&in->memory, text, sign ? (size_t)(sign - text) : 0),
                             values, 0};
    if (!axis->name || !values)
        return log_no_memory(in->log);
    if (!sign || !*axis->name)
        return log_error(in->log, NOWHERE,
                         "%s takes NAME=VALUE,VALUE, such as level=1,20,60, not '%s'",
                         log_option(in->log, "across").text, text);
    for (const char *at = sign; *at; at += 1 + strcspn(at + 1, ","))
        if (!read_value(in, text_trimmed(&in->memory, at + 1, strcspn(at + 1, ",")), axis, values))
            return false;
    in->members *= axis->count;
    return true;
}

static bool is_held(const geevo_scenario *scenario, size_t knob_index) {
    for (size_t i = 0; i < scenario->situations.held.count; i++) {
        const held_number *held = &scenario->situations.held.items[i];
        const scenario_spot spot = {held->economy, held->element, 0, held->datum};
        if (scenario_spot_knob(scenario, spot) == knob_index)
            return true;
    }
    return false;
}

/* In every economy that has the knob. */
static bool hold_knob(axis_reader *in, size_t index, const char *name) {
    geevo_scenario *scenario = in->scenario;
    const knob *turned = &scenario->knobs.items[index];
    if (turned->entry)
        return log_error(in->log, NOWHERE,
                         "'%s' is a table's entry; %s takes a parameter, a cell or an edge", name,
                         log_option(in->log, "across").text);
    if (is_held(scenario, index))
        return log_error(in->log, NOWHERE, "'%s' is held twice; give it one list of values", name);
    for (size_t m = 0; m < scenario->members.count; m++) {
        const scenario_member *member = &scenario->members.items[m];
        for (size_t slot = 0; slot < member_all_slots(member); slot++) {
            if (member->knob_of[slot] != index)
                continue;
            const geevo_element element = member_element(member, slot);
            const held_number held = {
                scenario->situations.axes.count, m, element,
                geevo_economy_get(member->economy, element, member_number_datum(member, slot)),
                turned->datum};
            if (!situations_add_held(&scenario->situations, held))
                return log_no_memory(in->log);
        }
    }
    return true;
}

/* A name without an economy in front is held in all that have it, as a situation is one for all. */
static bool hold_name(axis_reader *in, const char *name) {
    const geevo_scenario *scenario = in->scenario;
    const size_t held_before = scenario->situations.held.count;
    for (size_t m = 0; m < scenario->members.count; m++) {
        const char *owner = geevo_scenario_name(scenario, m);
        const char *full = arena_format(&in->memory, "%s.%s", owner, name);
        scenario_spot spot;
        if (!full)
            return log_no_memory(in->log);
        if (!scenario_find_spot(scenario, full, &spot, NULL))
            continue;
        const size_t known = scenario_spot_knob(scenario, spot);
        if (known != GEEVO_NONE && scenario->knobs.items[known].member != m)
            continue;
        const size_t index = scenario_find_knob(scenario, full, in->log);
        if (index != GEEVO_NONE && scenario->knobs.items[index].is_variants_own)
            return log_error(in->log, NOWHERE,
                             "the variant '%s' has its own '%s', which is also held; leave it out "
                             "of one",
                             owner, name);
        if (index == GEEVO_NONE || !hold_knob(in, index, name))
            return false;
    }
    if (scenario->situations.held.count > held_before)
        return true;
    const size_t index = scenario_find_knob(scenario, name, in->log);
    return index != GEEVO_NONE && hold_knob(in, index, name);
}

bool across_apply(const geevo_changes *changes, geevo_scenario *scenario, geevo_log *log) {
    axis_reader in = {.scenario = scenario, .log = log, .members = scenario->members.count};
    bool ok = true;
    for (size_t i = 0; ok && i < changes->across_count; i++) {
        situation_axis axis;
        ok = read_axis(&in, changes->across[i], &axis) && hold_name(&in, axis.name) &&
             (situations_add_axis(&scenario->situations, axis) || log_no_memory(log));
    }
    arena_free(&in.memory);
    return ok && (!changes->across_count || scenario_spread(scenario, log));
}
