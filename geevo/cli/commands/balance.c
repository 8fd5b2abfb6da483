/* geevo balance: tunes weights and parameters until goals are met. */
#include "geevo/balance/fitness/outside.h"
#include "geevo/cli/balance/job.h"
#include "geevo/cli/guard.h"
#include "geevo/cli/load.h"
#include "geevo/cli/options.h"
#include "geevo/cli/output.h"
#include "geevo/cli/print.h"
#include "geevo/cli/report/report.h"
#include "geevo/outcome/exact.h"
#include "geevo/outcome/players.h"

#include <math.h>
#include <string.h>

static const char HISTORY_IN_FOLDER[] = "history.csv";

static const cli_option GOAL = {
    .name = "goal",
    .kind = CLI_TEXT,
    .value = "G",
    .help = "what should hold, such as 'damage = 60', 'gold@10 in 40..60' or 'maximize gold'",
    .repeats = true};
static const cli_option OUTPUT = {.name = "output",
                                  .letter = 'o',
                                  .kind = CLI_PATH,
                                  .value = "FILE|DIR/",
                                  .required = true,
                                  .help = "where the balanced economies go; - is standard output"};
static const cli_option MAX_CHANGES = {.name = "max-changes",
                                       .kind = CLI_WHOLE,
                                       .value = "N",
                                       .help = "change at most so many numbers"};
static const cli_option ROUND = {.name = "round",
                                 .kind = CLI_WHOLE,
                                 .value = "DIGITS",
                                 .help = "give a changed number at most so many significant digits",
                                 .min = 1,
                                 .max = 4};
static const cli_option KEEP_ORDER = {.name = "keep-order",
                                      .kind = CLI_TEXT,
                                      .value = "COLUMN",
                                      .help = "keep numbers such as 'cost[*]' in today's order",
                                      .repeats = true};
static const cli_option ALTERNATIVES = {.name = "alternatives",
                                        .kind = CLI_WHOLE,
                                        .value = "K",
                                        .help = "look for so many clearly different answers",
                                        .fallback = "1",
                                        .min = 1,
                                        .max = 100};
static const cli_option EACH = {.name = "each", .help = "balance every file on its own"};
static const cli_option METHOD = {.name = "method",
                                  .kind = CLI_CHOICE,
                                  .value = "NAME",
                                  .help = "how to search",
                                  .fallback = "evolve",
                                  .choices =
                                      CLI_CHOICES("evolve", "paper", "cma", "random", "climb")};
static const cli_option EVALUATIONS = {
    .name = "evaluations",
    .kind = CLI_WHOLE,
    .value = "N",
    .help = "search for up to so many evaluations, in place of the usual effort",
    .min = 1};
static const cli_option TIME_LIMIT = {.name = "time-limit",
                                      .kind = CLI_NUMBER,
                                      .value = "SECONDS",
                                      .help =
                                          "take up to so long in all, in place of the usual effort",
                                      .exclusive = true};
static const cli_option CHECK_RUNS = {.name = "check-runs",
                                      .kind = CLI_WHOLE,
                                      .value = "N",
                                      .help = "fresh runs that decide whether the goals are met",
                                      .fallback = "10000",
                                      .min = 2,
                                      .max = 1e8};
static const cli_option POPULATION = {.name = "population",
                                      .kind = CLI_WHOLE,
                                      .value = "N",
                                      .help =
                                          "individuals in a generation (the paper's method: 20)",
                                      .min = 2,
                                      .max = 1e5};
static const cli_option RUNS = {.name = "runs",
                                .kind = CLI_WHOLE,
                                .value = "N",
                                .help =
                                    "runs of a candidate's first trial (the paper's method: 10)",
                                .min = 1,
                                .max = 1e8};
static const cli_option GENERATIONS = {.name = "generations",
                                       .kind = CLI_WHOLE,
                                       .value = "N",
                                       .help = "the most generations (the paper's method: 500)",
                                       .min = 1};
static const cli_option FITNESS = {.name = "fitness",
                                   .kind = CLI_PATH,
                                   .value = "PLUGIN.so",
                                   .help = "let a shared object score the candidates"};
static const cli_option FITNESS_COMMAND = {.name = "fitness-command",
                                           .kind = CLI_TEXT,
                                           .value = "COMMAND",
                                           .help =
                                               "let a running command score them, in JSON lines"};
static const cli_option FITNESS_TIMEOUT = {.name = "fitness-timeout",
                                           .kind = CLI_NUMBER,
                                           .value = "SECONDS",
                                           .help = "how long that command may take for one answer",
                                           .fallback = "10",
                                           .exclusive = true};
static const cli_option MEASURE = {
    .name = "measure",
    .kind = CLI_TEXT,
    .value = "M",
    .help = "pass this to that command; or as 'NAME: M', name it for the goals",
    .repeats = true};
static const cli_option HISTORY = {.name = "history",
                                   .kind = CLI_PATH,
                                   .value = "FILE.csv",
                                   .help = "write the best fitness of each generation"};

typedef struct balancing {
    cli_call *call;
    geevo_balance_options options;
    fitness_plugin plugin;
    fitness_command *command;
    bool has_answer, is_worth_saving; /* of any job */
} balancing;

static geevo_balance_options read_options(const cli_call *call) {
    geevo_balance_options options = geevo_balance_defaults();
    const cli_list goals = cli_texts(call, &GOAL);
    const cli_list vary = cli_texts(call, &OPTION_VARY);
    const cli_list lock = cli_texts(call, &OPTION_LOCK);
    options.goals = goals.items;
    options.goal_count = goals.count;
    options.measures = cli_texts(call, &MEASURE).items;
    options.measure_count = cli_texts(call, &MEASURE).count;
    options.vary = vary.items;
    options.vary_count = vary.count;
    options.lock = lock.items;
    options.lock_count = lock.count;
    options.keep_order = cli_texts(call, &KEEP_ORDER).items;
    options.keep_order_count = cli_texts(call, &KEEP_ORDER).count;
    options.digits = (unsigned)cli_whole(call, &ROUND);
    options.method = cli_text(call, &METHOD);
    options.tolerance = cli_number(call, &OPTION_TOLERANCE);
    options.seed = call->seed;
    options.threads = call->threads;
    if (cli_given(call, &MAX_CHANGES))
        options.max_changes = cli_whole(call, &MAX_CHANGES);
    options.answers = cli_whole(call, &ALTERNATIVES);
    options.check_runs = cli_whole(call, &CHECK_RUNS);
    options.evaluations = cli_whole(call, &EVALUATIONS);
    options.population = cli_whole(call, &POPULATION);
    options.generations = cli_whole(call, &GENERATIONS);
    options.runs = cli_whole(call, &RUNS);
    options.exact = cli_given(call, &OPTION_EXACT);
    options.max_states = cli_whole(call, &OPTION_MAX_STATES);
    if (cli_given(call, &TIME_LIMIT))
        options.time_limit = cli_number(call, &TIME_LIMIT);
    const bool has_other_limit = options.time_limit > 0 || options.evaluations;
    options.effort = has_other_limit && !cli_given(call, &OPTION_EFFORT)
                         ? INFINITY
                         : cli_number(call, &OPTION_EFFORT);
    return options;
}

static bool check_options(cli_call *call) {
    const bool has_plugin = cli_given(call, &FITNESS);
    const bool has_command = cli_given(call, &FITNESS_COMMAND);
    if (!cli_given(call, &GOAL) && !has_plugin && !has_command)
        return cli_error(call, "there is nothing to aim at; add such as --goal 'damage = 60'");
    if (has_plugin && has_command)
        return cli_error(call, "--fitness and --fitness-command do not go together; choose one");
    const bool takes_measures = has_command || cli_stand_in(call, cli_text(call, &FITNESS)).fitness;
    if (cli_given(call, &MEASURE) && !takes_measures && !measure_has_name(cli_text(call, &MEASURE)))
        return cli_error(call,
                         "--measure is for --fitness-command; to aim at a measure, use --goal");
    return !cli_given(call, &OPTION_EXACT) || !cli_given(call, &CHECK_RUNS) ||
           exact_refuse(CHECK_RUNS.name, call->log);
}

static bool check_outputs(cli_call *call, size_t answers) {
    const char *output = cli_text(call, &OUTPUT);
    const char *history = cli_text(call, &HISTORY);
    const size_t jobs = cli_given(call, &EACH) ? call->files.count : 1;
    if (output && cli_is_standard_stream(output) &&
        (answers > 1 || call->format != CLI_TABLE || (history && cli_is_standard_stream(history))))
        return cli_error(call, "standard output takes one economy and nothing else; give -o a file "
                               "or a folder");
    if (output && jobs > 1 && !cli_is_folder(output))
        return cli_error(call, "--each writes a file for each input; end -o with a slash");
    return (!output || balance_check_outputs(call, output, answers)) &&
           (!history || (cli_check_output(call, history, 1) &&
                         cli_reserve_in_folder(call, history, HISTORY_IN_FOLDER))) &&
           report_check(call, jobs);
}

static bool open_fitness(balancing *work) {
    cli_call *call = work->call;
    work->options.fitness = cli_stand_in(call, cli_text(call, &FITNESS)).fitness;
    if (cli_given(call, &FITNESS) && !work->options.fitness) {
        work->options.fitness = &work->plugin.fitness;
        const char *path = cli_text(call, &FITNESS);
        return guard_input(call, path) && fitness_plugin_load(&work->plugin, path, call->log);
    }
    if (!cli_given(call, &FITNESS_COMMAND))
        return true;
    if (!guard_command_line(call, &FITNESS_COMMAND))
        return false;
    const cli_list measures = cli_texts(call, &MEASURE);
    const fitness_command_options options = {cli_text(call, &FITNESS_COMMAND), measures.items,
                                             measures.count, cli_number(call, &FITNESS_TIMEOUT)};
    work->command = fitness_command_create(&options, call->log);
    work->options.fitness = work->command ? fitness_command_function(work->command) : NULL;
    return work->command != NULL;
}

/* JSON and CSV come at the end. */
static void tell(const balance_job *job) {
    cli_call *call = job->call;
    const geevo_answer *best = &job->result->answers.items[0].shown;
    if (call->format == CLI_TABLE && !cli_is_standard_stream(job->output)) {
        if (cli_given(call, &EACH))
            cli_print_line(call, "== %s", job->files.items[0]);
        text_buffer text = {0};
        balance_write_text(job->result, &text);
        cli_print_and_free(call, &text);
    } else if (call->format != CLI_JSON) {
        const location where = {job->files.count == 1 ? job->files.items[0] : NULL, 0};
        players_note(&job->result->outcome, call->log);
        for (size_t i = 0; i < best->note_count; i++)
            log_note(call->log, where, "%s", best->notes[i]);
    }
}

static cli_status deliver(balancing *work, const balance_job *job, geevo_outcome *outcome) {
    cli_call *call = work->call;
    call->spares_files = !balance_is_worth_saving(job->result);
    work->is_worth_saving = work->is_worth_saving || !call->spares_files;
    work->has_answer = true;
    const bool written = balance_write_economies(job, outcome);
    tell(job);
    /* The answer is saved, and a page may take long. */
    call->host->take_interrupts(CLI_INTERRUPTS_END);
    const bool is_drawn = cli_write_report(call, outcome);
    call->host->take_interrupts(CLI_INTERRUPTS_CANCEL);
    if (!written || !is_drawn || geevo_outcome_status(outcome) == GEEVO_PARTLY_FAILED)
        return CLI_BAD;
    return geevo_balance_answer(outcome, 0)->met ? CLI_DONE : CLI_NO;
}

/* Which files the answers take is checked between making the balancer and running it. */
static cli_status solve(balancing *work, cli_list files, geevo_outcome **outcome) {
    cli_call *call = work->call;
    call->economy_count = 0; /* with --each, no file runs beside an earlier one */
    geevo_scenario *scenario = cli_load_files(call, files);
    work->options.steps = cli_steps(call);
    geevo_balancer *balancer =
        scenario ? geevo_balancer_create(scenario, &work->options, call->log) : NULL;
    geevo_scenario_destroy(scenario);
    cli_print_log(call);
    const balance_job job = {call, files, cli_text(call, &OUTPUT),
                             balancer ? balancer_result(balancer) : NULL};
    if (balancer && balance_check_job(&job))
        *outcome = geevo_balancer_run(balancer, call->log);
    else
        geevo_balancer_destroy(balancer);
    /* Ctrl-C ends the search, but must not cancel the saving of what it has found. */
    geevo_log_set_monitor(call->log, NULL, NULL);
    const cli_status status = *outcome ? deliver(work, &job, *outcome) : CLI_BAD;
    geevo_log_set_monitor(call->log, call->host->monitor, call);
    return status;
}

/* A faulty file does not keep the others from being balanced. */
static cli_status solve_each(balancing *work) {
    cli_call *call = work->call;
    const cli_list files = call->files;
    cli_status worst = CLI_DONE;
    size_t done = 0;
    for (; done < files.count && !call->host->is_interrupted(call) && !guard_has_refused(call);
         done++) {
        geevo_outcome *outcome = NULL;
        cli_status status = solve(work, (cli_list){files.items + done, 1}, &outcome);
        if (!geevo_balance_add_to_totals(&call->outcome, files.items[done], outcome, call->log))
            status = CLI_BAD;
        geevo_outcome_destroy(outcome);
        worst = status > worst ? status : worst;
    }
    if (done < files.count)
        log_warning(call->log, NOWHERE, "%s with %zu files left",
                    call->host->is_interrupted(call) ? "interrupted" : "stopped",
                    files.count - done);
    worst = done < files.count && worst == CLI_DONE ? CLI_NO : worst;
    if (worst == CLI_BAD || done < files.count)
        (void)geevo_balance_add_to_totals(&call->outcome, NULL, NULL, call->log);
    return worst;
}

static bool publish(balancing *work) {
    cli_call *call = work->call;
    if (call->format != CLI_TABLE)
        cli_print_outcome(call, call->outcome);
    if (!cli_given(call, &HISTORY))
        return true;
    call->spares_files = !work->is_worth_saving;
    const char *history = geevo_balance_history(call->outcome, call->log);
    const char *path = cli_output_path(call, cli_text(call, &HISTORY), HISTORY_IN_FOLDER);
    return history && path && cli_write_bytes(call, path, history, strlen(history));
}

static cli_status run(cli_call *call) {
    balancing work = {.call = call, .options = read_options(call)};
    cli_status status = CLI_BAD;
    if (check_options(call) && check_outputs(call, work.options.answers) && open_fitness(&work)) {
        call->host->take_interrupts(CLI_INTERRUPTS_CANCEL);
        status =
            cli_given(call, &EACH) ? solve_each(&work) : solve(&work, call->files, &call->outcome);
    }
    if (work.has_answer && call->outcome && !publish(&work))
        status = CLI_BAD;
    fitness_command_destroy(work.command);
    fitness_plugin_free(&work.plugin);
    return status;
}

const cli_command balance_command = {
    .name = "balance",
    .summary = "tune weights and parameters until goals are met",
    .operands = "FILE... --goal G... -o FILE|DIR/",
    .description =
        "Starts from the files' values and prefers few and small changes. Whether the "
        "goals are met is decided on fresh runs, or exactly. If they are not, the best found is "
        "written all the same, with the reasons, and the exit status is 1.",
    .min_files = 1,
    .max_files = CLI_ANY_NUMBER,
    .run = run,
    .options = CLI_OPTIONS(&GOAL, &OUTPUT, &OPTION_STEPS, &OPTION_TOLERANCE, &OPTION_VARY,
                           &OPTION_LOCK, &MAX_CHANGES, &ROUND, &KEEP_ORDER, &ALTERNATIVES, &EACH,
                           &METHOD, &OPTION_EFFORT, &EVALUATIONS, &TIME_LIMIT, &CHECK_RUNS,
                           CLI_EXACT_OPTIONS, &POPULATION, &RUNS, &GENERATIONS, &FITNESS,
                           &FITNESS_COMMAND, &FITNESS_TIMEOUT, &MEASURE, &HISTORY, &OPTION_REPORT,
                           &OPTION_PLOT, CLI_CHART_OPTIONS, CLI_LOAD_OPTIONS, &OPTION_ACROSS,
                           &OPTION_SEED, &OPTION_THREADS, &OPTION_FORMAT),
    .examples = CLI_EXAMPLES(
        {"Give mage and archer equal damage, with critical hits that still matter",
         "geevo balance mage.graphml archer.graphml --goal 'mage.damage = archer.damage' "
         "--goal 'sd(archer.damage) >= 4' -o balanced/"},
        {"Reach 28 torches in 16 steps, with one change at most",
         "geevo balance torches.graphml --steps 16 --goal 'torches = 28' --max-changes 1 "
         "-o tuned.graphml"},
        {"Three ways to 60 damage",
         "geevo balance mage.graphml --goal 'damage = 60' --alternatives 3 -o mage/"},
        {"Balance as the paper does",
         "geevo balance mage.graphml archer.graphml --method paper --alpha 0.01 "
         "--goal 'match(mage.damage, archer.damage)' -o balanced/"})};
