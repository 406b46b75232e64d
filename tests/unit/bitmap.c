/* PNG pictures as input. */
#include <png.h>
#include <string.h>
#include <zlib.h>

#include "format_support.h"

enum {
    WIDTH_AT = 16,
    HEIGHT_AT = 20,
    INTERLACE_AT = 28,
    HEADER_TYPE_AT = 12,
    HEADER_CHECKSUM_AT = 29
};

struct png_file {
    uint8_t bytes[1024];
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
    ck_assert(rect_equal(pattern.frame, (struct rect){0, 0, 2, 2}) && !trickle.asked_for_more);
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
    {30000, 30000, STATUS_BAD_INPUT, "too short"},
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

START_TEST(deep_interlaced_picture_is_refused)
{
    struct png_file file = encoded(&(struct picture){.format = PNG_FORMAT_LINEAR_Y});
    file.bytes[INTERLACE_AT] = PNG_INTERLACE_ADAM7;
    struct pattern pattern;
    ck_assert_int_eq(read_file(&file, &pattern), STATUS_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(err.message, "without interlacing"));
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
    tcase_add_test(tests, deep_interlaced_picture_is_refused);
    tcase_add_test(tests, cut_file_is_refused);
}
