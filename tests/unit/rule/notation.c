#include <stdio.h>
#include <string.h>

#include "../support/support.h"

#include "rule/notation.h"

#define LIFE_AS_MAP                                                                                \
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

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
    {"/0", "B0/S"},
    {"b2/s43h", "B2/S34H"},
    {"40/1v", "B1/S04V"},
    {"B2/S34HHistory", "B2/S34H"},
    {"2-a/3i", "B3i/S2-a"},
    {"b2ceaikns2c2a", "B2/S2ac"},
    {"B2cek/S2ceka3ceaikn", "B2cek/S2-in3-jqry"},
    {"B4ceaiknj/S4ceaiknjq", "B4aceijkn/S4-rtwyz"},
    {"B1-c4-qrtwyz/S6-ace", "B1e4aceijkn/S6ikn"},
    {"mapARYXfg==", "MAPARYXfg"},
    {"MAPAR+/fwHistory:T3", "MAPAR+/fw:T3,3"},
    {LIFE_AS_MAP, LIFE_AS_MAP},
    {"Life:T10-13,8", "B3/S23:T10-3,8"},
    {"Life:T10+10,8+2", "B3/S23:T10,8+2"},
    {"Life:T10+1", "B3/S23:T10+1,10"},
    {"Life:K10", "B3/S23:K10,10*"},
    {"Life:K10*-3,8", "B3/S23:K10*+1,8"},
    {"Life:K9*+1,8", "B3/S23:K9*,8"},
    {"Life:c5,6", "B3/S23:C5,6"},
    {"Life:S7", "B3/S23:S7"},
    {"MAPARYXfhZofugWaH7oaIDogA", "MAPARYXfhZofugWaH7oaIDogA"},
    {"345/2/4", "345/2/4"},
    {"Star Wars:T9", "345/2/4:T9,9"},
    {"Brian's Brain", "/2/3"},
    {"B2/S345/4", "345/2/4"},
    {"s345/b2/4", "345/2/4"},
    {"B2/S345/C4", "345/2/4"},
    {"B2/S345/G4", "345/2/4"},
    {"G4/B2/S345", "345/2/4"},
    {"b2s345g4", "345/2/4"},
    {"g4b2s345", "345/2/4"},
    {"b2s345c4", "B2/S345c"},
    {"3-i/2ec/256", "3-i/2ce/256"},
    {"43/2/4h", "34/2/4H"},
    {"MAPAR+/fw==/12", "MAPAR+/fw/12"},
    {"MAPARY/12", "MAPARY/1w"},
    {"b3s23super", "LifeSuper"},
    {"B2/S34HSuper:P4,5", "B2/S34HSuper:P4,5"},
    {"B0123478/S01234678Super", "LifeSuper"},
    {"w110", "W110"},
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

static struct rule rule_of(const char *text)
{
    struct notation notation;
    assert_ok(notation_parse(&notation, text, &err));
    return notation.rule;
}

static const struct {
    const char *text, *same;
} same_rules[] = {
    {LIFE_AS_MAP, "Life"},           {"MAPAAAAAA", "B/S"},
    {"MAPDw8PDw", "B/S012345678"},   {"MAPYICAAA", "B1/SV"},
    {"B1/SV", "B1e2ak3inqy4ny5e/S"}, {"W0", "B/S012345678"},
};

START_TEST(two_spellings_give_one_table)
{
    const struct rule a = rule_of(same_rules[_i].text), b = rule_of(same_rules[_i].same);
    ck_assert_msg(memcmp(a.table, b.table, sizeof a.table) == 0, "%s", same_rules[_i].text);
}
END_TEST

START_TEST(the_table_of_life_is_b3_s23)
{
    const struct rule parsed = rule_of("B3/S23");
    ck_assert_mem_eq(life_rule.table, parsed.table, sizeof parsed.table);
}
END_TEST

/* Each letter as a picture of its 3x3 area, row by row: not as the parser's table has it. */
static const struct {
    const char *name, *area;
} shapes[] = {
    {"1c", "O........"}, {"1e", ".O......."}, {"2a", "OO......."}, {"2c", "O.O......"},
    {"2e", ".O.O....."}, {"2i", "...O.O..."}, {"2k", "O....O..."}, {"2n", "O.......O"},
    {"3a", "OO.O....."}, {"3c", "O.O...O.."}, {"3e", ".O.O.O..."}, {"3i", "OOO......"},
    {"3j", ".OOO....."}, {"3k", ".O.O....O"}, {"3n", "O.OO....."}, {"3q", "OO......O"},
    {"3r", "O..O.O..."}, {"3y", "O.O....O."}, {"4a", "OOOO....."}, {"4c", "O.O...O.O"},
    {"4e", ".O.O.O.O."}, {"4i", "O.OO.O..."}, {"4j", ".O.O.OO.."}, {"4k", "OO...OO.."},
    {"4n", "OOO...O.."}, {"4q", "OO.O....O"}, {"4r", "OO.O.O..."}, {"4t", "OOO....O."},
    {"4w", ".OOO..O.."}, {"4y", "O.O..OO.."}, {"4z", "OO.....OO"},
};

static bool is_image_of(unsigned cells, const char *area)
{
    for (int symmetry = 0; symmetry < 8; symmetry++) {
        unsigned image = 0;
        for (int i = 0; i < 9; i++) {
            const int x = symmetry & 1 ? 2 - i % 3 : i % 3, y = symmetry & 2 ? 2 - i / 3 : i / 3;
            image = image << 1 | (area[symmetry & 4 ? 3 * x + y : 3 * y + x] == 'O');
        }
        if (image == cells)
            return true;
    }
    return false;
}

START_TEST(letter_means_its_shape)
{
    const char *name = shapes[_i].name;
    char text[16];
    (void)snprintf(text, sizeof text, "B%s/S%d%c", name, 8 - (name[0] - '0'), name[1]);
    const struct rule rule = rule_of(text);
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells++) {
        const bool complemented = cells & CELL_SELF && name[0] != '4';
        const unsigned shape = (complemented ? ~cells : cells) & MOORE;
        ck_assert_msg(rule_next(&rule, cells) == is_image_of(shape, shapes[_i].area), "%s: %o",
                      text, cells);
    }
}
END_TEST

START_TEST(letters_share_out_every_arrangement)
{
    for (unsigned cells = 0; cells < ARRANGEMENTS; cells++) {
        const int count = __builtin_popcount(cells);
        int letters = 0;
        for (size_t i = 0; i < COUNT_OF(shapes); i++)
            letters += is_image_of(cells, shapes[i].area);
        ck_assert_int_eq(letters, !(cells & CELL_SELF) && count >= 1 && count <= 4);
    }
}
END_TEST

static const struct {
    const char *text, *message;
} refusals[] = {
    {"", "not a rule"},
    {"23", "not a rule"},
    {"B9/S23", "not a rule"},
    {"B3/B3", "not a rule"},
    {"345/2/1", "2 to 256 states"},
    {"B2/S/C257", "2 to 256 states"},
    {"345/02/4", "cannot have B0"},
    {"345/9/4", "like 345/2/4"},
    {"B0/SSuper", "all-live neighbours"},
    {"W30Super", "must follow a two-state"},
    {"/2/3History", "must follow a two-state"},
    {"WireWorld", "unknown rule"},
    {"Nobili32", "JvN rules"},
    {"B3/S23Investigator", "Investigator rules"},
    {"W23", "even number"},
    {"W256", "even number"},
    {"B2o/S2mH", "isotropic hexagonal"},
    {"B1k/S", "letters that it has"},
    {"B0c/S", "letters that it has"},
    {"B2a2-c/S", "each count once"},
    {"B2a/SV", "no V or H"},
    {"B5/SV", "up to 4"},
    {"B7/SH", "up to 6"},
    {"MAPARYXf", "86, 22 or 6"},
    {"MAPARYXfw=?", "86, 22 or 6"},
    {"Life:K4*,4*", "Klein"},
    {"Life:K4*,4+1", "Klein"},
    {"Life:C4,0", "cross-surface"},
    {"Life:S4,5", "sphere"},
    {"Life:T4+1,4+1", "torus"},
    {"Life:T4+1,0", "torus"},
    {"Life:P4+1,4", "plane"},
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
    tcase_add_loop_test(tests, two_spellings_give_one_table, 0, COUNT_OF(same_rules));
    tcase_add_test(tests, the_table_of_life_is_b3_s23);
    tcase_add_loop_test(tests, letter_means_its_shape, 0, COUNT_OF(shapes));
    tcase_add_test(tests, letters_share_out_every_arrangement);
    tcase_add_loop_test(tests, refusal_names_the_cause, 0, COUNT_OF(refusals));
}
