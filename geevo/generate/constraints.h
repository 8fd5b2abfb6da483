/* Which graphs are valid, as data: node types, their neighbours and their degrees.
 * docs/generating.md gives the JSON format. */
#ifndef GEEVO_GENERATE_CONSTRAINTS_H
#define GEEVO_GENERATE_CONSTRAINTS_H

#include "sim/base/text.h"
#include "sim/model/economy.h"
#include "sim/model/kind.h"

#include <geevo/generate.h>

enum { MAX_TYPES = 16, MAX_KINDS = 32, UNLIMITED = ECONOMY_MAX_EDGES };

/* A bit for each type. */
typedef uint32_t type_set;

static inline type_set type_bit(size_t type) {
    return (type_set)1 << type;
}

/* In an undirected graph all edges of a node are on its SIDE_OUT. */
typedef enum side { SIDE_OUT, SIDE_IN, SIDE_COUNT } side;

typedef struct side_rule {
    size_t min, max;
    type_set allowed;  /* only types that allow this one in return */
    type_set required; /* at least one neighbour of each */
} side_rule;

typedef struct node_type {
    const char *name;
    side_rule sides[SIDE_COUNT];
    geevo_range count;
    size_t origin; /* a type from which each of its nodes must be reachable, or GEEVO_NONE */
} node_type;

/* What a node's `kind` may say: a type's name, or another that counts as that type. */
typedef struct known_kind {
    const char *name;
    size_t type;
    node_kind role; /* KIND_UNKNOWN unless the graphs are economies */
} known_kind;

typedef struct constraints {
    const char *name;
    size_t version;
    bool shipped;
    bool directed, connected;
    bool economy; /* its graphs can be simulated */
    node_type types[MAX_TYPES];
    known_kind kinds[MAX_KINDS]; /* kind n is type n, for every type */
    size_t type_count, kind_count;
    type_set joins[MAX_TYPES]; /* by a type in the earlier parts: its partners in a new part */
    type_set origins;
    arena memory;
} constraints;

/* A shipped set by its name, else a file. */
constraints *constraints_load(const char *name_or_path, geevo_log *log);
constraints *constraints_parse(const char *text, const char *file, geevo_log *log);
void constraints_destroy(constraints *set);

/* Logs each fault as an error, with its line. */
bool constraints_check(const constraints *set, const geevo_economy *graph, geevo_log *log);
/* Its part for counts and for what can be reached. A shipped set only warns of these. */
bool constraints_check_census(const constraints *set, const geevo_economy *graph, geevo_log *log);
/* Takes those rules out, which leaves a set of version 1. */
void constraints_drop_census(constraints *set);
/* The shipped set that a generated graph says it obeys, if it is no economy; else NULL. */
const char *constraints_named_by(const geevo_economy *graph);

/* An index into `kinds`, or GEEVO_NONE. `text` may be NULL. */
size_t constraints_kind(const constraints *set, const char *text);
/* Appends "; its kinds are a, b and c". */
void constraints_list_kinds(const constraints *set, text_buffer *out);
/* Appends the names as "a, b or c". */
void constraints_list_types(const constraints *set, type_set types, text_buffer *out);
/* Appends "3 gates" or "1 U node". */
void constraints_count_text(const constraints *set, size_t kind, size_t count, text_buffer *out);
/* "output", "input" or "neighbour". */
const char *constraints_side_noun(const constraints *set, side which);

static inline side constraints_far_side(const constraints *set, side near) {
    return set->directed && near == SIDE_OUT ? SIDE_IN : SIDE_OUT;
}

static inline size_t constraints_side_count(const constraints *set) {
    return set->directed ? SIDE_COUNT : 1;
}

static inline bool constraints_allow(const constraints *set, size_t from_type, size_t to_type) {
    return (set->types[from_type].sides[SIDE_OUT].allowed & type_bit(to_type)) != 0;
}

#endif
