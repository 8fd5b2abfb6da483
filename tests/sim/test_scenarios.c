/* Several economies at once: names, shared parameters, variants and versions. */
#include "tests/oracle/trial.h"
#include "tests/support/testing.h"

static const char SHOP[] = "parameter wage value=2; parameter bonus value=10 shared=true;"
                           "source work label='Day job'; pool gold; pool gems;"
                           "work>gold 'wage + bonus' name=pay; work>gems 1; work>gold 100";

static void cannot_set(geevo_scenario *scenario, const char *name, const char *value,
                       const char *words) {
    geevo_log *log = geevo_log_create();
    assert_false(geevo_scenario_set(scenario, name, value, log));
    assert_logged(log, words);
    geevo_log_destroy(log);
}

static geevo_scenario *two_shops(void) {
    geevo_scenario *scenario = geevo_scenario_create();
    sketch_add(scenario, SHOP, "a");
    sketch_add(scenario, SHOP, "b");
    return scenario;
}

TEST(an_edge_has_many_names) {
    static const char *const names[] = {"work:gems", "work->gems", "DAY JOB -> Gems",
                                        "\"Day job\":gems", "sketch.work:gems"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        geevo_scenario *shop = sketch_scenario(SHOP);
        trial_set(shop, names[i], "5");
        expect_exactly(shop, 1, "gems", 5);
        geevo_scenario_destroy(shop);
    }
}

TEST(setting_numbers_and_formulas) {
    geevo_scenario *shop = sketch_scenario(SHOP);
    trial_set(shop, "Wage", "-3");
    expect_exactly(shop, 1, "gold", 107);
    trial_set(shop, "pay", "4");
    trial_set(shop, "work:gold#2", "step * 1000");
    expect_exactly(shop, 2, "gold", 3008);
    geevo_scenario_destroy(shop);
}

TEST(a_refused_setting_changes_nothing) {
    geevo_scenario *shop = sketch_scenario(SHOP);
    cannot_set(shop, "wgae", "1", "did you mean 'wage'");
    cannot_set(shop, "gold", "1", "'gold' is a pool");
    cannot_set(shop, "work:gold", "1", "ambiguous");
    cannot_set(shop, "wage", "much", "'much'");
    cannot_set(shop, "work:gems", "-1", "negative");
    cannot_set(shop, "pay", "2 * glod", "did you mean 'gold'");
    expect_exactly(shop, 1, "gold + gems", 113);
    geevo_scenario_destroy(shop);
}

TEST(only_shared_parameters_cross_files) {
    geevo_scenario *shops = two_shops();
    cannot_set(shops, "wage", "5", "write 'a.wage' or 'b.wage'");
    trial_set(shops, "a.wage", "5");
    trial_set(shops, "bonus", "20");
    expect_exactly(shops, 1, "a.gold", 125);
    expect_exactly(shops, 1, "b.gold", 122);
    trial_set(shops, "b.bonus", "30");
    expect_exactly(shops, 1, "a.gold", 135);
    assert_int_equal(scenario_find_knob(shops, "a.bonus", NULL),
                     scenario_find_knob(shops, "b.bonus", NULL));
    geevo_scenario_destroy(shops);
}

TEST(a_shared_parameter_is_found_in_either_order) {
    static const char *const files[] = {"parameter crit value=2 shared=true",
                                        "parameter crit value=2 label='Critical hits'"};
    for (size_t first = 0; first < COUNT_OF(files); first++) {
        geevo_scenario *both = geevo_scenario_create();
        sketch_add(both, files[first], "a");
        sketch_add(both, files[1 - first], "b");
        trial_set(both, "a.crit", "5");
        expect_exactly(both, 1, "b.crit", 5);
        geevo_scenario_destroy(both);
    }
}

TEST(like_ids_with_other_labels_are_not_shared) {
    geevo_scenario *both = geevo_scenario_create();
    sketch_add(both, "parameter n0 value=2 label=Wage shared=true", "a");
    sketch_add(both, "parameter n0 value=3 label=Rent shared=true", "b");
    expect_exactly(both, 1, "Rent", 3);
    geevo_scenario_destroy(both);
}

/* `files` ends with NULL. A file that is refused adds no name. */
static void expect_names(const char *const *files, const char *expected) {
    geevo_scenario *scenario = geevo_scenario_create();
    for (; *files; files++) {
        geevo_economy *economy = geevo_economy_create(*files);
        (void)geevo_scenario_add(scenario, economy, NULL, NULL);
        geevo_economy_destroy(economy);
    }
    text_buffer names = {0};
    for (size_t m = 0; m < geevo_scenario_count(scenario); m++)
        text_format(&names, "%s%s", m ? " " : "", geevo_scenario_name(scenario, m));
    assert_string_equal(text_of(&names), expected);
    text_free(&names);
    geevo_scenario_destroy(scenario);
}

#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(files_that_are_called_alike_are_told_apart) {
    expect_names(FILES("old/mage.graphml", "old/archer.dot", "new/mage.graphml"),
                 "mage_old archer mage_new");
    expect_names(FILES("./mage.xml", "/tmp/v1.2//Mage.xml"), "mage Mage_v1_2");
    expect_names(FILES("a/x/e.dot", "a/y/e.dot", "b/x/e.dot"), "e_x_a e_y_a e_x_b");
    expect_names(FILES("in/mage.graphml", "in/mage.dot"), "mage_graphml mage_dot");
    expect_names(FILES("mage_b.dot", "a/mage.dot", "c/b/mage.dot"), "mage_b mage_a mage_b_c");
    expect_names(FILES("a/mage.dot", "./a/mage.dot"), "mage");
}

static void expect_advice(const geevo_scenario *scenario, const char *measure, const char *words) {
    geevo_log *log = geevo_log_create();
    geevo_compile_options options = geevo_compile_defaults();
    options.measures = &measure;
    options.measure_count = 1;
    assert_null(geevo_compile(scenario, &options, log));
    assert_logged(log, words);
    geevo_log_destroy(log);
}

TEST(names_in_advice_can_be_typed_as_they_stand) {
    geevo_scenario *both = geevo_scenario_create();
    sketch_add(both, "pool gems; pool 17 label=Gold; pool step label=Gold", "shop");
    sketch_add(both, "pool gems; pool hp label='Hit points'", "shop-v2");
    expect_advice(both, "Gold", "use the id \"17\" or \"step\"");
    expect_advice(both, "gems", "write shop.gems or \"shop-v2\".gems");
    expect_advice(both, "Hitpoints", "did you mean '\"Hit points\"'");
    expect_advice(both, "2 * shop-v2.gems", "column 5: write the economy's name in quotes");
    geevo_scenario_destroy(both);
}

TEST(a_variant_follows_its_base_but_for_its_own_numbers) {
    geevo_scenario *shop = sketch_scenario(SHOP);
    require(geevo_scenario_add_variant(shop, 0, "whale", NULL));
    assert_false(geevo_scenario_add_variant(shop, 0, "whale", NULL));
    trial_set(shop, "whale.wage", "50");
    trial_set(shop, "wage", "3");
    trial_set(shop, "work:gems", "7");
    expect_exactly(shop, 1, "sketch.gold", 113);
    expect_exactly(shop, 1, "whale.gold", 160);
    expect_exactly(shop, 1, "whale.gems", 7);
    trial_set(shop, "whale.bonus", "0");
    require(scenario_turn_knob(shop, scenario_find_knob(shop, "bonus", NULL), 20, NULL));
    expect_exactly(shop, 1, "sketch.gold", 123);
    expect_exactly(shop, 1, "whale.gold", 150);
    geevo_scenario_destroy(shop);
}

TEST(a_copy_goes_its_own_way) {
    geevo_scenario *shops = two_shops();
    geevo_scenario *copy = geevo_scenario_copy(shops, NULL);
    require(copy);
    trial_set(copy, "bonus", "0");
    expect_exactly(shops, 1, "b.gold", 112);
    geevo_scenario_destroy(shops);
    expect_exactly(copy, 1, "b.gold", 102);
    geevo_scenario_destroy(copy);
}

TEST(a_version_shares_luck_even_when_reordered) {
    geevo_scenario *both = sketch_scenario("source s; pool x; s>x d20");
    geevo_economy *edited = sketch_economy("pool y; pool x; source s; s>y d6; s>x 'd20 + 1'");
    require(scenario_add_version(both, edited, "after", 0, NULL));
    expect_exactly(both, 9, "max(abs(after.x - sketch.x - 9))", 0);
    geevo_economy_destroy(edited);
    geevo_scenario_destroy(both);
}

TEST(a_percentage_stays_one) {
    geevo_scenario *game = sketch_scenario("gate g; pool x; g>x 12% name=crit; g>x else");
    require(scenario_turn_knob(game, scenario_find_knob(game, "crit", NULL), 0.07, NULL));
    assert_string_equal(geevo_economy_get(geevo_scenario_economy(game, 0), geevo_edge(0), "weight"),
                        "7%");
    geevo_scenario_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edge_has_many_names),
        cmocka_unit_test(setting_numbers_and_formulas),
        cmocka_unit_test(a_refused_setting_changes_nothing),
        cmocka_unit_test(only_shared_parameters_cross_files),
        cmocka_unit_test(a_shared_parameter_is_found_in_either_order),
        cmocka_unit_test(like_ids_with_other_labels_are_not_shared),
        cmocka_unit_test(files_that_are_called_alike_are_told_apart),
        cmocka_unit_test(names_in_advice_can_be_typed_as_they_stand),
        cmocka_unit_test(a_variant_follows_its_base_but_for_its_own_numbers),
        cmocka_unit_test(a_copy_goes_its_own_way),
        cmocka_unit_test(a_version_shares_luck_even_when_reordered),
        cmocka_unit_test(a_percentage_stays_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
