#include "geevo/scenario/names.h"

#include "sim/model/machinations/diagram.h"

#include <stdlib.h>
#include <string.h>

static int by_label(const void *a, const void *b) {
    return strcmp((*(named_node *const *)a)->label, (*(named_node *const *)b)->label);
}

/* Nodes that share a label are told apart by their ids. */
static bool make_labels_unique(arena *memory, const geevo_economy *economy, named_node *names) {
    const size_t count = geevo_economy_node_count(economy);
    named_node **sorted = arena_take(memory, count + 1, sizeof *sorted);
    if (!sorted)
        return false;
    for (size_t i = 0; i < count; i++)
        sorted[i] = &names[i];
    qsort(sorted, count, sizeof *sorted, by_label);
    const char *previous = NULL;
    for (size_t i = 0; i < count; i++) {
        const char *label = sorted[i]->label;
        if ((previous && strcmp(previous, label) == 0) ||
            (i + 1 < count && by_label(&sorted[i], &sorted[i + 1]) == 0))
            sorted[i]->label = arena_format(memory, "%s (%s)", label,
                                            geevo_economy_node_id(economy, sorted[i]->node));
        if (!sorted[i]->label)
            return false;
        previous = label;
    }
    return true;
}

const named_node *names_of_nodes(arena *memory, const geevo_scenario *scenario, size_t member) {
    const rules *ruleset = scenario->members.items[member].rules;
    const char *owner =
        scenario_economy_count(scenario) > 1 ? geevo_scenario_name(scenario, member) : "";
    const char *dot = *owner ? "." : "";
    named_node *names = arena_take(memory, ruleset->node_count + 1, sizeof *names);
    for (size_t node = 0; names && node < ruleset->node_count; node++) {
        const char *id = geevo_economy_node_id(ruleset->economy, node);
        names[node] = (named_node){
            member, node, ruleset->nodes[node].kind, arena_format(memory, "%s%s%s", owner, dot, id),
            arena_format(memory, "%s%s%s", owner, dot, economy_label(ruleset->economy, node))};
        if (!names[node].key || !names[node].label)
            return NULL;
    }
    return names && make_labels_unique(memory, ruleset->economy, names) ? names : NULL;
}

const char *names_label(arena *memory, const rules *ruleset, geevo_element element,
                        const char *name) {
    text_buffer words = {0};
    diagram_describe(ruleset, element, &words);
    if (words.length && element.part == GEEVO_NODE && pool_has_data(ruleset, element.index) &&
        pool_datum_named(name))
        text_add(&words, strrchr(name, '.'));
    const char *label = words.length ? arena_text(memory, text_of(&words)) : NULL;
    text_free(&words);
    return label ? label : name;
}

const char *names_title(arena *memory, const char *name, const char *label) {
    const char *title =
        text_same(name, label) ? NULL : arena_format(memory, "%s (%s)", name, label);
    return title ? title : name;
}

const char *names_knob_label(arena *memory, const geevo_scenario *scenario, const char *economy,
                             const char *knob_name, const char *name) {
    const size_t member = scenario_find_member(scenario, economy);
    const rules *ruleset = member == GEEVO_NONE ? NULL : scenario->members.items[member].rules;
    for (size_t i = 0; ruleset && ruleset->diagram && i < scenario->knobs.count; i++) {
        const knob *turned = &scenario->knobs.items[i];
        if (turned->member == member && strcmp(turned->name, knob_name) == 0)
            return names_label(memory, ruleset, turned->element, name);
    }
    return name;
}

const char *names_knob_title(arena *memory, const geevo_scenario *scenario, const char *economy,
                             const char *knob_name, const char *name) {
    return names_title(memory, name, names_knob_label(memory, scenario, economy, knob_name, name));
}
