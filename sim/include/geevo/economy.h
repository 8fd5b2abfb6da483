/* An editable economy: a directed graph whose parts carry the named data of geevo-economy(5). */
#ifndef GEEVO_ECONOMY_H
#define GEEVO_ECONOMY_H

#include <geevo/base.h>

typedef struct geevo_economy geevo_economy;

typedef enum geevo_part { GEEVO_GRAPH, GEEVO_NODE, GEEVO_EDGE } geevo_part;

/* The graph itself, or a node or an edge by its place in file order, from 0. */
typedef struct geevo_element {
    geevo_part part;
    size_t index;
} geevo_element;

static inline geevo_element geevo_graph(void) {
    const geevo_element element = {GEEVO_GRAPH, 0};
    return element;
}

static inline geevo_element geevo_node(size_t index) {
    const geevo_element element = {GEEVO_NODE, index};
    return element;
}

static inline geevo_element geevo_edge(size_t index) {
    const geevo_element element = {GEEVO_EDGE, index};
    return element;
}

/* `file` is the name that messages use, and its sheets are found beside it; it may be NULL. */
GEEVO_API geevo_economy *geevo_economy_create(const char *file);
GEEVO_API geevo_economy *geevo_economy_copy(const geevo_economy *economy);
GEEVO_API void geevo_economy_destroy(geevo_economy *economy);
/* That name, or the path that it was read from; NULL if it has none. */
GEEVO_API const char *geevo_economy_file(const geevo_economy *economy);

/* Both return the new element's index. An id must be new and not empty. */
GEEVO_API size_t geevo_economy_add_node(geevo_economy *economy, const char *id, geevo_log *log);
GEEVO_API size_t geevo_economy_add_edge(geevo_economy *economy, size_t from, size_t to,
                                        geevo_log *log);

/* Removes an edge, or a node with its edges; in a diagram, also the state connections that act on
 * those edges. Later nodes and edges move up, so indices change and the order does not. Formulas
 * that name the node stay as they are, each with a warning. */
GEEVO_API bool geevo_economy_remove(geevo_economy *economy, geevo_element element, geevo_log *log);
/* Gives a node another id, another label or both, and rewrites the formulas so that each means what
 * it did; if one cannot, nothing changes. NULL keeps the id or the label, but a label that repeats
 * the id follows it. An empty label is none. Indices stay; a new id changes the random draws. */
GEEVO_API bool geevo_economy_rename_node(geevo_economy *economy, size_t node, const char *id,
                                         const char *label, geevo_log *log);

GEEVO_API size_t geevo_economy_node_count(const geevo_economy *economy);
GEEVO_API size_t geevo_economy_edge_count(const geevo_economy *economy);
GEEVO_API const char *geevo_economy_node_id(const geevo_economy *economy, size_t node);
/* By its exact id, not its label; GEEVO_NONE if there is none. */
GEEVO_API size_t geevo_economy_find_node(const geevo_economy *economy, const char *id);
/* NULL unless its file has given it one. */
GEEVO_API const char *geevo_economy_edge_id(const geevo_economy *economy, size_t edge);
GEEVO_API size_t geevo_economy_edge_from(const geevo_economy *economy, size_t edge);
GEEVO_API size_t geevo_economy_edge_to(const geevo_economy *economy, size_t edge);

/* Data are text, found by name in any letter case. NULL text stands for "not written". Any
 * text can be set: what it means is checked when the economy joins a scenario. */
GEEVO_API const char *geevo_economy_get(const geevo_economy *economy, geevo_element element,
                                        const char *name);
GEEVO_API bool geevo_economy_set(geevo_economy *economy, geevo_element element, const char *name,
                                 const char *text);
/* The names of the data that an element has, from 0; NULL past the last. */
GEEVO_API const char *geevo_economy_datum_name(const geevo_economy *economy, geevo_element element,
                                               size_t index);

#endif
