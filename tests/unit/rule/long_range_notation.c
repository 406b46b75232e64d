#include <stdio.h>
#include <string.h>

#include "../support/support.h"
#include "rule/long_range.h"
#include "rule/notation.h"

static enum status parse(struct notation *notation, const char *text)
{
    ck_assert_msg(notation_is_long_range(span_of(text)), "%s", text);
    return notation_parse_long_range(notation, span_of(text), &budget, &err);
}

static const struct {
    const char *text, *canonical;
} spellings[] = {
    {"r5,c2,m1,s34..58,b34..45,nm", "R5,C0,M1,S34..58,B34..45,NM"},
    {"5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"},
    {"Bosco's Rule:T40,30", "R5,C0,M1,S34..58,B34..45,NM:T40,30"},
    {"R1,C1,M1,S9..9,B1..1,NM:T", "R1,C0,M1,S9..9,B1..1,NM"},
    {"R5, C2, S33-57, B34-45, NM", "R5,C0,S33-57,B34-45"},
    {"R2,C256,S7,1,2,5-9,B,NN", "R2,C256,S1-2,5-9,B,NN"},
    {"R5,C2,S,B1:T0,30", "R5,C0,S,B1:T10,30"},
    {"R5,C2,S,B1,NL:P3", "R5,C0,S,B1,NL:P20,20"},
    {"R1,C2,S2,B1,N@a5h", "R1,C0,S2,B1,N@A5H"},
    {"R1,C3,S2,B1,Nw11a101111,01fl:p9,9", "R1,C3,S2,B1,NW11A101111,01FL:P9,9"},
};

START_TEST(is_written_canonically)
{
    const char *texts[] = {spellings[_i].text, spellings[_i].canonical};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct notation notation;
        char text[NOTATION_SIZE];
        assert_ok(parse(&notation, texts[i]));
        ck_assert_str_eq(notation_text(&notation.rule, &notation.grid, text), texts[1]);
        rule_release(&notation.rule);
    }
}
END_TEST

/* The weights in reading order, with a letter for a negative one: a is -1. */
static const struct {
    int range;
    const char *shape, *weights;
} pictures[] = {
    {2, "M", "11111 11111 11.11 11111 11111"},
    {2, "N", "..1.. .111. 11.11 .111. ..1.."},
    {2, "C", ".111. 11111 11.11 11111 .111."},
    {3, "2", "...1... .11111. .11111. 111.111 .11111. .11111. ...1..."},
    {2, "+", "..1.. ..1.. 11.11 ..1.. ..1.."},
    {2, "X", "1...1 .1.1. ..... .1.1. 1...1"},
    {2, "*", "1.1.1 .111. 11.11 .111. 1.1.1"},
    {2, "#", ".1.1. 11111 .1.1. 11111 .1.1."},
    {2, "B", ".1.1. 1.1.1 .1.1. 1.1.1 .1.1."},
    {2, "D", "1.1.1 .1.1. 1...1 .1.1. 1.1.1"},
    {2, "H", "111.. 1111. 11.11 .1111 ..111"},
    {2, "A", "1.1.. .11.. 11.11 ..11. ..1.1"},
    {2, "3", "..1.. ..1.. 11... ...1. ....1"},
    {1, "L", "11111 11.11 .111."},
    {2, "G", "12321 24642 36963 24642 12321"},
    {1, "@D9", "11. 1.1 ..1"},
    {1, "W12309A087", "123 .ab ..7"},
    {1, "W010203040581820009", "123 45a b.9"},
};

START_TEST(has_its_shape)
{
    char text[NOTATION_SIZE], *at = text;
    sprintf(text, "R%d,C2,S,B,N%s", pictures[_i].range, pictures[_i].shape);
    struct notation notation;
    assert_ok(parse(&notation, text));
    const struct long_range *rule = long_range_of(&notation.rule);
    for (struct point offset = {.y = -rule->reach.y}; offset.y <= rule->reach.y; offset.y++) {
        for (offset.x = -rule->reach.x; offset.x <= rule->reach.x; offset.x++)
            *at++ = "ba.123456789"[*long_range_weight(rule, offset) + 2];
        *at++ = offset.y < rule->reach.y ? ' ' : '\0';
    }
    ck_assert_str_eq(text, pictures[_i].weights);
    rule_release(&notation.rule);
}
END_TEST

static const struct {
    const char *text, *message;
} refusals[] = {
    {"R501,C2,S1,B1", "from 1 to 500"},
    {"R99999999999999999999,C2,S1,B1", "from 1 to 500"},
    {"R0,C2,S,B", "from 1 to 500"},
    {"R251,C2,S1,B1,NL", "from 1 to 250"},
    {"R51,C2,S1,B1,NG", "from 1 to 50"},
    {"R1,C257,S1,B1", "at most 256"},
    {"R1,C2,S9,B1", "from 0 to 8"},
    {"R1,C2,S1,B99999999999", "from 0 to 8"},
    {"R1,C2,S3-2,B1", "lower end"},
    {"R1,C0,M1,S0..3,B1..1,NM", "from 1 to 9"},
    {"R1,C3,S1,B0", "two states"},
    {"R1,C2,S1,B1,NQ", "one of M N"},
    {"R1,C2,S1,B1,N@FFF", "needs 2 hex"},
    {"R1,C2,S1,B1,NW11", "9 or 18"},
    {"R1,C3,S1,B1,NW111101111,01", "one hex digit for each"},
    {"R1,C2,S1", "like R5,C2"},
    {"5,34,45,34", "like R5,C2"},
    {"R1,C2,S1,B1\x01", "stray byte"},
    {"R1,C2,S1,B1:K20*,20", "torus without a shift"},
    {"R1,C2,S1,B1:T20+1,20", "torus without a shift"},
};

START_TEST(is_refused)
{
    struct notation notation;
    ck_assert_int_eq(parse(&notation, refusals[_i].text), STATUS_BAD_INPUT);
    ck_assert_msg(strstr(err.message, refusals[_i].message), "%s", err.message);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, is_written_canonically, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, has_its_shape, 0, COUNT_OF(pictures));
    tcase_add_loop_test(tests, is_refused, 0, COUNT_OF(refusals));
}
