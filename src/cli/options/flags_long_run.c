#include "cli/options/options.h"

#include <math.h>

#include "cli/files/checkpoint.h"

#define MIN_SECONDS 0.001
#define MAX_SECONDS 1e9

static const double default_interval = 60; /* seconds */

static enum status take_checkpoint(struct settings *settings, const char *value, struct error *err)
{
    settings->run.checkpoint = value;
    return checkpoint_check_name(value, err);
}

static enum status check_checkpoint(const struct settings *settings, struct error *err)
{
    const char *path = settings->run.checkpoint;
    if (report_is_of_soups(&settings->report))
        return fail(err, STATUS_USAGE,
                    "soups have no checkpoint; divide a search with --time-limit and --first, and "
                    "--merge the parts");
    if (settings->sources.count > 1 || settings->sources.each)
        return fail(err, STATUS_USAGE, "a checkpoint holds one pattern; run each source by itself");
    if (settings->report.kind == REPORT_IDENTIFY || settings->run.until_stable)
        return fail(err, STATUS_USAGE, "an analysis cannot be resumed; leave out --checkpoint");
    return path_check_writable(path, err);
}

static enum status complete(struct settings *settings, struct error *err)
{
    struct run_settings *run = &settings->run;
    if (run->time_limit == 0)
        run->time_limit = INFINITY;
    if (run->checkpoint_interval == 0)
        run->checkpoint_interval = default_interval;
    else if (!run->checkpoint)
        return fail(err, STATUS_USAGE, "--checkpoint-every needs --checkpoint FILE");
    return run->checkpoint ? check_checkpoint(settings, err) : STATUS_OK;
}

static const struct flag flags[] = {
    {0, "time-limit", "SECONDS", "stop there, write the generation reached, exit 3",
     SETS_REAL(run.time_limit, MIN_SECONDS, MAX_SECONDS)},
    {0, "checkpoint", "FILE", "save there; resume with life --to GEN FILE",
     .take = take_checkpoint},
    {0, "checkpoint-every", "SECONDS", "time between saves (default 60)",
     SETS_REAL(run.checkpoint_interval, MIN_SECONDS, MAX_SECONDS)},
};

const struct flag_group long_run_flags = {"long", "Long runs", flags, COUNT_OF(flags), complete};
