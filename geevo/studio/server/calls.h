/* The calls that the page can make, each from JSON to JSON. */
#ifndef GEEVO_STUDIO_SERVER_CALLS_H
#define GEEVO_STUDIO_SERVER_CALLS_H

#include "geevo/studio/jobs/jobs.h"

#include <pthread.h>

typedef struct studio {
    pthread_mutex_t lock; /* for the workspace */
    workspace work;
    jobs *running;
} studio;

/* On any thread. NULL when memory runs out. */
json_t *studio_call(studio *own, const char *name, const json_t *in);

#endif
