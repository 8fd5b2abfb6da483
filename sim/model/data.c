/* The named data on an economy's elements. */
#include "sim/model/economy.h"

#include "sim/base/text.h"
#include "sim/model/data_table.h"

#include <stdio.h>
#include <string.h>

static record *node_or_edge(const geevo_economy *economy, geevo_element element) {
    if (element.part == GEEVO_NODE)
        return element.index < economy->nodes.count ? &economy->nodes.items[element.index] : NULL;
    return element.index < economy->edges.count ? &economy->edges.items[element.index] : NULL;
}

record *economy_record(geevo_economy *economy, geevo_element element) {
    return element.part == GEEVO_GRAPH ? &economy->graph : node_or_edge(economy, element);
}

const record *economy_view(const geevo_economy *economy, geevo_element element) {
    return element.part == GEEVO_GRAPH ? &economy->graph : node_or_edge(economy, element);
}

static datum *find(const record *owner, const char *name) {
    datum *found = owner && name ? owner->data : NULL;
    while (found && !text_same(found->name, name))
        found = found->next;
    return found;
}

datum *economy_datum(geevo_economy *economy, geevo_element element, const char *name) {
    return find(economy_record(economy, element), name);
}

static datum *append(geevo_economy *economy, record *owner, const char *name) {
    datum *added = arena_take(&economy->memory, 1, sizeof *added);
    if (!added)
        return NULL;
    added->name = arena_text(&economy->memory, name);
    if (!added->name)
        return NULL;
    datum **tail = &owner->data;
    while (*tail)
        tail = &(*tail)->next;
    *tail = added;
    return added;
}

static datum *store(geevo_economy *economy, geevo_element element, const char *name,
                    const char *text) {
    record *owner = economy_record(economy, element);
    const char *copy = text ? arena_text(&economy->memory, text) : NULL;
    if (!owner || !name || (text && !copy))
        return NULL;
    datum *stored = find(owner, name);
    if (!stored)
        stored = append(economy, owner, name);
    if (stored)
        stored->text = copy;
    return stored;
}

static void move_to(datum *item, const char *file, size_t line, size_t column) {
    item->file = file;
    item->line = line <= UINT32_MAX ? (uint32_t)line : 0;
    item->column = column <= UINT16_MAX ? (uint16_t)column : 0;
}

bool economy_set_at(geevo_economy *economy, geevo_element element, const char *name,
                    const char *text, size_t line) {
    datum *stored = store(economy, element, name, text);
    if (stored)
        move_to(stored, NULL, line, 0);
    return stored != NULL;
}

const char *economy_keep_source(geevo_economy *economy, const char *file) {
    if (!economy->last_source || strcmp(economy->last_source, file) != 0)
        economy->last_source = arena_text(&economy->memory, file);
    return economy->last_source;
}

bool economy_set_from(geevo_economy *economy, geevo_element element, const char *name,
                      const char *text, datum_place place) {
    const char *file = place.where.file ? economy_keep_source(economy, place.where.file) : NULL;
    if ((place.where.file && !file) || !geevo_economy_set(economy, element, name, text))
        return false;
    datum *stored = economy_datum(economy, element, name);
    if (stored && file)
        move_to(stored, file, place.where.line, place.column);
    return true;
}

bool geevo_economy_set(geevo_economy *economy, geevo_element element, const char *name,
                       const char *text) {
    const char *before = geevo_economy_get(economy, element, name);
    if (before && text ? strcmp(before, text) == 0 : before == text)
        return economy_view(economy, element) != NULL;
    datum *stored = store(economy, element, name, text);
    if (!stored)
        return false;
    stored->changed = true;
    if (stored->file)
        move_to(stored, NULL, 0, 0);
    return true;
}

const char *geevo_economy_get(const geevo_economy *economy, geevo_element element,
                              const char *name) {
    const datum *found = find(economy_view(economy, element), name);
    return found ? found->text : NULL;
}

const char *geevo_economy_datum_name(const geevo_economy *economy, geevo_element element,
                                     size_t index) {
    const record *owner = economy_view(economy, element);
    for (const datum *item = owner ? owner->data : NULL; item; item = item->next)
        if (item->text && !index--)
            return item->name;
    return NULL;
}

const char *economy_text(const geevo_economy *economy, geevo_element element, const char *name) {
    const char *text = geevo_economy_get(economy, element, name);
    uint32_t first = ' ';
    for (const char *at = text; at && text_is_space(first);)
        first = text_next(&at);
    return text && first ? text : NULL;
}

datum_place economy_place(const geevo_economy *economy, geevo_element element, const char *name) {
    const record *owner = economy_view(economy, element);
    const datum *found = find(owner, name);
    if (found && (found->file || found->line))
        return (datum_place){{found->file ? found->file : economy->file, found->line},
                             found->column};
    return (datum_place){{economy->file, owner ? owner->line : 0}, 0};
}

location economy_location(const geevo_economy *economy, geevo_element element, const char *name) {
    return economy_place(economy, element, name).where;
}

const char *economy_label(const geevo_economy *economy, size_t node) {
    const char *label = economy_text(economy, geevo_node(node), "label");
    return label ? label : economy->nodes.items[node].id;
}

/* How many bytes of a name go into a title: few enough to fit, and whole characters. */
static int shown(const char *name) {
    return (int)text_cut(name, 56);
}

static element_title node_title(const geevo_economy *economy, size_t node) {
    element_title title;
    const char *id = economy->nodes.items[node].id;
    const char *label = economy_label(economy, node);
    if (text_same(id, label))
        (void)snprintf(title.text, sizeof title.text, "node '%.*s'", shown(id), id);
    else
        (void)snprintf(title.text, sizeof title.text, "node '%.*s' (%.*s)", shown(id), id,
                       shown(label), label);
    return title;
}

/* A Machinations diagram's ids are numbers that its editor does not show. */
static const char *name_of_end(const geevo_economy *economy, size_t node) {
    return data_timing_of(economy) == TIMING_MACHINATIONS ? economy_label(economy, node)
                                                          : economy->nodes.items[node].id;
}

static element_title edge_title(const geevo_economy *economy, size_t edge) {
    element_title title;
    const char *from = name_of_end(economy, economy->edges.items[edge].from);
    const char *to = name_of_end(economy, economy->edges.items[edge].to);
    const char *name = economy_text(economy, geevo_edge(edge), "name");
    if (name)
        (void)snprintf(title.text, sizeof title.text, "edge '%.*s' (%.*s->%.*s)", shown(name), name,
                       shown(from), from, shown(to), to);
    else
        (void)snprintf(title.text, sizeof title.text, "edge %.*s->%.*s", shown(from), from,
                       shown(to), to);
    return title;
}

element_title economy_title(const geevo_economy *economy, geevo_element element) {
    if (element.part == GEEVO_GRAPH)
        return (element_title){"the graph"};
    return element.part == GEEVO_NODE ? node_title(economy, element.index)
                                      : edge_title(economy, element.index);
}
