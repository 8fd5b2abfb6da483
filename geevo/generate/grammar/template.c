#include "geevo/generate/grammar/template.h"

#include "sim/base/number.h"

#include <string.h>

enum { MAX_RANGE_VALUES = 1000000, MAX_DECIMALS = 6 };

typedef struct splitter {
    const template_reader *in;
    const piece **tail;
} splitter;

bool template_is_prose(const pattern_datum *written) {
    return text_same(written->name, "label") || text_same(written->name, "description");
}

static bool add_piece(splitter *split, piece_kind kind, const char *text, size_t length,
                      size_t index) {
    arena *memory = &split->in->rules->memory;
    piece *added = arena_take(memory, 1, sizeof *added);
    const char *kept = arena_slice(memory, text, length);
    if (!added || !kept)
        return log_no_memory(split->in->file->log);
    *added = (piece){NULL, kind, kept, index};
    *split->tail = added;
    split->tail = &added->next;
    return true;
}

/* Moves past a plain number, and raises `decimals` to those that it is written with. */
static bool scan_number(const char **at, double *value, size_t *decimals) {
    const char *start = *at + strspn(*at, " ");
    const char *digits = start + (*start == '-');
    size_t length = strspn(digits, "0123456789");
    const size_t fraction = digits[length] == '.' ? strspn(digits + length + 1, "0123456789") : 0;
    char plain[32] = "";
    length += fraction ? 1 + fraction : 0;
    if (length == 0 || length > 15 || fraction > MAX_DECIMALS)
        return false;
    (void)number_scan(memcpy(plain, digits, length), value);
    *value = *start == '-' ? -*value : *value;
    *decimals = fraction > *decimals ? fraction : *decimals;
    *at = digits + length + strspn(digits + length, " ");
    return true;
}

/* "2..6" or "10..50:5". Without a step, it goes by the last decimal place that is written. */
static bool scan_range(const char *text, number_range *range, double *max) {
    size_t decimals = 0;
    if (!scan_number(&text, &range->min, &decimals) || strncmp(text, "..", 2) != 0)
        return false;
    text += 2;
    if (!scan_number(&text, max, &decimals))
        return false;
    range->step = pow(10, -(double)decimals);
    if (*text == ':' && (text++, !scan_number(&text, &range->step, &decimals)))
        return false;
    range->is_whole = decimals == 0;
    return !*text;
}

static bool add_range(splitter *split, const char *text) {
    const template_reader *in = split->in;
    number_range range = {0};
    double max = 0;
    if (!scan_range(text, &range, &max))
        return json_fault(in->file, in->where,
                          "'%.100s' is no range; write such as 2..6, 0.1..0.5 or 10..50:5", text);
    if (max < range.min || !(range.step > 0))
        return json_fault(in->file, in->where,
                          "the range '%.100s' is empty; write the lower end first, and a step "
                          "above 0",
                          text);
    const double count = floor((max - range.min) / range.step + 1e-6) + 1;
    if (count > MAX_RANGE_VALUES)
        return json_fault(in->file, in->where,
                          "the range '%.100s' has more than %d values, which is the limit; give it "
                          "a step, as in 10..50:5",
                          text, MAX_RANGE_VALUES);
    pattern *right = in->right;
    if (right->range_count == GRAMMAR_MAX_RANGES)
        return json_fault(in->file, in->where,
                          "this side has more than %d ranges, which is the limit; split the rule",
                          GRAMMAR_MAX_RANGES);
    if (!right->ranges)
        right->ranges = arena_take(&in->rules->memory, GRAMMAR_MAX_RANGES, sizeof range);
    if (!right->ranges)
        return log_no_memory(in->file->log);
    range.count = (size_t)count;
    right->ranges[right->range_count] = range;
    return add_piece(split, PIECE_RANGE, "", 0, right->range_count++);
}

static bool add_node(splitter *split, const char *name) {
    const template_reader *in = split->in;
    const size_t node = pattern_find_node(in->right, name);
    if (node == GEEVO_NONE)
        return json_fault(in->file, in->where,
                          "{@%.100s} names none of this side's \"nodes\"; add it there", name);
    return add_piece(split, PIECE_NODE, name, strlen(name), node);
}

static bool add_word(splitter *split, const char *name) {
    const template_reader *in = split->in;
    grammar *rules = in->rules;
    size_t list = 0;
    while (list < rules->lists.count && !text_same(rules->lists.items[list].name, name))
        list++;
    if (!json_is_name(name))
        return json_fault(in->file, in->where,
                          "braces must hold n, a range, a word list or @ and a node");
    if (list == GRAMMAR_MAX_LISTS)
        return json_fault(in->file, in->where, "more than %d word lists, which is the limit",
                          GRAMMAR_MAX_LISTS);
    if (list == rules->lists.count &&
        !LIST_PUSH(rules->lists,
                   (word_list){.name = name, .line = json_file_locate(in->file, in->where).line}))
        return log_no_memory(in->file->log);
    return add_piece(split, PIECE_WORD, "", 0, list);
}

static bool add_blank(splitter *split, const char *start, size_t length) {
    const char *blank = text_trimmed(&split->in->rules->memory, start, length);
    if (!blank)
        return log_no_memory(split->in->file->log);
    if (strcmp(blank, "n") == 0)
        return add_piece(split, PIECE_USE, "", 0, 0);
    if (*blank == '@')
        return add_node(split, blank + 1);
    const bool is_numeric = strstr(blank, "..") || (*blank >= '0' && *blank <= '9');
    return is_numeric ? add_range(split, blank) : add_word(split, blank);
}

static bool split_at_braces(splitter *split, const char *text) {
    for (const char *open = strchr(text, '{'); open; open = strchr(text, '{')) {
        const bool is_literal = open[1] == '{';
        const char *close = is_literal ? open + 1 : strchr(open, '}');
        if (!close)
            return json_fault(split->in->file, split->in->where,
                              "a { is not closed; write {{ for the sign itself");
        if (!add_piece(split, PIECE_TEXT, text, (size_t)(open - text) + is_literal, 0) ||
            (!is_literal && !add_blank(split, open + 1, (size_t)(close - open) - 1)))
            return false;
        text = close + 1;
    }
    return add_piece(split, PIECE_TEXT, text, strlen(text), 0);
}

/* In version 1 all other braces are text. */
static bool split_at_uses(splitter *split, const char *text) {
    for (const char *mark = strstr(text, "{n}"); mark; mark = strstr(text, "{n}")) {
        if (!add_piece(split, PIECE_TEXT, text, (size_t)(mark - text), 0) ||
            !add_piece(split, PIECE_USE, "", 0, 0))
            return false;
        text = mark + strlen("{n}");
    }
    return add_piece(split, PIECE_TEXT, text, strlen(text), 0);
}

bool template_read(const template_reader *in, const char *text, pattern_datum *out) {
    splitter split = {in, &out->pieces};
    if (in->rules->version == 1)
        return split_at_uses(&split, text);
    const bool is_bare_range =
        !template_is_prose(out) && strstr(text, "..") && !text[strspn(text, "0123456789.:- ")];
    return is_bare_range ? add_range(&split, text) : split_at_braces(&split, text);
}
