#include "geevo/generate/extend.h"

#include "sim/model/names.h"

#include <stdlib.h>

bool extend_is_settled(node_kind role, side which) {
    return which == SIDE_IN ? role == KIND_CONVERTER : role == KIND_GATE || role == KIND_FIXED_POOL;
}

static size_t room_at(const constraints *set, const draft_node *node, side which, size_t degree) {
    if (node->known == GEEVO_NONE || node->is_closed)
        return 0;
    const side_rule *rule = &set->types[set->kinds[node->known].type].sides[which];
    const size_t max = extend_is_settled(node->role, which) ? rule->min : rule->max;
    return rule->allowed && max > degree ? max - degree : 0;
}

void extend_problem(wiring_problem *problem, const draft *kept) {
    const constraints *set = problem->set;
    problem->extends = kept->kept_nodes > 0;
    for (size_t index = 0; index < kept->kept_nodes; index++) {
        const draft_node *node = &kept->nodes.items[index];
        if (node->known == GEEVO_NONE)
            continue;
        const size_t type = set->kinds[node->known].type;
        size_t degrees[SIDE_COUNT] = {draft_edges_at(kept, index, SIDE_OUT).count, 0};
        degrees[constraints_far_side(set, SIDE_OUT)] += draft_edges_at(kept, index, SIDE_IN).count;
        problem->kept.of[type]++;
        for (side which = 0; which < constraints_side_count(set); which++)
            problem->room[which].of[type] += room_at(set, node, which, degrees[which]);
    }
}

void extend_limit(wiring *state, const draft *graph, bool excuse) {
    for (size_t node = 0; node < state->kept_nodes; node++) {
        for (side which = 0; which < constraints_side_count(state->set); which++) {
            port *at = wiring_port(state, node, which);
            const size_t room = room_at(state->set, &graph->nodes.items[node], which, at->degree);
            at->max = room > 0 ? at->degree + room : 0;
            if (excuse || room == 0) {
                at->min = 0;
                at->required = 0;
            }
        }
        wiring_refresh(state, node);
    }
}

static bool open_node(draft *kept, const rules *sketch, const char *name, geevo_log *log) {
    const name_match match = names_find(sketch, name, KINDS_ALL);
    if (match.node != GEEVO_NONE && match.rival == GEEVO_NONE) {
        kept->nodes.items[match.node].is_closed = false;
        return true;
    }
    formula_fault fault = {0};
    names_complain(&sketch, 1, &(formula){.kind = FORMULA_NAME, .name = name}, KINDS_ALL, &fault);
    (void)log_error(log, ((location){sketch->economy->file, 0}), "%s takes a node: %s",
                    log_option(log, "attach").text, text_of(&fault.cause));
    text_free(&fault.cause);
    return false;
}

bool extend_attach(draft *kept, const geevo_generate_options *options, geevo_log *log) {
    if (options->attach_count == 0)
        return true;
    rules *sketch = calloc(1, sizeof *sketch);
    bool ok = (sketch && names_sketch(sketch, options->extend)) || log_no_memory(log);
    for (size_t node = 0; node < kept->kept_nodes; node++)
        kept->nodes.items[node].is_closed = true;
    for (size_t i = 0; ok && i < options->attach_count; i++) {
        const char *name =
            names_bare(options->attach[i], strlen(options->attach[i]), &sketch->memory);
        ok = name ? open_node(kept, sketch, name, log) : log_no_memory(log);
    }
    rules_destroy(sketch);
    return ok;
}
