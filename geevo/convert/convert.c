#include "geevo/convert/convert.h"

#include "geevo/convert/any_graph.h"
#include "geevo/outcome/outcome.h"
#include "sim/model/sheets/expansion.h"

static const outcome_type CONVERT_OUTCOME = {
    .command = "convert", .size = sizeof(geevo_outcome), .write_json = outcome_write_file_json};

const file_format *convert_choose_format(const geevo_convert_options *options, const char *path,
                                         geevo_log *log) {
    const file_format *format =
        options->to ? format_named(options->to, log) : format_of_path(path, log);
    if (!format || !options->yed)
        return format;
    const file_format *for_yed = format_named("yed.graphml", log);
    if (format == for_yed || format == format_named("graphml", log))
        return for_yed;
    (void)log_error(log, NOWHERE, "%s writes GraphML, not %s%s", log_option(log, "yed").text,
                    format->extension, *path ? "; name the output *.graphml" : "");
    return NULL;
}

geevo_economy *convert_accept(const geevo_economy *economy, const geevo_convert_options *options,
                              const file_format *format, geevo_log *log) {
    geevo_economy *accepted = any_graph_accept(economy, options->changes, options->force, log);
    if (!accepted || !(options->flatten || format_lists_values(format)))
        return accepted;
    geevo_economy *plain = economy_expand(accepted, log);
    if (plain)
        economy_flatten(plain);
    geevo_economy_destroy(accepted);
    return plain;
}

geevo_outcome *convert_outcome_create(const file_format *format, geevo_log *log) {
    geevo_outcome *outcome = outcome_create(&CONVERT_OUTCOME, NULL, NULL, log);
    if (outcome)
        outcome->format = format->extension;
    return outcome;
}

geevo_outcome *geevo_command_convert(const geevo_economy *economy,
                                     const geevo_convert_options *options, geevo_log *log) {
    geevo_convert_options own = geevo_convert_defaults();
    const file_format *format =
        options_adopt(&own, options, log) ? convert_choose_format(&own, "", log) : NULL;
    geevo_economy *accepted = format ? convert_accept(economy, &own, format, log) : NULL;
    geevo_outcome *outcome = accepted ? convert_outcome_create(format, log) : NULL;
    const bool is_written = outcome && format_write(format, accepted, &outcome->file, log);
    geevo_economy_destroy(accepted);
    return outcome_finish(outcome, is_written);
}
