/* Pictures at any scale and position, encoded as PNG and read back. */
#include <math.h>
#include <stdlib.h>

#include "../support/capture.h"
#include "pattern/planes.h"
#include "pattern/tree/tree.h"
#include "render/draw.h"

enum { WIDTH = 96, HEIGHT = 64, SIDE = 512, WHITE = 255, DARK = 1, AGE = 3 };

static const struct rule generations = {.family = FAMILY_GENERATIONS, .states = 5};

static uint8_t states[SIDE][SIDE]; /* centred on the origin of the shots */

static struct cells *cells_around(struct point origin, bool as_trees)
{
    struct planes planes = {0};
    enum status status = planes_extend(&planes, 1, &budget, &err);
    for (int i = 0; status == STATUS_OK && i < SIDE * SIDE; i++)
        status = planes_add_run(
            &planes, (struct point){origin.x + i % SIDE - SIDE / 2, origin.y + i / SIDE - SIDE / 2},
            1, states[i / SIDE][i % SIDE]);
    assert_ok(status);
    return joined(&planes, as_trees);
}

static void randomise(uint64_t seed, int one_in, int max_state)
{
    for (int i = 0; i < SIDE * SIDE; i++)
        states[i / SIDE][i % SIDE] =
            (uint8_t)(random_between(&seed, 1, one_in) == 1 ? random_between(&seed, 1, max_state)
                                                            : 0);
}

struct frame {
    struct color pixels[HEIGHT][WIDTH];
};

static enum status append(void *target, const uint8_t *bytes, size_t count, struct error *error)
{
    (void)error;
    struct png_bytes *file = target;
    file->bytes = realloc(file->bytes, file->length + count);
    memcpy(file->bytes + file->length, bytes, count);
    file->length += count;
    return STATUS_OK;
}

/* `rule` is NULL for two states. */
static struct frame draw(struct cells *cells, struct shot shot, struct style style,
                         const struct rule *rule)
{
    const struct theme theme = rule ? theme_for_rule(&style, rule) : theme_for(&style);
    const struct camera camera = camera_of_shot(shot, (struct size){WIDTH, HEIGHT});
    struct state_colors colors;
    struct heat_map heat_map = {.theme = &theme, .budget = &budget};
    if (rule)
        state_colors_init(&colors, &style, rule);
    if (theme.heat_bits != 0)
        assert_ok(heat_map_record(&heat_map, cells, 0, camera.view, &err));
    const struct scene scene = {.cells = cells,
                                .heat_map = &heat_map,
                                .grid_lines = style.grid_lines,
                                .states = rule ? &colors : NULL};
    struct picture picture = {.title = ""};
    struct png_bytes file = {0};
    static struct output out;
    output_init(&out, append, &file);
    assert_ok(picture_draw(&picture, &scene, &camera, &budget, &err));
    assert_ok(encode_png(&picture, &out, &budget, &err));
    assert_ok(output_flush(&out, &err));
    struct size size;
    struct color *decoded = decode_colors(file, &size);
    struct frame frame;
    memcpy(&frame, decoded, sizeof frame);
    free(decoded);
    free(file.bytes);
    budget_free(picture.samples);
    heat_map_release(&heat_map);
    return frame;
}

static struct frame draw_mono(struct cells *cells, struct shot shot)
{
    return draw(cells, shot, (struct style){0}, NULL);
}

static double ink_at(const struct frame *frame, int x, int y)
{
    return (WHITE - frame->pixels[y][x].red) / (double)WHITE;
}

static double random_fraction(uint64_t *seed)
{
    return (double)random_between(seed, 0, 999) / 1000;
}

/* The share of a pixel's width or height that a cell covers. */
static double overlap(int cell, int pixel, double offset, double cells_per_pixel, int pixels)
{
    const double start = (cell - SIDE / 2.0 - offset) / cells_per_pixel + pixels / 2.0;
    return fmax(0, fmin(start + 1 / cells_per_pixel, pixel + 1) - fmax(start, pixel));
}

static const struct point origins[] = {{0, 0}, {-1001, 77}, {MAX_COORDINATE - SIDE, -(1L << 61)}};

START_TEST(large_cells_are_averaged_by_area)
{
    uint64_t seed = (uint64_t)_i;
    randomise(seed, 2, 1);
    struct cells *cells = cells_around(origins[_i], false);
    for (int trial = 0; trial < 3; trial++) {
        const struct shot shot = {origins[_i], random_fraction(&seed), -random_fraction(&seed),
                                  1 / (4 + 8 * random_fraction(&seed))};
        const struct frame frame = draw_mono(cells, shot);
        double worst = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            double area = 0;
            for (int y = SIDE / 2 - 10; y < SIDE / 2 + 10; y++) {
                const double height = overlap(y, i / WIDTH, shot.y, shot.cells_per_pixel, HEIGHT);
                for (int x = SIDE / 2 - 14; height != 0 && x < SIDE / 2 + 14; x++)
                    area += states[y][x] * height *
                            overlap(x, i % WIDTH, shot.x, shot.cells_per_pixel, WIDTH);
            }
            worst = fmax(worst, fabs(area - ink_at(&frame, i % WIDTH, i / WIDTH)));
        }
        ck_assert_double_lt(worst, 0.015);
    }
    cells_free(cells);
}
END_TEST

START_TEST(a_tree_gives_the_same_pixels_as_blocks)
{
    uint64_t seed = (uint64_t)_i;
    const struct point origin = origins[_i % 3];
    const struct rule *rule = _i < 3 ? NULL : &generations;
    randomise(seed, 9, rule ? 4 : 1);
    struct cells *blocks = cells_around(origin, false), *tree = cells_around(origin, true);
    for (int power = -2; power < 64; power += power < 12 ? 1 : 17) {
        const struct shot shot = {origin, 9 * random_fraction(&seed), random_fraction(&seed),
                                  exp2(power + random_fraction(&seed))};
        const struct style style = {.grid_lines = power % 2 == 0};
        const struct frame a = draw(blocks, shot, style, rule), b = draw(tree, shot, style, rule);
        ck_assert_msg(memcmp(&a, &b, sizeof a) == 0, "2^%d cells a pixel", power);
    }
    cells_free(blocks);
    cells_free(tree);
}
END_TEST

START_TEST(a_lone_cell_shows_in_its_place_from_any_distance)
{
    const struct point cell = {-123456789012345, 987654321};
    struct cells *cells = cells_from_rows("O", cell);
    for (int step = 0; step < 60; step++) {
        const double scale = pow(1.9, step);
        const struct shot shot = {{cell.x - (int64_t)(20 * scale), cell.y}, .5, .5, scale};
        const struct frame frame = draw_mono(cells, shot);
        double total = 0, moment = 0, darkest = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const double ink = ink_at(&frame, i % WIDTH, i / WIDTH);
            total += ink;
            moment += ink * (i % WIDTH + 0.5);
            darkest = fmax(darkest, ink);
        }
        ck_assert_double_gt(darkest, 0.08);
        ck_assert_double_eq_tol(moment / total, WIDTH / 2.0 + 20, 0.5);
    }
    cells_free(cells);
}
END_TEST

/* The soup stays inside the frame, so its ink is in proportion to its area in pixels, times a gain
 * that may only drift. The zoom passes 1, four powers of two and three changes of mipmap level. */
START_TEST(brightness_changes_smoothly_across_a_zoom)
{
    for (int side = 40; side <= SIDE; side *= 3) {
        randomise(1, _i == 0 ? 3 : 30, 1);
        for (int i = 0; i < SIDE * SIDE; i++)
            if (abs(i % SIDE - SIDE / 2) > side / 2 || abs(i / SIDE - SIDE / 2) > side / 2)
                states[i / SIDE][i % SIDE] = 0;
        struct cells *cells = cells_around(origins[0], false);
        double previous = 0;
        for (int step = 0; step < 120; step++) {
            const double scale = side / 56.0 * pow(1.01, step);
            const struct frame frame = draw_mono(cells, (struct shot){{0, 0}, .3, .6, scale});
            double ink = 0;
            for (int i = 0; i < WIDTH * HEIGHT; i++)
                ink += ink_at(&frame, i % WIDTH, i / WIDTH) * scale * scale;
            ck_assert_msg(previous == 0 || fabs(ink / previous - 1) < 0.04,
                          "%g to %g at %g cells a pixel", previous, ink, scale);
            previous = ink;
        }
        cells_free(cells);
    }
}
END_TEST

/* Stripes that are too fine for the pixels must give a nearly even grey. */
START_TEST(regular_patterns_show_no_moire)
{
    const int period = _i;
    for (int i = 0; i < SIDE * SIDE; i++)
        states[i / SIDE][i % SIDE] = i % SIDE % period == 0;
    struct cells *cells = cells_around(origins[0], false);
    for (int step = 0; step < 41; step++) {
        const double scale = period * 0.7 + (5 - period * 0.7) * step / 41;
        const struct frame frame = draw_mono(cells, (struct shot){.cells_per_pixel = scale});
        double least = 1, most = 0;
        for (int x = 0; x < WIDTH; x++) {
            least = fmin(least, ink_at(&frame, x, HEIGHT / 2));
            most = fmax(most, ink_at(&frame, x, HEIGHT / 2));
        }
        ck_assert_msg(least > 0.3 && most - least < 0.1, "%g to %g at %g", least, most, scale);
    }
    cells_free(cells);
}
END_TEST

/* 2^124 cells could never be visited. */
START_TEST(a_huge_uniform_pattern_has_one_shade)
{
    struct tree *tree;
    struct block block;
    node_id node;
    for (int y = 0; y < BLOCK_SIDE; y++)
        block.rows[y] = 1;
    assert_ok(tree_new(&tree, &budget, &err));
    assert_ok(tree_add_block(tree, &block, &node, &err));
    for (int level = BLOCK_LEVEL; level < 62; level++)
        assert_ok(tree_join(tree, (struct quad){{node, node, node, node}}, &node, &err));
    assert_ok(tree_set_root(tree, (struct root){node, 62}, (struct point){0, 0}, &err));
    for (int step = 0; step < 8; step++) {
        const double scale = 200 * pow(77, step);
        const struct frame frame = draw_mono(tree_cells(tree), (struct shot){{5, 9}, 0, 0, scale});
        ck_assert_double_gt(ink_at(&frame, 0, 0), 0.3);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            if (ink_at(&frame, i % WIDTH, i / WIDTH) != ink_at(&frame, 0, 0))
                ck_abort_msg("pixel %d at %g cells a pixel", i, scale);
    }
    cells_free(tree_cells(tree));
}
END_TEST

START_TEST(far_views_tell_densities_apart)
{
    double previous = 0;
    for (int one_in = 1000; one_in > 1; one_in /= 4) {
        randomise(2, one_in, 1);
        struct cells *cells = cells_around(origins[0], false);
        const struct frame frame = draw_mono(cells, (struct shot){.cells_per_pixel = 64});
        const double ink = ink_at(&frame, WIDTH / 2, HEIGHT / 2);
        ck_assert_msg(ink > previous + 0.07, "%g for one in %d", ink, one_in);
        previous = ink;
        cells_free(cells);
    }
}
END_TEST

static void assert_color(struct color got, struct color expected, int tolerance)
{
    ck_assert_int_le(abs(got.red - expected.red) + abs(got.green - expected.green) +
                         abs(got.blue - expected.blue),
                     tolerance);
}

START_TEST(states_and_heat_keep_their_colors_at_any_scale)
{
    const struct style style = {.theme = _i == 0 ? AGE : DARK, .has_theme = true};
    const struct theme theme = theme_for(&style);
    struct state_colors colors;
    state_colors_init(&colors, &style, &generations);
    memset(states, _i == 0 ? 1 : _i, sizeof states);
    struct cells *cells = cells_around(origins[1], _i % 2);
    for (int step = 0; step < 7; step++) {
        const double scale = 0.1 * pow(3.2, step);
        const struct frame frame =
            draw(cells, (struct shot){origins[1], .2, .7, scale}, style, _i ? &generations : NULL);
        assert_color(frame.pixels[HEIGHT / 2][WIDTH / 2],
                     _i == 0 ? theme.born.stops[0] : colors.cells.colors[_i], 0);
    }
    cells_free(cells);
}
END_TEST

START_TEST(grid_lines_move_between_pixels_and_fade_out)
{
    struct cells *cells = cells_from_rows("O", (struct point){1000, 0});
    const struct style style = {.grid_lines = true};
    const struct frame whole = draw(cells, (struct shot){{0, 0}, 0, 0, 1 / 8.0}, style, NULL);
    const struct frame half =
        draw(cells, (struct shot){{0, 0}, -1 / 16.0, 0, 1 / 8.0}, style, NULL);
    const struct frame far = draw(cells, (struct shot){{0, 0}, 0, 0, 1 / 2.0}, style, NULL);
    const double line = ink_at(&whole, 0, 0);
    ck_assert_double_gt(line, 0.1);
    for (int x = 0; x < WIDTH; x++) {
        ck_assert_double_eq(ink_at(&whole, x, 3), x % 8 == 0 ? line : 0);
        ck_assert_double_eq_tol(ink_at(&half, x, 3), x % 8 < 2 ? line / 2 : 0, 0.01);
        ck_assert_double_eq(ink_at(&far, x, 0), 0);
    }
    cells_free(cells);
}
END_TEST

static const struct {
    int64_t cells; /* across a frame of 1920 pixels */
    struct scale scale;
    bool has_shot;
} stills[] = {{1936, {0, 0}, true},  {1920, {0, 0}, false}, {1500, {0, 0}, false},
              {1000, {0, 0}, true},  {481, {0, 0}, false},  {3840, {0, 0}, true},
              {1000, {1, 1}, false}, {3840, {1, 2}, false}};

START_TEST(a_still_camera_keeps_whole_cells_if_they_nearly_fill_the_frame)
{
    const struct camera_options options = {.view = VIEW_WINDOW,
                                           .window = {0, 0, stills[_i].cells, 10},
                                           .scale = stills[_i].scale,
                                           .size = {1920, 1080}};
    struct camera camera;
    assert_ok(camera_init(&camera, &options, &(struct grid){0}, (struct rect){0}, &err));
    camera_refine(&camera, &options);
    ck_assert(camera_has_shot(&camera) == stills[_i].has_shot);
    if (stills[_i].has_shot)
        ck_assert_double_eq(camera.shot.cells_per_pixel, (double)stills[_i].cells / 1920);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, large_cells_are_averaged_by_area, 0, COUNT_OF(origins));
    tcase_add_loop_test(tests, a_tree_gives_the_same_pixels_as_blocks, 0, 6);
    tcase_add_test(tests, a_lone_cell_shows_in_its_place_from_any_distance);
    tcase_add_loop_test(tests, brightness_changes_smoothly_across_a_zoom, 0, 2);
    tcase_add_loop_test(tests, regular_patterns_show_no_moire, 2, 6);
    tcase_add_test(tests, a_huge_uniform_pattern_has_one_shade);
    tcase_add_test(tests, far_views_tell_densities_apart);
    tcase_add_loop_test(tests, states_and_heat_keep_their_colors_at_any_scale, 0, 5);
    tcase_add_test(tests, grid_lines_move_between_pixels_and_fade_out);
    tcase_add_loop_test(tests, a_still_camera_keeps_whole_cells_if_they_nearly_fill_the_frame, 0,
                        COUNT_OF(stills));
}
