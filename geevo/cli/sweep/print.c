/* A sweep's rows and progress on their way to the terminal. */
#include "geevo/cli/sweep/sweep.h"

#include "geevo/cli/print.h"
#include "geevo/study/sweep/rows.h"
#include "io/table/printable.h"
#include "io/table/write.h"
#include "sim/base/number.h"

#include <stdlib.h>
#include <string.h>

/* Rows are printed as they come, so the columns cannot be fitted to them. */
enum { MIN_COLUMN_WIDTH = 9, VARIED_DIGITS = 9 };

/* Puts each interval beside its measure. */
static size_t column_shown_at(const geevo_rows *rows, size_t place) {
    const size_t within = place - rows->varied_count;
    if (place < rows->varied_count || within >= 3 * rows->measure_count)
        return place;
    return rows->varied_count +
           (within % 3 ? rows->measure_count + within / 3 * 2 + within % 3 - 1 : within / 3);
}

static const char *short_heading(const geevo_rows *rows, size_t column) {
    const size_t first_end = rows->varied_count + rows->measure_count;
    if (column < first_end || column >= first_end + 2 * rows->measure_count)
        return rows->columns[column];
    return (column - first_end) % 2 ? "to" : "95% from";
}

static bool is_about_runs(const geevo_rows *rows, size_t column) {
    const char *detail = strrchr(rows->columns[column], ' ');
    return column >= rows->varied_count + rows->measure_count && detail &&
           !strstr(detail, "_chance");
}

static number_text shown_number(const char *field, int digits) {
    double value = 0;
    const bool is_negative = *field == '-';
    return number_scan(field + is_negative, &value)
               ? number_rounded(is_negative ? -value : value, digits)
               : (number_text){"-"};
}

/* `fields` are where a row's CSV fields start, or NULL for the headings. The last is the error. */
static void add_line(const geevo_rows *rows, const char *const *fields, text_buffer *out) {
    const bool is_exact = row_heading_is_dropped(rows->columns[rows->column_count - 2]);
    const int digits = is_exact ? EXACT_DIGITS : TABLE_DIGITS;
    for (size_t place = 0; place + 1 < rows->column_count; place++) {
        const size_t column = column_shown_at(rows, place);
        if (is_exact && is_about_runs(rows, column))
            continue;
        const char *heading = short_heading(rows, column);
        const number_text number = shown_number(
            fields ? fields[column] : "", column < rows->varied_count ? VARIED_DIGITS : digits);
        const char *text = fields ? number.text : heading;
        const size_t needed = printable_width(heading);
        const size_t width = needed > MIN_COLUMN_WIDTH ? needed : MIN_COLUMN_WIDTH;
        const size_t own = printable_width(text);
        text_format(out, "%*s", (int)(own < width ? width - own : 0) + (place ? 2 : 0), "");
        printable_add(out, text);
    }
    text_add(out, fields && *fields[rows->column_count - 1] != '\n' ? "  failed\n" : "\n");
}

static void add_rows(const geevo_rows *rows, text_buffer *out) {
    const char **fields = (const char **)memory_zeroed(rows->column_count, sizeof *fields);
    out->failed = out->failed || !fields;
    for (const char *line = rows->text; fields && line < rows->text + rows->length;
         line = strchr(line, '\n') + 1) {
        fields[0] = line;
        for (size_t i = 1; i < rows->column_count; i++)
            fields[i] = strchr(fields[i - 1], ',') + 1;
        add_line(rows, fields, out);
    }
    free((void *)fields);
}

bool sweep_print_rows(void *context, const geevo_rows *rows) {
    sweep_printer *printer = context;
    text_buffer shown = {0};
    if (printer->call->format != CLI_TABLE) {
        cli_print_bytes(printer->call, rows->text, rows->length);
        return !printer->call->failed;
    }
    if (printer->has_header)
        add_rows(rows, &shown);
    else
        add_line(rows, NULL, &shown);
    printer->has_header = true;
    cli_print_buffer(printer->call, &shown);
    text_free(&shown);
    return !printer->call->failed;
}

bool sweep_monitor(void *context, const geevo_progress *progress) {
    sweep_printer *printer = context;
    if (!printer->has_progress)
        cli_print_log(printer->call);
    printer->has_progress = true;
    return printer->call->host->monitor(printer->call, progress);
}
