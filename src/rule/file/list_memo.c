#include "rule/file/list_memo.h"

#include <string.h>

#include "base/array.h"

struct list_entry {
    uint64_t hash;
    size_t start, count; /* in list_memo.ids */
    unsigned tag;
    uint32_t node;
};

/* Like an entry, it begins with the hash. */
struct query {
    struct list_key key;
    const uint32_t *stored_ids;
};

static bool entry_matches(const void *sought, const void *item)
{
    const struct query *query = sought;
    const struct list_key *key = &query->key;
    const struct list_entry *entry = item;
    return key->hash == entry->hash && key->tag == entry->tag && key->count == entry->count &&
           memcmp(key->ids, query->stored_ids + entry->start, key->count * sizeof *key->ids) == 0;
}

static struct keyed_array keyed_entries(const struct list_memo *memo)
{
    return (struct keyed_array){memo->entries, sizeof *memo->entries, memo->count, stored_hash,
                                entry_matches};
}

struct list_key list_key_of(const uint32_t *ids, size_t count, unsigned tag)
{
    uint64_t hash = tag;
    for (size_t i = 0; i < count; i++)
        hash = hash_combine(hash, ids[i]);
    return (struct list_key){hash, ids, count, tag};
}

bool list_memo_get(const struct list_memo *memo, const struct list_key *key, uint32_t *node)
{
    const struct query query = {*key, memo->ids};
    const size_t position = hash_index_find(&memo->index, keyed_entries(memo), &query);
    if (position != NOT_FOUND)
        *node = memo->entries[position].node;
    return position != NOT_FOUND;
}

enum status list_memo_put(struct list_memo *memo, const struct list_key *key, uint32_t node,
                          struct error *err)
{
    const size_t start = memo->id_count;
    TRY(ARRAY_RESERVE(memo->budget, memo->ids, memo->id_capacity, start + key->count, err));
    memcpy(memo->ids + start, key->ids, key->count * sizeof *key->ids);
    memo->id_count += key->count;
    TRY(ARRAY_RESERVE(memo->budget, memo->entries, memo->capacity, memo->count + 1, err));
    memo->entries[memo->count] = (struct list_entry){key->hash, start, key->count, key->tag, node};
    TRY(hash_index_add(&memo->index, keyed_entries(memo), memo->budget, err));
    memo->count++;
    return STATUS_OK;
}

void list_memo_release(struct list_memo *memo)
{
    budget_free(memo->entries);
    budget_free(memo->ids);
    hash_index_release(&memo->index);
}
