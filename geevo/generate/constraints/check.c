/* Holds a graph against a set of constraints. */
#include "geevo/generate/constraints.h"

#include "geevo/generate/pieces.h"

#include <stdlib.h>

typedef struct node_tally {
    size_t type; /* GEEVO_NONE for a node that the set does not bind or know */
    size_t degree[SIDE_COUNT];
    type_set met[SIDE_COUNT];
} node_tally;

typedef struct node_pair {
    size_t low, high, edge;
} node_pair;

typedef struct checker {
    const constraints *set;
    const geevo_economy *graph;
    geevo_log *log;
    node_tally *nodes;
    node_pair *pairs;
    size_t *leader;
    text_buffer text; /* the fault that is being written */
    bool valid;
} checker;

static void report(checker *check, geevo_element element) {
    log_add(check->log, GEEVO_ERROR, economy_location(check->graph, element, NULL),
            "%s breaks the constraints '%s': %s", economy_title(check->graph, element).text,
            check->set->name, text_of(&check->text));
    text_clear(&check->text);
    check->valid = false;
}

static void find_type(checker *check, size_t node) {
    const char *text = economy_text(check->graph, geevo_node(node), "kind");
    const size_t kind = constraints_kind(check->set, text);
    check->nodes[node].type = kind == GEEVO_NONE ? GEEVO_NONE : check->set->kinds[kind].type;
    if (kind != GEEVO_NONE)
        return;
    /* Parameters, tables, registers, ends and choices stand beside the wiring. */
    const node_kind role = kind_read(text);
    if (check->set->economy && role != KIND_UNKNOWN && !kind_carries(role))
        return;
    if (text)
        text_format(&check->text, "the set has no kind '%.100s'", text);
    else
        text_add(&check->text, "it has no kind, and the set wants one");
    constraints_list_kinds(check->set, &check->text);
    report(check, geevo_node(node));
}

static void refuse_edge(checker *check, size_t edge, size_t from, size_t to) {
    const constraints *set = check->set;
    const type_set allowed = set->types[from].sides[SIDE_OUT].allowed;
    text_format(&check->text, "%s may not have %s as %s", set->types[from].name,
                set->types[to].name, constraints_side_noun(set, SIDE_OUT));
    text_add(&check->text, allowed ? ", only " : "; remove the edge");
    constraints_list_types(set, allowed, &check->text);
    report(check, geevo_edge(edge));
}

static void tally_edge(checker *check, size_t edge) {
    const record *link = &check->graph->edges.items[edge];
    node_tally *from = &check->nodes[link->from];
    node_tally *to = &check->nodes[link->to];
    const side far = constraints_far_side(check->set, SIDE_OUT);
    const bool rising = link->from < link->to;
    check->pairs[edge] =
        (node_pair){rising ? link->from : link->to, rising ? link->to : link->from, edge};
    /* A choice's edge is none of its option's inputs. */
    const bool is_offer =
        check->set->economy && from->type == GEEVO_NONE &&
        kind_read(economy_text(check->graph, geevo_node(link->from), "kind")) == KIND_CHOICE;
    from->degree[SIDE_OUT]++;
    to->degree[far] += !is_offer;
    pieces_unite(check->leader, link->from, link->to);
    if (from->type == GEEVO_NONE || to->type == GEEVO_NONE)
        return;
    if (from == to) {
        text_add(&check->text, "it joins a node to itself; remove it");
        report(check, geevo_edge(edge));
        return;
    }
    from->met[SIDE_OUT] |= type_bit(to->type);
    to->met[far] |= type_bit(from->type);
    if (!constraints_allow(check->set, from->type, to->type))
        refuse_edge(check, edge, from->type, to->type);
}

static int compare_pairs(const void *left, const void *right) {
    const node_pair *a = left;
    const node_pair *b = right;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    if (a->high != b->high)
        return a->high < b->high ? -1 : 1;
    return (a->edge > b->edge) - (a->edge < b->edge);
}

static void check_pairs(checker *check) {
    const node_pair *pairs = check->pairs;
    qsort(check->pairs, check->graph->edges.count, sizeof *pairs, compare_pairs);
    for (size_t i = 1; i < check->graph->edges.count; i++) {
        if (pairs[i].low != pairs[i - 1].low || pairs[i].high != pairs[i - 1].high)
            continue;
        text_format(&check->text, "two nodes share at most one edge, and these have %s already",
                    economy_title(check->graph, geevo_edge(pairs[i - 1].edge)).text);
        report(check, geevo_edge(pairs[i].edge));
    }
}

static void check_side(checker *check, size_t node, side which) {
    const node_tally *tally = &check->nodes[node];
    const node_type *type = &check->set->types[tally->type];
    const side_rule *rule = &type->sides[which];
    const char *noun = constraints_side_noun(check->set, which);
    const size_t degree = tally->degree[which];
    if (degree < rule->min || degree > rule->max) {
        const bool few = degree < rule->min;
        text_format(&check->text, "it has %zu %s%s, and each %s %s %zu", degree, noun,
                    plural((double)degree), type->name, few ? "needs at least" : "may have at most",
                    few ? rule->min : rule->max);
        report(check, geevo_node(node));
    }
    for (size_t other = 0; other < check->set->type_count; other++) {
        if (!(rule->required & ~tally->met[which] & type_bit(other)))
            continue;
        text_format(&check->text, "each %s needs at least one %s as %s, and it has none",
                    type->name, check->set->types[other].name, noun);
        report(check, geevo_node(node));
    }
}

/* Names the first node of every piece but the first. */
static void check_connected(checker *check) {
    size_t first = GEEVO_NONE;
    for (size_t node = 0; node < check->graph->nodes.count; node++) {
        if (check->nodes[node].type == GEEVO_NONE)
            continue;
        if (first == GEEVO_NONE)
            first = node;
        if (!pieces_unite(check->leader, first, node))
            continue;
        text_format(&check->text, "the graph must be connected, and no edges join it to %s",
                    economy_title(check->graph, geevo_node(first)).text);
        report(check, geevo_node(node));
    }
}

static void check_direction(checker *check) {
    const char *text = economy_text(check->graph, geevo_graph(), "geevo.directed");
    bool directed = true;
    if (check->set->directed && text && text_read_flag(text, &directed) && !directed) {
        text_add(&check->text, "it is undirected, and the set is for directed graphs");
        report(check, geevo_graph());
    }
}

static void check_all(checker *check) {
    const size_t node_count = check->graph->nodes.count;
    pieces_reset(check->leader, node_count);
    check_direction(check);
    for (size_t node = 0; node < node_count; node++)
        find_type(check, node);
    for (size_t edge = 0; edge < check->graph->edges.count; edge++)
        tally_edge(check, edge);
    check_pairs(check);
    for (size_t node = 0; node < node_count; node++)
        for (side which = 0; which < constraints_side_count(check->set); which++)
            if (check->nodes[node].type != GEEVO_NONE)
                check_side(check, node, which);
    if (check->set->connected)
        check_connected(check);
    if (check->set->version > 1 && !constraints_check_census(check->set, check->graph, check->log))
        check->valid = false;
}

bool constraints_check(const constraints *set, const geevo_economy *graph, geevo_log *log) {
    checker check = {.set = set,
                     .graph = graph,
                     .log = log,
                     .nodes = memory_zeroed(graph->nodes.count, sizeof(node_tally)),
                     .pairs = memory_zeroed(graph->edges.count, sizeof(node_pair)),
                     .leader = memory_zeroed(graph->nodes.count, sizeof(size_t)),
                     .valid = true};
    if (check.nodes && check.pairs && check.leader)
        check_all(&check);
    else
        check.valid = log_no_memory(log);
    free(check.nodes);
    free(check.pairs);
    free(check.leader);
    text_free(&check.text);
    return check.valid;
}
