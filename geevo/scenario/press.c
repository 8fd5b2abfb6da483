#include "geevo/scenario/press.h"

#include "sim/model/machinations/diagram.h"
#include "sim/model/names.h"

#include <string.h>

static const char WHEN[] = " when ";

/* The interactive nodes that go by a name; a second makes it ambiguous. */
typedef struct button_matches {
    scenario_spot found[2];
    size_t count;
    bool names_other_node;
    nearest hint;
} button_matches;

static void search_member(button_matches *so_far, const geevo_scenario *scenario, size_t member,
                          const char *name) {
    const rules *ruleset = scenario->members.items[member].rules;
    const size_t exact = geevo_economy_find_node(ruleset->economy, name);
    for (size_t node = 0; node < ruleset->node_count; node++) {
        const char *label = economy_label(ruleset->economy, node);
        const bool matches = exact == GEEVO_NONE ? text_same(label, name) : node == exact;
        if (!ruleset->diagram ||
            ruleset->diagram->nodes[node].activation != ACTIVATION_INTERACTIVE) {
            so_far->names_other_node |= matches;
            continue;
        }
        nearest_offer(&so_far->hint, label);
        if (matches && so_far->count < COUNT_OF(so_far->found))
            so_far->found[so_far->count++] =
                (scenario_spot){.member = member, .element = geevo_node(node)};
    }
}

static button_matches find_button(const geevo_scenario *scenario, const char *name) {
    button_matches result = {.hint = {.wanted = name}};
    for (size_t m = 0; m < scenario->members.count; m++) {
        const scenario_member *member = &scenario->members.items[m];
        const char *rest = text_after(name, member->name);
        if (rest && *rest == '.')
            search_member(&result, scenario, m, rest + 1);
        else if (member->base == GEEVO_NONE)
            search_member(&result, scenario, m, name);
    }
    return result;
}

static bool refuse(const geevo_scenario *scenario, const button_matches *result, const char *name,
                   geevo_log *log) {
    text_buffer cause = {0};
    if (result->count) {
        text_add(&cause, "the name is ambiguous; use");
        for (size_t i = 0; i < result->count; i++) {
            const scenario_member *owner = &scenario->members.items[result->found[i].member];
            const bool qualifies = scenario->members.count > 1;
            text_format(&cause, "%s '%s%s%s'", i ? " or" : "", qualifies ? owner->name : "",
                        qualifies ? "." : "",
                        geevo_economy_node_id(owner->economy, result->found[i].element.index));
        }
    } else if (result->names_other_node) {
        text_add(&cause, "it is not an interactive node of a Machinations diagram");
    } else {
        text_add(&cause, "no interactive node has that id or label");
        nearest_hint(&result->hint, &cause);
    }
    log_add(log, GEEVO_ERROR, NOWHERE, "cannot press '%s': %s", name, text_of(&cause));
    text_free(&cause);
    return false;
}

static bool press_in_family(geevo_scenario *scenario, scenario_spot button, const char *name,
                            const char *condition, geevo_log *log) {
    for (size_t m = 0; m < scenario->members.count; m++) {
        scenario_member *member = &scenario->members.items[m];
        if ((m == button.member || member->base == button.member) &&
            !member_rewrite(member, button.element, "press", condition, "press", name, log))
            return false;
    }
    return true;
}

/* A request, split into its parts. */
typedef struct press_request {
    const char *name; /* NULL when memory runs out */
    const char *condition;
    button_matches button;
} press_request;

static press_request split_at(const geevo_scenario *scenario, const char *request, const char *word,
                              arena *memory) {
    const size_t length = word ? (size_t)(word - request) : strlen(request);
    press_request parts = {.name = names_bare(request, length, memory),
                           .condition = word ? word + strlen(WHEN) : "1"};
    if (parts.name)
        parts.button = find_button(scenario, parts.name);
    return parts;
}

/* A label may have the word in it, so each place where it stands is tried, then the end. */
static press_request split(const geevo_scenario *scenario, const char *request, arena *memory) {
    const char *word = strstr(request, WHEN);
    const press_request first = split_at(scenario, request, word, memory);
    press_request parts = first;
    while (word && parts.name && !parts.button.count) {
        word = strstr(word + 1, WHEN);
        parts = split_at(scenario, request, word, memory);
    }
    return parts.name && !parts.button.count ? first : parts;
}

static bool press(geevo_scenario *scenario, press_request parts, geevo_log *log) {
    const char *trimmed = parts.condition;
    if (!parts.name)
        return log_no_memory(log);
    if (parts.button.count != 1)
        return refuse(scenario, &parts.button, parts.name, log);
    if (!text_trim(&trimmed))
        return log_error(log, NOWHERE, "cannot press '%s': no condition follows 'when'",
                         parts.name);
    return press_in_family(scenario, parts.button.found[0], parts.name, parts.condition, log) &&
           (scenario_list_knobs(scenario) || log_no_memory(log));
}

bool scenario_press(geevo_scenario *scenario, const char *request, geevo_log *log) {
    arena memory = {0};
    const bool done = press(scenario, split(scenario, request, &memory), log);
    arena_free(&memory);
    return done;
}
