/* The exact bytes of small results, and what is too large to write. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "format_support.h"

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

static const char *const flat_formats[] = {"rle", "text", "cells"};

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
    ck_assert_ptr_nonnull(strstr(text, _i == 0 ? "\no7bo!" : "O.......O\n"));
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

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, result_is_exact, 0, COUNT_OF(conversions));
    tcase_add_loop_test(tests, huge_tree_is_refused_but_a_view_is_not, 0, COUNT_OF(flat_formats));
    tcase_add_test(tests, huge_tree_stays_small);
}
