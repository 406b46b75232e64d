#include "sink/changes.h"

#include "base/array.h"

struct snapshot_block {
    struct point corner;
    struct block block;
};

static enum status record_block(void *context, struct point corner, const struct block *block,
                                struct error *err)
{
    struct change_counter *changes = context;
    struct block_snapshot *now = &changes->now;
    TRY(ARRAY_RESERVE(changes->budget, now->blocks, now->capacity, now->count + 1, err));
    now->blocks[now->count++] = (struct snapshot_block){corner, *block};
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

static uint64_t count_survivors(const struct block_snapshot *before,
                                const struct block_snapshot *now)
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

enum status changes_count(struct change_counter *changes, struct cells *cells, struct error *err)
{
    const struct block_snapshot spare = changes->before;
    changes->before = changes->now;
    changes->now = (struct block_snapshot){.blocks = spare.blocks, .capacity = spare.capacity};
    TRY(cells_visit(cells, WHOLE_PLANE, record_block, changes, err));
    const uint64_t survivors = count_survivors(&changes->before, &changes->now);
    changes->births += changes->now.population - survivors;
    changes->deaths += changes->before.population - survivors;
    return STATUS_OK;
}

void changes_release(struct change_counter *changes)
{
    budget_free(changes->before.blocks);
    budget_free(changes->now.blocks);
    *changes = (struct change_counter){.budget = changes->budget};
}
