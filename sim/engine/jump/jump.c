/* When to record a residual, when to follow it, and how far to try to jump. */
#include "sim/engine/jump/jump.h"

#include "sim/engine/jump/sums.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_RUN = 200,
    WORTH_RECORDING = 4,    /* steps that a residual must last */
    LONGEST_WATCH = 4096,   /* of plain steps, to see which variables move */
    LONGEST_WAIT = 1 << 16, /* the steps of it before the watch are not even looked at */
    FIRST_REVIEW = 16,      /* of whether they still do */
    SHORTEST_JUMP = 4,
    LONGEST_JUMP = 1 << 20, /* so that a monitor is asked in time */
    LONGEST_WALK = 1024,    /* of residual steps between two tries at a jump */
    WORK_PER_TRY = 4,       /* for each term */
};

/* Work is counted in instructions. Alone, one takes as long as so many in lanes. */
static const double WORK_ALONE = 4;
static const double WORK_TO_JUDGE_BY = 2e7;

typedef struct jump_pace {
    bool has_residual;
    int64_t watch, watch_left; /* plain steps before the next is recorded */
    bool is_glancing;
    bool is_event;    /* the next step is one that the residual forbade */
    uint32_t suspect; /* the slot of the variable that it would not let change */
    int64_t recorded_at, review_at;
    int64_t reach; /* of the next try at a jump */
    bool has_overshot;
    int64_t walk, walk_left;
    double work;
} jump_pace;

typedef struct jumper {
    residual step;
    jump_proof proof;
    jump_pace pace;
    size_t variable_count;
    double *before; /* per variable */
    bool *moves;
    bool *carries; /* what moves passes through it within a step, as through a gate */
} jumper;

void jumper_destroy(jumper *j) {
    if (!j)
        return;
    residual_free(&j->step);
    jump_proof_free(&j->proof);
    free(j->before);
    free(j->moves);
    free(j);
}

void jumper_restart(jumper *j) {
    j->pace = (jump_pace){.watch_left = 1, .reach = SHORTEST_JUMP};
    memset(j->moves, 0, 2 * j->variable_count * sizeof *j->moves);
}

static jumper *jumper_create(const geevo_program *program) {
    jumper *j = memory_apart(1, sizeof *j);
    if (!j)
        return NULL;
    j->variable_count = program->variable_slot_count;
    j->before = memory_apart(j->variable_count, sizeof *j->before);
    j->moves = memory_apart(2 * j->variable_count, sizeof *j->moves);
    if (!j->before || !j->moves || !residual_init(&j->step, program)) {
        jumper_destroy(j);
        return NULL;
    }
    j->carries = j->moves + j->variable_count;
    jumper_restart(j);
    return j;
}

static double step_work(const geevo_program *program) {
    return (double)(program->section_starts[SECTION_FINISH] -
                    program->section_starts[SECTION_STEP]);
}

/* A long watch sees all that takes part in a rhythm, but also what has happened only once. So every
 * other one is a single step. */
static void watch_again(jumper *j) {
    jump_pace *pace = &j->pace;
    pace->is_glancing = !pace->is_glancing;
    if (!pace->is_glancing && pace->watch < LONGEST_WAIT)
        pace->watch = 2 * pace->watch + 2;
    pace->watch_left = pace->is_glancing ? 1 + pace->is_event : pace->watch;
    memcpy(j->moves, j->carries, j->variable_count * sizeof *j->moves);
}

/* Returns whether all that has moved was expected to. */
static bool note_moves(jumper *j, const machine *m, bool is_watched) {
    const size_t first = m->program->first_variable_slot;
    bool is_expected = true;
    for (size_t i = 0; i < j->variable_count; i++) {
        const bool has_moved = m->scalars[first + i] != j->before[i];
        is_expected &= j->moves[i] || !has_moved;
        j->carries[i] |= first + i == j->pace.suspect && !has_moved;
        j->moves[i] |= j->carries[i] || (is_watched && has_moved);
    }
    return is_expected;
}

static void record_step(jumper *j, machine *m) {
    jump_pace *pace = &j->pace;
    pace->has_residual = residual_record(&j->step, m, j->moves) && note_moves(j, m, false);
    pace->work += step_work(m->program);
    pace->recorded_at = m->step;
    pace->review_at = m->step + FIRST_REVIEW + 2 * pace->watch;
    pace->walk = pace->walk_left = 0;
    pace->has_overshot = false;
    if (!pace->has_residual)
        watch_again(j);
}

static void take_plain_step(jumper *j, machine *m) {
    jump_pace *pace = &j->pace;
    const bool looks = pace->watch_left <= LONGEST_WATCH;
    pace->work += step_work(m->program);
    if (looks)
        memcpy(j->before, m->scalars + m->program->first_variable_slot,
               j->variable_count * sizeof *j->before);
    if (!pace->is_event && !pace->watch_left) {
        record_step(j, m);
        return;
    }
    machine_step(m);
    if (looks)
        (void)note_moves(j, m, pace->watch_left && !(pace->is_glancing && pace->is_event));
    pace->watch_left -= pace->watch_left > 0;
    pace->is_event = false;
    pace->suspect = 0;
}

static void meet_event(jumper *j, const machine *m, const residual_condition *broken) {
    jump_pace *pace = &j->pace;
    pace->has_residual = false;
    pace->is_event = true;
    if (m->step - pace->recorded_at >= WORTH_RECORDING) {
        pace->watch = pace->is_glancing ? 0 : pace->watch / 2;
        pace->is_glancing = false;
    } else {
        pace->suspect = broken->slot;
        watch_again(j);
    }
}

/* Variables that have come to rest make for a shorter residual. */
static void review(jumper *j, const machine *m) {
    for (size_t i = 0; i + 1 < j->step.movers.count; i++) {
        mover *own = &j->step.movers.items[i];
        const size_t variable = own->slot - m->program->first_variable_slot;
        j->moves[variable] = own->has_moved || j->carries[variable];
        j->pace.has_residual &= j->moves[variable];
        own->has_moved = false;
    }
    j->pace.review_at = 2 * m->step - j->pace.recorded_at;
}

/* The reach grows until a try fails, and then halves its way to what is in the way. */
static bool try_jump(jumper *j, machine *m, int64_t last) {
    jump_pace *pace = &j->pace;
    for (; pace->reach >= SHORTEST_JUMP; pace->reach /= 2, pace->has_overshot = true) {
        const int64_t steps = pace->reach < last - m->step ? pace->reach : last - m->step;
        const double work = jump_over_sums(&j->proof, &j->step, m, steps);
        pace->work += work + WORK_PER_TRY * (double)j->step.terms.count;
        if (work == 0)
            continue;
        if (pace->has_overshot)
            pace->reach /= 2;
        else if (steps == pace->reach && steps < LONGEST_JUMP)
            pace->reach *= 4;
        pace->walk = 0;
        return true;
    }
    pace->reach = SHORTEST_JUMP;
    pace->has_overshot = false;
    pace->walk = pace->walk < LONGEST_WALK ? 2 * pace->walk + SHORTEST_JUMP : pace->walk;
    pace->walk_left = pace->walk;
    return false;
}

static void follow(jumper *j, machine *m, int64_t last) {
    jump_pace *pace = &j->pace;
    if (!pace->walk_left && last - m->step >= SHORTEST_JUMP && try_jump(j, m, last))
        return;
    do {
        const residual_condition *broken = residual_step(&j->step, m);
        pace->work += (double)j->step.terms.count;
        if (broken) {
            meet_event(j, m, broken);
            return;
        }
        pace->walk_left -= pace->walk_left > 0;
    } while (pace->walk_left && m->step < last);
}

static bool program_may_jump(const geevo_program *program) {
    return !program->random && program->steps >= SHORTEST_RUN;
}

void machine_advance(machine *m, int64_t last) {
    const bool may_jump = program_may_jump(m->program) && m->count == 1 && !m->running.picker;
    if (may_jump && !m->jumper)
        m->jumper = jumper_create(m->program);
    jumper *j = m->jumper;
    if (!may_jump || !j) {
        machine_step(m);
        return;
    }
    const int64_t start = m->step;
    if (j->pace.has_residual && m->step >= j->pace.review_at)
        review(j, m);
    if (j->pace.has_residual)
        follow(j, m, last);
    if (m->step == start)
        take_plain_step(j, m);
    m->steps_to_poll -= m->step - start - 1;
}

double program_jump_share(const geevo_program *program) {
    machine *m =
        program_may_jump(program) && !program->games.count ? machine_create(program, 1) : NULL;
    if (!m)
        return 1;
    machine_start(m, &(block){.setting_count = 1, .runs = 1});
    do
        machine_advance(m, program->steps);
    while (m->jumper && m->jumper->pace.work < WORK_TO_JUDGE_BY && m->step < program->steps &&
           !m->fault_count);
    const double work = m->jumper ? WORK_ALONE * m->jumper->pace.work : (double)INFINITY;
    const double share = fmin(1, work / (step_work(program) * (double)m->step + 1));
    machine_destroy(m);
    return share;
}
