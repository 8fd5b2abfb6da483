#include "sim/compile/stage.h"

#include "sim/compile/emit_formula.h"
#include "sim/model/machinations/diagram.h"

#include <stdlib.h>

/* Room for delays beyond the program's steps. Every step of it costs each run some memory. */
enum { MAX_BOUNDED_SPAN = 100000, UNBOUNDED_SPAN = 4096 };

void *stage_take(stage *s, size_t count, size_t item_size) {
    void *taken = arena_take(&s->memory, count, item_size);
    s->code->failed = s->code->failed || !taken;
    return taken;
}

ir_var stage_declare(const stage *s, state_spec spec) {
    const ir_var made =
        spec.cells ? ir_array_new(s->code, spec.cells) : ir_variable_new(s->code, !spec.is_signed);
    if (!made)
        return 0;
    ir_variable *variable = &s->code->variables.items[made];
    variable->economy = s->member->economy;
    variable->element = spec.element;
    variable->role = spec.role;
    variable->colour = (uint8_t)spec.colour;
    variable->ring_start = spec.start;
    variable->ring_length = spec.length;
    return made;
}

static void declare_count(const stage *s, geevo_element element, geevo_quantity quantity) {
    stage_element(s, element)->kept[quantity] =
        stage_state(s, element, (state_role)(STATE_IN + (quantity - GEEVO_IN)));
}

static void declare_node(const stage *s, size_t node, ledger_detail detail) {
    const node_kind kind = s->rules->nodes[node].kind;
    const geevo_element element = geevo_node(node);
    const bool can_owe = kind == KIND_REGISTER || diagram_is_modified(s->rules, node);
    if (kind_has_amount(kind))
        s->elements[node].kept[GEEVO_AMOUNT] =
            stage_declare(s, (state_spec){element, STATE_AMOUNT, .is_signed = can_owe});
    if (kind == KIND_END)
        s->elements[node].ended_run = stage_state(s, element, STATE_ENDED);
    if (detail != LEDGER_NONE && kind == KIND_CHOICE)
        declare_count(s, element, GEEVO_FIRED);
    if (detail == LEDGER_ALL && (kind == KIND_CHOICE || s->rules->nodes[node].cooldown))
        declare_count(s, element, GEEVO_HELD_BACK);
    if (detail == LEDGER_NONE || !kind_carries(kind))
        return;
    for (geevo_quantity quantity = detail == LEDGER_ALL ? GEEVO_IN : GEEVO_SPILLED;
         quantity <= GEEVO_FIRED; quantity++)
        declare_count(s, element, quantity);
}

static void declare_edge(const stage *s, size_t edge) {
    declare_count(s, geevo_edge(edge), GEEVO_IN);
    declare_count(s, geevo_edge(edge), GEEVO_OUT);
    declare_count(s, geevo_edge(edge), GEEVO_HELD_BACK);
}

void stage_declare_end(stage *s) {
    if (s->ended)
        return;
    s->ended = stage_state(s, geevo_graph(), STATE_ENDED);
    s->last_step = stage_state(s, geevo_graph(), STATE_LAST_STEP);
}

size_t stage_delay_span(const stage *s, double longest) {
    const double steps = (double)s->code->program->steps;
    const double beyond = longest <= MAX_BOUNDED_SPAN ? longest : UNBOUNDED_SPAN;
    return (size_t)fmin(longest, s->looks_beyond ? fmax(steps, beyond) : steps);
}

void stage_note_delay(const stage *s, geevo_element element, ir_value amount, ir_value delay,
                      size_t span) {
    ir *code = s->code;
    if (!code->program->is_for_runs)
        return;
    ir_var *early = &stage_element(s, element)->early_arrival;
    *early = *early ? *early : stage_state(s, element, STATE_EARLY_ARRIVAL);
    const ir_value limit = ir_constant(code, (double)span);
    const ir_value is_cut =
        ir_where(code, ir_positive(code, amount), ir_binary(code, OP_LESS, limit, delay));
    const ir_value due = ir_where(code, is_cut, ir_binary(code, OP_ADD, ir_step(code), limit));
    const ir_value before = ir_read(code, *early);
    ir_write(code, *early, ir_select(code, before, before, due));
}

void stage_init(stage *s, ir *code, const scenario_member *member, const ir_value *knob_values,
                ledger_detail detail) {
    const rules *ruleset = member->rules;
    *s = (stage){.code = code, .member = member, .rules = ruleset, .knob_values = knob_values};
    s->elements = stage_take(s, ruleset->node_count + ruleset->edge_count, sizeof *s->elements);
    if (!s->elements)
        return;
    for (size_t node = 0; node < ruleset->node_count; node++)
        declare_node(s, node, detail);
    for (size_t edge = 0; detail == LEDGER_ALL && edge < ruleset->edge_count; edge++)
        declare_edge(s, edge);
    stage_find_open(s);
}

void stage_free(stage *s) {
    free(s->counters.items);
    arena_free(&s->memory);
}

ir_var stage_counter(stage *s, ir_var *counter) {
    if (!*counter) {
        *counter = ir_variable_new(s->code, true);
        s->code->failed = s->code->failed || !LIST_PUSH(s->counters, *counter);
        if (*counter)
            s->code->variables.items[*counter].is_counter = true;
    }
    return *counter;
}

static void reset_counters(const stage *s) {
    for (size_t i = 0; i < s->counters.count; i++)
        ir_write(s->code, s->counters.items[i], IR_ZERO);
}

static const timing *timing_of(const stage *s) {
    return s->rules->diagram ? &MACHINATIONS_TIMING : &IMMEDIATE_TIMING;
}

void stage_start(stage *s) {
    s->running = IR_ONE;
    timing_of(s)->start(s);
    reset_counters(s);
}

void stage_step(stage *s) {
    ir *code = s->code;
    s->running = ir_not(code, ir_read(code, s->ended));
    if (s->ended) {
        ir_branch(code, s->running);
        ir_add_to(code, s->last_step, s->running);
    }
    timing_of(s)->step(s);
    reset_counters(s);
    if (s->ended)
        ir_end_if(code);
}

void stage_set(stage *s, ir_value target, ir_value amount) {
    s->running = IR_ONE;
    timing_of(s)->set(s, target, amount);
    reset_counters(s);
}

void stage_end(const stage *s, size_t node, ir_value holds) {
    ir *code = s->code;
    const ir_var own = s->elements[node].ended_run;
    ir_write(code, own, ir_or(code, ir_read(code, own), holds));
    ir_write(code, s->ended, ir_or(code, ir_read(code, s->ended), holds));
}

ir_value stage_number(const stage *s, geevo_element element) {
    return s->knob_values[s->member->knob_of[member_slot(s->member, element)]];
}

ir_value stage_node_value(const stage *s, size_t node) {
    if (s->rules->nodes[node].kind == KIND_PARAMETER)
        return stage_parameter(s, node);
    return ir_read(s->code, stage_amount(s, node));
}

ir_value stage_colour_value(const stage *s, size_t node, unsigned colour) {
    const ir_var *by_colour = s->elements[node].by_colour;
    return colour && by_colour ? ir_read(s->code, by_colour[colour]) : stage_node_value(s, node);
}

void stage_require_value(const stage *s, size_t node, ir_value active) {
    ir *code = s->code;
    const geevo_economy *economy = s->member->economy;
    const ir_value fails = ir_where(code, active, ir_read(code, s->elements[node].undefined));
    if (fails != IR_ZERO)
        ir_trap(code, fails,
                ir_trap_new(code, economy_location(economy, geevo_node(node), "formula"),
                            "%s: formula divides by zero, or gives a function a value outside its "
                            "range, and the result is read; guard it as in 'b > 0 ? a / b : 0'",
                            economy_title(economy, geevo_node(node)).text));
}

static uint32_t titled_site(const stage *s, geevo_element element, uint64_t key) {
    const geevo_economy *economy = s->member->economy;
    const uint32_t site =
        ir_site_new(s->code, key, s->member->place, (draw_owner){economy, element, NULL});
    ir_site_title(s->code, site, economy_location(economy, element, NULL),
                  economy_title(economy, element).text);
    return site;
}

/* A gate's draw for one edge also decides what its later edges get, so messages name the gate. */
uint32_t stage_edge_site(const stage *s, size_t edge) {
    const edge_rule *rule = &s->rules->edges[edge];
    const bool is_of_gate = s->rules->nodes[rule->from].kind == KIND_GATE;
    return titled_site(s, is_of_gate ? geevo_node(rule->from) : geevo_edge(edge), rule->site);
}

ir_value stage_outcome(const stage *s, geevo_element element, ir_value truth, ir_value active) {
    const uint32_t site = titled_site(s, element, 0);
    return ir_emit(s->code, (ir_op){.code = OP_OUTCOME, .a = truth, .b = active, .ref = site});
}

/* Whether it draws, or names a register that does. */
static bool reads_roll(const stage *s, const formula *part) {
    if (part->kind == FORMULA_NAME) {
        const node_rule *named = &s->rules->nodes[part->node];
        return named->kind == KIND_REGISTER && named->formula && formula_is_random(named->formula);
    }
    for (const formula *operand = part->first; operand; operand = operand->next)
        if (reads_roll(s, operand))
            return true;
    return formula_is_random(part);
}

typedef struct stage_site {
    formula_site site;
    const stage *owner;
} stage_site;

static ir_value compare_roll(const stage_site *reader, const formula *part, ir_value active) {
    const formula_site *site = &reader->site;
    const ir_value left = emit_operand(site, part->first, active);
    const ir_value right = emit_operand(site, part->first->next, active);
    return stage_outcome(reader->owner, site->element,
                         emit_comparison(site->code, part->kind, left, right), active);
}

static bool resolve(const formula_site *site, const formula *part, ir_value active,
                    ir_value *value) {
    const stage *s = ((const stage_site *)site)->owner;
    if (part->kind >= FORMULA_LESS && part->kind <= FORMULA_UNEQUAL && reads_roll(s, part)) {
        *value = compare_roll((const stage_site *)site, part, active);
        return true;
    }
    switch (part->kind) {
    case FORMULA_NAME:
        stage_require_value(s, part->node, active);
        *value = stage_colour_value(s, part->node, part->colour);
        break;
    case FORMULA_STEP: *value = ir_step(s->code); break;
    case FORMULA_MISSES: *value = ir_read(s->code, stage_element(s, site->element)->misses); break;
    case FORMULA_LOOKUP:
        *value = stage_lookup(s, part->node, emit_operand(site, part->first, active));
        break;
    default: return false;
    }
    return true;
}

ir_value stage_read(stage *s, geevo_element element, formula_role role, const formula *tree,
                    ir_value active) {
    static const char *const names[ROLE_COUNT] = {"formula", "when",     "every",    "delay",
                                                  "initial", "capacity", "repeat",   "press",
                                                  "roll",    "cooldown", "duration", "lasts"};
    const geevo_economy *economy = s->member->economy;
    const pool_datum which = role == ROLE_INITIAL    ? POOL_INITIAL
                             : role == ROLE_CAPACITY ? POOL_CAPACITY
                                                     : NO_POOL_DATUM;
    if (which && stage_open_datum(s, element.index, which) != IR_ZERO)
        return stage_open_datum(s, element.index, which);
    const bool is_weight = role == ROLE_VALUE && element.part == GEEVO_EDGE;
    stage_site reader = {{s->code, resolve, economy, element,
                          is_weight ? rules_weight_datum(economy, element.index) : names[role],
                          s->member->place, IR_ZERO},
                         s};
    /* A register keeps one roll all through a step. */
    if ((is_weight || role != ROLE_VALUE) && formula_is_random(tree)) {
        const ir_var readings = stage_counter(s, &stage_element(s, element)->readings[role]);
        reader.site.draw_index = ir_read(s->code, readings);
        ir_add_to(s->code, readings, active);
    }
    return emit_formula(&reader.site, tree, active);
}
