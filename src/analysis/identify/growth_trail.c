/* The front three quarters of the pattern come back further on, and the rear three quarters come
 * back in place. If the half that they share is wider than light can cross meanwhile, every later
 * neighbourhood is one that has been seen, and that half lengthens for ever. That is growth only
 * if there is something in it, and a trail only if that stays where it was left. */
#include "analysis/identify/growth_trail.h"

#include <stdlib.h>

/* The shared half must be this many common periods wide: one for the head's way, two for light
 * from both sides, and two that the front loses while it repeats a shorter period. */
enum { PERIODS_SHARED = 5 };

/* Ships that cross the shared half come from something, or end in something, at the rear. */
static bool holds_ships(const struct ash *ash, struct rect shared)
{
    for (size_t i = 0; i < ash->count; i++)
        if (motion_moves(ash->bodies[i].species->motion) &&
            rect_overlaps(body_reach(ash->bodies[i]), shared))
            return true;
    return false;
}

/* A gun's dense stream cannot be told apart into ships. A trail differs from it in that it comes
 * back in place at least as soon as it does further on. */
static enum status check_rest(bool *rests, const struct pattern *now, struct rect shared,
                              struct motion pace, int64_t longest,
                              const struct engine_options *options, struct error *err)
{
    struct motion onward, in_place = {.period = 1};
    TRY(period_find_in_window(&onward, now, shared, pace, longest, options, err));
    TRY(period_find_in_window(&in_place, now, shared, in_place,
                              onward.period != 0 ? onward.period : longest, options, err));
    *rests = in_place.period != 0;
    return STATUS_OK;
}

static enum status note_cells(void *context, struct point corner, const struct block *block,
                              struct error *err)
{
    (void)corner, (void)block, (void)err;
    *(bool *)context = true;
    return STATUS_OK;
}

enum status trail_prove(struct motion *head, const struct pattern *now, const struct ash *ash,
                        struct rect trail, struct motion pace, const struct engine_options *options,
                        struct error *err)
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
    const struct rect shared = rect_intersection(low, high);
    if (holds_ships(ash, shared))
        return STATUS_OK;
    struct motion front;
    TRY(period_find_in_window(&front, now, forward ? high : low, pace, longest, options, err));
    if (front.period == 0)
        return STATUS_OK;
    bool rests;
    TRY(check_rest(&rests, now, shared, pace, front.period, options, err));
    if (!rests)
        return STATUS_OK;
    struct motion rear = {.period = front.period};
    TRY(period_find_in_window(&rear, now, forward ? low : high, rear, longest, options, err));
    if (rear.period == 0)
        return STATUS_OK;
    /* The population gains, in each common period, the stretch that the head covers in it. Away
     * from its ends, the shared half consists of such stretches, and is wider than one. */
    const struct rect inner = rect_grown(shared, -rear.period);
    bool grows = false;
    TRY(cells_visit(now->cells, inner, note_cells, &grows, err));
    if (grows)
        *head = front;
    return STATUS_OK;
}
