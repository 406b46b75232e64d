/* Coloured pictures, read back and compared with a reference that finds the heat of each cell. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../support/capture.h"
#include "pattern/blocks.h"
#include "render/trajectory.h"

enum { SIDE = 140, GENERATIONS = 90 };

/* Every generation of a drifting cloud, whose cells flicker at very different rates. */
static bool alive[GENERATIONS][SIDE][SIDE];
static const struct rect box = {-70, -70, SIDE - 70, SIDE - 70};

static bool next_state(int generation, int x, int y, uint64_t *seed)
{
    const int left = generation * 2 / 3, top = SIDE - 75 - generation / 2;
    if (x < left || x >= left + 70 || y < top || y >= top + 75)
        return false;
    if (generation == 0 || x == left + 69 || y == top)
        return random_next(seed) % 3 == 0;
    return alive[generation - 1][y][x] ^ (random_next(seed) % (2U << (x / 4 + y / 4) % 8) == 0);
}

static struct cells *random_cells(int generation, uint64_t *seed)
{
    struct blocks *blocks;
    enum status status = blocks_new(&blocks, &budget, &err);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; status == STATUS_OK && x < SIDE; x++) {
            alive[generation][y][x] = next_state(generation, x, y, seed);
            if (alive[generation][y][x])
                status = blocks_add_run(blocks, (struct point){box.left + x, box.top + y}, 1, &err);
        }
    }
    assert_ok(status);
    return blocks_cells(blocks);
}

static int cell_index(const struct theme *theme, size_t generation, int64_t x, int64_t y)
{
    if (!rect_has(box, (struct point){x, y}))
        return 0;
    x -= box.left;
    y -= box.top;
    const bool lives = alive[generation][y][x];
    size_t since = generation;
    while (since > 0 && alive[since - 1][y][x] == lives)
        since--;
    const bool changed = since > 0 || (lives && strcmp(theme->name, "age") == 0);
    if (!changed || (lives ? theme->born : theme->died).count == 0)
        return lives;
    return 2 * (int)max64(0, theme_max_heat(theme) - (int64_t)(generation - since)) + lives;
}

/* Whether `index` is right for the cells in `part`. A mean recency halfway between two hues may
 * round either way. */
static bool shows_square(int index, const struct theme *theme, size_t generation, struct rect part)
{
    double live = 0, recency = 0;
    int heat = 0;
    for (int64_t y = part.top; y < part.bottom; y++) {
        for (int64_t x = part.left; x < part.right; x++) {
            const int cell = cell_index(theme, generation, x, y);
            live += cell % 2;
            recency += cell % 2 ? theme_recency(theme, cell / 2) : 0;
            heat = (int)max64(heat, cell / 2);
        }
    }
    if (live == 0)
        return index == index_of_dead_sample(heat);
    const double density = live / (double)(rect_width(part) * rect_height(part));
    const int shade = (int)(1.5 + (DENSITY_SHADES - 1) * sqrt(sqrt(density)));
    const double hue = recency / live * (DENSITY_HUES - 1);
    return index == index_of_live_sample(shade, (int)(hue + 0.49)) ||
           index == index_of_live_sample(shade, (int)(hue + 0.51));
}

static bool is_right(int index, const struct style *style, const struct camera *camera,
                     size_t generation, struct point pixel)
{
    const struct theme *theme = theme_at(style->theme);
    const struct scale scale = camera->scale;
    const struct point at = {pixel.x - camera->offset.x, pixel.y - camera->offset.y};
    if (style->grid_lines && scale.pixels >= 4 &&
        (at.x % scale.pixels == 0 || at.y % scale.pixels == 0))
        return index == 2 << theme->heat_bits;
    const struct point cell = {camera->view.left + floor_div(at.x, scale.pixels) * scale.cells,
                               camera->view.top + floor_div(at.y, scale.pixels) * scale.cells};
    if (!rect_has(camera->view, cell))
        return index == 0;
    if (scale.cells == 1)
        return index == cell_index(theme, generation, cell.x, cell.y);
    const struct rect square = rect_at(cell, (struct size){scale.cells, scale.cells});
    return shows_square(index, theme, generation, rect_intersection(square, camera->view));
}

static int64_t wrong_pixels(struct png_bytes file, const struct style *style,
                            const struct camera *camera, size_t generation)
{
    struct size size;
    uint8_t *indices = decode_indices(file, &size);
    ck_assert(size.width == camera->size.width && size.height == camera->size.height);
    int64_t wrong = 0;
    for (int64_t y = 0; y < size.height; y++)
        for (int64_t x = 0; x < size.width; x++)
            wrong += !is_right(indices[y * size.width + x], style, camera, generation,
                               (struct point){x, y});
    free(indices);
    return wrong;
}

static const struct view_case {
    const char *name;
    struct camera_options camera;
    size_t first, skip;
} view_cases[] = {
    {"every generation", {VIEW_WINDOW, {-30, -9, 11, 20}, .scale = {1, 1}}, GENERATIONS - 30, 0},
    {"from the start", {VIEW_WINDOW, {-80, -80, 80, 80}, .scale = {1, 1}}, 0, 21},
    {"with a gap", {VIEW_WINDOW, {-67, -3, 66, 65}, .scale = {2, 1}}, 3, 79},
    {"cut by the frame",
     {VIEW_WINDOW, {-20, -5, 17, 25}, .scale = {11, 1}, .size = {150, 93}},
     1,
     39},
    {"in a wide frame",
     {VIEW_WINDOW, {-20, -5, 17, 25}, .scale = {4, 1}, .size = {201, 160}},
     70,
     9},
    {"zoomed out", {VIEW_WINDOW, {-61, -50, 70, 51}, .scale = {1, 3}}, 0, 43},
    {"far out", {VIEW_WINDOW, {-200, -190, 300, 60}, .scale = {1, 70}}, 0, 43},
    {"a last picture", {VIEW_FIT, .scale = {1, 1}}, GENERATIONS - 1, 0},
    {"followed", {VIEW_FOLLOW, .scale = {1, 1}}, 0, 28},
    {"followed closely", {VIEW_FOLLOW, .scale = {5, 1}, .size = {99, 70}}, 0, 10},
    {"followed from afar", {VIEW_FOLLOW, .scale = {1, 2}, .size = {70, 60}}, 0, 16},
};

static void expected_camera(struct camera *camera, struct trajectory *trajectory,
                            const struct view_case *view, const struct style *style,
                            struct cells *const *cells)
{
    struct rect bounds;
    trajectory_init(trajectory, &(struct grid){0}, &budget);
    for (size_t i = view->first; i < GENERATIONS; i += view->skip + 1)
        assert_ok(trajectory_add(
            trajectory, &(struct pattern){.cells = cells[i], .generation = (int64_t)i}, &err));
    assert_ok(cells_bounds(cells[view->first], &bounds, &err));
    assert_ok(view->camera.view == VIEW_FOLLOW
                  ? trajectory_fit_camera(trajectory, camera, &view->camera, &err)
                  : camera_init(camera, &view->camera, &(struct grid){0}, bounds, &err));
    if (view->camera.view == VIEW_FIT && theme_at(style->theme)->died.count != 0)
        camera_fill_frame(camera, (struct size){0, 0});
}

static void check_view(const struct view_case *view, struct style style, struct cells *const *cells)
{
    struct capture capture = {.style = style, .first = view->first, .skip = view->skip};
    struct camera start;
    struct trajectory trajectory;
    assert_ok(capture_run(&capture, &view->camera, cells, GENERATIONS));
    expected_camera(&start, &trajectory, view, &style, cells);
    ck_assert_uint_gt(capture.count, 0);
    for (size_t i = 0; i < capture.count; i++) {
        const size_t generation = view->first + i * (view->skip + 1);
        const struct camera camera =
            view->camera.view == VIEW_FOLLOW
                ? trajectory_move_camera(&trajectory, &start, (int64_t)generation)
                : start;
        ck_assert_msg(wrong_pixels(capture.frames[i], &style, &camera, generation) == 0,
                      "%s, %s, generation %zu", view->name, theme_at(style.theme)->name,
                      generation);
    }
    trajectory_release(&trajectory);
    capture_release(&capture);
}

START_TEST(colors_match_the_reference)
{
    uint64_t seed = (uint64_t)_i;
    struct cells *cells[GENERATIONS];
    for (int i = 0; i < GENERATIONS; i++)
        cells[i] = random_cells(i, &seed);
    for (size_t theme = 0; theme_at(theme); theme++)
        check_view(&view_cases[_i], (struct style){.theme = theme, .grid_lines = theme % 2 == 0},
                   cells);
    for (int i = 0; i < GENERATIONS; i++)
        cells_free(cells[i]);
}
END_TEST

/* The share of linear red, green and blue in the luminance that each eye sees: the sRGB weights,
 * and those through the dichromat projections of Vienot, Brettel and Mollon (1999). */
static const struct eye {
    const char *name;
    double red, green, blue;
} eyes[] = {
    {"full colour vision", 0.2126, 0.7152, 0.0722},
    {"protanopia", 0.1046, 0.8232, 0.0722},
    {"deuteranopia", 0.2700, 0.6578, 0.0722},
};

static double linear(uint8_t level)
{
    return level <= 10 ? level / 255. / 12.92 : pow((level / 255. + 0.055) / 1.055, 2.4);
}

/* CIE L*, from 0 to 100. */
static double lightness(const struct eye *eye, struct color color)
{
    const double luminance = eye->red * linear(color.red) + eye->green * linear(color.green) +
                             eye->blue * linear(color.blue);
    return luminance > 0.008856 ? 116 * cbrt(luminance) - 16 : 903.3 * luminance;
}

#define LIVE(heat) (2 * (heat) + 1)
#define DEAD(heat) (2 * (heat))

static const struct {
    size_t theme;
    double min_step;
    int cells[6]; /* from light to dark, down to the background */
} lightness_orders[] = {
    {1, 80, {LIVE(0)}},
    {2, 18, {LIVE(1), LIVE(0), DEAD(1)}},
    {3, 8, {LIVE(63), LIVE(61), LIVE(56), LIVE(0)}},
    {4, 10, {LIVE(0), DEAD(63), DEAD(61), DEAD(56), DEAD(40)}},
};

START_TEST(lightness_tells_states_apart_for_every_eye)
{
    const struct theme *theme = theme_at(lightness_orders[_i].theme);
    struct palette palette;
    theme_cell_palette(theme, &palette);
    for (const struct eye *eye = eyes; eye < eyes + COUNT_OF(eyes); eye++) {
        for (const int *cell = lightness_orders[_i].cells; *cell != 0; cell++) {
            const double step =
                lightness(eye, palette.colors[cell[0]]) - lightness(eye, palette.colors[cell[1]]);
            ck_assert_msg(step >= lightness_orders[_i].min_step, "%s, %s, after index %d: %.1f",
                          theme->name, eye->name, *cell, step);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, colors_match_the_reference, 0, COUNT_OF(view_cases));
    tcase_add_loop_test(tests, lightness_tells_states_apart_for_every_eye, 0,
                        COUNT_OF(lightness_orders));
}
