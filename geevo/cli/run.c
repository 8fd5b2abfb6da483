/* What happens around every command: the common options are read, and all is freed. */
#include "geevo/cli/command.h"

#include "geevo/cli/guard.h"
#include "geevo/cli/help.h"
#include "geevo/cli/load.h"
#include "geevo/cli/options.h"
#include "geevo/cli/parse.h"
#include "geevo/cli/print.h"
#include "io/graphviz/graphviz.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

const cli_command *cli_find_command(const char *name) {
    const cli_command *const *command = CLI_COMMANDS;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

static bool draw_seed(cli_call *call) {
    uint32_t seed = 0;
    if (getentropy(&seed, sizeof seed) != 0)
        return cli_error(call, "cannot draw a seed: %s", strerror(errno));
    call->seed = seed;
    /* Even under --quiet, as nothing else can bring the result back. */
    const char *text = arena_format(&call->memory, "--seed %" PRIu64 " repeats this", call->seed);
    if (text)
        call->host->tell(call, &(geevo_message){GEEVO_NOTE, NULL, 0, text});
    return text || log_no_memory(call->log);
}

static bool read_common_options(cli_call *call) {
    call->format = call->host->is_library ? CLI_JSON : cli_format_option(call);
    call->quiet = cli_given(call, &OPTION_QUIET);
    call->threads = (unsigned)cli_whole(call, &OPTION_THREADS);
    call->seed = cli_text(call, &OPTION_SEED) ? cli_whole(call, &OPTION_SEED) : 1;
    const char *encoding = cli_text(call, &OPTION_ENCODING);
    return (!encoding || geevo_log_set_encoding(call->log, encoding)) &&
           (cli_choice(call, &OPTION_SEED) == GEEVO_NONE || draw_seed(call));
}

static cli_status parse_and_run(cli_call *call) {
    if (!cli_parse(call))
        return CLI_BAD;
    if (cli_given(call, &OPTION_HELP)) {
        text_buffer help = {0};
        help_for_command(call->command, &help);
        cli_print_buffer(call, &help);
        text_free(&help);
        return CLI_DONE;
    }
    return read_common_options(call) && guard_start(call) ? call->command->run(call) : CLI_BAD;
}

cli_status cli_perform(cli_call *call) {
    log_spell_options(call->log, "--");
    geevo_log_set_monitor(call->log, call->host->monitor, call);
    graphviz_begin_jobs();
    const cli_status status = parse_and_run(call);
    graphviz_end_jobs();
    return status;
}

void cli_call_free(cli_call *call) {
    geevo_outcome_destroy(call->outcome);
    for (size_t i = 0; i < COUNT_OF(call->scenarios); i++)
        geevo_scenario_destroy(call->scenarios[i]);
    for (size_t i = 0; i < call->made.count; i++)
        geevo_economy_destroy(call->made.items[i]);
    free((void *)call->made.items);
    guard_free(call);
    geevo_log_destroy(call->log);
    geevo_log_destroy(call->warnings);
    option_words_free(&call->line);
    arena_free(&call->memory);
}
