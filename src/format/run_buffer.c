#include "format/run_buffer.h"

#include "base/array.h"
#include "format/limits.h"

enum { MIN_LONG_RUN = 16 * BLOCK_SIDE };

static void count_blocks(struct run_buffer *buffer, struct long_run run)
{
    const struct point last =
        buffer->long_count ? buffer->long_runs[buffer->long_count - 1].start : run.start;
    if (block_corner(last).y != block_corner(run.start).y) {
        buffer->earlier_blocks += buffer->block_row_blocks;
        buffer->block_row_blocks = 0;
    }
    if (last.y != run.start.y)
        buffer->row_blocks = 0;
    buffer->row_blocks += (uint64_t)run.length / BLOCK_SIDE;
    if (buffer->row_blocks > buffer->block_row_blocks)
        buffer->block_row_blocks = buffer->row_blocks;
}

static enum status defer_long_run(struct run_buffer *buffer, struct long_run run, struct error *err)
{
    count_blocks(buffer, run);
    const uint64_t needed = buffer->earlier_blocks + buffer->block_row_blocks;
    if (needed > MAX_LONG_RUN_BLOCKS)
        return fail(err, STATUS_LIMIT,
                    "the long runs of live cells would take more than %zu MiB; such a pattern "
                    "needs a .mc file",
                    MAX_LONG_RUN_BLOCKS * sizeof(struct block) >> 20);
    if (needed > buffer->budget->limit / sizeof(struct block))
        return fail_over_budget(buffer->budget, err);
    TRY(ARRAY_RESERVE(buffer->budget, buffer->long_runs, buffer->long_capacity,
                      buffer->long_count + 1, err));
    buffer->long_runs[buffer->long_count++] = run;
    return STATUS_OK;
}

/* Sets the bits of all runs that start in the same 64-cell word as the first, and returns the run
 * after them. The part of the last one that reaches past the word is left in `overhang`. */
static const struct live_run *fill_word(uint64_t *word, const struct live_run *run,
                                        const struct live_run *end, struct live_run *overhang)
{
    const int64_t left = block_corner((struct point){run->x, 0}).x;
    uint64_t bits = 0;
    for (; run < end && run->x + run->length < left + BLOCK_SIDE; run++)
        bits |= ((UINT64_C(1) << run->length) - 1) << (run->x - left);
    *overhang = (struct live_run){0, 0};
    if (run < end && run->x < left + BLOCK_SIDE) {
        bits |= UINT64_MAX << (run->x - left);
        *overhang =
            (struct live_run){left + BLOCK_SIDE, run->x + run->length - (left + BLOCK_SIDE)};
        run++;
    }
    *word |= bits;
    return run;
}

static inline enum status find_word(struct run_buffer *buffer, struct point cell, uint64_t **word,
                                    struct error *err)
{
    const struct point corner = block_corner(cell);
    struct cached_block *cached =
        &buffer->cache[(uint64_t)corner.x / BLOCK_SIDE % BLOCK_CACHE_SIZE];
    if (!cached->block || cached->corner.x != corner.x || cached->corner.y != corner.y) {
        TRY(blocks_find_or_add(buffer->blocks, corner, &cached->block, err));
        cached->corner = corner;
    }
    *word = &cached->block->rows[cell.y - corner.y];
    return STATUS_OK;
}

static enum status add_overhang(struct run_buffer *buffer, struct point start, int64_t length,
                                struct error *err)
{
    if (length >= MIN_LONG_RUN)
        return defer_long_run(buffer, (struct long_run){start, length}, err);
    if (length > BLOCK_SIDE)
        return blocks_add_run(buffer->blocks, start, length, err);
    uint64_t *word;
    TRY(find_word(buffer, start, &word, err));
    *word |= low_bits(length);
    return STATUS_OK;
}

enum status run_buffer_add(struct run_buffer *buffer, int64_t y, const struct live_run *runs,
                           size_t count, struct error *err)
{
    for (const struct live_run *run = runs, *end = runs + count; run < end;) {
        uint64_t *word;
        struct live_run overhang;
        TRY(find_word(buffer, (struct point){run->x, y}, &word, err));
        run = fill_word(word, run, end, &overhang);
        if (overhang.length > 0)
            TRY(add_overhang(buffer, (struct point){overhang.x, y}, overhang.length, err));
    }
    return STATUS_OK;
}

enum status run_buffer_finish(struct run_buffer *buffer, struct error *err)
{
    for (size_t i = 0; i < buffer->long_count; i++) {
        const struct long_run *run = &buffer->long_runs[i];
        TRY(blocks_add_run(buffer->blocks, run->start, run->length, err));
    }
    return STATUS_OK;
}

void run_buffer_release(struct run_buffer *buffer)
{
    budget_free(buffer->long_runs);
}
