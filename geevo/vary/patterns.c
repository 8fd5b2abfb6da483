#include "geevo/vary/patterns.h"

#include "sim/base/number.h"
#include "sim/model/sheets/lookup.h"

#include <stdlib.h>
#include <string.h>

typedef struct expanding {
    const geevo_scenario *scenario;
    pattern_use use;
    const bool *locked;
    bool *is_taken; /* per knob */
    LIST(const char *) texts;
    size_t without_room;
    const char *first_without_room;
    arena *memory;
    geevo_log *log;
} expanding;

typedef struct pattern {
    const char *text, *name;
    const char *range; /* from its '=' on, or "" */
    double spread;     /* of a range such as ±25% or ±3; else NaN */
    bool is_share;
    const char *increment; /* of such a range, from its ':' on, or "" */
} pattern;

static bool read_spread(const expanding *job, pattern *read) {
    const char *range = read->range + (*read->range != '\0');
    range += strspn(range, " ");
    const char *size = text_after(range, "±");
    size = size ? size : text_after(range, "+-");
    size = size ? size : text_after(range, "+/-");
    if (!size)
        return true;
    read->increment = size + strcspn(size, ":");
    size = arena_slice(job->memory, size, (size_t)(read->increment - size));
    if (!size)
        return log_no_memory(job->log);
    read->is_share = strchr(size, '%') != NULL;
    return (number_read(size, &read->spread) == NUMBER_READ && read->spread > 0) ||
           log_error(job->log, NOWHERE, "in '%s', write how far it may move, as in ±25%% or +-3",
                     read->text);
}

static bool read_pattern(const expanding *job, const char *text, pattern *read) {
    const char *sign = job->use == PATTERN_TO_LOCK ? NULL : strrchr(text, '=');
    *read = (pattern){text, .range = sign && !strchr(sign, '"') ? sign : strchr(text, '\0'),
                      .spread = NAN, .increment = ""};
    read->name = text_trimmed(job->memory, text, (size_t)(read->range - text));
    return read->name ? read_spread(job, read) : log_no_memory(job->log);
}

/* fnmatch would take the brackets of cost[*] for a set of letters. */
static bool matches(const char *wanted, const char *name) {
    const char *after_star = NULL;
    const char *resume = NULL;
    while (*name) {
        const char *next = wanted;
        const char *rest = name;
        if (*wanted == '*') {
            after_star = ++wanted;
            resume = name;
        } else if (text_lower(text_next(&rest)) == (*wanted ? text_lower(text_next(&next)) : 0)) {
            wanted = next;
            name = rest;
        } else if (after_star) {
            (void)text_next(&resume);
            wanted = after_star;
            name = resume;
        } else {
            return false;
        }
    }
    return !wanted[strspn(wanted, "*")];
}

/* A name with a point in it is taken to start with an economy's or a sheet's, which a `*` does not
 * reach into otherwise: a* is not every knob of the archer. */
static bool matches_in(const scenario_member *member, const char *wanted, const char *name) {
    text_buffer full = {0};
    text_format(&full, "%s.%s", member->name, name);
    const bool found =
        matches(wanted, name) || (strchr(wanted, '.') && matches(wanted, text_of(&full)));
    text_free(&full);
    return found;
}

/* As cost[farm], buildings.cost[farm], and where the column is looked up, cost(3). */
static bool matches_cell(const scenario_member *member, size_t node, const char *wanted) {
    const element_origin *origin = &member->economy->expansion->nodes.items[node];
    const bound_sheet *own = &member->economy->expansion->sheets[origin->sheet];
    text_buffer name = {0};
    bool found = false;
    for (int form = 0; !found && form < 8; form++) {
        const bool has_sheet = form & 1;
        const bool is_entry = form & 2;
        if ((has_sheet && !strchr(wanted, '.')) || (is_entry && !strchr(wanted, '(')))
            continue;
        text_clear(&name);
        text_format(&name, "%s%s%s", has_sheet ? own->name : "", has_sheet ? "." : "",
                    own->rows->columns[origin->column].heading);
        for (char *space = name.bytes; form & 4 && space && (space = strchr(space, ' '));)
            *space = '_';
        if (is_entry)
            text_format(&name, "(%zu)", origin->row + 1);
        else
            text_format(&name, "[%s]", own->row_names[origin->row]);
        found = matches_in(member, wanted, text_of(&name));
    }
    text_free(&name);
    return found;
}

static bool matches_knob(const geevo_scenario *scenario, const knob *turned, const char *wanted) {
    const scenario_member *member = &scenario->members.items[turned->member];
    const char *label = economy_text(member->economy, turned->element, "label");
    if ((turned->entry && !strchr(wanted, '(')) ||
        (turned->datum && turned->datum != pool_datum_named(wanted)))
        return false;
    if (member_has_cell_at(member, member_slot(member, turned->element)))
        return matches_cell(member, turned->element.index, wanted);
    text_buffer labelled = {0};
    text_add(&labelled, label ? label : "");
    if (turned->entry)
        text_format(&labelled, "(%zu)", turned->entry);
    if (turned->datum)
        text_format(&labelled, ".%s", pool_datum_name(turned->datum));
    const bool found = matches_in(member, wanted, turned->name) ||
                       (label && matches_in(member, wanted, text_of(&labelled)));
    text_free(&labelled);
    return found;
}

static bool add_text(expanding *job, const char *text) {
    return (text && LIST_PUSH(job->texts, text)) || log_no_memory(job->log);
}

static bool add_knob(expanding *job, const pattern *asked, const char *name, const knob *turned) {
    if (isnan(asked->spread))
        return add_text(job, arena_format(job->memory, "%s%s", name, asked->range));
    const double spread = asked->spread * (asked->is_share ? fabs(turned->value) : 1);
    const bool is_whole = number_is_count(turned->value) && !*asked->increment &&
                          isnan(turned->limits.increment) &&
                          (spread >= 1 || (job->use == PATTERN_TO_BALANCE && asked->is_share));
    double step = turned->limits.increment;
    if (*asked->increment && number_read(asked->increment + 1, &step) != NUMBER_READ)
        step = NAN;
    step = is_whole ? 1 : step;
    /* Today's value stays among the steps. */
    const double reach = step > 0 ? floor(number_shortened(spread / step, 12)) * step : spread;
    double min = fmax(turned->value - reach, turned->limits.min);
    const double max = fmin(turned->value + reach, turned->limits.max);
    min = turned->value >= 0 ? fmax(min, 0) : min;
    if (job->use == PATTERN_TO_BALANCE && !(min < max)) {
        job->first_without_room = job->without_room++ ? job->first_without_room : name;
        return true;
    }
    return add_text(job,
                    arena_format(job->memory, "%s=%s..%s%s", name,
                                 number_exact(number_shortened(fmin(min, max), 15)).text,
                                 number_exact(number_shortened(max, 15)).text, asked->increment));
}

static bool add_matches(expanding *job, const pattern *asked) {
    const geevo_scenario *scenario = job->scenario;
    size_t count = 0;
    size_t free_count = 0;
    for (size_t i = 0; i < scenario->knobs.count; i++) {
        const knob *turned = &scenario->knobs.items[i];
        if (!matches_knob(scenario, turned, asked->name))
            continue;
        count++;
        if ((job->use != PATTERN_TO_LOCK || turned->is_fixed) &&
            (turned->limits.locked || turned->is_variants_own || (job->locked && job->locked[i])))
            continue;
        free_count++;
        const char *name =
            scenario_economy_count(scenario) == 1
                ? turned->name
                : arena_format(job->memory, "%s.%s", scenario->members.items[turned->member].name,
                               turned->name);
        if (!job->is_taken[i] &&
            !(name ? add_knob(job, asked, name, turned) : log_no_memory(job->log)))
            return false;
        job->is_taken[i] = true;
    }
    if (count)
        return free_count || job->use == PATTERN_TO_LOCK ||
               log_error(job->log, NOWHERE, "every number that '%s' matches is locked",
                         asked->name);
    nearest search = {.wanted = asked->name};
    text_buffer hint = {0};
    for (size_t i = 0; i < scenario->knobs.count; i++)
        if (!scenario->knobs.items[i].datum || strchr(asked->name, '.'))
            nearest_offer(&search, scenario->knobs.items[i].name);
    nearest_hint(&search, &hint);
    (void)log_error(job->log, NOWHERE, "'%s' matches no number that the economy reads%s",
                    asked->name, text_of(&hint));
    text_free(&hint);
    return false;
}

static bool add_pattern(expanding *job, const pattern *asked) {
    scenario_spot spot;
    if (strchr(asked->name, '*') && !scenario_find_spot(job->scenario, asked->name, &spot, NULL))
        return add_matches(job, asked);
    if (isnan(asked->spread))
        return add_text(job, asked->text);
    const size_t index = scenario_find_knob(job->scenario, asked->name, job->log);
    return index != GEEVO_NONE &&
           add_knob(job, asked, asked->name, &job->scenario->knobs.items[index]);
}

static bool tell_of_no_room(const expanding *job) {
    if (job->without_room)
        log_add(
            job->log, job->texts.count ? GEEVO_NOTE : GEEVO_ERROR, NOWHERE,
            "%zu number%s, such as '%s', %s no other value in range; a whole number stays whole "
            "unless the range has an increment, as in ±25%%:0.1",
            job->without_room, plural((double)job->without_room), job->first_without_room,
            job->without_room > 1 ? "have" : "has");
    return !job->without_room || job->texts.count;
}

bool patterns_expand(const geevo_scenario *scenario, text_list *texts, pattern_use use,
                     const bool *locked, arena *memory, geevo_log *log) {
    expanding job = {scenario,         use,
                     locked,           arena_take(memory, scenario->knobs.count + 1, sizeof(bool)),
                     .memory = memory, .log = log};
    pattern *all = arena_take(memory, texts->count + 1, sizeof *all);
    bool ok = (all && job.is_taken) || log_no_memory(log);
    bool has_star = false;
    for (size_t i = 0; ok && i < texts->count; i++) {
        ok = read_pattern(&job, texts->items[i], &all[i]);
        has_star = has_star || (ok && strchr(all[i].name, '*'));
    }
    for (size_t i = 0; ok && has_star && i < texts->count; i++) {
        const size_t named = scenario_find_knob(scenario, all[i].name, NULL);
        if (named != GEEVO_NONE)
            job.is_taken[named] = true;
    }
    for (size_t i = 0; ok && i < texts->count; i++)
        ok = add_pattern(&job, &all[i]);
    ok = ok && tell_of_no_room(&job);
    const char **kept = ok ? arena_take(memory, job.texts.count + 1, sizeof *kept) : NULL;
    for (size_t i = 0; kept && i < job.texts.count; i++)
        kept[i] = job.texts.items[i];
    if (kept)
        *texts = (text_list){kept, job.texts.count};
    free((void *)job.texts.items);
    return kept || (ok && log_no_memory(log));
}
