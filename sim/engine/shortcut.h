/* Operations that a 0 or a 1 reduces to a copy. This is how a node that rests costs nothing. */
#ifndef SIM_ENGINE_SHORTCUT_H
#define SIM_ENGINE_SHORTCUT_H

#include "sim/compile/ops.h"

#include <stdint.h>

typedef enum shortcut { SAME_AS_A, SAME_AS_B, SAME_AS_C, SAME_AS_ZERO, NO_SHORTCUT } shortcut;

/* An operand that is not known is NaN. */
static inline shortcut shortcut_of(opcode code, double a, double b, double c) {
    switch (code) {
    case OP_COPY: return SAME_AS_A;
    case OP_ADD:
    case OP_ADD_SNAPPED: return b == 0 ? SAME_AS_A : a == 0 ? SAME_AS_B : NO_SHORTCUT;
    case OP_SUBTRACT:
    case OP_SUBTRACT_SNAPPED: return b == 0 ? SAME_AS_A : NO_SHORTCUT;
    case OP_ADD_TIMES:
    case OP_SUBTRACT_TIMES: return b == 0 || c == 0 ? SAME_AS_A : NO_SHORTCUT;
    case OP_MULTIPLY:
        if (a == 0 || b == 0)
            return SAME_AS_ZERO;
        return a == 1 ? SAME_AS_B : b == 1 ? SAME_AS_A : NO_SHORTCUT;
    case OP_SELECT: return isnan(a) ? NO_SHORTCUT : a != 0 ? SAME_AS_B : SAME_AS_C;
    default: return NO_SHORTCUT;
    }
}

/* Of slots or terms, where number 0 is the constant 0. */
static inline uint32_t shortcut_operand(shortcut same, uint32_t a, uint32_t b, uint32_t c) {
    return same == SAME_AS_A ? a : same == SAME_AS_B ? b : same == SAME_AS_C ? c : 0;
}

#endif
