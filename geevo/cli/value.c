/* The values of options: checking them, and handing them to commands. */
#include "geevo/cli/parse.h"

#include "geevo/cli/options.h"
#include "sim/formula/duration.h"
#include "sim/formula/typed.h"

#include <math.h>
#include <string.h>

void cli_add_choices(text_buffer *out, const char *const *choices) {
    for (size_t i = 0; choices[i]; i++)
        text_format(out, "%s%s", !i ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
}

static void add_range(text_buffer *out, const cli_option *option) {
    const number_text min = number_exact(option->min);
    const number_text max = number_exact(option->max);
    if (option->max == 0)
        text_format(out, option->exclusive ? " above %s" : " from %s up", min.text);
    else
        text_format(out, option->exclusive ? " above %s and below %s" : " from %s to %s", min.text,
                    max.text);
    if (option->max == 1 && option->kind == CLI_NUMBER)
        text_add(out, " (5% is 0.05)");
}

static bool refuse(const cli_option *option, const char *text, const char *hint, cli_call *call) {
    text_buffer wanted = {0};
    if (option->kind != CLI_CHOICE) {
        text_add(&wanted, option->kind == CLI_WHOLE ? "a whole number" : "a number");
        add_range(&wanted, option);
        text_add(&wanted, option->choices ? ", or " : "");
    }
    if (option->choices)
        cli_add_choices(&wanted, option->choices);
    (void)cli_error(call, "--%s takes %s, not '%s'%s", option->name, text_of(&wanted), text, hint);
    text_free(&wanted);
    return false;
}

static bool is_in_range(const cli_option *option, double number) {
    const double max = option->max == 0 ? INFINITY : option->max;
    return option->exclusive ? number > option->min && number < max
                             : number >= option->min && number <= max;
}

bool cli_read_value(cli_setting *setting, const char *text, cli_call *call) {
    const cli_option *option = setting->option;
    setting->whole = 0;
    setting->number = NAN;
    setting->choice = GEEVO_NONE;
    for (size_t i = 0; option->choices && option->choices[i]; i++)
        if (text_is_word(text, option->choices[i])) {
            setting->choice = i;
            return true;
        }
    if (strcmp(option->name, "measure") == 0)
        typed_warn(text, call->log);
    if (option->kind == CLI_TEXT || option->kind == CLI_PATH)
        return *text || cli_error(call, "--%s is empty", option->name);
    if (option->kind == CLI_CHOICE)
        return refuse(option, text, "", call);
    const bool may_be_time =
        option == &OPTION_STEPS && (call->command->min_files || call->command->reads_by_option);
    if (may_be_time && duration_read(text, &setting->number))
        return true;
    const bool read = option->kind == CLI_WHOLE
                          ? typed_whole(text, &setting->whole, &setting->number)
                          : typed_number(text, &setting->number) == NUMBER_READ;
    return (read && is_in_range(option, setting->number)) ||
           refuse(option, text,
                  typed_whole_is_ambiguous(text) ? "; write a thousand as 1000"
                  : may_be_time                  ? "; a time has one of the units " DURATION_UNITS
                                                 : "",
                  call);
}

static const cli_setting *setting_of(const cli_call *call, const cli_option *option) {
    static const cli_option unlisted = {.name = ""};
    static const cli_setting nothing = {.option = &unlisted, .number = NAN, .choice = GEEVO_NONE};
    for (size_t i = 0; i < call->setting_count; i++)
        if (strcmp(call->settings[i].option->name, option->name) == 0)
            return &call->settings[i];
    return &nothing;
}

bool cli_given(const cli_call *call, const cli_option *option) {
    return setting_of(call, option)->count > 0;
}

const char *cli_text(const cli_call *call, const cli_option *option) {
    const cli_setting *setting = setting_of(call, option);
    if (setting->choice != GEEVO_NONE)
        return setting->option->choices[setting->choice];
    return setting->count ? setting->texts[setting->count - 1] : setting->option->fallback;
}

cli_list cli_texts(const cli_call *call, const cli_option *option) {
    const cli_setting *setting = setting_of(call, option);
    return (cli_list){setting->texts, setting->count};
}

uint64_t cli_whole(const cli_call *call, const cli_option *option) {
    return setting_of(call, option)->whole;
}

double cli_number(const cli_call *call, const cli_option *option) {
    return setting_of(call, option)->number;
}

size_t cli_choice(const cli_call *call, const cli_option *option) {
    return setting_of(call, option)->choice;
}
