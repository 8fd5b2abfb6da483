#include "geevo/generate/grammar/naming.h"

#include <string.h>

enum { MAX_LABEL_BYTES = 200, MAX_WORDS_TRIED = 64 };

static bool belongs_in_id(uint32_t character) {
    if (character >= 0x80)
        return text_can_show(character) && !text_is_space(character);
    return (character >= '0' && character <= '9') || (character >= 'a' && character <= 'z');
}

/* In lower case, with one underscore for whatever stands between its letters and digits. */
static const char *id_of(naming *names, const char *label) {
    bool has_gap = false;
    text_clear(&names->key);
    while (*label) {
        const uint32_t character = text_lower(text_next_valid(&label));
        const bool belongs = belongs_in_id(character);
        if (belongs && has_gap && names->key.length)
            text_add(&names->key, "_");
        if (belongs)
            text_add_character(&names->key, character);
        has_gap = !belongs;
    }
    names->failed |= names->key.failed;
    return names->key.length ? text_of(&names->key) : "node";
}

static void enter(naming *names, json_t *set, const char *key, json_int_t number) {
    names->failed |= json_object_set_new_nocheck(set, key, json_integer(number)) != 0;
}

naming naming_start(const geevo_economy *kept, rng *source, arena *memory) {
    naming names = {source, memory, json_object(), json_object(), {0}, false};
    for (size_t node = 0; kept && node < kept->nodes.count; node++) {
        enter(&names, names.taken, id_of(&names, geevo_economy_node_id(kept, node)), 1);
        enter(&names, names.taken, id_of(&names, economy_label(kept, node)), 1);
    }
    return names;
}

bool naming_finish(naming *names) {
    json_decref(names->drawn);
    json_decref(names->taken);
    text_free(&names->key);
    return !names->failed;
}

const char *naming_draw_word(naming *names, const word_list *list) {
    size_t index = rng_below(names->rng, list->count);
    for (size_t i = 0; i < list->count && i < MAX_WORDS_TRIED; i++) {
        const char *id = id_of(names, list->words[index]);
        if (!json_object_get(names->drawn, id) && !json_object_get(names->taken, id)) {
            enter(names, names->drawn, id, 1);
            break;
        }
        index = (index + 1) % list->count;
    }
    return list->words[index];
}

node_name naming_give(naming *names, const char *label) {
    const char *plain = arena_slice(names->memory, label, text_cut(label, MAX_LABEL_BYTES));
    const char *given = plain;
    json_t *last = plain ? json_object_get(names->taken, id_of(names, plain)) : NULL;
    while (given && last && json_object_get(names->taken, id_of(names, given))) {
        (void)json_integer_set(last, json_integer_value(last) + 1);
        given = arena_format(names->memory, "%s %lld", plain, (long long)json_integer_value(last));
        given = names->failed ? NULL : given;
    }
    const char *id = given ? arena_text(names->memory, id_of(names, given)) : NULL;
    names->failed |= !id;
    if (!id)
        return (node_name){"", ""};
    enter(names, names->taken, id, 1);
    return (node_name){given, id};
}
