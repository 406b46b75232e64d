#include "capture.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

static struct film *film_of(struct destination *destination)
{
    return (struct film *)((char *)destination - offsetof(struct film, destination));
}

static enum status append(void *target, const uint8_t *bytes, size_t count, struct error *error)
{
    (void)error;
    struct still *still = target;
    uint8_t *longer = realloc(still->bytes, still->length + count);
    ck_assert_ptr_nonnull(longer);
    memcpy(longer + still->length, bytes, count);
    *still = (struct still){longer, still->length + count};
    return STATUS_OK;
}

static enum status open_frame(struct destination *destination, struct frame_id frame,
                              struct output **out, bool *fresh, struct error *error)
{
    struct film *film = film_of(destination);
    ck_assert_uint_eq(frame.index, film->count);
    if (film->full_after != 0 && film->count == film->full_after)
        return fail(error, STATUS_IO, "the film is full");
    output_init(&film->out, append, &film->frames[film->count++]);
    *out = &film->out;
    *fresh = true;
    return STATUS_OK;
}

static enum status close_frame(struct destination *destination, enum status status,
                               struct error *error)
{
    return status == STATUS_OK ? output_flush(&film_of(destination)->out, error) : status;
}

static enum status run_job(struct film *film, struct sink *sink, struct cells *const *cells,
                           size_t count)
{
    struct pattern pattern = {.cells = cells[0], .grid = film->grid};
    struct sink_needs needs = {0};
    const size_t every = film->skip + 1;
    const struct job_plan plan = {.frames = (count - 1 - film->first) / every + 1};
    TRY(sink->ops->begin(sink, &pattern, &plan, &needs, &err));
    film->prescanned = needs.prescan;
    enum status status = STATUS_OK;
    for (size_t i = film->first; needs.prescan && status == STATUS_OK && i < count; i += every) {
        pattern.cells = cells[i];
        pattern.generation = (int64_t)i;
        status = sink->ops->prescan(sink, &pattern, &err);
    }
    struct frame_id frame = {0};
    for (size_t i = 0; status == STATUS_OK && frame.index < plan.frames; i++) {
        const size_t due = film->first + frame.index * every;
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

enum status film_shoot(struct film *film, const struct camera_options *camera,
                       struct cells *const *cells, size_t count)
{
    const struct picture_format *png = &picture_formats[0];
    ck_assert_str_eq(png->name, "png");
    film->destination = (struct destination){.open = open_frame, .close = close_frame};
    struct sink *sink;
    TRY(frames_sink_new(&sink, png,
                        &(struct picture_options){.camera = *camera, .style = film->style},
                        &film->destination, &budget, film->pool, &err));
    const enum status status = run_job(film, sink, cells, count);
    sink_free(sink);
    return status;
}

void film_release(struct film *film)
{
    for (size_t i = 0; i < film->count; i++)
        free(film->frames[i].bytes);
}

bool same_film(const struct film *a, const struct film *b)
{
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = a->frames[i].length == b->frames[i].length &&
               memcmp(a->frames[i].bytes, b->frames[i].bytes, a->frames[i].length) == 0;
    return same;
}

uint8_t *still_greys(struct still still, struct size *size)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&image, still.bytes, still.length));
    ck_assert(image.format & PNG_FORMAT_FLAG_COLORMAP);
    image.format = PNG_FORMAT_GRAY;
    *size = (struct size){image.width, image.height};
    uint8_t *greys = calloc(image.height, image.width);
    ck_assert(png_image_finish_read(&image, NULL, greys, 0, NULL));
    return greys;
}

/* libpng keeps the indices of a palette file when it is asked for a colour map. */
uint8_t *still_indices(struct still still, struct size *size)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&image, still.bytes, still.length));
    image.format = PNG_FORMAT_RGBA_COLORMAP;
    *size = (struct size){image.width, image.height};
    uint8_t colors[4 * PALETTE_MAX_COLORS], *indices = calloc(image.height, image.width);
    ck_assert(png_image_finish_read(&image, NULL, indices, 0, colors));
    return indices;
}
