/* geevo check: the problems of each file, and how its economy will act. */
#include "geevo/check/result.h"
#include "geevo/cli/load.h"
#include "geevo/cli/options.h"
#include "geevo/cli/output.h"
#include "geevo/cli/print.h"

static const cli_option CONSTRAINTS = {
    .name = "constraints",
    .kind = CLI_PATH,
    .value = "NAME|FILE",
    .help = "also hold the graph to the wiring rules of 'geevo generate': paper, another set that "
            "it ships, or a JSON file",
    .choices = CLI_CHOICES("paper")};

static const cli_option STRICT = {.name = "strict", .help = "exit with 1 for warnings too"};

static void add_count(text_buffer *line, size_t count, const char *noun) {
    text_format(line, ", %zu %s%s", count, noun, plural((double)count));
}

static void print_verdict(cli_call *call, const checked_file *seen) {
    const size_t errors = log_error_count(seen->problems);
    const size_t warnings = checked_warning_count(seen);
    text_buffer line = {0};
    add_count(&line, seen->node_count, "node");
    add_count(&line, seen->edge_count, "edge");
    if (errors)
        add_count(&line, errors, "error");
    if (warnings)
        add_count(&line, warnings, "warning");
    cli_print_line(call, "%s: %s%s", seen->file, errors ? "not valid" : "valid", text_of(&line));
    text_free(&line);
}

static void print_findings(cli_call *call, const checked_file *seen) {
    const findings *found = seen->found;
    text_buffer order = {0};
    for (size_t i = 0; i < seen->order.count; i++)
        text_format(&order, "%s%s", i ? ", " : "", seen->nodes[seen->order.items[i]].label);
    if (order.length)
        cli_print_line(call, "  acting order: %s", text_of(&order));
    text_free(&order);
    for (size_t i = 0; i < found->contests.count; i++)
        cli_print_line(call, "  contested pool %s", found->contests.items[i].text);
    bool gains = false;
    for (size_t i = 0; i < found->loops.count; i++) {
        const feedback_loop *loop = &found->loops.items[i];
        gains |= loop->gains;
        if (!loop->is_trivial)
            cli_print_line(call, "  %s loop: %s", loop_effect_name(loop->effect), loop->text);
    }
    if (found->has_more_loops && !found->trivial_loops)
        cli_print_line(call, "  and more loops than these %zu", found->loops.count);
    if (gains)
        cli_print_line(call, "  a loop gains: 'geevo exploits' tells if a player can exploit it");
}

static cli_status show(cli_call *call, geevo_outcome *outcome) {
    const check_result *result = (const check_result *)outcome;
    cli_print_log(call);
    for (size_t i = 0; i < result->files.count && !call->failed; i++) {
        const checked_file *seen = &result->files.items[i];
        log_add_all(call->log, seen->problems);
        cli_print_log(call);
        if (call->format == CLI_TABLE && seen->is_read)
            print_verdict(call, seen);
        if (call->format == CLI_TABLE && seen->found && !call->quiet)
            print_findings(call, seen);
    }
    if (call->format != CLI_TABLE)
        cli_print_outcome(call, outcome);
    return (cli_status)geevo_outcome_status(outcome);
}

/* The library reads files itself, but not standard input. */
typedef struct piped_input {
    geevo_economy *economy;
    geevo_log *reading;
} piped_input;

static bool list_inputs(cli_call *call, geevo_check_input *inputs, piped_input *piped) {
    for (size_t i = 0; i < call->files.count; i++) {
        if (cli_is_standard_stream(call->files.items[i])) {
            piped[i].reading = log_create_like(call->log);
            if (!piped[i].reading)
                return log_no_memory(call->log);
            piped[i].economy = cli_read_piped_economy(call, piped[i].reading);
        }
        const geevo_economy *given = cli_stand_in(call, call->files.items[i]).economy;
        inputs[i] = (geevo_check_input){call->files.items[i], given ? given : piped[i].economy,
                                        piped[i].reading};
    }
    return true;
}

static cli_status run(cli_call *call) {
    const size_t count = call->files.count;
    geevo_check_input *inputs = arena_take(&call->memory, count, sizeof *inputs);
    piped_input *piped = arena_take(&call->memory, count, sizeof *piped);
    if (!inputs || !piped)
        return (void)log_no_memory(call->log), CLI_BAD;
    geevo_changes changes;
    geevo_check_options options = geevo_check_defaults();
    options.constraints = cli_text(call, &CONSTRAINTS);
    options.changes = &changes;
    options.strict = cli_given(call, &STRICT);
    call->outcome = list_inputs(call, inputs, piped) && cli_changes(call, &changes)
                        ? geevo_command_check(inputs, count, &options, call->log)
                        : NULL;
    const cli_status status = call->outcome ? show(call, call->outcome) : CLI_BAD;
    for (size_t i = 0; i < count; i++) {
        geevo_economy_destroy(piped[i].economy);
        geevo_log_destroy(piped[i].reading);
    }
    return status;
}

const cli_command check_command = {
    .name = "check",
    .summary = "say what is wrong with an economy, and how it will act",
    .operands = "FILE...",
    .description =
        "Checks each file by itself, without running a step. Lists errors, and warns of nodes that "
        "can never fire and pools that can never fill. Then shows the acting order, who wins each "
        "contested pool, and the feedback loops.\n\n"
        "Exits with 1 if a graph has an error, and with 2 if a file cannot be read as a graph.",
    .min_files = 1,
    .max_files = CLI_ANY_NUMBER,
    .options = CLI_OPTIONS(&CONSTRAINTS, &STRICT, CLI_SET_OPTIONS, &OPTION_FORMAT),
    .examples = CLI_EXAMPLES({"Which ability gets the mana first?", "geevo check mage.graphml"},
                             {"Does it keep the paper's wiring rules?",
                              "geevo check torches.graphml --constraints paper"},
                             {"Fail a build on any warning", "geevo check *.graphml --strict"}),
    .run = run};
