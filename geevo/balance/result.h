/* The result of geevo_command_balance. */
#ifndef GEEVO_BALANCE_RESULT_H
#define GEEVO_BALANCE_RESULT_H

#include "geevo/outcome/outcome.h"

#include <geevo/balance.h>

typedef struct varied_number {
    const char *economy, *name;
    double value, min, max;
    bool matters;          /* if not, it cannot affect a goal and is left alone */
    const char *full_name; /* as a command line would say it */
} varied_number;

/* One of the measures that a goal compares. */
typedef struct measure_result {
    size_t goal;
    const char *measure;
    double before, after, low, high;
    geevo_bound before_bound;
} measure_result;

typedef struct balance_answer {
    geevo_answer shown;
    const measure_result *measures;
    size_t measure_count;
    const char *const *margins;       /* per goal: how near it is and has to be, or NULL */
    const geevo_bound *before_bounds; /* per goal */
    const bool *is_exact;             /* per goal */
    double dropped;
    bool claimed; /* the method's own verdict, from the runs that it searched with */
} balance_answer;

/* The best setting so far, by the search's own runs. */
typedef struct generation_record {
    uint64_t generation; /* 0 is the start */
    uint64_t evaluations;
    size_t answer;     /* which one is being looked for, from 0 */
    const char *phase; /* "search", "polish" or "tidy" */
    double fitness;    /* up to 1, where every goal holds */
    double objective;  /* the first measure to maximize or minimize, or NaN */
    size_t changes;
} generation_record;

/* What ended a search before it would have ended by itself. */
typedef enum search_cut { CUT_NONE, CUT_BY_TIME, CUT_BY_CALLER } search_cut;

/* A finished balancing has at least one answer: the best found, whether it is met or not. */
typedef struct balance_result {
    geevo_outcome outcome; /* its scenario is `start`; `measuring` has what the options say */
    const char *method;
    geevo_search_status state;
    search_cut cut;
    size_t answers_asked;
    const geevo_scenario *start;
    const struct goal_set *goals; /* in the order of an answer's */
    int64_t steps;
    bool is_random; /* the results have sampling error */
    uint64_t evaluations, runs;
    size_t
        attempts; /* searches begun: one for each answer, and one whenever fresh runs refute it */
    double spent; /* the share of the effort that is used up */
    LIST(varied_number) varied;
    /* A long search keeps only the generations that bring something new, and the last. */
    LIST(generation_record) history;
    LIST(balance_answer) answers;
    LIST(const char *) written; /* the paths that the client has told of */
} balance_result;

extern const outcome_type BALANCE_OUTCOME;
/* False with an error if the outcome is of another type. */
bool balance_check_outcome(const geevo_outcome *outcome, geevo_log *log);

const balance_result *balancer_result(const geevo_balancer *balancer);

/* Whether all its verdicts were worked out, asked for or not. */
bool balance_answer_is_exact(const balance_answer *answer);
/* The value of "stopped" in the JSON. */
const char *balance_stop_name(const balance_result *result);
/* Whether there is more to it than a failure, or the input given back by a cancelled search. */
bool balance_is_worth_saving(const balance_result *result);
/* Whether the search may change a number of this member of the scenario, and whether an answer
 * does. What a variant shares with its base counts for the base. */
bool balance_varies_member(const balance_result *result, size_t member);
bool balance_changes_member(const balance_result *result, const geevo_answer *answer,
                            size_t member);
/* What those two leave out: the cells of a sheet that a variant has in place of its base's. */
bool balance_varies_own_sheet(const balance_result *result, size_t member);

#endif
