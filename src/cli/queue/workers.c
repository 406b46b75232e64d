#include "cli/queue/workers.h"

#include "base/clock.h"
#include "cli/queue/runner.h"

/* The longest that the main thread sleeps, and so about the longest that a result is held back. */
enum { POLL_NANOSECONDS = 20000000, NANOSECONDS = 1000000000 };

/* To wake a worker for every small job would cost more than the job. So while the main thread keeps
 * adding jobs, it wakes the workers at this interval, in seconds. */
static const double wake_interval = 0.0005;

struct worker {
    struct workers *all;
    pthread_t thread;
    struct budget budget;
    struct pool *pool;
    struct job_slot *slot;
    atomic_bool should_pause, needs_more_room;
    struct runner runner;
};

struct workers {
    const struct cli_host *model;
    struct router *router;
    struct worker_limits limits;
    struct budget *recordings;
    struct budget own; /* for the workers' structs, whose size counts towards their shares */
    struct worker *list[MAX_POOL_THREADS];
    size_t started, most; /* threads */
    double wake_due;      /* on the clock of seconds_now */
    atomic_size_t busy;   /* workers that have a job */
    pthread_mutex_t lock; /* guards all below, and the slots' stages */
    pthread_cond_t may_start, may_resume, oldest_is_ready;
    /* Slots are counted from the start of the run. None before `next` is waiting. */
    uint64_t oldest, next, end;
    size_t waiting; /* jobs */
    bool is_halted, is_closing;
    size_t capacity;
    struct job_slot ring[];
};

static struct job_slot *slot_at(struct workers *all, uint64_t number)
{
    return &all->ring[number % all->capacity];
}

struct job_slot *workers_slot(struct workers *all, size_t age)
{
    return slot_at(all, all->oldest + age);
}

size_t workers_count(const struct workers *all)
{
    return (size_t)(all->end - all->oldest);
}

static bool has_recorded_enough(const struct workers *all)
{
    return all->recordings->used > all->limits.recorded;
}

/* Refuses memory beyond the worker's share. The job could often go on with less, but slowly. */
static bool give_up(void *context)
{
    struct worker *worker = context;
    worker->needs_more_room = worker->runner.host.is_cancelled = true;
    return false;
}

static void pause_if_due(void *context)
{
    struct worker *worker = context;
    struct workers *all = worker->all;
    struct job_slot *slot = worker->slot;
    const atomic_bool *is_cancelled = &worker->runner.host.is_cancelled;
    const bool is_full = slot->results.bytes >= OUTPUT_BUFFER_SIZE && has_recorded_enough(all);
    /* A pause of unknown length would use up the job's time. */
    if (is_full && all->model->settings->run.time_limit < INFINITY)
        give_up(worker);
    if (*is_cancelled)
        recording_clear(&slot->results);
    if (*is_cancelled || (!is_full && !worker->should_pause))
        return;
    pthread_mutex_lock(&all->lock);
    slot->stage = STAGE_PAUSED;
    pthread_cond_signal(&all->oldest_is_ready);
    while (slot->stage == STAGE_PAUSED && !*is_cancelled)
        pthread_cond_wait(&all->may_resume, &all->lock);
    pthread_mutex_unlock(&all->lock);
}

/* Returns the job's next stage. */
static enum stage run_copy(struct worker *worker)
{
    struct job_slot *slot = worker->slot;
    struct loaded_job *job = &slot->job;
    struct pattern copy = job->listed.pattern; /* it only borrows the comments and the rule */
    struct error *err = &job->listed.error;
    enum status status = cells_copy(&copy.cells, job->listed.pattern.cells, &worker->budget, err);
    if (status == STATUS_OK)
        status = runner_run(&worker->runner, job, &copy, job->starts_output, &slot->results, err);
    cells_free(copy.cells);
    job->listed.status = status;
    if (worker->needs_more_room || (status == STATUS_LIMIT && err->over_budget))
        return STAGE_ALONE;
    return worker->runner.host.is_cancelled ? STAGE_WAITING : STAGE_DONE;
}

/* The caller of this and the next function holds the lock. */
static struct job_slot *find_job(struct workers *all)
{
    if (all->is_halted || all->waiting == 0)
        return NULL;
    while (slot_at(all, all->next)->stage != STAGE_WAITING)
        all->next++;
    return all->next == all->oldest || !has_recorded_enough(all) ? slot_at(all, all->next) : NULL;
}

static void run_job(struct worker *worker, struct job_slot *slot)
{
    struct workers *all = worker->all;
    worker->slot = slot;
    worker->should_pause = worker->needs_more_room = worker->runner.host.is_cancelled = false;
    slot->worker = worker;
    slot->stage = STAGE_RUNNING;
    all->waiting--;
    all->busy++;
    pthread_mutex_unlock(&all->lock);
    const enum stage stage = run_copy(worker);
    if (stage != STAGE_DONE)
        recording_clear(&slot->results);
    pthread_mutex_lock(&all->lock);
    slot->stage = stage;
    all->waiting += stage == STAGE_WAITING;
    all->busy--;
    /* The main thread is woken only when it has many jobs to write, or is needed. */
    const enum stage oldest = workers_slot(all, 0)->stage;
    if (all->is_halted || (oldest != STAGE_RUNNING && (all->waiting <= workers_count(all) / 4 ||
                                                       stage != STAGE_DONE || !find_job(all))))
        pthread_cond_signal(&all->oldest_is_ready);
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    struct workers *all = worker->all;
    pthread_mutex_lock(&all->lock);
    while (!all->is_closing) {
        struct job_slot *slot = find_job(all);
        if (slot)
            run_job(worker, slot);
        else
            pthread_cond_wait(&all->may_start, &all->lock);
    }
    pthread_mutex_unlock(&all->lock);
    return NULL;
}

static void worker_free(struct worker *worker)
{
    runner_release(&worker->runner);
    pool_free(worker->pool);
    budget_free(worker);
}

/* The worker's budget has the whole limit, so that a job makes the choices that it would make
 * alone. Its pool lets the job use the processors that other workers leave idle. */
static enum status worker_start(struct worker *worker, struct workers *all, struct error *err)
{
    const struct cli_host *model = all->model;
    struct budget *budget = &worker->budget;
    worker->all = all;
    budget->limit = model->budget->limit;
    TRY(pool_new(&worker->pool, pool_threads(model->base.engine.pool), budget, err));
    pool_share_processors(worker->pool, &all->busy);
    TRY(runner_init(&worker->runner, model, all->router, budget, worker->pool, err));
    budget->soft_limit = all->limits.job;
    budget->may_pass = give_up;
    worker->runner.recorder.has_recorded = pause_if_due;
    worker->runner.recorder.context = budget->context = worker;
    return thread_start(&worker->thread, work, worker) ? STATUS_OK : STATUS_LIMIT;
}

/* If the system refuses a thread, the others do its share. */
static void start_workers(struct workers *all, size_t wanted)
{
    while (all->started < min_size(wanted, all->most)) {
        struct error ignored;
        struct worker *worker = budget_alloc(&all->own, 1, sizeof *worker, &ignored);
        if (worker && worker_start(worker, all, &ignored) == STATUS_OK) {
            all->list[all->started++] = worker;
            continue;
        }
        if (worker)
            worker_free(worker);
        all->most = all->started;
    }
}

void workers_add(struct workers *all, enum stage stage)
{
    pthread_mutex_lock(&all->lock);
    slot_at(all, all->end++)->stage = stage;
    all->waiting += stage == STAGE_WAITING;
    const size_t jobs = all->waiting + all->busy;
    pthread_mutex_unlock(&all->lock);
    if (stage != STAGE_WAITING)
        return;
    if (jobs > 1)
        start_workers(all, jobs);
    const double now = seconds_now();
    if (now >= all->wake_due) {
        all->wake_due = now + wake_interval;
        pthread_cond_broadcast(&all->may_start);
    }
}

static void wait_a_moment(struct workers *all)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += POLL_NANOSECONDS;
    until.tv_sec += until.tv_nsec / NANOSECONDS;
    until.tv_nsec %= NANOSECONDS;
    struct job_slot *slot = workers_slot(all, 0);
    pthread_cond_broadcast(&all->may_start);
    if (pthread_cond_timedwait(&all->oldest_is_ready, &all->lock, &until) != 0 &&
        slot->stage == STAGE_RUNNING)
        slot->worker->should_pause = true;
}

enum stage workers_poll_oldest(struct workers *all, bool may_wait)
{
    struct job_slot *slot = workers_slot(all, 0);
    pthread_mutex_lock(&all->lock);
    if (may_wait && slot->stage == STAGE_WAITING && all->started == 0) {
        slot->stage = STAGE_ALONE;
        all->waiting--;
    }
    if (may_wait && (slot->stage == STAGE_WAITING || slot->stage == STAGE_RUNNING))
        wait_a_moment(all);
    const enum stage stage = slot->stage;
    pthread_mutex_unlock(&all->lock);
    return stage;
}

void workers_resume_oldest(struct workers *all)
{
    struct job_slot *slot = workers_slot(all, 0);
    pthread_mutex_lock(&all->lock);
    slot->stage = STAGE_RUNNING;
    slot->worker->should_pause = false;
    pthread_cond_broadcast(&all->may_resume);
    pthread_mutex_unlock(&all->lock);
}

void workers_halt(struct workers *all)
{
    pthread_mutex_lock(&all->lock);
    all->is_halted = true;
    for (size_t i = 0; i < all->started; i++)
        all->list[i]->runner.host.is_cancelled = true;
    pthread_cond_broadcast(&all->may_resume);
    while (all->busy > 0)
        pthread_cond_wait(&all->oldest_is_ready, &all->lock);
    all->next = all->oldest;
    pthread_mutex_unlock(&all->lock);
}

void workers_remove_oldest(struct workers *all)
{
    pthread_mutex_lock(&all->lock);
    all->waiting -= slot_at(all, all->oldest++)->stage == STAGE_WAITING;
    all->next = all->next > all->oldest ? all->next : all->oldest;
    all->is_halted = false;
    pthread_mutex_unlock(&all->lock);
}

enum status workers_new(struct workers **out, const struct cli_host *model, struct router *router,
                        size_t slots, struct worker_limits limits, struct budget *recordings,
                        struct error *err)
{
    struct workers *all = *out =
        budget_alloc(model->budget, 1, sizeof *all + slots * sizeof *all->ring, err);
    if (!all)
        return STATUS_LIMIT;
    all->model = model;
    all->router = router;
    all->limits = limits;
    all->recordings = recordings;
    all->own.limit = SIZE_MAX;
    all->most = pool_threads(model->base.engine.pool);
    all->capacity = slots;
    pthread_mutex_init(&all->lock, NULL);
    pthread_cond_init(&all->may_start, NULL);
    pthread_cond_init(&all->may_resume, NULL);
    pthread_cond_init(&all->oldest_is_ready, NULL);
    return STATUS_OK;
}

void workers_free(struct workers *all)
{
    if (!all)
        return;
    pthread_mutex_lock(&all->lock);
    all->is_closing = true;
    pthread_cond_broadcast(&all->may_start);
    pthread_mutex_unlock(&all->lock);
    for (size_t i = 0; i < all->started; i++) {
        pthread_join(all->list[i]->thread, NULL);
        worker_free(all->list[i]);
    }
    pthread_cond_destroy(&all->oldest_is_ready);
    pthread_cond_destroy(&all->may_resume);
    pthread_cond_destroy(&all->may_start);
    pthread_mutex_destroy(&all->lock);
    budget_free(all);
}
