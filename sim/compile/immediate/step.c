/* Step 0, and the phases of every later step. */
#include "sim/compile/immediate/immediate.h"

static void declare_gate(const stage *s, size_t gate, size_t rank) {
    const node_rule *rule = &s->rules->nodes[gate];
    gate_state *state = &s->immediate->gates[gate];
    state->rank = rank;
    state->waiting = stage_state(s, geevo_node(gate), STATE_WAITING);
    if (!rule->draws_singly)
        return;
    state->last = stage_state(s, geevo_node(gate), STATE_LAST_EDGE);
    state->streak = stage_state(s, geevo_node(gate), STATE_STREAK);
    for (size_t i = 0; i < rule->out.count; i++) {
        const geevo_element edge = geevo_edge(rule->out.items[i]);
        stage_element(s, edge)->misses = stage_state(s, edge, STATE_MISSES);
        s->immediate->edges[edge.index].dealt = stage_state(s, edge, STATE_DEALT);
    }
}

static bool declare(stage *s) {
    const rules *ruleset = s->rules;
    immediate_state *state = stage_take(s, 1, sizeof *state);
    if (!state)
        return false;
    s->immediate = state;
    state->gates = stage_take(s, ruleset->node_count, sizeof *state->gates);
    state->edges = stage_take(s, ruleset->edge_count, sizeof *state->edges);
    state->queue = stage_take(s, ruleset->gates.count + 1, sizeof *state->queue);
    state->marks = stage_take(s, ruleset->node_count, sizeof *state->marks);
    state->timers = stage_take(s, ruleset->node_count, sizeof *state->timers);
    if (!state->timers || !state->gates || !state->edges || !state->queue || !state->marks)
        return false;
    for (size_t rank = 0; rank < ruleset->gates.count; rank++)
        declare_gate(s, ruleset->gates.items[rank], rank);
    for (size_t edge = 0; edge < ruleset->edge_count; edge++) {
        const edge_rule *rule = &ruleset->edges[edge];
        if (ruleset->nodes[rule->to].kind == KIND_CONVERTER && !rule->is_offer &&
            !kind_is_pool(ruleset->nodes[rule->from].kind))
            state->edges[edge].inbox = stage_state(s, geevo_edge(edge), STATE_INBOX);
        if (rule->delay)
            declare_delay(s, edge);
    }
    for (size_t node = 0; node < ruleset->node_count; node++)
        declare_timer(s, node);
    return true;
}

static void compute_registers(stage *s, ir_value can_fail) {
    for (size_t i = 0; i < s->rules->registers.count; i++) {
        const size_t node = s->rules->registers.items[i];
        const ir_value value =
            stage_read(s, geevo_node(node), ROLE_VALUE, s->rules->nodes[node].formula, can_fail);
        const ir_value before = s->ended ? ir_read(s->code, stage_amount(s, node)) : IR_ZERO;
        ir_write(s->code, stage_amount(s, node), ir_select(s->code, s->running, value, before));
    }
}

/* What a pool starts with has arrived in step 0. */
static void settle_initial(stage *s, size_t pool) {
    const ir_value holds = ir_positive(s->code, ir_read(s->code, stage_amount(s, pool)));
    start_expiry(s, pool, holds, IR_ONE);
    apply_capacity(s, pool, holds);
}

/* At step 0 only `initial` can stop a run, so that a register may be `1 / step`. */
static void start(stage *s) {
    const rules *ruleset = s->rules;
    if (!declare(s))
        return;
    for (size_t node = 0; node < ruleset->node_count; node++) {
        const formula *initial = ruleset->nodes[node].initial;
        if (stage_has_initial(s, node)) {
            const ir_value amount = stage_read(s, geevo_node(node), ROLE_INITIAL, initial, IR_ONE);
            ir_write(s->code, stage_amount(s, node), ir_binary(s->code, OP_MAX, amount, IR_ZERO));
        }
        if (ruleset->nodes[node].kind == KIND_END)
            stage_declare_end(s);
    }
    compute_registers(s, IR_ZERO);
    for (size_t node = 0; node < ruleset->node_count; node++)
        if (stage_has_initial(s, node))
            settle_initial(s, node);
    count_down(s);
    compute_registers(s, IR_ZERO);
}

static void act_source(stage *s, size_t node) {
    const node_rule *rule = &s->rules->nodes[node];
    const ir_value open = read_opening(s, geevo_node(node), rule->open, s->running);
    stage_count(s, geevo_node(node), GEEVO_FIRED, open);
    read_edges(s, rule->out, open, false);
    for (size_t i = 0; i < rule->out.count; i++) {
        const immediate_edge_state *edge = &s->immediate->edges[rule->out.items[i]];
        send_along(s, rule->out.items[i], ir_where(s->code, edge->open, edge->weight));
    }
}

/* Moves an edge's weight out of its pool, and returns how much that was. */
static ir_value draw_from_pool(stage *s, size_t edge) {
    ir *code = s->code;
    const edge_rule *rule = &s->rules->edges[edge];
    const immediate_edge_state *state = &s->immediate->edges[edge];
    const ir_value held = ir_read(code, stage_amount(s, rule->from));
    ir_value moves = state->open;
    ir_value amount = state->weight;
    if (rule->kind == WEIGHT_ALL)
        amount = held;
    else if (rule->partial)
        amount = ir_binary(code, OP_MIN, amount, held);
    else
        moves = ir_where(code, moves, ir_binary(code, OP_AT_MOST, amount, held));
    amount = ir_where(code, moves, amount);
    ir_take_from(code, stage_amount(s, rule->from), amount);
    stop_expiry_if_empty(s, rule->from);
    send_along(s, edge, amount);
    return amount;
}

/* The edges on which this node, and not the one at their other end, moves a pool's contents. */
static index_list own_pool_edges(stage *s, const node_rule *rule) {
    const index_list all = rule->kind == KIND_DRAIN ? rule->in : rule->out;
    index_list own = {stage_take(s, all.count, sizeof(size_t)), 0};
    for (size_t i = 0; own.items && i < all.count; i++) {
        const edge_rule *edge = &s->rules->edges[all.items[i]];
        const node_kind to = s->rules->nodes[edge->to].kind;
        if (rule->kind == KIND_DRAIN ? kind_is_pool(s->rules->nodes[edge->from].kind)
                                     : kind_is_pool(to) || to == KIND_GATE)
            own.items[own.count++] = all.items[i];
    }
    return own;
}

static void act_pool_or_drain(stage *s, size_t node) {
    const node_rule *rule = &s->rules->nodes[node];
    const bool is_drain = rule->kind == KIND_DRAIN;
    if (capacity_volatility(s->rules, node) != FIXED_FOR_RUN)
        apply_capacity(s, node, s->running);
    const index_list edges = own_pool_edges(s, rule);
    if (!edges.count)
        return;
    read_edges(s, edges, read_opening(s, geevo_node(node), rule->open, s->running), is_drain);
    ir_value moved = IR_ZERO;
    for (size_t i = 0; i < edges.count; i++)
        moved = ir_or(s->code, moved, ir_positive(s->code, draw_from_pool(s, edges.items[i])));
    if (is_drain)
        stage_count(s, geevo_node(node), GEEVO_FIRED, moved);
}

static void take_turn(stage *s, size_t node, const choice_rule **next_choice) {
    switch (s->rules->nodes[node].kind) {
    case KIND_SOURCE: act_source(s, node); break;
    case KIND_CONVERTER: act_converter(s, node); break;
    case KIND_CHOICE: act_choice(s, (*next_choice)++); break;
    default: act_pool_or_drain(s, node);
    }
    settle_gates(s);
}

static void test_ends(stage *s) {
    for (size_t node = 0; node < s->rules->node_count; node++) {
        const node_rule *rule = &s->rules->nodes[node];
        if (rule->kind != KIND_END)
            continue;
        stage_end(s, node, read_opening(s, geevo_node(node), rule->open, s->running));
    }
}

static void step(stage *s) {
    const rules *ruleset = s->rules;
    compute_registers(s, s->running);
    for (size_t edge = 0; edge < ruleset->edge_count; edge++)
        if (ruleset->edges[edge].delay)
            receive_delayed(s, edge);
    settle_gates(s);
    const choice_rule *next_choice = ruleset->choices.items;
    for (size_t i = 0; i < ruleset->order.count && !s->code->failed; i++)
        take_turn(s, ruleset->order.items[i], &next_choice);
    count_down(s);
    compute_registers(s, s->running);
    test_ends(s);
}

/* A register that has no value now stops the run when the next step computes it. */
static void set(stage *s, ir_value target, ir_value amount) {
    for (size_t node = 0; node < s->rules->node_count; node++) {
        if (!rules_can_set(s->rules, node))
            continue;
        ir_branch(s->code, ir_is(s->code, target, node));
        replace_amount(s, node, ir_binary(s->code, OP_MAX, amount, IR_ZERO));
        ir_end_if(s->code);
    }
    compute_registers(s, IR_ZERO);
}

const timing IMMEDIATE_TIMING = {start, step, set};
