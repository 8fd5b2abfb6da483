/* Labels from word lists, and ids from labels, each different from all before it. */
#ifndef GEEVO_GENERATE_GRAMMAR_NAMING_H
#define GEEVO_GENERATE_GRAMMAR_NAMING_H

#include "geevo/generate/grammar/grammar.h"
#include "sim/base/rng.h"

#include <jansson.h>

typedef struct node_name {
    const char *label, *id;
} node_name;

typedef struct naming {
    rng *rng;
    arena *memory;
    json_t *drawn; /* the words so far, as a hash set */
    json_t *taken; /* by id in lower case: the last number that was put after it */
    text_buffer key;
    bool failed; /* memory has run out */
} naming;

/* The ids and labels of `kept`, which may be NULL, are taken. Names last as long as `memory`. */
naming naming_start(const geevo_economy *kept, rng *source, arena *memory);
/* False if memory has run out at any time. */
bool naming_finish(naming *names);

/* One that has not been drawn, while there are such. */
const char *naming_draw_word(naming *names, const word_list *list);
/* "iron ore" gets the id iron_ore, and the next of that label is "iron ore 2". */
node_name naming_give(naming *names, const char *label);

#endif
