/* The exact bytes of small results, and what is too large to write. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/format_support.h"

#include "format/limits.h"

#define HEAD "#CXRLE Pos=0,0 Gen=0\n"
#define WIDEST                                                                                     \
    "#CXRLE Pos=-4611686018427387903,-4611686018427387903 Gen=4611686018427387904\n"               \
    "x = 9223372036854775807, y = 9223372036854775807, rule = B3/S23\n"                            \
    "o9223372036854775806$9223372036854775806bo!\n"

static const struct conversion {
    const char *name, *text, *format, *expected;
    struct rect view;
} conversions[] = {
    {"empty", "b!", "rle", .expected = HEAD "x = 0, y = 0, rule = B3/S23\n!\n"},
    {"whole plane", WIDEST, "rle", .expected = WIDEST},
    {"comments", " #N a\n#O caf\xE9 \n#C\n#c   b\n#CThis\n#D d\n#Made\no!", "rle",
     .expected = HEAD "#N a\n#O caf\xE9\n#C\n#C   b\n#C This\n#C d\n#C Made\n"
                      "x = 1, y = 1, rule = B3/S23\no!\n"},
    {"plaintext comments", "!Name: a\n! b\nO", "rle",
     .expected = HEAD "#C Name: a\n#C b\nx = 1, y = 1, rule = B3/S23\no!\n"},
    {"view",
     "3o$3o$3o!",
     "rle",
     "#CXRLE Pos=1,2 Gen=0\nx = 2, y = 1, rule = B3/S23\n2o!\n",
     {1, 2, 9, 9}},
    {"empty plane", "b!", "text", .expected = ".\n"},
    {"box", "#C a\n2$5bo$6bo!", "text", .expected = "O.\n.O\n"},
    {"grid", "x=1,y=1,rule=Life:T4,3\no!", "text", .expected = "....\n..O.\n....\n"},
    {"tube", "x=1,y=1,rule=Life:T0,3\no!", "text", .expected = ".\nO\n.\n"},
    {"text view", "3o!", "text", "...\n.OO\n", {-1, -1, 2, 1}},
    {"names", "#N a\n#O b\n#C Rule: c\n#C d\no!", "cells",
     .expected = "!Name: a\n!Author: b\n! Rule: c\n!d\nO\n"},
    {"huge grid", "#CXRLE Pos=1,-1\nx=1,y=1,rule=B2/S:P2000000000\no!", "cells",
     .expected = "!Rule: B2/S:P2000000000,2000000000\n..O\n...\n"},
    {"shared leaves", "#CXRLE Pos=0,1 Gen=5\n#N a\n2o6b2o!", "mc",
     .expected =
         "[M2] (life)\n#R B3/S23\n#G 5\n#N a\n**$\n4 1 1 0 0\n5 2 0 0 0\n6 3 0 0 0\n7 0 0 0 4\n"},
    {"names come back", "#C Name: a\n#C Author: b\no!", "cells",
     .expected = "!Name: a\n!Author: b\nO\n"},
    {"list", "#CXRLE Pos=-1,5\n#N a\n#C\n#r /2\n2o$o!", "life106",
     .expected = "#Life 1.06\n#D Name: a\n#D\n#R B2/S\n-1 5\n0 5\n-1 6\n"},
    {"odd flash", "#CXRLE Gen=3\n#r B0/S\no!", "cells",
     .expected = "!Rule: B0/S\n!Parity: odd generation\nO\n"},
    {"odd flash in a list", "#CXRLE Gen=3\n#r B0/S\no!", "life106",
     .expected = "#Life 1.06\n#R B0/S\n#Parity: odd generation\n0 0\n"},
    {"even flash", "#CXRLE Gen=2\n#r B0/S\no!", "cells", .expected = "!Rule: B0/S\nO\n"},
    {"no flash", "#CXRLE Gen=3\n#r B0/S8\no!", "cells", .expected = "!Rule: B0/S8\nO\n"},
    {"comment like the parity", "! Parity: odd generation\nO", "cells",
     .expected = "! Parity: odd generation\nO\n"},
    {"list in view", "3o!", "life106", "#Life 1.06\n2 0\n", {2, 0, 9, 9}},
    {"empty tree", "o!", "mc", "[M2] (life)\n#R B3/S23\n", {1, 1, 2, 2}},
};

START_TEST(result_is_exact)
{
    const struct conversion *row = &conversions[_i];
    struct pattern pattern;
    char *text;
    assert_ok(read_text(row->text, 9, &pattern));
    assert_ok(write_view(row->format, &pattern, row->view, &text));
    ck_assert_msg(strcmp(text, row->expected) == 0, "%s: %s", row->name, text);
    free(text);
    pattern_release(&pattern);
}
END_TEST

static const struct {
    const char *text, *format;
    int warnings;
    struct rect view;
} files_for_golly[] = {
    {"#CXRLE Pos=2147483647,-2147483648\no!", "rle", .warnings = 0},
    {"#CXRLE Pos=-2147483648,2147483647\no!", "rle", .warnings = 0},
    {"#CXRLE Pos=2147483647,0\n2o!", "rle", .warnings = 1},
    {"#CXRLE Pos=0,2147483647\no$o!", "rle", .warnings = 1},
    {"#CXRLE Pos=-2147483649,0\no!", "rle", .warnings = 1},
    {"#CXRLE Pos=0,-2147483649\no!", "rle", .warnings = 1},
    {"#CXRLE Pos=-9,-9\no2147483645bo2147483646$o!", "rle", .warnings = 0},
    {"#CXRLE Pos=-9,-9\no2147483646bo!", "rle", .warnings = 1},
    {"#CXRLE Pos=-9,-9\no2147483647$o!", "rle", .warnings = 1},
    {"o9999999999bo!", "rle", .warnings = 0, .view = {0, 0, 9, 9}},
    {"o9999999999bo!", "mc", .warnings = 0},
    {"#r B017/S1\no!", "mc", .warnings = 1},
    {"#r B017/S1\no!", "rle", .warnings = 0},
    {"#r B017/S18\no!", "mc", .warnings = 0},
};

START_TEST(file_that_golly_misreads_gets_a_warning)
{
    struct pattern pattern;
    char *text;
    assert_ok(read_text(files_for_golly[_i].text, 9, &pattern));
    assert_ok(write_view(files_for_golly[_i].format, &pattern, files_for_golly[_i].view, &text));
    ck_assert_int_eq(write_warnings, files_for_golly[_i].warnings);
    free(text);
    pattern_release(&pattern);
}
END_TEST

/* A cell in every 8x8 square: 2^40 in all. */
static void read_huge_tree(struct pattern *pattern)
{
    char text[1024] = "[M2]\n*$\n";
    for (int level = 4, part = 1; level <= 23; level++, part++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%d %d %d %d %d\n", level, part,
                 part, part, part);
    budget.limit = 1 << 20;
    assert_ok(read_text(text, 99, pattern));
}

static const char *const flat_formats[] = {"rle", "text", "cells", "life106"};
static const char *const flat_views[] = {"\no7bo!", "O.......O\n", "O.......O\n", "0 1\n8 1\n"};

START_TEST(huge_tree_is_refused_but_a_view_is_not)
{
    struct pattern pattern;
    char *text;
    read_huge_tree(&pattern);
    ck_assert_int_eq(write_view(flat_formats[_i], &pattern, (struct rect){0}, &text), STATUS_LIMIT);
    ck_assert_str_eq(text, "");
    ck_assert(strstr(err.message, ".mc") && strstr(err.message, "--view"));
    free(text);
    assert_ok(write_view(flat_formats[_i], &pattern, (struct rect){0, 1, 9, 2}, &text));
    ck_assert_ptr_nonnull(strstr(text, flat_views[_i]));
    free(text);
    pattern_release(&pattern);
}
END_TEST

START_TEST(huge_tree_stays_small)
{
    struct pattern pattern, again;
    uint128 population;
    read_huge_tree(&pattern);
    char *text = written("mc", &pattern);
    ck_assert_uint_lt(strlen(text), 400);
    assert_ok(read_text(text, 99, &again));
    assert_ok(cells_population(again.cells, &population, &err));
    ck_assert(population == (uint128)1 << 40);
    free(text);
    pattern_release(&pattern);
    pattern_release(&again);
}
END_TEST

START_TEST(macrocell_reaches_the_corners_of_the_plane)
{
    struct pattern pattern, again;
    assert_ok(read_text(WIDEST, 99, &pattern));
    char *tree = written("mc", &pattern);
    assert_ok(read_text(tree, 99, &again));
    char *text = written("rle", &again);
    ck_assert_str_eq(text, WIDEST);
    free(tree);
    free(text);
    pattern_release(&pattern);
    pattern_release(&again);
}
END_TEST

/* A line of 2^27 cells along y = 1, from x = -2^26. */
static void read_long_line(struct pattern *pattern)
{
    char text[1024] = "[M2]\n********$\n";
    for (int level = 4, part = 1; level <= 27; level++, part++)
        snprintf(text + strlen(text), sizeof text - strlen(text),
                 level < 27 ? "%d %d %d 0 0\n" : "%d 0 0 %d %d\n", level, part, part);
    assert_ok(read_text(text, 99, pattern));
}

START_TEST(writer_refuses_long_runs_before_the_reader_would)
{
    struct pattern pattern, again;
    char *text;
    read_long_line(&pattern);
    const int64_t longest = (int64_t)MAX_LONG_RUN_BLOCKS * BLOCK_SIDE;
    ck_assert_int_eq(write_view("rle", &pattern, (struct rect){-BLOCK_SIDE, 1, longest, 2}, &text),
                     STATUS_LIMIT);
    ck_assert_str_eq(text, "");
    free(text);
    /* The longest line that can be written needs half a gigabyte when it is read back. Only the
     * memory limit may stop the reader. */
    budget.limit = 1 << 20;
    char run[32];
    (void)snprintf(run, sizeof run, "63b%do!", (int)longest + BLOCK_SIDE);
    ck_assert_int_eq(read_text(run, 99, &again), STATUS_LIMIT);
    ck_assert(err.over_budget);
    pattern_release(&pattern);
}
END_TEST

static const char *const commented_formats[] = {"rle", "mc", "cells", "life106"};

/* Labels make comments longer, so formats that have them may refuse. */
START_TEST(most_comments_are_refused_or_open_again)
{
    static char line[(MAX_COMMENT_BYTES >> 10) - 2];
    struct pattern pattern, again;
    char *text;
    memset(line, 'a', sizeof line);
    assert_ok(read_text("o!", 99, &pattern));
    while (pattern.comments.length < MAX_COMMENT_BYTES)
        assert_ok(pattern_add_comment(&pattern, 'O', line, sizeof line, &budget, &err));
    const enum status status = write_view(commented_formats[_i], &pattern, (struct rect){0}, &text);
    ck_assert_int_eq(status, _i < 2 ? STATUS_OK : STATUS_LIMIT);
    if (status == STATUS_OK) {
        assert_ok(read_text(text, INPUT_BUFFER_SIZE, &again));
        ck_assert_uint_eq(again.comments.length, MAX_COMMENT_BYTES);
        pattern_release(&again);
    }
    free(text);
    pattern_release(&pattern);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, macrocell_reaches_the_corners_of_the_plane);
    tcase_add_test(tests, writer_refuses_long_runs_before_the_reader_would);
    tcase_add_loop_test(tests, most_comments_are_refused_or_open_again, 0,
                        COUNT_OF(commented_formats));
    tcase_add_loop_test(tests, result_is_exact, 0, COUNT_OF(conversions));
    tcase_add_loop_test(tests, huge_tree_is_refused_but_a_view_is_not, 0, COUNT_OF(flat_formats));
    tcase_add_loop_test(tests, file_that_golly_misreads_gets_a_warning, 0,
                        COUNT_OF(files_for_golly));
    tcase_add_test(tests, huge_tree_stays_small);
}
