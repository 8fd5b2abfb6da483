/* Changing a scenario's numbers and formulas, in every member that shares them. */
#include "sim/model/scenario.h"

#include "sim/base/number_list.h"
#include "sim/formula/duration.h"
#include "sim/formula/typed.h"
#include "sim/model/sheets/set.h"

#include <math.h>
#include <string.h>

const char *member_number_datum(const scenario_member *member, size_t slot) {
    const geevo_element element = member_element(member, slot);
    if (member_pool_datum(member, slot))
        return pool_datum_name(member_pool_datum(member, slot));
    return element.part == GEEVO_NODE ? "value"
                                      : rules_weight_datum(member->economy, element.index);
}

static bool write_pool_datum(scenario_member *member, size_t node, pool_datum which, double value) {
    return pool_datum_number(member->rules, node, which) == value ||
           (geevo_economy_set(member->economy, geevo_node(node), pool_datum_name(which),
                              number_exact(value).text) &&
            pool_datum_turn(member->rules, node, which, value));
}

static bool write_number(scenario_member *member, size_t slot, double value) {
    const geevo_element element = member_element(member, slot);
    if (member_pool_datum(member, slot))
        return write_pool_datum(member, element.index, member_pool_datum(member, slot), value);
    double *held = element.part == GEEVO_NODE ? &member->rules->nodes[element.index].value
                                              : &member->rules->edges[element.index].weight;
    if (*held == value)
        return true;
    const char *name = member_number_datum(member, slot);
    const char *before = economy_text(member->economy, element, name);
    text_buffer text = {0};
    double reread = NAN;
    if (before && strchr(before, '%'))
        text_format(&text, "%.12g%%", value * 100);
    if (number_read(text_of(&text), &reread) != NUMBER_READ || reread != value) {
        text_clear(&text);
        const duration_text time = duration_like(before, value, member->rules->step_length);
        text_add(&text, *time.text ? time.text : number_exact(value).text);
    }
    const bool ok = !text.failed && geevo_economy_set(member->economy, element, name, text.bytes);
    text_free(&text);
    if (ok)
        *held = value;
    if (ok && element.part == GEEVO_EDGE)
        member->rules->edges[element.index].written = true;
    return ok;
}

static bool write_entry(scenario_member *member, size_t node, size_t entry, double value) {
    double *held = &member->rules->nodes[node].values[entry];
    text_buffer list = {0};
    if (*held == value)
        return true;
    rules_replace_entry(economy_text(member->economy, geevo_node(node), "values"), entry,
                        number_exact(value).text, &list);
    const bool ok =
        !list.failed && geevo_economy_set(member->economy, geevo_node(node), "values", list.bytes);
    text_free(&list);
    *held = ok ? value : *held;
    return ok;
}

static bool has_knob(const scenario_member *member, size_t slot, const knob *wanted, size_t index) {
    if (wanted->entry)
        return slot < member->rules->node_count &&
               member_entry_knob(member, slot, wanted->entry - 1) == index;
    return slot < member_all_slots(member) && member->knob_of[slot] == index;
}

/* Where member `m` has the knob, or GEEVO_NONE. */
static size_t slot_with(const geevo_scenario *scenario, size_t m, size_t index) {
    const knob *wanted = &scenario->knobs.items[index];
    const scenario_member *first = &scenario->members.items[wanted->member];
    const scenario_member *member = &scenario->members.items[m];
    const size_t slot = member_datum_slot(first, wanted->element, wanted->datum);
    const size_t owner = member_economy(scenario, wanted->member);
    const bool is_related = member_economy(scenario, m) == owner || member->base == owner;
    const size_t usual =
        is_related ? member_same_slot(first, slot, member) : member_same_cell(first, slot, member);
    if (has_knob(member, usual, wanted, index))
        return usual;
    /* Only a shared parameter can sit elsewhere. */
    const bool may_be_shared = m > wanted->member && wanted->element.part == GEEVO_NODE &&
                               !wanted->entry && !wanted->datum && !member_has_cell_at(first, slot);
    for (size_t node = 0; may_be_shared && node < member->rules->node_count; node++)
        if (member->knob_of[node] == index)
            return node;
    return GEEVO_NONE;
}

bool scenario_write_knob(geevo_scenario *scenario, size_t knob_index, double value,
                         geevo_log *log) {
    knob *turned = &scenario->knobs.items[knob_index];
    if (!(fabs(value) <= FORMULA_LARGEST) || (value < 0 && knob_is_amount(turned)))
        return log_error(log, NOWHERE, "'%s' cannot be %g", turned->name, value);
    for (size_t m = 0; m < scenario->members.count; m++) {
        scenario_member *member = &scenario->members.items[m];
        const size_t slot = slot_with(scenario, m, knob_index);
        if (slot != GEEVO_NONE &&
            !(turned->entry ? write_entry(member, slot, turned->entry - 1, value)
                            : write_number(member, slot, value)))
            return log_no_memory(log);
    }
    turned->value = value;
    return true;
}

/* On the way to a whole setting a derived value may have none, and then stays as it was. */
bool scenario_turn_knob(geevo_scenario *scenario, size_t knob_index, double value, geevo_log *log) {
    const bool has_changed = scenario->knobs.items[knob_index].value != value;
    if (!scenario_write_knob(scenario, knob_index, value, log))
        return false;
    for (size_t m = 0; has_changed && m < scenario->members.count; m++)
        (void)rules_derive(scenario->members.items[m].rules);
    return true;
}

bool member_rewrite(scenario_member *member, geevo_element element, const char *datum_name,
                    const char *value, const char *verb, const char *name, geevo_log *log) {
    const char *before = geevo_economy_get(member->economy, element, datum_name);
    geevo_log *faults = geevo_log_create();
    rules *reread = faults && geevo_economy_set(member->economy, element, datum_name, value)
                        ? rules_read(member->economy, faults)
                        : NULL;
    for (size_t i = 0; i < geevo_log_count(faults); i++)
        if (geevo_log_message(faults, i)->severity == GEEVO_ERROR)
            log_add(log, GEEVO_ERROR, NOWHERE, "cannot %s '%s': %s", verb, name,
                    geevo_log_message(faults, i)->text);
    if (!reread && !log_error_count(faults))
        (void)log_no_memory(log);
    geevo_log_destroy(faults);
    if (!reread) {
        (void)geevo_economy_set(member->economy, element, datum_name, before);
        return false;
    }
    rules_destroy(member->rules);
    member->rules = reread;
    return true;
}

static bool rewrite(scenario_member *member, size_t slot, size_t entry, const char *value,
                    const char *name, geevo_log *log) {
    const geevo_element element = member_element(member, slot);
    if (!entry)
        return member_rewrite(member, element, member_number_datum(member, slot), value, "set",
                              name, log);
    text_buffer list = {0};
    rules_replace_entry(economy_text(member->economy, element, "values"), entry - 1, value, &list);
    const bool ok = list.failed
                        ? log_no_memory(log)
                        : member_rewrite(member, element, "values", list.bytes, "set", name, log);
    text_free(&list);
    return ok;
}

/* Where another member holds the same number as `spot`, or GEEVO_NONE. */
static size_t tied_slot(const geevo_scenario *scenario, scenario_spot spot, size_t m) {
    const scenario_member *owner = &scenario->members.items[spot.member];
    const scenario_member *member = &scenario->members.items[m];
    const size_t index = scenario_spot_knob(scenario, spot);
    if (index != GEEVO_NONE)
        return slot_with(scenario, m, index);
    const size_t own = member_datum_slot(owner, spot.element, spot.datum);
    const size_t slot = member->base == spot.member ? member_same_slot(owner, own, member)
                                                    : member_same_cell(owner, own, member);
    return slot != GEEVO_NONE && !member->own[slot] ? slot : GEEVO_NONE;
}

/* 1.250 gets a warning only if 1250 is nearer than 1.25 to the value that it replaces. */
static void warn_of_doubts(const char *name, const char *value, double before, geevo_log *log) {
    text_buffer doubt = {0};
    double read = 0;
    const size_t length = text_trim(&value);
    if (typed_doubt(value, &doubt))
        log_warning(log, NOWHERE, "in the value of '%s', %s", name, text_of(&doubt));
    else if (number_point_may_group(value, length) && number_read(value, &read) == NUMBER_READ &&
             number_suggests_thousands(read, before))
        log_warning(log, NOWHERE,
                    "in the value of '%s', %.*s is ambiguous, and is read as %s; write %s for "
                    "thousands",
                    name, (int)length, value, number_exact(read).text,
                    number_exact(rint(read * 1000)).text);
    text_free(&doubt);
}

bool geevo_scenario_set(geevo_scenario *scenario, const char *name, const char *value,
                        geevo_log *log) {
    scenario_spot spot;
    const char *trimmed = value;
    if (!scenario_is_open(scenario, log))
        return false;
    const sheet_spot in_sheet = scenario_find_sheet_spot(scenario, name, value);
    if (in_sheet.kind != SHEET_SPOT_NONE && text_trim(&trimmed))
        return scenario_set_in_sheet(scenario, in_sheet, name, value, log);
    if (!scenario_find_spot(scenario, name, &spot, log))
        return false;
    if (!text_trim(&trimmed))
        return log_error(log, NOWHERE, "cannot set '%s': no value is given", name);
    scenario_member *owner = &scenario->members.items[spot.member];
    const size_t index = scenario_spot_knob(scenario, spot);
    const size_t own = member_datum_slot(owner, spot.element, spot.datum);
    const double before = index == GEEVO_NONE ? 0 : scenario->knobs.items[index].value;
    /* A parameter holds the result of arithmetic, which other programs can read too. */
    double number = 0;
    const bool is_arithmetic = spot.element.part == GEEVO_NODE &&
                               (spot.entry || number_read(value, &number) == NUMBER_NOT_ONE) &&
                               typed_number(value, &number) == NUMBER_READ;
    const number_text result = number_exact(number);
    if (spot.entry && !is_arithmetic)
        return log_error(log, NOWHERE, "cannot set '%s': '%.80s' %s", name, value,
                         number_complaint(typed_number(value, &number)));
    if (!rewrite(owner, own, spot.entry, is_arithmetic ? result.text : value, name, log))
        return false;
    warn_of_doubts(name, value, before, log);
    value = is_arithmetic ? result.text : value;
    const bool is_variant = owner->base != GEEVO_NONE;
    owner->own[own] = is_variant;
    owner->has_own_cells |= is_variant && member_has_cell_at(owner, own);
    bool ok = true;
    for (size_t m = 0; ok && !is_variant && m < scenario->members.count; m++) {
        scenario_member *member = &scenario->members.items[m];
        const size_t slot = m == spot.member ? GEEVO_NONE : tied_slot(scenario, spot, m);
        ok = slot == GEEVO_NONE || rewrite(member, slot, spot.entry, value, name, log);
    }
    return (scenario_list_knobs(scenario) || log_no_memory(log)) && ok;
}
