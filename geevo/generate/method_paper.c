/* The generator of the paper's section 7.4.1. Individuals start without edges. In each generation
 * each tries an edge between two random nodes, and now and then one of them loses an edge. */
#include "geevo/generate/method.h"

#include "geevo/generate/extend.h"

#include <stdlib.h>

/* The paper gives no value. Much less leaves individuals stuck, and much more keeps them bare. */
#define REMOVAL_CHANCE 0.2

typedef struct individual {
    wiring edges;
    bool changed; /* since it was last found to be in pieces */
} individual;

static void try_edge(individual *one) {
    wiring *state = &one->edges;
    const size_t from = rng_below(state->rng, state->node_count);
    const size_t to = rng_below(state->rng, state->node_count);
    if (wiring_may_link(state, from, to) && wiring_edge_count(state) < ECONOMY_MAX_EDGES) {
        wiring_link(state, from, to);
        one->changed = true;
    }
}

static bool is_valid(const job *work, individual *one) {
    if (one->edges.faults > 0 || !one->changed)
        return false;
    one->changed = false;
    return (!work->connected || wiring_pieces(&one->edges, one->edges.scratch) == 1) &&
           wiring_reaches_all(&one->edges);
}

static individual *evolve(job *work, individual *population) {
    const size_t size = work->options.population;
    for (uint64_t generation = 0;
         generation < work->options.generations && job_goes_on(work, (int64_t)size); generation++) {
        work->spent += (int64_t)size;
        work->stats.generations++;
        for (size_t i = 0; i < size; i++) {
            try_edge(&population[i]);
            if (population[i].edges.failed || is_valid(work, &population[i]))
                return &population[i];
        }
        if (rng_chance(&work->rng, REMOVAL_CHANCE))
            wiring_cut_any(&population[rng_below(&work->rng, size)].edges);
    }
    return NULL;
}

static attempt make(job *work, draft *graph, geevo_log *log) {
    const size_t size = work->options.population;
    individual *population = calloc(size, sizeof *population);
    bool sound = population != NULL;
    for (size_t i = 0; sound && i < size; i++) {
        population[i].changed = true;
        sound = wiring_start(&population[i].edges, graph, work->set, &work->rng);
        if (sound)
            extend_limit(&population[i].edges, graph, true);
    }
    individual *found = sound ? evolve(work, population) : NULL;
    sound = sound && (!found || wiring_export(&found->edges, graph));
    for (size_t i = 0; population && i < size; i++)
        wiring_free(&population[i].edges);
    const attempt status = found ? ATTEMPT_MADE : ATTEMPT_NONE;
    free(population);
    return sound ? status : attempt_no_memory(log);
}

const generate_method METHOD_PAPER = {.name = "paper", .wires_a_mix = true, .make = make};
