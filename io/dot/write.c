/* Writing DOT afresh, and choosing between that and changing the original. */
#include "io/dot/dot.h"

#include "io/dot/quote.h"
#include "io/file/dropped.h"
#include "io/file/elements.h"
#include "io/file/rewrite.h"
#include "io/file/vocabulary.h"

#include <string.h>

void dot_add_subject(text_buffer *out, const geevo_economy *economy, geevo_element element) {
    const record *owner = economy_view(economy, element);
    if (element.part == GEEVO_EDGE) {
        dot_quote(out, economy->nodes.items[owner->from].id, DOT_PLAIN);
        text_add(out, elements_are_directed(economy, geevo_graph()) ? " -> " : " -- ");
    }
    dot_quote(out, element.part == GEEVO_EDGE ? economy->nodes.items[owner->to].id : owner->id,
              DOT_PLAIN);
}

/* Graphviz merges edges of one `key`, and would bend a picture to our weights. */
static bool needs_prefix(geevo_part part, const char *name, dot_use use) {
    if (strncmp(name, DOT_DATA_PREFIX, strlen(DOT_DATA_PREFIX)) == 0 ||
        text_same(name, DOT_PICTURE_MARK))
        return true;
    if (use == DOT_FOR_DATA)
        return part == GEEVO_EDGE && (text_same(name, "key") || text_same(name, "id"));
    return !vocabulary_has(part, name) || text_same(name, "label") || text_same(name, "weight");
}

void dot_add_datum(text_buffer *out, geevo_part part, const char *name, const char *text,
                   dot_use use) {
    const bool prefixed = needs_prefix(part, name, use);
    text_buffer full = {0};
    text_format(&full, "%s%s", prefixed ? DOT_DATA_PREFIX : "", name);
    dot_quote(out, text_of(&full), DOT_PLAIN);
    text_add(out, "=");
    dot_quote(out, text, !prefixed && text_same(name, "label") ? DOT_LABEL : DOT_PLAIN);
    out->failed |= full.failed;
    text_free(&full);
}

void dot_add_data(text_buffer *out, const geevo_economy *economy, geevo_element element,
                  dot_use use) {
    const record *owner = economy_view(economy, element);
    const bool is_graph = element.part == GEEVO_GRAPH;
    for (const datum *item = owner->data; item; item = item->next)
        if (item->text && *item->text && (is_graph || !text_same(item->name, "order")) &&
            !(is_graph &&
              (text_same(item->name, NAME_FORMAT) || text_same(item->name, NAME_DIRECTED)))) {
            dot_add_datum(out, element.part, item->name, item->text, use);
            text_add(out, ", ");
        }
    if (element.part == GEEVO_EDGE && owner->id) {
        text_add(out, "id=");
        dot_quote(out, owner->id, DOT_PLAIN);
        text_add(out, ", ");
    }
    if (is_graph)
        text_format(out, "\"" NAME_FORMAT "\"=%s", vocabulary_format(economy));
    else
        text_format(out, "order=%zu", element.index + 1);
}

bool dot_write(const geevo_economy *economy, text_buffer *out, geevo_log *log) {
    static const rewriter in_place = {ORIGIN_DOT, dot_patch, dot_read};
    if (rewrite_original(&in_place, economy, out, log))
        return true;
    if (!dropped_check_names(economy, dot_holds, log))
        return false;
    text_add(out, elements_are_directed(economy, geevo_graph()) ? "digraph {\n" : "graph {\n");
    for (size_t i = 0; i < elements_count(economy); i++) {
        const geevo_element element = elements_at(economy, i);
        text_add(out, element.index ? "  " : i ? "\n  " : "  graph");
        if (i)
            dot_add_subject(out, economy, element);
        text_add(out, " [");
        dot_add_data(out, economy, element, DOT_FOR_DATA);
        text_add(out, "]\n");
    }
    text_add(out, "}\n");
    return true;
}
