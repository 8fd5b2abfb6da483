/* Step 0, and the phases of every later step. */
#include "sim/compile/machinations/machinations.h"

#include "sim/compile/pick.h"

static void declare_node(stage *s, size_t node) {
    const geevo_element element = geevo_node(node);
    const node_kind kind = s->rules->nodes[node].kind;
    node_state *state = node_state_of(s, node);
    machinations_declare_stock(s, node);
    if (node_of(s, node)->activation == ACTIVATION_ON_START)
        state->was_enabled = stage_state(s, element, STATE_WAS_ENABLED);
    if (diagram_is_choice(node_of(s, node)) && !stage_picks_as_usual(s))
        state->triggered = stage_state(s, element, STATE_TRIGGERED);
    if (kind == KIND_CONVERTER)
        state->touched = stage_state(s, element, STATE_TOUCHED);
    if (node_of(s, node)->can_be_undefined)
        s->elements[node].undefined = stage_state(s, element, STATE_UNDEFINED);
    if (kind == KIND_END)
        stage_declare_end(s);
}

static void declare_edge(const stage *s, size_t edge) {
    const size_t to = s->rules->edges[edge].to;
    edge_state *state = edge_state_of(s, edge);
    if (effect_triggers(edge_of(s, edge)->effect) && !node_state_of(s, to)->triggered)
        node_state_of(s, to)->triggered = stage_state(s, geevo_node(to), STATE_TRIGGERED);
    if (edge_of(s, edge)->effect != EFFECT_FLOW)
        return;
    state->waited = stage_state(s, geevo_edge(edge), STATE_WAITED);
    if (s->rules->nodes[to].kind == KIND_CONVERTER) {
        state->store = stage_state(s, geevo_edge(edge), STATE_INBOX);
        state->need = stage_state(s, geevo_edge(edge), STATE_NEED);
    }
}

static bool declare(stage *s) {
    const rules *ruleset = s->rules;
    s->machinations = stage_take(s, 1, sizeof *s->machinations);
    if (!s->machinations)
        return false;
    s->machinations->nodes = stage_take(s, ruleset->node_count, sizeof(node_state));
    s->machinations->edges = stage_take(s, ruleset->edge_count, sizeof(edge_state));
    if (!s->machinations->nodes || !s->machinations->edges)
        return false;
    for (size_t node = 0; node < ruleset->node_count; node++)
        declare_node(s, node);
    for (size_t edge = 0; edge < ruleset->edge_count; edge++)
        declare_edge(s, edge);
    for (size_t node = 0; node < ruleset->node_count; node++)
        if (diagram_is_timer(node_of(s, node)))
            machinations_declare_delay(s, node);
    return true;
}

static void start(stage *s) {
    if (!declare(s))
        return;
    for (size_t node = 0; node < s->rules->node_count; node++) {
        const formula *initial = s->rules->nodes[node].initial;
        if (stage_has_initial(s, node))
            machinations_adjust(
                s, node, node_of(s, node)->colour,
                machinations_not_below_zero(
                    s, stage_read(s, geevo_node(node), ROLE_INITIAL, initial, IR_ONE)));
    }
    machinations_derive(s, true);
}

void machinations_wake(stage *s, size_t passer) {
    machinations_state *all = s->machinations;
    const size_t rank = node_of(s, passer)->rank;
    if (node_state_of(s, passer)->is_pending)
        return;
    node_state_of(s, passer)->is_pending = true;
    all->lowest_pending =
        all->pending_count && all->lowest_pending < rank ? all->lowest_pending : rank;
    all->pending_count++;
}

/* Lets gates and converters pass on what they got, upstream first. What comes round a loop of
 * them waits for the next time. */
static void settle(stage *s, ir_value active) {
    const index_list passers = s->rules->diagram->passers;
    machinations_state *all = s->machinations;
    const size_t first = all->lowest_pending;
    for (size_t rank = first; rank < passers.count && all->pending_count && !s->code->failed;
         rank++) {
        const size_t node = passers.items[rank];
        if (!node_state_of(s, node)->is_pending)
            continue;
        (s->rules->nodes[node].kind == KIND_GATE ? machinations_pass_tokens
                                                 : machinations_convert)(s, node, active);
        node_state_of(s, node)->is_pending = false;
        all->pending_count--;
    }
    for (size_t rank = all->lowest_pending; all->pending_count && rank < passers.count; rank++) {
        all->pending_count -= node_state_of(s, passers.items[rank])->is_pending;
        node_state_of(s, passers.items[rank])->is_pending = false;
    }
}

void machinations_trigger(stage *s, size_t edge, ir_value truth) {
    const ir_var triggered = node_state_of(s, s->rules->edges[edge].to)->triggered;
    ir_write(s->code, triggered, ir_or(s->code, ir_read(s->code, triggered), truth));
    stage_count(s, geevo_edge(edge), GEEVO_IN, truth);
    stage_count(s, geevo_edge(edge), GEEVO_OUT, truth);
}

/* Uses up the last step's trigger. */
static ir_value is_prompted(stage *s, size_t node) {
    ir *code = s->code;
    const diagram_node *own = node_of(s, node);
    const node_state *state = node_state_of(s, node);
    ir_value prompted = ir_truth(code, ir_read(code, state->triggered));
    ir_write(code, state->triggered, IR_ZERO);
    if (own->activation == ACTIVATION_AUTOMATIC)
        return IR_ONE;
    if (own->activation == ACTIVATION_ON_START) {
        prompted = ir_or(code, prompted, ir_not(code, ir_read(code, state->was_enabled)));
        ir_write(code, state->was_enabled, state->enabled);
    }
    if (!own->press)
        return prompted;
    const ir_value press = stage_read(s, geevo_node(node), ROLE_PRESS, own->press, state->enabled);
    return ir_or(code, prompted, ir_truth(code, press));
}

/* Works out what is switched on, and what fires. */
static void begin_step(stage *s) {
    const rules *ruleset = s->rules;
    if (ruleset->diagram->rerolls)
        machinations_compute_registers(s, s->running);
    machinations_offer_presses(s);
    for (size_t node = 0; node < ruleset->node_count; node++) {
        node_state *state = node_state_of(s, node);
        const bool acts = kind_carries(ruleset->nodes[node].kind);
        state->enabled = acts ? machinations_is_on(s, geevo_node(node), s->running) : s->running;
        state->fires = ir_where(s->code, state->enabled, is_prompted(s, node));
        machinations_begin_stock(s, node);
    }
    for (size_t edge = 0; edge < ruleset->edge_count; edge++)
        if (edge_of(s, edge)->effect == EFFECT_FLOW)
            edge_state_of(s, edge)->open = machinations_is_on(
                s, geevo_edge(edge), node_state_of(s, ruleset->edges[edge].to)->enabled);
}

static void leave_delays(stage *s) {
    for (size_t node = 0; node < s->rules->node_count; node++) {
        if (diagram_is_timer(node_of(s, node)))
            machinations_leave_delay(s, node);
        if (node_of(s, node)->closes_loop)
            machinations_wake(s, node);
    }
    settle(s, s->running);
}

static void act(stage *s, size_t node, ir_value fires) {
    ir *code = s->code;
    const node_kind kind = s->rules->nodes[node].kind;
    const diagram_node *own = node_of(s, node);
    node_state *state = node_state_of(s, node);
    for (size_t i = 0; !own->pushes && i < own->inputs.count; i++) {
        const size_t from = s->rules->edges[own->inputs.items[i]].from;
        if (!node_of(s, from)->fires_on_demand)
            continue;
        const ir_value asks = ir_where(code, fires, edge_state_of(s, own->inputs.items[i])->open);
        act(s, from, ir_where(code, asks, node_state_of(s, from)->enabled));
    }
    machinations_flag(s, &state->fired, fires);
    machinations_move(s, node, fires);
    if (kind == KIND_CONVERTER) {
        ir_write(code, state->touched, ir_or(code, ir_read(code, state->touched), fires));
        machinations_wake(s, node);
    } else if (kind != KIND_GATE || !own->inputs.count) {
        stage_count(s, geevo_node(node), GEEVO_FIRED, fires);
    }
    if (own->picks.by_firing)
        machinations_pick(s, node, fires);
    settle(s, fires);
}

static void take_turn(stage *s, size_t node) {
    const ir_value fires = node_state_of(s, node)->fires;
    const bool is_rare = node_of(s, node)->activation != ACTIVATION_AUTOMATIC;
    if (fires == IR_ZERO)
        return;
    if (is_rare)
        ir_if(s->code, fires);
    act(s, node, fires);
    if (is_rare)
        ir_end_if(s->code);
}

/* Whether every input that counts has delivered its rate in this step. */
static ir_value is_satisfied(const stage *s, size_t node) {
    ir *code = s->code;
    const index_list inputs = node_of(s, node)->inputs;
    if (s->rules->nodes[node].kind == KIND_CONVERTER)
        return ir_read(code, node_state_of(s, node)->converted);
    ir_value all = IR_ONE;
    ir_value any = inputs.count ? IR_ZERO : node_state_of(s, node)->fires;
    for (size_t i = 0; i < inputs.count; i++) {
        const edge_state *input = edge_state_of(s, inputs.items[i]);
        const ir_value met = ir_read(code, input->met);
        all = ir_where(code, all,
                       ir_or(code, met, machinations_is_excused(s, node, inputs.items[i])));
        any = ir_or(code, any, met);
    }
    return ir_where(code, all, any);
}

static void note_triggers(stage *s, size_t node) {
    ir *code = s->code;
    const index_list out = s->rules->nodes[node].out;
    const node_state *state = node_state_of(s, node);
    const ir_value satisfied = node_of(s, node)->has_triggers ? is_satisfied(s, node) : IR_ZERO;
    for (size_t i = 0; i < out.count; i++) {
        const diagram_edge *link = edge_of(s, out.items[i]);
        ir_value holds = satisfied;
        if (link->effect == EFFECT_REVERSE_TRIGGER)
            holds = ir_read(code, state->fell_short);
        else if (link->effect != EFFECT_TRIGGER)
            continue;
        else if (link->filter && state->free[__builtin_ctz(node_of(s, node)->colours)])
            holds = ir_positive(code, ir_read(code, state->incoming[link->filter]));
        machinations_trigger(
            s, out.items[i],
            machinations_is_on(s, geevo_edge(out.items[i]), ir_truth(code, holds)));
    }
}

static bool has_condition(const stage *s, size_t node) {
    const index_list controls = node_of(s, node)->controls;
    for (size_t i = 0; i < controls.count; i++)
        if (edge_of(s, controls.items[i])->effect == EFFECT_ACTIVATE)
            return true;
    return s->rules->nodes[node].open.when != NULL;
}

static void test_end(stage *s, size_t node) {
    const ir_value holds =
        has_condition(s, node) ? machinations_is_on(s, geevo_node(node), s->running) : IR_ZERO;
    stage_end(s, node, ir_or(s->code, holds, node_state_of(s, node)->fires));
}

static void end_step(stage *s) {
    const rules *ruleset = s->rules;
    for (size_t node = 0; node < ruleset->node_count; node++) {
        note_triggers(s, node);
        machinations_enter_delay(s, node);
    }
    for (size_t node = 0; node < ruleset->node_count; node++)
        if (s->elements[node].by_colour)
            machinations_commit_stock(s, node);
    machinations_derive(s, false);
    for (size_t node = 0; node < ruleset->node_count; node++)
        if (ruleset->nodes[node].kind == KIND_END)
            test_end(s, node);
}

static void step(stage *s) {
    begin_step(s);
    leave_delays(s);
    for (size_t i = 0; i < s->rules->order.count && !s->code->failed; i++)
        take_turn(s, s->rules->order.items[i]);
    end_step(s);
}

const timing MACHINATIONS_TIMING = {start, step, machinations_set};
