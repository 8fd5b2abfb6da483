/* A diagram between its XML and an economy: the cells of either file format, in one form. */
#ifndef IO_MACHINATIONS_CANVAS_H
#define IO_MACHINATIONS_CANVAS_H

#include "io/machinations/mathjs.h"
#include "io/xml/xml.h"
#include "sim/model/economy.h"

enum { CELL_MOST_DATA = 16 };

typedef enum cell_kind {
    CELL_DECORATION,
    CELL_CHART, /* decoration that connections lead to */
    CELL_NODE,
    CELL_GATE,
    CELL_POOL,
    CELL_REGISTER,
    CELL_PARAMETER,
    CELL_RESOURCE,
    CELL_STATE,
} cell_kind;

typedef struct cell_datum {
    const char *name, *text;
} cell_datum;

typedef struct cell {
    cell_kind kind;
    const char *id;
    const xml_element *element;
    const char *attribute; /* the one that holds its formula, or a parameter's value */
    const char *text;      /* that formula without markup; never NULL */
    const char *caption;
    const char *from, *to, *parent; /* ids; NULL for none */
    const char *least, *most;       /* connection: limits to what modifiers make of it */
    double x, y;                    /* within its parent */
    cell_datum data[CELL_MOST_DATA];
    size_t data_count;
    /* Found while the economy is built. */
    struct cell *origin, *target;
    struct cell *first_input, *next_input; /* the connections that end at it */
    bool is_loose;
    geevo_element made; /* the graph, if it became nothing */
    text_span number;   /* of its weight within `text` */
} cell;

typedef struct canvas {
    geevo_economy *economy;
    geevo_log *log;
    xml_document document;
    LIST(cell) cells;
    bool is_flash;
    mathjs_symbols symbols;
    size_t errors;
    bool failed; /* out of memory */
    arena memory;
} canvas;

/* Fills an empty economy. The canvas starts as its economy and log, and is to be freed anyway. */
bool canvas_read(canvas *page, const char *text);
void canvas_free(canvas *page);

/* A cell for the element, valid until the next one is added; NULL past the limit, or when
 * memory runs out. */
cell *canvas_add(canvas *page, const xml_element *element, const char *id);
cell *canvas_find(const canvas *page, const char *id);
/* Notes a datum for what the cell becomes, unless it is blank or says what `usual` does. */
void cell_set(cell *item, const char *name, const char *text, const char *usual);
/* The attribute without its markup; "" if it is missing. */
const char *canvas_text(canvas *page, const xml_element *element, const char *attribute);
/* Passes on what an arena gave, and notes a failure. */
const char *canvas_keep(canvas *page, const char *text);
/* Messages about a cell, which they name by id and label. */
void canvas_refuse(canvas *page, const cell *item, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void canvas_warn(const canvas *page, const cell *item, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline bool cell_is_connection(const cell *item) {
    return item->kind >= CELL_RESOURCE;
}

static inline bool cell_is_node(const cell *item) {
    return item->kind >= CELL_NODE && item->kind < CELL_RESOURCE;
}

/* nodes.c: what both formats say in the same words. */
void cell_read_action(cell *item, const char *activation, const char *action);
void cell_read_pool(cell *item, const char *initial, const char *capacity);
void cell_read_gate(const canvas *page, cell *item, const char *type);
void cell_read_register(canvas *page, cell *item, const char *least, const char *most);
void cell_read_position(cell *item, const xml_element *geometry);
/* Translates a register's formula; its connections are known. */
void cell_read_formula(canvas *page, cell *item);

/* online.c, flash.c */
void canvas_read_online(canvas *page);
void canvas_read_flash(canvas *page);

/* label.c: turns a connection's label into data; its ends are known. */
void cell_read_label(canvas *page, cell *item);
/* What follows the "Name:" that a formula may start with. */
const char *label_body(const char *text);
/* Takes that name for the cell's caption, if it has none. */
void cell_read_name(canvas *page, cell *item);

/* build.c */
void canvas_build(canvas *page);

#endif
