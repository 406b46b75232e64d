/* Files as people have them, good and bad. */
#include <string.h>

#include "../support/format_support.h"
#include "rule/notation.h"

#define GLIDER ".O$..O$OOO"

static const size_t piece_sizes[] = {1, 3, INPUT_BUFFER_SIZE};

static const struct good_file {
    const char *name, *text, *rows;
    struct point corner;
    const char *rule; /* NULL for Life */
    int64_t generation;
    int warnings;
    bool positioned;
} good_files[] = {
    {"row counts", "x = 2, y = 5\n2o3$o$bo!", .rows = "OO$$$O$.O"},
    {"dead row", "x=3, y=3, rule=B3/S23\n3o$3b$\n3o!", .rows = "OOO$$OOO"},
    {"no header", "3o!", .rows = "OOO"},
    {"mark on its own line", "bo$2bo$3o\n!\n", .rows = GLIDER},
    {"other rule", "x = 2, y = 1, rule = B2/S\n2o!", "OO", .rule = "B2/S"},
    {"capitals", "  X = 3 , Y = 3 , Rule = 23/36\r  bo$2bo$3o!", GLIDER, .rule = "B36/S23"},
    {"body on the header's line", "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", .rows = GLIDER},
    {"name and body", "x=1,y=1,rule=Day & Night o!", "O", .rule = "B3678/S34678"},
    {"other letters", "x=3,y=2\nxzA$\nx.o!", .rows = "OOO$O.O"},
    {"letters that may be prefixes", "x=1,y=2\n2pb3y\n#C a\n$Aq2A!", .rows = "OO.OOO$OOOO"},
    {"split count", "x=1,y=1\n1\r\n 1 b\no!", "O", .corner = {11, 0}},
    {"odd runs", "x=1,y=1\noo1o$$o$2!", .rows = "OOO$$O"},
    {"absurd header", "x = 99999999999999999999999, y = 19173287\no!", .rows = "O"},
    {"byte order mark", "\xEF\xBB\xBF#C\nx=1,y=1\no!", .rows = "O"},
    {"forum post", "Look at this!\n[code]x=3,y=3\nbo$2bo$3o![/code]\n", .rows = GLIDER},
    {"banner", "#####\n#C a\n#####\no!", .rows = "O"},
    {"comment in the body", "x=1,y=2\no$\n#C so\no!", .rows = "O$O"},
    {"missing mark", "x=3,y=3\nbo$2bo$3o\n", GLIDER, .warnings = 1},
    {"prose for a mark", "x=3,y=3\r\nbo$2bo$3o\r\n \r\nthanks!\r\n", GLIDER, .warnings = 1},
    {"double spacing", "x=3,y=3\n\nbo$2bo$o\n\no\n\n#C a\n\no!", .rows = GLIDER},
    {"short key", "x = 1, y = 1, r = b2/s\no!", "O", .rule = "B2/S"},
    {"other keys", "x=1,y=1,at=3,4,rule=B2/S,name = Wow! a dot\no!", "O", .rule = "B2/S"},
    {"key and body", "x=3,y=3, h = 0 bo$2bo$\n3o!", .rows = GLIDER},
    {"mistyped key", "x=1,y=1,rules=B2/S\no!", "O", .warnings = 1},
    {"dash", "x=1,y=1,rule=B3/S1-5\no!", "O", .rule = "B3/S15", .warnings = 1},
    {"apgcode", "\xEF\xBB\xBF# a glider\r\n \"xq4_153\",\r\n", .rows = "OOO$..O$.O"},
    {"old rule line", "#r 23/36\n#P 5 5\n#R -3 -3\no!", "O", .rule = "B36/S23"},
    {"position",
     "#CXRLE Pos=-70,5 Gen=12\no!",
     "O",
     {-70, 5},
     .generation = 12,
     .positioned = true},
    {"stale position",
     "#C a\r\n#CXRLE Pos=1,2\r\n#CXRLE Gen=3\r\n#C b\r\n#CXRLE Pos=7,7\r\n#CXRLE Gen=8\r\no!",
     "O",
     {1, 2},
     .generation = 3,
     .positioned = true},
    {"on a plane",
     "#CXRLE Pos=-2,-2\nx = 2, y = 2, rule = B3/S23:P4,4\nbo$2o!",
     ".O$OO",
     {-2, -2},
     "B3/S23:P4,4",
     .positioned = true},
    {"on a torus",
     "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!",
     GLIDER,
     {-1, -1},
     .rule = "B3/S23:T8,8"},
    {"zero hint", "x=0,y=0,rule=Life:T8,6\no!", "O", {-4, -3}, .rule = "B3/S23:T8,6"},
    {"hint on a tube", "x=20,y=2,rule=Life:T0,6\no!", "O", {-10, -1}, .rule = "B3/S23:T0,6"},
    {"too wide", "x=6,y=1,rule=Life:P4,4\n6o!", "OOOO", {-2, -2}, "B3/S23:P4,4", .warnings = 1},
    {"history", "x=5,y=1,rule=LifeHistory\nABCDE!", "O.O.O", .warnings = 1},
    {"empty", "x = 0, y = 0\n!", .rows = ""},
    {"lone mark", "!\n", .rows = ""},
    {"lone dot", ".", .rows = ""},
    {"plaintext", "!Name: a\r\n.O\r\n..O\r\nOOO", .rows = GLIDER},
    {"bare plaintext", "\n\n  .* \n  ..o\t\n  XXX\n\n", .rows = GLIDER},
    {"empty rows", "!\n\nO\n\nO\n", .rows = "$O$$O"},
    {"blanks", " O\n  O\nOOO\n", .rows = GLIDER},
    {"empty fields", "1,,1\n", .rows = "O.O"},
    {"size line", "10 2\n0100000000\n0000000001\n", .rows = ".O$.........O"},
    {"row like a size", "1 1\n1 1\n", .rows = "OO$OO"},
    {"two columns", "0,1\n1,0\n1,1\n", .rows = ".O$O$OO"},
    {"rows and columns", "row,col\n5,7\n5,8\n", "OO", {7, 5}, .positioned = true},
    {"placed picture", "# a\n#P -1 4\n #\n  #\n###\n", GLIDER, {-1, 4}, .positioned = true},
    {"blanks in Life 1.05", "#Life 1.05\n#P 0 0\n *\n\n* *\n", ".O$$O.O", .positioned = true},
    {"indented Life 1.05", "#Life 1.05\n  **\n\n  *\n", "OO$O", .positioned = true},
    {"digits", "010\n001\n111\n", .rows = GLIDER},
    {"commas", "0, 1, 0\n0, 0, 1\n1, 1, 1\n", .rows = GLIDER},
    {"hashes", "###\n#..\n.#.\n", .rows = "OOO$O$.O"},
    {"plaintext on a grid", "!Rule: B2/S:T8,8\n....\n.O\n", "O", {-1, 0}, .rule = "B2/S:T8,8"},
    {"parity", "!Parity: odd generation \r\nO", "O", .generation = 1},
    {"no parity", "!Parity: odd generations differ\nO", .rows = "O"},
    {"dblife", "! a\n5k10h@!\n10O.O\n2..2O", "$OOOOOOOOOO.O$...OO", .corner = {0, 0}},
    {"dblife without a comment", "11.O\n3O\n", .rows = "...........O$OOO"},
    {"dblife without dead cells", "!\n2OO\n@!\nO", .rows = "OOO$$O"},
    {"Life 1.05",
     "#Life 1.05\n#D a\n#R 23/36\n#P-1 -2\n.*\n\n..*\n#P\n*\n#P -1 0\n*.*",
     GLIDER,
     {-1, -2},
     "B36/S23",
     .positioned = true},
    {"Life 1.06",
     "#Life 1.06\r\n#N\r\n12 -20\r\n 10\t-20 \r\n+11 -20\n11 -20",
     "OOO",
     {10, -20},
     .positioned = true},
    {"empty Life 1.06", "#Life 1.06\n", "", .positioned = true},
    {"macrocell",
     "[M2]\n#R B3/S23\n#G 5\n***$\n4 0 0 0 1",
     "OOO",
     {0, 1},
     .generation = 5,
     .positioned = true},
    {"leaf as root", "[M2] (x)\r\n$.*$\r\n", "O", {-3, -2}, .positioned = true},
    {"states",
     "[M2]\n1 0 1 1 1\n2 0 0 0 1\n3 2 0 0 0\n4 0 0 0 3",
     ".O$OO",
     {2, 3},
     .positioned = true},
    {"block as root",
     "[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 0",
     "O",
     {-32, -31},
     .positioned = true},
    {"cut macrocell", "[M2]\n**$\n*$\n4 0 0 0 2", "O", {0, 1}, .warnings = 1, .positioned = true},
    {"empty macrocell", "[M2]\n", "", .positioned = true},
};

static void check_good_file(const struct good_file *file, size_t largest_piece)
{
    struct pattern pattern;
    char rule[NOTATION_SIZE];
    const enum status status = read_text(file->text, largest_piece, &pattern);
    ck_assert_msg(status == STATUS_OK, "%s: %s", file->name, err.message);
    struct cells *expected = cells_from_rows(file->rows, file->corner);
    ck_assert_msg(same_cells(pattern.cells, expected), "%s: other cells", file->name);
    notation_text(pattern.rule, &pattern.grid, rule);
    ck_assert_msg(strcmp(rule, file->rule ? file->rule : "B3/S23") == 0, "%s: %s", file->name,
                  rule);
    ck_assert_msg(pattern.generation == file->generation, "%s: generation", file->name);
    ck_assert_msg(pattern.positioned == file->positioned, "%s: positioned", file->name);
    ck_assert_msg(trickle.warnings == file->warnings, "%s: warnings", file->name);
    cells_free(expected);
    pattern_release(&pattern);
}

START_TEST(good_file_is_read)
{
    for (size_t i = 0; i < COUNT_OF(piece_sizes); i++)
        check_good_file(&good_files[_i], piece_sizes[i]);
}
END_TEST

static const struct bad_file {
    const char *text, *message;
    enum status status;
    struct location location;
} bad_files[] = {
    {" \n", "empty", STATUS_BAD_INPUT, {0, 0}},
    {"hello world\n", "not a pattern", STATUS_BAD_INPUT, {1, 1}},
    {"<html>\n<b>404</b>\nboo!\n", "this is a web page", STATUS_BAD_INPUT, {0, 0}},
    {"<!DOCTYPE html>\n", "this is a web page", STATUS_BAD_INPUT, {0, 0}},
    {"bo$2bq$\n3o!", "'q'", STATUS_BAD_INPUT, {1, 6}},
    {"bo$\r\n2bx$3o!", "'x'", STATUS_BAD_INPUT, {2, 3}},
    {"#C a\n", "only comments", STATUS_BAD_INPUT, {2, 1}},
    {"!a\n", "only comments", STATUS_BAD_INPUT, {2, 1}},
    {"\xFF\xFEx", "UTF-16", STATUS_BAD_INPUT, {0, 0}},
    {"x=3,y=3\nbo$2bo$", "cut short", STATUS_BAD_INPUT, {2, 8}},
    {"3o", "cut short", STATUS_BAD_INPUT, {1, 3}},
    {"x = 3, z = 3\no!", "header", STATUS_BAD_INPUT, {1, 7}},
    {"\rx=1,y=1,rule=345/2/1\no!", "Generations", STATUS_BAD_INPUT, {2, 14}},
    {"x=1,y=1\noB!", "state 2", STATUS_BAD_INPUT, {2, 2}},
    {"x = 3, y = 1, rule = B3/S23\npA.pA!", "state 25,", STATUS_BAD_INPUT, {2, 2}},
    {"x=3,y=1\no2y\nO!", "state 255,", STATUS_BAD_INPUT, {3, 1}},
    {"x=1,y=1,rule=LifeHistory\nG!", "state 7", STATUS_BAD_INPUT, {2, 1}},
    {"\nxs5_33\n", "xs4_", STATUS_BAD_INPUT, {2, 1}},
    {"#CXRLE Pos=1\no!", "Pos=X,Y", STATUS_BAD_INPUT, {1, 1}},
    {"#CXRLE Gen=1e3\no!", "generation", STATUS_BAD_INPUT, {1, 1}},
    {"#CXRLE Gen=4611686018427387905\no!", "2^62", STATUS_LIMIT, {1, 1}},
    {"#CXRLE Pos=0,-4611686018427387904\no!", "2^62", STATUS_LIMIT, {1, 1}},
    {"1000000000000000000000000000000o!", "2^62", STATUS_LIMIT, {1, 20}},
    {"4611686018427387904bo!", "2^62", STATUS_LIMIT, {1, 21}},
    {"o4611686018427387904$o!", "2^62", STATUS_LIMIT, {1, 21}},
    {"1000000000000000o!", "long runs", STATUS_LIMIT, {1, 18}},
    {"50000000o64$50000000o!", "long runs", STATUS_LIMIT, {1, 22}},
    {".O\n.Q\n", "'Q'", STATUS_BAD_INPUT, {2, 2}},
    {"!\n.O3\n", "count", STATUS_BAD_INPUT, {2, 3}},
    {"!\n.0O\n", "count", STATUS_BAD_INPUT, {2, 2}},
    {"!\n99999999999999999999O\n", "each way", STATUS_LIMIT, {2, 1}},
    {"01\n21\n", "'2'", STATUS_BAD_INPUT, {2, 1}},
    {"0,1,0\n0,,1\n", "left empty", STATUS_BAD_INPUT, {2, 4}},
    {"OXO\nOOX\n", "'O' or 'X'; say which with --live", STATUS_BAD_INPUT, {1, 2}},
    {"5 5\n.O.\n..O\nOOO\n", "size", STATUS_BAD_INPUT, {1, 1}},
    {"1,2\n3\n", "list of cells", STATUS_BAD_INPUT, {2, 1}},
    {"0 1 2\n1 0 1\n", "'2'", STATUS_BAD_INPUT, {1, 5}},
    {"[[0,1],[1,0]", "closing bracket", STATUS_BAD_INPUT, {1, 1}},
    {"500\n", "not a pattern", STATUS_BAD_INPUT, {1, 0}},
    {"I.\n", "not a pattern", STATUS_BAD_INPUT, {1, 1}},
    {"#Life 1.06\n10 20\n11", "two whole numbers", STATUS_BAD_INPUT, {3, 1}},
    {"#Life 1.06\n1 2 3", "two whole numbers", STATUS_BAD_INPUT, {2, 1}},
    {"#Life 1.06\n0 4611686018427387904", "2^62", STATUS_LIMIT, {2, 1}},
    {"#Life 1.05\n#P 4611686018427387903 0\n**", "2^62", STATUS_LIMIT, {3, 2}},
    {"#Life 1.05\n#P\xC2\xA0-1 0\n*", "two whole numbers", STATUS_BAD_INPUT, {2, 1}},
    {"#Life 1.05\n.*?", "'?'", STATUS_BAD_INPUT, {2, 3}},
    {"\x89PNG\r\n", "cut", STATUS_BAD_INPUT, {0, 0}},
    {"#MCell 4.0\n#L 2A!", "'!'", STATUS_BAD_INPUT, {2, 6}},
    {"[M2]\n*$\n4 0 2 0 0\n", "does not come before", STATUS_BAD_INPUT, {3, 5}},
    {"[M2]\n*$\n5 1 0 0 0\n", "has level 3", STATUS_BAD_INPUT, {3, 3}},
    {"[M2]\n*$\n4 1 0 0\n", "four numbers", STATUS_BAD_INPUT, {3, 8}},
    {"[M2]\n*$\n4 1 0 0 0 0\n", "four numbers", STATUS_BAD_INPUT, {3, 10}},
    {"[M2]\n*********$\n", "leaf", STATUS_BAD_INPUT, {2, 9}},
    {"[M2]\n$$$$$$$$*$\n", "leaf", STATUS_BAD_INPUT, {2, 9}},
    {"[M2]\n1 0 2 0 0\n", "state 2", STATUS_BAD_INPUT, {2, 5}},
    {"[M2]\n10000 0 0 0 0\n", "levels deep", STATUS_LIMIT, {2, 1}},
};

START_TEST(bad_file_is_refused)
{
    const struct bad_file *file = &bad_files[_i];
    for (size_t i = 0; i < COUNT_OF(piece_sizes); i++) {
        struct pattern pattern;
        const enum status status = read_text(file->text, piece_sizes[i], &pattern);
        ck_assert_msg(status == file->status && strstr(err.message, file->message) &&
                          err.location.line == file->location.line &&
                          err.location.column == file->location.column,
                      "%s: status %d, %d:%d: %s", file->text, status, (int)err.location.line,
                      (int)err.location.column, err.message);
    }
}
END_TEST

static const struct {
    const char *start, *repeated;
    enum status status;
} endless_inputs[] = {
    {"", "y\n", STATUS_BAD_INPUT},     {"", "y", STATUS_LIMIT},          {"", " ", STATUS_LIMIT},
    {"#C ", "a", STATUS_LIMIT},        {"x=1,y=1\n", "b", STATUS_LIMIT}, {"", ".", STATUS_LIMIT},
    {"", "1000000o64$", STATUS_LIMIT}, {"[M2]\n", "*", STATUS_LIMIT},
};

START_TEST(endless_input_is_refused)
{
    struct pattern pattern;
    struct pattern_reader *reader = reader_of(endless_inputs[_i].start, 1, NULL);
    trickle.endless = endless_inputs[_i].repeated;
    ck_assert_int_eq(read_one(reader, &pattern), endless_inputs[_i].status);
}
END_TEST

static const struct {
    const char *text;
    int patterns;
} streams[] = {
    {"o!", 1},
    {"O\n\nO\n!the end\n", 1},
    {"O\n\n!\nO\n!Name: a\n!b\n0,1\n1,1\n", 3},
    {"o! That was all!\nx = a cell\n!\n#C more\n#C prose\n", 1},
    {"o!2o!\n3o!", 3},
    {"x=1,y=1\no!#N b!\n#C c\nx=1,y=1\no!\nprose\n#CXRLE Gen=1\no!", 3},
    {"[M2]\n*$\n[M2]\n*$\n", 2},
    {"#Life 1.06\n0 0\n#Life 1.06\n#Life 1.05\n*\n", 3},
};

START_TEST(stream_is_split)
{
    struct pattern_reader *reader = reader_of(streams[_i].text, 2, NULL);
    int count = 0;
    for (bool more = true; more; count++) {
        struct pattern pattern;
        assert_ok(pattern_reader_next(reader, &pattern, &err));
        pattern_release(&pattern);
        assert_ok(pattern_reader_has_more(reader, &more, &err));
    }
    ck_assert_msg(count == streams[_i].patterns, "%s: %d patterns", streams[_i].text, count);
    pattern_reader_free(reader);
}
END_TEST

static const struct {
    const char *text, *comments;
    bool more;
} endings[] = {
    {"#C a\no!\n#C b!c\nprose\n\n #O d", "Ca\nCb!c\nOd\n", false},
    {"!a\nO\n!b\nO\n", "Ca\nCb\n", false},
    {"o! #N a\r\n", "Na\n", false},
    {"#C a\no!\n#C b\no!", "Ca\n", true},
    {"#C a\no!\n#C b\nprose\no!", "Ca\n", true},
};

START_TEST(last_comments_belong_to_the_only_pattern)
{
    struct pattern_reader *reader = reader_of(endings[_i].text, 2, NULL);
    struct pattern pattern;
    bool more;
    assert_ok(pattern_reader_only(reader, &pattern, &more, &err));
    ck_assert(more == endings[_i].more);
    ck_assert_uint_eq(pattern.comments.length, strlen(endings[_i].comments));
    ck_assert_mem_eq(pattern.comments.lines, endings[_i].comments, pattern.comments.length);
    pattern_release(&pattern);
    pattern_reader_free(reader);
}
END_TEST

static const char *const whole_patterns[] = {"o!", "x=1,y=1 o!", "#C a\r\nx=1,y=1\r\no!"};

START_TEST(reader_waits_for_nothing_past_the_end)
{
    struct pattern pattern;
    assert_ok(read_text(whole_patterns[_i], 1, &pattern));
    ck_assert(!trickle.asked_for_more);
    pattern_release(&pattern);
}
END_TEST

START_TEST(given_rule_replaces_an_unknown_one_but_not_its_grid)
{
    const struct rule seeds = rule_from_counts(1 << 2, 0, MOORE);
    struct pattern pattern;
    char rule[NOTATION_SIZE];
    assert_ok(read_one(reader_of("x=1,y=1,rule=Mystery:T4,5\no!", 9, &seeds), &pattern));
    ck_assert_str_eq(notation_text(pattern.rule, &pattern.grid, rule), "B2/S:T4,5");
    pattern_release(&pattern);
}
END_TEST

START_TEST(canvas_is_the_full_rectangle)
{
    struct pattern pattern;
    assert_ok(read_text("..\n.O...\n.\n\n", 9, &pattern));
    ck_assert(rect_equal(pattern.canvas, (struct rect){0, 0, 5, 3}));
    pattern_release(&pattern);
}
END_TEST

START_TEST(long_runs_are_refused_before_they_are_stored)
{
    struct pattern pattern;
    budget.limit = 1 << 20;
    ck_assert_int_eq(read_text("99999o$99999o64$99999o!", 99, &pattern), STATUS_LIMIT);
    ck_assert_uint_eq(err.location.column, 23);
    assert_ok(read_text("50000o$50000o$50000o!", 99, &pattern));
    pattern_release(&pattern);
}
END_TEST

/* Whichever allocation passes the limit, nothing may leak. */
START_TEST(every_memory_limit_is_survived)
{
    static const char *const texts[] = {"#C a\nx=1,y=1,rule=Life:P9,9\n5000o99$o!",
                                        "!Rule: Life:T9,9\n!a\nO\n", "[M2]\n#C a\n*$\n4 1 1 1 1",
                                        "!a\n5000O\n", "#Life 1.05\n#D a\n*\n99 99\n"};
    const size_t plenty = budget.limit;
    enum status status = STATUS_LIMIT;
    for (size_t limit = 0; status == STATUS_LIMIT; limit += 64) {
        budget.limit = plenty;
        struct pattern_reader *reader = reader_of(texts[_i], 99, NULL);
        budget.limit = limit;
        struct pattern pattern;
        status = read_one(reader, &pattern);
        if (status == STATUS_OK)
            pattern_release(&pattern);
        ck_assert_uint_eq(budget.used, 0);
    }
    ck_assert_int_eq(status, STATUS_OK);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, good_file_is_read, 0, COUNT_OF(good_files));
    tcase_add_loop_test(tests, bad_file_is_refused, 0, COUNT_OF(bad_files));
    tcase_add_loop_test(tests, endless_input_is_refused, 0, COUNT_OF(endless_inputs));
    tcase_add_loop_test(tests, stream_is_split, 0, COUNT_OF(streams));
    tcase_add_loop_test(tests, reader_waits_for_nothing_past_the_end, 0, COUNT_OF(whole_patterns));
    tcase_add_loop_test(tests, last_comments_belong_to_the_only_pattern, 0, COUNT_OF(endings));
    tcase_add_test(tests, given_rule_replaces_an_unknown_one_but_not_its_grid);
    tcase_add_test(tests, canvas_is_the_full_rectangle);
    tcase_add_test(tests, long_runs_are_refused_before_they_are_stored);
    tcase_add_loop_test(tests, every_memory_limit_is_survived, 0, 5);
}
