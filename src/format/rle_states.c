/* Decodes the runs of an RLE whose rule has more than two states. */
#include <stdio.h>

#include "format/rle_body.h"

/* Whether the two-state loop may decode from `byte` on. It runs once for each plane, so there must
 * be one. It stops at each state with a prefix, so after the first of those it would gain nothing.
 */
static bool suits_batch(const struct rle_body *body, int byte)
{
    return body->table.count_limit[byte] != 0 && !body->prefix && body->states->plane_count > 0 &&
           body->parser->highest_state <= (unsigned)state_of_letters(RLE_FIRST_PREFIX, 0, 'X');
}

bool rle_is_part_of_state_run(const struct rle_body *body, int byte)
{
    if (suits_batch(body, byte))
        return false;
    return is_digit(byte) || is_state_letter(byte) || byte == '.' || byte == 'b' || byte == 'o' ||
           (body->preamble->has_header && byte >= 'a' && byte <= 'z');
}

static enum status add_run(struct rle_body *body, int state, struct error *err)
{
    struct scanner *scanner = body->parser->scanner;
    TRY(parser_note_state(body->parser, state, scanner->location, err));
    const uint64_t length = body->count + (body->count == 0);
    body->count = 0;
    body->prefix = 0;
    if (state != 0)
        scanner_note_progress(scanner);
    const enum status status =
        state_runs_add(body->states, &body->at, length, (unsigned)state, err);
    if (status != STATUS_OK)
        err->location = scanner->location;
    return status;
}

/* The first run of a letter checks its state and makes its planes. Batches can take the rest. */
static enum status add_letter_run(struct rle_body *body, int letter, int state, struct error *err)
{
    if (!body->prefix)
        rle_define_cell(&body->table, letter, (unsigned)state);
    return add_run(body, state, err);
}

enum status rle_end_prefix(struct rle_body *body, int next, struct error *err)
{
    return body->prefix && !is_state_letter(next) ? add_run(body, 1, err) : STATUS_OK;
}

/* Golly skips such a letter together with its count. */
static void skip_letter(struct rle_body *body, int letter)
{
    body->count = 0;
    if (body->has_warned)
        return;
    body->has_warned = true;
    char message[64];
    (void)snprintf(message, sizeof message, "'%c' is no state, and is skipped", letter);
    parser_warn(body->parser, body->parser->scanner->location, message);
}

static enum status decode_byte(struct rle_body *body, int byte, struct error *err)
{
    const struct format_parser *parser = body->parser;
    if (is_state_letter(byte))
        return add_letter_run(body, byte, state_of_letters(RLE_FIRST_PREFIX, body->prefix, byte),
                              err);
    TRY(rle_end_prefix(body, byte, err));
    if (byte == '.' || byte == 'b')
        return add_run(body, 0, err);
    if (is_digit(byte) && body->count > INT64_MAX / 10)
        return fail_at(err, STATUS_LIMIT, parser->scanner->location,
                       "this run passes coordinate 2^62");
    if (is_digit(byte))
        body->count = body->count * 10 + (uint64_t)(byte - '0');
    else if (is_prefix(byte))
        body->prefix = byte;
    /* The letters of a two-state file are live, whichever rule replaces its own. */
    else if (byte == 'o' || (rule_states(parser->pattern->rule) == 2 && !parser->history_rule))
        return add_letter_run(body, byte, 1, err);
    else
        skip_letter(body, byte);
    return STATUS_OK;
}

enum status rle_read_state_runs(struct rle_body *body, struct error *err)
{
    struct scanner *scanner = body->parser->scanner;
    while (input_available(scanner->in) > 0 && rle_is_part_of_state_run(body, *scanner->in->next)) {
        TRY(decode_byte(body, *scanner->in->next, err));
        scanner_skip_byte(scanner);
    }
    return STATUS_OK;
}
