/* Everything that a run writes (pattern files, frames, report rows) goes through a sink, so the
 * job loop knows no format. One sink serves all the jobs of a process. For each job it gets:
 *
 *     begin, [prescan for each frame], then for each frame [observe...] emit, and end
 *
 * A sink that runs the pattern itself has `examine` instead, and gets only that call. */
#ifndef LIFE_SINK_SINK_H
#define LIFE_SINK_SINK_H

#include "analysis/motion.h"
#include "base/destination.h"
#include "pattern/pattern.h"

/* The part of a sink that a checkpoint saves, so that a resumed run writes the same frames. */
struct sink_state {
    struct rect bounds;     /* of the live cells in all frames, for a fitted camera */
    int64_t births, deaths; /* counted for --stats since the latest frame */
};

struct job_plan {
    const char *source;
    const struct job_labels *labels; /* or NULL */
    int64_t first_generation, last_generation;
    uint64_t frames;         /* how many times emit will be called, unless the run is cut short */
    struct sink_state state; /* zeros, unless the run is resumed */
    bool is_out_of_time;     /* `examine` should write its row without looking at the pattern */
    struct motion motion;    /* of the pattern, if that has been looked for and found */
    bool is_loop;            /* the frames are one period of `motion`, to be played over and over */
};

/* What a sink asks of the job loop. */
struct sink_needs {
    bool prescan;    /* run the job twice, the first time passing each frame to `prescan` */
    int64_t history; /* pass `observe` up to this many generations before each frame */
    /* If the frames depend on something that a checkpoint cannot save, this names it for the
     * message to the user. Otherwise it is NULL. */
    const char *unsaved;
};

struct engine_options;
struct sink;

/* A sink has `emit` or `examine`, and any of the others may be NULL. A pattern is valid only during
 * the call. */
struct sink_ops {
    /* `start` is the pattern as loaded. `needs` arrives zeroed. */
    enum status (*begin)(struct sink *sink, const struct pattern *start,
                         const struct job_plan *plan, struct sink_needs *needs, struct error *err);
    enum status (*prescan)(struct sink *sink, const struct pattern *pattern, struct error *err);
    /* Sees, in order, generations after the previous frame and before the next. */
    enum status (*observe)(struct sink *sink, const struct pattern *pattern, struct error *err);
    enum status (*emit)(struct sink *sink, const struct pattern *pattern, struct frame_id frame,
                        struct error *err);
    /* Is called before a checkpoint of `pattern` is saved. The sink writes any frames that it has
     * held back, and fills in `state`. The run may then go on. */
    enum status (*suspend)(struct sink *sink, const struct pattern *pattern,
                           struct sink_state *state, struct error *err);
    /* Follows every successful begin. `status` is the job's result so far. If that is a failure, it
     * is returned; otherwise the result is that of ending the output. */
    enum status (*end)(struct sink *sink, enum status status, struct error *err);
    /* Runs the pattern itself, with the plan's last generation as its limit. Sets *keep_output
     * if what it wrote is to be kept even though it fails. */
    enum status (*examine)(struct sink *sink, const struct pattern *start,
                           const struct job_plan *plan, const struct engine_options *options,
                           bool *keep_output, struct error *err);
    void (*release)(struct sink *sink); /* frees what the sink keeps between jobs */
};

/* Every sink's own struct begins with this, and is allocated with budget_alloc. */
struct sink {
    const struct sink_ops *ops;
};

/* Does nothing if `sink` is NULL. */
static inline void sink_free(struct sink *sink)
{
    if (sink && sink->ops->release)
        sink->ops->release(sink);
    budget_free(sink);
}

#endif
