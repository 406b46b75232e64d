/* Pictures, read back and compared with a reference that goes cell by cell and pixel by pixel. */
#include <math.h>
#include <stdlib.h>

#include "../support/capture.h"
#include "pattern/blocks.h"
#include "pattern/tree/tree.h"
#include "render/density.h"

enum { SOUP_MAX_SIDE = 400, WHITE = 255, BLACK = 0 };

struct soup {
    struct rect box;
    bool alive[SOUP_MAX_SIDE][SOUP_MAX_SIDE];
};

static struct cells *random_cells(struct soup *soup, uint64_t *seed)
{
    struct blocks *blocks;
    assert_ok(blocks_new(&blocks, &budget, &err));
    const int64_t root = random_between(seed, 1, 10);
    enum status status = STATUS_OK;
    for (int64_t y = 0; y < rect_height(soup->box); y++) {
        for (int64_t x = 0; status == STATUS_OK && x < rect_width(soup->box); x++) {
            soup->alive[y][x] = random_between(seed, 1, 1000) <= root * root * root;
            if (soup->alive[y][x])
                status = blocks_add_run(
                    blocks, (struct point){soup->box.left + x, soup->box.top + y}, 1, &err);
        }
    }
    assert_ok(status);
    return blocks_cells(blocks);
}

/* Where a sample starts: in its exact place, or on the nearest aligned square. */
static int64_t edge(int64_t first, int64_t end, int64_t cells_each, int64_t sample)
{
    const int128 exact = first + (int128)sample * cells_each;
    if (sample == 0 || exact >= end)
        return sample == 0 ? first : end;
    int64_t square_side = 1;
    while (cells_each >= DENSITY_COARSE_FROM && square_side <= cells_each / 4)
        square_side *= 2;
    const int64_t past = floor_mod((int64_t)exact, square_side);
    return min64((int64_t)exact - past + (2 * past > square_side ? square_side : 0), end);
}

static int expected_grey(const struct soup *soup, const struct camera *camera, struct point pixel)
{
    const struct rect view = camera->view;
    const int64_t each = camera->scale.cells;
    const int64_t column = floor_div(pixel.x - camera->offset.x, camera->scale.pixels);
    const int64_t row = floor_div(pixel.y - camera->offset.y, camera->scale.pixels);
    if (column < 0 || row < 0)
        return WHITE;
    const struct rect shown = {
        edge(view.left, view.right, each, column), edge(view.top, view.bottom, each, row),
        edge(view.left, view.right, each, column + 1), edge(view.top, view.bottom, each, row + 1)};
    const struct rect in_soup = rect_intersection(shown, soup->box);
    double live = 0;
    for (int64_t y = in_soup.top; y < in_soup.bottom; y++)
        for (int64_t x = in_soup.left; x < in_soup.right; x++)
            live += soup->alive[y - soup->box.top][x - soup->box.left];
    if (live == 0)
        return WHITE;
    const double density = live / ((double)rect_width(shown) * (double)rect_height(shown));
    struct palette palette;
    theme_density_palette(theme_at(0), &palette);
    return palette.colors[(int)(1.5 + (DENSITY_SHADES - 1) * sqrt(sqrt(density)))].red;
}

static int64_t wrong_pixels(struct png_bytes file, const struct soup *soup,
                            const struct camera *camera)
{
    struct size size;
    uint8_t *greys = decode_greys(file, &size);
    ck_assert(size.width == camera->size.width && size.height == camera->size.height);
    int64_t wrong = 0;
    for (int64_t y = 0; y < size.height; y++)
        for (int64_t x = 0; x < size.width; x++)
            wrong += greys[y * size.width + x] != expected_grey(soup, camera, (struct point){x, y});
    free(greys);
    return wrong;
}

static const struct kind {
    const char *name;
    int trials;
    struct scale min, max;
    int64_t soup_side;
    struct size overhang; /* cells by which a window may extend beyond the soup */
    int64_t position;
} kinds[] = {
    {"a pixel a cell", 60, {1, 1}, {1, 1}, 200, {70, 70}, 0},
    {"magnified", 40, {2, 1}, {9, 1}, 80, {10, 10}, 0},
    {"cells wider than a word", 12, {60, 1}, {140, 1}, 4, {1, 1}, 0},
    {"slightly zoomed out", 40, {1, 2}, {1, 9}, 200, {70, 70}, 0},
    {"about a block a pixel", 30, {1, 10}, {1, 127}, 300, {300, 300}, 0},
    {"by squares", 40, {1, 128}, {1, 300}, 400, {600, 600}, 0},
    {"by the largest squares",
     20,
     {1, INT64_C(1) << 57},
     {1, INT64_MAX},
     100,
     {MAX_COORDINATE / 2, MAX_COORDINATE / 2},
     0},
    {"in several strips", 4, {1, 3}, {1, 3}, 20, {400000, 1}, 0},
    {"squares in several strips", 4, {1, 130}, {1, 130}, 400, {60000000, 1}, 0},
    {"at the first corner", 20, {1, 1}, {1, 200}, 200, {300, 300}, -MAX_COORDINATE},
    {"at the last corner", 20, {1, 1}, {1, 200}, 200, {300, 300}, MAX_COORDINATE - 100},
};

static struct rect random_box(const struct kind *kind, uint64_t *seed)
{
    const struct point corner = {kind->position + random_between(seed, -100, 100),
                                 kind->position + random_between(seed, -100, 100)};
    const struct size size = {random_between(seed, 1, kind->soup_side),
                              random_between(seed, 1, kind->soup_side)};
    const struct rect box = rect_intersection(rect_at(corner, size), WHOLE_PLANE);
    return rect_is_empty(box) ? random_box(kind, seed) : box;
}

/* A window whose edges each lie a little inside the box, or outside it. */
static struct rect random_window(const struct kind *kind, struct rect box, uint64_t *seed)
{
    const int64_t inward = (min64(rect_width(box), rect_height(box)) - 1) / 2;
    int64_t overhang[4];
    for (int side = 0; side < 4; side++) {
        const int64_t max = side % 2 == 0 ? kind->overhang.width : kind->overhang.height;
        overhang[side] = random_between(seed, -inward, max);
    }
    return rect_intersection(WHOLE_PLANE,
                             (struct rect){box.left - overhang[0], box.top - overhang[1],
                                           box.right + overhang[2], box.bottom + overhang[3]});
}

static struct camera_options random_options(const struct kind *kind, struct rect box, int trial,
                                            uint64_t *seed)
{
    struct camera_options options = {.view = trial % 5 == 4 ? VIEW_FIT : VIEW_WINDOW};
    options.window = random_window(kind, box, seed);
    options.scale.pixels = random_between(seed, kind->min.pixels, kind->max.pixels);
    options.scale.cells = random_between(seed, kind->min.cells, kind->max.cells);
    if (trial % 3 == 2) {
        options.size.width = random_between(seed, 1, 200);
        options.size.height = random_between(seed, 1, 200);
    }
    return options;
}

static void check_trial(const struct kind *kind, int trial, uint64_t *seed)
{
    static struct soup soup;
    soup.box = random_box(kind, seed);
    struct cells *blocks = random_cells(&soup, seed);
    struct tree *tree;
    assert_ok(tree_from_cells(&tree, blocks, &budget, &err));
    struct cells *nodes = tree_cells(tree);
    const struct camera_options options = random_options(kind, soup.box, trial, seed);

    struct capture of_blocks = {0}, of_tree = {0};
    assert_ok(capture_run(&of_blocks, &options, &blocks, 1));
    assert_ok(capture_run(&of_tree, &options, &nodes, 1));
    ck_assert_msg(same_frames(&of_blocks, &of_tree), "%s, trial %d: a tree differs", kind->name,
                  trial);

    struct rect bounds;
    struct camera camera;
    assert_ok(cells_bounds(blocks, &bounds, &err));
    assert_ok(camera_init(&camera, &options, &of_blocks.grid, bounds, &err));
    ck_assert_msg(wrong_pixels(of_blocks.frames[0], &soup, &camera) == 0, "%s, trial %d",
                  kind->name, trial);
    capture_release(&of_blocks);
    capture_release(&of_tree);
    cells_free(blocks);
    cells_free(nodes);
}

START_TEST(pixels_match_the_reference)
{
    uint64_t seed = (uint64_t)_i << 32;
    for (int trial = 0; trial < kinds[_i].trials; trial++)
        check_trial(&kinds[_i], trial, &seed);
}
END_TEST

static const struct {
    const char *name;
    uint64_t row; /* of every block */
    int level;
    int grey;
} fillings[] = {
    {"a quarter of 2^40 cells", UINT64_C(0x1111111111111111), 20, 53},
    {"all of 2^124 cells", UINT64_MAX, 62, BLACK},
    {"a quarter of 2^124 cells", UINT64_C(0x1111111111111111), 62, 53},
};

static struct cells *filled_square(uint64_t row, int level)
{
    struct tree *tree;
    struct block block;
    node_id node;
    for (int y = 0; y < BLOCK_SIDE; y++)
        block.rows[y] = row;
    assert_ok(tree_new(&tree, &budget, &err));
    assert_ok(tree_add_block(tree, &block, &node, &err));
    for (int i = BLOCK_LEVEL; i < level; i++)
        assert_ok(tree_join(tree, (struct quad){{node, node, node, node}}, &node, &err));
    assert_ok(tree_set_root(tree, (struct root){node, level}, (struct point){0, 0}, &err));
    return tree_cells(tree);
}

/* The scale is no power of two and the window is not aligned, which would show as stripes. */
START_TEST(a_huge_uniform_pattern_has_one_shade)
{
    struct cells *cells = filled_square(fillings[_i].row, fillings[_i].level);
    const int64_t half = (INT64_C(1) << (fillings[_i].level - 1)) - 12340;
    const struct camera_options options = {.view = VIEW_WINDOW,
                                           .window = {-half, -half, half, half},
                                           .scale = {1, 2 * half / 75 + 1},
                                           .size = {75, 75}};
    struct capture capture = {0};
    assert_ok(capture_run(&capture, &options, &cells, 1));
    struct size size;
    uint8_t *greys = decode_greys(capture.frames[0], &size);
    for (int64_t i = 0; i < size.width * size.height; i++)
        ck_assert_msg(greys[i] == fillings[_i].grey, "%s: %d", fillings[_i].name, greys[i]);
    free(greys);
    capture_release(&capture);
    cells_free(cells);
}
END_TEST

START_TEST(a_lone_cell_is_plain_to_see_from_any_distance)
{
    struct cells *cells = cells_from_rows("O", (struct point){MAX_COORDINATE, -MAX_COORDINATE});
    const struct camera_options options = {.view = VIEW_WINDOW,
                                           .window = WHOLE_PLANE,
                                           .scale = {1, MAX_COORDINATE / 4 + 1},
                                           .size = {8, 8}};
    struct capture capture = {0};
    assert_ok(capture_run(&capture, &options, &cells, 1));
    struct size size;
    uint8_t *greys = decode_greys(capture.frames[0], &size);
    for (int i = 0; i < 8 * 8; i++)
        ck_assert_msg(i == 7 ? greys[i] < 192 : greys[i] == WHITE, "pixel %d", i);
    free(greys);
    capture_release(&capture);
    cells_free(cells);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, pixels_match_the_reference, 0, COUNT_OF(kinds));
    tcase_add_loop_test(tests, a_huge_uniform_pattern_has_one_shade, 0, COUNT_OF(fillings));
    tcase_add_test(tests, a_lone_cell_is_plain_to_see_from_any_distance);
}
