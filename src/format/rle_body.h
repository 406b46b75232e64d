/* What the two decoders of RLE runs share: rle_body.c for two states, and rle_states.c for more. */
#ifndef LIFE_FORMAT_RLE_BODY_H
#define LIFE_FORMAT_RLE_BODY_H

#include "format/rle.h"
#include "format/state_runs.h"

enum { BYTE_VALUES = UINT8_MAX + 1 };

/* What each byte value does in decode_runs. Separate arrays of words make each use a single
 * instruction. */
struct byte_table {
    uint64_t cell_mask[BYTE_VALUES];   /* all ones for a cell letter, and otherwise 0 */
    uint64_t count_scale[BYTE_VALUES]; /* 10 for a digit; 0 for a letter, to reset the count */
    uint64_t digit[BYTE_VALUES];
    uint64_t count_limit[BYTE_VALUES]; /* the loop stops unless the count is below this */
    uint8_t live[BYTE_VALUES];
};

struct rle_body {
    struct format_parser *parser;
    const struct rle_preamble *preamble;
    struct point at;
    uint64_t count; /* the run count read so far, or 0 */

    /* With two states. */
    struct run_buffer runs;
    uint8_t last_byte; /* the latest byte of this row's runs, or 0 */
    struct byte_table table;

    /* With more. */
    struct state_runs *states; /* NULL with two */
    int prefix;                /* a prefix letter that waits for its state letter, or 0 */
    bool has_warned;           /* of a letter that means nothing */
};

static inline bool is_prefix(int byte)
{
    return byte >= RLE_FIRST_PREFIX && byte <= RLE_LAST_PREFIX;
}

/* Whether rle_read_state_runs would consume this byte. */
bool rle_is_part_of_state_run(const struct rle_body *body, int byte);

/* Consumes the runs that have arrived, up to any other byte. */
MUST_CHECK enum status rle_read_state_runs(struct rle_body *body, struct error *err);

/* A prefix that no state letter follows is state 1. Call this with each `next` byte that is not
 * space, before it is handled. */
MUST_CHECK enum status rle_end_prefix(struct rle_body *body, int next, struct error *err);

#endif
