/* Constraints from JSON, and the contradictions that can be seen in them. */
#include "geevo/generate/constraints.h"

#include "geevo/generate/json_file.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    const json_file *file;
    constraints *set;
    json_t *sides[MAX_TYPES][SIDE_COUNT]; /* where each rule is written */
} reader;

static bool add_kind(reader *in, json_t *where, const char *name, size_t type) {
    constraints *set = in->set;
    if (!json_is_name(name))
        return json_fault(in->file, where, "a type needs a name of 1 to 100 bytes, on one line");
    if (constraints_kind(set, name) != GEEVO_NONE)
        return json_fault(in->file, where, "'%s' is declared twice; rename one of them", name);
    if (set->kind_count == MAX_KINDS)
        return json_fault(in->file, where, "more than %d kinds, which is the limit", MAX_KINDS);
    const char *kept = arena_text(&set->memory, name);
    set->kinds[set->kind_count] = (known_kind){kept, type, KIND_UNKNOWN};
    set->kind_count += kept != NULL;
    return kept || log_no_memory(in->file->log);
}

static bool declare_other_kinds(reader *in, json_t *rule, size_t type) {
    json_t *names = json_object_get(rule, "also");
    if (names && !json_check_names(in->file, rule, names, "\"also\""))
        return false;
    for (size_t i = 0; i < json_array_size(names); i++)
        if (!add_kind(in, names, json_string_value(json_array_get(names, i)), type))
            return false;
    return true;
}

/* All names come before any rule, so that a rule may use one that is written after it. */
static bool declare_types(reader *in, json_t *types) {
    constraints *set = in->set;
    if (!json_is_object(types) || json_object_size(types) == 0)
        return json_fault(in->file, types, "\"types\" must be an object with a rule for each type");
    if (json_object_size(types) > MAX_TYPES)
        return json_fault(in->file, types, "more than %d types, which is the limit", MAX_TYPES);
    const char *name = NULL;
    json_t *rule = NULL;
    json_object_foreach(types, name, rule) {
        if (!add_kind(in, rule, name, set->type_count))
            return false;
        set->types[set->type_count].name = set->kinds[set->type_count].name;
        set->type_count++;
    }
    for (size_t type = 0; type < set->type_count; type++)
        if (!declare_other_kinds(in, json_object_get(types, set->types[type].name), type))
            return false;
    return true;
}

static bool read_type_name(const reader *in, json_t *name, size_t *type) {
    const size_t kind = constraints_kind(in->set, json_string_value(name));
    if (kind != GEEVO_NONE) {
        *type = in->set->kinds[kind].type;
        return true;
    }
    text_buffer known = {0};
    constraints_list_kinds(in->set, &known);
    (void)json_fault(in->file, name, "'%s' is no type of this set%s", json_string_value(name),
                     text_of(&known));
    text_free(&known);
    return false;
}

static bool read_type_set(const reader *in, json_t *owner, json_t *names, type_set *types) {
    if (names && !json_check_names(in->file, owner, names, "a rule's types"))
        return false;
    for (size_t i = 0; i < json_array_size(names); i++) {
        size_t type = 0;
        if (!read_type_name(in, json_array_get(names, i), &type))
            return false;
        *types |= type_bit(type);
    }
    return true;
}

/* A bare list is the paper's notation: each of these types is required, and no other allowed. */
static bool read_side(const reader *in, json_t *owner, json_t *written, side_rule *rule) {
    static const char *const KEYS[] = {"min", "max", "allowed", "required", NULL};
    const bool bare = json_is_array(written);
    if (written && !bare && !json_check_object(in->file, owner, written, "a rule", KEYS))
        return false;
    json_t *required = bare ? written : json_object_get(written, "required");
    json_t *allowed = json_object_get(written, "allowed");
    *rule = (side_rule){.max = UNLIMITED};
    if (!json_read_count(in->file, written, "min", UNLIMITED, &rule->min) ||
        !json_read_count(in->file, written, "max", UNLIMITED, &rule->max) ||
        !read_type_set(in, written, required, &rule->required) ||
        !read_type_set(in, written, allowed, &rule->allowed))
        return false;
    rule->allowed |= required || allowed ? rule->required : type_bit(in->set->type_count) - 1;
    if (rule->max == 0)
        rule->allowed = 0;
    return true;
}

static bool read_count(const reader *in, json_t *rule, geevo_range *count) {
    static const char *const KEYS[] = {"min", "max", NULL};
    json_t *written = json_object_get(rule, "count");
    *count = (geevo_range){0, ECONOMY_MAX_NODES};
    if (!json_is_object(written))
        return json_read_count(in->file, rule, "count", ECONOMY_MAX_NODES, &count->min) &&
               json_read_count(in->file, rule, "count", ECONOMY_MAX_NODES, &count->max);
    return json_check_object(in->file, rule, written, "a count", KEYS) &&
           json_read_count(in->file, written, "min", ECONOMY_MAX_NODES, &count->min) &&
           json_read_count(in->file, written, "max", ECONOMY_MAX_NODES, &count->max) &&
           (count->min <= count->max ||
            json_fault(in->file, written, "this count's \"max\" is below its \"min\""));
}

static bool read_origin(const reader *in, json_t *rule, size_t *origin) {
    const char *name = NULL;
    *origin = GEEVO_NONE;
    if (!json_read_text(in->file, rule, "reachable_from", &name) ||
        (name && !read_type_name(in, json_object_get(rule, "reachable_from"), origin)))
        return false;
    in->set->origins |= name ? type_bit(*origin) : 0;
    return true;
}

static bool read_type(reader *in, json_t *types, size_t type) {
    static const char *const DIRECTED[] = {"out", "in", "also", "count", "reachable_from", NULL};
    static const char *const UNDIRECTED[] = {"neighbours", "also", "count", "reachable_from", NULL};
    const bool directed = in->set->directed;
    json_t *rule = json_object_get(types, in->set->types[type].name);
    const bool bare = !directed && json_is_array(rule);
    if (!bare &&
        !json_check_object(in->file, types, rule,
                           directed ? "a type of a directed set" : "a type of an undirected set",
                           directed ? DIRECTED : UNDIRECTED))
        return false;
    for (side which = 0; which < constraints_side_count(in->set); which++) {
        json_t *written =
            bare ? rule : json_object_get(rule, (directed ? DIRECTED : UNDIRECTED)[which]);
        in->sides[type][which] = written ? written : rule;
        if (!read_side(in, rule, written, &in->set->types[type].sides[which]))
            return false;
    }
    return json_check_newer(in->file, rule, "count", in->set->version) &&
           json_check_newer(in->file, rule, "reachable_from", in->set->version) &&
           read_count(in, rule, &in->set->types[type].count) &&
           read_origin(in, rule, &in->set->types[type].origin);
}

/* An edge needs the consent of both its ends. */
static void keep_mutual(constraints *set) {
    for (size_t a = 0; a < set->type_count; a++)
        for (side near = 0; near < constraints_side_count(set); near++)
            for (size_t b = 0; b < set->type_count; b++)
                if (!(set->types[b].sides[constraints_far_side(set, near)].allowed & type_bit(a)))
                    set->types[a].sides[near].allowed &= ~type_bit(b);
}

static bool check_side(const reader *in, size_t type, side which) {
    const side_rule *rule = &in->set->types[type].sides[which];
    const char *name = in->set->types[type].name;
    const char *noun = constraints_side_noun(in->set, which);
    json_t *where = in->sides[type][which];
    const size_t required = (size_t)__builtin_popcount(rule->required);
    if (rule->min > rule->max || required > rule->max)
        return json_fault(in->file, where,
                          "the rules contradict each other: %s needs at least %zu %ss but may "
                          "have at most %zu; raise \"max\" or ask for less",
                          name, rule->min > required ? rule->min : required, noun, rule->max);
    for (size_t other = 0; other < in->set->type_count; other++)
        if (rule->required & ~rule->allowed & type_bit(other))
            return json_fault(in->file, where,
                              "the rules contradict each other: %s requires %s as %s, but %s does "
                              "not allow %s; allow it there, or drop the requirement",
                              name, in->set->types[other].name, noun, in->set->types[other].name,
                              name);
    if (rule->min > 0 && !rule->allowed)
        return json_fault(in->file, where,
                          "the rules contradict each other: %s needs at least %zu %s%s, but no "
                          "type is allowed as one by both ends; allow one",
                          name, rule->min, noun, plural((double)rule->min));
    return true;
}

static bool check_origin(const reader *in, size_t type) {
    const constraints *set = in->set;
    const size_t origin = set->types[type].origin;
    type_set reached = origin == GEEVO_NONE ? type_bit(type) : type_bit(origin);
    for (size_t round = 0; round < set->type_count; round++)
        for (size_t from = 0; from < set->type_count; from++)
            reached |= reached & type_bit(from) ? set->types[from].sides[SIDE_OUT].allowed : 0;
    return (reached & type_bit(type)) ||
           json_fault(in->file, in->sides[type][SIDE_OUT],
                      "the rules contradict each other: %s must be reachable from %s, but no "
                      "allowed edges lead there; allow some",
                      set->types[type].name, set->types[origin].name);
}

static bool read_join(reader *in, json_t *joins, json_t *join) {
    static const char *const KEYS[] = {"earlier", "new", NULL};
    const char *earlier_name = NULL;
    const char *new_name = NULL;
    size_t earlier = 0;
    size_t added = 0;
    if (!json_check_object(in->file, joins, join, "a join", KEYS) ||
        !json_read_text(in->file, join, "earlier", &earlier_name) ||
        !json_read_text(in->file, join, "new", &new_name))
        return false;
    if (!earlier_name || !new_name)
        return json_fault(in->file, join, "a join needs the types \"earlier\" and \"new\"");
    if (!read_type_name(in, json_object_get(join, "earlier"), &earlier) ||
        !read_type_name(in, json_object_get(join, "new"), &added))
        return false;
    if (!constraints_allow(in->set, earlier, added))
        return json_fault(in->file, join, "the rules allow no edge from %s to %s, so none can join",
                          earlier_name, new_name);
    in->set->joins[earlier] |= type_bit(added);
    return true;
}

static bool read_joins(reader *in, json_t *joins) {
    if (joins && !json_is_array(joins))
        return json_fault(in->file, joins, "\"joins\" must be a list");
    for (size_t i = 0; i < json_array_size(joins); i++)
        if (!read_join(in, joins, json_array_get(joins, i)))
            return false;
    return true;
}

/* The graphs are economies if every kind is one of ours and no allowed edge is always refused. */
static void find_roles(constraints *set) {
    node_kind roles[MAX_KINDS];
    set->economy = set->directed;
    for (size_t i = 0; i < set->kind_count; i++) {
        const side_rule *sides = set->types[set->kinds[i].type].sides;
        roles[i] = kind_read(set->kinds[i].name);
        if (!kind_carries(roles[i]) || (roles[i] == KIND_SOURCE && sides[SIDE_IN].allowed) ||
            (roles[i] == KIND_DRAIN && sides[SIDE_OUT].allowed))
            set->economy = false;
    }
    for (size_t i = 0; set->economy && i < set->kind_count; i++)
        set->kinds[i].role = roles[i];
}

static bool read_set(const json_file *file, constraints *set) {
    static const char *const KEYS[] = {
        "geevo.constraints", "directed", "connected", "types", "joins", NULL};
    reader in = {.file = file, .set = set};
    json_t *types = json_object_get(file->root, "types");
    if (!json_read_version(file, "geevo.constraints", 2, &set->version) ||
        !json_check_object(file, NULL, file->root, "a set of constraints", KEYS) ||
        !json_read_flag(file, file->root, "directed", &set->directed) ||
        !json_read_flag(file, file->root, "connected", &set->connected) ||
        !declare_types(&in, types))
        return false;
    for (size_t type = 0; type < set->type_count; type++)
        if (!read_type(&in, types, type))
            return false;
    keep_mutual(set);
    bool sound = true;
    for (size_t type = 0; type < set->type_count; type++)
        for (side which = 0; which < constraints_side_count(set); which++)
            sound = check_side(&in, type, which) && sound;
    for (size_t type = 0; sound && type < set->type_count; type++)
        sound = check_origin(&in, type);
    find_roles(set);
    return sound && read_joins(&in, json_object_get(file->root, "joins"));
}

static constraints *read_file(const json_file *file) {
    constraints *set = calloc(1, sizeof *set);
    if (set) {
        set->name = arena_text(&set->memory, file->name ? file->name : "the constraints");
        set->shipped = file->shipped;
    }
    if (set && set->name ? read_set(file, set) : log_no_memory(file->log))
        return set;
    constraints_destroy(set);
    return NULL;
}

static constraints *open_and_read(const char *name_or_path, geevo_log *log) {
    json_file file;
    constraints *set =
        json_file_open(&file, &SHIPPED_CONSTRAINTS, name_or_path, log) ? read_file(&file) : NULL;
    json_file_free(&file);
    return set;
}

/* Reading table 4.3 takes as long as wiring a small economy, so it is read once and never
 * changed. Copies share its names. */
static const constraints *paper_set;

static void read_paper_set(void) {
    paper_set = open_and_read("paper", NULL);
}

constraints *constraints_load(const char *name_or_path, geevo_log *log) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const bool known =
        strcmp(name_or_path, "paper") == 0 && pthread_once(&once, read_paper_set) == 0;
    constraints *copy = known && paper_set ? malloc(sizeof *copy) : NULL;
    if (!copy)
        return open_and_read(name_or_path, log);
    *copy = *paper_set;
    copy->memory = (arena){0};
    return copy;
}

constraints *constraints_parse(const char *text, const char *file, geevo_log *log) {
    json_file parsed;
    constraints *set = json_file_parse(&parsed, text, file, log) ? read_file(&parsed) : NULL;
    json_file_free(&parsed);
    return set;
}

void constraints_destroy(constraints *set) {
    if (set)
        arena_free(&set->memory);
    free(set);
}
