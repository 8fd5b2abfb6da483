/* Writing economies with their sheets, past the guard. `output` is as in guard.h. */
#ifndef GEEVO_CLI_BUNDLE_H
#define GEEVO_CLI_BUNDLE_H

#include "geevo/cli/command.h"
#include "io/format/bundle.h"

/* Closes a rehearsal, and reserves its sheets. */
bool cli_reserve_sheets(cli_call *call, const char *output, bundle *all);
/* Closes the bundle and writes it. It is emptied if the call spares one of its files. */
bool cli_write_bundle(cli_call *call, const char *output, bundle *all, bool is_reserved);
/* `copy`, which may be NULL, gets the bytes of the economy's own file. */
bool cli_write_economy(cli_call *call, const char *output, const geevo_economy *economy,
                       const file_format *format, const char *path, text_buffer *copy);

#endif
