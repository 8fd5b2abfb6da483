/* The inside of an economy. It holds text, so that nothing a file says is lost; rules.h gives
 * the text its meaning. */
#ifndef SIM_MODEL_ECONOMY_H
#define SIM_MODEL_ECONOMY_H

#include "sim/base/log.h"
#include "sim/base/memory.h"
#include "sim/model/sheets/data_sheet.h"

#include <geevo/economy.h>

enum { ECONOMY_MAX_NODES = 100000, ECONOMY_MAX_EDGES = 400000 };
/* With a node and an edge for each row of its sheets. */
enum { EXPANDED_MAX_NODES = 1000000, EXPANDED_MAX_EDGES = 1000000 };

typedef struct datum {
    struct datum *next;
    const char *name;
    const char *text; /* NULL once removed */
    const char *file; /* that it came from; NULL for the economy's own */
    uint32_t line;    /* from 1; 0 if it has none of its own */
    uint16_t column;  /* of a sheet, from 1; else 0 */
    bool changed;     /* set since reading, so a writer must not keep the original */
} datum;

/* Where a datum is written. In a sheet the line is the row, and `column` counts from 1. */
typedef struct datum_place {
    location where;
    size_t column; /* 0 outside a sheet */
} datum_place;

/* What the graph, a node and an edge have in common. */
typedef struct record {
    const char *id;         /* NULL for the graph, and for an edge without one */
    const char *id_as_read; /* of a node that has another now; else NULL */
    size_t from, to;        /* an edge's nodes */
    size_t line;
    size_t origin; /* the reader's own number for it; GEEVO_NONE if it was added later */
    datum *data;   /* in the order in which they were first set */
} record;

/* An element that the original has and the economy has not. */
typedef struct removal {
    geevo_part part;
    bool went_with_node; /* an edge, because one of its ends was removed */
    size_t origin;
} removal;

typedef enum origin_format {
    ORIGIN_NONE,
    ORIGIN_GRAPHML,
    ORIGIN_DOT,
    ORIGIN_MACHINATIONS,
} origin_format;

struct geevo_economy {
    const char *file;
    record graph;
    LIST(record) nodes, edges;
    /* The document as it was read, for writers that change only what has changed. */
    origin_format format;
    const char *original;
    size_t original_length;
    LIST(removal) removals;
    sheet_loader *load_sheet;    /* as this layer reads no files */
    const void *sheet_context;   /* for that; not owned */
    struct expansion *expansion; /* if it has been made from a template; else NULL */
    bool has_rows;               /* likewise, also once it is flattened */
    const char *last_source; /* the latest datum.file, which the next datum is likely to share */
    size_t *by_id;           /* open addressing; holds node index + 1 */
    size_t by_id_size;
    arena memory;
};

/* geevo_economy_create is in io/format, which knows how to load sheets. */
geevo_economy *economy_create(const char *file, sheet_loader *load_sheet);
/* For readers: as the public functions, with the place in the file. `id` may be NULL on edges. */
size_t economy_add_node_at(geevo_economy *economy, const char *id, size_t line, geevo_log *log);
size_t economy_add_edge_at(geevo_economy *economy, const char *id, size_t from, size_t to,
                           size_t line, geevo_log *log);
bool economy_set_at(geevo_economy *economy, geevo_element element, const char *name,
                    const char *text, size_t line);
/* As geevo_economy_set, for a value that comes from another file. Messages about the datum point
 * there until it is set again. */
bool economy_set_from(geevo_economy *economy, geevo_element element, const char *name,
                      const char *text, datum_place place);
bool economy_keep_original(geevo_economy *economy, origin_format format, const char *bytes,
                           size_t length);
/* A copy of the name of a file, for datum.file; NULL when memory runs out. */
const char *economy_keep_source(geevo_economy *economy, const char *file);
/* Call after moving node records about. */
void economy_reindex(geevo_economy *economy);

/* NULL for an element that does not exist. */
record *economy_record(geevo_economy *economy, geevo_element element);
const record *economy_view(const geevo_economy *economy, geevo_element element);
/* NULL if it was never set. */
datum *economy_datum(geevo_economy *economy, geevo_element element, const char *name);
/* The datum's text, or NULL when it is missing or blank. */
const char *economy_text(const geevo_economy *economy, geevo_element element, const char *name);
/* Where the datum is written; with NULL, or when it is not, where the element is. */
location economy_location(const geevo_economy *economy, geevo_element element, const char *name);
/* The same, with the column. */
datum_place economy_place(const geevo_economy *economy, geevo_element element, const char *name);
/* A node's label, else its id. */
const char *economy_label(const geevo_economy *economy, size_t node);

typedef struct element_title {
    char text[200];
} element_title;

/* For messages: "node 'mana'", "edge 'cost' (mana->cast)" or "edge mana->cast". */
element_title economy_title(const geevo_economy *economy, geevo_element element);

#endif
