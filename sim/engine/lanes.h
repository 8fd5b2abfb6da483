/* A value for each run of a block. Slots share lanes, which never change while they do.
 *
 * Where all the values are short decimals, they are kept as integers in units of 0.1, 0.01 and so
 * on. They are made in other types as those are asked for; as doubles they are always the values
 * themselves. */
#ifndef SIM_ENGINE_LANES_H
#define SIM_ENGINE_LANES_H

#include "sim/engine/fixed_point.h"

/* Beside one for each slot, and the keys of those that are tabulated, some are being worked on. */
enum { MAX_TABULATED = 32, LANES_IN_HAND = 8 };

typedef struct lanes {
    void *as[LANE_TYPE_COUNT]; /* NULL where they have not been made in that type */
    /* Tabulated lanes have an entry for each unit of the key, from its lowest to its highest. */
    struct lanes *key;
    double *entries;
    int32_t *words; /* of uniform draws, which are mostly just compared */
    fixed known;
    bool is_measured; /* no more can be known */
    uint32_t users;
} lanes;

typedef struct free_stack {
    void **items; /* the last is the one still in cache */
    size_t count;
} free_stack;

typedef struct lane_store {
    const kernels *kernels;
    size_t padded; /* lanes in use, in whole groups */
    free_stack unused, storage[LANE_TYPE_COUNT];
    size_t tabulated_count;
    void *memory;
} lane_store;

/* For so many slots of `capacity` lanes; without `has_integers`, none as shorts. False when memory
 * runs out. Nothing else here allocates. */
bool lane_store_init(lane_store *store, size_t slot_count, size_t capacity, bool has_integers);
void lane_store_free(lane_store *store);

/* What is given back keeps its contents until the next is taken. */
static inline void *lane_storage_take(lane_store *store, lane_type type) {
    return store->storage[type].items[--store->storage[type].count];
}

static inline void lane_storage_give(lane_store *store, lane_type type, void *values) {
    store->storage[type].items[store->storage[type].count++] = values;
}

/* With one user, and room for values of that type. */
static inline lanes *lanes_new(lane_store *store, lane_type type, fixed known) {
    lanes *made = store->unused.items[--store->unused.count];
    *made = (lanes){.known = known, .users = 1};
    made->as[type] = lane_storage_take(store, type);
    return made;
}

/* With room for the entries. The key must be measured. */
lanes *lanes_new_tabulated(lane_store *store, lanes *key);
/* With room for the words. */
lanes *lanes_new_uniform(lane_store *store);
/* Of the last two kinds. */
void lanes_drop_source(lane_store *store, lanes *l);

static inline void lanes_release(lane_store *store, lanes *l) {
    if (--l->users)
        return;
    for (lane_type type = 0; type < LANE_TYPE_COUNT; type++)
        if (l->as[type])
            lane_storage_give(store, type, l->as[type]);
    if (l->key || l->words)
        lanes_drop_source(store, l);
    store->unused.items[store->unused.count++] = l;
}

/* By their only user, for new values of that type. */
static inline bool lanes_can_be_reused(const lanes *l, lane_type type) {
    return l->users == 1 && type != LANES_WIDE && !l->as[LANES_WIDE] && !l->key && !l->words &&
           !l->as[type == LANES_SHORT ? LANES_INT : LANES_SHORT];
}

void *lanes_make_as(lane_store *store, lanes *l, lane_type type);

/* An integer type must hold their known range. */
static inline const void *lanes_as(lane_store *store, lanes *l, lane_type type) {
    return l->as[type] ? l->as[type] : lanes_make_as(store, l, type);
}

/* The narrowest that they have been made in; doubles if none. */
static inline lane_type lanes_type(const lanes *l) {
    return l->as[LANES_SHORT] ? LANES_SHORT : l->as[LANES_INT] ? LANES_INT : LANES_WIDE;
}

/* For the entries of lanes with this key, in whole groups. */
static inline size_t lanes_entry_count(const lanes *key) {
    return ((size_t)(key->known.high - key->known.low) + GROUP) / GROUP * GROUP;
}

/* Finds the true range of decimals, and whether doubles are decimals at all. */
void lanes_measure(lane_store *store, lanes *l);

#endif
