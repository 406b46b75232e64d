/* Garbage collection is mark and compact. The index must be rebuilt afterwards anyway, so its
 * memory holds the marks and the new ids meanwhile. Thus a collection allocates nothing. */
#include "pattern/tree/collect.h"

static node_id *new_id_of(const struct nodes *nodes, node_id id)
{
    const struct intern_table *table = id & LEAF_FLAG ? &nodes->leaves : &nodes->inner;
    return &table->slots[id & ~LEAF_FLAG].id;
}

static void clear_index(struct nodes *nodes)
{
    memset(nodes->leaves.slots, 0, nodes->leaves.slot_count * sizeof(struct slot));
    memset(nodes->inner.slots, 0, nodes->inner.slot_count * sizeof(struct slot));
}

static void mark(struct nodes *nodes, node_id id, bool keep_results)
{
    if (id == EMPTY_NODE || *new_id_of(nodes, id))
        return;
    *new_id_of(nodes, id) = id;
    if (id & LEAF_FLAG)
        return;
    const struct node *node = node_at(nodes, id);
    for (int q = 0; q < QUADRANTS; q++)
        mark(nodes, node->quad.at[q], keep_results);
    if (keep_results)
        mark(nodes, node->cached.result, keep_results);
}

static void compact(struct intern_table *table, size_t item_size, node_id flag)
{
    char *items = table->items;
    size_t kept = 1;
    for (size_t i = 1; i < table->count; i++) {
        if (table->slots[i].id != EMPTY_NODE) {
            memmove(items + kept * item_size, items + i * item_size, item_size);
            table->slots[i].id = (node_id)kept++ | flag;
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
    const bool keep_results = keep <= KEEP_RESULTS;
    const size_t recent = keep == KEEP_RECENT_NODES ? nodes->inner.count / 3 : 0;
    clear_index(nodes);
    for (size_t id = nodes->inner.count - recent; id < nodes->inner.count; id++)
        if (!quad_is_empty(node_at(nodes, (node_id)id)->quad)) /* not a hole */
            mark(nodes, (node_id)id, keep_results);
    for (const struct gc_roots *array = roots; array; array = array->next)
        for (size_t i = 0; i < array->count; i++)
            mark(nodes, array->ids[i], keep_results);
    compact(&nodes->leaves, sizeof(struct leaf), LEAF_FLAG);
    compact(&nodes->inner, sizeof(struct node), 0);
    for (node_id id = 1; id < nodes->inner.count; id++)
        renumber(nodes, node_at(nodes, id));
    for (const struct gc_roots *array = roots; array; array = array->next)
        for (size_t i = 0; i < array->count; i++)
            array->ids[i] = *new_id_of(nodes, array->ids[i]);
    clear_index(nodes);
    for (node_id id = 1; id < nodes->leaves.count; id++)
        insert_slot(&nodes->leaves, (struct slot){id | LEAF_FLAG, leaf_hash(leaf_at(nodes, id))});
    for (node_id id = 1; id < nodes->inner.count; id++)
        insert_slot(&nodes->inner, (struct slot){id, quad_hash(node_at(nodes, id)->quad)});
}
