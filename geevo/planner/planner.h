/* Finding how to play an economy well, and setting who plays it. */
#ifndef GEEVO_PLANNER_PLANNER_H
#define GEEVO_PLANNER_PLANNER_H

#include "sim/engine/lineup.h"

/* For member_play. With it, whatever runs a program plans first. */
extern const planner BEST_PLAYER;

typedef struct plan_options {
    double effort;     /* times the usual work, which is counted and not timed */
    double time_limit; /* seconds; 0 for none */
    unsigned threads;  /* 0 for all; changes no result */
    bool skips_list;   /* where there is a proof, look for no priority list beside it */
} plan_options;

/* For a member that plays its best and has a choice. It reports to the log's monitor, and gives the
 * best so far if that cancels it. NULL and an error on failure. */
policy *plan_member(const geevo_scenario *scenario, size_t member, int64_t steps,
                    plan_options options, geevo_log *log);
void policy_destroy(policy *gone);

/* Why a policy is not proven. */
typedef enum plan_limit {
    PLAN_PROVEN,
    PLAN_TOO_MANY_STATES,
    PLAN_CONTINUOUS,  /* a draw's outcomes cannot be listed */
    PLAN_HIDDEN_DICE, /* a register's dice matter beyond what its value shows */
    PLAN_FAULT,       /* some way to play makes a formula fail */
    PLAN_OUT_OF_TIME,
    PLAN_CANCELLED,
    PLAN_NO_MEMORY, /* never that of a policy */
} plan_limit;

typedef struct plan_summary {
    plan_limit limit;
    double value;    /* if it is proven; else only fresh runs tell */
    uint64_t states; /* that were listed */
} plan_summary;

plan_summary policy_summary(const policy *found);

/* The short priority list that was found beside the policy, in the order of the rules' choices. */
typedef struct written_rule {
    size_t choice, option; /* nodes */
    const char *condition; /* a formula, or NULL for always */
} written_rule;

/* The first rule of a choice whose option is ready and whose condition holds is taken. A patient
 * choice asks only that the option be open, and waits until it is ready. */
typedef struct written_list {
    const written_rule *rules;
    size_t count;
    const bool *is_patient; /* per choice */
} written_list;

/* `ruleset` is the member's. False when memory runs out. */
bool policy_write_list(const policy *found, const rules *ruleset, arena *memory, written_list *out);

#endif
