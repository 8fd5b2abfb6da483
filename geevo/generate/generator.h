/* The inside of a generator. */
#ifndef GEEVO_GENERATE_GENERATOR_H
#define GEEVO_GENERATE_GENERATOR_H

#include "geevo/generate/game/search.h"
#include "geevo/generate/isomorphism_set.h"
#include "geevo/generate/method.h"
#include "geevo/generate/mix.h"
#include "geevo/generate/ranges.h"

/* What became of a candidate graph. */
typedef enum candidate_status {
    CANDIDATE_GOOD,
    CANDIDATE_UNWIRED,  /* the method found no valid wiring */
    CANDIDATE_UNJOINED, /* its parts have no room for the edges between them */
    CANDIDATE_DEAD,     /* some node can never start */
    CANDIDATE_MISSHAPEN,
    CANDIDATE_DUPLICATE,  /* isomorphic to an earlier one */
    CANDIDATE_STARVED,    /* live by its wiring, but not with any weights that were tried */
    CANDIDATE_UNBALANCED, /* the balancer did not meet the goals */
    CANDIDATE_IMPOSSIBLE, /* these two end the search, and are logged */
    CANDIDATE_FAILED,
    CANDIDATE_STATUS_COUNT,
} candidate_status;

struct geevo_generator {
    job work;
    const generate_method *method; /* NULL with `games` */
    game_search *games;
    game_profile last_game; /* that it has given */
    range_lists ranges;
    mix_request request;
    mix last_mix;
    draft kept;               /* the graph to extend, or just the sort of graph that is made */
    double *kept_activity;    /* see activity_measure */
    geevo_economy *flattened; /* what is extended, or the rival, if that has sheets */
    draft candidate, part;
    awakening life;
    isomorphism_set seen;
    size_t given, wanted; /* graphs; `wanted` is 0 where it is not known */
    bool warned;          /* that a graph is not live */
    bool has_noted_mix;   /* that one could not be wired */
    bool has_read_goals;
    geevo_generate_status status;
};

static inline candidate_status generator_no_memory(geevo_log *log) {
    (void)log_no_memory(log);
    return CANDIDATE_FAILED;
}

/* Makes `candidate`: valid, and with CANDIDATE_GOOD of the shape and liveness that are wanted. */
candidate_status generator_propose(geevo_generator *generator, geevo_log *log);
/* Gives `candidate` its weights. `economy` is set with CANDIDATE_GOOD and with
 * CANDIDATE_STARVED. */
candidate_status generator_finish(geevo_generator *generator, geevo_economy **economy,
                                  geevo_log *log);
/* CANDIDATE_GOOD if in a run every new converter fires, every new pool fills, and what worked in
 * the kept graph still does. */
candidate_status generator_try_out(geevo_generator *generator, const geevo_economy *economy,
                                   geevo_log *log);
/* Replaces `economy` by one that meets the goals, with CANDIDATE_GOOD. */
candidate_status generator_balance(geevo_generator *generator, geevo_economy **economy,
                                   geevo_log *log);
/* Copies the errors alone: warnings about candidates that are dropped would only confuse. */
void generator_pass_errors(const geevo_log *from, const char *lead, geevo_log *log);

#endif
