/* Holding the mixes that were asked for to the counts that their constraints state. */
#include "geevo/generate/mix.h"

static size_t less(size_t count, size_t taken) {
    return count > taken ? count - taken : 0;
}

static geevo_range overlap(geevo_range a, geevo_range b) {
    return (geevo_range){a.min > b.min ? a.min : b.min, a.max < b.max ? a.max : b.max};
}

/* Of the kinds of a type, or with GEEVO_NONE of all. */
static geevo_range sum_of(const mix_request *request, size_t type) {
    const constraints *set = request->problem.set;
    geevo_range sum = {0, 0};
    for (size_t kind = 0; kind < set->kind_count; kind++)
        if (type == GEEVO_NONE || set->kinds[kind].type == type) {
            sum.min += request->of[kind].min;
            sum.max += request->of[kind].max;
        }
    return sum;
}

/* An extension need not make up for what the kept graph lacks. A count that is asked for overrides
 * a shipped set's, as it did before the set had one. */
static void obey_count(mix_request *request, size_t type, bool is_counted) {
    const constraints *set = request->problem.set;
    const geevo_range stated = set->types[type].count;
    const geevo_range allowed = {request->problem.extends ? 0 : stated.min,
                                 less(stated.max, request->problem.kept.of[type])};
    const geevo_range all = sum_of(request, type);
    geevo_range own = request->of[type];
    const geevo_range room = {less(allowed.min, all.max - own.max),
                              less(allowed.max, all.min - own.min)};
    const bool has_too_many = all.min > allowed.max;
    own.max = !is_counted && own.max < room.min ? room.min : own.max;
    own = overlap(own, room);
    if (own.min <= own.max && !has_too_many) {
        request->of[type] = own;
        request->of_type[type] = allowed;
    } else if (!set->shipped) {
        request->conflict = type;
    }
}

static bool needs_origin(const mix_request *request, size_t type) {
    return request->problem.set->types[type].origin != GEEVO_NONE && !request->problem.extends;
}

static bool lacks_origin(const mix_request *request, size_t type) {
    return needs_origin(request, type) && sum_of(request, type).min > 0 &&
           sum_of(request, request->problem.set->types[type].origin).max == 0;
}

void mix_obey_counts(mix_request *request, const bool *is_counted, geevo_range total) {
    const constraints *set = request->problem.set;
    request->conflict = GEEVO_NONE;
    for (size_t type = 0; type < set->type_count; type++)
        request->of_type[type] = (geevo_range){0, SIZE_MAX};
    if (set->version == 1)
        return;
    for (size_t type = 0; type < set->type_count; type++)
        obey_count(request, type, is_counted[type]);
    for (size_t type = 0; request->conflict == GEEVO_NONE && type < set->type_count; type++)
        if (lacks_origin(request, type))
            request->conflict = type;
    const geevo_range sum = sum_of(request, GEEVO_NONE);
    const geevo_range left = overlap(sum, request->has_total ? total : (geevo_range){1, SIZE_MAX});
    request->fixed = sum.min == sum.max;
    if (left.min <= left.max && left.max > 0)
        request->total = (geevo_range){left.min + (left.min == 0), left.max};
    else if (request->conflict == GEEVO_NONE)
        request->conflict = MAX_TYPES;
}

bool mix_has_allowed_counts(const mix_request *request, const type_counts *counts) {
    const constraints *set = request->problem.set;
    for (size_t type = 0; type < set->type_count; type++) {
        const size_t origin = set->types[type].origin;
        if (counts->of[type] < request->of_type[type].min ||
            counts->of[type] > request->of_type[type].max ||
            (needs_origin(request, type) && counts->of[type] && !counts->of[origin]))
            return false;
    }
    return true;
}

void mix_narrow_box(const mix_request *request, count_box *box) {
    for (size_t type = 0; type < request->problem.set->type_count; type++) {
        const geevo_range both = overlap(box->of[type], request->of_type[type]);
        box->of[type] = both.min <= both.max ? both : request->of_type[type];
    }
}

void mix_refuse_conflict(const mix_request *request, geevo_log *log) {
    const constraints *set = request->problem.set;
    if (request->conflict == MAX_TYPES) {
        const geevo_range sum = sum_of(request, GEEVO_NONE);
        (void)log_error(log, NOWHERE,
                        "with the counts of the constraints '%s' there are %zu to %zu nodes; ask "
                        "for a total between those",
                        set->name, sum.min, sum.max);
        return;
    }
    const node_type *type = &set->types[request->conflict];
    if (lacks_origin(request, request->conflict)) {
        (void)log_error(log, NOWHERE,
                        "the constraints '%s' want each %s node reachable from a node of type %s, "
                        "and these counts allow none; change them",
                        set->name, type->name, set->types[type->origin].name);
        return;
    }
    const bool few =
        sum_of(request, request->conflict).max < type->count.min && !request->problem.extends;
    const size_t limit = few ? type->count.min : type->count.max;
    (void)log_error(log, NOWHERE, "the constraints '%s' %s %zu %s node%s; change that count",
                    set->name, few ? "need at least" : "allow at most", limit, type->name,
                    plural((double)limit));
}
