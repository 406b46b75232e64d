/* The sink for pictures and movies. It draws each frame, and queues it to be encoded. */
#include "sink/frames.h"

#include "analysis/objects/core.h"
#include "render/caption_template.h"
#include "render/renderer.h"
#include "sink/frame_queue.h"

struct frames_sink {
    struct sink sink;
    struct picture_options options;
    struct frame_queue queue;
    struct renderer renderer;
    struct core_finder core;
    struct caption_template caption;
    bool prescans_camera; /* a prescan may also be for the caption alone */
};

static enum status extend_core(void *finder, const struct pattern *pattern, struct rect *box,
                               struct error *err)
{
    return core_extend(finder, pattern, box, err);
}

/* Only a prescan can tell how much room the population will need. In a terminal, where a
 * run may have no end, each number's room grows with it instead. */
static void begin_caption(struct frames_sink *frames, const struct pattern *start,
                          const struct job_plan *plan, struct sink_needs *needs)
{
    const bool plans_room = !frames->queue.format->is_text;
    caption_template_init(&frames->caption, frames->options.label, start, plan->source,
                          plans_room ? plan->last_generation : 0);
    if (frames->caption.has_population && plan->frames > 1 && plans_room) {
        needs->prescan = true;
        needs->unsaved = "the room for %p in --label";
    }
}

static enum status add_caption(struct frames_sink *frames, const struct pattern *pattern,
                               struct caption *caption, struct error *err)
{
    char text[CAPTION_TEXT_SIZE];
    TRY(caption_template_expand(&frames->caption, pattern, text, err));
    const struct size frame = frames->renderer.camera.size;
    if (frames->queue.format->is_text)
        caption_set_text(caption, text);
    else
        caption_lay_out(caption, text, frame);
    if (frames->options.warn &&
        (caption->size.width > frame.width || caption->size.height > frame.height))
        frames->options.warn(NULL,
                             "the label does not fit in the frame; use a larger --size or --scale");
    return STATUS_OK;
}

static enum status frames_begin(struct sink *sink, const struct pattern *start,
                                const struct job_plan *plan, struct sink_needs *needs,
                                struct error *err)
{
    struct frames_sink *frames = (struct frames_sink *)sink;
    pattern_name(start, frames->queue.title);
    frames->options.camera.frames = plan->frames;
    frames->options.camera.fps = frames->options.fps;
    struct camera_options camera = frames->options.camera;
    if (plan->is_loop && camera.view != VIEW_WINDOW)
        camera.view = motion_moves(plan->motion) ? VIEW_FOLLOW : VIEW_FIT;
    TRY(renderer_init(&frames->renderer, &camera, &frames->options.style, start,
                      frames->queue.budget, err));
    if (plan->motion.period != 0)
        trajectory_set_velocity(&frames->renderer.trajectory, plan->motion.displacement,
                                plan->motion.period, plan->is_loop);
    core_finder_init(&frames->core, start->rule, frames->queue.budget);
    frames->renderer.core = (struct core_source){extend_core, &frames->core};
    frames->renderer.bounds = plan->state.bounds;
    needs->prescan = renderer_needs_prescan(&frames->renderer, plan->frames);
    needs->history = theme_max_heat(&frames->renderer.theme);
    if (needs->history != 0)
        needs->unsaved = "the history that this theme shows";
    if (frames->options.camera.view == VIEW_FOLLOW)
        needs->unsaved = "the camera of --view follow";
    if (frames->options.camera.view == VIEW_AUTO)
        needs->unsaved = "the camera of --view auto";
    frames->prescans_camera = needs->prescan;
    if (frames->options.label)
        begin_caption(frames, start, plan, needs);
    return STATUS_OK;
}

static enum status frames_prescan(struct sink *sink, const struct pattern *pattern,
                                  struct error *err)
{
    struct frames_sink *frames = (struct frames_sink *)sink;
    char unused[CAPTION_TEXT_SIZE];
    if (frames->caption.has_population)
        TRY(caption_template_expand(&frames->caption, pattern, unused, err));
    return frames->prescans_camera ? renderer_prescan(&frames->renderer, pattern, err) : STATUS_OK;
}

static enum status frames_observe(struct sink *sink, const struct pattern *pattern,
                                  struct error *err)
{
    return renderer_observe(&((struct frames_sink *)sink)->renderer, pattern, err);
}

static enum status frames_emit(struct sink *sink, const struct pattern *pattern,
                               struct frame_id frame, struct error *err)
{
    struct frames_sink *frames = (struct frames_sink *)sink;
    struct picture *picture;
    TRY(renderer_prepare_camera(&frames->renderer, pattern, err));
    TRY(frame_queue_next(&frames->queue, &frames->renderer.camera, &picture, err));
    if (frames->options.label)
        TRY(add_caption(frames, pattern, &picture->caption, err));
    TRY(renderer_draw(&frames->renderer, pattern, picture, err));
    return frame_queue_add(&frames->queue, frame, err);
}

static enum status frames_suspend(struct sink *sink, const struct pattern *pattern,
                                  struct sink_state *state, struct error *err)
{
    (void)pattern;
    struct frames_sink *frames = (struct frames_sink *)sink;
    state->bounds = frames->renderer.bounds;
    return frame_queue_finish(&frames->queue, err);
}

/* The frames still in the queue are written even if the job failed, so that the output does not
 * depend on the number of threads. */
static enum status frames_end(struct sink *sink, enum status status, struct error *err)
{
    struct frames_sink *frames = (struct frames_sink *)sink;
    struct error ignored;
    const enum status flushed =
        frame_queue_finish(&frames->queue, status == STATUS_OK ? err : &ignored);
    frame_queue_release(&frames->queue);
    renderer_release(&frames->renderer);
    core_finder_release(&frames->core);
    return status == STATUS_OK ? flushed : status;
}

static const struct sink_ops frames_ops = {
    .begin = frames_begin,
    .prescan = frames_prescan,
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
    frames->options.camera.whole_samples = format->encode == encode_term;
    frames->queue = (struct frame_queue){.format = format,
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
    return renderer_resize(&frames->renderer, size, err);
}
