#include "geevo/generate/grammar/words.h"

#include "sim/base/nearest.h"

enum { MAX_WORDS = 10000 };

static const char DEFAULT_THEME[] = "fantasy";

static bool check_list(const json_file *file, json_t *lists, const char *name, json_t *words) {
    if (!json_check_names(file, lists, words, "a word list"))
        return false;
    if (json_array_size(words) == 0 || json_array_size(words) > MAX_WORDS)
        return json_fault(file, words, "the list '%.100s' must have 1 to %d words", name,
                          MAX_WORDS);
    for (size_t i = 0; i < json_array_size(words); i++)
        if (!json_is_name(json_string_value(json_array_get(words, i))))
            return json_fault(file, json_array_get(words, i),
                              "a word must have 1 to 100 bytes, on one line");
    return true;
}

static bool copy_list(grammar *rules, const json_t *words, word_list *list) {
    list->count = json_array_size(words);
    list->words = arena_take(&rules->memory, list->count, sizeof *list->words);
    for (size_t i = 0; list->words && i < list->count; i++) {
        const json_t *word = json_array_get(words, i);
        list->words[i] =
            text_trimmed(&rules->memory, json_string_value(word), json_string_length(word));
        if (!list->words[i])
            return false;
    }
    return list->words != NULL;
}

static word_list *find_list(const grammar *rules, const char *name) {
    for (size_t i = 0; i < rules->lists.count; i++)
        if (text_same(rules->lists.items[i].name, name))
            return &rules->lists.items[i];
    return NULL;
}

/* Fills the lists that have no words yet. */
static bool take_lists(const json_file *file, grammar *rules) {
    json_t *lists = json_object_get(file->root, "words");
    if (lists && !json_is_object(lists))
        return json_fault(file, file->root,
                          "\"words\" must be an object, such as {\"raw\": [\"ore\", \"wood\"]}");
    const char *name = NULL;
    json_t *words = NULL;
    json_object_foreach(lists, name, words) {
        word_list *list = find_list(rules, name);
        if (!check_list(file, lists, name, words))
            return false;
        if (list && !list->words && !copy_list(rules, words, list))
            return log_no_memory(file->log);
    }
    return true;
}

static bool open_theme(json_file *theme, const char *name, geevo_log *log) {
    static const char *const KEYS[] = {"geevo.theme", "words", NULL};
    return json_file_open(theme, &SHIPPED_THEMES, name, log) &&
           json_read_version(theme, "geevo.theme", 1, NULL) &&
           json_check_object(theme, NULL, theme->root, "a theme", KEYS) &&
           (json_object_get(theme->root, "words") ||
            json_fault(theme, theme->root, "a theme needs \"words\", with a list for each name"));
}

/* A list that neither this grammar nor a shipped one reads is likely misspelt. */
static void warn_of_unread_lists(const json_file *theme, const json_file *usual,
                                 const grammar *rules) {
    const char *name = NULL;
    json_t *words = NULL;
    size_t warned = 0;
    json_object_foreach(json_object_get(theme->root, "words"), name, words) {
        if (find_list(rules, name) || json_object_get(json_object_get(usual->root, "words"), name))
            continue;
        if (warned++ == NEAREST_KEPT)
            return;
        nearest search = {.wanted = name};
        text_buffer hint = {0};
        for (size_t i = 0; i < rules->lists.count; i++)
            nearest_offer(&search, rules->lists.items[i].name);
        nearest_hint(&search, &hint);
        log_warning(theme->log, json_file_locate(theme, words),
                    "the grammar reads no list '%.100s'%s", name, text_of(&hint));
        text_free(&hint);
    }
}

static bool check_filled(const grammar *rules, geevo_log *log) {
    for (size_t i = 0; i < rules->lists.count; i++) {
        const word_list *at = &rules->lists.items[i];
        if (!at->words)
            return log_error(log, ((location){rules->name, at->line}),
                             "there is no word list '%s'; add it under \"words\", here or in a "
                             "theme, or write {@%s} for a node",
                             at->name, at->name);
    }
    return true;
}

bool words_read(const json_file *file, grammar *rules, const char *theme) {
    json_file given = {0};
    json_file usual = {0};
    bool ok = (!theme || (open_theme(&given, theme, file->log) && take_lists(&given, rules))) &&
              take_lists(file, rules);
    if (ok && rules->lists.count)
        ok = open_theme(&usual, DEFAULT_THEME, file->log) && take_lists(&usual, rules) &&
             check_filled(rules, file->log);
    if (ok && theme && rules->lists.count)
        warn_of_unread_lists(&given, &usual, rules);
    else if (ok && theme)
        log_warning(file->log, NOWHERE, "%s has no effect, as this grammar reads no word list",
                    log_option(file->log, "theme").text);
    json_file_free(&given);
    json_file_free(&usual);
    return ok;
}
