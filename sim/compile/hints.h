/* Tells the engine where it can save work. The instructions stay, so a search's effort does too. */
#ifndef SIM_COMPILE_HINTS_H
#define SIM_COMPILE_HINTS_H

#include "sim/compile/program.h"

/* Sets `kept_in` and `tabulates`. False when memory runs out. */
bool hints_add(geevo_program *program);

#endif
