/* The view, scale and frame size that the camera chooses for given options and bounds. */
#include "../support/support.h"

#include "render/camera.h"

#define FAR MAX_COORDINATE

struct framing {
    struct rect view;
    struct scale scale;
    struct size size;
    struct point offset;
};

static const struct {
    const char *name;
    struct camera_options options;
    struct size grid;
    struct rect bounds;
    struct framing expected;
} cases[] = {
    {"default", .bounds = {0, 0, 36, 9},
     .expected = {{-2, -2, 38, 11}, {20, 1}, {800, 260}, {0, 0}}},
    {"nothing alive", .expected = {{-2, -2, 3, 3}, {160, 1}, {800, 800}, {0, 0}}},
    {"odd sides are padded",
     {.scale = {3, 1}},
     .bounds = {0, 0, 3, 4},
     .expected = {{-2, -2, 5, 6}, {3, 1}, {22, 24}, {0, 0}}},
    {"no margin",
     {.has_margin = true, .scale = {1, 1}},
     .bounds = {5, 6, 8, 9},
     .expected = {{5, 6, 8, 9}, {1, 1}, {4, 4}, {0, 0}}},
    {"grid", .grid = {100, 50}, .bounds = {0, 0, 3, 3},
     .expected = {{-50, -25, 50, 25}, {8, 1}, {800, 400}, {0, 0}}},
    {"grid with a margin",
     {.has_margin = true, .margin = 50},
     .grid = {100, 50},
     .expected = {{-100, -75, 100, 75}, {4, 1}, {800, 600}, {0, 0}}},
    {"tube", .grid = {0, 20}, .bounds = {100, 0, 176, 3},
     .expected = {{98, -10, 178, 10}, {10, 1}, {800, 200}, {0, 0}}},
    {"window",
     {.view = VIEW_WINDOW, .window = {1, 2, 11, 7}},
     .grid = {100, 50},
     .expected = {{1, 2, 11, 7}, {80, 1}, {800, 400}, {0, 0}}},
    {"a little over the default side", .grid = {1024, 1024},
     .expected = {{-512, -512, 512, 512}, {1, 1}, {1024, 1024}, {0, 0}}},
    {"zoomed out by itself", .grid = {4002, 10},
     .expected = {{-2001, -5, 2001, 5}, {1, 5}, {802, 2}, {0, 0}}},
    {"fitted and centred",
     {.size = {101, 75}},
     .grid = {10, 4},
     .expected = {{-5, -2, 5, 2}, {10, 1}, {101, 75}, {0, 17}}},
    {"fitted by zooming out",
     {.size = {100, 100}},
     .grid = {100, 202},
     .expected = {{-50, -101, 50, 101}, {1, 3}, {100, 100}, {33, 16}}},
    {"cut by the frame",
     {.scale = {10, 1}, .size = {34, 60}},
     .grid = {10, 4},
     .expected = {{-2, -2, 2, 2}, {10, 1}, {34, 60}, {-3, 10}}},
    {"cut when zoomed out",
     {.scale = {1, 4}, .size = {5, 1}},
     .grid = {100, 4},
     .expected = {{-10, -2, 10, 2}, {1, 4}, {5, 1}, {0, 0}}},
    {"margin past the plane",
     {.has_margin = true, .margin = INT64_MAX, .size = {2, 2}},
     .bounds = {0, 0, 1, 1},
     .expected = {{-FAR, -FAR, FAR + 1, FAR + 1}, {1, FAR + 1}, {2, 2}, {0, 0}}},
    {"the middle of the plane",
     {.scale = {4, 1}, .size = {4, 4}},
     .bounds = {-FAR, -FAR, FAR + 1, FAR + 1},
     .expected = {{0, 0, 1, 1}, {4, 1}, {4, 4}, {0, 0}}},
    {"the largest frame",
     {.scale = {1, 1}},
     .grid = {32768, 32768},
     .expected = {{-16384, -16384, 16384, 16384}, {1, 1}, {32768, 32768}, {0, 0}}},
};

START_TEST(the_camera_is_chosen)
{
    const struct grid grid = {.size = cases[_i].grid};
    const struct framing *expected = &cases[_i].expected;
    struct camera got;
    assert_ok(camera_init(&got, &cases[_i].options, &grid, cases[_i].bounds, &err));
    ck_assert_msg(rect_equal(got.view, expected->view), "%s: view", cases[_i].name);
    ck_assert_msg(got.scale.pixels == expected->scale.pixels &&
                      got.scale.cells == expected->scale.cells,
                  "%s: scale", cases[_i].name);
    ck_assert_msg(
        rect_equal(rect_at(got.offset, got.size), rect_at(expected->offset, expected->size)),
        "%s: frame", cases[_i].name);
}
END_TEST

static const struct {
    const char *name;
    struct camera_options options;
    struct rect bounds;
} refusals[] = {
    {"too wide", {.scale = {1, 1}}, {0, 0, MAX_FRAME_SIDE, 1}},
    {"too tall", {.scale = {1, 2}}, {0, -FAR, 1, FAR}},
    {"too many pixels", {.scale = {1, 1}}, {0, 0, 32768, 32768}},
    {"a scale that would overflow", {.scale = {INT64_MAX, 1}}, {0, 0, 3, 3}},
    {"a cell larger than any frame", {.scale = {INT64_MAX, 1}, .size = {8, 8}}, {0, 0, 3, 3}},
    {"a size that would overflow", {.size = {INT64_MAX, INT64_MAX}}, {0, 0, 3, 3}},
};

START_TEST(large_frames_are_refused)
{
    const struct grid plane = {0};
    struct camera camera;
    const enum status status =
        camera_init(&camera, &refusals[_i].options, &plane, refusals[_i].bounds, &err);
    ck_assert_msg(status == STATUS_LIMIT, "%s", refusals[_i].name);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_camera_is_chosen, 0, COUNT_OF(cases));
    tcase_add_loop_test(tests, large_frames_are_refused, 0, COUNT_OF(refusals));
}
