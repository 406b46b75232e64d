/* Row by row, so that memory follows the live cells and not the pixels. libpng's simplified
 * interface could not do that, and some releases of it garble interlaced pictures of 16 bits. */
#include <inttypes.h>
#include <string.h>

#include "base/png_hooks.h"
#include "format/bitmap.h"
#include "format/limits.h"

struct pixel {
    uint8_t red, green, blue, opacity;
};

struct decoder {
    struct reading *reading;
    struct png_hooks hooks;
    png_structp png;
    png_infop info;
    struct blocks *blocks;
    struct pixel *row;
    bool any_live;
};

/* The pixels that one pass over a picture gives: all of them, unless it is interlaced. */
struct pass {
    struct point start, step;
};

static enum status take_bytes(struct scanner *scanner, uint8_t *bytes, size_t count,
                              struct error *err)
{
    while (count > 0) {
        int byte;
        TRY(scanner_peek(scanner, &byte, err));
        if (byte == END_OF_INPUT)
            return fail(err, STATUS_BAD_INPUT, "the PNG data ends early: the file was cut");
        const size_t piece = min_size(count, input_available(scanner->in));
        memcpy(bytes, scanner->in->next, piece);
        bytes += piece;
        scanner_advance_to(scanner, scanner->in->next + piece);
        count -= piece;
    }
    return STATUS_OK;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    struct decoder *decoder = png_get_io_ptr(png);
    struct png_hooks *hooks = &decoder->hooks;
    if (hooks->status == STATUS_OK)
        hooks->status = take_bytes(decoder->reading->scanner, bytes, count, hooks->err);
    if (hooks->status != STATUS_OK)
        png_longjmp(png, 1);
}

/* Chunks that do not bear on the pixels are passed over, since they may unpack to any size. */
static enum status read_header(struct decoder *decoder, struct size *size, struct error *err)
{
    png_structp png = decoder->png;
    png_set_read_fn(png, decoder, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "gAMA\0sRGB",
                                2);
    png_read_info(png, decoder->info);
    *size = (struct size){png_get_image_width(png, decoder->info),
                          png_get_image_height(png, decoder->info)};
    if (max64(size->width, size->height) > MAX_BITMAP_SIDE ||
        size->width * size->height > MAX_BITMAP_PIXELS)
        return fail(err, STATUS_LIMIT,
                    "the picture has %" PRId64 "x%" PRId64 " pixels; a PNG may have %d each way "
                    "and %d in all",
                    size->width, size->height, MAX_BITMAP_SIDE, MAX_BITMAP_PIXELS);
    return STATUS_OK;
}

/* Every kind of picture then arrives as struct pixel, in the colours that a screen shows. */
static void ask_for_pixels(struct decoder *decoder)
{
    png_structp png = decoder->png;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
    png_read_update_info(png, decoder->info);
}

/* Brightness is the luma of ITU-R BT.601, by which red and blue are dark and green is light. */
static bool is_live(struct pixel pixel)
{
    enum { HALF = 128 };
    return 299 * pixel.red + 587 * pixel.green + 114 * pixel.blue < 1000 * HALF &&
           pixel.opacity >= HALF;
}

static enum status add_row(struct decoder *decoder, struct point at, int64_t step, int64_t width,
                           struct error *err)
{
    for (const struct pixel *pixel = decoder->row; at.x < width;) {
        const struct point corner = block_corner(at);
        uint64_t bits = 0;
        for (; at.x < min64(corner.x + BLOCK_SIDE, width); at.x += step)
            bits |= (uint64_t)is_live(*pixel++) << (at.x - corner.x);
        if (bits == 0)
            continue;
        struct block *block;
        TRY(blocks_touch(decoder->blocks, corner, &block, err));
        block->rows[at.y - corner.y] |= bits;
        decoder->any_live = true;
    }
    return STATUS_OK;
}

static enum status read_pass(struct decoder *decoder, struct pass pass, struct size size,
                             struct error *err)
{
    for (struct point at = pass.start; at.x < size.width && at.y < size.height;
         at.y += pass.step.y) {
        png_read_row(decoder->png, (png_bytep)decoder->row, NULL);
        scanner_note_progress(decoder->reading->scanner);
        TRY(add_row(decoder, at, pass.step.x, size.width, err));
    }
    return STATUS_OK;
}

static enum status read_passes(struct decoder *decoder, struct size size, struct error *err)
{
    if (png_get_interlace_type(decoder->png, decoder->info) == PNG_INTERLACE_NONE)
        return read_pass(decoder, (struct pass){{0, 0}, {1, 1}}, size, err);
    for (int i = 0; i < PNG_INTERLACE_ADAM7_PASSES; i++) {
        const struct pass pass = {{PNG_PASS_START_COL(i), PNG_PASS_START_ROW(i)},
                                  {PNG_PASS_COL_OFFSET(i), PNG_PASS_ROW_OFFSET(i)}};
        TRY(read_pass(decoder, pass, size, err));
    }
    return STATUS_OK;
}

static enum status read_picture(struct decoder *decoder, struct error *err)
{
    struct reading *reading = decoder->reading;
    struct size size;
    TRY(read_header(decoder, &size, err));
    ask_for_pixels(decoder);
    decoder->row =
        budget_alloc(reading->options->budget, (size_t)size.width, sizeof *decoder->row, err);
    if (!decoder->row)
        return STATUS_LIMIT;
    TRY(reading_start_blocks(reading, &decoder->blocks, err));
    reading->pattern->canvas = rect_at((struct point){0, 0}, size);
    TRY(read_passes(decoder, size, err));
    png_read_end(decoder->png, NULL);
    if (!decoder->any_live)
        reading_warn(reading, (struct location){0, 0},
                     "no pixel is dark and opaque, so there are no live cells");
    return decoder->hooks.status;
}

/* Apart from the others, so that the jump back from a failure spoils no variable. */
static enum status decode(struct decoder *decoder, struct error *err)
{
    TRY(png_hooks_start(&decoder->hooks, png_create_read_struct_2, &decoder->png, &decoder->info));
    if (setjmp(png_jmpbuf(decoder->png)))
        return decoder->hooks.status;
    return read_picture(decoder, err);
}

enum status bitmap_read(struct reading *reading, struct error *err)
{
    struct decoder decoder = {
        .reading = reading,
        .hooks = {reading->options->budget, err, STATUS_BAD_INPUT, "the PNG data is damaged",
                  STATUS_OK},
    };
    const enum status status = decode(&decoder, err);
    png_destroy_read_struct(&decoder.png, &decoder.info, NULL);
    budget_free(decoder.row);
    if (status != STATUS_OK)
        err->location = (struct location){0, 0}; /* a picture has no lines */
    return status;
}
