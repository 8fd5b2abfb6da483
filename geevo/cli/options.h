/* The options that commands have in common. A command lists those that make sense for it. */
#ifndef GEEVO_CLI_OPTIONS_H
#define GEEVO_CLI_OPTIONS_H

#include "geevo/cli/command.h"

#include <geevo/outcome.h>

/* Read into the fields of cli_call. `--seed random` draws a seed and reports it. */
extern const cli_option OPTION_SEED, OPTION_THREADS, OPTION_FORMAT;
/* Read by the functions below. */
extern const cli_option OPTION_STEPS, OPTION_RUNS, OPTION_PRECISION, OPTION_EXACT,
    OPTION_MAX_STATES, OPTION_BY;
#define CLI_EXACT_OPTIONS &OPTION_EXACT, &OPTION_MAX_STATES
/* Read by the command itself. */
extern const cli_option OPTION_MEASURE, OPTION_TOLERANCE, OPTION_VARY, OPTION_LOCK, OPTION_EFFORT;
/* Every command has these. */
extern const cli_option OPTION_OPTIONS, OPTION_QUIET, OPTION_HELP;

/* --format, whose choices are in the order of cli_format. */
cli_format cli_format_option(const cli_call *call);
/* For each economy that is read. False if --steps is a time that does not fit its steps. */
bool cli_take_step_length(cli_call *call, const geevo_economy *economy);
/* --steps, or GEEVO_DEFAULT_STEPS. It may be a time, so read the economies first. */
int64_t cli_steps(const cli_call *call);
/* --measure, --by, --steps, --seed, --threads, --runs, --precision, --exact and --max-states. */
geevo_measure_options cli_measure_options(const cli_call *call);

#endif
