/* Which files the studio may touch: those that it was started with, their sheets, and what lies
 * below its folder and is not hidden. Links count as where they lead. */
#ifndef GEEVO_STUDIO_WORK_FOLDER_H
#define GEEVO_STUDIO_WORK_FOLDER_H

#include "io/json/document.h"
#include "sim/base/log.h"

/* It does not change once the studio serves, so any thread may ask it. */
typedef struct folder {
    const char *path;     /* its identity */
    const char *encoding; /* of files that are not UTF-8; or NULL */
    LIST(const char *) admitted;
    bool is_starting; /* whatever is read is admitted from then on */
    arena memory;
} folder;

/* The working folder, with the encoding of the log, which must outlive it. */
bool folder_open(folder *home, geevo_log *log);
void folder_free(folder *home);

/* An empty log with which only admitted files can be read. */
geevo_log *folder_log(folder *home);
/* The identity of a path, which may start from the folder; NULL and an error unless admitted. */
const char *folder_admit(folder *home, const char *path, arena *memory, geevo_log *log);
/* Whether an identity may also be written: it is named like an economy or a sheet, and so is no
 * program, or the studio was started with it. */
bool folder_may_write(folder *home, const char *identity, geevo_log *log);
/* For people: from the folder, if it lies below. */
const char *folder_shown(const folder *home, const char *path);
/* Adds the economies and study files near the top of the folder, in no order. */
void folder_list(const folder *home, json_document *out, json_t *array);

/* In any letter case. `extensions` have their dots, and end with NULL. */
bool path_has_extension(const char *path, const char *const *extensions);

extern const char *const ECONOMY_EXTENSIONS[];
extern const char *const STUDY_EXTENSIONS[];

#endif
