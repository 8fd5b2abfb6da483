/* The values in which two versions of an economy differ. */
#include "geevo/scenario/names.h"
#include "geevo/study/compare/parts.h"
#include "io/sheet/values.h"

#include <math.h>
#include <string.h>

/* `value` may be NULL. */
static bool copy_value(const named_value *value, arena *memory, table_cell *copy) {
    *copy = (table_cell){.number = value ? value->number : (double)NAN};
    return !value || !value->formula || (copy->text = arena_text(memory, value->formula));
}

static bool is_same(const named_value *a, const named_value *b) {
    return a->formula && b->formula ? strcmp(a->formula, b->formula) == 0 : a->number == b->number;
}

static bool add_change(compare_result *found, const rules *ruleset, const named_value *before,
                       const named_value *after) {
    arena *memory = &found->outcome.memory;
    const named_value *value = before ? before : after;
    changed_value made = {.name = arena_text(memory, value->name),
                          .element = after ? after->element : (geevo_element){GEEVO_GRAPH, 0}};
    if (!made.name)
        return false;
    made.label = names_label(memory, ruleset, value->element, made.name);
    made.title = names_title(memory, made.name, made.label);
    return copy_value(before, memory, &made.before) && copy_value(after, memory, &made.after) &&
           LIST_PUSH(found->changes, made);
}

/* Values of the later version are added only where it alone has them. */
static bool add_side(const geevo_scenario *both, size_t side, compare_result *found) {
    const rules *ruleset = both->members.items[side].rules;
    value_list own;
    value_list other;
    if (!values_list(ruleset, &found->outcome.memory, &own) ||
        !values_list(both->members.items[!side].rules, &found->outcome.memory, &other))
        return false;
    values_sort(&other);
    bool ok = true;
    for (const named_value *value = own.items; ok && value < own.items + own.count; value++) {
        const named_value *match = values_find(&other, value->name);
        if (side == VERSION_BEFORE && !(match && is_same(value, match)))
            ok = add_change(found, ruleset, value, match);
        else if (!match)
            ok = add_change(found, ruleset, NULL, value);
    }
    return ok;
}

static named_value pool_value(const rules *ruleset, size_t node, pool_datum which) {
    const formula *written = pool_datum_formula(ruleset, node, which);
    named_value value = {NULL, geevo_node(node), written ? written->number : 0, NULL};
    if (written ? written->kind == FORMULA_NUMBER : which == POOL_INITIAL)
        return value;
    value.number = NAN;
    value.formula =
        written ? economy_text(ruleset->economy, value.element, pool_datum_name(which)) : "none";
    return value;
}

static bool add_pool(const rules *before, const rules *after, size_t node, compare_result *found) {
    const char *id = geevo_economy_node_id(before->economy, node);
    const size_t same = geevo_economy_find_node(after->economy, id);
    if (same == GEEVO_NONE || !pool_has_data(before, node) || !pool_has_data(after, same))
        return true;
    for (pool_datum which = POOL_INITIAL; which <= POOL_CAPACITY; which++) {
        named_value was = pool_value(before, node, which);
        const named_value is = pool_value(after, same, which);
        if (is_same(&was, &is))
            continue;
        was.name = arena_format(&found->outcome.memory, "%s.%s", id, pool_datum_name(which));
        if (!was.name || !add_change(found, before, &was, &is))
            return false;
    }
    return true;
}

bool compare_list_changes(const geevo_scenario *both, compare_result *found) {
    const rules *before = both->members.items[VERSION_BEFORE].rules;
    bool ok = add_side(both, VERSION_BEFORE, found) && add_side(both, VERSION_AFTER, found);
    for (size_t node = 0; ok && node < before->node_count; node++)
        ok = add_pool(before, both->members.items[VERSION_AFTER].rules, node, found);
    return ok;
}
