/* The engine runs a gate whose chances are all zero, but no file may have one, so neither may a
 * point of a study. */
#ifndef GEEVO_STUDY_GATES_H
#define GEEVO_STUDY_GATES_H

#include "geevo/study/axis.h"

/* A gate that has no chance but those that are varied. */
typedef struct varied_gate {
    geevo_message refusal;
    size_t *axes, axis_count;
    struct varied_gate *next;
} varied_gate;

/* All zeros is empty. */
typedef struct varied_gates {
    varied_gate *first;
    arena memory;
} varied_gates;

/* False when memory runs out. Free them in any case. */
bool varied_gates_find(const geevo_scenario *scenario, const axis *axes, size_t axis_count,
                       varied_gates *found);
void varied_gates_free(varied_gates *gates);
/* Why `point`, which has a value per axis, is no economy; or NULL. */
const geevo_message *varied_gates_refusal(const varied_gates *gates, const double *point);

#endif
