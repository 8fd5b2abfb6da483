#include "geevo/balance/evaluator.h"

#include "geevo/goals/goal_reader.h"
#include "sim/base/clock.h"
#include "sim/stats/estimate.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PARTS = 8, FIRST_PROBED_STATES = 2048, PROBE_GROWTH = 4 };

static bool adopt_fitness(evaluator *eval, const geevo_scenario *scenario, goal_set *goals,
                          geevo_log *log) {
    custom_fitness *custom = &eval->custom;
    const geevo_fitness *function = custom->function;
    if (function->version != GEEVO_FITNESS_VERSION)
        return log_error(log, NOWHERE,
                         "the fitness function is of version %u, and this GEEvo takes version %d; "
                         "build it again with this geevo/fitness.h",
                         (unsigned)function->version, GEEVO_FITNESS_VERSION);
    if (!function->score || (function->measure_count && !function->measures))
        return log_error(log, NOWHERE, "the fitness function lacks its 'score' or its 'measures'");
    custom->measures = arena_take(&eval->memory, function->measure_count, sizeof(size_t));
    custom->names = arena_take(&eval->memory, space_width(eval->area), sizeof(char *));
    const typed_measures typed = {function->measures, function->measure_count, NULL};
    measure_list asked;
    if (!measure_list_read(scenario, typed, &eval->memory, &asked, log))
        return false;
    bool kept = custom->measures && custom->names;
    for (size_t i = 0; kept && i < function->measure_count; i++) {
        custom->measures[i] = goal_set_measure(goals, asked.items[i].formula);
        kept = custom->measures[i] != GEEVO_NONE;
    }
    for (size_t i = 0; kept && i < space_width(eval->area); i++) {
        custom->names[i] =
            knob_full_name(scenario, eval->area->dimensions.items[i].knob, &eval->memory);
        kept = custom->names[i] != NULL;
    }
    return kept ? goal_set_add_score(goals, function->name ? function->name : "fitness", log)
                : log_no_memory(log);
}

static compile_request request_of(const evaluator *eval, const goal_set *goals) {
    return (compile_request){.steps = eval->steps,
                             .measures = goals->measures.items,
                             .measure_count = goals->measures.count,
                             .inputs = eval->inputs,
                             .input_count = space_width(eval->area),
                             .exact = eval->is_exact,
                             .max_states = eval->max_states};
}

static bool compile(evaluator *eval, const geevo_scenario *scenario, const goal_set *goals,
                    geevo_log *log) {
    const size_t width = space_width(eval->area);
    program_input *inputs = arena_take(&eval->memory, width, sizeof *inputs);
    if (!inputs)
        return log_no_memory(log);
    for (size_t i = 0; i < width; i++)
        inputs[i] = space_input(eval->area, i);
    eval->inputs = inputs;
    const compile_request request = request_of(eval, goals);
    geevo_program_destroy(eval->program);
    eval->program = program_compile(scenario, &request, log);
    return eval->program != NULL;
}

/* Marks the dimensions that can affect an estimate, and the estimates that can be affected. */
static bool *find_effects(evaluator *eval) {
    bool *matters = arena_take(&eval->memory, space_width(eval->area), sizeof *matters);
    for (size_t i = 0; matters && i < space_width(eval->area); i++)
        for (size_t m = 0; m < eval->measure_count; m++)
            if (program_input_affects(eval->program, i, m))
                matters[i] = eval->movable[m] = true;
    return matters;
}

static bool prepare_engine(evaluator *eval, const geevo_scenario *scenario, space *area,
                           const goal_set *goals, bool prune, geevo_log *log) {
    if (!compile(eval, scenario, goals, log))
        return false;
    bool *matters = find_effects(eval);
    if (!matters)
        return log_no_memory(log);
    const size_t width = space_width(area);
    space_mark_ordered(area, matters);
    if (prune)
        space_keep(area, matters);
    /* What is fixed now folds into constants. The first compilation has given any warnings. */
    if (space_width(area) < width && !compile(eval, scenario, goals, NULL))
        return log_no_memory(log);
    eval->steps = geevo_program_steps(eval->program);
    eval->is_random = program_is_sampled(eval->program);
    return workload_find(&eval->load, eval->program, scenario, area, &eval->memory) ||
           log_no_memory(log);
}

static bool prepare_players(evaluator *eval, const goal_set *goals, unsigned threads) {
    for (size_t i = 0; i < goals->measures.count; i++) {
        formula_fault fault = {0};
        const formula *tree = formula_parse(goals->measures.items[i].text, &eval->memory, &fault);
        eval->counts_uses |= tree && formula_contains(tree, FORMULA_FIRED);
        text_free(&fault.cause);
    }
    eval->plays = repertoire_create(eval->program, threads, eval->counts_uses);
    if (eval->plays)
        eval->load.per_setting += repertoire_runs_per_setting(eval->plays) * eval->load.per_run;
    return eval->plays != NULL;
}

bool evaluator_build(evaluator *eval, const geevo_scenario *scenario, space *area, goal_set *goals,
                     const geevo_balance_options *options, bool prune, geevo_log *log) {
    eval->area = area;
    eval->steps = options->steps;
    eval->is_exact = options->exact;
    eval->max_states = options->max_states;
    eval->custom.function = options->fitness;
    if (options->fitness && !adopt_fitness(eval, scenario, goals, log))
        return false;
    eval->measure_count = goals->measures.count;
    eval->width = eval->measure_count + (options->fitness != NULL);
    eval->movable = arena_take(&eval->memory, eval->width, sizeof *eval->movable);
    eval->unseen = arena_take(&eval->memory, eval->width, sizeof *eval->unseen);
    if (!eval->movable || !eval->unseen)
        return log_no_memory(log);
    if (eval->measure_count) {
        if (!prepare_engine(eval, scenario, area, goals, prune && !options->fitness, log))
            return false;
        if (eval->program->games.count && !prepare_players(eval, goals, options->threads))
            return log_no_memory(log);
        eval->runner = batch_create(eval->program, options->threads, log);
    }
    if (options->fitness) {
        eval->is_random = true;
        eval->movable[eval->measure_count] = space_width(area) > 0;
    }
    return eval->runner || !eval->measure_count;
}

void evaluator_weigh_exact(evaluator *eval, const geevo_scenario *scenario, const goal_set *goals,
                           unsigned threads) {
    const uint64_t limit = eval->max_states ? eval->max_states : GEEVO_DEFAULT_MAX_STATES;
    double *values = arena_take(&eval->memory, space_width(eval->area) + 1, sizeof *values);
    geevo_estimate *found = arena_take(&eval->memory, eval->measure_count, sizeof *found);
    for (size_t i = 0; values && i < space_width(eval->area); i++)
        values[i] = eval->area->dimensions.items[i].start;
    compile_request request = request_of(eval, goals);
    for (request.max_states = FIRST_PROBED_STATES;
         values && found && request.max_states < limit / PROBE_GROWTH;
         request.max_states *= PROBE_GROWTH) {
        geevo_program *program = exact_try(scenario, &request, values, threads, found);
        const bool is_enough = program != NULL;
        geevo_program_destroy(program);
        if (is_enough)
            break;
    }
    workload_make_exact(&eval->load, (double)request.max_states);
}

void evaluator_free(evaluator *eval) {
    batch_destroy(eval->runner);
    repertoire_destroy(eval->plays);
    geevo_program_destroy(eval->program);
    free(eval->simulated.items);
    free(eval->custom.inputs.items);
    free(eval->custom.scores.items);
    free(eval->custom.rows.items);
    arena_free(&eval->memory);
    *eval = (evaluator){0};
}

bool evaluator_affects(const evaluator *eval, size_t index, const goal *aim) {
    for (size_t term = 0; term < aim->term_count; term++)
        if (aim->terms[term].measure < eval->measure_count &&
            program_input_affects(eval->program, index, aim->terms[term].measure))
            return true;
    return false;
}

bool evaluator_cluster_affects(const evaluator *eval, size_t index, const goal *aim) {
    const cluster *members = &eval->area->clusters.items[index];
    for (size_t i = members->first; i < members->first + members->count; i++)
        if (evaluator_affects(eval, i, aim))
            return true;
    return false;
}

static const struct policy **find_policies(evaluator *eval, const double *values, size_t count) {
    timekeeper *keeper = eval->keeper;
    const double begun = clock_seconds();
    const timed_work work = keeper->work;
    if (work == TIMED_VERDICT)
        timekeeper_turn_to(keeper, eval->verifies ? TIMED_LAST_PLAN : TIMED_VERDICT);
    const struct policy **policies =
        eval->verifies ? repertoire_plan(eval->plays, values, keeper->watched)
                       : repertoire_choose(eval->plays, values, count, keeper->watched);
    /* The first setting of all is planned in full. */
    const bool is_first = keeper->per_plan == 0;
    keeper->has_cut_plan |= keeper->has_interrupted && (is_first || eval->verifies);
    keeper->per_plan = is_first ? clock_seconds() - begun : keeper->per_plan;
    if (keeper->work != work)
        timekeeper_turn_to(keeper, work);
    return policies;
}

/* Only a batch of the whole program tells how long its verdict will take. */
static bool measure_timed(const evaluator *eval, const batch_job *job) {
    timekeeper *keeper = eval->keeper;
    const double begun = clock_seconds();
    if (!batch_measure(eval->runner, job, keeper->watched))
        return false;
    const double runs = eval->is_random ? (double)job->runs : (double)keeper->verdict_runs;
    const double each = (clock_seconds() - begun) / (runs * (double)job->count);
    if (!eval->is_part && (keeper->per_run == 0 || each < keeper->per_run))
        keeper->per_run = each;
    return true;
}

static bool simulate_watched(evaluator *eval, const double *values, size_t count, sample runs,
                             run_fault *faults) {
    if (!LIST_RESERVE(eval->simulated, count * eval->measure_count + 1))
        return log_no_memory(eval->keeper->watched);
    const struct policy **policies = eval->plays ? find_policies(eval, values, count) : NULL;
    if (eval->plays && !policies)
        return false;
    const batch_job job = {.settings = values,
                           .policies = policies,
                           .is_proven = eval->verifies ? &eval->is_proven : NULL,
                           .count = count,
                           .seed = runs.seed,
                           .runs = runs.runs,
                           .estimates = eval->simulated.items,
                           .faults = faults,
                           .unseen = eval->verifies ? eval->unseen : NULL,
                           .dropped = eval->verifies ? &eval->dropped : NULL,
                           .can_cancel = eval->keeper->work != TIMED_NOTHING};
    return !eval->runner || measure_timed(eval, &job);
}

static bool simulate(evaluator *eval, const double *values, size_t count, sample runs,
                     run_fault *faults, geevo_log *log) {
    timekeeper *keeper = eval->keeper;
    const bool done = simulate_watched(eval, values, count, runs, faults);
    if (!keeper->has_interrupted)
        log_add_all(log, keeper->watched);
    geevo_log_clear(keeper->watched);
    return done;
}

/* Scores candidates whose measures have just been simulated. */
static bool call_fitness(evaluator *eval, const double *values, size_t count, sample runs,
                         double *scores, geevo_log *log) {
    custom_fitness *custom = &eval->custom;
    const geevo_fitness *function = custom->function;
    for (size_t row = 0; row < count; row++) {
        scores[row] = NAN;
        for (size_t i = 0; i < function->measure_count; i++)
            custom->inputs.items[row * function->measure_count + i] =
                eval->simulated.items[row * eval->measure_count + custom->measures[i]].value;
    }
    /* Any language can hold a seed of 31 bits. */
    const geevo_candidates candidates = {count,
                                         custom->names,
                                         values,
                                         space_width(eval->area),
                                         custom->inputs.items,
                                         function->measure_count,
                                         runs.seed >> 33,
                                         runs.runs};
    const char *complaint = function->score(function->context, &candidates, scores);
    custom->broken = complaint != NULL;
    return !complaint || log_error(log, NOWHERE, "fitness '%s': %s",
                                   function->name ? function->name : "fitness", complaint);
}

static bool score_in_parts(evaluator *eval, const double *values, size_t count, sample runs,
                           geevo_log *log) {
    for (size_t part = 0; part < PARTS; part++) {
        const sample share = {draw_combine(runs.seed, part), runs.runs / PARTS};
        if ((eval->custom.function->measure_count &&
             !simulate(eval, values, count, share, NULL, log)) ||
            !call_fitness(eval, values, count, share, eval->custom.scores.items + part * count,
                          log))
            return false;
    }
    return true;
}

static geevo_estimate pool_parts(custom_fitness *custom, const double *first, size_t stride,
                                 uint64_t runs) {
    double shift = 0;
    double squares = 0;
    for (size_t part = 0; part < PARTS; part++) {
        const double apart = first[part * stride] - first[0];
        shift += apart / PARTS;
        squares += apart * apart;
    }
    const double error = sqrt(fmax(0, squares / PARTS - shift * shift) / (PARTS - 1));
    const double mean = first[0] + shift;
    custom->noise = isfinite(error) ? error * sqrt((double)runs) : custom->noise;
    return estimate_around(mean, error, gsl_cdf_tdist_Pinv(0.975, PARTS - 1));
}

static geevo_estimate custom_estimate(custom_fitness *custom, size_t row, size_t count,
                                      uint64_t runs) {
    if (custom->broken)
        return NO_ESTIMATE;
    const double *score = &custom->scores.items[row];
    if (runs >= MIN_RUNS_FOR_PARTS)
        return pool_parts(custom, score, count, runs);
    const double error = custom->noise / sqrt((double)runs);
    return estimate_around(*score, error, Z_95);
}

static const geevo_estimate *measure_with_custom(evaluator *eval, const double *values,
                                                 size_t count, sample runs, geevo_log *log) {
    custom_fitness *custom = &eval->custom;
    if (!LIST_RESERVE(custom->rows, count * eval->width) ||
        !LIST_RESERVE(custom->scores, count * PARTS) ||
        !LIST_RESERVE(custom->inputs, count * custom->function->measure_count + 1)) {
        (void)log_no_memory(log);
        return NULL;
    }
    const bool in_parts = runs.runs >= MIN_RUNS_FOR_PARTS;
    if ((!custom->broken && in_parts && !score_in_parts(eval, values, count, runs, log)) ||
        !simulate(eval, values, count, runs, NULL, log) ||
        (!custom->broken && !in_parts &&
         !call_fitness(eval, values, count, runs, custom->scores.items, log)))
        return NULL;
    for (size_t row = 0; row < count; row++) {
        geevo_estimate *out = custom->rows.items + row * eval->width;
        memcpy(out, eval->simulated.items + row * eval->measure_count,
               eval->measure_count * sizeof *out);
        out[eval->measure_count] = custom_estimate(custom, row, count, runs.runs);
    }
    return custom->rows.items;
}

const geevo_estimate *evaluator_measure(evaluator *eval, const double *values, size_t count,
                                        sample runs, geevo_log *log) {
    if (eval->custom.function)
        return measure_with_custom(eval, values, count, runs, log);
    return simulate(eval, values, count, runs, NULL, log) ? eval->simulated.items : NULL;
}

const geevo_estimate *evaluator_verify(evaluator *eval, const double *values, sample runs,
                                       geevo_log *log) {
    eval->verifies = true;
    const geevo_estimate *estimates = evaluator_measure(eval, values, 1, runs, log);
    eval->verifies = false;
    return estimates;
}

bool evaluator_follow(evaluator *eval, const double *values, double *work, geevo_log *log) {
    double runs = 0;
    const bool ok = repertoire_follow(eval->plays, values, &runs, log);
    *work += runs * eval->load.per_run;
    return ok;
}

const char *evaluator_fault(evaluator *eval, const double *values, sample runs, arena *memory) {
    run_fault fault = {0};
    if (!simulate(eval, values, 1, runs, &fault, NULL) || !fault.happened)
        return NULL;
    geevo_log *log = geevo_log_create();
    run_fault_report(eval->program, fault, log);
    const geevo_message *message = log ? geevo_log_message(log, 0) : NULL;
    const char *text = message ? arena_text(memory, message->text) : NULL;
    geevo_log_destroy(log);
    return text;
}
