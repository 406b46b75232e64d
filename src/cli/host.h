/* The command line as the host of jobs (job/host.h): it connects them to the progress bar,
 * messages, signals, the output router and the checkpoint file. */
#ifndef LIFE_CLI_HOST_H
#define LIFE_CLI_HOST_H

#include "cli/files/checkpoint.h"
#include "cli/job_list.h"
#include "cli/queue/recording.h"
#include "cli/terminal/progress.h"

struct cli_host {
    struct job_host base;
    const struct settings *settings;
    struct budget *budget;
    struct progress progress;
    struct checkpoint *checkpoint; /* of the job that is running */
    struct recorder *recorder;     /* takes the router's place, or is NULL */
    atomic_bool is_cancelled;      /* stops the job as a signal would */
};

/* A job that is ready to run, unless its status is a failure; or the end of a source. */
struct loaded_job {
    struct listed_job listed;
    struct resume_record
        record; /* what a stopped run had written, if the pattern is its checkpoint */
    bool ends_source;
    bool starts_output;  /* it is expected to be the first to write to its file or stream */
    uint64_t next_index; /* the index that the list was going to give next */
    uint64_t dropped;    /* how many indexes before this one went to jobs that were not wanted */
};

static inline bool job_is_runnable(const struct loaded_job *job)
{
    return !job->ends_source && job->listed.status == STATUS_OK;
}

/* The caller then sets base.engine.pool, if there is to be one. */
void host_init(struct cli_host *host, const struct settings *settings, struct budget *budget);

/* Runs `pattern`, which is the job's or a copy of it, as the settings ask. The caller still owns
 * it. */
MUST_CHECK enum status host_run_job(struct cli_host *host, struct sink *sink, struct router *router,
                                    const struct loaded_job *loaded, struct pattern *pattern,
                                    struct error *err);

#endif
