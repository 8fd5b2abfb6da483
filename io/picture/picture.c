#include "io/picture/picture.h"

#include "io/dot/dot.h"
#include "io/dot/quote.h"
#include "io/drawing/palette.h"
#include "io/file/dropped.h"
#include "io/file/elements.h"
#include "io/graphviz/graphviz.h"
#include "io/picture/listing.h"
#include "sim/model/data_table.h"
#include "sim/model/machinations/diagram.h"

#include <stdlib.h>

/* dot's time grows with the square of the layers that the edges cross, or faster. */
enum { MAX_LAYERS_CROSSED = 2000, MAX_UNHURRIED_EDGES = 400, MAX_LAYERED_NODES = 600 };
/* Without layers, placing the labels takes the time. */
enum { MAX_LABELLED_EDGES = 800 };
enum { LOOSE_COLUMNS = 3 };

const char *const PICTURE_FORMATS[] = {"dot", "svg", "png", "pdf", NULL};

typedef enum effort { EFFORT_FULL, EFFORT_HURRIED, EFFORT_FORCES, EFFORT_REFUSED } effort;

static size_t count_drawn(const scene *s) {
    size_t count = 0;
    for (size_t i = 0; i < s->economy->nodes.count; i++)
        count += !scene_is_listed(s, i);
    return count;
}

static effort effort_for(const scene *s) {
    const geevo_economy *economy = s->economy;
    const size_t nodes = count_drawn(s);
    if (nodes > PICTURE_MAX_NODES || economy->edges.count > PICTURE_MAX_EDGES)
        return EFFORT_REFUSED;
    size_t *depths = layout_depths(economy);
    size_t crossed = depths ? 0 : SIZE_MAX;
    for (size_t i = 0; depths && i < economy->edges.count; i++) {
        const size_t from = depths[economy->edges.items[i].from];
        const size_t to = depths[economy->edges.items[i].to];
        crossed += from == to ? 1 : from > to ? from - to : to - from;
    }
    free(depths);
    if (crossed > MAX_LAYERS_CROSSED || nodes > MAX_LAYERED_NODES)
        return EFFORT_FORCES;
    return economy->edges.count > MAX_UNHURRIED_EDGES ? EFFORT_HURRIED : EFFORT_FULL;
}

static const char *method_for(effort spent) {
    return spent >= EFFORT_FORCES ? "sfdp" : "dot";
}

static void describe_steps(scene *s) {
    const picture_flows *flows = s->options.flows;
    if (flows->ending)
        text_format(&s->line, "%s\nMeans over the steps that were played. ", flows->ending);
    else
        text_format(&s->line, "Means over %lld steps. ", (long long)flows->steps);
    text_add(&s->line, "A pool shows what it holds at the end.\n");
    if (s->rows)
        text_add(&s->line, "What stands for rows shows their sum.\n");
}

static void add_list(scene *s) {
    listing list = {.failed = false};
    listing_fill(&list, s);
    listing_write(&list, text_of(&s->line), s->out);
    listing_free(&list);
}

static void add_footnote(scene *s) {
    text_clear(&s->line);
    if (s->options.flows && !s->options.embedded)
        describe_steps(s);
    if (s->options.before)
        scene_describe_removed(s, &s->line);
    if (!s->line.length && !s->has_list)
        return;
    text_add(s->out,
             ", labelloc=b, labeljust=l, fontsize=10, fontcolor=\"" PALETTE_DETAIL "\", label=");
    if (s->has_list)
        add_list(s);
    else
        dot_quote(s->out, text_of(&s->line), DOT_LABEL);
}

static void add_settings(scene *s, effort spent, picture_format format) {
    static const char *const hurry[] = {"", ", nslimit=2, mclimit=0.3, splines=line, ranksep=1",
                                        ", layout=sfdp, overlap=prism100, outputorder=edgesfirst",
                                        ", layout=sfdp, outputorder=edgesfirst"};
    /* Edges that cross need room between the layers to be told apart. */
    const bool is_dense = 2 * s->economy->edges.count > 3 * count_drawn(s);
    text_format(s->out,
                "  graph [rankdir=LR, nodesep=0.15, ranksep=%s, pad=0.2, fontname=Helvetica, "
                "bgcolor=%s%s",
                is_dense ? "1" : "0.35", s->options.embedded ? "transparent" : "white",
                hurry[spent]);
    /* The sizes are limits: on the pixels that viewers open, and on the page that PDF allows. */
    if (format == PICTURE_PNG || format == PICTURE_PDF)
        text_add(s->out,
                 format == PICTURE_PNG ? ", dpi=144, size=\"40,40\"" : ", size=\"190,190\"");
    if (!s->is_file)
        text_format(s->out, ", id=\"%sgraph\"", s->options.id_prefix);
    add_footnote(s);
    text_add(s->out, "]\n  node [style=filled, penwidth=1.4, fontname=Helvetica, fontsize=11, "
                     "fontcolor=\"" PALETTE_TEXT "\"]\n"
                     "  edge [color=\"" PALETTE_EDGE "\", penwidth=1.2, arrowsize=0.75, "
                     "fontname=Helvetica, fontsize=10, fontcolor=\"" PALETTE_TEXT "\"]\n");
}

static void add_statement(scene *s, geevo_element element) {
    const record *owner = economy_view(s->economy, element);
    text_add(s->out, "  ");
    if (s->is_file)
        dot_add_subject(s->out, s->economy, element);
    else if (element.part == GEEVO_NODE)
        text_format(s->out, "n%zu", element.index);
    else
        text_format(s->out, "n%zu -> n%zu", owner->from, scene_head(s, element.index));
    text_add(s->out, " [");
    if (s->is_file) {
        dot_add_data(s->out, s->economy, element, DOT_FOR_PICTURE);
        text_add(s->out, ",\n    ");
    }
    if (element.part == GEEVO_NODE && scene_is_listed(s, element.index))
        text_add(s->out, "label=\"\", shape=point, width=0, style=invis");
    else if (element.part == GEEVO_NODE)
        scene_draw_node(s, element.index);
    else
        scene_draw_edge(s, element.index, EDGE_WHOLE);
    text_add(s->out, "]\n");
}

static void add_jointed_edge(scene *s, size_t index) {
    const size_t joint = s->links[index].joint;
    text_format(s->out, "  n%zu -> n%zu [", s->economy->edges.items[index].from, joint);
    scene_draw_edge(s, index, EDGE_TO_JOINT);
    text_format(s->out, "]\n  n%zu [", joint);
    scene_draw_edge(s, index, EDGE_JOINT);
    text_format(s->out, "]\n  n%zu -> n%zu [", joint, scene_head(s, index));
    scene_draw_edge(s, index, EDGE_FROM_JOINT);
    text_add(s->out, "]\n");
}

/* A layout lists the vertices in the order in which they are first named. A file keeps the nodes of
 * the list, unseen, so that it reads back. */
static void add_elements(scene *s) {
    const size_t nodes = s->economy->nodes.count;
    for (size_t i = 0; i < nodes; i++)
        if (s->is_file || !scene_is_listed(s, i))
            add_statement(s, geevo_node(i));
    for (size_t i = 0; i < s->joint_count; i++)
        text_format(s->out, "  n%zu\n", nodes + i);
    for (size_t i = 0; i < s->economy->edges.count; i++) {
        if (s->links[i].joint == GEEVO_NONE)
            add_statement(s, geevo_edge(i));
        else
            add_jointed_edge(s, i);
    }
}

/* Parameters and the like have no edges, and would stand in one tall column. Unseen edges join
 * them into rows. */
static void arrange_loose_nodes(scene *s) {
    for (size_t i = 0, count = 0, last = 0; i < s->economy->nodes.count; i++) {
        if (s->has_edges[i] || scene_is_listed(s, i))
            continue;
        if (count++ % LOOSE_COLUMNS)
            text_format(s->out, "  n%zu -> n%zu [style=invis]\n", last, i);
        last = i;
    }
}

static void write_scene(scene *s, effort spent, picture_format format) {
    const bool directed = !s->is_file || elements_are_directed(s->economy, geevo_graph());
    s->hides_edge_labels =
        !s->is_file && spent >= EFFORT_FORCES && s->economy->edges.count > MAX_LABELLED_EDGES;
    text_add(s->out, directed ? "digraph {\n" : "graph {\n");
    if (s->is_file) {
        text_add(s->out, "  // A picture: its labels only show the data. For DOT to edit, use "
                         "geevo convert.\n  graph [\"" DOT_PICTURE_MARK "\"=true, ");
        dot_add_data(s->out, s->economy, geevo_graph(), DOT_FOR_PICTURE);
        text_add(s->out, "]\n");
    }
    add_settings(s, spent, format);
    add_elements(s);
    if (!s->is_file && spent < EFFORT_FORCES)
        arrange_loose_nodes(s);
    text_add(s->out, "}\n");
    s->out->failed |= s->line.failed;
}

static graphviz_job job_for(const scene *s, effort spent) {
    return (graphviz_job){text_of(s->out), method_for(spent), {s->economy->file, 0}, NULL};
}

/* Moves each vertex's centre to its own number, past the nodes that were not laid out. */
static void spread_centres(const scene *s, position *centres, size_t laid_out) {
    const size_t nodes = s->economy->nodes.count;
    for (size_t vertex = nodes + s->joint_count; vertex-- > 0;)
        if (vertex >= nodes || !scene_is_listed(s, vertex))
            centres[vertex] = centres[--laid_out];
}

/* Only a layout tells which edges run backwards, so the scene is written before and after one. */
static bool write_scene_with_ports(scene *s, picture_format format, geevo_log *log) {
    layout first;
    const size_t node_count = s->economy->nodes.count + s->joint_count;
    const size_t laid_out = count_drawn(s) + s->joint_count;
    write_scene(s, EFFORT_FULL, format);
    if (layout_create(&first, s->economy) && s->joint_count)
        first.centres = arena_take(&first.memory, node_count, sizeof(position));
    const graphviz_job job = job_for(s, EFFORT_FULL);
    const bool done = ((first.centres && first.routes && !s->out->failed) || log_no_memory(log)) &&
                      graphviz_lay_out(&job, &first, laid_out, log) == GRAPHVIZ_DREW;
    if (done) {
        text_clear(s->out);
        spread_centres(s, first.centres, laid_out);
        s->centres = first.centres;
        write_scene(s, EFFORT_FULL, format);
        s->centres = NULL;
    }
    layout_free(&first);
    return done;
}

static scene open_scene(const geevo_economy *economy, const picture_options *options,
                        text_buffer *dot) {
    scene s = {.economy = economy, .is_economy = elements_make_economy(economy), .out = dot};
    if (options)
        s.options = *options;
    if (!s.options.id_prefix)
        s.options.id_prefix = "";
    s.is_diagram = diagram_is(economy);
    s.has_timers =
        s.is_economy && !s.is_diagram && data_format_of(economy) >= DATA_FORMAT_OF_PLAYERS;
    return s;
}

/* False when memory runs out. */
static bool link_elements(scene *s) {
    const geevo_economy *economy = s->economy;
    s->has_edges = memory_zeroed(economy->nodes.count, sizeof *s->has_edges);
    for (size_t i = 0; s->has_edges && i < economy->edges.count; i++)
        s->has_edges[economy->edges.items[i].from] = s->has_edges[economy->edges.items[i].to] =
            true;
    return s->has_edges && scene_find_targets(s) && (!s->options.before || scene_match(s));
}

static void close_scene(scene *s) {
    for (size_t i = 0; i < COUNT_OF(s->templates); i++)
        geevo_economy_destroy(s->templates[i]);
    free(s->rows);
    free(s->earlier);
    free(s->has_edges);
    free(s->links);
    text_free(&s->line);
}

static bool draw(const scene *s, effort spent, picture_format format, text_buffer *out,
                 geevo_log *log) {
    const graphviz_job job = job_for(s, spent);
    if (spent == EFFORT_FORCES)
        log_note(log, job.where,
                 "the graph is too large to lay out in layers, so it is spread out%s",
                 s->hides_edge_labels ? ", with no labels on its edges" : "");
    text_buffer svg = {0};
    const bool done = graphviz_draw(&job, PICTURE_FORMATS[format],
                                    format == PICTURE_SVG ? &svg : out, log) == GRAPHVIZ_DREW &&
                      (format != PICTURE_SVG || scene_finish_svg(s, text_of(&svg), out, log));
    text_free(&svg);
    return done;
}

static bool write_and_draw(scene *s, picture_format format, text_buffer *out, geevo_log *log) {
    const effort spent = effort_for(s);
    if (spent == EFFORT_REFUSED && !s->is_file)
        return log_error(log, ((location){s->economy->file, 0}),
                         "the graph is too large to draw: it has %zu nodes and %zu edges, and the "
                         "limits are %d and %d; it can still be rendered as DOT",
                         count_drawn(s), s->economy->edges.count, PICTURE_MAX_NODES,
                         PICTURE_MAX_EDGES);
    if (!s->is_file)
        scene_number_joints(s);
    bool done = true;
    graphviz_begin_jobs();
    if (GRAPHVIZ_IS_BUILT && !s->is_file && s->is_economy && spent == EFFORT_FULL)
        done = write_scene_with_ports(s, format, log);
    else
        write_scene(s, spent, format);
    done = done && (!s->out->failed || log_no_memory(log)) &&
           (s->is_file || draw(s, spent, format, out, log)) && (!out->failed || log_no_memory(log));
    graphviz_end_jobs();
    return done;
}

bool picture_draw(const geevo_economy *economy, picture_format format,
                  const picture_options *options, text_buffer *out, geevo_log *log) {
    if (format == PICTURE_DOT && !dropped_check_names(economy, dot_holds, log))
        return false;
    text_buffer dot = {0};
    scene s = open_scene(economy, options, format == PICTURE_DOT ? out : &dot);
    s.is_file = format == PICTURE_DOT;
    s.draws_stacks = format == PICTURE_SVG;
    const bool done = scene_adopt_sheets(&s) && link_elements(&s)
                          ? write_and_draw(&s, format, out, log)
                          : log_no_memory(log);
    close_scene(&s);
    text_free(&dot);
    return done;
}

static graphviz_result lay_out_as_drawn(scene *s, layout *places, geevo_log *log) {
    const effort spent = effort_for(s);
    if (!GRAPHVIZ_IS_BUILT || spent == EFFORT_REFUSED)
        return GRAPHVIZ_COULD_NOT;
    s->out->failed |= !link_elements(s);
    if (!s->out->failed)
        write_scene(s, spent, PICTURE_SVG);
    graphviz_job job = job_for(s, spent);
    job.fallback = "the nodes are set in plain columns";
    return !s->out->failed || log_no_memory(log)
               ? graphviz_lay_out(&job, places, s->economy->nodes.count, log)
               : GRAPHVIZ_ABANDONED;
}

bool picture_lay_out(const geevo_economy *economy, layout *places, geevo_log *log) {
    if (layout_as_given(places, economy))
        return true;
    text_buffer dot = {0};
    scene s = open_scene(economy, NULL, &dot);
    const graphviz_result result = lay_out_as_drawn(&s, places, log);
    close_scene(&s);
    text_free(&dot);
    if (result != GRAPHVIZ_COULD_NOT)
        return result == GRAPHVIZ_DREW;
    return layout_in_columns(places, economy) || log_no_memory(log);
}
