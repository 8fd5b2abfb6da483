/* The study as `geevo balance --options` would run it. Its answer changes nothing by itself. */
#include "geevo/studio/jobs/jobs.h"

#include <geevo/balance.h>

#include <math.h>

static bool read_numbers(request *r, geevo_balance_options *options) {
    double max_changes = NAN;
    double digits = 0;
    if (!study_number(r, "tolerance", 1, &options->tolerance) ||
        !study_number(r, "effort", 1e6, &options->effort) ||
        !study_number(r, "time-limit", 1e6, &options->time_limit) ||
        !study_number(r, "max-changes", 1e6, &max_changes) || !study_number(r, "round", 4, &digits))
        return false;
    options->max_changes = isnan(max_changes) ? GEEVO_NONE : (size_t)max_changes;
    options->digits = (unsigned)digits;
    if (options->time_limit > 0 && !study_text(r, "effort"))
        options->effort = INFINITY;
    return true;
}

static void read_list(request *r, const char *option, const char *const **items, size_t *count) {
    const text_list texts = study_texts(r, option);
    *items = texts.items;
    *count = texts.count;
}

bool job_balance(request *r) {
    geevo_scenario *scenario = job_scenario(r);
    geevo_balance_options options = geevo_balance_defaults();
    geevo_measure_options measuring;
    geevo_outcome *outcome = NULL;
    read_list(r, "goal", &options.goals, &options.goal_count);
    read_list(r, "measure", &options.measures, &options.measure_count);
    read_list(r, "vary", &options.vary, &options.vary_count);
    read_list(r, "lock", &options.lock, &options.lock_count);
    read_list(r, "keep-order", &options.keep_order, &options.keep_order_count);
    if (scenario && job_measuring(r, scenario, &measuring) && read_numbers(r, &options)) {
        options.steps = measuring.steps;
        options.seed = measuring.seed;
        outcome = geevo_command_balance(scenario, &options, r->log);
    }
    const bool ok = outcome && job_add_outcome(r, "answer", outcome);
    geevo_outcome_destroy(outcome);
    geevo_scenario_destroy(scenario);
    return ok;
}
