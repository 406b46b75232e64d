#include "cli/queue/queue.h"

#include "base/clock.h"
#include "cli/files/infile.h"
#include "cli/queue/playback.h"
#include "cli/queue/runner.h"
#include "cli/queue/workers.h"

enum {
    /* Enough that a job a hundred times as long as the others leaves no thread idle. */
    SLOTS_PER_THREAD = 256,
    /* The patterns that wait may take 1/BACKLOG_SHARE of the memory, and so may the recordings. */
    BACKLOG_SHARE = 128,
    MIN_BACKLOG_BYTES = 256 << 10,
    MAX_BACKLOG_BYTES = 64 << 20,
};

struct job_queue {
    struct queue_owner owner;
    struct budget *budget;
    struct budget recordings;
    struct workers *workers;
    size_t slots;
    size_t backlog;   /* bytes */
    size_t own_bytes; /* that the queue itself takes */
    size_t idle_used; /* what the budget had in use when the queue was last empty */
    bool plays_early; /* a job's output may be written before it is done */
    bool oldest_has_begun;
    struct job_slot *loading; /* between queue_reserve and queue_add */
    bool is_loading_large;
    struct message_handler notes;
    struct idle_work idle_work;
    struct playback playback;
    struct runner runner; /* for jobs that run alone */
};

static void play_at_once(void *context)
{
    struct job_queue *queue = context;
    playback_play(&queue->playback, queue->runner.recorder.recording);
    queue->runner.host.is_cancelled = queue->playback.status != STATUS_OK;
}

/* The memory of the jobs that wait is taken off the budget while this one runs, so that it has all
 * the memory that it would have on one thread. */
static void run_alone(struct job_queue *queue, struct job_slot *slot)
{
    workers_halt(queue->workers);
    recording_clear(&slot->results);
    const bool is_fresh =
        queue->playback.has_opened ? slot->job.starts_output : !queue->playback.router->is_open;
    playback_restart_job(&queue->playback);
    const size_t used = queue->budget->used;
    const size_t waiting = min_size(used - min_size(used, queue->idle_used), queue->backlog);
    queue->budget->used -= waiting;
    queue->runner.host.is_cancelled = false;
    struct listed_job *job = &slot->job.listed;
    job->status = runner_run(&queue->runner, &slot->job, &job->pattern, is_fresh, &slot->results,
                             &job->error);
    queue->budget->used += waiting;
}

static void remove_oldest(struct job_queue *queue, struct job_slot *slot)
{
    recording_clear(&slot->notes);
    recording_clear(&slot->results);
    listed_job_release(&slot->job.listed);
    queue->oldest_has_begun = false;
    workers_remove_oldest(queue->workers);
}

/* A job is recorded on a guess of whether it starts its output, and so writes the header. The guess
 * is wrong if, for example, the jobs before it turn out to write nothing. */
static bool has_guessed_wrong(const struct job_queue *queue, const struct job_slot *slot)
{
    return slot->results.has_piece && !queue->playback.has_opened &&
           slot->job.starts_output == queue->playback.router->is_open;
}

/* Plays what the oldest job has recorded, and concludes it if it is done. Returns whether it has
 * left the queue. */
static bool serve_oldest(struct job_queue *queue, bool may_wait)
{
    struct job_slot *slot = workers_slot(queue->workers, 0);
    if (!queue->oldest_has_begun) {
        if (!queue->owner.wants(queue->owner.context, &slot->job)) {
            workers_halt(queue->workers);
            remove_oldest(queue, slot);
            return true;
        }
        playback_play(&queue->playback, &slot->notes);
        playback_begin_job(&queue->playback, slot->job.dropped);
        queue->oldest_has_begun = true;
    }
    const enum stage stage = workers_poll_oldest(queue->workers, may_wait);
    if (stage == STAGE_WAITING || stage == STAGE_RUNNING)
        return false;
    if (stage == STAGE_ALONE || has_guessed_wrong(queue, slot)) {
        run_alone(queue, slot);
    } else if (stage == STAGE_PAUSED) {
        if (queue->plays_early)
            playback_play(&queue->playback, &slot->results);
        playback_show_status(&slot->results);
        if (queue->playback.status == STATUS_OK) {
            workers_resume_oldest(queue->workers);
            return false;
        }
        workers_halt(queue->workers);
    }
    playback_play(&queue->playback, &slot->results);
    struct listed_job *job = &slot->job.listed;
    job->status = playback_end_job(&queue->playback, job->status, &job->error);
    queue->owner.conclude(queue->owner.context, &slot->job);
    remove_oldest(queue, slot);
    return true;
}

void queue_drain(struct job_queue *queue)
{
    while (workers_count(queue->workers) > 0)
        serve_oldest(queue, true);
}

static bool make_room(void *context);

/* While a job is loaded, its messages are held back, and the queue is served if the input is slow
 * or the pattern large. */
static void watch_loading(struct job_queue *queue, bool watches)
{
    message_divert(watches ? &queue->notes : NULL);
    infile_set_idle_work(watches ? &queue->idle_work : NULL);
    queue->budget->may_pass = watches && !queue->is_loading_large ? make_room : NULL;
}

/* Empties the queue while a large pattern is loaded. A stream cannot be read again, so the pattern
 * must have all the memory at the first attempt. */
static bool make_room(void *context)
{
    struct job_queue *queue = context;
    watch_loading(queue, false);
    queue_drain(queue);
    queue->is_loading_large = true;
    watch_loading(queue, true);
    return true;
}

static enum status serve_while_idle(void *context, bool *has_more)
{
    struct job_queue *queue = context;
    watch_loading(queue, false);
    if (workers_count(queue->workers) > 0)
        serve_oldest(queue, true);
    watch_loading(queue, true);
    *has_more = workers_count(queue->workers) > 0;
    return *has_more || queue->owner.wants(queue->owner.context, &queue->loading->job)
               ? STATUS_OK
               : STATUS_STOPPED;
}

static bool is_full(const struct job_queue *queue)
{
    return workers_count(queue->workers) == queue->slots ||
           queue->budget->used > queue->idle_used + queue->backlog / 2 ||
           queue->recordings.used > 2 * queue->backlog;
}

struct loaded_job *queue_reserve(struct job_queue *queue)
{
    while (workers_count(queue->workers) > 0 &&
           (serve_oldest(queue, is_full(queue)) || is_full(queue)))
        continue;
    if (workers_count(queue->workers) == 0)
        queue->idle_used = queue->budget->used;
    struct job_slot *slot = queue->loading =
        workers_slot(queue->workers, workers_count(queue->workers));
    slot->notes.budget = slot->results.budget = &queue->recordings;
    queue->notes.context = &slot->notes;
    queue->is_loading_large = false;
    queue->budget->soft_limit = queue->idle_used + queue->backlog;
    watch_loading(queue, true);
    return &slot->job;
}

void queue_add(struct job_queue *queue)
{
    watch_loading(queue, false);
    const enum stage stage = queue->is_loading_large ? STAGE_ALONE : STAGE_WAITING;
    workers_add(queue->workers, job_is_runnable(&queue->loading->job) ? stage : STAGE_DONE);
}

/* Checkpoints and --play follow a single job. --verbose and --progress tell of it as it happens.
 * An array's header cannot be recorded, as its sink must learn whether it can be replaced. */
static bool can_run_ahead(const struct settings *settings, const struct output_format *format)
{
    const struct run_settings *run = &settings->run;
    return !run->checkpoint && !settings->output.play && !run->verbose && !run->progress &&
           !(format->pattern && format->pattern->storage == STORES_ARRAY);
}

static void queue_free(struct job_queue *queue)
{
    workers_free(queue->workers);
    runner_release(&queue->runner);
    playback_release(&queue->playback);
    budget_free(queue);
}

enum status queue_new(struct job_queue **out, const struct cli_host *host, struct router *router,
                      struct queue_owner owner, struct error *err)
{
    *out = NULL;
    struct budget *budget = host->budget;
    struct pool *pool = host->base.engine.pool;
    const size_t threads = pool_threads(pool), used = budget->used, left = budget_left(budget);
    const size_t backlog = min_size(left / BACKLOG_SHARE, MAX_BACKLOG_BYTES);
    if (threads == 1 || backlog < MIN_BACKLOG_BYTES ||
        !can_run_ahead(host->settings, router->format))
        return STATUS_OK;
    struct job_queue *queue = budget_alloc(budget, 1, sizeof *queue, err);
    if (!queue)
        return STATUS_LIMIT;
    queue->owner = owner;
    queue->budget = budget;
    queue->recordings.limit = SIZE_MAX;
    queue->slots = min_size(threads * SLOTS_PER_THREAD, backlog / 4 / sizeof(struct job_slot));
    queue->backlog = backlog;
    queue->plays_early = host->settings->run.time_limit == INFINITY;
    queue->notes.take = recording_add_message;
    queue->idle_work = (struct idle_work){serve_while_idle, queue};
    queue->playback.router = router;
    queue->playback.budget = budget;
    queue->runner.recorder.has_recorded = play_at_once;
    queue->runner.recorder.context = budget->context = queue;
    const struct worker_limits limits = {.job = left / 2 / threads, .recorded = backlog};
    enum status status = runner_init(&queue->runner, host, router, budget, pool, err);
    if (status == STATUS_OK)
        status = workers_new(&queue->workers, host, router, queue->slots, limits,
                             &queue->recordings, err);
    if (status != STATUS_OK) {
        queue_free(queue);
        return status;
    }
    /* The queue's own memory is not charged, so that jobs have as much as on one thread. */
    queue->own_bytes = budget->used - used;
    budget->used -= queue->own_bytes;
    *out = queue;
    return STATUS_OK;
}

void queue_finish(struct job_queue *queue)
{
    if (!queue)
        return;
    queue_drain(queue);
    queue->budget->used += queue->own_bytes;
    queue_free(queue);
}
