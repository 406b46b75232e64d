/* Garbage collection is mark and compact. The index must be rebuilt afterwards anyway, so its
 * memory holds the marks and the new ids meanwhile. Thus a collection allocates nothing. */
#include "pattern/tree/collect.h"

enum {
    MAX_IDLE = 8, /* a node that was reused is kept for this many collections without a use */
    /* The shares of the store for such nodes, and for the newest ones on top of that. */
    REUSED_PERCENT = 65,
    NEWEST_PERCENT = 30,
    MAX_TABLE_PERCENT = 78, /* of the leaves, and of the inner nodes */
};

static node_id *new_id_of(const struct nodes *nodes, node_id id)
{
    const struct intern_table *table = id & LEAF_FLAG ? &nodes->leaves : &nodes->inner;
    return (node_id *)table->slots + (id & ~LEAF_FLAG);
}

static void clear_marks(struct nodes *nodes)
{
    memset(nodes->leaves.slots, 0, nodes->leaves.count * sizeof(node_id));
    memset(nodes->inner.slots, 0, nodes->inner.count * sizeof(node_id));
}

struct marker {
    struct nodes *nodes;
    bool keeps_results;
    size_t leaves, inner; /* how many are marked */
};

static inline void prefetch_square(const struct nodes *nodes, node_id id)
{
    __builtin_prefetch(new_id_of(nodes, id));
    __builtin_prefetch(node_at(nodes, id & LEAF_FLAG ? EMPTY_NODE : id));
}

static void mark(struct marker *marker, node_id id)
{
    if (id == EMPTY_NODE || *new_id_of(marker->nodes, id))
        return;
    *new_id_of(marker->nodes, id) = id;
    if (id & LEAF_FLAG) {
        marker->leaves++;
        return;
    }
    marker->inner++;
    const struct node *node = node_at(marker->nodes, id);
    for (int q = 0; q < QUADRANTS; q++)
        prefetch_square(marker->nodes, node->quad.at[q]);
    prefetch_square(marker->nodes, node->cached.result);
    for (int q = 0; q < QUADRANTS; q++)
        mark(marker, node->quad.at[q]);
    if (marker->keeps_results)
        mark(marker, node->cached.result);
}

static size_t percent_marked(const struct marker *marker)
{
    return 100 * (marker->leaves + marker->inner) /
           (marker->nodes->leaves.capacity + marker->nodes->inner.capacity);
}

/* Marks the nodes below `end` that have results and have been idle for `idle` collections, newest
 * first, until `percent` of the store is marked. */
static void mark_idle(struct marker *marker, size_t end, unsigned idle, size_t percent)
{
    const struct nodes *nodes = marker->nodes;
    const size_t most = (nodes->leaves.capacity + nodes->inner.capacity) * percent / 100;
    const size_t most_leaves = nodes->leaves.capacity * MAX_TABLE_PERCENT / 100;
    const size_t most_inner = nodes->inner.capacity * MAX_TABLE_PERCENT / 100;
    for (node_id id = (node_id)end - 1; id > EMPTY_NODE; id--) {
        if (marker->leaves + marker->inner >= most || marker->leaves >= most_leaves ||
            marker->inner >= most_inner)
            return;
        if (nodes->idle[id] == idle && node_at(nodes, id)->cached.tag != 0)
            mark(marker, id);
    }
}

/* Nearly every node is asked for a few times just after it is made, and most never again. So only
 * a use after a collection shows that a node is worth keeping. The newest nodes get the chance to
 * show it, and lose their place at the next collection if they have not. */
static void mark_useful(struct marker *marker)
{
    const struct nodes *nodes = marker->nodes;
    for (unsigned idle = 0; idle < MAX_IDLE && nodes->survivors > 0; idle++)
        mark_idle(marker, nodes->survivors, idle, REUSED_PERCENT);
    mark_idle(marker, nodes->inner.count, MAX_IDLE, percent_marked(marker) + NEWEST_PERCENT);
}

static void age_survivors(struct nodes *nodes)
{
    size_t kept = 1;
    for (node_id id = 1; id < nodes->inner.count; id++) {
        nodes->idle[kept] = (uint8_t)min_size(nodes->idle[id] + 1u, UINT8_MAX);
        kept += *new_id_of(nodes, id) != EMPTY_NODE;
    }
    nodes->survivors = kept;
}

static inline void compact(struct intern_table *table, size_t item_size, node_id flag)
{
    char *items = table->items;
    node_id *new_ids = (node_id *)table->slots;
    size_t kept = 1;
    for (size_t i = 1; i < table->count; i++) {
        if (new_ids[i] != EMPTY_NODE) {
            memmove(items + kept * item_size, items + i * item_size, item_size);
            new_ids[i] = (node_id)kept++ | flag;
        }
    }
    table->count = kept;
}

static void renumber(const struct nodes *nodes, struct node *node)
{
    for (int q = 0; q < QUADRANTS; q++)
        node->quad.at[q] = *new_id_of(nodes, node->quad.at[q]);
    const node_id result = *new_id_of(nodes, node->cached.result);
    if (result == EMPTY_NODE && node->cached.result != EMPTY_NODE)
        node->cached.tag = 0;
    node->cached.result = result;
}

void nodes_collect(struct nodes *nodes, const struct gc_roots *roots, enum keep keep)
{
    struct marker marker = {.nodes = nodes, .keeps_results = keep <= KEEP_RESULTS};
    clear_marks(nodes);
    for (const struct gc_roots *array = roots; array; array = array->next)
        for (size_t i = 0; i < array->count; i++)
            mark(&marker, array->ids[i]);
    nodes->rooted = marker.leaves + marker.inner;
    memset(nodes->idle + nodes->survivors, MAX_IDLE, nodes->inner.count - nodes->survivors);
    if (keep == KEEP_USEFUL_NODES)
        mark_useful(&marker);
    age_survivors(nodes);
    compact(&nodes->leaves, sizeof(struct leaf), LEAF_FLAG);
    compact(&nodes->inner, sizeof(struct node), 0);
    for (node_id id = 1; id < nodes->inner.count; id++)
        renumber(nodes, node_at(nodes, id));
    for (const struct gc_roots *array = roots; array; array = array->next)
        for (size_t i = 0; i < array->count; i++)
            array->ids[i] = *new_id_of(nodes, array->ids[i]);
    nodes_reindex(nodes, &nodes->leaves);
    nodes_reindex(nodes, &nodes->inner);
}
