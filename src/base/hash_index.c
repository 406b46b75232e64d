#include "base/hash_index.h"

#include <string.h>

enum { MIN_SLOTS = 16 };

static void insert(struct hash_index *index, const struct keyed_array *array, size_t position)
{
    const void *item = (const char *)array->items + position * array->item_size;
    size_t i = hash_index_first_slot(index, array->hash(item));
    while (index->slots[i] != 0)
        i = (i + 1) & (index->slot_count - 1);
    index->slots[i] = (uint32_t)(position + 1);
}

void hash_index_rebuild(struct hash_index *index, struct keyed_array array)
{
    if (!index->slots)
        return;
    memset(index->slots, 0, index->slot_count * sizeof *index->slots);
    for (size_t i = 0; i < array.count; i++)
        insert(index, &array, i);
}

enum status hash_index_add(struct hash_index *index, struct keyed_array array,
                           struct budget *budget, struct error *err)
{
    if (2 * array.count >= index->slot_count) {
        if (array.count > INT32_MAX)
            return fail(err, STATUS_LIMIT, "the pattern has more than 2^31 parts");
        const size_t count = max_size(MIN_SLOTS, 2 * index->slot_count);
        uint32_t *slots = budget_enlarge(budget, index->slots, count, sizeof *slots, err);
        if (!slots)
            return STATUS_LIMIT;
        *index = (struct hash_index){slots, count};
        hash_index_rebuild(index, array);
    }
    insert(index, &array, array.count);
    return STATUS_OK;
}

void hash_index_release(struct hash_index *index)
{
    budget_free(index->slots);
    *index = (struct hash_index){0};
}
