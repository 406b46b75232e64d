/* Threads that run a ring of jobs ahead of their turn, oldest first. Each has a share of the
 * memory, and runs a copy of the pattern, so that a job can always be given up and run again. All
 * the functions here are for the main thread. */
#ifndef LIFE_CLI_QUEUE_WORKERS_H
#define LIFE_CLI_QUEUE_WORKERS_H

#include "cli/host.h"

enum stage {
    STAGE_WAITING,
    STAGE_RUNNING, /* only in this stage does a slot belong to a worker */
    STAGE_PAUSED,  /* so that its recording can be played */
    STAGE_DONE,
    STAGE_ALONE, /* it must be run with no other job beside it */
};

struct job_slot {
    struct loaded_job job;
    struct recording notes;   /* the messages from loading it */
    struct recording results; /* from running it */
    enum stage stage;
    struct worker *worker; /* the latest to take it */
};

struct workers;

/* In bytes. */
struct worker_limits {
    size_t job;      /* for one running job */
    size_t recorded; /* in `recordings`, beyond which only the oldest job goes on */
};

/* `recordings` is the budget of the slots' recordings. No thread starts before there are two jobs
 * to run. On failure *out is NULL. */
MUST_CHECK enum status workers_new(struct workers **out, const struct cli_host *model,
                                   struct router *router, size_t slots, struct worker_limits limits,
                                   struct budget *recordings, struct error *err);

/* The ring must be empty. Does nothing if `all` is NULL. */
void workers_free(struct workers *all);

/* How many slots are in use. */
size_t workers_count(const struct workers *all);

/* The slot that is `age` places after the oldest. The one at workers_count is the next to fill. */
struct job_slot *workers_slot(struct workers *all, size_t age);

/* Puts the next slot in use, at STAGE_WAITING, STAGE_DONE or STAGE_ALONE. */
void workers_add(struct workers *all, enum stage stage);

/* The stage of the oldest job. If `may_wait`, this first waits a moment for it to be ready, and
 * asks a long job to pause. STAGE_WAITING and STAGE_RUNNING then mean "ask again". */
enum stage workers_poll_oldest(struct workers *all, bool may_wait);

/* Lets the oldest job go on after a pause. */
void workers_resume_oldest(struct workers *all);

/* Gives up all running jobs, and starts none until workers_remove_oldest. */
void workers_halt(struct workers *all);

/* The oldest job must be done, or the workers halted. */
void workers_remove_oldest(struct workers *all);

#endif
