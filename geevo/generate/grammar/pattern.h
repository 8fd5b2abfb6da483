/* Reading the small graphs of a grammar: its start, and the sides of its rules. */
#ifndef GEEVO_GENERATE_GRAMMAR_PATTERN_H
#define GEEVO_GENERATE_GRAMMAR_PATTERN_H

#include "geevo/generate/grammar/grammar.h"
#include "geevo/generate/json_file.h"

/* Finds the kind, or enters it. `where` is blamed for a faulty name. */
bool pattern_kind(const json_file *file, grammar *rules, json_t *where, const char *name,
                  size_t *kind);
bool pattern_read_weight(const json_file *file, json_t *object, double *weight);
/* `rule` is NULL for a left side, and has an empty one for the start. */
bool pattern_read(const json_file *file, grammar *rules, json_t *owner, json_t *written,
                  const rewrite_rule *rule, pattern *out);

#endif
