#include "format/run_buffer.h"

#include "format/limits.h"

enum { LONG_RUN = 16 * BLOCK_SIDE };

static void tally(struct painter *painter, struct long_run run)
{
    const struct point last =
        painter->long_count ? painter->long_runs[painter->long_count - 1].start : run.start;
    if (block_corner(last).y != block_corner(run.start).y) {
        painter->earlier_tally += painter->band_tally;
        painter->band_tally = 0;
    }
    if (last.y != run.start.y)
        painter->row_tally = 0;
    painter->row_tally += (uint64_t)run.length / BLOCK_SIDE;
    if (painter->row_tally > painter->band_tally)
        painter->band_tally = painter->row_tally;
}

static enum status note_long_run(struct painter *painter, struct long_run run, struct error *err)
{
    tally(painter, run);
    const uint64_t needed = painter->earlier_tally + painter->band_tally;
    if (needed > MAX_LONG_RUN_BLOCKS)
        return fail(err, STATUS_LIMIT,
                    "the long runs of live cells would take more than %zu MiB; such a pattern "
                    "needs a .mc file",
                    MAX_LONG_RUN_BLOCKS * sizeof(struct block) >> 20);
    if (needed > painter->budget->limit / sizeof(struct block))
        return fail_over_budget(painter->budget, err);
    struct long_run *runs =
        budget_reserve(painter->budget, painter->long_runs, &painter->long_capacity,
                       painter->long_count + 1, sizeof *runs, err);
    if (!runs)
        return STATUS_LIMIT;
    painter->long_runs = runs;
    runs[painter->long_count++] = run;
    return STATUS_OK;
}

/* Paints the runs that start in the block of the first, and returns the one after them. What
 * reaches beyond that block is left in `overhang`. */
static const struct run *paint_word(uint64_t *word, const struct run *run, const struct run *end,
                                    struct run *overhang)
{
    const int64_t left = block_corner((struct point){run->x, 0}).x;
    uint64_t bits = 0;
    for (; run < end && run->x + run->length < left + BLOCK_SIDE; run++)
        bits |= ((UINT64_C(1) << run->length) - 1) << (run->x - left);
    *overhang = (struct run){0, 0};
    if (run < end && run->x < left + BLOCK_SIDE) {
        bits |= UINT64_MAX << (run->x - left);
        *overhang = (struct run){left + BLOCK_SIDE, run->x + run->length - (left + BLOCK_SIDE)};
        run++;
    }
    *word |= bits;
    return run;
}

static inline enum status find_word(struct painter *painter, struct point cell, uint64_t **word,
                                    struct error *err)
{
    const struct point corner = block_corner(cell);
    struct known_block *known = &painter->known[(uint64_t)corner.x / BLOCK_SIDE % KNOWN_BLOCKS];
    if (!known->block || known->corner.x != corner.x || known->corner.y != corner.y) {
        TRY(blocks_touch(painter->blocks, corner, &known->block, err));
        known->corner = corner;
    }
    *word = &known->block->rows[cell.y - corner.y];
    return STATUS_OK;
}

static enum status add_overhang(struct painter *painter, struct point start, int64_t length,
                                struct error *err)
{
    if (length >= LONG_RUN)
        return note_long_run(painter, (struct long_run){start, length}, err);
    if (length > BLOCK_SIDE)
        return blocks_add_run(painter->blocks, start, length, err);
    uint64_t *word;
    TRY(find_word(painter, start, &word, err));
    *word |= low_bits(length);
    return STATUS_OK;
}

enum status painter_add(struct painter *painter, int64_t y, const struct run *runs, size_t count,
                        struct error *err)
{
    for (const struct run *run = runs, *end = runs + count; run < end;) {
        uint64_t *word;
        struct run overhang;
        TRY(find_word(painter, (struct point){run->x, y}, &word, err));
        run = paint_word(word, run, end, &overhang);
        if (overhang.length > 0)
            TRY(add_overhang(painter, (struct point){overhang.x, y}, overhang.length, err));
    }
    return STATUS_OK;
}

enum status painter_finish(struct painter *painter, struct error *err)
{
    for (size_t i = 0; i < painter->long_count; i++) {
        const struct long_run *run = &painter->long_runs[i];
        TRY(blocks_add_run(painter->blocks, run->start, run->length, err));
    }
    return STATUS_OK;
}

void painter_release(struct painter *painter)
{
    budget_free(painter->long_runs);
}
