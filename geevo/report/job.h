/* An outcome on its way to a page or a plot. */
#ifndef GEEVO_REPORT_JOB_H
#define GEEVO_REPORT_JOB_H

#include "geevo/balance/result.h"
#include "geevo/play/result.h"
#include "geevo/report/paths.h"
#include "geevo/report/setting.h"
#include "geevo/simulate/simulation.h"
#include "geevo/study/compare/result.h"

#include <geevo/report.h>

/* A page lists every amount, and charts the most interesting ones. */
enum { REPORT_MAX_AMOUNTS = 2000, REPORT_MAX_CHARTED = 200 };
/* Bands take up to 120 kB for each of very many amounts, whether or not it is shown. */
enum { REPORT_MAX_BANDED_ROWS = 2000 };

typedef struct report_job {
    geevo_outcome *outcome;
    geevo_page_options options;
    path_list paths;
    geevo_log *log;
    arena memory;

    /* Exactly one of these seven is set. All but the first are called studies here. */
    const simulation *simulation;
    const balance_result *balance;
    const play_result *play;
    const compare_result *comparison;
    const sensitivity_result *sensitivity;
    const struct game_gallery *gallery;
    const sweep_points *sweep; /* with names for people, and infinite ends on open intervals */

    const geevo_scenario *scenario; /* NULL for a sweep's joined shards */
    const geevo_scenario *before;   /* of a balance or a comparison; otherwise NULL */
    int64_t steps;                  /* to run them for */
    const char *const *formulas;    /* the goals or measures; the amounts in them come first */
    size_t formula_count;
    study_setting setting;
    bool is_grid; /* its many members are shown by their results alone, and nothing runs again */

    /* From report_job_run. A study's economies may be missing, or unable to run. */
    const report_input *input;
    const geevo_program *program; /* of `input->now` */
    const char *why_not_run;
    const geevo_log *run_log; /* of the runs that were made only to be shown */

    warning_list warnings; /* from report_job_gather_warnings */
} report_job;

/* Reads the outcome. `form` is "page" or "plot", for messages. Free the job in any case. */
bool report_job_start(report_job *job, geevo_outcome *outcome, const geevo_page_options *options,
                      const char *form, geevo_log *log);
void report_job_free(report_job *job);
/* Completes the job from a sweep's result. False when memory runs out. */
bool report_job_read_sweep(report_job *job, const sweep_result *result);

/* Runs the economies, unless the outcome has such runs already. A study that cannot be run is no
 * failure: it has `why_not_run` in place of `input`, and a warning. */
bool report_job_run(report_job *job, bool needs_flows);
/* From all that has been logged so far, since a page's reader does not see the log. */
bool report_job_gather_warnings(report_job *job);

/* A copy of the text with no full path in it. NULL when memory runs out. */
const char *report_job_hide_paths(const report_job *job, const char *text, arena *memory);

/* Refuses a scenario with more than REPORT_MAX_AMOUNTS, not counting rows. */
bool report_check_size(const geevo_scenario *scenario, geevo_log *log);
/* Asks for bands; or past REPORT_MAX_BANDED_ROWS, only for each step's means. */
void report_ask_for_course(const geevo_scenario *scenario, geevo_simulate_options *options);

#endif
