#include "sim/model/scenario.h"

#include "sim/base/number.h"

#include <stdlib.h>
#include <string.h>

size_t scenario_situation_count(const geevo_scenario *scenario) {
    return scenario->situations.count ? scenario->situations.count : 1;
}

size_t scenario_economy_count(const geevo_scenario *scenario) {
    return scenario->situations.count ? scenario->situations.economy_count
                                      : scenario->members.count;
}

size_t member_situation(const geevo_scenario *scenario, size_t member) {
    return scenario->situations.count ? member / scenario->situations.economy_count : 0;
}

size_t member_economy(const geevo_scenario *scenario, size_t member) {
    return scenario->situations.count ? member % scenario->situations.economy_count : member;
}

const char *situation_name(const geevo_scenario *scenario, size_t situation) {
    return situation < scenario->situations.count ? scenario->situations.names[situation] : NULL;
}

double situation_value(const situations *all, size_t situation, size_t axis) {
    for (size_t later = axis + 1; later < all->axes.count; later++)
        situation /= all->axes.items[later].count;
    return all->axes.items[axis].values[situation % all->axes.items[axis].count];
}

geevo_scenario scenario_view(const geevo_scenario *scenario, size_t situation) {
    geevo_scenario view = *scenario;
    view.members.count = scenario_economy_count(scenario);
    view.members.items += situation * view.members.count;
    view.situations = (situations){0};
    return view;
}

bool situations_add_axis(situations *all, situation_axis axis) {
    double *values = arena_take(&all->memory, axis.count, sizeof *values);
    const situation_axis own = {arena_text(&all->memory, axis.name), values, axis.count};
    if (values)
        memcpy(values, axis.values, axis.count * sizeof *values);
    return values && own.name && LIST_PUSH(all->axes, own);
}

bool situations_add_held(situations *all, held_number held) {
    const char *given = held.written;
    held.written = given ? arena_text(&all->memory, given) : NULL;
    return (!given || held.written) && LIST_PUSH(all->held, held);
}

static const char *make_name(situations *all, size_t situation) {
    text_buffer name = {0};
    for (size_t axis = 0; axis < all->axes.count; axis++)
        text_format(&name, "%s%s=%s", axis ? ", " : "", all->axes.items[axis].name,
                    number_exact(situation_value(all, situation, axis)).text);
    const char *kept = name.failed ? NULL : arena_text(&all->memory, text_of(&name));
    text_free(&name);
    return kept;
}

static bool list_situations(situations *all, size_t economy_count) {
    size_t count = 1;
    for (size_t axis = 0; axis < all->axes.count; axis++)
        count *= all->axes.items[axis].count;
    all->names = arena_take(&all->memory, count, sizeof *all->names);
    for (size_t i = 0; i < count; i++)
        if (!all->names || !(all->names[i] = make_name(all, i)))
            return false;
    all->count = count;
    all->economy_count = economy_count;
    return true;
}

bool situations_copy(situations *copy, const situations *all) {
    bool ok = true;
    for (size_t i = 0; ok && i < all->axes.count; i++)
        ok = situations_add_axis(copy, all->axes.items[i]);
    for (size_t i = 0; ok && i < all->held.count; i++)
        ok = situations_add_held(copy, all->held.items[i]);
    return ok && (!all->count || list_situations(copy, all->economy_count));
}

void situations_free(situations *all) {
    free(all->axes.items);
    free(all->held.items);
    arena_free(&all->memory);
}

bool scenario_is_open(const geevo_scenario *scenario, geevo_log *log) {
    return !scenario->situations.count ||
           log_error(log, NOWHERE,
                     "the scenario has its situations already; make other changes before those");
}

static bool rewrite_held(scenario_member *member, const held_number *held, const char *text,
                         const char *verb, const situations *all, geevo_log *log) {
    const size_t slot = member_datum_slot(member, held->element, held->datum);
    return member_rewrite(member, held->element, member_number_datum(member, slot), text, verb,
                          all->axes.items[held->axis].name, log);
}

static bool hold(geevo_scenario *scenario, const held_number *held, size_t situation,
                 geevo_log *log) {
    const situations *all = &scenario->situations;
    scenario_member *member =
        &scenario->members.items[situation * all->economy_count + held->economy];
    return rewrite_held(member, held,
                        number_exact(situation_value(all, situation, held->axis)).text, "hold", all,
                        log);
}

bool scenario_spread(geevo_scenario *scenario, geevo_log *log) {
    situations *all = &scenario->situations;
    bool ok = list_situations(all, scenario->members.count) || log_no_memory(log);
    for (size_t m = all->economy_count; ok && m < all->count * all->economy_count; m++)
        ok = scenario_repeat_member(scenario, scenario, member_economy(scenario, m), log);
    for (size_t situation = 0; situation < all->count; situation++)
        for (size_t i = 0; ok && i < all->held.count; i++)
            ok = hold(scenario, &all->held.items[i], situation, log);
    return ok && (scenario_list_knobs(scenario) || log_no_memory(log));
}

geevo_scenario *scenario_copy_unspread(const geevo_scenario *scenario, geevo_log *log) {
    const geevo_scenario first = scenario_view(scenario, 0);
    geevo_scenario *copy = geevo_scenario_copy(&first, log);
    bool ok = copy != NULL;
    for (size_t i = 0; ok && i < scenario->situations.held.count; i++) {
        const held_number *held = &scenario->situations.held.items[i];
        scenario_member *member = &copy->members.items[held->economy];
        ok = rewrite_held(member, held, held->written, "restore", &scenario->situations, log);
    }
    if (ok && (scenario_list_knobs(copy) || log_no_memory(log)))
        return copy;
    geevo_scenario_destroy(copy);
    return NULL;
}
