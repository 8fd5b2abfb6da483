/* An outcome as one HTML file that holds all that it needs. */
#include "geevo/report/page/page.h"

extern const char report_page_html[], report_page_css[], report_page_js[];

/* Returns the name of this kind of report. */
static const char *write_answer(const page *p) {
    const report_job *job = p->job;
    if (job->gallery)
        return "Gallery";
    if (job->balance) {
        section_balance(p, job->balance);
        return "Balance";
    }
    if (job->play) {
        section_play(p, job->play);
        return "Best play";
    }
    if (job->comparison) {
        section_comparison(p, job->comparison);
        return "Comparison";
    }
    if (job->sweep) {
        section_sweep(p, job->sweep);
        return "Sweep";
    }
    if (job->sensitivity) {
        section_sensitivity(p, job->sensitivity);
        return "Sensitivity";
    }
    (job->is_grid ? section_situations : section_simulation)(p);
    return "Report";
}

static bool write_page(const report_job *job, text_buffer *out) {
    markup m = html_start(report_page_html, report_page_css, report_page_js);
    remark_list remarks = {0};
    const page p = {&m, job, job->input, &remarks};
    m.failed |= p.input && !remarks_gather(&p.input->now, job->log, &remarks);
    const char *kind = write_answer(&p);
    const bool goes_on =
        job->gallery ? section_gallery(&p, job->gallery) : !p.input || section_graph(&p);
    if (p.input && goes_on) {
        section_amounts(&p);
        section_flows(&p);
        section_findings(&p);
    }
    section_heading(&p, kind);
    section_command(&p);
    remarks_free(&remarks);
    return (html_finish(&m, out) || log_no_memory(job->log)) &&
           (goes_on || log_cancelled(job->log));
}

const char *geevo_outcome_page(geevo_outcome *outcome, const geevo_page_options *options,
                               geevo_log *log) {
    report_job job;
    text_free(&outcome->text);
    const bool is_written = report_job_start(&job, outcome, options, "page", log) &&
                            (job.gallery || report_job_run(&job, true)) &&
                            report_job_gather_warnings(&job) && write_page(&job, &outcome->text);
    report_job_free(&job);
    return outcome_text(outcome, is_written, log);
}
