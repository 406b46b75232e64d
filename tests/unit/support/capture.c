#include "capture.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

static struct capture *capture_of(struct destination *destination)
{
    return (struct capture *)((char *)destination - offsetof(struct capture, destination));
}

static enum status append(void *target, const uint8_t *bytes, size_t count, struct error *error)
{
    (void)error;
    struct png_bytes *file = target;
    uint8_t *longer = realloc(file->bytes, file->length + count);
    ck_assert_ptr_nonnull(longer);
    memcpy(longer + file->length, bytes, count);
    *file = (struct png_bytes){longer, file->length + count};
    return STATUS_OK;
}

static enum status open_frame(struct destination *destination, struct frame_id frame,
                              struct output **out, bool *fresh, struct error *error)
{
    struct capture *capture = capture_of(destination);
    ck_assert_uint_eq(frame.index, capture->count);
    if (capture->max_frames != 0 && capture->count == capture->max_frames)
        return fail(error, STATUS_IO, "no room for more frames");
    output_init(&capture->out, append, &capture->frames[capture->count++]);
    *out = &capture->out;
    *fresh = true;
    return STATUS_OK;
}

static enum status close_frame(struct destination *destination, enum status status,
                               struct error *error)
{
    return status == STATUS_OK ? output_flush(&capture_of(destination)->out, error) : status;
}

static enum status run_job(struct capture *capture, struct sink *sink, struct cells *const *cells,
                           size_t count)
{
    struct pattern pattern = {.cells = cells[0],
                              .rule = capture->rule ? capture->rule : &life_rule,
                              .grid = capture->grid};
    struct sink_needs needs = {0};
    const size_t every = capture->skip + 1;
    const struct job_plan plan = {.frames = (count - 1 - capture->first) / every + 1};
    TRY(sink->ops->begin(sink, &pattern, &plan, &needs, &err));
    capture->prescanned = needs.prescan;
    enum status status = STATUS_OK;
    for (size_t i = capture->first; needs.prescan && status == STATUS_OK && i < count; i += every) {
        pattern.cells = cells[i];
        pattern.generation = (int64_t)i;
        status = sink->ops->prescan(sink, &pattern, &err);
    }
    struct frame_id frame = {0};
    for (size_t i = 0; status == STATUS_OK && frame.index < plan.frames; i++) {
        const size_t due = capture->first + frame.index * every;
        pattern.cells = cells[i];
        pattern.generation = (int64_t)i;
        if (i == due) {
            status = sink->ops->emit(sink, &pattern, frame, &err);
            frame.index++;
        } else if (due - i <= (size_t)needs.history) {
            status = sink->ops->observe(sink, &pattern, &err);
        }
    }
    return sink->ops->end(sink, status, &err);
}

enum status capture_run(struct capture *capture, const struct camera_options *camera,
                        struct cells *const *cells, size_t count)
{
    const struct picture_format *png = &picture_formats[0];
    ck_assert_str_eq(png->name, "png");
    capture->destination = (struct destination){.open = open_frame, .close = close_frame};
    struct sink *sink;
    TRY(frames_sink_new(&sink, png,
                        &(struct picture_options){.camera = *camera, .style = capture->style},
                        &capture->destination, &budget, capture->pool, &err));
    const enum status status = run_job(capture, sink, cells, count);
    sink_free(sink);
    return status;
}

void capture_release(struct capture *capture)
{
    for (size_t i = 0; i < capture->count; i++)
        free(capture->frames[i].bytes);
}

bool same_frames(const struct capture *a, const struct capture *b)
{
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = a->frames[i].length == b->frames[i].length &&
               memcmp(a->frames[i].bytes, b->frames[i].bytes, a->frames[i].length) == 0;
    return same;
}

uint8_t *decode_greys(struct png_bytes file, struct size *size)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&image, file.bytes, file.length));
    ck_assert(image.format & PNG_FORMAT_FLAG_COLORMAP);
    image.format = PNG_FORMAT_GRAY;
    *size = (struct size){image.width, image.height};
    uint8_t *greys = calloc(image.height, image.width);
    ck_assert(png_image_finish_read(&image, NULL, greys, 0, NULL));
    return greys;
}

/* libpng keeps the indices of a palette file when it is asked for a colour map. */
uint8_t *decode_indices(struct png_bytes file, struct size *size)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&image, file.bytes, file.length));
    image.format = PNG_FORMAT_RGBA_COLORMAP;
    *size = (struct size){image.width, image.height};
    uint8_t colors[4 * MAX_PALETTE_COLORS], *indices = calloc(image.height, image.width);
    ck_assert(png_image_finish_read(&image, NULL, indices, 0, colors));
    return indices;
}

struct color *decode_colors(struct png_bytes file, struct size *size)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&image, file.bytes, file.length));
    image.format = PNG_FORMAT_RGB;
    *size = (struct size){image.width, image.height};
    struct color *colors = calloc((size_t)image.height * image.width, sizeof *colors);
    ck_assert(png_image_finish_read(&image, NULL, colors, 0, NULL));
    return colors;
}
