/* Asking a method for candidates until one will do, and telling why when none does. */
#include "geevo/generate/generator.h"

#include "sim/base/number.h"
#include "sim/check/liveness.h"

#include <math.h>

enum {
    /* The effort for one graph. It grows with the graphs given, as new ones get rarer. */
    EFFORT = 3000000,
    EFFORT_FOR_SHAPES = 20000000,
    EFFORT_PER_NODE = 6000,
    EFFORT_PER_GIVEN = 20000,
    MAX_GIVEN_COUNTED = 2000,
    DUPLICATES_BEFORE_ROAMING = 10,
    MAX_STARVED = 30,
    MAX_DEAD = 200,
};

typedef struct candidate_results {
    size_t counts[CANDIDATE_STATUS_COUNT];
    geevo_economy *found;
    geevo_economy *starved; /* the last with that status */
    bool is_starved;        /* the one that was found */
} candidate_results;

static candidate_status try_candidate(geevo_generator *generator, candidate_results *tried,
                                      geevo_log *log) {
    candidate_status status = generator_propose(generator, log);
    bool is_new = false;
    if (status != CANDIDATE_GOOD)
        return status;
    if (!isomorphism_set_add(&generator->seen, &generator->candidate, &is_new))
        return generator_no_memory(log);
    if (!is_new)
        return CANDIDATE_DUPLICATE;
    geevo_economy *economy = NULL;
    status = generator_finish(generator, &economy, log);
    if (status == CANDIDATE_GOOD && generator->work.options.goal_count > 0)
        status = generator_balance(generator, &economy, log);
    if (status == CANDIDATE_GOOD) {
        tried->found = economy;
    } else if (status == CANDIDATE_STARVED) {
        geevo_economy_destroy(tried->starved);
        tried->starved = economy;
    } else {
        geevo_economy_destroy(economy);
    }
    return status;
}

/* Whether the method has done all that it can for the one mix that there is. */
static bool is_hopeless(const geevo_generator *generator, candidate_status last) {
    return generator->request.fixed && generator->seen.count == 0 &&
           (last == CANDIDATE_UNWIRED || (generator->method->searches_wishes &&
                                          (last == CANDIDATE_DEAD || last == CANDIDATE_MISSHAPEN)));
}

static candidate_status try_candidates(geevo_generator *generator, candidate_results *tried,
                                       geevo_log *log) {
    job *work = &generator->work;
    const size_t nodes =
        generator->request.total.max * work->options.parts + generator->kept.kept_nodes;
    const size_t given =
        generator->given < MAX_GIVEN_COUNTED ? generator->given : MAX_GIVEN_COUNTED;
    const int64_t allowed = (work->shapes.count ? EFFORT_FOR_SHAPES : EFFORT) +
                            EFFORT_PER_NODE * (int64_t)nodes + EFFORT_PER_GIVEN * (int64_t)given;
    for (work->spent = 0;;) {
        work->roam = tried->counts[CANDIDATE_DUPLICATE] >= DUPLICATES_BEFORE_ROAMING;
        const candidate_status last = try_candidate(generator, tried, log);
        tried->counts[last]++;
        work->stats.attempts++;
        if (last == CANDIDATE_UNBALANCED)
            work->spent = 0;
        if (last == CANDIDATE_GOOD || last >= CANDIDATE_IMPOSSIBLE || work->spent >= allowed ||
            is_hopeless(generator, last) || tried->counts[CANDIDATE_STARVED] >= MAX_STARVED ||
            (last == CANDIDATE_DEAD && tried->counts[last] >= MAX_DEAD &&
             generator->method->wires_a_mix) ||
            (last == CANDIDATE_UNBALANCED && tried->counts[last] >= work->options.attempts))
            return last;
    }
}

static void add_subject(const geevo_generator *generator, text_buffer *out) {
    if (generator->work.grammar)
        text_add(out, "this grammar");
    else if (generator->request.fixed)
        mix_describe(generator->work.set, &generator->last_mix, out);
    else
        text_add(out, "these ranges");
}

static void warn_if_dead(geevo_generator *generator, geevo_log *log) {
    job *work = &generator->work;
    if (generator->warned || work->live || work->options.allow_dead || !generator->kept.economy ||
        !flow_awaken(&generator->candidate, &work->rng, &generator->life) ||
        generator->life.knot_count == 0)
        return;
    const char *reason =
        work->grammar ? NULL : mix_dead_reason(&generator->request, &generator->last_mix);
    text_buffer subject = {0};
    /* The proof is of this graph's mix, not of all that the ranges allow. */
    if (reason)
        mix_describe(work->set, &generator->last_mix, &subject);
    else
        add_subject(generator, &subject);
    if (reason)
        log_warning(log, NOWHERE, "there is no live wiring for %s: %s; this one is only valid",
                    text_of(&subject), reason);
    else if (generator->method->aims_at_life)
        log_warning(log, NOWHERE,
                    "found no live wiring%s for %s; this one is valid, but some of its nodes can "
                    "never start",
                    work->shapes.count ? " of that shape" : "", text_of(&subject));
    else
        log_warning(log, NOWHERE,
                    "graph %zu is valid but not live: some of its nodes can never start; the "
                    "default method avoids that",
                    generator->given + 1);
    generator->warned = reason || generator->method->aims_at_life;
    text_free(&subject);
}

static void add_shape_failure(const shape_gauge *shapes, text_buffer *out) {
    text_add(out, " with ");
    for (size_t i = 0; i < shapes->count; i++) {
        text_add(out, i ? " and " : "");
        shape_describe(&shapes->shapes[i], out);
    }
    if (shapes->missed && isfinite(shapes->missed_value))
        text_format(out, "; the last try had %s %s", shapes->missed->name,
                    number_rounded(shapes->missed_value, 4).text);
    text_add(out, "; allow a range, or change the counts");
}

static void explain(const geevo_generator *generator, const candidate_results *tried,
                    geevo_log *log) {
    const job *work = &generator->work;
    const size_t *counts = tried->counts;
    text_buffer text = {0};
    text_format(&text, "found no %s%sgraph for ", generator->given ? "further " : "",
                generator->given && work->live ? "live " : "");
    add_subject(generator, &text);
    if (counts[CANDIDATE_UNBALANCED])
        text_format(&text,
                    " that meets the goals: %zu wiring%s could not be balanced; loosen the "
                    "goals, change the counts or allow more attempts",
                    counts[CANDIDATE_UNBALANCED], plural((double)counts[CANDIDATE_UNBALANCED]));
    else if (counts[CANDIDATE_DUPLICATE] && generator->given)
        text_format(&text, " that differs from the %zu so far", generator->given);
    else if (counts[CANDIDATE_MISSHAPEN])
        add_shape_failure(&work->shapes, &text);
    else if (counts[CANDIDATE_UNJOINED])
        text_add(&text, ": the parts have no room for the edges that would join them");
    else if (work->grammar)
        text_add(&text, " of the size that is asked for; widen the range of nodes");
    else if (!generator->method->searches_wishes)
        text_format(&text, " in %llu generations; allow more, or take the default method",
                    (unsigned long long)work->options.generations);
    else
        text_add(&text, ", though the numbers of edges do not rule one out; change the counts");
    log_add(log, GEEVO_ERROR, NOWHERE, "%s", text_of(&text));
    text_free(&text);
}

/* With nothing live to give, a valid graph is better than none. */
static candidate_status settle_for_less(geevo_generator *generator, candidate_results *tried,
                                        candidate_status last, geevo_log *log) {
    if ((generator->given > 0 && !generator->warned) || tried->counts[CANDIDATE_UNBALANCED] > 0)
        return last;
    if (tried->starved && generator->work.options.goal_count == 0) {
        if (!generator->warned)
            log_warning(log, NOWHERE,
                        "found no live economy: with every wiring and all weights that were tried, "
                        "some converter or pool goes without; this one is only valid");
        generator->warned = true;
        tried->found = tried->starved;
        tried->starved = NULL;
        tried->is_starved = true;
        return CANDIDATE_GOOD;
    }
    if (!generator->work.live ||
        tried->counts[CANDIDATE_DEAD] + tried->counts[CANDIDATE_STARVED] == 0)
        return last;
    generator->work.live = false;
    tried->counts[CANDIDATE_STARVED] = 0;
    return try_candidates(generator, tried, log);
}

/* By the proofs that `geevo check` goes by. False when memory runs out. */
static bool find_dead_nodes(const geevo_economy *economy, size_t first, bool *found) {
    rules *ruleset = rules_read(economy, NULL);
    const bool is_known = ruleset && liveness_find_dead(ruleset, first, found);
    rules_destroy(ruleset);
    return is_known;
}

static candidate_status count_graph(geevo_generator *generator, const candidate_results *tried,
                                    geevo_log *log) {
    generator_stats *stats = &generator->work.stats;
    const size_t nodes = geevo_economy_node_count(tried->found);
    bool is_dead = tried->is_starved;
    if (generator->kept.economy && !generator->work.live &&
        !find_dead_nodes(tried->found, generator->kept.kept_nodes, &is_dead))
        return generator_no_memory(log);
    stats->dead_graphs += is_dead;
    stats->has_one_mix = generator->request.fixed;
    stats->misshapen += tried->counts[CANDIDATE_MISSHAPEN];
    stats->unbalanced += tried->counts[CANDIDATE_UNBALANCED];
    if (!generator->given || nodes < stats->nodes.min)
        stats->nodes.min = nodes;
    if (nodes > stats->nodes.max)
        stats->nodes.max = nodes;
    return CANDIDATE_GOOD;
}

/* Only once: the summary at the end has the count. */
static void note_replaced_mix(geevo_generator *generator, geevo_log *log) {
    if (generator->has_noted_mix || generator->request.fixed || !generator->work.stats.failed_mixes)
        return;
    generator->has_noted_mix = true;
    log_note(log, NOWHERE, "a mix for graph %zu could not be wired, so another was drawn",
             generator->given + 1);
}

static geevo_economy *next_game(geevo_generator *generator, geevo_log *log) {
    trial_free(&generator->last_game.tried);
    generator->status = game_search_next(generator->games, &generator->last_game, log);
    if (generator->status != GEEVO_GENERATE_READY)
        return NULL;
    geevo_economy *copy = geevo_economy_copy(generator->last_game.tried.economy);
    generator->given += copy != NULL;
    if (!copy && !log_no_memory(log))
        generator->status = GEEVO_GENERATE_FAILED;
    return copy;
}

geevo_economy *geevo_generator_next(geevo_generator *generator, geevo_log *log) {
    candidate_results tried = {0};
    job *work = &generator->work;
    work->log = log;
    work->is_cancelled =
        !log_progress(log, (geevo_progress){"graphs", generator->given, generator->wanted, NULL});
    if (generator->games)
        return next_game(generator, log);
    candidate_status last =
        work->is_cancelled ? CANDIDATE_FAILED : try_candidates(generator, &tried, log);
    if (last != CANDIDATE_GOOD && last < CANDIDATE_IMPOSSIBLE)
        last = settle_for_less(generator, &tried, last, log);
    geevo_economy_destroy(tried.starved);
    if (last == CANDIDATE_GOOD)
        last = count_graph(generator, &tried, log);
    if (last == CANDIDATE_GOOD) {
        note_replaced_mix(generator, log);
        warn_if_dead(generator, log);
        generator->given++;
        generator->status = GEEVO_GENERATE_READY;
        return tried.found;
    }
    geevo_economy_destroy(tried.found);
    if (work->is_cancelled) {
        (void)log_cancelled(log);
        generator->status = GEEVO_GENERATE_CANCELLED;
    } else if (last >= CANDIDATE_IMPOSSIBLE) {
        generator->status =
            last == CANDIDATE_FAILED ? GEEVO_GENERATE_FAILED : GEEVO_GENERATE_IMPOSSIBLE;
    } else {
        explain(generator, &tried, log);
        generator->status = GEEVO_GENERATE_EXHAUSTED;
    }
    return NULL;
}
