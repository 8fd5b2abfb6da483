/* The method that derives each graph from a grammar, and checks what comes of it. */
#include "geevo/generate/method.h"

#include "geevo/generate/grammar/derivation.h"
#include "geevo/generate/grammar/export.h"
#include "geevo/generate/pieces.h"

#include <stdlib.h>

/* So many derivations in a row may get stuck or break the constraints. */
enum { MAX_FAULTY = 50 };

static bool is_in_one_piece(const draft *graph) {
    size_t *leader = memory_zeroed(graph->nodes.count, sizeof *leader);
    size_t pieces = graph->nodes.count;
    if (leader)
        pieces_reset(leader, pieces);
    for (size_t i = 0; leader && i < graph->edges.count; i++)
        pieces -= pieces_unite(leader, graph->edges.items[i].from, graph->edges.items[i].to);
    free(leader);
    return pieces == 1;
}

/* Logs what is wrong with the result. */
static bool is_sound(const job *work, const host *result, const draft *graph, geevo_log *faults) {
    for (size_t kind = 0; kind < work->grammar->kinds.count; kind++)
        if (work->grammar->kinds.items[kind].symbol && result->by_kind[kind].count > 0)
            return log_error(faults, NOWHERE, "the symbol '%s' is left, and no rule matches it",
                             work->grammar->kinds.items[kind].name);
    if (graph->nodes.count == 0)
        return log_error(faults, NOWHERE, "no node is left");
    if (work->connected && !is_in_one_piece(graph))
        return log_error(faults, NOWHERE, "the graph is not connected");
    if (!work->set)
        return true;
    geevo_economy *published = draft_publish(graph, NULL, work->set, false, faults);
    const bool valid = published && constraints_check(work->set, published, faults);
    geevo_economy_destroy(published);
    return valid;
}

/* False if it failed. */
static bool derive_once(job *work, draft *graph, geevo_log *faults, geevo_log *log) {
    const grammar *rules = work->grammar;
    const geevo_range size = rules->size;
    const size_t target = size.max ? rng_between(&work->rng, size.min ? size.min : 1, size.max) : 0;
    const export_setting plain = {.words = &work->rng, .score_scale = 1};
    derivation run;
    draft_clear(graph);
    geevo_log_clear(faults);
    const bool derived =
        (derivation_start(&run, rules, NULL, target, &work->rng) || log_no_memory(log)) &&
        derivation_finish(&run, log) &&
        (host_export(&run.graph, &plain, graph) || log_no_memory(log));
    if (derived && graph->nodes.count <= ECONOMY_MAX_NODES &&
        !is_sound(work, &run.graph, graph, faults))
        work->stats.faulty++;
    work->spent += run.graph.work + 20 * (int64_t)graph->nodes.count;
    derivation_free(&run);
    return derived;
}

static attempt make(job *work, draft *graph, geevo_log *log) {
    const geevo_range size = work->grammar->size;
    geevo_log *faults = geevo_log_create();
    bool derived = faults || log_no_memory(log);
    size_t tries = 0;
    const int64_t spent_before = work->spent;
    while (derived && (tries == 0 || log_error_count(faults) > 0) && tries++ < MAX_FAULTY &&
           work->spent - spent_before < DERIVATION_MAX_WORK)
        derived = derive_once(work, graph, faults, log);
    if (derived && log_error_count(faults) > 0)
        derived = log_error(log, ((location){work->grammar->name, 0}),
                            "the grammar gave one faulty graph after another; in the last, %s",
                            geevo_log_message(faults, 0)->text);
    geevo_log_destroy(faults);
    if (!derived)
        return ATTEMPT_FAILED;
    const bool fits =
        size.max == 0 || (graph->nodes.count >= size.min && graph->nodes.count <= size.max);
    return fits ? ATTEMPT_MADE : ATTEMPT_NONE;
}

const generate_method METHOD_GRAMMAR = {.name = "grammar", .aims_at_life = true, .make = make};
