#include "sink/frames.h"

#include "render/renderer.h"
#include "sink/frames_batch.h"

struct frames_sink {
    struct sink sink;
    struct picture_options options;
    struct frames_batch batch;
    struct studio studio;
};

static enum status frames_begin(struct sink *sink, const struct pattern *start,
                                const struct job_plan *plan, struct sink_needs *needs,
                                struct error *err)
{
    struct frames_sink *frames = (struct frames_sink *)sink;
    pattern_name(start, frames->batch.title);
    TRY(studio_init(&frames->studio, &frames->options.camera, &frames->options.style, &start->grid,
                    frames->batch.budget, err));
    frames->studio.bounds = plan->state.bounds;
    needs->survey = studio_needs_survey(&frames->studio, plan->frames);
    needs->history = theme_memory(&frames->studio.theme);
    if (needs->history != 0)
        needs->unsaved = "the history that this theme shows";
    if (frames->options.camera.view == VIEW_FOLLOW)
        needs->unsaved = "the camera of --view follow";
    return STATUS_OK;
}

static enum status frames_survey(struct sink *sink, const struct pattern *pattern,
                                 struct error *err)
{
    return studio_survey(&((struct frames_sink *)sink)->studio, pattern, err);
}

static enum status frames_observe(struct sink *sink, const struct pattern *pattern,
                                  struct error *err)
{
    return studio_observe(&((struct frames_sink *)sink)->studio, pattern, err);
}

static enum status frames_emit(struct sink *sink, const struct pattern *pattern,
                               struct frame_id frame, struct error *err)
{
    struct frames_sink *frames = (struct frames_sink *)sink;
    struct picture *picture;
    TRY(studio_aim(&frames->studio, pattern, err));
    TRY(batch_next(&frames->batch, &frames->studio.camera, &picture, err));
    TRY(studio_draw(&frames->studio, pattern, picture, err));
    return batch_add(&frames->batch, frame, err);
}

static enum status frames_suspend(struct sink *sink, const struct pattern *pattern,
                                  struct sink_state *state, struct error *err)
{
    (void)pattern;
    struct frames_sink *frames = (struct frames_sink *)sink;
    state->bounds = frames->studio.bounds;
    return batch_finish(&frames->batch, err);
}

/* A job that failed still gets its waiting frames, which one thread would have written by now. */
static enum status frames_end(struct sink *sink, enum status status, struct error *err)
{
    struct frames_sink *frames = (struct frames_sink *)sink;
    struct error later;
    const enum status flushed = batch_finish(&frames->batch, status == STATUS_OK ? err : &later);
    batch_release(&frames->batch);
    studio_release(&frames->studio);
    return status == STATUS_OK ? flushed : status;
}

static const struct sink_ops frames_ops = {
    .begin = frames_begin,
    .survey = frames_survey,
    .observe = frames_observe,
    .emit = frames_emit,
    .suspend = frames_suspend,
    .end = frames_end,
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
    frames->options.camera.max_side = format->max_side;
    frames->batch = (struct frames_batch){.format = format,
                                          .fps = options->fps,
                                          .destination = destination,
                                          .budget = budget,
                                          .pool = pool};
    return STATUS_OK;
}

enum status frames_sink_resize(struct sink *sink, struct size size, struct error *err)
{
    struct frames_sink *frames = (struct frames_sink *)sink;
    frames->options.camera.size = size;
    return studio_resize(&frames->studio, size, err);
}
