/* Parses the body of an RLE: the runs between the header and the '!'.
 *
 * Whether the next byte is a digit, a dead run or a live run is as good as random, so a branch on
 * it would often be mispredicted. The inner loop, decode_runs, does the same arithmetic for all
 * three, with masks from a table, and collects the live runs. It stops only at other bytes. */
#include "format/rle_body.h"

enum { BATCH_BYTES = 512 };

/* Two-state RLE with a header may use any lower-case letter but b for a live cell. */
static bool any_letter_is_live(const struct rle_body *body)
{
    return body->preamble->has_header;
}

/* A prefix letter and A are each a live cell when alone, but a pair such as "pA" is a higher state,
 * which must be refused. So the table accepts either the prefixes or A, whichever `letter` is. The
 * inner loop then stops at the other kind, and read_runs checks for a pair. */
static void expect_letter(struct byte_table *table, int letter)
{
    for (int prefix = RLE_FIRST_PREFIX; prefix <= RLE_LAST_PREFIX; prefix++)
        table->count_limit[prefix] = is_prefix(letter) ? UINT64_MAX : 0;
    table->count_limit['A'] = is_prefix(letter) ? 0 : UINT64_MAX;
}

static void fill_table(struct rle_body *body)
{
    struct byte_table *table = &body->table;
    for (unsigned digit = 0; digit <= 9; digit++) {
        table->count_scale['0' + digit] = 10;
        table->digit['0' + digit] = digit;
        table->count_limit['0' + digit] = INT64_MAX / 10 + 1;
    }
    rle_define_cell(table, 'b', 0);
    rle_define_cell(table, '.', 0);
    if (body->states)
        return;
    if (any_letter_is_live(body))
        for (int letter = 'a'; letter <= 'z'; letter++)
            rle_define_cell(table, letter, letter != 'b');
    rle_define_cell(table, 'A', 1);
    rle_define_cell(table, 'o', 1);
    expect_letter(table, 'A');
}

static bool is_part_of_run(const struct rle_body *body, int byte)
{
    return body->table.count_limit[byte] != 0;
}

/* Decodes runs of one row, and lists those that `live` selects. Returns where it stopped: at `end`,
 * at a byte that is not part of a run, or at one that would overflow the count or the coordinate.
 */
static const uint8_t *decode_runs(struct rle_body *body, const uint8_t *next, const uint8_t *end,
                                  const uint8_t *live, struct live_run *restrict runs,
                                  size_t *run_count)
{
    const struct byte_table *table = &body->table;
    struct live_run *run = runs;
    uint64_t count = body->count;
    int64_t x = body->at.x;
    for (; next < end; next++) {
        const uint8_t byte = *next;
        const uint64_t length = (count + (count == 0)) & table->cell_mask[byte];
        if (count >= table->count_limit[byte] || length > (uint64_t)(WHOLE_PLANE.right - x))
            break;
        count = count * table->count_scale[byte] + table->digit[byte];
        *run = (struct live_run){x, (int64_t)length};
        run += live[byte];
        x += (int64_t)length;
    }
    body->count = count;
    body->at.x = x;
    *run_count = (size_t)(run - runs);
    return next;
}

/* With states, the same bytes are decoded once for each plane. */
static enum status read_batch(struct rle_body *body, struct error *err)
{
    struct scanner *scanner = body->parser->scanner;
    const uint8_t *start = scanner->in->next;
    const uint8_t *end = start + min_size(input_available(scanner->in), BATCH_BYTES);
    const uint8_t *stop = start;
    const uint64_t first_count = body->count;
    const int64_t first_x = body->at.x;
    struct run_buffer *planes = body->states ? body->states->planes : &body->runs;
    const unsigned plane_count = body->states ? body->states->plane_count : 1;
    bool has_cells = false;
    enum status status = STATUS_OK;
    for (unsigned plane = 0; plane < plane_count && status == STATUS_OK; plane++) {
        struct live_run runs[BATCH_BYTES];
        size_t count;
        body->count = first_count;
        body->at.x = first_x;
        stop = decode_runs(body, start, end, body->table.live[plane], runs, &count);
        has_cells |= count > 0;
        status = run_buffer_add(&planes[plane], body->at.y, runs, count, err);
    }
    scanner_advance_to(scanner, stop);
    if (stop > start)
        body->last_byte = stop[-1];
    if (has_cells)
        scanner_note_progress(scanner);
    if (status != STATUS_OK)
        err->location = scanner->location;
    else if (stop < end && is_part_of_run(body, *stop))
        return fail_at(err, STATUS_LIMIT, scanner->location, "this run passes coordinate 2^62");
    return status;
}

/* Handles a '$', which moves down by as many rows as its count says. */
static enum status end_rows(struct rle_body *body, struct error *err)
{
    struct scanner *scanner = body->parser->scanner;
    const uint64_t rows = body->count + (body->count == 0);
    if (rows > (uint64_t)(MAX_COORDINATE - body->at.y))
        return fail_at(err, STATUS_LIMIT, scanner->location, "this row passes coordinate 2^62");
    body->at = (struct point){body->preamble->origin.x, body->at.y + (int64_t)rows};
    body->count = 0;
    body->last_byte = 0;
    scanner_skip_byte(scanner);
    return STATUS_OK;
}

static enum status read_comment_line(struct format_parser *parser, struct error *err)
{
    struct span line;
    TRY(scanner_take_line(parser->scanner, &line, err));
    return parser_add_hash_comment(parser, line, err);
}

static bool has_all_rows(const struct rle_body *body)
{
    const struct rle_preamble *preamble = body->preamble;
    const int64_t rows = body->at.y - preamble->origin.y + (body->at.x != preamble->origin.x);
    return preamble->has_header && rows >= preamble->size.height && body->count == 0;
}

/* Any lower-case letter may be a cell, so prose would pass for runs. This accepts the letters that
 * programs really write, and others only in a single word that has a '$'. */
static bool looks_like_runs(const struct rle_body *body, struct span line)
{
    const bool is_one_word = !span_has_any(span_trimmed(line), " \t");
    return span_has_only(line, "0123456789$!.boxyzABCDEF") ||
           (is_one_word && span_has_any(line, "$")) ||
           (is_one_word && body->states &&
            span_has_only(line, "0123456789!.pqrstuvwxyABCDEFGHIJKLMNOPQRSTUVWX"));
}

/* Tells, at the first `byte` of a line, whether the body has ended without its '!'. It has if the
 * next pattern's header follows, or if prose follows the last row and an empty line. Runs after an
 * empty line continue the body, since some files are double-spaced. Comments are left unread. */
static enum status peek_for_end(const struct rle_body *body, int byte, bool after_empty_line,
                                bool *ended, struct error *err)
{
    const bool may_be_prose = after_empty_line && has_all_rows(body);
    if (!may_be_prose && byte != '#' && byte != 'x' && byte != 'X' && byte != '[')
        return STATUS_OK;
    struct span line;
    TRY(scanner_peek_past(body->parser->scanner, is_hash_line, &line, err));
    *ended = rle_is_valid_header(line) || (may_be_prose && !looks_like_runs(body, line));
    return STATUS_OK;
}

/* A missing '!' is only a warning if the header shows that all rows are there. */
static enum status end_without_exclamation(const struct rle_body *body, struct error *err)
{
    const struct location location = body->parser->scanner->location;
    if (!has_all_rows(body))
        return fail_at(err, STATUS_BAD_INPUT, location,
                       "the pattern ends without '!': it seems to have been cut short");
    parser_warn(body->parser, location, "the pattern ends without '!'");
    return STATUS_OK;
}

static enum status refuse_byte(const struct rle_body *body, int byte, struct error *err)
{
    const struct location location = body->parser->scanner->location;
    char name[BYTE_NAME_SIZE];
    const int prefix = is_prefix(body->last_byte) ? body->last_byte : 0;
    if (body->preamble->has_header && is_state_letter(byte))
        return parser_fail_bad_state(body->parser, state_of_letters(RLE_FIRST_PREFIX, prefix, byte),
                                     location, err);
    return fail_at(err, STATUS_BAD_INPUT, location,
                   "unexpected %s in RLE, which is made of counts, %s, $ and !",
                   byte_name(byte, name), body->states ? "states" : "b, o");
}

static enum status read_runs(struct rle_body *body, struct error *err)
{
    struct scanner *scanner = body->parser->scanner;
    for (bool after_comment = false;;) {
        const uint64_t line = scanner->location.line;
        int byte;
        TRY(scanner_skip_space(scanner, &byte, err));
        const uint64_t line_breaks = scanner->location.line - line;
        TRY(rle_end_prefix(body, byte, err));
        bool ended = byte == END_OF_INPUT;
        /* One look past a group of comments serves for all of its lines. */
        if (!ended && line_breaks > 0 && !(after_comment && byte == '#'))
            TRY(peek_for_end(body, byte, line_breaks > 1, &ended, err));
        after_comment = byte == '#';
        if (ended)
            return end_without_exclamation(body, err);
        if (byte == '!') {
            scanner_skip_byte(scanner);
            return STATUS_OK;
        }
        if (body->states && rle_is_part_of_state_run(body, byte))
            TRY(rle_read_state_runs(body, err));
        else if (is_part_of_run(body, byte))
            TRY(read_batch(body, err));
        else if (byte == '$')
            TRY(end_rows(body, err));
        else if (byte == '#' && line_breaks > 0)
            TRY(read_comment_line(body->parser, err));
        else if (byte == 'A' ? !is_prefix(body->last_byte)
                             : is_prefix(byte) && any_letter_is_live(body))
            expect_letter(&body->table, byte);
        else
            return refuse_byte(body, byte, err);
    }
}

enum status rle_read_body(struct format_parser *parser, const struct rle_preamble *preamble,
                          struct error *err)
{
    struct rle_body body = {.parser = parser, .preamble = preamble, .at = preamble->origin};
    if (parser_states(parser) > 2) {
        TRY(state_runs_new(&body.states, parser->options->budget, err));
        fill_table(&body);
        return state_runs_finish(body.states, read_runs(&body, err), &parser->pattern->cells, err);
    }
    body.runs.budget = parser->options->budget;
    TRY(parser_start_blocks(parser, &body.runs.blocks, err));
    fill_table(&body);
    enum status status = read_runs(&body, err);
    if (status == STATUS_OK)
        status = run_buffer_finish(&body.runs, err);
    run_buffer_release(&body.runs);
    return status;
}
