#include "geevo/generate/game/search.h"

#include "geevo/generate/game/breed.h"
#include "geevo/generate/game/refusal.h"
#include "geevo/generate/generator.h"
#include "sim/engine/thread_pool.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

/* A brood is tried side by side. Its size is fixed, so that threads change no result. */
enum { BROOD = 4, NEWCOMERS = 12, BIRTHS_PER_BROOD = 200 };
/* So many trials of games that do not run, with none that does, show a fault in the input. */
enum { MAX_FAULTY = 40 };
/* For one result, in quick trials. */
static const double BUDGET = 1500;
static const double COST_PER_BIRTH = 0.02, MATCHING_PER_TRIAL = 1e6;
/* The novelty that is wanted falls from 1 to 0 over this much of it. */
static const double SPENT_ON_NOVELTY = 400;
/* After each so much, the result may be one node further from the size that was drawn for it. */
static const double SPENT_PER_NODE = 80;

struct game_search {
    job *work;
    game_brief brief;
    archive population;
    isomorphism_set seen;
    breeder parents;
    thread_pool pool;
    individual brood[BROOD];
    size_t brood_size;
    atomic_size_t taken;
    double spent;
    refusal nearest;
    size_t faulty;
    bool has_played;
};

game_search *game_search_create(job *work, const range_lists *ranges, geevo_log *log) {
    game_search *search = calloc(1, sizeof *search);
    if (!search)
        return (void)log_no_memory(log), NULL;
    const game_brief *brief = &search->brief;
    const draft like = {.directed = true, .economy = true};
    bool is_new = false;
    search->work = work;
    search->parents = (breeder){.work = work,
                                .brief = brief,
                                .population = &search->population,
                                .seen = &search->seen,
                                .score_scale = 1};
    if (brief_read(&search->brief, work, ranges, log) &&
        shape_start(&work->shapes, brief->shapes.items, brief->shapes.count, &like, log) &&
        (!work->options.rival || isomorphism_set_add(&search->seen, &brief->other, &is_new) ||
         log_no_memory(log)))
        return search;
    game_search_destroy(search);
    return NULL;
}

static void free_brood(game_search *search) {
    for (size_t i = 0; i < search->brood_size; i++)
        individual_free(&search->brood[i]);
    search->brood_size = 0;
}

void game_search_destroy(game_search *search) {
    if (!search)
        return;
    thread_pool_free(&search->pool);
    free_brood(search);
    archive_free(&search->population);
    isomorphism_set_free(&search->seen);
    layering_free(&search->parents.layers);
    text_free(&search->nearest.lacks);
    brief_free(&search->brief);
    free(search);
}

static bool lacked_memory(const geevo_log *log) {
    for (size_t i = 0; i < geevo_log_count(log); i++)
        if (strcmp(geevo_log_message(log, i)->text, "out of memory") == 0)
            return true;
    return false;
}

/* Judges one whose trial has run, or that has none. False if that ends the search. */
static bool assess(game_search *search, individual *one, geevo_log *log) {
    const trial *tried = &one->tried;
    if (tried->economy) {
        search->spent += trial_cost(tried);
        search->has_played |= tried->stage == STAGE_PLAYED;
        search->faulty += tried->stage == STAGE_FAULTY;
        if (lacked_memory(tried->log))
            return log_no_memory(log);
    }
    if (tried->economy && tried->stage == STAGE_FAULTY && search->faulty >= MAX_FAULTY &&
        !search->has_played) {
        generator_pass_errors(tried->log, "no generated economy runs; in the last: ", log);
        return false;
    }
    if (!individual_judge(&search->brief, one, log))
        return false;
    refusal_note(&search->nearest, &search->parents, one);
    return true;
}

/* Takes it over. */
static bool enter(game_search *search, individual *one, geevo_log *log) {
    const bool is_judged = assess(search, one, log);
    if (!is_judged)
        individual_free(one);
    return is_judged && (archive_offer(&search->population, one) || log_no_memory(log));
}

static void take_trials(void *context, size_t thread) {
    (void)thread;
    game_search *search = context;
    for (size_t i = search->taken++; i < search->brood_size; i = search->taken++)
        trial_run(&search->brief.trials, 1, &search->brood[i].tried);
}

/* Those that miss their shape need no trial, and join the population at once. */
static bool fill_brood(game_search *search, geevo_log *log) {
    for (size_t i = 0; i < BIRTHS_PER_BROOD && search->brood_size < BROOD; i++) {
        individual child = {0};
        search->work->spent = 0;
        search->work->stats.attempts++;
        const birth status = breed(&search->parents, &child, log);
        search->spent += COST_PER_BIRTH + (double)search->work->spent / MATCHING_PER_TRIAL;
        if (status == BIRTH_FAILED)
            return false;
        if (status == BIRTH_VIABLE && child.tried.economy)
            search->brood[search->brood_size++] = child;
        else if (status == BIRTH_VIABLE && !enter(search, &child, log))
            return false;
        if ((double)search->work->spent > MATCHING_PER_TRIAL)
            break;
    }
    return true;
}

static bool raise_brood(game_search *search, geevo_log *log) {
    bool ok = fill_brood(search, log);
    const size_t threads = threads_to_use(search->work->options.threads);
    search->work->stats.generations++;
    search->taken = 0;
    if (ok)
        thread_pool_run(&search->pool, threads < BROOD ? threads : BROOD, take_trials, search);
    for (size_t i = 0; ok && i < search->brood_size; i++)
        ok = enter(search, &search->brood[i], log);
    free_brood(search);
    return ok;
}

static bool pass_on_cancelling(void *context, const geevo_progress *progress) {
    (void)progress;
    return job_goes_on(context, EFFORT_BETWEEN_ASKING);
}

/* Tries it at the next tier, with new draws. A proof is not improved on by a closer look. */
static bool try_closer(game_search *search, individual *one, geevo_log *log) {
    job *work = search->work;
    trial next = {.economy = one->tried.economy,
                  .log = one->tried.log,
                  .tier = one->tried.is_proven ? TIER_FINAL : one->tried.tier + 1,
                  .seed = rng_bits(&work->rng)};
    arena_free(&one->tried.memory);
    one->tried = next;
    geevo_log_clear(next.log);
    geevo_log_set_monitor(next.log, pass_on_cancelling, work);
    trial_run(&search->brief.trials, work->options.threads, &one->tried);
    geevo_log_set_monitor(next.log, NULL, NULL);
    return !work->is_cancelled && enter(search, one, log);
}

static bool hand_over(game_search *search, individual *one, game_profile *found, geevo_log *log) {
    text_buffer summary = {0};
    individual_add_summary(&search->brief, one, &summary);
    const char *kept = summary.failed ? NULL : arena_text(&one->tried.memory, text_of(&summary));
    text_free(&summary);
    if (!kept || !archive_note_given(&search->population, one))
        return log_no_memory(log);
    *found =
        (game_profile){.tried = one->tried, .summary = kept, .kept_nodes = one->graph.kept_nodes};
    memcpy(found->traits, one->traits, sizeof found->traits);
    one->tried = (trial){0};
    return true;
}

/* It goes back to the population unless it has passed the last tier, or its wiring was given. */
static bool examine(game_search *search, individual *one, game_profile *found, geevo_log *log) {
    bool is_new = false;
    if (!isomorphism_set_ask(&search->seen, &one->graph, &is_new))
        return log_no_memory(log);
    if (!is_new)
        return true;
    if (one->tried.tier == TIER_FINAL)
        return (isomorphism_set_add(&search->seen, &one->graph, &is_new) || log_no_memory(log)) &&
               hand_over(search, one, found, log);
    return try_closer(search, one, log);
}

/* Lets novelty and size give way as the effort is spent. False once it all is. */
static bool has_effort(game_search *search) {
    const double spent = search->spent / search->work->options.effort;
    const double target = (double)search->parents.target;
    const double slack = spent < BUDGET ? 1 + floor(spent / SPENT_PER_NODE) : GAME_MAX_NODES;
    search->population.wanted_novelty = fmax(1 - spent / SPENT_ON_NOVELTY, 0);
    search->population.wanted_nodes = (trait_range){target - slack, target + slack};
    return spent < BUDGET;
}

static bool advance(game_search *search, game_profile *found, geevo_log *log) {
    archive *population = &search->population;
    const size_t finalist = archive_find_finalist(population);
    if (finalist == GEEVO_NONE)
        return raise_brood(search, log);
    individual one = archive_take(population, finalist);
    const bool ok = examine(search, &one, found, log);
    individual_free(&one);
    return ok;
}

geevo_generate_status game_search_next(game_search *search, game_profile *found, geevo_log *log) {
    job *work = search->work;
    const geevo_range size = search->brief.size;
    *found = (game_profile){0};
    search->spent = 0;
    search->nearest.trials = 0;
    text_clear(&search->nearest.lacks);
    search->parents.target = rng_between(&work->rng, size.min, size.max);
    search->parents.newcomers = NEWCOMERS;
    memset(search->parents.births, 0, sizeof search->parents.births);
    bool ok = true;
    while (ok && !found->summary &&
           (has_effort(search) || archive_find_finalist(&search->population) != GEEVO_NONE))
        ok = job_goes_on(work, EFFORT_BETWEEN_ASKING) && advance(search, found, log);
    if (found->summary)
        return GEEVO_GENERATE_READY;
    if (work->is_cancelled)
        return (void)log_cancelled(log), GEEVO_GENERATE_CANCELLED;
    if (ok)
        refusal_explain(&search->nearest, &search->parents, log);
    return ok ? GEEVO_GENERATE_EXHAUSTED : GEEVO_GENERATE_FAILED;
}
