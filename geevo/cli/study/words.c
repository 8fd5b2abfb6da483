/* The pieces of a study's text for people. */
#include "geevo/cli/study/study.h"

#include "geevo/cli/progress.h"
#include "io/table/printable.h"
#include "io/table/write.h"

#include <inttypes.h>
#include <math.h>

void study_add_line(text_buffer *out, const char *format, ...) {
    text_buffer raw = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&raw, format, arguments);
    va_end(arguments);
    printable_add(out, text_of(&raw));
    text_add(out, "\n");
    out->failed = out->failed || raw.failed;
    text_free(&raw);
}

void study_add_table(text_buffer *out, table *grid) {
    text_add(out, "\n");
    table_write_aligned(grid, out);
    table_free(grid);
}

void study_add_ranged(table *grid, ranged estimate) {
    table_add_number(grid, estimate.value);
    table_add_number(grid, estimate.low);
    table_add_number(grid, estimate.high);
}

void study_progress(const cli_call *call, const char *unit, uint64_t done, uint64_t total,
                    uint64_t fresh, double start) {
    static const struct {
        double seconds;
        const char *name;
    } SPANS[] = {{86400, "days"}, {3600, "h"}, {60, "min"}, {1, "s"}};
    if (!fresh) {
        cli_progress(call, "%" PRIu64 " of %" PRIu64 " %s", done, total, unit);
        return;
    }
    const double left = (cli_seconds() - start) * (double)(total - done) / (double)fresh;
    size_t span = 0;
    while (span + 1 < COUNT_OF(SPANS) && left < 2 * SPANS[span].seconds)
        span++;
    cli_progress(call, "%" PRIu64 " of %" PRIu64 " %s (%.0f%%), %.0f %s left", done, total, unit,
                 floor(100 * (double)done / (double)total), ceil(left / SPANS[span].seconds),
                 SPANS[span].name);
}
