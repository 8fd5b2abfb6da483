/* The values of parameters and tables. Each is a constant unless it depends on an open knob. */
#include "sim/compile/emit_formula.h"
#include "sim/compile/stage.h"

typedef struct constant_site {
    formula_site site;
    const stage *owner;
    size_t reading; /* within one, each derived parameter is worked out once */
} constant_site;

static ir_value value_of(const stage *s, size_t node, size_t reading);
static ir_value look_up(const stage *s, size_t table, ir_value index, size_t reading);

static bool resolve(const formula_site *site, const formula *part, ir_value active,
                    ir_value *value) {
    const constant_site *own = (const constant_site *)site;
    if (part->kind == FORMULA_NAME)
        *value = value_of(own->owner, part->node, own->reading);
    else if (part->kind == FORMULA_LOOKUP)
        *value =
            look_up(own->owner, part->node, emit_operand(site, part->first, active), own->reading);
    return part->kind == FORMULA_NAME || part->kind == FORMULA_LOOKUP;
}

static ir_value value_of(const stage *s, size_t node, size_t reading) {
    const node_rule *rule = &s->rules->nodes[node];
    element_state *state = &s->elements[node];
    if (!rule->formula)
        return stage_number(s, geevo_node(node));
    if (!state->is_open)
        return ir_constant(s->code, rule->value);
    if (state->reading != reading) {
        const constant_site site = {{s->code, resolve, s->member->economy, geevo_node(node),
                                     "value", s->member->place, IR_ZERO},
                                    s,
                                    reading};
        state->value = emit_formula(&site.site, rule->formula, IR_ONE);
        state->reading = reading;
    }
    return state->value;
}

static bool is_open_knob(const stage *s, size_t index) {
    return index != GEEVO_NONE && s->code->ops.items[s->knob_values[index]].code == OP_INPUT;
}

ir_value stage_open_datum(const stage *s, size_t pool, pool_datum which) {
    const size_t index = s->member->knob_of[member_datum_slot(s->member, geevo_node(pool), which)];
    return is_open_knob(s, index) ? s->knob_values[index] : IR_ZERO;
}

bool stage_has_initial(const stage *s, size_t node) {
    return s->rules->nodes[node].initial || stage_open_datum(s, node, POOL_INITIAL) != IR_ZERO;
}

static bool is_open_entry(const stage *s, size_t table, size_t entry) {
    const size_t *entries = s->rules->nodes[table].entries;
    return entries ? s->elements[entries[entry]].is_open
                   : is_open_knob(s, member_entry_knob(s->member, table, entry));
}

static ir_value look_up(const stage *s, size_t table, ir_value index, size_t reading) {
    ir *code = s->code;
    const node_rule *rule = &s->rules->nodes[table];
    element_state *state = &s->elements[table];
    if (!state->table)
        state->table = ir_table_new(code, rule->values, rule->value_count) + 1;
    ir_value value = ir_emit(code, (ir_op){.code = OP_TABLE, .a = index, .ref = state->table - 1});
    if (!state->is_open)
        return value;
    const ir_value place =
        ir_binary(code, OP_MIN, ir_binary(code, OP_MAX, ir_unary(code, OP_FLOOR, index), IR_ONE),
                  ir_constant(code, (double)rule->value_count));
    for (size_t i = 0; i < rule->value_count; i++) {
        if (!is_open_entry(s, table, i))
            continue;
        const ir_value entry = rule->entries
                                   ? value_of(s, rule->entries[i], reading)
                                   : s->knob_values[member_entry_knob(s->member, table, i)];
        value = ir_select(code, ir_binary(code, OP_EQUAL, place, ir_constant(code, (double)i + 1)),
                          entry, value);
    }
    return value;
}

ir_value stage_parameter(const stage *s, size_t node) {
    return value_of(s, node, s->code->ops.count);
}

ir_value stage_lookup(const stage *s, size_t table, ir_value index) {
    return look_up(s, table, index, s->code->ops.count);
}

static bool names_open(const stage *s, const formula *part) {
    for (const formula *operand = part->first; operand; operand = operand->next)
        if (names_open(s, operand))
            return true;
    return (part->kind == FORMULA_NAME || part->kind == FORMULA_LOOKUP) &&
           s->elements[part->node].is_open;
}

static void mark(const stage *s, size_t node) {
    const node_rule *rule = &s->rules->nodes[node];
    bool is_open =
        rule->formula ? names_open(s, rule->formula) : is_open_knob(s, s->member->knob_of[node]);
    for (size_t i = 0; !is_open && i < rule->value_count; i++)
        is_open = is_open_entry(s, node, i);
    s->elements[node].is_open = is_open;
}

void stage_find_open(const stage *s) {
    const rules *ruleset = s->rules;
    for (size_t node = 0; !s->code->failed && node < ruleset->node_count; node++)
        if (KINDS(ruleset->nodes[node].kind) & KINDS_CONSTANT &&
            !node_is_derived(&ruleset->nodes[node]))
            mark(s, node);
    for (size_t i = 0; !s->code->failed && i < ruleset->derived.count; i++)
        mark(s, ruleset->derived.items[i]);
}
