/* From the files of a command line to economies and scenarios. Failures are in the call's log. */
#ifndef GEEVO_CLI_LOAD_H
#define GEEVO_CLI_LOAD_H

#include "geevo/cli/command.h"

#include <geevo/changes.h>

extern const cli_option OPTION_SET, OPTION_VALUES, OPTION_PRESS, OPTION_VARIANT, OPTION_PLAY;
extern const cli_option OPTION_NAME, OPTION_ACROSS;
/* For every command that reads a file; cli_run puts it on the log. */
extern const cli_option OPTION_ENCODING;
/* For the commands that make one file of one graph, which need be no economy. */
extern const cli_option OPTION_FORCE, OPTION_ONE_OUTPUT;

/* List the first to let users change values, or the second to let them add variants and say who
 * plays too. */
#define CLI_SET_OPTIONS &OPTION_ENCODING, &OPTION_SET, &OPTION_VALUES, &OPTION_PRESS
#define CLI_LOAD_OPTIONS CLI_SET_OPTIONS, &OPTION_NAME, &OPTION_VARIANT, &OPTION_PLAY

/* What a caller of the library has given in place of the file that this very word names; all NULL
 * for nothing. */
geevo_argument cli_stand_in(const cli_call *call, const char *word);
/* Keeps a copy of what the command has made, if such a caller is to get it. Unless `file` is
 * NULL, the copy is called so. */
bool cli_keep_economy(cli_call *call, const geevo_economy *economy, const char *file);
/* Reads a file, or standard input for "-". The caller destroys it. */
geevo_economy *cli_read_economy(cli_call *call, const char *path);
/* The same for standard input, with the messages in another log. */
geevo_economy *cli_read_piped_economy(cli_call *call, geevo_log *log);
/* The same for the bytes of a sheet, which the call owns. `path` is one of the call's words, and
 * may be asked for again even if it is a pipe. */
bool cli_sheet(cli_call *call, const char *path, geevo_sheet *given);

/* CLI_LOAD_OPTIONS, for the library. */
bool cli_changes(cli_call *call, geevo_changes *changes);

/* All of the call's files, with CLI_LOAD_OPTIONS applied: member i is file i, and the variants
 * follow. Warnings are printed at once. The call owns it. */
geevo_scenario *cli_load_scenario(cli_call *call);
/* The same for other files than the call's, such as one at a time. The caller destroys it. */
geevo_scenario *cli_load_files(cli_call *call, cli_list files);

#endif
