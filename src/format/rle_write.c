/* Writes RLE as Golly does. A run ends where a cell differs from its left neighbour, so one shift
 * and XOR finds all the ends in a word, and the time depends on the number of runs, not of cells. A
 * token is the text of one run: a count and a tag, which is a state, $ or !. */
#include <inttypes.h>
#include <string.h>

#include "format/embedded_rule.h"
#include "format/limits.h"
#include "format/rle.h"
#include "format/state_rows.h"
#include "format/state_runs.h"
#include "format/writer.h"

enum {
    MAX_LINE_LENGTH = 70,
    SHORT_RUN_LIMIT = 100,
    MAX_TOKEN_SIZE = 21, /* a line break, 19 digits and a tag */
    /* Enough for 64 runs, one that continues from the word before, and the end of a row. */
    MAX_BYTES_PER_WORD = (BLOCK_SIDE + 2) * MAX_TOKEN_SIZE,
};

/* A table entry for one run length: the digits of the count, and the size of the whole token, which
 * is 0 for a length of 0. */
struct short_run {
    char digits[2];
    uint8_t size;
};

/* Where the next token goes in the output buffer. It is passed by value to keep it in registers. */
struct rle_cursor {
    uint8_t *at;
    size_t column;
};

struct rle_encoder {
    struct output *out;
    int64_t left, y; /* where every row starts, and the row last written */
    int64_t x;       /* where the last run ended; kept only with many states */
    size_t column;
    struct short_run short_runs[SHORT_RUN_LIMIT];
};

static void fill_short_runs(struct short_run *runs)
{
    runs[0] = (struct short_run){.size = 0};
    runs[1] = (struct short_run){.size = 1};
    for (int length = 2; length < SHORT_RUN_LIMIT; length++) {
        const char tens = (char)('0' + length / 10), ones = (char)('0' + length % 10);
        runs[length] =
            length < 10 ? (struct short_run){{ones}, 2} : (struct short_run){{tens, ones}, 3};
    }
}

static inline struct rle_cursor wrap_line(struct rle_cursor cursor, size_t size)
{
    if (cursor.column + size > MAX_LINE_LENGTH) {
        *cursor.at++ = '\n';
        cursor.column = 0;
    }
    return cursor;
}

static struct rle_cursor put_long_run(struct rle_cursor cursor, int64_t length, uint8_t tag)
{
    uint8_t token[MAX_TOKEN_SIZE];
    uint8_t *start = token + sizeof token;
    for (*--start = tag; length > 0; length /= 10)
        *--start = (uint8_t)('0' + length % 10);
    const size_t size = (size_t)(token + sizeof token - start);
    cursor = wrap_line(cursor, size);
    memcpy(cursor.at, start, size);
    return (struct rle_cursor){cursor.at + size, cursor.column + size};
}

static inline struct rle_cursor put_run(const struct rle_encoder *encoder, struct rle_cursor cursor,
                                        int64_t length, uint8_t tag)
{
    if (__builtin_expect(length >= SHORT_RUN_LIMIT, false))
        return put_long_run(cursor, length, tag);
    const struct short_run *run = &encoder->short_runs[length];
    const size_t size = run->size;
    if (size == 0)
        return cursor;
    cursor = wrap_line(cursor, size);
    memcpy(cursor.at, run->digits, sizeof run->digits);
    cursor.at[size - 1] = tag;
    return (struct rle_cursor){cursor.at + size, cursor.column + size};
}

static struct rle_cursor open_cursor(const struct rle_encoder *encoder)
{
    return (struct rle_cursor){output_reserve(encoder->out, MAX_BYTES_PER_WORD), encoder->column};
}

static void close_cursor(struct rle_encoder *encoder, struct rle_cursor cursor)
{
    encoder->out->used = (size_t)(cursor.at - encoder->out->buffer);
    encoder->column = cursor.column;
}

static void write_run(struct rle_encoder *encoder, int64_t length, uint8_t tag)
{
    close_cursor(encoder, put_run(encoder, open_cursor(encoder), length, tag));
}

static void write_row(void *context, int64_t y, const struct row_word *words, size_t count)
{
    struct rle_encoder *encoder = context;
    write_run(encoder, y - encoder->y, '$');
    encoder->y = y;
    int64_t start = encoder->left;
    uint8_t tag = 'b';
    for (size_t i = 0; i < count; i++) {
        const struct row_word word = words[i];
        struct rle_cursor cursor = open_cursor(encoder);
        for (uint64_t ends = word.bits ^ (word.bits << 1 | (tag == 'o')); ends; ends &= ends - 1) {
            const int64_t end = word.x + __builtin_ctzll(ends);
            cursor = put_run(encoder, cursor, end - start, tag);
            start = end;
            tag ^= 'b' ^ 'o';
        }
        const int64_t right = word.x + BLOCK_SIDE;
        if ((i + 1 == count || words[i + 1].x != right) && tag == 'o') {
            cursor = put_run(encoder, cursor, right - start, tag);
            start = right;
            tag = 'b';
        }
        close_cursor(encoder, cursor);
    }
}

/* With many states, Golly breaks a line as if every tag had a prefix. `prefix` is 0 for none. */
static void write_state_token(struct rle_encoder *encoder, int64_t length, uint8_t prefix,
                              uint8_t tag)
{
    if (length == 0)
        return;
    size_t size = 2;
    for (int64_t rest = length > 1 ? length : 0; rest > 0; rest /= 10)
        size++;
    struct rle_cursor cursor =
        put_run(encoder, wrap_line(open_cursor(encoder), size), length, prefix ? prefix : tag);
    if (prefix) {
        *cursor.at++ = tag;
        cursor.column++;
    }
    close_cursor(encoder, cursor);
}

static void write_state_run(void *context, struct state_run run)
{
    struct rle_encoder *encoder = context;
    if (run.start.y != encoder->y) {
        write_state_token(encoder, run.start.y - encoder->y, 0, '$');
        encoder->y = run.start.y;
        encoder->x = encoder->left;
    }
    write_state_token(encoder, run.start.x - encoder->x, 0, '.');
    encoder->x = run.start.x + run.length;
    const unsigned group = (run.state - 1) / STATE_LETTERS;
    write_state_token(encoder, run.length, group ? (uint8_t)(RLE_FIRST_PREFIX + group - 1) : 0,
                      (uint8_t)('A' + (run.state - 1) % STATE_LETTERS));
}

static void write_preamble(struct output *out, const struct pattern *pattern, struct rect box)
{
    output_printf(out, "#CXRLE Pos=%" PRId64 ",%" PRId64 " Gen=%" PRId64 "\n", box.left, box.top,
                  pattern->generation);
    write_hash_comments(out, &pattern->comments);
    output_printf(out, "x = %" PRId64 ", y = %" PRId64 ", rule = ", rect_width(box),
                  rect_height(box));
    notation_write(out, pattern->rule, &pattern->grid);
    output_text(out, "\n");
}

/* Counts the blocks that have a full row of live cells. Only those can count toward
 * MAX_LONG_RUN_BLOCKS when the file is read. */
static enum status count_crossed_block(void *context, struct point corner,
                                       const struct block *block, struct error *err)
{
    (void)corner;
    size_t *count = context;
    bool crossed = false;
    for (int y = 0; y < BLOCK_SIDE; y++)
        crossed |= block->rows[y] == UINT64_MAX;
    *count += crossed;
    if (*count > MAX_LONG_RUN_BLOCKS)
        return fail(err, STATUS_LIMIT,
                    "the runs of live cells are too long for RLE; "
                    "write a .mc file, or a part with --view");
    return STATUS_OK;
}

/* Refuses what would be too large to write or to read back. */
static enum status check_size(struct cells *cells, struct rect box, struct error *err)
{
    const uint128 always_readable = (uint128)MAX_LONG_RUN_BLOCKS * BLOCK_SIDE;
    if ((uint128)rect_width(box) * (uint128)rect_height(box) <= always_readable)
        return STATUS_OK;
    uint128 population;
    TRY(cells_population(cells, &population, err));
    if (population > MAX_RLE_POPULATION)
        return fail_too_populous(population, "RLE", err);
    if (population <= always_readable)
        return STATUS_OK;
    size_t crossed = 0;
    return cells_visit_occupied(cells, box, count_crossed_block, &crossed, err);
}

/* Whether all coordinates and run counts fit the 32-bit integers that Golly reads them into. */
static bool fits_32_bits(struct rect box)
{
    return min64(box.left, box.top) >= INT32_MIN && max64(box.right, box.bottom) - 1 <= INT32_MAX &&
           rect_longer_side(box) <= INT32_MAX;
}

static enum status write_whole(struct output *out, const struct pattern *pattern,
                               const struct write_options *options, struct error *err)
{
    struct rect box;
    TRY(cells_bounds(pattern->cells, &box, err));
    TRY(check_size(pattern->cells, box, err));
    if (!fits_32_bits(box))
        writer_warn(options, "Golly misreads RLE whose positions or sizes pass 32 bits; "
                             "a .mc file has no such limit");
    write_preamble(out, pattern, box);
    struct rle_encoder encoder = {.out = out, .left = box.left, .y = box.top, .x = box.left};
    fill_short_runs(encoder.short_runs);
    if (rule_states(pattern->rule) > 2) {
        TRY(write_state_runs(out, pattern, WHOLE_PLANE, write_state_run, &encoder, options->budget,
                             err));
        write_state_token(&encoder, 1, 0, '!');
    } else {
        TRY(write_rows(out, pattern->cells, WHOLE_PLANE, write_row, &encoder, options->budget,
                       err));
        write_run(&encoder, 1, '!');
    }
    output_text(out, "\n");
    embedded_rule_write(out, pattern->rule, "");
    return output_check(out, err);
}

enum status rle_write(struct output *out, const struct pattern *pattern,
                      const struct write_options *options, struct error *err)
{
    return write_cropped(out, pattern, options, write_whole, err);
}
