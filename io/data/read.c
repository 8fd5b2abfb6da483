#include "io/data/data_file.h"

#include "io/data/absent.h"
#include "io/data/csv.h"
#include "io/data/json.h"
#include "io/data/xlsx.h"
#include "io/file/ascii.h"
#include "io/file/identity.h"
#include "io/file/input.h"
#include "sim/base/path.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool keep_file(const char *path, const char *bytes, size_t length, data_sheet *made) {
    file_identity identity;
    char *copy = arena_take(&made->memory, length + 1, 1);
    made->file = arena_text(&made->memory, path);
    if (!copy || !made->file || !identity_of(path, &made->memory, &identity))
        return false;
    made->identity = identity.path ? identity.path : made->file;
    made->part = "";
    made->bytes = memcpy(copy, bytes, length);
    made->length = length;
    return true;
}

static bool keep_optional(const char **text, arena *memory) {
    return !*text || (*text = arena_text(memory, *text)) != NULL;
}

static sheet_layout *keep_request(const sheet_request *request, data_sheet *made) {
    sheet_layout *layout = arena_take(&made->memory, 1, sizeof *layout);
    const char **words = arena_take(&made->memory, request->word_count + 1, sizeof *words);
    if (!layout || !words)
        return NULL;
    for (size_t i = 0; i < request->word_count; i++)
        if (!(words[i] = arena_text(&made->memory, request->words[i])))
            return NULL;
    layout->request = (sheet_request){made->file, request->tab, request->at, words,
                                      .word_count = request->word_count};
    layout->habits.separator = ',';
    made->layout = layout;
    return keep_optional(&layout->request.tab, &made->memory) &&
                   keep_optional(&layout->request.at, &made->memory)
               ? layout
               : NULL;
}

/* A title in CSV may start with a bracket too. The name counts only for JSON that is broken. */
static bool is_json(const char *text, const char *path) {
    static const char SPACE[] = " \t\r\n";
    const char *ending = path_extension(path);
    const char *first = text + strspn(text, SPACE);
    if (*first != '{' && *first != '[')
        return text_same(ending, ".json") && (*first == '/' || *first == '#');
    return strchr(*first == '{' ? "\"}" : "{[\"]", first[1 + strspn(first + 1, SPACE)]) ||
           ascii_starts(first, "[null") || text_same(ending, ".json");
}

static bool read_text(const char *text, const sheet_request *request, sheet_layout *layout,
                      data_sheet *made, geevo_log *log) {
    if (ascii_starts(text, "<?xml") || ascii_starts(text, "<html") ||
        ascii_starts(text, "<!doctype"))
        return log_error(log, ((location){made->file, 0}),
                         "this is XML or a web page; save the sheet as .xlsx, CSV or JSON");
    if (ascii_starts(text, "```"))
        return log_error(log, ((location){made->file, 1}),
                         "this is a block of Markdown; delete the lines of ``` round it");
    layout->format = is_json(text, made->file) ? DATA_JSON : DATA_CSV;
    return layout->format == DATA_JSON ? json_read_rows(text, request, layout, made, log)
                                       : csv_read_rows(text, request, made, log);
}

static bool read_rows(const sheet_request *request, data_sheet *made, geevo_log *log) {
    sheet_layout *layout = keep_request(request, made);
    if (!layout)
        return log_no_memory(log);
    if (xlsx_is_binary(made->bytes, made->length)) {
        layout->format = DATA_WORKBOOK;
        return xlsx_read_rows(request, layout, made, log);
    }
    text_buffer text = {0};
    input_encoding(made->bytes, made->length, log, layout->encoding);
    const bool done = input_decode(made->bytes, made->length, made->file, &text, log) &&
                      read_text(text_of(&text), request, layout, made, log);
    text_free(&text);
    return done;
}

data_sheet *data_file_parse(const sheet_request *request, const char *bytes, size_t length,
                            geevo_log *log) {
    if (!input_check_size(length, request->path, log))
        return NULL;
    data_sheet *made = data_sheet_create();
    if (((made && keep_file(request->path, bytes, length, made)) || log_no_memory(log)) &&
        read_rows(request, made, log))
        return made;
    data_sheet_release(made);
    return NULL;
}

data_sheet *data_file_read(const sheet_request *request, geevo_log *log) {
    if (access(request->path, F_OK) != 0 && errno == ENOENT) {
        if (log_admits_input(log, request->path))
            (void)absent_file(request->path, request->asked_at, log);
        return NULL;
    }
    text_buffer raw = {0};
    data_sheet *made = input_read(request->path, &raw, log)
                           ? data_file_parse(request, text_of(&raw), raw.length, log)
                           : NULL;
    text_free(&raw);
    return made;
}
