/* One candidate, from its mix to its weights. */
#include "geevo/generate/generator.h"

#include "geevo/generate/activity.h"
#include "geevo/generate/join.h"
#include "geevo/generate/weights.h"
#include "sim/formula/lexer.h"
#include "sim/model/rules.h"

#include <stdlib.h>
#include <strings.h>

enum {
    TRIES_PER_PART = 20,
    WEIGHINGS = 4,
    /* A trial run is long enough for the first units to get through the deepest path. */
    MIN_STEPS = 30,
    STEPS_PER_LAYER = 3,
    MAX_STEPS = 2000,
    EFFORT_PER_NODE = 30,
    EFFORT_PER_NODE_RUN = 300,
};

static const char DOES_NOT_RUN[] = "the generated economy does not run: ";

static candidate_status judge(geevo_generator *generator, const draft *graph, geevo_log *log) {
    job *work = &generator->work;
    double gap = 0;
    if ((work->live && !flow_awaken(graph, &work->rng, &generator->life)) ||
        !shape_measure(&work->shapes, graph, &work->rng, &gap))
        return generator_no_memory(log);
    work->spent += work->shapes.effort;
    if (work->live && generator->life.knot_count > 0)
        return CANDIDATE_DEAD;
    return gap > 0 ? CANDIDATE_MISSHAPEN : CANDIDATE_GOOD;
}

static candidate_status make_one(geevo_generator *generator, draft *graph, geevo_log *log) {
    job *work = &generator->work;
    if (!draft_assign(graph, &generator->kept))
        return generator_no_memory(log);
    if (generator->method->wires_a_mix) {
        mix *counts = &generator->last_mix;
        if (mix_draw(&generator->request, work->live, &work->rng, counts, log) == INFEASIBLE)
            return CANDIDATE_IMPOSSIBLE;
        if (!mix_place(work->set, counts, graph))
            return generator_no_memory(log);
        if (work->live && mix_dead_reason(&generator->request, counts))
            return CANDIDATE_DEAD;
    }
    const attempt status = generator->method->make(work, graph, log);
    const int64_t effort = EFFORT_PER_NODE * (int64_t)(graph->nodes.count + 1);
    work->spent += effort;
    if (!job_goes_on(work, effort))
        return CANDIDATE_FAILED;
    if (generator->method->wires_a_mix) {
        work->stats.mixes++;
        work->stats.failed_mixes += status == ATTEMPT_NONE;
    }
    if (status != ATTEMPT_MADE)
        return status == ATTEMPT_NONE ? CANDIDATE_UNWIRED : CANDIDATE_FAILED;
    return judge(generator, graph, log);
}

static candidate_status add_part(geevo_generator *generator, joiner *joint, geevo_log *log) {
    candidate_status status = CANDIDATE_UNJOINED;
    for (size_t i = 0; i < TRIES_PER_PART; i++) {
        status = make_one(generator, &generator->part, log);
        if (status >= CANDIDATE_IMPOSSIBLE ||
            (status != CANDIDATE_GOOD && generator->request.fixed))
            return status;
        if (status != CANDIDATE_GOOD)
            continue;
        const join_status joined = join_part(joint, &generator->part, &generator->work.rng);
        if (joined != JOIN_NO_ROOM)
            return joined == JOIN_DONE ? CANDIDATE_GOOD : generator_no_memory(log);
        status = CANDIDATE_UNJOINED;
    }
    return status;
}

candidate_status generator_propose(geevo_generator *generator, geevo_log *log) {
    const size_t parts = generator->work.options.parts;
    if (parts == 1)
        return make_one(generator, &generator->candidate, log);
    joiner joint = {.set = generator->work.set, .whole = &generator->candidate};
    candidate_status status =
        draft_assign(joint.whole, &generator->kept) ? CANDIDATE_GOOD : generator_no_memory(log);
    while (status == CANDIDATE_GOOD && joint.parts < parts)
        status = add_part(generator, &joint, log);
    free(joint.degrees.items);
    return status == CANDIDATE_GOOD && !draft_index(joint.whole) ? generator_no_memory(log)
                                                                 : status;
}

static int64_t trial_steps(const draft *graph) {
    layering layers = {0};
    const size_t steps = flow_layer(graph, &layers) ? STEPS_PER_LAYER * layers.deepest : 0;
    layering_free(&layers);
    if (steps < MIN_STEPS)
        return MIN_STEPS;
    return steps > MAX_STEPS ? MAX_STEPS : (int64_t)steps;
}

void generator_pass_errors(const geevo_log *from, const char *lead, geevo_log *log) {
    for (size_t i = 0; i < geevo_log_count(from); i++) {
        const geevo_message *message = geevo_log_message(from, i);
        if (message->severity == GEEVO_ERROR)
            log_add(log, GEEVO_ERROR, (location){message->file, message->line}, "%s%s", lead,
                    message->text);
    }
}

candidate_status generator_try_out(geevo_generator *generator, const geevo_economy *economy,
                                   geevo_log *log) {
    const draft *graph = &generator->candidate;
    geevo_log *aside = geevo_log_create();
    if (!aside)
        return generator_no_memory(log);
    bool works = false;
    const bool ran = activity_try_out(economy, graph, generator->kept_activity, trial_steps(graph),
                                      &works, aside);
    generator_pass_errors(aside, DOES_NOT_RUN, log);
    geevo_log_destroy(aside);
    generator->work.spent += EFFORT_PER_NODE_RUN * (int64_t)graph->nodes.count;
    if (!ran)
        return CANDIDATE_FAILED;
    return works ? CANDIDATE_GOOD : CANDIDATE_STARVED;
}

/* weights_choose is sure only of the paper's rules, without others' weights. */
static bool has_own_rules(const job *work) {
    return work->options.extend || !work->set || !work->set->shipped;
}

static bool is_doubtful(const geevo_generator *generator) {
    bool doubtful = generator->work.grammar || has_own_rules(&generator->work);
    for (size_t node = 0; node < generator->candidate.nodes.count; node++)
        doubtful = doubtful || generator->candidate.nodes.items[node].role == KIND_FIXED_POOL;
    return doubtful;
}

/* The time that units take to get through grows with the depth, so a trial of the deepest graphs
 * costs the square of their size. They get none where their weights are sure without it. */
static bool is_worth_a_trial(const geevo_generator *generator) {
    const draft *graph = &generator->candidate;
    return generator->work.live && (has_own_rules(&generator->work) || !weights_are_sure(graph) ||
                                    trial_steps(graph) < MAX_STEPS);
}

/* A user's rules can make what no command would read, such as an edge into a source. */
static candidate_status proofread(const geevo_economy *economy, geevo_log *log) {
    geevo_log *faults = geevo_log_create();
    if (!faults)
        return generator_no_memory(log);
    rules *read = rules_read(economy, faults);
    const candidate_status status = read ? CANDIDATE_GOOD : CANDIDATE_FAILED;
    generator_pass_errors(faults, DOES_NOT_RUN, log);
    rules_destroy(read);
    geevo_log_destroy(faults);
    return status;
}

static candidate_status examine(geevo_generator *generator, const geevo_economy *economy,
                                geevo_log *log) {
    if (!generator->candidate.economy || !is_doubtful(generator))
        return CANDIDATE_GOOD;
    return is_worth_a_trial(generator) ? generator_try_out(generator, economy, log)
                                       : proofread(economy, log);
}

static bool has_own_weights(const draft *graph) {
    for (size_t edge = 0; edge < graph->edges.count; edge++)
        for (const datum *data = graph->edges.items[edge].data; data; data = data->next)
            if (text_same(data->name, "weight") || text_same(data->name, "formula"))
                return true;
    return false;
}

static bool names_product(const char *goal) {
    for (token at = lexer_token(goal, 0); at.kind != TOKEN_END && at.end > at.start;
         at = lexer_token(goal, at.end)) {
        const size_t quote = at.kind == TOKEN_QUOTED;
        if (at.end - at.start == strlen(DRAFT_PRODUCT) + 2 * quote &&
            strncasecmp(goal + at.start + quote, DRAFT_PRODUCT, strlen(DRAFT_PRODUCT)) == 0)
            return true;
    }
    return false;
}

static bool goals_name_product(const geevo_generate_options *options) {
    bool found = false;
    for (size_t i = 0; i < options->goal_count; i++)
        found = found || names_product(options->goals[i]);
    return found;
}

candidate_status generator_finish(geevo_generator *generator, geevo_economy **economy,
                                  geevo_log *log) {
    job *work = &generator->work;
    draft *graph = &generator->candidate;
    const bool weighs = graph->economy && !has_own_weights(graph);
    candidate_status status = CANDIDATE_STARVED;
    for (size_t i = 0; status == CANDIDATE_STARVED && i < (weighs ? WEIGHINGS : 1); i++) {
        if (weighs && !weights_choose(graph, (double)(1U << i), &work->rng))
            return generator_no_memory(log);
        geevo_economy_destroy(*economy);
        *economy = draft_publish(graph, work->options.extend, work->set,
                                 goals_name_product(&work->options), log);
        if (!*economy)
            return CANDIDATE_FAILED;
        status = examine(generator, *economy, log);
    }
    return status;
}
