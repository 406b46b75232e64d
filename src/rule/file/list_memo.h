/* A map from a list of ids, with a tag, to a node of a decision tree. */
#ifndef LIFE_RULE_FILE_LIST_MEMO_H
#define LIFE_RULE_FILE_LIST_MEMO_H

#include "base/hash_index.h"

/* Set `budget`, and zero the rest. */
struct list_memo {
    struct budget *budget;
    struct list_entry *entries;
    size_t count, capacity;
    struct hash_index index;
    uint32_t *ids; /* the lists of all entries, end to end */
    size_t id_count, id_capacity;
};

struct list_key {
    uint64_t hash;
    const uint32_t *ids;
    size_t count;
    unsigned tag;
};

/* The key points to `ids`, which must stay as they are while it is used. */
struct list_key list_key_of(const uint32_t *ids, size_t count, unsigned tag);

/* Returns false if the key is not there. */
bool list_memo_get(const struct list_memo *memo, const struct list_key *key, uint32_t *node);
MUST_CHECK enum status list_memo_put(struct list_memo *memo, const struct list_key *key,
                                     uint32_t node, struct error *err);
void list_memo_release(struct list_memo *memo);

#endif
