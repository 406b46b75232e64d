/* PNG pictures as input. */
#include <png.h>
#include <string.h>
#include <zlib.h>

#include "../support/format_support.h"

enum { WIDTH_AT = 16, HEIGHT_AT = 20, HEADER_TYPE_AT = 12, HEADER_CHECKSUM_AT = 29 };

struct png_file {
    uint8_t bytes[4096];
    png_alloc_size_t size;
};

static const uint8_t palette[][4] = {{0, 0, 0, 0}, {0, 0, 90, 255}, {255, 255, 255, 255}};

/* Two rows of two pixels each, of which the first and the last are live. */
static const struct picture {
    const char *name;
    uint32_t format;
    union {
        uint8_t narrow[16];
        uint16_t wide[8];
    };
} pictures[] = {
    {"grey", PNG_FORMAT_GRAY, .narrow = {0, 255, 128, 127}},
    {"grey and alpha", PNG_FORMAT_GA, .narrow = {0, 255, 0, 0, 0, 127, 100, 128}},
    {"colour", PNG_FORMAT_RGB, .narrow = {0, 0, 255, 255, 255, 0, 200, 200, 200, 128, 0, 0}},
    {"colour and alpha", PNG_FORMAT_RGBA,
     .narrow = {9, 9, 9, 255, 0, 0, 0, 0, 255, 255, 255, 255, 0, 60, 0, 250}},
    {"palette", PNG_FORMAT_RGBA_COLORMAP, .narrow = {1, 0, 2, 1}},
    {"16 bits", PNG_FORMAT_LINEAR_Y, .wide = {0, 65535, 40000, 900}},
};

static struct png_file encoded(const struct picture *picture)
{
    struct png_file file = {.size = sizeof file.bytes};
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = 2,
                       .height = 2,
                       .format = picture->format,
                       .colormap_entries = COUNT_OF(palette)};
    ck_assert(
        png_image_write_to_memory(&image, file.bytes, &file.size, 0, picture->narrow, 0, palette));
    return file;
}

static enum status read_file(const struct png_file *file, struct pattern *pattern)
{
    struct pattern_reader *reader = reader_of("", 7, NULL);
    trickle.text = (const char *)file->bytes;
    trickle.length = file->size;
    const enum status status = read_one(reader, pattern);
    trickle.text = NULL;
    return status;
}

START_TEST(dark_opaque_pixels_are_live)
{
    const struct png_file file = encoded(&pictures[_i]);
    struct pattern pattern;
    assert_ok(read_file(&file, &pattern));
    struct cells *expected = cells_from_rows("O$.O", (struct point){0, 0});
    ck_assert_msg(same_cells(pattern.cells, expected), "%s", pictures[_i].name);
    ck_assert(rect_equal(pattern.canvas, (struct rect){0, 0, 2, 2}) && !trickle.asked_for_more);
    cells_free(expected);
    pattern_release(&pattern);
}
END_TEST

static const struct {
    uint32_t width, height;
    enum status status;
    const char *message;
} claims[] = {
    {1000000, 1000000, STATUS_LIMIT, "1000000x1000000"},
    {1000001, 1, STATUS_LIMIT, "each way"},
    {30000, 30000, STATUS_BAD_INPUT, "damaged"},
    {2, 3, STATUS_BAD_INPUT, "damaged"},
    {0, 2, STATUS_BAD_INPUT, "damaged"},
};

START_TEST(false_size_is_refused_in_little_memory)
{
    struct png_file file = encoded(&pictures[0]);
    png_save_uint_32(file.bytes + WIDTH_AT, claims[_i].width);
    png_save_uint_32(file.bytes + HEIGHT_AT, claims[_i].height);
    png_save_uint_32(
        file.bytes + HEADER_CHECKSUM_AT,
        (uint32_t)crc32(0, file.bytes + HEADER_TYPE_AT, HEADER_CHECKSUM_AT - HEADER_TYPE_AT));
    budget.limit = 1 << 20;
    struct pattern pattern;
    ck_assert_int_eq(read_file(&file, &pattern), claims[_i].status);
    ck_assert_msg(strstr(err.message, claims[_i].message), "%s", err.message);
}
END_TEST

/* Pixels as image editors store them, one value for each channel. */
static const struct encoding {
    const char *name;
    int type, depth;
    uint16_t live[4], dead[4];
    double gamma;       /* 0 for none */
    bool dead_is_keyed; /* made transparent by a tRNS chunk */
} encodings[] = {
    {"1 bit", PNG_COLOR_TYPE_GRAY, 1, {0}, .dead = {1}},
    {"2 bits", PNG_COLOR_TYPE_GRAY, 2, {1}, .dead = {2}},
    {"4 bits", PNG_COLOR_TYPE_GRAY, 4, {7}, .dead = {8}},
    {"16 bits", PNG_COLOR_TYPE_GRAY, 16, {0x7e00}, .dead = {0x8200}},
    {"16 bits with alpha", PNG_COLOR_TYPE_GA, 16, {0, 0x8200}, .dead = {0, 0x7e00}},
    {"16 bits in colour", PNG_COLOR_TYPE_RGB, 16, {0xffff, 0, 0}, .dead = {0xffff, 0xffff, 0}},
    {"linear light", PNG_COLOR_TYPE_GRAY, 8, {45}, {70}, .gamma = 1},
    {"the usual gamma", PNG_COLOR_TYPE_GRAY, 8, {127}, {128}, .gamma = 0.45455},
    {"red on green", PNG_COLOR_TYPE_RGB, 8, {255, 40, 40}, .dead = {0, 255, 0}},
    {"magenta on clear", PNG_COLOR_TYPE_RGBA, 8, {255, 0, 255, 255}, .dead = {0, 0, 0, 0}},
    {"keyed grey", PNG_COLOR_TYPE_GRAY, 2, {1}, {0}, .dead_is_keyed = true},
    {"keyed colour", PNG_COLOR_TYPE_RGB, 8, {0, 0, 1}, {0, 0, 0}, .dead_is_keyed = true},
    {"palette of 2 bits", PNG_COLOR_TYPE_PALETTE, 2, {1}, .dead = {2}},
    {"keyed palette of 1 bit", PNG_COLOR_TYPE_PALETTE, 1, {1}, {0}, .dead_is_keyed = true},
};

/* Narrow pictures leave some passes of the interlacing empty. */
static const struct size image_sizes[] = {{1, 1}, {1, 9}, {3, 2}, {70, 9}};
enum { MAX_IMAGE_TEXT = (70 + 1) * 9, MAX_ROW_BYTES = 70 * 8 };

static void append(png_structp png, png_bytep bytes, size_t count)
{
    struct png_file *file = png_get_io_ptr(png);
    ck_assert_uint_le(file->size + count, sizeof file->bytes);
    memcpy(file->bytes + file->size, bytes, count);
    file->size += count;
}

static void describe(png_structp png, png_infop info, const struct encoding *encoding)
{
    static const png_color colors[] = {{0, 0, 0}, {0, 0, 90}, {255, 255, 255}};
    const uint16_t *dead = encoding->dead;
    if (encoding->type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, colors, encoding->depth + 1);
    if (encoding->dead_is_keyed)
        png_set_tRNS(png, info, (png_byte[]){0}, 1,
                     &(png_color_16){0, dead[0], dead[1], dead[2], dead[0]});
    if (encoding->gamma != 0)
        png_set_gAMA(png, info, encoding->gamma);
}

static void write_png_row(png_structp png, const struct encoding *encoding, int channels,
                          const char *row)
{
    uint8_t bytes[MAX_ROW_BYTES], *at = bytes;
    for (; *row != '$'; row++) {
        for (int i = 0; i < channels; i++) {
            const uint16_t value = (*row == 'O' ? encoding->live : encoding->dead)[i];
            if (encoding->depth == 16)
                *at++ = (uint8_t)(value >> 8);
            *at++ = (uint8_t)value;
        }
    }
    png_write_row(png, bytes);
}

static struct png_file png_of_rows(const struct encoding *encoding, const char *rows,
                                   struct size size, int interlace)
{
    struct png_file file = {.size = 0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append, NULL);
    png_set_IHDR(png, info, (png_uint_32)size.width, (png_uint_32)size.height, encoding->depth,
                 encoding->type, interlace, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    describe(png, info, encoding);
    png_write_info(png, info);
    png_set_packing(png);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        for (int64_t y = 0; y < size.height; y++)
            write_png_row(png, encoding, png_get_channels(png, info), rows + y * (size.width + 1));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return file;
}

START_TEST(every_png_encoding_gives_the_same_cells)
{
    uint64_t seed = (uint64_t)_i;
    for (size_t i = 0; i < 2 * COUNT_OF(image_sizes); i++) {
        const struct size size = image_sizes[i / 2];
        char rows[MAX_IMAGE_TEXT + 1] = "";
        for (int64_t at = 0; at < (size.width + 1) * size.height; at++)
            rows[at] = ".O$"[at % (size.width + 1) == size.width ? 2 : random_next(&seed) % 2];
        const struct png_file file = png_of_rows(&encodings[_i], rows, size,
                                                 i % 2 ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE);
        struct pattern pattern;
        assert_ok(read_file(&file, &pattern));
        struct cells *expected = cells_from_rows(rows, (struct point){0, 0});
        ck_assert_msg(same_cells(pattern.cells, expected), "%s, shape %zu", encodings[_i].name, i);
        ck_assert_int_eq(trickle.warnings, !strchr(rows, 'O'));
        cells_free(expected);
        pattern_release(&pattern);
    }
}
END_TEST

START_TEST(cut_file_is_refused)
{
    struct png_file file = encoded(&pictures[0]);
    struct pattern pattern;
    while (file.size-- > 0)
        ck_assert_int_eq(read_file(&file, &pattern), STATUS_BAD_INPUT);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, dark_opaque_pixels_are_live, 0, COUNT_OF(pictures));
    tcase_add_loop_test(tests, false_size_is_refused_in_little_memory, 0, COUNT_OF(claims));
    tcase_add_loop_test(tests, every_png_encoding_gives_the_same_cells, 0, COUNT_OF(encodings));
    tcase_add_test(tests, cut_file_is_refused);
}
