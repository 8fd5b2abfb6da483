#include "io/file/ids.h"

#include "sim/base/text.h"

#include <jansson.h>

/* Returns whether anything was dropped. */
static bool write_id(const char *id, bool (*holds)(uint32_t character), text_buffer *out) {
    bool has_dropped = false;
    text_clear(out);
    while (*id) {
        const uint32_t character = text_next_valid(&id);
        if (holds(character))
            text_add_character(out, character);
        else
            has_dropped = true;
    }
    return has_dropped;
}

bool ids_stay_distinct(const geevo_economy *economy, bool (*holds)(uint32_t character),
                       geevo_log *log) {
    json_t *shortened = json_object();
    text_buffer id = {0};
    bool ok = shortened || log_no_memory(log);
    for (size_t node = 0; ok && node < economy->nodes.count; node++) {
        if (!write_id(economy->nodes.items[node].id, holds, &id))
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
