#include "geevo/balance/workload.h"

#include "geevo/outcome/exact.h"
#include "sim/engine/jump/jump.h"

#include <math.h>

/* A setting with fewer runs than this is counted as sharing slower lanes. No count follows the
 * engine's shortcuts, so that they change no answer. */
enum { RUNS_OF_FULL_SPEED = 48, RUNS_TO_SET_UP = 32, RUNS_WAITED = 4 };

static const double PER_SETTING = 200;
static const double PER_MEASURE = 250;
static const double PER_RUN = 10;
static const double PER_INSTRUCTION = 0.3;
static const double PER_DRAW = 2;
static const double PER_UNIT_DRAWN = 1;
static const double SHARE_FED_BY_OTHERS = 0.6;
static const double PER_PACKED_RUN = 2;
/* Other settings may have more going on than the one that jumps are judged by. */
static const double MIN_STEPS_WITH_JUMPS = 2000;

/* An exact evaluation, in runs. On the examples and known problems this is right within a factor of
 * six. */
static const double RUNS_PER_EXACT = 1500;
static const double RUNS_PER_STATE = 0.25;

static gate_load load_of(const geevo_scenario *scenario, const space *area,
                         const cluster *chances) {
    const knob *chance = &scenario->knobs.items[area->dimensions.items[chances->first].knob];
    const rules *ruleset = scenario->members.items[chance->member].rules;
    const index_list in = ruleset->nodes[chance->gate].in;
    gate_load load = {chances->first, chances->count, GEEVO_NONE, 0, SHARE_FED_BY_OTHERS};
    for (size_t i = 0; i < in.count; i++) {
        const size_t feed = space_dimension_of(
            area, scenario_knob_of(scenario, chance->member, geevo_edge(in.items[i])));
        if (ruleset->nodes[ruleset->edges[in.items[i]].from].kind == KIND_SOURCE)
            load.share = 1;
        if (feed != GEEVO_NONE && load.feed == GEEVO_NONE)
            load.feed = feed;
        else
            load.units += ruleset->edges[in.items[i]].kind == WEIGHT_NUMBER
                              ? ruleset->edges[in.items[i]].weight
                              : 1;
    }
    return load;
}

bool workload_find(workload *load, const geevo_program *program, const geevo_scenario *scenario,
                   const space *area, arena *memory) {
    double per_step = 0;
    for (size_t i = program->section_starts[SECTION_STEP];
         i < program->section_starts[SECTION_FINISH]; i++) {
        const opcode code = program->code.items[i].code;
        per_step += code >= OP_POWER && code <= OP_SET_CELL ? PER_DRAW : PER_INSTRUCTION;
    }
    const double steps = fmax((double)program->steps * program_jump_share(program),
                              fmin((double)program->steps, MIN_STEPS_WITH_JUMPS));
    *load = (workload){.steps = (double)program->steps,
                       .per_setting = PER_SETTING + PER_MEASURE * (double)program->measure_count,
                       .per_run = PER_RUN * (double)program->measure_count + steps * per_step,
                       .gates = arena_take(memory, area->clusters.count, sizeof(gate_load))};
    for (size_t i = 0; load->gates && program_is_sampled(program) && i < area->clusters.count; i++)
        if (area->clusters.items[i].kind != CLUSTER_SINGLE)
            load->gates[load->gate_count++] = load_of(scenario, area, &area->clusters.items[i]);
    return load->gates != NULL;
}

void workload_make_exact(workload *load, double states) {
    load->per_run *= (RUNS_PER_EXACT + RUNS_PER_STATE * states) / PER_PACKED_RUN;
}

/* Each edge but the last draws its share of what those before it have left. */
static double draws_of(const gate_load *gate, const double *values) {
    double units = gate->units + (gate->feed == GEEVO_NONE ? 0 : values[gate->feed]);
    double rest = 1;
    double work = 0;
    for (size_t i = 0; i + 1 < gate->count && units > 1 && rest > 0; i++) {
        const double chance = fmin(1, values[gate->first + i] / rest);
        const double rarer = fmin(DRAW_MAX_INVERTED, units) * fmin(chance, 1 - chance);
        work += units <= DRAW_MAX_SINGLY ? units / 2 : 8 + rarer + 2 * sqrt(rarer);
        units *= 1 - chance;
        rest -= values[gate->first + i];
    }
    return PER_UNIT_DRAWN * gate->share * work;
}

double workload_of(const workload *load, const double *values, uint64_t runs) {
    double draws = 0;
    for (size_t i = 0; i < load->gate_count; i++)
        draws += load->steps * draws_of(&load->gates[i], values);
    const double count = (double)runs;
    if (runs >= RUNS_OF_FULL_SPEED)
        return load->per_setting + (count + RUNS_TO_SET_UP) * (load->per_run + draws);
    /* Settings that share lanes all wait for the one whose gate gets the most. */
    return load->per_setting +
           PER_PACKED_RUN * (count * load->per_run + (count + RUNS_WAITED) * draws);
}
