#include "geevo/planner/strategy.h"

#include "sim/engine/slots.h"

#include <stdlib.h>
#include <string.h>

size_t list_size(const rule_list *list) {
    size_t size = (size_t)__builtin_popcountll(list->patient);
    for (size_t i = 0; i < list->count; i++)
        size += 2 + 2 * list->rules[i].condition_count;
    return size;
}

void pick_table_free(pick_table *table) {
    row_set_free(&table->situations);
    free(table->picks.items);
    *table = (pick_table){.situations = table->situations};
}

/* Lanes go by words of bits: in most of them most options are not ready, and that is soon seen. */
typedef uint64_t lane_set;
enum { WORD = 64, NOTED_OPTIONS = 32 };

/* A pick site as one machine has it now. */
typedef struct view {
    const machine *machine;
    const uint32_t *slots, *standings, *features;
    uint32_t site;
    size_t option_count;
    size_t first, count; /* the lanes of the word at hand, with padding */
    lane_set ready[NOTED_OPTIONS], any_ready;
} view;

static inline double value_at(const view *at, uint32_t slot, size_t bit) {
    return lane_get(slot_operand(at->machine, slot), at->first + bit);
}

static inline size_t first_bit(lane_set some) {
    return (size_t)__builtin_ctzll(some);
}

static lane_set lanes_where(const view *at, size_t option, option_standing min) {
    const machine *m = at->machine;
    const uint32_t slot = at->standings[option];
    if (!m->lanes[slot])
        return m->scalars[slot] >= (double)min ? ~(lane_set)0 : 0;
    return m->store->kernels->at_least(machine_values(m, slot) + at->first, min, at->count);
}

static void look_at_word(view *at, size_t first) {
    at->first = first;
    at->count =
        at->machine->store->padded - first < WORD ? at->machine->store->padded - first : WORD;
    at->any_ready = 0;
    for (size_t i = 0; i < at->option_count; i++) {
        const lane_set ready = lanes_where(at, i, OPTION_READY);
        at->any_ready |= ready;
        if (i < NOTED_OPTIONS)
            at->ready[i] = ready;
    }
}

static lane_set passing(const view *at, const condition *test, lane_set tried) {
    const uint32_t slot = test->feature == FEATURE_STEP ? SLOT_STEP : at->features[test->feature];
    const double sign = test->is_at_most ? -1 : 1;
    const double min = sign * test->threshold;
    if (!at->machine->lanes[slot])
        return sign * at->machine->scalars[slot] >= min ? tried : 0;
    const double *values = machine_values(at->machine, slot) + at->first;
    lane_set found = 0;
    for (; tried; tried &= tried - 1)
        found |= (lane_set)(sign * values[first_bit(tried)] >= min) << first_bit(tried);
    return found;
}

static void pick_by_list(const view *at, const rule_list *list, lane_set left, double *picks) {
    const bool is_patient = list_is_patient(list, at->site);
    for (const list_rule *rule = list->rules; left && rule < list->rules + list->count; rule++) {
        if (rule->site != at->site)
            continue;
        lane_set taken =
            left & (is_patient                     ? lanes_where(at, rule->option, OPTION_OPEN)
                    : rule->option < NOTED_OPTIONS ? at->ready[rule->option]
                                                   : lanes_where(at, rule->option, OPTION_READY));
        for (size_t i = 0; taken && i < rule->condition_count; i++)
            taken = passing(at, &rule->conditions[i], taken);
        for (left &= ~taken; taken; taken &= taken - 1)
            picks[first_bit(taken)] = rule->option + 1;
    }
}

static uint32_t find_situation(const view *at, const pick_table *table, size_t bit) {
    double situation[MAX_SITUATION];
    situation[SITUATION_STEP] = at->machine->scalars[SLOT_STEP];
    situation[SITUATION_SITE] = at->site;
    situation[SITUATION_ROUND] = value_at(at, at->slots[PICK_ROUND], bit) + 0.0;
    for (size_t i = SITUATION_FEATURES; i < table->situations.width; i++)
        situation[i] = value_at(at, at->features[i - SITUATION_FEATURES], bit) + 0.0;
    return row_find(&table->situations, situation);
}

static void pick_for(const view *at, strategy own, lane_set able, double *picks) {
    const bool has_table = own.table && own.table->situations.count;
    if (own.list)
        pick_by_list(at, own.list, able, picks);
    for (; (has_table || !own.list) && able; able &= able - 1) {
        const size_t bit = first_bit(able);
        const uint32_t known = has_table ? find_situation(at, own.table, bit) : NO_ROW;
        if (known != NO_ROW)
            picks[bit] = own.table->picks.items[known];
        else if (!own.list)
            picks[bit] = value_at(at, at->slots[PICK_MADE], bit);
    }
}

/* `end` is where the strategies' lanes end. */
static void pick_in_word(const view *at, const strategy *strategies, size_t lanes_each, size_t end,
                         double *picks) {
    const size_t count = end - at->first < WORD ? end - at->first : WORD;
    const lane_set able = at->any_ready & ~(lane_set)0 >> (WORD - count);
    double made[WORD] = {0};
    for (lane_set left = able; left;) {
        const size_t index = (at->first + first_bit(left)) / lanes_each;
        const size_t past = (index + 1) * lanes_each - at->first;
        const lane_set later = past < WORD ? left >> past << past : 0;
        pick_for(at, strategies[index], left & ~later, made);
        left = later;
    }
    memcpy(picks + at->first, made, at->count * sizeof *made);
}

/* Lanes that all pick alike keep the pick a scalar, and so all that follows from it. */
void strategies_pick(const strategy *strategies, size_t count, size_t lanes_each,
                     const game *played, machine *m, uint32_t site) {
    const uint32_t *slots = m->program->pick_slots[site];
    const size_t options = m->program->picks.items[site].option_count;
    const size_t end = count * lanes_each;
    view at = {m,
               slots,
               slots + PICK_STANDINGS,
               slots + PICK_STANDINGS + options,
               site - (uint32_t)played->first_site,
               .option_count = options};
    lanes *made = lanes_new(m->store, LANES_WIDE, (fixed){0, (double)options, 0});
    double *picks = made->as[LANES_WIDE];
    for (size_t first = 0; first < end; first += WORD) {
        look_at_word(&at, first);
        pick_in_word(&at, strategies, lanes_each, end, picks);
    }
    for (size_t lane = end; lane < m->store->padded; lane++)
        picks[lane] = picks[0];
    slot_put(m, slots[PICK_MADE], made);
    slot_settle(m, slots[PICK_MADE]);
}
