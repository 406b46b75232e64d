#include "cli/files/checkpoint.h"

#include <inttypes.h>
#include <string.h>

#include "base/clock.h"
#include "cli/files/outfile.h"
#include "cli/files/router.h"
#include "cli/system/signals.h"
#include "cli/terminal/message.h"
#include "format/macrocell.h"
#include "format/rle.h"

/* RLE is written in one pass and in next to no memory, but takes time for every cell, whereas a
 * small tree may stand for any number of them. The count is far below the limit of RLE. */
enum { MOST_CELLS_FOR_RLE = 1 << 28 };

static bool is_macrocell_name(const char *path)
{
    return substring_is(path_split(path).extension, "mc");
}

enum status checkpoint_check_name(const char *path, struct error *err)
{
    if (*path == '\0' || strcmp(path, "-") == 0 || outfile_is_direct(path))
        return fail(err, STATUS_USAGE, "a checkpoint must be a regular file");
    const struct substring extension = path_split(path).extension;
    if (product_has_extension(extension) && !substring_is(extension, "rle") &&
        !is_macrocell_name(path))
        return fail(err, STATUS_USAGE, "a run cannot be resumed from this format; use .rle or .mc");
    return STATUS_OK;
}

static enum status write_file(const struct checkpoint *checkpoint, const struct pattern *pattern,
                              bool as_macrocell, struct error *err)
{
    const struct write_options options = {.budget = checkpoint->budget};
    struct outfile file;
    TRY(outfile_open_durable(&file, checkpoint->run->checkpoint, err));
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
        population > MOST_CELLS_FOR_RLE || is_macrocell_name(checkpoint->run->checkpoint);
    enum status status = write_file(checkpoint, pattern, as_macrocell, err);
    /* A macrocell file is made from a copy, for which the engine may have left no room. */
    if (as_macrocell && status == STATUS_LIMIT && population <= MOST_CELLS_FOR_RLE)
        status = write_file(checkpoint, pattern, false, err);
    TRY(status);
    checkpoint->saved = pattern->generation;
    if (checkpoint->run->verbose)
        message(checkpoint->run->checkpoint, "saved generation %" PRId64, checkpoint->saved);
    return STATUS_OK;
}

static enum status attempt(struct checkpoint *checkpoint, struct pattern *pattern,
                           struct error *err)
{
    const size_t own_comments = pattern->comments.length;
    enum status status = STATUS_OK;
    if (*checkpoint->record.format)
        status = resume_record_attach(&checkpoint->record, pattern, checkpoint->budget, err);
    signals_hold();
    checkpoint->status = status == STATUS_OK ? replace_file(checkpoint, pattern, err) : status;
    signals_release();
    pattern->comments.length = own_comments;
    checkpoint->frames_tried = checkpoint->record.frames;
    checkpoint->tried = pattern->generation;
    checkpoint->due = seconds_now() + checkpoint->run->checkpoint_interval;
    return checkpoint->status;
}

enum status checkpoint_start(struct checkpoint *checkpoint, const struct run_settings *run,
                             struct budget *budget, struct pattern *start, struct error *err)
{
    checkpoint->run = run;
    checkpoint->budget = budget;
    return run->checkpoint ? attempt(checkpoint, start, err) : STATUS_OK;
}

/* Only with news: a long step of the hash engine that was broken off every time might never end. */
static bool has_news(const struct checkpoint *checkpoint, int64_t generation)
{
    return checkpoint->run->checkpoint &&
           (generation > checkpoint->tried || checkpoint->record.frames > checkpoint->frames_tried);
}

bool checkpoint_is_due(const struct checkpoint *checkpoint, int64_t generation)
{
    return has_news(checkpoint, generation) && seconds_now() >= checkpoint->due;
}

enum status checkpoint_save(struct checkpoint *checkpoint, struct pattern *pattern,
                            struct error *err)
{
    if (!has_news(checkpoint, pattern->generation))
        return STATUS_OK;
    struct sink *sink = checkpoint->sink;
    if (sink && sink->ops->suspend)
        TRY(sink->ops->suspend(sink, pattern, &checkpoint->record.state, err));
    if (checkpoint->target)
        TRY(target_commit(checkpoint->target, &checkpoint->record.end, err));
    if (attempt(checkpoint, pattern, err) != STATUS_OK)
        message(NULL, "generation %" PRId64 " is not saved: %s", pattern->generation, err->message);
    return STATUS_OK;
}

enum status checkpoint_outcome(const struct checkpoint *checkpoint, struct error *err)
{
    if (checkpoint->status == STATUS_OK)
        return STATUS_OK;
    return fail(err, checkpoint->status, "%.400s still holds generation %" PRId64,
                checkpoint->run->checkpoint, checkpoint->saved);
}
