/* Arithmetic in doubles: on every lane, or once for each value that the lanes can have. */
#include "sim/engine/slots.h"

#include <string.h>

/* A table pays if it has at most this share of the lanes as entries. */
enum { LANES_PER_ENTRY = 4 };
enum { MEMOS = 128 };

typedef struct memo {
    double a, b, result;
} memo;

static size_t memo_place(double a, double b, size_t count) {
    const double mixed = a + 0x1.3p-3 * b;
    uint64_t bits = 0;
    memcpy(&bits, &mixed, sizeof bits);
    return (size_t)((bits ^ bits >> 32) * 0x9E3779B97F4A7C15U >> 48) & (count - 1);
}

/* Amounts repeat from lane to lane far more often than not, and a power is dear. */
static void compute_singly(opcode code, double *out, const operand from[3], size_t count) {
    memo known[MEMOS];
    const size_t memos = count > MEMOS ? MEMOS : 1;
    for (size_t i = 0; i < memos; i++)
        known[i] = (memo){NAN, NAN, 0};
    for (size_t lane = 0; lane < count; lane++) {
        const double a = lane_get(from[0], lane);
        const double b = lane_get(from[1], lane);
        memo *own = &known[memo_place(a, b, memos)];
        if (a != own->a || b != own->b)
            *own = (memo){a, b, op_compute(code, a, b, 0)};
        out[lane] = own->result;
    }
}

void compute_doubles(const machine *m, const instruction *in, double *out, const operand from[3],
                     size_t count) {
    const kernels *all = m->store->kernels;
    if (in->code == OP_TABLE)
        all->lookup(out, from[0].each, &m->program->tables.items[in->ref], count);
    else if (!all->of[LANES_WIDE]->arithmetic[in->code])
        compute_singly(in->code, out, from, count);
    else if (!all->small[in->code] || !all->small[in->code](out, from, count))
        all->of[LANES_WIDE]->arithmetic[in->code](out, from, count);
}

/* Truths and rounded values lead back to integers. */
static void note_if_whole(const machine *m, const instruction *in) {
    lanes *out = m->lanes[in->out];
    const bool is_rounded = in->code == OP_FLOOR || in->code == OP_CEIL || in->code == OP_ROUND;
    if (in->code >= OP_LESS && in->code <= OP_UNEQUAL) {
        out->known = (fixed){0, 1, 0};
    } else if (is_rounded &&
               !m->store->kernels->any_beyond(out->as[LANES_WIDE], 0x1p52, m->store->padded)) {
        out->known.decimals = 0;
        lanes_measure(m->store, out);
    }
}

void execute_in_doubles(const machine *m, const instruction *in) {
    instruction done = *in;
    if (in->code == OP_DIVIDE_SNAPPED && m->has_integers && !slot_fixed(m, in->a).decimals &&
        !slot_fixed(m, in->b).decimals)
        done.code = OP_DIVIDE;
    const operand from[3] = {slot_operand(m, in->a), slot_operand(m, in->b),
                             slot_operand(m, in->c)};
    lanes *out = lanes_new(m->store, LANES_WIDE, NOT_FIXED);
    compute_doubles(m, &done, out->as[LANES_WIDE], from, m->store->padded);
    slot_put(m, in->out, out);
    if (m->has_integers) {
        note_if_whole(m, in);
        slot_settle(m, in->out);
    }
}

/* The lanes that the operands' lanes are all functions of, or NULL. */
static lanes *common_key(const machine *m, const uint32_t slots[3]) {
    lanes *key = NULL;
    for (size_t i = 0; i < 3; i++) {
        lanes *l = m->lanes[slots[i]];
        lanes *own = l && l->key ? l->key : l;
        if (own && key && own != key)
            return NULL;
        key = own ? own : key;
    }
    return key;
}

static bool has_few_values(lane_store *store, lanes *key) {
    if (!fixed_is_known(key->known))
        return false;
    lanes_measure(store, key);
    return fixed_type(fixed_size(key->known)) != LANES_WIDE &&
           (key->known.high - key->known.low) * LANES_PER_ENTRY < (double)store->padded;
}

/* The padding repeats the last value. */
static void list_values(double *values, fixed key, size_t count) {
    const double unit = fixed_unit(key.decimals);
    for (size_t i = 0; i < count; i++) {
        const double units = key.low + (double)i;
        values[i] = units < key.high ? units : key.high;
    }
    for (size_t i = 0; key.decimals && i < count; i++)
        values[i] /= unit;
}

bool execute_tabulated(const machine *m, const instruction *in) {
    const uint32_t slots[3] = {in->a, in->b, in->c};
    lane_store *store = m->store;
    lanes *key = common_key(m, slots);
    if (!key || store->tabulated_count == MAX_TABULATED || !has_few_values(store, key))
        return false;
    const size_t count = lanes_entry_count(key);
    double *values = lane_storage_take(store, LANES_WIDE);
    operand from[3];
    for (size_t i = 0; i < 3; i++) {
        const lanes *l = m->lanes[slots[i]];
        from[i] = (operand){!l ? NULL : l->key ? l->entries : values, m->scalars[slots[i]]};
        if (l == key)
            list_values(values, key->known, count);
    }
    lanes *out = lanes_new_tabulated(store, key);
    compute_doubles(m, in, out->entries, from, count);
    lane_storage_give(store, LANES_WIDE, values);
    slot_put(m, in->out, out);
    slot_settle(m, in->out);
    return true;
}

/* Returns whether one has turned out to be short decimals. */
static bool measure_tables(const machine *m, const instruction *in) {
    const uint32_t slots[3] = {in->a, in->b, in->c};
    bool has_found = false;
    for (size_t i = 0; i < 3; i++) {
        const lanes *l = m->lanes[slots[i]];
        if (l && l->key && !l->is_measured)
            has_found |= fixed_is_known(slot_fixed(m, slots[i]));
    }
    return has_found;
}

void execute_beyond_units(const machine *m, const instruction *in) {
    if (execute_on_words(m, in) || execute_tabulated(m, in))
        return;
    if (measure_tables(m, in))
        execute_over_lanes(m, in);
    else
        execute_in_doubles(m, in);
}
