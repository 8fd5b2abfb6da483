/* The command that reproduces a report. */
#include "geevo/cli/report/showing.h"

#include "io/shell/word.h"

#include <inttypes.h>
#include <string.h>

/* How many words the option takes up at this place: 0 if it is not there. */
static size_t option_length(const char *word, const char *option) {
    const size_t length = strlen(option);
    if (strncmp(word, option, length) != 0)
        return 0;
    return word[length] == '=' ? 1 : word[length] ? 0 : 2;
}

/* The seed is written as drawn. Threads change no result, so they change no page either. */
const char *showing_command_line(cli_call *call) {
    text_buffer line = {0};
    text_format(&line, "geevo %s", call->command->name);
    bool are_options = true;
    for (size_t i = 0; i < call->words.count;) {
        const char *word = call->words.items[i];
        are_options &= strcmp(word, "--") != 0;
        const size_t seed = are_options ? option_length(word, "--seed") : 0;
        const size_t threads = are_options ? option_length(word, "--threads") : 0;
        if (seed)
            text_format(&line, " --seed %" PRIu64, call->seed);
        else if (!threads)
            shell_add_word(&line, word);
        i += seed + threads ? seed + threads : 1;
    }
    const char *kept = line.failed ? NULL : arena_text(&call->memory, text_of(&line));
    text_free(&line);
    return kept;
}
