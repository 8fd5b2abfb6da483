/* The graphs seen so far, to tell whether another is isomorphic to one of them. Kinds are colours;
 * weights and labels play no part. */
#ifndef GEEVO_GENERATE_ISOMORPHISM_SET_H
#define GEEVO_GENERATE_ISOMORPHISM_SET_H

#include "geevo/generate/draft.h"

/* All zeros is empty. */
typedef struct isomorphism_set {
    struct stored_graph **buckets;
    size_t bucket_count, count;
    LIST(const char *) colours;
    LIST(uint64_t) hashes;
    LIST(uint32_t) cells;
    arena memory;
} isomorphism_set;

/* Adds the graph unless an isomorphic one is there. False when memory runs out. */
bool isomorphism_set_add(isomorphism_set *seen, const draft *graph, bool *is_new);
/* The same without adding it. */
bool isomorphism_set_ask(isomorphism_set *seen, const draft *graph, bool *is_new);
void isomorphism_set_free(isomorphism_set *seen);

#endif
