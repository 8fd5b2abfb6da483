/* The options of the balance command. */
#ifndef GEEVO_CLI_BALANCE_OPTIONS_H
#define GEEVO_CLI_BALANCE_OPTIONS_H

#include "geevo/cli/command.h"

#include <geevo/balance.h>

extern const cli_option BALANCE_GOAL, BALANCE_OUTPUT, BALANCE_VARY, BALANCE_LOCK,
    BALANCE_MAX_CHANGES, BALANCE_ALTERNATIVES, BALANCE_EACH, BALANCE_METHOD, BALANCE_EFFORT,
    BALANCE_EVALUATIONS, BALANCE_TIME_LIMIT, BALANCE_CHECK_RUNS, BALANCE_POPULATION, BALANCE_RUNS,
    BALANCE_GENERATIONS, BALANCE_FITNESS, BALANCE_FITNESS_COMMAND, BALANCE_FITNESS_TIMEOUT,
    BALANCE_MEASURE, BALANCE_HISTORY;

/* Refuses options that do not go together. */
bool balance_check_options(cli_call *call);
/* All but the fitness function. */
geevo_balance_options balance_read_options(const cli_call *call);

#endif
