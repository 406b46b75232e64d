#include "job/driver.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/clock.h"

enum { LOG_LINE_SIZE = 128 };

static void log_engine(void *context, enum engine_kind kind, int64_t generation)
{
    const struct driver *driver = context;
    struct job_host *host = driver->watch.host;
    char text[LOG_LINE_SIZE];
    snprintf(text, sizeof text, "engine %s from generation %" PRId64 ", kernel %s",
             engine_name(kind), generation, kernel_name(host->engine.kernel));
    host->ops->log(host, driver->source, text);
}

static void log_rate(const struct driver *driver)
{
    const int64_t generations = driver->pattern->generation - driver->first_generation;
    const double seconds = seconds_now() - driver->started;
    char text[LOG_LINE_SIZE];
    snprintf(text, sizeof text, "%" PRId64 " generations in %.3g s, %.4g generations/s",
             generations, seconds, (double)generations / seconds);
    driver->watch.host->ops->log(driver->watch.host, driver->source, text);
}

enum status driver_start(struct driver *driver, struct job_host *host, enum activity_kind activity,
                         const char *source, struct pattern *pattern, int64_t last_generation,
                         double deadline, struct error *err)
{
    *driver = (struct driver){.source = source,
                              .pattern = pattern,
                              .first_generation = pattern->generation,
                              .started = seconds_now()};
    struct engine_options options = job_watch_begin(&driver->watch, host, activity,
                                                    pattern->generation, last_generation, deadline);
    /* An engine that the user named is set up even for no generations, so that whether it refuses
     * the pattern does not depend on -n. */
    if (last_generation == pattern->generation && options.kind == ENGINE_AUTO)
        return STATUS_OK;
    options.watch.chose = host->verbose ? log_engine : NULL;
    options.last_generation = last_generation;
    TRY(engine_new(&driver->engine, pattern, &options, err));
    driver->watch.saves_checkpoints = activity == ACTIVITY_RUN;
    return STATUS_OK;
}

enum status driver_advance(struct driver *driver, int64_t generation, double deadline,
                           struct error *err)
{
    struct pattern *pattern = driver->pattern;
    struct job_host *host = driver->watch.host;
    driver->watch.deadline = deadline;
    for (;;) {
        job_watch_report(&driver->watch, pattern->generation);
        if (job_watch_checkpoint_is_due(&driver->watch, pattern->generation))
            TRY(host->ops->save_checkpoint(host, pattern, err));
        if (host->ops->stop_requested(host))
            return STATUS_STOPPED;
        if (generation == pattern->generation || has_passed(deadline))
            return STATUS_OK;
        /* The watch stops the engine for a checkpoint, a stop request or the deadline. The next
         * turn of the loop finds out which. */
        const enum status status = engine_advance(driver->engine, generation, err);
        if (status != STATUS_STOPPED)
            return status;
    }
}

void driver_stop(struct driver *driver)
{
    job_watch_end(&driver->watch, driver->pattern->generation);
    if (driver->watch.host->verbose && driver->engine)
        log_rate(driver);
    engine_free(driver->engine);
}
