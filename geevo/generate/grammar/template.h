/* The text of a datum in a grammar, with the blanks that each use of its rule fills. */
#ifndef GEEVO_GENERATE_GRAMMAR_TEMPLATE_H
#define GEEVO_GENERATE_GRAMMAR_TEMPLATE_H

#include "geevo/generate/grammar/grammar.h"
#include "geevo/generate/json_file.h"

typedef struct template_reader {
    const json_file *file;
    json_t *where; /* is blamed for a fault */
    grammar *rules;
    pattern *right; /* has all its nodes, and gets the ranges */
} template_reader;

/* Splits `text` into the pieces of `out`, whose name must be set. */
bool template_read(const template_reader *in, const char *text, pattern_datum *out);

/* Whether it is read by people, so that a node stands in it by its label and not by its id. */
bool template_is_prose(const pattern_datum *written);

#endif
