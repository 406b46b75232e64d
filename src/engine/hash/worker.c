#include "engine/hash/worker.h"

#include "engine/hash/team.h"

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
        .watches = true,
    };
}

enum status worker_grow_or_collect(struct hash_worker *worker, size_t count)
{
    return worker->member ? team_make_room(worker)
                          : grow_or_collect(worker->tree, count, worker->roots, worker->collector,
                                            worker->err);
}

/* A paused step starts again from the top, and relies on memoized results to catch up. After a
 * garbage collection too many of them are gone, so then only the watch may interrupt the step. */
bool step_should_pause(const struct hash_worker *worker)
{
    return context_should_pause(worker->ctx) &&
           (worker->ctx->stopped || worker->collector->collections == 0);
}

enum status count_results(struct hash_worker *worker, size_t count)
{
    worker->results += count;
    worker->unchecked_results += count;
    if (worker->unchecked_results < RESULTS_PER_PAUSE_CHECK)
        return STATUS_OK;
    worker->unchecked_results = 0;
    if (worker->watches && step_should_pause(worker))
        return STATUS_STOPPED;
    if (worker->member)
        return team_status(worker);
    return worker->wants_team && worker->results >= RESULTS_ALONE ? STATUS_STOPPED : STATUS_OK;
}

enum status run_worklist(struct hash_worker *worker, struct worklist *list)
{
    if (worker->member)
        return team_run_worklist(worker, list);
    while (list->next < list->end)
        TRY(list->run_batch(worker, list));
    return STATUS_OK;
}

/* As many workers as there are threads, or fewer if the node store is too small for their reserve.
 */
static size_t choose_team_size(const struct hash_worker *worker)
{
    const size_t threads = pool_threads(worker->ctx->pool), room = 2 * (size_t)ROOM_PER_WORKER;
    struct nodes *nodes = worker->nodes;
    struct error ignored;
    if (nodes_reserve(nodes, threads * room, &ignored) == STATUS_OK)
        return threads;
    return min_size(threads, min_size(nodes->leaves.capacity, nodes->inner.capacity) / room / 4);
}

/* A team needs more memory than one worker, so if that runs short, one tries again alone. */
static enum status resume_in_team(struct hash_worker *worker, worker_task_fn *task, void *context)
{
    const size_t size = choose_team_size(worker);
    if (size > 1) {
        const enum status status = team_run(worker, size, task, context);
        if (status != STATUS_LIMIT || !worker->err->over_budget)
            return status;
    }
    return task(worker, context);
}

enum status run_with_workers(struct hash_worker *worker, worker_task_fn *task, void *context)
{
    const bool has_threads = pool_threads(worker->ctx->pool) > 1;
    worker->wants_team = has_threads;
    enum status status = task(worker, context);
    worker->wants_team = false;
    if (status == STATUS_STOPPED && has_threads && !step_should_pause(worker))
        status = resume_in_team(worker, task, context);
    worker->tree->tally.results += worker->results;
    worker->results = 0;
    return status;
}
