#include "pattern/point_index.h"

#include <string.h>

enum { FIRST_SLOTS = 16 };

static struct point point_of(struct point_array array, size_t place)
{
    return *(const struct point *)((const char *)array.items + place * array.item_size);
}

uint32_t *point_index_slot(const struct point_index *index, struct point_array array,
                           struct point point)
{
    const uint64_t hash = (uint64_t)point.x * UINT64_C(0x9e3779b97f4a7c15) +
                          (uint64_t)point.y * UINT64_C(0xd6e8feb86659fd93);
    for (size_t i = (size_t)((uint128)hash * index->slot_count >> 64);; i++) {
        uint32_t *slot = &index->slots[i & (index->slot_count - 1)];
        if (*slot == 0)
            return slot;
        const struct point found = point_of(array, *slot - 1);
        if (found.x == point.x && found.y == point.y)
            return slot;
    }
}

void point_index_rebuild(struct point_index *index, struct point_array array)
{
    memset(index->slots, 0, index->slot_count * sizeof *index->slots);
    for (size_t i = 0; i < array.count; i++)
        *point_index_slot(index, array, point_of(array, i)) = (uint32_t)(i + 1);
}

enum status point_index_reserve(struct point_index *index, struct point_array array,
                                struct budget *budget, struct error *err)
{
    if (2 * array.count < index->slot_count)
        return STATUS_OK;
    if (array.count > INT32_MAX)
        return fail(err, STATUS_LIMIT, "the pattern has more than 2^31 parts");
    const size_t count = max_size(FIRST_SLOTS, 2 * index->slot_count);
    uint32_t *slots = budget_enlarge(budget, index->slots, count, sizeof *slots, err);
    if (!slots)
        return STATUS_LIMIT;
    *index = (struct point_index){slots, count};
    point_index_rebuild(index, array);
    return STATUS_OK;
}
