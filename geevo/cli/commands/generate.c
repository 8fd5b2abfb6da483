/* geevo generate: makes economies and other graphs. */
#include "geevo/cli/guard.h"
#include "geevo/cli/load.h"
#include "geevo/cli/options.h"
#include "geevo/cli/output.h"
#include "geevo/cli/print.h"
#include "geevo/cli/report/report.h"
#include "geevo/generate/result.h"
#include "io/file/output.h"
#include "io/plugin/plugin.h"
#include "sim/formula/duration.h"
#include "sim/model/economy.h"
#include "sim/model/sheets/expansion.h"

#include <stdio.h>

#define RANGE(word, text)                                                                          \
    { .name = (word), .kind = CLI_TEXT, .value = "N|A..B", .help = (text) }

static const cli_option
    SOURCES = RANGE("sources", "how many sources"),
    GATES = RANGE("gates", "how many random gates"), POOLS = RANGE("pools", "how many pools"),
    FIXED_POOLS = RANGE("fixed-pools", "how many fixed pools, or cooldowns"),
    CONVERTERS = RANGE("converters", "how many converters"),
    DRAINS = RANGE("drains", "how many drains"),
    NODES = RANGE("nodes", "how many nodes in all; kinds without a count share the rest at random"),
    LOOPS = RANGE("loops", "how many loops; a shape's range may be open, as in 2.."),
    DEPTH = RANGE("depth", "edges on the longest path"),
    CONTESTED = RANGE("contested", "how many pools have several takers");

static const cli_option TYPE = {
    .name = "type",
    .kind = CLI_TEXT,
    .value = "NAME=N|A..B",
    .help = "how many nodes of a type of the constraints; commas separate several",
    .repeats = true};
static const cli_option METHOD = {.name = "method",
                                  .kind = CLI_CHOICE,
                                  .value = "NAME",
                                  .help = "how to make them; guided, unless there is a --grammar",
                                  .choices = CLI_CHOICES("guided", "paper", "grammar")};
static const cli_option CONSTRAINTS = {
    .name = "constraints",
    .kind = CLI_PATH,
    .value = "NAME|FILE",
    .help =
        "what is valid: paper (the default), set1 to set5, skill-tree, dungeon, or a JSON file"};
static const cli_option GRAMMAR = {
    .name = "grammar",
    .kind = CLI_PATH,
    .value = "NAME|FILE",
    .help = "the rules of --method grammar: economy (the default), dungeon, or a JSON file"};
static const cli_option GAME = {
    .name = "game",
    .kind = CLI_PATH,
    .value = "NAME|FILE",
    .help = "evolve an economy that is worth playing: crafting, idle, class, loot, or a JSON file"};
static const cli_option THEME = {
    .name = "theme",
    .kind = CLI_PATH,
    .value = "NAME|FILE",
    .help = "the words for its names: fantasy (the default), space, pirate, or a JSON file"};
static const cli_option TRAIT = {.name = "trait",
                                 .kind = CLI_TEXT,
                                 .value = "NAME=A..B",
                                 .help = "ask a game for another skill, luck, uses, spill, "
                                         "options, score or the like, as in skill=1.5..",
                                 .repeats = true};
static const cli_option RIVAL = {
    .name = "rival",
    .kind = CLI_PATH,
    .value = "FILE",
    .help = "make a different game that is as strong as this one under best play"};
static const cli_option ATTACH = {.name = "attach",
                                  .kind = CLI_TEXT,
                                  .value = "NODE",
                                  .help = "where --extend may join the new nodes to the old",
                                  .repeats = true};
static const cli_option FITNESS = {.name = "fitness",
                                   .kind = CLI_PATH,
                                   .value = "PLUGIN.so",
                                   .help =
                                       "a shape of your own, or with --game a fitness function"};
static const cli_option EXTEND = {
    .name = "extend",
    .kind = CLI_PATH,
    .value = "FILE",
    .help = "add the nodes to this economy, and change nothing that is in it"};
static const cli_option PARTS = {.name = "parts",
                                 .kind = CLI_WHOLE,
                                 .value = "N",
                                 .help = "make so many graphs and join them into one",
                                 .fallback = "1",
                                 .min = 1,
                                 .max = ECONOMY_MAX_NODES};
static const cli_option CONNECTED = {
    .name = "connected", .help = "in one piece, even if the constraints do not ask for it"};
static const cli_option ALLOW_DEAD = {
    .name = "allow-dead",
    .help = "accept converters that can never fire and pools that can never fill"};
static const cli_option GOAL = {.name = "goal",
                                .kind = CLI_TEXT,
                                .value = "G",
                                .help = "balance each economy to meet this, as geevo balance does",
                                .repeats = true};
static const cli_option ATTEMPTS = {.name = "attempts",
                                    .kind = CLI_WHOLE,
                                    .value = "N",
                                    .help = "wirings to try the goals on, for each economy",
                                    .fallback = "20",
                                    .min = 1,
                                    .max = 1e6};
static const cli_option GENERATIONS = {.name = "generations",
                                       .kind = CLI_WHOLE,
                                       .value = "N",
                                       .help = "the most generations of --method paper",
                                       .fallback = "50000",
                                       .min = 1,
                                       .max = 1e9};
static const cli_option POPULATION = {.name = "population",
                                      .kind = CLI_WHOLE,
                                      .value = "N",
                                      .help = "the individuals of --method paper",
                                      .fallback = "10",
                                      .min = 1,
                                      .max = 1000};
static const cli_option COUNT = {.name = "count",
                                 .kind = CLI_WHOLE,
                                 .value = "K",
                                 .help = "how many graphs, no two of them isomorphic",
                                 .fallback = "1",
                                 .min = 1,
                                 .max = 100000};
static const cli_option OUTPUT = {.name = "output",
                                  .letter = 'o',
                                  .kind = CLI_PATH,
                                  .value = "FILE|DIR/",
                                  .help =
                                      "where to write; a folder gets economy_001.graphml and so on",
                                  .fallback = "-"};

/* Where the graphs go. */
typedef struct destination {
    cli_call *call;
    const char *output;
    const file_format *format;
    size_t wanted;
} destination;

static bool read_ranges(cli_call *call, geevo_generate_options *options) {
    static const cli_option *const RANGES[] = {&SOURCES,    &GATES,  &POOLS,     &FIXED_POOLS,
                                               &CONVERTERS, &DRAINS, &TYPE,      &NODES,
                                               &LOOPS,      &DEPTH,  &CONTESTED, &TRAIT};
    const char **ranges =
        arena_take(&call->memory,
                   COUNT_OF(RANGES) + cli_texts(call, &TYPE).count + cli_texts(call, &TRAIT).count,
                   sizeof *ranges);
    bool ok = ranges != NULL;
    bool has_nodes = options->game || cli_given(call, &RIVAL) || options->grammar ||
                     (options->method && text_same(options->method, "grammar"));
    for (const cli_option *const *at = RANGES; at < RANGES + COUNT_OF(RANGES); at++) {
        const cli_list texts = cli_texts(call, *at);
        for (size_t i = (*at)->repeats || !texts.count ? 0 : texts.count - 1; ok && i < texts.count;
             i++) {
            ranges[options->range_count] =
                arena_format(&call->memory, "%s=%s", (*at)->name, texts.items[i]);
            ok = ranges[options->range_count++] != NULL;
            has_nodes = has_nodes || (*at != &LOOPS && *at != &DEPTH && *at != &CONTESTED);
        }
    }
    options->ranges = ranges;
    if (!ok)
        return log_no_memory(call->log);
    return has_nodes || cli_error(call, "say which nodes to wire, such as --nodes 5..20, or "
                                        "--sources 3 --gates 2 --pools 4 --converters 1");
}

static bool open_plugin(cli_call *call, geevo_generate_options *options, void **plugin) {
    static const plugin_kind SHAPE = {.symbol = "geevo_shape_plugin_1",
                                      .noun = "shape",
                                      .macro = "GEEVO_SHAPE_PLUGIN",
                                      .header = "geevo/generate.h"};
    static const plugin_kind FUNCTION = {.symbol = "geevo_fitness_plugin",
                                         .noun = "fitness",
                                         .macro = "GEEVO_FITNESS_PLUGIN",
                                         .header = "geevo/fitness.h"};
    const char *path = cli_text(call, &FITNESS);
    options->shapes = cli_stand_in(call, path).shape;
    options->fitness = cli_stand_in(call, path).fitness;
    if (path && !options->shapes && !options->fitness && guard_input(call, path)) {
        if (options->game)
            options->fitness = plugin_open(&FUNCTION, path, plugin, NULL);
        if (!options->fitness)
            options->shapes = plugin_open(&SHAPE, path, plugin, call->log);
    }
    options->shape_count = options->shapes != NULL;
    return !path || options->shapes || options->fitness;
}

static void read_plain_options(const cli_call *call, geevo_generate_options *options) {
    options->seed = call->seed;
    options->threads = call->threads;
    options->method = cli_text(call, &METHOD);
    options->constraints = cli_text(call, &CONSTRAINTS);
    options->grammar = cli_text(call, &GRAMMAR);
    options->parts = (size_t)cli_whole(call, &PARTS);
    options->connected = cli_given(call, &CONNECTED);
    options->allow_dead = cli_given(call, &ALLOW_DEAD);
    options->generations = cli_whole(call, &GENERATIONS);
    options->population = (size_t)cli_whole(call, &POPULATION);
    options->goals = cli_texts(call, &GOAL).items;
    options->goal_count = cli_texts(call, &GOAL).count;
    options->tolerance = cli_number(call, &OPTION_TOLERANCE);
    options->count = (size_t)cli_whole(call, &COUNT);
    options->attempts = (size_t)cli_whole(call, &ATTEMPTS);
    options->attach = cli_texts(call, &ATTACH).items;
    options->attach_count = cli_texts(call, &ATTACH).count;
    options->theme = cli_text(call, &THEME);
    options->play = cli_text(call, &OPTION_PLAY);
    options->game = cli_text(call, &GAME);
    options->effort = cli_number(call, &OPTION_EFFORT);
}

static void warn_if_idle(cli_call *call, const cli_option *option, bool is_used, const char *need) {
    if (!is_used && cli_given(call, option))
        log_warning(call->log, NOWHERE, "--%s has no effect without %s", option->name, need);
}

static void warn_of_idle_options(cli_call *call, const geevo_generate_options *options) {
    const bool by_paper = options->method && text_same(options->method, "paper");
    warn_if_idle(call, &GENERATIONS, by_paper, "--method paper");
    warn_if_idle(call, &POPULATION, by_paper, "--method paper");
    warn_if_idle(call, &OPTION_STEPS, options->goal_count > 0 || options->game, "--goal or --game");
    warn_if_idle(call, &OPTION_TOLERANCE, options->goal_count > 0 || options->game,
                 "--goal or --game");
    warn_if_idle(call, &OPTION_FORMAT, strcmp(cli_text(call, &OUTPUT), "-") != 0, "-o");
    warn_if_idle(call, &ATTEMPTS, options->goal_count > 0 || options->game, "--goal");
    warn_if_idle(call, &OPTION_EFFORT, options->game, "--game");
    warn_if_idle(call, &OPTION_PLAY,
                 options->goal_count > 0 ||
                     (options->game && (cli_given(call, &EXTEND) || cli_given(call, &RIVAL) ||
                                        cli_given(call, &FITNESS))),
                 "--goal");
    static const cli_option *const NOT_FOR_GAMES[] = {&ATTEMPTS, &ALLOW_DEAD, &CONNECTED};
    for (size_t i = 0; options->game && i < COUNT_OF(NOT_FOR_GAMES); i++)
        if (cli_given(call, NOT_FOR_GAMES[i]))
            log_warning(call->log, NOWHERE, "--%s has no effect with --game",
                        NOT_FOR_GAMES[i]->name);
}

/* With as many digits as the last number has, so that the names sort. */
static const char *file_name(const destination *out, size_t number) {
    const int digits = snprintf(NULL, 0, "%03zu", out->wanted);
    const char *name = arena_format(&out->call->memory, "economy_%0*zu.graphml", digits, number);
    if (!name)
        (void)log_no_memory(out->call->log);
    return name;
}

static bool is_only_kept(const destination *out) {
    return out->call->host->is_library && cli_is_standard_stream(out->output);
}

static const char *write_graph(void *context, const geevo_economy *graph, size_t index) {
    const destination *out = context;
    cli_call *call = out->call;
    const char *name = file_name(out, index + 1);
    if (!name || !cli_keep_economy(call, graph, name))
        return NULL;
    if (is_only_kept(out))
        return name;
    const char *path = cli_output_path(call, out->output, name);
    text_buffer bytes = {0};
    const bool written = path && format_write(out->format, graph, &bytes, call->log) &&
                         cli_write_buffer(call, path, &bytes);
    text_free(&bytes);
    if (written)
        cli_print_log(call);
    return written ? path : NULL;
}

static bool reserve_folder(const destination *out) {
    for (size_t number = 1; number <= out->wanted; number++) {
        const char *name = file_name(out, number);
        if (!name || !cli_reserve_in_folder(out->call, out->output, name))
            return false;
    }
    return true;
}

/* An economy may be extended in place, unless that would flatten its sheets. */
static bool reserve_file(destination *out, const geevo_economy *extended) {
    const char *source =
        extended && economy_is_template(extended) ? NULL : cli_text(out->call, &EXTEND);
    if (!guard_reserve_economy(out->call, out->output, out->output, source))
        return false;
    out->format =
        guard_update_format(out->call, out->output, out->output, out->format, extended, source);
    return out->format != NULL;
}

static bool check_output(destination *out, const geevo_economy *extended) {
    cli_call *call = out->call;
    const bool to_folder = cli_is_folder(out->output);
    if (out->wanted > 1 && !to_folder)
        return cli_error(call, "--count %zu makes several files; give a folder, such as -o graphs/",
                         out->wanted);
    out->format = format_of_path(to_folder ? "-" : out->output, call->log);
    if (out->format && text_same(out->format->extension, "csv"))
        return cli_error(call, "a CSV file holds values but no graph; end '%s' in .graphml or .dot",
                         out->output);
    return out->format && cli_check_place(call, out->output, out->wanted) &&
           (to_folder ? reserve_folder(out) : reserve_file(out, extended));
}

static void warn_of_older_files(const destination *out, size_t written) {
    const char *name = file_name(out, written + 1);
    const char *next = name ? cli_output_name(out->call, out->output, name) : NULL;
    if (next && next != out->output && output_would_replace(next))
        log_warning(out->call->log, ((location){out->output, 0}),
                    "the files from %s on are not of this command, but were there before", name);
}

static void print_games(cli_call *call, const game_gallery *gallery) {
    table brief = {0};
    text_buffer summaries = {0};
    games_describe(gallery, &brief, &summaries);
    cli_print_table(call, &brief);
    cli_print_buffer(call, &summaries);
    table_free(&brief);
    text_free(&summaries);
}

static cli_status generate(cli_call *call, const geevo_generate_options *options) {
    destination out = {call, cli_text(call, &OUTPUT), NULL, options->count};
    geevo_outcome *outcome = call->outcome =
        is_only_kept(&out) || check_output(&out, options->extend)
            ? geevo_command_generate(options, write_graph, &out, call->log)
            : NULL;
    if (!outcome)
        return CLI_BAD;
    const table *graphs = &((const generate_result *)outcome)->graphs;
    const size_t written = table_row_count(graphs);
    const bool is_listed = !cli_is_standard_stream(out.output);
    if (is_listed && call->format != CLI_TABLE)
        cli_print_outcome(call, outcome);
    else if (is_listed && written && !call->quiet && options->game)
        print_games(call, &((const generate_result *)outcome)->gallery);
    else if (is_listed && written && !call->quiet)
        cli_print_table(call, graphs);
    if (written)
        warn_of_older_files(&out, written);
    if (written && !cli_write_report(call, outcome))
        return CLI_BAD;
    return geevo_outcome_status(outcome) == GEEVO_DONE ? CLI_DONE : CLI_NO;
}

/* `economy` stays NULL if the option is not given. */
static bool read_other(cli_call *call, const cli_option *option, geevo_economy **economy) {
    const char *path = cli_text(call, option);
    *economy = path ? cli_read_economy(call, path) : NULL;
    return !path || *economy;
}

static bool check_steps(cli_call *call) {
    double length = 0;
    return call->economy_count || !duration_read(cli_text(call, &OPTION_STEPS), &length) ||
           cli_error(call, "--steps takes a whole number, as a new economy has no step_length");
}

static bool check_report(cli_call *call, const geevo_generate_options *options) {
    if (!options->game && cli_given(call, &OPTION_REPORT))
        return cli_error(call, "--report is a gallery of games, so it needs --game; geevo render "
                               "draws any graph");
    return report_check(call, 1);
}

static cli_status run(cli_call *call) {
    geevo_generate_options options = geevo_generate_defaults();
    read_plain_options(call, &options);
    warn_of_idle_options(call, &options);
    void *plugin = NULL;
    geevo_economy *extended = NULL;
    geevo_economy *rival = NULL;
    const bool is_read = read_ranges(call, &options) && check_report(call, &options) &&
                         open_plugin(call, &options, &plugin) &&
                         read_other(call, &EXTEND, &extended) && read_other(call, &RIVAL, &rival) &&
                         check_steps(call);
    options.extend = extended;
    options.rival = rival;
    options.steps = cli_steps(call);
    const cli_status status = is_read ? generate(call, &options) : CLI_BAD;
    geevo_economy_destroy(extended);
    geevo_economy_destroy(rival);
    plugin_close(plugin);
    return status;
}

const cli_command generate_command = {
    .name = "generate",
    .summary = "make economies and other graphs",
    .operands = "--nodes N | --sources N --pools N ... | --game NAME [-o FILE|DIR/]",
    .description =
        "Wires the nodes into a valid economy, with weights under which every converter "
        "fires and every pool fills. A mix of nodes that cannot be wired is refused with "
        "the reason and the nearest mix that can. With --game it evolves economies with decisions, "
        "in which skill pays, every option is used, nothing can be exploited and little is "
        "spilled.",
    .reads_by_option = true,
    .options = CLI_OPTIONS(
        &SOURCES, &GATES, &POOLS, &FIXED_POOLS, &CONVERTERS, &DRAINS, &TYPE, &NODES, &COUNT,
        &METHOD, &CONSTRAINTS, &GRAMMAR, &GAME, &THEME, &TRAIT, &LOOPS, &DEPTH, &CONTESTED,
        &FITNESS, &EXTEND, &ATTACH, &RIVAL, &PARTS, &CONNECTED, &ALLOW_DEAD, &GOAL, &OPTION_PLAY,
        &OPTION_STEPS, &OPTION_TOLERANCE, &ATTEMPTS, &OPTION_EFFORT, &GENERATIONS, &POPULATION,
        &OUTPUT, &OPTION_REPORT, &OPTION_ENCODING, &OPTION_SEED, &OPTION_THREADS, &OPTION_FORMAT),
    .examples = CLI_EXAMPLES(
        {"One economy",
         "geevo generate --sources 3 --gates 2 --pools 4 --converters 1 -o new.graphml"},
        {"Fifty different ones", "geevo generate --nodes 5..20 --count 50 -o economies/"},
        {"Six games that are worth playing, and their gallery",
         "geevo generate --game crafting --count 6 -o games/ --report games.html"},
        {"A new ability", "geevo generate --game class --extend rotations/mage.dot -o more.dot"},
        {"With one loop, and balanced",
         "geevo generate --nodes 12 --loops 1 --goal 'product = 60' -o loop.graphml"},
        {"Grow your own", "geevo generate --extend torches.graphml --pools 2 --converters 1 "
                          "--sources 1 -o more.graphml"},
        {"A skill tree of four parts",
         "geevo generate --constraints skill-tree --nodes 4..6 --parts 4 -o tree.graphml"},
        {"A dungeon mission",
         "geevo generate --method grammar --grammar dungeon -o mission.graphml"}),
    .run = run};
