#include "pattern/approach.h"

#include <stdlib.h>

/* Keeps the times t for which low < t * way / period < high. */
static bool narrow(struct interval *when, int64_t way, int64_t period, int128 low, int128 high)
{
    if (way == 0)
        return low < 0 && 0 < high;
    const int128 first = floor_div128((way > 0 ? low : -high) * period, llabs(way)) + 1;
    const int128 last = floor_div128((way > 0 ? high : -low) * period - 1, llabs(way));
    if (first > last || first > when->last || last < when->first)
        return false;
    when->first = first > when->first ? (int64_t)first : when->first;
    when->last = last < when->last ? (int64_t)last : when->last;
    return true;
}

bool approach_within(const struct approach *approach, int64_t distance, struct interval *when)
{
    const struct rect a = approach->mover, b = approach->other;
    return narrow(when, approach->way.y, approach->period, (int128)b.top - a.bottom - distance,
                  (int128)b.bottom - a.top + distance) &&
           narrow(when, approach->way.x, approach->period, (int128)b.left - a.right - distance,
                  (int128)b.right - a.left + distance);
}
