/* Users' shared objects, each of which defines one struct. */
#ifndef IO_PLUGIN_PLUGIN_H
#define IO_PLUGIN_PLUGIN_H

#include <geevo/base.h>

typedef struct plugin_kind {
    const char *symbol;
    /* For messages. */
    const char *noun, *macro, *header;
    const char *other_way; /* what else a user can do, after "or"; may be NULL */
} plugin_kind;

/* The struct, which lives until `library` is closed. After NULL there is nothing to close. */
const void *plugin_open(const plugin_kind *kind, const char *path, void **library, geevo_log *log);
/* Takes NULL. */
void plugin_close(void *library);

#endif
