/* Finds the command that the first argument names, and runs it. */
#include "geevo/cli/command.h"
#include "geevo/cli/help.h"
#include "geevo/cli/print.h"
#include "sim/base/nearest.h"

#include <stdio.h>
#include <string.h>

static cli_status show_help(cli_call *call) {
    text_buffer help = {0};
    help_for_program(CLI_COMMANDS, &help);
    if (call->files.count)
        cli_print_buffer(call, &help);
    else
        (void)fputs(text_of(&help), stderr);
    text_free(&help);
    return call->files.count ? CLI_DONE : CLI_BAD;
}

static cli_status refuse_command(cli_call *call, const char *name) {
    nearest search = {.wanted = name};
    for (const cli_command *const *command = CLI_COMMANDS; *command; command++)
        if (nearest_distance(name, (*command)->name) <= strlen((*command)->name) / 2)
            nearest_offer(&search, (*command)->name);
    text_buffer hint = {0};
    nearest_hint(&search, &hint);
    (void)cli_error(call, "'%s' is not a command%s", name,
                    search.count ? text_of(&hint)
                                 : "; the command comes first, and 'geevo --help' lists them");
    text_free(&hint);
    return CLI_BAD;
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static cli_status run_without_command(cli_call *call) {
    const cli_list words = call->files;
    if (!words.count ||
        (asks_for_help(words.items[0]) && (words.count == 1 || asks_for_help(words.items[1]))))
        return show_help(call);
    if (strcmp(words.items[0], "--version") == 0) {
        cli_print_line(call, "geevo %s", geevo_version());
        return CLI_DONE;
    }
    return refuse_command(call, words.items[asks_for_help(words.items[0])]);
}

int main(int argc, const char *argv[]) {
    static const cli_command program = {.max_files = CLI_ANY_NUMBER, .run = run_without_command};
    const size_t count = argc > 0 ? (size_t)argc : 1;
    const cli_command *command = count > 1 ? cli_find_command(argv[1]) : NULL;
    if (command)
        return (int)cli_run(command, (cli_list){argv + 2, count - 2});
    command = count > 2 && asks_for_help(argv[1]) ? cli_find_command(argv[2]) : NULL;
    if (command)
        return (int)cli_run(command, (cli_list){CLI_CHOICES("--help"), 1});
    /* Whatever follows is then a plain word. */
    argv[0] = "--";
    return (int)cli_run(&program, (cli_list){argv, count});
}
