/* The store behind a tree, which keeps each distinct square once. For the tree's own files and
 * the hash engine; everything else goes through tree.h.
 *
 * A leaf holds cells (see leaf.h), and an inner node holds the ids of its four quadrants. Both live
 * in plain arrays, roughly in order of creation. An index maps contents to ids.
 *
 * Threads may intern at the same time, without locks. Each takes a range of ids for itself, writes
 * a new square there, and then publishes it by a compare-and-swap on a free slot of the index. A
 * slot never changes after that, so two threads that add the same square meet at the same slot, and
 * the loser keeps its id for another. Ids that stay unused are holes: empty squares that are not in
 * the index. Growing and collecting need the store to themselves. */
#ifndef LIFE_PATTERN_TREE_NODES_H
#define LIFE_PATTERN_TREE_NODES_H

#include <stdalign.h>
#include <string.h>

#include "base/pool.h"
#include "pattern/tree/leaf.h"
#include "pattern/tree/tree.h"

/* Set in the id of every leaf, so that a quad of leaves never equals a quad of inner nodes. */
#define LEAF_FLAG (UINT32_C(1) << 31)

/* One word, so that threads never see a result with the tag of another. */
struct cached_result {
    alignas(8) node_id result; /* the centre of a square some generations later */
    uint32_t tag; /* the hash engine's code for how much later; 0 if there is no result */
};

struct node {
    struct quad quad;
    struct cached_result cached;
};

/* An entry of the index. Storing the hash lets a probe skip other squares without loading them, and
 * lets the index grow without reading the items. */
struct slot {
    alignas(8) node_id id; /* EMPTY_NODE: free */
    uint32_t hash;
};

/* An array of items, which are all leaves or all inner nodes, with its index. Items 1 to count - 1
 * are in the index or holes; item 0 is the empty square. */
struct intern_table {
    void *items;
    size_t count, capacity;
    struct slot *slots;
    size_t slot_count;
};

struct nodes {
    struct budget *budget;
    struct intern_table leaves, inner;
    struct pool *pool; /* for rebuilding an index; usually NULL */
    /* The inner nodes below id `survivors` have been through a garbage collection. `idle` holds for
     * each of them the number of collections since its result was last asked for. */
    size_t survivors;
    uint8_t *idle;
    size_t rooted; /* how many squares the last collection reached from its roots */
};

MUST_CHECK enum status nodes_init(struct nodes *nodes, struct budget *budget, struct error *err);
void nodes_release(struct nodes *nodes);

/* Makes room for `count` more leaves and as many nodes; may move both arrays. */
MUST_CHECK enum status nodes_grow(struct nodes *nodes, size_t count, struct error *err);

/* Empties the index of one of the two tables, and fills it again from the array. */
void nodes_reindex(const struct nodes *nodes, struct intern_table *table);

enum { MAX_INTERN_BATCH = 640 };

/* Loops that select squares by their contents gather this many answers in a mask, and then visit
 * its bits. A branch would often be mispredicted. Appending to a list without a branch is no
 * better: the address of each store then depends on a cache miss, and later loads may wait for it.
 */
enum { MASK_BITS = 64 };

/* The ids that a thread has taken and not yet used. It takes ID_RANGE at a time. */
enum { ID_RANGE = 256 };

struct spare_ids {
    struct id_range {
        size_t next, end;
    } leaves, inner;
};

/* Turns the ids into holes. Call it before the store grows, is collected, or is used alone. */
void nodes_return_ids(struct nodes *nodes, struct spare_ids *spare);

/* To intern a square is to find its id, adding it if it is new. These intern up to MAX_INTERN_BATCH
 * squares, several times as fast as one by one. Call nodes_reserve for all of them first. `spare`
 * is NULL unless threads share the store; each then needs room for ID_RANGE more. */
void intern_quads(struct nodes *nodes, struct spare_ids *spare, const struct quad *quads,
                  size_t count, node_id *restrict ids);
void intern_leaves(struct nodes *nodes, struct spare_ids *spare, const struct leaf *leaves,
                   size_t count, node_id *ids);

static inline bool table_has_room(const struct intern_table *table, size_t count)
{
    return __atomic_load_n(&table->count, __ATOMIC_RELAXED) + count <= table->capacity;
}

static inline bool nodes_have_room(const struct nodes *nodes, size_t count)
{
    return table_has_room(&nodes->inner, count) && table_has_room(&nodes->leaves, count);
}

MUST_CHECK static inline enum status nodes_reserve(struct nodes *nodes, size_t count,
                                                   struct error *err)
{
    return nodes_have_room(nodes, count) ? STATUS_OK : nodes_grow(nodes, count, err);
}

static inline struct node *node_at(const struct nodes *nodes, node_id id)
{
    return (struct node *)nodes->inner.items + id;
}

static inline struct leaf *leaf_at(const struct nodes *nodes, node_id id)
{
    return (struct leaf *)nodes->leaves.items + (id & ~LEAF_FLAG);
}

/* One node in four spans two cache lines. */
static inline void prefetch_node(const struct node *node)
{
    __builtin_prefetch(node);
    __builtin_prefetch(&node->cached);
}

/* On x86 these two are ordinary moves. */
static inline struct cached_result load_result(const struct node *node)
{
    struct cached_result cached;
    __atomic_load(&node->cached, &cached, __ATOMIC_ACQUIRE);
    return cached;
}

static inline void store_result(struct node *node, struct cached_result cached)
{
    __atomic_store(&node->cached, &cached, __ATOMIC_RELEASE);
}

/* Tells garbage collection that the results of these inner nodes are in demand. Only survivors
 * count, so the stores for all others go to one place, where they miss no cache. */
static inline void note_uses(const struct nodes *nodes, const node_id *ids, size_t count)
{
    uint8_t *idle = nodes->idle;
    const size_t survivors = nodes->survivors;
    for (size_t i = 0; survivors > 0 && i < count; i++)
        __atomic_store_n(&idle[ids[i] < survivors ? ids[i] : EMPTY_NODE], 0, __ATOMIC_RELAXED);
}

static inline bool quad_equal(struct quad a, struct quad b)
{
    uint64_t first[2], second[2];
    memcpy(first, &a, sizeof a);
    memcpy(second, &b, sizeof b);
    return ((first[0] ^ second[0]) | (first[1] ^ second[1])) == 0;
}

static inline bool quad_is_empty(struct quad quad)
{
    return quad_equal(quad, (struct quad){{EMPTY_NODE}});
}

static inline bool leaf_is_empty(const struct leaf *leaf)
{
    return memcmp(leaf, &(struct leaf){0}, sizeof *leaf) == 0;
}

static inline uint64_t folded_product(uint64_t a, uint64_t b)
{
    const uint128 product = (uint128)(a ^ GOLDEN_RATIO_64) * (b ^ HASH_MULTIPLIER);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* One multiplication for each half is enough to spread nearby ids, and this is a hot path. */
static inline uint32_t quad_hash(struct quad quad)
{
    uint64_t halves[2];
    memcpy(halves, &quad, sizeof quad);
    return (uint32_t)((halves[0] * GOLDEN_RATIO_64 + halves[1] * HASH_MULTIPLIER) >> 32);
}

static inline uint32_t leaf_hash(const struct leaf *leaf)
{
    uint64_t words[4];
    memcpy(words, leaf, sizeof words);
    return (uint32_t)folded_product(folded_product(words[0], words[1]),
                                    folded_product(words[2], words[3]));
}

/* Uses the high bits of the hash, because they are the well mixed ones. */
static inline size_t hash_to_slot(uint32_t hash, size_t slot_count)
{
    return (uint64_t)hash * slot_count >> 32;
}

static inline struct slot *first_slot(const struct intern_table *table, uint32_t hash)
{
    return &table->slots[hash_to_slot(hash, table->slot_count)];
}

static inline struct slot *next_slot(const struct intern_table *table, struct slot *slot)
{
    return slot + 1 == table->slots + table->slot_count ? table->slots : slot + 1;
}

static inline void insert_slot(struct intern_table *table, struct slot entry)
{
    struct slot *slot = first_slot(table, entry.hash);
    while (slot->id != EMPTY_NODE)
        slot = next_slot(table, slot);
    *slot = entry;
}

/* Before each call of the four functions below, nodes_reserve must have made room for one
 * square. */
static inline node_id intern_hashed_quad(struct nodes *nodes, struct quad quad, uint32_t hash)
{
    if (quad_is_empty(quad))
        return EMPTY_NODE;
    struct slot *slot = first_slot(&nodes->inner, hash);
    for (; slot->id != EMPTY_NODE; slot = next_slot(&nodes->inner, slot))
        if (slot->hash == hash && quad_equal(node_at(nodes, slot->id)->quad, quad))
            return slot->id;
    *slot = (struct slot){(node_id)nodes->inner.count++, hash};
    *node_at(nodes, slot->id) = (struct node){.quad = quad};
    return slot->id;
}

static inline node_id intern_quad(struct nodes *nodes, struct quad quad)
{
    return intern_hashed_quad(nodes, quad, quad_hash(quad));
}

static inline node_id intern_hashed_leaf(struct nodes *nodes, const struct leaf *leaf,
                                         uint32_t hash)
{
    if (leaf_is_empty(leaf))
        return EMPTY_NODE;
    struct slot *slot = first_slot(&nodes->leaves, hash);
    for (; slot->id != EMPTY_NODE; slot = next_slot(&nodes->leaves, slot))
        if (slot->hash == hash && memcmp(leaf_at(nodes, slot->id), leaf, sizeof *leaf) == 0)
            return slot->id;
    *slot = (struct slot){(node_id)nodes->leaves.count++ | LEAF_FLAG, hash};
    *leaf_at(nodes, slot->id) = *leaf;
    return slot->id;
}

static inline node_id intern_leaf(struct nodes *nodes, const struct leaf *leaf)
{
    return intern_hashed_leaf(nodes, leaf, leaf_hash(leaf));
}

/* The quadrants of the middle half of a square made of four nodes. */
static inline struct quad quad_middle(const struct nodes *nodes, struct quad quad)
{
    return (struct quad){
        {node_at(nodes, quad.at[NW])->quad.at[SE], node_at(nodes, quad.at[NE])->quad.at[SW],
         node_at(nodes, quad.at[SW])->quad.at[NE], node_at(nodes, quad.at[SE])->quad.at[NW]}};
}

#endif
