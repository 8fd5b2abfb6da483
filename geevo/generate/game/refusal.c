#include "geevo/generate/game/refusal.h"

#include "sim/base/number.h"

static const char *first_message(const geevo_log *log, geevo_severity severity, size_t skipped) {
    for (size_t i = 0; i < geevo_log_count(log); i++)
        if (geevo_log_message(log, i)->severity == severity && skipped-- == 0)
            return geevo_log_message(log, i)->text;
    return "";
}

static void add_missed_shape(const breeder *parents, const individual *one, text_buffer *out) {
    job *work = parents->work;
    rng aside = work->rng;
    double gap = 0;
    if (!shape_measure(&work->shapes, &one->graph, &aside, &gap) || !work->shapes.missed) {
        text_add(out, "misses its shape");
        return;
    }
    text_format(out, "has %s %s, and not ", work->shapes.missed->name,
                number_rounded(work->shapes.missed_value, 4).text);
    shape_describe(work->shapes.missed, out);
}

static void add_miss(const breeder *parents, const individual *one, size_t which,
                     text_buffer *out) {
    const game_brief *brief = parents->brief;
    const trial *tried = &one->tried;
    if (which == TRAIT_SKILL && isnan(one->traits[which])) {
        text_add(out, "gives random play no score");
    } else if (which < TRAIT_COUNT) {
        const bool is_near = trait_miss(brief->wanted[which], one->traits[which], 0) == 0;
        text_format(out, "has %s %s, %s ", TRAIT_NAMES[which],
                    number_rounded(one->traits[which], 3).text,
                    is_near ? "too near the limit to be surely" : "and not");
        trait_describe(brief->wanted[which], out);
        text_add(out, is_near && !tried->is_proven ? " while its best play is not proven" : "");
    } else if (which == DEMAND_SHAPE) {
        add_missed_shape(parents, one, out);
    } else if (which == DEMAND_RUNS) {
        text_format(out, "does not run: %s", first_message(tried->log, GEEVO_ERROR, 0));
    } else if (which == DEMAND_NO_WARNING) {
        text_format(out, "gets a warning: %s",
                    first_message(tried->log, GEEVO_WARNING, brief->trials.excused_warnings));
    } else if (which == DEMAND_GOALS) {
        text_format(out, "misses the goal '%.200s'",
                    brief->goals.goals.items[tried->missed_goal].text);
    } else {
        text_add(out, which == DEMAND_LIVE          ? "has a node that best play leaves idle"
                      : which == DEMAND_OLD_OPTIONS ? "puts an old option out of use"
                                                    : "falls short of the fitness function");
    }
}

void refusal_note(refusal *nearest, const breeder *parents, const individual *one) {
    text_buffer *out = &nearest->lacks;
    const char *joint = "the nearest ";
    nearest->trials += one->tried.economy != NULL;
    if (one->shortfall == 0 || (out->length && one->shortfall >= nearest->shortfall))
        return;
    nearest->shortfall = one->shortfall;
    text_clear(out);
    for (size_t which = 0; which < DEMAND_COUNT; which++)
        if (one->misses[which] > 0) {
            text_add(out, joint);
            add_miss(parents, one, which, out);
            joint = "; it ";
        }
}

static void add_wrong_size(const breeder *parents, text_buffer *out) {
    const game_brief *brief = parents->brief;
    const geevo_range size = brief->size;
    const size_t start = brief->rules->start.node_count;
    text_format(out, "the grammar %s nothing with ", brief->base.graph ? "added" : "made");
    trait_describe((trait_range){(double)size.min, (double)size.max}, out);
    text_format(out, " node%s", plural((double)size.max));
    if (parents->most_nodes && parents->most_nodes < size.min)
        text_format(out, "; the most was %zu", parents->most_nodes);
    else if (brief->base.graph)
        text_add(out, " to this economy; allow more, or try another game");
    else if (start > size.max)
        text_format(out, "; its start alone has %zu", start);
    else
        text_add(out, "; allow a wider range");
}

static void add_stillbirths(const breeder *parents, const geevo_log *log, text_buffer *out) {
    const size_t *births = parents->births;
    if (births[BIRTH_DUPLICATE])
        text_add(out, "the grammar gives no other wiring of this size; allow more nodes");
    else if (births[BIRTH_UNCONSTRAINED])
        text_add(out, "all that the grammar gives breaks the constraints");
    else if (births[BIRTH_UNATTACHED] && parents->brief->options->attach_count)
        text_format(out, "no rules join just the nodes of %s; name others, or allow more nodes",
                    log_option(log, "attach").text);
    else if (births[BIRTH_UNATTACHED])
        text_add(out, "all that the grammar adds would change what the old nodes do");
    else if (births[BIRTH_UNFINISHED])
        text_add(out, "a symbol is always left that no rule matches");
    else
        add_wrong_size(parents, out);
}

void refusal_explain(const refusal *nearest, const breeder *parents, geevo_log *log) {
    const archive *population = parents->population;
    const size_t trials = nearest->trials;
    text_buffer text = {0};
    text_format(&text, "found no %sgame", population->given.count ? "further " : "");
    if (trials)
        text_format(&text, " in %zu trial%s", trials, plural((double)trials));
    text_add(&text, ": ");
    if (nearest->lacks.length) {
        text_add(&text, text_of(&nearest->lacks));
        text_format(&text, "; ask for less, or raise %s", log_option(log, "effort").text);
    } else {
        add_stillbirths(parents, log, &text);
    }
    log_add(log, GEEVO_ERROR, NOWHERE, "%s", text_of(&text));
    text_free(&text);
}
