/* The header comes first and holds the shape. So a prescan finds the rectangle that the frames
 * share, and the header is replaced if the run ends with fewer frames than were planned. */
#include "sink/array.h"

#include "format/npy_header.h"
#include "format/rectangle.h"
#include "format/writer.h"

struct array_sink {
    struct sink sink;
    struct write_options options;
    struct destination *destination;
    const struct job_plan *plan;
    bool has_frame_axis, prescans;
    struct rect bounds;        /* of the live cells in the frames of the prescan */
    struct rect area;          /* set at the first frame */
    uint64_t claimed, written; /* frames */
};

static enum status array_begin(struct sink *sink, const struct pattern *start,
                               const struct job_plan *plan, struct sink_needs *needs,
                               struct error *err)
{
    (void)err;
    struct array_sink *self = (struct array_sink *)sink;
    self->plan = plan;
    self->has_frame_axis = plan->frames > 1;
    self->prescans = needs->prescan =
        self->has_frame_axis && rect_is_empty(self->options.view) && !grid_is_finite(&start->grid);
    self->bounds = (struct rect){0};
    self->claimed = self->written = 0;
    return STATUS_OK;
}

static enum status array_prescan(struct sink *sink, const struct pattern *pattern,
                                 struct error *err)
{
    struct array_sink *self = (struct array_sink *)sink;
    struct rect bounds;
    TRY(cells_bounds(pattern->cells, &bounds, err));
    self->bounds = rect_union(self->bounds, bounds);
    self->area = rectangle_on_grid(self->bounds, &pattern->grid, grid_rect(&pattern->grid));
    return rectangle_check_writable(self->area, "NPY", err);
}

static enum status write_header(struct array_sink *self, uint64_t frames, bool *done,
                                struct error *err)
{
    uint8_t header[NPY_HEADER_SIZE];
    npy_header_make(header, self->has_frame_axis ? frames : 0, self->area);
    self->claimed = frames;
    return self->destination->set_header(self->destination, header, sizeof header, done, err);
}

static enum status write_frame(struct array_sink *self, struct output *out,
                               const struct pattern *pattern, struct error *err)
{
    bool done;
    if (self->written++ == 0)
        TRY(write_header(self, self->plan->frames, &done, err));
    if (self->prescans) {
        /* A time limit can put the last frame at a generation that the prescan did not see. */
        struct rect bounds;
        TRY(cells_bounds(pattern->cells, &bounds, err));
        if (!rect_is_empty(bounds) && !rect_contains(self->area, bounds))
            writer_warn(&self->options, "the last frame has cells outside the array's rectangle");
    }
    return rectangle_write(out, pattern, self->area, BYTE_PER_CELL, self->options.budget, err);
}

static enum status array_emit(struct sink *sink, const struct pattern *pattern,
                              struct frame_id frame, struct error *err)
{
    struct array_sink *self = (struct array_sink *)sink;
    if (self->written == 0 && !self->prescans)
        TRY(rectangle_choose(&self->area, pattern, self->options.view, "NPY", err));
    struct output *out;
    bool fresh;
    TRY(self->destination->open(self->destination, frame, &out, &fresh, err));
    return self->destination->close(self->destination, write_frame(self, out, pattern, err), err);
}

static enum status array_end(struct sink *sink, enum status status, struct error *err)
{
    struct array_sink *self = (struct array_sink *)sink;
    if (status != STATUS_OK || self->written == self->claimed)
        return status;
    bool done;
    TRY(write_header(self, self->written, &done, err));
    if (!done)
        writer_warn(&self->options, "the array has fewer frames than its header claims, which "
                                    "only a file can correct; use -o FILE");
    return STATUS_OK;
}

enum status array_sink_new(struct sink **out, const struct write_options *options,
                           struct destination *destination, struct error *err)
{
    static const struct sink_ops ops = {
        .begin = array_begin, .prescan = array_prescan, .emit = array_emit, .end = array_end};
    struct array_sink *self = budget_alloc(options->budget, 1, sizeof *self, err);
    *out = (struct sink *)self;
    if (!self)
        return STATUS_LIMIT;
    *self = (struct array_sink){.sink = {&ops}, .options = *options, .destination = destination};
    return STATUS_OK;
}
