/* Runs many jobs at once, with the output, messages and statuses of running them one by one.
 *
 * The main thread loads jobs into the queue, and workers run them ahead of their turn and record
 * the results. When a job's turn comes, the main thread plays its recording back; so only that
 * thread reads, writes and prints. A job that is too large for a worker's share of the memory is
 * run again in its turn, alone. */
#ifndef LIFE_CLI_QUEUE_QUEUE_H
#define LIFE_CLI_QUEUE_QUEUE_H

#include "cli/host.h"

struct job_queue;

/* Both are called on the main thread, in the order of the jobs. */
struct queue_owner {
    /* A job that is not wanted when its turn comes leaves no trace. This sets its `dropped`. */
    bool (*wants)(void *context, struct loaded_job *job);
    /* The job's output has been written, and its status is final. */
    void (*conclude)(void *context, const struct loaded_job *job);
    void *context;
};

/* *out is NULL on failure, and if the settings call for one job at a time. */
MUST_CHECK enum status queue_new(struct job_queue **out, const struct cli_host *host,
                                 struct router *router, struct queue_owner owner,
                                 struct error *err);

/* Concludes every job that has been added. */
void queue_drain(struct job_queue *queue);

/* Concludes the remaining jobs first. Does nothing if `queue` is NULL. */
void queue_finish(struct job_queue *queue);

/* Returns a job for the caller to load, on this thread alone, and then to pass on with queue_add.
 * In between, messages are held back for the job's turn. Earlier jobs may be concluded at any
 * time, also from within a read or an allocation. */
struct loaded_job *queue_reserve(struct job_queue *queue);

/* The queue releases the job. One that is not runnable is only concluded. */
void queue_add(struct job_queue *queue);

#endif
