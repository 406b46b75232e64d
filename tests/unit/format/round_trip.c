/* Random patterns through every format, against cell-by-cell references. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/format_support.h"
#include "pattern/blocks.h"

enum { SEEDS = 60, LINE_LIMIT = 70 };

/* Rows of '.' and 'O' that each end in '$', with live cells on all four edges. */
struct sample {
    char *rows;
    struct point corner;
    struct size size;
};

static struct sample random_sample(uint64_t *seed)
{
    static const int64_t widths[] = {1, 2, 63, 64, 65, 200, 3000, 17000};
    static const int64_t longest_runs[] = {1, 3, 12, 130, 5000};
    const int64_t width = widths[random_next(seed) % COUNT_OF(widths)];
    const int64_t height = random_between(seed, 1, width > 200 ? 4 : 140);
    const int64_t longest[] = {longest_runs[random_next(seed) % COUNT_OF(longest_runs)],
                               longest_runs[random_next(seed) % COUNT_OF(longest_runs)]};
    const int64_t total = (width + 1) * height;
    char *rows = calloc((size_t)total + 1, 1);
    ck_assert_ptr_nonnull(rows);
    for (int64_t i = 0, live = 0, left = 0; i < total; i++, left--) {
        if (left == 0) {
            live = !live;
            left = random_between(seed, 1, longest[live]);
        }
        rows[i] = ".O$"[i % (width + 1) == width ? 2 : live];
    }
    rows[0] = rows[total - 2] = 'O';
    const struct point corner = {random_between(seed, -130, 130), random_between(seed, -130, 130)};
    return (struct sample){rows, corner, {width, height}};
}

static void put_token(FILE *stream, int *column, size_t count, char tag)
{
    char token[32];
    const int size = count == 1 ? snprintf(token, sizeof token, "%c", tag)
                                : snprintf(token, sizeof token, "%zu%c", count, tag);
    if (*column + size > LINE_LIMIT) {
        fputc('\n', stream);
        *column = 0;
    }
    fputs(token, stream);
    *column += size;
}

static char *naive_rle(const struct sample *sample)
{
    char *text;
    size_t size, row_ends = 0;
    int column = 0;
    FILE *stream = open_memstream(&text, &size);
    fprintf(stream,
            "#CXRLE Pos=%" PRId64 ",%" PRId64 " Gen=0\nx = %" PRId64 ", y = %" PRId64
            ", rule = B3/S23\n",
            sample->corner.x, sample->corner.y, sample->size.width, sample->size.height);
    for (const char *at = sample->rows; *at;) {
        const size_t count = strspn(at, (char[]){*at, '\0'});
        if (*at == '$') {
            row_ends += count;
        } else if (*at == 'O' || at[count] != '$') {
            if (row_ends > 0)
                put_token(stream, &column, row_ends, '$');
            row_ends = 0;
            put_token(stream, &column, count, *at == 'O' ? 'o' : 'b');
        }
        at += count;
    }
    put_token(stream, &column, 1, '!');
    fputc('\n', stream);
    ck_assert_int_eq(fclose(stream), 0);
    return text;
}

/* Runs split at random, and space anywhere, even inside a count. */
static char *untidy_rle(const struct sample *sample, uint64_t *seed)
{
    static const char *const spaces[] = {" ", "\n", "\r\n", "\r", "\t"};
    char *text, token[32];
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    fprintf(stream, "#CXRLE Pos=%" PRId64 ",%" PRId64 "\nx=0,y=0\n", sample->corner.x,
            sample->corner.y);
    for (const char *at = sample->rows; *at;) {
        const int64_t count = random_between(seed, 1, (int64_t)strspn(at, (char[]){*at, '\0'}));
        snprintf(token, sizeof token, "%" PRId64 "%c", count, *at == 'O' ? 'o' : *at);
        for (const char *byte = token; *byte; byte++) {
            const uint64_t choice = random_next(seed) % 100;
            fprintf(stream, "%c%s", *byte, choice < COUNT_OF(spaces) ? spaces[choice] : "");
        }
        at += count;
    }
    fputc('!', stream);
    ck_assert_int_eq(fclose(stream), 0);
    return text;
}

static struct cells *cells_of(const struct sample *sample, struct point corner)
{
    struct blocks *blocks;
    enum status status = blocks_new(&blocks, &budget, &err);
    const int64_t stride = sample->size.width + 1;
    for (int64_t i = 0; status == STATUS_OK && sample->rows[i]; i++)
        if (sample->rows[i] == 'O')
            status = blocks_add_run(
                blocks, (struct point){corner.x + i % stride, corner.y + i / stride}, 1, &err);
    assert_ok(status);
    return blocks_cells(blocks);
}

static struct pattern pattern_of(const struct sample *sample)
{
    struct pattern pattern;
    pattern_init(&pattern);
    pattern.cells = cells_of(sample, sample->corner);
    return pattern;
}

/* Frees `text`. */
static void check_reads_as(char *text, struct cells *cells, int seed)
{
    struct pattern pattern;
    assert_ok(read_text(text, seed % 2 ? 7 : 100000, &pattern));
    ck_assert_msg(same_cells(pattern.cells, cells), "seed %d: other cells from %.40s", seed, text);
    pattern_release(&pattern);
    free(text);
}

START_TEST(rle_agrees_with_the_reference)
{
    uint64_t seed = (uint64_t)_i << 32;
    const struct sample sample = random_sample(&seed);
    struct pattern pattern = pattern_of(&sample);
    char *expected = naive_rle(&sample), *text = written("rle", &pattern);
    ck_assert_msg(strcmp(text, expected) == 0, "seed %d: other bytes", _i);
    check_reads_as(expected, pattern.cells, _i);
    check_reads_as(untidy_rle(&sample, &seed), pattern.cells, _i);
    free(text);
    free(sample.rows);
    pattern_release(&pattern);
}
END_TEST

START_TEST(text_is_the_rows)
{
    uint64_t seed = (uint64_t)_i << 32;
    const struct sample sample = random_sample(&seed);
    struct pattern pattern = pattern_of(&sample);
    struct cells *at_origin = cells_of(&sample, (struct point){0, 0});
    char *text = written("text", &pattern);
    for (char *end = strchr(sample.rows, '$'); end; end = strchr(end, '$'))
        *end = '\n';
    ck_assert_msg(strcmp(text, sample.rows) == 0, "seed %d: other bytes", _i);
    check_reads_as(text, at_origin, _i);
    cells_free(at_origin);
    free(sample.rows);
    pattern_release(&pattern);
}
END_TEST

/* Reading macrocell gives a quadtree, so this also compares the two ways to hold cells. */
START_TEST(second_writing_gives_the_same_bytes)
{
    static const char *const formats[] = {"rle", "cells", "life106", "mc"};
    static const char comment[] = "  Rule: \xE9 [[ ZOOM 4 ]]";
    uint64_t seed = (uint64_t)_i << 32;
    const struct sample sample = random_sample(&seed);
    struct pattern pattern = pattern_of(&sample), again;
    const struct rule rule =
        rule_from_counts(random_next(&seed) & 0x1FF, random_next(&seed) & 0x1FF, MOORE);
    pattern.rule = &rule;
    pattern.grid = (struct grid){.topology = TOPOLOGY_TORUS, .size = {40001, 600}};
    pattern.generation = random_between(&seed, 0, MAX_GENERATION);
    assert_ok(pattern_add_comment(&pattern, 'N', "name", 4, &budget, &err));
    assert_ok(pattern_add_comment(&pattern, 'C', comment, strlen(comment), &budget, &err));
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        char *first = written(formats[i], &pattern);
        assert_ok(read_text(first, 5000, &again));
        char *second = written(formats[i], &again);
        ck_assert_msg(strcmp(first, second) == 0 && same_cells(pattern.cells, again.cells),
                      "seed %d: %s", _i, formats[i]);
        free(first);
        free(second);
        pattern_release(&again);
    }
    free(sample.rows);
    pattern_release(&pattern);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, rle_agrees_with_the_reference, 0, SEEDS);
    tcase_add_loop_test(tests, text_is_the_rows, 0, SEEDS);
    tcase_add_loop_test(tests, second_writing_gives_the_same_bytes, 0, SEEDS / 3);
}
