/* geevo_command_play: plans, writes the priority list in, and values each player. */
#include "geevo/scenario/play.h"
#include "geevo/outcome/players.h"
#include "geevo/planner/planner.h"
#include "geevo/play/data.h"
#include "geevo/play/list.h"
#include "geevo/play/values.h"
#include "geevo/play/words.h"
#include "sim/compile/compile.h"

#include <math.h>

static const proof_gap GAPS[] = {
    [PLAN_TOO_MANY_STATES] = {"states", "there are too many states to list"},
    [PLAN_CONTINUOUS] = {"continuous", "a draw has too many outcomes to list"},
    [PLAN_HIDDEN_DICE] = {"hidden-dice", "a register's dice matter beyond what its value shows"},
    [PLAN_FAULT] = {"fault", "some way to play makes a formula fail"},
    [PLAN_OUT_OF_TIME] = {"time-limit", "the time limit cut the search short"},
    [PLAN_CANCELLED] = {"interrupted", "the search was interrupted"}};

static void play_free(geevo_outcome *outcome) {
    play_result *result = (play_result *)outcome;
    geevo_scenario_destroy(result->listed);
    planned_free(&result->planned);
}

const outcome_type PLAY_OUTCOME = {"play", sizeof(play_result), play_write_json, play_write_csv,
                                   play_free};

static bool check_options(const geevo_outcome *outcome, const geevo_play_options *options,
                          geevo_log *log) {
    bool minimizes = false;
    const char *aim = options->goal ? objective_after_keyword(options->goal, &minimizes) : NULL;
    if (!aim || !text_trim(&aim))
        return log_error(log, NOWHERE,
                         "%s takes 'maximize M' or 'minimize M' for a mean or a chance M, such as "
                         "'maximize chance(gold >= 100)', not '%s'",
                         log_option(log, "goal").text, options->goal ? options->goal : "");
    if (!(options->effort > 0) || !(options->time_limit >= 0))
        return log_error(log, NOWHERE, "%s must be above 0, and %s above 0 or 0 for none",
                         log_option(log, "effort").text, log_option(log, "time-limit").text);
    if (outcome->measuring.exact || outcome->measuring.measure_count)
        return log_error(log, NOWHERE,
                         "'play' measures only its goal, and works out what it can unasked; for "
                         "%s and %s, simulate with %s",
                         log_option(log, "measure").text, log_option(log, "exact").text,
                         log_option(log, "play").text);
    if (outcome->scenario->members.count != 1)
        return log_error(log, NOWHERE, "'play' takes a scenario of one economy");
    const scenario_member *member = outcome->scenario->members.items;
    return member->rules->choices.count || member_lacks_choice(member, "the player", log);
}

/* The goal may name the step that a run lasts until. This also finds the faults in it. */
static bool find_steps(play_result *result, const geevo_scenario *scenario, geevo_log *log) {
    const measure_request aim = measure_anywhere(scenario->members.items->play.measure);
    const compile_request request = {
        .steps = result->outcome.measuring.steps, .measures = &aim, .measure_count = 1};
    geevo_program *program = program_compile(scenario, &request, log);
    const bool done = program != NULL;
    result->steps = done ? geevo_program_steps(program) : 0;
    geevo_program_destroy(program);
    return done;
}

static bool plan(play_result *result, const geevo_play_options *options, geevo_log *log) {
    const plan_options planning = {options->effort, options->time_limit,
                                   result->outcome.measuring.threads, false};
    geevo_scenario *aiming = geevo_scenario_copy(result->outcome.scenario, log);
    const bool done = aiming && member_set_play(aiming->members.items, options->goal, log) &&
                      find_steps(result, aiming, log) &&
                      planned_make(&result->planned, aiming, result->steps, &planning, log);
    geevo_scenario_destroy(aiming);
    if (!done)
        return false;
    result->outcome.scenario = result->planned.scenario;
    result->outcome.status = result->planned.is_cancelled ? GEEVO_CANCELLED : GEEVO_DONE;
    const plan_summary summary = policy_summary(play_member(result)->play.given);
    result->gap = summary.limit == PLAN_PROVEN ? NULL : &GAPS[summary.limit];
    result->states = summary.states;
    return true;
}

static bool describe(play_result *result) {
    arena *memory = &result->outcome.memory;
    const scenario_member *member = play_member(result);
    const choice_list choices = member->rules->choices;
    text_buffer goal = {0};
    play_add_request(&goal, &member->play);
    result->goal = goal.failed ? NULL : arena_text(memory, text_of(&goal));
    text_free(&goal);
    result->names = names_of_nodes(memory, result->outcome.scenario, 0);
    result->options = arena_take(memory, member->rules->node_count, sizeof *result->options);
    if (!result->goal || !result->names || !result->options)
        return false;
    for (const choice_rule *choice = choices.items; choice < choices.items + choices.count;
         choice++)
        for (size_t i = 0; i < choice->count; i++)
            result->options[result->option_count++] =
                (play_option){&result->names[choice->options[i]], &result->names[choice->node]};
    return list_take(result);
}

/* A search without a proof can fall short of a plainer player. */
static void warn_of_better_players(const play_result *result, geevo_log *log) {
    const geevo_estimate *best = &result->values[PLAYER_BEST].goal;
    const bool minimizes = play_member(result)->play.minimizes;
    for (player_kind kind = PLAYER_LIST; kind < PLAYER_KINDS; kind++) {
        const geevo_estimate *other = &result->values[kind].goal;
        const double lead = minimizes ? best->low - other->high : other->low - best->high;
        if (result->gap && lead > 1e-9 * fabs(best->value))
            log_warning(log, NOWHERE,
                        "'%s' does better than the best player found; more %s may help",
                        play_player_name(result, kind), log_option(log, "effort").text);
    }
}

static bool find_best_play(play_result *result, const geevo_play_options *given, geevo_log *log) {
    geevo_play_options options = geevo_play_defaults();
    if (!options_adopt(&options, given, log) || !check_options(&result->outcome, &options, log) ||
        !plan(result, &options, log) || !(describe(result) || log_no_memory(log)))
        return false;
    result->press = log_option(log, "press");
    result->listed = list_make_scenario(result, log);
    if (!result->listed || !values_measure(result, log))
        return false;
    warn_of_better_players(result, log);
    return true;
}

geevo_outcome *geevo_command_play(const geevo_scenario *scenario,
                                  const geevo_measure_options *measuring,
                                  const geevo_play_options *options, geevo_log *log) {
    play_result *result = outcome_create(&PLAY_OUTCOME, scenario, measuring, log);
    return result ? outcome_finish(&result->outcome, find_best_play(result, options, log)) : NULL;
}

const geevo_economy *geevo_play_economy(const geevo_outcome *outcome) {
    return outcome->type == &PLAY_OUTCOME
               ? geevo_scenario_economy(((const play_result *)outcome)->listed, 0)
               : NULL;
}
