/* What the two decoders of RLE runs share. rle_body.c takes batches of the bytes in its table. With
 * more than two states, rle_states.c takes the others one by one, and adds to the table. */
#ifndef LIFE_FORMAT_RLE_BODY_H
#define LIFE_FORMAT_RLE_BODY_H

#include "format/rle.h"
#include "format/state_runs.h"

/* A letter without a prefix is a state of up to LETTER_PLANES bits. */
enum { BYTE_VALUES = UINT8_MAX + 1, LETTER_PLANES = 5 };

/* What each byte value does in decode_runs. Separate arrays of words make each use a single
 * instruction. */
struct byte_table {
    uint64_t cell_mask[BYTE_VALUES];   /* all ones for a cell letter, and otherwise 0 */
    uint64_t count_scale[BYTE_VALUES]; /* 10 for a digit; 0 for a letter, to reset the count */
    uint64_t digit[BYTE_VALUES];
    uint64_t count_limit[BYTE_VALUES];        /* the loop stops unless the count is below this */
    uint8_t live[LETTER_PLANES][BYTE_VALUES]; /* each bit of a cell letter's state */
};

struct rle_body {
    struct format_parser *parser;
    const struct rle_preamble *preamble;
    struct point at;
    uint64_t count;    /* the run count read so far, or 0 */
    uint8_t last_byte; /* the latest byte of this row's batches, or 0 */
    struct byte_table table;

    /* With two states. */
    struct run_buffer runs;

    /* With more. */
    struct state_runs *states; /* NULL with two */
    int prefix;                /* a prefix letter that waits for its state letter, or 0 */
    bool has_warned;           /* of a letter that means nothing */
};

static inline bool is_prefix(int byte)
{
    return byte >= RLE_FIRST_PREFIX && byte <= RLE_LAST_PREFIX;
}

static inline void rle_define_cell(struct byte_table *table, int byte, unsigned state)
{
    table->cell_mask[byte] = UINT64_MAX;
    table->count_limit[byte] = UINT64_MAX;
    for (unsigned plane = 0; plane < LETTER_PLANES; plane++)
        table->live[plane][byte] = state >> plane & 1;
}

/* Whether rle_read_state_runs would consume this byte, rather than leave it to a batch. */
bool rle_is_part_of_state_run(const struct rle_body *body, int byte);

/* Consumes the runs that have arrived, up to any other byte. */
MUST_CHECK enum status rle_read_state_runs(struct rle_body *body, struct error *err);

/* A prefix that no state letter follows is state 1. Call this with each `next` byte that is not
 * space, before it is handled. */
MUST_CHECK enum status rle_end_prefix(struct rle_body *body, int next, struct error *err);

#endif
