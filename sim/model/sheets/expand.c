/* The phases of an expansion. */
#include "sim/model/sheets/expander.h"

#include "sim/model/data_table.h"
#include "sim/model/names.h"

#include <stdlib.h>
#include <string.h>

expansion *expansion_hold(expansion *shared) {
    if (shared)
        shared->holders++;
    return shared;
}

void expansion_release(expansion *shared) {
    if (!shared || --shared->holders)
        return;
    for (size_t i = 0; i < shared->sheet_count; i++)
        data_sheet_release(shared->sheets[i].rows);
    geevo_economy_destroy(shared->template);
    rules_destroy(shared->names);
    free(shared->nodes.items);
    free(shared->edges.items);
    arena_free(&shared->memory);
    free(shared);
}

void economy_flatten(geevo_economy *expanded) {
    expansion_release(expanded->expansion);
    expanded->expansion = NULL;
}

bool economy_is_template(const geevo_economy *economy) {
    return data_has_kind(economy, KIND_SHEET) &&
           !economy_text(economy, geevo_graph(), "geevo.constraints");
}

static bool start(expander *x, const geevo_economy *template) {
    expansion *made = x->made = calloc(1, sizeof *made);
    if (!made)
        return expander_no_memory(x);
    atomic_init(&made->holders, 1);
    const size_t nodes = template->nodes.count;
    made->template = geevo_economy_copy(template);
    made->names = calloc(1, sizeof *made->names);
    made->sheet_of = arena_take(&made->memory, nodes, sizeof(size_t));
    made->first = arena_take(&made->memory, nodes + template->edges.count, sizeof(size_t));
    x->flat = economy_create(template->file, template->load_sheet);
    if (!made->template || !made->names || !made->sheet_of || !made->first || !x->flat ||
        !names_sketch(made->names, made->template))
        return expander_no_memory(x);
    memset(made->first, 0xFF, (nodes + template->edges.count) * sizeof(size_t));
    x->flat->has_rows = true;
    return made->names->format >= DATA_FORMAT_OF_PLAYERS ||
           !economy_text(template, geevo_graph(), DATA_NAME_FORMAT) ||
           expander_error(x, geevo_graph(), DATA_NAME_FORMAT,
                          "a sheet needs format %d, and the file says that it has format %u; set "
                          "its " DATA_NAME_FORMAT " to %d",
                          DATA_FORMAT_OF_PLAYERS, made->names->format, DATA_FORMAT_OF_PLAYERS);
}

static bool copy_graph(expander *x) {
    const geevo_economy *template = x->made->template;
    bool ok = true;
    x->flat->graph.line = template->graph.line;
    for (const datum *item = template->graph.data; ok && item; item = item->next)
        ok = !item->text || expander_set(x, geevo_graph(), item->name, item->text,
                                         economy_place(template, geevo_graph(), item->name));
    return ok && expander_set(x, geevo_graph(), DATA_NAME_FORMAT,
                              data_format_name(DATA_FORMAT_OF_PLAYERS),
                              economy_place(template, geevo_graph(), NULL));
}

/* Those come first, so that other pools can start with what a run has drawn. */
static bool add_drawn_rows(expander *x) {
    expansion *made = x->made;
    for (size_t i = 0; i < made->sheet_count && !x->errors; i++) {
        const size_t node = made->sheets[i].node;
        const element_origin origin = {FROM_HELPER, geevo_node(node), i, GEEVO_NONE, GEEVO_NONE};
        if (made->sheets[i].draw != GEEVO_NONE)
            made->first[node] =
                expander_add_node(x, geevo_economy_node_id(made->template, node), "pool", origin);
    }
    return !x->errors;
}

/* An edge to "buy[farm]" makes a node of that id in DOT, which is to mean that row's. */
static bool is_row_of_other(const expansion *made, size_t node) {
    return made->names->nodes[node].kind == KIND_UNKNOWN &&
           !economy_text(made->template, geevo_node(node), "kind") &&
           strchr(geevo_economy_node_id(made->template, node), '[');
}

static const bound_sheet *sheet_of_node(const expansion *made, size_t node) {
    return made->sheet_of[node] == GEEVO_NONE ? NULL : &made->sheets[made->sheet_of[node]];
}

static bool has_copies(const expansion *made, size_t node) {
    return made->names->nodes[node].kind != KIND_SHEET && !is_row_of_other(made, node);
}

static void add_nodes(expander *x, size_t node) {
    const bound_sheet *sheet = sheet_of_node(x->made, node);
    const char *id = geevo_economy_node_id(x->made->template, node);
    element_origin origin = {FROM_ELEMENT, geevo_node(node), x->made->sheet_of[node], GEEVO_NONE,
                             GEEVO_NONE};
    text_buffer own = {0};
    x->made->first[node] = x->flat->nodes.count;
    if (!sheet)
        (void)expander_add_node(x, id, NULL, origin);
    for (origin.row = 0; sheet && origin.row < sheet->rows->row_count && !x->errors; origin.row++) {
        text_clear(&own);
        text_format(&own, "%s[%s]", id, sheet->row_names[origin.row]);
        (void)(own.failed ? expander_no_memory(x)
                          : expander_add_node(x, own.bytes, NULL, origin) != GEEVO_NONE);
    }
    text_free(&own);
}

static void find_row_of_other(expander *x, size_t node) {
    const char *id = geevo_economy_node_id(x->made->template, node);
    text_buffer cause = {0};
    const meaning found = sheets_look_up(x->made, id, NULL, &x->memory, &cause);
    const bool is_each = found.kind == MEANS_EACH && found.row;
    const size_t row = is_each ? sheet_find_row(found.sheet, found.row, &cause) : GEEVO_NONE;
    if (!is_each) {
        text_clear(&cause);
        text_add(&cause, "it has no kind, and is no row of a node with an 'each'");
    }
    if (row == GEEVO_NONE)
        (void)expander_refuse(x, geevo_node(node), NULL, &cause);
    else
        x->made->first[node] = x->made->first[found.node] + row;
}

static void warn_of_hidden_node(const expander *x, size_t node, const bound_sheet *sheet) {
    const geevo_economy *template = x->made->template;
    const char *name = economy_label(template, node);
    if (KINDS(x->made->names->nodes[node].kind) & KINDS_READABLE &&
        sheet_find_column(sheet, name, NULL) != GEEVO_NONE)
        log_warning(x->log, economy_location(template, geevo_node(node), NULL),
                    "'%s' is also a column of '%s', and in a row's formulas means that; rename the "
                    "node, or write " GRAPH_PREFIX "%s for it",
                    name, sheet->name, name);
}

static void fill_nodes(expander *x, size_t node) {
    const bound_sheet *sheet = sheet_of_node(x->made, node);
    const size_t first = x->made->first[node];
    if (!sheet) {
        (void)expander_copy_data(x, geevo_node(node), geevo_node(first), NULL);
        return;
    }
    warn_of_hidden_node(x, node, sheet);
    for (row_scope scope = {sheet, 0, NULL};
         scope.row < sheet->rows->row_count && expander_goes_on(x); scope.row++)
        if (!expander_copy_data(x, geevo_node(node), geevo_node(first + scope.row), &scope) &&
            !x->is_fault_of_cell)
            return;
}

static bool add_elements(expander *x) {
    expansion *made = x->made;
    const size_t nodes = made->template->nodes.count;
    for (size_t node = 0; node < nodes && !x->errors; node++)
        if (has_copies(made, node))
            add_nodes(x, node);
    for (size_t node = 0; node < nodes && !x->errors; node++)
        if (is_row_of_other(made, node))
            find_row_of_other(x, node);
    if (x->errors)
        return false;
    for (size_t i = 0; i < made->sheet_count && expander_goes_on(x); i++)
        if (made->sheets[i].draw != GEEVO_NONE)
            (void)expander_fill_draw(x, &made->sheets[i]);
    for (size_t node = 0; node < nodes && expander_goes_on(x); node++)
        if (has_copies(made, node))
            fill_nodes(x, node);
    for (size_t edge = 0; edge < made->template->edges.count && expander_goes_on(x); edge++) {
        made->first[nodes + edge] = x->flat->edges.count;
        (void)expander_add_edges(x, edge);
    }
    return !x->errors;
}

static bool change_cell(expander *x, const cell_change *change) {
    const bound_sheet *sheet = &x->made->sheets[change->sheet];
    const char **cell = &sheet->overrides[change->row * sheet->rows->column_count + change->column];
    return (*cell = arena_text(&x->made->memory, change->text)) != NULL || expander_no_memory(x);
}

geevo_economy *economy_expand_again(const geevo_economy *template, const geevo_economy *earlier,
                                    const cell_change *change, geevo_log *log) {
    expander x = {.log = log};
    const bool ok = start(&x, template) && expander_bind_sheets(&x, earlier) &&
                    (!change || change_cell(&x, change)) && copy_graph(&x) && add_drawn_rows(&x) &&
                    add_elements(&x);
    arena_free(&x.memory);
    if (ok) {
        x.flat->expansion = x.made;
        return x.flat;
    }
    geevo_economy_destroy(x.flat);
    expansion_release(x.made);
    return NULL;
}

geevo_economy *economy_expand(const geevo_economy *economy, geevo_log *log) {
    if (economy_is_template(economy))
        return economy_expand_again(economy, NULL, NULL, log);
    geevo_economy *copy = geevo_economy_copy(economy);
    if (!copy)
        (void)log_no_memory(log);
    return copy;
}
