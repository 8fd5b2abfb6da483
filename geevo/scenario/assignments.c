#include "geevo/scenario/assignments.h"

#include "geevo/scenario/play.h"
#include "io/file/identity.h"
#include "sim/model/sheets/set.h"

#include <stdlib.h>
#include <string.h>

typedef struct assignment {
    const char *name, *value;
    const char *variant; /* whose own value it is, or NULL */
    size_t base;         /* the member that the variant is made from */
    bool waits;          /* it was refused, and may fit once the others are made */
} assignment;

typedef struct assignments {
    LIST(assignment) all; /* those of the variants first */
    geevo_scenario *scenario;
    const char *const *versions;
    geevo_log *log;
    arena memory;
} assignments;

/* The first `wanted` outside quotes and brackets, or the end of the text. */
static const char *find_outside(const char *text, char wanted) {
    bool quoted = false;
    for (int depth = 0; *text && (*text != wanted || quoted || depth > 0); text++) {
        quoted = quoted != (*text == '"');
        depth += quoted ? 0 : (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
    }
    return text;
}

static const char *trimmed(assignments *list, const char *start, const char *end) {
    return text_trimmed(&list->memory, start, (size_t)(end - start));
}

static bool read_assignment(assignments *list, const char *text, const char *variant) {
    const char *sign = find_outside(text, '=');
    const assignment item = {trimmed(list, text, sign),
                             trimmed(list, sign + (*sign != '\0'), strchr(sign, '\0')), variant, 0,
                             false};
    if (!item.name || !item.value || !LIST_PUSH(list->all, item))
        return log_no_memory(list->log);
    return (*item.name && *item.value) ||
           log_error(list->log, NOWHERE, "%s takes %sNAME=VALUE, not '%s'",
                     log_option(list->log, variant ? "variant" : "set").text,
                     variant ? "NEW:, then " : "", text);
}

/* A comma ends a value only where another NAME= follows, as "0,5" is a number. */
static const char *end_of_assignment(const char *text) {
    const char *comma = find_outside(text, ',');
    while (*comma && find_outside(comma + 1, '=') >= find_outside(comma + 1, ','))
        comma = find_outside(comma + 1, ',');
    return comma;
}

static bool read_variant(assignments *list, const char *text) {
    const char *end = text + strcspn(text, ":=");
    const char *variant = trimmed(list, text, end);
    if (!variant)
        return log_no_memory(list->log);
    if (*end != ':' || !*variant)
        return log_error(list->log, NOWHERE,
                         "%s takes NEW:NAME=VALUE, such as whale:sessions=6, not '%s'",
                         log_option(list->log, "variant").text, text);
    while (*end) {
        const char *start = end + 1;
        end = end_of_assignment(start);
        const char *part = trimmed(list, start, end);
        if (!(part ? read_assignment(list, part, variant) : log_no_memory(list->log)))
            return false;
    }
    return true;
}

/* What follows "owner." in `name`, or NULL. */
static const char *name_within(const char *name, const char *owner) {
    while (*owner)
        if (text_lower(text_next(&name)) != text_lower(text_next(&owner)))
            return NULL;
    return *name == '.' ? name + 1 : NULL;
}

static const assignment *first_of_variant(const assignments *list, const assignment *item) {
    const assignment *first = list->all.items;
    while (!first->variant || !text_same(first->variant, item->variant))
        first++;
    return first;
}

/* A variant's "play" says who plays it, unless its base has a number of that name. */
static bool is_play(const assignments *list, const char *name, size_t base) {
    const geevo_scenario *scenario = list->scenario;
    if (!text_same(name, "play"))
        return false;
    const scenario_member *member = &scenario->members.items[base];
    for (size_t slot = 0; slot < member_slot_count(member); slot++) {
        const geevo_element element = member_element(member, slot);
        const bool is_edge = element.part == GEEVO_EDGE;
        if (!is_edge && member->rules->nodes[slot].kind != KIND_PARAMETER)
            continue;
        const char *called = economy_text(member->economy, element, is_edge ? "name" : "label");
        if ((called && text_same(called, name)) ||
            (!is_edge && text_same(geevo_economy_node_id(member->economy, slot), name)))
            return false;
    }
    return true;
}

static bool is_play_in_all(const assignments *list, const char *name) {
    for (size_t member = 0; member < geevo_scenario_count(list->scenario); member++)
        if (!is_play(list, name, member))
            return false;
    return true;
}

/* A variant is made from the member in which the first of its names is found. */
static bool find_base(assignments *list, assignment *item) {
    const assignment *first = first_of_variant(list, item);
    const size_t count = geevo_scenario_count(list->scenario);
    for (size_t member = 0; member < count; member++) {
        const char *bare = name_within(item->name, geevo_scenario_name(list->scenario, member));
        if (!bare)
            continue;
        item->name = bare;
        item->base = member;
        return member == first->base ||
               log_error(list->log, NOWHERE, "the variant '%s' names values of two files",
                         item->variant);
    }
    if (first != item || count == 1) {
        item->base = first->base;
        return true;
    }
    if (is_play_in_all(list, item->name))
        return log_error(list->log, NOWHERE,
                         "say which file the variant '%s' is made from, as in '%s:%s.play=%s'",
                         item->variant, item->variant, geevo_scenario_name(list->scenario, 0),
                         item->value);
    const sheet_spot in_sheet = scenario_find_sheet_spot(list->scenario, item->name, item->value);
    if (in_sheet.kind != SHEET_SPOT_NONE) {
        item->base = in_sheet.member;
        return true;
    }
    const size_t found = scenario_find_knob(list->scenario, item->name, list->log);
    if (found != GEEVO_NONE)
        item->base = list->scenario->knobs.items[found].member;
    return found != GEEVO_NONE;
}

/* Adds the item's variant if it is new, and moves the item's name into it. */
static bool enter_variant(assignments *list, assignment *item) {
    if (first_of_variant(list, item) == item) {
        if (scenario_find_member(list->scenario, item->variant) != GEEVO_NONE)
            return log_error(list->log, NOWHERE,
                             "a file is called '%s' already; give the variant another name",
                             item->variant);
        if (!geevo_scenario_add_variant(list->scenario, item->base, item->variant, list->log))
            return false;
    }
    item->name = arena_format(&list->memory, "%s.%s", item->variant, item->name);
    return item->name || log_no_memory(list->log);
}

static bool needs_variant(const assignments *list, const assignment *item) {
    for (size_t i = 0; i < list->all.count; i++)
        if (list->all.items[i].variant && name_within(item->name, list->all.items[i].variant))
            return true;
    return item->variant != NULL;
}

static bool is_same_spot(const geevo_scenario *scenario, const char *one, const char *other) {
    scenario_spot a;
    scenario_spot b;
    return scenario_find_spot(scenario, one, &a, NULL) &&
           scenario_find_spot(scenario, other, &b, NULL) && a.member == b.member &&
           a.element.part == b.element.part && a.element.index == b.element.index &&
           a.entry == b.entry && a.datum == b.datum;
}

/* A later value for the same number takes the place of one that waits. */
static void try_to_set(const assignments *list, assignment *item) {
    for (assignment *earlier = list->all.items; earlier < item; earlier++)
        earlier->waits = earlier->waits && !is_same_spot(list->scenario, earlier->name, item->name);
    geevo_log *trial = log_create_like(list->log);
    item->waits = !trial || !geevo_scenario_set(list->scenario, item->name, item->value, trial);
    for (size_t i = 0; !item->waits && i < geevo_log_count(trial); i++)
        log_add(list->log, geevo_log_message(trial, i)->severity,
                (location){geevo_log_message(trial, i)->file, geevo_log_message(trial, i)->line},
                "%s", geevo_log_message(trial, i)->text);
    geevo_log_destroy(trial);
}

/* The way to the file from `folder`, if that version has its own; else NULL. One version may lie
 * within the other, so the shortest way counts. */
static const char *own_file(assignments *list, const char *folder, const char *text,
                            const file_identity *typed) {
    const char *way = NULL;
    for (size_t i = 0; typed->exists && typed->path && i < 2; i++) {
        const char *rest =
            list->versions[i] ? identity_within(list->versions[i], typed->path) : NULL;
        way = rest && (!way || strlen(rest) < strlen(way)) ? rest : way;
    }
    way = way || *text == '/' ? way : text;
    const char *path = way ? arena_format(&list->memory, "%s/%s", folder, way) : NULL;
    file_identity own;
    return path && identity_of(path, &list->memory, &own) && own.exists ? way : NULL;
}

/* A file is typed as the shell finds it, and a sheet's is found from its economy's folder. */
static bool find_file(assignments *list, assignment *item) {
    const sheet_spot spot = scenario_find_sheet_spot(list->scenario, item->name, item->value);
    if (spot.kind != SHEET_SPOT_PLACE || strcmp(spot.datum, "file") != 0 ||
        (*item->value == '/' && !list->versions))
        return true;
    const char *home = geevo_scenario_economy(list->scenario, spot.member)->file;
    const char *folder = identity_of_folder(home ? home : "", &list->memory);
    file_identity typed;
    if (!identity_of(item->value, &list->memory, &typed))
        return log_no_memory(list->log);
    const char *own = folder && list->versions ? own_file(list, folder, item->value, &typed) : NULL;
    if (own)
        item->value = own;
    else if (folder && typed.exists && *item->value != '/')
        item->value = identity_from(folder, typed.path, &list->memory);
    return item->value || log_no_memory(list->log);
}

static bool set_play(const assignments *list, const assignment *item) {
    const size_t member = scenario_find_member(list->scenario, item->variant);
    return member_set_play(&list->scenario->members.items[member], item->value, list->log);
}

/* Only the end must be valid: on the way, a gate may have no chance left, or two 'else'. */
static bool apply_stage(assignments *list, bool of_variants) {
    assignment *end = list->all.items + list->all.count;
    for (assignment *item = list->all.items; item < end; item++) {
        if (needs_variant(list, item) != of_variants)
            continue;
        const bool sets_play = item->variant && is_play(list, item->name, item->base);
        if ((item->variant && !enter_variant(list, item)) || !find_file(list, item))
            return false;
        if (!sets_play)
            try_to_set(list, item);
        else if (!set_play(list, item))
            return false;
    }
    for (assignment *item = list->all.items; item < end; item++) {
        /* The row may be one of a sheet that a variant is yet to get. */
        if (item->waits && !of_variants && list->all.items[0].variant && strchr(item->name, '['))
            continue;
        if (item->waits && !geevo_scenario_set(list->scenario, item->name, item->value, list->log))
            return false;
        item->waits = false;
    }
    return true;
}

/* The members' own values are set before any variant is added, which would make names ambiguous. */
static bool apply_all(assignments *list) {
    for (size_t i = 0; i < list->all.count; i++)
        if (list->all.items[i].variant && !find_base(list, &list->all.items[i]))
            return false;
    return !list->all.count || (apply_stage(list, false) && apply_stage(list, true));
}

bool assignments_apply(const geevo_changes *changes, const char *const *versions,
                       geevo_scenario *scenario, geevo_log *log) {
    assignments list = {.scenario = scenario, .versions = versions, .log = log};
    bool done = true;
    for (size_t i = 0; done && i < changes->variant_count; i++)
        done = read_variant(&list, changes->variants[i]);
    for (size_t i = 0; done && i < changes->set_count; i++)
        done = read_assignment(&list, changes->sets[i], NULL);
    done = done && apply_all(&list);
    free(list.all.items);
    arena_free(&list.memory);
    return done;
}
