/* The files that are built into the studio: its page, and the examples. */
#ifndef GEEVO_STUDIO_SERVER_ASSETS_H
#define GEEVO_STUDIO_SERVER_ASSETS_H

#include <stddef.h>
#include <string.h>

typedef struct asset {
    const char *name; /* "page/main.js" or "examples/mage.graphml" */
    const unsigned char *bytes;
    size_t length;
} asset;

/* Ends with one without a name. */
extern const asset ASSETS[];

/* NULL if there is none. */
static inline const asset *asset_find(const char *prefix, const char *name) {
    const size_t length = strlen(prefix);
    for (const asset *own = ASSETS; own->name; own++)
        if (strncmp(own->name, prefix, length) == 0 && strcmp(own->name + length, name) == 0)
            return own;
    return NULL;
}

#endif
