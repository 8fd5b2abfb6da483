/* Rewriting a graph until no rule matches. With a size to reach, right sides that keep it within
 * reach are taken before all others. */
#ifndef GEEVO_GENERATE_GRAMMAR_DERIVATION_H
#define GEEVO_GENERATE_GRAMMAR_DERIVATION_H

#include "geevo/generate/grammar/host.h"

enum { DERIVATION_MAX_WORK = 100000000 };

typedef struct derivation {
    const grammar *rules;
    host graph;
    struct rule_state *states;
    size_t step;
    long target;  /* nodes; 0 for any number */
    long closing; /* the fewest nodes that it takes to be rid of a symbol */
    const rewrite_rule *last;
} derivation;

/* As host_start. */
bool derivation_start(derivation *run, const grammar *rules, const host_base *base, size_t target,
                      rng *source);
void derivation_free(derivation *run);

/* Whether the rule has a use left, and the side leaves the target within reach. */
bool derivation_allows(const derivation *run, const rewrite_rule *rule, const pattern *right);
/* As host_rewrite. */
bool derivation_apply(derivation *run, const rewrite_rule *rule, const pattern *right,
                      const size_t *match);
/* Draws rewrites until it is done. False and an error if the grammar does not stop. */
bool derivation_finish(derivation *run, geevo_log *log);

#endif
