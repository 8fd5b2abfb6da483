/* The course of a plan: a proof if the states allow; otherwise a list, and then a beam. */
#include "geevo/planner/beam.h"
#include "geevo/planner/list_search.h"
#include "geevo/planner/rollouts.h"
#include "sim/base/clock.h"

#include <stdlib.h>

/* At an effort of 1. The work is in the rollouts' unit, of which a core does some 4e9 a second. */
static const double PROOF_BYTES = 512 << 20;
static const double MAX_PROOF_BYTES = 4e9;
static const double LIST_WORK_BESIDE_PROOF = 1e9;
static const double BEAM_WORK = 1.2e10;
/* Of a time limit, what is left after each part. */
static const double TIME_AFTER_PROOF = 0.6;

bool planning_goes_on(planning *p, const char *unit, uint64_t done) {
    watch *watcher = p->job.watcher;
    if (watcher && !watcher->is_cancelled && pthread_equal(pthread_self(), watcher->caller))
        watcher->is_cancelled =
            !(p->job.tells_progress
                  ? log_progress(watcher->log,
                                 (geevo_progress){unit, done, 0, "to find the best play"})
                  : log_goes_on(watcher->log));
    if (!p->stop && watch_is_cancelled(watcher))
        p->stop = PLAN_CANCELLED;
    if (!p->stop && isfinite(p->deadline) && clock_seconds() > p->deadline)
        p->stop = PLAN_OUT_OF_TIME;
    return !p->stop;
}

void policy_destroy(policy *gone) {
    if (!gone)
        return;
    pick_table_free(&gone->table);
    free(gone->feature_nodes);
    free(gone);
}

plan_summary policy_summary(const policy *found) {
    return found->summary;
}

/* Layers that keep growing will not fit, once those that are left would not even at today's size.
 */
static bool may_fit(const game_tree *t, size_t before, size_t earlier, double max_bytes) {
    const size_t now = tree_bytes(t);
    const double steps_left = (double)(t->chain->steps - tree_step(t));
    const bool is_growing = now - before > before - earlier;
    return !is_growing || t->planning->game->is_race || (double)now < max_bytes / 32 ||
           (double)(t->layer_starts.items[t->layer_starts.count - 1] -
                    t->layer_starts.items[t->layer_starts.count - 2]) *
                   sizeof(tree_visit) * steps_left <
               max_bytes;
}

/* Returns whether a draw decides where some move leads. */
static bool try_proof(planning *p, policy *made) {
    const double max_bytes = fmin(PROOF_BYTES * p->effort, MAX_PROOF_BYTES);
    const double deadline = p->deadline;
    game_tree tree;
    best_play found = {0};
    p->deadline -= isfinite(deadline) ? TIME_AFTER_PROOF * (deadline - clock_seconds()) : 0;
    bool ok = tree_start(&tree, p, (size_t)max_bytes);
    for (size_t earlier = 0, before = 0; ok && tree_goes_on(&tree);) {
        earlier = before;
        before = tree_bytes(&tree);
        ok = tree_grow(&tree) && may_fit(&tree, before, earlier, max_bytes);
    }
    ok = ok && tree_close(&tree) && tree_solve(&tree, &found);
    made->table = found.table;
    made->summary = (plan_summary){ok ? (found.uses_unseen ? PLAN_HIDDEN_DICE : PLAN_PROVEN)
                                   : tree.limit ? tree.limit
                                                : PLAN_TOO_MANY_STATES,
                                   (p->game->minimizes ? -found.value : found.value) + 0.0,
                                   tree.nodes.count - 1};
    p->deadline = deadline;
    p->stop = p->stop == PLAN_OUT_OF_TIME ? PLAN_PROVEN : p->stop;
    const bool has_chance = tree.has_chance;
    tree_free(&tree);
    return has_chance;
}

static void search(planning *p, policy *made, const policy *start, bool may_use_beam) {
    const bool is_proven = made->summary.limit == PLAN_PROVEN;
    const double enough =
        is_proven ? (p->game->minimizes ? -1 : 1) * made->summary.value : INFINITY;
    found_list found;
    if (!list_search(p, start && start->has_list ? &start->list : NULL, enough,
                     p->effort * (is_proven      ? LIST_WORK_BESIDE_PROOF
                                  : may_use_beam ? LIST_WORK / 2
                                                 : LIST_WORK),
                     &found))
        return;
    made->list = found.list;
    made->has_list = true;
    made->follows_list = found.beats_default;
    if (is_proven || !may_use_beam)
        return;
    best_play better = {0};
    if (beam_search(p, strategy_of(made), fmax(found.value, found.default_value),
                    p->effort * BEAM_WORK, &better))
        made->table = better.table;
}

static policy *new_policy(const game *played) {
    policy *made = calloc(1, sizeof *made);
    size_t *nodes = memory_zeroed(played->feature_count, sizeof *nodes);
    if (!made || !nodes) {
        free(made);
        free(nodes);
        return NULL;
    }
    for (size_t i = 0; i < played->feature_count; i++)
        nodes[i] = played->features[i].node;
    made->feature_nodes = nodes;
    made->summary.limit = played->tree ? PLAN_TOO_MANY_STATES : PLAN_CONTINUOUS;
    return made;
}

policy *plan_game(const plan_job *job, plan_wishes wishes) {
    const double seconds = wishes.options.time_limit;
    planning p = {*job, job->game, wishes.options.effort,
                  .deadline = seconds > 0 ? clock_seconds() + seconds : INFINITY};
    policy *made = new_policy(p.game);
    if (!made)
        return NULL;
    /* Without a table or a list, it plays as the file prefers. */
    if (watch_is_cancelled(job->watcher)) {
        made->summary.limit = PLAN_CANCELLED;
        return made;
    }
    const bool has_tree =
        p.game->tree && SITUATION_FEATURES + p.game->feature_count <= MAX_SITUATION;
    const bool has_chance = !has_tree || try_proof(&p, made);
    const plan_limit limit = made->summary.limit;
    if (limit != PLAN_PROVEN)
        pick_table_free(&made->table);
    if (p.stop != PLAN_NO_MEMORY && (limit != PLAN_PROVEN || wishes.wants_list))
        search(&p, made, wishes.start, !has_chance && limit != PLAN_FAULT);
    if (limit != PLAN_PROVEN && p.stop)
        made->summary.limit = p.stop;
    rollouts_free(&p);
    if (p.stop != PLAN_NO_MEMORY)
        return made;
    policy_destroy(made);
    return NULL;
}

policy *plan_member(const geevo_scenario *scenario, size_t member, int64_t steps,
                    plan_options options, geevo_log *log) {
    geevo_program *program = program_compile(scenario, &(compile_request){.steps = steps}, log);
    if (!program)
        return NULL;
    thread_pool pool = {0};
    watch watcher;
    watch_start(&watcher, log, false, 0);
    plan_job job = {NULL,     program_setting(program, NULL),
                    &pool,    threads_to_use(options.threads),
                    &watcher, true};
    for (size_t i = 0; i < program->games.count; i++)
        job.game = program->games.items[i]->member == member ? program->games.items[i] : job.game;
    const bool is_open = job.game && !job.game->given;
    policy *made =
        is_open ? plan_game(&job, (plan_wishes){options, NULL, !options.skips_list}) : NULL;
    if (!made)
        (void)(is_open ? log_no_memory(log) : log_error(log, NOWHERE, "there is no play to find"));
    thread_pool_free(&pool);
    geevo_program_destroy(program);
    return made;
}

static policy *plan(const plan_job *job) {
    return plan_game(job, (plan_wishes){.options.effort = 1});
}

static void pick(const policy *followed, const game *played, machine *m, uint32_t site) {
    const strategy own = strategy_of(followed);
    strategies_pick(&own, 1, m->count, played, m, site);
}

static bool is_proven(const policy *found) {
    return found->summary.limit == PLAN_PROVEN;
}

const planner BEST_PLAYER = {plan, pick, is_proven, policy_destroy};
