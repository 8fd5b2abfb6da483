/* A document's sheets, as tables. */
#ifndef GEEVO_STUDIO_WORK_SHEET_H
#define GEEVO_STUDIO_WORK_SHEET_H

#include "geevo/studio/work/workspace.h"

/* The rows of the request's "sheet", which the caller releases; NULL and an error on failure.
 * `*is_read` gets, per column, whether the economy reads it. */
data_sheet *sheet_requested(request *r, const document *own, const bool **is_read);

handler handle_sheet;

#endif
