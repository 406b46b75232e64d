/* Pictures as palette PNGs. */
#include "render/encode/encoder.h"

#include <math.h>
#include <zlib.h>

#include "base/png_hooks.h"
#include "render/raster.h"

enum {
    ROWS_PER_PROBE = 17, /* prime, so that a periodic pattern is sampled fairly */
    NOISE_ENTROPY = 3,   /* bits per byte above which is_noise holds; ash has about two */
    QUICK_LEVEL = 3,     /* this and the next are zlib compression levels */
    THOROUGH_LEVEL = 6,
    MIN_THOROUGH_SCALE = 4, /* pixels per cell; below it, THOROUGH_LEVEL is slow for little gain */
};

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    output_bytes(png_get_io_ptr(png), bytes, count);
}

/* Without a flush function, libpng would treat the output as a FILE. */
static void flush_nothing(png_structp png)
{
    (void)png;
}

/* The entropy of the bytes of the samples, in bits per byte, from one row in ROWS_PER_PROBE. */
static double estimate_entropy(const struct picture *picture)
{
    const size_t row_bytes = ((size_t)picture->size.width * picture->depth + 7) / 8;
    uint32_t counts[256] = {0};
    double total = 0, bits = 0;
    for (int64_t y = 0; y < picture->size.height; y += ROWS_PER_PROBE) {
        const uint8_t *bytes = (const uint8_t *)picture_row(picture, y);
        for (size_t i = 0; i < row_bytes; i++)
            counts[bytes[i]]++;
        total += (double)row_bytes;
    }
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        bits += counts[i] == 0 ? 0 : counts[i] * log2(total / counts[i]);
    return bits / total;
}

/* Whether the picture is like an active soup at one bit per pixel. Storing that is ten times as
 * quick as compressing it, and the file is less than three times the size. */
static bool is_noise(const struct picture *picture)
{
    const struct size frame = picture->camera.size, samples = picture->size;
    const bool fills_frame = 4 * samples.width * samples.height > 3 * frame.width * frame.height;
    return picture->depth == DEPTH_BIT && fills_frame && estimate_entropy(picture) > NOISE_ENTROPY;
}

/* Compression is nearly all the cost of a frame. Only magnified pictures repeat enough to repay
 * zlib's search for matches. In others, run-length coding gives a smaller file several times
 * sooner. PNG's filters only make palette indices harder to compress. */
static void choose_compression(png_structp png, const struct picture *picture)
{
    const int64_t magnification = picture->camera.scale.pixels;
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    if (magnification > 1)
        png_set_compression_level(png, magnification < MIN_THOROUGH_SCALE ? QUICK_LEVEL
                                                                          : THOROUGH_LEVEL);
    else if (is_noise(picture))
        png_set_compression_level(png, Z_NO_COMPRESSION);
    else
        png_set_compression_strategy(png, Z_RLE);
}

static void write_header(png_structp png, png_infop info, const struct picture *picture)
{
    const struct size size = picture->camera.size;
    png_set_IHDR(png, info, (png_uint_32)size.width, (png_uint_32)size.height, (int)picture->depth,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_color colors[MAX_PALETTE_COLORS];
    for (size_t i = 0; i < picture->palette.count; i++) {
        const struct color color = picture->palette.colors[i];
        colors[i] = (png_color){color.red, color.green, color.blue};
    }
    png_set_PLTE(png, info, colors, (int)picture->palette.count);
    if (picture->palette.transparent)
        png_set_tRNS(png, info, (const png_byte[]){0}, 1, NULL);
    png_write_info(png, info);
}

/* A function of its own, so that libpng's longjmp after a failure cannot clobber any variable. */
static void write_png(png_structp png, png_infop info, struct scanline *scanline)
{
    if (setjmp(png_jmpbuf(png)))
        return;
    choose_compression(png, scanline->picture);
    write_header(png, info, scanline->picture);
    for (int64_t y = 0; y < scanline->picture->camera.size.height; y++)
        png_write_row(png, scanline_at(scanline, y));
    png_write_end(png, NULL);
}

enum status encode_png(const struct picture *picture, struct output *out, struct budget *budget,
                       struct error *err)
{
    struct scanline scanline;
    TRY(scanline_init(&scanline, picture, budget, err));
    struct png_hooks hooks = {budget, err, STATUS_LIMIT, "cannot make the PNG", STATUS_OK};
    png_structp png;
    png_infop info;
    enum status status = png_hooks_start(&hooks, png_create_write_struct_2, &png, &info);
    if (status == STATUS_OK) {
        png_set_write_fn(png, out, write_bytes, flush_nothing);
        write_png(png, info, &scanline);
        status = hooks.status;
    }
    png_destroy_write_struct(&png, &info);
    budget_free(scanline.pixels);
    return status;
}
