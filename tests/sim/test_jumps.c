/* Long runs without draws: jumps give every bit that single steps give, and do save the work. */
#include "sim/engine/jump/jump.h"
#include "tests/oracle/random_economy.h"
#include "tests/oracle/stepper.h"
#include "tests/oracle/trial.h"
#include "tests/support/testing.h"

static machine *started(const geevo_program *program) {
    machine *m = machine_create(program, 1);
    require(m);
    machine_start(m, &(block){.setting_count = 1, .runs = 1});
    return m;
}

static void expect_same_state(const machine *jumping, const machine *plain, const char *text) {
    const geevo_program *program = plain->program;
    if (jumping->step != plain->step || jumping->fault_count != plain->fault_count ||
        (plain->fault_count && jumping->faults[0].trap != plain->faults[0].trap))
        fail_test("%s\nfails otherwise by step %d", text, (int)jumping->step);
    for (size_t i = 0; i < program->variable_slot_count; i++) {
        const size_t slot = program->first_variable_slot + i;
        if (jumping->scalars[slot] != plain->scalars[slot])
            fail_test("%s\nafter step %d slot %zu is %.17g, not %.17g", text, (int)plain->step,
                      slot, jumping->scalars[slot], plain->scalars[slot]);
    }
}

/* Stops at every `stride` steps, as a trace does. Returns the advances that it took. */
static int64_t compare_with_single_steps(const char *text, int64_t steps, int64_t stride) {
    geevo_scenario *scenario = sketch_scenario(text);
    geevo_program *program = trial_compile(scenario, steps, stride % 2);
    if (program->random)
        fail_test("%s\ndraws", text);
    machine *jumping = started(program);
    machine *plain = started(program);
    int64_t advances = 0;
    for (; jumping->step < steps && !jumping->fault_count; advances++) {
        const int64_t stop = (jumping->step / stride + 1) * stride;
        machine_advance(jumping, stop < steps ? stop : steps);
        assert_true(jumping->step <= stop);
        while (plain->step < jumping->step && !plain->fault_count)
            machine_step(plain);
        expect_same_state(jumping, plain, text);
    }
    machine_destroy(jumping);
    machine_destroy(plain);
    geevo_program_destroy(program);
    geevo_scenario_destroy(scenario);
    return advances;
}

TEST(random_economies_jump_to_where_single_steps_lead) {
    enum { STEPS = 600 };
    text_buffer text = {0};
    size_t quick = 0;
    for (uint64_t seed = 0; seed < random_economy_count(300); seed++) {
        random_economy_without_draws(seed, (richness)(1 + seed / 3 % 3), 3 + seed % 7, &text);
        const int64_t stride = seed % 4 ? STEPS + (int64_t)(seed % 2) : 37;
        quick += compare_with_single_steps(text_of(&text), STEPS, stride) < STEPS / 10;
    }
    text_free(&text);
    assert_true(quick > 100);
}

/* Each has a few things happen in a long time, for another reason. */
static const char *const QUIET[] = {
    "source s; pool x; converter buy; pool n; s>x 'n + 1'; x>buy 'ceil(100 * 1.6 ^ n)'; buy>n",
    "source s; pool x; converter buy; pool n; s>x '0.37 * 1.1 ^ n'; x>buy '50 * 1.9 ^ n'; buy>n",
    "source s; pool x initial=999999000.5; s>x '1 / 7'",
    "source s; pool x initial=4e13; s>x '12345.6789'",
    "source s; pool x initial=9007199254700000; s>x 3",
    "source s; pool x capacity=777.7; drain d; s>x 0.3; x>d 0.2",
    "pool x initial=1000; drain d; x>d 0.07 partial=true",
    "source s; pool x; pool y; s>x 0.1; s>y 5 every=4001",
    "source s; pool x; pool y; s>x; s>y 'floor(log(1 + x))'",
    "source s; pool x; pool y; s>x 0.25; s>y 'round(sqrt(x) / 20)' when='abs(x - 2000) > 300'",
    "source s; pool x; pool y; table t values='1, 5, 2'; s>x; s>y 't(x / 5000)'",
    "source s; pool x; converter c cooldown=2500; choice p; p>c; s>x 1.5; x>c 10; c>x delay=7",
    "source s; pool x; pool y; s>x; s>y 'x = 12345'",
    "source s; pool x; pool none; register r formula='none > 0 ? x / none : 0'; s>x 2",
    "source s; pool x; register r formula='x / (step + 1)'; end e when='x > 1234.5'; s>x 0.1",
    "source s; pool x; pool y; s>x; s>y '0 * (1 / (x - 15000))'",
    "source s; pool x initial=1.7e308; s>x 1e303",
};

TEST(quiet_stretches_are_jumped_over) {
    for (size_t i = 0; i < COUNT_OF(QUIET); i++) {
        const int64_t advances = compare_with_single_steps(QUIET[i], 20000, 20000);
        if (advances > 1000)
            fail_test("%s\ntakes %d advances", QUIET[i], (int)advances);
    }
}

static double share_of(const char *source, int64_t steps) {
    geevo_scenario *scenario = sketch_scenario(source);
    geevo_program *program = trial_compile(scenario, steps, false);
    const double share = program_jump_share(program);
    geevo_program_destroy(program);
    geevo_scenario_destroy(scenario);
    return share;
}

TEST(the_share_tells_whether_jumps_pay) {
    assert_true(share_of("examples/idle_game.graphml", 1000000) < 0.05);
    assert_true(share_of("pool x initial=1; source s; s>x 'x * 0.001'", 10000) == 1);
    assert_true(share_of("examples/archer.graphml", 10000) == 1);
}

/* Purchase by purchase, in whole numbers. */
TEST(twenty_million_steps_of_the_idle_game_have_their_closed_form) {
    enum { STEPS = 20000000 };
    double gold = 0;
    double owned = 1;
    for (double left = STEPS; left > 0;) {
        const double price = ceil(100 * pow(1.15, owned) - 1e-9);
        const double wait = fmin(left, fmax(1, ceil((price - gold) / owned)));
        gold += wait * owned;
        left -= wait;
        if (gold >= price) {
            gold -= price;
            owned++;
        }
    }
    geevo_scenario *scenario = sketch_scenario("examples/idle_game.graphml");
    expect_exactly(scenario, STEPS, "owned", owned);
    expect_exactly(scenario, STEPS, "gold", gold);
    geevo_scenario_destroy(scenario);
}

TEST(a_jumping_trace_has_the_plain_steppers_amounts) {
    enum { STEPS = 3000 };
    geevo_scenario *scenario = sketch_scenario(QUIET[1]);
    geevo_program *program = trial_compile(scenario, STEPS, false);
    geevo_simulate_options options = geevo_simulate_defaults();
    options.trace = true;
    geevo_results *results = geevo_simulate(program, &options, NULL);
    stepper *plain = stepper_create(rules_of(scenario, 0), 0, false);
    require(results && stepper_start(plain, 1, 1));
    for (int64_t step = 1; step <= STEPS && stepper_step(plain); step++)
        assert_true(amounts_agree(geevo_results_trace(results, 0, 1, step),
                                  stepper_value(plain, geevo_node(1), GEEVO_AMOUNT)));
    assert_int_equal(stepper_now(plain), STEPS);
    stepper_destroy(plain);
    geevo_results_destroy(results);
    geevo_program_destroy(program);
    geevo_scenario_destroy(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_economies_jump_to_where_single_steps_lead),
        cmocka_unit_test(quiet_stretches_are_jumped_over),
        cmocka_unit_test(the_share_tells_whether_jumps_pay),
        cmocka_unit_test(twenty_million_steps_of_the_idle_game_have_their_closed_form),
        cmocka_unit_test(a_jumping_trace_has_the_plain_steppers_amounts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
