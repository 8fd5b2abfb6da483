/* The constraint sets, grammars, games and themes of examples/, built into the library. */
#ifndef GEEVO_GENERATE_SHIPPED_H
#define GEEVO_GENERATE_SHIPPED_H

#include <stddef.h>

typedef struct shipped_file {
    const char *name;
    const char *text;
} shipped_file;

typedef struct shelf {
    const char *noun; /* what one of its files is called */
    const shipped_file *files;
    size_t count;
} shelf;

extern const shelf SHIPPED_CONSTRAINTS, SHIPPED_GRAMMARS, SHIPPED_GAMES, SHIPPED_THEMES;

/* NULL if the shelf has none of that name. */
const shipped_file *shelf_find(const shelf *shipped, const char *name);

#endif
