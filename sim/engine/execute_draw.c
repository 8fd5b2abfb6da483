/* Draws, in the narrowest type that holds their units and their index. */
#include "sim/engine/slots.h"

/* Valid until the next draw. */
static lane_draws draws_at(const machine *m, const instruction *in) {
    const uint64_t site = m->program->sites.items[in->ref];
    lane_draws draws = {m->run_a, m->run_b, draw_split(draw_combine(site, (uint64_t)m->step)),
                        INFINITY};
    lanes *index = m->lanes[in->c];
    if (!index) {
        draws.site.a =
            draw_indexed(draws.site.a, (uint32_t)op_index(m->scalars[in->c], UINT32_MAX));
        return draws;
    }
    const lane_type type = index->known.decimals ? LANES_WIDE : lanes_type(index);
    m->store->kernels->of[type]->index_keys(m->indexed, m->run_a, lanes_as(m->store, index, type),
                                            m->store->padded);
    draws.run_a = m->indexed;
    return draws;
}

static lanes *draw_uniforms(const machine *m, const instruction *in) {
    const lane_draws draws = draws_at(m, in);
    lanes *out = lanes_new_uniform(m->store);
    m->store->kernels->words(out->words, &draws, m->store->padded);
    return out;
}

static lanes *draw_normals(const machine *m, const instruction *in) {
    const lane_draws draws = draws_at(m, in);
    lanes *out = lanes_new(m->store, LANES_WIDE, NOT_FIXED);
    m->store->kernels->normals(out->as[LANES_WIDE], &draws, m->store->padded);
    return out;
}

bool execute_on_words(const machine *m, const instruction *in) {
    const bool is_first = m->lanes[in->a] != NULL;
    const lanes *drawn = m->lanes[is_first ? in->a : in->b];
    const uint32_t other = is_first ? in->b : in->a;
    if ((in->code != OP_LESS && in->code != OP_AT_MOST) || !drawn->words || m->lanes[other])
        return false;
    /* How many words give a fraction that is below the number, or at most that. */
    const double place = m->scalars[other] * 0x1p32 - 0.5;
    const double below = (in->code == OP_LESS) == is_first ? ceil(place) : floor(place) + 1;
    if (!(place > 0 && below < 0x1p32))
        return false;
    lanes *out = lanes_new(m->store, LANES_SHORT, (fixed){0, 1, 0});
    m->store->kernels->words_below(out->as[LANES_SHORT], drawn->words, (int32_t)(below - 0x1p31),
                                   !is_first, m->store->padded);
    slot_put(m, in->out, out);
    return true;
}

static fixed range_drawn(const machine *m, const instruction *in, fixed units) {
    const double max = op_larger(units.high, 0);
    if (units.decimals)
        return NOT_FIXED;
    return in->code == OP_DICE ? (fixed){op_larger(units.low, 0), max * m->scalars[in->b], 0}
                               : (fixed){units.low < 0 ? units.low : 0, max, 0};
}

static operand operand_as(const machine *m, uint32_t slot, lane_type type) {
    lanes *l = m->lanes[slot];
    return (operand){l ? lanes_as(m->store, l, type) : NULL, m->scalars[slot]};
}

/* The highest word that is a hit at each entry's chance. False if one has none. */
static bool list_last_hits(const lanes *chances, int32_t *last_hits) {
    bool all_can_hit = true;
    for (size_t i = 0; i < lanes_entry_count(chances->key); i++) {
        const double chance = chances->entries[i];
        all_can_hit &= chance >= 0x1p-32;
        last_hits[i] =
            chance > 0 && chance < 1 ? signed_word(draw_threshold(chance) - 1) : INT32_MAX;
    }
    return all_can_hit;
}

/* Single units at tabulated chances need no doubles. */
static bool draw_by_table(const machine *m, const lanes *chances, operand units,
                          const lane_draws *draws, lanes *out) {
    lane_store *store = m->store;
    if (!chances || !chances->key || draws->max_units > 1)
        return false;
    const int32_t *keys = lanes_as(store, chances->key, LANES_INT);
    int32_t *entries = lane_storage_take(store, LANES_INT);
    int32_t *each = lane_storage_take(store, LANES_INT);
    const bool can = list_last_hits(chances, entries);
    if (can) {
        store->kernels->of[LANES_INT]->gather(each, entries, keys, (int32_t)chances->key->known.low,
                                              store->padded);
        store->kernels->of[lanes_type(out)]->draw_one_each(out->as[lanes_type(out)], units, each,
                                                           draws, store->padded);
    }
    lane_storage_give(store, LANES_INT, each);
    lane_storage_give(store, LANES_INT, entries);
    return can;
}

static lanes *draw_whole(const machine *m, const instruction *in) {
    const fixed units = m->has_integers ? slot_fixed(m, in->a) : NOT_FIXED;
    const fixed drawn = range_drawn(m, in, units);
    const lane_type type =
        units.decimals ? LANES_WIDE : fixed_type(op_larger(fixed_size(units), drawn.high));
    const operand each = operand_as(m, in->a, type);
    lane_draws draws = draws_at(m, in);
    if (in->code == OP_BINOMIAL)
        draws.max_units = in->size == 1 ? 1 : units.decimals ? (double)INFINITY : units.high;
    const lane_kernels *own = m->store->kernels->of[type];
    lanes *out = lanes_new(m->store, type, drawn.high < 0x1p53 ? drawn : NOT_FIXED);
    if (!draw_by_table(m, m->lanes[in->b], each, &draws, out))
        (in->code == OP_DICE ? own->dice : own->binomial)(
            out->as[type], (operand[2]){each, slot_operand(m, in->b)}, &draws, m->store->padded);
    return out;
}

/* Only blocks without integers have outcomes forced on them, so that no other type is left stale.
 */
static void observe(const machine *m, uint32_t site, lanes *hits, operand tries, operand chance) {
    (void)lanes_as(m->store, hits, LANES_WIDE);
    census_observe(m, site, &(lane_outcomes){tries, chance, hits->as[LANES_WIDE]});
}

static void draw_binomials(const machine *m, const instruction *in) {
    const bool one_chance = !m->lanes[in->b];
    if (slot_is(m, in->a, 0) || (one_chance && !(m->scalars[in->b] > 0))) {
        slot_set(m, in->out, 0);
    } else if (one_chance && m->scalars[in->b] >= 1) {
        slot_copy(m, in->out, in->a);
    } else {
        lanes *hits = draw_whole(m, in);
        if (census_watches(m->running.outcomes, in->ref))
            observe(m, in->ref, hits, slot_operand(m, in->a), slot_operand(m, in->b));
        slot_put(m, in->out, hits);
    }
}

static lanes *draw_for_formula(const machine *m, const instruction *in) {
    if (in->code == OP_DICE)
        return draw_whole(m, in);
    return in->code == OP_UNIFORM ? draw_uniforms(m, in) : draw_normals(m, in);
}

/* The slot that keeps a draw has the step of it as its scalar. */
void execute_draw(const machine *m, const instruction *in) {
    if (in->code == OP_BINOMIAL) {
        draw_binomials(m, in);
    } else if (!in->kept_in) {
        slot_put(m, in->out, draw_for_formula(m, in));
    } else {
        if (!m->lanes[in->kept_in] || m->scalars[in->kept_in] != (double)m->step)
            slot_put(m, in->kept_in, draw_for_formula(m, in));
        m->scalars[in->kept_in] = (double)m->step;
        slot_copy(m, in->out, in->kept_in);
    }
}

void execute_outcome(const machine *m, const instruction *in) {
    if (!census_watches(m->running.outcomes, in->ref) || slot_is(m, in->b, 0)) {
        slot_copy(m, in->out, in->a);
        return;
    }
    const operand truth[3] = {slot_operand(m, in->a)};
    lanes *hits = lanes_new(m->store, LANES_WIDE, m->has_integers ? (fixed){0, 1, 0} : NOT_FIXED);
    m->store->kernels->of[LANES_WIDE]->arithmetic[OP_COPY](hits->as[LANES_WIDE], truth,
                                                           m->store->padded);
    observe(m, in->ref, hits, slot_operand(m, in->b), (operand){NULL, NAN});
    if (m->has_integers) {
        lanes_release(m->store, hits);
        slot_copy(m, in->out, in->a);
    } else {
        slot_put(m, in->out, hits);
    }
}
