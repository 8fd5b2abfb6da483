/* For commands that take a while: a line that shows how far they are, and Ctrl-C. */
#ifndef GEEVO_CLI_TERMINAL_PROGRESS_H
#define GEEVO_CLI_TERMINAL_PROGRESS_H

#include "geevo/cli/command.h"

/* The monitor of a call's log, with the call as its context. It cancels once cli_interrupted. On a
 * terminal, unless --quiet, it shows the progress and the time that is left, ten times a second. */
bool cli_monitor(void *context, const geevo_progress *progress);
/* Takes that line away, as whatever print.h prints does. */
void cli_progress_clear(void);

/* Lets the signals that end the process act on the calling thread, whichever they arrive on. Other
 * libraries start threads, and only this one holds signals back while it has a temporary file. */
void cli_route_signals(void);
/* These two are a cli_host's. A second Ctrl-C ends the process in any mode. */
void cli_take_interrupts(cli_interrupts mode);
bool cli_interrupted(const cli_call *call);

#endif
