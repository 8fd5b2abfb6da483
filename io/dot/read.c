/* From DOT to an economy. */
#include "io/dot/dot.h"

#include "io/dot/graph.h"
#include "io/dot/quote.h"
#include "io/drawing/drawing.h"
#include "io/drawing/label.h"
#include "io/file/elements.h"
#include "io/file/missing.h"
#include "io/file/vocabulary.h"
#include "sim/base/number.h"

#include <string.h>

typedef struct reader {
    intake in;
    dot_outline file;
    dot_graph graph;
    dot_attributes attributes; /* of the element that is being read */
    bool is_picture;
    text_buffer name, text;
} reader;

static const dot_attribute *attribute_named(const reader *r, const char *name) {
    for (size_t i = 0; i < r->attributes.count; i++)
        if (strcmp(r->attributes.items[i]->name, name) == 0)
            return r->attributes.items[i];
    return NULL;
}

static const dot_statement *statement_at(const reader *r, size_t number) {
    return number == DOT_NO_STATEMENT ? NULL : &r->file.statements.items[number];
}

static size_t line_of_graph_datum(const reader *r, const char *name) {
    for (size_t i = r->file.statements.count; i > 0; i--) {
        const dot_statement *statement = &r->file.statements.items[i - 1];
        const dot_setting *setting =
            statement->is_root ? statements_find(&r->file, statement, name) : NULL;
        if (setting)
            return setting->line;
    }
    return r->file.line;
}

static const char *unquoted(text_buffer *buffer, const char *value, dot_text kind, const char *id) {
    text_clear(buffer);
    dot_unquote(buffer, value, kind, id);
    return text_of(buffer);
}

/* The name of the datum that an attribute holds, or NULL if it holds none. */
static const char *datum_name(reader *r, geevo_part part, const dot_attribute *attribute) {
    const char *name = unquoted(&r->name, attribute->name, DOT_PLAIN, NULL);
    if (strncmp(name, DOT_DATA_PREFIX, strlen(DOT_DATA_PREFIX)) == 0)
        return name + strlen(DOT_DATA_PREFIX);
    if ((part == GEEVO_EDGE && strcmp(name, "id") == 0) ||
        (strcmp(name, "label") == 0 && (r->is_picture || strcmp(attribute->value, "\\N") == 0)))
        return NULL;
    return !r->is_picture || vocabulary_has(part, name) || text_same(name, NAME_FORMAT) ? name
                                                                                        : NULL;
}

static bool read_data(reader *r, geevo_element owner, const dot_statement *statement) {
    const record *target = economy_view(r->in.economy, owner);
    for (size_t i = 0; i < r->attributes.count; i++) {
        const dot_attribute *attribute = r->attributes.items[i];
        const char *name = datum_name(r, owner.part, attribute);
        if (!name)
            continue;
        const dot_text plain = text_same(attribute->name, "label") ? DOT_LABEL : DOT_PLAIN;
        const char *text =
            unquoted(&r->text, attribute->value, attribute->is_html ? DOT_HTML : plain,
                     owner.part == GEEVO_NODE ? target->id : NULL);
        const dot_setting *setting = statements_find(&r->file, statement, attribute->name);
        const size_t line = owner.part == GEEVO_GRAPH ? line_of_graph_datum(r, attribute->name) : 0;
        if (!intake_set(&r->in, owner, name, text, setting ? setting->line : line))
            return false;
    }
    return true;
}

static bool read_graph(reader *r) {
    dot_graph_attributes(&r->graph, geevo_graph(), &r->attributes);
    r->is_picture = attribute_named(r, DOT_PICTURE_MARK) != NULL;
    r->in.economy->graph.line = r->file.line;
    return read_data(r, geevo_graph(), NULL) && intake_check_version(&r->in) &&
           (r->file.is_directed ||
            intake_set(&r->in, geevo_graph(), NAME_DIRECTED, "false", r->file.line));
}

static bool read_node(reader *r, size_t index) {
    const dot_element *node = &r->graph.nodes.items[index];
    const dot_statement *setter = statement_at(r, node->set_by);
    const dot_statement *place = setter ? setter : statement_at(r, node->named_by);
    const char *id = unquoted(&r->text, node->name, DOT_PLAIN, NULL);
    if (economy_add_node_at(r->in.economy, id, place ? place->line : 0, r->in.log) == GEEVO_NONE)
        return false;
    r->in.economy->nodes.items[index].origin = node->set_by;
    dot_graph_attributes(&r->graph, geevo_node(index), &r->attributes);
    return read_data(r, geevo_node(index), setter);
}

/* Whether `shown` is a part of `whole` that goes on as the next line starts. */
static bool goes_on(const char *whole, const char *shown, const char *next_line) {
    const char *at = whole ? strstr(whole, shown) : NULL;
    const char *rest = at ? at + strlen(shown) : "";
    return rest[strspn(rest, " \r\n")] == *next_line;
}

/* A picture wraps long lines, so a number that ends the first may be only the start of the weight,
 * a part of the edge's words, or the old value of a change. */
static bool is_wrapped(const reader *r, geevo_element edge, const char *shown, const char *rest) {
    static const char *const names[] = {"weight", "name", "label"};
    const char *next_line = rest + strspn(rest, " \r\n");
    bool wrapped = text_after(next_line + strspn(next_line, "0123456789eE+-.,% \n"), "→") != NULL;
    for (size_t i = 0; *next_line && i < COUNT_OF(names); i++)
        wrapped = wrapped || goes_on(economy_text(r->in.economy, edge, names[i]), shown, next_line);
    return wrapped;
}

/* A picture's labels only show its data. If the weight in one was edited, that is not ignored. */
static bool check_shown_weight(reader *r, geevo_element edge, const char *shown, size_t line) {
    const char *text = unquoted(&r->text, shown, DOT_LABEL, NULL);
    const label_reading reading = label_read_edge(text, (label_context){.is_offer = false});
    const label_field *field = label_find(&reading, "weight");
    const char *value = field ? label_value(text, field, &r->name) : "";
    const char *effect = economy_text(r->in.economy, edge, "effect");
    /* A modifier shows its effect as a sign. */
    value += effect && text_same(effect, "subtract") && *value == '-';
    double number = 0;
    if (!field || number_read(value, &number) != NUMBER_READ ||
        is_wrapped(r, edge, value, text + field->span.end) ||
        (number == 1 && !economy_text(r->in.economy, edge, "weight")) ||
        economy_text(r->in.economy, edge, "formula") ||
        elements_agree("label", text, economy_text(r->in.economy, edge, "label")))
        return true;
    return drawing_state(&r->in, &(drawn){edge, text, line}, "weight", value);
}

static bool has_value(const reader *r, const char *name, const char *value) {
    const dot_attribute *found = attribute_named(r, name);
    return found && strcmp(found->value, value) == 0;
}

static void check_arrowheads(const reader *r, geevo_element edge, bool is_back) {
    const bool at_start = is_back || has_value(r, "dir", "both");
    const bool at_end = !is_back && !has_value(r, "dir", "none");
    intake_check_arrowheads(&r->in, edge, at_start && !has_value(r, "arrowtail", "none"),
                            at_end && !has_value(r, "arrowhead", "none"));
}

static bool read_edge(reader *r, size_t index) {
    geevo_economy *economy = r->in.economy;
    const dot_element *edge = &r->graph.edges.items[index];
    const dot_statement *statement = &r->file.statements.items[edge->set_by];
    const size_t line = statement->line;
    dot_graph_attributes(&r->graph, geevo_edge(index), &r->attributes);
    const dot_attribute *id = attribute_named(r, "id");
    if (economy_add_edge_at(economy, id ? unquoted(&r->text, id->value, DOT_PLAIN, NULL) : NULL,
                            edge->from, edge->to, line, r->in.log) == GEEVO_NONE)
        return false;
    economy->edges.items[index].origin = edge->set_by;
    for (size_t end = 0; end < 2; end++) {
        record *node = &economy->nodes.items[end ? edge->to : edge->from];
        node->line = node->line ? node->line : line;
    }
    const bool is_back = has_value(r, "dir", "back");
    if (is_back || !r->is_picture)
        check_arrowheads(r, geevo_edge(index), is_back);
    const dot_attribute *shown = r->is_picture ? attribute_named(r, "label") : NULL;
    return read_data(r, geevo_edge(index), statement) &&
           (!shown || check_shown_weight(r, geevo_edge(index), shown->value, line));
}

static bool read_elements(reader *r) {
    bool done = read_graph(r);
    for (size_t i = 0; done && i < r->graph.nodes.count; i++)
        done = read_node(r, i);
    for (size_t i = 0; done && i < r->graph.edges.count; i++)
        done = read_edge(r, i);
    return done && (!(r->name.failed || r->text.failed) || log_no_memory(r->in.log));
}

bool dot_read(geevo_economy *economy, const char *text, geevo_log *log) {
    reader r = {.in = {.economy = economy, .log = log}};
    const drawing none = {0};
    bool done = statements_read(&r.file, text, economy->file, log) &&
                dot_graph_build(&r.graph, &r.file, economy->file, log) && read_elements(&r);
    missing_drop(economy, text);
    done = done && vocabulary_adopt(economy, log) && drawing_read_node_labels(&r.in, &none) &&
           drawing_read_shapes(&r.in, &none) && drawing_read_edge_labels(&r.in, &none) &&
           intake_finish(&r.in);
    dot_graph_free(&r.graph);
    statements_free(&r.file);
    intake_free(&r.in);
    text_free(&r.name);
    text_free(&r.text);
    /* A picture that has changed must be drawn anew, so it is not kept. */
    return done &&
           (r.is_picture || economy_keep_original(economy, ORIGIN_DOT, text, strlen(text)) ||
            log_no_memory(log));
}
