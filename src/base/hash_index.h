/* A hash table that finds an item's position in an array that the caller keeps. The table holds
 * only positions, so the array may be reallocated freely. Each item begins with its key. */
#ifndef LIFE_BASE_HASH_INDEX_H
#define LIFE_BASE_HASH_INDEX_H

#include "base/budget.h"
#include "base/geometry.h"

#define NOT_FOUND SIZE_MAX

/* Describes the caller's array for the length of one call. */
struct keyed_array {
    const void *items;
    size_t item_size, count;
    uint64_t (*hash)(const void *key); /* the high bits choose the slot, so mix them well */
    bool (*equal)(const void *key, const void *item);
};

/* All zeros is an empty index. */
struct hash_index {
    uint32_t *slots;   /* linear probing; each is 1 + the position of an item, or 0 if free */
    size_t slot_count; /* a power of two, and at least twice the number of items */
};

/* Indexes a new item, which the caller has written at position `array.count` but not yet counted.
 */
MUST_CHECK enum status hash_index_add(struct hash_index *index, struct keyed_array array,
                                      struct budget *budget, struct error *err);

/* Call this after items have been reordered or removed. */
void hash_index_rebuild(struct hash_index *index, struct keyed_array array);

/* Leaves the index empty. */
void hash_index_release(struct hash_index *index);

static inline size_t hash_index_first_slot(const struct hash_index *index, uint64_t hash)
{
    return (size_t)((uint128)hash * index->slot_count >> 64);
}

/* The position of the item with this key, or NOT_FOUND. It is inline so that the compiler can
 * inline `hash` and `equal` too. */
__attribute__((always_inline)) static inline size_t
hash_index_find(const struct hash_index *index, struct keyed_array array, const void *key)
{
    if (!index->slots)
        return NOT_FOUND;
    for (size_t i = hash_index_first_slot(index, array.hash(key));; i++) {
        const size_t position = (size_t)index->slots[i & (index->slot_count - 1)] - 1;
        if (position == NOT_FOUND ||
            array.equal(key, (const char *)array.items + position * array.item_size))
            return position;
    }
}

/* The `hash` of keys and items that begin with their own hash. */
static inline uint64_t stored_hash(const void *key)
{
    return *(const uint64_t *)key;
}

/* Adds a word to the hash of a key that has several. */
static inline uint64_t hash_combine(uint64_t hash, uint64_t word)
{
    return (hash ^ hash >> 32 ^ word) * GOLDEN_RATIO_64;
}

static inline uint64_t point_key_hash(const void *key)
{
    const struct point *point = key;
    return (uint64_t)point->x * GOLDEN_RATIO_64 + (uint64_t)point->y * HASH_MULTIPLIER;
}

static inline bool point_key_equal(const void *key, const void *item)
{
    const struct point *a = key, *b = item;
    return a->x == b->x && a->y == b->y;
}

/* For qsort: reading order. */
static inline int point_key_compare(const void *first, const void *second)
{
    const struct point *a = first, *b = second;
    return point_compare(*a, *b);
}

/* Describes an array whose items begin with a struct point. */
#define KEYED_BY_POINT(items, count)                                                               \
    ((struct keyed_array){items, sizeof *(items), count, point_key_hash, point_key_equal})

#endif
