#include "io/graphml/patch.h"

#include "io/drawing/label.h"
#include "io/file/elements.h"
#include "io/file/rewrite.h"
#include "io/file/vocabulary.h"
#include "io/graphml/columns.h"
#include "io/graphml/edge_ids.h"
#include "io/graphml/yed.h"

#include <stdlib.h>
#include <string.h>

enum { NEW_NODE_SPACING = 100 };

typedef struct patcher {
    const geevo_economy *economy;
    outline file;
    const char *prefix, *line_end;
    splices changes;
    columns keys;
    unsigned *unfit; /* per key of the file: the types that cannot hold a new value of it */
    text_buffer markup, label;
    position next_place; /* for a node that is added to a drawing */
} patcher;

/* Starts a line that is indented like `model`, if that starts a line of its own. */
static void start_line_like(patcher *p, const xml_element *model) {
    const char *source = p->file.document.source;
    size_t start = model ? model->start : 0;
    while (start && (source[start - 1] == ' ' || source[start - 1] == '\t'))
        start--;
    if (start && source[start - 1] == '\n') {
        text_add(&p->markup, p->line_end);
        text_add_slice(&p->markup, source + start, model->start - start);
    }
}

static void note_value(patcher *p, const graphml_key *key, const char *text) {
    if (key)
        p->unfit[key - p->file.keys.items] |= ~columns_fit(text);
}

static const graphml_key *key_named(const patcher *p, geevo_part part, const char *name) {
    for (size_t i = 0; i < p->file.keys.count; i++) {
        const graphml_key *key = &p->file.keys.items[i];
        if ((key->parts & 1U << part) && text_same(key->name, name))
            return key;
    }
    return NULL;
}

static bool is_id_taken(const patcher *p, const char *id) {
    for (size_t i = 0; i < p->file.keys.count; i++)
        if (strcmp(p->file.keys.items[i].id, id) == 0)
            return true;
    return false;
}

static void add_datum(patcher *p, geevo_part part, const char *name, const char *text) {
    const graphml_key *declared = key_named(p, part, name);
    column *key = columns_note(&p->keys, part, name, text);
    while (key && !declared && is_id_taken(p, key->id)) {
        const char *other = arena_format(&p->keys.memory, "%s_", key->id);
        key->id = other ? other : key->id;
        key = other ? key : NULL;
    }
    if (!key) {
        p->markup.failed = true;
        return;
    }
    key->declared = declared != NULL;
    key->id = declared ? declared->id : key->id;
    note_value(p, declared, text);
    columns_add_data(&p->markup, key, text, p->prefix);
}

static const char *name_of(const patcher *p, const xml_element *child, geevo_part part) {
    return xml_is(child, "data") && !child->first ? outline_name(&p->file, child, part) : "";
}

/* Changes the datum wherever the element has it under this name. */
static bool replace_datum(patcher *p, const xml_element *owner, geevo_part part, const char *name,
                          const char *text) {
    bool found = xml_get(owner, name) &&
                 vocabulary_find(part, name, strlen(name),
                                 p->keys.has_sheet ? WORDS_OF_SHEETS : WORDS_OF_PLAYERS);
    if (found)
        xml_set_attribute(&p->changes, &p->file.document, owner, name, text);
    for (const xml_element *data = owner->first; data; data = data->next) {
        if (!*name || !text_same(name_of(p, data, part), name))
            continue;
        const graphml_key *key = outline_key(&p->file, data, part);
        found = true;
        note_value(p, key, text);
        if (*text || (key && xml_child(key->element, "default")))
            xml_set_text(&p->changes, &p->file.document, data, text);
        else
            splices_replace(&p->changes, (text_span){data->start, data->end}, "");
    }
    return found;
}

/* The labels that were drawn, and those among the data. */
static void find_labels(const patcher *p, const xml_element *owner, geevo_part part,
                        yed_graphics *graphics) {
    *graphics = yed_read(&p->file, owner);
    const char *alias = vocabulary_alias(part, "label");
    if (xml_get(owner, "label") && graphics->label_count < YED_MAX_LABELS)
        graphics->labels[graphics->label_count++] =
            (yed_label){owner, "label", xml_get(owner, "label")};
    for (const xml_element *data = owner->first; data; data = data->next) {
        const char *name = name_of(p, data, part);
        if ((text_same(name, "label") || (alias && text_same(name, alias))) &&
            graphics->label_count < YED_MAX_LABELS)
            graphics->labels[graphics->label_count++] = (yed_label){data, NULL, data->text};
    }
}

static void update_labels(patcher *p, geevo_element element, const yed_graphics *graphics) {
    for (size_t i = 0; i < graphics->label_count; i++) {
        const yed_label *label = &graphics->labels[i];
        text_clear(&p->label);
        if (!label_update(p->economy, element, label->text, &p->label))
            continue;
        if (label->attribute)
            xml_set_attribute(&p->changes, &p->file.document, label->element, label->attribute,
                              text_of(&p->label));
        else
            xml_set_text(&p->changes, &p->file.document, label->element, text_of(&p->label));
    }
}

static bool is_in_a_label(const patcher *p, geevo_element element, const yed_graphics *graphics,
                          const char *name) {
    for (size_t i = 0; i < graphics->label_count; i++)
        if (label_states(p->economy, element, graphics->labels[i].text, name))
            return true;
    return false;
}

/* In a drawing that gives its weights by labels, a new weight is a new label. */
static bool draw_weight(patcher *p, const yed_graphics *graphics, const datum *item) {
    if (!graphics->line || graphics->label_count || !text_same(item->name, "weight") ||
        key_named(p, GEEVO_EDGE, "weight"))
        return false;
    const xml_element *arrows = xml_child(graphics->line, "Arrows");
    const text_span prefix = xml_prefix(&p->file.document, arrows);
    const int length = (int)(prefix.end - prefix.start);
    const char *start = p->file.document.source + prefix.start;
    text_clear(&p->label);
    text_format(&p->label, "<%.*sEdgeLabel>", length, start);
    xml_add_text(&p->label, item->text);
    text_format(&p->label, "</%.*sEdgeLabel>", length, start);
    splices_take(&p->changes, (text_span){arrows->end, arrows->end}, &p->label);
    return true;
}

/* Data that the element does not have yet are gathered in p->markup, for put_data. */
static void patch_data(patcher *p, geevo_element element, const xml_element *owner) {
    yed_graphics graphics = {.label_count = 0};
    if (element.part != GEEVO_GRAPH)
        find_labels(p, owner, element.part, &graphics);
    update_labels(p, element, &graphics);
    for (const datum *item = economy_view(p->economy, element)->data; item; item = item->next) {
        const char *text = item->text ? item->text : "";
        const char *alias = vocabulary_alias(element.part, item->name);
        if (!item->changed || replace_datum(p, owner, element.part, item->name, text) ||
            (alias && replace_datum(p, owner, element.part, alias, text)) ||
            is_in_a_label(p, element, &graphics, item->name))
            continue;
        const graphml_key *key = key_named(p, element.part, item->name);
        const bool has_default = key && xml_child(key->element, "default");
        if (*text ? !draw_weight(p, &graphics, item) : has_default) {
            start_line_like(p, owner->first);
            add_datum(p, element.part, item->name, text);
        }
    }
}

/* Data go before ports, nested graphs, nodes and edges, as the schema asks. */
static void put_data(patcher *p, const xml_element *owner) {
    size_t at = owner->inside;
    for (const xml_element *child = owner->first; xml_is(child, "data") || xml_is(child, "desc");
         child = child->next)
        at = child->end;
    if (p->markup.length && owner->inside == owner->end)
        xml_append(&p->changes, &p->file.document, owner, text_of(&p->markup));
    else if (p->markup.length)
        splices_insert(&p->changes, at, text_of(&p->markup));
    text_clear(&p->markup);
}

static void add_graphics(patcher *p, geevo_element element) {
    const char *wanted = element.part == GEEVO_NODE ? "nodegraphics" : "edgegraphics";
    for (size_t i = 0; i < p->file.keys.count; i++) {
        const char *type = xml_get(p->file.keys.items[i].element, "yfiles.type");
        if (!type || !text_same(type, wanted))
            continue;
        text_format(&p->markup, "<%sdata xmlns:y=\"" YED_NAMESPACE "\" key=\"", p->prefix);
        xml_add_value(&p->markup, p->file.keys.items[i].id);
        text_add(&p->markup, "\">");
        if (element.part == GEEVO_NODE)
            yed_add_node(&p->markup, p->economy, element.index, p->next_place);
        else
            yed_add_edge(&p->markup, p->economy, element.index, &(route){NULL, 0});
        text_format(&p->markup, "</%sdata>", p->prefix);
        p->next_place.x += NEW_NODE_SPACING;
        return;
    }
}

/* A new element has only its own data, so an empty datum keeps each default off it. */
static void add_blanks(patcher *p, geevo_element element) {
    for (size_t i = 0; i < p->file.keys.count; i++) {
        const graphml_key *key = &p->file.keys.items[i];
        if (xml_child(key->element, "default") && key == key_named(p, element.part, key->name) &&
            !economy_text(p->economy, element, key->name))
            add_datum(p, element.part, key->name, "");
    }
}

static void add_new_elements(patcher *p) {
    p->next_place = yed_free_place(&p->file);
    p->next_place.y += NEW_NODE_SPACING;
    for (size_t i = 1; i < elements_count(p->economy); i++) {
        const geevo_element element = elements_at(p->economy, i);
        const record *owner = economy_view(p->economy, element);
        if (owner->origin != GEEVO_NONE)
            continue;
        start_line_like(p, p->file.graph->first);
        columns_open_element(&p->markup, p->economy, element, owner->id, p->prefix);
        for (const datum *item = owner->data; item; item = item->next)
            if (item->text)
                add_datum(p, element.part, item->name, item->text);
        add_blanks(p, element);
        add_graphics(p, element);
        text_format(&p->markup, "</%s%s>", p->prefix, outline_part_name(element.part));
    }
}

static void patch_graph(patcher *p) {
    const xml_element *graph = p->file.graph;
    patch_data(p, geevo_graph(), graph);
    if (!geevo_economy_get(p->economy, geevo_graph(), NAME_FORMAT)) {
        start_line_like(p, graph->first);
        add_datum(p, GEEVO_GRAPH, NAME_FORMAT, vocabulary_format(p->economy));
    }
    if (graph->first)
        put_data(p, graph);
    add_new_elements(p);
    if (p->markup.length)
        xml_append(&p->changes, &p->file.document, graph, text_of(&p->markup));
    text_clear(&p->markup);
}

/* Other programs refuse 2.5 under a key of whole numbers, and a formula under one of numbers. */
static void widen_key(patcher *p, const graphml_key *key, unsigned unfit) {
    const char *type = xml_get(key->element, "attr.type");
    if (!type)
        return;
    const bool whole = text_same(type, "int") || text_same(type, "long");
    const bool number = whole || text_same(type, "float") || text_same(type, "double");
    if (number ? unfit & FITS_DOUBLE : text_same(type, "boolean") && (unfit & FITS_BOOLEAN))
        xml_set_attribute(&p->changes, &p->file.document, key->element, "attr.type", "string");
    else if (whole && (unfit & FITS_INT))
        xml_set_attribute(&p->changes, &p->file.document, key->element, "attr.type", "double");
}

static void patch_keys(patcher *p) {
    const xml_element *root = p->file.document.root;
    size_t at = root->inside;
    for (const xml_element *child = root->first; xml_is(child, "key") || xml_is(child, "desc");
         child = child->next)
        at = child->end;
    for (size_t i = 0; i < p->file.keys.count; i++)
        widen_key(p, &p->file.keys.items[i], p->unfit[i]);
    for (size_t i = 0; i < p->keys.list.count; i++)
        if (!p->keys.list.items[i].declared) {
            start_line_like(p, root->first);
            columns_add_key(&p->markup, &p->keys.list.items[i], p->prefix);
        }
    splices_take(&p->changes, (text_span){at, at}, &p->markup);
}

static void rename_repeated_edges(patcher *p) {
    const char **ids = edge_ids_unique(p->economy, &p->keys.memory);
    p->markup.failed |= !ids;
    for (size_t i = 0; ids && i < p->economy->edges.count; i++) {
        const record *edge = &p->economy->edges.items[i];
        if (ids[i] != edge->id && edge->origin != GEEVO_NONE)
            xml_set_attribute(&p->changes, &p->file.document, p->file.edges.items[edge->origin],
                              "id", ids[i]);
    }
}

static void remove_span(patcher *p, text_span span) {
    splices_replace(&p->changes, rewrite_with_spacing(p->file.document.source, span), "");
}

/* The nodes and edges that are nested in it stay, and move up one level. */
static void remove_element(patcher *p, const xml_element *element) {
    const xml_element *nested = xml_child(element, "graph");
    if (!nested || !nested->first) {
        remove_span(p, (text_span){element->start, element->end});
        return;
    }
    remove_span(p, (text_span){element->start, nested->inside});
    for (const xml_element *child = nested->first; child; child = child->next)
        if (!xml_is(child, "node") && !xml_is(child, "edge"))
            remove_span(p, (text_span){child->start, child->end});
    remove_span(p, (text_span){nested->closing, element->end});
}

static const xml_element *written_at(const patcher *p, geevo_part part, size_t origin) {
    return part == GEEVO_NODE ? p->file.nodes.items[origin] : p->file.edges.items[origin];
}

static void follow_id(patcher *p, const xml_element *written, const char *attribute, size_t node) {
    const record *named = &p->economy->nodes.items[node];
    if (named->id_as_read)
        xml_set_attribute(&p->changes, &p->file.document, written, attribute, named->id);
}

static void patch_element(patcher *p, geevo_element element) {
    const record *owner = economy_view(p->economy, element);
    const xml_element *written = written_at(p, element.part, owner->origin);
    if (element.part == GEEVO_NODE) {
        follow_id(p, written, "id", element.index);
    } else {
        follow_id(p, written, "source", owner->from);
        follow_id(p, written, "target", owner->to);
    }
    if (owner->id_as_read || elements_has_new_data(owner)) {
        patch_data(p, element, written);
        put_data(p, written);
    }
}

static void patch_all(patcher *p) {
    if (yed_is_drawn(&p->file))
        rename_repeated_edges(p);
    xml_declare_utf8(&p->changes, &p->file.document);
    for (size_t i = 1; i < elements_count(p->economy); i++) {
        const geevo_element element = elements_at(p->economy, i);
        if (economy_view(p->economy, element)->origin != GEEVO_NONE)
            patch_element(p, element);
    }
    for (size_t i = 0; i < p->economy->removals.count; i++) {
        const removal *gone = &p->economy->removals.items[i];
        remove_element(p, written_at(p, gone->part, gone->origin));
    }
    patch_graph(p);
    patch_keys(p);
}

bool graphml_patch(const geevo_economy *economy, text_buffer *out) {
    patcher p = {.economy = economy, .line_end = strstr(economy->original, "\r\n") ? "\r\n" : "\n"};
    p.keys.has_sheet = elements_have_sheet(economy);
    if (outline_read(&p.file, economy->original, NULL, NULL)) {
        const text_span prefix = xml_prefix(&p.file.document, p.file.graph);
        p.prefix = arena_slice(&p.keys.memory, economy->original + prefix.start,
                               prefix.end - prefix.start);
        p.unfit = arena_take(&p.keys.memory, p.file.keys.count + 1, sizeof *p.unfit);
    }
    const bool ready = p.prefix && p.unfit;
    if (ready) {
        patch_all(&p);
        splices_apply(&p.changes, economy->original, out);
    }
    out->failed |= p.markup.failed || p.label.failed;
    text_free(&p.markup);
    text_free(&p.label);
    columns_free(&p.keys);
    outline_free(&p.file);
    return ready;
}
