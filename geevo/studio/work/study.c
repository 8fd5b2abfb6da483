#include "geevo/studio/work/study.h"

#include "sim/base/number.h"
#include "sim/model/step_length.h"

#include <geevo/simulate.h>

text_list texts_of(request *r, const json_t *array) {
    const size_t count = json_array_size(array);
    const char **texts = arena_take(&r->memory, count + 1, sizeof *texts);
    r->out.failed |= !texts;
    for (size_t i = 0; texts && i < count; i++) {
        const char *text = json_string_value(json_array_get(array, i));
        texts[i] = text ? text : "";
    }
    return (text_list){texts, texts ? count : 0};
}

static const json_t *values_of(const request *r, const char *option) {
    return json_object_get(json_object_get(r->in, "study"), option);
}

text_list study_texts(request *r, const char *option) {
    return texts_of(r, values_of(r, option));
}

const char *study_text(const request *r, const char *option) {
    const json_t *values = values_of(r, option);
    return json_string_value(json_array_get(values, json_array_size(values) - 1));
}

bool study_number(request *r, const char *option, double max, double *value) {
    const char *text = study_text(r, option);
    return !text || (number_read(text, value) == NUMBER_READ && *value >= 0 && *value <= max) ||
           log_error(r->log, NOWHERE, "%s: '%s' is not a number from 0 to %s", option, text,
                     number_exact(max).text);
}

bool study_steps(request *r, const geevo_scenario *scenario, int64_t *steps) {
    const char *text = study_text(r, "steps");
    const double step_length = scenario_step_length(scenario);
    double value = GEEVO_DEFAULT_STEPS;
    if (duration_read(text, &value)) {
        for (size_t i = 0; i < scenario->members.count; i++)
            if (!economy_check_time(scenario->members.items[i].economy, "steps", text, step_length,
                                    r->log))
                return false;
        value = fmin(duration_steps(value, step_length), 0x1p53);
    } else if (!study_number(r, "steps", 1e8, &value)) {
        return false;
    }
    *steps = (int64_t)value;
    return true;
}

static bool add_member(geevo_scenario *scenario, const json_t *draft, geevo_log *log) {
    geevo_economy *economy = draft_read(draft, log);
    const bool ok = economy && geevo_scenario_add(scenario, economy, NULL, log);
    geevo_economy_destroy(economy);
    return ok;
}

geevo_scenario *scenario_of_drafts(const json_t *drafts, const geevo_changes *changes,
                                   geevo_log *log) {
    geevo_scenario *scenario = geevo_scenario_create();
    bool ok = scenario || log_no_memory(log);
    for (size_t i = 0; ok && i < json_array_size(drafts); i++)
        ok = add_member(scenario, drafts_at(drafts, i), log);
    if (ok && (!changes || geevo_scenario_apply(scenario, changes, log)))
        return scenario;
    geevo_scenario_destroy(scenario);
    return NULL;
}

json_t *request_drafts(request *r) {
    const json_t *ids = json_object_get(r->in, "documents");
    json_t *drafts = json_array();
    bool ok = (json_array_size(ids) && json_array_size(ids) <= MAX_DOCUMENTS) ||
              log_error(r->log, NOWHERE, "no economy is chosen");
    for (size_t i = 0; ok && i < json_array_size(ids); i++) {
        const document *own = workspace_find(r->work, json_integer_value(json_array_get(ids, i)));
        if (!own)
            ok = log_error(r->log, NOWHERE, "that economy is no longer open");
        else if (json_array_append_new(
                     drafts, json_pack("[I, O]", (json_int_t)own->id,
                                       field_flag(r->in, "saved") ? own->saved : own->draft)))
            ok = log_no_memory(r->log);
    }
    if (!ok)
        json_replace(&drafts, NULL);
    return drafts;
}
