/* RLE as Golly writes it. Runs end where a cell differs from its left neighbour, so one shift
 * finds all the ends in a word, and the time follows the runs rather than the cells. */
#include <inttypes.h>
#include <string.h>

#include "format/limits.h"
#include "format/rle.h"
#include "format/writer.h"

enum {
    LINE_LIMIT = 70,
    SHORT_RUNS = 100,
    LONGEST_TOKEN = 21, /* a line break, 19 digits and a tag */
    /* For a word's runs, the run that the word before left open, and the end of a row. */
    WORD_ROOM = (BLOCK_SIDE + 2) * LONGEST_TOKEN,
};

/* The count of a short run, and the size of its token. A run of no cells has none. */
struct short_run {
    char digits[2];
    uint8_t size;
};

/* Where the next token goes. */
struct cursor {
    uint8_t *at;
    size_t column;
};

struct encoder {
    struct output *out;
    int64_t left, y;
    size_t column;
    struct short_run short_runs[SHORT_RUNS];
};

static void fill_short_runs(struct short_run *runs)
{
    runs[0] = (struct short_run){.size = 0};
    runs[1] = (struct short_run){.size = 1};
    for (int length = 2; length < SHORT_RUNS; length++) {
        const char tens = (char)('0' + length / 10), ones = (char)('0' + length % 10);
        runs[length] =
            length < 10 ? (struct short_run){{ones}, 2} : (struct short_run){{tens, ones}, 3};
    }
}

static inline struct cursor make_room(struct cursor cursor, size_t size)
{
    if (cursor.column + size > LINE_LIMIT) {
        *cursor.at++ = '\n';
        cursor.column = 0;
    }
    return cursor;
}

static struct cursor put_long_run(struct cursor cursor, int64_t length, uint8_t tag)
{
    uint8_t token[LONGEST_TOKEN];
    uint8_t *start = token + sizeof token;
    for (*--start = tag; length > 0; length /= 10)
        *--start = (uint8_t)('0' + length % 10);
    const size_t size = (size_t)(token + sizeof token - start);
    cursor = make_room(cursor, size);
    memcpy(cursor.at, start, size);
    return (struct cursor){cursor.at + size, cursor.column + size};
}

static inline struct cursor put_run(const struct encoder *encoder, struct cursor cursor,
                                    int64_t length, uint8_t tag)
{
    if (__builtin_expect(length >= SHORT_RUNS, false))
        return put_long_run(cursor, length, tag);
    const struct short_run *run = &encoder->short_runs[length];
    const size_t size = run->size;
    if (size == 0)
        return cursor;
    cursor = make_room(cursor, size);
    memcpy(cursor.at, run->digits, sizeof run->digits);
    cursor.at[size - 1] = tag;
    return (struct cursor){cursor.at + size, cursor.column + size};
}

static struct cursor open_cursor(const struct encoder *encoder)
{
    return (struct cursor){output_reserve(encoder->out, WORD_ROOM), encoder->column};
}

static void close_cursor(struct encoder *encoder, struct cursor cursor)
{
    encoder->out->used = (size_t)(cursor.at - encoder->out->buffer);
    encoder->column = cursor.column;
}

static void write_run(struct encoder *encoder, int64_t length, uint8_t tag)
{
    close_cursor(encoder, put_run(encoder, open_cursor(encoder), length, tag));
}

static void write_row(void *context, int64_t y, const struct word *words, size_t count)
{
    struct encoder *encoder = context;
    write_run(encoder, y - encoder->y, '$');
    encoder->y = y;
    int64_t start = encoder->left;
    uint8_t tag = 'b';
    for (size_t i = 0; i < count; i++) {
        const struct word word = words[i];
        struct cursor cursor = open_cursor(encoder);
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

static void write_head(struct output *out, const struct pattern *pattern, struct rect box)
{
    char rule[NOTATION_SIZE];
    output_printf(out, "#CXRLE Pos=%" PRId64 ",%" PRId64 " Gen=%" PRId64 "\n", box.left, box.top,
                  pattern->generation);
    write_hash_comments(out, &pattern->comments);
    output_printf(out, "x = %" PRId64 ", y = %" PRId64 ", rule = %s\n", rect_width(box),
                  rect_height(box), notation_text(pattern->rule, &pattern->grid, rule));
}

/* The reader counts a block against its limit only if a run crosses the whole of it. */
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

static enum status check_size(struct cells *cells, struct rect box, struct error *err)
{
    const uint128 surely_readable = (uint128)MAX_LONG_RUN_BLOCKS * BLOCK_SIDE;
    if ((uint128)rect_width(box) * (uint128)rect_height(box) <= surely_readable)
        return STATUS_OK;
    uint128 population;
    TRY(cells_population(cells, &population, err));
    if (population > MAX_RLE_POPULATION)
        return fail_too_populous(population, "RLE", err);
    if (population <= surely_readable)
        return STATUS_OK;
    size_t crossed = 0;
    return cells_visit(cells, box, count_crossed_block, &crossed, err);
}

/* Whether every position and count does. */
static bool fits_32_bits(struct rect box)
{
    return min64(box.left, box.top) >= INT32_MIN && max64(box.right, box.bottom) - 1 <= INT32_MAX &&
           max64(rect_width(box), rect_height(box)) <= INT32_MAX;
}

static enum status write_cells(struct output *out, const struct pattern *pattern,
                               struct cells *cells, const struct write_options *options,
                               struct error *err)
{
    struct rect box;
    TRY(cells_bounds(cells, &box, err));
    TRY(check_size(cells, box, err));
    if (!fits_32_bits(box))
        writing_warn(options, "Golly misreads RLE whose positions or sizes pass 32 bits; "
                              "a .mc file has no such limit");
    write_head(out, pattern, box);
    struct encoder encoder = {.out = out, .left = box.left, .y = box.top};
    fill_short_runs(encoder.short_runs);
    TRY(write_rows(out, cells, WHOLE_PLANE, write_row, &encoder, options->budget, err));
    write_run(&encoder, 1, '!');
    output_text(out, "\n");
    return output_check(out, err);
}

enum status rle_write(struct output *out, const struct pattern *pattern,
                      const struct write_options *options, struct error *err)
{
    return write_cells_in_view(out, pattern, options, write_cells, err);
}
