/* What `check` and `exploits` say of one economy, each with the elements that it is about. */
#include "geevo/studio/jobs/jobs.h"

#include "geevo/check/result.h"
#include "geevo/exploits/result.h"
#include "geevo/report/rows.h"
#include "io/file/elements.h"

#include <stdlib.h>
#include <string.h>

typedef struct spot {
    geevo_element element;
    const char *datum; /* or NULL */
} spot;

typedef LIST(spot) spot_list;

/* A line may hold many elements. In this copy, each element and each datum has one to itself. */
static geevo_economy *with_own_lines(const geevo_economy *economy, spot_list *spots) {
    geevo_economy *copy = geevo_economy_copy(economy);
    bool ok = copy != NULL;
    for (size_t i = 0; ok && i < elements_count(copy); i++) {
        const geevo_element element = elements_at(copy, i);
        record *own = economy_record(copy, element);
        ok = LIST_PUSH(*spots, ((spot){element, NULL}));
        own->line = spots->count;
        for (datum *item = own->data; ok && item; item = item->next) {
            ok = LIST_PUSH(*spots, ((spot){element, item->name}));
            item->line = (uint32_t)spots->count;
        }
    }
    if (ok)
        return copy;
    geevo_economy_destroy(copy);
    return NULL;
}

static geevo_outcome *check(const request *r, const geevo_economy *economy,
                            const geevo_log *reading) {
    return geevo_command_check(&(geevo_check_input){"", economy, reading}, 1, NULL, r->log);
}

static const checked_file *file_of(const geevo_outcome *outcome) {
    const check_result *result = (const check_result *)outcome;
    return result && result->files.count ? result->files.items : NULL;
}

static void add_spot(json_document *out, json_t *message, const spot *found) {
    if (found->element.part != GEEVO_GRAPH)
        json_add_count(out, message, found->element.part == GEEVO_NODE ? "node" : "edge",
                       found->element.index);
    json_add_text(out, message, "datum", found->datum);
}

/* The copy's messages are the same ones but for their lines, and for those of reading the file. */
static void place_messages(request *r, json_t *messages, const geevo_economy *economy) {
    spot_list spots = {0};
    geevo_economy *copy = with_own_lines(economy, &spots);
    geevo_outcome *outcome = copy ? check(r, copy, NULL) : NULL;
    const geevo_log *placed = file_of(outcome) ? file_of(outcome)->problems : NULL;
    for (size_t k = 0; k < geevo_log_count(placed); k++) {
        const geevo_message *own = geevo_log_message(placed, k);
        if (!own->file || strcmp(own->file, economy->file) != 0 || own->line - 1 >= spots.count)
            continue;
        for (size_t i = 0; i < json_array_size(messages); i++) {
            json_t *message = json_array_get(messages, i);
            if (json_object_get(message, "datum") ||
                strcmp(field_text(message, "text"), own->text) != 0)
                continue;
            add_spot(&r->out, message, &spots.items[own->line - 1]);
            break;
        }
    }
    geevo_outcome_destroy(outcome);
    geevo_economy_destroy(copy);
    free(spots.items);
}

bool job_findings(request *r) {
    geevo_log *reading = log_create_like(r->log);
    geevo_economy *economy = reading ? draft_read(drafts_at(r->drafts, 0), reading) : NULL;
    geevo_outcome *outcome = reading ? check(r, economy, reading) : NULL;
    const checked_file *seen = file_of(outcome);
    if (seen)
        view_messages(r, r->out.root, "problems", seen->problems);
    if (seen && economy && geevo_log_count(seen->problems))
        place_messages(r, json_object_get(r->out.root, "problems"), economy);
    json_t *loops = json_add_array(&r->out, r->out.root, "loops");
    for (size_t i = 0; seen && seen->found && i < seen->found->loops.count; i++) {
        const feedback_loop *loop = &seen->found->loops.items[i];
        if (!loop->is_trivial)
            json_add_text(&r->out, loops, NULL,
                          arena_format(&r->memory, "%s loop: %s", loop_effect_name(loop->effect),
                                       loop->text));
    }
    geevo_outcome_destroy(outcome);
    geevo_economy_destroy(economy);
    geevo_log_destroy(reading);
    return seen != NULL;
}

static void add_drawn(json_document *out, json_t *nodes, const geevo_economy *economy,
                      amount_list named) {
    for (size_t i = 0; i < named.count; i++) {
        const size_t node = geevo_economy_find_node(economy, named.items[i].key);
        const geevo_element drawn =
            node == GEEVO_NONE ? geevo_node(node) : rows_origin(economy, geevo_node(node));
        if (drawn.index != GEEVO_NONE)
            json_add_count(out, nodes, NULL, drawn.index);
    }
}

bool job_exploits(request *r) {
    geevo_scenario *scenario = scenario_of_drafts(r->drafts, NULL, r->log);
    geevo_outcome *outcome = scenario ? geevo_command_exploits(scenario, NULL, r->log) : NULL;
    const exploits_result *result = (const exploits_result *)outcome;
    json_t *nodes = json_add_array(&r->out, r->out.root, "nodes");
    text_buffer words = {0};
    for (size_t i = 0; result && i < result->exploits.count; i++) {
        const exploit *found = &result->exploits.items[i];
        if (found->reach == REACH_NEVER)
            continue;
        add_drawn(&r->out, nodes, geevo_scenario_economy(scenario, 0), found->firings);
        add_drawn(&r->out, nodes, geevo_scenario_economy(scenario, 0), found->gains);
    }
    if (result) {
        exploits_describe(result, false, &words);
        json_add_count(&r->out, r->out.root, "count", exploits_in_reach(result));
    }
    json_add_text(&r->out, r->out.root, "words", text_of(&words));
    text_free(&words);
    geevo_outcome_destroy(outcome);
    geevo_scenario_destroy(scenario);
    return result != NULL;
}
