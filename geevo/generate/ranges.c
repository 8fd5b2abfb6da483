#include "geevo/generate/ranges.h"

#include "sim/base/log.h"
#include "sim/base/number.h"
#include "sim/base/text.h"
#include "sim/model/economy.h"

#include <math.h>
#include <stdlib.h>

typedef struct reader {
    option_name option; /* whose value is being read */
    range_lists *lists;
    geevo_log *log;
} reader;

typedef struct span {
    double min, max;
} span;

/* A blank end of an open range keeps its value. */
static bool read_end(const reader *in, const char *whole, const char *text, bool may_be_blank,
                     double *value) {
    const char *trimmed = text;
    if (!text)
        return log_no_memory(in->log);
    if (may_be_blank && text_trim(&trimmed) == 0)
        return true;
    const number_reading reading = number_read(text, value);
    if (reading == NUMBER_TOO_LARGE || (reading == NUMBER_READ && *value > ECONOMY_MAX_NODES))
        return log_error(in->log, NOWHERE, "%s %s is too large; the limit is %d", in->option.text,
                         whole, ECONOMY_MAX_NODES);
    if (reading == NUMBER_READ && *value < 0)
        return log_error(in->log, NOWHERE, "%s %s is negative; a count is 0 or more",
                         in->option.text, whole);
    if (reading != NUMBER_READ || *value != floor(*value) || strchr(text, '%'))
        return log_error(in->log, NOWHERE,
                         "%s takes a whole number or a range such as 3..6, not '%s'",
                         in->option.text, whole);
    return true;
}

static bool read_span(const reader *in, const char *text, bool open, span *range) {
    const char *dots = strstr(text, "..");
    const char *low = dots ? arena_slice(&in->lists->memory, text, (size_t)(dots - text)) : text;
    *range = (span){0, INFINITY};
    if (dots && dots[2] == '.')
        dots++;
    if (!read_end(in, text, low, open && dots, &range->min) ||
        !read_end(in, text, dots ? dots + 2 : text, open && dots, &range->max))
        return false;
    return range->min <= range->max ||
           log_error(in->log, NOWHERE, "%s %s is an empty range; write the lower end first",
                     in->option.text, text);
}

static bool add_count(const reader *in, const char *kind, const char *text) {
    span range;
    if (!read_span(in, text, false, &range))
        return false;
    const geevo_kind_count count = {kind, {(size_t)range.min, (size_t)range.max}};
    return (kind && LIST_PUSH(in->lists->counts, count)) || log_no_memory(in->log);
}

static bool read_types(const reader *in, const char *text) {
    for (;; text++) {
        /* A comma before the sign is part of the name. */
        const size_t sign = strcspn(text, "=");
        const size_t length = sign + strcspn(text + sign, ",");
        char *item = arena_slice(&in->lists->memory, text, length);
        char *equals = item ? strrchr(item, '=') : NULL;
        if (!equals)
            return log_error(in->log, NOWHERE, "%s takes NAME=N, such as U=2 or U=2..4, not '%.*s'",
                             in->option.text, (int)length, text);
        *equals = '\0';
        if (!add_count(in, item, equals + 1))
            return false;
        text += length;
        if (!*text)
            return true;
    }
}

static bool read_total(const reader *in, const char *text, geevo_range *nodes) {
    span total;
    if (!read_span(in, text, false, &total))
        return false;
    *nodes = (geevo_range){(size_t)total.min, (size_t)total.max};
    return total.max > 0 || log_error(in->log, NOWHERE, "%s must be at least 1", in->option.text);
}

static bool add_shape(const reader *in, const char *name, const char *text) {
    span range;
    return read_span(in, text, true, &range) &&
           (LIST_PUSH(in->lists->shapes, (geevo_shape){name, range.min, range.max, NULL, NULL}) ||
            log_no_memory(in->log));
}

static bool read_trait_end(const reader *in, const char *whole, const char *text, double *value) {
    const char *trimmed = text;
    if (!text)
        return log_no_memory(in->log);
    return text_trim(&trimmed) == 0 || (number_read(text, value) == NUMBER_READ && *value >= 0) ||
           log_error(in->log, NOWHERE,
                     "%s takes a name and a range of numbers from 0, such as skill=1.5.. or "
                     "luck=5%%..20%%, not '%s'",
                     in->option.text, whole);
}

static bool add_trait(const reader *in, const char *text) {
    arena *memory = &in->lists->memory;
    const char *sign = strchr(text, '=');
    const char *value = sign && sign[1 + strspn(sign + 1, " ")] ? sign + 1 : "?";
    const char *dots = strstr(value, "..");
    geevo_shape asked = {arena_slice(memory, text, strcspn(text, "=")), 0, INFINITY, NULL, NULL};
    if (!read_trait_end(in, text, dots ? arena_slice(memory, value, (size_t)(dots - value)) : value,
                        &asked.min) ||
        !read_trait_end(in, text, dots ? dots + 2 : value, &asked.max))
        return false;
    if (asked.min > asked.max)
        return log_error(in->log, NOWHERE, "%s %s is an empty range; write the lower end first",
                         in->option.text, text);
    return (asked.name && LIST_PUSH(in->lists->traits, asked)) || log_no_memory(in->log);
}

static bool read_range(const char *text, geevo_range *nodes, range_lists *lists, geevo_log *log) {
    static const struct {
        const char *option, *kind;
    } KINDS[] = {{"sources", "source"},         {"gates", "gate"},           {"pools", "pool"},
                 {"fixed-pools", "fixed_pool"}, {"converters", "converter"}, {"drains", "drain"}};
    static const char *const SHAPES[] = {"loops", "depth", "contested"};
    const char *sign = strchr(text, '=');
    const char *name = sign ? arena_slice(&lists->memory, text, (size_t)(sign - text)) : "";
    if (!name)
        return log_no_memory(log);
    const reader in = {log_option(log, name), lists, log};
    for (size_t i = 0; sign && i < COUNT_OF(KINDS); i++)
        if (strcmp(name, KINDS[i].option) == 0)
            return add_count(&in, KINDS[i].kind, sign + 1);
    for (size_t i = 0; sign && i < COUNT_OF(SHAPES); i++)
        if (strcmp(name, SHAPES[i]) == 0)
            return add_shape(&in, SHAPES[i], sign + 1);
    if (sign && strcmp(name, "type") == 0)
        return read_types(&in, sign + 1);
    if (sign && strcmp(name, "trait") == 0)
        return add_trait(&in, sign + 1);
    if (sign && strcmp(name, "nodes") == 0)
        return read_total(&in, sign + 1, nodes);
    return log_error(log, NOWHERE,
                     "'%s' is no count or shape; write such as nodes=5..20, pools=3, type=U=2 or "
                     "loops=1..",
                     text);
}

bool ranges_read(geevo_generate_options *options, range_lists *lists, geevo_log *log) {
    for (size_t i = 0; i < options->range_count; i++)
        if (!read_range(options->ranges[i], &options->nodes, lists, log))
            return false;
    for (size_t i = 0; i < options->kind_count; i++)
        if (!LIST_PUSH(lists->counts, options->kinds[i]))
            return log_no_memory(log);
    for (size_t i = 0; i < options->shape_count; i++)
        if (!LIST_PUSH(lists->shapes, options->shapes[i]))
            return log_no_memory(log);
    options->kinds = lists->counts.items;
    options->kind_count = lists->counts.count;
    options->shapes = lists->shapes.items;
    options->shape_count = lists->shapes.count;
    return true;
}

void range_lists_free(range_lists *lists) {
    free(lists->counts.items);
    free(lists->shapes.items);
    free(lists->traits.items);
    arena_free(&lists->memory);
}
