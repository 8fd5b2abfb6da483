/* Naming a scenario's members after their files. */
#include "sim/model/scenario.h"

#include "sim/base/path.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FOLDERS = 16 };

/* How much of a path goes into a name, beside the file's stem. */
typedef struct detail {
    size_t folders; /* the nearest ones */
    bool extension;
} detail;

/* Signs become `_`, so that a formula needs no quotes for what is added. */
static void add_suffix(text_buffer *name, const char *part, size_t length) {
    text_add(name, "_");
    for (size_t i = 0; i < length; i++) {
        const bool is_sign = strchr(" !\"#$%&'()*+,-.:;<=>?@[\\]^`{|}~", part[i]) != NULL;
        text_add_slice(name, is_sign ? "_" : &part[i], 1);
    }
}

static void add_folders(text_buffer *name, const char *path, const char *end, size_t count) {
    while (count && end > path) {
        const char *start = --end;
        while (start > path && start[-1] != '/')
            start--;
        const size_t length = (size_t)(end - start);
        if (length > 1 || (length == 1 && *start != '.')) {
            add_suffix(name, start, length);
            count--;
        }
        end = start;
    }
}

/* For the caller to free; NULL when memory runs out. */
static char *name_after(const char *file, detail wanted) {
    const char *path = file ? file : "";
    const char *base = path_base(path);
    const char *point = base + path_stem_length(base);
    text_buffer name = {0};
    text_add(&name, *base ? "" : "economy");
    text_add_slice(&name, base, (size_t)(point - base));
    add_folders(&name, path, base, wanted.folders);
    if (wanted.extension && *point)
        add_suffix(&name, point + 1, strlen(point + 1));
    char *copy = name.failed ? NULL : strdup(text_of(&name));
    text_free(&name);
    return copy;
}

/* A newcomer and the members before it, with new names for those whose files are called alike. */
typedef struct renaming {
    scenario_member *members[SCENARIO_MAX_MEMBERS];
    char *names[SCENARIO_MAX_MEMBERS]; /* NULL for a member that keeps its own */
    size_t count;
} renaming;

static bool propose(renaming *plan, size_t member, detail wanted) {
    free(plan->names[member]);
    plan->names[member] = name_after(plan->members[member]->economy->file, wanted);
    return plan->names[member] != NULL;
}

static bool find_namesakes(renaming *plan) {
    const size_t newest = plan->count - 1;
    for (size_t m = plan->count; m-- > 0;) {
        if (!plan->members[m]->is_named_after_file)
            continue;
        if (!propose(plan, m, (detail){0, false}))
            return false;
        if (!text_same(plan->names[m], plan->names[newest])) {
            free(plan->names[m]);
            plan->names[m] = NULL;
        }
    }
    return true;
}

static bool has_clash(const renaming *plan) {
    for (size_t a = 0; a < plan->count; a++)
        for (size_t b = 0; plan->names[a] && b < plan->count; b++)
            if (a != b &&
                text_same(plan->names[a], plan->names[b] ? plan->names[b] : plan->members[b]->name))
                return true;
    return false;
}

/* Takes more and more of the paths. Where nothing tells them apart the plan keeps its clash. */
static bool tell_apart(renaming *plan) {
    for (size_t i = 1; i < (size_t)2 * MAX_FOLDERS && has_clash(plan); i++)
        for (size_t m = 0; m < plan->count; m++)
            if (plan->names[m] && !propose(plan, m, (detail){i % MAX_FOLDERS, i >= MAX_FOLDERS}))
                return false;
    return true;
}

static bool refuse(const char *file, geevo_log *log) {
    if (!file)
        return log_error(log, NOWHERE, "two economies have no file to be named after; name them");
    return log_error(log, ((location){file, 0}),
                     "this file is loaded already; to run it beside itself, add a variant");
}

bool scenario_name_after_file(geevo_scenario *scenario, scenario_member *newcomer, geevo_log *log) {
    renaming plan = {.count = scenario->members.count + 1};
    for (size_t m = 0; m < plan.count; m++)
        plan.members[m] = m < scenario->members.count ? &scenario->members.items[m] : newcomer;
    const bool named = ((find_namesakes(&plan) && tell_apart(&plan)) || log_no_memory(log)) &&
                       (!has_clash(&plan) || refuse(newcomer->economy->file, log));
    for (size_t m = 0; m < plan.count; m++) {
        const bool renames = named && plan.names[m];
        free(renames ? plan.members[m]->name : plan.names[m]);
        if (renames)
            plan.members[m]->name = plan.names[m];
    }
    return named;
}
