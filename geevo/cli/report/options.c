/* The options --report and --plot, and what is checked of their paths before the work. */
#include "geevo/cli/load.h"
#include "geevo/cli/output.h"
#include "geevo/cli/report/report.h"
#include "sim/base/path.h"

#include <string.h>

const cli_option OPTION_REPORT = {.name = "report",
                                  .kind = CLI_PATH,
                                  .value = "OUT.html",
                                  .help = "also write the results as a page to hand round"};

const cli_option OPTION_PLOT = {
    .name = "plot", .kind = CLI_PATH, .value = "OUT.svg", .help = "also draw the results"};

const cli_option OPTION_SHOW = {.name = "show",
                                .kind = CLI_TEXT,
                                .value = "NAME,...",
                                .help = "chart only these pools, drains and registers",
                                .repeats = true};

const cli_option OPTION_LOG = {.name = "log", .help = "give charts a logarithmic scale"};

/* A name such as mage.graphml is most likely an input, typed where the output belongs. */
bool report_check_output(cli_call *call, const char *output, const char *extension, size_t count) {
    const char *dot = path_extension(output);
    const bool is_page = strcmp(extension, ".html") == 0;
    if (count > 1 && !cli_is_folder(output))
        return cli_error(call, "%zu %s need a folder; end '%s' with a slash", count,
                         is_page ? "reports" : "plots", output);
    if (*dot && !cli_is_folder(output) && !text_same(dot, extension) &&
        !(is_page && text_same(dot, ".htm")))
        return cli_error(call, "cannot write %s as '%s'; end the name in %s",
                         is_page ? "a report" : "a plot", output, extension);
    return cli_check_named_output(call, output, extension, count);
}

static bool check_option(cli_call *call, const cli_option *option, const char *extension,
                         size_t count) {
    const char *output = cli_text(call, option);
    if (output && cli_is_standard_stream(output))
        return cli_error(call, "--%s needs a file, since the results go to standard output",
                         option->name);
    return !output || report_check_output(call, output, extension, count);
}

bool report_check(cli_call *call, size_t count) {
    if (!report_is_wanted(call) && !call->host->is_library &&
        (cli_given(call, &OPTION_SHOW) || cli_given(call, &OPTION_LOG)))
        log_warning(call->log, NOWHERE,
                    "--show and --log have no effect without a plot or a report");
    if (cli_given(call, &OPTION_PLOT) && cli_given(call, &OPTION_ACROSS))
        return cli_error(call, "--plot draws one situation; choose it with --set, or write a page");
    return check_option(call, &OPTION_REPORT, ".html", count) &&
           check_option(call, &OPTION_PLOT, ".svg", count);
}

bool report_is_wanted(const cli_call *call) {
    return cli_given(call, &OPTION_REPORT) || cli_given(call, &OPTION_PLOT);
}
