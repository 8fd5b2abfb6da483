/* Integer and tabulated lanes give every bit that doubles give, which short blocks always use. */
#include "sim/engine/slots.h"
#include "tests/oracle/random_diagram.h"
#include "tests/oracle/random_economy.h"
#include "tests/oracle/trial.h"
#include "tests/support/testing.h"

enum { SHORT_BLOCK = 48, LONG_BLOCK = 330, FIRST_COMPARED = 270 };

static size_t seen_as[LANE_TYPE_COUNT], seen_tabulated, seen_decimal;

static void count_forms(const machine *m) {
    for (size_t slot = 0; slot < m->program->slot_count; slot++) {
        const lanes *l = m->lanes[slot];
        if (!l)
            continue;
        seen_as[lanes_type(l)]++;
        seen_tabulated += l->key != NULL;
        seen_decimal += l->known.decimals > 0;
    }
}

static void expect_same_lanes(const machine *typed, const machine *wide, const char *text) {
    const geevo_program *program = wide->program;
    for (size_t lane = 0; lane < SHORT_BLOCK; lane++) {
        if (typed->stopped[FIRST_COMPARED + lane] != wide->stopped[lane])
            fail_test("%s\nfails otherwise in step %d", text, (int)wide->step);
        for (size_t i = 0; i < program->columns.count && !wide->stopped[lane]; i++) {
            const uint32_t slot = program->columns.items[i].slot;
            const double found = lane_get(slot_operand(typed, slot), FIRST_COMPARED + lane);
            const double expected = lane_get(slot_operand(wide, slot), lane);
            if (found != expected)
                fail_test("%s\nafter step %d column %zu is %.17g, not %.17g", text, (int)wide->step,
                          i, found, expected);
        }
    }
}

/* Looking at lanes makes them as doubles too, so that is mostly left to the end. */
static void compare_blocks(const geevo_scenario *scenario, int64_t steps, const char *text) {
    geevo_program *program = trial_compile(scenario, steps, steps % 2);
    machine *typed = machine_create(program, LONG_BLOCK);
    machine *wide = machine_create(program, SHORT_BLOCK);
    require(typed && wide);
    machine_start(typed, &(block){.setting_count = 1, .seed = 7, .runs = LONG_BLOCK});
    machine_start(wide, &(block){NULL, 1, 7, FIRST_COMPARED, .runs = SHORT_BLOCK});
    require(typed->has_integers && !wide->has_integers);
    while (wide->step < steps) {
        machine_step(typed);
        machine_step(wide);
        count_forms(typed);
        if (wide->step % 7 == 0 || wide->step == steps)
            expect_same_lanes(typed, wide, text);
    }
    machine_destroy(typed);
    machine_destroy(wide);
    geevo_program_destroy(program);
}

static void compare_sketch(const char *text, int64_t steps) {
    geevo_scenario *scenario = sketch_scenario(text);
    compare_blocks(scenario, steps, text);
    geevo_scenario_destroy(scenario);
}

TEST(random_economies_run_alike_in_every_type) {
    text_buffer text = {0};
    for (uint64_t seed = 0; seed < random_economy_count(200); seed++) {
        random_economy(seed + 5000, (richness)(1 + seed % 3), 3 + seed % 10, &text);
        compare_sketch(text_of(&text), 10 + (int64_t)(seed / 3 % 4));
    }
    text_free(&text);
    for (lane_type type = 0; type < LANE_TYPE_COUNT; type++)
        assert_true(seen_as[type] > 100);
    assert_true(seen_tabulated > 100 && seen_decimal > 100);
}

TEST(random_diagrams_run_alike_in_every_type) {
    text_buffer text = {0};
    for (uint64_t seed = 0; seed < random_economy_count(40); seed++) {
        geevo_scenario *scenario = random_diagram(seed, &text);
        compare_blocks(scenario, 10, text_of(&text));
        geevo_scenario_destroy(scenario);
    }
    text_free(&text);
}

/* Amounts pass 2^15, 2^31 and 2^53 units, and nine decimals, at different steps in each run. */
TEST(amounts_outgrow_each_type_without_a_trace) {
    static const char *const starts[] = {
        "32760",   "2147483600", "9007199254740900", "32.7",        "2147483.600",
        "999.999", "999999.5",   "2.1474836",        "0.000000001", "214748360.1"};
    static const char *const gains[] = {"d6",
                                        "d6 * 0.001",
                                        "x * (d4 - 1)",
                                        "x * 0.15 * d2",
                                        "x / (d2 * 2)",
                                        "d6 / 3",
                                        "mod(x, 7) * d2",
                                        "floor(x / 2)",
                                        "abs(3 - d6) * 0.1",
                                        "min(x, d6 * 1e9)",
                                        "(d2 > 1 ? 0.5 : x)",
                                        "ceil(x * 0.1) + d2",
                                        "round(x / 4) - d3",
                                        "1.5 ^ d6",
                                        "uniform(0, 1) < 0.3"};
    text_buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(starts) * COUNT_OF(gains); i++) {
        text_clear(&text);
        text_format(&text,
                    "source s; pool x initial='%s + d2 - 1'; s>x '%s'; drain d; x>d 'd3 * 0.5' "
                    "every=9; register r formula='(0 - x) * d2 + 1'",
                    starts[i % COUNT_OF(starts)], gains[i / COUNT_OF(starts)]);
        compare_sketch(text_of(&text), 30);
    }
    text_free(&text);
}

TEST(delays_of_any_spread_arrive_alike) {
    compare_sketch("source s; pool x; s>x 'd4 * 0.1' delay=d3", 20);
    compare_sketch("source s; pool x; s>x d4 delay=d40", 60);
}

/* With fused multiply-adds they do not divide. */
TEST(every_instruction_set_turns_units_into_the_nearest_double) {
    static const char *const vectors[] = {"portable", "avx2", "avx512"};
    enum { COUNT = 4096 };
    int32_t units[COUNT];
    double values[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        units[i] = (int32_t)(uint32_t)draw_scramble(i) / (1 << i % 24);
    for (size_t set = 0; set < COUNT_OF(vectors); set++) {
        require(setenv("GEEVO_VECTOR", vectors[set], 1) == 0);
        for (int decimals = 0; decimals <= MAX_DECIMALS; decimals++) {
            const double unit = pow(10, decimals);
            kernels_chosen()->of[LANES_WIDE]->convert[LANES_INT](values, units, unit, COUNT);
            for (size_t i = 0; i < COUNT; i++)
                assert_true(values[i] == units[i] / unit);
        }
    }
    require(unsetenv("GEEVO_VECTOR") == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_economies_run_alike_in_every_type),
        cmocka_unit_test(random_diagrams_run_alike_in_every_type),
        cmocka_unit_test(amounts_outgrow_each_type_without_a_trace),
        cmocka_unit_test(delays_of_any_spread_arrive_alike),
        cmocka_unit_test(every_instruction_set_turns_units_into_the_nearest_double),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
