/* Setting a machine up for a block, and reading from it. */
#include "sim/engine/jump/jump.h"
#include "sim/engine/slots.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, OWN_SLOTS = 2 };

/* In shorter blocks, following the ranges costs more than integers save. */
enum { MIN_LANES_FOR_INTEGERS = 97 };

static size_t in_groups(size_t count, bool has_integers) {
    const size_t group = has_integers ? SHORT_GROUP : GROUP;
    return (count + group - 1) / group * group;
}

machine *machine_create(const geevo_program *program, size_t capacity) {
    const size_t slots = program->slot_count + OWN_SLOTS;
    const bool has_integers = capacity >= MIN_LANES_FOR_INTEGERS;
    machine *m = memory_apart(1, sizeof *m);
    if (!m)
        return NULL;
    m->program = program;
    m->capacity = in_groups(capacity, has_integers);
    m->scalars = memory_apart(slots, sizeof *m->scalars);
    m->lanes = memory_apart(slots, sizeof(lanes *));
    m->store = memory_apart(1, sizeof *m->store);
    m->run_a = aligned_alloc(CACHE_LINE, 4 * m->capacity * sizeof(uint32_t));
    m->faults = malloc(m->capacity * sizeof *m->faults);
    if (!m->scalars || !m->lanes || !m->store || !m->run_a || !m->faults ||
        !lane_store_init(m->store, slots, m->capacity, has_integers)) {
        machine_destroy(m);
        return NULL;
    }
    m->run_b = m->run_a + m->capacity;
    m->indexed = m->run_b + m->capacity;
    m->stopped = m->indexed + m->capacity;
    return m;
}

void machine_destroy(machine *m) {
    if (!m)
        return;
    if (m->store)
        lane_store_free(m->store);
    jumper_destroy(m->jumper);
    free(m->scalars);
    free(m->lanes);
    free(m->store);
    free(m->run_a);
    free(m->faults);
    free(m);
}

/* The settings of a study or a search share their runs, so the keys are often there already. */
static void key_lanes(machine *m, const block *runs) {
    const block *last = &m->keyed;
    if (last->seed == runs->seed && last->first_run == runs->first_run &&
        last->runs == runs->runs && last->setting_count == runs->setting_count)
        return;
    m->keyed = *runs;
    const size_t own = runs->setting_count > 1 ? runs->runs : m->store->padded;
    m->store->kernels->key_runs(m->run_a, m->run_b, runs->seed, runs->first_run, own);
    for (size_t lane = own; lane < m->store->padded; lane++) {
        m->run_a[lane] = m->run_a[lane - own];
        m->run_b[lane] = m->run_b[lane - own];
    }
}

static void load_input(const machine *m, const block *runs, size_t input) {
    const uint32_t slot = (uint32_t)(FIRST_INPUT_SLOT + input);
    const size_t row = m->program->input_count;
    const double *values = runs->settings + input;
    bool differs = false;
    m->scalars[slot] = values[0];
    for (size_t setting = 1; setting < runs->setting_count && !differs; setting++)
        differs = values[setting * row] != values[0];
    if (!differs)
        return;
    double *each = slot_spread(m, slot);
    for (size_t setting = 0, lane = 0; setting < runs->setting_count; setting++) {
        const size_t end = setting + 1 < runs->setting_count ? lane + runs->runs : m->store->padded;
        while (lane < end)
            each[lane++] = values[setting * row];
    }
    slot_adopt(m, slot);
}

void machine_use_lanes(machine *m, size_t count) {
    m->count = count;
    m->store->padded = in_groups(count, m->has_integers);
    m->fault_count = 0;
    memset(m->stopped, 0, count * sizeof *m->stopped);
    memset(m->stopped + count, 0xFF, (m->store->padded - count) * sizeof *m->stopped);
}

void machine_start(machine *m, const block *runs) {
    const geevo_program *program = m->program;
    const size_t count = runs->setting_count * runs->runs;
    m->running = *runs;
    m->step = 0;
    m->has_integers = count >= MIN_LANES_FOR_INTEGERS;
    machine_use_lanes(m, count);
    memcpy(m->scalars, program->start_values, program->slot_count * sizeof *m->scalars);
    for (uint32_t slot = 0; slot < program->slot_count + OWN_SLOTS; slot++)
        slot_put(m, slot, NULL);
    if (m->jumper)
        jumper_restart(m->jumper);
    if (program->random)
        key_lanes(m, runs);
    for (size_t input = 0; runs->settings && input < program->input_count; input++)
        load_input(m, runs, input);
    machine_execute(m, SECTION_START);
}

void machine_step(machine *m) {
    m->scalars[SLOT_STEP] = (double)++m->step;
    machine_execute(m, SECTION_STEP);
}

void machine_finish(machine *m) {
    machine_execute(m, SECTION_FINISH);
}

run_fault machine_fault(const machine *m, size_t first, size_t count, uint64_t first_run) {
    for (size_t i = 0; m->fault_count && i < count; i++)
        if (m->stopped[first + i])
            return (run_fault){true, first_run + i, m->faults[first + i].step,
                               m->faults[first + i].trap};
    return (run_fault){0};
}

void run_fault_report(const geevo_program *program, run_fault fault, geevo_log *log) {
    const trap *cause = &program->traps.items[fault.trap];
    if (program_is_solved(program))
        log_add(log, GEEVO_ERROR, cause->where, "at step %lld of some runs, %s",
                (long long)fault.step, cause->text);
    else if (program->random)
        log_add(log, GEEVO_ERROR, cause->where, "at step %lld of run %llu, %s",
                (long long)fault.step, (unsigned long long)fault.run + 1, cause->text);
    else
        log_add(log, GEEVO_ERROR, cause->where, "at step %lld, %s", (long long)fault.step,
                cause->text);
}
