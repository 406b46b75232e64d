/* Garbage collection is mark and compact. The index must be rebuilt afterwards anyway, so its
 * memory holds the marks and the new ids meanwhile. Thus a collection allocates nothing. */
#include "pattern/tree/collect.h"

enum {
    MARK_BATCH = 32,
    MAX_IDLE = 8, /* a node that was reused is kept for this many collections without a use */
    /* The shares of the store for such nodes, and for the newest ones on top of that. */
    REUSED_PERCENT = 60,
    NEWEST_PERCENT = 45,
    MAX_TABLE_PERCENT = 75, /* of the leaves, and of the inner nodes */
};

/* The marks of 32 consecutive ids. They are this small so that they stay in the cache. */
struct marks {
    uint32_t bits;
    uint32_t first_new_id; /* that of the first marked one */
};

enum { MARKS_PER_WORD = 32 };

static struct marks *marks_of(const struct nodes *nodes, node_id id)
{
    const struct intern_table *table = id & LEAF_FLAG ? &nodes->leaves : &nodes->inner;
    return (struct marks *)table->slots + (id & ~LEAF_FLAG) / MARKS_PER_WORD;
}

static uint32_t bit_of(node_id id)
{
    return UINT32_C(1) << id % MARKS_PER_WORD;
}

static bool is_marked(const struct nodes *nodes, node_id id)
{
    return marks_of(nodes, id)->bits & bit_of(id);
}

/* The built-in is a library call unless the whole program requires a CPU with the instruction. */
static inline uint32_t count_bits(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}

static inline node_id new_id_of(const struct nodes *nodes, node_id id)
{
    const struct marks *marks = marks_of(nodes, id);
    return marks->first_new_id + count_bits(marks->bits & (bit_of(id) - 1));
}

/* Leaves only the empty square marked, which thus keeps its id. */
static void clear_marks(const struct intern_table *table)
{
    struct marks *marks = (struct marks *)table->slots;
    memset(marks, 0, (table->count / MARKS_PER_WORD + 1) * sizeof *marks);
    marks->bits = bit_of(EMPTY_NODE);
}

struct marker {
    struct nodes *nodes;
    bool keeps_results;
    size_t leaves, inner; /* how many are marked */
};

/* Marks up to MARK_BATCH squares. Lists the inner nodes among them that had no mark, and returns
 * their number. */
static size_t set_marks(struct marker *marker, const node_id *ids, size_t count, node_id *fresh)
{
    const struct nodes nodes = *marker->nodes;
    uint64_t unmarked = 0;
    for (size_t i = count; i-- > 0;)
        unmarked = 2 * unmarked + !is_marked(&nodes, ids[i]);
    size_t fresh_count = 0;
    for (; unmarked != 0; unmarked &= unmarked - 1) {
        const node_id id = ids[__builtin_ctzll(unmarked)];
        const bool is_new = !is_marked(&nodes, id), is_leaf = id & LEAF_FLAG;
        marks_of(&nodes, id)->bits |= bit_of(id);
        marker->leaves += is_new & is_leaf;
        prefetch_node(node_at(&nodes, is_leaf ? EMPTY_NODE : id));
        fresh[fresh_count] = id;
        fresh_count += is_new & !is_leaf;
    }
    marker->inner += fresh_count;
    return fresh_count;
}

/* Marks squares and all that they lead to. It takes a batch at a time, so that cache misses
 * overlap. */
static void mark(struct marker *marker, const node_id *ids, size_t count)
{
    for (size_t i = 0; i < count;) {
        node_id fresh[2 * MARK_BATCH], next[COUNT_OF(fresh) * (QUADRANTS + 1)], *end = next;
        size_t fresh_count = 0;
        for (; i < count && fresh_count < MARK_BATCH; i += MARK_BATCH)
            fresh_count +=
                set_marks(marker, &ids[i], min_size(count - i, MARK_BATCH), &fresh[fresh_count]);
        for (size_t j = 0; j < fresh_count; j++) {
            const struct node *node = node_at(marker->nodes, fresh[j]);
            memcpy(end, node->quad.at, sizeof node->quad);
            end[QUADRANTS] = node->cached.result;
            end += QUADRANTS + marker->keeps_results;
        }
        mark(marker, next, (size_t)(end - next));
    }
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
    node_id id = (node_id)end - 1;
    while (id > EMPTY_NODE && marker->leaves + marker->inner < most &&
           marker->leaves < most_leaves && marker->inner < most_inner) {
        node_id batch[MARK_BATCH] = {0};
        size_t count = 0, with_results = 0;
        for (; id > EMPTY_NODE && count < MARK_BATCH; id--) {
            batch[count] = id;
            count += nodes->idle[id] == idle;
        }
        for (size_t i = 0; i < count; i++) {
            batch[with_results] = batch[i];
            with_results += node_at(nodes, batch[i])->cached.tag != 0;
        }
        mark(marker, batch, with_results);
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
        nodes->idle[kept] = (uint8_t)min_size(nodes->idle[id] + 1U, UINT8_MAX);
        kept += is_marked(nodes, id);
    }
    nodes->survivors = kept;
}

static inline void compact(struct intern_table *table, size_t item_size, node_id flag)
{
    char *items = table->items;
    struct marks *marks = (struct marks *)table->slots;
    size_t kept = 0;
    for (size_t first = 0; first < table->count; first += MARKS_PER_WORD, marks++) {
        marks->first_new_id = (node_id)kept | flag;
        for (uint32_t bits = marks->bits; bits != 0; bits &= bits - 1)
            memmove(items + kept++ * item_size,
                    items + (first + (size_t)__builtin_ctz(bits)) * item_size, item_size);
    }
    table->count = kept;
}

static void renumber(const struct nodes *nodes, struct node *node)
{
    for (int q = 0; q < QUADRANTS; q++)
        node->quad.at[q] = new_id_of(nodes, node->quad.at[q]);
    if (is_marked(nodes, node->cached.result))
        node->cached.result = new_id_of(nodes, node->cached.result);
    else
        node->cached = (struct cached_result){0};
}

void nodes_collect(struct nodes *nodes, const struct gc_roots *roots, enum keep keep)
{
    struct marker marker = {.nodes = nodes, .keeps_results = keep <= KEEP_RESULTS};
    clear_marks(&nodes->leaves);
    clear_marks(&nodes->inner);
    for (const struct gc_roots *array = roots; array; array = array->next)
        mark(&marker, array->ids, array->count);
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
            array->ids[i] = new_id_of(nodes, array->ids[i]);
    nodes_reindex(nodes, &nodes->leaves);
    nodes_reindex(nodes, &nodes->inner);
}
