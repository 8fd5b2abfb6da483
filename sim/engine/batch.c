#include "sim/engine/batch.h"

#include "sim/engine/exact/settings.h"
#include "sim/engine/jump/jump.h"
#include "sim/engine/lineup.h"
#include "sim/engine/sampler.h"
#include "sim/stats/estimate.h"

#include <stdatomic.h>
#include <stdlib.h>

/* With up to so many runs, reading the instructions for each setting costs more than giving up
 * the scalars that a block of one setting enjoys. */
enum { MAX_RUNS_PACKED = 256 };

/* In instructions times lanes, as in the sampler. */
static const double WORTH_THREADS = 2e6;

typedef struct batch_thread {
    sampler alone;
    machine *packed;
    census outcomes; /* of that */
} batch_thread;

struct batch {
    const geevo_program *program;
    batch_thread *threads;
    size_t thread_count;
    thread_pool pool;
    sampler together; /* all threads on one setting */
    watch *watcher;   /* of the job in hand, or NULL */
    uint64_t width_runs;
    double width;
    bool jumps; /* so that a setting is quicker alone than in a lane */
};

/* A job's pieces, for threads to take. */
typedef struct piece_queue {
    const batch *runner;
    const batch_job *job;
    size_t length; /* of a piece, in settings */
    size_t count;
    atomic_size_t taken;
    atomic_bool failed;
} piece_queue;

void batch_destroy(batch *runner) {
    if (!runner)
        return;
    thread_pool_free(&runner->pool);
    for (size_t i = 0; i < runner->thread_count; i++) {
        sampler_free(&runner->threads[i].alone);
        machine_destroy(runner->threads[i].packed);
        census_free(&runner->threads[i].outcomes);
    }
    sampler_free(&runner->together);
    free(runner->threads);
    free(runner);
}

static bool init_threads(batch *runner, size_t count) {
    runner->threads = memory_zeroed(count, sizeof *runner->threads);
    if (!runner->threads)
        return false;
    runner->thread_count = count;
    for (size_t i = 0; i < count; i++)
        if (!sampler_init(&runner->threads[i].alone, runner->program, (tracing){0}, 1))
            return false;
    const bool opened = sampler_init(&runner->together, runner->program, (tracing){0}, count);
    runner->together.pool = &runner->pool;
    return opened;
}

batch *batch_create(const geevo_program *program, unsigned threads, geevo_log *log) {
    batch *runner = calloc(1, sizeof *runner);
    if (runner)
        *runner = (batch){.program = program, .jumps = program_jump_share(program) < 1};
    if (runner && init_threads(runner, threads_to_use(threads)))
        return runner;
    batch_destroy(runner);
    (void)log_no_memory(log);
    return NULL;
}

static const double *setting_at(const batch *runner, const batch_job *job, size_t setting) {
    return job->settings ? job->settings + setting * runner->program->input_count : NULL;
}

static bool report(const batch *runner, const batch_job *job, size_t setting, sampler *s) {
    const geevo_program *program = runner->program;
    const size_t row = setting * program->measure_count;
    const census_runs runs = {program,   setting_at(runner, job, setting),
                              job->seed, job->first_run,
                              job->runs, runner->watcher,
                              s->picker};
    const bool failed = s->fault.happened;
    evidence shown = {0};
    if (job->faults)
        job->faults[setting] = s->fault;
    if (!failed && !sampler_evidence(s, runs, runner->width, &shown))
        return false;
    for (size_t i = 0; i < program->measure_count; i++) {
        const measure *wanted = &program->measures[i];
        job->estimates[row + i] = failed ? NO_ESTIMATE : estimate_measure(program, wanted, &shown);
        if (job->unseen)
            job->unseen[row + i] = estimate_unseen_in_measure(program, wanted, &shown);
    }
    return true;
}

static bool measure_alone(const batch *runner, const batch_job *job, size_t setting, sampler *s) {
    const geevo_program *program = runner->program;
    const lineup players =
        lineup_of(program, job->policies ? job->policies + setting * program->games.count : NULL);
    sampler_clear(s);
    s->picker = lineup_player(&players);
    s->takes_census = job->unseen != NULL;
    s->watcher = runner->watcher;
    return sampler_add(s, setting_at(runner, job, setting), job->seed, job->first_run, job->runs) &&
           report(runner, job, setting, s);
}

static uint64_t runs_made(const batch *runner, const batch_job *job) {
    return runner->program->random ? job->runs : 1;
}

static bool measure_packed(const batch *runner, const batch_job *job, size_t first, size_t count,
                           batch_thread *own) {
    const geevo_program *program = runner->program;
    const size_t runs = runs_made(runner, job);
    machine *m = own->packed = own->packed ? own->packed : machine_create(program, program->lanes);
    census *outcomes = job->unseen ? &own->outcomes : NULL;
    if (!m || (outcomes && !census_start(outcomes, program->sites.count, count)))
        return false;
    machine_start(m, &(block){setting_at(runner, job, first), count, job->seed, job->first_run,
                              runs, outcomes, NULL});
    while (watch_goes_on(runner->watcher, m) && m->step < program->steps &&
           m->fault_count < m->count)
        machine_step(m);
    machine_finish(m);
    sampler *s = &own->alone;
    for (size_t k = 0; k < count; k++) {
        sampler_clear(s);
        s->fault = machine_fault(m, k * runs, runs, job->first_run);
        for (size_t i = 0; i < program->columns.count && !s->fault.happened; i++) {
            tally_lanes(&s->totals.items[i], m, program->columns.items[i], k * runs, job->runs,
                        job->first_run);
            if (!tally_finish(&s->totals.items[i]))
                return false;
        }
        if ((outcomes && !census_merge(&s->outcomes, outcomes, k)) ||
            !report(runner, job, first + k, s))
            return false;
    }
    return true;
}

/* A piece is the settings that share a block. */
static bool measure_piece(const batch *runner, const batch_job *job, size_t first, size_t max,
                          batch_thread *own) {
    const size_t count = job->count - first < max ? job->count - first : max;
    return (count > 1 ? measure_packed(runner, job, first, count, own)
                      : measure_alone(runner, job, first, &own->alone)) &&
           !watch_is_cancelled(runner->watcher);
}

/* As few pieces as give each thread the same number. */
static size_t piece_length(const batch *runner, const batch_job *job, size_t threads) {
    const geevo_program *program = runner->program;
    const uint64_t runs = runs_made(runner, job);
    if (program->games.count || runner->jumps || runs > MAX_RUNS_PACKED || runs > program->lanes ||
        !job->count)
        return 1;
    const size_t in_round = program->lanes / runs * threads;
    const size_t pieces = (job->count + in_round - 1) / in_round * threads;
    return (job->count - 1) / pieces + 1;
}

/* A thread takes many neighbours at first and single pieces at last, so that all end together. */
static void take_pieces(void *context, size_t thread) {
    piece_queue *queue = context;
    const batch *runner = queue->runner;
    for (size_t first = queue->taken; first < queue->count && !queue->failed;
         first = queue->taken) {
        const size_t end = first + 1 + (queue->count - first) / (2 * runner->thread_count);
        if (!atomic_compare_exchange_weak(&queue->taken, &first, end))
            continue;
        for (size_t piece = first; piece < end && !queue->failed; piece++)
            if (!measure_piece(runner, queue->job, piece * queue->length, queue->length,
                               &runner->threads[thread]))
                queue->failed = true;
    }
}

static bool measure_in_threads(batch *runner, const batch_job *job, size_t together) {
    piece_queue queue = {.runner = runner,
                         .job = job,
                         .length = together,
                         .count = (job->count + together - 1) / together};
    const size_t threads = queue.count < runner->thread_count ? queue.count : runner->thread_count;
    thread_pool_run(&runner->pool, threads, take_pieces, &queue);
    return !queue.failed;
}

static bool measure_all(batch *runner, const batch_job *job) {
    const geevo_program *program = runner->program;
    const uint64_t runs = runs_made(runner, job);
    const double work = (double)job->count * (double)(runs + 8) * (double)program->steps *
                        (double)program->code.count;
    const size_t threads = work >= WORTH_THREADS ? runner->thread_count : 1;
    const size_t together = piece_length(runner, job, threads);
    bool ok = true;
    if (job->count < runner->thread_count && runs > MAX_RUNS_PACKED) {
        for (size_t setting = 0; ok && setting < job->count; setting++)
            ok = measure_alone(runner, job, setting, &runner->together);
    } else if (threads > 1 && job->count > together) {
        ok = measure_in_threads(runner, job, together);
    } else {
        for (size_t first = 0; ok && first < job->count; first += together)
            ok = measure_piece(runner, job, first, together, &runner->threads[0]);
    }
    return ok;
}

static batch_job row_of(const batch *runner, const batch_job *job, size_t setting) {
    const size_t first = setting * runner->program->measure_count;
    batch_job row = *job;
    row.settings = setting_at(runner, job, setting);
    row.count = 1;
    row.estimates += first;
    row.faults = job->faults ? job->faults + setting : NULL;
    row.unseen = job->unseen ? job->unseen + first : NULL;
    row.dropped = job->dropped ? job->dropped + setting : NULL;
    row.is_proven = job->is_proven ? job->is_proven + setting : NULL;
    return row;
}

/* A plan may be large, so there is one at a time, on all the threads. */
static bool plan_and_measure(batch *runner, const batch_job *job, geevo_log *log) {
    bool ok = true;
    for (size_t setting = 0; ok && setting < job->count; setting++) {
        batch_job row = row_of(runner, job, setting);
        watch watcher;
        lineup players;
        watch_start(&watcher, log, false, 0);
        const plan_job planning = {.setting = program_setting(runner->program, row.settings),
                                   .pool = &runner->pool,
                                   .threads = runner->thread_count,
                                   .watcher = job->can_cancel ? &watcher : NULL};
        ok = lineup_plan(&players, runner->program, planning) ||
             (watch_is_cancelled(&watcher) ? log_cancelled(log) : log_no_memory(log));
        row.policies = players.policies;
        ok = ok && batch_measure(runner, &row, log);
        lineup_free(&players);
    }
    return ok;
}

bool batch_measure(batch *runner, const batch_job *job, geevo_log *log) {
    const size_t games = runner->program->games.count;
    if (games && !job->policies)
        return plan_and_measure(runner, job, log);
    for (size_t i = 0; job->is_proven && i < job->count; i++) {
        const lineup players = lineup_of(runner->program, games ? job->policies + i * games : NULL);
        job->is_proven[i] = lineup_is_proven(&players, GEEVO_NONE);
    }
    if (program_is_solved(runner->program))
        return solve_settings(runner->program, job, &runner->pool, runner->thread_count, log);
    for (size_t i = 0; job->dropped && i < job->count; i++)
        job->dropped[i] = 0;
    if (!job->runs && runner->program->exact) {
        batch_job once = *job;
        once.runs = 1;
        return batch_measure(runner, &once, log);
    }
    if (!job->runs)
        return log_error(log, NOWHERE, "at least one run is needed");
    if (runner->width_runs != job->runs)
        runner->width = estimate_width(runner->program, job->runs);
    runner->width_runs = job->runs;
    watch watcher;
    watch_start(&watcher, log, false, 0);
    runner->watcher = job->can_cancel ? &watcher : NULL;
    const bool ok = measure_all(runner, job);
    runner->watcher = NULL;
    return watch_is_cancelled(&watcher) ? log_cancelled(log) : ok || log_no_memory(log);
}
