#include "pattern/block_list.h"

#include "base/array.h"

enum status block_list_append(struct block_list *list, struct point corner,
                              const struct block *block, struct error *err)
{
    TRY(ARRAY_RESERVE(list->budget, list->items, list->capacity, list->count + 1, err));
    list->items[list->count].corner = corner;
    list->items[list->count++].block = *block;
    return STATUS_OK;
}

static enum status append_visited(void *list, struct point corner, const struct block *block,
                                  struct error *err)
{
    return block_list_append(list, corner, block, err);
}

enum status block_list_read(struct block_list *list, struct cells *cells, struct error *err)
{
    list->count = 0;
    return cells_visit_occupied(cells, WHOLE_PLANE, append_visited, list, err);
}

void block_list_release(struct block_list *list)
{
    budget_free(list->items);
    *list = (struct block_list){.budget = list->budget};
}
