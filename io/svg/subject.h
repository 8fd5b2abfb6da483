/* What plots and reports are about: a scenario that has been run, perhaps an earlier version of
 * it, and its amounts in the order in which a designer would ask for them. */
#ifndef IO_SVG_SUBJECT_H
#define IO_SVG_SUBJECT_H

#include "io/svg/markup.h"
#include "sim/model/scenario.h"

#include <geevo/simulate.h>

/* The results have amounts and bands. */
typedef struct simulated {
    const geevo_scenario *scenario;
    const geevo_results *results;
    int64_t steps;
} simulated;

typedef enum amount_interest {
    INTEREST_CONSTANT,
    INTEREST_MECHANISM, /* a cooldown or a register */
    INTEREST_STOCK,
    INTEREST_PRODUCT, /* a pool that nothing takes from */
    INTEREST_NAMED,   /* by a goal or a measure */
} amount_interest;

/* A pool, drain or register. */
typedef struct amount {
    const simulated *from; /* NULL for one that does not exist */
    size_t member, node;
    const char *label;
    amount_interest interest;
} amount;

typedef struct subject {
    simulated now, before; /* `before` is all zeros without an earlier version */
    uint64_t seed;
    LIST(amount) amounts; /* of `now`, the most interesting first */
} subject;

/* Fills `amounts`, which the caller frees. `formulas` are the goals and measures asked about. */
bool subject_list_amounts(subject *s, const char *const *formulas, size_t formula_count);
/* "mage and archer". */
const char *scenario_title(markup *m, const geevo_scenario *scenario);
/* "30 steps, 1,000 runs, seed 1". */
const char *subject_setting(markup *m, const subject *s);
bool subject_varies(const subject *s);

/* The same amount in the earlier version. */
amount amount_before(const subject *s, const amount *a);
/* With its id if another has that label. */
const char *amount_label(markup *m, const subject *s, const amount *a);
/* The same, after its economy if there are several. */
const char *amount_name(markup *m, const subject *s, const amount *a);
const geevo_summary *amount_at_end(const amount *a);
double amount_percentile(const amount *a, double percent);
/* Whether runs differ in it, at the end or on the way. */
bool amount_varies(const amount *a);
/* "90", or "18.6 on average". */
const char *amount_in_words(markup *m, const amount *a);

enum { FAMILY_MOST_MEMBERS = 6, SUBJECT_MOST_FAMILIES = 4 };

/* Amounts of different economies that have one label, such as each class's damage. */
typedef struct amount_family {
    const amount *members[FAMILY_MOST_MEMBERS];
    size_t count;
} amount_family;

/* The families of the most interesting amounts. Returns how many there are. */
size_t subject_leading(const subject *s, amount_family families[SUBJECT_MOST_FAMILIES]);

#endif
