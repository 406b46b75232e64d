/* The picture sink over whole jobs: its camera, its threads and its failures. */
#include <stdlib.h>
#include <string.h>

#include "../support/capture.h"

enum { FRAMES = 21 };

/* In frame i, one cell lives at (i, -i). */
static void make_frames(struct cells *cells[FRAMES])
{
    for (int i = 0; i < FRAMES; i++)
        cells[i] = cells_from_rows("O", (struct point){i, -i});
}

static void free_frames(struct cells *cells[FRAMES])
{
    for (int i = 0; i < FRAMES; i++)
        cells_free(cells[i]);
}

static const struct {
    const char *name;
    struct camera_options options;
    struct size grid;
    size_t frames;
    bool prescanned;
    struct size size;
    struct point origin; /* the pixel of cell (0, 0) */
} jobs[] = {
    {"plane", {.scale = {1, 1}}, {0, 0}, FRAMES, true, {26, 26}, {2, 22}},
    {"tube", {.scale = {1, 1}}, {0, 50}, FRAMES, true, {26, 50}, {2, 25}},
    {"one frame", {.scale = {1, 1}}, {0, 0}, 1, false, {6, 6}, {2, 2}},
    {"grid", {.scale = {1, 1}}, {60, 50}, FRAMES, false, {60, 50}, {30, 25}},
    {"window",
     {.view = VIEW_WINDOW, .window = {0, -29, 40, 1}, .scale = {1, 1}},
     {0, 0},
     FRAMES,
     false,
     {40, 30},
     {0, 29}},
};

START_TEST(the_camera_does_not_move)
{
    struct cells *cells[FRAMES];
    make_frames(cells);
    struct capture capture = {.grid = {.size = jobs[_i].grid}};
    assert_ok(capture_run(&capture, &jobs[_i].options, cells, jobs[_i].frames));
    ck_assert_msg(capture.prescanned == jobs[_i].prescanned && capture.count == jobs[_i].frames,
                  "%s", jobs[_i].name);
    for (int i = 0; i < (int)capture.count; i++) {
        struct size size;
        uint8_t *greys = decode_greys(capture.frames[i], &size);
        ck_assert_msg(size.width == jobs[_i].size.width && size.height == jobs[_i].size.height &&
                          greys[(jobs[_i].origin.y - i) * size.width + jobs[_i].origin.x + i] == 0,
                      "%s, frame %d", jobs[_i].name, i);
        free(greys);
    }
    capture_release(&capture);
    free_frames(cells);
}
END_TEST

static const struct {
    const char *name;
    size_t threads, max_frames;
    struct scale scale;
    enum status status;
} thread_cases[] = {
    {"two threads", 2, 0, {3, 1}, STATUS_OK},
    {"more threads than frames", 30, 0, {1, 1}, STATUS_OK},
    {"zoomed out", 3, 0, {1, 2}, STATUS_OK},
    {"a failure within a full queue", 2, 10, {1, 1}, STATUS_IO},
    {"a failure among the last frames", 2, FRAMES - 1, {1, 1}, STATUS_IO},
};

START_TEST(threads_change_nothing)
{
    struct cells *cells[FRAMES];
    make_frames(cells);
    const struct camera_options options = {.scale = thread_cases[_i].scale};
    struct capture alone = {.max_frames = thread_cases[_i].max_frames}, together = alone;
    assert_ok(pool_new(&together.pool, thread_cases[_i].threads, &budget, &err));
    ck_assert_int_eq(capture_run(&alone, &options, cells, FRAMES), thread_cases[_i].status);
    ck_assert_int_eq(capture_run(&together, &options, cells, FRAMES), thread_cases[_i].status);
    ck_assert_msg(same_frames(&alone, &together), "%s", thread_cases[_i].name);
    pool_free(together.pool);
    capture_release(&alone);
    capture_release(&together);
    free_frames(cells);
}
END_TEST

START_TEST(a_frame_too_large_is_refused_before_any_is_written)
{
    struct cells *cells[FRAMES];
    make_frames(cells);
    struct capture capture = {0};
    const struct camera_options options = {.scale = {2000, 1}};
    ck_assert_int_eq(capture_run(&capture, &options, cells, FRAMES), STATUS_LIMIT);
    ck_assert_uint_eq(capture.count, 0);
    free_frames(cells);
}
END_TEST

/* The limit rises by the smallest allocation there is, so each one fails in turn. */
START_TEST(every_lack_of_memory_is_reported)
{
    struct cells *cells = cells_from_rows("OO$O", (struct point){0, 0});
    const struct camera_options options = {.scale = {1, _i}};
    const size_t used_before = budget.used;
    enum status status = STATUS_LIMIT;
    for (budget.limit = used_before; status != STATUS_OK; budget.limit += 64) {
        struct capture capture = {0};
        err = (struct error){0};
        status = capture_run(&capture, &options, &cells, 1);
        ck_assert(status == STATUS_OK || strstr(err.message, "--max-memory"));
        ck_assert(budget.used == used_before && capture.count == (status == STATUS_OK));
        capture_release(&capture);
    }
    cells_free(cells);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_camera_does_not_move, 0, COUNT_OF(jobs));
    tcase_add_loop_test(tests, threads_change_nothing, 0, COUNT_OF(thread_cases));
    tcase_add_test(tests, a_frame_too_large_is_refused_before_any_is_written);
    tcase_add_loop_test(tests, every_lack_of_memory_is_reported, 1, 3);
}
