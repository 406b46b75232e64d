#include <string.h>

#include "pattern/notation.h"
#include "support.h"

static const struct {
    const char *text, *canonical;
} spellings[] = {
    {"B3/S23", "B3/S23"},
    {"S23/B3", "B3/S23"},
    {"b3s23", "B3/S23"},
    {"s32b3", "B3/S23"},
    {"B3_S23", "B3/S23"},
    {"23/3", "B3/S23"},
    {"B3/23", "B3/S23"},
    {" B3 / S23 ", "B3/S23"},
    {"B2/S", "B2/S"},
    {"/2", "B2/S"},
    {"B234", "B234/S"},
    {"S8", "B/S8"},
    {"B87654321/S876543210", "B12345678/S012345678"},
    {"Life", "B3/S23"},
    {"HighLife", "B36/S23"},
    {"Day & Night", "B3678/S34678"},
    {"LifeHistory", "B3/S23"},
    {"B36/S23History:T5,6", "B36/S23:T5,6"},
    {"b3/s23:t8", "B3/S23:T8,8"},
    {"Life:P4,0", "B3/S23:P4,0"},
    {"Life:T0,0", "B3/S23"},
    {"23/3:P2000000000,1", "B3/S23:P2000000000,1"},
};

START_TEST(spelling_is_understood)
{
    struct notation notation;
    char text[NOTATION_SIZE];
    assert_ok(notation_parse(&notation, spellings[_i].text, &err));
    ck_assert_str_eq(notation_text(&notation.rule, &notation.grid, text), spellings[_i].canonical);
    ck_assert_int_eq(notation.has_grid, strchr(spellings[_i].text, ':') != NULL);
    ck_assert_int_eq(notation.history, strstr(spellings[_i].text, "History") != NULL);
}
END_TEST

START_TEST(life_is_life)
{
    struct notation notation;
    assert_ok(notation_parse(&notation, "23/3", &err));
    ck_assert(rule_is_life(&notation.rule));
}
END_TEST

static const struct {
    const char *text, *message;
} refusals[] = {
    {"", "not a rule"},
    {"23", "not a rule"},
    {"B9/S23", "not a rule"},
    {"B3/B3", "not a rule"},
    {"345/2/4", "Generations"},
    {"B2/S/C3", "Generations"},
    {"R5,C2,M1,S34..58,B34..45,NM", "Larger than Life"},
    {"LifeSuper", "Super"},
    {"WireWorld", "named rule tables"},
    {"W22", "Wolfram"},
    {"B3/S2-i34q", "isotropic"},
    {"B2/S34H", "hexagonal"},
    {"B1/S1V", "von Neumann"},
    {"MAPARYXfw", "MAP"},
    {"/0", "B0"},
    {"Life:K4*,4", "Klein"},
    {"Life:C4,4", "cross-surface"},
    {"Life:S4", "sphere"},
    {"Life:T4+1,4", "shifted"},
    {"Life:", "must be written"},
    {"Life:T4,", "must be written"},
    {"Life:T4x4", "must be written"},
    {"Life:T2000000001,1", "at most"},
    {"Life:P1,99999999999999999999", "at most"},
    {"B3\033[2J", "0x1B"},
};

START_TEST(refusal_names_the_cause)
{
    struct notation notation;
    const enum status status = notation_parse(&notation, refusals[_i].text, &err);
    ck_assert_msg(status == STATUS_BAD_INPUT && strstr(err.message, refusals[_i].message), "%s: %s",
                  refusals[_i].text, err.message);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, spelling_is_understood, 0, COUNT_OF(spellings));
    tcase_add_test(tests, life_is_life);
    tcase_add_loop_test(tests, refusal_names_the_cause, 0, COUNT_OF(refusals));
}
