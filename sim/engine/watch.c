#include "sim/engine/watch.h"

/* In instructions times lanes: a few milliseconds. */
static const double WORK_BETWEEN_POLLS = 2e7;

void watch_start(watch *w, geevo_log *log, bool counts_runs, uint64_t total) {
    *w = (watch){.log = log, .caller = pthread_self(), .counts_runs = counts_runs, .total = total};
}

bool watch_ask(watch *w) {
    if (!w->is_cancelled && pthread_equal(pthread_self(), w->caller))
        w->is_cancelled =
            w->counts_runs
                ? !log_progress(w->log, (geevo_progress){"runs", w->done, w->total, NULL})
                : !log_goes_on(w->log);
    return !w->is_cancelled;
}

bool watch_poll(watch *w, machine *m) {
    (void)watch_ask(w);
    const double work = (double)(m->program->code.count + 1) * (double)m->store->padded;
    m->steps_to_poll = w->is_cancelled ? 0 : (int64_t)(WORK_BETWEEN_POLLS / work);
    return !w->is_cancelled;
}
