#include "sim/engine/slots.h"

#include <string.h>

/* Lanes mostly differ at once, and then this costs next to nothing. */
static inline bool all_agree(const void *values, size_t size, size_t count) {
    const char *bytes = values;
    return memcmp(bytes, bytes + size, sizeof(uint64_t)) == 0 &&
           memcmp(bytes, bytes + size, (count - 1) * size) == 0;
}

void slot_settle(const machine *m, uint32_t slot) {
    const lanes *l = m->lanes[slot];
    const size_t count = l->key ? lanes_entry_count(l->key) : m->store->padded;
    const double *wide = l->key ? l->entries : l->as[LANES_WIDE];
    const int16_t *shorts = l->as[LANES_SHORT];
    const int32_t *ints = l->as[LANES_INT];
    if (wide && all_agree(wide, sizeof *wide, count))
        slot_set(m, slot, wide[0]);
    else if (!wide && shorts && all_agree(shorts, sizeof *shorts, count))
        slot_set(m, slot, shorts[0] / fixed_unit(l->known.decimals));
    else if (!wide && ints && all_agree(ints, sizeof *ints, count))
        slot_set(m, slot, ints[0] / fixed_unit(l->known.decimals));
}

void slot_adopt(const machine *m, uint32_t slot) {
    slot_settle(m, slot);
    if (m->has_integers && m->lanes[slot])
        lanes_measure(m->store, m->lanes[slot]);
}
