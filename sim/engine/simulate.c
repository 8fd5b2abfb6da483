/* Running a program for as many runs as were asked for, or as its intervals need. */
#include "sim/engine/simulate.h"

#include "sim/engine/results.h"
#include "sim/stats/caveats.h"
#include "sim/stats/estimate.h"

#include <stdlib.h>

enum { FIRST_ROUND = 1000, FEW_QUALIFYING = 30, GROWTH_WHILE_OPEN = 4 };
enum { MAX_BAND_STEPS = 120, MIN_BAND_STEPS = 30, MAX_CHARTED_BANDS = 40000 };

/* Beyond this a double no longer counts single runs. */
static const uint64_t MAX_RUNS = (uint64_t)1 << 53;

void geevo_results_destroy(geevo_results *results) {
    if (!results)
        return;
    sampler_free(&results->runs);
    exact_answer_free(&results->solved);
    free(results->traced);
    free(results->trace_places);
    free(results->summaries);
    free(results->estimates);
    free(results);
}

static size_t list_traced(const geevo_results *results) {
    const geevo_program *program = results->program;
    size_t count = 0;
    for (size_t m = 0; m < program->member_count; m++)
        for (size_t node = 0; node < program->members[m].node_count; node++) {
            const uint32_t amount = program_column(program, m, geevo_node(node), GEEVO_AMOUNT);
            if (!amount)
                continue;
            results->traced[count++] = amount;
            results->trace_places[amount] = count;
        }
    return count;
}

static bool is_prime(int64_t number) {
    for (int64_t divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return false;
    return true;
}

/* A prime, so that the steps that are kept fall in every phase of an economy's rhythms. */
static int64_t choose_stride(size_t count, int64_t steps, size_t max_traced) {
    if (!max_traced || !count)
        return 1;
    const double kept = fmax(floor((double)max_traced / (double)count), MAX_BAND_STEPS);
    int64_t stride = (int64_t)fmax(ceil((double)steps / kept), 1);
    while (!is_prime(stride))
        stride++;
    return stride;
}

/* A band takes up to 4 kB, so charts of many amounts have them at fewer steps. */
static int64_t choose_band_stride(tracing trace, int64_t steps, bool is_for_charts) {
    const double fitting =
        is_for_charts ? floor(MAX_CHARTED_BANDS / fmax((double)trace.count, 1)) : MAX_BAND_STEPS;
    const double kept = fmin(fmax(fitting, MIN_BAND_STEPS), MAX_BAND_STEPS);
    return (trace.skipped + 1) * (int64_t)fmax(ceil((double)trace_row(trace, steps) / kept), 1);
}

static bool prepare(geevo_results *results, const geevo_simulate_options *options, geevo_log *log) {
    const geevo_program *program = results->program;
    const size_t columns = program->columns.count;
    results->traced = memory_zeroed(columns, sizeof *results->traced);
    results->trace_places = memory_zeroed(columns, sizeof *results->trace_places);
    results->summaries = memory_zeroed(columns, sizeof *results->summaries);
    results->estimates = memory_zeroed(program->measure_count, sizeof *results->estimates);
    if (!results->traced || !results->trace_places || !results->summaries || !results->estimates)
        return log_no_memory(log);
    tracing trace = {results->traced, 0, 0, 0};
    if (options->trace || options->bands)
        trace.count = list_traced(results);
    trace.skipped = choose_stride(trace.count, program->steps, options->max_traced) - 1;
    if (options->bands)
        trace.band_stride = choose_band_stride(trace, program->steps, options->max_traced > 0);
    if (!options->max_traced && (double)trace.count * (double)program->steps > RESULTS_MAX_TRACED)
        return log_error(log, NOWHERE,
                         "a trace of %zu amounts over %lld steps is past the limit of %d values; "
                         "take fewer steps",
                         trace.count, (long long)program->steps, RESULTS_MAX_TRACED);
    results->trace = trace;
    if (!(results->players = program_lineup(program, options->threads, log)))
        return false;
    if (program_is_solved(program))
        return true;
    if (!sampler_init(&results->runs, program, trace, threads_to_use(options->threads)))
        return log_no_memory(log);
    results->runs.takes_census = true;
    results->runs.picker = lineup_player(results->players);
    results->runs.watcher = &results->watcher;
    return true;
}

static void estimate_measures(const geevo_results *results) {
    const geevo_program *program = results->program;
    for (size_t i = 0; i < program->measure_count; i++)
        results->estimates[i] = estimate_measure(program, &program->measures[i], &results->shown);
}

static bool solve(geevo_results *results, unsigned threads, geevo_log *log) {
    thread_pool pool = {0};
    const exact_job job = {.program = results->program,
                           .picker = lineup_player(results->players),
                           .trace = results->trace,
                           .pool = &pool,
                           .threads = threads_to_use(threads),
                           .watcher = &results->watcher,
                           .tells_progress = true};
    exact_solve(&job, &results->solved);
    thread_pool_free(&pool);
    if (!exact_answer_report(results->program, &results->solved, log))
        return false;
    results->shown = exact_evidence(&results->solved);
    estimate_measures(results);
    return true;
}

static bool add_runs(geevo_results *results, uint64_t seed, uint64_t total, geevo_log *log) {
    const geevo_program *program = results->program;
    const tally *columns = results->runs.totals.items;
    if (!sampler_add(&results->runs, NULL, seed, columns[0].count, total - columns[0].count))
        return log_no_memory(log);
    const run_fault fault = results->runs.fault;
    const census_runs all = {
        program, NULL, seed, 0, total, &results->watcher, results->runs.picker};
    if (!fault.happened &&
        !sampler_evidence(&results->runs, all, estimate_width(program, total), &results->shown))
        return log_no_memory(log);
    if (watch_is_cancelled(&results->watcher))
        return log_cancelled(log);
    if (fault.happened) {
        run_fault_report(program, fault, log);
        return false;
    }
    estimate_measures(results);
    return true;
}

static bool is_amount(const geevo_program *program, uint32_t index) {
    return !program->measure_count && program->columns.items[index].ranked;
}

/* Of the measures or, without any, of the amounts' means. */
static double loosest_interval(const geevo_results *results) {
    const geevo_program *program = results->program;
    double loosest = 0;
    for (size_t i = 0; i < program->measure_count; i++) {
        /* A `where` may have left too few runs to show any spread. */
        const uint64_t runs = results_qualifying(results, i);
        const bool has_few = runs < FEW_QUALIFYING && runs < geevo_results_runs(results) &&
                             program_measure_is_random(program, i);
        loosest =
            fmax(loosest, has_few ? (double)INFINITY : estimate_looseness(&results->estimates[i]));
    }
    for (uint32_t i = 0; i < program->columns.count; i++) {
        if (!is_amount(program, i))
            continue;
        const geevo_estimate mean = estimate_column_mean(i, &results->shown);
        loosest = fmax(loosest, estimate_looseness(&mean));
    }
    return loosest;
}

typedef struct question {
    needs_runs *is_open; /* may be NULL */
    const void *context;
} question;

/* Intervals shrink with the root of the runs. Growth is capped, as early estimates are rough. */
static bool run_as_needed(geevo_results *results, const geevo_simulate_options *options,
                          question asked, geevo_log *log) {
    for (double wanted = FIRST_ROUND;;) {
        const uint64_t total = (uint64_t)fmin(wanted, (double)options->runs);
        if (!add_runs(results, options->seed, total, log))
            return false;
        double growth = 1;
        if (options->precision > 0) {
            const double excess = loosest_interval(results) / options->precision;
            results->precise = excess <= 1 && (total > 1 || !results->program->random);
            growth = results->precise ? 1 : fmin(fmax(1.05 * excess * excess, 1.1), 10);
        }
        if (asked.is_open && asked.is_open(asked.context, results->estimates, total))
            growth = fmax(growth, GROWTH_WHILE_OPEN);
        if (growth == 1 || total == options->runs)
            return true;
        wanted = ceil((double)total * growth);
    }
}

static void give_caveats(const geevo_results *results, geevo_log *log) {
    const geevo_program *program = results->program;
    const uint64_t runs = geevo_results_runs(results);
    for (size_t i = 0; i < program->measure_count; i++) {
        const measure *wanted = &program->measures[i];
        const uint32_t site = estimate_unseen_in_measure(program, wanted, &results->shown);
        if (site != NO_SITE)
            warn_of_unseen(&program->site_titles.items[site], runs, "", wanted->text, log);
        warn_of_bound(program, &results->estimates[i], runs, "", wanted->text, log);
    }
    uint32_t site = NO_SITE;
    for (uint32_t i = 0; site == NO_SITE && i < program->columns.count; i++)
        site = is_amount(program, i) ? estimate_unseen_in_column(i, &results->shown) : NO_SITE;
    if (site != NO_SITE)
        warn_of_unseen(&program->site_titles.items[site], runs, "", NULL, log);
}

static geevo_summary summary_of(const geevo_results *results, size_t index) {
    if (results->shown.exact) {
        const marginal *own = &results->shown.exact[index];
        return (geevo_summary){own->mean, own->sd, own->min, own->max, 0, 0};
    }
    const tally *t = &results->runs.totals.items[index];
    const uint64_t first = !results->program->exact;
    return (geevo_summary){tally_mean(t),     tally_sd(t),        t->sums.min + 0.0,
                           t->sums.max + 0.0, t->min_run + first, t->max_run + first};
}

static void summarise(const geevo_results *results, geevo_log *log) {
    const geevo_program *program = results->program;
    for (size_t i = 0; i < program->columns.count; i++)
        results->summaries[i] = summary_of(results, i);
    for (size_t i = 0; i < program->measure_count; i++)
        if (!results_qualifying(results, i))
            log_warning(log, NOWHERE, "measure '%s' has no value: %s", program->measures[i].text,
                        program->exact || !program->random
                            ? "its 'where' never holds"
                            : "its 'where' holds in no run; more runs may find one");
        else if (isnan(results->estimates[i].value))
            log_warning(
                log, NOWHERE,
                "measure '%s' has no value: its arithmetic divides by zero or gives no number",
                program->measures[i].text);
}

static bool sample(geevo_results *results, const geevo_simulate_options *options, question asked,
                   geevo_log *log) {
    if (!options->runs || options->runs > MAX_RUNS)
        return log_error(log, NOWHERE, "the runs must number from 1 to 2^53");
    const bool adapts = options->precision > 0 || asked.is_open;
    watch_start(&results->watcher, log, true, adapts ? 0 : options->runs);
    return prepare(results, options, log) &&
           (adapts ? run_as_needed(results, options, asked, log)
                   : add_runs(results, options->seed, options->runs, log));
}

static bool work_out(geevo_results *results, const geevo_simulate_options *options,
                     geevo_log *log) {
    watch_start(&results->watcher, log, false, 0);
    return prepare(results, options, log) &&
           (program_is_solved(results->program) ? solve(results, options->threads, log)
                                                : add_runs(results, options->seed, 1, log));
}

static bool simulate(geevo_results *results, const geevo_simulate_options *options, question asked,
                     geevo_log *log) {
    results->precise = true;
    if (!(results->program->exact ? work_out(results, options, log)
                                  : sample(results, options, asked, log)))
        return false;
    summarise(results, log);
    give_caveats(results, log);
    return true;
}

geevo_results *simulate_while(const geevo_program *program, const geevo_simulate_options *options,
                              needs_runs *is_open, const void *context, geevo_log *log) {
    geevo_results *results = calloc(1, sizeof *results);
    if (results)
        results->program = program;
    if ((results || log_no_memory(log)) &&
        simulate(results, options, (question){is_open, context}, log))
        return results;
    geevo_results_destroy(results);
    return NULL;
}

geevo_results *geevo_simulate(const geevo_program *program, const geevo_simulate_options *options,
                              geevo_log *log) {
    geevo_simulate_options chosen = geevo_simulate_defaults();
    return options_adopt(&chosen, options, log) ? simulate_while(program, &chosen, NULL, NULL, log)
                                                : NULL;
}
