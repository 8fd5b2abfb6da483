/* What the designer asks of the economies. It is the options of a study file, as a JSON object
 * with a list of texts for each: {"goal": ["damage = 60"], "steps": ["3min"]}. */
#ifndef GEEVO_STUDIO_WORK_STUDY_H
#define GEEVO_STUDIO_WORK_STUDY_H

#include "geevo/studio/work/workspace.h"

#include <geevo/changes.h>

typedef struct text_list {
    const char *const *items;
    size_t count;
} text_list;

/* Those of a JSON array, whose other values count as empty texts. */
text_list texts_of(request *r, const json_t *array);
/* These read the request's "study". The text is the option's last, or NULL. */
text_list study_texts(request *r, const char *option);
const char *study_text(const request *r, const char *option);
/* `*value` stays if the option is not given. */
bool study_number(request *r, const char *option, double max, double *value);
/* Or GEEVO_DEFAULT_STEPS. */
bool study_steps(request *r, const geevo_scenario *scenario, int64_t *steps);

/* Of drafts as a job has them, with the changes, which may be NULL. The caller destroys it. */
geevo_scenario *scenario_of_drafts(const json_t *drafts, const geevo_changes *changes,
                                   geevo_log *log);
/* The drafts of the request's "documents", or with "saved" their saved ones. NULL and an error on
 * failure. */
json_t *request_drafts(request *r);

/* study_file.c */
bool study_replace(workspace *work, json_t *study, geevo_log *log);
/* Opens its economies, and takes its options. */
bool study_open(workspace *work, const char *path, geevo_log *log);
handler handle_study, handle_save_study;

#endif
