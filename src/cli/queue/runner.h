/* What one thread needs to run jobs and record them: a host and a sink of its own. */
#ifndef LIFE_CLI_QUEUE_RUNNER_H
#define LIFE_CLI_QUEUE_RUNNER_H

#include "cli/host.h"

struct runner {
    struct cli_host host;
    struct router *router; /* of which a runner reads only what never changes */
    struct sink *sink;
    struct recorder recorder;
};

/* `model` is the host to imitate. The caller then sets the recorder's `has_recorded`. The runner
 * must be zeroed, and needs releasing even after a failure. */
MUST_CHECK enum status runner_init(struct runner *runner, const struct cli_host *model,
                                   struct router *router, struct budget *budget, struct pool *pool,
                                   struct error *err);
void runner_release(struct runner *runner);

/* As host_run_job, but puts its output and messages into `recording`. */
MUST_CHECK enum status runner_run(struct runner *runner, const struct loaded_job *job,
                                  struct pattern *pattern, bool is_fresh,
                                  struct recording *recording, struct error *err);

#endif
