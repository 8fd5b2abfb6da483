/* Reading a simulation's results. */
#include "sim/engine/results.h"

#include "sim/engine/simulate.h"
#include "sim/stats/estimate.h"

static const tally *tally_of(const geevo_results *results, uint32_t index) {
    return &results->runs.totals.items[index];
}

static uint32_t amount_column(const geevo_results *results, size_t member, size_t node) {
    return program_column(results->program, member, geevo_node(node), GEEVO_AMOUNT);
}

uint64_t geevo_results_runs(const geevo_results *results) {
    return results->program->exact ? 0 : tally_of(results, 0)->count;
}

double geevo_results_dropped(const geevo_results *results) {
    return results->solved.dropped;
}

bool results_play_is_proven(const geevo_results *results, size_t member) {
    return lineup_is_proven(results->players, member);
}

const geevo_estimate *results_estimates(const geevo_results *results) {
    return results->estimates;
}

uint64_t results_qualifying(const geevo_results *results, size_t index) {
    return estimate_qualifying(&results->program->measures[index], &results->shown);
}

bool results_are_precise(const geevo_results *results) {
    return results->precise;
}

double geevo_results_ended(const geevo_results *results, size_t member) {
    const geevo_program *program = results->program;
    if (member == GEEVO_NONE)
        return results->summaries[program->any_ended_column].mean;
    return member < program->member_count
               ? results->summaries[program->members[member].ended_column].mean
               : (double)NAN;
}

double results_steps_played(const geevo_results *results, size_t member) {
    const uint32_t index = results->program->members[member].last_step_column;
    return index ? results->summaries[index].mean : (double)results->program->steps;
}

int64_t results_last_step_played(const geevo_results *results, size_t member) {
    const uint32_t index = results->program->members[member].last_step_column;
    return index ? (int64_t)results->summaries[index].max : results->program->steps;
}

end_share results_ended_by(const geevo_results *results, size_t member, size_t node) {
    const end_columns *ends = results->program->members[member].ends;
    if (!ends)
        return (end_share){0, NAN};
    const double share = results->summaries[ends[node].ended].mean;
    return (end_share){share,
                       share > 0 ? results->summaries[ends[node].step].mean / share : (double)NAN};
}

const geevo_estimate *geevo_results_measure(const geevo_results *results, size_t index) {
    return index < results->program->measure_count ? &results->estimates[index] : NULL;
}

const geevo_summary *geevo_results_summary(const geevo_results *results, size_t member,
                                           geevo_element element, geevo_quantity quantity) {
    const uint32_t index = program_column(results->program, member, element, quantity);
    return index ? &results->summaries[index] : NULL;
}

double geevo_results_percentile(const geevo_results *results, size_t member, size_t node,
                                double percent) {
    const uint32_t index = amount_column(results, member, node);
    if (!index)
        return NAN;
    return results->shown.exact ? marginal_percentile(&results->shown.exact[index], percent)
                                : tally_percentile(tally_of(results, index), percent);
}

distribution results_distribution(const geevo_results *results, size_t member, size_t node) {
    static const value_count ALWAYS_ZERO = {0, 1};
    const uint32_t index = amount_column(results, member, node);
    if (results->shown.exact && index) {
        const marginal *own = &results->shown.exact[index];
        return own->count || own->min != own->max
                   ? (distribution){.values = own->values, .count = own->count}
                   : (distribution){.values = &ALWAYS_ZERO, .count = own->min == 0};
    }
    const histogram *ranks = index ? tally_of(results, index)->ranks : NULL;
    return ranks ? (distribution){NULL, ranks, ranks->counts.count, histogram_error(ranks)}
                 : (distribution){0};
}

/* Among the traced columns; GEEVO_NONE if the node is none, or there is no such step. */
static size_t trace_position(const geevo_results *results, size_t member, size_t node,
                             int64_t step) {
    const size_t place = results->trace_places[amount_column(results, member, node)];
    return place && step >= 0 && step <= results->program->steps ? place - 1 : GEEVO_NONE;
}

int64_t results_trace_stride(const geevo_results *results) {
    return results->trace.skipped + 1;
}

int64_t results_next_traced(const geevo_results *results, int64_t step) {
    const int64_t last = results->program->steps;
    const int64_t next =
        step - step % results_trace_stride(results) + results_trace_stride(results);
    return step < last && next > last ? last : next;
}

double geevo_results_trace(const geevo_results *results, size_t member, size_t node, int64_t step) {
    const size_t position = trace_position(results, member, node, step);
    if (position == GEEVO_NONE)
        return NAN;
    if (results->shown.exact)
        return results->solved
            .trace[trace_row(results->trace, step) * results->trace.count + position];
    const tally traced = sampler_traced(&results->runs, step, position);
    return tally_mean(&traced);
}

double geevo_results_band(const geevo_results *results, size_t member, size_t node, int64_t step,
                          double percent) {
    const size_t position = trace_position(results, member, node, step);
    if (position == GEEVO_NONE || !trace_keeps(results->trace, results->program, step))
        return NAN;
    if (results->shown.exact) {
        const marginal *band =
            exact_band(&results->solved, results->program, results->trace, step, position);
        return band ? marginal_percentile(band, percent) : (double)NAN;
    }
    const tally traced = sampler_traced(&results->runs, step, position);
    return traced.ranks ? tally_percentile(&traced, percent) : (double)NAN;
}
