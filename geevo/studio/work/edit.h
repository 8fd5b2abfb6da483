/* The page's edits. Each that succeeds makes a new draft. */
#ifndef GEEVO_STUDIO_WORK_EDIT_H
#define GEEVO_STUDIO_WORK_EDIT_H

#include "geevo/studio/work/workspace.h"

/* As request_document, if the page made its edit on the draft that this has now. */
document *request_edited(request *r);
/* Writes the economy into a draft that is still being filled, whose path may change. */
bool draft_write(request *r, json_t **draft, const geevo_economy *economy);
/* Takes over the draft, and if `ok` makes it the document's, as one step to undo. */
bool edit_commit(request *r, document *own, json_t *draft, bool ok);

typedef struct graph_edit {
    request *r;
    document *own;
    geevo_economy *economy;
} graph_edit;

/* GEEVO_NONE and an error if there is none. */
size_t edit_find_node(const graph_edit *e, const char *id);
/* Of {NAME: TEXT}, where an empty text removes the datum. */
bool edit_set_data(geevo_economy *economy, geevo_element element, json_t *values, geevo_log *log);
/* edit_add.c: new nodes and edges, or pasted ones. */
bool edit_add(graph_edit *e);

handler handle_edit_graph;
/* edit_values.c */
handler handle_edit_text, handle_edit_cell, handle_set;

#endif
