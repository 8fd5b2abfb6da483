#include "sim/engine/lanes.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

static const size_t TYPE_SIZES[LANE_TYPE_COUNT] = {sizeof(int16_t), sizeof(int32_t),
                                                   sizeof(double)};

static size_t in_lines(size_t bytes) {
    return (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

/* Strides of a power of two would put all lanes into the same cache sets. */
static size_t stride_of(lane_type type, size_t capacity, bool has_integers) {
    if (type == LANES_SHORT && !has_integers)
        return 0;
    return capacity * TYPE_SIZES[type] + (capacity > SHORT_GROUP ? CACHE_LINE : 0);
}

/* Returns where the items end. The first is taken first, so memory that no run needs is never
 * touched. */
static char *fill_stack(free_stack *stack, char *memory, size_t count, size_t stride) {
    *stack = (free_stack){(void *)memory, count};
    char *first = memory + in_lines(count * sizeof(void *));
    for (size_t i = 0; i < count; i++)
        stack->items[count - 1 - i] = first + i * stride;
    return first + in_lines(count * stride);
}

bool lane_store_init(lane_store *store, size_t slot_count, size_t capacity, bool has_integers) {
    /* Tabulated lanes take doubles twice, and may be the last to hold their key. */
    const size_t count = slot_count + LANES_IN_HAND + (has_integers ? 2 * MAX_TABULATED : 0);
    size_t size = (LANE_TYPE_COUNT + 1) * in_lines(count * sizeof(void *));
    size += in_lines(count * sizeof(lanes));
    for (lane_type type = 0; type < LANE_TYPE_COUNT; type++)
        size += in_lines(count * stride_of(type, capacity, has_integers));
    *store = (lane_store){.kernels = kernels_chosen(), .memory = aligned_alloc(CACHE_LINE, size)};
    if (!store->memory)
        return false;
    char *next = fill_stack(&store->unused, store->memory, count, sizeof(lanes));
    for (lane_type type = 0; type < LANE_TYPE_COUNT; type++)
        next =
            fill_stack(&store->storage[type], next, count, stride_of(type, capacity, has_integers));
    return true;
}

void lane_store_free(lane_store *store) {
    free(store->memory);
}

lanes *lanes_new_tabulated(lane_store *store, lanes *key) {
    lanes *made = lanes_new(store, LANES_WIDE, NOT_FIXED);
    made->entries = made->as[LANES_WIDE];
    made->as[LANES_WIDE] = NULL;
    made->key = key;
    key->users++;
    store->tabulated_count++;
    return made;
}

lanes *lanes_new_uniform(lane_store *store) {
    lanes *made = lanes_new(store, LANES_INT, NOT_FIXED);
    made->words = made->as[LANES_INT];
    made->as[LANES_INT] = NULL;
    made->is_measured = true;
    return made;
}

void lanes_drop_source(lane_store *store, lanes *l) {
    if (l->words) {
        lane_storage_give(store, LANES_INT, l->words);
        return;
    }
    lane_storage_give(store, LANES_WIDE, l->entries);
    lanes_release(store, l->key);
    store->tabulated_count--;
}

static void *in_units(lane_store *store, const double *values, size_t count, int decimals,
                      lane_type type) {
    void *units = lane_storage_take(store, type);
    for (size_t i = 0; i < count; i++) {
        const int32_t own = fixed_units(values[i], decimals);
        if (type == LANES_SHORT)
            ((int16_t *)units)[i] = (int16_t)own;
        else
            ((int32_t *)units)[i] = own;
    }
    return units;
}

static void *gather(lane_store *store, const lanes *l, lane_type type) {
    const int32_t *keys = lanes_as(store, l->key, LANES_INT);
    void *out = lane_storage_take(store, type);
    void *entries = type == LANES_WIDE ? l->entries
                                       : in_units(store, l->entries, lanes_entry_count(l->key),
                                                  l->known.decimals, type);
    store->kernels->of[type]->gather(out, entries, keys, (int32_t)l->key->known.low, store->padded);
    if (type != LANES_WIDE)
        lane_storage_give(store, type, entries);
    return out;
}

void *lanes_make_as(lane_store *store, lanes *l, lane_type type) {
    const lane_type from = lanes_type(l);
    if (l->key && from == LANES_WIDE)
        return l->as[type] = gather(store, l, type);
    if (from == LANES_WIDE && l->known.decimals > 0)
        return l->as[type] = in_units(store, l->as[from], store->padded, l->known.decimals, type);
    l->as[type] = lane_storage_take(store, type);
    if (l->words)
        store->kernels->fractions(l->as[type], l->words, store->padded);
    else
        store->kernels->of[type]->convert[from](l->as[type], l->as[from],
                                                fixed_unit(l->known.decimals), store->padded);
    return l->as[type];
}

void lanes_measure(lane_store *store, lanes *l) {
    const lane_type type = lanes_type(l);
    if (l->is_measured)
        return;
    l->is_measured = true;
    if (l->key) {
        l->known = fixed_of_all(l->entries, lanes_entry_count(l->key));
    } else if (!fixed_is_known(l->known)) {
        l->known = fixed_of_all(l->as[LANES_WIDE], store->padded);
    } else {
        const extremes found = store->kernels->of[type]->measure(l->as[type], store->padded);
        l->known.low = found.low;
        l->known.high = found.high;
    }
}
