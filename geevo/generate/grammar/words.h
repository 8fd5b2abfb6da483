/* Giving a grammar's word lists their words. */
#ifndef GEEVO_GENERATE_GRAMMAR_WORDS_H
#define GEEVO_GENERATE_GRAMMAR_WORDS_H

#include "geevo/generate/grammar/grammar.h"
#include "geevo/generate/json_file.h"

/* Each list comes from `theme`, which may be NULL, else from the grammar's own file, else from the
 * default theme. */
bool words_read(const json_file *file, grammar *rules, const char *theme);

#endif
