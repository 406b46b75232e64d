#include "pattern/tree/memo.h"

#include "pattern/tree/nodes.h"

enum { MIN_CAPACITY = 64 };

static size_t slot_of(const struct memo *memo, struct quad key)
{
    size_t i = hash_to_slot(quad_hash(key), memo->capacity);
    while (!quad_is_empty(memo->keys[i]) && !quad_equal(memo->keys[i], key))
        i = (i + 1) & (memo->capacity - 1);
    return i;
}

static void store(struct memo *memo, struct quad key, const void *value)
{
    const size_t i = slot_of(memo, key);
    memo->keys[i] = key;
    memcpy(memo->values + i * memo->value_size, value, memo->value_size);
    memo->count++;
}

static enum status grow(struct memo *memo, struct error *err)
{
    struct memo larger = {memo->budget, memo->value_size,
                          .capacity = max_size(MIN_CAPACITY, 2 * memo->capacity)};
    larger.keys =
        budget_alloc(memo->budget, larger.capacity, sizeof(struct quad) + memo->value_size, err);
    if (!larger.keys)
        return STATUS_LIMIT;
    larger.values = (char *)(larger.keys + larger.capacity);
    for (size_t i = 0; i < memo->capacity; i++)
        if (!quad_is_empty(memo->keys[i]))
            store(&larger, memo->keys[i], memo->values + i * memo->value_size);
    budget_free(memo->keys);
    *memo = larger;
    return STATUS_OK;
}

const void *memo_get(const struct memo *memo, struct quad key)
{
    if (memo->count == 0)
        return NULL;
    const size_t i = slot_of(memo, key);
    return quad_is_empty(memo->keys[i]) ? NULL : memo->values + i * memo->value_size;
}

enum status memo_put(struct memo *memo, struct quad key, const void *value, struct error *err)
{
    if (4 * memo->count >= 3 * memo->capacity)
        TRY(grow(memo, err));
    store(memo, key, value);
    return STATUS_OK;
}

void memo_clear(struct memo *memo)
{
    budget_free(memo->keys);
    *memo = (struct memo){.budget = memo->budget, .value_size = memo->value_size};
}
