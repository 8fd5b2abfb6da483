/* --report and --plot, for the commands that list them. Failures are in the call's log. */
#ifndef GEEVO_CLI_REPORT_REPORT_H
#define GEEVO_CLI_REPORT_REPORT_H

#include "geevo/cli/command.h"

#include <geevo/report.h>

extern const cli_option OPTION_REPORT, OPTION_PLOT, OPTION_SHOW, OPTION_LOG;
#define CLI_CHART_OPTIONS &OPTION_SHOW, &OPTION_LOG

/* Call before the work. Refuses a wrong extension or a place that cannot be written. With a
 * `count` above 1, as for `balance --each`, both must name folders. */
bool report_check(cli_call *call, size_t count);
bool report_check_output(cli_call *call, const char *output, const char *extension, size_t count);
/* Whether either option was given. */
bool report_is_wanted(const cli_call *call);
/* Writes the files that the two options ask for, if any. */
bool cli_write_report(cli_call *call, geevo_outcome *outcome);
typedef const char *text_maker(geevo_outcome *, const geevo_page_options *, geevo_log *);
/* The page or the plot, as the call's options ask for it. */
const char *cli_make_text(cli_call *call, geevo_outcome *outcome, text_maker *make, geevo_log *log);
/* `output` is a file, "-", or a folder in which the file is named after the first economy. */
bool cli_write_page(cli_call *call, geevo_outcome *outcome, const char *output);

/* Whether standard output is a UTF-8 terminal whose user has not asked for plain text. */
bool sparklines_are_shown(void);

#endif
