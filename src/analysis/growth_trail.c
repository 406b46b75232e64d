/* The front three quarters of the pattern come back further on, and the rear three quarters come
 * back in place. If the half that they share is wider than light can cross meanwhile, every later
 * neighbourhood is one that has been seen, and that half lengthens for ever. */
#include "analysis/growth_trail.h"

#include <stdlib.h>

/* The shared half must be this many common periods wide: one for the head's way, two for light
 * from both sides, and two that the front loses while it repeats a shorter period. */
enum { PERIODS_SHARED = 5 };

enum status trail_prove(struct motion *head, const struct pattern *now, struct rect trail,
                        struct motion pace, const struct engine_options *options, struct error *err)
{
    const bool across = llabs(pace.displacement.x) >= llabs(pace.displacement.y);
    const bool forward = (across ? pace.displacement.x : pace.displacement.y) > 0;
    const int64_t quarter = (across ? rect_width(trail) : rect_height(trail)) / 4;
    const int64_t longest = (2 * quarter - 1) / PERIODS_SHARED;
    *head = (struct motion){0};
    if (!motion_moves(pace) || longest < pace.period)
        return STATUS_OK;
    struct rect low;
    TRY(cells_bounds(now->cells, &low, err));
    struct rect high = low = rect_grown(low, 2 * longest);
    if (across) {
        low.right = trail.right - quarter;
        high.left = trail.left + quarter;
    } else {
        low.bottom = trail.bottom - quarter;
        high.top = trail.top + quarter;
    }
    struct motion front;
    TRY(period_find_in_window(&front, now, forward ? high : low, pace, longest, options, err));
    if (front.period == 0)
        return STATUS_OK;
    /* A gun's dense stream passes both tests too. It is a trail only if it comes back in place at
     * least as soon as it does further on. */
    struct motion middle = {.period = 1};
    TRY(period_find_in_window(&middle, now, rect_intersection(low, high), middle, front.period,
                              options, err));
    if (middle.period == 0)
        return STATUS_OK;
    struct motion rear = {.period = front.period};
    TRY(period_find_in_window(&rear, now, forward ? low : high, rear, longest, options, err));
    if (rear.period != 0)
        *head = front;
    return STATUS_OK;
}
