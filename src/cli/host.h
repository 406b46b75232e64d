/* The command line as the host of jobs (job/host.h): it connects them to the progress bar,
 * messages, signals, the output router and the checkpoint file. */
#ifndef LIFE_CLI_HOST_H
#define LIFE_CLI_HOST_H

#include "cli/files/checkpoint.h"
#include "cli/terminal/progress.h"

struct cli_host {
    struct job_host base;
    const struct settings *settings;
    struct budget *budget;
    const struct job_labels *labels; /* of the job that is running */
    struct progress progress;
    struct checkpoint *checkpoint; /* of the job that is running */
};

/* The caller then sets base.engine.pool, if there is to be one. */
void host_init(struct cli_host *host, const struct settings *settings, struct budget *budget);

/* Runs one job as the settings ask. If the pattern came from a checkpoint, `record` says what the
 * stopped run had written. The caller still owns the pattern. */
MUST_CHECK enum status host_run_job(struct cli_host *host, struct sink *sink, struct router *router,
                                    const struct source *source, const struct resume_record *record,
                                    struct pattern *pattern, struct error *err);

#endif
