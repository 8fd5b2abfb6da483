/* Telling a user that a mix cannot be wired, and what to ask for instead. */
#include "geevo/generate/mix.h"

#include "io/shell/word.h"

#include <stdio.h>

enum { MAX_NODES_TO_ADD = 64 };

type_counts mix_by_type(const constraints *set, const mix *counts) {
    type_counts types = {0};
    for (size_t kind = 0; kind < set->kind_count; kind++)
        types.of[set->kinds[kind].type] += counts->of[kind];
    return types;
}

mix mix_from_types(const constraints *set, const type_counts *types, const mix *like,
                   const geevo_range *ranges) {
    mix changed = *like;
    type_counts have = mix_by_type(set, like);
    for (size_t kind = 0; kind < set->kind_count; kind++) {
        const size_t type = set->kinds[kind].type;
        const geevo_range range = ranges ? ranges[kind] : (geevo_range){0, SIZE_MAX};
        const size_t others = have.of[type] - changed.of[kind];
        size_t count = types->of[type] > others ? types->of[type] - others : 0;
        count = count < range.min ? range.min : count;
        changed.of[kind] = count > range.max ? range.max : count;
        have.of[type] = others + changed.of[kind];
    }
    return changed;
}

void mix_describe(const constraints *set, const mix *counts, text_buffer *out) {
    size_t left = 0;
    for (size_t kind = 0; kind < set->kind_count; kind++)
        left += counts->of[kind] > 0;
    for (size_t kind = 0; kind < set->kind_count; kind++) {
        if (counts->of[kind] == 0)
            continue;
        constraints_count_text(set, kind, counts->of[kind], out);
        if (--left > 0)
            text_add(out, left == 1 ? " and " : ", ");
    }
}

static void add_type_option(const char *name, size_t count, const geevo_log *log,
                            text_buffer *out) {
    text_buffer value = {0};
    text_format(&value, "%s=%zu", name, count);
    text_format(out, " %s", log_option(log, "type").text);
    shell_add_word(out, text_of(&value));
    text_free(&value);
}

static void add_kind_option(node_kind role, size_t count, const geevo_log *log, text_buffer *out) {
    option_name name;
    (void)snprintf(name.text, sizeof name.text, "%ss",
                   role == KIND_FIXED_POOL ? "fixed-pool" : kind_name(role));
    text_format(out, " %s %zu", log_option(log, name.text).text, count);
}

/* As options of the command, to be pasted. */
static void add_options(const constraints *set, const mix *counts, const geevo_log *log,
                        text_buffer *out) {
    for (size_t kind = 0; kind < set->kind_count; kind++) {
        const known_kind *known = &set->kinds[kind];
        if (set->economy && (kind < set->type_count || counts->of[kind] > 0))
            add_kind_option(known->role, counts->of[kind], log, out);
        else if (counts->of[kind] > 0)
            add_type_option(known->name, counts->of[kind], log, out);
    }
}

static size_t distance(const type_counts *a, const type_counts *b) {
    size_t sum = 0;
    for (size_t type = 0; type < MAX_TYPES; type++)
        sum += a->of[type] > b->of[type] ? a->of[type] - b->of[type] : b->of[type] - a->of[type];
    return sum;
}

/* Of two that are as near, the one with a source and a pool is the better economy. */
static bool find_nearest(const mix_request *request, const type_counts *wanted,
                         type_counts *found) {
    const constraints *set = request->problem.set;
    const size_t total = distance(wanted, &(type_counts){0});
    count_box box = {.total = {1, ECONOMY_MAX_NODES}};
    for (size_t type = 0; type < set->type_count; type++)
        box.of[type].max = 2 * total + MAX_NODES_TO_ADD;
    mix_narrow_box(request, &box);
    if (feasible_nearest(&request->problem, wanted, &box, found) != FEASIBLE)
        return false;
    const mix nearest = mix_from_types(set, found, &(mix){0}, NULL);
    if (!mix_dead_reason(request, &nearest))
        return true;
    for (size_t type = 0; type < set->type_count; type++)
        box.of[type].min =
            set->kinds[type].role == KIND_SOURCE || set->kinds[type].role == KIND_POOL;
    mix_narrow_box(request, &box);
    type_counts livelier;
    if (feasible_nearest(&request->problem, wanted, &box, &livelier) == FEASIBLE &&
        distance(&livelier, wanted) <= distance(found, wanted))
        *found = livelier;
    return true;
}

void mix_refuse(const mix_request *request, const mix *counts, geevo_log *log) {
    const constraints *set = request->problem.set;
    const type_counts wanted = mix_by_type(set, counts);
    text_buffer text = {0};
    if (!log)
        return;
    if (!request->fixed)
        text_add(&text, "no mix in these ranges can be wired");
    if (request->fixed || feasible_decide(&request->problem, &wanted) == INFEASIBLE) {
        text_add(&text, request->fixed ? "" : "; for one, ");
        mix_describe(set, counts, &text);
        text_add(&text, " cannot be wired: ");
        feasible_explain(&request->problem, &wanted, &text);
    }
    type_counts found;
    if (find_nearest(request, &wanted, &found)) {
        const mix nearest = mix_from_types(set, &found, counts, NULL);
        text_add(&text, "; the nearest mix that can is");
        add_options(set, &nearest, log, &text);
    }
    log_add(log, GEEVO_ERROR, NOWHERE, "%s", text_of(&text));
    text_free(&text);
}
