/* Random boards, typed in random combinations of styles, must come back as the same cells. */
#include <stdio.h>
#include <stdlib.h>

#include "../support/format_support.h"

enum { BOARDS = 2000, MAX_SIDE = 200 };

struct sample {
    uint64_t seed;
    int width, height;
    char rows[MAX_SIDE * (MAX_SIDE + 1) + 1]; /* as cells_from_rows takes them */
    FILE *out;
    const char *line_end;
};

#define PICK(sample, list) ((list)[random_next(&(sample)->seed) % COUNT_OF(list)])

static bool one_in(struct sample *sample, uint64_t count)
{
    return random_next(&sample->seed) % count == 0;
}

static bool is_live(const struct sample *sample, int x, int y)
{
    return sample->rows[y * (sample->width + 1) + x] == 'O';
}

/* The top row starts live, dead, live, so that no style can take the board for another one. A few
 * boards are longer than the text from which the layout is found. */
static void choose_cells(struct sample *sample)
{
    const int max_side = one_in(sample, 40) ? MAX_SIDE : 12;
    sample->width = (int)random_between(&sample->seed, 3, max_side);
    sample->height = (int)random_between(&sample->seed, 2, max_side);
    char *at = sample->rows;
    for (int y = 0; y < sample->height; y++) {
        const int64_t certain = random_between(&sample->seed, 0, sample->width - 1);
        for (int x = 0; x < sample->width; x++)
            *at++ = (y == 0 && x < 3 ? x != 1 : x == certain || one_in(sample, 3)) ? 'O' : '.';
        *at++ = '$';
    }
    *at = '\0';
}

/* The symbols are dead, then live. */
static const char *const characters[][2] = {{".", "O"}, {".", "*"}, {".", "#"}, {".", "1"},
                                            {"-", "X"}, {"_", "@"}, {"0", "1"}, {"0", "x"},
                                            {"-", "+"}, {"·", "█"}, {".", "Q"}};
static const char *const words[][2] = {
    {"0", "1"},        {"0.0", "1.0"},     {"0.0e+00", "1.0e+00"}, {"false", "true"},
    {"False", "True"}, {"\"0\"", "\"1\""}, {"\".\"", "\"O\""},     {"-", "x"}};

struct punctuation {
    const char *start, *row_start, *separator, *row_end, *row_separator, *end;
};

static const struct punctuation arrays[] = {
    {"[", "[", ",", "]", ",", "]"},
    {"[", "[", " ", "]", "\n ", "]"},
    {"array([", "[", ", ", "]", ",\n       ", "], dtype=uint8)"},
    {"board = [\n", "  (", ", ", ")", ",\n", ",\n]"},
    {"", "[", ", ", "]", "\n", ""},
};

/* Writes text with the sample's line ends. */
static void put(struct sample *sample, const char *text)
{
    for (; *text; text++)
        (void)(*text == '\n' ? fputs(sample->line_end, sample->out) : fputc(*text, sample->out));
}

static void put_grid(struct sample *sample, const char *const symbols[2], struct punctuation marks)
{
    put(sample, marks.start);
    for (int y = 0; y < sample->height; y++) {
        put(sample, y > 0 ? marks.row_separator : "");
        for (int x = 0; x < sample->width; x++) {
            put(sample, x > 0 ? marks.separator : marks.row_start);
            put(sample, symbols[is_live(sample, x, y)]);
        }
        put(sample, marks.row_end);
    }
    put(sample, marks.end);
}

static void put_pairs(struct sample *sample, struct punctuation marks)
{
    put(sample, marks.start);
    for (int y = 0; y < sample->height; y++)
        for (int x = 0; x < sample->width; x++)
            if (is_live(sample, x, y)) {
                put(sample, x + y > 0 ? marks.row_separator : "");
                (void)fprintf(sample->out, "%s%d%s%d%s", marks.row_start, x, marks.separator, y,
                              marks.row_end);
            }
    put(sample, marks.end);
}

static void put_heading(struct sample *sample)
{
    static const char *const between_sizes[] = {" ", ",", "\n"};
    const bool width_first = one_in(sample, 2);
    if (one_in(sample, 4))
        put(sample, "My board\n");
    if (one_in(sample, 2))
        return;
    (void)fprintf(sample->out, "%d", width_first ? sample->width : sample->height);
    put(sample, PICK(sample, between_sizes));
    (void)fprintf(sample->out, "%d", width_first ? sample->height : sample->width);
    put(sample, "\n");
}

enum style { PICTURE, BLANKS, TABLE, EMPTY_FIELDS, ARRAY, PAIRS, PAIRS_IN_ARRAY, STYLE_COUNT };

static void put_board(struct sample *sample, enum style style)
{
    static const char *const separators[] = {",", ";", "\t", ", ", " "};
    static const char *const live_among_blanks[] = {"O", "*", "X", "█"};
    struct punctuation marks = {"", "", "", "", "\n", ""};
    if (style <= EMPTY_FIELDS)
        put_heading(sample);
    if (style == TABLE || style == PAIRS)
        marks.separator = PICK(sample, separators);
    if (style == EMPTY_FIELDS)
        marks.separator = separators[random_next(&sample->seed) % 3];
    if (style == TABLE && one_in(sample, 3))
        marks.row_separator = "\n\n";
    if (style == ARRAY || style == PAIRS_IN_ARRAY)
        marks = PICK(sample, arrays);
    if (style == PAIRS && one_in(sample, 2))
        marks.start = "x,y\n";
    if (style >= PAIRS)
        put_pairs(sample, marks);
    else if (style == BLANKS)
        put_grid(sample, (const char *const[]){" ", PICK(sample, live_among_blanks)}, marks);
    else if (style == EMPTY_FIELDS)
        put_grid(sample, (const char *const[]){"", PICK(sample, words)[1]}, marks);
    else
        put_grid(sample, style == PICTURE ? PICK(sample, characters) : PICK(sample, words), marks);
}

static char *typed(struct sample *sample, enum style style)
{
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    static const char *const starts[] = {"",          "", "\xEF\xBB\xBF", "\n", "# a comment\n",
                                         "!Name: a\n"};
    static const char *const ends[] = {"", "\n", "\n\n"};
    char *text;
    size_t length;
    sample->out = open_memstream(&text, &length);
    ck_assert_ptr_nonnull(sample->out);
    sample->line_end = PICK(sample, line_ends);
    put(sample, PICK(sample, starts));
    put_board(sample, style);
    put(sample, PICK(sample, ends));
    ck_assert_int_eq(fclose(sample->out), 0);
    return text;
}

START_TEST(typed_board_gives_the_same_cells)
{
    static struct sample sample;
    sample.seed = (uint64_t)_i + 1;
    for (int i = 0; i < BOARDS / STYLE_COUNT; i++) {
        choose_cells(&sample);
        char *text = typed(&sample, (enum style)_i);
        struct pattern pattern;
        const enum status status = read_text(text, i % 2 ? 7 : INPUT_BUFFER_SIZE, &pattern);
        ck_assert_msg(status == STATUS_OK, "%s in\n%.600s", err.message, text);
        struct cells *expected = cells_from_rows(sample.rows, (struct point){0, 0});
        ck_assert_msg(same_cells(pattern.cells, expected), "other cells in\n%.600s", text);
        cells_free(expected);
        pattern_release(&pattern);
        free(text);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, typed_board_gives_the_same_cells, 0, STYLE_COUNT);
}
