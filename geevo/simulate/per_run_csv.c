/* The values of each run as a CSV file, written a piece at a time. */
#include "geevo/simulate/simulation.h"
#include "io/file/output.h"
#include "io/table/write.h"

#include <stdlib.h>

enum { CELLS_IN_PIECE = 1 << 18 };

typedef struct run_writer {
    geevo_outcome *outcome;
    const char *const *headings;
    size_t width;
    uint64_t runs;
    size_t piece_runs;
    double *values;
    geevo_log *log;
} run_writer;

static void add_header(const run_writer *writer, text_buffer *out) {
    text_add(out, "run");
    for (size_t i = 0; i < writer->width; i++) {
        text_add(out, ",");
        csv_add_text(out, writer->headings[i]);
    }
    text_add(out, "\n");
}

static void add_rows(const run_writer *writer, uint64_t first, size_t runs, text_buffer *out) {
    for (size_t run = 0; run < runs; run++) {
        csv_add_number(out, (double)(first + run));
        for (size_t i = 0; i < writer->width; i++) {
            text_add(out, ",");
            csv_add_number(out, writer->values[i * runs + run]);
        }
        text_add(out, "\n");
    }
}

static bool make_piece(void *context, uint64_t index, text_buffer *out) {
    const run_writer *writer = context;
    const uint64_t done = index * writer->piece_runs;
    if (done >= writer->runs)
        return true;
    const size_t runs = writer->runs - done < writer->piece_runs ? (size_t)(writer->runs - done)
                                                                 : writer->piece_runs;
    if (!log_progress(writer->log, (geevo_progress){"rows", done, writer->runs, NULL}))
        return log_cancelled(writer->log);
    if (!geevo_simulation_values(writer->outcome, done + 1, runs, writer->values, writer->log))
        return false;
    if (!index)
        add_header(writer, out);
    add_rows(writer, done + 1, runs, out);
    return !out->failed || log_no_memory(writer->log);
}

bool per_run_write_csv(geevo_outcome *outcome, const char *path, geevo_log *log) {
    run_writer writer = {.outcome = outcome, .log = log};
    writer.headings = geevo_simulation_columns(outcome, &writer.width, log);
    if (!writer.headings)
        return false;
    writer.runs = geevo_results_runs(((const simulation *)outcome)->results);
    writer.piece_runs = CELLS_IN_PIECE / (writer.width + 1) + 1;
    writer.values = memory_zeroed(writer.piece_runs * writer.width, sizeof *writer.values);
    const bool done =
        writer.values ? output_write_pieces(path, make_piece, &writer, log) : log_no_memory(log);
    free(writer.values);
    return done;
}
