/* One member of a scenario while it is compiled: what every timing has in common, and what
 * measures and results read. */
#ifndef SIM_COMPILE_STAGE_H
#define SIM_COMPILE_STAGE_H

#include "sim/compile/ir/ir.h"

/* The formulas that an element can have. */
typedef enum formula_role {
    ROLE_VALUE, /* an edge's weight, or a register's formula */
    ROLE_WHEN,
    ROLE_EVERY,
    ROLE_DELAY,
    ROLE_INITIAL,
    ROLE_CAPACITY,
    ROLE_REPEAT,
    ROLE_PRESS,
    ROLE_ROLL,
    ROLE_COOLDOWN,
    ROLE_DURATION,
    ROLE_LASTS,
    ROLE_COUNT,
} formula_role;

typedef struct element_state {
    ir_var kept[QUANTITY_COUNT]; /* 0 for a count that nobody asked for */
    ir_var readings[ROLE_COUNT]; /* how often a random formula has been read in this step */
    ir_var misses;               /* edge out of a gate */
    ir_var early_arrival;        /* delay: see stage_note_delay */
    ir_var ended_run;            /* end node: it stopped the run */
    ir_var undefined;            /* register of a diagram: its formula has no value just now */
    const ir_var *by_colour;     /* node of a diagram: its amount of each colour */
    uint32_t table;              /* its number + 1 */
    bool is_open;                /* parameter or table: it depends on an input */
    ir_value value;              /* of such a parameter, if it is derived, in that `reading` */
    size_t reading;
} element_state;

typedef struct stage stage;

/* A front end: it writes the code for step 0, for one step, and for giving the node `target` an
 * amount between steps. That last runs in one lane only, so its ifs are true branches. */
typedef struct timing {
    void (*start)(stage *s);
    void (*step)(stage *s);
    void (*set)(stage *s, ir_value target, ir_value amount);
} timing;

extern const timing IMMEDIATE_TIMING, MACHINATIONS_TIMING;

struct stage {
    ir *code;
    const scenario_member *member;
    size_t index; /* of the member */
    const rules *rules;
    const ir_value *knob_values;
    element_state *elements; /* per node, then per edge */
    /* Both are 0 unless the timing's start makes them, for an economy that can end. */
    ir_var ended, last_step;
    ir_value running;  /* within a step: the run had not ended before it */
    bool looks_beyond; /* as in compile_request */
    struct immediate_state *immediate;
    struct machinations_state *machinations;
    LIST(ir_var) counters;
    arena memory;
};

/* Which counts to keep beside the amounts. */
typedef enum ledger_detail { LEDGER_NONE, LEDGER_SPILLED_AND_FIRED, LEDGER_ALL } ledger_detail;

void stage_init(stage *s, ir *code, const scenario_member *member, const ir_value *knob_values,
                ledger_detail detail);
void stage_find_open(const stage *s);
void stage_free(stage *s);
void stage_start(stage *s);
void stage_step(stage *s);
void stage_set(stage *s, ir_value target, ir_value amount);
/* Makes `ended` and `last_step`, if need be. */
void stage_declare_end(stage *s);
/* The end node stops the run after this step where `holds` is 1. */
void stage_end(const stage *s, size_t node, ir_value holds);

static inline element_state *stage_element(const stage *s, geevo_element element) {
    return &s->elements[member_slot(s->member, element)];
}

static inline ir_var stage_amount(const stage *s, size_t node) {
    return s->elements[node].kept[GEEVO_AMOUNT];
}

static inline void stage_count(const stage *s, geevo_element element, geevo_quantity quantity,
                               ir_value amount) {
    ir_add_to(s->code, stage_element(s, element)->kept[quantity], amount);
}

/* Zeroed memory that lasts as long as the stage; NULL marks the code as failed. */
void *stage_take(stage *s, size_t count, size_t item_size);

/* A variable that a step reads as an earlier one left it must come from one of these two, or saved
 * runs would lose it; ir_find_undeclared checks that. An element has a role once in each colour. */
typedef struct state_spec {
    geevo_element element;
    state_role role;
    unsigned colour;
    bool is_signed;
    size_t cells;         /* above 0 for an array */
    ir_var start, length; /* of an array, as in ir_variable */
} state_spec;

ir_var stage_declare(const stage *s, state_spec spec);

/* The usual case: one number that is never negative. */
static inline ir_var stage_state(const stage *s, geevo_element element, state_role role) {
    return stage_declare(s, (state_spec){.element = element, .role = role});
}

/* The steps that a delay line must span, for delays of up to `longest`. Longer ones are cut to
 * that, which still lets nothing arrive within the program's steps. */
size_t stage_delay_span(const stage *s, double longest);
/* Notes when `amount` would arrive if its delay is cut, as no saved run may go on that far. */
void stage_note_delay(const stage *s, geevo_element element, ir_value amount, ir_value delay,
                      size_t span);

/* Makes `*counter`, if need be, as a variable that is 0 again when a step begins. */
ir_var stage_counter(stage *s, ir_var *counter);

/* A parameter's value or an edge's plain weight: a constant, or an input of the program. */
ir_value stage_number(const stage *s, geevo_element element);
/* The input of the program that a pool's datum is; IR_ZERO if it is none. stage_read gives it. */
ir_value stage_open_datum(const stage *s, size_t pool, pool_datum which);
/* Whether ROLE_INITIAL is to be read; its formula may then still be NULL. */
bool stage_has_initial(const stage *s, size_t node);
/* What a name stands for in a formula. */
ir_value stage_node_value(const stage *s, size_t node);
/* The same, counting one colour of a diagram; colour 0 stands for all. */
ir_value stage_colour_value(const stage *s, size_t node, unsigned colour);
/* Stops the runs in which `active` holds and the node has no value to be read. */
void stage_require_value(const stage *s, size_t node, ir_value active);
ir_value stage_parameter(const stage *s, size_t node);
ir_value stage_lookup(const stage *s, size_t table, ir_value index);
/* The site of the draws that decide what goes along an edge. */
uint32_t stage_edge_site(const stage *s, size_t edge);
/* Returns `truth`, which a draw of the element decides where `active` holds, and lets the engine
 * notice if it never comes out one way. */
ir_value stage_outcome(const stage *s, geevo_element element, ir_value truth, ir_value active);
/* Reads one of an element's formulas; see emit_formula for `active`. */
ir_value stage_read(stage *s, geevo_element element, formula_role role, const formula *tree,
                    ir_value active);

#endif
