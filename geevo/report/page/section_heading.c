/* The page's header: its title, the runs that its figures rest on, how they ended, and warnings. */
#include "geevo/report/page/page.h"

#include <inttypes.h>

enum { MAX_ENDINGS = 6, MAX_WARNINGS_IN_SIGHT = 3 };

static const char *setting_of(const page *p) {
    const report_job *job = p->job;
    if (job->gallery)
        return markup_phrase(p->m, "%s, seed %" PRIu64, figure_steps((double)job->steps, 0).text,
                             job->setting.seed);
    if (job->sweep)
        return setting_of_sweep(p->m, job->setting, job->sweep);
    if (job->sensitivity)
        return setting_of_sensitivity(p->m, job->setting, job->sensitivity);
    if (job->balance)
        return setting_text(
            p->m, job->setting,
            figure_count((double)setting_runs_of_balance(job->balance), "run").text);
    if (job->play)
        return markup_phrase(
            p->m, "%s, %s", job->play->goal,
            figure_steps((double)job->steps, job->setting.scales.step_length).text);
    if (job->comparison)
        return setting_text(p->m, job->setting,
                            markup_phrase(p->m, "%s of each version",
                                          figure_count((double)job->comparison->runs, "run").text));
    if (job->is_grid)
        return setting_text(
            p->m, job->setting,
            figure_count((double)geevo_results_runs(job->simulation->results), "run").text);
    return setting_of_input(p->m, p->input);
}

static void write_endings(const page *p) {
    xmlNode *list = markup_find(p->m, "endings");
    const size_t members = geevo_scenario_count(p->input->now.scenario);
    const char *lead = p->job->sweep ? "With the values in the files: " : "";
    for (size_t member = 0; member < members; member++) {
        if (member == MAX_ENDINGS)
            list = html_add_folded(p->m, list, "The other economies");
        markup_line(p->m, list, "p", NULL, "%s%s", member ? "" : lead,
                    setting_ending(p->m, p->input, member));
    }
}

/* The latest come first: they are about the results, and the first ones about reading the files. */
static void write_warnings(const page *p) {
    xmlNode *list = markup_find(p->m, "warnings");
    size_t listed = 0;
    for (size_t i = p->job->warnings.count; i-- > 0;) {
        const geevo_message *warning = &p->job->warnings.items[i];
        if (remarks_include(p->remarks, warning->text))
            continue;
        if (listed++ == MAX_WARNINGS_IN_SIGHT)
            list = html_add_folded(p->m, list, "More warnings");
        if (page_listed_count(p, listed) < listed)
            continue;
        xmlNode *item = markup_add(p->m, list, "p", NULL);
        markup_line(p->m, item, "b", "bad", "Warning:");
        xmlNode *words = markup_line(p->m, item, "span", NULL, " %s", warning->text);
        if (warning->file && warning->line)
            markup_text(p->m, words, " (%s, line %zu)", warning->file, warning->line);
        else if (warning->file)
            markup_text(p->m, words, " (%s)", warning->file);
    }
    page_note_cut(p, list, listed, "latest warnings");
}

void section_heading(const page *p, const char *kind) {
    markup *m = p->m;
    const geevo_scenario *scenario = p->job->scenario;
    const char *title =
        scenario ? markup_phrase(m, "%s: %s", kind, scenario_title(m, scenario)) : kind;
    markup_text(m, markup_find(m, "title"), "%s", title);
    markup_text(m, markup_find(m, "about"), "%s · %s", title, setting_of(p));
    const char *players = p->job->warnings.players;
    if (players && !p->job->play)
        markup_line(m, markup_find(m, "endings"), "p", NULL, "%s", players);
    write_warnings(p);
    if (!p->input)
        return;
    const bool has_ended = input_has_ended(p->input);
    if (has_ended)
        write_endings(p);
    markup_set(m, xmlLastElementChild(m->root), "class", "%s%s%s",
               input_varies(p->input) ? "random" : "", has_ended ? " ended" : "",
               input_is_exact(p->input) ? " exact" : "");
}
