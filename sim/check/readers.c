#include "sim/check/readers.h"

#include <stdlib.h>

static bool note_names(readers *found, const formula *tree, size_t element) {
    if (tree->kind == FORMULA_NAME || tree->kind == FORMULA_LOOKUP) {
        const size_t latest = found->first[tree->node];
        if (latest == GEEVO_NONE || found->mentions.items[latest].element != element) {
            if (!LIST_PUSH(found->mentions, (mention){element, latest}))
                return false;
            found->first[tree->node] = found->mentions.count - 1;
        }
    }
    for (const formula *operand = tree->first; operand; operand = operand->next)
        if (!note_names(found, operand, element))
            return false;
    return true;
}

static bool note_all(readers *found, const formula *const *trees, size_t count, size_t element) {
    for (size_t i = 0; i < count; i++)
        if (trees[i] && !note_names(found, trees[i], element))
            return false;
    return true;
}

bool readers_find(const rules *ruleset, readers *found) {
    *found = (readers){.first = memory_zeroed(ruleset->node_count, sizeof *found->first)};
    if (!found->first)
        return false;
    for (size_t i = 0; i < ruleset->node_count; i++)
        found->first[i] = GEEVO_NONE;
    for (size_t i = 0; i < ruleset->node_count; i++) {
        const node_rule *node = &ruleset->nodes[i];
        const formula *const trees[] = {node->open.when, node->open.every, node->initial,
                                        node->capacity,  node->repeat,     node->formula};
        if (!note_all(found, trees, COUNT_OF(trees), i))
            return false;
    }
    for (size_t i = 0; i < ruleset->edge_count; i++) {
        const edge_rule *edge = &ruleset->edges[i];
        const formula *const trees[] = {edge->open.when, edge->open.every, edge->delay,
                                        edge->formula};
        if (!note_all(found, trees, COUNT_OF(trees), ruleset->node_count + i))
            return false;
    }
    return true;
}

void readers_free(readers *found) {
    free(found->first);
    free(found->mentions.items);
}
