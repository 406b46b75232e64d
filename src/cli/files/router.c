#include "cli/files/router.h"

#include <errno.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/files/clashes.h"
#include "cli/terminal/message.h"

/* Seconds. Whoever reads a pipe gets results soon, without a system call for each. */
static const double flush_interval = 0.1;

static bool is_shared(const struct name_template *name)
{
    return !name->by_frame && !name->by_source;
}

static enum status refuse_terminal(const struct product *product, struct error *err)
{
    return fail(err, STATUS_USAGE,
                "%s is binary, and is not written to a terminal; use -o FILE or a pipe",
                product->name);
}

static enum status name_file(struct target *target, struct frame_id frame, struct error *err)
{
    frame.index += target->first_index;
    TRY(template_expand(target->name, frame, target->path, err));
    bool same = false;
    if (target->checkpoint)
        TRY(path_same_entry(&same, target->path, target->checkpoint, err));
    if (same)
        return fail(err, STATUS_USAGE, "--checkpoint and -o name the same file, %.400s",
                    target->path);
    return STATUS_OK;
}

static enum status open_path(struct target *target, struct error *err)
{
    if (target->appends)
        return outfile_open_to_append(&target->file, target->path, target->resumed_end, err);
    return outfile_open(&target->file, target->path, err);
}

static enum status open_named(struct target *target, struct frame_id frame, struct error *err)
{
    TRY(name_file(target, frame, err));
    const enum status status = open_path(target, err);
    if (status != STATUS_IO || errno != ENOENT || is_shared(target->name))
        return status;
    TRY(path_make_folders(target->path, err));
    return open_path(target, err);
}

static enum status open_file(struct target *target, struct frame_id frame, struct error *err)
{
    struct outfile *file = &target->file;
    TRY(target->name->text ? open_named(target, frame, err) : outfile_open(file, NULL, err));
    if (file->terminal && (target->product->binary || file->compressor))
        return outfile_close(file, refuse_terminal(target->product, err), err);
    const struct picture_format *picture = target->product->picture;
    if (picture && picture->container != CONTAINER_NONE) {
        const enum status status = outfile_use_ffmpeg(file, picture->container, err);
        if (status != STATUS_OK)
            return outfile_close(file, status, err);
    }
    target->is_open = true;
    return STATUS_OK;
}

enum status target_finish(struct target *target, enum status status, struct error *err)
{
    if (!target->is_open)
        return status;
    target->is_open = false;
    target->job_start = 0;
    return outfile_close(&target->file, status, err);
}

/* For a failure of the stream itself, rather than of a job. */
static enum status give_up_unless_ok(struct target *target, enum status status, struct error *err)
{
    if (status == STATUS_OK)
        return status;
    target->broken = !target->name->by_frame;
    return target_finish(target, status, err);
}

static enum status open_result(struct destination *destination, struct frame_id frame,
                               struct output **out, bool *fresh, struct error *err)
{
    struct target *target = (struct target *)destination;
    *out = &target->file.output;
    *fresh = !target->is_open && !target->appends;
    if (!target->is_open)
        TRY(give_up_unless_ok(target, open_file(target, frame, err), err));
    if (target->file.terminal)
        message_erase();
    return STATUS_OK;
}

static enum status close_result(struct destination *destination, enum status status,
                                struct error *err)
{
    struct target *target = (struct target *)destination;
    if (target->name->by_frame) {
        TRY(target_finish(target, status, err));
        target->frame_files++;
        return STATUS_OK;
    }
    if (status != STATUS_OK)
        return status;
    if (target->file.direct) {
        const double now = seconds_now();
        if (target->file.terminal || destination->unbuffered || now >= target->flush_due) {
            target->flush_due = now + flush_interval;
            return output_flush(&target->file.output, err);
        }
    }
    return output_check(&target->file.output, err);
}

enum status target_init(struct target *target, const struct name_template *name,
                        const char *checkpoint, const struct product *product, struct error *err)
{
    /* Member by member: clearing the file's buffer would only cost page faults. */
    target->destination = (struct destination){open_result, close_result, name->by_frame, false};
    target->name = name;
    target->product = product;
    target->checkpoint = checkpoint;
    target->is_open = target->broken = target->appends = false;
    target->job_start = 0;
    target->first_index = target->frame_files = 0;
    target->flush_due = 0;
    if (!name->text)
        return product->binary && isatty(STDOUT_FILENO) ? refuse_terminal(product, err) : STATUS_OK;
    if (!is_shared(name))
        return STATUS_OK;
    TRY(name_file(target, (struct frame_id){0}, err));
    return path_check_writable(target->path, err);
}

enum status target_begin_job(struct target *target, struct frame_id last, uint64_t frames,
                             struct error *err)
{
    TRY(clashes_check_frames(target->name, target->product, frames, err));
    target->first_index = target->frame_files;
    if (!is_shared(target->name)) {
        TRY(name_file(target, last, err));
        TRY(path_check_writable_with_folders(target->path, err));
    }
    if (!target->is_open || target->file.direct)
        return STATUS_OK;
    return give_up_unless_ok(target, outfile_mark(&target->file, &target->job_start, err), err);
}

bool target_can_be_resumed(const struct target *target)
{
    const struct product *product = target->product;
    return product->table != &chart_format &&
           (target->name->by_frame || !product_is_movie(product));
}

/* A pipe may close or stall at any time. The pattern can be saved then only if no earlier frame is
 * still in a buffer. */
void target_make_resumable(struct target *target, const struct file_end *end)
{
    if (target->name->by_frame)
        return;
    target->destination.unbuffered = !target->name->text || outfile_is_direct(target->path);
    target->appends = end != NULL;
    if (end)
        target->resumed_end = *end;
}

enum status target_commit(struct target *target, struct file_end *end, struct error *err)
{
    return target->is_open && !target->file.direct ? outfile_commit(&target->file, end, err)
                                                   : STATUS_OK;
}

/* Readies a shared stream for the next job. What a device or a pipe was given cannot be taken
 * back, so there the last rows before a failure are delivered too. */
static enum status tidy_stream(struct target *target, bool job_failed, struct error *err)
{
    if (target->file.direct)
        return output_flush(&target->file.output, err);
    return job_failed ? outfile_rewind(&target->file, target->job_start, err) : STATUS_OK;
}

enum status target_end_job(struct target *target, enum status status, struct error *err)
{
    if (!target->is_open || target->name->by_frame)
        return target_finish(target, status, err);
    TRY(give_up_unless_ok(target, output_check(&target->file.output, err), err));
    if (status != STATUS_OK && !target->file.direct && target->job_start == 0)
        return target_finish(target, status, err);
    TRY(give_up_unless_ok(target, tidy_stream(target, status != STATUS_OK, err), err));
    return status;
}

enum status target_end_source(struct target *target, enum status status, struct error *err)
{
    target->frame_files = 0;
    if (is_shared(target->name))
        return status;
    target->broken = false;
    return target_finish(target, status, err);
}
