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

static enum status compute_batch(struct hash_worker *worker, const struct request *request,
                                 const node_id *batch, size_t count, node_id *values)
{
    const struct memoized *function = request->context;
    node_id second[PAIR_BATCH];
    memcpy(values, batch, count * sizeof *batch);
    unpack_pairs(worker->nodes, values, second, count);
    const struct gc_roots *outer = worker->roots;
    worker->roots = &(struct gc_roots){values, count, &(struct gc_roots){second, count, outer}};
    const enum status status = function->compute(worker, function, values, second, count);
    worker->roots = outer;
    return status;
}

enum status apply_memoized(struct hash_worker *worker, const struct memoized *function,
                           node_id *first, const node_id *second, size_t count)
{
    TRY(pack_pairs(worker, function->kind, first, second, count));
    const struct request request = {compute_batch,         PAIR_BATCH,    function->level,
                                    function->generations, function->tag, function};
    return replace_by_results(worker, first, count, &request);
}
