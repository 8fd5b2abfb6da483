/* geevo studio: hands over to the program geevo-studio. */
#include "geevo/cli/commands/studio.h"

#include "geevo/cli/load.h"
#include "io/process/locate.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

const cli_option STUDIO_PORT = {.name = "port",
                                .kind = CLI_WHOLE,
                                .value = "N",
                                .max = UINT16_MAX,
                                .help = "the port on 127.0.0.1 (default: any that is free)"};
const cli_option STUDIO_NO_BROWSER = {
    .name = "no-browser", .kind = CLI_FLAG, .help = "only print the address"};

static cli_status run(cli_call *call) {
    text_buffer path = {0};
    char **words = arena_take(&call->memory, call->words.count + 2, sizeof *words);
    bool ok = !call->host->is_library || cli_error(call, "only the program starts the studio");
    ok = ok && ((words && process_locate("geevo-studio", &path)) || log_no_memory(call->log));
    for (size_t i = 0; ok && i <= call->words.count; i++)
        ok =
            (words[i] = arena_text(&call->memory, i ? call->words.items[i - 1] : text_of(&path))) ||
            log_no_memory(call->log);
    if (ok && execv(words[0], words) != 0)
        (void)cli_error(
            call,
            "cannot start %s: %s; it is built where libmicrohttpd and CodeMirror are installed",
            words[0], strerror(errno));
    text_free(&path);
    return CLI_BAD;
}

const cli_command studio_command = {
    .name = "studio",
    .summary = "draw, play and balance economies in a browser",
    .operands = "[FILE...]",
    .description = "Serves a page on this machine, prints its address and opens it. A FILE is an "
                   "economy or a study file; without one it offers the examples and a new economy. "
                   "It works in the folder that it is started in, until Ctrl-C.",
    .max_files = CLI_ANY_NUMBER,
    .options = CLI_OPTIONS(&STUDIO_PORT, &STUDIO_NO_BROWSER, &OPTION_ENCODING),
    .examples = CLI_EXAMPLES(
        {"Start from an example, or from nothing", "geevo studio"},
        {"Put the mage beside the archer", "geevo studio mage.graphml archer.graphml"}),
    .run = run};
