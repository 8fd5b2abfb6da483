/* Finding the programs that belong to us, such as geevo-graphviz. */
#ifndef IO_PROCESS_LOCATE_H
#define IO_PROCESS_LOCATE_H

#include "sim/base/text.h"

/* Appends its absolute path: beside the program or library that holds this code if it is there,
 * as in the build tree, and else where installing puts it, be it there or not. False if the system
 * does not tell where this code is. */
bool process_locate(const char *name, text_buffer *path);

#endif
