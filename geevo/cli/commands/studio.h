/* For geevo-studio, which takes the same options. */
#ifndef GEEVO_CLI_COMMANDS_STUDIO_H
#define GEEVO_CLI_COMMANDS_STUDIO_H

#include "geevo/cli/command.h"

extern const cli_option STUDIO_PORT, STUDIO_NO_BROWSER;
extern const cli_command studio_command;

#endif
