#include "sim/engine/run_values.h"

#include "sim/engine/jump/jump.h"
#include "sim/engine/lineup.h"

#include <math.h>

typedef struct block_queue {
    const run_values_job *job;
    const player *picker;
    size_t length; /* of a block, in runs */
    watch watcher;
    atomic_size_t taken, done; /* runs */
} block_queue;

/* Without draws one lane stands for all the runs. */
static void copy_column(machine *m, uint32_t index, double *out, size_t runs) {
    const column source = m->program->columns.items[index];
    const double *lanes_now = machine_values(m, source.slot);
    for (size_t run = 0; run < runs; run++) {
        const double value =
            lanes_now ? lanes_now[m->program->random ? run : 0] : m->scalars[source.slot];
        out[run] = source.partial && value == LEFT_OUT ? (double)NAN : value + 0.0;
    }
}

static bool run_block(block_queue *queue, machine *m, size_t first, size_t runs) {
    const run_values_job *job = queue->job;
    machine_start(m, &(block){.setting_count = 1,
                              .seed = job->seed,
                              .first_run = job->first_run + first,
                              .runs = job->program->random ? runs : 1,
                              .picker = queue->picker});
    while (watch_goes_on(&queue->watcher, m) && m->step < job->program->steps)
        machine_advance(m, job->program->steps);
    if (watch_is_cancelled(&queue->watcher))
        return false;
    machine_finish(m);
    for (size_t i = 0; i < job->column_count; i++)
        copy_column(m, job->columns[i], job->values + i * job->runs + first, runs);
    return true;
}

static void take_blocks(void *context, size_t thread) {
    (void)thread;
    block_queue *queue = context;
    const run_values_job *job = queue->job;
    machine *m = machine_create(job->program, job->program->random ? job->program->lanes : 1);
    while (m) {
        const size_t first = atomic_fetch_add(&queue->taken, queue->length);
        if (first >= job->runs)
            break;
        const size_t runs = job->runs - first < queue->length ? job->runs - first : queue->length;
        if (!run_block(queue, m, first, runs))
            break;
        queue->done += runs;
    }
    machine_destroy(m);
}

bool run_values_take(const run_values_job *job, geevo_log *log) {
    const lineup *players = program_lineup(job->program, job->threads, log);
    if (!players || !job->runs)
        return players != NULL;
    block_queue queue = {.job = job,
                         .picker = lineup_player(players),
                         .length = job->program->random ? job->program->lanes : job->runs};
    watch_start(&queue.watcher, log, false, 0);
    const size_t blocks = (job->runs - 1) / queue.length + 1;
    const size_t threads = threads_to_use(job->threads);
    thread_pool pool = {0};
    thread_pool_run(&pool, threads < blocks ? threads : blocks, take_blocks, &queue);
    thread_pool_free(&pool);
    if (watch_is_cancelled(&queue.watcher))
        return log_cancelled(log);
    return queue.done == job->runs || log_no_memory(log);
}
