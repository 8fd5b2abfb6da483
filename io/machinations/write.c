/* Writing a diagram back: its own bytes, with the numbers that have changed. */
#include "io/machinations/machinations.h"

#include "io/file/elements.h"
#include "io/machinations/canvas.h"
#include "io/machinations/rich_text.h"
#include "sim/base/number.h"
#include "sim/model/rules.h"

#include <math.h>
#include <string.h>

static const char *number_text_of(const geevo_economy *economy, geevo_element element) {
    return economy_text(economy, element,
                        element.part == GEEVO_NODE ? "value"
                                                   : rules_weight_datum(economy, element.index));
}

static bool says_the_same(const char *a, const char *b) {
    double x = 0;
    double y = 0;
    if (!a || !b)
        return a == b;
    if (number_read(a, &x) == NUMBER_READ && number_read(b, &y) == NUMBER_READ)
        return fabs(x - y) <= 1e-13 * fabs(x);
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (text_lower((unsigned char)*a) != text_lower((unsigned char)*b) || !*a)
            return !*a && !*b;
    }
}

/* A percentage stays one, as the sign is part of what the label means. */
static const char *spell(canvas *page, const cell *item, const char *text) {
    double number = 0;
    if (number_read(text, &number) != NUMBER_READ)
        return text;
    if (!economy_text(page->economy, item->made, "percent"))
        return canvas_keep(page, arena_text(&page->memory, number_exact(number).text));
    return canvas_keep(page,
                       arena_format(&page->memory, "%s%%", number_rounded(number * 100, 14).text));
}

/* Where the label's number stands in the markup, or would stand if it had one. */
static text_span locate(const plain_text *plain, const char *markup, text_span number) {
    if (number.start < number.end)
        return (text_span){plain->sources[number.start].start, plain->sources[number.end - 1].end};
    size_t at = strncmp(markup, "<span>", strlen("<span>")) == 0 ? strlen("<span>") : 0;
    at = number.start ? plain->sources[number.start - 1].end : at;
    return (text_span){at, at};
}

/* `expected` is what the attribute must say, and `span` the part of that to be replaced. */
static void patch_attribute(canvas *page, const cell *item, const char *attribute,
                            const char *expected, text_span span, const char *number,
                            splices *changes) {
    const char *markup = xml_get(item->element, attribute);
    markup = markup ? markup : "";
    const plain_text plain = rich_text_strip(markup, &page->memory);
    page->failed |= !plain.text;
    if (!plain.text || strcmp(plain.text, expected) != 0)
        return;
    const text_span old = locate(&plain, markup, span);
    const char *value =
        arena_format(&page->memory, "%.*s%s%s", (int)old.start, markup, number, markup + old.end);
    xml_set_attribute(changes, &page->document, item->element, attribute, canvas_keep(page, value));
}

/* A typed field lacks the signs that its type adds, as the % of a chance. */
static void patch_typed(canvas *page, const cell *item, const char *number, splices *changes) {
    const text_span stored = item->stored;
    const bool lacks_sign = item->number.end > stored.end;
    const char *field =
        arena_slice(&page->memory, item->text + stored.start, stored.end - stored.start);
    if (item->number.start < stored.start ||
        (lacks_sign && !text_same(item->text + stored.end, "%")))
        return;
    const text_span span = {item->number.start - stored.start,
                            (lacks_sign ? stored.end : item->number.end) - stored.start};
    if (lacks_sign)
        number = canvas_keep(page, arena_slice(&page->memory, number, strcspn(number, "%")));
    patch_attribute(page, item, item->attribute, canvas_keep(page, field), span, number, changes);
}

static void patch_cell(canvas *page, const cell *item, const char *wanted, splices *changes) {
    static const char *const copies[] = {"formula", "label", "value"};
    const char *number = spell(page, item, wanted);
    if (item->is_description)
        number = canvas_keep(page, arena_format(&page->memory, ": %s", number));
    if (item->is_typed)
        patch_typed(page, item, number, changes);
    else
        patch_attribute(page, item, item->attribute, item->text, item->number, number, changes);
    /* The editor keeps copies of a connection's formula, and shows those. */
    for (size_t i = 0; cell_is_connection(item) && *item->text && i < COUNT_OF(copies); i++)
        if (strcmp(copies[i], item->attribute) != 0)
            patch_attribute(page, item, copies[i], item->text, item->number, number, changes);
}

/* The reader leaves out an initial amount of 0. */
static const char *datum_text(const geevo_economy *economy, geevo_element element,
                              const char *name) {
    const char *text = economy_text(economy, element, name);
    return !text && text_same(name, "initial") ? "0" : text;
}

static void patch_pool(canvas *page, const cell *item, const geevo_economy *economy,
                       splices *changes) {
    const bool is_flash = xml_get(item->element, "symbol") != NULL;
    const char *const attributes[][2] = {{"initial", is_flash ? "startingResources" : "number"},
                                         {"capacity", "capacity"}};
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        const char *wanted = datum_text(economy, item->made, attributes[i][0]);
        if (wanted &&
            !says_the_same(wanted, datum_text(page->economy, item->made, attributes[i][0])))
            xml_set_attribute(changes, &page->document, item->element, attributes[i][1], wanted);
    }
}

static bool patch(const geevo_economy *economy, text_buffer *out) {
    canvas page = {.economy = geevo_economy_create(NULL)};
    splices changes = {0};
    const bool fits = page.economy && canvas_read(&page, economy->original) &&
                      elements_are_same_graph(economy, page.economy);
    for (size_t i = 0; fits && i < page.cells.count; i++) {
        const cell *item = &page.cells.items[i];
        if (item->made.part == GEEVO_NODE && item->kind == CELL_POOL)
            patch_pool(&page, item, economy, &changes);
        if (item->made.part == GEEVO_GRAPH ||
            (item->made.part == GEEVO_NODE && item->kind != CELL_PARAMETER))
            continue;
        const char *wanted = number_text_of(economy, item->made);
        if (wanted && !says_the_same(wanted, number_text_of(page.economy, item->made)))
            patch_cell(&page, item, wanted, &changes);
    }
    if (fits)
        xml_declare_utf8(&changes, &page.document);
    splices_apply(&changes, economy->original, out);
    out->failed |= page.failed || !page.economy;
    geevo_economy_destroy(page.economy);
    canvas_free(&page);
    return fits;
}

/* The first datum of `a` that `b` does not have alike. Presses are a matter of the run. */
static const char *first_difference(const geevo_economy *a, const geevo_economy *b,
                                    geevo_element element) {
    for (const datum *item = economy_view(a, element)->data; item; item = item->next)
        if (!text_same(item->name, "press") &&
            !says_the_same(datum_text(a, element, item->name), datum_text(b, element, item->name)))
            return item->name;
    return NULL;
}

static bool agree(const geevo_economy *economy, const geevo_economy *again, geevo_log *log) {
    for (size_t i = 0; i < elements_count(economy); i++) {
        const geevo_element element = elements_at(economy, i);
        const char *name = first_difference(economy, again, element);
        name = name ? name : first_difference(again, economy, element);
        if (name)
            return log_error(log, economy_location(economy, element, NULL),
                             "%s: the diagram cannot take this change of its %s; write a .graphml "
                             "file instead",
                             economy_title(economy, element).text, name);
    }
    return true;
}

bool machinations_write(const geevo_economy *economy, text_buffer *out, geevo_log *log) {
    text_buffer patched = {0};
    geevo_economy *again = geevo_economy_create(NULL);
    bool done = again && patch(economy, &patched) && !patched.failed &&
                machinations_read(again, text_of(&patched), NULL) &&
                elements_are_same_graph(economy, again);
    if (!again || patched.failed)
        done = log_no_memory(log);
    else if (!done)
        done = log_error(log, ((location){economy->file, 0}),
                         "only the numbers of a Machinations diagram can be changed; write a "
                         ".graphml file instead");
    done = done && agree(economy, again, log);
    if (done)
        text_add(out, text_of(&patched));
    geevo_economy_destroy(again);
    text_free(&patched);
    return done;
}
