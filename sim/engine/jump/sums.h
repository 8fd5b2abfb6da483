/* Jumping over steps in which only sums grow. Intervals prove that nothing else happens in them,
 * and the sums get the very digits that single steps would give. */
#ifndef SIM_ENGINE_JUMP_SUMS_H
#define SIM_ENGINE_JUMP_SUMS_H

#include "sim/engine/jump/residual.h"

/* What a term is in all the steps of a jump. */
typedef struct term_course {
    interval values;
    /* It is this term, or with `is_sum` that plus a constant; or it is neither, and this is 0. */
    uint32_t from;
    bool is_sum, is_snapped;
    double added;
} term_course;

typedef struct addition {
    double *sum;
    double added;
    bool is_snapped;
} addition;

/* Working memory. All zeros is empty. */
typedef struct jump_proof {
    LIST(term_course) courses;
    LIST(addition) additions; /* of one step, in order */
} jump_proof;

void jump_proof_free(jump_proof *proof);
/* Takes that many steps, at least 2, and returns the work, as a count of terms; or none, and 0. */
double jump_over_sums(jump_proof *proof, residual *r, machine *m, int64_t steps);

#endif
