/* What the designer can turn and ask about: the knobs, and the names for measures and formulas. */
#include "geevo/studio/jobs/jobs.h"

#include "geevo/scenario/names.h"
#include "geevo/vary/choice.h"
#include "geevo/vary/value_grid.h"
#include "sim/model/sheets/expansion.h"

enum { MAX_KNOBS = 2000, MAX_NAMES = 2000 };

static void add_knob(request *r, json_t *list, const geevo_scenario *scenario, size_t index,
                     bool is_varied) {
    json_document *out = &r->out;
    const knob *own = &scenario->knobs.items[index];
    const scenario_member *member = &scenario->members.items[own->member];
    json_t *object = json_add_object(out, list, NULL);
    json_add_text(out, object, "name", arena_format(&r->memory, "%s.%s", member->name, own->name));
    json_add_text(out, object, "label",
                  names_label(&r->memory, member->rules, own->element, own->name));
    json_add_count(out, object, "member", own->member);
    json_add_number(out, object, "value", own->value);
    json_add_number(out, object, "min", own->limits.min);
    json_add_number(out, object, "max", own->limits.max);
    json_add_number(out, object, "increment", own->limits.increment);
    json_add_flag(out, object, "is_locked", own->limits.locked);
    json_add_flag(out, object, "is_chance", knob_is_chance(scenario, index));
    json_add_flag(out, object, "is_varied", is_varied);
    value_grid grid;
    if (grid_of_knob(scenario, index, NULL, &r->memory, &grid, NULL)) {
        json_add_number(out, object, "search_min", grid_value(&grid, 0));
        json_add_number(out, object, "search_max", grid_value(&grid, grid.count - 1));
    }
}

/* A pool's datum is a knob whether it is written or not. */
static bool is_shown(const geevo_scenario *scenario, const knob *own) {
    return !own->is_fixed && (!own->datum || own->written) && knob_has_place(scenario, own);
}

static bool add_knobs(request *r, const geevo_scenario *scenario) {
    bool *is_varied = arena_take(&r->memory, scenario->knobs.count + 1, sizeof *is_varied);
    knob_choice chosen = {0};
    if (!is_varied)
        return log_no_memory(r->log);
    (void)knobs_choose(scenario, &(choice_request){.is_to_be_written = true}, &r->memory, &chosen,
                       NULL);
    for (size_t i = 0; i < chosen.count; i++)
        is_varied[chosen.items[i].knob] = true;
    json_t *list = json_add_array(&r->out, r->out.root, "knobs");
    size_t count = 0;
    for (size_t i = 0; i < scenario->knobs.count; i++)
        if (is_shown(scenario, &scenario->knobs.items[i]) && count++ < MAX_KNOBS)
            add_knob(r, list, scenario, i, is_varied[i]);
    json_add_count(&r->out, r->out.root, "knob_count", count);
    return true;
}

/* The nodes that a measure can be about. */
static void add_subjects(request *r, json_t *list, const geevo_scenario *scenario, size_t member) {
    const rules *ruleset = scenario->members.items[member].rules;
    for (size_t node = 0; node < ruleset->node_count && json_array_size(list) < MAX_NAMES; node++) {
        const node_kind kind = ruleset->nodes[node].kind;
        if (!kind_has_amount(kind) && kind != KIND_CONVERTER)
            continue;
        json_t *object = json_add_object(&r->out, list, NULL);
        json_add_count(&r->out, object, "member", member);
        json_add_text(&r->out, object, "name", economy_label(ruleset->economy, node));
        json_add_flag(&r->out, object, "has_amount", kind_has_amount(kind));
        json_add_flag(&r->out, object, "is_product",
                      kind_has_amount(kind) && kind != KIND_REGISTER &&
                          !ruleset->nodes[node].out.count);
    }
}

static void add_columns(request *r, json_t *list, const expansion *made, size_t member) {
    for (size_t i = 0; made && i < made->sheet_count; i++)
        for (size_t k = 0; k < made->sheets[i].rows->column_count; k++) {
            json_t *object = json_add_object(&r->out, list, NULL);
            json_add_count(&r->out, object, "member", member);
            json_add_text(&r->out, object, "name", made->sheets[i].rows->columns[k].heading);
            json_add_text(&r->out, object, "sheet", made->sheets[i].name);
        }
}

bool job_knobs(request *r) {
    geevo_scenario *scenario = scenario_of_drafts(r->drafts, NULL, r->log);
    if (!scenario)
        return false;
    json_t *subjects = json_add_array(&r->out, r->out.root, "subjects");
    json_t *columns = json_add_array(&r->out, r->out.root, "columns");
    bool has_choices = false;
    for (size_t i = 0; i < scenario->members.count; i++) {
        add_subjects(r, subjects, scenario, i);
        add_columns(r, columns, scenario->members.items[i].economy->expansion, i);
        has_choices = has_choices || scenario->members.items[i].rules->choices.count;
    }
    json_add_flag(&r->out, r->out.root, "has_choices", has_choices);
    job_add_members(r, scenario);
    const bool ok = add_knobs(r, scenario);
    geevo_scenario_destroy(scenario);
    return ok;
}
