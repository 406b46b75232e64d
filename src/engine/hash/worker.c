#include "engine/hash/worker.h"

enum { RESULTS_PER_PAUSE_CHECK = 512 };

struct hash_worker worker_for_step(struct engine_context *ctx, int64_t generations,
                                   struct collector *collector, struct error *err)
{
    struct tree *tree = tree_of(ctx->pattern->cells);
    return (struct hash_worker){
        .ctx = ctx,
        .tree = tree,
        .nodes = &tree->nodes,
        .collector = collector,
        .generations = generations,
        .parity = ctx->circuits.alternate ? context_parity(ctx) : 0,
        .leaf_level = tree_has_states(tree) ? STATE_LEAF_LEVEL : LEAF_LEVEL,
        .err = err,
    };
}

/* A paused step starts again from the top, and relies on memoized results to catch up. After a
 * garbage collection too many of them are gone, so then only the watch may interrupt the step. */
enum status count_results(struct hash_worker *worker, size_t count)
{
    worker->unchecked_results += count;
    if (worker->unchecked_results < RESULTS_PER_PAUSE_CHECK)
        return STATUS_OK;
    worker->unchecked_results = 0;
    return context_should_pause(worker->ctx) &&
                   (worker->ctx->stopped || worker->collector->collections == 0)
               ? STATUS_STOPPED
               : STATUS_OK;
}

enum status run_worklist(struct hash_worker *worker, struct worklist *list)
{
    while (list->next < list->end)
        TRY(list->run_batch(worker, list));
    return STATUS_OK;
}

enum status run_with_workers(struct hash_worker *worker, worker_task_fn *task, void *context)
{
    return task(worker, context);
}
