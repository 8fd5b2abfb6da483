/* Where the balanced economies go. */
#include "geevo/cli/balance/job.h"

#include "geevo/cli/bundle.h"
#include "geevo/cli/guard.h"
#include "geevo/cli/load.h"
#include "geevo/cli/output.h"
#include "sim/base/path.h"
#include "sim/model/scenario.h"

#include <string.h>

static const char *base_name(const char *path) {
    return cli_is_standard_stream(path) ? "economy.graphml" : path_base(path);
}

/* Answer 2 of "out/mage.graphml" is "out/mage.2.graphml". NULL on failure. */
static const char *answer_path(cli_call *call, const char *output, const char *name,
                               size_t answer) {
    const char *path = cli_output_name(call, output, name);
    if (!path || !answer)
        return path;
    const char *point = strrchr(base_name(path), '.');
    const size_t stem = point ? (size_t)(point - path) : strlen(path);
    path = arena_format(&call->memory, "%.*s.%zu%s", (int)stem, path, answer + 1, path + stem);
    if (!path)
        (void)log_no_memory(call->log);
    return path;
}

/* Only the first answer may take the place of its source. */
static bool reserve_answers(cli_call *call, const char *output, const char *name,
                            const char *source, size_t answers) {
    for (size_t answer = 0; answer < answers; answer++) {
        const char *path = answer_path(call, output, name, answer);
        if (!path || !guard_reserve_economy(call, output, path, answer ? NULL : source))
            return false;
    }
    return true;
}

/* A file keeps its name, unless we cannot write what that name promises. */
static bool keeps_name(const char *file, const char *output) {
    return !cli_is_folder(output) || format_of_path(base_name(file), NULL);
}

static bool names_are_distinct(cli_call *call) {
    for (size_t i = 0; i < call->files.count; i++)
        for (size_t j = 0; j < i; j++)
            if (strcmp(base_name(call->files.items[i]), base_name(call->files.items[j])) == 0)
                return cli_error(call, "'%s' and '%s' would be written to one file; rename one",
                                 call->files.items[j], call->files.items[i]);
    return true;
}

bool balance_check_outputs(cli_call *call, const char *output, size_t answers) {
    bool ok = cli_check_place(call, output, call->files.count) && names_are_distinct(call) &&
              (cli_is_folder(output) ? guard_reserve(call, output, output)
                                     : format_of_path(output, call->log) != NULL);
    for (size_t i = 0; ok && i < call->files.count; i++) {
        const char *file = call->files.items[i];
        ok = guard_input(call, file) &&
             (!keeps_name(file, output) ||
              reserve_answers(call, output, base_name(file), file, answers));
    }
    return ok;
}

/* NULL for a variant. */
static const char *source_of(const balance_job *job, size_t member) {
    return member < job->files.count ? job->files.items[member] : NULL;
}

static const char *name_in_folder(const balance_job *job, size_t member) {
    const char *source = source_of(job, member);
    if (source && keeps_name(source, job->output))
        return base_name(source);
    const char *name = arena_format(&job->call->memory, "%s.graphml",
                                    geevo_scenario_name(job->result->start, member));
    if (!name)
        (void)log_no_memory(job->call->log);
    return name;
}

static const file_format *choose_format(const balance_job *job, const char *path, size_t member) {
    const file_format *format = path ? format_of_path(path, job->call->log) : NULL;
    return format ? guard_update_format(job->call, job->output, path, format,
                                        geevo_scenario_economy(job->result->start, member),
                                        source_of(job, member))
                  : NULL;
}

/* A variant is its base with other values, so it gets a file only if those have changed. Sheets of
 * its own go along in any case. `shown` is NULL for a rehearsal. */
static bool add_member(const balance_job *job, bundle *all, const geevo_answer *shown,
                       const geevo_scenario *scenario, size_t member, size_t answer) {
    const bool is_folder = cli_is_folder(job->output);
    const bool is_variant = !source_of(job, member);
    const bool is_apart = answer || scenario->members.items[member].has_own_cells;
    const bool has_file = !is_variant || (shown ? balance_changes_member(job->result, shown, member)
                                                : balance_varies_member(job->result, member));
    if (is_variant && (!is_folder || (is_apart && !has_file)))
        return is_folder || shown || !balance_varies_own_sheet(job->result, member) ||
               cli_error(job->call, "a variant's own sheets are varied; end -o with a slash");
    const char *name = name_in_folder(job, member);
    const char *path = name ? answer_path(job->call, job->output, name, answer) : NULL;
    const file_format *format = choose_format(job, path, member);
    const bool is_reserved =
        shown || !has_file || (!is_variant && keeps_name(source_of(job, member), job->output));
    return format &&
           (is_reserved || guard_reserve_economy(job->call, job->output, path,
                                                 answer ? NULL : source_of(job, member))) &&
           bundle_add(all, geevo_scenario_economy(scenario, member), has_file ? format : NULL, path,
                      is_apart    ? BUNDLE_APART
                      : is_folder ? BUNDLE_WHOLE
                                  : BUNDLE_CHANGED,
                      job->call->log);
}

/* The economies of an answer belong together, so they are all written or none is. Without an
 * outcome to tell of them, this is a rehearsal. */
bool balance_write_economies(const balance_job *job, geevo_outcome *outcome) {
    const balance_result *result = job->result;
    const size_t count = outcome ? result->answers.count : result->answers_asked;
    geevo_log *log = job->call->log;
    geevo_scenario **plain = arena_take(&job->call->memory, count + 1, sizeof *plain);
    bundle all = {.is_rehearsal = !outcome};
    bool ok = plain || log_no_memory(log);
    for (size_t answer = 0; ok && answer < count; answer++) {
        const geevo_answer *shown = outcome ? &result->answers.items[answer].shown : NULL;
        plain[answer] = scenario_copy_unspread(shown ? shown->scenario : result->start, log);
        ok = plain[answer] != NULL;
        for (size_t member = 0; ok && member < plain[answer]->members.count; member++)
            ok = (!shown || cli_keep_economy(
                                job->call, geevo_scenario_economy(plain[answer], member), NULL)) &&
                 (!job->output || add_member(job, &all, shown, plain[answer], member, answer));
    }
    if (job->output)
        ok = ok && (outcome ? cli_write_bundle(job->call, job->output, &all, true)
                            : cli_reserve_sheets(job->call, job->output, &all));
    for (size_t i = 0; ok && outcome && i < all.files.count; i++)
        ok = geevo_balance_add_written(outcome, all.files.items[i].path, log);
    bundle_free(&all);
    for (size_t answer = 0; plain && answer < count; answer++)
        geevo_scenario_destroy(plain[answer]);
    return ok;
}

bool balance_check_job(const balance_job *job) {
    return !job->output || balance_write_economies(job, NULL);
}
