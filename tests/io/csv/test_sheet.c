#include "io/csv/sheet.h"
#include "sim/base/text.h"
#include "tests/support/testing.h"

static sheet parsed(const char *text) {
    sheet cells;
    require(sheet_parse(text, strlen(text), "a.csv", &cells, NULL));
    return cells;
}

TEST(every_way_to_save_gives_the_same_cells) {
    static const char *const FILES[] = {
        "name,value\ncost,3\n",
        "\xEF\xBB\xBFname;value\r\ncost;3\r\n",
        "name\tvalue\rcost\t3",
        "sep=;\n\"name\";\"value\"\n;;\n\"cost\";\"3\";;\n\n",
        "# saved by hand, today\nname |  value\ncost | '3\n",
        "name,\tvalue\ncost,\t3\n",
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        sheet cells = parsed(FILES[i]);
        assert_int_equal(cells.rows.count, 2);
        assert_string_equal(sheet_cell(&cells, 0, 0), "name");
        assert_string_equal(sheet_cell(&cells, 1, 0), "cost");
        assert_string_equal(sheet_cell(&cells, 1, 1), "3");
        assert_int_equal(cells.rows.items[1].count, 2);
        sheet_free(&cells);
    }
}

TEST(titles_comments_and_inches_do_not_hide_the_separator) {
    static const char *const FILES[] = {
        "Tuning, March\ncost;2,5\n",
        "# one, two\n# three, four\n# Is it so?\ncost;2,5\n",
        "12\" blades, long\n1,5;3\ncost;2,5\n",
        "\"a \"\"b\"\", c\nd, e\"\ncost\t2,5\n",
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        sheet cells = parsed(FILES[i]);
        assert_string_equal(sheet_cell(&cells, cells.rows.count - 1, 0), "cost");
        assert_string_equal(sheet_cell(&cells, cells.rows.count - 1, 1), "2,5");
        sheet_free(&cells);
    }
}

TEST(only_a_comment_is_left_out) {
    sheet cells = parsed("#old,1\n# Mind the gap!\n#12,2\n'#gold,3\n#REF!,4\n");
    assert_int_equal(cells.rows.count, 3);
    assert_string_equal(sheet_cell(&cells, 0, 0), "#12");
    assert_string_equal(sheet_cell(&cells, 1, 0), "#gold");
    assert_string_equal(sheet_cell(&cells, 2, 0), "#REF!");
    sheet_free(&cells);
}

/* Many minutes, if the time grew with the square of a row's length. */
TEST(a_million_empty_cells_are_passed) {
    text_buffer text = {0};
    text_add(&text, "cost,3");
    for (size_t i = 0; i < 1000000; i++)
        text_add(&text, "\t");
    sheet cells = parsed(text_of(&text));
    assert_string_equal(sheet_cell(&cells, 0, 1), "3");
    sheet_free(&cells);
    text_free(&text);
}

TEST(rows_know_their_lines) {
    sheet cells = parsed("a,b\r\n\r\n\"two\r\nlines\",1\r\n,,\r\nlast,\"say \"\"hi\"\"\"");
    assert_int_equal(cells.rows.count, 3);
    assert_int_equal(sheet_place(&cells, 1).line, 3);
    assert_int_equal(sheet_place(&cells, 2).line, 6);
    assert_string_equal(sheet_cell(&cells, 2, 1), "say \"hi\"");
    sheet_free(&cells);
}

TEST(the_other_cells_decide_a_doubtful_number) {
    static const struct {
        const char *file;
        double value; /* of the first cell; NaN if it is ambiguous */
    } CASES[] = {
        {"1.250,x", 1.25},      {"\"1,250\",x", NAN},      {"\"1,250\",0.5", 1250},
        {"1.250;0,5", 1250},    {"1,250;0,5", 1.25},       {"1,125;x", 1.125},
        {"1,250;x", NAN},       {"1.250;x", NAN},          {"1.250;0.5", 1.25},
        {"1.250;0,5;0.5", NAN}, {"1.250;1.000.000", 1250}, {"-12,125%;x", -0.12125},
        {"0,125\tx", 0.125},    {"1,125\tx", NAN},         {"1.234,5;x", 1234.5},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        sheet cells = parsed(CASES[i].file);
        double value = 0;
        const number_reading reading = sheet_number(&cells, sheet_cell(&cells, 0, 0), &value);
        if (isnan(CASES[i].value) ? reading != NUMBER_AMBIGUOUS
                                  : reading != NUMBER_READ || value != CASES[i].value)
            fail_test("'%s' gave %g, as reading %d", CASES[i].file, value, reading);
        sheet_free(&cells);
    }
}

TEST(what_is_no_sheet_is_named) {
    static const char *const CASES[][2] = {
        {"a,1\nb,\"2\nc,3\n", "never closes"}, {"PK\3\4rest", "workbook"}, {" \n,,\n", "empty"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        geevo_log *log = geevo_log_create();
        sheet cells;
        assert_false(sheet_parse(CASES[i][0], strlen(CASES[i][0]), "a.csv", &cells, log));
        assert_logged(log, CASES[i][1]);
        assert_int_equal(geevo_log_message(log, 0)->line, i == 0 ? 2 : 0);
        sheet_free(&cells);
        geevo_log_destroy(log);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_save_gives_the_same_cells),
        cmocka_unit_test(titles_comments_and_inches_do_not_hide_the_separator),
        cmocka_unit_test(only_a_comment_is_left_out),
        cmocka_unit_test(a_million_empty_cells_are_passed),
        cmocka_unit_test(rows_know_their_lines),
        cmocka_unit_test(the_other_cells_decide_a_doubtful_number),
        cmocka_unit_test(what_is_no_sheet_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
