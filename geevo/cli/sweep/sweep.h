/* The parts of geevo sweep, which geevo-mpi shares. Failures are in the call's log. */
#ifndef GEEVO_CLI_SWEEP_SWEEP_H
#define GEEVO_CLI_SWEEP_SWEEP_H

#include "geevo/cli/study/study.h"
#include "geevo/study/sweep/communicator.h"

extern const cli_command sweep_command;
extern const cli_option SWEEP_POINTS;

/* `processes` is NULL for one process alone. */
cli_status sweep_run(cli_call *call, const communicator *processes);

/* The context of sweep_print_rows and sweep_monitor. */
typedef struct sweep_printer {
    cli_call *call;
    bool has_header, has_progress;
} sweep_printer;

/* Settles the call's format; for --join, that of the shards. */
bool sweep_choose_format(cli_call *call, bool may_be_table);
bool sweep_take_shards_format(cli_call *call);
/* Fills in where the rows go, and reserves their files. */
bool sweep_choose_output(cli_call *call, geevo_sweep_options *options);

/* To standard output, as they are or as a table. */
geevo_rows_writer sweep_print_rows;
/* As the host's monitor, but first prints what the log holds, such as where a sweep is resumed. */
geevo_monitor sweep_monitor;

#endif
