/* The command `convert`. Its outcome has nothing but the file. */
#ifndef GEEVO_CONVERT_CONVERT_H
#define GEEVO_CONVERT_CONVERT_H

#include "io/format/format.h"

#include <geevo/convert.h>

/* The format that the options ask for; if they name none, that of `path`. */
const file_format *convert_choose_format(const geevo_convert_options *options, const char *path,
                                         geevo_log *log);

/* A copy with the options' changes, as it is to be written. */
geevo_economy *convert_accept(const geevo_economy *economy, const geevo_convert_options *options,
                              const file_format *format, geevo_log *log);
/* Its file is still empty. */
geevo_outcome *convert_outcome_create(const file_format *format, geevo_log *log);

#endif
