/* Stores runs of live cells in blocks.
 *
 * A few bytes of input can name more cells than any memory holds. So long runs are only listed at
 * first, with a count of the blocks that they need, and run_buffer_finish stores them. Too many are
 * thus refused before any memory is spent on them. */
#ifndef LIFE_FORMAT_RUN_BUFFER_H
#define LIFE_FORMAT_RUN_BUFFER_H

#include "pattern/blocks.h"

struct live_run {
    int64_t x, length;
};

struct long_run {
    struct point start;
    int64_t length;
};

struct cached_block {
    struct point corner;
    struct block *block;
};

enum { BLOCK_CACHE_SIZE = 256 };

/* Set `blocks` and `budget`, and zero the rest. */
struct run_buffer {
    struct blocks *blocks;
    struct budget *budget;
    /* Indexed by block column. It saves a hash lookup when a row passes through the same blocks as
     * the row above. */
    struct cached_block cache[BLOCK_CACHE_SIZE];
    struct long_run *long_runs;
    size_t long_count, long_capacity;
    /* Lower bounds on the blocks that long runs need: in the latest row of cells, in the row of
     * blocks that holds it, and in all the rows of blocks above. */
    uint64_t row_blocks, block_row_blocks, earlier_blocks;
};

/* Adds runs of row `y`. Over all calls they must come in reading order, within WHOLE_PLANE. */
MUST_CHECK enum status run_buffer_add(struct run_buffer *buffer, int64_t y,
                                      const struct live_run *runs, size_t count, struct error *err);

MUST_CHECK enum status run_buffer_finish(struct run_buffer *buffer, struct error *err);
void run_buffer_release(struct run_buffer *buffer);

#endif
