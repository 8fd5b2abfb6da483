/* The inside of a scenario, and its knobs: the numbers that a search or a study may turn. */
#ifndef SIM_MODEL_SCENARIO_H
#define SIM_MODEL_SCENARIO_H

#include "sim/model/rules.h"
#include "sim/model/situations.h"

#include <geevo/scenario.h>

enum { SCENARIO_MAX_MEMBERS = 256 };

/* Longer tables have no knobs. */
enum { KNOBS_MAX_ENTRIES = 10000 };

/* A parameter, an edge's weight or a pool's datum that is a plain number, or an entry of a table.
 * A shared parameter, a cell that several members read, and whatever a variant shares with its
 * base, is one knob, described by the first member that has it. */
typedef struct knob {
    const char *name; /* finds it within its member: an id, a name, FROM:TO or FROM:TO#2 */
    size_t member;
    geevo_element element;
    double value;
    search_limits limits;
    bool written;         /* false for an edge that has the default weight */
    bool is_variants_own; /* set under a variant's name, so it describes that variant */
    bool is_fixed;    /* a cell that also decides the structure, so only a new expansion turns it */
    bool is_held;     /* by a situation; it counts as fixed, too */
    size_t entry;     /* of a table, from 1; else 0 */
    size_t gate;      /* the gate node whose chance it is, or GEEVO_NONE */
    pool_datum datum; /* these are varied only where they are named */
} knob;

/* Whether it is a weight or a pool's datum, which cannot be negative. */
static inline bool knob_is_amount(const knob *turned) {
    return turned->element.part == GEEVO_EDGE || turned->datum;
}

typedef enum play_style { PLAY_DEFAULT, PLAY_RANDOM, PLAY_BEST } play_style;

/* Who makes a member's picks. */
typedef struct member_play {
    play_style style;
    /* The rest is for best play. */
    char *measure;
    bool minimizes;
    const struct planner *planner; /* see sim/engine/lineup.h */
    /* Borrowed, and followed in place of planning. It must be for the same rules, numbers, measure
     * and steps. */
    const struct policy *given;
} member_play;

typedef struct scenario_member {
    char *name;
    geevo_economy *economy;
    rules *rules;
    size_t base;         /* the member that it is a variant of, or GEEVO_NONE */
    size_t place;        /* the member whose random draws it gets: itself, unless it is a version */
    bool *own;           /* variant: per slot, whether its number is its own */
    size_t *knob_of;     /* per slot: its knob, or GEEVO_NONE */
    size_t *first_entry; /* per node: the knob of a table's first entry, or GEEVO_NONE */
    member_play play;
    bool has_own_cells; /* a variant that has been given its own value for a cell */
    bool is_named_after_file;
    bool ignores_shared; /* keeps its `shared` parameters to itself */
} scenario_member;

struct geevo_scenario {
    LIST(scenario_member) members;
    LIST(knob) knobs; /* renumbered when a member is added or geevo_scenario_set is called */
    situations situations;
    arena memory;
};

/* The members of one situation as a scenario to look names up in. It owns nothing, and its knobs
 * and bases still count members as the whole does. */
geevo_scenario scenario_view(const geevo_scenario *scenario, size_t situation);
/* Adds a copy of a member of `from`, under the same name. The knobs are left to be listed. */
bool scenario_repeat_member(geevo_scenario *scenario, const geevo_scenario *from, size_t member,
                            geevo_log *log);

/* Adds another version of member `original`, for comparing: it gets the same random draws as
 * that member, and shares no number with any. */
bool scenario_add_version(geevo_scenario *scenario, const geevo_economy *economy, const char *name,
                          size_t original, geevo_log *log);

/* Names a member that is about to be added, and renames the members whose files are called alike.
 */
bool scenario_name_after_file(geevo_scenario *scenario, scenario_member *newcomer, geevo_log *log);

/* A parameter, an edge, a table's entry or a pool's datum of one member. */
typedef struct scenario_spot {
    size_t member;
    geevo_element element;
    size_t entry; /* as in a knob */
    pool_datum datum;
} scenario_spot;

/* A member's slots are its nodes, then its edges. Those for each node's pool data follow, and count
 * only in member_all_slots. */
static inline size_t member_slot_count(const scenario_member *member) {
    return member->economy->nodes.count + member->economy->edges.count;
}

static inline size_t member_all_slots(const scenario_member *member) {
    return member_slot_count(member) + POOL_DATUM_COUNT * member->economy->nodes.count;
}

static inline geevo_element member_element(const scenario_member *member, size_t slot) {
    const size_t nodes = member->rules->node_count;
    if (slot >= member_slot_count(member))
        return geevo_node((slot - member_slot_count(member)) / POOL_DATUM_COUNT);
    return slot < nodes ? geevo_node(slot) : geevo_edge(slot - nodes);
}

static inline pool_datum member_pool_datum(const scenario_member *member, size_t slot) {
    return slot < member_slot_count(member)
               ? NO_POOL_DATUM
               : (pool_datum)(POOL_INITIAL + (slot - member_slot_count(member)) % POOL_DATUM_COUNT);
}

static inline size_t member_slot(const scenario_member *member, geevo_element element) {
    return element.index + (element.part == GEEVO_EDGE ? member->rules->node_count : 0);
}

/* The element's own slot for NO_POOL_DATUM. */
static inline size_t member_datum_slot(const scenario_member *member, geevo_element element,
                                       pool_datum which) {
    return which
               ? member_slot_count(member) + POOL_DATUM_COUNT * element.index + which - POOL_INITIAL
               : member_slot(member, element);
}

/* `entry` counts from 0. */
static inline size_t member_entry_knob(const scenario_member *member, size_t node, size_t entry) {
    return member->first_entry[node] == GEEVO_NONE ? GEEVO_NONE : member->first_entry[node] + entry;
}

/* The slot of `other` that stands for the same node, edge or cell, or GEEVO_NONE. One is a variant
 * of the other, and they may differ in their sheets. */
size_t member_same_slot(const scenario_member *member, size_t slot, const scenario_member *other);
bool member_has_cell_at(const scenario_member *member, size_t slot);
/* The parameter of `other` for the same cell of the same file, or GEEVO_NONE. */
size_t member_same_cell(const scenario_member *member, size_t node, const scenario_member *other);
/* Takes over a changed economy with other slots, unless it has faults. */
bool member_replace(scenario_member *member, geevo_economy *economy, geevo_log *log);
size_t scenario_spot_knob(const geevo_scenario *scenario, scenario_spot spot);
/* How many edges of the member are called so, up to 2. `edge` gets the first. */
size_t scenario_find_edge(const geevo_scenario *scenario, size_t member, const char *name,
                          size_t *edge);

/* Finds a spot, also one with a formula, by a name as geevo(1) describes them. */
bool scenario_find_spot(const geevo_scenario *scenario, const char *name, scenario_spot *found,
                        geevo_log *log);
/* The datum that holds a slot's number. */
const char *member_number_datum(const scenario_member *member, size_t slot);
/* Changes a datum and reads the rules afresh. On a fault both stay as they were, and the message
 * starts "cannot VERB 'NAME'". */
bool member_rewrite(scenario_member *member, geevo_element element, const char *datum_name,
                    const char *value, const char *verb, const char *name, geevo_log *log);
bool scenario_list_knobs(geevo_scenario *scenario);
size_t scenario_find_member(const geevo_scenario *scenario, const char *name);
size_t scenario_knob_of(const geevo_scenario *scenario, size_t member, geevo_element element);
/* Finds a knob by such a name; GEEVO_NONE and a message if there is not just one. */
size_t scenario_find_knob(const geevo_scenario *scenario, const char *name, geevo_log *log);
/* Writes the value into every economy that has the knob, as a percentage or a time where it was
 * one. */
bool scenario_turn_knob(geevo_scenario *scenario, size_t knob_index, double value, geevo_log *log);
/* The same for one of many, after which the rules must be read afresh for their derived values. */
bool scenario_write_knob(geevo_scenario *scenario, size_t knob_index, double value, geevo_log *log);

#endif
