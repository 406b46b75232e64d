#include "engine/hash/collector.h"

#include "pattern/tree/tree_private.h"

enum {
    /* Garbage collection keeps less and less until the request fits and ENOUGH_PERCENT_FREE of the
     * node store is free. The step fails if it cannot free MIN_PERCENT_FREE. */
    ENOUGH_PERCENT_FREE = 15,
    MIN_PERCENT_FREE = 5,
};

static size_t free_share(const struct intern_table *table, size_t whole)
{
    return (table->capacity - table->count) * whole / table->capacity;
}

static size_t percent_free(const struct nodes *nodes)
{
    return min_size(free_share(&nodes->leaves, 100), free_share(&nodes->inner, 100));
}

enum status grow_or_collect(struct tree *tree, size_t count, const struct gc_roots *roots,
                            struct collector *collector, struct error *err)
{
    struct nodes *nodes = &tree->nodes;
    const enum status status = nodes_reserve(nodes, count, err);
    if (status == STATUS_OK || !err->over_budget)
        return status;
    if (++collector->collections > MAX_COLLECTIONS && !collector->is_shortest_step)
        return status;
    memo_clear(&tree->measures);
    for (enum keep keep = KEEP_USEFUL_NODES; keep <= KEEP_NO_MORE; keep++) {
        nodes_collect(nodes, &(struct gc_roots){&tree->root.node, 1, roots}, keep);
        if (percent_free(nodes) >= ENOUGH_PERCENT_FREE && nodes_have_room(nodes, count))
            break;
    }
    return percent_free(nodes) >= MIN_PERCENT_FREE && nodes_have_room(nodes, count) ? STATUS_OK
                                                                                    : status;
}
