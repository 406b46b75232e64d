#include "cli/files/router.h"

#include <errno.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/files/clashes.h"
#include "cli/terminal/message.h"

/* Direct output is flushed at this interval, in seconds, so that the reader of a pipe gets results
 * promptly without a system call for each. */
static const double flush_interval = 0.1;

static bool is_one_output_for_run(const struct name_template *name)
{
    return !name->by_frame && !name->by_job && !name->by_source;
}

static enum status refuse_terminal(const struct output_format *format, struct error *err)
{
    return fail(err, STATUS_USAGE,
                "%s is binary, and is not written to a terminal; use -o FILE or a pipe",
                format->name);
}

static enum status name_file(struct router *router, struct frame_id frame, struct error *err)
{
    frame.index += router->first_index;
    TRY(template_expand(router->name, frame, router->path, err));
    bool same = false;
    if (router->checkpoint)
        TRY(path_same_entry(&same, router->path, router->checkpoint, err));
    if (same)
        return fail(err, STATUS_USAGE, "--checkpoint and -o name the same file, %.400s",
                    router->path);
    return STATUS_OK;
}

static enum status open_path(struct router *router, struct error *err)
{
    if (router->appends)
        return outfile_open_to_append(&router->file, router->path, router->resumed_end, err);
    return outfile_open(&router->file, router->path, err);
}

static enum status open_named(struct router *router, struct frame_id frame, struct error *err)
{
    TRY(name_file(router, frame, err));
    const enum status status = open_path(router, err);
    if (status != STATUS_IO || errno != ENOENT || is_one_output_for_run(router->name))
        return status;
    TRY(path_make_folders(router->path, err));
    return open_path(router, err);
}

static enum status open_file(struct router *router, struct frame_id frame, struct error *err)
{
    struct outfile *file = &router->file;
    TRY(router->name->text ? open_named(router, frame, err) : outfile_open(file, NULL, err));
    if (file->terminal && (router->format->binary || file->compressor))
        return outfile_close(file, refuse_terminal(router->format, err), err);
    const struct picture_format *picture = router->format->picture;
    if (picture && picture->container != CONTAINER_NONE) {
        const enum status status = outfile_use_ffmpeg(file, picture->container, err);
        if (status != STATUS_OK)
            return outfile_close(file, status, err);
    }
    router->is_open = true;
    return STATUS_OK;
}

enum status router_finish(struct router *router, enum status status, struct error *err)
{
    if (!router->is_open)
        return status;
    router->is_open = false;
    router->job_start = 0;
    if (status == STATUS_OK && router->chart.count > 0)
        chart_write(&router->file.output, &router->chart);
    chart_release(&router->chart);
    return outfile_close(&router->file, status, err);
}

/* Closes the file if `status` is a failure. This is for errors of the output itself, which also
 * affect later jobs that share it. */
static enum status close_on_failure(struct router *router, enum status status, struct error *err)
{
    if (status == STATUS_OK)
        return status;
    router->broken = !router->name->by_frame && !router->name->by_job;
    return router_finish(router, status, err);
}

static enum status open_piece(struct destination *destination, struct frame_id frame,
                              struct output **out, bool *fresh, struct error *err)
{
    struct router *router = (struct router *)destination;
    *out = &router->file.output;
    *fresh = !router->is_open && !router->appends;
    if (!router->is_open)
        TRY(close_on_failure(router, open_file(router, frame, err), err));
    if (router->file.terminal)
        message_erase();
    return STATUS_OK;
}

static enum status close_piece(struct destination *destination, enum status status,
                               struct error *err)
{
    struct router *router = (struct router *)destination;
    if (router->name->by_frame) {
        TRY(router_finish(router, status, err));
        router->frame_files++;
        return STATUS_OK;
    }
    if (status != STATUS_OK)
        return status;
    if (router->file.direct) {
        const double now = seconds_now();
        if (router->file.terminal || destination->unbuffered || now >= router->flush_due) {
            router->flush_due = now + flush_interval;
            return output_flush(&router->file.output, err);
        }
    }
    return output_check(&router->file.output, err);
}

static enum status set_header(struct destination *destination, const uint8_t *bytes, size_t count,
                              bool *done, struct error *err)
{
    return outfile_set_header(&((struct router *)destination)->file, bytes, count, done, err);
}

enum status router_init(struct router *router, const struct name_template *name,
                        const char *checkpoint, const struct output_format *format,
                        struct error *err)
{
    /* The members are set one by one, since zeroing the file's buffer would cause needless page
     * faults. */
    router->destination = (struct destination){open_piece, close_piece, name->by_frame,
                                               false,      set_header,  &router->chart};
    router->chart = (struct chart){0};
    router->name = name;
    router->format = format;
    router->checkpoint = checkpoint;
    router->is_open = router->broken = router->appends = false;
    router->job_start = 0;
    router->first_index = router->frame_files = 0;
    router->flush_due = 0;
    if (!name->text)
        return format->binary && isatty(STDOUT_FILENO) ? refuse_terminal(format, err) : STATUS_OK;
    if (!is_one_output_for_run(name))
        return STATUS_OK;
    TRY(name_file(router, (struct frame_id){0}, err));
    return path_check_writable(router->path, err);
}

enum status router_begin_job(struct router *router, struct frame_id last, uint64_t frames,
                             struct error *err)
{
    TRY(clashes_check_frames(router->name, router->format, frames, err));
    router->first_index = router->name->by_job ? 0 : router->frame_files;
    if (!is_one_output_for_run(router->name)) {
        TRY(name_file(router, last, err));
        TRY(path_check_writable_with_folders(router->path, err));
    }
    if (!router->is_open || router->file.direct)
        return STATUS_OK;
    return close_on_failure(router, outfile_mark(&router->file, &router->job_start, err), err);
}

bool router_can_be_resumed(const struct router *router)
{
    const struct output_format *format = router->format;
    return format->table != &chart_format &&
           (router->name->by_frame || !output_format_is_movie(format));
}

/* A pipe may close or stall at any time, and a checkpoint must not be ahead of the frames
 * delivered. So output to a stream is flushed after every frame. */
void router_make_resumable(struct router *router, const struct file_end *end)
{
    if (router->name->by_frame)
        return;
    router->destination.unbuffered = !router->name->text || path_is_stream(router->path);
    router->appends = end != NULL;
    if (end)
        router->resumed_end = *end;
}

enum status router_commit(struct router *router, struct file_end *end, struct error *err)
{
    return router->is_open && !router->file.direct ? outfile_commit(&router->file, end, err)
                                                   : STATUS_OK;
}

/* Removes a failed job's output from a shared file. Output to a device or a pipe cannot be taken
 * back, so it is flushed instead, including the rows before a failure. */
static enum status prepare_for_next_job(struct router *router, bool job_failed, struct error *err)
{
    if (router->file.direct)
        return output_flush(&router->file.output, err);
    return job_failed ? outfile_rewind(&router->file, router->job_start, err) : STATUS_OK;
}

enum status router_end_job(struct router *router, enum status status, struct error *err)
{
    if (!router->is_open || router->name->by_frame || router->name->by_job)
        return router_finish(router, status, err);
    TRY(close_on_failure(router, output_check(&router->file.output, err), err));
    if (status != STATUS_OK && !router->file.direct && router->job_start == 0)
        return router_finish(router, status, err);
    TRY(close_on_failure(router, prepare_for_next_job(router, status != STATUS_OK, err), err));
    return status;
}

enum status router_end_source(struct router *router, enum status status, struct error *err)
{
    router->frame_files = 0;
    if (is_one_output_for_run(router->name))
        return status;
    router->broken = false;
    return router_finish(router, status, err);
}
