/* A node that is in a batch is pending: its tag gives its place there, so that the batch takes it
 * only once. Another worker that meets a pending node leaves it until last. If it is still pending
 * then, the worker computes it too, since waiting could take as long as the whole step. Both get
 * the same result, so it does not matter whose store comes last, and no claim has to be exclusive.
 */
#include "engine/hash/batches.h"

enum {
    PENDING = 0xFF, /* the low byte of a pending node's tag; the rest is its place */
    PLACE_SHIFT = 8,
    FOUND = UINT16_MAX,
    /* The nodes of a batch cannot be collected, so they must be a small share of all nodes. */
    NODES_PER_BATCH_NODE = 256,
};

struct search {
    const struct request *request;
    node_id *ids;
    bool skips_pending;
    /* The items of the worklist: indices into `ids`, which become FOUND. */
    uint16_t unknown[PARTS * BATCH];
};

struct batch {
    size_t count, item_count;
    node_id nodes[BATCH];
    struct {
        uint16_t index, place; /* in search.ids, and in `nodes` */
    } items[2 * BATCH];
};

/* Takes items from the list. Earlier batches may have found some of their results. */
static void fill_batch(const struct hash_worker *worker, struct worklist *list, struct batch *batch)
{
    struct search *search = list->context;
    const uint32_t tag = search->request->tag;
    const size_t share = worker->nodes->inner.capacity / NODES_PER_BATCH_NODE;
    const size_t max_count = min_size(search->request->batch_size,
                                      1 + (worker->member ? share / worker->team_size : share));
    size_t count = 0, item_count = 0, next = list->next;
    batch->nodes[0] = EMPTY_NODE;
    for (; next < list->end && count < max_count && item_count < COUNT_OF(batch->items); next++) {
        const uint16_t index = search->unknown[next];
        const node_id id = search->ids[index];
        struct node *node = node_at(worker->nodes, id);
        const struct cached_result cached = load_result(node);
        if (cached.tag == tag) {
            search->ids[index] = cached.result;
            search->unknown[next] = FOUND;
            continue;
        }
        /* Repeats are unpredictable, so this does not branch on them. */
        const size_t claimed = cached.tag >> PLACE_SHIFT;
        const bool is_repeat = batch->nodes[claimed & -(size_t)(claimed < count)] == id;
        if (search->skips_pending & !is_repeat & ((cached.tag & PENDING) == PENDING))
            continue;
        const uint16_t place = (uint16_t)(is_repeat ? claimed & -(size_t)(claimed < count) : count);
        batch->nodes[place] = id;
        count += !is_repeat;
        store_result(node,
                     (struct cached_result){EMPTY_NODE, (uint32_t)place << PLACE_SHIFT | PENDING});
        batch->items[item_count].index = index;
        batch->items[item_count++].place = place;
        search->unknown[next] = FOUND;
    }
    list->next = next;
    batch->count = count;
    batch->item_count = item_count;
}

static enum status run_batch(struct hash_worker *worker, struct worklist *list)
{
    struct search *search = list->context;
    const struct request *request = search->request;
    struct batch batch;
    fill_batch(worker, list, &batch);
    if (batch.count == 0)
        return STATUS_OK;
    node_id results[BATCH];
    const struct gc_roots roots = {batch.nodes, batch.count, worker->roots};
    worker->roots = &roots;
    const enum status status = request->compute(worker, request, batch.nodes, batch.count, results);
    worker->roots = roots.next;
    for (size_t i = 0; i < batch.count; i++)
        store_result(node_at(worker->nodes, batch.nodes[i]),
                     status == STATUS_OK ? (struct cached_result){results[i], request->tag}
                                         : (struct cached_result){0});
    TRY(status);
    for (size_t i = 0; i < batch.item_count; i++)
        search->ids[batch.items[i].index] = results[batch.items[i].place];
    return count_results(worker, batch.count);
}

/* Replaces the nodes that have memoized results, lists the others, and returns their number. Hits
 * and misses are unpredictable, so the loop does not branch on them. */
static size_t look_up_results(const struct nodes *nodes, struct search *search, size_t count)
{
    const struct node *all = node_at(nodes, EMPTY_NODE);
    const uint32_t tag = search->request->tag;
    node_id *ids = search->ids;
    size_t unknown_count = 0;
    for (size_t first = 0; first < count; first += MASK_BITS) {
        uint64_t unknown = 0;
        for (size_t i = min_size(first + MASK_BITS, count); i-- > first;) {
            const node_id id = ids[i];
            const struct cached_result cached = load_result(&all[id]);
            const bool is_known = cached.tag == tag;
            ids[i] = is_known ? cached.result : id;
            unknown = 2 * unknown + (!is_known & (id != EMPTY_NODE));
        }
        for (; unknown != 0; unknown &= unknown - 1)
            search->unknown[unknown_count++] = (uint16_t)(first + (size_t)__builtin_ctzll(unknown));
    }
    return unknown_count;
}

enum status replace_by_results(struct hash_worker *worker, node_id *ids, size_t count,
                               const struct request *request)
{
    struct search search;
    search.request = request;
    search.ids = ids;
    search.skips_pending = worker->member != NULL;
    note_uses(worker->nodes, ids, count);
    const size_t unknown_count = look_up_results(worker->nodes, &search, count);
    if (unknown_count == 0)
        return STATUS_OK;
    struct worklist list = {run_batch, &search, request->level, 0, unknown_count};
    TRY(run_worklist(worker, &list));
    if (!search.skips_pending)
        return STATUS_OK;
    search.skips_pending = false;
    list.next = list.end = 0;
    for (size_t i = 0; i < unknown_count; i++) {
        search.unknown[list.end] = search.unknown[i];
        list.end += search.unknown[i] != FOUND;
    }
    return list.end > 0 ? run_worklist(worker, &list) : STATUS_OK;
}
