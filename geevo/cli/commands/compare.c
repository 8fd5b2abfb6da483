/* geevo compare: what a change does, and whether that is more than noise. */
#include "geevo/cli/load.h"
#include "geevo/cli/options.h"
#include "geevo/cli/print.h"
#include "geevo/cli/report/report.h"
#include "geevo/cli/study/study.h"
#include "geevo/cli/wording.h"
#include "geevo/study/compare/result.h"
#include "geevo/study/compare/versions.h"

typedef struct versions {
    geevo_scenario *before, *after;
} versions;

static const cli_option PRECISION = {
    .name = "precision",
    .kind = CLI_NUMBER,
    .value = "SHARE",
    .help = "run until the 95% intervals before and after are within this share of their values, "
            "such as 1%; "
            "--runs is then the most to spend (100 million unless given)",
    .max = 1,
    .exclusive = true};

static bool load_one_file(cli_call *call, versions *both) {
    if (!cli_given(call, &OPTION_SET) && !cli_given(call, &OPTION_VALUES))
        return cli_error(call, "there is nothing to compare it with; name a second file, or say "
                               "what changes with --set NAME=VALUE or --values FILE.csv");
    geevo_economy *economy = cli_read_economy(call, call->files.items[0]);
    both->before = geevo_scenario_create();
    if (economy && (both->before || log_no_memory(call->log)) &&
        geevo_scenario_add(both->before, economy, cli_text(call, &OPTION_NAME), call->log))
        both->after = geevo_scenario_copy(both->before, call->log);
    geevo_economy_destroy(economy);
    geevo_changes changes;
    if (!both->after || !cli_changes(call, &changes) ||
        !geevo_scenario_apply(both->after, &changes, call->log))
        return false;
    cli_print_log(call);
    /* How it is played is no part of the change. The other version has given the warnings, so only
     * a failure is repeated, for its message. */
    changes.value_count = changes.set_count = 0;
    return geevo_scenario_apply(both->before, &changes, NULL) ||
           geevo_scenario_apply(both->before, &changes, call->log);
}

static geevo_economy *read_economy(void *call, const char *path) {
    return cli_read_economy(call, path);
}

static bool load_revision(cli_call *call, versions *both) {
    const cli_list names = cli_texts(call, &OPTION_NAME);
    geevo_changes changes;
    geevo_scenario *loaded[2] = {0};
    const version_request request = {call->files.items, names.items,  names.count,
                                     &changes,          read_economy, call};
    const bool done = cli_changes(call, &changes) && versions_load(&request, loaded, call->log);
    *both = (versions){loaded[0], loaded[1]};
    cli_print_log(call);
    return done;
}

static bool load(cli_call *call, versions *both) {
    if (call->files.count == 1)
        return load_one_file(call, both);
    if (folder_exists(call->files.items[0]) || folder_exists(call->files.items[1]) ||
        cli_given(call, &OPTION_VARIANT))
        return load_revision(call, both);
    both->before = cli_load_files(call, (cli_list){call->files.items, 1});
    both->after = cli_load_files(call, (cli_list){call->files.items + 1, 1});
    return both->before && both->after;
}

static void word(cli_call *call, const geevo_outcome *outcome, text_buffer *out) {
    const compare_result *found = (const compare_result *)outcome;
    printable_add_line(
        out, "%s%s:",
        cli_circumstances(call, found->steps, found->runs, found->dropped, found->is_random),
        found->is_random ? ", both on the same draws" : "");
    compare_write_text(found, out, call->log);
}

static bool compare(cli_call *call, const versions *both) {
    const char *path = study_result_path(call, "compare");
    const geevo_measure_options measuring = cli_measure_options(call);
    geevo_outcome *outcome = call->outcome =
        path ? geevo_command_compare(both->before, both->after, &measuring, call->log) : NULL;
    return outcome && study_deliver(call, path, outcome, word) && cli_write_report(call, outcome);
}

static cli_status run(cli_call *call) {
    versions both = {0};
    const bool done = load(call, &both) && compare(call, &both);
    call->scenarios[0] = both.before;
    call->scenarios[1] = both.after;
    return done ? CLI_DONE : CLI_BAD;
}

const cli_command compare_command = {
    .name = "compare",
    .summary = "show what a change does, and whether it is more than noise",
    .operands = "BEFORE [AFTER]",
    .description =
        "Runs two versions of an economy on the same draws, so that noise cancels, and gives each "
        "difference with its interval. Without --measure it compares every pool, drain and "
        "register that both have.\n\n"
        "With one file, --set and --values make the second version. With two, they apply to both. "
        "Two folders give every economy that both have, each with its own folder's sheets.",
    .min_files = 1,
    .max_files = 2,
    .options = CLI_OPTIONS(&OPTION_MEASURE, &OPTION_BY, CLI_LOAD_OPTIONS, &OPTION_ACROSS,
                           &OPTION_STEPS, &OPTION_RUNS, &PRECISION, CLI_EXACT_OPTIONS,
                           &OPTION_RESULT, &OPTION_PLOT, &OPTION_REPORT, CLI_CHART_OPTIONS,
                           &OPTION_SEED, &OPTION_THREADS, &OPTION_FORMAT),
    .examples = CLI_EXAMPLES(
        {"What do harder critical hits do?", "geevo compare archer.graphml --set dmg_crit=4"},
        {"Does saving mana pay, and does it pay early?",
         "geevo compare mage.graphml mage_saver.graphml --measure damage --measure damage@10"}),
    .run = run};
