#include "sim/base/path.h"
#include "tests/support/testing.h"

TEST(a_path_splits_at_its_last_slash_and_dot) {
    assert_string_equal(path_base("v1.2/classes/mage.old.dot"), "mage.old.dot");
    assert_int_equal(path_folder_length("v1.2/classes/mage.old.dot"), 13);
    assert_string_equal(path_extension("v1.2/classes/mage.old.dot"), ".dot");
    assert_int_equal(path_stem_length("v1.2/classes/mage.old.dot"), 8);
}

TEST(a_part_that_is_missing_is_empty) {
    assert_int_equal(path_folder_length("mage"), 0);
    assert_string_equal(path_extension("v1.2/mage"), "");
    assert_string_equal(path_base("classes/"), "");
    assert_int_equal(path_stem_length("classes/"), 0);
    assert_int_equal(path_stem_length("classes/.mage"), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_splits_at_its_last_slash_and_dot),
        cmocka_unit_test(a_part_that_is_missing_is_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
