/* Decodes a PNG row by row, so that memory use depends on the live cells and not on the size of the
 * image. libpng's simplified API cannot do that, and some of its releases garble interlaced 16-bit
 * images. */
#include <inttypes.h>
#include <string.h>

#include "base/png_hooks.h"
#include "format/bitmap.h"
#include "format/limits.h"

struct rgba_pixel {
    uint8_t red, green, blue, alpha;
};

struct png_decoder {
    struct format_parser *parser;
    struct png_hooks hooks;
    png_structp png;
    png_infop info;
    struct blocks *blocks;
    struct rgba_pixel *row;
    bool light_is_live, any_live;
};

/* Which pixels one pass of Adam7 interlacing holds. An image that is not interlaced has one
 * pass. */
struct interlace_pass {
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
    struct png_decoder *decoder = png_get_io_ptr(png);
    struct png_hooks *hooks = &decoder->hooks;
    if (hooks->status == STATUS_OK)
        hooks->status = take_bytes(decoder->parser->scanner, bytes, count, hooks->err);
    if (hooks->status != STATUS_OK)
        png_longjmp(png, 1);
}

/* Chunks that do not affect the pixels are skipped, because they may decompress to any size. */
static enum status read_header(struct png_decoder *decoder, struct size *size, struct error *err)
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

/* Has libpng convert every colour type and bit depth to 8-bit RGBA in sRGB. */
static void convert_to_rgba(struct png_decoder *decoder)
{
    png_structp png = decoder->png;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
    png_read_update_info(png, decoder->info);
}

enum status bitmap_light_is_live(const struct read_options *options, bool *light, struct error *err)
{
    const struct span live = span_of(options->live ? options->live : "dark");
    *light = span_equals(live, "light");
    if (!*light && !span_equals(live, "dark"))
        return fail(err, STATUS_USAGE, "for a picture, --live is dark or light");
    return STATUS_OK;
}

/* Brightness is the luma of ITU-R BT.601, by which red and blue are dark and green is light. */
static bool is_live(struct rgba_pixel pixel, bool light_is_live)
{
    enum { HALF = 128 };
    const bool light = 299 * pixel.red + 587 * pixel.green + 114 * pixel.blue >= 1000 * HALF;
    return light == light_is_live && pixel.alpha >= HALF;
}

static enum status add_row(struct png_decoder *decoder, struct point at, int64_t step,
                           int64_t width, struct error *err)
{
    for (const struct rgba_pixel *pixel = decoder->row; at.x < width;) {
        const struct point corner = block_corner(at);
        uint64_t bits = 0;
        for (; at.x < min64(corner.x + BLOCK_SIDE, width); at.x += step)
            bits |= (uint64_t)is_live(*pixel++, decoder->light_is_live) << (at.x - corner.x);
        if (bits == 0)
            continue;
        struct block *block;
        TRY(blocks_find_or_add(decoder->blocks, corner, &block, err));
        block->rows[at.y - corner.y] |= bits;
        decoder->any_live = true;
    }
    return STATUS_OK;
}

static enum status read_pass(struct png_decoder *decoder, struct interlace_pass pass,
                             struct size size, struct error *err)
{
    for (struct point at = pass.start; at.x < size.width && at.y < size.height;
         at.y += pass.step.y) {
        png_read_row(decoder->png, (png_bytep)decoder->row, NULL);
        scanner_note_progress(decoder->parser->scanner);
        TRY(add_row(decoder, at, pass.step.x, size.width, err));
    }
    return STATUS_OK;
}

static enum status read_passes(struct png_decoder *decoder, struct size size, struct error *err)
{
    if (png_get_interlace_type(decoder->png, decoder->info) == PNG_INTERLACE_NONE)
        return read_pass(decoder, (struct interlace_pass){{0, 0}, {1, 1}}, size, err);
    for (int i = 0; i < PNG_INTERLACE_ADAM7_PASSES; i++) {
        const struct interlace_pass pass = {{PNG_PASS_START_COL(i), PNG_PASS_START_ROW(i)},
                                            {PNG_PASS_COL_OFFSET(i), PNG_PASS_ROW_OFFSET(i)}};
        TRY(read_pass(decoder, pass, size, err));
    }
    return STATUS_OK;
}

static enum status read_picture(struct png_decoder *decoder, struct error *err)
{
    struct format_parser *parser = decoder->parser;
    struct size size;
    TRY(bitmap_light_is_live(parser->options, &decoder->light_is_live, err));
    TRY(read_header(decoder, &size, err));
    convert_to_rgba(decoder);
    decoder->row =
        budget_alloc(parser->options->budget, (size_t)size.width, sizeof *decoder->row, err);
    if (!decoder->row)
        return STATUS_LIMIT;
    TRY(parser_start_blocks(parser, &decoder->blocks, err));
    parser->pattern->canvas = rect_at((struct point){0, 0}, size);
    TRY(read_passes(decoder, size, err));
    png_read_end(decoder->png, NULL);
    if (!decoder->any_live)
        parser_warn(parser, (struct location){0, 0},
                    decoder->light_is_live
                        ? "no pixel is light and opaque, so there are no live cells"
                        : "no pixel is dark and opaque, so there are no live cells");
    return decoder->hooks.status;
}

/* libpng reports errors by longjmp, after which changed local variables are indeterminate. So
 * setjmp is in a function of its own, which has none. */
static enum status decode(struct png_decoder *decoder, struct error *err)
{
    TRY(png_hooks_start(&decoder->hooks, png_create_read_struct_2, &decoder->png, &decoder->info));
    if (setjmp(png_jmpbuf(decoder->png)))
        return decoder->hooks.status;
    return read_picture(decoder, err);
}

enum status bitmap_read(struct format_parser *parser, struct error *err)
{
    struct png_decoder decoder = {
        .parser = parser,
        .hooks = {parser->options->budget, err, STATUS_BAD_INPUT, "the PNG data is damaged",
                  STATUS_OK},
    };
    const enum status status = decode(&decoder, err);
    png_destroy_read_struct(&decoder.png, &decoder.info, NULL);
    budget_free(decoder.row);
    if (status != STATUS_OK)
        err->location = (struct location){0, 0}; /* a picture has no lines */
    return status;
}
