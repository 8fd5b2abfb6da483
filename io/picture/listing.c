/* What the list holds. */
#include "io/picture/listing.h"

#include "io/file/elements.h"
#include "io/svg/figure.h"
#include "sim/base/path.h"
#include "sim/model/data_table.h"
#include "sim/model/sheets/expansion.h"

#include <string.h>

/* In bytes. */
enum { LONGEST_NAME = 40, LONGEST_VALUE = 44 };

void listing_add(listing *list, list_group group, bool changed) {
    const size_t place = list->counts[group]++;
    if (place < LISTING_MAX_IN_GROUP) {
        const char *name = text_of(&list->name);
        const size_t length = text_cut(name, LONGEST_NAME);
        const list_entry made = {
            arena_format(&list->memory, "%.*s%s", (int)length, name, name[length] ? "…" : ""),
            arena_text(&list->memory, text_of(&list->value)), changed};
        list->entries[group][place] = made;
        list->failed |= !made.name || !made.value || list->name.failed || list->value.failed;
    }
    text_clear(&list->name);
    text_clear(&list->value);
}

/* Of the whole words that start both, if a cut would otherwise hide where the two differ. */
static size_t common_length(const char *a, const char *b) {
    size_t words = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        words = a[i] == ' ' || a[i] == ',' ? i + 1 : words;
    return words > LONGEST_VALUE / 2 ? words : 0;
}

void listing_add_value(listing *list, const char *old, const char *now) {
    const size_t skipped = old ? common_length(old, now) : 0;
    text_add(&list->value, skipped ? "… " : "");
    if (old) {
        scene_shorten(&list->value, old + skipped, LONGEST_VALUE);
        text_add(&list->value, " → ");
    }
    scene_shorten(&list->value, now + skipped, LONGEST_VALUE);
}

static void add_named_value(listing *list, const scene *s, geevo_element node, node_kind kind) {
    const char *name = data_main_of(kind);
    const char *value = economy_text(s->economy, node, name);
    const bool changed = scene_has_changed(s, node, name, "?");
    const bool is_new = scene_is_new(s, node);
    text_add(&list->name, economy_label(s->economy, node.index));
    scene_add_count(s, node, &list->name);
    listing_add_value(list, changed ? scene_earlier_value(s, node, name, "?") : NULL,
                      value ? value : "?");
    text_add(&list->value, elements_flag(s->economy, node, "locked", false) ? " (locked)" : "");
    text_add(&list->value, is_new ? " (new)" : "");
    const list_group own = kind == KIND_TABLE ? GROUP_TABLES : GROUP_PARAMETERS;
    listing_add(list, changed || is_new ? GROUP_CHANGED : own, changed || is_new);
}

/* A picture gets passed on, so it names no folder. */
static void add_file(listing *list, const geevo_economy *template, geevo_element sheet) {
    const char *file = economy_text(template, sheet, "file");
    listing_add_value(list, NULL, file ? path_base(file) : "?");
    static const char *const parts[] = {"tab", "at"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (economy_text(template, sheet, parts[i])) {
            text_add(&list->value, " › ");
            listing_add_value(list, NULL, economy_text(template, sheet, parts[i]));
        }
}

/* `rows` is NULL if it has not been read. */
static void add_sheet(listing *list, const geevo_economy *template, geevo_element sheet,
                      const data_sheet *rows) {
    text_add(&list->name, economy_label(template, sheet.index));
    add_file(list, template, sheet);
    if (rows)
        text_format(&list->value, ", %s", figure_count((double)rows->row_count, "row").text);
    if (economy_text(template, sheet, "draw")) {
        text_add(&list->value, "; a run draws one by ");
        listing_add_value(list, NULL, economy_text(template, sheet, "draw"));
    }
    listing_add(list, GROUP_SHEETS, false);
}

void listing_fill(listing *list, const scene *s) {
    const expansion *made = s->expanded ? s->expanded->expansion : NULL;
    for (size_t i = 0; made && i < made->sheet_count; i++)
        add_sheet(list, made->template, geevo_node(made->sheets[i].node), made->sheets[i].rows);
    for (size_t i = 0; i < s->economy->nodes.count; i++) {
        const node_kind kind = scene_is_listed(s, i) ? elements_kind(s->economy, i) : KIND_UNKNOWN;
        if (kind == KIND_PARAMETER || kind == KIND_TABLE)
            add_named_value(list, s, geevo_node(i), kind);
        else if (kind == KIND_SHEET && !made)
            add_sheet(list, s->economy, geevo_node(i), NULL);
    }
    if (s->expanded_before)
        listing_add_changed_cells(list, s->expanded_before, s->expanded);
}

void listing_free(listing *list) {
    text_free(&list->name);
    text_free(&list->value);
    arena_free(&list->memory);
}
