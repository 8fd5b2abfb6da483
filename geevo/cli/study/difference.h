/* What geevo compare has found, and the ways to write it. */
#ifndef GEEVO_CLI_STUDY_DIFFERENCE_H
#define GEEVO_CLI_STUDY_DIFFERENCE_H

#include "geevo/cli/command.h"
#include "geevo/study/comparison.h"

typedef struct versions {
    geevo_scenario *before, *after;
} versions;

/* In the call's format. */
void difference_write(cli_call *call, const versions *both, const comparison *found,
                      text_buffer *out);
/* For a report or a plot; owned by the call. */
bool difference_view(cli_call *call, const versions *both, const comparison *found,
                     comparison_view *view);

#endif
