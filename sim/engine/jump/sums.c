#include "sim/engine/jump/sums.h"

#include "sim/engine/shortcut.h"

#include <stdlib.h>

/* Room for the errors of so many additions in a step, in the first guess at a sum's course. */
enum { ADDITIONS_GUESSED = 64 };

void jump_proof_free(jump_proof *proof) {
    free(proof->courses.items);
    free(proof->additions.items);
}

static interval course_of_sum(double start, double gain, double error, double steps) {
    return (interval){start + fmin(0, steps * (gain - error)),
                      start + fmax(0, steps * (gain + error))};
}

/* The values that it is supposed to have before each of the steps. */
static interval guess_course(double start, double gain, double steps) {
    const double size = gain != 0 ? fabs(start) + steps * fabs(gain) : 0;
    return course_of_sum(start, gain, ADDITIONS_GUESSED * SNAPPING_ERROR * size, steps);
}

static shortcut operand_it_equals(opcode code, interval a, interval b, interval c) {
    if (code == OP_MIN || code == OP_MAX) {
        if (a.high <= b.low || b.high <= a.low)
            return (a.high <= b.low) == (code == OP_MIN) ? SAME_AS_A : SAME_AS_B;
        return NO_SHORTCUT;
    }
    return shortcut_of(code, interval_point(a), interval_point(b), interval_point(c));
}

static void note_if_sum(const measure_term *term, const term_course *courses, term_course *own) {
    const opcode code = term->code;
    const bool subtracts =
        code == OP_SUBTRACT || code == OP_SUBTRACT_SNAPPED || code == OP_SUBTRACT_TIMES;
    const bool is_times = code == OP_ADD_TIMES || code == OP_SUBTRACT_TIMES;
    const bool is_swapped =
        !subtracts && !is_times && isnan(interval_point(courses[term->b].values));
    if (!subtracts && !is_times && code != OP_ADD && code != OP_ADD_SNAPPED)
        return;
    const double added = interval_point(courses[is_swapped ? term->a : term->b].values) *
                         (is_times ? interval_point(courses[term->c].values) : 1);
    if (!isnan(added))
        *own = (term_course){own->values, is_swapped ? term->b : term->a, true,
                             code == OP_ADD_SNAPPED || code == OP_SUBTRACT_SNAPPED,
                             subtracts ? -added : added};
}

static void follow_term(const geevo_program *program, const measure_term *term,
                        const term_course *courses, term_course *own) {
    const interval a = courses[term->a].values;
    const interval b = courses[term->b].values;
    const interval c = courses[term->c].values;
    const shortcut same = operand_it_equals(term->code, a, b, c);
    if (same == NO_SHORTCUT) {
        *own = (term_course){.values = interval_compute(program, term, a, b, c)};
        note_if_sum(term, courses, own);
    } else {
        const uint32_t from = shortcut_operand(same, term->a, term->b, term->c);
        *own = (term_course){.values = courses[from].values, from};
    }
}

static bool conditions_hold(term_course *courses, const residual *r, const machine *m,
                            double steps) {
    for (size_t i = 0; i < r->first_computed; i++)
        courses[i] = (term_course){.values = interval_at(r->terms.items[i].number)};
    for (size_t i = 0; i < r->movers.count; i++) {
        const mover *own = &r->movers.items[i];
        courses[own->before] =
            (term_course){.values = guess_course(m->scalars[own->slot], own->gain, steps)};
    }
    for (size_t i = r->first_computed; i < r->terms.count; i++)
        follow_term(m->program, &r->terms.items[i], courses, &courses[i]);
    for (size_t i = 0; i < r->conditions.count; i++)
        if (!interval_holds(r->conditions.items[i].allowed,
                            courses[r->conditions.items[i].term].values))
            return false;
    return true;
}

/* A variable's additions in a step, taken together. */
typedef struct sum {
    double gain, size;
    size_t count;
    int decimals; /* that the start and all additions have, or -1 where they may round */
} sum;

static int decimals_with(int decimals, double value, bool is_snapped) {
    const int own = fixed_of(value).decimals;
    return decimals < 0 || own < 0 || (!is_snapped && (own || decimals)) ? -1
           : own > decimals                                              ? own
                                                                         : decimals;
}

/* Lists them, the last first. False if the variable is no such sum. */
static bool find_additions(jump_proof *proof, const residual *r, const mover *own, sum *found) {
    double *value = &r->values.items[own->before];
    const term_course *courses = proof->courses.items;
    bool all_snap = true;
    *found = (sum){.decimals = fixed_of(*value).decimals};
    uint32_t at = own->after;
    for (; at && at != own->before; at = courses[at].from) {
        const term_course *link = &courses[at];
        if (!link->is_sum)
            continue;
        all_snap &= link->is_snapped;
        found->gain += link->added;
        found->size = op_larger(found->size, interval_size(link->values) + fabs(link->added));
        found->decimals = decimals_with(found->decimals, link->added, all_snap);
        found->count++;
        if (!LIST_PUSH(proof->additions, (addition){value, link->added, link->is_snapped}))
            return false;
    }
    const double max_units = found->decimals ? INT32_MAX : 0x1p53;
    if (found->decimals >= 0 && !(found->size * fixed_unit(found->decimals) < max_units))
        found->decimals = -1;
    return at == own->before;
}

/* Short decimals add up without error, so one addition stands for those of all the steps. */
static void add_at_once(jump_proof *proof, sum found, double steps) {
    const double unit = fixed_unit(found.decimals);
    addition *first = &proof->additions.items[proof->additions.count - found.count];
    double gain = 0;
    for (size_t i = 0; i < found.count; i++)
        gain += rint(first[i].added * unit);
    *first->sum = (rint(*first->sum * unit) + steps * gain) / unit;
    proof->additions.count -= found.count;
}

static bool keeps_to_guess(const jump_proof *proof, const mover *own, double start, sum found,
                           double steps) {
    const double error = found.decimals ? (double)found.count * found.size * SNAPPING_ERROR : 0;
    return interval_holds(proof->courses.items[own->before].values,
                          course_of_sum(start, found.gain, error, steps));
}

/* Leaves the variables' new values in the residual's inputs, but for the additions listed. */
static bool prove_sums(jump_proof *proof, const residual *r, const machine *m, double steps) {
    proof->additions.count = 0;
    for (size_t i = 0; i < r->movers.count; i++) {
        const mover *own = &r->movers.items[i];
        double *value = &r->values.items[own->before];
        *value = m->scalars[own->slot];
        sum found;
        /* What no step reads, such as a register, is set by the last. */
        if (!own->is_read || interval_point(proof->courses.items[own->after].values) == *value)
            continue;
        if (!find_additions(proof, r, own, &found) ||
            !keeps_to_guess(proof, own, *value, found, steps))
            return false;
        if (found.decimals >= 0 && found.count)
            add_at_once(proof, found, steps);
    }
    return true;
}

/* Sums of other fractions round at each step. They take turns, as each waits for its last. */
static void add_step_by_step(const addition *additions, size_t count, int64_t steps) {
    for (int64_t step = 0; count && step < steps; step++)
        for (const addition *own = additions + count; own-- > additions;)
            *own->sum =
                own->is_snapped ? op_add_snapped(*own->sum, own->added) : *own->sum + own->added;
}

double jump_over_sums(jump_proof *proof, residual *r, machine *m, int64_t steps) {
    const int64_t summed = steps - 1;
    if (!LIST_RESERVE(proof->courses, r->terms.count) ||
        !conditions_hold(proof->courses.items, r, m, (double)summed) ||
        !prove_sums(proof, r, m, (double)summed))
        return 0;
    add_step_by_step(proof->additions.items, proof->additions.count, summed);
    for (size_t i = 0; i < r->movers.count; i++)
        m->scalars[r->movers.items[i].slot] = r->values.items[r->movers.items[i].before];
    m->step += summed;
    (void)residual_step(r, m);
    return (double)r->terms.count + (double)proof->additions.count * (double)summed;
}
