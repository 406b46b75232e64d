/* Pictures as a GIF that loops for ever. Each frame holds only the rectangle that changed, and
 * within it the pixels that stay as they were are transparent.
 *
 * A frame cannot make an opaque pixel transparent again, as a cell's death on a transparent
 * background requires. Only the frame before can, by the disposal mode that erases its whole
 * rectangle. So each frame is written only when the next is known, and its rectangle includes the
 * pixels that must be erased. */
#include "render/encode/encoder.h"

#include <gif_lib.h>
#include <math.h>
#include <string.h>

#include "render/raster.h"

enum { TICKS_PER_SECOND = 100, COLOR_RESOLUTION = 8 };

struct gif {
    GifFileType *file;
    struct output *out; /* NULL once nothing more may be written */
    bool transparent;
    int transparent_index; /* a palette index, or NO_TRANSPARENT_COLOR if none is spare */
    uint64_t frames;       /* added so far */
    struct raster shown;   /* what a viewer shows just before it draws `pending` */
    /* `pending` is the frame that waits to be written, and `next` the one after it. */
    struct raster pending, next;
};

static int write_bytes(GifFileType *file, const GifByteType *bytes, int count)
{
    const struct gif *gif = file->UserData;
    if (gif->out)
        output_bytes(gif->out, bytes, (size_t)count);
    return count;
}

static enum status gif_failure(int code, struct error *err)
{
    return fail(err, STATUS_LIMIT, "cannot make the GIF: %s", GifErrorString(code));
}

static enum status check(const struct gif *gif, int result, struct error *err)
{
    return result == GIF_OK ? STATUS_OK : gif_failure(gif->file->Error, err);
}

static enum status write_screen_descriptor(struct gif *gif, const struct palette *palette,
                                           struct error *err)
{
    GifColorType colors[MAX_PALETTE_COLORS] = {0};
    for (size_t i = 0; i < palette->count; i++) {
        const struct color color = palette->colors[i];
        colors[i] = (GifColorType){color.red, color.green, color.blue};
    }
    const int bits = GifBitSize((int)max64((int64_t)palette->count, gif->transparent_index + 1));
    const ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};
    const struct size size = gif->shown.size;
    EGifSetGifVersion(gif->file, true);
    return check(
        gif,
        EGifPutScreenDesc(gif->file, (int)size.width, (int)size.height, COLOR_RESOLUTION, 0, &map),
        err);
}

static enum status write_loop_extension(struct gif *gif, struct error *err)
{
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t for_ever[] = {1, 0, 0};
    TRY(check(gif, EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE), err));
    TRY(check(gif, EGifPutExtensionBlock(gif->file, sizeof application - 1, application), err));
    TRY(check(gif, EGifPutExtensionBlock(gif->file, sizeof for_ever, for_ever), err));
    return check(gif, EGifPutExtensionTrailer(gif->file), err);
}

static int choose_transparent_index(const struct palette *palette)
{
    if (palette->transparent)
        return 0;
    return palette->count < MAX_PALETTE_COLORS ? (int)palette->count : NO_TRANSPARENT_COLOR;
}

static enum status gif_start(struct movie *movie, const struct picture *first, struct error *err)
{
    const struct size size = first->camera.size;
    struct gif *gif = movie->state = budget_alloc(movie->budget, 1, sizeof *gif, err);
    if (!gif)
        return STATUS_LIMIT;
    gif->out = movie->out;
    gif->transparent = first->palette.transparent;
    gif->transparent_index = choose_transparent_index(&first->palette);
    TRY(raster_init(&gif->shown, size, movie->budget, err));
    TRY(raster_init(&gif->pending, size, movie->budget, err));
    TRY(raster_init(&gif->next, size, movie->budget, err));
    int code;
    gif->file = EGifOpen(gif, write_bytes, &code);
    if (!gif->file)
        return gif_failure(code, err);
    TRY(write_screen_descriptor(gif, &first->palette, err));
    return write_loop_extension(gif, err);
}

/* The box around the pixels that differ, or only around those that become background. */
static struct rect changed_box(const struct raster *before, const struct raster *after,
                               bool only_erased)
{
    struct rect box = {0};
    for (int64_t y = 0; y < before->size.height; y++) {
        const uint8_t *old = raster_row(before, y), *new = raster_row(after, y);
        if (memcmp(old, new, (size_t)before->size.width) == 0)
            continue;
        for (int64_t x = 0; x < before->size.width; x++)
            if (old[x] != new[x] && (!only_erased || new[x] == 0))
                box = rect_union(box, (struct rect){x, y, x + 1, y + 1});
    }
    return box;
}

/* The delay of a frame, in hundredths of a second. The times since the start are rounded, not the
 * delays, so that rounding errors do not add up. */
static int delay_of(uint64_t frame, double fps)
{
    const double ticks = TICKS_PER_SECOND / fps;
    return (int)(llround((double)(frame + 1) * ticks) - llround((double)frame * ticks));
}

static enum status write_control(struct gif *gif, const GraphicsControlBlock *control,
                                 struct error *err)
{
    GifByteType bytes[4];
    const int length = (int)EGifGCBToExtension(control, bytes);
    return check(gif, EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, length, bytes), err);
}

/* Writes the box of `pending`. Each row of `shown` first serves as the buffer for the line to
 * write, and is then set to what a viewer shows after the frame's disposal. */
static enum status write_pixels(struct gif *gif, struct rect box,
                                const GraphicsControlBlock *control, struct error *err)
{
    const int width = (int)rect_width(box), transparent_index = control->TransparentColor;
    TRY(check(gif,
              EGifPutImageDesc(gif->file, (int)box.left, (int)box.top, width, (int)rect_height(box),
                               false, NULL),
              err));
    for (int64_t y = box.top; y < box.bottom; y++) {
        uint8_t *line = raster_row(&gif->shown, y) + box.left;
        const uint8_t *pending = raster_row(&gif->pending, y) + box.left;
        for (int x = 0; x < width; x++)
            line[x] = line[x] == pending[x] && transparent_index >= 0 ? (uint8_t)transparent_index
                                                                      : pending[x];
        TRY(check(gif, EGifPutLine(gif->file, line, width), err));
        if (control->DisposalMode == DISPOSE_BACKGROUND)
            memset(line, 0, (size_t)width);
        else
            memcpy(line, pending, (size_t)width);
    }
    return STATUS_OK;
}

static enum status write_pending(struct gif *gif, double fps, struct error *err)
{
    const bool is_first = gif->frames == 1;
    const struct rect erased =
        gif->transparent ? changed_box(&gif->pending, &gif->next, true) : (struct rect){0};
    struct rect box = is_first ? rect_at((struct point){0, 0}, gif->pending.size)
                               : rect_union(changed_box(&gif->shown, &gif->pending, false), erased);
    if (rect_is_empty(box)) /* a frame has at least one pixel */
        box = (struct rect){0, 0, 1, 1};
    const GraphicsControlBlock control = {
        .DisposalMode = rect_is_empty(erased) ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND,
        .DelayTime = delay_of(gif->frames - 1, fps),
        .TransparentColor =
            is_first && !gif->transparent ? NO_TRANSPARENT_COLOR : gif->transparent_index,
    };
    TRY(write_control(gif, &control, err));
    return write_pixels(gif, box, &control, err);
}

static enum status gif_add(struct movie *movie, const struct picture *picture, struct error *err)
{
    struct gif *gif = movie->state;
    TRY(raster_draw(&gif->next, picture, movie->budget, err));
    if (gif->frames > 0)
        TRY(write_pending(gif, movie->fps, err));
    const struct raster spare = gif->pending;
    gif->pending = gif->next;
    gif->next = spare;
    gif->frames++;
    return STATUS_OK;
}

static enum status gif_finish(struct movie *movie, struct error *err)
{
    struct gif *gif = movie->state;
    /* The loop must start again on a clear screen. */
    memset(gif->next.pixels, 0, (size_t)(gif->next.size.width * gif->next.size.height));
    TRY(write_pending(gif, movie->fps, err));
    GifFileType *file = gif->file;
    gif->file = NULL;
    int code;
    return EGifCloseFile(file, &code) == GIF_OK ? STATUS_OK : gif_failure(code, err);
}

static void gif_release(struct movie *movie)
{
    struct gif *gif = movie->state;
    gif->out = NULL; /* giflib cannot free a file without writing its trailer */
    if (gif->file)
        EGifCloseFile(gif->file, NULL);
    budget_free(gif->shown.pixels);
    budget_free(gif->pending.pixels);
    budget_free(gif->next.pixels);
    budget_free(gif);
}

const struct movie_encoder gif_encoder = {gif_start, gif_add, gif_finish, gif_release};
