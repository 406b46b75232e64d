/* What a job needs from the program that runs it. Jobs do not print, open files or handle signals,
 * and have no global state: all of that goes through their host. A host serves one job at a time,
 * so jobs that run on several threads each need their own. */
#ifndef LIFE_JOB_HOST_H
#define LIFE_JOB_HOST_H

#include "engine/engine.h"
#include "sink/sink.h"

/* What a progress display is measuring: the run that writes the frames, its prescan,
 * --until-stable, --identify, a +N step of --place, or --soups. The last counts soups, and the
 * others generations. */
enum activity_kind {
    ACTIVITY_RUN,
    ACTIVITY_PRESCAN,
    ACTIVITY_SETTLING,
    ACTIVITY_ANALYSIS,
    ACTIVITY_PLACEMENT,
    ACTIVITY_SEARCH,
};

struct job_host;

struct job_host_ops {
    /* A position is a generation or a number of soups, and runs from `first` to `last`. Only one
     * activity is under way at a time. */
    void (*progress_begin)(struct job_host *host, enum activity_kind activity, int64_t first,
                           int64_t last);
    void (*progress_update)(struct job_host *host, int64_t position);
    void (*progress_end)(struct job_host *host, int64_t position);
    /* Takes a line about the engine or its speed, if the host is `verbose`. */
    void (*log)(struct job_host *host, const char *source, const char *text);
    /* Once this is true it stays so, and the job fails with STATUS_STOPPED. */
    bool (*stop_requested)(const struct job_host *host);

    /* Called once the sink has begun a job's frames, with what the sink asked for. */
    void (*sink_has_begun)(struct job_host *host, const struct sink_needs *needs);
    /* Called with true before the first frame, and with false after the last checkpoint. In
     * between, a job that is asked to stop still needs time to save a checkpoint. */
    void (*set_writing)(struct job_host *host, bool writing);
    bool (*checkpoint_is_due)(const struct job_host *host, int64_t generation);
    /* Also called when none is due: before the last frame, and when the run ends or stops. */
    enum status (*save_checkpoint)(struct job_host *host, struct pattern *pattern,
                                   struct error *err);
};

/* Every host's own struct begins with this. */
struct job_host {
    const struct job_host_ops *ops;
    struct engine_options engine; /* the job adds its own watch and last generation */
    bool verbose;
};

#endif
