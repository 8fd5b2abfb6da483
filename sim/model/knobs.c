/* Listing a scenario's knobs, and which members share each. */
#include "sim/model/scenario.h"

#include "sim/model/names.h"
#include "sim/model/sheets/lookup.h"

#include <math.h>
#include <string.h>

size_t scenario_knob_of(const geevo_scenario *scenario, size_t member, geevo_element element) {
    const scenario_member *owner = &scenario->members.items[member];
    return element.part == GEEVO_GRAPH ? GEEVO_NONE : owner->knob_of[member_slot(owner, element)];
}

size_t scenario_spot_knob(const geevo_scenario *scenario, scenario_spot spot) {
    const scenario_member *owner = &scenario->members.items[spot.member];
    if (spot.datum)
        return owner->knob_of[member_datum_slot(owner, spot.element, spot.datum)];
    return spot.entry ? member_entry_knob(owner, spot.element.index, spot.entry - 1)
                      : scenario_knob_of(scenario, spot.member, spot.element);
}

bool member_has_cell_at(const scenario_member *member, size_t slot) {
    const expansion *made = member->economy->expansion;
    return made && slot < made->nodes.count && made->nodes.items[slot].kind == FROM_CELL;
}

static bool is_fixed_cell(const scenario_member *member, size_t slot) {
    const expansion *made = member->economy->expansion;
    return member_has_cell_at(member, slot) &&
           made->sheets[made->nodes.items[slot].sheet].is_fixed[made->nodes.items[slot].column];
}

size_t member_same_cell(const scenario_member *member, size_t node, const scenario_member *other) {
    const expansion *theirs = other->economy->expansion;
    if (!theirs || !member_has_cell_at(member, node))
        return GEEVO_NONE;
    const element_origin *cell = &member->economy->expansion->nodes.items[node];
    const bound_sheet *own = &member->economy->expansion->sheets[cell->sheet];
    for (const bound_sheet *sheet = theirs->sheets; sheet < theirs->sheets + theirs->sheet_count;
         sheet++)
        if (sheets_are_same(sheet, own) && sheet->rows->row_count == own->rows->row_count &&
            sheet->rows->column_count == own->rows->column_count &&
            sheet_parameter(sheet, cell->row, cell->column) != GEEVO_NONE)
            return sheet_parameter(sheet, cell->row, cell->column);
    return GEEVO_NONE;
}

size_t member_same_slot(const scenario_member *member, size_t slot, const scenario_member *other) {
    const expansion *ours = member->economy->expansion;
    const expansion *theirs = other->economy->expansion;
    if (ours == theirs)
        return slot;
    const pool_datum which = member_pool_datum(member, slot);
    if (which) {
        const size_t node = member_same_slot(member, member_element(member, slot).index, other);
        return node == GEEVO_NONE ? node : member_datum_slot(other, geevo_node(node), which);
    }
    if (member_has_cell_at(member, slot))
        return member_same_cell(member, slot, other);
    if (slot < ours->nodes.count)
        return geevo_economy_find_node(other->economy, member->economy->nodes.items[slot].id);
    const element_origin *origin = &ours->edges.items[slot - ours->nodes.count];
    return origin->sheet != GEEVO_NONE
               ? GEEVO_NONE
               : theirs->nodes.count +
                     theirs->first[theirs->template->nodes.count + origin->element.index];
}

/* The knob of the first member that reads the same cell, unless that has given it a value of its
 * own. */
static size_t cell_knob(const geevo_scenario *scenario, size_t member, size_t node) {
    for (size_t m = 0; m < member; m++) {
        const scenario_member *other = &scenario->members.items[m];
        const size_t same = member_same_cell(&scenario->members.items[member], node, other);
        if (same != GEEVO_NONE && !other->ignores_shared && !other->own[same])
            return other->knob_of[same];
    }
    return GEEVO_NONE;
}

/* The parameter of `other` whose id or label is this one's label, or whose label is this one's
 * id. Equal ids alone say nothing, as editors number the nodes of every file alike. */
static size_t same_parameter_in(const scenario_member *other, const geevo_economy *economy,
                                size_t node) {
    const kind_set parameters = KINDS(KIND_PARAMETER);
    const size_t by_label = names_find(other->rules, economy_label(economy, node), parameters).node;
    if (by_label != GEEVO_NONE || !economy_text(economy, geevo_node(node), "label"))
        return by_label;
    const char *id = geevo_economy_node_id(economy, node);
    const size_t by_id = names_find(other->rules, id, parameters).node;
    return by_id != GEEVO_NONE && text_same(economy_label(other->economy, by_id), id) ? by_id
                                                                                      : GEEVO_NONE;
}

/* The knob of the first member that has a parameter of this name, if any member shares it. */
static size_t shared_knob(const geevo_scenario *scenario, size_t member, size_t node) {
    size_t first = GEEVO_NONE;
    bool shared = false;
    for (size_t m = 0; m < scenario_economy_count(scenario) && (m < member || first != GEEVO_NONE);
         m++) {
        const scenario_member *other = &scenario->members.items[m];
        const size_t same = same_parameter_in(other, scenario->members.items[member].economy, node);
        if (same == GEEVO_NONE || other->ignores_shared || other->base != GEEVO_NONE)
            continue;
        shared = shared || other->rules->nodes[same].shared;
        if (first == GEEVO_NONE && m < member)
            first = other->knob_of[same];
    }
    return shared ? first : GEEVO_NONE;
}

static const char *edge_name(geevo_scenario *scenario, const scenario_member *member,
                             size_t index) {
    const edge_rule *edge = &member->rules->edges[index];
    const char *name = economy_text(member->economy, geevo_edge(index), "name");
    const char *from = member->economy->nodes.items[edge->from].id;
    const char *to = member->economy->nodes.items[edge->to].id;
    if (name)
        return name;
    if (edge->has_twins)
        return arena_format(&scenario->memory, "%s:%s#%zu", from, to, edge->earlier_twins + 1);
    return arena_format(&scenario->memory, "%s:%s", from, to);
}

static knob describe(geevo_scenario *scenario, size_t m, geevo_element element) {
    const scenario_member *member = &scenario->members.items[m];
    knob made = {.member = m,
                 .element = element,
                 .written = true,
                 .gate = GEEVO_NONE,
                 .is_variants_own = member->own[member_slot(member, element)]};
    if (element.part == GEEVO_NODE) {
        made.name = member->economy->nodes.items[element.index].id;
        made.value = member->rules->nodes[element.index].value;
        made.limits = member->rules->nodes[element.index].limits;
        return made;
    }
    const edge_rule *edge = &member->rules->edges[element.index];
    made.name = edge_name(scenario, member, element.index);
    made.value = edge->weight;
    made.limits = edge->limits;
    made.written = edge->written;
    if (edge->is_chance)
        made.gate = edge->from;
    return made;
}

static bool assign_knob(geevo_scenario *scenario, size_t m, size_t slot) {
    scenario_member *member = &scenario->members.items[m];
    const geevo_element element = member_element(member, slot);
    const bool is_variant = member->base != GEEVO_NONE;
    const scenario_member *base = &scenario->members.items[is_variant ? member->base : m];
    const bool is_node = element.part == GEEVO_NODE;
    size_t *index = &member->knob_of[slot];
    *index = GEEVO_NONE;
    if (is_node ? member->rules->nodes[slot].kind != KIND_PARAMETER ||
                      member->rules->nodes[slot].formula
                : member->rules->edges[element.index].kind != WEIGHT_NUMBER)
        return true;
    if (member_has_cell_at(member, slot))
        *index =
            member->own[slot] || member->ignores_shared ? GEEVO_NONE : cell_knob(scenario, m, slot);
    else if (is_variant && !member->own[slot] && member_same_slot(member, slot, base) != GEEVO_NONE)
        *index = base->knob_of[member_same_slot(member, slot, base)];
    else if (is_node && !is_variant && !member->ignores_shared)
        *index = shared_knob(scenario, m, slot);
    if (*index == GEEVO_NONE) {
        const knob made = describe(scenario, m, element);
        if (!made.name || !LIST_PUSH(scenario->knobs, made))
            return false;
        *index = scenario->knobs.count - 1;
    }
    if (is_fixed_cell(member, slot))
        scenario->knobs.items[*index].is_fixed = scenario->knobs.items[*index].limits.locked = true;
    return true;
}

static bool assign_entry_knobs(geevo_scenario *scenario, size_t m, size_t node) {
    const scenario_member *member = &scenario->members.items[m];
    const node_rule *table = &member->rules->nodes[node];
    size_t *first = &member->first_entry[node];
    *first = GEEVO_NONE;
    if (!table->value_count || table->value_count > KNOBS_MAX_ENTRIES || table->entries)
        return true;
    const scenario_member *base = member->base == GEEVO_NONE || member->own[node]
                                      ? NULL
                                      : &scenario->members.items[member->base];
    const size_t same = base ? member_same_slot(member, node, base) : GEEVO_NONE;
    if (same != GEEVO_NONE && base->rules->nodes[same].value_count == table->value_count &&
        memcmp(base->rules->nodes[same].values, table->values,
               table->value_count * sizeof(double)) == 0) {
        *first = base->first_entry[same];
        return true;
    }
    *first = scenario->knobs.count;
    knob made = describe(scenario, m, geevo_node(node));
    for (made.entry = 1; made.entry <= table->value_count; made.entry++) {
        made.name = arena_format(&scenario->memory, "%s(%zu)",
                                 member->economy->nodes.items[node].id, made.entry);
        made.value = table->values[made.entry - 1];
        if (!made.name || !LIST_PUSH(scenario->knobs, made))
            return false;
    }
    return true;
}

static bool assign_pool_knob(geevo_scenario *scenario, size_t m, size_t slot) {
    const scenario_member *member = &scenario->members.items[m];
    const size_t node = member_element(member, slot).index;
    const pool_datum which = member_pool_datum(member, slot);
    const double value = pool_datum_number(member->rules, node, which);
    size_t *index = &member->knob_of[slot];
    *index = GEEVO_NONE;
    if (isnan(value))
        return true;
    const scenario_member *base = member->base == GEEVO_NONE || member->own[slot]
                                      ? NULL
                                      : &scenario->members.items[member->base];
    const size_t same = base ? member_same_slot(member, slot, base) : GEEVO_NONE;
    if (same != GEEVO_NONE && (*index = base->knob_of[same]) != GEEVO_NONE)
        return true;
    const knob made = {.name = arena_format(&scenario->memory, "%s.%s",
                                            member->economy->nodes.items[node].id,
                                            pool_datum_name(which)),
                       .member = m,
                       .element = geevo_node(node),
                       .value = value,
                       .limits = {NAN, NAN, NAN, false},
                       .is_variants_own = member->own[slot],
                       .gate = GEEVO_NONE,
                       .datum = which};
    if (!made.name || !LIST_PUSH(scenario->knobs, made))
        return false;
    *index = scenario->knobs.count - 1;
    return true;
}

/* Economies that share a held number share it in each situation. */
static bool assign_held_knob(geevo_scenario *scenario, const held_number *held, size_t situation) {
    const size_t first = situation * scenario->situations.economy_count;
    scenario_member *member = &scenario->members.items[first + held->economy];
    size_t *index = &member->knob_of[member_datum_slot(member, held->element, held->datum)];
    knob *model = &scenario->knobs.items[*index];
    model->is_held = model->is_fixed = model->limits.locked = true;
    if (!situation)
        return true;
    if (model->member != held->economy) {
        *index = scenario_spot_knob(
            scenario, (scenario_spot){first + model->member, model->element, 0, model->datum});
        return true;
    }
    knob made = *model;
    made.member += first;
    made.value = situation_value(&scenario->situations, situation, held->axis);
    *index = scenario->knobs.count;
    return LIST_PUSH(scenario->knobs, made);
}

static bool assign_situation_knobs(geevo_scenario *scenario) {
    const situations *all = &scenario->situations;
    for (size_t m = scenario_economy_count(scenario); m < scenario->members.count; m++) {
        const scenario_member *member = &scenario->members.items[m];
        const scenario_member *model = &scenario->members.items[member_economy(scenario, m)];
        memcpy(member->knob_of, model->knob_of, member_all_slots(member) * sizeof(size_t));
        memcpy(member->first_entry, model->first_entry, member->rules->node_count * sizeof(size_t));
    }
    for (size_t situation = 0; situation < all->count; situation++)
        for (size_t i = 0; i < all->held.count; i++)
            if (!assign_held_knob(scenario, &all->held.items[i], situation))
                return false;
    return true;
}

bool scenario_list_knobs(geevo_scenario *scenario) {
    const size_t economies = scenario_economy_count(scenario);
    scenario->knobs.count = 0;
    arena_free(&scenario->memory);
    for (size_t m = 0; m < economies; m++)
        for (size_t slot = 0; slot < member_slot_count(&scenario->members.items[m]); slot++)
            if (!assign_knob(scenario, m, slot))
                return false;
    for (size_t m = 0; m < economies; m++)
        for (size_t node = 0; node < scenario->members.items[m].rules->node_count; node++)
            if (!assign_entry_knobs(scenario, m, node))
                return false;
    for (size_t m = 0; m < economies; m++) {
        const scenario_member *member = &scenario->members.items[m];
        for (size_t slot = member_slot_count(member); slot < member_all_slots(member); slot++)
            if (!assign_pool_knob(scenario, m, slot))
                return false;
    }
    return assign_situation_knobs(scenario);
}
