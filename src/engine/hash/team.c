/* HashLife on threads.
 *
 * Workers share the node store, which they read and add to without locks (see nodes.h). Work is
 * shared by fork and join. Before each batch a worker looks whether another is idle, and if so
 * gives it half of its outermost worklist that is worth the cost of waking a thread. So there is no
 * queue, and while all are busy nobody takes the lock. A worker that waits for its forks is idle
 * too, and helps with any list of no higher level. That limits the depth of its stack.
 *
 * Ids and arrays change only in grow_or_collect, so that is the one barrier. It needs no signal:
 * all workers test the same counts in make_room, and counts only rise until they have met. */
#include "engine/hash/team.h"

#include <pthread.h>
#include <stdalign.h>

#include "base/clock.h"

enum {
    /* A fork should be expected to compute this many results: some hundred microseconds. */
    MIN_FORK_RESULTS = 512,
    NOT_IDLE = 0, /* as a level, it is below that of any node */
    WATCH_NANOSECONDS = 2000000,
};

/* A worklist that is being run, on its worker's stack. */
struct active_list {
    struct worklist *list;
    struct member *owner;
    struct active_list *outer;
    bool has_forked;
    /* Under the lock: forks that are still running, and the results of the others. */
    size_t forks;
    uint64_t fork_results;
};

struct member {
    alignas(CACHE_LINE) struct hash_worker worker;
    struct team *team;
    struct active_list *innermost;
    struct spare_ids spare_ids;
    struct gc_roots last_roots; /* empty; at the barrier it links to the previous member's roots */
    /* By level, a moving average of the results computed for an item of a worklist. */
    float item_results[MAX_ROOT_LEVEL + 1];
    struct error err;
    /* The rest is under the lock. */
    pthread_cond_t wake;
    int idle_level;             /* the highest level of a fork that it would take, or NOT_IDLE */
    struct active_list *parent; /* of the fork that it was given and has yet to start, or NULL */
    struct worklist fork;
};

struct team {
    /* Written under the lock, and read without. */
    atomic_int idle_level; /* the highest of any member */
    _Atomic enum status status;

    alignas(CACHE_LINE) pthread_mutex_t lock;
    pthread_cond_t barrier;
    size_t size;
    size_t running; /* members that have work and are not at the barrier, even if not yet awake */
    uint64_t barriers_passed;
    double shared_since; /* when `running` last rose above 1 */
    bool is_done;
    const struct hash_worker *model;
    worker_task_fn *task;
    void *context;
    struct member members[];
};

/* The caller of the functions from here to wait_for holds the lock. */

/* The first failure is the step's. */
static void record_status(struct member *member, enum status status)
{
    struct team *team = member->team;
    if (status == STATUS_OK || team->status != STATUS_OK)
        return;
    *team->model->err = member->err;
    team->status = status;
}

static void start_running(struct team *team)
{
    if (++team->running == 2)
        team->shared_since = seconds_now();
}

static void stop_running(struct team *team)
{
    if (--team->running == 1)
        team->model->tree->tally.shared_seconds += seconds_now() - team->shared_since;
    if (team->running == 0)
        pthread_cond_signal(&team->barrier);
}

static void set_idle_level(struct member *member, int level)
{
    struct team *team = member->team;
    member->idle_level = level;
    for (size_t i = 0; i < team->size; i++)
        level = (int)max64(level, team->members[i].idle_level);
    atomic_store_explicit(&team->idle_level, level, memory_order_relaxed);
}

/* Only the calling thread may consult the watch, so that one sleeps for a limited time. */
static void sleep_until_woken(struct member *member)
{
    struct team *team = member->team;
    if (!member->worker.watches) {
        pthread_cond_wait(&member->wake, &team->lock);
        return;
    }
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const long second = 1000000000, nanoseconds = until.tv_nsec + WATCH_NANOSECONDS;
    until = (struct timespec){until.tv_sec + nanoseconds / second, nanoseconds % second};
    const double start = seconds_now();
    const bool timed_out = pthread_cond_timedwait(&member->wake, &team->lock, &until) != 0;
    count_as_worked(seconds_now() - start);
    if (timed_out && step_should_pause(&member->worker))
        record_status(member, STATUS_STOPPED);
}

static void run_fork(struct member *member)
{
    struct team *team = member->team;
    struct active_list *parent = member->parent;
    struct worklist list = member->fork;
    const uint64_t before = member->worker.results;
    member->parent = NULL;
    pthread_mutex_unlock(&team->lock);
    const enum status status = team_run_worklist(&member->worker, &list);
    pthread_mutex_lock(&team->lock);
    record_status(member, status);
    stop_running(team);
    parent->fork_results += member->worker.results - before;
    member->worker.results = before;
    if (--parent->forks == 0)
        pthread_cond_signal(&parent->owner->wake);
}

/* Takes forks until those of `active` are done, or if it is NULL, until the task is. */
static void wait_for(struct member *member, const struct active_list *active)
{
    while (member->parent || (active ? active->forks > 0 : !member->team->is_done)) {
        if (member->parent) {
            run_fork(member);
            continue;
        }
        set_idle_level(member, active ? active->list->level : MAX_ROOT_LEVEL);
        sleep_until_woken(member);
    }
    set_idle_level(member, NOT_IDLE);
}

/* The items that a list can give away. The innermost one has no batch under way, so it keeps at
 * least one. */
static size_t spare_items(const struct active_list *active)
{
    return (active->list->end - active->list->next + (active != active->owner->innermost)) / 2;
}

static struct active_list *list_to_fork(const struct member *member)
{
    const int level = atomic_load_explicit(&member->team->idle_level, memory_order_relaxed);
    struct active_list *found = NULL;
    for (struct active_list *it = member->innermost; it && it->list->level <= level; it = it->outer)
        if ((float)spare_items(it) * member->item_results[it->list->level] >= MIN_FORK_RESULTS)
            found = it;
    return found;
}

/* Gives the list's spare items to the idle member with the lowest level that will do. */
static void fork_list(struct team *team, struct active_list *active)
{
    pthread_mutex_lock(&team->lock);
    struct member *taker = NULL;
    for (struct member *it = team->members; it < team->members + team->size; it++)
        if (it->idle_level >= active->list->level && (!taker || it->idle_level < taker->idle_level))
            taker = it;
    if (taker) {
        taker->parent = active;
        taker->fork = *active->list;
        taker->fork.next = active->list->end -= spare_items(active);
        active->forks++;
        active->has_forked = true;
        set_idle_level(taker, NOT_IDLE);
        start_running(team);
    }
    pthread_mutex_unlock(&team->lock);
    if (taker)
        pthread_cond_signal(&taker->wake);
}

static enum status join_forks(struct active_list *active, enum status status)
{
    struct member *member = active->owner;
    struct team *team = member->team;
    pthread_mutex_lock(&team->lock);
    record_status(member, status);
    if (active->forks > 0) {
        stop_running(team);
        wait_for(member, active);
        start_running(team);
    }
    member->worker.results += active->fork_results;
    pthread_mutex_unlock(&team->lock);
    return team->status;
}

enum status team_run_worklist(struct hash_worker *worker, struct worklist *list)
{
    struct member *member = worker->member;
    struct active_list active = {.list = list, .owner = member, .outer = member->innermost};
    const size_t items = list->end - list->next;
    const uint64_t before = worker->results;
    enum status status = STATUS_OK;
    member->innermost = &active;
    while (status == STATUS_OK && list->next < list->end) {
        for (struct active_list *chosen; (chosen = list_to_fork(member));)
            fork_list(member->team, chosen);
        status = list->run_batch(worker, list);
    }
    member->innermost = active.outer;
    if (active.has_forked)
        status = join_forks(&active, status);
    float *average = &member->item_results[list->level];
    *average += ((float)(worker->results - before) / (float)max_size(items, 1) - *average) / 4;
    return status;
}

enum status team_status(struct hash_worker *worker)
{
    return atomic_load_explicit(&worker->member->team->status, memory_order_relaxed);
}

static void return_spare_ids(struct team *team)
{
    for (size_t i = 0; i < team->size; i++)
        nodes_return_ids(team->model->nodes, &team->members[i].spare_ids);
}

static enum status make_room_for_all(struct team *team, struct error *err)
{
    const struct hash_worker *model = team->model;
    return_spare_ids(team);
    const struct gc_roots *roots = model->roots;
    for (size_t i = 0; i < team->size; i++) {
        team->members[i].last_roots.next = roots;
        roots = team->members[i].worker.roots;
    }
    const size_t before = model->nodes->inner.count;
    TRY(grow_or_collect(model->tree, team->size * ROOM_PER_WORKER, roots, model->collector, err));
    model->tree->tally.shared_collections += model->nodes->inner.count < before;
    return STATUS_OK;
}

enum status team_make_room(struct hash_worker *worker)
{
    struct member *member = worker->member;
    struct team *team = member->team;
    pthread_mutex_lock(&team->lock);
    const uint64_t passed = team->barriers_passed;
    stop_running(team);
    const double start = seconds_now();
    while (team->running > 0 && team->barriers_passed == passed)
        pthread_cond_wait(&team->barrier, &team->lock);
    count_as_worked(seconds_now() - start);
    if (team->barriers_passed == passed) {
        if (team->status == STATUS_OK)
            record_status(member, make_room_for_all(team, &member->err));
        team->barriers_passed++;
        pthread_cond_broadcast(&team->barrier);
    }
    start_running(team);
    pthread_mutex_unlock(&team->lock);
    TRY(team->status);
    /* Those who woke first may have used up the room. */
    return make_room(worker, 0);
}

static void run_member(void *context, size_t index)
{
    struct team *team = context;
    struct member *member = &team->members[index];
    const enum status status = index == 0 ? team->task(&member->worker, team->context) : STATUS_OK;
    pthread_mutex_lock(&team->lock);
    if (index == 0) {
        record_status(member, status);
        team->is_done = true;
        for (size_t i = 0; i < team->size; i++)
            pthread_cond_signal(&team->members[i].wake);
    }
    wait_for(member, NULL);
    pthread_mutex_unlock(&team->lock);
}

static void init_member(struct team *team, size_t index)
{
    struct member *member = &team->members[index];
    struct hash_worker *worker = &member->worker;
    *worker = *team->model;
    worker->member = member;
    worker->team_size = team->size;
    worker->reserve = team->size * ROOM_PER_WORKER;
    worker->spare_ids = &member->spare_ids;
    worker->watches = index == 0;
    worker->roots = &member->last_roots;
    worker->err = &member->err;
    member->team = team;
    for (size_t level = 0; level < COUNT_OF(member->item_results); level++)
        member->item_results[level] = MIN_FORK_RESULTS;
    pthread_cond_init(&member->wake, NULL);
}

enum status team_run(struct hash_worker *model, size_t size, worker_task_fn *task, void *context)
{
    struct budget *budget = model->ctx->budget;
    struct team *team =
        budget_alloc(budget, 1, sizeof *team + size * sizeof *team->members, model->err);
    /* At the barrier the team's threads are asleep inside their tasks, so the store needs a pool of
     * its own. That starts no thread until there is a large index to rebuild. */
    if (!team || pool_new(&model->nodes->pool, size, budget, model->err) != STATUS_OK) {
        budget_free(team);
        return STATUS_LIMIT;
    }
    *team =
        (struct team){.size = size, .running = 1, .model = model, .task = task, .context = context};
    pthread_mutex_init(&team->lock, NULL);
    pthread_cond_init(&team->barrier, NULL);
    for (size_t i = 0; i < size; i++)
        init_member(team, i);
    pool_run(model->ctx->pool, size, run_member, team);
    return_spare_ids(team);
    model->results = team->members[0].worker.results;
    const enum status status = team->status;
    for (size_t i = 0; i < size; i++)
        pthread_cond_destroy(&team->members[i].wake);
    pthread_cond_destroy(&team->barrier);
    pthread_mutex_destroy(&team->lock);
    budget_free(team);
    pool_free(model->nodes->pool);
    model->nodes->pool = NULL;
    return status;
}
