#include "cli/queue/runner.h"

#include "job/watch.h"

enum status runner_init(struct runner *runner, const struct cli_host *model, struct router *router,
                        struct budget *budget, struct pool *pool, struct error *err)
{
    host_init(&runner->host, model->settings, budget);
    runner->host.base.engine.pool = pool;
    runner->host.recorder = &runner->recorder;
    runner->router = router;
    runner->recorder.destination.file_per_frame = router->destination.file_per_frame;
    struct output_format format = *router->format;
    if (format.table)
        format.table = &recorded_format;
    const struct engine_options engine = job_untimed_options(&runner->host.base);
    return output_format_new_sink(&runner->sink, &format, model->settings, &engine,
                                  &runner->recorder.destination, err);
}

void runner_release(struct runner *runner)
{
    sink_free(runner->sink);
}

enum status runner_run(struct runner *runner, const struct loaded_job *job, struct pattern *pattern,
                       bool is_fresh, struct recording *recording, struct error *err)
{
    recorder_start(&runner->recorder, recording, is_fresh);
    const struct message_handler handler = {recording_add_message, recording};
    const struct message_handler *before = message_divert(&handler);
    const enum status status =
        host_run_job(&runner->host, runner->sink, runner->router, job, pattern, err);
    message_divert(before);
    return status;
}
