/* Many runs of one setting, on any number of threads, summed up as they finish. The runs are cut
 * into chunks by their number alone and the chunks merged in order, so threads change no bit. */
#ifndef SIM_ENGINE_SAMPLER_H
#define SIM_ENGINE_SAMPLER_H

#include "sim/engine/machine.h"
#include "sim/engine/thread_pool.h"
#include "sim/engine/unseen.h"
#include "sim/stats/bands.h"

/* The most distinct values that percentiles are exact for: at the last step, and in bands. */
enum { EXACT_VALUES = 16384, EXACT_BAND_VALUES = 512 };

/* The columns that are tallied after every step as well. */
typedef struct tracing {
    const uint32_t *columns;
    size_t count;
    int64_t band_stride; /* 0 for no bands; else a multiple of the stride */
    int64_t skipped;     /* steps between two that are kept; the last step always is */
} tracing;

/* The place of a step among those that are kept, or of the next that is. */
static inline size_t trace_row(tracing trace, int64_t step) {
    return (size_t)((step + trace.skipped) / (trace.skipped + 1));
}

/* Likewise among the steps with bands. */
static inline size_t band_row(tracing trace, int64_t step) {
    return (size_t)((step + trace.band_stride - 1) / trace.band_stride);
}

static inline bool trace_has_bands(tracing trace, const geevo_program *program, int64_t step) {
    return trace.band_stride && (step % trace.band_stride == 0 || step == program->steps);
}

static inline bool trace_keeps(tracing trace, const geevo_program *program, int64_t step) {
    return !trace.skipped || step % (trace.skipped + 1) == 0 || step == program->steps;
}

typedef struct tally_set {
    tally *items; /* per column */
    size_t count;
    mean_tally *means; /* of the traced columns, step by step */
    size_t mean_count;
} tally_set;

typedef struct sampler {
    const geevo_program *program;
    tracing trace;
    machine **machines; /* per thread */
    struct chunk_result *chunk_results;
    size_t thread_count;
    thread_pool *pool;    /* borrowed; without one, threads last for one sampler_add */
    watch *watcher;       /* borrowed, or NULL; cancelling it stops the runs as a fault does */
    const player *picker; /* borrowed, or NULL */
    tally_set totals;
    band_set bands; /* of the traced columns, at each step that has them */
    run_fault fault;
    bool takes_census;     /* set it before the first runs are added */
    census outcomes;       /* of the totals */
    census *own_outcomes;  /* per thread */
    unseen_effect *unseen; /* per column, once needed */
} sampler;

/* These are false when memory runs out; the sampler must be closed even so. */
bool sampler_init(sampler *s, const geevo_program *program, tracing trace, size_t threads);
void sampler_free(sampler *s);
/* For a sampler without a trace. */
void sampler_clear(sampler *s);
/* Adds runs to the totals and makes those ready to read, unless one fails and sets `fault`. */
bool sampler_add(sampler *s, const double *setting, uint64_t seed, uint64_t first_run,
                 uint64_t runs);

/* What the totals show, which lasts until the sampler is next used. `runs` is what they are of. */
bool sampler_evidence(sampler *s, census_runs runs, double width, evidence *shown);

/* The mean and extremes of a traced column, and its ranks at a step that has bands. */
tally sampler_traced(const sampler *s, int64_t step, size_t position);

/* Adds `count` runs from lane `first` on. Without draws, that lane stands for them all. */
void tally_lanes(tally *t, machine *m, column source, size_t first, size_t count,
                 uint64_t first_run);

#endif
