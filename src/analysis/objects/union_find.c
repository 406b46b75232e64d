#include "analysis/objects/union_find.h"

#include "base/array.h"
#include "base/number.h"

enum status union_find_reset(struct union_find *sets, size_t count, struct budget *budget,
                             struct error *err)
{
    TRY(ARRAY_RESERVE(budget, sets->items, sets->capacity, count, err));
    sets->count = count;
    for (size_t i = 0; i < count; i++)
        sets->items[i] = (struct union_find_item){i, NO_ITEM};
    return STATUS_OK;
}

size_t union_find_root(struct union_find *sets, size_t item)
{
    struct union_find_item *items = sets->items;
    while (items[item].parent != item)
        item = items[item].parent = items[items[item].parent].parent;
    return item;
}

void union_find_join(struct union_find *sets, size_t a, size_t b)
{
    a = union_find_root(sets, a);
    b = union_find_root(sets, b);
    sets->items[max_size(a, b)].parent = min_size(a, b);
}

void union_find_link_members(struct union_find *sets)
{
    for (size_t i = 0; i < sets->count; i++)
        sets->items[i].next = NO_ITEM;
    for (size_t i = sets->count; i-- > 0;) {
        const size_t root = union_find_root(sets, i);
        if (root != i) {
            sets->items[i].next = sets->items[root].next;
            sets->items[root].next = i;
        }
    }
}
