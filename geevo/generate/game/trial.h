/* Measuring one economy as a game: checking it, planning its best play, and running that. */
#ifndef GEEVO_GENERATE_GAME_TRIAL_H
#define GEEVO_GENERATE_GAME_TRIAL_H

#include "geevo/generate/game/traits.h"
#include "sim/model/economy.h"
#include "sim/model/kind.h"

/* How closely a trial looks. The last decides, on runs that nothing else has had. */
typedef enum trial_tier { TIER_QUICK, TIER_CLOSE, TIER_FINAL, TIER_COUNT } trial_tier;

/* What all trials of a search share. */
typedef struct trial_setting {
    const char *score;            /* the id of the node */
    int64_t steps;                /* or GEEVO_DEFAULT_STEPS */
    const struct goal_set *goals; /* with the measures of a fitness function; may be empty */
    const char *play;             /* who plays for those; NULL for the best player for the score */
    const trait_range *wanted;
    size_t excused_warnings, excused_exploits; /* those of the extended economy */
} trial_setting;

typedef struct node_trial {
    node_kind kind;
    bool is_option;
    double fired, fired_error, fired_at_random; /* in a run */
    double received;
    double spill; /* as a share of that; 0 for a pool that is meant to run out */
} node_trial;

typedef enum trial_stage {
    STAGE_FAULTY,  /* it does not run, and the log says why */
    STAGE_CHECKED, /* it has warnings or the wrong loops, so it was not played */
    STAGE_PLAYED,
} trial_stage;

/* Set the first four, and leave the rest 0. */
typedef struct trial {
    geevo_economy *economy; /* its own */
    geevo_log *log;         /* likewise */
    trial_tier tier;
    uint64_t seed;

    trial_stage stage;
    size_t warnings, exploits, loops;
    bool has_all_exploits; /* their search left nothing out */
    bool is_proven;
    int64_t steps;
    uint64_t runs;
    geevo_estimate best, random; /* the score */
    double deviation;            /* of the best player's */
    node_trial *nodes;
    double *carried;  /* by edge, in a run */
    double *measures; /* of the goals' set */
    double goal_miss;
    size_t missed_goal;
    double goal_scale; /* what the score is likely to be off by, for the goals; 0 if unknown */
    arena memory;
} trial;

void trial_run(const trial_setting *setting, unsigned threads, trial *tried);
/* trial_check.c: its part that needs no run. The scenario has the economy. */
bool trial_check(const geevo_scenario *scenario, trial *tried);
/* As a multiple of a quick one of a small game. */
double trial_cost(const trial *tried);
void trial_free(trial *tried);

#endif
