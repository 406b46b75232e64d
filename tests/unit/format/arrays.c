/* PBM and NPY as input. */
#include <stdio.h>
#include <string.h>

#include "../support/format_support.h"

enum { MAX_SIDE = 140, MAX_CELLS = MAX_SIDE * MAX_SIDE };

struct file {
    char bytes[MAX_CELLS + 256];
    size_t size;
};

static struct pattern_reader *reader_of_file(const struct file *file)
{
    struct pattern_reader *reader = reader_of("", 7, NULL);
    trickle.text = file->bytes;
    trickle.length = file->size;
    return reader;
}

static void start_npy(struct file *file, const char *type, const char *order, const char *shape)
{
    file->size = (size_t)sprintf(
        file->bytes, "\x93NUMPY\1%c%c%c{'descr': %s, 'fortran_order': %s, 'shape': (%s)}\n", 0, 0,
        0, type, order, shape);
    file->bytes[8] = (char)(file->size - 10);
}

enum layout { DIGITS, BITS, ROWS, COLUMNS, LAYOUT_COUNT };

static void start_file(struct file *file, enum layout layout, int width, int height)
{
    char shape[32];
    sprintf(shape, "%d, %d", height, width);
    *file = (struct file){0};
    if (layout == DIGITS || layout == BITS)
        file->size =
            (size_t)sprintf(file->bytes, "P%d\n%d %d\n", layout == BITS ? 4 : 1, width, height);
    else
        start_npy(file, "'|b1'", layout == COLUMNS ? "True" : "False", shape);
}

/* `rows` is as for cells_from_rows. */
static void encode(struct file *file, enum layout layout, const char *rows, int width, int height)
{
    start_file(file, layout, width, height);
    uint8_t *data = (uint8_t *)file->bytes + file->size;
    const int row_size = layout == BITS ? (width + 7) / 8 : width;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const int live = rows[y * (width + 1) + x] == 'O';
            if (layout == BITS)
                data[y * row_size + x / 8] |= (uint8_t)(live << (7 - x % 8));
            else
                data[layout == COLUMNS ? x * height + y : y * width + x] =
                    (uint8_t)(layout == DIGITS ? '0' + live : live);
        }
    file->size += (size_t)(row_size * height);
}

START_TEST(random_boards_are_read_in_every_layout)
{
    static struct file file;
    uint64_t seed = 1;
    for (int round = 0; round < 20; round++) {
        const int width = (int)random_between(&seed, 1, MAX_SIDE);
        const int height = (int)random_between(&seed, 1, MAX_SIDE);
        char rows[MAX_CELLS + MAX_SIDE + 1] = "";
        for (int at = 0; at < (width + 1) * height; at++)
            rows[at] = ".O$"[at % (width + 1) == width ? 2 : random_next(&seed) % 2];
        encode(&file, (enum layout)_i, rows, width, height);
        struct pattern pattern;
        assert_ok(read_one(reader_of_file(&file), &pattern));
        ck_assert(!trickle.asked_for_more);
        struct cells *expected = cells_from_rows(rows, (struct point){0, 0});
        ck_assert(same_cells(pattern.cells, expected));
        ck_assert(rect_equal(pattern.canvas, (struct rect){0, 0, width, height}));
        cells_free(expected);
        pattern_release(&pattern);
    }
}
END_TEST

START_TEST(cut_file_is_refused)
{
    static struct file file;
    encode(&file, (enum layout)_i, ".O.$..O$OOO", 3, 3);
    struct pattern pattern;
    while (file.size-- > 0)
        ck_assert_int_eq(read_one(reader_of_file(&file), &pattern), STATUS_BAD_INPUT);
}
END_TEST

static const struct {
    const char *type, *order, *shape, *message;
} bad_headers[] = {
    {"'|u1'", "False", "30000, 30000", "ends before"},
    {"'<f8'", "True", "9000000000000000000, 30000, 30000", "ends before"},
    {"'|u1'", "False", "4294967296, 4294967296", "header claims"},
    {"'|u1'", "False", "-1, 3", "damaged"},
    {"'|u1'", "False", "0, 3", "empty"},
    {"'|u1'", "False", "9,", "1-dimensional"},
    {"'|u1'", "False", "1, 1, 3, 3", "4-dimensional"},
    {"'|u1'", "0", "3, 3", "damaged"},
    {"'|O'", "False", "3, 3", "pickled"},
    {"'<c8'", "False", "3, 3", "neither"},
    {"'<i3'", "False", "3, 3", "neither"},
    {"[('a', '<i4')]", "False", "3, 3", "structured"},
};

START_TEST(bad_header_is_refused_in_little_memory)
{
    static struct file file;
    start_npy(&file, bad_headers[_i].type, bad_headers[_i].order, bad_headers[_i].shape);
    file.size += 1000;
    budget.limit = 1 << 20;
    struct pattern pattern;
    ck_assert_int_ne(read_one(reader_of_file(&file), &pattern), STATUS_OK);
    ck_assert_msg(strstr(err.message, bad_headers[_i].message), "%s", err.message);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_boards_are_read_in_every_layout, 0, LAYOUT_COUNT);
    tcase_add_loop_test(tests, cut_file_is_refused, 0, LAYOUT_COUNT);
    tcase_add_loop_test(tests, bad_header_is_refused_in_little_memory, 0, COUNT_OF(bad_headers));
}
