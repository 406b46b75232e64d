#include <inttypes.h>
#include <png.h>
#include <string.h>

#include "format/bitmap.h"
#include "format/limits.h"

/* Bytes. A chunk is its length, its type, its data and a checksum. */
enum { SIGNATURE_SIZE = 8, FIELD_SIZE = 4, CHUNK_HEAD_SIZE = 2 * FIELD_SIZE };

/* Where the fields lie in the data of the header chunk. */
enum { HEIGHT_AT = 4, DEPTH_AT = 8, INTERLACE_AT = 12, HEADER_SIZE = 13 };

/* Deflate shrinks data at most 1032 times, and a pixel takes at least a bit. */
enum { MOST_PIXELS_PER_BYTE = 1032 * 8 };

enum { HALF_BRIGHT = 128, HALF_OPAQUE = 128 };

struct file_bytes {
    uint8_t *bytes;
    size_t size, capacity;
};

static enum status take_bytes(struct reading *reading, struct file_bytes *file, size_t count,
                              struct error *err)
{
    struct input *in = reading->scanner->in;
    if (count > MAX_BITMAP_BYTES - file->size)
        return fail(err, STATUS_LIMIT, "the PNG file is larger than %zu GiB",
                    MAX_BITMAP_BYTES >> 30);
    while (count > 0) {
        TRY(input_fill(in, 1, err));
        const size_t piece = min_size(count, input_available(in));
        if (piece == 0)
            return fail(err, STATUS_BAD_INPUT, "the PNG data ends early: the file was cut");
        uint8_t *bytes = budget_reserve(reading->options->budget, file->bytes, &file->capacity,
                                        file->size + piece, 1, err);
        if (!bytes)
            return STATUS_LIMIT;
        memcpy(bytes + file->size, in->next, piece);
        file->bytes = bytes;
        file->size += piece;
        in->next += piece;
        count -= piece;
    }
    return STATUS_OK;
}

static enum status check_header(const uint8_t *header, struct error *err)
{
    /* Some releases of libpng put the pixels of such a picture in the wrong places. */
    if (header[DEPTH_AT] == 16 && header[INTERLACE_AT] != PNG_INTERLACE_NONE)
        return fail(err, STATUS_BAD_INPUT,
                    "an interlaced PNG of 16 bits is not supported; save it without interlacing");
    const uint64_t width = png_get_uint_32(header), height = png_get_uint_32(header + HEIGHT_AT);
    if (width > MAX_BITMAP_SIDE || height > MAX_BITMAP_SIDE || width * height > MAX_BITMAP_PIXELS)
        return fail(err, STATUS_LIMIT,
                    "the picture has %" PRIu64 "x%" PRIu64 " pixels; a PNG may have %d each way "
                    "and %d in all",
                    width, height, MAX_BITMAP_SIDE, MAX_BITMAP_PIXELS);
    return STATUS_OK;
}

/* Chunk by chunk, so as to stop at the last: another picture may follow. */
static enum status take_file(struct reading *reading, struct file_bytes *file, struct error *err)
{
    TRY(take_bytes(reading, file, SIGNATURE_SIZE, err));
    if (png_sig_cmp(file->bytes, 0, SIGNATURE_SIZE) != 0)
        return fail(err, STATUS_BAD_INPUT, "the PNG data is damaged, as if it was copied as text");
    for (;;) {
        const size_t start = file->size;
        TRY(take_bytes(reading, file, CHUNK_HEAD_SIZE, err));
        const size_t length = png_get_uint_32(file->bytes + start);
        TRY(take_bytes(reading, file, length + FIELD_SIZE, err));
        const uint8_t *type = file->bytes + start + FIELD_SIZE, *data = type + FIELD_SIZE;
        if (memcmp(type, "IHDR", FIELD_SIZE) == 0 && length == HEADER_SIZE)
            TRY(check_header(data, err));
        if (memcmp(type, "IEND", FIELD_SIZE) == 0)
            return STATUS_OK;
    }
}

/* A pixel is a byte of brightness and, if it has a second, one of opacity. */
static uint64_t live_bits(const uint8_t *pixel, size_t pixel_size, int64_t count)
{
    uint64_t bits = 0;
    for (int64_t x = 0; x < count; x++, pixel += pixel_size)
        bits |= (uint64_t)(pixel[0] < HALF_BRIGHT && (pixel_size == 1 || pixel[1] >= HALF_OPAQUE))
                << x;
    return bits;
}

static enum status add_pixels(struct reading *reading, const uint8_t *pixels, size_t pixel_size,
                              struct size size, struct error *err)
{
    struct blocks *blocks;
    TRY(reading_start_blocks(reading, &blocks, err));
    reading->pattern->frame = rect_at((struct point){0, 0}, size);
    for (int64_t y = 0; y < size.height; y++) {
        for (int64_t x = 0; x < size.width; x += BLOCK_SIDE) {
            const uint64_t bits = live_bits(pixels + (size_t)(y * size.width + x) * pixel_size,
                                            pixel_size, min64(BLOCK_SIDE, size.width - x));
            if (bits == 0)
                continue;
            struct block *block;
            TRY(blocks_touch(blocks, block_corner((struct point){x, y}), &block, err));
            block->rows[y % BLOCK_SIDE] = bits;
        }
    }
    return STATUS_OK;
}

static enum status fail_damaged(const char *reason, struct error *err)
{
    return fail(err, STATUS_BAD_INPUT, "the PNG data is damaged: %s", reason);
}

static enum status decode(struct reading *reading, const struct file_bytes *file, png_image *image,
                          struct error *err)
{
    if (!png_image_begin_read_from_memory(image, file->bytes, file->size))
        return fail_damaged(image->message, err);
    const size_t count = (size_t)image->width * image->height;
    if (count / MOST_PIXELS_PER_BYTE > file->size)
        return fail_damaged("the file is too short for its size in pixels", err);
    image->format = image->format & PNG_FORMAT_FLAG_ALPHA ? PNG_FORMAT_GA : PNG_FORMAT_GRAY;
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* as image editors take 16 bits */
    const size_t pixel_size = PNG_IMAGE_PIXEL_CHANNELS(image->format);
    uint8_t *pixels = budget_alloc(reading->options->budget, count, pixel_size, err);
    if (!pixels)
        return STATUS_LIMIT;
    const struct size size = {image->width, image->height};
    const enum status status = png_image_finish_read(image, NULL, pixels, 0, NULL)
                                   ? add_pixels(reading, pixels, pixel_size, size, err)
                                   : fail_damaged(image->message, err);
    budget_free(pixels);
    return status;
}

enum status bitmap_read(struct reading *reading, struct error *err)
{
    struct file_bytes file = {0};
    png_image image = {.version = PNG_IMAGE_VERSION};
    enum status status = take_file(reading, &file, err);
    if (status == STATUS_OK)
        status = decode(reading, &file, &image, err);
    png_image_free(&image);
    budget_free(file.bytes);
    return status;
}
