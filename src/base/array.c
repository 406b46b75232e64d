#include "base/array.h"

#include <string.h>

#include "base/number.h"

enum status array_grow(struct budget *budget, void *pointer, size_t *capacity, size_t needed,
                       size_t item_size, struct error *err)
{
    /* Double the capacity, but never take more than a quarter of the remaining budget. */
    const size_t growth = min_size(max_size(*capacity, 8), budget_left(budget) / 4 / item_size);
    const size_t count = max_size(needed, *capacity + growth);
    void *items;
    memcpy((void *)&items, pointer, sizeof items);
    items = budget_enlarge(budget, items, count, item_size, err);
    if (!items)
        return STATUS_LIMIT;
    memcpy(pointer, (void *)&items, sizeof items);
    *capacity = count;
    return STATUS_OK;
}
