/* Why a goal is not met, as far as the graph and the search can tell. */
#include "geevo/balance/balancer.h"

#include "sim/base/number.h"
#include "sim/check/liveness.h"
#include "sim/model/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DIGITS = 4, MAX_BOUNDS_NAMED = 4, MAX_BOUNDS_TRIED = 16, RUNS_AT_BOUND = 256 };

/* Marks, per node and then per edge of a member, what the search may turn. */
static bool *find_turnable(const geevo_balancer *balancer, size_t index) {
    const scenario_member *member = &balancer->start->members.items[index];
    const size_t slots = member->rules->node_count + member->rules->edge_count;
    bool *turnable = memory_zeroed(slots, sizeof *turnable);
    bool *varied = memory_zeroed(balancer->start->knobs.count, sizeof *varied);
    for (size_t i = 0; varied && i < space_width(&balancer->area); i++)
        varied[balancer->area.dimensions.items[i].knob] = true;
    for (size_t slot = 0; turnable && slot < slots; slot++)
        turnable[slot] =
            !varied || (member->knob_of[slot] != GEEVO_NONE && varied[member->knob_of[slot]]);
    for (size_t node = 0; turnable && varied && node < member->rules->node_count; node++)
        for (size_t i = 0;
             member->first_entry[node] != GEEVO_NONE && i < member->rules->nodes[node].value_count;
             i++)
            turnable[node] |= varied[member_entry_knob(member, node, i)];
    for (size_t slot = slots; turnable && varied && slot < member_all_slots(member); slot++)
        turnable[member_element(member, slot).index] |=
            member->knob_of[slot] != GEEVO_NONE && varied[member->knob_of[slot]];
    free(varied);
    return turnable;
}

static void note_dead_node(validation *checked, size_t member, size_t node) {
    const scenario_member *owner = &checked->balancer->start->members.items[member];
    bool *turnable = find_turnable(checked->balancer, member);
    liveness life_of = {0};
    if (turnable && liveness_find(owner->rules, turnable, &life_of) && life_of.nodes[node] != LIVE)
        validation_note(checked,
                        "%s of %s can never %s, whatever the varied numbers are; mend the wiring "
                        "('geevo check' shows where)",
                        economy_title(owner->economy, geevo_node(node)).text, owner->name,
                        kind_has_amount(owner->rules->nodes[node].kind) ? "fill" : "fire");
    liveness_free(&life_of);
    free(turnable);
}

static void note_dead_nodes(validation *checked, const formula *tree) {
    const geevo_scenario *scenario = checked->balancer->start;
    const size_t named = tree->qualifier ? scenario_find_member(scenario, tree->qualifier) : 0;
    for (size_t i = 0; tree->kind == FORMULA_NAME && i < scenario->members.count; i++) {
        const name_match found =
            names_find(scenario->members.items[i].rules, tree->name, KINDS_ALL);
        if (found.node != GEEVO_NONE && (!tree->qualifier || named == i))
            note_dead_node(checked, i, found.node);
    }
    for (const formula *operand = tree->first; operand; operand = operand->next)
        note_dead_nodes(checked, operand);
}

/* Whether it found any. */
static bool explain_by_wiring(validation *checked, const goal *aim) {
    const size_t notes = checked->notes.count;
    arena memory = {0};
    /* The terms of a curve all name the same nodes. */
    for (size_t i = 0; i < (aim->kind == GOAL_CURVE ? 1 : aim->term_count); i++) {
        const goal_term *term = &aim->terms[i];
        if (term->is_constant || term->measure >= checked->balancer->eval.measure_count)
            continue;
        formula_fault fault = {0};
        const formula *tree = formula_parse(term->formula, &memory, &fault);
        if (tree)
            note_dead_nodes(checked, tree);
        text_free(&fault.cause);
    }
    arena_free(&memory);
    return checked->notes.count > notes;
}

static bool explain_by_reach(validation *checked, const goal *aim) {
    const geevo_balancer *balancer = checked->balancer;
    bool movable = false;
    bool moved = false;
    for (size_t i = 0; i < aim->term_count; i++) {
        const size_t measure = aim->terms[i].measure;
        if (measure == GEEVO_NONE)
            continue;
        movable = movable || balancer->eval.movable[measure];
        moved = moved || balancer->run.spans[measure].min != balancer->run.spans[measure].max;
    }
    if (!balancer->result.varied.count)
        validation_note(checked, "nothing may be varied; unlock a weight, or name one with %s",
                        log_option(checked->log, "vary").text);
    else if (!movable)
        validation_note(checked,
                        "none of the varied numbers can affect '%s'; unlock or vary others",
                        aim->text);
    else if (!moved && balancer->run.evaluations > SEARCH_MAX_ROWS)
        validation_note(checked,
                        "'%s' came out the same in every setting tried; it may need more steps, "
                        "wider ranges or other numbers to vary",
                        aim->text);
    return !movable || !moved;
}

static double shortfall_at(validation *checked, const goal *aim, const grid_index *setting) {
    geevo_balancer *balancer = checked->balancer;
    setting_values(&balancer->area, setting, balancer->run.values);
    const geevo_estimate *estimates =
        evaluator_measure(&balancer->eval, balancer->run.values, 1,
                          (sample){checked->fresh.seed, RUNS_AT_BOUND}, NULL);
    return estimates ? goal_distance_of(aim, estimates, 0, 0).shortfall : NAN;
}

/* Whether a number is held back by its limit: the goal gets worse a step away from it. */
static bool presses(validation *checked, const goal *aim, size_t index, double shortfall) {
    search *run = &checked->balancer->run;
    const int64_t stride = 1 + run->area->dimensions.items[index].grid.count / 20;
    run->row_count = 0;
    grid_index *setting = search_propose(run, run->best);
    setting_put(run->area, setting, index, setting[index] + (setting[index] ? -stride : stride),
                &run->source);
    return shortfall_at(checked, aim, setting) > shortfall * (1 + 1e-9);
}

static void explain_by_bounds(validation *checked, const goal *aim) {
    geevo_balancer *balancer = checked->balancer;
    const grid_index *best = balancer->run.best;
    const double shortfall = shortfall_at(checked, aim, best);
    text_buffer list = {0};
    size_t named = 0;
    size_t tried = 0;
    const size_t width = space_width(&balancer->area);
    /* Upper bounds come first, as they are the ones that can usually be moved. */
    for (size_t turn = 0; turn < 2 * width && named < MAX_BOUNDS_NAMED; turn++) {
        const size_t i = turn < width ? turn : turn - width;
        const dimension *along = &balancer->area.dimensions.items[i];
        const bool is_at_bound =
            turn < width ? best[i] && best[i] == along->grid.count - 1 : !best[i];
        if (!is_at_bound || tried++ >= MAX_BOUNDS_TRIED || !presses(checked, aim, i, shortfall))
            continue;
        const char *name = knob_full_name(balancer->start, along->knob, &balancer->memory);
        text_format(&list, "%s'%s' sits at its %s bound of %s", named++ ? ", " : "",
                    name ? name : "?", best[i] ? "upper" : "lower",
                    number_exact(checked->after[i]).text);
    }
    if (named)
        validation_note(checked, "%s; a wider range may help", text_of(&list));
    text_free(&list);
}

static void say_how_near(validation *checked, const goal *aim, const goal_verdict *verdict) {
    if (verdict->obstacle)
        validation_note(checked, "'%s' is not met: %s", aim->text, verdict->obstacle);
    else if (verdict->basis == VERDICT_OPEN)
        return;
    else if (aim->kind == GOAL_MATCH)
        validation_note(checked, "'%s' is not met: the best found reaches %s, and %s is needed",
                        aim->text,
                        number_rounded(verdict->value, verdict->value <= 0.999 ? DIGITS
                                                       : verdict->is_exact     ? 13
                                                                               : 8)
                            .text,
                        number_rounded(1 - aim->tolerance, 8).text);
    else
        validation_note(checked, "'%s' is not met: in the best found, %s is %s", aim->text,
                        goal_value_name(aim), number_rounded(verdict->value, DIGITS + 1).text);
}

void explain_failures(validation *checked) {
    geevo_balancer *balancer = checked->balancer;
    if (checked->met)
        return;
    bool is_open = false;
    for (size_t i = 0; i < balancer->goals.goals.count; i++) {
        const goal *aim = &balancer->goals.goals.items[i];
        if (checked->verdicts[i].met)
            continue;
        say_how_near(checked, aim, &checked->verdicts[i]);
        if (balancer->eval.custom.broken || explain_by_wiring(checked, aim) ||
            explain_by_reach(checked, aim))
            continue;
        is_open = true;
        if (!balancer->options.fitness)
            explain_by_bounds(checked, aim);
    }
    const char *fault = checked->has_no_value ? evaluator_fault(&balancer->eval, checked->after,
                                                                checked->fresh, &balancer->memory)
                                              : NULL;
    if (fault)
        validation_note(checked, "a run of the best found stops: %s", fault);
    if (is_open && balancer->area.max_changes < space_width(&balancer->area))
        validation_note(checked,
                        "at most %zu of the %zu numbers that matter may change; more may be needed",
                        balancer->area.max_changes, space_width(&balancer->area));
    checked->is_explained = !is_open;
}
