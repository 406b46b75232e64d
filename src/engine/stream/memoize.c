#include "engine/stream/memoize.h"

static struct quad proxy_quad(enum proxy_kind kind, node_id first, node_id second)
{
    return (struct quad){{
        [NW] = first,
        [NE] = kind == PROXY_REMAINDER ? second : first,
        [SW] = kind == PROXY_STEP      ? second
               : kind == PROXY_SUMMARY ? EMPTY_NODE
                                       : first,
        [SE] = second,
    }};
}

NOT_INLINED enum status pack_pairs(struct hash_worker *worker, enum proxy_kind kind, node_id *first,
                                   const node_id *second, size_t count)
{
    if (count == 0)
        return STATUS_OK;
    TRY(make_room(worker, count));
    struct quad quads[MAX_PAIRS];
    for (size_t i = 0; i < count; i++)
        quads[i] = proxy_quad(kind, first[i], second[i]);
    worker_intern_quads(worker, quads, count, first);
    return STATUS_OK;
}

void unpack_pairs(const struct nodes *nodes, node_id *first, node_id *second, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct quad quad = node_at(nodes, first[i])->quad;
        first[i] = quad.at[NW];
        second[i] = quad.at[SE];
    }
}

struct application {
    const struct memoized *function;
    node_id *ids; /* proxies, which become values */
};

static enum status run_batch(struct hash_worker *worker, struct worklist *list)
{
    const struct application *application = list->context;
    const struct memoized *function = application->function;
    const size_t max_count = min_size(PAIR_BATCH, 1 + worker->nodes->inner.capacity / 1024);
    node_id batch[PAIR_BATCH], first[PAIR_BATCH], second[PAIR_BATCH], *unknown[PAIR_BATCH];
    uint8_t place[PAIR_BATCH];
    size_t count = 0, unknown_count = 0;
    while (list->next < list->end && unknown_count < max_count) {
        node_id *id = &application->ids[list->next++];
        const struct node *node = node_at(worker->nodes, *id);
        if (*id == EMPTY_NODE || node->result_tag == function->tag) {
            *id = node->result;
            continue;
        }
        size_t i = 0;
        for (batch[count] = *id; batch[i] != *id;)
            i++;
        count += i == count;
        place[unknown_count] = (uint8_t)i;
        unknown[unknown_count++] = id;
    }
    if (count == 0)
        return STATUS_OK;
    memcpy(first, batch, count * sizeof *batch);
    unpack_pairs(worker->nodes, first, second, count);
    const struct gc_roots *outer = worker->roots;
    worker->roots = &(struct gc_roots){
        batch, count, &(struct gc_roots){first, count, &(struct gc_roots){second, count, outer}}};
    const enum status status = function->compute(worker, function, first, second, count);
    worker->roots = outer;
    TRY(status);
    for (size_t i = 0; i < count; i++) {
        node_at(worker->nodes, batch[i])->result = first[i];
        node_at(worker->nodes, batch[i])->result_tag = function->tag;
    }
    for (size_t i = 0; i < unknown_count; i++)
        *unknown[i] = first[place[i]];
    return count_results(worker, count);
}

enum status apply_memoized(struct hash_worker *worker, const struct memoized *function,
                           node_id *first, const node_id *second, size_t count)
{
    TRY(pack_pairs(worker, function->kind, first, second, count));
    return run_worklist(worker,
                        &(struct worklist){run_batch, &(struct application){function, first},
                                           function->level, 0, count});
}
