/* What a command is. geevo/cli/commands/NAME.c defines NAME_command, and the build does the rest:
 *
 *   static const cli_option TIMES = {.name = "times", .kind = CLI_WHOLE, .value = "N",
 *                                    .fallback = "2", .least = 1, .help = "how often to say it"};
 *
 *   static cli_status run(cli_call *call) {
 *       geevo_scenario *scenario = cli_load_scenario(call);
 *       if (!scenario)
 *           return CLI_BAD;
 *       for (uint64_t i = 0; i < cli_whole(call, &TIMES); i++)
 *           cli_print_line(call, "hello, %s", geevo_scenario_name(scenario, 0));
 *       return CLI_DONE;
 *   }
 *
 *   const cli_command hello_command = {
 *       .name = "hello", .summary = "greet an economy", .operands = "FILE...",
 *       .min_files = 1, .max_files = CLI_ANY_NUMBER, .run = run,
 *       .options = CLI_OPTIONS(&TIMES, CLI_LOAD_OPTIONS),
 *       .examples = CLI_EXAMPLES({"Greet the mage", "geevo hello mage.graphml"})};
 *
 * Its tools are in options.h (the common options), load.h, print.h, output.h and wording.h.
 */
#ifndef GEEVO_CLI_COMMAND_H
#define GEEVO_CLI_COMMAND_H

#include "io/shell/option_file.h"
#include "sim/base/log.h"
#include "sim/base/memory.h"
#include "sim/base/text.h"

#include <geevo/call.h>

/* The exit status. */
typedef enum cli_status {
    CLI_DONE,
    CLI_NO,  /* it ran, and the answer is no */
    CLI_BAD, /* bad usage or input; the log says why */
} cli_status;

typedef enum cli_kind {
    CLI_FLAG,
    CLI_TEXT,
    CLI_PATH,   /* a text that the shell completes as a file */
    CLI_WHOLE,  /* 0 or more; 1e6 is read too */
    CLI_NUMBER, /* 5% is 0.05 */
    CLI_CHOICE,
} cli_kind;

/* Options are told apart by name, so a command may list its own version of a common one, with
 * another default or help, and the common code still finds it. */
typedef struct cli_option {
    const char *name;  /* without the dashes */
    const char *alias; /* a second name, or NULL */
    char letter;       /* the o of -o, or 0 */
    cli_kind kind;
    const char *value;    /* its value's name in the help: "N", "FILE" */
    const char *help;     /* lower case, no full stop; choices and default are added to it */
    const char *fallback; /* the default, as it would be typed; NULL for none */
    /* Ends with NULL. For CLI_CHOICE all that is allowed; otherwise words that are allowed too. */
    const char *const *choices;
    double min, max; /* a number's range; `max` 0 stands for no limit */
    bool exclusive;  /* the ends of the range are refused */
    bool repeats;    /* every use counts; otherwise the last does */
    bool required;
} cli_option;

typedef struct cli_example {
    const char *purpose, *line;
} cli_example;

#define CLI_OPTIONS(...) ((const cli_option *const[]){__VA_ARGS__, NULL})
#define CLI_CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define CLI_EXAMPLES(...) ((const cli_example[]){__VA_ARGS__, {NULL, NULL}})
#define CLI_ANY_NUMBER SIZE_MAX

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name;
    const char *summary;     /* lower case, under 60 characters */
    const char *operands;    /* the usage line after the name: "FILE... --goal G... -o FILE|DIR/" */
    const char *description; /* sentences, which the help wraps; may be NULL */
    size_t min_files, max_files;
    bool plays;                       /* it makes the picks itself */
    bool reads_by_option;             /* an option may name an economy, in place of a file */
    const cli_option *const *options; /* --options, --quiet and --help are added */
    const cli_example *examples;
    cli_status (*run)(cli_call *call);
} cli_command;

/* Ends with NULL. */
extern const cli_command *const CLI_COMMANDS[];
const cli_command *cli_find_command(const char *name);

typedef struct cli_list {
    const char *const *items;
    size_t count;
} cli_list;

typedef enum cli_format { CLI_TABLE, CLI_CSV, CLI_JSON } cli_format;

/* What Ctrl-C and SIGTERM do from here on. */
typedef enum cli_interrupts {
    CLI_INTERRUPTS_END,    /* they end the process */
    CLI_INTERRUPTS_CANCEL, /* they only cancel, so that the command can save what it has */
    CLI_INTERRUPTS_HURRY,  /* the same, but the process ends unless it gets to END within 0.9 s */
} cli_interrupts;

/* Where a command runs: in the program (terminal/), or for a caller of the library (geevo/call). */
typedef struct cli_host {
    void (*print)(cli_call *call, const char *bytes, size_t length);
    void (*tell)(cli_call *call, const geevo_message *message);
    bool (*read_input)(text_buffer *bytes, geevo_log *log);
    geevo_monitor *monitor; /* with the call as its context */
    void (*take_interrupts)(cli_interrupts mode);
    bool (*is_interrupted)(const cli_call *call);
    bool is_library; /* it takes the outcome and the economies themselves, and needs no -o */
} cli_host;

#define CLI_STANDARD_INPUT "stdin"

/* One use of a command. When `run` is called, every option has been checked. */
struct cli_call {
    const cli_command *command;
    const cli_host *host;
    cli_list files; /* the arguments that are no options; "-" is standard input */
    cli_list words; /* the command line after the command's name, with study files written out */
    geevo_log *log; /* printed to standard error when `run` returns, or by cli_print_log */
    arena memory;   /* lasts as long as the call, as the next three do */
    geevo_outcome *outcome;
    geevo_scenario *scenarios[2];    /* that the outcome reads */
    LIST(geevo_economy *) made;      /* for a caller of the library */
    const geevo_argument *stand_ins; /* the words that bring their file's content along */
    size_t stand_in_count;
    uint64_t seed;
    unsigned threads;   /* 0 for all */
    double step_length; /* in ms, of the economies that have been read; 0 unless they agree */
    size_t economy_count;
    cli_format format;
    bool quiet;
    bool failed;       /* output was lost, so the status is CLI_BAD whatever `run` returns */
    bool spares_files; /* the work has failed, so what it writes replaces no file */
    struct cli_guard *guard;
    struct cli_setting *settings;
    size_t setting_count;
    struct cli_input *inputs; /* the sheets that have been read */
    geevo_log *warnings;      /* those that have been printed, for a page; NULL before the first */
    option_words line;        /* holds `words`, and where each came from */
    location where;           /* the line of a study file that is being parsed */
};

/* Whether it was typed. The others fall back on the default, then on NULL, 0 or NaN; so they do
 * for an option that the command does not list. */
bool cli_given(const cli_call *call, const cli_option *option);
const char *cli_text(const cli_call *call, const cli_option *option);
cli_list cli_texts(const cli_call *call, const cli_option *option);
uint64_t cli_whole(const cli_call *call, const cli_option *option);
double cli_number(const cli_call *call, const cli_option *option);
/* The index among the choices, or GEEVO_NONE. */
size_t cli_choice(const cli_call *call, const cli_option *option);

/* Logs an error that no file is at fault for. It is false, like log_error. */
#define cli_error(call, ...) log_error((call)->log, (call)->where, __VA_ARGS__)

/* Parses the words of a call that has its command, host and log, and runs it. */
cli_status cli_perform(cli_call *call);
void cli_call_free(cli_call *call);
/* terminal/process.c: the whole life of a command in the program: parses the arguments after its
 * name, runs it, prints its log and checks that its output arrived. */
cli_status cli_run(const cli_command *command, cli_list arguments);

#endif
