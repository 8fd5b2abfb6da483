/* Changing a DOT text in place. */
#include "io/dot/dot.h"

#include "io/dot/quote.h"
#include "io/dot/statements.h"
#include "io/dot/structure.h"
#include "io/drawing/label.h"
#include "io/file/elements.h"
#include "io/file/vocabulary.h"

#include <stdlib.h>
#include <string.h>

typedef struct default_name {
    geevo_part part;
    const char *name;
} default_name;

typedef struct patcher {
    const geevo_economy *economy;
    dot_outline file;
    const char *line_end;
    splices changes;
    text_buffer ending; /* statements to go before the last brace */
    text_buffer label, scratch;
    LIST(default_name) defaults; /* that hold at the last brace */
    arena memory;
} patcher;

static const dot_statement *statement_of(const patcher *p, geevo_element element) {
    const size_t origin = economy_view(p->economy, element)->origin;
    return element.part != GEEVO_GRAPH && origin < p->file.statements.count
               ? &p->file.statements.items[origin]
               : NULL;
}

/* The text of the statement's label, which is empty if it has none that can be changed. */
static const char *read_label(patcher *p, const dot_statement *statement) {
    const dot_setting *setting = statements_find(&p->file, statement, "label");
    text_clear(&p->label);
    if (!setting || setting->value.kind == WORD_HTML)
        return "";
    text_clear(&p->scratch);
    word_value(&p->scratch, p->file.source, setting->value);
    dot_unquote(&p->label, text_of(&p->scratch), DOT_LABEL, NULL);
    text_clear(&p->scratch);
    return text_of(&p->label);
}

/* What a statement is to say differently about one of its elements. */
typedef struct revision {
    const dot_statement *statement;
    splices *in_place; /* changes to the values that it has; NULL to add them all */
    size_t offset;     /* of the text that those change */
    text_buffer added;
} revision;

static void revise(patcher *p, revision *change, geevo_part part, const char *name,
                   const char *text) {
    const dot_setting *setting = statements_find(&p->file, change->statement, name);
    if (setting && change->in_place) {
        const text_span span = setting->value.span;
        text_clear(&p->scratch);
        dot_quote(&p->scratch, text, text_same(name, "label") ? DOT_LABEL : DOT_PLAIN);
        splices_take(change->in_place,
                     (text_span){span.start - change->offset, span.end - change->offset},
                     &p->scratch);
        return;
    }
    text_add(&change->added, change->added.length ? ", " : "");
    dot_add_datum(&change->added, part, name, text, DOT_FOR_DATA);
}

static void revise_data(patcher *p, revision *change, geevo_element element) {
    const char *label = read_label(p, change->statement);
    text_buffer updated = {0};
    if (label_update(p->economy, element, label, &updated))
        revise(p, change, element.part, "label", text_of(&updated));
    p->changes.failed |= updated.failed;
    text_free(&updated);
    for (const datum *item = economy_view(p->economy, element)->data; item; item = item->next)
        if (item->changed && (statements_find(&p->file, change->statement, item->name) ||
                              !label_states(p->economy, element, label, item->name)))
            revise(p, change, element.part, item->name, item->text ? item->text : "");
}

/* Puts what was added into the statement's last list, or into a first one. */
static void finish(patcher *p, revision *change) {
    const dot_statement *statement = change->statement;
    size_t at = statement->span.end;
    text_clear(&p->scratch);
    if (statement->setting_count) {
        at = p->file.settings.items[statement->first_setting + statement->setting_count - 1]
                 .value.span.end;
        text_format(&p->scratch, ", %s", text_of(&change->added));
    } else {
        text_format(&p->scratch, " [%s]", text_of(&change->added));
    }
    if (change->added.length)
        splices_insert(change->in_place, at - change->offset, text_of(&p->scratch));
    p->changes.failed |= change->added.failed;
    text_free(&change->added);
}

static void note_default(patcher *p, geevo_part part, const dot_setting *setting) {
    text_clear(&p->scratch);
    word_value(&p->scratch, p->file.source, setting->name);
    for (size_t i = 0; i < p->defaults.count; i++)
        if (p->defaults.items[i].part == part &&
            strcmp(p->defaults.items[i].name, text_of(&p->scratch)) == 0)
            return;
    const default_name own = {part, arena_text(&p->memory, text_of(&p->scratch))};
    p->changes.failed |= !own.name || !LIST_PUSH(p->defaults, own);
}

/* The last statement to end stands in the graph itself, and in no subgraph. */
static void list_defaults(patcher *p) {
    const size_t count = p->file.statements.count;
    for (size_t i = 0; i < count; i++) {
        const dot_statement *own = &p->file.statements.items[i];
        if (own->sets_defaults && own->part != GEEVO_GRAPH &&
            own->body == p->file.statements.items[count - 1].body)
            for (size_t k = 0; k < own->setting_count; k++)
                note_default(p, own->part, &p->file.settings.items[own->first_setting + k]);
    }
}

/* A new element has only its own data, so an empty value keeps each default off it. */
static void add_blanks(const patcher *p, revision *change, geevo_element element) {
    for (size_t i = 0; i < p->defaults.count; i++) {
        const default_name *own = &p->defaults.items[i];
        if (own->part != element.part || economy_text(p->economy, element, own->name))
            continue;
        text_add(&change->added, change->added.length ? ", " : "");
        dot_quote(&change->added, own->name, DOT_PLAIN);
        text_add(&change->added, "=\"\"");
    }
}

/* A later statement overrides an earlier one, and also brings in what is new. */
static void add_statement(patcher *p, geevo_element element) {
    revision change = {.statement = statement_of(p, element)};
    if (economy_view(p->economy, element)->origin == GEEVO_NONE)
        add_blanks(p, &change, element);
    revise_data(p, &change, element);
    if (element.part == GEEVO_GRAPH && !economy_text(p->economy, element, NAME_FORMAT))
        revise(p, &change, element.part, NAME_FORMAT, vocabulary_format(p->economy));
    if (element.part != GEEVO_GRAPH || change.added.length) {
        text_add(&p->ending, element.part == GEEVO_GRAPH ? "  graph" : "  ");
        if (element.part != GEEVO_GRAPH)
            dot_add_subject(&p->ending, p->economy, element);
        if (change.added.length)
            text_format(&p->ending, " [%s]", text_of(&change.added));
        text_add(&p->ending, p->line_end);
    }
    p->changes.failed |= change.added.failed;
    text_free(&change.added);
}

/* A port after a node's name, as in a:n -> b, is a datum of the edge. */
static void keep_ports(patcher *p, revision *change, geevo_element edge) {
    static const char *const ports[] = {"tailport", "headport"};
    for (const datum *item = economy_view(p->economy, edge)->data; item; item = item->next)
        for (size_t i = 0; i < COUNT_OF(ports); i++)
            if (strcmp(item->name, ports[i]) == 0 && item->text && !item->changed &&
                !statements_find(&p->file, change->statement, ports[i]))
                revise(p, change, GEEVO_EDGE, ports[i], item->text);
}

/* The lists of the edge's statement, with the data that have changed on this edge. */
static void add_own_lists(void *context, size_t edge, text_buffer *out) {
    patcher *p = context;
    const dot_statement *statement = statement_of(p, geevo_edge(edge));
    splices changes = {0};
    revision change = {statement, &changes, statement->lists, {0}};
    revise_data(p, &change, geevo_edge(edge));
    keep_ports(p, &change, geevo_edge(edge));
    finish(p, &change);
    text_buffer lists = {0};
    text_add_slice(&lists, p->file.source + statement->lists,
                   statement->span.end - statement->lists);
    text_add(out, lists.length ? " " : "");
    if (lists.failed)
        splices_free(&changes);
    splices_apply(&changes, text_of(&lists), out);
    out->failed |= lists.failed;
    text_free(&lists);
}

static void patch_element(patcher *p, const dot_structure *structure, geevo_element element) {
    const record *owner = economy_view(p->economy, element);
    revision change = {statement_of(p, element), &p->changes, 0, {0}};
    if (element.part == GEEVO_EDGE && change.statement && structure->edges[owner->origin].is_split)
        return;
    const bool is_new = owner->origin == GEEVO_NONE || elements_has_new_data(owner);
    if (change.statement && change.statement->is_sole && (is_new || owner->id_as_read)) {
        revise_data(p, &change, element);
        finish(p, &change);
    } else if (is_new) {
        add_statement(p, element);
    }
}

static void patch_elements(patcher *p) {
    dot_structure structure = {.economy = p->economy,
                               .file = &p->file,
                               .changes = &p->changes,
                               .add_lists = add_own_lists,
                               .context = p};
    const bool done = structure_patch(&structure);
    for (size_t i = 1; done && i < elements_count(p->economy); i++)
        patch_element(p, &structure, elements_at(p->economy, i));
    p->changes.failed |= !done;
    structure_free(&structure);
}

bool dot_patch(const geevo_economy *economy, text_buffer *out) {
    patcher p = {.economy = economy, .line_end = strstr(economy->original, "\r\n") ? "\r\n" : "\n"};
    const bool done = statements_read(&p.file, economy->original, NULL, NULL);
    if (done) {
        list_defaults(&p);
        patch_elements(&p);
        add_statement(&p, geevo_graph());
        splices_take(&p.changes, (text_span){p.file.closing, p.file.closing}, &p.ending);
        splices_apply(&p.changes, economy->original, out);
    }
    out->failed |= p.label.failed || p.scratch.failed;
    text_free(&p.ending);
    text_free(&p.label);
    text_free(&p.scratch);
    free(p.defaults.items);
    arena_free(&p.memory);
    statements_free(&p.file);
    return done;
}
