#include "sim/compile/backend.h"

#include "sim/compile/hints.h"
#include "sim/compile/ir/overflow.h"
#include "sim/compile/ir/passes.h"

#include <stdlib.h>

/* Longer blocks spend less on reading the instructions, until they leave a cache. Only the program
 * decides, never the processor, as the blocks fix the order in which statistics are summed. */
enum {
    MAX_LANES = 1024,
    LAST_CACHE_BYTES = 8 << 20,
    LANES_BEYOND_LAST_CACHE = 256,
    MAX_BYTES = 128 << 20,
    MIN_LANES = 16,
};

static size_t halved_to_fit(size_t lanes, size_t min, size_t lane_bytes, size_t room) {
    while (lanes > min && lanes * lane_bytes > room)
        lanes /= 2;
    return lanes;
}

/* `is_random` is per variable, or NULL for a program without draws. */
static size_t choose_lanes(const ir *code, const ir_liveness *live, const bool *is_random) {
    const geevo_program *program = code->program;
    size_t in_use = 0;
    for (size_t i = 0; i < code->variables.count; i++)
        if (live->variables[i] && (!is_random || is_random[i]))
            in_use += code->variables.items[i].known.whole ? sizeof(int32_t) : sizeof(double);
    const size_t lanes =
        halved_to_fit(MAX_LANES, LANES_BEYOND_LAST_CACHE, in_use, LAST_CACHE_BYTES);
    return halved_to_fit(lanes, MIN_LANES, sizeof(double) * program->slot_count, MAX_BYTES);
}

static bool find_affecting_inputs(const ir *code, const ir_var *variables, measure *m) {
    geevo_program *program = code->program;
    m->affected = arena_take(&program->memory, program->input_count, sizeof(bool));
    if (!m->affected || !program->input_count)
        return m->affected != NULL;
    ir_var own[MEASURE_MAX_STATISTICS];
    for (size_t i = 0; i < m->statistic_count; i++)
        own[i] = variables[m->statistics[i].column];
    ir_liveness live = {0};
    const bool ok = ir_find_live(code, (ir_roots){own, m->statistic_count, false}, &live);
    for (size_t i = 0; ok && i < code->ops.count; i++)
        if (live.ops[i] && code->ops.items[i].code == OP_INPUT)
            m->affected[code->ops.items[i].ref] = true;
    ir_liveness_free(&live);
    return ok;
}

static bool describe_lanes(const ir *code, const ir_liveness *live, const ir_var *variables,
                           const uint32_t *slots) {
    geevo_program *program = code->program;
    bool *is_random = program->random ? ir_find_random(code) : NULL;
    for (size_t i = 0; i < program->columns.count; i++) {
        column *own = &program->columns.items[i];
        own->slot = slots[i];
        own->whole = code->variables.items[variables[i]].known.whole;
        own->random = is_random && is_random[variables[i]];
    }
    program->lanes = choose_lanes(code, live, is_random);
    const bool ok = is_random || !program->random;
    free(is_random);
    return ok;
}

bool backend_run(ir *code, const ir_var *variables) {
    geevo_program *program = code->program;
    const ir_roots roots = {variables, program->columns.count, true};
    ir_liveness live = {0};
    uint32_t *slots = memory_zeroed(roots.count, sizeof *slots);
    bool ok = slots && ir_optimise(code, roots) && ir_guard_stores(code) &&
              ir_find_live(code, roots, &live) && ir_lower(code, &live, roots, slots) &&
              describe_lanes(code, &live, variables, slots) &&
              (program->is_for_runs || hints_add(program));
    for (size_t i = 0; ok && i < program->measure_count; i++)
        ok = find_affecting_inputs(code, variables, &program->measures[i]);
    ir_liveness_free(&live);
    free(slots);
    return ok;
}
