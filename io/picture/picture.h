/* Pictures of an economy, or of any graph: Machinations' shapes in the paper's colours. */
#ifndef IO_PICTURE_PICTURE_H
#define IO_PICTURE_PICTURE_H

#include "io/drawing/layout.h"
#include "sim/base/text.h"
#include "sim/model/economy.h"

enum { PICTURE_MAX_NODES = 2000, PICTURE_MAX_EDGES = 5000 };

typedef enum picture_format { PICTURE_DOT, PICTURE_SVG, PICTURE_PNG, PICTURE_PDF } picture_format;

/* Their names, in that order, and then NULL. */
extern const char *const PICTURE_FORMATS[];

/* How a node or an edge fared in the runs. A number that does not apply is NaN. */
typedef struct picture_flow {
    bool is_dead;      /* it never acted, or carried nothing */
    bool is_starved;   /* edge: its pool often had too little for it */
    double rate;       /* per step: what an edge carried, or what a pool spilled */
    double share;      /* edge: what it carried, as a share of the most that any did; else 0 */
    double shortage;   /* edge: the share of the steps in which its pool had too little */
    double held;       /* pool, drain: its mean amount at the end */
    const char *ended; /* end node: the runs that it ended, as in "every run"; NULL for none */
    size_t dead_rows, starved_rows; /* of an element that stands for rows, whose sums it has */
} picture_flow;

typedef struct picture_flows {
    const picture_flow *nodes, *edges; /* per element that is drawn */
    int64_t steps;
    const char *ending; /* a sentence on how the runs ended; NULL if all played every step */
} picture_flows;

/* All zeros is a plain picture. */
typedef struct picture_options {
    const geevo_economy *before; /* show what differs from this as old and new */
    const picture_flows *flows;  /* show what each edge carries */
    /* For a page: a bare <svg> with no background, no fixed size and nothing inside the pools. */
    bool embedded;
    const char *id_prefix;  /* letters, digits and dashes, for a page with several pictures */
    bool flatten;           /* draw an expanded economy with every row, and not as its template */
    bool hides_preferences; /* beside the figures of players who ignore them */
} picture_options;

/* Appends the picture; `options` may be NULL. DOT needs no Graphviz, has no size limit, and reads
 * back as the economy. In SVG, node N is <g id="PREFIXnode-N" class="node KIND" data-x data-y>,
 * with its shape's centre in the group's own coordinates, and edge N is <g id="PREFIXedge-N"
 * class="edge">. Further classes are rows, locked, state, changed, dead and starved. An edge that
 * another points at goes on as PREFIXedge-N-label, of class "node joint", and PREFIXedge-N-rest. */
bool picture_draw(const geevo_economy *economy, picture_format format,
                  const picture_options *options, text_buffer *out, geevo_log *log);
/* Fills a layout: from the nodes' data x and y, else as the picture is laid out, else in columns.
 * False when memory runs out or the call is cancelled. */
bool picture_lay_out(const geevo_economy *economy, layout *places, geevo_log *log);

#endif
