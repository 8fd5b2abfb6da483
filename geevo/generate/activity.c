#include "geevo/generate/activity.h"

#include "sim/engine/lineup.h"
#include "sim/engine/sampler.h"

enum { RUNS = 16, SEED = 1 };

/* The activity that counts as working. */
static const double ACTIVE = 0.5;
/* In nodes times steps. A trial goes on for so long even if all nodes work, to show faults. */
static const double MIN_TRIAL = 1e5;

/* The runs go a step at a time, side by side in one block. */
typedef struct trial {
    const draft *graph;
    geevo_scenario *scenario;
    geevo_program *program;
    machine *runs;
    watch watcher;
} trial;

static bool trial_start(trial *t, const geevo_economy *economy, int64_t steps, geevo_log *log) {
    geevo_compile_options options = geevo_compile_defaults();
    options.steps = steps;
    options.flows = true;
    if (!(t->scenario = geevo_scenario_create()))
        return log_no_memory(log);
    if (!geevo_scenario_add(t->scenario, economy, "economy", log) ||
        !(t->program = geevo_compile(t->scenario, &options, log)))
        return false;
    const lineup *players = program_lineup(t->program, 1, log);
    if (!players)
        return false;
    const size_t count = t->program->random ? RUNS : 1;
    if (!(t->runs = machine_create(t->program, count)))
        return log_no_memory(log);
    watch_start(&t->watcher, log, false, 0);
    machine_start(t->runs, &(block){NULL, 1, SEED, 0, count, NULL, lineup_player(players)});
    return true;
}

static void trial_free(trial *t) {
    machine_destroy(t->runs);
    geevo_program_destroy(t->program);
    geevo_scenario_destroy(t->scenario);
}

/* False if there is no further step. Only a fault in the first run is surely the one to report. */
static bool trial_step(trial *t) {
    machine *m = t->runs;
    if (!watch_goes_on(&t->watcher, m) || m->step == t->program->steps || m->stopped[0])
        return false;
    machine_step(m);
    return true;
}

static bool trial_is_sound(const trial *t, geevo_log *log) {
    if (watch_is_cancelled(&t->watcher))
        return log_cancelled(log);
    const run_fault fault = machine_fault(t->runs, 0, t->runs->count, 0);
    if (fault.happened)
        run_fault_report(t->program, fault, log);
    return !fault.happened;
}

static double activity_of(const trial *t, size_t node) {
    const node_kind role = t->graph->nodes.items[node].role;
    if (role != KIND_CONVERTER && !kind_is_pool(role))
        return 1;
    const uint32_t index = program_column(t->program, 0, geevo_node(node),
                                          role == KIND_CONVERTER ? GEEVO_FIRED : GEEVO_IN);
    tally counted = {0};
    if (index)
        tally_lanes(&counted, t->runs, t->program->columns.items[index], 0, RUNS, 0);
    return index ? tally_mean(&counted) : 0;
}

double *activity_measure(const geevo_economy *economy, const draft *graph, geevo_log *log) {
    trial t = {.graph = graph};
    double *activity = NULL;
    const bool started = trial_start(&t, economy, GEEVO_DEFAULT_STEPS, log);
    while (started && trial_step(&t))
        continue;
    if (started && trial_is_sound(&t, log) &&
        !(activity = memory_zeroed(graph->nodes.count, sizeof *activity)))
        (void)log_no_memory(log);
    for (size_t node = 0; activity && node < graph->nodes.count; node++)
        activity[node] = activity_of(&t, node);
    trial_free(&t);
    return activity;
}

static bool is_working(const trial *t, const double *kept_activity, size_t node) {
    return node < t->graph->kept_nodes ? kept_activity[node] < ACTIVE || activity_of(t, node) > 0
                                       : activity_of(t, node) >= ACTIVE;
}

/* Activity only grows, so no node is asked again once it works, and the answer is known when all
 * do. In a deep economy that is long before the last step. */
static bool run_until_working(trial *t, const double *kept_activity) {
    const size_t count = t->graph->nodes.count;
    size_t working = 0;
    do {
        while (working < count && is_working(t, kept_activity, working))
            working++;
    } while ((working < count || t->runs->fault_count ||
              (double)t->runs->step * (double)count < MIN_TRIAL) &&
             trial_step(t));
    return working == count;
}

bool activity_try_out(const geevo_economy *economy, const draft *graph, const double *kept_activity,
                      int64_t steps, bool *works, geevo_log *log) {
    trial t = {.graph = graph};
    const bool started = trial_start(&t, economy, steps, log);
    *works = started && run_until_working(&t, kept_activity);
    const bool is_sound = started && trial_is_sound(&t, log);
    trial_free(&t);
    return is_sound;
}
