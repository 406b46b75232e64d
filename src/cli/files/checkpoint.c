#include "cli/files/checkpoint.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "cli/system/signals.h"
#include "cli/terminal/message.h"
#include "format/macrocell.h"
#include "format/rle.h"

/* RLE is preferred because it is written in one pass with almost no memory. But its time grows with
 * the population, which can be astronomical under HashLife, so a pattern with more cells than this
 * is saved as macrocell. */
enum { MAX_CELLS_FOR_RLE = 1 << 28 };

static bool is_macrocell_name(const char *path)
{
    return span_equals(path_split(path).extension, "mc");
}

enum status checkpoint_check_name(const char *path, struct error *err)
{
    if (*path == '\0' || strcmp(path, "-") == 0 || path_is_stream(path))
        return fail(err, STATUS_USAGE, "a checkpoint must be a regular file");
    const struct span extension = path_split(path).extension;
    /* Scripts for version 1.0 may use .pbm and .npy, which were not formats then, and get RLE. */
    const bool holds_rle = span_equals(extension, "rle") || span_equals(extension, "pbm") ||
                           span_equals(extension, "npy");
    if (output_format_has_extension(extension) && !holds_rle && !is_macrocell_name(path))
        return fail(err, STATUS_USAGE, "a run cannot be resumed from this format; use .rle or .mc");
    return STATUS_OK;
}

static bool has_record(const struct checkpoint *checkpoint)
{
    return *checkpoint->record.format != '\0';
}

enum status checkpoint_plan(struct checkpoint *checkpoint, const struct source *source,
                            const struct resume_record *found, struct error *err)
{
    const struct settings *settings = checkpoint->settings;
    struct frame_schedule *schedule = &checkpoint->job->schedule;
    if (!settings->run.checkpoint || schedule->every == 0 || settings->output.play ||
        !router_can_be_resumed(checkpoint->router))
        return STATUS_OK;
    const char *format = checkpoint->router->format->name;
    bool resumes = false;
    if (source->kind == SOURCE_FILE && strcmp(found->format, format) == 0)
        TRY(path_same_entry(&resumes, source->name, settings->run.checkpoint, err));
    if (resumes) {
        checkpoint->record = *found;
        schedule->plan.state = found->state;
        schedule_resume(schedule, found->written);
    } else if (schedule->plan.frames > 1) {
        snprintf(checkpoint->record.format, sizeof checkpoint->record.format, "%s", format);
    }
    return STATUS_OK;
}

void checkpoint_link_output(struct checkpoint *checkpoint, const struct sink_needs *needs)
{
    const struct settings *settings = checkpoint->settings;
    const struct frame_schedule *schedule = &checkpoint->job->schedule;
    if (has_record(checkpoint))
        router_make_resumable(checkpoint->router,
                              schedule->first_index > 0 ? &checkpoint->record.end : NULL);
    if (!settings->run.checkpoint || schedule->plan.frames < 2 || settings->run.quiet ||
        settings->output.play)
        return;
    if (!has_record(checkpoint))
        message(NULL,
                "warning: a resumed run cannot continue this %s; it would begin a new one at the "
                "checkpoint",
                checkpoint->router->format->name);
    else if (needs->unsaved)
        message(NULL,
                "warning: a checkpoint does not hold %s, so a resumed run's frames may differ",
                needs->unsaved);
}

static enum status write_file(const struct checkpoint *checkpoint, const struct pattern *pattern,
                              bool as_macrocell, struct error *err)
{
    const struct write_options options = {.budget = checkpoint->job->host->engine.budget};
    struct outfile file;
    TRY(outfile_open_durable(&file, checkpoint->settings->run.checkpoint, err));
    const enum status status = as_macrocell ? macrocell_write(&file.output, pattern, &options, err)
                                            : rle_write(&file.output, pattern, &options, err);
    return outfile_close(&file, status, err);
}

static enum status replace_file(struct checkpoint *checkpoint, const struct pattern *pattern,
                                struct error *err)
{
    uint128 population;
    TRY(cells_population(pattern->cells, &population, err));
    const bool as_macrocell =
        population > MAX_CELLS_FOR_RLE || is_macrocell_name(checkpoint->settings->run.checkpoint);
    enum status status = write_file(checkpoint, pattern, as_macrocell, err);
    /* Writing macrocell needs a copy of the pattern. If the engine has left no memory for that,
     * fall back to RLE. */
    if (as_macrocell && status == STATUS_LIMIT && population <= MAX_CELLS_FOR_RLE)
        status = write_file(checkpoint, pattern, false, err);
    TRY(status);
    checkpoint->saved = pattern->generation;
    if (checkpoint->settings->run.verbose)
        message(checkpoint->settings->run.checkpoint, "saved generation %" PRId64,
                checkpoint->saved);
    return STATUS_OK;
}

static enum status try_to_save(struct checkpoint *checkpoint, struct pattern *pattern,
                               struct error *err)
{
    const size_t own_comments = pattern->comments.length;
    enum status status = STATUS_OK;
    checkpoint->record.written = checkpoint->job->schedule.written;
    if (has_record(checkpoint))
        status = resume_record_attach(&checkpoint->record, pattern,
                                      checkpoint->job->host->engine.budget, err);
    signals_hold();
    checkpoint->status = status == STATUS_OK ? replace_file(checkpoint, pattern, err) : status;
    signals_release();
    pattern->comments.length = own_comments;
    checkpoint->attempted = pattern->generation;
    checkpoint->due = seconds_now() + checkpoint->settings->run.checkpoint_interval;
    return checkpoint->status;
}

enum status checkpoint_start(struct checkpoint *checkpoint, struct error *err)
{
    return checkpoint->settings->run.checkpoint
               ? try_to_save(checkpoint, checkpoint->job->pattern, err)
               : STATUS_OK;
}

/* A save is due only if there is something new to save. Otherwise a HashLife step that takes
 * longer than the interval would be interrupted every time, and might never end. */
static bool has_advanced(const struct checkpoint *checkpoint, int64_t generation)
{
    const bool has_new_frames = has_record(checkpoint) && checkpoint->job->schedule.written.count >
                                                              checkpoint->record.written.count;
    return checkpoint->settings->run.checkpoint &&
           (generation > checkpoint->attempted || has_new_frames);
}

bool checkpoint_is_due(const struct checkpoint *checkpoint, int64_t generation)
{
    return has_advanced(checkpoint, generation) && seconds_now() >= checkpoint->due;
}

enum status checkpoint_save(struct checkpoint *checkpoint, struct pattern *pattern,
                            struct error *err)
{
    if (!has_advanced(checkpoint, pattern->generation))
        return STATUS_OK;
    struct sink *sink = checkpoint->job->sink;
    if (has_record(checkpoint) && sink->ops->suspend)
        TRY(sink->ops->suspend(sink, pattern, &checkpoint->record.state, err));
    if (has_record(checkpoint))
        TRY(router_commit(checkpoint->router, &checkpoint->record.end, err));
    if (try_to_save(checkpoint, pattern, err) != STATUS_OK)
        message(NULL, "generation %" PRId64 " is not saved: %s", pattern->generation, err->message);
    return STATUS_OK;
}

enum status checkpoint_outcome(const struct checkpoint *checkpoint, struct error *err)
{
    if (checkpoint->status == STATUS_OK)
        return STATUS_OK;
    return fail(err, checkpoint->status, "%.400s still holds generation %" PRId64,
                checkpoint->settings->run.checkpoint, checkpoint->saved);
}
