/* Pictures of cells with many states, decoded and compared with the states. */
#include <math.h>
#include <stdlib.h>

#include "../support/capture.h"
#include "pattern/planes.h"
#include "render/state_colors.h"
#include "rule/rule_file.h"

enum { SIDE = 600, CORNER = -290, PATCH = 150, MONO = 0, DARK = 1 };

static const struct rule history = {.family = FAMILY_HISTORY, .states = HISTORY_STATES};
static const struct rule rules[] = {
    {.family = FAMILY_GENERATIONS, .states = 3},
    {.family = FAMILY_GENERATIONS, .states = MAX_STATES},
    {.family = FAMILY_HISTORY, .states = HISTORY_STATES},
    {.family = FAMILY_SUPER, .states = SUPER_STATES},
    {.family = FAMILY_LONG_RANGE, .states = 40},
};

static uint8_t states[SIDE][SIDE];

static int hex(struct color color)
{
    return color.red << 16 | color.green << 8 | color.blue;
}

/* Patches that differ in their density and in their range of states. */
static void randomise(const struct rule *rule, uint64_t seed)
{
    for (int top = 0; top < SIDE; top += PATCH) {
        for (int left = 0; left < SIDE; left += PATCH) {
            const int64_t low = random_between(&seed, 1, rule->states - 1);
            const int64_t high = random_between(&seed, low, rule->states - 1);
            const uint64_t one_in = 1U << random_next(&seed) % 7;
            for (int i = 0; i < PATCH * PATCH; i++)
                states[top + i / PATCH][left + i % PATCH] =
                    (uint8_t)(random_next(&seed) % one_in ? 0 : random_between(&seed, low, high));
        }
    }
}

static struct cells *cells_of_states(bool as_trees)
{
    struct planes planes = {0};
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < SIDE * SIDE; i++)
        status = planes_add_run(&planes, (struct point){CORNER + i % SIDE, CORNER + i / SIDE}, 1,
                                states[i / SIDE][i % SIDE]);
    assert_ok(status);
    return joined(&planes, as_trees);
}

static struct color expected_color(const struct state_colors *colors, struct rect part,
                                   int64_t sample_side)
{
    int live = 0, state_sum = 0, weight = 0, red = 0, green = 0, blue = 0;
    for (int64_t y = part.top; y < part.bottom; y++) {
        for (int64_t x = part.left; x < part.right; x++) {
            const int state = states[y - CORNER][x - CORNER], times = state == 1 ? 4 : state != 0;
            live += state != 0;
            state_sum += state;
            weight += times;
            red += times * colors->cells.colors[state].red;
            green += times * colors->cells.colors[state].green;
            blue += times * colors->cells.colors[state].blue;
        }
    }
    if (live == 0 || sample_side == 1)
        return colors->cells.colors[state_sum];
    const struct color mean =
        sample_side >= 128 ? colors->cells.colors[(state_sum + live / 2) / live]
                           : (struct color){(uint8_t)(red / weight), (uint8_t)(green / weight),
                                            (uint8_t)(blue / weight)};
    const double density = live / (double)(rect_width(part) * rect_height(part));
    return colors->zoomed_out.colors[index_of_state_sample((int)(1.5 + 30 * sqrt(sqrt(density))),
                                                           state_colors_nearest_hue(colors, mean))];
}

static void check_picture(struct cells *cells, const struct rule *rule, struct rect view,
                          struct scale scale)
{
    struct capture capture = {.rule = rule};
    const struct camera_options camera = {VIEW_WINDOW, view, .scale = scale};
    assert_ok(capture_run(&capture, &camera, &cells, 1));
    struct state_colors colors;
    state_colors_init(&colors, &capture.style, rule);
    struct size size;
    struct color *pixels = decode_colors(capture.frames[0], &size);
    int wrong = 0;
    for (int64_t i = 0; i < size.width * size.height; i++) {
        const struct point cell = {view.left + i % size.width / scale.pixels * scale.cells,
                                   view.top + i / size.width / scale.pixels * scale.cells};
        const struct rect part =
            rect_intersection(view, rect_at(cell, (struct size){scale.cells, scale.cells}));
        wrong += hex(pixels[i]) != hex(expected_color(&colors, part, scale.cells));
    }
    ck_assert_msg(wrong == 0, "%d wrong pixels at %d/%d", wrong, (int)scale.pixels,
                  (int)scale.cells);
    free(pixels);
    capture_release(&capture);
}

START_TEST(pixels_show_the_states)
{
    const struct rule *rule = &rules[_i / 2];
    randomise(rule, (uint64_t)_i);
    struct cells *cells = cells_of_states(_i % 2);
    check_picture(cells, rule, (struct rect){-281, -77, 300, 132}, (struct scale){1, 1});
    check_picture(cells, rule, (struct rect){-70, -9, 33, 70}, (struct scale){3, 1});
    check_picture(cells, rule, (struct rect){-281, -277, 300, 232}, (struct scale){1, 3});
    check_picture(cells, rule, (struct rect){-281, -277, 300, 232}, (struct scale){1, 127});
    check_picture(cells, rule, (struct rect){-256, -256, 256, 256}, (struct scale){1, 128});
    cells_free(cells);
}
END_TEST

/* The colour of pixel (1, 1) of a square of one state. */
static int color_of(const struct rule *rule, struct style style, unsigned state, struct scale scale)
{
    const int64_t side = 2 * scale.cells;
    struct planes planes = {0};
    struct cells *cells;
    for (int64_t y = 0; y < side; y++)
        assert_ok(planes_add_run(&planes, (struct point){0, y}, side, state));
    assert_ok(planes_join(&cells, &planes, &budget, &err));
    struct capture capture = {.rule = rule, .style = style};
    const struct camera_options camera = {VIEW_WINDOW, {0, 0, side, side}, .scale = scale};
    assert_ok(capture_run(&capture, &camera, &cells, 1));
    struct size size;
    struct color *pixels = decode_colors(capture.frames[0], &size);
    const int color = hex(pixels[size.width + 1]);
    free(pixels);
    capture_release(&capture);
    cells_free(cells);
    return color;
}

static const struct scale unit = {1, 1};

START_TEST(colors_come_from_the_family_or_the_file)
{
    const struct scale scale = (struct scale[]){{1, 1}, {5, 1}, {1, 4}, {1, 128}}[_i];
    struct rule_file file = {.has_color = {true, true, false, true},
                             .colors = {0x000010, 0x0080ff, 0, 0xffffff}};
    const struct rule generations = {.family = FAMILY_GENERATIONS, .states = 4};
    const struct rule long_range = {.family = FAMILY_LONG_RANGE, .states = 4};
    const struct rule bugs = {.family = FAMILY_LONG_RANGE, .states = 2};
    const struct rule from_file = {.family = FAMILY_FILE, .states = 4, .data = &file.data};
    const struct rule two_states = {.family = FAMILY_FILE, .states = 2, .data = &file.data};
    const struct {
        const struct rule *rule;
        int colors[HISTORY_STATES];
    } cases[] = {
        {&generations, {0x303030, 0xff0000, 0xff8000, 0xffff00}},
        {&long_range, {0x303030, 0xffff00, 0xff8000, 0xff0000}},
        {&bugs, {0x303030, 0xffff00}},
        {&history, {0x303030, 0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060}},
        {&from_file, {0x000010, 0x0080ff, 0xff8000, 0xffffff}},
        {&two_states, {0x000010, 0x0080ff}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (unsigned state = 0; state < cases[i].rule->states; state++)
            ck_assert_int_eq(color_of(cases[i].rule, (struct style){0}, state, scale),
                             cases[i].colors[state]);
}
END_TEST

static int luma(int color)
{
    return 3 * (color >> 16) + 6 * (color >> 8 & 0xff) + (color & 0xff);
}

START_TEST(each_theme_fades_towards_its_background)
{
    const struct rule rule = {.family = FAMILY_GENERATIONS, .states = 12};
    for (size_t theme = 0; theme_at(theme); theme++) {
        const struct style style = {.theme = theme, .has_theme = true};
        const int background = color_of(&rule, style, 0, unit);
        ck_assert_int_eq(background, hex(theme_at(theme)->background));
        int before = INT32_MAX;
        for (unsigned state = 1; state < rule.states; state++) {
            const int contrast = abs(luma(color_of(&rule, style, state, unit)) - luma(background));
            ck_assert_int_lt(contrast, before);
            before = contrast;
        }
        ck_assert_int_gt(before, 200);
    }
}
END_TEST

START_TEST(the_users_colors_win)
{
    const struct style style = {.has_live = true,
                                .live = RGB(0x123456),
                                .has_background = true,
                                .background = RGB(0xffff00)};
    ck_assert_int_eq(color_of(&history, style, 0, unit), 0xffff00);
    ck_assert_int_eq(color_of(&history, style, 1, unit), 0x123456);
    ck_assert_int_eq(color_of(&history, style, 4, unit), 0xff0000);
    ck_assert_int_eq(color_of(&history, style, 5, unit), 0xa5a500); /* yellow would be hidden */
    const struct style mono = {.theme = MONO, .has_theme = true};
    const struct style dark = {.theme = DARK, .has_theme = true};
    ck_assert_int_eq(color_of(&history, mono, 1, unit), 0x000000);
    ck_assert_int_eq(color_of(&history, dark, 4, unit), 0xff0000);
    ck_assert_int_eq(color_of(&history, dark, 2, unit), 0x5a5aad); /* navy would be too dim */
}
END_TEST

START_TEST(grid_lines_fit_in_a_full_palette)
{
    const struct style style = {.grid_lines = true};
    const struct scale scale = {4, 1};
    ck_assert_int_eq(color_of(&rules[1], style, 254, scale), 0xfffe00);
    ck_assert_int_eq(color_of(&rules[1], style, 255, scale), 0xfffe00);
    ck_assert_int_eq(color_of(&rules[0], style, 2, scale), 0xffff00);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, pixels_show_the_states, 0, 2 * COUNT_OF(rules));
    tcase_add_loop_test(tests, colors_come_from_the_family_or_the_file, 0, 4);
    tcase_add_test(tests, each_theme_fades_towards_its_background);
    tcase_add_test(tests, the_users_colors_win);
    tcase_add_test(tests, grid_lines_fit_in_a_full_palette);
}
