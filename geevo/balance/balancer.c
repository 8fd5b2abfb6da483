/* The course of a balancing: a local model, its parts or a search, polish, tidy, polish, check;
 * then the next answer. */
#include "geevo/balance/balancer.h"

#include "geevo/balance/rare_events.h"

#include <math.h>

enum { MAX_RETRIES = 2, MAX_REPLANS = 4, FULL_HISTORY = 10000 };

/* Shares of an answer's budget. The method's own search ends at SEARCH_SHARE, and the first polish
 * at POLISH_SHARE. No later phase takes more than its OWN_SHARES. Tidying may overrun the budget by
 * OVERDRAFT. CONTEST_SHARE of the polish goes to telling close settings apart. */
static const double SEARCH_SHARE = 0.88;
static const double POLISH_SHARE = 0.96;
static const double OWN_SHARES[PHASE_CHECK + 1] = {
    [PHASE_POLISH] = CLOSE_CALL_EFFORT, [PHASE_TIDY] = 0.25, [PHASE_LAST_POLISH] = 0.1};
static const double OVERDRAFT = 0.05;
static const double CONTEST_SHARE = 0.08;
/* A retry gets what is left, less CHECK_SHARE for the fresh runs, but at least RETRY_SHARE. */
static const double RETRY_SHARE = 0.3;
static const double CHECK_SHARE = 0.12;
/* After this share of the budget, a setting that fails under biased chances may be accepted. */
static const double STURDY_SHARE = 0.25;
/* In units of one change: tidying ignores smaller gains, and leaves them to the last polish. */
static const double MIN_GAIN = 0.15;

static const method *method_of(const geevo_balancer *balancer) {
    if (balancer->now <= PHASE_SEARCH)
        return balancer->now == PHASE_MODEL ? &BALANCER_MODEL : balancer->chosen;
    return balancer->now == PHASE_TIDY ? &BALANCER_TIDY : &BALANCER_POLISH;
}

static void set_limits(geevo_balancer *balancer) {
    search *run = &balancer->run;
    const allowance budget = balancer->budget;
    const bool is_whole = !balancer->chosen->refines || balancer->now >= PHASE_TIDY;
    const double share = is_whole ? 1 : balancer->now <= PHASE_SEARCH ? SEARCH_SHARE : POLISH_SHARE;
    const double evaluations = balancer->begun.evaluations + share * budget.evaluations;
    run->max_evaluations = evaluations < 0x1p62 ? (uint64_t)evaluations : (uint64_t)1 << 62;
    run->max_work = balancer->begun.work + share * budget.work;
    run->spare_work = 0;
    run->min_gain = balancer->now == PHASE_TIDY ? MIN_GAIN : 0;
    if (balancer->now <= PHASE_SEARCH)
        return;
    /* Under an unlimited budget, refining would go on chasing sampling noise, so it is capped. */
    const double usual = isfinite(budget.work) ? budget.work : 2 * balancer->usual_work;
    const double own = OWN_SHARES[balancer->now] * usual;
    run->max_work = fmin(run->max_work + (is_whole ? OVERDRAFT * usual : 0), run->work + own);
    if (balancer->now == PHASE_POLISH)
        run->spare_work = CONTEST_SHARE * (run->max_work - run->work);
}

static void enter(geevo_balancer *balancer, phase next) {
    arena_free(&balancer->method_memory);
    balancer->method_state = NULL;
    balancer->now = next;
    set_limits(balancer);
}

static bool is_news(const generation_record *last, const generation_record *entry) {
    return entry->fitness != last->fitness || entry->changes != last->changes ||
           entry->answer != last->answer || entry->objective < last->objective ||
           entry->objective > last->objective;
}

static bool record_generation(geevo_balancer *balancer) {
    static const char *const NAMES[] = {"search", "search", "search", "polish", "tidy", "polish"};
    const search *run = &balancer->run;
    balance_result *result = &balancer->result;
    double importance = 0;
    for (size_t i = 0; i < balancer->goals.goals.count; i++)
        importance += balancer->goals.goals.items[i].importance;
    const generation_record entry = {balancer->generations++,
                                     run->evaluations,
                                     run->answer_count,
                                     NAMES[balancer->now],
                                     fmax(0, 1 - run->best_score.shortfall / importance),
                                     run->best_score.headline,
                                     setting_changes(run->area, run->best)};
    result->evaluations = run->evaluations;
    result->runs = run->runs;
    result->spent = fmin(1, fmax((run->work - balancer->begun.work) / balancer->budget.work,
                                 ((double)run->evaluations - balancer->begun.evaluations) /
                                     balancer->budget.evaluations));
    const size_t count = result->history.count;
    if (count > FULL_HISTORY &&
        !is_news(&result->history.items[count - 2], &result->history.items[count - 1]))
        result->history.count--;
    return LIST_PUSH(result->history, entry);
}

/* Begins to look for an answer, from the search's best. */
static void begin(geevo_balancer *balancer, double budget_share) {
    search *run = &balancer->run;
    const allowance budget = balancer->budget;
    balancer->result.attempts++;
    balancer->begun = (allowance){run->work, (double)run->evaluations};
    if (budget_share < 1 && isfinite(budget.work))
        balancer->begun.work -= (1 - budget_share) * budget.work;
    if (budget_share < 1 && isfinite(budget.evaluations))
        balancer->begun.evaluations -= (1 - budget_share) * budget.evaluations;
    run->rare_events.refutations = balancer->retries;
    const bool is_default =
        balancer->chosen == &BALANCER_EVOLVE || balancer->chosen == &BALANCER_MEMBERS;
    enter(balancer, is_default && model_suits(run) ? PHASE_MODEL : PHASE_SEARCH);
    /* The paper's method takes no notice of the files' values. */
    if (balancer->chosen->races || !space_width(run->area))
        search_renew(run);
    else
        search_forget_best(run);
}

static void end_search(geevo_balancer *balancer, geevo_search_status why) {
    const search *run = &balancer->run;
    const bool is_as_it_was = search_has_found(run) && !setting_changes(run->area, run->best);
    balancer->ending = why;
    /* Its short strides have polished already. */
    const bool is_by_member = balancer->chosen == &BALANCER_MEMBERS;
    /* Tidying goes back to the very edge where an option is used, and that has misled. */
    const bool keeps_margin = is_by_member && balancer->replans && balancer->eval.counts_uses;
    if (!balancer->chosen->refines || !space_width(run->area) || is_as_it_was || keeps_margin)
        enter(balancer, PHASE_CHECK);
    else
        enter(balancer, search_has_found(run) || is_by_member ? PHASE_TIDY : PHASE_POLISH);
}

/* Whether the best misses the goals by no more than sampling error, so that more runs may help. */
static bool needs_closer_look(const geevo_balancer *balancer) {
    const search *run = &balancer->run;
    return balancer->now == PHASE_POLISH && !balancer->looked_closer && !balancer->hurried &&
           !run->has_only_matches && search_is_close_call(run);
}

static void look_closer(geevo_balancer *balancer) {
    search *run = &balancer->run;
    const double work = CLOSE_CALL_EFFORT * run->usual_work;
    balancer->looked_closer = true;
    balancer->begun.work += work;
    run->last_level += run->last_level < SEARCH_TOP_LEVEL;
    enter(balancer, PHASE_POLISH);
}

/* The model has dropped its needless changes. Tidying may still find another choice of numbers, but
 * only among few that are cheap to try. */
static void end_model(geevo_balancer *balancer) {
    if (!search_has_found(&balancer->run))
        enter(balancer, parts_begin(balancer) ? PHASE_PARTS : PHASE_SEARCH);
    else if (space_width(&balancer->area) <= FEW_NUMBERS && !balancer->eval.plays &&
             balancer->usual_work < MAX_WORK)
        end_search(balancer, GEEVO_SEARCH_FOUND);
    else
        enter(balancer, PHASE_CHECK);
}

static void end_phase(geevo_balancer *balancer, method_progress progress) {
    if (needs_closer_look(balancer))
        look_closer(balancer);
    else if (balancer->now == PHASE_MODEL)
        end_model(balancer);
    else if (balancer->now != PHASE_SEARCH)
        enter(balancer, (phase)(balancer->now + 1));
    else
        end_search(balancer,
                   progress == METHOD_TRIED_ALL ? GEEVO_SEARCH_EXHAUSTED : GEEVO_SEARCH_SPENT);
}

static bool search_is_over(const geevo_balancer *balancer) {
    const uint64_t max = balancer->chosen->races ? balancer->options.generations : 0;
    return balancer->now <= PHASE_SEARCH &&
           (search_has_found(&balancer->run) || balancer->hurried ||
            (max && balancer->generations > max));
}

static bool has_waited_for_sturdy(const geevo_balancer *balancer) {
    const search *run = &balancer->run;
    const double spent =
        fmax(balancer->result.spent, (run->work - balancer->begun.work) / balancer->usual_work);
    return run->best_score.fragile && spent >= STURDY_SHARE;
}

/* Each part has been polished and tidied. Only time or a larger effort buys more than that. */
static bool run_part(geevo_balancer *balancer, geevo_log *log) {
    set_limits(balancer);
    const bool goes_on = !balancer->hurried && !search_is_spent(&balancer->run) &&
                         parts_step(balancer, log) == METHOD_GOES_ON;
    const bool is_over = !goes_on && !balancer->run.failed;
    if (is_over) {
        parts_end(balancer);
        search_renew(&balancer->run);
    }
    if (!record_generation(balancer))
        return log_no_memory(log);
    if (is_over) {
        const bool is_met = parts_are_met(balancer);
        const bool is_done = is_met || balancer->options.effort <= 1;
        balancer->ending = is_met ? GEEVO_SEARCH_FOUND : GEEVO_SEARCH_SPENT;
        enter(balancer, is_done || balancer->hurried ? PHASE_CHECK : PHASE_SEARCH);
    }
    return true;
}

static bool run_generation(geevo_balancer *balancer, geevo_log *log) {
    search *run = &balancer->run;
    if (!space_width(run->area)) {
        end_phase(balancer, METHOD_TRIED_ALL);
        return true;
    }
    if (balancer->now == PHASE_PARTS)
        return run_part(balancer, log);
    if (search_is_over(balancer) || search_is_spent(run)) {
        end_phase(balancer, METHOD_ENDED);
        return true;
    }
    const method *active = method_of(balancer);
    if (!balancer->method_state)
        balancer->method_state = active->start(run, &balancer->method_memory);
    if (!balancer->method_state)
        return log_no_memory(log);
    const method_progress progress = active->step(run, balancer->method_state);
    if (has_waited_for_sturdy(balancer))
        rare_events_prove_best(run);
    if (!record_generation(balancer))
        return log_no_memory(log);
    if (progress != METHOD_GOES_ON)
        end_phase(balancer, progress);
    return !run->failed;
}

static bool look_for_another(geevo_balancer *balancer, geevo_log *log) {
    search *run = &balancer->run;
    const size_t width = space_width(run->area);
    if (!LIST_RESERVE(run->answers, (run->answer_count + 1) * width))
        return log_no_memory(log);
    setting_copy(run->area, run->answers.items + run->answer_count++ * width, run->best);
    setting_go_home(run->area, run->best);
    balancer->retries = balancer->replans = 0;
    balancer->looked_closer = false;
    begin(balancer, 1);
    return true;
}

/* The search was sure, and the fresh runs say otherwise: it goes on, with more care. */
static bool deserves_retry(const geevo_balancer *balancer, const validation *checked) {
    return !checked->met && balancer->run.best_score.sure && balancer->chosen->refines &&
           !balancer->hurried && !balancer->options.evaluations && balancer->retries < MAX_RETRIES;
}

/* The verdict has found better play than the search knew of, so the numbers are looked at again. A
 * search cannot prove its play anyway, so there an answer that holds is enough. */
static bool deserves_replanning(const geevo_balancer *balancer, const validation *checked) {
    const evaluator *eval = &balancer->eval;
    const bool has_news = eval->plays && repertoire_has_news(eval->plays);
    const bool was_misled = eval->plays && !checked->met && balancer->run.best_score.sure;
    return (was_misled || (has_news && (eval->is_proven || !checked->met))) &&
           balancer->chosen->refines && !balancer->hurried && !balancer->options.evaluations &&
           balancer->replans < MAX_REPLANS;
}

static bool conclude(geevo_balancer *balancer, validation *checked, geevo_log *log) {
    search *run = &balancer->run;
    balance_result *result = &balancer->result;
    if (deserves_replanning(balancer, checked)) {
        balancer->replans++;
        begin(balancer, RETRY_SHARE);
        return true;
    }
    if (deserves_retry(balancer, checked)) {
        balancer->retries++;
        run->last_level += run->last_level < SEARCH_TOP_LEVEL;
        begin(balancer, fmax(RETRY_SHARE, 1 - balancer->result.spent - CHECK_SHARE));
        return true;
    }
    const bool is_first = !result->answers.count;
    const bool is_answer = checked->met && search_is_new_answer(run, run->best);
    if ((is_first || is_answer) && !validation_publish(checked, log))
        return false;
    if (is_first)
        balancer->first_ending = search_has_found(run) ? GEEVO_SEARCH_FOUND : balancer->ending;
    if (is_answer && result->answers.count < balancer->options.answers && !balancer->hurried &&
        space_width(run->area))
        return look_for_another(balancer, log);
    result->state = balancer->first_ending;
    return true;
}

static bool check(geevo_balancer *balancer, geevo_log *log) {
    validation checked = {0};
    timekeeper_turn_to(&balancer->keeper, TIMED_VERDICT);
    bool done = validation_check(&checked, balancer, log);
    balancer->hurried = balancer->hurried || timekeeper_share_used(&balancer->keeper) >= 1;
    done = done && validation_repair(&checked, log) && conclude(balancer, &checked, log);
    validation_free(&checked);
    if (done)
        timekeeper_turn_to(&balancer->keeper, TIMED_SEARCH);
    return done;
}

geevo_search_status geevo_balancer_step(geevo_balancer *balancer, geevo_log *log) {
    if (balancer->result.state != GEEVO_SEARCH_RUNNING || balancer->finished)
        return balancer->result.state == GEEVO_SEARCH_RUNNING ? GEEVO_SEARCH_SPENT
                                                              : balancer->result.state;
    balancer->run.log = log;
    bool done = true;
    if (!balancer->has_begun) {
        balancer->has_begun = true;
        begin(balancer, 1);
        done = !balancer->chosen->races || record_generation(balancer) || log_no_memory(log);
    } else {
        done = balancer->now == PHASE_CHECK ? check(balancer, log) : run_generation(balancer, log);
    }
    if (balancer->eval.keeper->has_interrupted)
        balancer->run.failed = false;
    else if (!done || balancer->run.failed)
        balancer->result.state = GEEVO_SEARCH_FAILED;
    return balancer->result.state;
}

bool balancer_wrap_up(geevo_balancer *balancer) {
    const bool is_open = balancer->now <= PHASE_SEARCH && !search_has_found(&balancer->run);
    balancer->hurried = balancer->hurried || is_open;
    return is_open;
}

/* A fitness function that fails during the check leaves the other goals to be judged, and a
 * cancellation during it leaves time for a short one. */
static bool check_as_it_stands(geevo_balancer *balancer, geevo_log *log) {
    validation checked = {0};
    const bool was_broken = balancer->eval.custom.broken;
    const bool was_cancelled = balancer->keeper.is_cancelled;
    const bool is_checked = validation_check(&checked, balancer, log);
    const bool done = is_checked && validation_publish(&checked, log);
    validation_free(&checked);
    if (!done && balancer->keeper.is_cancelled != was_cancelled) {
        timekeeper_turn_to(&balancer->keeper, TIMED_VERDICT);
        return check_as_it_stands(balancer, log);
    }
    if (is_checked || was_broken || !balancer->eval.custom.broken)
        return done;
    balancer->result.state = GEEVO_SEARCH_FAILED;
    return check_as_it_stands(balancer, log);
}

size_t geevo_balancer_finish(geevo_balancer *balancer, geevo_log *log) {
    if (!balancer->finished && !balancer->result.answers.count) {
        balancer->hurried = true;
        timekeeper_turn_to(&balancer->keeper, TIMED_VERDICT);
        (void)check_as_it_stands(balancer, log);
    }
    balancer->finished = true;
    return balancer->result.answers.count;
}

const geevo_answer *geevo_balancer_answer(const geevo_balancer *balancer, size_t index) {
    return index < balancer->result.answers.count ? &balancer->result.answers.items[index].shown
                                                  : NULL;
}

const balance_result *balancer_result(const geevo_balancer *balancer) {
    return &balancer->result;
}
