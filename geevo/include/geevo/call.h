/* Any command by the words of its command line, for bindings to other languages. It takes the same
 * options and study files as the program, writes the same files, and guards its inputs alike. */
#ifndef GEEVO_CALL_H
#define GEEVO_CALL_H

#include <geevo/changes.h>
#include <geevo/fitness.h>
#include <geevo/generate.h>

/* One word. Where that names a file, what the file would hold may come with it, in one of the other
 * fields. As an option's value it is then a word of its own: "--extend", "base.graphml".
 * These come in arrays, so they will never grow. */
typedef struct geevo_argument {
    const char *text;
    const geevo_economy *economy;
    const geevo_sheet *sheet;     /* for --values and --points */
    const geevo_fitness *fitness; /* for the --fitness of balance */
    const geevo_shape *shape;     /* for the --fitness of generate */
} geevo_argument;

/* A command that has been run. */
typedef struct geevo_call geevo_call;

/* The first argument is the command's name. Nothing is printed, and standard input is not read. No
 * command needs -o: without it, what it would write is only kept. NULL where the program would
 * exit with 2. */
GEEVO_API geevo_call *geevo_call_run(const geevo_argument *arguments, size_t count, geevo_log *log);
GEEVO_API void geevo_call_destroy(geevo_call *call);
/* It belongs to the call. */
GEEVO_API geevo_outcome *geevo_call_outcome(geevo_call *call);
/* What balance, convert, generate or play has made, in the order in which -o writes it; NULL past
 * the last. */
GEEVO_API const geevo_economy *geevo_call_economy(const geevo_call *call, size_t index);
/* What --report and --plot would write. Each text lasts until the outcome's next is asked for. */
GEEVO_API const char *geevo_call_page(geevo_call *call, geevo_log *log);
GEEVO_API const char *geevo_call_plot(geevo_call *call, geevo_log *log);

#endif
