#include "geevo/planner/rollouts.h"

#include "sim/engine/slots.h"

#include <stdlib.h>
#include <string.h>

enum { LANES = 256, OBSERVED_RUNS = 8, STEPS_BETWEEN_LOOKS = 8 };
/* What a pick costs a lane, in instructions. */
enum { WORK_PER_PICK = 40 };
static const uint64_t PLANNING_SEED = 0x706C616E6E696E67U;

typedef struct rollout_thread {
    player picker;
    const game *game;
    machine *machine;
    double *settings; /* the same for every lane */
    strategy strategies[LANES];
    size_t count, runs;
    sightings *sighted; /* or NULL */
    double work;
    bool failed;
} rollout_thread;

typedef struct rollout_queue {
    planning *owner;
    const rollout_job *job;
    size_t runs_in_block, blocks_each, count_in_block, block_count;
    atomic_size_t taken;
} rollout_queue;

void rollouts_free(planning *p) {
    for (size_t i = 0; p->threads && i < p->job.threads; i++) {
        machine_destroy(p->threads[i].machine);
        free(p->threads[i].settings);
    }
    free(p->threads);
    p->threads = NULL;
}

static void note_sighting(const rollout_thread *own, const machine *m, uint32_t site, size_t lane) {
    const size_t options = m->program->picks.items[site].option_count;
    const uint32_t *standings = m->program->pick_slots[site] + PICK_STANDINGS;
    const size_t width = 1 + own->game->feature_count;
    sightings *all = own->sighted;
    size_t option = 0;
    while (option < options && lane_get(slot_operand(m, standings[option]), lane) != OPTION_READY)
        option++;
    if (option == options)
        return;
    const uint64_t seen = all->seen++;
    const size_t row = seen < MAX_SIGHTINGS ? seen : draw_scramble(seen) % all->seen;
    if (row >= MAX_SIGHTINGS)
        return;
    all->rows.count = row * width < all->rows.count ? all->rows.count : (row + 1) * width;
    all->rows.items[row * width] = (double)m->step;
    for (size_t i = 1; i < width; i++)
        all->rows.items[row * width + i] =
            lane_get(slot_operand(m, standings[options + i - 1]), lane);
}

static void pick(const player *self, machine *m, uint32_t site) {
    const rollout_thread *own = (const rollout_thread *)self;
    if (site - own->game->first_site >= own->game->site_count)
        return;
    for (size_t lane = 0; own->sighted && lane < m->count; lane++)
        note_sighting(own, m, site, lane);
    strategies_pick(own->strategies, own->count, own->runs, own->game, m, site);
}

static bool prepare(const planning *p, rollout_thread *own) {
    const size_t inputs = p->game->rollout.input_count;
    if (own->machine)
        return own->settings != NULL;
    own->picker.pick = pick;
    own->game = p->game;
    own->machine = machine_create(&p->game->rollout, LANES);
    own->settings = memory_zeroed(LANES * inputs, sizeof *own->settings);
    for (size_t lane = 0; own->settings && lane < LANES; lane++)
        memcpy(own->settings + lane * inputs, p->job.setting, inputs * sizeof *own->settings);
    return own->machine && own->settings;
}

static void load_states(const rollout_thread *own, const double *const *states, int64_t step) {
    machine *m = own->machine;
    const geevo_program *program = m->program;
    machine_use_lanes(m, m->count);
    m->step = step;
    for (size_t i = 0; i < program->variable_slot_count; i++)
        slot_set(m, (uint32_t)(program->first_variable_slot + i), 0);
    for (size_t place = 0; place < own->game->tree->state_count; place++) {
        const uint32_t slot = own->game->state_slots[place];
        double *each = slot ? slot_spread(m, slot) : NULL;
        for (size_t lane = 0; each && lane < m->store->padded; lane++)
            each[lane] = states[lane < m->count ? lane / own->runs : 0][place];
        if (each)
            slot_adopt(m, slot);
    }
}

static bool is_settled(const rollout_thread *own) {
    const machine *m = own->machine;
    const uint32_t *slots = own->game->reached_slots;
    if (!own->game->is_race)
        return false;
    for (size_t lane = 0; lane < m->count; lane++)
        if (lane_get(slot_operand(m, slots[0]), lane) == 0)
            return false;
    return true;
}

static void play_block(rollout_thread *own, const rollout_job *job, size_t first, uint64_t run) {
    const game *played = own->game;
    machine *m = own->machine;
    for (size_t i = 0; i < own->count; i++)
        own->strategies[i] = job->strategies[job->has_one_strategy ? 0 : first + i];
    machine_start(m, &(block){own->settings, own->count, PLANNING_SEED, job->first_run + run,
                              own->runs, NULL, &own->picker});
    if (job->states)
        load_states(own, job->states + first, job->step);
    const int64_t start = m->step;
    const int64_t last =
        job->last_step && job->last_step < played->steps ? job->last_step : played->steps;
    while (m->step < last && ((m->step - start) % STEPS_BETWEEN_LOOKS || !is_settled(own)))
        machine_step(m);
    const size_t *starts = m->program->section_starts;
    const size_t groups = (m->count + GROUP - 1) / GROUP;
    own->work += (double)(groups * GROUP) * (double)(m->step - start + 1) *
                 (double)(starts[SECTION_FINISH] - starts[SECTION_STEP] +
                          WORK_PER_PICK * played->site_count);
    slot_set(m, SLOT_STEP, (double)m->program->steps);
    machine_finish(m);
    const operand value = slot_operand(m, played->value_slot);
    for (size_t lane = 0; job->values && lane < m->count; lane++)
        job->values[(first + lane / own->runs) * job->runs + run + lane % own->runs] =
            m->stopped[lane] ? -INFINITY : (played->minimizes ? -1 : 1) * lane_get(value, lane);
}

static void take_blocks(void *context, size_t thread) {
    rollout_queue *queue = context;
    const rollout_job *job = queue->job;
    rollout_thread *own = &queue->owner->threads[thread];
    own->failed = !prepare(queue->owner, own);
    for (size_t i = queue->taken++; i < queue->block_count && !own->failed; i = queue->taken++) {
        const size_t first = i / queue->blocks_each * queue->count_in_block;
        own->count =
            job->count - first < queue->count_in_block ? job->count - first : queue->count_in_block;
        own->runs = queue->runs_in_block;
        play_block(own, job, first, i % queue->blocks_each * queue->runs_in_block);
    }
}

static bool have_threads(planning *p) {
    p->threads = p->threads ? p->threads : memory_apart(p->job.threads, sizeof *p->threads);
    return p->threads || planning_fails(p);
}

bool rollouts_run(planning *p, const rollout_job *job) {
    rollout_queue queue = {p, job, .runs_in_block = job->runs < LANES ? job->runs : LANES};
    queue.blocks_each = job->runs / queue.runs_in_block;
    queue.count_in_block = LANES / queue.runs_in_block;
    queue.block_count =
        (job->count + queue.count_in_block - 1) / queue.count_in_block * queue.blocks_each;
    if (!have_threads(p))
        return false;
    const size_t threads = queue.block_count < p->job.threads ? queue.block_count : p->job.threads;
    thread_pool_run(p->job.pool, threads, take_blocks, &queue);
    bool ok = true;
    for (size_t i = 0; i < p->job.threads; i++) {
        p->work += p->threads[i].work;
        p->threads[i].work = 0;
        ok = ok && !p->threads[i].failed;
    }
    return ok || planning_fails(p);
}

bool rollouts_observe(planning *p, strategy followed, uint64_t first_run, sightings *into) {
    if (!have_threads(p) || !LIST_RESERVE(into->rows, MAX_SIGHTINGS * (1 + p->game->feature_count)))
        return planning_fails(p);
    p->threads[0].sighted = into;
    const rollout_job job = {&followed, 1, .first_run = first_run,
                             .runs = p->game->rollout.random ? OBSERVED_RUNS : 1};
    const bool ok = rollouts_run(p, &job);
    p->threads[0].sighted = NULL;
    return ok;
}
