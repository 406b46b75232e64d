/* Which generations of a job are written as frames: the start, every so many generations after it,
 * and the last; or those that keys ask for, where one may have several frames. This is arithmetic
 * only; job/frame_loop.c runs the frames. */
#ifndef LIFE_JOB_SCHEDULE_H
#define LIFE_JOB_SCHEDULE_H

#include "render/keys.h"
#include "sink/sink.h"

struct schedule_request {
    int64_t generations; /* how many to advance */
    bool is_absolute;    /* `generations` is instead the generation to reach */
    int64_t every;       /* generations from frame to frame, or 0 for only the last frame */
    /* If `every` is 0 and this is not, the run is divided into at most this many intervals. */
    int64_t intervals;
    struct keys keys; /* if there are any, they choose the frames, and the last is the goal */
};

/* The frames written so far, by this run and by the stopped runs that it resumes. */
struct frames_written {
    int64_t first_generation; /* of the very first frame, from which `every` counts */
    int64_t count;
    int64_t last_generation; /* of the latest frame, or one before the first if there is none */
};

struct frame_schedule {
    struct schedule_request request;
    struct job_plan plan;     /* what the sink is told */
    int64_t every;            /* as requested, or derived from the intervals */
    int64_t first_generation; /* of this run's first frame: the start, unless it is resumed */
    uint64_t first_index;     /* how many frames the stopped runs wrote */
    int64_t previous;         /* this run writes only generations after this one */
    bool out_of_time;         /* the time limit has made the run end early */
    struct frames_written written;
};

/* `start` is the pattern's generation. Fails if the goal or a key is behind it, or if the goal is
 * past MAX_GENERATION. */
MUST_CHECK enum status schedule_init(struct frame_schedule *schedule,
                                     struct schedule_request request, const char *source,
                                     int64_t start, struct error *err);

/* Plans the frames again for a run that ends at `last_generation`. */
void schedule_end_at(struct frame_schedule *schedule, int64_t last_generation);

/* Leaves out the frames that a stopped run wrote, and keeps to its multiples of `every`, which
 * must not be 0. */
void schedule_resume(struct frame_schedule *schedule, struct frames_written written);

/* In this function and those below, `index` counts this run's frames from 0. */
struct frame_id schedule_frame(const struct frame_schedule *schedule, uint64_t index);

/* The frame that a prescan visits after `index`. With keys it visits only theirs. */
uint64_t schedule_next_prescanned(const struct frame_schedule *schedule, uint64_t index);

/* For when time has run out: moves the frame `index` to `generation` and makes it the last. If
 * that is not after `previous`, the generation of the frame before, it is dropped instead. */
void schedule_cut_short(struct frame_schedule *schedule, uint64_t index, int64_t generation,
                        int64_t previous);

/* Updates `written`. A last frame that the time limit has put between two multiples of `every` is
 * not counted, so that a resumed run writes over it. */
void schedule_note_written(struct frame_schedule *schedule, uint64_t index);

#endif
