#include "sim/engine/census.h"

#include "sim/engine/slots.h"

#include <stdlib.h>

bool census_start(census *c, size_t site_count, size_t setting_count) {
    census_clear(c);
    if (!LIST_RESERVE(c->sightings, site_count * setting_count + 1) ||
        !LIST_RESERVE(c->missing, site_count + 1))
        return false;
    c->site_count = site_count;
    c->setting_count = setting_count;
    for (size_t i = 0; i < site_count * setting_count; i++)
        c->sightings.items[i] = (sighting){UINT64_MAX, BOTH_OUTCOMES};
    for (size_t site = 0; site < site_count; site++)
        c->missing.items[site] = BOTH_OUTCOMES;
    return true;
}

void census_free(census *c) {
    free(c->sightings.items);
    free(c->missing.items);
    *c = (census){0};
}

bool census_merge(census *into, const census *from, size_t setting) {
    if (!into->setting_count && !census_start(into, from->site_count, 1))
        return false;
    for (size_t site = 0; site < from->site_count; site++) {
        const sighting other = from->sightings.items[site * from->setting_count + setting];
        sighting *own = &into->sightings.items[site];
        own->first_run = other.first_run < own->first_run ? other.first_run : own->first_run;
        into->missing.items[site] = own->missing &= other.missing;
    }
    return true;
}

static bool is_uncertain(const lane_outcomes *drawn, size_t lane) {
    const double chance = lane_get(drawn->chance, lane);
    return lane_get(drawn->tries, lane) > 0 && !(chance <= 0 || chance >= 1);
}

static bool any_true(const machine *m, const void *values) {
    return m->store->kernels->of[LANES_WIDE]->any_true(values, m->stopped, m->store->padded);
}

static bool any_lane(const machine *m, opcode code, operand a, operand b, operand c) {
    double *spare = lane_storage_take(m->store, LANES_WIDE);
    compute_doubles(m, &(instruction){.code = code}, spare, (operand[3]){a, b, c},
                    m->store->padded);
    const bool any = any_true(m, spare);
    lane_storage_give(m->store, LANES_WIDE, spare);
    return any;
}

/* In vectors, so that an outcome that stays away for long costs little. */
static bool may_be_uncertain(const machine *m, const lane_outcomes *drawn) {
    const operand chance = drawn->chance;
    if (drawn->tries.each ? !any_true(m, drawn->tries.each) : !(drawn->tries.scalar > 0))
        return false;
    return !chance.each || any_lane(m, OP_SUBTRACT_TIMES, chance, chance, chance);
}

static unsigned outcomes_in_any_lane(const machine *m, const lane_outcomes *drawn,
                                     unsigned wanted) {
    const operand hits = {drawn->hits, 0};
    const bool hit = wanted & 1U << OUTCOME_HIT && any_true(m, drawn->hits);
    const bool miss = wanted & 1U << OUTCOME_MISS && any_lane(m, OP_LESS, hits, drawn->tries, hits);
    return (unsigned)hit << OUTCOME_HIT | (unsigned)miss << OUTCOME_MISS;
}

static void sight_setting(const machine *m, const lane_outcomes *drawn, size_t setting,
                          unsigned present, sighting *seen) {
    const block *runs = &m->running;
    for (size_t i = 0; i < runs->runs && seen->missing; i++) {
        const size_t lane = setting * runs->runs + i;
        if (!(seen->missing & present) && runs->first_run + i >= seen->first_run)
            return;
        if (!is_uncertain(drawn, lane))
            continue;
        const double hits = drawn->hits[lane];
        if (runs->first_run + i < seen->first_run)
            seen->first_run = runs->first_run + i;
        if (hits > 0)
            seen->missing &= ~(1U << OUTCOME_HIT);
        if (hits < lane_get(drawn->tries, lane))
            seen->missing &= ~(1U << OUTCOME_MISS);
    }
}

static void sight(const machine *m, uint32_t site, const lane_outcomes *drawn) {
    const census *c = m->running.outcomes;
    const unsigned present = outcomes_in_any_lane(m, drawn, c->missing.items[site]);
    c->missing.items[site] = 0;
    for (size_t setting = 0; setting < c->setting_count; setting++) {
        sighting *seen = &c->sightings.items[site * c->setting_count + setting];
        sight_setting(m, drawn, setting, present, seen);
        c->missing.items[site] |= seen->missing;
    }
}

static void record_chances(const machine *m, site_trial *trial, const lane_outcomes *drawn) {
    for (size_t lane = 0; lane < m->count; lane++) {
        if (!is_uncertain(drawn, lane))
            continue;
        const double tries = lane_get(drawn->tries, lane);
        const double chance = lane_get(drawn->chance, lane);
        if (trial->expected[OUTCOME_HIT] == 0) {
            trial->first_step = m->step;
            trial->first_lane = lane;
        }
        trial->last_step = m->step;
        trial->expected[OUTCOME_HIT] += tries * chance;
        trial->expected[OUTCOME_MISS] += tries * (1 - chance);
    }
}

/* Once in each lane, at times that are spread over the site's draws: what an outcome is worth
 * depends on when it comes. */
static void force(const machine *m, site_trial *trial, const lane_outcomes *drawn) {
    const int64_t span = trial->last_step - trial->first_step + 1;
    for (size_t lane = 0; lane < m->count; lane++) {
        const int64_t turn = (int64_t)((lane + m->count - trial->first_lane) % m->count);
        const int64_t due = trial->first_step + span * turn / (int64_t)m->count;
        if (trial->forced_lanes >> lane & 1 || m->step < due || !is_uncertain(drawn, lane))
            continue;
        const double hits = drawn->hits[lane];
        const double tries = lane_get(drawn->tries, lane);
        drawn->hits[lane] = trial->forced == OUTCOME_HIT ? fmax(hits, 1) : fmin(hits, tries - 1);
        trial->forced_lanes |= (uint64_t)1 << lane;
    }
}

void census_observe(const machine *m, uint32_t site, const lane_outcomes *drawn) {
    site_trial *trials = m->running.outcomes->trials;
    if (!may_be_uncertain(m, drawn))
        return;
    sight(m, site, drawn);
    if (trials)
        (trials[site].is_forced ? force : record_chances)(m, &trials[site], drawn);
}
