#include "job/driver.h"

#include <inttypes.h>
#include <math.h>

#include "base/clock.h"
#include "cli/system/signals.h"
#include "cli/terminal/message.h"

static bool save_is_due(const struct driver *driver, int64_t generation)
{
    return driver->checkpoint && checkpoint_is_due(driver->checkpoint, generation);
}

static bool keep_going(void *context, int64_t generation)
{
    struct driver *driver = context;
    progress_update(&driver->progress, generation);
    return !signals_caught() && !has_passed(driver->deadline) && !save_is_due(driver, generation);
}

static void report_choice(void *context, enum engine_kind kind, int64_t generation)
{
    const struct driver *driver = context;
    if (driver->run->verbose)
        message(driver->source, "engine %s from generation %" PRId64 ", kernel %s",
                engine_name(kind), generation, kernel_name(driver->run->kernel));
}

static void report_rate(const struct driver *driver)
{
    const int64_t generations = driver->pattern->generation - driver->progress.first;
    const double seconds = seconds_now() - driver->progress.started;
    message(driver->source, "%" PRId64 " generations in %.3g s, %.4g generations/s", generations,
            seconds, (double)generations / seconds);
}

static bool no_signal(void *context, int64_t generation)
{
    (void)context, (void)generation;
    return !signals_caught();
}

struct engine_options driver_options(const struct resources *resources)
{
    const struct run_settings *run = &resources->settings->run;
    return (struct engine_options){run->engine, run->kernel, resources->pool, resources->budget,
                                   .watch.keep_going = no_signal};
}

bool stopped_by_time(enum status status)
{
    return status == STATUS_STOPPED && !signals_caught();
}

enum status driver_start(struct driver *driver, const struct resources *resources,
                         struct pattern *pattern, const struct job_plan *plan, const char *activity,
                         struct error *err)
{
    const struct run_settings *run = &resources->settings->run;
    *driver = (struct driver){
        .run = run,
        .source = plan->source,
        .pattern = pattern,
        .deadline = INFINITY,
        .progress = progress_start(activity, plan->first_generation, plan->last_generation,
                                   run->quiet, run->progress),
    };
    /* A forced engine is set up regardless, so that it is refused at any -n or at none. */
    if (plan->last_generation == plan->first_generation && run->engine == ENGINE_AUTO)
        return STATUS_OK;
    struct engine_options options = driver_options(resources);
    options.watch = (struct engine_watch){keep_going, report_choice, driver};
    options.last_generation = plan->last_generation;
    return engine_new(&driver->engine, pattern, &options, err);
}

enum status driver_advance_before(struct driver *driver, int64_t generation, double deadline,
                                  struct error *err)
{
    struct pattern *pattern = driver->pattern;
    driver->deadline = deadline;
    for (;;) {
        progress_update(&driver->progress, pattern->generation);
        if (save_is_due(driver, pattern->generation))
            TRY(checkpoint_save(driver->checkpoint, pattern, err));
        if (signals_caught())
            return STATUS_STOPPED;
        if (generation == pattern->generation || has_passed(deadline))
            return STATUS_OK;
        const enum status status = engine_advance(driver->engine, generation, err);
        if (status != STATUS_STOPPED)
            return status;
    }
}

enum status driver_advance(struct driver *driver, int64_t generation, struct error *err)
{
    return driver_advance_before(driver, generation, INFINITY, err);
}

void driver_stop(struct driver *driver)
{
    progress_end(&driver->progress, driver->pattern->generation);
    if (driver->run->verbose && driver->engine)
        report_rate(driver);
    engine_free(driver->engine);
}
