#include "geevo/generate/game/traits.h"

#include "sim/base/log.h"
#include "sim/base/number.h"

/* What any miss costs, so that a search prefers one demand that is met to two that nearly are. */
#define MIN_MISS 0.05

const char *const TRAIT_NAMES[TRAIT_COUNT] = {"score",    "skill",   "luck",  "uses",  "spill",
                                              "exploits", "options", "depth", "loops", "strength"};

static void set_defaults(const geevo_generate_options *options, trait_range *ranges) {
    for (trait which = 0; which < TRAIT_COUNT; which++)
        ranges[which] = (trait_range){-INFINITY, INFINITY};
    /* Beyond the upper end, a beginner is more locked out than outplayed. */
    ranges[TRAIT_SKILL] = (trait_range){1.15, 10};
    ranges[TRAIT_USES].min = 0.5;
    ranges[TRAIT_SPILL].max = 0.15;
    ranges[TRAIT_EXPLOITS] = (trait_range){0, 0};
    ranges[TRAIT_OPTIONS].min = options->extend ? 1 : 2;
    if (options->extend && options->nodes.max == 0)
        ranges[TRAIT_OPTIONS].max = 1;
    if (options->extend && options->goal_count == 0)
        ranges[TRAIT_STRENGTH] = (trait_range){1.01, 1.15};
    if (options->rival)
        ranges[TRAIT_STRENGTH] = (trait_range){1 - options->tolerance, 1 + options->tolerance};
}

static bool refuse_name(const char *name, geevo_log *log) {
    text_buffer known = {0};
    for (trait which = 0; which < TRAIT_COUNT; which++)
        text_format(&known, "%s%s",
                    which == 0                ? ""
                    : which + 1 < TRAIT_COUNT ? ", "
                                              : " and ",
                    TRAIT_NAMES[which]);
    (void)log_error(log, NOWHERE, "no trait is called '%.100s'; there are %s", name,
                    text_of(&known));
    text_free(&known);
    return false;
}

bool traits_settle(const geevo_generate_options *options, const geevo_shape *asked, size_t count,
                   trait_range ranges[TRAIT_COUNT], geevo_log *log) {
    set_defaults(options, ranges);
    for (size_t i = 0; i < count; i++) {
        const geevo_shape *at = &asked[i];
        trait which = 0;
        while (which < TRAIT_COUNT && !text_is_word(at->name, TRAIT_NAMES[which]))
            which++;
        if (which == TRAIT_COUNT)
            return refuse_name(at->name, log);
        if (which == TRAIT_STRENGTH && !options->extend && !options->rival)
            return log_error(log, NOWHERE, "strength is measured against %s or %s; give one",
                             log_option(log, "extend").text, log_option(log, "rival").text);
        const bool is_count = which >= TRAIT_EXPLOITS && which <= TRAIT_LOOPS;
        const double room = at->min == at->max && !is_count ? options->tolerance * at->min : 0;
        ranges[which] = (trait_range){at->min - room, at->max + room};
    }
    return true;
}

double trait_miss(trait_range wanted, double value, double margin) {
    if (wanted.min <= 0 && isinf(wanted.max))
        return 0;
    if (isnan(value))
        return 1;
    const double below = wanted.min > 0 ? wanted.min - (value - margin) : 0;
    const double above = value + margin - wanted.max;
    if (below <= 0 && above <= 0)
        return 0;
    return MIN_MISS + (below > above ? fmin(below / wanted.min, 1)
                                     : above / (value + margin + (wanted.max > 0 ? 0 : 1)));
}

void trait_describe(trait_range wanted, text_buffer *out) {
    const number_text min = number_rounded(wanted.min, 6);
    const number_text max = number_rounded(wanted.max, 6);
    if (wanted.min == wanted.max)
        text_add(out, min.text);
    else if (isinf(wanted.max))
        text_format(out, "at least %s", min.text);
    else if (wanted.min <= 0)
        text_format(out, "at most %s", max.text);
    else
        text_format(out, "%s to %s", min.text, max.text);
}
