/* The names by which commands refer to parameters, edges and the data of pools. */
#include "sim/model/scenario.h"

#include "sim/base/number.h"
#include "sim/model/names.h"
#include "sim/model/sheets/lookup.h"

#include <stdlib.h>
#include <string.h>

typedef struct spot_search {
    const geevo_scenario *scenario;
    scenario_spot spots[2]; /* a second makes the name ambiguous */
    size_t count;
    text_buffer cause; /* why a name that is nearly a cell's or an entry's is none */
    arena memory;
} spot_search;

typedef void member_search(spot_search *f, size_t member, const char *name);

static void add_spot(spot_search *f, scenario_spot spot) {
    if (spot.element.index == GEEVO_NONE || f->count == COUNT_OF(f->spots))
        return;
    if (f->count) {
        const scenario_spot first = f->spots[0];
        const size_t index = scenario_spot_knob(f->scenario, spot);
        if (index != GEEVO_NONE && index == scenario_spot_knob(f->scenario, first))
            return;
        if (first.member == spot.member && first.element.index == spot.element.index)
            return;
    }
    f->spots[f->count++] = spot;
}

static void add_match(spot_search *f, size_t member, geevo_element element) {
    add_spot(f, (scenario_spot){.member = member, .element = element});
}

/* "" if memory runs out, which then names nothing. */
static const char *bare(spot_search *f, const char *text, size_t length) {
    const char *name = names_bare(text, length, &f->memory);
    return name ? name : "";
}

static void search_parameters(spot_search *f, size_t member, const char *name) {
    const name_match match =
        names_find(f->scenario->members.items[member].rules, name, KINDS(KIND_PARAMETER));
    add_match(f, member, geevo_node(match.node));
    add_match(f, member, geevo_node(match.rival));
}

static void add_cell(spot_search *f, size_t member, meaning found, size_t row) {
    const size_t node = sheet_parameter(found.sheet, row, found.column);
    add_match(f, member, geevo_node(node));
    if (node != GEEVO_NONE)
        return;
    text_format(&f->cause, "%s, ", found.sheet->rows->file);
    sheet_add_cell_title(&f->cause, found.sheet, row, found.column);
    text_add(&f->cause, sheet_cell_at(found.sheet, row, found.column).kind == VALUE_NUMBER
                            ? ", is a number that no formula reads, or one that is fixed, as a "
                              "priority is"
                            : ", holds no number");
}

static void search_cells(spot_search *f, size_t member, const char *name) {
    const expansion *made = f->scenario->members.items[member].economy->expansion;
    if (!made || !strchr(name, '['))
        return;
    text_clear(&f->cause);
    const meaning found = sheets_look_up(made, name, NULL, &f->memory, &f->cause);
    const size_t row = found.kind == MEANS_COLUMN && found.row
                           ? sheet_find_row(found.sheet, found.row, &f->cause)
                           : GEEVO_NONE;
    if (row != GEEVO_NONE)
        add_cell(f, member, found, row);
}

static size_t find_table(spot_search *f, const scenario_member *member, const char *name) {
    const expansion *made = member->economy->expansion;
    const size_t node = names_find(member->rules, name, KINDS(KIND_TABLE)).node;
    if (node != GEEVO_NONE || !made)
        return node;
    const meaning found = sheets_look_up(made, name, NULL, &f->memory, &f->cause);
    const char *id =
        found.kind == MEANS_COLUMN ? column_table_id(found.sheet, found.column, &f->memory) : NULL;
    return id ? names_find(member->rules, id, KINDS(KIND_TABLE)).node : GEEVO_NONE;
}

/* "xp(3)". */
static void search_entries(spot_search *f, size_t member, const char *name) {
    const scenario_member *owner = &f->scenario->members.items[member];
    const char *open = strrchr(name, '(');
    const size_t length = strlen(name);
    double place = 0;
    if (!open || name[length - 1] != ')' ||
        number_read(bare(f, open + 1, (size_t)(name + length - open) - 2), &place) != NUMBER_READ)
        return;
    text_clear(&f->cause);
    const size_t node = find_table(f, owner, bare(f, name, (size_t)(open - name)));
    if (node == GEEVO_NONE)
        return;
    const node_rule *table = &owner->rules->nodes[node];
    if (place < 1 || place > (double)table->value_count || !number_is_count(place))
        text_format(&f->cause, "the table has the entries 1 to %zu", table->value_count);
    else if (table->entries)
        add_match(f, member, geevo_node(table->entries[(size_t)place - 1]));
    else
        add_spot(f, (scenario_spot){member, geevo_node(node), (size_t)place, NO_POOL_DATUM});
}

/* "gold.initial". */
static void search_pool_data(spot_search *f, size_t member, const char *name) {
    const rules *ruleset = f->scenario->members.items[member].rules;
    const pool_datum which = pool_datum_named(name);
    if (!which)
        return;
    const name_match match =
        names_find(ruleset, bare(f, name, (size_t)(strrchr(name, '.') - name)), KINDS_POOL);
    const size_t nodes[] = {match.node, match.rival};
    for (size_t i = 0; i < COUNT_OF(nodes); i++)
        if (nodes[i] != GEEVO_NONE && pool_has_data(ruleset, nodes[i]))
            add_spot(f, (scenario_spot){member, geevo_node(nodes[i]), 0, which});
}

static void search_datum(spot_search *f, size_t member, const char *name, const char *datum_name) {
    const geevo_economy *economy = f->scenario->members.items[member].economy;
    for (size_t edge = 0; edge < economy->edges.count; edge++) {
        const char *text = datum_name ? economy_text(economy, geevo_edge(edge), datum_name)
                                      : economy->edges.items[edge].id;
        if (text && text_same(text, name))
            add_match(f, member, geevo_edge(edge));
    }
}

static void search_edge_names(spot_search *f, size_t member, const char *name) {
    search_datum(f, member, name, "name");
}

static void search_edge_ids(spot_search *f, size_t member, const char *name) {
    search_datum(f, member, name, NULL);
}

static void search_edge_labels(spot_search *f, size_t member, const char *name) {
    search_datum(f, member, name, "label");
}

static bool is_called(const geevo_economy *economy, size_t node, const char *name) {
    const size_t exact = geevo_economy_find_node(economy, name);
    if (exact != GEEVO_NONE)
        return exact == node;
    return text_same(economy->nodes.items[node].id, name) ||
           text_same(economy_label(economy, node), name);
}

/* `ordinal` counts from 1, and is 0 for any. */
static void search_between(spot_search *f, size_t member, const char *from, const char *to,
                           double ordinal) {
    const rules *ruleset = f->scenario->members.items[member].rules;
    for (size_t i = 0; i < ruleset->edge_count; i++) {
        const edge_rule *edge = &ruleset->edges[i];
        if ((ordinal == 0 || ordinal == (double)edge->earlier_twins + 1) &&
            is_called(ruleset->economy, edge->from, from) &&
            is_called(ruleset->economy, edge->to, to))
            add_match(f, member, geevo_edge(i));
    }
}

/* Ids may hold colons themselves, so every way to split the name is tried. */
static void search_edge_ends(spot_search *f, size_t member, const char *name) {
    const char *hash = strrchr(name, '#');
    double ordinal = 0;
    if (hash && number_read(hash + 1, &ordinal) != NUMBER_READ)
        hash = NULL;
    for (const char *at = name; *at; at++) {
        const size_t mark = *at == ':' ? 1 : strncmp(at, "->", 2) == 0 ? 2 : 0;
        if (!mark)
            continue;
        const char *from = bare(f, name, (size_t)(at - name));
        const char *to = at + mark;
        search_between(f, member, from, bare(f, to, strlen(to)), 0);
        if (hash && hash > to)
            search_between(f, member, from, bare(f, to, (size_t)(hash - to)), ordinal);
    }
}

static void search_members(spot_search *f, member_search *search, const char *name) {
    const geevo_scenario *scenario = f->scenario;
    for (size_t m = 0; m < scenario_economy_count(scenario); m++)
        if (scenario->members.items[m].base == GEEVO_NONE)
            search(f, m, bare(f, name, strlen(name)));
    for (const char *point = strchr(name, '.'); point && !f->count;
         point = strchr(point + 1, '.')) {
        const size_t m = scenario_find_member(scenario, bare(f, name, (size_t)(point - name)));
        if (m != GEEVO_NONE)
            search(f, m, bare(f, point + 1, strlen(point + 1)));
    }
}

static void search_pools(spot_search *f, size_t member, const char *name) {
    add_match(
        f, member,
        geevo_node(names_find(f->scenario->members.items[member].rules, name, KINDS_POOL).node));
}

static bool names_a_pool(const geevo_scenario *scenario, const char *name) {
    spot_search f = {.scenario = scenario};
    search_members(&f, search_pools, name);
    arena_free(&f.memory);
    return f.count > 0;
}

static const char *full_name(spot_search *f, size_t member, const char *name) {
    if (f->scenario->members.count == 1)
        return name;
    const char *full =
        arena_format(&f->memory, "%s.%s", f->scenario->members.items[member].name, name);
    return full ? full : name;
}

static void offer_knob(spot_search *f, const knob *known, bool qualified, nearest *search) {
    const char *names[] = {
        known->name,
        economy_text(f->scenario->members.items[known->member].economy, known->element, "label")};
    for (size_t i = 0; i < (known->datum ? 1 : COUNT_OF(names)) && names[i]; i++)
        nearest_offer(search, qualified ? full_name(f, known->member, names[i]) : names[i]);
}

static void report_unknown(spot_search *f, const char *name, geevo_log *log) {
    nearest search = {.wanted = name};
    const bool qualified = strchr(name, '.') != NULL;
    for (size_t i = 0; i < f->scenario->knobs.count; i++)
        if ((!f->scenario->knobs.items[i].entry || strchr(name, '(')) &&
            (!f->scenario->knobs.items[i].datum || qualified))
            offer_knob(f, &f->scenario->knobs.items[i], qualified, &search);
    for (size_t m = 0; m < f->scenario->members.count; m++)
        names_offer(f->scenario->members.items[m].rules, KINDS(KIND_PARAMETER), &search);
    text_buffer hint = {0};
    nearest_hint(&search, &hint);
    log_add(log, GEEVO_ERROR, NOWHERE, "unknown name '%s': no parameter or edge is called so%s",
            name, text_of(&hint));
    text_free(&hint);
}

static void report_ambiguous(spot_search *f, const char *name, geevo_log *log) {
    const scenario_member *first = &f->scenario->members.items[f->spots[0].member];
    const scenario_member *second = &f->scenario->members.items[f->spots[1].member];
    if (first != second)
        log_add(log, GEEVO_ERROR, NOWHERE, "'%s' is ambiguous; write '%s.%s' or '%s.%s'", name,
                first->name, name, second->name, name);
    else
        log_add(log, GEEVO_ERROR, economy_location(first->economy, f->spots[1].element, NULL),
                "'%s' is ambiguous between %s and %s; use an id, FROM:TO, or FROM:TO#2 for the "
                "second of two like edges",
                name, economy_title(first->economy, f->spots[0].element).text,
                economy_title(first->economy, f->spots[1].element).text);
}

bool scenario_find_spot(const geevo_scenario *scenario, const char *name, scenario_spot *found,
                        geevo_log *log) {
    static member_search *const searches[] = {
        search_parameters,  search_edge_names, search_edge_ids, search_edge_ends,
        search_edge_labels, search_cells,      search_entries,  search_pool_data};
    if (strnlen(name, 1001) > 1000)
        return log_error(log, NOWHERE, "a name is longer than the limit of 1000 bytes");
    spot_search f = {.scenario = scenario};
    for (size_t i = 0; i < COUNT_OF(searches) && !f.count; i++)
        search_members(&f, searches[i], name);
    /* A variant's own sheet may have rows that no file has. */
    const bool is_of_variant = !f.count;
    for (size_t m = 0; is_of_variant && m < scenario_economy_count(scenario); m++)
        if (scenario->members.items[m].base != GEEVO_NONE && strchr(name, '['))
            search_parameters(&f, m, bare(&f, name, strlen(name)));
    if (f.count == 0 && names_a_pool(scenario, name))
        log_add(log, GEEVO_ERROR, NOWHERE,
                "'%s' is a pool, not a parameter or an edge; write '%s.initial' or '%s.capacity'",
                name, name, name);
    else if (f.count == 0 && f.cause.length)
        log_add(log, GEEVO_ERROR, NOWHERE, "unknown name '%s': %s", name, text_of(&f.cause));
    else if (f.count == 0)
        report_unknown(&f, name, log);
    if (f.count > 1)
        report_ambiguous(&f, name, log);
    text_free(&f.cause);
    arena_free(&f.memory);
    *found = f.spots[0];
    return f.count == 1;
}

size_t scenario_find_edge(const geevo_scenario *scenario, size_t member, const char *name,
                          size_t *edge) {
    static member_search *const searches[] = {search_edge_names, search_edge_ids, search_edge_ends,
                                              search_edge_labels};
    spot_search f = {.scenario = scenario};
    for (size_t i = 0; i < COUNT_OF(searches) && !f.count; i++)
        searches[i](&f, member, bare(&f, name, strlen(name)));
    arena_free(&f.memory);
    *edge = f.spots[0].element.index;
    return f.count;
}

size_t scenario_find_knob(const geevo_scenario *scenario, const char *name, geevo_log *log) {
    scenario_spot spot;
    if (!scenario_find_spot(scenario, name, &spot, log))
        return GEEVO_NONE;
    const scenario_member *member = &scenario->members.items[spot.member];
    const size_t slot = member_datum_slot(member, spot.element, spot.datum);
    const location where = economy_location(member->economy, spot.element, NULL);
    const size_t index = scenario_spot_knob(scenario, spot);
    if (index == GEEVO_NONE && spot.entry) {
        log_add(log, GEEVO_ERROR, where,
                "'%s' is of a table with more than %d entries, which cannot be varied", name,
                KNOBS_MAX_ENTRIES);
    } else if (index == GEEVO_NONE && spot.datum &&
               !pool_datum_formula(member->rules, spot.element.index, spot.datum)) {
        log_add(log, GEEVO_ERROR, where, "'%s' has no number to start from; give it one with %s",
                name, log_option(log, "set").text);
    } else if (index == GEEVO_NONE) {
        log_add(log, GEEVO_ERROR, where,
                "'%s' has a formula, not a number; name a parameter that it reads instead", name);
    } else if (scenario->knobs.items[index].is_held) {
        log_add(log, GEEVO_ERROR, NOWHERE,
                "'%s' is held by %s, so it needs no lock and cannot be varied", name,
                log_option(log, "across").text);
        return GEEVO_NONE;
    } else if (scenario->knobs.items[index].is_fixed) {
        log_add(log, GEEVO_ERROR, economy_location(member->economy, spot.element, "value"),
                "'%s' cannot be varied, as its column is also a priority, a limit or a link; give "
                "that a "
                "column of its own",
                name);
        return GEEVO_NONE;
    } else if (member->base != GEEVO_NONE && !member->own[slot] &&
               scenario->knobs.items[index].member == member->base) {
        log_add(log, GEEVO_ERROR, NOWHERE,
                "'%s' is shared with '%s'; first give the variant a value of its own for it", name,
                scenario->members.items[member->base].name);
        return GEEVO_NONE;
    }
    return index;
}
