#include "sink/changes.h"

static uint32_t common_cells(const struct block *a, const struct block *b)
{
    struct block both;
    for (int y = 0; y < BLOCK_SIDE; y++)
        both.rows[y] = a->rows[y] & b->rows[y];
    return block_population(&both);
}

/* Counts the cells that are live in both lists, which are in reading order. */
static uint64_t count_survivors(const struct block_list *before, const struct block_list *now)
{
    uint64_t survivors = 0;
    for (size_t i = 0, j = 0; i < before->count && j < now->count;) {
        if (point_precedes(before->items[i].corner, now->items[j].corner))
            i++;
        else if (point_precedes(now->items[j].corner, before->items[i].corner))
            j++;
        else
            survivors += common_cells(&before->items[i++].block, &now->items[j++].block);
    }
    return survivors;
}

enum status changes_count(struct change_counter *changes, struct cells *cells, struct error *err)
{
    const struct block_list spare = changes->before;
    changes->before = changes->now;
    changes->now = spare;
    TRY(block_list_read(&changes->now, cells, err));
    uint64_t population = 0;
    for (size_t i = 0; i < changes->now.count; i++)
        population += block_population(&changes->now.items[i].block);
    const uint64_t survivors = count_survivors(&changes->before, &changes->now);
    changes->births += population - survivors;
    changes->deaths += changes->population - survivors;
    changes->population = population;
    return STATUS_OK;
}

void changes_release(struct change_counter *changes)
{
    block_list_release(&changes->before);
    block_list_release(&changes->now);
    *changes = (struct change_counter){.before = changes->before, .now = changes->now};
}
