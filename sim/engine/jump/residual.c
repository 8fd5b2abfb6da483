#include "sim/engine/jump/residual.h"

#include "sim/compile/term.h"
#include "sim/engine/shortcut.h"

#include <stdlib.h>
#include <string.h>

/* Loops are written out, up to so many terms for each instruction of the program. */
enum { MAX_TERMS_PER_INSTRUCTION = 8 };

typedef struct recorder {
    residual *made;
    machine *m;
    const bool *moves;
} recorder;

bool residual_init(residual *r, const geevo_program *program) {
    *r = (residual){.slot_terms = memory_zeroed(program->slot_count, sizeof *r->slot_terms)};
    return r->slot_terms != NULL;
}

void residual_free(residual *r) {
    free(r->terms.items);
    free(r->recorded.items);
    free(r->values.items);
    free(r->places.items);
    free(r->conditions.items);
    free(r->movers.items);
    free(r->slot_terms);
}

static uint32_t add_term(const recorder *rec, measure_term term) {
    residual *r = rec->made;
    const size_t max =
        MAX_TERMS_PER_INSTRUCTION * rec->m->program->code.count + 2 * rec->m->program->slot_count;
    r->failed = r->failed || r->recorded.count > max || !LIST_PUSH(r->recorded, term);
    return r->failed ? 0 : (uint32_t)r->recorded.count - 1;
}

static uint32_t term_of(const recorder *rec, uint32_t slot) {
    const double value = rec->m->scalars[slot];
    if (rec->made->slot_terms[slot] || value == 0)
        return rec->made->slot_terms[slot];
    return add_term(rec, (measure_term){.code = OP_CONSTANT, .number = value});
}

static void require(const recorder *rec, residual_condition condition) {
    residual *r = rec->made;
    r->failed = r->failed || (condition.term && !LIST_PUSH(r->conditions, condition));
}

/* From here on the slot is a constant. */
static void pin(const recorder *rec, uint32_t slot, bool is_variable) {
    const double value = rec->m->scalars[slot];
    uint32_t *term = &rec->made->slot_terms[slot];
    require(rec, (residual_condition){*term, {value, value}, is_variable ? slot : 0});
    *term = 0;
}

static void keep_truth(const recorder *rec, uint32_t slot) {
    const double holds = rec->m->scalars[slot] != 0;
    const uint32_t term = rec->made->slot_terms[slot];
    if (term)
        require(rec, (residual_condition){
                         .term = add_term(rec, (measure_term){.code = OP_UNEQUAL, term}),
                         {holds, holds}});
}

static double constant_in(const recorder *rec, uint32_t slot) {
    return rec->made->slot_terms[slot] ? (double)NAN : rec->m->scalars[slot];
}

static uint32_t record_arithmetic(const recorder *rec, const instruction *in) {
    const uint32_t *terms = rec->made->slot_terms;
    if (!(terms[in->a] | terms[in->b] | terms[in->c]))
        return 0;
    const shortcut same = shortcut_of(in->code, constant_in(rec, in->a), constant_in(rec, in->b),
                                      constant_in(rec, in->c));
    if (same != NO_SHORTCUT)
        return terms[shortcut_operand(same, in->a, in->b, in->c)];
    measure_term made = {.code = in->code, .ref = in->ref};
    made.a = term_of(rec, in->a);
    made.b = term_of(rec, in->b);
    made.c = term_of(rec, in->c);
    return add_term(rec, made);
}

static uint32_t record_guard(const recorder *rec, const instruction *in) {
    const uint32_t value = rec->made->slot_terms[in->a];
    const double limit = rec->m->scalars[in->c];
    if (fabs(rec->m->scalars[in->a]) <= limit) {
        require(rec, (residual_condition){.term = value, {-limit, limit}});
        return value;
    }
    /* As in `b > 0 ? a / b : 0` while b is 0. */
    keep_truth(rec, in->b);
    if (!value)
        return 0;
    const uint32_t size = add_term(rec, (measure_term){.code = OP_ABS, value});
    const uint32_t is_fine =
        add_term(rec, (measure_term){.code = OP_AT_MOST, size, term_of(rec, in->c)});
    return add_term(rec, (measure_term){.code = OP_SELECT, is_fine, value});
}

static bool all_cells_hold(const recorder *rec, const instruction *in, double value) {
    for (uint32_t cell = in->ref; cell < in->ref + in->size; cell++)
        if (constant_in(rec, cell) != value)
            return false;
    return true;
}

/* Returns the cell. An empty delay is a ring of zeros, in which the index does not matter. */
static uint32_t record_index(const recorder *rec, const instruction *in) {
    const uint32_t cell = in->ref + (uint32_t)op_index(rec->m->scalars[in->a], in->size);
    const uint32_t value = in->code == OP_CELL ? cell : in->b;
    if (rec->made->slot_terms[in->a])
        pin(rec, all_cells_hold(rec, in, rec->m->scalars[value]) ? value : in->a, false);
    return cell;
}

/* Returns the slot that it writes, or SLOT_ZERO. */
static uint32_t record_instruction(const recorder *rec, const instruction *in) {
    uint32_t *terms = rec->made->slot_terms;
    uint32_t cell = 0;
    switch (in->code) {
    case OP_PICK: return SLOT_ZERO;
    case OP_TRAP:
    case OP_IF:
    case OP_AGAIN: keep_truth(rec, in->a); return SLOT_ZERO;
    case OP_SET_CELL:
        cell = record_index(rec, in);
        terms[cell] = terms[in->b];
        return cell;
    case OP_CELL:
        cell = record_index(rec, in);
        terms[in->out] = terms[cell];
        break;
    case OP_OUTCOME: terms[in->out] = terms[in->a]; break;
    case OP_GUARD: terms[in->out] = record_guard(rec, in); break;
    default: terms[in->out] = record_arithmetic(rec, in);
    }
    return in->out;
}

static void add_mover(const recorder *rec, uint32_t slot) {
    residual *r = rec->made;
    const uint32_t before = add_term(rec, (measure_term){.code = OP_INPUT});
    r->slot_terms[slot] = before;
    r->failed =
        r->failed || !LIST_PUSH(r->movers, (mover){slot, before, .gain = -rec->m->scalars[slot]});
}

static void begin(const recorder *rec) {
    residual *r = rec->made;
    const geevo_program *program = rec->m->program;
    r->terms.count = r->conditions.count = r->movers.count = r->recorded.count = 0;
    r->failed = false;
    memset(r->slot_terms, 0, program->slot_count * sizeof *r->slot_terms);
    (void)add_term(rec, (measure_term){.code = OP_CONSTANT});
    for (size_t i = 0; i < program->variable_slot_count; i++)
        if (rec->moves[i])
            add_mover(rec, (uint32_t)(program->first_variable_slot + i));
    add_mover(rec, SLOT_STEP);
    const uint32_t one = add_term(rec, (measure_term){.code = OP_CONSTANT, .number = 1});
    r->slot_terms[SLOT_STEP] =
        add_term(rec, (measure_term){.code = OP_ADD, r->slot_terms[SLOT_STEP], one});
    rec->m->scalars[SLOT_STEP] = (double)++rec->m->step;
}

static void run_step(const recorder *rec) {
    const geevo_program *program = rec->m->program;
    const size_t end = program->section_starts[SECTION_FINISH];
    for (size_t next = program->section_starts[SECTION_STEP]; next < end;) {
        const uint32_t written = record_instruction(rec, &program->code.items[next]);
        next = machine_execute_one(rec->m, next);
        const size_t variable = written - program->first_variable_slot;
        if (rec->made->slot_terms[written] && variable < program->variable_slot_count &&
            !rec->moves[variable])
            pin(rec, written, true);
    }
}

static void mark_needed(const residual *r, uint32_t *is_needed) {
    memset(is_needed, 0, r->recorded.count * sizeof *is_needed);
    is_needed[0] = true;
    for (size_t i = 0; i < r->conditions.count; i++)
        is_needed[r->conditions.items[i].term] = true;
    for (size_t i = 0; i < r->movers.count; i++)
        is_needed[r->movers.items[i].after] = true;
    for (size_t i = r->recorded.count; i-- > 0;) {
        const measure_term *term = &r->recorded.items[i];
        if (is_needed[i])
            is_needed[term->a] = is_needed[term->b] = is_needed[term->c] = true;
    }
    for (size_t i = 0; i < r->movers.count; i++) {
        r->movers.items[i].is_read = is_needed[r->movers.items[i].before];
        is_needed[r->movers.items[i].before] = true;
    }
}

/* Each that is needed gets its place instead of its mark. */
static void place_terms(residual *r, uint32_t *places, bool given) {
    for (size_t i = 0; i < r->recorded.count; i++) {
        measure_term term = r->recorded.items[i];
        if (!places[i] || op_is_given(term.code) != given)
            continue;
        places[i] = (uint32_t)r->terms.count++;
        term.a = places[term.a];
        term.b = places[term.b];
        term.c = places[term.c];
        r->terms.items[places[i]] = term;
        r->values.items[places[i]] = term.number;
    }
}

static bool keep_needed(residual *r) {
    const size_t count = r->recorded.count;
    if (!LIST_RESERVE(r->places, count) || !LIST_RESERVE(r->values, count) ||
        !LIST_RESERVE(r->terms, count))
        return false;
    uint32_t *places = r->places.items;
    mark_needed(r, places);
    place_terms(r, places, true);
    r->first_computed = r->terms.count;
    place_terms(r, places, false);
    for (size_t i = 0; i < r->conditions.count; i++)
        r->conditions.items[i].term = places[r->conditions.items[i].term];
    for (size_t i = 0; i < r->movers.count; i++) {
        mover *own = &r->movers.items[i];
        own->before = places[own->before];
        own->after = places[own->after];
    }
    return true;
}

bool residual_record(residual *r, machine *m, const bool *moves) {
    const recorder rec = {r, m, moves};
    begin(&rec);
    run_step(&rec);
    for (size_t i = 0; i < r->movers.count; i++) {
        mover *own = &r->movers.items[i];
        own->after = term_of(&rec, own->slot);
        own->gain += m->scalars[own->slot];
    }
    return !r->failed && keep_needed(r);
}

const residual_condition *residual_step(residual *r, machine *m) {
    double *values = r->values.items;
    for (size_t i = 0; i < r->movers.count; i++)
        values[r->movers.items[i].before] = m->scalars[r->movers.items[i].slot];
    for (size_t i = r->first_computed; i < r->terms.count; i++)
        values[i] = term_compute(m->program, &r->terms.items[i], values);
    for (size_t i = 0; i < r->conditions.count; i++) {
        const residual_condition *own = &r->conditions.items[i];
        if (!interval_holds(own->allowed, interval_at(values[own->term])))
            return own;
    }
    for (size_t i = 0; i < r->movers.count; i++) {
        mover *own = &r->movers.items[i];
        own->gain = values[own->after] - values[own->before];
        own->has_moved |= own->gain != 0;
        m->scalars[own->slot] = values[own->after];
    }
    m->step++;
    return NULL;
}
