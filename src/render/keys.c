/* The speed of a film is in generations per frame. At a key it is the lower of the mean speeds on
 * its two sides, so that it has no jump there. Between two keys it rises by a steady factor to a
 * peak, and falls by the same factor; the peak is as high as it must be to arrive on time. That
 * suits a zoom, whose scale changes by a steady factor too. At an end of the film no speed is
 * prescribed, so the peak is there. No factor leads to or from a speed of 0, so next to a hold time
 * itself is eased. */
#include "render/keys.h"

#include <math.h>

#define RAMP_SHARE 0.1     /* of the time between two keys, for starting or stopping */
#define SPEED_AFTER_HOLD 1 /* at most */
#define ANY_SPEED INFINITY
#define MAX_LOG_PEAK 8 /* ln(peak / mean speed): ample for speeds that are 2^100 apart */

enum { BISECTIONS = 60 };

size_t keys_next(struct keys keys, uint64_t frame)
{
    size_t next = 0;
    while (next < keys.count && keys.list[next].frame < frame)
        next++;
    return next;
}

/* The integral of the smoothstep function over a ramp, up to `time`. */
static double ramp_distance(double time, double ramp)
{
    const double x = time / ramp;
    return ramp * x * x * x * (1 - x / 2);
}

double eased_distance(double time, double duration, double ramp_in, double ramp_out)
{
    if (time < ramp_in)
        return ramp_distance(time, ramp_in);
    if (duration - time < ramp_out)
        return duration - (ramp_in + ramp_out) / 2 - ramp_distance(duration - time, ramp_out);
    return time - ramp_in / 2;
}

/* From key `next - 1` to key `next`, if there are both. */
static double mean_speed(struct keys keys, size_t next)
{
    if (next == 0 || next == keys.count)
        return ANY_SPEED;
    const struct key *from = &keys.list[next - 1], *to = &keys.list[next];
    return (double)(to->generation - from->generation) / (double)(to->frame - from->frame);
}

/* The speeds at two keys, and the time between them. */
struct pace {
    double first, last, duration;
};

/* By how much the logarithm of the speed changes in a frame. */
static double growth_rate(struct pace pace, double peak)
{
    return (log(peak / fmin(pace.first, peak)) + log(peak / fmin(pace.last, peak))) / pace.duration;
}

static double distance_with_peak(struct pace pace, double peak)
{
    const double rate = growth_rate(pace, peak);
    return rate == 0 ? peak * pace.duration
                     : (fdim(peak, pace.first) + fdim(peak, pace.last)) / rate;
}

/* The share of the generations between two keys that has passed by `time`. */
static double share_passed(struct pace pace, double generations, double time)
{
    const double mean = generations / pace.duration;
    double low = 0, high = MAX_LOG_PEAK;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        *(distance_with_peak(pace, mean * exp(middle)) < generations ? &low : &high) = middle;
    }
    const double peak = mean * exp(low), rate = growth_rate(pace, peak);
    if (rate * pace.duration < 1e-6) /* steady, and the formulas below would divide 0 by 0 */
        return time / pace.duration;
    const double first = fmin(pace.first, peak), last = fmin(pace.last, peak);
    const double total = (peak - first) + (peak - last);
    return time * rate < log(peak / first)
               ? first * expm1(rate * time) / total
               : 1 - last * expm1(rate * (pace.duration - time)) / total;
}

int64_t keys_generation(struct keys keys, uint64_t frame)
{
    const size_t next = min_size(keys_next(keys, frame), keys.count - 1);
    const struct key *to = &keys.list[next];
    if (next == 0 || frame >= to->frame || to[-1].generation == to->generation)
        return to->generation;
    const struct key *from = to - 1;
    const double before = mean_speed(keys, next - 1), after = mean_speed(keys, next + 1);
    const bool starts = before == 0 || (next == 1 && from->frame > 0), stops = after == 0;
    const double mean = mean_speed(keys, next), frames = (double)(to->frame - from->frame);
    const double ramp_in = starts ? RAMP_SHARE * frames : 0;
    const double ramp_out = stops ? RAMP_SHARE * frames : 0;
    struct pace pace = {ANY_SPEED, ANY_SPEED, eased_distance(frames, frames, ramp_in, ramp_out)};
    if (starts || next > 1)
        pace.first = fmin(mean, starts ? SPEED_AFTER_HOLD : before);
    if (!stops && next + 1 < keys.count)
        pace.last = fmin(mean, after);
    const int64_t generations = to->generation - from->generation;
    const double time = eased_distance((double)(frame - from->frame), frames, ramp_in, ramp_out);
    const double share = share_passed(pace, (double)generations, time);
    return from->generation + min64(llround(share * (double)generations), generations);
}
