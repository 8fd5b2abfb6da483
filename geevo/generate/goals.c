/* Balancing a generated economy, without touching the kept edges or starving a converter. */
#include "geevo/generate/generator.h"

#include <geevo/balance.h>
#include <geevo/changes.h>

#include <stdlib.h>
#include <string.h>

/* Of the balancer's usual work: another wiring is cheaper than a long search on this one. */
#define EFFORT 0.25

typedef struct balance_request {
    LIST(const char *) goals, vary;
    arena memory;
} balance_request;

static bool list_goals(const geevo_generator *generator, const geevo_economy *economy,
                       bool keep_firing, balance_request *asked) {
    const geevo_generate_options *options = &generator->work.options;
    const draft *graph = &generator->candidate;
    for (size_t i = 0; i < options->goal_count; i++)
        if (!LIST_PUSH(asked->goals, options->goals[i]))
            return false;
    for (size_t node = graph->kept_nodes; keep_firing && node < graph->nodes.count; node++) {
        if (graph->nodes.items[node].role != KIND_CONVERTER)
            continue;
        const char *goal = arena_format(&asked->memory, "fired(\"%s\") >= 1",
                                        geevo_economy_node_id(economy, node));
        if (!goal || !LIST_PUSH(asked->goals, goal))
            return false;
    }
    return true;
}

/* In quotes, an id's "=" is not taken for the start of a range. */
static const char *quote_for(const char *id) {
    return strchr(id, '"') ? "" : "\"";
}

static bool list_new_edges(const draft *graph, const geevo_economy *economy,
                           balance_request *asked) {
    for (size_t edge = graph->kept_edges; graph->kept_nodes > 0 && edge < graph->edges.count;
         edge++) {
        const char *from = geevo_economy_node_id(economy, graph->edges.items[edge].from);
        const char *to = geevo_economy_node_id(economy, graph->edges.items[edge].to);
        const char *name = arena_format(&asked->memory, "%s%s%s->%s%s%s", quote_for(from), from,
                                        quote_for(from), quote_for(to), to, quote_for(to));
        if (!name || !LIST_PUSH(asked->vary, name))
            return false;
    }
    return true;
}

static candidate_status run_balancer(job *work, const geevo_scenario *scenario,
                                     const geevo_balance_options *options, geevo_economy **balanced,
                                     geevo_log *log) {
    /* Only the job asks the monitor, so that it misses no cancellation. */
    geevo_log *unwatched = log_create_like(log);
    if (!unwatched)
        return generator_no_memory(log);
    geevo_log_set_monitor(unwatched, NULL, NULL);
    geevo_balancer *balancer = geevo_balancer_create(scenario, options, unwatched);
    log_add_all(log, unwatched);
    geevo_log_destroy(unwatched);
    geevo_search_status state = balancer ? GEEVO_SEARCH_RUNNING : GEEVO_SEARCH_FAILED;
    while (state == GEEVO_SEARCH_RUNNING)
        state = job_goes_on(work, EFFORT_BETWEEN_ASKING) ? geevo_balancer_step(balancer, log)
                                                         : GEEVO_SEARCH_FAILED;
    candidate_status status = CANDIDATE_FAILED;
    if (state != GEEVO_SEARCH_FAILED && geevo_balancer_finish(balancer, log) > 0) {
        const geevo_answer *answer = geevo_balancer_answer(balancer, 0);
        status = answer->met ? CANDIDATE_GOOD : CANDIDATE_UNBALANCED;
        *balanced =
            answer->met ? geevo_economy_copy(geevo_scenario_economy(answer->scenario, 0)) : NULL;
        if (answer->met && !*balanced)
            status = generator_no_memory(log);
    }
    geevo_balancer_destroy(balancer);
    return status;
}

static candidate_status balance(geevo_generator *generator, const geevo_economy *economy,
                                bool keep_firing, geevo_economy **balanced, geevo_log *log) {
    const geevo_generate_options *given = &generator->work.options;
    balance_request asked = {0};
    geevo_scenario *scenario = geevo_scenario_create();
    const bool listed = scenario && list_goals(generator, economy, keep_firing, &asked) &&
                        list_new_edges(&generator->candidate, economy, &asked);
    geevo_balance_options options = geevo_balance_defaults();
    options.goals = asked.goals.items;
    options.goal_count = asked.goals.count;
    options.vary = asked.vary.items;
    options.vary_count = asked.vary.count;
    options.steps = given->steps;
    options.tolerance = given->tolerance;
    options.threads = given->threads;
    options.seed = rng_bits(&generator->work.rng);
    options.effort = EFFORT;
    geevo_changes player = geevo_changes_defaults();
    player.play = given->play;
    const bool ready = listed ? geevo_scenario_add(scenario, economy, "economy", log) &&
                                    (!given->play || geevo_scenario_apply(scenario, &player, log))
                              : log_no_memory(log);
    const candidate_status status =
        ready ? run_balancer(&generator->work, scenario, &options, balanced, log)
              : CANDIDATE_FAILED;
    geevo_scenario_destroy(scenario);
    free(asked.goals.items);
    free(asked.vary.items);
    arena_free(&asked.memory);
    return status;
}

/* Every candidate reads the goals' curves again, so what is noted of those is passed on once. */
static void pass_notes_of_curves(geevo_generator *generator, const geevo_log *from,
                                 geevo_log *log) {
    const geevo_generate_options *options = &generator->work.options;
    for (size_t i = 0; !generator->has_read_goals && i < geevo_log_count(from); i++) {
        const geevo_message *note = geevo_log_message(from, i);
        bool is_of_curve = false;
        for (size_t k = 0; note->file && k < options->goal_count; k++)
            is_of_curve = is_of_curve || strstr(options->goals[k], note->file);
        if (is_of_curve && note->severity == GEEVO_NOTE)
            log_note(log, ((location){note->file, note->line}), "%s", note->text);
    }
    generator->has_read_goals = true;
}

candidate_status generator_balance(geevo_generator *generator, geevo_economy **economy,
                                   geevo_log *log) {
    geevo_log *quiet = log_create_like(log);
    candidate_status status = quiet ? CANDIDATE_STARVED : generator_no_memory(log);
    /* Most answers are live anyway, so the goals that keep them so come in only if one is not. */
    for (int round = 0; round < 2 && status == CANDIDATE_STARVED; round++) {
        geevo_economy *balanced = NULL;
        status = balance(generator, *economy, round > 0, &balanced, quiet);
        pass_notes_of_curves(generator, quiet, log);
        if (status == CANDIDATE_GOOD && generator->work.live)
            status = generator_try_out(generator, balanced, log);
        geevo_economy_destroy(status == CANDIDATE_GOOD ? *economy : balanced);
        if (status == CANDIDATE_GOOD)
            *economy = balanced;
    }
    generator_pass_errors(quiet, "", log);
    geevo_log_destroy(quiet);
    return status == CANDIDATE_STARVED ? CANDIDATE_UNBALANCED : status;
}
