/* geevo report: a page about economies as they are. */
#include "geevo/cli/report/report.h"
#include "geevo/cli/load.h"
#include "geevo/cli/options.h"

static const cli_option OUTPUT = {.name = "output",
                                  .letter = 'o',
                                  .kind = CLI_PATH,
                                  .value = "OUT.html",
                                  .help = "where to write; - is standard output",
                                  .required = true};

static cli_status run(cli_call *call) {
    const char *output = cli_text(call, &OUTPUT);
    geevo_scenario *scenario =
        !output || report_check_output(call, output, ".html", 1) ? cli_load_scenario(call) : NULL;
    const geevo_measure_options measuring = cli_measure_options(call);
    call->outcome = scenario ? geevo_command_report(scenario, &measuring, call->log) : NULL;
    return call->outcome && (!output || cli_write_page(call, call->outcome, output)) ? CLI_DONE
                                                                                     : CLI_BAD;
}

const cli_command report_command = {
    .name = "report",
    .summary = "write a page with the graph, plots and findings",
    .operands = "FILE... -o OUT.html",
    .description = "The page is one file that loads nothing from a network. It opens with the "
                   "first --measure, or else with the pools that the economies produce. 'balance', "
                   "'compare', 'sweep', 'sensitivity' and 'play' write such a page with --report.",
    .min_files = 1,
    .max_files = CLI_ANY_NUMBER,
    .options = CLI_OPTIONS(&OUTPUT, CLI_CHART_OPTIONS, &OPTION_MEASURE, &OPTION_BY, &OPTION_STEPS,
                           &OPTION_RUNS, &OPTION_PRECISION, CLI_EXACT_OPTIONS, CLI_LOAD_OPTIONS,
                           &OPTION_ACROSS, &OPTION_SEED, &OPTION_THREADS),
    .examples = CLI_EXAMPLES(
        {"The mage beside the archer", "geevo report mage.graphml archer.graphml -o classes.html"},
        {"Open with how long the unlucky wait",
         "geevo report gacha_pity.graphml --steps 100 "
         "--measure 'p90(time_to(five_stars >= 1))' -o pity.html"}),
    .run = run};
