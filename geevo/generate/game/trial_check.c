/* What the commands `check` and `exploits` would say of a game. */
#include "geevo/generate/game/trial.h"

#include "geevo/exploits/result.h"
#include "sim/check/check.h"
#include "sim/model/scenario.h"

static bool count_warnings_and_loops(const rules *ruleset, trial *tried) {
    findings *found = check_rules(ruleset, tried->log);
    if (!found)
        return log_no_memory(tried->log);
    tried->loops = found->loops.count - found->trivial_loops;
    for (size_t i = 0; i < geevo_log_count(tried->log); i++)
        tried->warnings += geevo_log_message(tried->log, i)->severity == GEEVO_WARNING;
    findings_destroy(found);
    return true;
}

static bool count_exploits(const geevo_scenario *scenario, trial *tried) {
    geevo_outcome *outcome = geevo_command_exploits(scenario, NULL, tried->log);
    const exploits_result *result = (const exploits_result *)outcome;
    if (!outcome)
        return false;
    tried->has_all_exploits = result->left_out.count == 0;
    tried->exploits = exploits_in_reach(result) + !tried->has_all_exploits;
    geevo_outcome_destroy(outcome);
    return true;
}

bool trial_check(const geevo_scenario *scenario, trial *tried) {
    return count_warnings_and_loops(scenario->members.items->rules, tried) &&
           count_exploits(scenario, tried);
}
