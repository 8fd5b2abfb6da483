#include "geevo/report/job.h"

#include "geevo/generate/result.h"
#include "sim/model/step_length.h"

static bool can_end(const geevo_scenario *scenario) {
    for (size_t member = 0; scenario && member < scenario->members.count; member++) {
        const rules *ruleset = scenario->members.items[member].rules;
        for (size_t node = 0; node < ruleset->node_count; node++)
            if (ruleset->nodes[node].kind == KIND_END)
                return true;
    }
    return false;
}

const char *report_job_hide_paths(const report_job *job, const char *text, arena *memory) {
    text_buffer shown = {0};
    paths_shorten(job->paths, text, &shown);
    const char *kept = shown.failed ? NULL : arena_text(memory, text_of(&shown));
    text_free(&shown);
    return kept;
}

static bool list_paths(report_job *job) {
    const geevo_page_options *given = &job->options;
    const size_t count = given->file_count + given->path_count;
    const char **all = arena_take(&job->memory, count + 1, sizeof *all);
    for (size_t i = 0; all && i < count; i++)
        all[i] = i < given->file_count ? given->files[i] : given->paths[i - given->file_count];
    job->paths = (path_list){all, count};
    return all || log_no_memory(job->log);
}

static void set_steps(report_job *job, int64_t steps) {
    job->steps = job->setting.steps = steps;
}

/* The page is of the best answer. A goal may name a file or a command. */
static bool read_balance(report_job *job, const balance_result *result) {
    const geevo_answer *best = &result->answers.items[0].shown;
    const char **goals = arena_take(&job->memory, best->goal_count + 1, sizeof *goals);
    bool ok = goals != NULL;
    for (size_t i = 0; ok && i < best->goal_count; i++) {
        goals[i] = report_job_hide_paths(job, best->goals[i].goal, &job->memory);
        ok = goals[i] != NULL;
    }
    job->balance = result;
    job->scenario = best->scenario;
    job->before = result->start;
    job->formulas = goals;
    job->formula_count = best->goal_count;
    job->setting.is_certain = !result->is_random && !job->setting.is_exact;
    job->setting.dropped = result->answers.items[0].dropped;
    set_steps(job, result->steps);
    return ok || log_no_memory(job->log);
}

static bool read_gallery(report_job *job, const game_gallery *gallery, const char *form) {
    if (!gallery->games.count || !text_same(form, "page"))
        return log_error(job->log, NOWHERE, "'generate' gives no %s%s", form,
                         text_same(form, "page") ? " without a game" : "");
    job->gallery = gallery;
    set_steps(job, gallery->games.items->tried.steps);
    return true;
}

static bool read_result(report_job *job, const char *form) {
    const geevo_outcome *outcome = job->outcome;
    if (outcome->type == &SIMULATE_OUTCOME) {
        job->simulation = (const simulation *)outcome;
        set_steps(job, job->simulation->steps);
        if (job->is_grid) {
            job->setting.is_certain =
                !program_is_random(job->simulation->program) && !job->setting.is_exact;
            job->setting.dropped = geevo_results_dropped(job->simulation->results);
        }
        return job->simulation->results ||
               log_error(job->log, NOWHERE, "a replay gives no %s", form);
    }
    if (outcome->type == &BALANCE_OUTCOME) {
        const balance_result *result = (const balance_result *)outcome;
        return result->answers.count
                   ? read_balance(job, result)
                   : log_error(job->log, NOWHERE, "a balance with no answer gives no %s", form);
    }
    if (outcome->type == &PLAY_OUTCOME) {
        job->play = (const play_result *)outcome;
        job->formulas = &job->play->goal;
        job->formula_count = 1;
        set_steps(job, job->play->steps);
        return true;
    }
    if (outcome->type == &COMPARE_OUTCOME) {
        job->comparison = (const compare_result *)outcome;
        job->before = job->comparison->before;
        job->is_grid = job->comparison->is_revision;
        job->setting.is_certain =
            job->is_grid && !job->comparison->is_random && !job->setting.is_exact;
        job->setting.dropped = job->comparison->dropped;
        set_steps(job, job->comparison->steps);
        return true;
    }
    if (outcome->type == &SENSITIVITY_OUTCOME) {
        job->sensitivity = (const sensitivity_result *)outcome;
        job->setting.dropped = job->sensitivity->dropped;
        set_steps(job, job->sensitivity->steps);
        return true;
    }
    if (outcome->type == &GENERATE_OUTCOME)
        return read_gallery(job, &((const generate_result *)outcome)->gallery, form);
    if (outcome->type != &SWEEP_OUTCOME)
        return log_error(job->log, NOWHERE, "'%s' gives no %s", outcome->type->command, form);
    const sweep_result *result = (const sweep_result *)outcome;
    if (!result->has_points)
        return log_error(job->log, NOWHERE, "a sweep gives a %s only with 'keep_points'", form);
    set_steps(job, result->steps);
    return report_job_read_sweep(job, result) || log_no_memory(job->log);
}

bool report_job_start(report_job *job, geevo_outcome *outcome, const geevo_page_options *options,
                      const char *form, geevo_log *log) {
    *job = (report_job){.outcome = outcome,
                        .options = geevo_page_defaults(),
                        .log = log,
                        .scenario = outcome->scenario,
                        .is_grid = outcome->scenario && outcome->scenario->situations.count,
                        .formulas = outcome->measuring.measures,
                        .formula_count = outcome->measuring.measure_count,
                        .setting = {.has_seed = outcome->scenario != NULL,
                                    .can_end = can_end(outcome->scenario),
                                    .seed = outcome->measuring.seed,
                                    .is_exact = outcome->measuring.exact}};
    if (!options_adopt(&job->options, options, log) || !list_paths(job) || !read_result(job, form))
        return false;
    const double length = scenario_step_length(job->scenario);
    const bool is_shared = !job->before || scenario_step_length(job->before) == length;
    job->setting.scales = (chart_scales){job->options.log_scale, is_shared ? length : 0};
    return true;
}

void report_job_free(report_job *job) {
    arena_free(&job->memory);
}
