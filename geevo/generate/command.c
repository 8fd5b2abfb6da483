/* The generate command: hands graphs to the caller one by one, and sums them up. */
#include "geevo/generate/generator.h"
#include "geevo/generate/result.h"
#include "io/json/document.h"
#include "io/table/write.h"

#include <stdlib.h>

static void tell_of_failed_mixes(geevo_log *log, const geevo_generate_options *options,
                                 const generator_stats *stats) {
    const bool by_paper = options->method && text_same(options->method, "paper");
    text_buffer text = {0};
    text_format(&text, "%zu of %zu %s failed to be wired", stats->failed_mixes, stats->mixes,
                stats->has_one_mix ? "tries of this mix" : "mixes");
    if (by_paper)
        text_format(&text, " in %llu generation%s", (unsigned long long)options->generations,
                    plural((double)options->generations));
    if (!stats->has_one_mix) {
        text_format(&text, ", and others took their place: the graphs lean to easy mixes, with %zu",
                    stats->nodes.min);
        if (stats->nodes.max > stats->nodes.min)
            text_format(&text, " to %zu", stats->nodes.max);
        text_add(&text, " nodes");
    }
    if (by_paper)
        text_format(&text, "; raise %s, or take the default method",
                    log_option(log, "generations").text);
    log_warning(log, NOWHERE, "%s", text_of(&text));
    text_free(&text);
}

static void tell_of_dropped(geevo_log *log, size_t count, const char *noun, const char *why) {
    if (count)
        log_note(log, NOWHERE, "dropped %zu %s%s that %s", count, noun, plural((double)count), why);
}

/* Says where the graphs differ from a plain sample of those that were asked for. */
static void summarize(geevo_log *log, const geevo_generate_options *options,
                      const generator_stats *stats, size_t graphs) {
    if (stats->failed_mixes)
        tell_of_failed_mixes(log, options, stats);
    tell_of_dropped(log, stats->faulty, "derivation", "got stuck or broke the constraints");
    tell_of_dropped(log, stats->misshapen, "graph", "missed the shape");
    tell_of_dropped(log, stats->unbalanced, "wiring", "could not be balanced to the goals");
    /* The generator has warned of a single graph itself. */
    if (stats->dead_graphs && (graphs > 1 || options->allow_dead))
        log_add(log, options->allow_dead ? GEEVO_NOTE : GEEVO_WARNING, NOWHERE,
                "%zu of %zu graph%s %s dead parts: nodes that never fire or fill",
                stats->dead_graphs, graphs, plural((double)graphs),
                stats->dead_graphs == 1 ? "has" : "have");
}

static bool write_json(const geevo_outcome *outcome, text_buffer *out, geevo_log *log) {
    (void)log;
    const generate_result *result = (const generate_result *)outcome;
    json_document document = json_start();
    json_add_count(&document, document.root, "seed", outcome->measuring.seed);
    json_add_count(&document, document.root, "count", result->wanted);
    json_add_count(&document, document.root, "failed_mixes", result->stats.failed_mixes);
    json_add_count(&document, document.root, "dead_graphs", result->stats.dead_graphs);
    json_add_table(&document, document.root, "files", &result->graphs);
    json_write(&document, out);
    json_document_free(&document);
    return true;
}

/* Without graphs there are no headings either. */
static bool write_csv(const geevo_outcome *outcome, text_buffer *out, geevo_log *log) {
    (void)log;
    const table *graphs = &((const generate_result *)outcome)->graphs;
    if (table_row_count(graphs))
        table_write_csv(graphs, out);
    return true;
}

static void free_parts(geevo_outcome *outcome) {
    generate_result *result = (generate_result *)outcome;
    table_free(&result->graphs);
    for (size_t i = 0; i < result->gallery.games.count; i++)
        trial_free(&result->gallery.games.items[i].tried);
    free(result->gallery.games.items);
    geevo_economy_destroy(result->gallery.before);
}

const outcome_type GENERATE_OUTCOME = {"generate", sizeof(generate_result), write_json, write_csv,
                                       free_parts};

static void add_row(table *graphs, const char *name, const geevo_economy *graph,
                    const generator_stats *before, const generator_stats *after) {
    table_add_text(graphs, name);
    table_add_number(graphs, (double)geevo_economy_node_count(graph));
    table_add_number(graphs, (double)geevo_economy_edge_count(graph));
    table_add_number(graphs, (double)(after->generations - before->generations));
    table_add_number(graphs, (double)(after->attempts - before->attempts));
    table_add_flag(graphs, after->dead_graphs == before->dead_graphs);
}

static bool start_gallery(generate_result *result, const geevo_generate_options *options,
                          geevo_log *log) {
    game_gallery *gallery = &result->gallery;
    arena *memory = &result->outcome.memory;
    const geevo_economy *rival = options->rival;
    games_add_columns(options, &result->graphs);
    gallery->title = arena_text(memory, options->game);
    gallery->before = options->extend ? geevo_economy_copy(options->extend) : NULL;
    gallery->rival = rival ? arena_text(memory, rival->file ? rival->file : "") : NULL;
    return (gallery->title && (gallery->before || !options->extend) &&
            (gallery->rival || !rival)) ||
           log_no_memory(log);
}

/* Takes the profile over. */
static bool keep_game(generate_result *result, game_profile *game, const char *name) {
    games_add_row(game, &result->graphs);
    game->name = arena_text(&result->outcome.memory, name);
    if (!game->name || !LIST_PUSH(result->gallery.games, *game))
        return false;
    *game = (game_profile){0};
    return true;
}

static bool hand_over(generate_result *result, geevo_generator *generator,
                      geevo_graph_receiver *receive, void *context, geevo_log *log) {
    for (size_t index = 0; index < result->wanted; index++) {
        const generator_stats before = generator->work.stats;
        geevo_economy *graph = geevo_generator_next(generator, log);
        if (!graph) {
            result->outcome.status = generator->status == GEEVO_GENERATE_CANCELLED
                                         ? GEEVO_CANCELLED
                                         : GEEVO_ANSWER_IS_NO;
            return generator->status != GEEVO_GENERATE_FAILED;
        }
        const char *name = receive(context, graph, index);
        add_row(&result->graphs, name, graph, &before, &generator->work.stats);
        geevo_economy_destroy(graph);
        if (!name)
            return !log_error_count(log) &&
                   log_error(log, NOWHERE, "graph %zu was not taken", index + 1);
        if (generator->games && !keep_game(result, &generator->last_game, name))
            return log_no_memory(log);
    }
    return !result->graphs.failed || log_no_memory(log);
}

geevo_outcome *geevo_command_generate(const geevo_generate_options *options,
                                      geevo_graph_receiver *receive, void *context,
                                      geevo_log *log) {
    static const char *const HEADINGS[] = {"file",     "nodes", "edges", "generations",
                                           "attempts", "live",  NULL};
    geevo_generator *generator = geevo_generator_create(options, log);
    generate_result *result = generator ? outcome_create(&GENERATE_OUTCOME, NULL, NULL, log) : NULL;
    bool ok = result != NULL;
    if (ok) {
        const geevo_generate_options *own = &generator->work.options;
        result->outcome.measuring.seed = own->seed;
        result->wanted = generator->wanted = own->count;
        table_add_columns(&result->graphs, HEADINGS);
        ok = own->count ? (!own->game || start_gallery(result, own, log)) &&
                              hand_over(result, generator, receive, context, log)
                        : log_error(log, NOWHERE, "the count of graphs must be 1 or more");
        result->stats = generator->work.stats;
        if (ok && generator->given)
            summarize(log, own, &result->stats, generator->given);
    }
    geevo_generator_destroy(generator);
    return outcome_finish((geevo_outcome *)result, ok);
}
