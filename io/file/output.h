/* Writing files whole or not at all. A replaced file keeps its mode, and a link to it stays a
 * link. Devices and pipes, which cannot be replaced, are written straight.
 *
 * Signals that end a process wait in the calling thread until no temporary file is left. */
#ifndef IO_FILE_OUTPUT_H
#define IO_FILE_OUTPUT_H

#include "sim/base/log.h"
#include "sim/base/text.h"

typedef struct output_file {
    const char *path;
    const char *bytes;
    size_t length;
} output_file;

bool output_write(const char *path, const char *bytes, size_t length, geevo_log *log);
/* No file is replaced until all are safely on the disk. */
bool output_write_all(const output_file *files, size_t count, geevo_log *log);
/* Appends piece `index` of a file, from 0, or nothing after the last. It may be asked to start
 * again. False with an error in the log to give up. */
typedef bool output_piece_maker(void *context, uint64_t index, text_buffer *piece);
/* For a file that is too large to hold. */
bool output_write_pieces(const char *path, output_piece_maker *make, void *context, geevo_log *log);
/* Whether it is a name such as /dev/stdout, of a file that is open already. */
bool output_is_open_stream(const char *path);
/* Whether writing to `path` would replace a file that holds something. */
bool output_would_replace(const char *path);
/* Makes the folder and those above it, unless they are there. */
bool output_make_folder(const char *path, geevo_log *log);

#endif
