/* What the jobs have in common. */
#include "geevo/studio/jobs/jobs.h"

enum { USUAL_RUNS = 1000, MAX_RUNS = 10000000 };

geevo_scenario *job_scenario(request *r) {
    const text_list sets = texts_of(r, json_object_get(r->in, "sets"));
    geevo_changes changes = geevo_changes_defaults();
    changes.sets = sets.items;
    changes.set_count = sets.count;
    changes.play = study_text(r, "play");
    return scenario_of_drafts(r->drafts, &changes, r->log);
}

void job_add_members(request *r, const geevo_scenario *scenario) {
    json_t *members = json_add_array(&r->out, r->out.root, "members");
    for (size_t i = 0; i < geevo_scenario_count(scenario); i++) {
        json_t *member = json_add_object(&r->out, members, NULL);
        json_add_count(&r->out, member, "document", (uint64_t)drafts_id(r->drafts, i));
        json_add_text(&r->out, member, "name", geevo_scenario_name(scenario, i));
    }
}

bool job_add_outcome(request *r, const char *key, geevo_outcome *outcome) {
    const char *text = geevo_outcome_json(outcome, r->log);
    return text && (!json_object_set_new(r->out.root, key,
                                         json_loads(text, JSON_DECODE_INT_AS_REAL, NULL)) ||
                    log_no_memory(r->log));
}

bool job_measuring(request *r, const geevo_scenario *scenario, geevo_measure_options *measuring) {
    const text_list measures = study_texts(r, "measure");
    const int64_t runs = field_whole(r->in, "runs");
    double seed = 1;
    *measuring = geevo_measure_defaults();
    measuring->measures = measures.items;
    measuring->measure_count = measures.count;
    measuring->runs = runs > 0 && runs <= MAX_RUNS ? (uint64_t)runs : USUAL_RUNS;
    const bool ok =
        study_steps(r, scenario, &measuring->steps) && study_number(r, "seed", 0x1p53, &seed);
    measuring->seed = ok ? (uint64_t)seed : 1;
    return ok;
}
