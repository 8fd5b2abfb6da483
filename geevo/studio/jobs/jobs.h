/* Work that may take long. Each kind of job has a thread, on which a newer job cancels the one
 * before. No call from the page waits for more than a moment: it asks again. */
#ifndef GEEVO_STUDIO_JOBS_JOBS_H
#define GEEVO_STUDIO_JOBS_JOBS_H

#include "geevo/studio/work/study.h"

#include <geevo/outcome.h>

/* What a job leaves for the next of its kind. */
typedef struct job_memory {
    void *kept;
    void (*destroy)(void *kept);
} job_memory;

typedef struct jobs jobs;

/* NULL if threads cannot be started. */
jobs *jobs_create(folder *home);
/* Cancels what runs, and waits for it. */
void jobs_destroy(jobs *all);

/* These take the request's "job". The first takes over the drafts, and the others its "ticket".
 * Each answers with the "result", with the "progress", or that the job "is_replaced". */
bool jobs_start(jobs *all, request *r, json_t *drafts);
bool jobs_follow(jobs *all, request *r);
bool jobs_cancel(jobs *all, request *r);

/* The jobs. */
handler job_see, job_knobs, job_findings, job_exploits, job_play, job_balance, job_report;

/* Of the job's drafts, with the request's "sets" and the study's player. */
geevo_scenario *job_scenario(request *r);
/* Adds the documents with their members' names. */
void job_add_members(request *r, const geevo_scenario *scenario);
/* Adds the outcome's own JSON. */
bool job_add_outcome(request *r, const char *key, geevo_outcome *outcome);
/* The study's steps, seed and measures, and the request's "runs". */
bool job_measuring(request *r, const geevo_scenario *scenario, geevo_measure_options *measuring);

#endif
