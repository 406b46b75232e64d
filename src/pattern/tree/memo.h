/* A map from up to four node ids to a value, for work that is done once per distinct square. */
#ifndef LIFE_PATTERN_TREE_MEMO_H
#define LIFE_PATTERN_TREE_MEMO_H

#include "base/hash_index.h"
#include "pattern/tree/tree.h"

/* Set `budget` and `value_size`, and zero the rest. */
struct memo {
    struct budget *budget;
    size_t value_size;
    char *entries;       /* each is a key followed by its value */
    size_t count, bytes; /* entries in use, and bytes allocated */
    struct hash_index index;
};

/* Returns the value, which is valid until the next memo_put, or NULL. */
const void *memo_get(const struct memo *memo, struct quad key);
MUST_CHECK enum status memo_put(struct memo *memo, struct quad key, const void *value,
                                struct error *err);

/* Forgets everything and frees the memory. The memo can be used again. */
void memo_clear(struct memo *memo);

#endif
