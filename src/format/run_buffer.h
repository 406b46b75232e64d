/* Turns runs of live cells into blocks.
 *
 * A few bytes of input can name more cells than any memory holds. So long runs are only noted,
 * with a tally of the blocks they need, and painted at the end: too many are refused before any
 * memory is spent on them. */
#ifndef LIFE_FORMAT_RUN_BUFFER_H
#define LIFE_FORMAT_RUN_BUFFER_H

#include "pattern/blocks.h"

struct run {
    int64_t x, length;
};

struct long_run {
    struct point start;
    int64_t length;
};

struct known_block {
    struct point corner;
    struct block *block;
};

enum { KNOWN_BLOCKS = 256 };

/* Set `blocks` and `budget`, and zero the rest. */
struct painter {
    struct blocks *blocks;
    struct budget *budget;
    struct known_block known[KNOWN_BLOCKS]; /* by column: each row meets those of the row above */
    struct long_run *long_runs;
    size_t long_count, long_capacity;
    /* Blocks that long runs need at least: in the last row, in its band, and in the bands above. */
    uint64_t row_tally, band_tally, earlier_tally;
};

/* Runs must come in reading order, and lie within WHOLE_PLANE. */
MUST_CHECK enum status painter_add(struct painter *painter, int64_t y, const struct run *runs,
                                   size_t count, struct error *err);

MUST_CHECK enum status painter_finish(struct painter *painter, struct error *err);
void painter_release(struct painter *painter);

#endif
