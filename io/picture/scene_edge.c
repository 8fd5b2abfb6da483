/* Drawing an edge: its line, and a label with its amount and details. */
#include "io/picture/scene.h"

#include "io/dot/quote.h"
#include "io/drawing/palette.h"
#include "io/file/elements.h"

#include <math.h>
#include <string.h>

static const double PLAIN_WIDTH = 1.2, MAX_EXTRA_WIDTH = 5;

typedef struct detail {
    const char *name, *before, *otherwise;
} detail;

static const detail DETAILS[] = {
    {"when", "when ", "always"},
    {"every", "every ", "1"},
    {"delay", "delay ", "0"},
    {"duration", "duration ", "0"}, /* last, as only a choice's edge has one */
};

static bool is_offer(const scene *s, size_t edge) {
    return s->is_economy && elements_is_offer(s->economy, edge);
}

/* Moves the scene's line into the label. */
static void end_line(scene *s, text_buffer *label) {
    if (s->line.length && label->length)
        text_add(label, "\n");
    scene_wrap(label, text_of(&s->line));
    text_clear(&s->line);
}

static bool has_word(const scene *s, geevo_element edge, const char *name, const char *word) {
    const char *text = economy_text(s->economy, edge, name);
    return text && text_is_word(text, word);
}

/* Machinations' sign for what a connection tests or does; it goes before the amount. */
static const char *sign_of(const scene *s, geevo_element edge, const char *amount) {
    static const char *const signs[][2] = {
        {"trigger", "*"}, {"reverse_trigger", "!"}, {"overwrite", "="}};
    const char *test = economy_text(s->economy, edge, "test");
    const char *variable = economy_text(s->economy, edge, "variable");
    if (variable || test)
        return variable ? variable : economy_text(s->economy, edge, "up_to") ? "" : test;
    for (size_t i = 0; !amount && i < COUNT_OF(signs); i++)
        if (has_word(s, edge, "effect", signs[i][0]))
            return signs[i][1];
    if (amount && has_word(s, edge, "effect", "subtract"))
        return "-";
    return has_word(s, edge, "effect", "add") && amount && *amount != '-' ? "+" : "";
}

static void add_after_amount(scene *s, geevo_element edge) {
    static const detail endings[] = {
        {"per", "/", ""}, {"up_to", "..", ""}, {"affects", " to ", ""}};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (economy_text(s->economy, edge, endings[i].name)) {
            text_add(&s->line, endings[i].before);
            (void)scene_add_value(s, edge, endings[i].name, endings[i].otherwise, &s->line);
        }
    if (s->links[edge.index].target != GEEVO_NONE && !s->joint_count) {
        text_add(&s->line, " on ");
        scene_add_target(s, edge.index, &s->line);
    }
    if (elements_flag(s->economy, edge, "locked", false))
        text_add(&s->line, " (locked)");
}

static bool add_amount(scene *s, geevo_element edge, bool is_state) {
    if (s->options.hides_preferences && is_offer(s, edge.index))
        return false;
    const char *name = economy_text(s->economy, edge, "name");
    const char *amount =
        economy_text(s->economy, edge, elements_amount_name(s->economy, edge.index));
    const bool has_default = s->is_economy && !is_state;
    const bool has_amount = amount || (has_default && !is_offer(s, edge.index));
    if (name && s->is_economy && has_amount && !scene_connection_id(s, edge.index))
        text_format(&s->line, "%s%s: ", scene_number_sign(name), name);
    if (amount && is_offer(s, edge.index))
        text_add(&s->line, "preference ");
    const char *sign = s->is_economy ? sign_of(s, edge, amount) : "";
    /* What is subtracted may be a sum, or have a sign of its own. */
    const bool is_bracketed = amount && text_same(sign, "-") && strpbrk(amount, "+-");
    text_format(&s->line, "%s%s", sign, is_bracketed ? "(" : "");
    const bool changed =
        has_amount && scene_add_value(s, edge, "weight", has_default ? "1" : "none", &s->line);
    text_add(&s->line, is_bracketed ? ")" : "");
    if (s->is_economy)
        add_after_amount(s, edge);
    return changed;
}

/* A connection's id is the name by which its number is set. A page shows it only as a tooltip. */
static void add_id(scene *s, geevo_element edge, text_buffer *label) {
    const char *id = scene_connection_id(s, edge.index);
    if (id && !s->options.embedded &&
        (!elements_is_state_edge(s->economy, edge.index) ||
         economy_text(s->economy, edge, elements_amount_name(s->economy, edge.index))))
        text_format(&s->line, "id %s", id);
    end_line(s, label);
}

static size_t rows_at_ends(const scene *s, size_t edge) {
    const record *ends = &s->economy->edges.items[edge];
    const size_t from = scene_rows(s, geevo_node(ends->from));
    return from != GEEVO_NONE ? from : scene_rows(s, geevo_node(ends->to));
}

/* The columns that link it, and its count unless its ends tell that. */
static bool add_link(scene *s, geevo_element edge, text_buffer *label) {
    static const detail ends[] = {{"from", "from ", "none"}, {"to", "to ", "none"}};
    bool changed = false;
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (economy_text(s->economy, edge, ends[i].name)) {
            text_format(&s->line, "%s%s", s->line.length ? " " : "", ends[i].before);
            changed |= scene_add_value(s, edge, ends[i].name, ends[i].otherwise, &s->line);
        }
    end_line(s, label);
    if (economy_text(s->economy, edge, "each"))
        changed |= scene_add_value(s, edge, "each", "none", &s->line);
    if (s->line.length || scene_rows(s, edge) != rows_at_ends(s, edge.index))
        scene_add_count(s, edge, &s->line);
    end_line(s, label);
    return changed;
}

/* Returns whether anything in it has changed. */
static bool write_label(scene *s, geevo_element edge, const activity *fared, text_buffer *label) {
    text_clear(&s->line);
    bool changed = add_amount(s, edge, elements_is_state_edge(s->economy, edge.index));
    end_line(s, label);
    const char *words = economy_text(s->economy, edge, "label");
    if (words && !elements_agree("label", words, text_of(label)))
        text_add(&s->line, words);
    end_line(s, label);
    for (size_t i = 0; s->is_economy && i < COUNT_OF(DETAILS) - !is_offer(s, edge.index); i++) {
        const char *text = economy_text(s->economy, edge, DETAILS[i].name);
        if ((text && !elements_agree(DETAILS[i].name, text, DETAILS[i].otherwise)) ||
            scene_has_changed(s, edge, DETAILS[i].name, DETAILS[i].otherwise)) {
            text_add(&s->line, DETAILS[i].before);
            changed |= scene_add_value(s, edge, DETAILS[i].name, DETAILS[i].otherwise, &s->line);
            end_line(s, label);
        }
    }
    if (scene_is_per_row(s, edge))
        changed |= add_link(s, edge, label);
    const char *const notes[] = {elements_flag(s->economy, edge, "partial", false) ? "or less" : "",
                                 scene_is_new(s, edge) ? "new" : "", fared->text};
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        text_add(&s->line, notes[i]);
        end_line(s, label);
    }
    add_id(s, edge, label);
    return changed || scene_is_new(s, edge);
}

static void add_colours(scene *s, const activity *fared, bool changed, bool locked) {
    const char *line = NULL;
    const char *text = locked ? PALETTE_DETAIL : NULL;
    if (fared->starved)
        line = text = PALETTE_ALARM;
    else if (changed)
        line = text = PALETTE_CHANGE;
    else if (fared->dead)
        text = PALETTE_DETAIL;
    /* Labels touch thick lines, so those are pale. */
    if (!line && s->options.flows)
        line = PALETTE_FAINT;
    if (line)
        text_format(s->out, ", color=\"%s\"", line);
    if (text)
        text_format(s->out, ", fontcolor=\"%s\"", text);
}

/* Aimed at the middle of a node, an edge from below would run through its caption. So each end is
 * tied to the side that faces the other: higher up if the edge runs back, so that it does not merge
 * with one that runs forward. */
static void add_ports(scene *s, size_t from, size_t to) {
    const size_t nodes = s->economy->nodes.count;
    if (!s->centres || from == to)
        return;
    const bool runs_back = s->centres[to].x < s->centres[from].x;
    if (from < nodes && scene_has_caption_below(elements_kind(s->economy, from)))
        text_add(s->out, runs_back ? ", tailport=nw" : ", tailport=e");
    if (to < nodes && scene_has_caption_below(elements_kind(s->economy, to)))
        text_add(s->out, runs_back ? ", headport=ne" : ", headport=w");
}

static void add_line(scene *s, size_t index, edge_part part, const activity *fared, bool changed) {
    const bool is_state = elements_is_state_edge(s->economy, index);
    const size_t joint = s->links[index].joint;
    add_ports(s, part == EDGE_FROM_JOINT ? joint : s->economy->edges.items[index].from,
              part == EDGE_TO_JOINT ? joint : scene_head(s, index));
    if (is_offer(s, index))
        text_add(s->out, ", style=dashed, arrowhead=empty");
    else if (is_state || fared->dead)
        text_add(s->out, is_state ? ", style=dashed, arrowhead=vee" : ", style=dotted");
    /* Graphviz grows an arrowhead with its line, too much for a thick one. */
    if (s->options.flows || changed)
        text_format(s->out, ", penwidth=%.2f, arrowsize=%.2f",
                    PLAIN_WIDTH + (s->options.flows ? MAX_EXTRA_WIDTH * fared->share : 0.8),
                    0.75 - 0.25 * fared->share);
    /* The halves are kept in line, so that they read as one edge. */
    if (part != EDGE_WHOLE)
        text_add(s->out, ", weight=4");
    if (part == EDGE_TO_JOINT || !elements_are_directed(s->economy, geevo_edge(index)))
        text_add(s->out, ", dir=none");
}

static void add_joint_shape(scene *s, bool has_label) {
    text_add(s->out, ", color=\"" PALETTE_EDGE "\"");
    text_add(s->out, has_label ? ", shape=box, fillcolor=white, penwidth=0.6, fontsize=10, "
                                 "width=0, height=0, margin=\"0.05,0.03\""
                               : ", shape=point, width=0.08");
}

void scene_draw_edge(scene *s, size_t index, edge_part part) {
    static const char *const id_endings[] = {"", "", "-label", "-rest"};
    const geevo_element edge = geevo_edge(index);
    const activity fared = scene_activity(s, edge);
    const bool locked = elements_flag(s->economy, edge, "locked", false);
    text_buffer label = {0};
    const bool changed = write_label(s, edge, &fared, &label);
    const bool has_label =
        label.length && !s->hides_edge_labels && (part == EDGE_WHOLE || part == EDGE_JOINT);
    /* An empty last line lifts the others off a thick edge. */
    text_add(&label, fared.share > 0.4 && part == EDGE_WHOLE ? "\n\n" : "");
    text_add(s->out, "label=");
    dot_quote(s->out, has_label ? text_of(&label) : "", DOT_LABEL);
    if (part == EDGE_JOINT)
        add_joint_shape(s, has_label);
    add_colours(s, &fared, changed, locked);
    if (part != EDGE_JOINT)
        add_line(s, index, part, &fared, changed);
    if (!s->is_file)
        text_format(s->out, ", id=\"%sedge-%zu%s\", class=\"%s%s%s%s%s\"", s->options.id_prefix,
                    index, id_endings[part],
                    part == EDGE_JOINT                          ? "joint"
                    : elements_is_state_edge(s->economy, index) ? "state"
                    : is_offer(s, index)                        ? "option"
                                                                : "flow",
                    locked ? " locked" : "", changed ? " changed" : "", fared.dead ? " dead" : "",
                    fared.starved ? " starved" : "");
    s->out->failed |= label.failed;
    text_free(&label);
}
