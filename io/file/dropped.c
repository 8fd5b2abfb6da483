#include "io/file/dropped.h"

#include "io/file/elements.h"
#include "sim/base/text.h"

#include <jansson.h>

/* Returns whether anything was dropped. */
static bool write_name(const char *name, bool (*holds)(uint32_t character), text_buffer *out) {
    bool has_dropped = false;
    text_clear(out);
    while (*name) {
        const uint32_t character = text_next_valid(&name);
        if (holds(character))
            text_add_character(out, character);
        else
            has_dropped = true;
    }
    return has_dropped;
}

static bool check_ids(const geevo_economy *economy, bool (*holds)(uint32_t character),
                      geevo_log *log) {
    json_t *shortened = json_object();
    text_buffer id = {0};
    bool ok = shortened || log_no_memory(log);
    for (size_t node = 0; ok && node < economy->nodes.count; node++) {
        if (!write_name(economy->nodes.items[node].id, holds, &id))
            continue;
        if (id.failed)
            ok = log_no_memory(log);
        else if (!id.length || json_object_get(shortened, text_of(&id)) ||
                 geevo_economy_find_node(economy, text_of(&id)) != GEEVO_NONE)
            ok = log_error(log, economy_location(economy, geevo_node(node), NULL),
                           "only control characters, which this format cannot hold, tell the id "
                           "'%.60s' from another or from none; rename the node",
                           economy->nodes.items[node].id);
        else
            ok = !json_object_set_nocheck(shortened, text_of(&id), json_true()) ||
                 log_no_memory(log);
    }
    json_decref(shortened);
    text_free(&id);
    return ok;
}

static bool check_data(const geevo_economy *economy, geevo_element element,
                       bool (*holds)(uint32_t character), geevo_log *log) {
    for (const datum *item = economy_view(economy, element)->data; item; item = item->next)
        for (const char *at = item->name; item->text && *at;)
            if (!holds(text_next_valid(&at)))
                return log_error(log, economy_location(economy, element, item->name),
                                 "the name of the datum '%.60s' has control characters, which this "
                                 "format cannot hold; rename it",
                                 item->name);
    return true;
}

bool dropped_check_names(const geevo_economy *economy, bool (*holds)(uint32_t character),
                         geevo_log *log) {
    bool ok = check_ids(economy, holds, log);
    for (size_t i = 0; ok && i < elements_count(economy); i++)
        ok = check_data(economy, elements_at(economy, i), holds, log);
    return ok;
}
