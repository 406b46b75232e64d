#include "render/png_encoder.h"

#include <math.h>
#include <png.h>
#include <zlib.h>

#include "render/scan.h"

enum {
    ROWS_PER_PROBE = 17, /* prime, so as not to keep step with a regular pattern */
    NOISE_BITS = 3,      /* a byte; settled ash has about two */
    QUICK_LEVEL = 3,
    THOROUGH_LEVEL = 6,
    THOROUGH_FROM = 4, /* pixels a cell; below it, the thorough search is slow for little gain */
};

/* What libpng's callbacks share. */
struct encoding {
    struct budget *budget;
    struct error *err;
    bool out_of_memory; /* `err` already says so */
};

static png_voidp allocate(png_structp png, png_alloc_size_t bytes)
{
    struct encoding *encoding = png_get_mem_ptr(png);
    void *memory = budget_alloc(encoding->budget, bytes, 1, encoding->err);
    encoding->out_of_memory |= !memory;
    return memory;
}

static void release(png_structp png, png_voidp memory)
{
    (void)png;
    budget_free(memory);
}

static void give_up(png_structp png, png_const_charp message)
{
    const struct encoding *encoding = png_get_error_ptr(png);
    if (!encoding->out_of_memory)
        (void)fail(encoding->err, STATUS_LIMIT, "cannot make the PNG: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    output_bytes(png_get_io_ptr(png), bytes, count);
}

/* Without one, libpng would take the output for a FILE. */
static void flush_nothing(png_structp png)
{
    (void)png;
}

/* The bits that a byte of samples would take in the best Huffman code, judged by some rows. */
static double bits_per_byte(const struct picture *picture)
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

/* A hot soup at a bit a pixel. Storing it is ten times as quick as compressing it, and the file is
 * less than three times the size. */
static bool is_noise(const struct picture *picture)
{
    const struct size frame = picture->camera.size, samples = picture->size;
    const bool fills_frame = 4 * samples.width * samples.height > 3 * frame.width * frame.height;
    return picture->depth == DEPTH_BIT && fills_frame && bits_per_byte(picture) > NOISE_BITS;
}

/* Compression is nearly all the cost of a frame. Only magnified pictures repeat enough to repay a
 * search for matches; in others, runs of background give a smaller file several times sooner.
 * Filters only blur the statistics of palette indices. */
static void choose_compression(png_structp png, const struct picture *picture)
{
    const int64_t magnification = picture->camera.scale.pixels;
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    if (magnification > 1)
        png_set_compression_level(png,
                                  magnification < THOROUGH_FROM ? QUICK_LEVEL : THOROUGH_LEVEL);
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
    png_color colors[PALETTE_MAX_COLORS];
    for (size_t i = 0; i < picture->palette.count; i++) {
        const struct color color = picture->palette.colors[i];
        colors[i] = (png_color){color.red, color.green, color.blue};
    }
    png_set_PLTE(png, info, colors, (int)picture->palette.count);
    if (picture->palette.transparent)
        png_set_tRNS(png, info, (const png_byte[]){0}, 1, NULL);
    png_write_info(png, info);
}

/* Apart from its caller, so that the jump back from a failure spoils no variable. */
static enum status write_png(png_structp png, png_infop info, struct scan *scan)
{
    if (setjmp(png_jmpbuf(png)))
        return STATUS_LIMIT;
    choose_compression(png, scan->picture);
    write_header(png, info, scan->picture);
    for (int64_t y = 0; y < scan->picture->camera.size.height; y++)
        png_write_row(png, scan_row(scan, y));
    png_write_end(png, NULL);
    return STATUS_OK;
}

enum status encode_png(const struct picture *picture, struct output *out, struct budget *budget,
                       struct error *err)
{
    struct scan scan;
    TRY(scan_init(&scan, picture, budget, err));
    struct encoding encoding = {budget, err, false};
    png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &encoding, give_up,
                                                ignore_warning, &encoding, allocate, release);
    png_infop info = png_create_info_struct(png);
    enum status status = STATUS_LIMIT;
    if (info) {
        png_set_write_fn(png, out, write_bytes, flush_nothing);
        status = write_png(png, info, &scan);
    } else if (!encoding.out_of_memory) {
        status = fail(err, STATUS_IO, "the installed libpng does not match this program");
    }
    png_destroy_write_struct(&png, &info);
    scan_release(&scan);
    return status;
}
