/* From values to slots. Temporaries reuse the slot freed last, which is the one still in cache. */
#include "sim/compile/ir/lifetimes.h"

#include "sim/base/draws.h"

#include <stdlib.h>

typedef struct lowering {
    const ir *code;
    const ir_liveness *live;
    const lifetime *lives;
    geevo_program *program;
    uint32_t *slots;       /* per op */
    ir_value *first_dying; /* per op: a temporary that it uses last, or 0 */
    ir_value *next_dying;  /* per op */
    uint32_t *homes;       /* per variable: its slot */
    ir_value *busy_until;  /* per variable: the last use of what its slot holds */
    LIST(uint32_t) spare;
    LIST(uint32_t) open; /* the instructions at which the open ifs and loops start */
    size_t sections;
    bool failed;
} lowering;

static uint32_t new_slots(const lowering *l, size_t count) {
    l->program->slot_count += count;
    return (uint32_t)(l->program->slot_count - count);
}

static void add(lowering *l, instruction made) {
    l->failed = l->failed || !LIST_PUSH(l->program->code, made);
}

static void add_op(lowering *l, ir_value at) {
    const ir_op *op = &l->code->ops.items[at];
    instruction made = {op->code,        l->slots[at],    l->slots[op->a],
                        l->slots[op->b], l->slots[op->c], .ref = op->ref};
    if (op->code == OP_CELL || op->code == OP_SET_CELL) {
        made.ref = l->homes[op->ref];
        made.size = l->code->variables.items[op->ref].cells;
    }
    if (op->code == OP_BINOMIAL && ir_known(l->code, op->a).high <= DRAW_MAX_INVERTED)
        made.size = (uint32_t)ir_known(l->code, op->a).high;
    l->program->random = l->program->random || op_is_draw(op->code);
    add(l, made);
}

static void add_copy(lowering *l, uint32_t to, uint32_t from) {
    if (to != from)
        add(l, (instruction){.code = OP_COPY, .out = to, .a = from});
}

static void place_lasting(lowering *l) {
    const ir *code = l->code;
    l->program->slot_count = FIRST_INPUT_SLOT + l->program->input_count;
    for (ir_value at = IR_ONE; at < code->ops.count; at++) {
        const ir_op *op = &code->ops.items[at];
        if (op->code == OP_STEP)
            l->slots[at] = SLOT_STEP;
        else if (op->code == OP_INPUT)
            l->slots[at] = FIRST_INPUT_SLOT + op->ref;
        else if (l->live->ops[at] && l->lives[at].lasting)
            l->slots[at] = new_slots(l, 1);
    }
    l->program->first_variable_slot = l->program->slot_count;
    for (size_t i = 1; i < code->variables.count; i++) {
        const ir_variable *variable = &code->variables.items[i];
        if (l->live->variables[i] && (variable->cells || !range_is_point(variable->known)))
            l->homes[i] = new_slots(l, variable->cells ? variable->cells : 1);
    }
    l->program->variable_slot_count = l->program->slot_count - l->program->first_variable_slot;
    for (ir_value at = 0; at < code->ops.count; at++)
        if (l->live->ops[at] && l->lives[at].lasting && !op_is_given(code->ops.items[at].code))
            add_op(l, at);
}

static void release_dying(lowering *l, ir_value at) {
    for (ir_value value = l->first_dying[at]; value; value = l->next_dying[value])
        l->failed = l->failed || !LIST_PUSH(l->spare, l->slots[value]);
    l->first_dying[at] = 0;
}

static void place_value(lowering *l, ir_value at) {
    const ir_op *op = &l->code->ops.items[at];
    const lifetime life = l->lives[at];
    const ir_var variable = op->code == OP_LOAD ? op->ref : op->hint;
    if (life.may_stay_in_variable && (op->code == OP_LOAD || l->busy_until[variable] <= at)) {
        l->slots[at] = l->homes[variable];
        if (l->busy_until[variable] < life.last_use)
            l->busy_until[variable] = life.last_use;
        return;
    }
    l->slots[at] = l->spare.count ? l->spare.items[--l->spare.count] : new_slots(l, 1);
    l->next_dying[at] = l->first_dying[life.last_use];
    l->first_dying[life.last_use] = at;
}

static void lower_boundary(lowering *l, ir_value at) {
    const opcode code = l->code->ops.items[at].code;
    const uint32_t here = (uint32_t)l->program->code.count;
    if (code == OP_IF || code == OP_LOOP)
        l->failed = l->failed || !LIST_PUSH(l->open, here);
    if (code == OP_IF || code == OP_AGAIN || code == OP_PICK)
        add_op(l, at);
    if (code == OP_SECTION)
        l->program->section_starts[++l->sections] = here;
    if (l->failed || !l->open.count)
        return;
    if (code == OP_AGAIN)
        l->program->code.items[here].ref = l->open.items[--l->open.count];
    if (code == OP_END_IF)
        l->program->code.items[l->open.items[--l->open.count]].ref = here;
}

static void lower_op(lowering *l, ir_value at) {
    const ir_op *op = &l->code->ops.items[at];
    release_dying(l, at);
    if (op_is_boundary(op->code)) {
        lower_boundary(l, at);
    } else if (op->code == OP_STORE) {
        add_copy(l, l->homes[op->ref], l->slots[op->a]);
    } else if (op->code == OP_LOAD) {
        place_value(l, at);
        add_copy(l, l->slots[at], l->homes[op->ref]);
    } else {
        if (op->code != OP_TRAP && op->code != OP_SET_CELL)
            place_value(l, at);
        add_op(l, at);
    }
    release_dying(l, at);
}

static bool place_picks(const lowering *l) {
    geevo_program *program = l->program;
    program->pick_slots = arena_take(&program->memory, program->picks.count, sizeof(uint32_t *));
    for (size_t i = 0; program->pick_slots && i < program->picks.count; i++) {
        const pick_site *site = &program->picks.items[i];
        program->pick_slots[i] =
            arena_take(&program->memory, site->variable_count, sizeof(uint32_t));
        if (!program->pick_slots[i])
            return false;
        uint32_t *slots = program->pick_slots[i];
        for (size_t k = 0; k < site->variable_count; k++) {
            const bool is_next_cell =
                k && site->variables[k] == site->variables[k - 1] && slots[k - 1];
            slots[k] = is_next_cell ? slots[k - 1] + 1 : l->homes[site->variables[k]];
        }
    }
    return program->pick_slots != NULL;
}

static bool lower_all(lowering *l) {
    const ir *code = l->code;
    geevo_program *program = l->program;
    place_lasting(l);
    for (ir_value at = 0; at < code->ops.count && !l->failed; at++)
        if (l->live->ops[at] && !l->lives[at].lasting && code->ops.items[at].code != OP_STEP)
            lower_op(l, at);
    program->start_values = arena_take(&program->memory, program->slot_count, sizeof(double));
    if (l->failed || !program->start_values || !place_picks(l))
        return false;
    for (ir_value at = 0; at < code->ops.count; at++)
        if (l->live->ops[at] && code->ops.items[at].code == OP_CONSTANT)
            program->start_values[l->slots[at]] = code->ops.items[at].known.low;
    return true;
}

bool ir_lower(const ir *code, const ir_liveness *live, ir_roots roots, uint32_t *slots) {
    const size_t ops = code->ops.count;
    lifetime *lives = ir_lifetimes(code, live);
    uint32_t *room = memory_zeroed(3 * ops + 2 * code->variables.count, sizeof *room);
    lowering l = {.code = code, .live = live, .lives = lives, .program = code->program};
    bool ok = lives && room;
    if (ok) {
        l.slots = room;
        l.first_dying = room + ops;
        l.next_dying = room + 2 * ops;
        l.homes = room + 3 * ops;
        l.busy_until = l.homes + code->variables.count;
        ok = lower_all(&l);
    }
    for (size_t i = 0; ok && i < roots.count; i++)
        slots[i] = l.homes[roots.variables[i]];
    free(l.spare.items);
    free(l.open.items);
    free(room);
    free(lives);
    return ok;
}
