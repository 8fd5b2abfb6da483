#include "geevo/studio/server/calls.h"

#include "geevo/studio/work/edit.h"
#include "geevo/studio/work/sheet.h"

#include <string.h>

static bool handle_look(request *r) {
    for (size_t i = 0; i < r->work->documents.count; i++)
        disk_follow(r->work, r->work->documents.items[i]);
    return true;
}

static const struct {
    const char *name;
    handler *run;
} CALLS[] = {
    {"welcome", handle_welcome},
    {"look", handle_look},
    {"open", handle_open},
    {"example", handle_example},
    {"new", handle_new},
    {"close", handle_close},
    {"save", handle_save},
    {"settle", handle_settle},
    {"undo", handle_undo},
    {"redo", handle_redo},
    {"text", handle_text},
    {"sheet", handle_sheet},
    {"edit_graph", handle_edit_graph},
    {"edit_text", handle_edit_text},
    {"edit_cell", handle_edit_cell},
    {"set", handle_set},
    {"study", handle_study},
    {"save_study", handle_save_study},
};

/* An edit is on the disk for recovery before the page hears that it was made. */
static bool call_on_workspace(studio *own, const char *name, request *r) {
    size_t which = 0;
    while (which < COUNT_OF(CALLS) && strcmp(CALLS[which].name, name) != 0)
        which++;
    if (which == COUNT_OF(CALLS))
        return log_error(r->log, NOWHERE, "there is no such call");
    (void)pthread_mutex_lock(&own->lock);
    const bool ok = CALLS[which].run(r);
    recovery_keep(&own->work);
    view_workspace(r);
    (void)pthread_mutex_unlock(&own->lock);
    return ok;
}

static bool start_job(studio *own, request *r) {
    (void)pthread_mutex_lock(&own->lock);
    json_t *drafts = request_drafts(r);
    (void)pthread_mutex_unlock(&own->lock);
    return drafts && jobs_start(own->running, r, drafts);
}

static bool dispatch(studio *own, const char *name, request *r) {
    if (strcmp(name, "start") == 0)
        return start_job(own, r);
    if (strcmp(name, "follow") == 0)
        return jobs_follow(own->running, r);
    if (strcmp(name, "cancel") == 0)
        return jobs_cancel(own->running, r);
    return call_on_workspace(own, name, r);
}

json_t *studio_call(studio *own, const char *name, const json_t *in) {
    request r = {.work = &own->work,
                 .home = &own->work.home,
                 .in = in,
                 .out = json_start(),
                 .log = folder_log(&own->work.home)};
    return request_finish(&r, r.log && dispatch(own, name, &r));
}
