/* What a block of runs costs: the memory of its lanes, and which inputs may differ in it. */
#include "sim/compile/ir/passes.h"

#include <stdlib.h>

/* Each pass follows the inputs through one more step. After this many, none counts as free. */
enum { MAX_PASSES = 32 };

typedef struct input_flow {
    const ir *code;
    const ir_liveness *live;
    const bool *is_random;         /* per variable, then per op */
    input_set *variables, *values; /* the inputs that each depends on */
    input_set costly;
} input_flow;

/* Letting an input differ between lanes costs nothing only where it is whole, meets values that
 * differ already, and reaches neither a draw nor an index. */
static input_set costly_in(const input_flow *flow, size_t at) {
    const ir_op *op = &flow->code->ops.items[at];
    if (op->code == OP_INPUT)
        return op->known.whole ? 0 : flow->values[at];
    if (op->code == OP_CELL || op->code == OP_SET_CELL)
        return flow->values[op->a];
    const bool is_random = flow->is_random[flow->code->variables.count + at];
    return op_is_draw(op->code) || op_is_boundary(op->code) || !is_random ? flow->values[at] : 0;
}

/* Returns whether an input has reached another variable. */
static bool spread_inputs(input_flow *flow) {
    bool has_spread = false;
    for (size_t i = 0; i < flow->code->ops.count; i++) {
        const ir_op *op = &flow->code->ops.items[i];
        if (!flow->live->ops[i])
            continue;
        input_set inputs = flow->values[op->a] | flow->values[op->b] | flow->values[op->c];
        if (op->code == OP_INPUT)
            inputs = input_set_of(op->ref);
        if (op->code == OP_LOAD || op->code == OP_CELL)
            inputs |= flow->variables[op->ref];
        if (op->code == OP_STORE || op->code == OP_SET_CELL) {
            has_spread |= (inputs & ~flow->variables[op->ref]) != 0;
            flow->variables[op->ref] |= inputs;
        }
        flow->values[i] = inputs;
        flow->costly |= costly_in(flow, i);
    }
    return has_spread;
}

static input_set find_free_inputs(input_flow *flow) {
    for (int pass = 0; pass < MAX_PASSES; pass++)
        if (!spread_inputs(flow))
            return ~flow->costly;
    return 0;
}

bool ir_find_lane_needs(const ir *code, const ir_liveness *live, const bool *is_random,
                        lane_needs *needs) {
    const size_t count = code->variables.count;
    *needs = (lane_needs){0};
    for (size_t i = 0; i < count; i++)
        if (is_random[i] && live->variables[i])
            needs->bytes += code->variables.items[i].known.whole ? sizeof(int32_t) : sizeof(double);
    if (!code->program->input_count)
        return true;
    input_set *sets = memory_zeroed(count + code->ops.count, sizeof *sets);
    if (sets)
        needs->free_inputs =
            find_free_inputs(&(input_flow){code, live, is_random, sets, sets + count, 0});
    free(sets);
    return sets != NULL;
}
