#include "io/plugin/plugin.h"

#include "sim/base/log.h"
#include "sim/base/text.h"

#include <dlfcn.h>
#include <string.h>

/* Without the path that it starts with, which the message has already. */
static const char *last_cause(const text_buffer *path) {
    const char *cause = dlerror();
    if (!cause)
        return "no reason given";
    const bool repeats = strncmp(cause, text_of(path), path->length) == 0 &&
                         strncmp(cause + path->length, ": ", 2) == 0;
    return repeats ? cause + path->length + 2 : cause;
}

static void *load(const plugin_kind *kind, const char *path, geevo_log *log) {
    /* Without a slash, dlopen would look among the system's libraries. */
    text_buffer here = {0};
    text_format(&here, "%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = here.failed ? NULL : dlopen(text_of(&here), RTLD_NOW | RTLD_LOCAL);
    if (!library)
        (void)log_error(log, ((location){path, 0}),
                        "cannot load this as a %s plug-in (%s); give a shared object%s%s",
                        kind->noun, here.failed ? "out of memory" : last_cause(&here),
                        kind->other_way ? ", or " : "", kind->other_way ? kind->other_way : "");
    text_free(&here);
    return library;
}

const void *plugin_open(const plugin_kind *kind, const char *path, void **library, geevo_log *log) {
    *library = load(kind, path, log);
    const void *found = *library ? dlsym(*library, kind->symbol) : NULL;
    if (*library && !found) {
        (void)log_error(log, ((location){path, 0}),
                        "this is no %s plug-in; define %s in it, as %s shows", kind->noun,
                        kind->macro, kind->header);
        plugin_close(*library);
        *library = NULL;
    }
    return found;
}

void plugin_close(void *library) {
    if (library)
        (void)dlclose(library);
}
