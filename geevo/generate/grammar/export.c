#include "geevo/generate/grammar/export.h"

#include "geevo/generate/grammar/naming.h"
#include "geevo/generate/grammar/template.h"
#include "sim/base/number.h"
#include "sim/formula/formula.h"

#include <stdlib.h>

typedef struct exporter {
    const host *graph;
    const export_setting *setting;
    draft *out;
    naming names;
    node_name *named; /* by node; all NULL in version 1 */
    size_t *numbers;  /* by node: its place in the draft */
    text_buffer text;
} exporter;

/* A scaled number keeps few digits, and stays whole unless that would lose it. */
static double value_of(const number_range *range, size_t index, double scale) {
    const double value = number_shortened(range->min + range->step * (double)index, 15);
    if (!range->is_whole)
        return round(value * 1e6) / 1e6;
    if (scale == 1 || value == 0)
        return value;
    const double scaled = number_shortened(value * scale, 2);
    return fabs(scaled) >= 1 ? round(scaled) : scale > 0.1 ? copysign(1, value) : scaled;
}

static void add_node_name(exporter *job, const piece *blank, size_t node, bool is_prose) {
    const node_name *name = &job->named[node];
    if (is_prose)
        text_add(&job->text, name->label ? name->label : blank->text);
    else
        formula_add_name(&job->text, name->id ? name->id : blank->text);
}

static const char *fill(exporter *job, const pattern_datum *written, size_t index, double scale) {
    const rewrite_history *past = &job->graph->past;
    const rewrite *step = &past->steps.items[index];
    text_clear(&job->text);
    for (const piece *at = written->pieces; at; at = at->next) {
        if (at->kind == PIECE_TEXT)
            text_add(&job->text, at->text);
        else if (at->kind == PIECE_USE)
            text_format(&job->text, "%zu", step->number);
        else if (at->kind == PIECE_WORD)
            text_add(&job->text,
                     naming_draw_word(&job->names, &job->graph->rules->lists.items[at->index]));
        else if (at->kind == PIECE_NODE)
            add_node_name(job, at, history_placed(past, step)[at->index],
                          template_is_prose(written));
        else
            text_add(&job->text,
                     number_exact(value_of(&step->right->ranges[at->index],
                                           history_values(past, step)[at->index], scale))
                         .text);
    }
    job->names.failed |= job->text.failed;
    return text_of(&job->text);
}

static const pattern_datum *find_datum(const pattern_datum *data, const char *name) {
    while (data && !text_same(data->name, name))
        data = data->next;
    return data;
}

static bool names_a_node(const pattern_datum *written) {
    const piece *at = written->pieces;
    while (at && at->kind != PIECE_NODE)
        at = at->next;
    return at != NULL;
}

/* Labels that are made from others come after those, and nodes without one last. */
static void name_nodes(exporter *job) {
    enum { PLAIN, DERIVED, UNLABELLED };
    const host *graph = job->graph;
    for (size_t i = 0; i < graph->kept_nodes; i++)
        job->named[i] = (node_name){economy_label(job->setting->kept, i),
                                    geevo_economy_node_id(job->setting->kept, i)};
    for (int turn = PLAIN; turn <= UNLABELLED; turn++)
        for (size_t i = graph->kept_nodes; i < graph->nodes.count; i++) {
            const host_node *node = &graph->nodes.items[i];
            const pattern_datum *label = find_datum(node->data.data, "label");
            if (node->kind != GEEVO_NONE && turn == (label ? names_a_node(label) : UNLABELLED))
                job->named[i] =
                    naming_give(&job->names, label ? fill(job, label, node->data.step, 1)
                                                   : graph->rules->kinds.items[node->kind].written);
        }
}

static double scale_of(const exporter *job, const char *name, double of_weight) {
    static const char *const TIMES[] = {"cooldown", "duration", "lasts", "delay", "every"};
    for (size_t i = 0; job->setting->tempo > 0 && i < COUNT_OF(TIMES); i++)
        if (text_same(name, TIMES[i]))
            return job->setting->tempo;
    return text_same(name, "weight") || text_same(name, "formula") ? of_weight : 1;
}

static bool add_datum(exporter *job, datum ***tail, const char *name, const char *text) {
    datum *added = arena_take(&job->out->memory, 1, sizeof *added);
    if (!added)
        return false;
    *added = (datum){.name = name, .text = arena_text(&job->out->memory, text)};
    **tail = added;
    *tail = &added->next;
    return added->text != NULL;
}

static bool export_node(exporter *job, size_t index) {
    const host_node *node = &job->graph->nodes.items[index];
    const char *kind = job->graph->rules->kinds.items[node->kind].written;
    const node_name name = job->named[index];
    datum *first = NULL;
    datum **tail = &first;
    for (const pattern_datum *at = node->data.data; at; at = at->next)
        if (!add_datum(job, &tail, at->name,
                       name.label && text_same(at->name, "label")
                           ? name.label
                           : fill(job, at, node->data.step, scale_of(job, at->name, 1))))
            return false;
    job->numbers[index] = job->out->nodes.count;
    return LIST_PUSH(job->out->nodes,
                     (draft_node){.kind = kind,
                                  .known = GEEVO_NONE,
                                  .role = job->out->economy ? kind_read(kind) : KIND_UNKNOWN,
                                  .data = first,
                                  .id = name.id});
}

/* What an edge's weight is scaled by for the sake of one of its ends. */
static double scale_at(const exporter *job, const host_edge *edge, size_t half) {
    const host *graph = job->graph;
    const export_setting *setting = job->setting;
    const size_t node = edge->nodes[half];
    size_t kind = graph->nodes.items[node].kind;
    double scale = 1;
    if (node < graph->kept_nodes) {
        const pattern *left = &graph->past.steps.items[edge->step].rule->left;
        kind = left->nodes[half ? edge->written->to : edge->written->from].kind;
        if (kind != ANY_KIND && setting->amounts[node] > 0 && setting->usual[kind] > 0)
            scale = setting->amounts[node] / setting->usual[kind];
    }
    return half && kind == setting->score_kind ? scale * setting->score_scale : scale;
}

static bool export_edge(exporter *job, const host_edge *edge) {
    draft_edge made = {job->numbers[edge->nodes[0]], job->numbers[edge->nodes[1]], NULL, 0};
    const node_kind sender = job->out->nodes.items[made.from].role;
    const bool is_amount = sender != KIND_GATE && sender != KIND_CHOICE;
    const double scale = is_amount ? scale_at(job, edge, 0) * scale_at(job, edge, 1) : 1;
    const double tempo = job->setting->tempo;
    datum *first = NULL;
    datum **tail = &first;
    for (const pattern_datum *at = edge->written->data; at; at = at->next)
        if (!add_datum(job, &tail, at->name,
                       fill(job, at, edge->step, scale_of(job, at->name, scale))))
            return false;
    if (sender == KIND_CHOICE && tempo > 1 && !find_datum(edge->written->data, "duration") &&
        !add_datum(job, &tail, "duration", number_exact(tempo).text))
        return false;
    made.data = first;
    return LIST_PUSH(job->out->edges, made);
}

static bool export_all(exporter *job) {
    const host *graph = job->graph;
    if (graph->rules->version > 1)
        name_nodes(job);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        job->numbers[i] = i;
        if (graph->nodes.items[i].kind != GEEVO_NONE && !export_node(job, i))
            return false;
    }
    for (size_t i = 0; i < graph->edges.count; i++) {
        const host_edge *edge = &graph->edges.items[i];
        if (edge->written && !edge->removed && !export_edge(job, edge))
            return false;
    }
    return draft_index(job->out);
}

bool host_export(const host *graph, const export_setting *setting, draft *out) {
    exporter job = {.graph = graph,
                    .setting = setting,
                    .out = out,
                    .names = naming_start(setting->kept, setting->words, &out->memory),
                    .named = memory_zeroed(graph->nodes.count, sizeof *job.named),
                    .numbers = memory_zeroed(graph->nodes.count, sizeof *job.numbers)};
    const bool is_exported = job.named && job.numbers && export_all(&job);
    free(job.named);
    free(job.numbers);
    text_free(&job.text);
    return naming_finish(&job.names) && is_exported;
}
