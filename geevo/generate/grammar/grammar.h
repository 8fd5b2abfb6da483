/* A graph grammar: a start graph and rules that rewrite it. docs/generating.md gives the format. */
#ifndef GEEVO_GENERATE_GRAMMAR_GRAMMAR_H
#define GEEVO_GENERATE_GRAMMAR_GRAMMAR_H

#include "geevo/generate/constraints.h"
#include "geevo/generate/shipped.h"

#include <geevo/generate.h>

enum { GRAMMAR_MAX_LEFT_NODES = 16, GRAMMAR_MAX_KINDS = 1000 };
enum { GRAMMAR_MAX_RANGES = 64, GRAMMAR_MAX_LISTS = 100 };

/* For a kind: "*", which on a left side matches all and on a right side keeps the node as it is. */
#define ANY_KIND GEEVO_NONE

typedef struct grammar_kind {
    const char *name;
    const char *written; /* in a result: the name, or for a role the kind that it stands for */
    size_t line;         /* where it is first written */
    bool matched;        /* by some left side */
    bool symbol;         /* it must be rewritten before the graph is done */
    bool grows;          /* a symbol that some rule rewrites to more nodes and as many symbols */
} grammar_kind;

typedef struct word_list {
    const char *name;
    size_t line; /* where it is first read */
    const char **words;
    size_t count;
} word_list;

typedef struct number_range {
    double min, step;
    size_t count; /* of its values */
    bool is_whole;
} number_range;

typedef enum piece_kind {
    PIECE_TEXT,
    PIECE_USE,   /* {n} */
    PIECE_RANGE, /* {2..6}, by its index in the side */
    PIECE_WORD,  /* {raw}, by its list's index in the grammar */
    PIECE_NODE,  /* {@a}, by its index in the side */
} piece_kind;

typedef struct piece {
    const struct piece *next;
    piece_kind kind;
    const char *text;
    size_t index;
} piece;

typedef struct pattern_datum {
    const struct pattern_datum *next;
    const char *name;
    const piece *pieces;
} pattern_datum;

typedef struct pattern_node {
    const char *name;
    size_t kind;
    size_t matched; /* on a right side: the left side's node of that name, or GEEVO_NONE */
    const pattern_datum *data;
} pattern_node;

typedef struct pattern_edge {
    size_t from, to;
    const pattern_datum *data;
} pattern_edge;

typedef struct pattern {
    pattern_node *nodes;
    pattern_edge *edges;
    size_t node_count, edge_count;
    number_range *ranges;
    size_t range_count;
    double weight;
    long node_gain, symbol_gain; /* of a right side over its left */
} pattern;

typedef struct rewrite_rule {
    const char *name;
    double weight;
    size_t limit; /* of its uses in one graph */
    bool adds;    /* it keeps all that it has matched, and its sides start with those nodes */
    pattern left;
    pattern *rights;
    size_t right_count;
} rewrite_rule;

typedef struct grammar {
    const char *name;
    size_t version;
    const char *constraints; /* what the results must obey, or NULL */
    bool directed;
    bool economy;     /* all kinds that can remain are those of economies */
    geevo_range size; /* all zeros for any */
    LIST(grammar_kind) kinds;
    LIST(word_list) lists;
    pattern start;
    rewrite_rule *rules;
    size_t rule_count;
    arena memory;
} grammar;

/* A grammar of the shelf by its name, else a file. `theme` is found likewise, and may be NULL. */
grammar *grammar_load(const shelf *shipped, const char *name_or_path, const char *theme,
                      geevo_log *log);
void grammar_destroy(grammar *rules);
/* Refuses kinds that `set`, which may be NULL, does not know, and two spellings of one kind. */
bool grammar_check_spelling(const grammar *rules, const constraints *set, geevo_log *log);
/* Overrides the file's size, unless `size` is all zeros. */
bool grammar_set_size(grammar *rules, geevo_range size, geevo_log *log);

/* GEEVO_NONE if it has none of that name. Either may be NULL. */
size_t pattern_find_node(const pattern *graph, const char *name);

#endif
