/* The body of an RLE.
 *
 * Whether the next byte is a digit, a dead run or a live run is as good as random, so a branch on
 * it would often be mispredicted. The inner loop does the same arithmetic for all three, with
 * masks from a table, and lists the live runs; only other bytes leave it. */
#include "format/painter.h"
#include "format/rle.h"

enum { BATCH_BYTES = 512 };

struct token {
    int8_t ends_run; /* all ones for a cell, zero for a digit */
    uint8_t digit;
    bool live;
    bool ordinary; /* a digit or a cell */
};

struct body {
    struct reading *reading;
    const struct rle_head *head;
    struct painter painter;
    struct point at;
    uint64_t count; /* the digits so far */
    struct token tokens[UINT8_MAX + 1];
};

static struct token cell_token(bool live)
{
    return (struct token){.ends_run = -1, .live = live, .ordinary = true};
}

static void fill_tokens(struct body *body)
{
    struct token *tokens = body->tokens;
    for (uint8_t digit = 0; digit <= 9; digit++)
        tokens['0' + digit] = (struct token){.digit = digit, .ordinary = true};
    if (body->head->has_header && !body->reading->history)
        for (int letter = 'a'; letter <= 'z'; letter++)
            tokens[letter] = cell_token(true);
    for (int state = 1; reading_allows_state(body->reading, state); state++)
        tokens['A' + state - 1] = cell_token(state % 2 != 0);
    tokens['o'] = cell_token(true);
    tokens['b'] = tokens['.'] = cell_token(false);
}

/* Stops at a byte that is not ordinary or would pass the limit, and returns where. */
static const uint8_t *list_runs(struct body *body, const uint8_t *next, const uint8_t *end,
                                struct run *restrict runs, size_t *run_count)
{
    struct run *run = runs;
    uint64_t count = body->count;
    uint64_t room = (uint64_t)(WHOLE_PLANE.right - body->at.x);
    for (; next < end; next++) {
        const struct token *token = &body->tokens[*next];
        const uint64_t ends_run = (uint64_t)(int64_t)token->ends_run;
        const uint64_t length = (count + (count == 0)) & ends_run;
        count &= ~ends_run;
        if (!token->ordinary || length > room || count > INT64_MAX / 10)
            break;
        count = count * 10 + token->digit;
        *run = (struct run){WHOLE_PLANE.right - (int64_t)room, (int64_t)length};
        run += token->live;
        room -= length;
    }
    body->count = count;
    body->at.x = WHOLE_PLANE.right - (int64_t)room;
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
    if (stop < end && body->tokens[*stop].ordinary)
        return fail_at(err, STATUS_LIMIT, scanner->place, "this run passes coordinate 2^62");
    if (count > 0)
        scanner_note_progress(scanner);
    const enum status status = painter_add(&body->painter, body->at.y, runs, count, err);
    if (status != STATUS_OK)
        err->place = scanner->place;
    return status;
}

static enum status end_rows(struct body *body, struct error *err)
{
    struct scanner *scanner = body->reading->scanner;
    const uint64_t rows = body->count + (body->count == 0);
    if (rows > (uint64_t)(MAX_COORDINATE - body->at.y))
        return fail_at(err, STATUS_LIMIT, scanner->place, "this row passes coordinate 2^62");
    body->at = (struct point){body->head->origin.x, body->at.y + (int64_t)rows};
    body->count = 0;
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
    const struct place place = body->reading->scanner->place;
    const int64_t rows = body->at.y - head->origin.y + (body->at.x != head->origin.x);
    if (!head->has_header || rows < head->size.height || body->count != 0)
        return fail_at(err, STATUS_BAD_INPUT, place,
                       "the pattern ends without '!': it seems to have been cut short");
    reading_warn(body->reading, place, "the pattern ends without '!'");
    return STATUS_OK;
}

static enum status refuse_byte(const struct body *body, int byte, struct error *err)
{
    const struct place place = body->reading->scanner->place;
    char name[BYTE_NAME_SIZE];
    if (body->head->has_header && byte >= 'A' && byte <= 'X')
        reading_describe_bad_state(body->reading, byte - 'A' + 1, place, err);
    else
        error_describe(err, place, "unexpected %s in RLE, which is made of counts, b, o, $ and !",
                       byte_name(byte, name));
    return STATUS_BAD_INPUT;
}

static enum status read_runs(struct body *body, struct error *err)
{
    struct scanner *scanner = body->reading->scanner;
    for (;;) {
        const uint64_t line = scanner->place.line;
        int byte;
        TRY(scanner_skip_space(scanner, &byte, err));
        if (byte == END_OF_INPUT)
            return end_without_mark(body, err);
        if (byte == '!') {
            scanner_skip_byte(scanner);
            return STATUS_OK;
        }
        if (body->tokens[byte].ordinary)
            TRY(read_batch(body, err));
        else if (byte == '$')
            TRY(end_rows(body, err));
        else if (byte == '#' && scanner->place.line != line)
            TRY(read_comment(body->reading, err));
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
