/* A page while its frame, assets/page.html, is being filled, and the sections that fill it. */
#ifndef GEEVO_REPORT_PAGE_PAGE_H
#define GEEVO_REPORT_PAGE_PAGE_H

#include "geevo/report/diagnosis/remarks.h"
#include "geevo/report/job.h"
#include "geevo/report/plot/charts.h"
#include "io/html/frame.h"
#include "io/html/table.h"
#include "io/picture/picture.h"

typedef struct page {
    markup *m;
    const report_job *job;
    const report_input *input; /* the job's; may be NULL for a study */
    const remark_list *remarks;
} page;

/* Where the sentence at the top goes, and the smaller ones below it. */
xmlNode *page_answer(const page *p);
xmlNode *page_detail(const page *p);
/* A grid of large charts. */
panel_grid page_charts(const page *p, xmlNode *parent);
/* The same, straight in `parent`. */
panel_grid page_panels(const page *p, xmlNode *parent);

const char *page_node_name(markup *m, const geevo_economy *economy, size_t node);

typedef struct list_place {
    size_t index;
    double size;
} list_place;

typedef struct page_list {
    const list_place *items;
    size_t count;
} page_list;

typedef double entry_size(const void *context, size_t index);

bool page_has_sheets(const page *p);
/* How many of `count` entries a list shows. */
size_t page_listed_count(const page *p, size_t count);
/* If that is not all, says so at the end of `parent`. `which` is such as "largest changes". */
void page_note_cut(const page *p, xmlNode *parent, size_t count, const char *which);
/* The entries to show: all in their order, or if the list is cut, the largest first. */
page_list page_choose(const page *p, size_t count, entry_size *size_of, const void *context);
/* For a sentence that may name every row. */
const char *page_cut_text(const page *p, const char *text);

/* A copy with no full path in it; NULL for NULL. */
const char *page_hide_paths(const page *p, const char *text);
/* An exact result has an interval only for what was cut off or dropped. */
const char *page_interval_heading(const page *p);
/* A measure's value, with more digits if it is exact. */
figure page_figure(const page *p, double value, geevo_bound bound);
/* A study's graph and charts have runs of their own. This says so in that element, if it matters.
 */
void page_note_own_runs(const page *p, const char *id);

/* A table whose rows start with a situation's values; `columns` follow, and hold numbers. */
html_table page_add_grid(const page *p, xmlNode *parent, const char *const *columns, size_t count);
void page_start_grid_row(const page *p, html_table *t, size_t situation);
/* A cell such as "31 → 40", or one value if both read alike. */
xmlNode *page_add_versions(const page *p, html_table *t, geevo_estimate before,
                           geevo_estimate after);

/* The sections that are about the economies themselves. */
bool section_graph(const page *p); /* false if drawing was cancelled */
/* Draws into `card`, or says there why not. False if it was cancelled. */
bool page_add_picture(const page *p, xmlNode *card, const geevo_economy *economy,
                      const picture_options *options, const char *name);
void section_legend(const page *p, xmlNode *legend, xmlNode *pictures);
void section_amounts(const page *p);
void section_flows(const page *p);
void section_findings(const page *p);
/* After all else. `kind` is such as "Balance". */
void section_heading(const page *p, const char *kind);

/* Each gives the answer at the top, and the sections of its kind of report. */
void section_simulation(const page *p);
void section_situations(const page *p);
void section_side_by_side(const page *p);
void section_balance(const page *p, const balance_result *balance);
void section_play(const page *p, const play_result *play);
void section_comparison(const page *p, const compare_result *comparison);
void section_revision(const page *p, xmlNode *body, const compare_result *comparison);
void section_sweep(const page *p, const sweep_points *sweep);
void section_sensitivity(const page *p, const sensitivity_result *sensitivity);
bool section_gallery(const page *p, const struct game_gallery *gallery); /* false if cancelled */

/* How to make the page again. */
void section_command(const page *p);

/* What a balance and a comparison share: a table of the numbers that differ, and the charts of both
 * versions. */
void section_changes(const page *p, const changed_value *changes, size_t count);
void section_versions(const page *p);

static inline size_t page_charted_count(const page *p) {
    const size_t count = input_charted_count(p->input);
    return count < REPORT_MAX_CHARTED ? count : REPORT_MAX_CHARTED;
}

#endif
