#include "geevo/generate/game/trial.h"

#include "geevo/goals/verdict.h"
#include "geevo/planner/planner.h"
#include "geevo/scenario/planned.h"
#include "geevo/scenario/play.h"
#include "sim/engine/results.h"

/* The last plans just as the command `play` does, as a weaker player takes other options. */
static const struct {
    double effort; /* of the planner */
    uint64_t runs;
    double cost;
} TIERS[TIER_COUNT] = {{0.003, 256, 1}, {0.03, 2000, 8}, {1, 10000, 60}};

/* Edges times steps, up to which a trial's cost is mostly that of starting it. */
static const double SMALL_GAME = 1500;
static const double COST_OF_CHECKING = 0.1, COST_OF_NO_PROOF = 150;

typedef struct trial_job {
    const trial_setting *setting;
    trial *tried;
    geevo_log *log;
    plan_options planning;
    geevo_simulate_options running;
    geevo_scenario *scenario;
    planned_scenario planned;
    measure_request score;
    const char *objective;
} trial_job;

static const rules *rules_of(const trial_job *job) {
    return job->scenario->members.items->rules;
}

static bool load(trial_job *job) {
    job->scenario = geevo_scenario_create();
    return (job->scenario || log_no_memory(job->log)) &&
           geevo_scenario_add(job->scenario, job->tried->economy, "economy", job->log);
}

static bool is_worth_playing(const trial_job *job) {
    const trial_setting *setting = job->setting;
    const trial *tried = job->tried;
    if (!setting->wanted)
        return true;
    const double exploits = fmax((double)tried->exploits - (double)setting->excused_exploits, 0);
    return tried->warnings <= setting->excused_warnings &&
           trait_miss(setting->wanted[TRAIT_LOOPS], (double)tried->loops, 0) == 0 &&
           trait_miss(setting->wanted[TRAIT_EXPLOITS], exploits, 0) == 0;
}

static compile_request goals_request(const trial_job *job, int64_t steps) {
    const goal_set *goals = job->setting->goals;
    return (compile_request){
        .steps = steps, .measures = goals->measures.items, .measure_count = goals->measures.count};
}

/* A goal may name the step that a run lasts until. This also finds the faults in the goals. */
static bool find_steps(const trial_job *job) {
    const compile_request request = goals_request(job, job->setting->steps);
    geevo_program *program = program_compile(job->scenario, &request, job->log);
    job->tried->steps = program ? geevo_program_steps(program) : 0;
    const bool is_found = program != NULL;
    geevo_program_destroy(program);
    return is_found;
}

static bool prepare(trial_job *job) {
    trial *tried = job->tried;
    arena *memory = &tried->memory;
    text_buffer name = {0};
    formula_add_name(&name, job->setting->score);
    job->score = measure_anywhere(name.failed ? NULL : arena_text(memory, text_of(&name)));
    job->objective = arena_format(memory, "maximize %s", text_of(&name));
    text_free(&name);
    tried->nodes = arena_take(memory, tried->economy->nodes.count + 1, sizeof *tried->nodes);
    tried->carried = arena_take(memory, tried->economy->edges.count + 1, sizeof(double));
    tried->measures = arena_take(memory, job->setting->goals->measures.count + 1, sizeof(double));
    return (job->score.text && job->objective && tried->nodes && tried->carried &&
            tried->measures) ||
           log_no_memory(job->log);
}

static bool plan(const trial_job *job, const char *request, planned_scenario *made) {
    return member_set_play(job->scenario->members.items, request, job->log) &&
           planned_make(made, job->scenario, job->tried->steps, &job->planning, job->log) &&
           (!made->is_cancelled || log_cancelled(job->log));
}

static double mean_of(const geevo_results *results, geevo_element element, geevo_quantity what) {
    const geevo_summary *found = geevo_results_summary(results, 0, element, what);
    return found ? found->mean : 0;
}

static node_trial read_node(const trial_job *job, const geevo_results *results, size_t index) {
    const node_rule *rule = &rules_of(job)->nodes[index];
    const geevo_element node = geevo_node(index);
    const geevo_summary *fired = geevo_results_summary(results, 0, node, GEEVO_FIRED);
    const double spilled = mean_of(results, node, GEEVO_SPILLED);
    const double received = mean_of(results, node, GEEVO_IN);
    return (node_trial){.kind = rule->kind,
                        .is_option = rule->choice != GEEVO_NONE,
                        .fired = fired ? fired->mean : 0,
                        .fired_error = fired ? fired->sd / sqrt((double)job->running.runs) : 0,
                        .received = received,
                        .spill = rule->lasts || !(spilled > 0) ? 0 : fmin(spilled / received, 1)};
}

static void read_best(const trial_job *job, const geevo_results *results) {
    trial *tried = job->tried;
    const size_t score = geevo_economy_find_node(tried->economy, job->setting->score);
    const geevo_summary *amount =
        geevo_results_summary(results, 0, geevo_node(score), GEEVO_AMOUNT);
    tried->best = *geevo_results_measure(results, 0);
    tried->deviation = amount ? amount->sd : 0;
    tried->runs = job->running.runs;
    for (size_t i = 0; i < rules_of(job)->node_count; i++)
        tried->nodes[i] = read_node(job, results, i);
    for (size_t i = 0; i < rules_of(job)->edge_count; i++)
        tried->carried[i] = mean_of(results, geevo_edge(i), GEEVO_IN);
}

static void read_random(const trial_job *job, const geevo_results *results) {
    job->tried->random = *geevo_results_measure(results, 0);
    for (size_t i = 0; i < rules_of(job)->node_count; i++)
        job->tried->nodes[i].fired_at_random = mean_of(results, geevo_node(i), GEEVO_FIRED);
}

static bool run(const trial_job *job, const geevo_scenario *scenario,
                void (*read)(const trial_job *, const geevo_results *)) {
    const compile_request request = {.steps = job->tried->steps,
                                     .measures = &job->score,
                                     .measure_count = 1,
                                     .amounts = true,
                                     .flows = true};
    geevo_program *program = program_compile(scenario, &request, job->log);
    geevo_results *results = program ? geevo_simulate(program, &job->running, job->log) : NULL;
    const bool has_run = results != NULL;
    if (has_run)
        read(job, results);
    geevo_results_destroy(results);
    geevo_program_destroy(program);
    return has_run;
}

/* As if the measure were the score, which is what a goal that is missed by far mostly is. */
static double scale_for(const goal *aim, const geevo_estimate *estimates) {
    const goal_term *sides = aim->compared;
    if (!sides || sides[0].is_constant == sides[1].is_constant)
        return 0;
    const size_t stated = sides[1].is_constant;
    const double scale =
        goal_term_value(&sides[stated], estimates) / goal_term_value(&sides[!stated], estimates);
    return scale > 0 && isfinite(scale) ? scale : 0;
}

static void read_goals(const trial_job *job, const geevo_results *results,
                       const goal_verdict *verdicts) {
    const goal_set *goals = job->setting->goals;
    const geevo_estimate *estimates = results_estimates(results);
    trial *tried = job->tried;
    for (size_t i = 0; i < goals->measures.count; i++)
        tried->measures[i] = estimates[i].value;
    for (size_t i = 0; i < goals->goals.count; i++) {
        const goal *aim = &goals->goals.items[i];
        const double shortfall = goal_distance_of(aim, estimates, 0, 0).shortfall;
        if (tried->tier == TIER_FINAL ? verdicts[i].met : shortfall == 0)
            continue;
        tried->goal_miss += 0.05 + shortfall;
        tried->missed_goal = i;
        tried->goal_scale = scale_for(aim, estimates);
    }
}

static bool judge_goals(const trial_job *job, const geevo_scenario *scenario) {
    const goal_set *goals = job->setting->goals;
    const compile_request request = goals_request(job, job->tried->steps);
    goal_verdict *verdicts =
        arena_take(&job->tried->memory, goals->goals.count + 1, sizeof *verdicts);
    if (!verdicts)
        return log_no_memory(job->log);
    geevo_program *program = program_compile(scenario, &request, job->log);
    geevo_results *results =
        program ? goal_set_judge(goals, program, &job->running, false, NULL, verdicts, job->log)
                : NULL;
    const bool has_run = results != NULL;
    if (has_run)
        read_goals(job, results, verdicts);
    geevo_results_destroy(results);
    geevo_program_destroy(program);
    return has_run;
}

static bool play_for_goals(const trial_job *job) {
    if (job->setting->goals->measures.count == 0)
        return true;
    if (!job->setting->play)
        return judge_goals(job, job->planned.scenario);
    planned_scenario other = {0};
    const bool has_run = plan(job, job->setting->play, &other) && judge_goals(job, other.scenario);
    planned_free(&other);
    return has_run;
}

static bool play(trial_job *job) {
    if (!prepare(job) || !find_steps(job) || !plan(job, job->objective, &job->planned))
        return false;
    const policy *found = job->planned.scenario->members.items->play.given;
    job->tried->is_proven = found && policy_summary(found).limit == PLAN_PROVEN;
    return run(job, job->planned.scenario, read_best) &&
           member_set_play(job->scenario->members.items, "random", job->log) &&
           run(job, job->scenario, read_random) && play_for_goals(job);
}

void trial_run(const trial_setting *setting, unsigned threads, trial *tried) {
    trial_job job = {.setting = setting,
                     .tried = tried,
                     .log = tried->log,
                     .planning = {TIERS[tried->tier].effort, 0, threads, true},
                     .running = geevo_simulate_defaults()};
    job.running.seed = tried->seed;
    job.running.runs = TIERS[tried->tier].runs;
    job.running.threads = threads;
    if (!load(&job) || !trial_check(job.scenario, tried))
        tried->stage = STAGE_FAULTY;
    else if (!is_worth_playing(&job))
        tried->stage = STAGE_CHECKED;
    else
        tried->stage = play(&job) ? STAGE_PLAYED : STAGE_FAULTY;
    planned_free(&job.planned);
    geevo_scenario_destroy(job.scenario);
}

double trial_cost(const trial *tried) {
    if (tried->stage != STAGE_PLAYED)
        return tried->stage == STAGE_CHECKED ? COST_OF_CHECKING : 1;
    const double size = (double)tried->steps * (double)tried->economy->edges.count;
    const bool has_searched = tried->tier == TIER_FINAL && !tried->is_proven;
    return TIERS[tried->tier].cost + (has_searched ? COST_OF_NO_PROOF : 0) +
           fmax(size / SMALL_GAME - 1, 0);
}

void trial_free(trial *tried) {
    geevo_economy_destroy(tried->economy);
    geevo_log_destroy(tried->log);
    arena_free(&tried->memory);
    *tried = (trial){0};
}
