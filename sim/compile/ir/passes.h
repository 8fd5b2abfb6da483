/* What happens to the working form between the front end and the engine. */
#ifndef SIM_COMPILE_IR_PASSES_H
#define SIM_COMPILE_IR_PASSES_H

#include "sim/compile/ir/ir.h"

/* For the builder: the range of an operation other than a load or a cell, from its operands'. */
range ir_range_of(const geevo_program *program, const ir_op *op, range a, range b, range c);
/* For the builder: true and a value if `op` need not be computed; may make `op` cheaper. */
bool ir_fold(ir *code, ir_op *op, ir_value *same);
ir_value ir_append(ir *code, ir_op op);

static inline const pick_site *ir_site_of(const ir *code, const ir_op *pick) {
    return &code->program->picks.items[pick->ref];
}

/* The variables that are read after the run. */
typedef struct ir_roots {
    const ir_var *variables;
    size_t count;
    bool traps; /* whatever can fail counts as well */
} ir_roots;

typedef struct ir_liveness {
    bool *ops, *variables;
} ir_liveness;

/* What the roots depend on. */
bool ir_find_live(const ir *code, ir_roots roots, ir_liveness *live);
void ir_liveness_free(ir_liveness *live);

/* Per variable, whether a draw may reach it. The caller frees it; NULL when memory runs out. */
bool *ir_find_random(const ir *code);

/* Gives each variable the range of all that is ever stored in it. */
void ir_bound_variables(ir *code);

typedef struct ir_rebuilder {
    const ir *from;
    ir *to;
    ir_value *renamed; /* per op of `from` */
    void *context;
    LIST(bool) kept_ifs; /* of those that are open */
} ir_rebuilder;

/* Builds what stands for an op, and returns the last op that it has dealt with. */
typedef size_t ir_rewriter(ir_rebuilder *r, size_t at);

/* These two build an op as it was. */
size_t ir_rebuild_op(ir_rebuilder *r, size_t at);
void ir_rebuild_value(ir_rebuilder *r, size_t at);
/* `to` is newly made, and gets the same variables. `live` is per op, or NULL for all. */
void ir_rebuild(const ir *from, const bool *live, ir_rewriter *rewrite, void *context, ir *to);

/* Rebuilds the code, using what is known of its variables and dropping what no root needs. */
bool ir_optimise(ir *code, ir_roots roots);

/* Fills in the program's instructions and slots; `slots` gets the slot of each root. */
bool ir_lower(const ir *code, const ir_liveness *live, ir_roots roots, uint32_t *slots);

#endif
