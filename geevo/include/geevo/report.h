/* The commands `report` and `render`, and outcomes as pages and plots. */
#ifndef GEEVO_REPORT_H
#define GEEVO_REPORT_H

#include <geevo/changes.h>
#include <geevo/outcome.h>

/* Makes the runs for a page, which geevo_outcome_page gives. The JSON and CSV are those of
 * geevo_command_simulate with `flows`. */
GEEVO_API geevo_outcome *geevo_command_report(const geevo_scenario *scenario,
                                              const geevo_measure_options *measuring,
                                              geevo_log *log);

typedef struct geevo_render_options {
    size_t size;
    const char *to;               /* "dot", "svg", "png" or "pdf"; NULL for DOT */
    const geevo_changes *changes; /* to make first, without variants; may be NULL */
    const geevo_economy *before;  /* show what differs from this as old and new; may be NULL */
    bool flows;                   /* simulate as `measuring` says, and show what moved */
    bool force;                   /* without `flows`, take an economy that has faults */
    size_t flatten; /* nonzero to draw every row of the sheets; a bool would lie in old padding */
} geevo_render_options;

static inline geevo_render_options geevo_render_defaults(void) {
    const geevo_render_options options = {sizeof options, NULL, NULL, NULL, false, false, 0};
    return options;
}

/* geevo_outcome_bytes gives the picture. `measuring` may be NULL. The economy stays as it is. */
GEEVO_API geevo_outcome *geevo_command_render(const geevo_economy *economy,
                                              const geevo_measure_options *measuring,
                                              const geevo_render_options *options, geevo_log *log);

/* Where an outcome comes from. Any pointer may be NULL. A page shows no full path in any text. */
typedef struct geevo_page_options {
    size_t size;
    const char *command;          /* the code that makes the outcome again */
    const char *const *arguments; /* words to follow it, each of which is quoted for a shell */
    size_t argument_count;
    /* The economies' files. Two name a comparison's versions; a balance of only some of them leaves
     * out the warnings about the others. */
    const char *const *files;
    size_t file_count;
    const char *const *paths; /* other texts that are paths, even if they do not exist */
    size_t path_count;
    const geevo_log *warnings; /* shown as well as those in the call's own log */
    /* Chart only these pools, drains and registers, with commas between several in one text. */
    const char *const *show;
    size_t show_count;
    bool log_scale; /* for amounts over time and a sweep's curves */
} geevo_page_options;

static inline geevo_page_options geevo_page_defaults(void) {
    const geevo_page_options options = {sizeof options, NULL, NULL, 0,    NULL, 0,
                                        NULL,           0,    NULL, NULL, 0,    false};
    return options;
}

/* What --report and --plot write: HTML and SVG, for an outcome of report, simulate, play, balance,
 * compare, sweep or sensitivity; and HTML for the games of generate. Each text lasts until the
 * outcome's next is asked for. The first call may have to run the economies, and can be cancelled.
 */
GEEVO_API const char *geevo_outcome_page(geevo_outcome *outcome, const geevo_page_options *options,
                                         geevo_log *log);
GEEVO_API const char *geevo_outcome_plot(geevo_outcome *outcome, const geevo_page_options *options,
                                         geevo_log *log);

#endif
