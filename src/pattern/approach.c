#include "pattern/approach.h"

#include <stdlib.h>

/* Slow ships that are far apart may meet at a time that does not fit in 64 bits. */
struct long_interval {
    int128 first, last;
};

/* Keeps the times t for which low < t * displacement / period < high. False if none are left. */
static bool narrow(struct long_interval *when, int64_t displacement, int64_t period, int128 low,
                   int128 high)
{
    if (displacement == 0)
        return low < 0 && 0 < high;
    const int128 first =
        floor_div128((displacement > 0 ? low : -high) * period, llabs(displacement)) + 1;
    const int128 last =
        floor_div128((displacement > 0 ? high : -low) * period - 1, llabs(displacement));
    when->first = first > when->first ? first : when->first;
    when->last = last < when->last ? last : when->last;
    return when->first <= when->last;
}

static int64_t saturate(int128 time)
{
    return time < FOR_EVER ? (int64_t)time : FOR_EVER;
}

bool approach_within(const struct approach *approach, int64_t distance, struct interval *when)
{
    const struct rect a = approach->mover, b = approach->other;
    const int128 endless = (int128)(~(uint128)0 >> 1);
    struct long_interval near = {when->first, when->last == FOR_EVER ? endless : when->last};
    if (!narrow(&near, approach->displacement.y, approach->period,
                (int128)b.top - a.bottom - distance, (int128)b.bottom - a.top + distance) ||
        !narrow(&near, approach->displacement.x, approach->period,
                (int128)b.left - a.right - distance, (int128)b.right - a.left + distance))
        return false;
    *when = (struct interval){saturate(near.first), saturate(near.last)};
    return true;
}
