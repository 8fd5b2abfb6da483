#include "geevo/cli/parse.h"

#include "geevo/cli/options.h"
#include "sim/base/nearest.h"

#include <math.h>
#include <string.h>

const cli_option *cli_option_at(const cli_command *command, size_t index) {
    static const cli_option *const COMMON[] = {&OPTION_OPTIONS, &OPTION_QUIET, &OPTION_HELP};
    size_t own = 0;
    while (command->options && command->options[own])
        own++;
    if (index < own)
        return command->options[index];
    return index - own < COUNT_OF(COMMON) ? COMMON[index - own] : NULL;
}

static bool start_settings(cli_call *call) {
    size_t count = 0;
    while (cli_option_at(call->command, count))
        count++;
    call->settings = arena_take(&call->memory, count, sizeof *call->settings);
    if (!call->settings)
        return log_no_memory(call->log);
    for (; call->setting_count < count; call->setting_count++) {
        const cli_option *option = cli_option_at(call->command, call->setting_count);
        cli_setting *setting = &call->settings[call->setting_count];
        *setting = (cli_setting){.option = option, .number = NAN, .choice = GEEVO_NONE};
        setting->texts = arena_take(&call->memory, call->words.count + 1, sizeof(char *));
        if (!setting->texts)
            return log_no_memory(call->log);
        if (option->fallback && !cli_read_value(setting, option->fallback, call))
            return false;
    }
    return true;
}

static void report_unknown(cli_call *call, const char *typed) {
    nearest search = {.wanted = typed};
    for (size_t i = 0; i < call->setting_count; i++) {
        const char *name = arena_format(&call->memory, "--%s", call->settings[i].option->name);
        if (name && (nearest_distance(typed, name) <= strlen(typed) / 3 ||
                     strncmp(typed, name, strlen(typed)) == 0))
            nearest_offer(&search, name);
    }
    text_buffer hint = {0};
    nearest_hint(&search, &hint);
    if (!search.count && text_same(typed, "--across"))
        text_add(&hint, "; only balance, compare, simulate and report take situations");
    else if (!search.count)
        text_format(&hint, "; 'geevo %s --help' lists them", call->command->name);
    (void)cli_error(call, "%s has no option '%s'%s", call->command->name, typed, text_of(&hint));
    text_free(&hint);
}

static bool is_named(const cli_option *option, const char *typed) {
    if (typed[1] != '-')
        return typed[1] == option->letter;
    return strcmp(typed + 2, option->name) == 0 ||
           (option->alias && strcmp(typed + 2, option->alias) == 0);
}

static bool is_path(const void *command, const char *typed) {
    size_t i = 0;
    while (cli_option_at(command, i) && !is_named(cli_option_at(command, i), typed))
        i++;
    return cli_option_at(command, i) && cli_option_at(command, i)->kind == CLI_PATH;
}

/* Finds the option of "--name", "--name=value", "-o" or "-ovalue", and its value or NULL. */
static cli_setting *find_setting(cli_call *call, const char *word, const char **value) {
    const size_t length = strcspn(word, "=");
    const char *typed = arena_slice(&call->memory, word, length);
    const char *dashed = arena_format(&call->memory, "-%s", typed ? typed : "");
    if (!typed || !dashed)
        return (void)log_no_memory(call->log), NULL;
    const bool is_short = word[1] != '-';
    *value = is_short && word[2] && word[2] != '=' ? word + 2
             : word[length]                        ? word + length + 1
                                                   : NULL;
    cli_setting *found = NULL;
    for (size_t i = 0; i < call->setting_count; i++) {
        const cli_option *option = call->settings[i].option;
        /* "-output" lacks a dash; it does not name the file "utput". */
        if (is_short && is_named(option, dashed))
            return report_unknown(call, typed), NULL;
        if (is_named(option, typed))
            found = &call->settings[i];
    }
    if (!found)
        report_unknown(call, typed);
    return found;
}

static bool take_option(cli_call *call, size_t *at) {
    const char *value = NULL;
    cli_setting *setting = find_setting(call, call->words.items[*at], &value);
    if (!setting)
        return false;
    const cli_option *option = setting->option;
    if (option->kind == CLI_FLAG) {
        setting->texts[setting->count++] = option->name;
        return !value || cli_error(call, "--%s takes no value", option->name);
    }
    if (!value && *at + 1 < call->words.count && !call->where.file &&
        !call->line.places.items[*at + 1].file && strncmp(call->words.items[*at + 1], "--", 2) != 0)
        value = call->words.items[++*at];
    if (!value)
        return cli_error(call, "--%s needs a value: --%s %s", option->name, option->name,
                         option->value);
    setting->texts[setting->count++] = value;
    return cli_read_value(setting, value, call);
}

static bool check_complete(cli_call *call) {
    const cli_command *command = call->command;
    const size_t count = call->files.count;
    if (count < command->min_files)
        return cli_error(call, "%s; usage: geevo %s %s",
                         count ? "too few files" : "no file was named", command->name,
                         command->operands);
    if (count > command->max_files)
        return cli_error(call, "'%s' is one argument too many; usage: geevo %s %s",
                         call->files.items[command->max_files], command->name, command->operands);
    for (size_t i = 0; i < call->setting_count; i++)
        if (call->settings[i].option->required && !call->settings[i].count &&
            !(call->host->is_library && call->settings[i].option->letter == 'o'))
            return cli_error(call, "--%s is missing; usage: geevo %s %s",
                             call->settings[i].option->name, command->name, command->operands);
    return true;
}

bool cli_parse(cli_call *call) {
    if (!option_words_expand(&call->line, call->words.items, call->words.count, is_path,
                             call->command, &call->memory, call->log))
        return false;
    call->words = (cli_list){call->line.words.items, call->line.words.count};
    const char **files = arena_take(&call->memory, call->words.count + 1, sizeof *files);
    if (!files)
        return log_no_memory(call->log);
    if (!start_settings(call))
        return false;
    call->files.items = files;
    bool options_ended = false;
    for (size_t at = 0; at < call->words.count; at++) {
        const char *word = call->words.items[at];
        call->where = call->line.places.items[at];
        if (options_ended || word[0] != '-' || !word[1])
            files[call->files.count++] = word;
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else if (!take_option(call, &at))
            return false;
        if (cli_given(call, &OPTION_HELP))
            return true;
    }
    call->where = NOWHERE;
    return check_complete(call);
}
