#include "job/schedule.h"

#include <inttypes.h>

static int64_t ceiling_div(int64_t value, int64_t divisor)
{
    return -floor_div(-value, divisor);
}

void schedule_end_at(struct frame_schedule *schedule, int64_t last_generation)
{
    const int64_t distance = max64(0, last_generation - schedule->first_generation);
    schedule->every = schedule->request.every;
    if (schedule->every == 0 && schedule->request.intervals > 0)
        schedule->every = ceiling_div(distance, schedule->request.intervals);
    const int64_t before_last = schedule->every ? ceiling_div(distance, schedule->every) : 0;
    schedule->plan.last_generation = last_generation;
    schedule->plan.frames = (uint64_t)before_last + (last_generation > schedule->previous);
}

enum status schedule_init(struct frame_schedule *schedule, struct schedule_request request,
                          const char *source, int64_t start, struct error *err)
{
    const int64_t distance = request.generations - (request.is_absolute ? start : 0);
    const struct keys keys = request.keys;
    if (keys.count > 0 && keys.list[0].generation < start)
        return fail(err, STATUS_USAGE,
                    "the pattern is at generation %" PRId64 ", already past --key %.80s", start,
                    keys.list[0].text);
    if (distance < 0)
        return fail(err, STATUS_USAGE,
                    "the pattern is at generation %" PRId64 ", already past --to %" PRId64, start,
                    request.generations);
    if (distance > MAX_GENERATION - start)
        return fail(err, STATUS_LIMIT, "the run would pass generation 2^62");
    *schedule = (struct frame_schedule){
        .request = request,
        .plan = {.source = source, .first_generation = start},
        .first_generation = start,
        .previous = start - 1,
        .written = {.first_generation = start, .last_generation = start - 1},
    };
    schedule_end_at(schedule, start + distance);
    if (keys.count > 0)
        schedule->plan.frames = keys.list[keys.count - 1].frame + 1;
    return STATUS_OK;
}

void schedule_resume(struct frame_schedule *schedule, struct frames_written written)
{
    const int64_t start = schedule->plan.first_generation, last = schedule->plan.last_generation;
    schedule->written = written;
    schedule->previous = min64(written.last_generation, start);
    const int64_t earliest = max64(start, schedule->previous + 1);
    const int64_t to_multiple = floor_mod(written.first_generation - earliest, schedule->every);
    schedule->first_generation = earliest + min64(to_multiple, last - earliest);
    schedule->first_index = (uint64_t)written.count;
    schedule_end_at(schedule, last);
}

static int64_t generation_of(const struct frame_schedule *schedule, uint64_t index)
{
    const int64_t last = schedule->plan.last_generation;
    if (index + 1 == schedule->plan.frames)
        return last;
    if (schedule->request.keys.count > 0) /* the time limit may have lowered `last` */
        return min64(keys_generation(schedule->request.keys, index), last);
    return schedule->first_generation + (int64_t)index * schedule->every;
}

struct frame_id schedule_frame(const struct frame_schedule *schedule, uint64_t index)
{
    return (struct frame_id){schedule->plan.source, schedule->first_index + index,
                             generation_of(schedule, index), schedule->plan.labels};
}

uint64_t schedule_next_prescanned(const struct frame_schedule *schedule, uint64_t index)
{
    const struct keys keys = schedule->request.keys;
    const size_t next = keys_next(keys, index + 1);
    return next < keys.count ? keys.list[next].frame : index + 1;
}

void schedule_cut_short(struct frame_schedule *schedule, uint64_t index, int64_t generation,
                        int64_t previous)
{
    schedule->out_of_time |=
        generation < schedule->plan.last_generation || index + 1 < schedule->plan.frames;
    schedule->plan.last_generation = generation;
    schedule->plan.frames = index + (generation > previous);
}

void schedule_note_written(struct frame_schedule *schedule, uint64_t index)
{
    const int64_t generation = schedule_frame(schedule, index).generation;
    struct frames_written *written = &schedule->written;
    if (schedule->out_of_time && schedule->every != 0 &&
        (generation - written->first_generation) % schedule->every != 0)
        return;
    written->count++;
    written->last_generation = generation;
}
