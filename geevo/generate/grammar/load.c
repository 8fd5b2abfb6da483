/* A grammar from JSON, and the faults that show without running it. */
#include "geevo/generate/grammar/pattern.h"

#include "geevo/generate/grammar/words.h"
#include "sim/base/path.h"

#include <stdlib.h>
#include <string.h>

static bool read_symbols(const json_file *file, grammar *rules) {
    json_t *names = json_object_get(file->root, "symbols");
    if (names && !json_check_names(file, file->root, names, "\"symbols\""))
        return false;
    for (size_t i = 0; i < json_array_size(names); i++) {
        size_t kind = 0;
        if (!pattern_kind(file, rules, names, json_string_value(json_array_get(names, i)), &kind))
            return false;
        rules->kinds.items[kind].symbol = true;
    }
    return true;
}

static bool read_roles(const json_file *file, grammar *rules) {
    json_t *roles = json_object_get(file->root, "roles");
    if (roles && !json_is_object(roles))
        return json_fault(file, file->root,
                          "\"roles\" must be an object, such as {\"Good\": \"pool\"}");
    const char *name = NULL;
    json_t *written = NULL;
    json_object_foreach(roles, name, written) {
        size_t kind = 0;
        if (!pattern_kind(file, rules, roles, name, &kind))
            return false;
        grammar_kind *role = &rules->kinds.items[kind];
        if (!json_is_name(json_string_value(written)))
            return json_fault(file, roles, "the role '%s' must name a kind, such as \"pool\"",
                              name);
        role->written = arena_text(&rules->memory, json_string_value(written));
        if (!role->written)
            return log_no_memory(file->log);
    }
    return true;
}

static bool read_size(const json_file *file, grammar *rules) {
    static const char *const KEYS[] = {"min", "max", NULL};
    json_t *size = json_object_get(file->root, "size");
    if (!size)
        return true;
    if (!json_check_object(file, file->root, size, "\"size\"", KEYS) ||
        !json_read_count(file, size, "min", ECONOMY_MAX_NODES, &rules->size.min) ||
        !json_read_count(file, size, "max", ECONOMY_MAX_NODES, &rules->size.max))
        return false;
    return (rules->size.max > 0 && rules->size.min <= rules->size.max) ||
           json_fault(file, size, "\"size\" needs a \"max\" above 0 that is not below its \"min\"");
}

/* A path is taken from the grammar's own folder. */
static bool read_constraints(const json_file *file, grammar *rules) {
    const char *name = NULL;
    if (!json_read_text(file, file->root, "constraints", &name))
        return false;
    if (!name)
        return true;
    const bool beside = name[0] != '/' && !shelf_find(&SHIPPED_CONSTRAINTS, name);
    rules->constraints = arena_format(
        &rules->memory, "%.*s%s", beside ? path_folder_length(file->name) : 0, file->name, name);
    return rules->constraints || log_no_memory(file->log);
}

static bool read_rights(const json_file *file, grammar *rules, json_t *written,
                        rewrite_rule *rule) {
    rule->adds = json_object_get(written, "add") != NULL;
    if (rule->adds && json_object_get(written, "right"))
        return json_fault(file, written, "rule %s has both \"right\" and \"add\"; keep one",
                          rule->name);
    json_t *rights = json_object_get(written, rule->adds ? "add" : "right");
    const bool single = json_is_object(rights);
    rule->right_count = single ? 1 : json_array_size(rights);
    if (rule->right_count == 0)
        return json_fault(file, written, "rule %s needs %s side, or a list of them", rule->name,
                          rule->adds ? "an \"add\"" : "a \"right\"");
    rule->rights = arena_take(&rules->memory, rule->right_count, sizeof *rule->rights);
    if (!rule->rights)
        return log_no_memory(file->log);
    double total = 0;
    for (size_t i = 0; i < rule->right_count; i++) {
        if (!pattern_read(file, rules, rights, single ? rights : json_array_get(rights, i), rule,
                          &rule->rights[i]))
            return false;
        total += rule->rights[i].weight;
    }
    for (size_t i = 0; i < rule->right_count; i++)
        rule->rights[i].weight /= total;
    return true;
}

static bool read_rule(const json_file *file, grammar *rules, json_t *list, size_t index) {
    static const char *const KEYS[] = {"left", "right", "name", "weight", "limit", "add", NULL};
    json_t *written = json_array_get(list, index);
    rewrite_rule *rule = &rules->rules[index];
    const char *name = NULL;
    rule->limit = SIZE_MAX;
    if (!json_check_object(file, list, written, "a rule", KEYS) ||
        !json_check_newer(file, written, "add", rules->version) ||
        !json_read_text(file, written, "name", &name) ||
        !pattern_read_weight(file, written, &rule->weight) ||
        !json_read_count(file, written, "limit", ECONOMY_MAX_NODES, &rule->limit))
        return false;
    rule->name = name ? arena_format(&rules->memory, "'%.100s'", name)
                      : arena_format(&rules->memory, "%zu", index + 1);
    if (!rule->name)
        return log_no_memory(file->log);
    return pattern_read(file, rules, written, json_object_get(written, "left"), NULL,
                        &rule->left) &&
           read_rights(file, rules, written, rule);
}

static bool read_rules(const json_file *file, grammar *rules) {
    json_t *list = json_object_get(file->root, "rules");
    rules->rule_count = json_array_size(list);
    if (rules->rule_count == 0)
        return json_fault(file, json_is_array(list) ? list : file->root,
                          "a grammar needs \"rules\", a list of at least one");
    rules->rules = arena_take(&rules->memory, rules->rule_count, sizeof *rules->rules);
    if (!rules->rules)
        return log_no_memory(file->log);
    for (size_t i = 0; i < rules->rule_count; i++)
        if (!read_rule(file, rules, list, i))
            return false;
    return true;
}

static void mark_kinds(const pattern *graph, bool *marks) {
    for (size_t i = 0; i < graph->node_count; i++)
        if (graph->nodes[i].kind != ANY_KIND)
            marks[graph->nodes[i].kind] = true;
}

/* Finds kinds that are matched but never made, which are nearly always misspelt. */
static bool check_kinds(const json_file *file, grammar *rules) {
    bool made[GRAMMAR_MAX_KINDS] = {false};
    bool matched[GRAMMAR_MAX_KINDS] = {false};
    mark_kinds(&rules->start, made);
    for (size_t i = 0; i < rules->rule_count; i++)
        for (size_t right = 0; right < rules->rules[i].right_count; right++)
            mark_kinds(&rules->rules[i].rights[right], made);
    for (size_t i = 0; i < rules->rule_count; i++) {
        mark_kinds(&rules->rules[i].left, matched);
        for (size_t kind = 0; kind < rules->kinds.count; kind++)
            if (matched[kind] && !made[kind])
                return json_fault(file, json_array_get(json_object_get(file->root, "rules"), i),
                                  "rule %s looks for the kind '%s', which neither the start nor "
                                  "any right side makes; check its spelling",
                                  rules->rules[i].name, rules->kinds.items[kind].name);
    }
    rules->economy = rules->directed;
    for (size_t kind = 0; kind < rules->kinds.count; kind++) {
        grammar_kind *it = &rules->kinds.items[kind];
        it->matched = matched[kind];
        if (it->symbol && made[kind] && !matched[kind])
            return json_fault(file, json_object_get(file->root, "symbols"),
                              "no rule rewrites the symbol '%s'; add one", it->name);
        rules->economy = rules->economy && (it->symbol || kind_read(it->written) != KIND_UNKNOWN);
    }
    return true;
}

static bool read_grammar(const json_file *file, grammar *rules) {
    static const char *const KEYS[] = {"geevo.grammar", "start", "rules",       "symbols",
                                       "directed",      "size",  "constraints", "roles",
                                       "words",         NULL};
    static const rewrite_rule NOTHING = {0};
    rules->directed = true;
    rules->name = arena_text(&rules->memory, file->name);
    return (rules->name || log_no_memory(file->log)) &&
           json_read_version(file, "geevo.grammar", 2, &rules->version) &&
           json_check_object(file, NULL, file->root, "a grammar", KEYS) &&
           json_check_newer(file, file->root, "roles", rules->version) &&
           json_check_newer(file, file->root, "words", rules->version) &&
           json_read_flag(file, file->root, "directed", &rules->directed) &&
           read_symbols(file, rules) && read_roles(file, rules) && read_size(file, rules) &&
           read_constraints(file, rules) &&
           pattern_read(file, rules, file->root, json_object_get(file->root, "start"), &NOTHING,
                        &rules->start) &&
           read_rules(file, rules) && check_kinds(file, rules);
}

grammar *grammar_load(const shelf *shipped, const char *name_or_path, const char *theme,
                      geevo_log *log) {
    json_file file = {0};
    grammar *rules = calloc(1, sizeof *rules);
    const bool read = rules ? json_file_open(&file, shipped, name_or_path, log) &&
                                  read_grammar(&file, rules) && words_read(&file, rules, theme)
                            : log_no_memory(log);
    json_file_free(&file);
    if (read)
        return rules;
    grammar_destroy(rules);
    return NULL;
}

void grammar_destroy(grammar *rules) {
    if (!rules)
        return;
    free(rules->kinds.items);
    free(rules->lists.items);
    arena_free(&rules->memory);
    free(rules);
}

/* A number that all spellings of one kind share; GEEVO_NONE for a symbol or an unknown kind. */
static size_t meaning_of(const grammar *rules, const constraints *set, const grammar_kind *kind) {
    if (kind->symbol || (!set && !rules->economy))
        return GEEVO_NONE;
    return set ? constraints_kind(set, kind->written) : (size_t)kind_read(kind->written);
}

static bool refuse_unknown(const grammar *rules, const constraints *set, const grammar_kind *kind,
                           geevo_log *log) {
    text_buffer known = {0};
    constraints_list_kinds(set, &known);
    (void)log_error(log, ((location){rules->name, kind->line}),
                    "no rule rewrites '%s', and it is no type of the set '%s'%s", kind->name,
                    set->name, text_of(&known));
    text_free(&known);
    return false;
}

/* Otherwise the rule with the slip would silently never show in a result, or never be matched. */
bool grammar_check_spelling(const grammar *rules, const constraints *set, geevo_log *log) {
    size_t meanings[GRAMMAR_MAX_KINDS];
    for (size_t i = 0; i < rules->kinds.count; i++) {
        const grammar_kind *kind = &rules->kinds.items[i];
        meanings[i] = meaning_of(rules, set, kind);
        if (set && meanings[i] == GEEVO_NONE && !kind->symbol && !kind->matched)
            return refuse_unknown(rules, set, kind, log);
        if (kind->written != kind->name)
            meanings[i] = GEEVO_NONE;
        for (size_t k = 0; k < i && meanings[i] != GEEVO_NONE; k++)
            if (meanings[k] == meanings[i])
                return log_error(log, ((location){rules->name, kind->line}),
                                 "'%s' is spelt '%s' in line %zu; spell them alike, or list one "
                                 "under \"symbols\"",
                                 kind->name, rules->kinds.items[k].name,
                                 rules->kinds.items[k].line);
    }
    return true;
}

bool grammar_set_size(grammar *rules, geevo_range size, geevo_log *log) {
    if (size.min > size.max || size.max > ECONOMY_MAX_NODES)
        return log_error(log, NOWHERE, "the total must be a range from low to high, up to %d nodes",
                         ECONOMY_MAX_NODES);
    if (size.max > 0)
        rules->size = size;
    return true;
}
