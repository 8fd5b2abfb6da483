#include "sim/compile/hints.h"

#include <stdlib.h>
#include <string.h>

/* How far a formula is followed back, in instructions. */
enum { LONGEST_FORMULA = 32 };

/* What a draw's values depend on, beside the run and the step. */
typedef struct draw_identity {
    uint64_t site;
    uint32_t code, a, b, c;
} draw_identity;

typedef struct listed_draw {
    draw_identity identity;
    instruction *in;
} listed_draw;

static int compare_draws(const void *one, const void *other) {
    return memcmp(one, other, sizeof(draw_identity));
}

/* Constants, inputs and the step are the same all through a step. */
static bool is_given(const geevo_program *program, uint32_t slot) {
    return slot < program->first_variable_slot;
}

/* A register keeps its roll, and is worked out both before and after the nodes act. */
static bool keep_repeated_draws(geevo_program *program) {
    LIST(listed_draw) draws = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < program->code.count; i++) {
        instruction *in = &program->code.items[i];
        if (op_is_draw(in->code) && in->code != OP_BINOMIAL && is_given(program, in->a) &&
            is_given(program, in->b) && is_given(program, in->c))
            ok = LIST_PUSH(
                draws, ((listed_draw){
                           {program->sites.items[in->ref], in->code, in->a, in->b, in->c}, in}));
    }
    if (draws.count)
        qsort(draws.items, draws.count, sizeof *draws.items, compare_draws);
    for (size_t i = 1; i < draws.count; i++) {
        instruction *before = draws.items[i - 1].in;
        if (compare_draws(&draws.items[i - 1], &draws.items[i]) != 0)
            continue;
        before->kept_in = before->kept_in ? before->kept_in : (uint32_t)program->slot_count++;
        draws.items[i].in->kept_in = before->kept_in;
    }
    free(draws.items);
    return ok;
}

static bool add_slots_for_draws(geevo_program *program) {
    const size_t before = program->slot_count;
    if (!keep_repeated_draws(program))
        return false;
    if (program->slot_count == before)
        return true;
    double *values = arena_take(&program->memory, program->slot_count, sizeof *values);
    if (values)
        program->start_values = memcpy(values, program->start_values, before * sizeof *values);
    return values != NULL;
}

/* The values of a step are numbered from 1: first what the slots hold as it begins, then what each
 * instruction gives. Jumps are ignored, which can only cost time. */
typedef struct value_origin {
    uint32_t operands[3]; /* 0 for one that is given */
    uint32_t dominator;   /* the latest value that it is a function of, or 0 */
} value_origin;

typedef struct step_values {
    instruction *code; /* of the step */
    uint32_t first_computed;
    value_origin *origins;
} step_values;

static uint32_t common_dominator(const value_origin *origins, uint32_t one, uint32_t other) {
    for (int climbed = 0; one != other && one && other && climbed < LONGEST_FORMULA; climbed++) {
        uint32_t *later = one > other ? &one : &other;
        *later = origins[*later].dominator;
    }
    return one == other ? one : 0;
}

static void mark_back_to(const step_values *step, uint32_t value, uint32_t dominator, int depth) {
    if (value <= dominator || value < step->first_computed || depth > LONGEST_FORMULA ||
        step->code[value - step->first_computed].tabulates)
        return;
    step->code[value - step->first_computed].tabulates = true;
    for (size_t i = 0; i < 3; i++)
        mark_back_to(step, step->origins[value].operands[i], dominator, depth + 1);
}

static bool makes_fractions(const step_values *step, uint32_t value) {
    const opcode code =
        value < step->first_computed ? OP_COPY : step->code[value - step->first_computed].code;
    return code >= OP_ADD_SNAPPED && code <= OP_DIVIDE && step->origins[value].dominator;
}

/* The engine sees by itself that a dear operation has one operand with few values. Where two stem
 * from one value, as a pity's chance and total do, the table must start at the last whole one. */
static void find_origin(const step_values *step, uint32_t value) {
    value_origin *own = &step->origins[value];
    size_t distinct = 0;
    for (size_t i = 0; i < 3; i++) {
        const uint32_t from = own->operands[i];
        if (from && from != own->dominator)
            own->dominator =
                distinct++ ? common_dominator(step->origins, own->dominator, from) : from;
    }
    if (distinct < 2 || !own->dominator ||
        step->code[value - step->first_computed].code < OP_DIVIDE_SNAPPED)
        return;
    uint32_t start = own->dominator;
    for (int climbed = 0; climbed < LONGEST_FORMULA && makes_fractions(step, start); climbed++)
        start = step->origins[start].dominator;
    mark_back_to(step, value, start, 0);
}

static bool mark_tabulated(geevo_program *program) {
    const size_t first = program->section_starts[SECTION_STEP];
    const size_t count = program->section_starts[SECTION_FINISH] - first;
    const uint32_t first_computed = (uint32_t)program->slot_count;
    const step_values step = {program->code.items + first, first_computed,
                              memory_zeroed(first_computed + count, sizeof(value_origin))};
    uint32_t *held = memory_zeroed(program->slot_count, sizeof *held);
    const bool ok = step.origins && held;
    for (uint32_t slot = (uint32_t)program->first_variable_slot; ok && slot < first_computed;
         slot++)
        held[slot] = slot;
    for (uint32_t i = 0; ok && i < count; i++) {
        const instruction *in = &step.code[i];
        const uint32_t value = first_computed + i;
        if (op_is_arithmetic(in->code) || in->code == OP_TABLE) {
            step.origins[value] = (value_origin){{held[in->a], held[in->b], held[in->c]}, 0};
            find_origin(&step, value);
        }
        if (!is_given(program, in->out))
            held[in->out] = in->code == OP_GUARD ? held[in->a] : value;
    }
    free(step.origins);
    free(held);
    return ok;
}

bool hints_add(geevo_program *program) {
    return !program->random || (mark_tabulated(program) && add_slots_for_draws(program));
}
