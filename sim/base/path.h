/* The parts of a path, by its spelling alone. */
#ifndef SIM_BASE_PATH_H
#define SIM_BASE_PATH_H

/* What follows the last slash. */
const char *path_base(const char *path);
/* With that slash, and 0 if there is none. An int, for "%.*s". */
int path_folder_length(const char *path);
/* From the last dot of the base on; the empty end of the path if there is none. */
const char *path_extension(const char *path);
/* Of the base without its extension. A name such as ".mage" is all stem. */
int path_stem_length(const char *path);

#endif
