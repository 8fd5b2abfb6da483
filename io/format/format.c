#include "io/format/format.h"

#include "io/data/data_file.h"
#include "io/dot/dot.h"
#include "io/file/input.h"
#include "io/format/foreign.h"
#include "io/graphml/graphml.h"
#include "io/machinations/machinations.h"
#include "io/sheet/values.h"
#include "sim/base/path.h"
#include "sim/model/sheets/expansion.h"

#include <stdlib.h>
#include <string.h>

/* A Machinations diagram stays one. */
static bool write_xml(const geevo_economy *economy, text_buffer *out, geevo_log *log) {
    return (economy->format == ORIGIN_MACHINATIONS ? machinations_write : graphml_write)(economy,
                                                                                         out, log);
}

static const file_format FORMATS[] = {
    {"graphml", graphml_write}, {"yed.graphml", graphml_write_for_yed},
    {"dot", dot_write},         {"gv", dot_write},
    {"xml", write_xml},         {"csv", values_write},
};

static bool refuse(const char *file, const char *text, geevo_log *log) {
    const char *start = text;
    if (!text_trim(&start))
        return log_error(log, ((location){file, 0}), "the file is empty");
    return log_error(log, ((location){file, input_line_at(text, (size_t)(start - text))}),
                     "this is neither GraphML nor a Machinations diagram, which start with '<', "
                     "nor DOT, which starts with 'digraph {'");
}

/* `message` is NULL for a format that may be ours. */
static bool refuse_foreign(const char *file, const char *message, geevo_log *log) {
    return !message || log_error(log, ((location){file, 1}), "%s", message);
}

static bool read_text(geevo_economy *economy, const char *text, geevo_log *log) {
    if (!refuse_foreign(economy->file, foreign_text(text), log))
        return false;
    if (text[strspn(text, " \t\r\n")] == '<')
        return (machinations_is_start(text) ? machinations_read : graphml_read)(economy, text, log);
    return dot_is_start(text) ? dot_read(economy, text, log) : refuse(economy->file, text, log);
}

geevo_economy *geevo_economy_create(const char *file) {
    return economy_create(file, data_file_read);
}

geevo_economy *geevo_read_bytes(const char *bytes, size_t length, const char *file,
                                geevo_log *log) {
    geevo_economy *economy = geevo_economy_create(file);
    text_buffer text = {0};
    const bool done = (economy || log_no_memory(log)) &&
                      refuse_foreign(file, foreign_bytes(bytes, length), log) &&
                      input_decode(length ? bytes : "", length, file, &text, log) &&
                      read_text(economy, text_of(&text), log);
    text_free(&text);
    if (done)
        return economy;
    geevo_economy_destroy(economy);
    return NULL;
}

geevo_economy *geevo_read_file(const char *path, geevo_log *log) {
    text_buffer raw = {0};
    geevo_economy *economy =
        input_read(path, &raw, log) ? geevo_read_bytes(text_of(&raw), raw.length, path, log) : NULL;
    text_free(&raw);
    return economy;
}

static const file_format *find_format(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (text_same(name, FORMATS[i].extension))
            return &FORMATS[i];
    return NULL;
}

static const file_format *require_format(const char *name, const char *path, geevo_log *log) {
    const file_format *format = find_format(name);
    if (format)
        return format;
    text_buffer known = {0};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        text_format(&known, "%s%s", i ? ", " : "", FORMATS[i].extension);
    (void)log_error(log, ((location){path, 0}), "cannot write the format '%s'; use one of %s", name,
                    text_of(&known));
    text_free(&known);
    return NULL;
}

const file_format *format_named(const char *name, geevo_log *log) {
    return require_format(name, NULL, log);
}

const file_format *format_of_path(const char *path, geevo_log *log) {
    const char *dot = strchr(path_base(path), '.');
    if (!dot)
        return &FORMATS[0];
    /* The longest extension counts, since one may have two parts. */
    while (!find_format(dot + 1) && strchr(dot + 1, '.'))
        dot = strchr(dot + 1, '.');
    return require_format(dot + 1, path, log);
}

bool format_lists_values(const file_format *format) {
    return format->write == values_write;
}

static bool has_no_changed_cell(const geevo_economy *expanded, geevo_log *log) {
    cell_edit_list edits = {0};
    arena memory = {0};
    bool ok = true;
    for (size_t i = 0; ok && !edits.count && i < expanded->expansion->sheet_count; i++)
        ok = economy_list_edits(expanded, i, &memory, &edits) || log_no_memory(log);
    free(edits.items);
    arena_free(&memory);
    return ok && (!edits.count ||
                  log_error(log, NOWHERE,
                            "cells have been changed, and their sheets are files of their own; "
                            "write the economy to a file, or take %s",
                            log_option(log, "flatten").text));
}

bool format_write(const file_format *format, const geevo_economy *economy, text_buffer *out,
                  geevo_log *log) {
    if (economy->expansion && !format_lists_values(format)) {
        geevo_economy *template =
            has_no_changed_cell(economy, log) ? economy_fold(economy, log) : NULL;
        const bool done = template && format_write(format, template, out, log);
        geevo_economy_destroy(template);
        return done;
    }
    if ((economy->nodes.count > ECONOMY_MAX_NODES || economy->edges.count > ECONOMY_MAX_EDGES) &&
        !format_lists_values(format))
        return log_error(
            log, NOWHERE,
            "flattened, it has more than the %d nodes or %d edges that a file may have",
            ECONOMY_MAX_NODES, ECONOMY_MAX_EDGES);
    return format->write(economy, out, log) && (!out->failed || log_no_memory(log));
}
