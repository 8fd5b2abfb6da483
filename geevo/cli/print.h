/* Results to standard output, messages to standard error. A write that fails is reported once
 * and makes the exit status 2, so commands need not check; a long one may watch call->failed. */
#ifndef GEEVO_CLI_PRINT_H
#define GEEVO_CLI_PRINT_H

#include "geevo/cli/command.h"
#include "io/table/table.h"
#include "sim/base/text.h"

#include <geevo/outcome.h>

/* One line; its end is added. Users' text in it is made harmless. */
void cli_print_line(cli_call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));
void cli_print_blank_line(cli_call *call);
/* As CSV under --format csv, otherwise aligned. */
void cli_print_table(cli_call *call, const table *grid);
/* A blank line, the title unless it is NULL, and the table; nothing if that has no rows. Frees it.
 */
void cli_print_section(cli_call *call, const char *title, table *grid);
/* As JSON or CSV, whichever --format says. */
void cli_print_outcome(cli_call *call, geevo_outcome *outcome);
/* Who played, unless only default players did: a line, or beside data a note. */
void cli_print_players(cli_call *call, const geevo_outcome *outcome);
/* As they are. */
void cli_print_buffer(cli_call *call, const text_buffer *buffer);
void cli_print_and_free(cli_call *call, text_buffer *buffer);
void cli_print_bytes(cli_call *call, const char *bytes, size_t length);

/* Prints the call's log as `file:line: error: text`, and clears it. --quiet leaves only errors. */
void cli_print_log(cli_call *call);

#endif
