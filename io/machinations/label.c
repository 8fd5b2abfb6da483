/* The labels of connections. */
#include "io/machinations/canvas.h"

#include "io/file/ascii.h"
#include "sim/base/number.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

/* What is left to read of a label. */
typedef struct label {
    canvas *page;
    cell *item;
    const char *start, *end;
} label;

/* Each `?` of a formula has a colon of its own; a name ends at the last of those before them. */
const char *label_body(const char *text) {
    size_t colons = 0;
    size_t choices = 0;
    for (const char *at = text; *at; at++) {
        colons += *at == ':';
        choices += *at == '?' && at[1] != ':';
    }
    for (; colons > choices; colons--)
        text = strchr(text, ':') + 1;
    return text + strspn(text, " ");
}

void cell_read_name(canvas *page, cell *item) {
    size_t length = (size_t)(label_body(item->text) - item->text);
    while (length && strchr(" :", item->text[length - 1]))
        length--;
    if (length && !*item->caption)
        item->caption = canvas_keep(page, arena_slice(&page->memory, item->text, length));
}

static label between(const label *whole, const char *start, const char *end) {
    while (start < end && *start == ' ')
        start++;
    while (start < end && end[-1] == ' ')
        end--;
    return (label){whole->page, whole->item, start, end};
}

static size_t length_of(const label *part) {
    return (size_t)(part->end - part->start);
}

static const char *copy_of(const label *part) {
    return canvas_keep(part->page, arena_slice(&part->page->memory, part->start, length_of(part)));
}

static const char *find(const label *part, char sign) {
    return memchr(part->start, sign, length_of(part));
}

static bool take(label *part, const char *sign) {
    const size_t length = strlen(sign);
    if (length > length_of(part) || !ascii_starts(part->start, sign))
        return false;
    *part = between(part, part->start + length, part->end);
    return true;
}

static bool is_exactly(label part, const char *sign) {
    return take(&part, sign) && !length_of(&part);
}

/* Whether it is one number without a sign, and then `suffix`. */
static bool is_number(const label *part, const char *suffix) {
    double number = 0;
    const char *text = copy_of(part);
    const size_t length = number_scan(text, &number);
    return length && strcmp(text + length, suffix) == 0;
}

/* In "1/10%" the sign is that of the whole fraction. */
static const char *spell_out(const label *part) {
    const char *stroke = find(part, '/');
    const label under = between(part, stroke ? stroke + 1 : part->end, part->end);
    if (!is_number(&under, "%"))
        return copy_of(part);
    return canvas_keep(part->page, arena_format(&part->page->memory, "%.*s * 1%%",
                                                (int)length_of(part) - 1, part->start));
}

static void set_formula(const label *part, const char *name, const char *usual) {
    canvas *page = part->page;
    mathjs_job job = {.symbols = &page->symbols};
    if (!length_of(part))
        return;
    if (mathjs_translate(&job, spell_out(part)))
        cell_set(part->item, name,
                 canvas_keep(page, arena_text(&page->memory, text_of(&job.result))), usual);
    else
        canvas_refuse(page, part->item, "%s", text_of(&job.fault));
    mathjs_free(&job);
}

static void set_weight(const label *part) {
    cell *item = part->item;
    item->number =
        (text_span){(size_t)(part->start - item->text), (size_t)(part->end - item->text)};
    if (is_exactly(*part, "all") || is_exactly(*part, "else"))
        cell_set(item, "weight", is_exactly(*part, "all") ? "all" : "else", NULL);
    else
        set_formula(part, "weight", NULL);
    if (find(part, '%'))
        cell_set(item, "percent", "true", NULL);
}

/* "2..5", or "2-5" as it was once written. */
static bool read_range(const label *whole) {
    const char *text = copy_of(whole);
    const char *dots = strstr(text, "..");
    const size_t first = dots ? (size_t)(dots - text) : strspn(text, DIGITS);
    if (!dots && (!first || text[first] != '-'))
        return false;
    const label low = between(whole, whole->start, whole->start + first);
    const label high = between(whole, whole->start + first + (dots ? 2 : 1), whole->end);
    if (!dots && !is_number(&high, ""))
        return false;
    cell_set(whole->item, "test", "..", NULL);
    set_weight(&low);
    cell_set(whole->item, "up_to", copy_of(&high), NULL);
    if (!length_of(&low))
        canvas_refuse(whole->page, whole->item, "the range has no lower end");
    return true;
}

static bool read_test(label part) {
    static const char *const signs[][2] = {{"==", "=="}, {"!=", "!="}, {"<=", "<="}, {">=", ">="},
                                           {"<", "<"},   {">", ">"},   {"=", "=="}};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (take(&part, signs[i][0])) {
            cell_set(part.item, "test", signs[i][1], NULL);
            set_weight(&part);
            if (!length_of(&part))
                canvas_refuse(part.page, part.item, "the condition has no number");
            return true;
        }
    return read_range(&part);
}

/* "3*50%" is three tries. The Flash program takes any whole factor so. */
static void read_multiplier(label *part) {
    const char *star = find(part, '*');
    if (!star)
        return;
    const label count = between(part, part->start, star);
    const label rest = between(part, star + 1, part->end);
    if (length_of(&count) && strspn(count.start, DIGITS) == length_of(&count) &&
        (is_number(&rest, "%") || (part->page->is_flash && is_number(&rest, "")))) {
        cell_set(part->item, "repeat", copy_of(&count), "1");
        *part = rest;
    }
}

static void read_rate(label part) {
    cell *item = part.item;
    const char *bar = find(&part, '|');
    bar = !bar && part.page->is_flash ? find(&part, '/') : bar;
    const char *field = canvas_text(part.page, item->element, "interval");
    const label every =
        bar ? between(&part, bar + 1, part.end) : between(&part, field, strchr(field, '\0'));
    set_formula(&every, "every", "1");
    part = between(&part, part.start, bar ? bar : part.end);
    if (part.page->is_flash && take(&part, "draw"))
        cell_set(item, "shuffle", "true", NULL);
    read_multiplier(&part);
    set_weight(&part);
}

static void read_modifier(label part) {
    label size = part;
    const bool subtracts = take(&size, "-");
    if (!subtracts)
        take(&size, "+");
    /* In a sum the sign is the first term's alone. */
    const bool is_sum = find(&size, '+') || find(&size, '-');
    part = is_sum ? part : size;
    cell_set(part.item, "effect", subtracts && !is_sum ? "subtract" : "add", NULL);
    const bool is_onto_edge = cell_is_connection(part.item->target);
    if (is_onto_edge && length_of(&part) && strchr("im", part.end[-1])) {
        cell_set(part.item, "affects", part.end[-1] == 'i' ? "every" : "repeat", NULL);
        part = between(&part, part.start, part.end - 1);
    }
    set_weight(&part);
}

static void read_state(label part) {
    static const char *const signs[][2] = {
        {"*", "trigger"}, {"!", "reverse_trigger"}, {"=", "overwrite"}};
    cell *item = part.item;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (is_exactly(part, signs[i][0])) {
            cell_set(item, "effect", signs[i][1], NULL);
            return;
        }
    if (item->target->kind == CELL_REGISTER && length_of(&part) &&
        mathjs_name_length(part.start) == length_of(&part)) {
        cell_set(item, "effect", "input", NULL);
        cell_set(item, "variable", copy_of(&part), NULL);
    } else if (item->origin->kind == CELL_GATE) {
        cell_set(item, "effect", "pick", NULL);
        if (!read_test(part))
            set_weight(&part);
    } else if (read_test(part)) {
        cell_set(item, "effect", "activate", NULL);
    } else {
        read_modifier(part);
    }
}

void cell_read_label(canvas *page, cell *item) {
    const label whole = {page, item, label_body(item->text), strchr(item->text, '\0')};
    cell_read_name(page, item);
    if (item->kind == CELL_STATE)
        read_state(whole);
    else if (item->origin->kind != CELL_GATE || !read_test(whole))
        read_rate(whole);
}
