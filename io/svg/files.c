#include "io/svg/files.h"

#include "io/svg/plots.h"

static const char *explain_bands(markup *m, const subject *about) {
    return markup_phrase(
        m, "%s.%s", subject_setting(m, about),
        subject_varies(about) ? " Lines are medians; the bands hold 50% and 90% of the runs." : "");
}

bool plot_file_of_amounts(const subject *about, text_buffer *out) {
    const size_t total = about->amounts.count;
    const size_t count = total < PLOT_MOST_AMOUNTS ? total : PLOT_MOST_AMOUNTS;
    const bool varies = subject_varies(about);
    markup m;
    board s = board_start_file(&m, count * (varies ? 2 : 1) > 8 ? 4 : 2);
    const char *subtitle = total ? explain_bands(&m, about) : "It has no pool, drain or register.";
    if (count < total)
        subtitle = markup_phrase(&m, "%s The first %zu of %zu amounts.", subtitle, count, total);
    for (size_t i = 0; i < count; i++) {
        if (varies)
            plot_amount_and_ends(&s, about, &about->amounts.items[i]);
        else
            plot_amount(&s, about, &about->amounts.items[i]);
    }
    return board_finish_file(&s, scenario_title(&m, about->now.scenario), subtitle, out);
}

bool plot_file_of_versions(const subject *about, text_buffer *out) {
    markup m;
    board s = board_start_file(&m, 2);
    plot_versions(&s, about);
    const char *title = scenario_title(&m, about->now.scenario);
    return board_finish_file(&s, markup_phrase(&m, "%s, before and after", title),
                             explain_bands(&m, about), out);
}

bool plot_file_of_sweep(const geevo_scenario *scenario, const sweep_view *sweep, text_buffer *out) {
    markup m;
    board s = board_start_file(&m, sweep->name_count > 1 || sweep->measure_count > 2 ? 3
                                   : sweep->measure_count > 1                        ? 2
                                                                                     : 1);
    plot_sweep(&s, sweep);
    return board_finish_file(
        &s, scenario ? scenario_title(&m, scenario) : "Sweep",
        markup_phrase(&m, "A sweep of %s.", figure_count((double)sweep->point_count, "point").text),
        out);
}

bool plot_file_of_sensitivity(const geevo_scenario *scenario, const sensitivity_view *sensitivity,
                              text_buffer *out) {
    markup m;
    board s = board_start_file(&m, 2);
    plot_sensitivity(&s, sensitivity);
    return board_finish_file(&s, scenario_title(&m, scenario),
                             "Which numbers matter. Whiskers are 95% intervals.", out);
}
