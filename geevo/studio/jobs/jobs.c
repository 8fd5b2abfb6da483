#include "geevo/studio/jobs/jobs.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WAIT_NANOSECONDS = 200000000, NANOSECONDS = 1000000000 };

static const struct {
    const char *name;
    handler *run;
} KINDS_OF_JOB[] = {{"see", job_see},           {"see_saved", job_see},     {"knobs", job_knobs},
                    {"findings", job_findings}, {"exploits", job_exploits}, {"play", job_play},
                    {"advice", job_play},       {"balance", job_balance},   {"report", job_report}};

enum { WORKER_COUNT = COUNT_OF(KINDS_OF_JOB) };

/* All but `remembered` is under the lock. */
typedef struct worker {
    jobs *all;
    handler *run;
    pthread_t thread;
    json_t *in, *drafts; /* of the job that waits */
    int64_t ticket;      /* of the latest job */
    bool is_running, is_cancelled;
    json_t *progress, *result;
    job_memory remembered;
} worker;

struct jobs {
    folder *home;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    worker workers[WORKER_COUNT];
    size_t started;
    bool is_ending;
};

static bool note_progress(void *context, const geevo_progress *progress) {
    worker *own = context;
    json_t *told =
        json_pack("{s:s, s:f, s:f, s:s?}", "unit", progress->unit, "done", (double)progress->done,
                  "total", (double)progress->total, "detail", progress->detail);
    (void)pthread_mutex_lock(&own->all->lock);
    json_replace(&own->progress, told);
    const bool goes_on = !own->is_cancelled;
    (void)pthread_mutex_unlock(&own->all->lock);
    return goes_on;
}

static json_t *run_job(worker *own, const json_t *in, json_t *drafts) {
    request r = {.home = own->all->home,
                 .in = in,
                 .out = json_start(),
                 .log = folder_log(own->all->home),
                 .drafts = drafts,
                 .remembered = &own->remembered};
    geevo_log_set_monitor(r.log, note_progress, own);
    json_t *result = request_finish(&r, r.log && own->run(&r));
    return result ? result : json_object();
}

static void *work_on_jobs(void *context) {
    worker *own = context;
    jobs *all = own->all;
    (void)pthread_mutex_lock(&all->lock);
    while (!all->is_ending) {
        if (!own->in) {
            (void)pthread_cond_wait(&all->changed, &all->lock);
            continue;
        }
        json_t *in = own->in;
        json_t *drafts = own->drafts;
        own->in = own->drafts = NULL;
        own->is_running = true;
        (void)pthread_mutex_unlock(&all->lock);
        json_t *result = run_job(own, in, drafts);
        json_decref(in);
        json_decref(drafts);
        (void)pthread_mutex_lock(&all->lock);
        if (own->in)
            json_replace(&result, NULL);
        json_replace(&own->result, result);
        own->is_running = own->is_cancelled = false;
        (void)pthread_cond_broadcast(&all->changed);
    }
    (void)pthread_mutex_unlock(&all->lock);
    return NULL;
}

jobs *jobs_create(folder *home) {
    jobs *all = malloc(sizeof *all);
    if (!all)
        return NULL;
    *all = (jobs){home, PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    for (; all->started < WORKER_COUNT; all->started++) {
        worker *own = &all->workers[all->started];
        *own = (worker){.all = all, .run = KINDS_OF_JOB[all->started].run};
        if (pthread_create(&own->thread, NULL, work_on_jobs, own) != 0) {
            jobs_destroy(all);
            return NULL;
        }
    }
    return all;
}

void jobs_destroy(jobs *all) {
    if (!all)
        return;
    (void)pthread_mutex_lock(&all->lock);
    all->is_ending = true;
    for (size_t i = 0; i < all->started; i++)
        all->workers[i].is_cancelled = true;
    (void)pthread_cond_broadcast(&all->changed);
    (void)pthread_mutex_unlock(&all->lock);
    for (worker *own = all->workers; own < all->workers + all->started; own++) {
        (void)pthread_join(own->thread, NULL);
        json_t *const held[] = {own->in, own->drafts, own->progress, own->result};
        for (size_t i = 0; i < COUNT_OF(held); i++)
            json_decref(held[i]);
        if (own->remembered.kept)
            own->remembered.destroy(own->remembered.kept);
    }
    free(all);
}

static worker *worker_for(jobs *all, request *r) {
    for (size_t i = 0; i < WORKER_COUNT; i++)
        if (strcmp(KINDS_OF_JOB[i].name, field_text(r->in, "job")) == 0)
            return &all->workers[i];
    return (void)log_error(r->log, NOWHERE, "there is no such job"), NULL;
}

/* With the lock held, which it gives back. */
static bool answer(worker *own, int64_t ticket, request *r) {
    struct timespec until;
    (void)clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + WAIT_NANOSECONDS) / NANOSECONDS;
    until.tv_nsec = (until.tv_nsec + WAIT_NANOSECONDS) % NANOSECONDS;
    while (own->ticket == ticket && !own->result &&
           pthread_cond_timedwait(&own->all->changed, &own->all->lock, &until) == 0)
        continue;
    json_add_count(&r->out, r->out.root, "ticket", (uint64_t)ticket);
    json_add_flag(&r->out, r->out.root, "is_replaced", own->ticket != ticket);
    if (own->ticket == ticket && (own->result || own->progress))
        r->out.failed |= json_object_set(r->out.root, own->result ? "result" : "progress",
                                         own->result ? own->result : own->progress) != 0;
    (void)pthread_mutex_unlock(&own->all->lock);
    return true;
}

bool jobs_start(jobs *all, request *r, json_t *drafts) {
    worker *own = worker_for(all, r);
    json_t *in = own ? json_deep_copy(r->in) : NULL;
    if (!in) {
        json_decref(drafts);
        return own && log_no_memory(r->log);
    }
    (void)pthread_mutex_lock(&all->lock);
    own->is_cancelled = own->is_running;
    json_replace(&own->in, in);
    json_replace(&own->drafts, drafts);
    json_replace(&own->result, NULL);
    json_replace(&own->progress, NULL);
    (void)pthread_cond_broadcast(&all->changed);
    return answer(own, ++own->ticket, r);
}

bool jobs_follow(jobs *all, request *r) {
    worker *own = worker_for(all, r);
    if (own)
        (void)pthread_mutex_lock(&all->lock);
    return own && answer(own, field_whole(r->in, "ticket"), r);
}

bool jobs_cancel(jobs *all, request *r) {
    worker *own = worker_for(all, r);
    if (!own)
        return false;
    (void)pthread_mutex_lock(&all->lock);
    own->is_cancelled |= own->is_running && own->ticket == field_whole(r->in, "ticket");
    (void)pthread_mutex_unlock(&all->lock);
    return true;
}
