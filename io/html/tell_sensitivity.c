/* What a sensitivity study found. */
#include "io/html/page.h"

static void tell_step(const page *p, const sensitive_number *number) {
    const bool goes_up =
        isnan(number->down.value) || fabs(number->up.value) >= fabs(number->down.value);
    markup_text(p->m, page_detail(p), "Taking %s from %s to %s changes it by %s. ", number->name,
                figure_in_full(number->value).text,
                figure_in_full(goes_up ? number->higher : number->lower).text,
                figure_signed(goes_up ? number->up.value : number->down.value).text);
}

/* A step and a whole range can favour different numbers, and then both are named. */
static void tell_verdict(const page *p, const sensitivity_of_measure *study) {
    const sensitive_number *near = NULL;
    const sensitive_number *far = NULL;
    for (size_t i = 0; i < study->number_count; i++) {
        const sensitive_number *number = &study->numbers[i];
        if (!near && (fabs(number->up.value) > 0 || fabs(number->down.value) > 0))
            near = number;
        if (number->total.value > (far ? far->total.value : 0))
            far = number;
    }
    if (near && far && near != far)
        markup_text(p->m, page_answer(p),
                    "One step in %s moves %s most; over a wider range, %s does.", near->name,
                    study->measure, far->name);
    else if (near || far)
        markup_text(p->m, page_answer(p), "The number that matters most to %s is %s.",
                    study->measure, (near ? near : far)->name);
    else
        markup_text(p->m, page_answer(p), "No number that was tried changes %s.", study->measure);
    if (near)
        tell_step(p, near);
    if (far)
        markup_text(p->m, page_detail(p),
                    "When all move at once, %s has a part in %s of the variance.", far->name,
                    figure_percent(fmin(far->total.value, 1)).text);
}

static void add_estimate(page_table *t, ranged found, figure (*format)(double)) {
    xmlNode *cell = page_cell(t, isnan(found.value) ? "" : format(found.value).text);
    if (!isnan(found.value) && found.low < found.high)
        markup_line(t->m, cell, "small", "soft", " (%s)", figure_interval(found).text);
}

static void add_table(const page *p, xmlNode *body, const sensitivity_of_measure *study) {
    const char *const *headings =
        HEADINGS("Number", ">Value", ">A step down", ">A step up", ">First-order", ">Total");
    const char *summary =
        markup_phrase(p->m, "All numbers for %s, with 95%% intervals", study->measure);
    page_table t = page_add_table(p, page_add_folded(p, body, summary), TABLE_LONG, headings);
    for (size_t i = 0; i < study->number_count; i++) {
        const sensitive_number *number = &study->numbers[i];
        page_cell(&t, number->name);
        page_number_cell(&t, number->value);
        add_estimate(&t, number->down, figure_signed);
        add_estimate(&t, number->up, figure_signed);
        add_estimate(&t, number->first, figure_of);
        add_estimate(&t, number->total, figure_of);
    }
}

void page_tell_sensitivity(const page *p, const sensitivity_view *sensitivity) {
    if (!sensitivity->measure_count) {
        markup_text(p->m, page_answer(p), "Nothing was measured.");
        return;
    }
    tell_verdict(p, &sensitivity->measures[0]);
    xmlNode *body = page_section(p, "sensitivity");
    board s = page_charts(p, body);
    plot_sensitivity(&s, sensitivity);
    for (size_t i = 0; i < sensitivity->measure_count; i++)
        add_table(p, body, &sensitivity->measures[i]);
}
