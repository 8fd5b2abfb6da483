/* Starting a generator: all that can be refused before any search. */
#include "geevo/generate/generator.h"

#include "geevo/generate/activity.h"
#include "geevo/generate/extend.h"
#include "geevo/generate/grammar/grammar.h"
#include "sim/model/sheets/expansion.h"

#include <geevo/simulate.h>

#include <stdlib.h>

enum { MAX_POPULATION = 1000, MAX_INDIVIDUAL_NODES = 2000000 };

static const generate_method *const METHODS[] = {&METHOD_GUIDED, &METHOD_PAPER, &METHOD_GRAMMAR};

static bool choose_method(geevo_generator *generator, geevo_log *log) {
    const geevo_generate_options *options = &generator->work.options;
    const char *name = options->method;
    if (!name)
        name = options->grammar ? METHOD_GRAMMAR.name : METHODS[0]->name;
    for (size_t i = 0; i < COUNT_OF(METHODS); i++)
        if (text_same(name, METHODS[i]->name)) {
            generator->method = METHODS[i];
            return true;
        }
    return log_error(log, NOWHERE, "no method is called '%s'; there are guided, paper and grammar",
                     name);
}

static bool refuse_without(geevo_log *log, const char *option, const char *needed) {
    const bool or_game = strcmp(needed, "grammar") == 0;
    return log_error(log, NOWHERE, "%s needs %s%s%s", log_option(log, option).text,
                     log_option(log, needed).text, or_game ? " or " : "",
                     or_game ? log_option(log, "game").text : "");
}

static bool check_game_options(const geevo_generator *generator, geevo_log *log) {
    const geevo_generate_options *options = &generator->work.options;
    if (options->attach_count > 0 && !options->extend)
        return refuse_without(log, "attach", "extend");
    if (!options->game) {
        const char *idle = options->rival                   ? "rival"
                           : options->fitness               ? "fitness"
                           : generator->ranges.traits.count ? "trait"
                                                            : NULL;
        return !idle || refuse_without(log, idle, "game");
    }
    return !(options->method || options->grammar || options->kind_count || options->parts != 1) ||
           log_error(log, NOWHERE,
                     "a game has its own grammar and method, so it takes no other, no counts by "
                     "kind and no parts; give a grammar's file to %s itself",
                     log_option(log, "game").text);
}

static bool check_options(const geevo_generator *generator, geevo_log *log) {
    const geevo_generate_options *options = &generator->work.options;
    if (options->parts < 1 || options->parts > ECONOMY_MAX_NODES)
        return log_error(log, NOWHERE, "the parts must number from 1 to %d", ECONOMY_MAX_NODES);
    if (options->population < 1 || options->population > MAX_POPULATION)
        return log_error(log, NOWHERE, "the population must be from 1 to %d", MAX_POPULATION);
    if (options->parts > 1 && options->extend)
        return log_error(log, NOWHERE,
                         "a graph cannot be extended and joined from parts at once; "
                         "do one after the other");
    if (generator->method->wires_a_mix && options->theme)
        return refuse_without(log, "theme", "grammar");
    if (generator->method->wires_a_mix)
        return !options->grammar ||
               log_error(log, NOWHERE,
                         "the method '%s' reads no grammar; take the method 'grammar'",
                         generator->method->name);
    if (options->kind_count > 0 || options->extend || options->parts > 1)
        return log_error(log, NOWHERE,
                         "a grammar decides the whole graph, so it takes no counts by kind, no "
                         "parts and no graph to extend; only the total of nodes can be given");
    return true;
}

static bool load_grammar(geevo_generator *generator, geevo_log *log) {
    job *work = &generator->work;
    const geevo_generate_options *options = &work->options;
    work->grammar = options->game ? grammar_load(&SHIPPED_GAMES, options->game, options->theme, log)
                                  : grammar_load(&SHIPPED_GRAMMARS,
                                                 options->grammar ? options->grammar : "economy",
                                                 options->theme, log);
    if (!work->grammar || !grammar_set_size(work->grammar, options->nodes, log))
        return false;
    generator->kept.directed = work->grammar->directed;
    generator->kept.economy = work->grammar->economy;
    generator->request.total = work->grammar->size;
    const char *name = options->constraints ? options->constraints : work->grammar->constraints;
    work->set = name ? constraints_load(name, log) : NULL;
    return (work->set || !name) && grammar_check_spelling(work->grammar, work->set, log);
}

/* Those that were asked for, else those of the graph to extend, else the paper's. */
static const char *choose_constraints(const geevo_generate_options *options, geevo_log *log) {
    const geevo_economy *graph = options->extend;
    if (options->constraints)
        return options->constraints;
    if (!graph || !economy_text(graph, geevo_graph(), "geevo.constraints"))
        return "paper";
    const char *shipped = constraints_named_by(graph);
    if (!shipped)
        (void)log_error(log, economy_location(graph, geevo_graph(), "geevo.constraints"),
                        "this graph has node types of its own; to extend it, give their "
                        "constraints too");
    return shipped;
}

static bool load_constraints(geevo_generator *generator, geevo_log *log) {
    job *work = &generator->work;
    const char *name = choose_constraints(&work->options, log);
    work->set = name ? constraints_load(name, log) : NULL;
    if (!work->set)
        return false;
    generator->kept.directed = work->set->directed;
    generator->kept.economy = work->set->economy;
    return true;
}

static bool keep_graph(geevo_generator *generator, geevo_log *log) {
    const geevo_economy *graph = generator->work.options.extend;
    if (!graph)
        return true;
    if (!draft_keep(&generator->kept, graph, generator->work.set))
        return log_no_memory(log);
    if (!extend_attach(&generator->kept, &generator->work.options, log))
        return false;
    if (!generator->kept.economy)
        return true;
    generator->kept_activity = activity_measure(graph, &generator->kept, log);
    return generator->kept_activity != NULL;
}

static bool read_mix(geevo_generator *generator, geevo_log *log) {
    job *work = &generator->work;
    mix_request *request = &generator->request;
    work->connected = work->set->connected || work->options.connected || work->options.parts > 1;
    *request = (mix_request){.problem = {.set = work->set, .connected = work->connected}};
    extend_problem(&request->problem, &generator->kept);
    if (!mix_request_read(request, &work->options, generator->kept.kept_nodes, log))
        return false;
    const size_t nodes = request->total.max + generator->kept.kept_nodes;
    return generator->method != &METHOD_PAPER ||
           nodes * work->options.population <= MAX_INDIVIDUAL_NODES ||
           log_error(log, NOWHERE, "the population would have more than %d nodes; lower it",
                     MAX_INDIVIDUAL_NODES);
}

/* A request that leaves no room for a shipped set's counts was served before the set had any, and
 * still is. If it fails either way, the whole set words the refusal. */
static bool settle_mix(geevo_generator *generator, geevo_log *log) {
    constraints *set = generator->work.set;
    if (!read_mix(generator, log))
        return false;
    if (!set->shipped || set->version == 1 || mix_is_possible(generator->request))
        return true;
    const constraints whole = *set;
    const mix_request asked = generator->request;
    constraints_drop_census(set);
    if (read_mix(generator, NULL) && mix_is_possible(generator->request)) {
        log_warning(log, NOWHERE,
                    "this mix leaves no room for the counts and paths that the constraints '%s' "
                    "ask for, so its graphs go without; 'geevo check' tells what each lacks",
                    set->name);
    } else {
        *set = whole;
        generator->request = asked;
    }
    return true;
}

static bool start(geevo_generator *generator, geevo_log *log) {
    job *work = &generator->work;
    const geevo_generate_options *options = &work->options;
    work->rng = rng_from(options->seed);
    work->connected = options->connected;
    if (!ranges_read(&work->options, &generator->ranges, log) ||
        !check_game_options(generator, log))
        return false;
    if (options->game) {
        if (load_grammar(generator, log))
            generator->games = game_search_create(work, &generator->ranges, log);
        return generator->games != NULL;
    }
    if (!choose_method(generator, log) || !check_options(generator, log))
        return false;
    const bool loaded = generator->method->wires_a_mix
                            ? load_constraints(generator, log) && keep_graph(generator, log) &&
                                  settle_mix(generator, log)
                            : load_grammar(generator, log);
    if (!loaded)
        return false;
    work->live = generator->kept.economy && !options->allow_dead && generator->method->aims_at_life;
    if (options->goal_count > 0 && !generator->kept.economy)
        return log_error(
            log, NOWHERE,
            "these graphs are no economies and cannot be simulated; leave the goals out");
    return shape_start(&work->shapes, options->shapes, options->shape_count, &generator->kept, log);
}

/* The generator wires single nodes, so it takes the rows of sheets as such. */
static bool flatten_extended(geevo_generator *generator, geevo_log *log) {
    geevo_generate_options *options = &generator->work.options;
    const geevo_economy **graph = options->extend ? &options->extend : &options->rival;
    if (!*graph || !((*graph)->expansion || economy_is_template(*graph)))
        return true;
    *graph = generator->flattened = economy_expand(*graph, log);
    if (!*graph)
        return false;
    economy_flatten(generator->flattened);
    if (options->extend)
        log_note(log, ((location){(*graph)->file, 0}), "its sheets are flattened to extend it");
    return true;
}

geevo_generator *geevo_generator_create(const geevo_generate_options *options, geevo_log *log) {
    geevo_generator *generator = calloc(1, sizeof *generator);
    if (generator)
        generator->work.options = geevo_generate_defaults();
    if (generator ? options_adopt(&generator->work.options, options, log) &&
                        flatten_extended(generator, log) && start(generator, log)
                  : log_no_memory(log))
        return generator;
    geevo_generator_destroy(generator);
    return NULL;
}

void geevo_generator_destroy(geevo_generator *generator) {
    if (!generator)
        return;
    game_search_destroy(generator->games);
    trial_free(&generator->last_game.tried);
    constraints_destroy(generator->work.set);
    grammar_destroy(generator->work.grammar);
    shape_free(&generator->work.shapes);
    draft_free(&generator->kept);
    draft_free(&generator->candidate);
    draft_free(&generator->part);
    awakening_free(&generator->life);
    range_lists_free(&generator->ranges);
    isomorphism_set_free(&generator->seen);
    free(generator->kept_activity);
    geevo_economy_destroy(generator->flattened);
    free(generator);
}

geevo_generate_status geevo_generator_status(const geevo_generator *generator) {
    return generator->status;
}
