#include "sim/engine/sampler.h"

#include "sim/engine/jump/jump.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNKS_WANTED = 32, LONGEST_CHUNK = 1 << 17 };
enum { MIN_CHUNKS = 4, SHORTEST_CHUNK = 256, RESULTS_PER_THREAD = 3 };

/* A small program runs several blocks at once, as reading its instructions is much of the work. */
enum { BLOCKS_AT_ONCE = 4, MAX_SLOTS_FOR_SEVERAL = 128 };

/* In instructions times runs: less work than this is done before another thread has woken. */
static const double WORTH_THREADS = 4e6;
/* From here on, blocks are cut short if that gives other threads something to do. */
static const double WORTH_SHORT_BLOCKS = 1e8;

/* With bands, threads are left idle rather than take more memory than this between them. */
static const double MAX_BANDED_THREAD_BYTES = 200e6;

/* A chunk's results, from when it runs until those before it have been merged. */
typedef struct chunk_result {
    tally_set tallies;
    run_fault fault;
    bool is_full;
} chunk_result;

typedef struct task {
    const double *setting;
    uint64_t seed, first_run, runs;
    mean_tally *means; /* where their trace goes */
} task;

/* Chunks are taken in order, each into the next chunk_result, and merged in order. */
typedef struct chunk_queue {
    sampler *owner;
    task runs;
    uint64_t length; /* of a chunk */
    size_t result_count;
    pthread_mutex_t lock; /* for the following, and the results' `is_full` */
    pthread_cond_t result_merged;
    uint64_t count, taken, merged;
    bool is_merging;
} chunk_queue;

/* One for each traced column; NULL at a step without bands. */
static band_histogram *bands_at(const sampler *s, int64_t step) {
    return trace_has_bands(s->trace, s->program, step)
               ? s->bands.items + band_row(s->trace, step) * s->trace.count
               : NULL;
}

static bool init_bands(sampler *s) {
    return !s->trace.band_stride ||
           bands_init(&s->bands, s->trace.count * (band_row(s->trace, s->program->steps) + 1),
                      EXACT_BAND_VALUES);
}

static bool init_tallies(const sampler *s, tally_set *set) {
    const geevo_program *program = s->program;
    const size_t mean_count = s->trace.count * (trace_row(s->trace, program->steps) + 1);
    set->means = memory_apart(mean_count, sizeof *set->means);
    set->items = memory_apart(program->columns.count, sizeof *set->items);
    if (!set->means || !set->items)
        return false;
    set->count = program->columns.count;
    set->mean_count = mean_count;
    bool ok = true;
    for (size_t i = 0; ok && i < set->count; i++)
        ok = !program->columns.items[i].ranked || tally_keep_ranks(&set->items[i], EXACT_VALUES);
    return ok;
}

static void free_tallies(tally_set *set) {
    for (size_t i = 0; i < set->count; i++)
        tally_free_ranks(&set->items[i]);
    free(set->items);
    free(set->means);
    *set = (tally_set){0};
}

bool sampler_init(sampler *s, const geevo_program *program, tracing trace, size_t threads) {
    *s = (sampler){.program = program,
                   .trace = trace,
                   .machines = memory_zeroed(threads, sizeof(machine *)),
                   .own_outcomes = memory_zeroed(threads, sizeof(census)),
                   .chunk_results =
                       memory_zeroed(threads * RESULTS_PER_THREAD, sizeof(chunk_result))};
    s->thread_count = s->machines && s->own_outcomes && s->chunk_results ? threads : 0;
    return s->thread_count && init_tallies(s, &s->totals) && init_bands(s);
}

void sampler_free(sampler *s) {
    for (size_t i = 0; i < s->thread_count; i++) {
        machine_destroy(s->machines[i]);
        census_free(&s->own_outcomes[i]);
    }
    for (size_t i = 0; i < s->thread_count * RESULTS_PER_THREAD; i++)
        free_tallies(&s->chunk_results[i].tallies);
    free(s->machines);
    free(s->chunk_results);
    free(s->own_outcomes);
    free(s->unseen);
    census_free(&s->outcomes);
    free_tallies(&s->totals);
    bands_free(&s->bands);
    *s = (sampler){0};
}

void sampler_clear(sampler *s) {
    s->fault = (run_fault){0};
    census_clear(&s->outcomes);
    for (size_t i = 0; i < s->totals.count; i++)
        tally_clear(&s->totals.items[i], NULL);
}

static void tally_qualifying(tally *t, const machine *m, const double *values, size_t count,
                             bool whole) {
    double kept[SHORTEST_CHUNK];
    for (size_t at = 0; at < count;) {
        size_t length = 0;
        for (; at < count && length < COUNT_OF(kept); at++) {
            kept[length] = values[at];
            length += values[at] != LEFT_OUT;
        }
        if (!length)
            return;
        const moments sums = m->store->kernels->summarise(kept, length);
        tally_add_block(t, &sums, kept, whole, 0, length);
    }
}

void tally_lanes(tally *t, machine *m, column source, size_t first, size_t count,
                 uint64_t first_run) {
    const double *values = machine_values(m, source.slot);
    if (!values || !m->program->random) {
        const double value = values ? values[first] : m->scalars[source.slot];
        if (!source.partial || value != LEFT_OUT)
            tally_add_same(t, value, first_run, count);
        return;
    }
    if (source.partial) {
        tally_qualifying(t, m, values + first, count, source.whole);
        return;
    }
    const moments sums = m->store->kernels->summarise(values + first, count);
    tally_add_block(t, &sums, values + first, source.whole, first_run, count);
}

/* `ranks` may be NULL. */
static void trace_lanes(mean_tally *mean, band_histogram *ranks, machine *m, column source,
                        uint64_t runs) {
    const double *values = machine_values(m, source.slot);
    const bool varies = values && m->program->random;
    const moments sums = varies ? m->store->kernels->summarise(values, runs)
                                : moments_of_constant(values ? *values : m->scalars[source.slot]);
    mean_tally_add(mean, &sums, varies ? values : NULL, runs);
    if (ranks)
        band_add(ranks, &sums, values, source.whole, runs);
}

static void trace_step(const sampler *s, machine *m, task runs) {
    mean_tally *means = runs.means + trace_row(s->trace, m->step) * s->trace.count;
    band_histogram *bands = bands_at(s, m->step);
    for (size_t i = 0; i < s->trace.count && !m->fault_count; i++)
        trace_lanes(&means[i], bands ? &bands[i] : NULL, m,
                    s->program->columns.items[s->trace.columns[i]], runs.runs);
}

static int64_t next_kept(const sampler *s, int64_t step) {
    const int64_t stride = s->trace.skipped + 1;
    const int64_t next = s->trace.count ? (step / stride + 1) * stride : INT64_MAX;
    return next < s->program->steps ? next : s->program->steps;
}

/* The runs that a machine takes at once. */
static size_t lanes_at_once(const sampler *s) {
    const geevo_program *program = s->program;
    const bool takes_several = program->slot_count <= MAX_SLOTS_FOR_SEVERAL && !s->trace.count;
    return !program->random ? 1 : program->lanes * (takes_several ? BLOCKS_AT_ONCE : 1);
}

static void tally_blocks(machine *m, tally *tallies, task runs) {
    const geevo_program *program = m->program;
    const uint64_t length = program->random ? program->lanes : runs.runs;
    for (size_t i = 0; i < program->columns.count; i++)
        for (uint64_t first = 0; first < runs.runs; first += length)
            tally_lanes(&tallies[i], m, program->columns.items[i], first,
                        runs.runs - first < length ? runs.runs - first : length,
                        runs.first_run + first);
}

/* Without draws one lane stands for all the runs. */
static run_fault run_block(const sampler *s, size_t thread, tally *tallies, task runs) {
    const geevo_program *program = s->program;
    const size_t count = program->random ? runs.runs : 1;
    machine *m = s->machines[thread];
    census *outcomes = s->takes_census ? &s->own_outcomes[thread] : NULL;
    machine_start(m,
                  &(block){runs.setting, 1, runs.seed, runs.first_run, count, outcomes, s->picker});
    trace_step(s, m, runs);
    /* Only a fault in the first lane is surely the lowest. */
    while (watch_goes_on(s->watcher, m) && m->step < program->steps && !m->stopped[0]) {
        machine_advance(m, next_kept(s, m->step));
        if (s->trace.count && trace_keeps(s->trace, program, m->step))
            trace_step(s, m, runs);
    }
    if (watch_is_cancelled(s->watcher))
        return (run_fault){.happened = true};
    if (s->watcher && s->watcher->counts_runs)
        s->watcher->done += runs.runs;
    machine_finish(m);
    if (!m->fault_count)
        tally_blocks(m, tallies, runs);
    return machine_fault(m, 0, count, runs.first_run);
}

static task part_of(task whole, uint64_t skipped, uint64_t max) {
    const uint64_t left = whole.runs - skipped;
    whole.first_run += skipped;
    whole.runs = left < max ? left : max;
    return whole;
}

static run_fault run_chunk(const sampler *s, size_t thread, const tally_set *into, task runs) {
    runs.means = into->means;
    const uint64_t length = s->program->random ? lanes_at_once(s) : runs.runs;
    run_fault fault = {0};
    for (uint64_t done = 0; done < runs.runs && !fault.happened; done += length)
        fault = run_block(s, thread, into->items, part_of(runs, done, length));
    return fault;
}

static bool prepare_machines(const sampler *s, size_t threads) {
    for (size_t i = 0; i < threads; i++) {
        if (!s->machines[i])
            s->machines[i] = machine_create(s->program, lanes_at_once(s));
        if (!s->machines[i] ||
            (s->takes_census && !census_start(&s->own_outcomes[i], s->program->sites.count, 1)))
            return false;
    }
    return true;
}

static void clear_result(const sampler *s, chunk_result *own) {
    for (size_t i = 0; i < own->tallies.count; i++)
        tally_clear(&own->tallies.items[i], &s->totals.items[i]);
    memset(own->tallies.means, 0, own->tallies.mean_count * sizeof *own->tallies.means);
}

static bool prepare_results(const sampler *s, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!s->chunk_results[i].tallies.items && !init_tallies(s, &s->chunk_results[i].tallies))
            return false;
        clear_result(s, &s->chunk_results[i]);
    }
    return true;
}

static void merge_result(sampler *s, chunk_result *own) {
    if (s->fault.happened)
        return;
    s->fault = own->fault;
    for (size_t i = 0; i < own->tallies.count; i++)
        tally_merge(&s->totals.items[i], &own->tallies.items[i]);
    for (size_t i = 0; i < own->tallies.mean_count; i++)
        mean_tally_merge(&s->totals.means[i], &own->tallies.means[i]);
    clear_result(s, own);
}

/* Call with the lock held. One thread at a time merges, and the others go on meanwhile. */
static void merge_full_results(chunk_queue *queue) {
    sampler *s = queue->owner;
    while (!queue->is_merging && s->chunk_results[queue->merged % queue->result_count].is_full) {
        chunk_result *next = &s->chunk_results[queue->merged % queue->result_count];
        queue->is_merging = true;
        (void)pthread_mutex_unlock(&queue->lock);
        merge_result(s, next);
        (void)pthread_mutex_lock(&queue->lock);
        queue->is_merging = next->is_full = false;
        queue->merged++;
        if (s->fault.happened)
            queue->count = queue->taken;
        (void)pthread_cond_broadcast(&queue->result_merged);
    }
}

static void take_chunks(void *context, size_t thread) {
    chunk_queue *queue = context;
    const sampler *s = queue->owner;
    (void)pthread_mutex_lock(&queue->lock);
    while (queue->taken < queue->count) {
        if (queue->taken - queue->merged == queue->result_count) {
            (void)pthread_cond_wait(&queue->result_merged, &queue->lock);
            continue;
        }
        const uint64_t chunk = queue->taken++;
        chunk_result *own = &s->chunk_results[chunk % queue->result_count];
        (void)pthread_mutex_unlock(&queue->lock);
        own->fault = run_chunk(s, thread, &own->tallies,
                               part_of(queue->runs, chunk * queue->length, queue->length));
        (void)pthread_mutex_lock(&queue->lock);
        own->is_full = true;
        merge_full_results(queue);
    }
    (void)pthread_mutex_unlock(&queue->lock);
}

/* Spare results let a thread go on while another is held up. A trace's are too large to spare,
 * or to keep. */
static bool run_chunks(sampler *s, task runs, uint64_t length, size_t threads) {
    const size_t chunk_results =
        threads > 1 ? threads * (s->trace.count ? 1 : RESULTS_PER_THREAD) : 1;
    if (!prepare_results(s, chunk_results))
        return false;
    chunk_queue queue = {.owner = s,
                         .runs = runs,
                         .length = length,
                         .result_count = chunk_results,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .result_merged = PTHREAD_COND_INITIALIZER,
                         .count = (runs.runs + length - 1) / length};
    thread_pool temporary = {0};
    thread_pool_run(s->pool ? s->pool : &temporary, threads, take_chunks, &queue);
    thread_pool_free(&temporary);
    (void)pthread_cond_destroy(&queue.result_merged);
    (void)pthread_mutex_destroy(&queue.lock);
    for (size_t i = 0; s->trace.count && i < chunk_results; i++)
        free_tallies(&s->chunk_results[i].tallies);
    return true;
}

static double work_of(const geevo_program *program, uint64_t runs) {
    return (double)runs * (double)program->steps * (double)program->code.count;
}

static uint64_t chunk_length(const geevo_program *program, uint64_t runs) {
    if (!program->random)
        return runs;
    const uint64_t share = (runs / MIN_CHUNKS / SHORTEST_CHUNK + 1) * SHORTEST_CHUNK;
    if (share < program->lanes && work_of(program, runs) >= WORTH_SHORT_BLOCKS)
        return share;
    const uint64_t wanted =
        runs / CHUNKS_WANTED < LONGEST_CHUNK ? runs / CHUNKS_WANTED : LONGEST_CHUNK;
    return (wanted / program->lanes + (wanted < program->lanes)) * program->lanes;
}

/* Roughly what a thread holds: its chunk's means and ranks, and its machine. */
static double thread_bytes(const sampler *s, uint64_t length) {
    const double ranks = (double)s->trace.count * fmin((double)length, EXACT_VALUES);
    const double slots = (double)s->program->slot_count * (double)s->program->lanes;
    return (double)(s->totals.mean_count * sizeof(mean_tally)) + (ranks + slots) * sizeof(double);
}

static size_t choose_threads(const sampler *s, uint64_t runs, uint64_t length) {
    const uint64_t chunks = (runs + length - 1) / length;
    const size_t useful = work_of(s->program, runs) < WORTH_THREADS ? 1 : chunks;
    const size_t threads = useful < s->thread_count ? useful : s->thread_count;
    if (!s->bands.count)
        return threads;
    const double affordable = fmax(MAX_BANDED_THREAD_BYTES / thread_bytes(s, length), MIN_CHUNKS);
    return (size_t)fmin((double)threads, affordable);
}

bool sampler_add(sampler *s, const double *setting, uint64_t seed, uint64_t first_run,
                 uint64_t runs) {
    const geevo_program *program = s->program;
    const task all = {setting, seed, first_run, runs, NULL};
    const uint64_t length = chunk_length(program, runs);
    const uint64_t chunks = (runs + length - 1) / length;
    const size_t threads = choose_threads(s, runs, length);
    if (!prepare_machines(s, threads) || (chunks > 1 && !run_chunks(s, all, length, threads)))
        return false;
    if (chunks == 1)
        s->fault = run_chunk(s, 0, &s->totals, all);
    bool ok = !bands_have_failed(&s->bands);
    for (size_t i = 0; ok && s->takes_census && i < threads; i++)
        ok = census_merge(&s->outcomes, &s->own_outcomes[i], 0);
    for (size_t i = 0; i < s->totals.count; i++)
        ok = tally_finish(&s->totals.items[i]) && ok;
    return ok;
}

tally sampler_traced(const sampler *s, int64_t step, size_t position) {
    tally traced =
        tally_of_mean(&s->totals.means[trace_row(s->trace, step) * s->trace.count + position]);
    band_histogram *bands = bands_at(s, step);
    traced.ranks = bands ? &bands[position].ranks : NULL;
    return traced;
}

bool sampler_evidence(sampler *s, census_runs runs, double width, evidence *shown) {
    *shown = (evidence){s->totals.items, NULL, width, NULL};
    if (!(width > 0) || !unseen_exist(&s->outcomes))
        return true;
    if (!s->unseen)
        s->unseen = memory_zeroed(s->program->columns.count, sizeof *s->unseen);
    shown->unseen = s->unseen;
    return s->unseen && unseen_weigh(&s->outcomes, runs, s->totals.items, s->unseen);
}
