#include "sink/changes.h"

struct placed_block {
    struct point corner;
    struct block block;
};

static enum status record_block(void *context, struct point corner, const struct block *block,
                                struct error *err)
{
    struct turnover *turnover = context;
    struct snapshot *now = &turnover->now;
    struct placed_block *blocks = budget_reserve(turnover->budget, now->blocks, &now->capacity,
                                                 now->count + 1, sizeof *blocks, err);
    if (!blocks)
        return STATUS_LIMIT;
    now->blocks = blocks;
    blocks[now->count++] = (struct placed_block){corner, *block};
    now->population += block_population(block);
    return STATUS_OK;
}

static uint32_t common_cells(const struct block *a, const struct block *b)
{
    struct block both;
    for (int y = 0; y < BLOCK_SIDE; y++)
        both.rows[y] = a->rows[y] & b->rows[y];
    return block_population(&both);
}

static uint64_t count_survivors(const struct snapshot *before, const struct snapshot *now)
{
    uint64_t survivors = 0;
    for (size_t i = 0, j = 0; i < before->count && j < now->count;) {
        if (point_precedes(before->blocks[i].corner, now->blocks[j].corner))
            i++;
        else if (point_precedes(now->blocks[j].corner, before->blocks[i].corner))
            j++;
        else
            survivors += common_cells(&before->blocks[i++].block, &now->blocks[j++].block);
    }
    return survivors;
}

enum status turnover_count(struct turnover *turnover, struct cells *cells, struct error *err)
{
    const struct snapshot spare = turnover->before;
    turnover->before = turnover->now;
    turnover->now = (struct snapshot){.blocks = spare.blocks, .capacity = spare.capacity};
    TRY(cells_visit(cells, WHOLE_PLANE, record_block, turnover, err));
    const uint64_t survivors = count_survivors(&turnover->before, &turnover->now);
    turnover->births += turnover->now.population - survivors;
    turnover->deaths += turnover->before.population - survivors;
    return STATUS_OK;
}

void turnover_release(struct turnover *turnover)
{
    budget_free(turnover->before.blocks);
    budget_free(turnover->now.blocks);
    *turnover = (struct turnover){.budget = turnover->budget};
}
