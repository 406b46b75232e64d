#include "pattern/tree/nodes.h"

enum { FIRST_CAPACITY = 256, SLOTS_PER_ITEM = 2, LIKELY_SLOTS = 3 };

static void insert(struct intern_table *shelf, struct slot entry)
{
    struct slot *slot = first_slot(shelf, entry.hash);
    while (slot->id != EMPTY_NODE)
        slot = next_slot(shelf, slot);
    *slot = entry;
}

static enum status resize_index(struct intern_table *shelf, size_t slot_count,
                                struct budget *budget, struct error *err)
{
    const struct intern_table old = *shelf;
    struct slot *slots = budget_alloc(budget, slot_count + LIKELY_SLOTS, sizeof *slots, err);
    if (!slots)
        return STATUS_LIMIT;
    shelf->slots = slots;
    shelf->slot_count = slot_count;
    /* Whether a slot is taken is a toss-up, so the taken ones are gathered without a branch. */
    size_t taken = 0;
    for (size_t i = 0; i < old.slot_count; i++) {
        const struct slot slot = old.slots[i];
        old.slots[taken] = slot;
        taken += slot.id != EMPTY_NODE;
    }
    for (size_t i = 0; i < taken; i++)
        insert(shelf, old.slots[i]);
    budget_free(old.slots);
    return STATUS_OK;
}

/* Doubles, or near the limit takes most of what is left: the rest is for collecting garbage and
 * for reading the cells. */
static size_t next_capacity(const struct intern_table *shelf, size_t count, size_t item_size,
                            const struct budget *budget)
{
    const size_t index_size = SLOTS_PER_ITEM * sizeof(struct slot);
    const size_t left = budget_left(budget);
    const size_t kept_back = min_size(budget->limit / 8, left / 2) + shelf->capacity * index_size;
    const size_t affordable = left > kept_back ? (left - kept_back) / (item_size + index_size) : 0;
    return shelf->capacity +
           min_size(max_size(shelf->capacity, FIRST_CAPACITY + count), affordable);
}

static enum status grow_shelf(struct intern_table *shelf, size_t count, size_t item_size,
                              struct budget *budget, struct error *err)
{
    if (shelf->count + count <= shelf->capacity)
        return STATUS_OK;
    const size_t capacity = min_size(next_capacity(shelf, count, item_size, budget), LEAF_FLAG - 1);
    /* Each growth rebuilds the index, so a small one is not worth having. */
    if (capacity < shelf->count + count + shelf->capacity / 16)
        return fail_over_budget(budget, err);
    void *items = budget_enlarge(budget, shelf->items, capacity, item_size, err);
    if (!items)
        return STATUS_LIMIT;
    shelf->items = items;
    TRY(resize_index(shelf, SLOTS_PER_ITEM * capacity, budget, err));
    shelf->capacity = capacity;
    return STATUS_OK;
}

enum status nodes_grow(struct nodes *nodes, size_t count, struct error *err)
{
    TRY(grow_shelf(&nodes->leaves, count, sizeof(struct leaf), nodes->budget, err));
    return grow_shelf(&nodes->inner, count, sizeof(struct node), nodes->budget, err);
}

enum status nodes_init(struct nodes *nodes, struct budget *budget, struct error *err)
{
    *nodes = (struct nodes){.budget = budget, .leaves.count = 1, .inner.count = 1};
    return nodes_grow(nodes, 1, err);
}

void nodes_release(struct nodes *nodes)
{
    budget_free(nodes->leaves.items);
    budget_free(nodes->leaves.slots);
    budget_free(nodes->inner.items);
    budget_free(nodes->inner.slots);
}

/* Interning in bulk. A look-up misses the cache twice, in the index and then in the array, and
 * waiting for that is nearly all it costs. So all the first misses are started together, then all
 * the second, and only then is anything decided. */

/* The likely slots may lie in two cache lines. */
static inline void fetch_slots(const struct intern_table *shelf, uint32_t hash)
{
    __builtin_prefetch(first_slot(shelf, hash));
    __builtin_prefetch(first_slot(shelf, hash) + LIKELY_SLOTS - 1);
}

/* A guess without a branch, which is right for most squares that exist. Only a slot with this hash
 * gives a number that is as small as an id. */
static inline node_id likely_id(const struct intern_table *shelf, uint32_t hash)
{
    const struct slot *slot = first_slot(shelf, hash);
    uint64_t least = UINT64_C(1) << 32;
#pragma GCC unroll 3
    for (int i = 0; i < LIKELY_SLOTS; i++) {
        const uint64_t number = (slot[i].id | (uint64_t)slot[i].hash << 32) ^ (uint64_t)hash << 32;
        least = number < least ? number : least;
    }
    return (node_id)least;
}

struct sought {
    uint32_t hash, index;
};

/* Each pass narrows the list: to the squares that are not empty, then to the wrong guesses. */
void intern_quads(struct nodes *nodes, const struct quad *quads, size_t count, node_id *ids)
{
    struct sought list[MAX_INTERN_BATCH], *end = list, *wrong = list;
    node_id guesses[MAX_INTERN_BATCH];
    for (size_t i = 0; i < count; i++) {
        const uint32_t hash = quad_hash(quads[i]);
        fetch_slots(&nodes->inner, hash);
        guesses[i] = EMPTY_NODE;
        *end = (struct sought){hash, (uint32_t)i};
        end += !quad_is_empty(quads[i]);
    }
    for (const struct sought *it = list; it < end; it++) {
        const node_id guess = guesses[it->index] = likely_id(&nodes->inner, it->hash);
        __builtin_prefetch(node_at(nodes, guess));
        __builtin_prefetch(&node_at(nodes, guess)->result_tag);
    }
    for (const struct sought *it = list; it < end; it++) {
        const struct sought sought = *wrong = *it;
        wrong += !quad_equal(node_at(nodes, guesses[sought.index])->quad, quads[sought.index]);
    }
    for (const struct sought *it = list; it < wrong; it++)
        guesses[it->index] = intern_hashed_quad(nodes, quads[it->index], it->hash);
    memcpy(ids, guesses, count * sizeof *ids);
}

void intern_leaves(struct nodes *nodes, const struct leaf *leaves, size_t count, node_id *ids)
{
    uint32_t hashes[MAX_INTERN_BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = leaf_hash(&leaves[i]);
        fetch_slots(&nodes->leaves, hashes[i]);
    }
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(leaf_at(nodes, likely_id(&nodes->leaves, hashes[i])));
    for (size_t i = 0; i < count; i++)
        ids[i] = intern_hashed_leaf(nodes, &leaves[i], hashes[i]);
}

/* Collecting garbage. The index has to be built anew afterwards, so meanwhile its memory holds
 * the marks and the new numbers: a full store can be collected without another byte. */

static node_id *new_id_of(const struct nodes *nodes, node_id id)
{
    const struct intern_table *shelf = id & LEAF_FLAG ? &nodes->leaves : &nodes->inner;
    return &shelf->slots[id & ~LEAF_FLAG].id;
}

static void clear_index(struct nodes *nodes)
{
    memset(nodes->leaves.slots, 0, nodes->leaves.slot_count * sizeof(struct slot));
    memset(nodes->inner.slots, 0, nodes->inner.slot_count * sizeof(struct slot));
}

static void mark(struct nodes *nodes, node_id id, bool keep_futures)
{
    if (id == EMPTY_NODE || *new_id_of(nodes, id))
        return;
    *new_id_of(nodes, id) = id;
    if (id & LEAF_FLAG)
        return;
    const struct node *node = node_at(nodes, id);
    for (int q = 0; q < QUADRANTS; q++)
        mark(nodes, node->quad.at[q], keep_futures);
    if (keep_futures)
        mark(nodes, node->result, keep_futures);
}

static void compact(struct intern_table *shelf, size_t item_size, node_id flag)
{
    char *items = shelf->items;
    size_t kept = 1;
    for (size_t i = 1; i < shelf->count; i++) {
        if (shelf->slots[i].id != EMPTY_NODE) {
            memmove(items + kept * item_size, items + i * item_size, item_size);
            shelf->slots[i].id = (node_id)kept++ | flag;
        }
    }
    shelf->count = kept;
}

static void renumber(const struct nodes *nodes, struct node *node)
{
    for (int q = 0; q < QUADRANTS; q++)
        node->quad.at[q] = *new_id_of(nodes, node->quad.at[q]);
    const node_id result = *new_id_of(nodes, node->result);
    if (result == EMPTY_NODE && node->result != EMPTY_NODE)
        node->result_tag = 0;
    node->result = result;
}

void nodes_collect(struct nodes *nodes, const struct gc_roots *held, enum keep keep)
{
    const bool keep_futures = keep <= KEEP_RESULTS;
    const size_t recent = keep == KEEP_RECENT_NODES ? nodes->inner.count / 3 : 0;
    clear_index(nodes);
    for (size_t id = nodes->inner.count - recent; id < nodes->inner.count; id++)
        mark(nodes, (node_id)id, keep_futures);
    for (const struct gc_roots *array = held; array; array = array->next)
        for (size_t i = 0; i < array->count; i++)
            mark(nodes, array->ids[i], keep_futures);
    compact(&nodes->leaves, sizeof(struct leaf), LEAF_FLAG);
    compact(&nodes->inner, sizeof(struct node), 0);
    for (node_id id = 1; id < nodes->inner.count; id++)
        renumber(nodes, node_at(nodes, id));
    for (const struct gc_roots *array = held; array; array = array->next)
        for (size_t i = 0; i < array->count; i++)
            array->ids[i] = *new_id_of(nodes, array->ids[i]);
    clear_index(nodes);
    for (node_id id = 1; id < nodes->leaves.count; id++)
        insert(&nodes->leaves, (struct slot){id | LEAF_FLAG, leaf_hash(leaf_at(nodes, id))});
    for (node_id id = 1; id < nodes->inner.count; id++)
        insert(&nodes->inner, (struct slot){id, quad_hash(node_at(nodes, id)->quad)});
}
