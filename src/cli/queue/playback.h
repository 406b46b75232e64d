/* Plays the recordings of jobs back, one job after another, to the router and standard error. */
#ifndef LIFE_CLI_QUEUE_PLAYBACK_H
#define LIFE_CLI_QUEUE_PLAYBACK_H

#include "cli/files/router.h"
#include "cli/queue/recording.h"

struct playback {
    struct router *router;
    struct budget *budget;
    struct table table;    /* that the rows of all jobs go to */
    struct event *columns; /* holds the names of its columns */
    struct output *out;    /* of the open piece */
    /* The rest is about the current job. */
    bool is_under_way; /* the router has begun it, and not ended it */
    bool has_opened;   /* it has opened its destination */
    struct job_labels labels;
    uint64_t dropped; /* is subtracted from the job's index */
    uint64_t played;  /* events */
    uint64_t to_skip; /* events that an earlier attempt at the job has played */
    /* A failure of the output. The rest of the job is then dropped. */
    enum status status;
    struct error error;
};

/* Empties the recording, and shows its status line. */
void playback_play(struct playback *playback, struct recording *recording);

void playback_show_status(struct recording *recording);

void playback_begin_job(struct playback *playback, uint64_t dropped);

/* The job will be recorded again from its start. */
void playback_restart_job(struct playback *playback);

/* Returns the failure of the job's output if there was one, and otherwise the job's `status`. */
MUST_CHECK enum status playback_end_job(struct playback *playback, enum status status,
                                        struct error *err);

void playback_release(struct playback *playback);

#endif
