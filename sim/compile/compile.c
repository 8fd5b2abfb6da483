/* The phases of compiling a scenario. */
#include "sim/compile/compile.h"

#include "sim/compile/backend.h"
#include "sim/compile/exact/plan.h"
#include "sim/compile/game_maker.h"
#include "sim/compile/ir/undeclared.h"
#include "sim/compile/measure/measure.h"
#include "sim/compile/measure/named.h"
#include "sim/compile/run_plan.h"
#include "sim/compile/state_layout.h"
#include "sim/formula/typed.h"

#include <stdlib.h>

enum { DEFAULT_STEPS = 30 };

typedef struct compiler {
    const geevo_scenario *scenario;
    const compile_request *request;
    geevo_program *program;
    geevo_log *log;
    formula **trees;       /* per measure */
    objective *objectives; /* per member */
    stage *stages;
    ir code;
    measuring measures;
    arena memory;
    /* Only for single runs. */
    bool is_for_runs;
    ir_var set_operands[SET_OPERAND_COUNT];
    uint32_t *state_columns; /* per variable */
    const char *obstacle;
} compiler;

static bool parse_measures(compiler *c) {
    const compile_request *request = c->request;
    geevo_program *program = c->program;
    c->trees = arena_take(&c->memory, request->measure_count, sizeof *c->trees);
    program->measures = arena_take(&program->memory, request->measure_count, sizeof(measure));
    if (!c->trees || !program->measures)
        return log_no_memory(c->log);
    program->measure_count = request->measure_count;
    bool ok = true;
    for (size_t i = 0; i < request->measure_count; i++) {
        program->measures[i].text = arena_text(&program->memory, request->measures[i].text);
        if (!program->measures[i].text)
            return log_no_memory(c->log);
        c->trees[i] = measure_parse(c->scenario, request->measures[i], &c->memory, c->log);
        ok = ok && c->trees[i];
    }
    return ok;
}

static bool parse_objectives(compiler *c) {
    const size_t count = c->scenario->members.count;
    c->objectives = arena_take(&c->memory, count, sizeof *c->objectives);
    for (size_t m = 0; c->objectives && m < count; m++)
        if (!objective_parse(c->scenario, m, &c->memory, &c->objectives[m], c->log))
            return false;
    return c->objectives || log_no_memory(c->log);
}

/* The measures, then each member's objective or NULL. */
static const formula *tree_at(const compiler *c, size_t index, const char **text) {
    const size_t measures = c->request->measure_count;
    *text = index < measures ? c->program->measures[index].text
                             : c->objectives[index - measures].made.text;
    return index < measures ? c->trees[index] : c->objectives[index - measures].tree;
}

static size_t tree_count(const compiler *c) {
    return c->request->measure_count + c->scenario->members.count;
}

static bool choose_steps(compiler *c) {
    const bool is_open = c->request->steps == GEEVO_DEFAULT_STEPS;
    double steps = is_open ? DEFAULT_STEPS : (double)c->request->steps;
    for (size_t i = 0; i < tree_count(c) && steps >= 0; i++) {
        const char *text = NULL;
        const formula *tree = tree_at(c, i, &text);
        const double latest = tree ? measure_latest_step(tree) : 0;
        if (latest > steps && !is_open)
            return log_error(c->log, NOWHERE,
                             "measure '%s' looks at step %.0f of a run of %.0f; raise the steps",
                             text, latest, steps);
        steps = fmax(steps, latest);
    }
    if (steps < 0 || steps > COMPILE_MAX_STEPS)
        return log_error(c->log, NOWHERE, "a run has from 0 to %d steps, not %.15g",
                         COMPILE_MAX_STEPS, steps);
    c->program->steps = (int64_t)steps;
    return true;
}

static ir_value *value_knobs(compiler *c) {
    const geevo_scenario *scenario = c->scenario;
    ir_value *values = arena_take(&c->memory, scenario->knobs.count, sizeof *values);
    for (size_t i = 0; values && i < scenario->knobs.count; i++)
        values[i] = scenario->knobs.items[i].datum
                        ? IR_ZERO /* its formula is read, unless it is open */
                        : ir_constant(&c->code, scenario->knobs.items[i].value);
    for (size_t i = 0; values && i < c->request->input_count; i++) {
        const program_input *input = &c->request->inputs[i];
        const double own = scenario->knobs.items[input->knob].value;
        /* The knob's own value counts too, as plain runs use it. */
        const range declared = {fmax(input->min, -FORMULA_LARGEST),
                                fmin(input->max, FORMULA_LARGEST), input->whole};
        values[input->knob] = ir_input(&c->code, i, range_join(declared, range_exactly(own)));
    }
    return values;
}

static ledger_detail needed_ledger(const compiler *c) {
    if (c->request->flows)
        return LEDGER_ALL;
    ledger_detail needed = LEDGER_NONE;
    for (size_t i = 0; i < tree_count(c); i++) {
        const char *text = NULL;
        const formula *tree = tree_at(c, i, &text);
        if (formula_contains(tree, FORMULA_SENT))
            return LEDGER_ALL;
        if (formula_contains(tree, FORMULA_SPILLED) || formula_contains(tree, FORMULA_FIRED))
            needed = LEDGER_SPILLED_AND_FIRED;
    }
    return needed;
}

/* What stands outside the statistics is worked out apart from the runs, and has no knobs. */
static bool looks_up_open_table(const compiler *c, const formula *part) {
    if (formula_is_statistic(part))
        return false;
    for (const formula *operand = part->first; operand; operand = operand->next)
        if (looks_up_open_table(c, operand))
            return true;
    return part->kind == FORMULA_LOOKUP && c->stages[part->member].elements &&
           c->stages[part->member].elements[part->node].is_open;
}

static bool init_stages(compiler *c) {
    geevo_program *program = c->program;
    const size_t count = c->scenario->members.count;
    ir_init(&c->code, program);
    const ir_value *knob_values = value_knobs(c);
    const ledger_detail detail = needed_ledger(c);
    program->input_count = c->request->input_count;
    program->members = arena_take(&program->memory, count, sizeof *program->members);
    c->stages = arena_take(&c->memory, count, sizeof *c->stages);
    if (!knob_values || !program->members || !c->stages)
        return log_no_memory(c->log);
    program->member_count = count;
    program->is_for_runs = c->is_for_runs;
    for (size_t m = 0; m < count; m++) {
        stage_init(&c->stages[m], &c->code, &c->scenario->members.items[m], knob_values, detail);
        c->stages[m].index = m;
        c->stages[m].looks_beyond = c->request->looks_beyond;
    }
    for (size_t i = 0; i < program->measure_count; i++)
        if (looks_up_open_table(c, c->trees[i]))
            return log_error(c->log, NOWHERE,
                             "measure '%s' reads a table whose entries are varied at a statistic; "
                             "read it within the statistic",
                             program->measures[i].text);
    c->measures = (measuring){.code = &c->code, .stages = c->stages, .stage_count = count};
    measuring_keep(&c->measures, 0, false);
    for (size_t i = 0; i < program->measure_count; i++)
        measuring_declare(&c->measures, c->trees[i], program->measures[i].text);
    for (size_t m = 0; m < count; m++)
        objective_declare(&c->objectives[m], &c->measures);
    return true;
}

static void emit_section(compiler *c, section which) {
    for (size_t m = 0; m < c->program->member_count && !c->code.failed; m++)
        (which == SECTION_START ? stage_start : stage_step)(&c->stages[m]);
    if (!c->code.failed)
        measuring_watch(&c->measures, which == SECTION_START);
    ir_end_section(&c->code);
}

static void keep_elements(compiler *c, const stage *s, program_member *member) {
    const size_t count = member->node_count + member->edge_count;
    member->columns = arena_take(&c->program->memory, count * QUANTITY_COUNT, sizeof(uint32_t));
    c->code.failed = c->code.failed || !member->columns;
    for (size_t i = 0; member->columns && i < count * QUANTITY_COUNT; i++) {
        const bool is_amount = i % QUANTITY_COUNT == GEEVO_AMOUNT;
        if (is_amount ? c->request->amounts : c->request->flows)
            member->columns[i] = measuring_keep(
                &c->measures, s->elements[i / QUANTITY_COUNT].kept[i % QUANTITY_COUNT], is_amount);
    }
}

static void keep_endings(compiler *c, const stage *s, program_member *member) {
    ir *code = &c->code;
    member->last_step_column = measuring_keep(&c->measures, s->last_step, false);
    member->ends = arena_take(&c->program->memory, member->node_count, sizeof *member->ends);
    code->failed = code->failed || !member->ends;
    for (size_t node = 0; member->ends && node < member->node_count; node++) {
        const ir_var ended = s->elements[node].ended_run;
        const ir_value step = ir_where(code, ir_read(code, ended), ir_read(code, s->last_step));
        member->ends[node].ended = measuring_keep(&c->measures, ended, false);
        member->ends[node].step = ended ? measuring_keep_value(&c->measures, step, false) : 0;
    }
}

static void keep_members(compiler *c) {
    ir_value any_ended = IR_ZERO;
    for (size_t m = 0; m < c->program->member_count; m++) {
        const stage *s = &c->stages[m];
        program_member *member = &c->program->members[m];
        member->node_count = s->rules->node_count;
        member->edge_count = s->rules->edge_count;
        member->ended_column = measuring_keep(&c->measures, s->ended, false);
        any_ended = ir_or(&c->code, any_ended, ir_read(&c->code, s->ended));
        if (!c->request->amounts && !c->request->flows)
            continue;
        keep_elements(c, s, member);
        if (s->ended)
            keep_endings(c, s, member);
    }
    const ir_var variable = any_ended == IR_ZERO ? 0 : ir_variable_new(&c->code, true);
    ir_write(&c->code, variable, any_ended);
    c->program->any_ended_column = measuring_keep(&c->measures, variable, false);
}

static void emit_set(compiler *c) {
    ir *code = &c->code;
    ir_value operands[SET_OPERAND_COUNT];
    for (size_t i = 0; i < SET_OPERAND_COUNT; i++) {
        c->set_operands[i] = ir_variable_new(code, false);
        if (c->set_operands[i])
            code->variables.items[c->set_operands[i]].is_open = true;
        operands[i] = ir_read(code, c->set_operands[i]);
    }
    for (size_t m = 0; m < c->program->member_count && !code->failed; m++) {
        ir_branch(code, ir_is(code, operands[SET_MEMBER], m));
        stage_set(&c->stages[m], operands[SET_NODE], operands[SET_AMOUNT]);
        ir_end_if(code);
    }
}

/* As columns they get slots, and the optimiser keeps them up to date whatever reads them. */
static bool keep_state(compiler *c) {
    ir *code = &c->code;
    if (ir_find_undeclared(code)) {
        c->obstacle = "a part of its state is not declared, which is a bug in GEEvo";
        return false;
    }
    c->state_columns = arena_take(&c->memory, code->variables.count, sizeof *c->state_columns);
    for (ir_var i = 1; c->state_columns && i < code->variables.count; i++)
        if (code->variables.items[i].role != STATE_NONE || code->variables.items[i].is_open)
            c->state_columns[i] = measuring_keep(&c->measures, i, false);
    return c->state_columns != NULL;
}

static bool lay_out_state(const compiler *c) {
    geevo_program *program = c->program;
    program->state = state_layout_make(&c->code, c->scenario, c->state_columns);
    if (!program->state)
        return false;
    program->state->has_ledger = c->request->flows;
    for (size_t i = 0; i < SET_OPERAND_COUNT; i++)
        program->state->set_slots[i] =
            program->columns.items[c->state_columns[c->set_operands[i]]].slot;
    return true;
}

static bool emit(compiler *c) {
    emit_section(c, SECTION_START);
    emit_section(c, SECTION_STEP);
    for (size_t i = 0; i < c->program->measure_count && !c->code.failed; i++)
        if (!measuring_finish(&c->measures, c->trees[i], &c->program->measures[i], c->log))
            return false;
    if (c->is_for_runs)
        emit_set(c);
    if (!c->code.failed)
        keep_members(c);
    for (size_t m = 0; m < c->program->member_count && !c->code.failed; m++)
        if (!objective_finish(&c->objectives[m], &c->measures, c->log))
            return false;
    ir_end_section(&c->code);
    if (!c->code.too_large)
        return true;
    return log_error(c->log, NOWHERE,
                     "too large to compile: the limits are %d operations in a step, and %d steps "
                     "of delay in all",
                     IR_MAX_OPS, IR_MAX_CELLS);
}

static bool finish(compiler *c) {
    for (size_t m = 0; m < c->program->member_count && !c->code.failed; m++)
        if (c->objectives[m].tree &&
            !game_add(&c->code, &c->scenario->members.items[m].play, m, &c->objectives[m]))
            return log_no_memory(c->log);
    c->program->exact = c->request->exact;
    if (c->request->exact && !c->code.failed &&
        !exact_plan_make(&c->code, c->measures.columns.items, c->request->max_states, c->log))
        return false;
    if (!backend_run(&c->code, c->measures.columns.items))
        return log_no_memory(c->log);
    for (size_t i = 0; i < c->request->input_count; i++)
        c->program->start_values[FIRST_INPUT_SLOT + i] =
            c->scenario->knobs.items[c->request->inputs[i].knob].value;
    return true;
}

static bool begin(compiler *c) {
    c->program = calloc(1, sizeof *c->program);
    return (c->program || log_no_memory(c->log)) && parse_measures(c) && parse_objectives(c) &&
           choose_steps(c) && init_stages(c);
}

/* Frees the compiler, and the program unless all went well. */
static geevo_program *conclude(compiler *c, bool ok) {
    for (size_t m = 0; c->stages && m < c->scenario->members.count; m++)
        stage_free(&c->stages[m]);
    free(c->measures.probes.items);
    free(c->measures.columns.items);
    ir_free(&c->code);
    arena_free(&c->memory);
    if (ok)
        return c->program;
    geevo_program_destroy(c->program);
    return NULL;
}

geevo_program *program_compile(const geevo_scenario *scenario, const compile_request *request,
                               geevo_log *log) {
    compiler c = {.scenario = scenario, .request = request, .log = log};
    return conclude(&c, begin(&c) && emit(&c) && finish(&c));
}

geevo_program *program_compile_for_runs(const geevo_scenario *scenario,
                                        const compile_request *request, const char **obstacle) {
    if (scenario->situations.count)
        return *obstacle = "its scenario has situations", NULL;
    compiler c = {.scenario = scenario, .request = request, .is_for_runs = true};
    const bool ok = begin(&c) && emit(&c) && keep_state(&c) && finish(&c) && lay_out_state(&c);
    *obstacle = c.code.too_large ? "its economy is too large to compile for that" : c.obstacle;
    return conclude(&c, ok);
}

static const measure_request *read_measures(const geevo_scenario *scenario,
                                            const geevo_compile_options *options, arena *memory,
                                            geevo_log *log) {
    const typed_measures typed = {options->measures, options->measure_count, NULL};
    measure_list list;
    if (!measure_list_read(scenario, typed, memory, &list, log))
        return NULL;
    measure_request *measures = arena_take(memory, list.count + 1, sizeof *measures);
    if (!measures)
        return (void)log_no_memory(log), NULL;
    for (size_t i = 0; i < list.count; i++) {
        measures[i] = measure_anywhere(list.items[i].formula);
        typed_warn(typed.texts[i], log);
    }
    return measures;
}

geevo_program *geevo_compile(const geevo_scenario *scenario, const geevo_compile_options *options,
                             geevo_log *log) {
    geevo_compile_options chosen = geevo_compile_defaults();
    if (!options_adopt(&chosen, options, log))
        return NULL;
    arena memory = {0};
    const measure_request *measures = read_measures(scenario, &chosen, &memory, log);
    const compile_request request = {.steps = chosen.steps,
                                     .measures = measures,
                                     .measure_count = chosen.measure_count,
                                     .amounts = chosen.amounts,
                                     .flows = chosen.flows,
                                     .exact = chosen.exact,
                                     .max_states = chosen.max_states};
    geevo_program *program = measures ? program_compile(scenario, &request, log) : NULL;
    arena_free(&memory);
    if (!program)
        return NULL;
    program->run_planner = run_planner_create(scenario, &request);
    if (program->run_planner)
        return program;
    geevo_program_destroy(program);
    (void)log_no_memory(log);
    return NULL;
}
