#include "sim/engine/exact/solve.h"

#include "sim/compile/exact/plan.h"
#include "sim/engine/exact/blame.h"
#include "sim/engine/exact/reading.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_CACHE_BYTES = 128 << 20, MAX_SMALL_BYTES = 32 << 20, MIN_BYTES = 1 << 20 };
/* States are numbered in 32 bits. */
static const uint64_t MOST_STATES = 1000000000;
/* Less than this is what doubles cannot hold, rather than something that was left out. */
static const double NOTABLE_DROP = 1e-250;

typedef struct solver {
    const exact_job *job;
    chain_setting setting;
    exact_answer *answer;
    size_t *trace_places; /* per column: its position among the traced, from 1 */
    bool *is_done;        /* per chain */
    atomic_size_t taken;
    atomic_bool has_large;
    atomic_uint_least64_t steps_done, state_steps;
    uint64_t steps_in_all;
} solver;

void exact_answer_free(exact_answer *answer) {
    for (size_t i = 0; answer->columns && i < answer->column_count; i++)
        marginal_forget_values(&answer->columns[i]);
    for (size_t i = 0; answer->bands && i < answer->band_count; i++)
        marginal_forget_values(&answer->bands[i]);
    free(answer->columns);
    free(answer->means);
    free(answer->trace);
    free(answer->bands);
    text_free(&answer->blamed);
    text_free(&answer->unranked);
    *answer = (exact_answer){0};
}

static exact_budget budget_of(const exact_job *job) {
    const uint64_t asked = job->program->exact_plan->max_states;
    const size_t states = asked < MOST_STATES ? asked : MOST_STATES;
    const size_t bytes = states * BYTES_PER_STATE + MIN_BYTES;
    exact_budget budget = {states,
                           bytes,
                           bytes / 4 < MAX_CACHE_BYTES ? bytes / 4 : MAX_CACHE_BYTES,
                           (int64_t)states * WORK_PER_STATE,
                           job->pool,
                           job->threads,
                           job->watcher};
    if (job->is_small) {
        budget.max_bytes =
            budget.cache_bytes < MAX_SMALL_BYTES ? budget.cache_bytes : MAX_SMALL_BYTES;
        budget.max_states = budget.max_bytes / BYTES_PER_STATE < states
                                ? budget.max_bytes / BYTES_PER_STATE
                                : states;
    }
    return budget;
}

static size_t band_index(const geevo_program *program, tracing trace, int64_t step) {
    return trace_has_bands(trace, program, step) ? band_row(trace, step) * trace.count : GEEVO_NONE;
}

const marginal *exact_band(const exact_answer *answer, const geevo_program *program, tracing trace,
                           int64_t step, size_t position) {
    const size_t first = band_index(program, trace, step);
    return first == GEEVO_NONE ? NULL : &answer->bands[first + position];
}

static bool trace_step(const solver *s, const propagation *p) {
    const tracing trace = s->job->trace;
    if (!trace_keeps(trace, s->job->program, p->step))
        return true;
    const size_t first_band = band_index(s->job->program, trace, p->step);
    for (size_t i = 0; trace.count && i < p->chain->column_count; i++) {
        const chain_column traced = p->chain->columns[i];
        const size_t position = s->trace_places[traced.column];
        if (!position || traced.place == GEEVO_NONE)
            continue;
        s->answer->trace[trace_row(trace, p->step) * trace.count + position - 1] =
            marginal_rounded(propagation_mean(p, traced.place));
        if (first_band == GEEVO_NONE)
            continue;
        marginal *band = &s->answer->bands[first_band + position - 1];
        if (!propagation_marginal(p, traced.place, band))
            return false;
        marginal_thin(band);
    }
    return true;
}

static bool goes_on(const solver *s, int64_t step) {
    watch *watcher = s->job->watcher;
    const geevo_progress progress = {"steps", s->steps_done + (uint64_t)(step + 1), s->steps_in_all,
                                     "worked out exactly"};
    if (watcher && !watcher->is_cancelled && pthread_equal(pthread_self(), watcher->caller))
        watcher->is_cancelled = !(s->job->tells_progress ? log_progress(watcher->log, progress)
                                                         : log_goes_on(watcher->log));
    return !watch_is_cancelled(watcher);
}

static exact_status take_step(solver *s, const exact_job *job, propagation *p) {
    exact_status status = goes_on(s, p->step) ? propagation_step(p) : EXACT_CANCELLED;
    if (p->values_failed && p->chain->detail == DETAIL_VALUES_IF_FEW && !job->is_small) {
        text_add(&s->answer->unranked, s->answer->unranked.length ? ", " : "");
        blame_sums(p->chain, &s->answer->unranked);
        propagation_give_up_values(p);
        p->budget.work_left = budget_of(job).work_left;
        status = propagation_step(p);
    }
    return status || trace_step(s, p) ? status : EXACT_NO_MEMORY;
}

static void note_failure(const propagation *p, exact_status status, exact_answer *answer) {
    answer->failed_step = p->step + (p->step < p->chain->steps);
    answer->fault = p->graph.failure.fault;
    if (status == EXACT_TOO_MANY || status == EXACT_TOO_LONG)
        blame_states(p, &answer->blamed);
    if (status == EXACT_RUNAWAY)
        blame_sums(p->chain, &answer->blamed);
}

/* A small job writes only what is the chain's own, so several can run at once. */
static exact_status solve_chain(solver *s, const exact_job *job, const chain *c) {
    propagation p;
    uint64_t state_steps = 0;
    exact_status status =
        propagation_init(&p, c, s->setting, budget_of(job)) ? EXACT_DONE : EXACT_NO_MEMORY;
    while (!status && p.step < c->steps) {
        status = take_step(s, job, &p);
        state_steps += propagation_states(&p);
    }
    status = status ? status : propagation_finish(&p, s->answer->columns);
    if (status && !job->is_small)
        note_failure(&p, status, s->answer);
    s->state_steps += status ? 0 : state_steps;
    s->steps_done += status ? 0 : (uint64_t)c->steps + 1;
    propagation_free(&p);
    return status;
}

/* Chains take a thread each until one turns out large. Those that are left get all the threads. */
static void take_chains(void *context, size_t thread) {
    (void)thread;
    solver *s = context;
    const exact_plan *plan = s->job->program->exact_plan;
    exact_job own = *s->job;
    own.threads = 1;
    own.is_small = true;
    for (size_t i = s->taken++; i < plan->chains.count && !s->has_large; i = s->taken++)
        if (!(s->is_done[i] = solve_chain(s, &own, plan->chains.items[i]) == EXACT_DONE))
            s->has_large = true;
}

static void solve_chains(solver *s) {
    const exact_job *job = s->job;
    const exact_plan *plan = job->program->exact_plan;
    const size_t count = plan->chains.count;
    for (size_t i = 0; i < count; i++)
        s->steps_in_all += (uint64_t)plan->chains.items[i]->steps + 1;
    if (job->threads > 1 && count > 1)
        thread_pool_run(job->pool, job->threads < count ? job->threads : count, take_chains, s);
    for (size_t i = 0; i < count && !s->answer->status; i++)
        s->answer->status = s->is_done[i] ? EXACT_DONE : solve_chain(s, job, plan->chains.items[i]);
    s->answer->state_steps = (double)s->state_steps;
}

static bool make_room(solver *s) {
    const geevo_program *program = s->job->program;
    const tracing trace = s->job->trace;
    exact_answer *answer = s->answer;
    answer->column_count = program->columns.count;
    answer->band_count =
        trace.band_stride ? band_index(program, trace, program->steps) + trace.count : 0;
    answer->columns = memory_zeroed(answer->column_count, sizeof *answer->columns);
    answer->means = memory_zeroed(answer->column_count, sizeof *answer->means);
    answer->trace =
        memory_zeroed(trace.count * (trace_row(trace, program->steps) + 1), sizeof(double));
    answer->bands = memory_zeroed(answer->band_count, sizeof *answer->bands);
    s->trace_places = memory_zeroed(answer->column_count, sizeof *s->trace_places);
    s->is_done = memory_zeroed(program->exact_plan->chains.count, sizeof *s->is_done);
    for (size_t i = 0; s->trace_places && i < trace.count; i++)
        s->trace_places[trace.columns[i]] = i + 1;
    return answer->columns && answer->means && answer->trace && answer->bands && s->trace_places &&
           s->is_done;
}

void exact_solve(const exact_job *job, exact_answer *answer) {
    const geevo_program *program = job->program;
    solver s = {job, {program_setting(program, job->setting), job->picker}, .answer = answer};
    exact_answer_free(answer);
    answer->status = make_room(&s) ? EXACT_DONE : EXACT_NO_MEMORY;
    if (!answer->status)
        solve_chains(&s);
    for (size_t i = 0; i < answer->column_count && !answer->status; i++) {
        marginal *own = &answer->columns[i];
        if (!program->columns.items[i].partial || marginal_leave_out(own, LEFT_OUT))
            tally_add_same(&answer->means[i], own->mean, 0, 1);
        answer->dropped = fmax(answer->dropped, own->dropped < NOTABLE_DROP ? 0 : own->dropped);
    }
    if (answer->blamed.failed || answer->unranked.failed)
        answer->status = EXACT_NO_MEMORY;
    free(s.trace_places);
    free(s.is_done);
}

bool exact_answer_report(const geevo_program *program, const exact_answer *answer, geevo_log *log) {
    const uint64_t limit = program->exact_plan->max_states;
    switch (answer->status) {
    case EXACT_DONE: break;
    case EXACT_FAULT: run_fault_report(program, answer->fault, log); return false;
    case EXACT_CANCELLED: return log_cancelled(log);
    case EXACT_NO_MEMORY: return log_no_memory(log);
    case EXACT_RUNAWAY:
        return log_error(log, NOWHERE, "at step %" PRId64 " of some runs, %s " FORMULA_RUNAWAY,
                         answer->failed_step, text_of(&answer->blamed));
    default:
        return log_error(log, NOWHERE,
                         "too many states for an exact answer: at step %" PRId64 " they %s the "
                         "limit of %" PRIu64 " allows. They come from %s; give these a capacity, "
                         "take fewer steps, raise %s, or leave out %s",
                         answer->failed_step,
                         answer->status == EXACT_TOO_LONG ? "have taken more work than"
                                                          : "take more room than",
                         limit, text_of(&answer->blamed), log_option(log, "max-states").text,
                         log_option(log, "exact").text);
    }
    if (answer->unranked.length)
        log_warning(
            log, NOWHERE,
            "there are no percentiles of %s, whose values are more than the limit of %" PRIu64
            " states allows; the rest is exact, and %s raises the limit",
            text_of(&answer->unranked), limit, log_option(log, "max-states").text);
    return true;
}
