/* The schedule of frames, against a list made by trying each generation. */
#include "job/schedule.h"

#include "../support/support.h"

enum { START = 5, MAX_DISTANCE = 12, MAX_EVERY = 14 };

static struct frame_schedule schedule_of(int64_t start, int64_t last, int64_t every,
                                         int64_t intervals)
{
    struct frame_schedule schedule;
    struct error failure;
    const struct schedule_request request = {last, true, every, intervals, {0}};
    ck_assert_int_eq(schedule_init(&schedule, request, "a", start, &failure), STATUS_OK);
    return schedule;
}

static bool is_frame(int64_t generation, int64_t last, int64_t every)
{
    return generation == last || (every > 0 && (generation - START) % every == 0);
}

/* The schedule must hold the frames of a run from START, less the first `skipped`. */
static void check_frames(const struct frame_schedule *schedule, int64_t last, int64_t every,
                         uint64_t skipped)
{
    uint64_t index = 0;
    for (int64_t generation = START; generation <= last; generation++) {
        if (!is_frame(generation, last, every) || index++ < skipped)
            continue;
        const struct frame_id frame = schedule_frame(schedule, index - 1 - skipped);
        ck_assert_int_eq(frame.generation, generation);
        ck_assert_uint_eq(frame.index, index - 1);
    }
    ck_assert_uint_eq(schedule->plan.frames, index - skipped);
}

START_TEST(frames_are_the_start_the_multiples_and_the_last)
{
    for (int64_t last = START; last <= START + MAX_DISTANCE; last++) {
        struct frame_schedule schedule = schedule_of(START, last, _i, 0);
        check_frames(&schedule, last, _i, 0);
        schedule = schedule_of(START, MAX_GENERATION, _i, 0);
        schedule_end_at(&schedule, last);
        check_frames(&schedule, last, _i, 0);
    }
}
END_TEST

/* A run may be stopped at any generation, before or after it has written a frame there. */
START_TEST(a_resumed_run_writes_the_remaining_frames)
{
    const int64_t last = START + MAX_DISTANCE;
    for (int64_t stop = START; stop <= last; stop++) {
        for (int64_t done = stop - 1; done <= stop; done++) {
            struct frame_schedule stopped = schedule_of(START, last, _i, 0);
            uint64_t count = 0;
            while (count < stopped.plan.frames &&
                   schedule_frame(&stopped, count).generation <= done)
                schedule_note_written(&stopped, count++);
            struct frame_schedule resumed = schedule_of(stop, last, _i, 0);
            schedule_resume(&resumed, stopped.written);
            check_frames(&resumed, last, _i, count);
        }
    }
}
END_TEST

START_TEST(a_frame_cut_short_counts_only_on_a_multiple)
{
    static const struct {
        int64_t generation, frames, counted;
    } cuts[] = {{START, 1, 1}, {START + 3, 2, 1}, {START + 10, 2, 2}};
    struct frame_schedule schedule = schedule_of(START, 100, 10, 0);
    schedule_note_written(&schedule, 0);
    schedule_cut_short(&schedule, 1, cuts[_i].generation, START);
    ck_assert(schedule.out_of_time);
    ck_assert_int_eq((int64_t)schedule.plan.frames, cuts[_i].frames);
    ck_assert_int_eq(schedule_frame(&schedule, schedule.plan.frames - 1).generation,
                     cuts[_i].generation);
    if (schedule.plan.frames == 2)
        schedule_note_written(&schedule, 1);
    ck_assert_int_eq(schedule.written.count, cuts[_i].counted);
}
END_TEST

START_TEST(intervals_apply_only_without_every)
{
    ck_assert_int_eq(schedule_of(0, 1000, 0, 1000).every, 1);
    ck_assert_int_eq(schedule_of(0, 1001, 0, 1000).every, 2);
    ck_assert_int_eq(schedule_of(0, 1001, 7, 1000).every, 7);
    ck_assert_uint_eq(schedule_of(0, 0, 0, 1000).plan.frames, 1);
}
END_TEST

START_TEST(goals_out_of_range_are_refused)
{
    struct frame_schedule schedule;
    struct error failure;
    struct schedule_request request = {.generations = START - 1, .is_absolute = true};
    ck_assert_int_eq(schedule_init(&schedule, request, "a", START, &failure), STATUS_USAGE);
    request = (struct schedule_request){.generations = MAX_GENERATION, .every = 1};
    ck_assert_int_eq(schedule_init(&schedule, request, "a", 1, &failure), STATUS_LIMIT);
    ck_assert_int_eq(schedule_init(&schedule, request, "a", 0, &failure), STATUS_OK);
    ck_assert_uint_eq(schedule.plan.frames, (uint64_t)MAX_GENERATION + 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, frames_are_the_start_the_multiples_and_the_last, 0, MAX_EVERY);
    tcase_add_loop_test(tests, a_resumed_run_writes_the_remaining_frames, 1, MAX_EVERY);
    tcase_add_loop_test(tests, a_frame_cut_short_counts_only_on_a_multiple, 0, 3);
    tcase_add_test(tests, intervals_apply_only_without_every);
    tcase_add_test(tests, goals_out_of_range_are_refused);
}
