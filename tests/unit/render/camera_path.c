/* The generations and shots of a film, against what the manual promises of them. */
#include "render/camera_path.h"

#include <math.h>

#include "../support/support.h"

enum { SEEDS = 100, KEYS = 5 };

static const struct size frame_size = {192, 108};
static const struct grid plane;

START_TEST(generations_meet_every_key_and_never_fall)
{
    uint64_t seed = (uint64_t)_i;
    struct key list[KEYS] = {{.frame = (uint64_t)random_between(&seed, 0, 1) * 7, .generation = 3}};
    for (size_t i = 1; i < KEYS; i++) {
        const int64_t most =
            random_between(&seed, 0, 3) == 0 ? 0 : INT64_C(1) << random_between(&seed, 0, 59);
        list[i].frame = list[i - 1].frame + (uint64_t)random_between(&seed, 1, 90);
        list[i].generation = list[i - 1].generation + random_between(&seed, most / 2, most);
    }
    const struct keys keys = {list, KEYS};
    ck_assert_int_eq(keys_generation(keys, 0), 3);
    for (size_t i = 0; i < KEYS; i++)
        ck_assert_int_eq(keys_generation(keys, list[i].frame), list[i].generation);
    for (uint64_t frame = 0; frame < list[KEYS - 1].frame; frame++)
        ck_assert_int_le(keys_generation(keys, frame), keys_generation(keys, frame + 1));
}
END_TEST

static double speed_at(struct keys keys, uint64_t frame)
{
    return (double)(keys_generation(keys, frame + 1) - keys_generation(keys, frame));
}

START_TEST(speed_has_no_jump_at_a_key)
{
    struct key list[] = {{.frame = 0, .generation = 0},
                         {.frame = 60, .generation = 60000},
                         {.frame = 600, .generation = 400000000},
                         {.frame = 700, .generation = 400200000}};
    const struct keys keys = {list, COUNT_OF(list)};
    ck_assert_double_eq(speed_at(keys, 30), 1000);
    ck_assert_double_eq(speed_at(keys, 650), 2000);
    for (uint64_t frame = 1; frame < 700; frame++)
        ck_assert_double_eq_tol(speed_at(keys, frame) / speed_at(keys, frame - 1), 1, 0.04);
}
END_TEST

START_TEST(time_starts_and_stops_gently_next_to_a_hold)
{
    struct key list[] = {{.frame = 30, .generation = 0},
                         {.frame = 630, .generation = 1000000},
                         {.frame = 660, .generation = 1000000}};
    const struct keys keys = {list, COUNT_OF(list)};
    ck_assert_int_eq(keys_generation(keys, 40), 0);
    ck_assert_double_gt(speed_at(keys, 570), 5000);
    ck_assert_double_lt(speed_at(keys, 629), 20);
}
END_TEST

/* The shot must show all of `box`, whose width is at most 2^53. */
static void assert_shows(struct shot shot, struct rect box)
{
    const double across = shot.cells_per_pixel * (double)frame_size.width / 2 + 1e-6;
    const double down = shot.cells_per_pixel * (double)frame_size.height / 2 + 1e-6;
    ck_assert_double_le(shot.x - across, (double)(box.left - shot.origin.x));
    ck_assert_double_ge(shot.x + across, (double)(box.right - shot.origin.x));
    ck_assert_double_le(shot.y - down, (double)(box.top - shot.origin.y));
    ck_assert_double_ge(shot.y + down, (double)(box.bottom - shot.origin.y));
}

START_TEST(a_zoom_eases_and_keeps_a_steady_factor)
{
    const struct rect near = rect_at((struct point){INT64_C(1) << 61, -9}, frame_size);
    const struct rect far = rect_grown(near, 100000);
    struct key list[] = {{.frame = 0, .view = KEY_WINDOW, .window = near},
                         {.frame = 100, .view = KEY_WINDOW, .window = far},
                         {.frame = 200, .view = KEY_WINDOW, .window = near}};
    const struct camera_options options = {
        .view = VIEW_KEYS, .size = frame_size, .keys = {list, COUNT_OF(list)}, .frames = 201};
    struct camera_path path = {.options = &options, .grid = &plane, .budget = &budget};
    struct camera camera;
    assert_ok(camera_path_plan(&path, &camera, &err));
    double zoom[100];
    for (uint64_t frame = 0; frame < 100; frame++) {
        const struct shot out = camera_path_shot(&path, frame);
        const struct shot back = camera_path_shot(&path, 200 - frame);
        assert_shows(out, near);
        ck_assert_double_eq_tol(back.cells_per_pixel / out.cells_per_pixel, 1, 1e-9);
        zoom[frame] = log(camera_path_shot(&path, frame + 1).cells_per_pixel / out.cells_per_pixel);
    }
    ck_assert_double_eq(camera.shot.cells_per_pixel, 1);
    assert_shows(camera_path_shot(&path, 100), far);
    for (size_t frame = 20; frame < 80; frame++)
        ck_assert_double_eq_tol(zoom[frame], zoom[50], 1e-9);
    ck_assert_double_lt(fmax(zoom[0], zoom[99]), zoom[50] / 100);
    camera_path_release(&path);
}
END_TEST

/* A core that drifts, and now and then jumps in size. `state` starts as the seed. */
static struct rect next_core(uint64_t *state, struct rect core)
{
    const int64_t jump = random_between(state, 0, 60) == 0 ? random_between(state, 0, 50) : 0;
    core = rect_moved(core, (struct point){random_between(state, 0, 1), 0});
    core.bottom += jump;
    return core;
}

static enum status extend_by(void *core, const struct pattern *pattern, struct rect *box,
                             struct error *failure)
{
    (void)pattern;
    (void)failure;
    *box = rect_union(*box, *(const struct rect *)core);
    return STATUS_OK;
}

START_TEST(auto_always_shows_the_core_and_zooms_smoothly)
{
    static const uint64_t lengths[] = {1, 2, 5, 511, 512, 513, 3000};
    const struct camera_options options = {.view = VIEW_AUTO,
                                           .has_margin = true,
                                           .size = frame_size,
                                           .frames = lengths[_i],
                                           .fps = 30};
    struct camera_path path = {.options = &options, .grid = &plane, .budget = &budget};
    const struct rect start = {-5, -5, 5, 5};
    struct rect core = start;
    uint64_t state = 1;
    for (uint64_t frame = 0; frame < options.frames; frame++, core = next_core(&state, core))
        assert_ok(camera_path_add(&path, NULL, (struct core_source){extend_by, &core}, &err));
    struct camera camera;
    assert_ok(camera_path_plan(&path, &camera, &err));
    double scale = camera.shot.cells_per_pixel;
    core = start;
    state = 1;
    for (uint64_t frame = 0; frame < options.frames; frame++, core = next_core(&state, core)) {
        const struct shot shot = camera_path_shot(&path, frame);
        assert_shows(shot, core);
        ck_assert_double_eq_tol(shot.cells_per_pixel / scale, 1, options.frames > 5 ? 0.02 : 0.2);
        scale = shot.cells_per_pixel;
    }
    ck_assert_double_lt(scale * (double)frame_size.height, 1.5 * (double)rect_height(core));
    camera_path_release(&path);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, generations_meet_every_key_and_never_fall, 0, SEEDS);
    tcase_add_test(tests, speed_has_no_jump_at_a_key);
    tcase_add_test(tests, time_starts_and_stops_gently_next_to_a_hold);
    tcase_add_test(tests, a_zoom_eases_and_keeps_a_steady_factor);
    tcase_add_loop_test(tests, auto_always_shows_the_core_and_zooms_smoothly, 0, 7);
}
