#include "pattern/tree/memo.h"

#include "base/array.h"
#include "pattern/tree/nodes.h"

static uint64_t hash_key(const void *key)
{
    return (uint64_t)quad_hash(*(const struct quad *)key) << 32;
}

static bool keys_equal(const void *a, const void *b)
{
    return quad_equal(*(const struct quad *)a, *(const struct quad *)b);
}

static struct keyed_array entries_of(const struct memo *memo)
{
    return (struct keyed_array){memo->entries, sizeof(struct quad) + memo->value_size, memo->count,
                                hash_key, keys_equal};
}

const void *memo_get(const struct memo *memo, struct quad key)
{
    const struct keyed_array array = entries_of(memo);
    const size_t i = hash_index_find(&memo->index, array, &key);
    return i == NOT_FOUND ? NULL : memo->entries + i * array.item_size + sizeof key;
}

enum status memo_put(struct memo *memo, struct quad key, const void *value, struct error *err)
{
    const size_t size = entries_of(memo).item_size, offset = memo->count * size;
    TRY(ARRAY_RESERVE(memo->budget, memo->entries, memo->bytes, offset + size, err));
    memcpy(memo->entries + offset, &key, sizeof key);
    memcpy(memo->entries + offset + sizeof key, value, memo->value_size);
    TRY(hash_index_add(&memo->index, entries_of(memo), memo->budget, err));
    memo->count++;
    return STATUS_OK;
}

void memo_clear(struct memo *memo)
{
    budget_free(memo->entries);
    hash_index_release(&memo->index);
    *memo = (struct memo){.budget = memo->budget, .value_size = memo->value_size};
}
