#include "analysis/objects/union_find.h"

enum status partition_reset(struct partition *partition, size_t count, struct budget *budget,
                            struct error *err)
{
    size_t *parents = budget_reserve(budget, partition->parents, &partition->capacity, count + 1,
                                     sizeof *parents, err);
    if (!parents)
        return STATUS_LIMIT;
    partition->parents = parents;
    for (size_t i = 0; i < count; i++)
        parents[i] = i;
    return STATUS_OK;
}

size_t partition_find(struct partition *partition, size_t item)
{
    size_t *parents = partition->parents;
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

void partition_join(struct partition *partition, size_t a, size_t b)
{
    a = partition_find(partition, a);
    b = partition_find(partition, b);
    partition->parents[max_size(a, b)] = min_size(a, b);
}

size_t members_end(const struct shape *members, size_t first)
{
    size_t end = first + 1;
    while (end < members->count && members->cells[end].y == members->cells[first].y)
        end++;
    return end;
}
