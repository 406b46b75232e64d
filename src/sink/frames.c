#include "sink/frames.h"

#include "sink/frames_batch.h"

struct frames_sink {
    struct sink sink;
    struct picture_options options;
    struct batch batch;
    struct rect bounds; /* of the live cells in the job's frames so far */
    struct camera camera;
    bool aimed; /* the camera needs to see no frame before it draws */
};

static enum status aim(struct frames_sink *frames, const struct grid *grid, struct error *err)
{
    return camera_aim(&frames->camera, &frames->options.camera, grid, frames->bounds, err);
}

/* Aims here and after every surveyed frame, so that too large a picture is refused early. */
static enum status frames_begin(struct sink *sink, const struct pattern *start,
                                const struct job_plan *plan, struct sink_needs *needs,
                                struct error *err)
{
    struct frames_sink *frames = (struct frames_sink *)sink;
    pattern_name(start, frames->batch.title);
    frames->bounds = (struct rect){0};
    frames->aimed = !camera_needs_bounds(&frames->options.camera, &start->grid);
    needs->survey = !frames->aimed && plan->frames > 1;
    return aim(frames, &start->grid, err);
}

static enum status frames_survey(struct sink *sink, const struct pattern *pattern,
                                 struct error *err)
{
    struct frames_sink *frames = (struct frames_sink *)sink;
    struct rect bounds;
    TRY(cells_bounds(pattern->cells, &bounds, err));
    frames->bounds = rect_union(frames->bounds, bounds);
    frames->aimed = true;
    return aim(frames, &pattern->grid, err);
}

static enum status frames_emit(struct sink *sink, const struct pattern *pattern,
                               struct frame_id frame, struct error *err)
{
    struct frames_sink *frames = (struct frames_sink *)sink;
    if (!frames->aimed)
        TRY(frames_survey(sink, pattern, err));
    struct picture *picture;
    TRY(batch_next(&frames->batch, &frames->camera, &picture, err));
    TRY(picture_draw(picture, pattern->cells, &frames->camera, &theme_mono, frames->batch.budget,
                     err));
    return batch_add(&frames->batch, frame, err);
}

/* A job that failed still gets its waiting frames, which one thread would have written by now. */
static enum status frames_end(struct sink *sink, enum status status, struct error *err)
{
    struct frames_sink *frames = (struct frames_sink *)sink;
    struct error later;
    const enum status flushed = batch_finish(&frames->batch, status == STATUS_OK ? err : &later);
    batch_release(&frames->batch);
    return status == STATUS_OK ? flushed : status;
}

static void frames_free(struct sink *sink)
{
    budget_free(sink);
}

static const struct sink_ops frames_ops = {
    .begin = frames_begin,
    .survey = frames_survey,
    .emit = frames_emit,
    .end = frames_end,
    .free = frames_free,
};

enum status frames_sink_new(struct sink **out, const struct picture_format *format,
                            const struct picture_options *options, struct destination *destination,
                            struct budget *budget, struct pool *pool, struct error *err)
{
    struct frames_sink *frames = budget_alloc(budget, 1, sizeof *frames, err);
    *out = (struct sink *)frames;
    if (!frames)
        return STATUS_LIMIT;
    frames->sink.ops = &frames_ops;
    frames->options = *options;
    frames->batch = (struct batch){.format = format,
                                   .fps = options->fps,
                                   .destination = destination,
                                   .budget = budget,
                                   .pool = pool};
    return STATUS_OK;
}

enum status frames_sink_resize(struct sink *sink, struct size size, const struct grid *grid,
                               struct error *err)
{
    struct frames_sink *frames = (struct frames_sink *)sink;
    frames->options.camera.size = size;
    return aim(frames, grid, err);
}
