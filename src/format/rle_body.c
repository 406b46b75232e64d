/* The body of an RLE.
 *
 * Whether the next byte is a digit, a dead run or a live run is as good as random, so a branch on
 * it would often be mispredicted. The inner loop does the same arithmetic for all three, with
 * masks from a table, and lists the live runs; only other bytes leave it. */
#include "format/rle.h"
#include "format/run_buffer.h"

enum { BATCH_BYTES = 512, BYTE_VALUES = UINT8_MAX + 1 };

/* States 1 to 24 are A to X. With p in front they are 25 to 48, and so on up to y. */
enum { FIRST_PREFIX = 'p', LAST_PREFIX = 'y', STATE_LETTERS = 24 };

/* What each byte does, in arrays of words so that every use is one instruction. */
struct tokens {
    uint64_t cell_mask[BYTE_VALUES];   /* all ones for a cell, which spends the count */
    uint64_t count_scale[BYTE_VALUES]; /* 10 for a digit, and 0 for a cell */
    uint64_t digit[BYTE_VALUES];
    uint64_t count_limit[BYTE_VALUES]; /* the count must be below it: 0 for all other bytes */
    uint8_t live[BYTE_VALUES];
};

struct body {
    struct reading *reading;
    const struct rle_head *head;
    struct painter painter;
    struct point at;
    uint64_t count; /* the digits so far */
    uint8_t last;   /* the latest byte of this row's runs, or 0 */
    struct tokens tokens;
};

static void define_cell(struct tokens *tokens, int byte, bool live)
{
    tokens->cell_mask[byte] = UINT64_MAX;
    tokens->count_limit[byte] = UINT64_MAX;
    tokens->live[byte] = live;
}

static bool has_live_letters(const struct body *body)
{
    return body->head->has_header && !body->reading->history;
}

static bool is_prefix(int byte)
{
    return byte >= FIRST_PREFIX && byte <= LAST_PREFIX;
}

/* Alone, a prefix and A are each a live cell. The inner loop takes only the kind that was met last,
 * so that it stops between the two. */
static void expect_letter(struct tokens *tokens, int letter)
{
    for (int prefix = FIRST_PREFIX; prefix <= LAST_PREFIX; prefix++)
        tokens->count_limit[prefix] = is_prefix(letter) ? UINT64_MAX : 0;
    tokens->count_limit['A'] = is_prefix(letter) ? 0 : UINT64_MAX;
}

static void fill_tokens(struct body *body)
{
    struct tokens *tokens = &body->tokens;
    for (unsigned digit = 0; digit <= 9; digit++) {
        tokens->count_scale['0' + digit] = 10;
        tokens->digit['0' + digit] = digit;
        tokens->count_limit['0' + digit] = INT64_MAX / 10 + 1;
    }
    if (has_live_letters(body))
        for (int letter = 'a'; letter <= 'z'; letter++)
            define_cell(tokens, letter, true);
    for (int state = 1; reading_allows_state(body->reading, state); state++)
        define_cell(tokens, 'A' + state - 1, state % 2 != 0);
    define_cell(tokens, 'o', true);
    define_cell(tokens, 'b', false);
    define_cell(tokens, '.', false);
    expect_letter(tokens, 'A');
}

static bool is_part_of_run(const struct body *body, int byte)
{
    return body->tokens.count_limit[byte] != 0;
}

/* Stops at a byte that is no part of a run or would pass the limit, and returns where. */
static const uint8_t *list_runs(struct body *body, const uint8_t *next, const uint8_t *end,
                                struct run *restrict runs, size_t *run_count)
{
    const struct tokens *tokens = &body->tokens;
    struct run *run = runs;
    uint64_t count = body->count;
    int64_t x = body->at.x;
    for (; next < end; next++) {
        const uint8_t byte = *next;
        const uint64_t length = (count + (count == 0)) & tokens->cell_mask[byte];
        if (count >= tokens->count_limit[byte] || length > (uint64_t)(WHOLE_PLANE.right - x))
            break;
        count = count * tokens->count_scale[byte] + tokens->digit[byte];
        *run = (struct run){x, (int64_t)length};
        run += tokens->live[byte];
        x += (int64_t)length;
    }
    body->count = count;
    body->at.x = x;
    *run_count = (size_t)(run - runs);
    return next;
}

static enum status read_batch(struct body *body, struct error *err)
{
    struct scanner *scanner = body->reading->scanner;
    const uint8_t *start = scanner->in->next;
    const uint8_t *end = start + min_size(input_available(scanner->in), BATCH_BYTES);
    struct run runs[BATCH_BYTES];
    size_t count;
    const uint8_t *stop = list_runs(body, start, end, runs, &count);
    scanner_advance_to(scanner, stop);
    if (stop > start)
        body->last = stop[-1];
    if (count > 0)
        scanner_note_progress(scanner);
    const enum status status = painter_add(&body->painter, body->at.y, runs, count, err);
    if (status != STATUS_OK)
        err->location = scanner->location;
    else if (stop < end && is_part_of_run(body, *stop))
        return fail_at(err, STATUS_LIMIT, scanner->location, "this run passes coordinate 2^62");
    return status;
}

static enum status end_rows(struct body *body, struct error *err)
{
    struct scanner *scanner = body->reading->scanner;
    const uint64_t rows = body->count + (body->count == 0);
    if (rows > (uint64_t)(MAX_COORDINATE - body->at.y))
        return fail_at(err, STATUS_LIMIT, scanner->location, "this row passes coordinate 2^62");
    body->at = (struct point){body->head->origin.x, body->at.y + (int64_t)rows};
    body->count = 0;
    body->last = 0;
    scanner_skip_byte(scanner);
    return STATUS_OK;
}

static enum status read_comment(struct reading *reading, struct error *err)
{
    struct span line;
    TRY(scanner_take_line(reading->scanner, &line, err));
    return reading_add_hash_comment(reading, line, err);
}

static enum status end_without_mark(const struct body *body, struct error *err)
{
    const struct rle_head *head = body->head;
    const struct location location = body->reading->scanner->location;
    const int64_t rows = body->at.y - head->origin.y + (body->at.x != head->origin.x);
    if (!head->has_header || rows < head->size.height || body->count != 0)
        return fail_at(err, STATUS_BAD_INPUT, location,
                       "the pattern ends without '!': it seems to have been cut short");
    reading_warn(body->reading, location, "the pattern ends without '!'");
    return STATUS_OK;
}

static enum status refuse_byte(const struct body *body, int byte, struct error *err)
{
    const struct location location = body->reading->scanner->location;
    char name[BYTE_NAME_SIZE];
    const int skipped = is_prefix(body->last) ? (body->last - FIRST_PREFIX + 1) * STATE_LETTERS : 0;
    if (body->head->has_header && byte >= 'A' && byte < 'A' + STATE_LETTERS)
        reading_describe_bad_state(body->reading, skipped + byte - 'A' + 1, location, err);
    else
        error_describe(err, location,
                       "unexpected %s in RLE, which is made of counts, b, o, $ and !",
                       byte_name(byte, name));
    return STATUS_BAD_INPUT;
}

static enum status read_runs(struct body *body, struct error *err)
{
    struct scanner *scanner = body->reading->scanner;
    for (;;) {
        const uint64_t line = scanner->location.line;
        int byte;
        TRY(scanner_skip_space(scanner, &byte, err));
        if (byte == END_OF_INPUT)
            return end_without_mark(body, err);
        if (byte == '!') {
            scanner_skip_byte(scanner);
            return STATUS_OK;
        }
        if (is_part_of_run(body, byte))
            TRY(read_batch(body, err));
        else if (byte == '$')
            TRY(end_rows(body, err));
        else if (byte == '#' && scanner->location.line != line)
            TRY(read_comment(body->reading, err));
        else if (byte == 'A' ? !is_prefix(body->last) : is_prefix(byte) && has_live_letters(body))
            expect_letter(&body->tokens, byte);
        else
            return refuse_byte(body, byte, err);
    }
}

enum status rle_read_body(struct reading *reading, const struct rle_head *head, struct error *err)
{
    struct body body = {.reading = reading, .head = head, .at = head->origin};
    body.painter.budget = reading->options->budget;
    TRY(reading_start_blocks(reading, &body.painter.blocks, err));
    fill_tokens(&body);
    enum status status = read_runs(&body, err);
    if (status == STATUS_OK)
        status = painter_finish(&body.painter, err);
    painter_release(&body.painter);
    return status;
}
