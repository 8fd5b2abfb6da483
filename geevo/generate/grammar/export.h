/* From a derived graph to a draft, with the blanks of its data filled. */
#ifndef GEEVO_GENERATE_GRAMMAR_EXPORT_H
#define GEEVO_GENERATE_GRAMMAR_EXPORT_H

#include "geevo/generate/grammar/host.h"

typedef struct export_setting {
    rng *words;
    const geevo_economy *kept; /* the host's base, or NULL */
    /* The rest scales whole ranges, for a grammar that is written for other magnitudes. */
    size_t score_kind;
    double score_scale;    /* for the weights into a node of that kind */
    const double *amounts; /* by node of the base: what its edges carry at a time; 0 if unknown */
    const double *usual;   /* by kind: the same in the grammar */
    double tempo;          /* the steps that a pick takes in the base; 0 for none */
} export_setting;

/* Appends to `out`, which has the base or nothing. False when memory runs out. */
bool host_export(const host *graph, const export_setting *setting, draft *out);

#endif
