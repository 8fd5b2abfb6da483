/* Reading the counts that were asked for, and drawing a mix from them. */
#include "geevo/generate/mix.h"

enum { MAX_DRAWS = 200, DRAWS_PER_TOTAL = 40 };

/* The least share of the total that a kind can expect, against 1 more at random. */
#define MIN_SHARE 0.25

static bool check_range(const char *what, geevo_range range, geevo_log *log) {
    if (range.min > range.max)
        return log_error(log, NOWHERE,
                         "the range %zu..%zu for %s is empty; write the lower end first", range.min,
                         range.max, what);
    return range.max <= ECONOMY_MAX_NODES ||
           log_error(log, NOWHERE, "%zu for %s is more than %d nodes, which is the limit",
                     range.max, what, ECONOMY_MAX_NODES);
}

static bool read_count(mix_request *request, const geevo_kind_count *given, bool *counted,
                       geevo_log *log) {
    const constraints *set = request->problem.set;
    const size_t kind = constraints_kind(set, given->kind);
    if (kind == GEEVO_NONE && given->kind && given->count.max == 0 &&
        kind_read(given->kind) != KIND_UNKNOWN)
        return true;
    if (kind == GEEVO_NONE) {
        text_buffer known = {0};
        constraints_list_kinds(set, &known);
        (void)log_error(log, NOWHERE, "the set '%s' has no kind '%s'%s", set->name,
                        given->kind ? given->kind : "", text_of(&known));
        text_free(&known);
        return false;
    }
    if (counted[kind])
        return log_error(log, NOWHERE, "'%s' has two counts; keep one", set->kinds[kind].name);
    counted[kind] = true;
    request->of[kind] = given->count;
    return check_range(set->kinds[kind].name, given->count, log);
}

/* Narrows the total to what the counts can add up to. */
static bool settle_total(mix_request *request, geevo_range asked, geevo_log *log) {
    geevo_range sum = {0, 0};
    for (size_t kind = 0; kind < request->problem.set->kind_count; kind++) {
        sum.min += request->of[kind].min;
        sum.max += request->of[kind].max;
    }
    if (sum.max == 0)
        return log_error(log, NOWHERE,
                         "no nodes are asked for; give a count for some kinds, or a total");
    if (request->has_total && (sum.min > asked.max || sum.max < asked.min))
        return log_error(log, NOWHERE,
                         "the counts add up to %s %zu nodes, but the total is to be %s %zu; change "
                         "one of them",
                         sum.min > asked.max ? "at least" : "at most",
                         sum.min > asked.max ? sum.min : sum.max,
                         sum.min > asked.max ? "at most" : "at least",
                         sum.min > asked.max ? asked.max : asked.min);
    request->fixed = sum.min == sum.max;
    request->total = sum;
    if (request->has_total && asked.min > sum.min)
        request->total.min = asked.min;
    if (request->has_total && asked.max < sum.max)
        request->total.max = asked.max;
    request->total.min += request->total.min == 0;
    return true;
}

/* Refuses what is sure to pass the limit of an economy. */
static bool check_size(const mix_request *request, size_t parts, size_t kept_nodes,
                       geevo_log *log) {
    const constraints *set = request->problem.set;
    const size_t nodes = request->total.max * parts + kept_nodes;
    if (nodes > ECONOMY_MAX_NODES)
        return log_error(log, NOWHERE, "that is up to %zu nodes, and the limit is %d", nodes,
                         ECONOMY_MAX_NODES);
    size_t ends = 0;
    for (size_t kind = 0; kind < set->kind_count; kind++) {
        const side_rule *sides = set->types[set->kinds[kind].type].sides;
        ends += request->of[kind].min * (sides[SIDE_OUT].min + sides[SIDE_IN].min);
    }
    return ends * parts / 2 <= ECONOMY_MAX_EDGES ||
           log_error(log, NOWHERE, "that takes at least %zu edges, and the limit is %d",
                     ends * parts / 2, ECONOMY_MAX_EDGES);
}

bool mix_request_read(mix_request *request, const geevo_generate_options *options,
                      size_t kept_nodes, geevo_log *log) {
    bool counted[MAX_KINDS] = {false};
    if (!check_range("the total", options->nodes, log))
        return false;
    for (size_t i = 0; i < options->kind_count; i++)
        if (!read_count(request, &options->kinds[i], counted, log))
            return false;
    request->has_total = options->nodes.max > 0;
    for (size_t type = 0; request->has_total && type < request->problem.set->type_count; type++)
        if (!counted[type]) {
            request->shares[type] = true;
            request->of[type].max = options->nodes.max;
        }
    if (!settle_total(request, options->nodes, log))
        return false;
    mix_obey_counts(request, counted, options->nodes);
    return check_size(request, options->parts, kept_nodes, log);
}

/* A kind by its share, among those that have room; GEEVO_NONE if none has. */
static size_t draw_kind(const mix_request *request, double *shares, const mix *drawn, rng *source) {
    double all_shares = 0;
    size_t last = GEEVO_NONE;
    for (size_t kind = 0; kind < request->problem.set->kind_count; kind++) {
        shares[kind] = drawn->of[kind] < request->of[kind].max ? shares[kind] : 0;
        all_shares += shares[kind];
        last = shares[kind] > 0 ? kind : last;
    }
    if (last == GEEVO_NONE)
        return last;
    double point = rng_fraction(source) * all_shares;
    size_t kind = 0;
    while (kind < last && point >= shares[kind])
        point -= shares[kind++];
    return kind;
}

/* False if the counts that are drawn miss the total. */
static bool draw_counts(const mix_request *request, size_t total, rng *source, mix *drawn) {
    double shares[MAX_KINDS] = {0};
    size_t sum = 0;
    *drawn = (mix){0};
    for (size_t kind = 0; kind < request->problem.set->kind_count; kind++) {
        const geevo_range count = request->of[kind];
        if (request->shares[kind])
            shares[kind] = MIN_SHARE + rng_fraction(source);
        drawn->of[kind] =
            request->shares[kind] ? count.min : rng_between(source, count.min, count.max);
        sum += drawn->of[kind];
    }
    for (; sum < total; sum++) {
        const size_t kind = draw_kind(request, shares, drawn, source);
        if (kind == GEEVO_NONE)
            break;
        drawn->of[kind]++;
    }
    return sum >= request->total.min && sum <= request->total.max;
}

static feasibility decide(const mix_request *request, const mix *counts) {
    const type_counts types = mix_by_type(request->problem.set, counts);
    return mix_has_allowed_counts(request, &types) ? feasible_decide(&request->problem, &types)
                                                   : INFEASIBLE;
}

/* For ranges in which mixes that can be wired are too rare to be drawn. */
static feasibility search_ranges(const mix_request *request, mix *drawn) {
    const constraints *set = request->problem.set;
    const type_counts wanted = mix_by_type(set, drawn);
    count_box box = {.total = request->total};
    for (size_t kind = 0; kind < set->kind_count; kind++) {
        box.of[set->kinds[kind].type].min += request->of[kind].min;
        box.of[set->kinds[kind].type].max += request->of[kind].max;
    }
    type_counts found;
    mix_narrow_box(request, &box);
    const feasibility status = feasible_nearest(&request->problem, &wanted, &box, &found);
    if (status == FEASIBLE)
        *drawn = mix_from_types(set, &found, drawn, request->of);
    return status;
}

static feasibility draw_from_ranges(const mix_request *request, bool live, rng *source,
                                    mix *drawn) {
    size_t total = 0;
    for (size_t i = 0; i < MAX_DRAWS; i++) {
        /* The total is kept for a while, or sizes that are easy to wire would come up more. */
        if (i % DRAWS_PER_TOTAL == 0)
            total = rng_between(source, request->total.min, request->total.max);
        if (!draw_counts(request, total, source, drawn) ||
            (live && i < MAX_DRAWS / 2 && mix_dead_reason(request, drawn)))
            continue;
        const feasibility status = decide(request, drawn);
        if (status != INFEASIBLE)
            return status;
    }
    return search_ranges(request, drawn);
}

feasibility mix_draw(mix_request *request, bool live, rng *source, mix *drawn, geevo_log *log) {
    feasibility status = FEASIBLE;
    if (request->conflict != GEEVO_NONE) {
        mix_refuse_conflict(request, log);
        return INFEASIBLE;
    }
    if (request->fixed) {
        (void)draw_counts(request, 0, source, drawn);
        status = request->checked ? FEASIBLE : decide(request, drawn);
        request->checked = status != INFEASIBLE;
    } else {
        status = draw_from_ranges(request, live, source, drawn);
    }
    if (status == INFEASIBLE)
        mix_refuse(request, drawn, log);
    return status;
}

bool mix_is_possible(mix_request request) {
    rng aside = rng_from(0);
    mix drawn;
    return mix_draw(&request, false, &aside, &drawn, NULL) != INFEASIBLE;
}

const char *mix_dead_reason(const mix_request *request, const mix *counts) {
    const constraints *set = request->problem.set;
    bool can_start = false;
    bool can_end = false;
    for (size_t kind = 0; kind < set->kind_count; kind++) {
        const node_kind role = set->kinds[kind].role;
        const side_rule *sides = set->types[set->kinds[kind].type].sides;
        if (counts->of[kind] == 0)
            continue;
        can_start =
            can_start || role == KIND_SOURCE || (role == KIND_CONVERTER && !sides[SIDE_IN].min);
        can_end = can_end || kind_is_pool(role) || !sides[SIDE_OUT].min;
    }
    if (!set->economy || request->problem.extends || (can_start && can_end))
        return NULL;
    return can_start ? "without a pool, every path ends in a loop that waits for itself"
                     : "without a source, nothing starts";
}

bool mix_place(const constraints *set, const mix *counts, draft *graph) {
    for (size_t type = 0; type < set->type_count; type++)
        for (size_t kind = type; kind < set->kind_count; kind++) {
            const known_kind *known = &set->kinds[kind];
            for (size_t i = 0; known->type == type && i < counts->of[kind]; i++)
                if (!LIST_PUSH(
                        graph->nodes,
                        (draft_node){.kind = known->name, .known = kind, .role = known->role}))
                    return false;
        }
    return true;
}
