#include "pattern/tree/nodes.h"

enum { MIN_GROWTH = 256, SLOTS_PER_ITEM = 2, LIKELY_SLOTS = 3, READING_BYTES_PER_SQUARE = 64 };

/* An index is rebuilt in sections, which threads can take. The order of slots is nearly that of
 * their hashes, so each section of the old index fills the same section of the new one. */
enum { SLOTS_PER_SECTION = 1 << 17, MAX_SECTIONS = 256 };

struct rebuild {
    struct intern_table old, *table;
    size_t sections;
    size_t strays[MAX_SECTIONS]; /* entries for other sections, left at the start of the old one */
};

static struct slot *section_start(const struct intern_table *table, size_t section, size_t sections)
{
    return table->slots + table->slot_count * section / sections;
}

static void rebuild_section(void *context, size_t section)
{
    struct rebuild *rebuild = context;
    const struct intern_table table = *rebuild->table;
    struct slot *old = section_start(&rebuild->old, section, rebuild->sections);
    const struct slot *old_end = section_start(&rebuild->old, section + 1, rebuild->sections);
    const struct slot *start = section_start(&table, section, rebuild->sections);
    const struct slot *end = section_start(&table, section + 1, rebuild->sections);
    /* A branch on whether a slot is in use would often be mispredicted, so first gather the used
     * slots without branching. */
    size_t taken = 0, strays = 0;
    for (const struct slot *it = old; it < old_end; it++) {
        const struct slot entry = old[taken] = *it;
        taken += entry.id != EMPTY_NODE;
    }
    for (size_t i = 0; i < taken; i++) {
        struct slot *slot = first_slot(&table, old[i].hash);
        while (slot >= start && slot < end && slot->id != EMPTY_NODE)
            slot++;
        *(slot >= start && slot < end ? slot : &old[strays++]) = old[i];
    }
    rebuild->strays[section] = strays;
}

void nodes_reindex(const struct nodes *nodes, struct intern_table *table)
{
    enum { AT_ONCE = 64 }; /* entries whose cache misses overlap */
    memset(table->slots, 0, table->slot_count * sizeof(struct slot));
    for (node_id id = 1; id < table->count;) {
        struct slot entries[AT_ONCE];
        size_t count = 0;
        for (; id < table->count && count < AT_ONCE; id++) {
            if (table == &nodes->leaves && !leaf_is_empty(leaf_at(nodes, id)))
                entries[count++] = (struct slot){id | LEAF_FLAG, leaf_hash(leaf_at(nodes, id))};
            else if (table == &nodes->inner && !quad_is_empty(node_at(nodes, id)->quad))
                entries[count++] = (struct slot){id, quad_hash(node_at(nodes, id)->quad)};
        }
        for (size_t i = 0; i < count; i++)
            __builtin_prefetch(first_slot(table, entries[i].hash));
        for (size_t i = 0; i < count; i++)
            insert_slot(table, entries[i]);
    }
}

/* Slower than resize_index, but it needs no room for two indexes at once. */
static enum status resize_index_in_place(struct intern_table *table, size_t slot_count,
                                         const struct nodes *nodes, struct error *err)
{
    struct slot *slots =
        budget_enlarge(nodes->budget, table->slots, slot_count + LIKELY_SLOTS, sizeof *slots, err);
    if (!slots)
        return STATUS_LIMIT;
    table->slots = slots;
    table->slot_count = slot_count;
    nodes_reindex(nodes, table);
    return STATUS_OK;
}

static enum status resize_index(struct intern_table *table, size_t slot_count,
                                const struct nodes *nodes, struct error *err)
{
    if (budget_left(nodes->budget) / 2 < slot_count * sizeof(struct slot))
        return resize_index_in_place(table, slot_count, nodes, err);
    struct slot *slots = budget_alloc(nodes->budget, slot_count + LIKELY_SLOTS, sizeof *slots, err);
    if (!slots)
        return STATUS_LIMIT;
    const size_t sections =
        min_size((table->slot_count + SLOTS_PER_SECTION - 1) / SLOTS_PER_SECTION, MAX_SECTIONS);
    struct rebuild rebuild = {.old = *table, .table = table, .sections = sections};
    table->slots = slots;
    table->slot_count = slot_count;
    pool_run(nodes->pool, sections, rebuild_section, &rebuild);
    for (size_t section = 0; section < sections; section++)
        for (size_t i = 0; i < rebuild.strays[section]; i++)
            insert_slot(table, section_start(&rebuild.old, section, sections)[i]);
    budget_free(rebuild.old.slots);
    return STATUS_OK;
}

/* Doubles the capacity if the budget allows. Otherwise it takes most of what is left, and leaves
 * the rest for the other table and for reading the cells. Reading needs memory for each square of
 * the pattern. Until a collection has counted those, they are taken to be a quarter of all. */
static size_t next_capacity(const struct intern_table *table, size_t count, size_t item_size,
                            const struct nodes *nodes)
{
    const size_t overhead = SLOTS_PER_ITEM * sizeof(struct slot) + sizeof *nodes->idle;
    const size_t left = budget_left(nodes->budget);
    const size_t to_read =
        min_size(table->capacity / 4, nodes->survivors > 0 ? nodes->rooted : SIZE_MAX);
    const size_t reserved =
        min_size(nodes->budget->limit / 8, left / 2) + to_read * READING_BYTES_PER_SQUARE;
    const size_t affordable = left > reserved ? (left - reserved) / (item_size + overhead) : 0;
    return table->capacity + min_size(max_size(table->capacity, MIN_GROWTH + count), affordable);
}

static enum status grow_table(struct intern_table *table, size_t count, size_t item_size,
                              struct nodes *nodes, struct error *err)
{
    struct budget *budget = nodes->budget;
    if (table->count + count <= table->capacity)
        return STATUS_OK;
    const size_t capacity = min_size(next_capacity(table, count, item_size, nodes), LEAF_FLAG - 1);
    /* Growing rebuilds the index, so fail rather than grow by less than a sixteenth. */
    if (capacity < table->count + count + table->capacity / 16)
        return fail_over_budget(budget, err);
    void *items = budget_enlarge(budget, table->items, capacity, item_size, err);
    if (!items)
        return STATUS_LIMIT;
    table->items = items;
    if (table == &nodes->inner) {
        uint8_t *idle = budget_enlarge(budget, nodes->idle, capacity, sizeof *idle, err);
        if (!idle)
            return STATUS_LIMIT;
        nodes->idle = idle;
    }
    TRY(resize_index(table, SLOTS_PER_ITEM * capacity, nodes, err));
    table->capacity = capacity;
    return STATUS_OK;
}

enum status nodes_grow(struct nodes *nodes, size_t count, struct error *err)
{
    TRY(grow_table(&nodes->leaves, count, sizeof(struct leaf), nodes, err));
    return grow_table(&nodes->inner, count, sizeof(struct node), nodes, err);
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
    budget_free(nodes->idle);
}

static void return_range(struct intern_table *table, struct id_range *range, size_t item_size)
{
    memset((char *)table->items + range->next * item_size, 0,
           (range->end - range->next) * item_size);
    *range = (struct id_range){0};
}

void nodes_return_ids(struct nodes *nodes, struct spare_ids *spare)
{
    return_range(&nodes->leaves, &spare->leaves, sizeof(struct leaf));
    return_range(&nodes->inner, &spare->inner, sizeof(struct node));
}

static inline struct slot load_slot(const struct slot *slot)
{
    struct slot entry;
    __atomic_load(slot, &entry, __ATOMIC_ACQUIRE);
    return entry;
}

/* Interns an item beside other threads. Its first `key_size` bytes identify it. */
static inline node_id intern_shared(struct intern_table *table, struct id_range *range,
                                    node_id flag, const void *item, size_t item_size,
                                    size_t key_size, uint32_t hash)
{
    char *items = table->items;
    for (struct slot *slot = first_slot(table, hash);; slot = next_slot(table, slot)) {
        struct slot entry = load_slot(slot);
        if (entry.id == EMPTY_NODE) {
            if (range->next == range->end) {
                range->next = __atomic_fetch_add(&table->count, ID_RANGE, __ATOMIC_RELAXED);
                range->end = range->next + ID_RANGE;
            }
            memcpy(items + range->next * item_size, item, item_size);
            struct slot added = {(node_id)range->next | flag, hash};
            if (__atomic_compare_exchange(slot, &entry, &added, false, __ATOMIC_ACQ_REL,
                                          __ATOMIC_ACQUIRE)) {
                range->next++;
                return added.id;
            }
        }
        if (entry.hash == hash &&
            memcmp(items + (entry.id & ~flag) * item_size, item, key_size) == 0)
            return entry.id;
    }
}

/* Interning in bulk. A look-up spends nearly all its time on two cache misses, first in the index
 * and then in the array. So these functions prefetch the slots of the whole batch, then the items,
 * and only then compare anything. */

/* Most look-ups end within the first LIKELY_SLOTS slots, which may span two cache lines. */
static inline void prefetch_slots(const struct intern_table *table, uint32_t hash)
{
    __builtin_prefetch(first_slot(table, hash));
    __builtin_prefetch(first_slot(table, hash) + LIKELY_SLOTS - 1);
}

/* Guesses the id without branching, and is right for most squares that exist. XOR clears the upper
 * half of `number` only for a slot with this hash, so the minimum is the id in such a slot. If
 * there is none, the result is EMPTY_NODE. */
static inline node_id likely_id(const struct intern_table *table, uint32_t hash)
{
    const struct slot *slot = first_slot(table, hash);
    uint64_t least = UINT64_C(1) << 32;
#pragma GCC unroll 3
    for (int i = 0; i < LIKELY_SLOTS; i++) {
        const struct slot entry = load_slot(&slot[i]);
        const uint64_t number = (entry.id | (uint64_t)entry.hash << 32) ^ (uint64_t)hash << 32;
        least = number < least ? number : least;
    }
    return (node_id)least;
}

/* Guesses each id with likely_id, and makes a full look-up only where the guess was wrong. */
void intern_quads(struct nodes *nodes, struct spare_ids *spare, const struct quad *quads,
                  size_t count, node_id *restrict ids)
{
    const struct intern_table table = {.items = nodes->inner.items,
                                       .slots = nodes->inner.slots,
                                       .slot_count = nodes->inner.slot_count};
    const struct node *all = table.items;
    uint32_t hashes[MAX_INTERN_BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = quad_hash(quads[i]);
        prefetch_slots(&table, hashes[i]);
    }
    for (size_t i = 0; i < count; i++) {
        ids[i] = likely_id(&table, hashes[i]);
        prefetch_node(&all[ids[i]]);
    }
    for (size_t first = 0; first < count; first += MASK_BITS) {
        uint64_t wrong = 0;
        for (size_t i = min_size(first + MASK_BITS, count); i-- > first;)
            wrong = 2 * wrong + !quad_equal(all[ids[i]].quad, quads[i]);
        for (; wrong != 0; wrong &= wrong - 1) {
            const size_t i = first + (size_t)__builtin_ctzll(wrong);
            ids[i] = spare && !quad_is_empty(quads[i])
                         ? intern_shared(&nodes->inner, &spare->inner, 0,
                                         &(struct node){.quad = quads[i]}, sizeof(struct node),
                                         sizeof *quads, hashes[i])
                         : intern_hashed_quad(nodes, quads[i], hashes[i]);
        }
    }
}

void intern_leaves(struct nodes *nodes, struct spare_ids *spare, const struct leaf *leaves,
                   size_t count, node_id *ids)
{
    uint32_t hashes[MAX_INTERN_BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = leaf_hash(&leaves[i]);
        prefetch_slots(&nodes->leaves, hashes[i]);
    }
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(leaf_at(nodes, likely_id(&nodes->leaves, hashes[i])));
    for (size_t i = 0; i < count; i++)
        ids[i] = spare && !leaf_is_empty(&leaves[i])
                     ? intern_shared(&nodes->leaves, &spare->leaves, LEAF_FLAG, &leaves[i],
                                     sizeof *leaves, sizeof *leaves, hashes[i])
                     : intern_hashed_leaf(nodes, &leaves[i], hashes[i]);
}
