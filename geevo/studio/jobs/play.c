/* One run, step by step. The page holds the run's number and the picks so far, and each job plays
 * it again from the start, so going back a step or reloading needs nothing here.
 *
 * "picks" are places among the options, -1 to pass, or null for the player's own. Past their end
 * the run waits at the next offer, unless "is_watched". */
#include "geevo/studio/jobs/jobs.h"

#include "geevo/outcome/players.h"
#include "geevo/report/rows.h"
#include "geevo/simulate/replay.h"

#include <stdlib.h>

enum { MAX_FRAMES = 200, MAX_STEPS = 100000, MAX_EVENTS = 40, MAX_AMOUNTS = 200 };

/* The compiled economy with its plan, which may have taken seconds. */
typedef struct prepared {
    json_t *drafts, *study;
    geevo_scenario *scenario;
    simulation *job;
} prepared;

typedef struct playing {
    request *r;
    replay show;
    const json_t *picks;
    size_t picks_made;
    json_t *offer;  /* at which the run waits; or NULL */
    json_t *chosen; /* the picks of the step */
} playing;

static void prepared_destroy(void *kept) {
    prepared *gone = kept;
    geevo_outcome_destroy((geevo_outcome *)gone->job);
    geevo_scenario_destroy(gone->scenario);
    json_decref(gone->drafts);
    json_decref(gone->study);
    free(gone);
}

static bool fill(request *r, prepared *own) {
    geevo_measure_options measuring;
    geevo_simulation_options options = geevo_simulation_defaults();
    options.replay = 1;
    own->drafts = json_incref(r->drafts);
    own->study = json_deep_copy(json_object_get(r->in, "study"));
    if (!(own->scenario = job_scenario(r)) || !job_measuring(r, own->scenario, &measuring))
        return false;
    measuring.runs = measuring.measure_count = 0;
    own->job = simulation_prepare(own->scenario, &measuring, &options, r->log);
    return own->job && log_goes_on(r->log) &&
           (own->job->steps <= MAX_STEPS ||
            log_error(r->log, NOWHERE, "a run is played for up to %d steps", MAX_STEPS));
}

static simulation *prepare(request *r) {
    prepared *own = r->remembered->kept;
    if (own && json_equal(own->drafts, r->drafts) &&
        json_equal(own->study, json_object_get(r->in, "study")))
        return own->job;
    if (own)
        prepared_destroy(own);
    own = calloc(1, sizeof *own);
    if (own && !fill(r, own)) {
        prepared_destroy(own);
        own = NULL;
    }
    *r->remembered = (job_memory){own, prepared_destroy};
    return own ? own->job : NULL;
}

static const geevo_economy *economy_of(const playing *p) {
    return member_rules(p->show.job, 0)->economy;
}

/* Per node or edge as it is drawn, with the rows of a sheet added up. */
static void add_drawn(const playing *p, json_t *parent, const char *key, geevo_part part,
                      geevo_quantity quantity) {
    const geevo_economy *economy = economy_of(p);
    const geevo_economy *drawn = rows_template(economy);
    const bool are_nodes = part == GEEVO_NODE;
    const size_t count = are_nodes ? drawn->nodes.count : drawn->edges.count;
    double *sums = memory_zeroed(count, sizeof *sums);
    const ledger_row *rows = are_nodes ? p->show.stories->nodes : p->show.stories->edges;
    for (size_t i = 0; sums && i < (are_nodes ? economy->nodes.count : economy->edges.count); i++) {
        const geevo_element own = rows_origin(economy, (geevo_element){part, i});
        const double value = quantity == GEEVO_AMOUNT
                                 ? geevo_run_value(p->show.run, 0, geevo_node(i), quantity)
                                 : rows[i].change[quantity];
        if (own.index != GEEVO_NONE && own.part == part && !isnan(value))
            sums[own.index] += value;
    }
    json_t *list = json_add_array(&p->r->out, parent, key);
    for (size_t i = 0; sums && i < count; i++)
        json_add_number(&p->r->out, list, NULL, sums[i]);
    p->r->out.failed |= !sums;
    free(sums);
}

static void add_amounts(const playing *p, json_t *parent) {
    const simulation *job = p->show.job;
    json_t *list = json_add_array(&p->r->out, parent, "amounts");
    for (size_t i = 0; i < job->amounts.count && i < MAX_AMOUNTS; i++)
        json_add_number(
            &p->r->out, list, NULL,
            geevo_run_value(p->show.run, 0, geevo_node(job->amounts.items[i]->node), GEEVO_AMOUNT));
    add_drawn(p, parent, "held", GEEVO_NODE, GEEVO_AMOUNT);
}

static void add_offer(playing *p, const geevo_offer *offer) {
    json_document *out = &p->r->out;
    const named_node *names = p->show.job->names[0];
    p->offer = json_add_object(out, out->root, "offer");
    json_add_text(out, p->offer, "choice", names[offer->choice].label);
    json_add_flag(out, p->offer, "is_required", offer->required);
    json_add_number(out, p->offer, "usual", offer->usual == GEEVO_NONE ? -1 : (double)offer->usual);
    json_t *options = json_add_array(out, p->offer, "options");
    for (size_t i = 0; i < offer->option_count; i++) {
        json_t *option = json_add_object(out, options, NULL);
        json_add_text(out, option, "label", names[offer->options[i]].label);
        json_add_flag(out, option, "is_ready", offer->ready[i]);
        json_add_count(out, option, "node",
                       rows_origin(economy_of(p), geevo_node(offer->options[i])).index);
    }
    add_amounts(p, p->offer);
}

static size_t pick(void *context, const geevo_run *run, const geevo_offer *offer) {
    playing *p = context;
    (void)run;
    const json_t *given = json_array_get(p->picks, p->picks_made++);
    if (!given && !p->offer && !field_flag(p->r->in, "is_watched"))
        add_offer(p, offer);
    const size_t place = json_is_integer(given) ? (size_t)json_integer_value(given) : offer->usual;
    const bool is_taken = place < offer->option_count && offer->ready[place];
    if (is_taken)
        story_note_pick(p->show.stories, offer->choice, offer->options[place]);
    if (p->chosen)
        json_add_number(&p->r->out, p->chosen, NULL, is_taken ? (double)place : -1);
    return is_taken ? place : GEEVO_NONE;
}

static void fill_frame(const playing *p, json_t *frame) {
    json_document *out = &p->r->out;
    json_add_count(out, frame, "step", (uint64_t)p->show.step);
    add_amounts(p, frame);
    add_drawn(p, frame, "fired", GEEVO_NODE, GEEVO_FIRED);
    add_drawn(p, frame, "moved", GEEVO_EDGE, GEEVO_IN);
    json_t *events = json_add_array(out, frame, "events");
    const size_t count = p->show.step ? table_row_count(&p->show.events) : 0;
    for (size_t row = 0; row < count && row < MAX_EVENTS; row++)
        json_add_text(out, events, NULL, table_at(&p->show.events, row, 0)->text);
}

/* Gives the frames from step "first" on. The step in which the run waits is none of them. */
static bool play_frames(playing *p) {
    json_document *out = &p->r->out;
    json_t *frames = json_add_array(out, out->root, "frames");
    const int64_t first = field_whole(p->r->in, "first");
    if (first <= 0)
        fill_frame(p, json_add_object(out, frames, NULL));
    while (!replay_is_over(&p->show) && json_array_size(frames) < MAX_FRAMES) {
        json_t *frame = p->show.step + 1 >= first ? json_add_object(out, frames, NULL) : NULL;
        p->chosen = frame ? json_add_array(out, frame, "picks") : NULL;
        const bool ok = log_goes_on(p->r->log) && replay_step(&p->show, p->r->log);
        if (!ok || p->offer) {
            if (frame)
                (void)json_array_remove(frames, json_array_size(frames) - 1);
            return ok || p->offer;
        }
        if (frame)
            fill_frame(p, frame);
    }
    json_add_flag(out, out->root, "is_over", replay_is_over(&p->show));
    return true;
}

bool job_play(request *r) {
    simulation *job = prepare(r);
    if (!job)
        return false;
    const int64_t run = field_whole(r->in, "run");
    job->options.replay = run > 0 ? (uint64_t)run : 1;
    json_add_count(&r->out, r->out.root, "steps", (uint64_t)job->steps);
    json_add_flag(&r->out, r->out.root, "is_proven",
                  play_is_proven(&job->outcome.scenario->members.items->play));
    json_t *labels = json_add_array(&r->out, r->out.root, "labels");
    for (size_t i = 0; i < job->amounts.count && i < MAX_AMOUNTS; i++)
        json_add_text(&r->out, labels, NULL, job->amounts.items[i]->label);
    playing p = {.r = r, .picks = json_object_get(r->in, "picks")};
    bool ok = replay_start(&p.show, job, r->log);
    /* A run without choices takes no picker. */
    if (ok)
        (void)geevo_run_set_picker(p.show.run, pick, &p, NULL);
    ok = ok && play_frames(&p);
    replay_free(&p.show);
    return ok;
}
