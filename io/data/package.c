#include "io/data/package.h"

#include "sim/base/path.h"

#include <stdlib.h>
#include <string.h>

bool package_refuse(const package *opened, const char *cause, geevo_log *log) {
    return log_error(log, ((location){opened->file, 0}),
                     "the workbook is damaged (%.200s); open it in a spreadsheet and save it again",
                     cause);
}

static bool refuse_error(const package *opened, zip_error_t *error, geevo_log *log) {
    switch (zip_error_code_zip(error)) {
    case ZIP_ER_MEMORY: return log_no_memory(log);
    case ZIP_ER_NOZIP: return package_refuse(opened, "its end is missing", log);
    case ZIP_ER_NOPASSWD:
    case ZIP_ER_ENCRNOTSUPP:
        return log_error(log, ((location){opened->file, 0}),
                         "the workbook is encrypted; save a copy without a password");
    default: return package_refuse(opened, zip_error_strerror(error), log);
    }
}

bool package_open(package *opened, const char *bytes, size_t length, const char *file,
                  geevo_log *log) {
    zip_error_t error;
    zip_error_init(&error);
    *opened = (package){.file = file, .source = zip_source_buffer_create(bytes, length, 0, &error)};
    opened->archive = opened->source ? zip_open_from_source(opened->source, 0, &error) : NULL;
    /* The archive takes the source with it when it is closed, and what it has written is there. */
    if (opened->archive)
        zip_source_keep(opened->source);
    const bool done = opened->archive || refuse_error(opened, &error, log);
    zip_error_fini(&error);
    return done;
}

void package_close(package *opened) {
    zip_discard(opened->archive);
    zip_source_free(opened->source);
    arena_free(&opened->memory);
    *opened = (package){0};
}

/* Names count in any letter case, but only the exact ones are hashed. */
static zip_int64_t locate(const package *opened, const char *name) {
    const zip_int64_t index = zip_name_locate(opened->archive, name, 0);
    return index >= 0 ? index : zip_name_locate(opened->archive, name, ZIP_FL_NOCASE);
}

bool package_has(const package *opened, const char *name) {
    return locate(opened, name) >= 0;
}

/* Asks for a byte more than is declared: that checks the sum, and shows a false size. */
static bool unpack_entry(package *opened, const zip_stat_t *facts, char *text, geevo_log *log) {
    zip_file_t *entry = zip_fopen_index(opened->archive, facts->index, 0);
    if (!entry)
        return refuse_error(opened, zip_get_error(opened->archive), log);
    const zip_int64_t length = zip_fread(entry, text, facts->size);
    char beyond = '\0';
    const zip_int64_t more = length < 0 ? -1 : zip_fread(entry, &beyond, 1);
    const bool done =
        more < 0
            ? refuse_error(opened, zip_file_get_error(entry), log)
            : (!more && strlen(text) == facts->size) ||
                  package_refuse(opened, "a part is not UTF-8 of the size that it declares", log);
    (void)zip_fclose(entry);
    return done;
}

static bool unpack(package *opened, package_part *part, geevo_log *log) {
    const zip_int64_t index = locate(opened, part->name);
    zip_stat_t facts;
    if (index < 0 || zip_stat_index(opened->archive, (zip_uint64_t)index, 0, &facts) != 0) {
        const char *cause = arena_format(&opened->memory, "it lacks %s", part->name);
        return cause ? package_refuse(opened, cause, log) : log_no_memory(log);
    }
    if (facts.size > PACKAGE_MAX_UNPACKED - opened->unpacked)
        return log_error(log, ((location){opened->file, 0}),
                         "the workbook unpacks to more than %d MB, which is the limit; copy the "
                         "table into a workbook of its own",
                         PACKAGE_MAX_UNPACKED >> 20);
    opened->unpacked += facts.size;
    part->text = calloc(facts.size + 1, 1);
    return part->text ? unpack_entry(opened, &facts, part->text, log) : log_no_memory(log);
}

bool part_read(package *opened, const char *name, const xml_records *records, package_part *part,
               geevo_log *log) {
    static const char MARK[] = "\xEF\xBB\xBF";
    *part = (package_part){.name = name};
    const char *shown = arena_format(&opened->memory, "%s (%s)", opened->file, name);
    if (!shown)
        return log_no_memory(log);
    if (!unpack(opened, part, log))
        return false;
    const size_t mark = strncmp(part->text, MARK, strlen(MARK)) == 0 ? strlen(MARK) : 0;
    return xml_stream(&part->document, part->text + mark, shown, records, log);
}

bool part_read_relations(package *opened, const char *name, package_part *part, geevo_log *log) {
    const int folder = path_folder_length(name);
    const char *relations =
        arena_format(&opened->memory, "%.*s_rels/%s.rels", folder, name, name + folder);
    *part = (package_part){0};
    return relations ? part_read(opened, relations, NULL, part, log) : log_no_memory(log);
}

const char *part_related(package *opened, const char *from, const xml_element *relation) {
    const char *given = xml_get(relation, "Target");
    const char *target = given ? given : "";
    int folder = *target == '/' ? 0 : path_folder_length(from);
    target += *target == '/' ? 1 : strncmp(target, "./", 2) == 0 ? 2 : 0;
    for (; strncmp(target, "../", 3) == 0; target += 3)
        for (folder -= folder > 0; folder && from[folder - 1] != '/';)
            folder--;
    return arena_format(&opened->memory, "%.*s%s", folder, from, target);
}

bool part_replace(package *opened, const package_part *part, splices *changes, geevo_log *log) {
    /* The same edits must give the same bytes, so the date is zip's first: 1 January 1980. */
    enum { FIRST_DAY = 1 << 5 | 1, USUAL_LEVEL = 6 };
    text_buffer text = {0};
    text_add_slice(&text, part->text, (size_t)(part->document.source - part->text));
    splices_apply(changes, part->document.source, &text);
    zip_t *archive = opened->archive;
    /* The package keeps the text: if libzip is given it and then fails, it may or may not free it.
     */
    const char *kept =
        text.failed ? NULL : arena_slice(&opened->memory, text_of(&text), text.length);
    zip_source_t *source = kept ? zip_source_buffer(archive, kept, text.length, 0) : NULL;
    text_free(&text);
    if (!source)
        return log_no_memory(log);
    const zip_uint64_t index = (zip_uint64_t)locate(opened, part->name);
    const bool is_taken = zip_file_replace(archive, index, source, 0) == 0;
    if (!is_taken)
        zip_source_free(source);
    return (is_taken &&
            zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, USUAL_LEVEL) == 0 &&
            zip_file_set_dostime(archive, index, 0, FIRST_DAY, 0) == 0) ||
           refuse_error(opened, zip_get_error(archive), log);
}

void part_free(package_part *part) {
    xml_free(&part->document);
    free(part->text);
    *part = (package_part){0};
}

bool package_write(package *opened, text_buffer *out, geevo_log *log) {
    if (zip_close(opened->archive) != 0)
        return refuse_error(opened, zip_get_error(opened->archive), log);
    opened->archive = NULL;
    if (zip_source_open(opened->source) != 0)
        return refuse_error(opened, zip_source_error(opened->source), log);
    char block[1 << 14];
    zip_int64_t length = 0;
    while ((length = zip_source_read(opened->source, block, sizeof block)) > 0)
        text_add_slice(out, block, (size_t)length);
    (void)zip_source_close(opened->source);
    return (!length && !out->failed) || log_no_memory(log);
}
