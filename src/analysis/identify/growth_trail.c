/* The proof splits the pattern along its trail into two overlapping parts. The front three quarters
 * must repeat further on, and the rear three quarters must repeat in place. Effects spread by at
 * most one cell a generation. So if the half that the parts share is too wide to be crossed in that
 * time, every later neighbourhood is one that has been seen already, and the shared half lengthens
 * for ever. That is growth only if it has live cells, and a trail only if those stay where they
 * were left. */
#include "analysis/identify/growth_private.h"

#include <stdlib.h>

/* The shared half must be this many times as wide as the common period of front and rear: once for
 * the distance that the head moves, twice for effects that spread in from both sides, and twice for
 * what the front loses while it repeats its own, shorter period. */
enum { PERIODS_SHARED = 5 };

/* Spaceships in the shared half are emitted or absorbed at the rear, so they are not a trail. */
static bool contains_ships(const struct ash *ash, struct rect shared)
{
    for (size_t i = 0; i < ash->count; i++)
        if (motion_moves(ash->instances[i].type->motion) &&
            rect_overlaps(instance_envelope(ash->instances[i]), shared))
            return true;
    return false;
}

/* A gun's stream may be too dense to be divided into spaceships. Unlike such a stream, a trail
 * repeats in place at least as soon as it repeats further on. */
static enum status check_stationary(bool *stationary, const struct pattern *now, struct rect shared,
                                    struct motion velocity, int64_t max_period,
                                    const struct engine_options *options, struct error *err)
{
    struct motion onward, in_place = {.period = 1};
    TRY(period_find_in_window(&onward, now, shared, velocity, max_period, options, err));
    TRY(period_find_in_window(&in_place, now, shared, in_place,
                              onward.period != 0 ? onward.period : max_period, options, err));
    *stationary = in_place.period != 0;
    return STATUS_OK;
}

static enum status set_found(void *context, struct point corner, const struct block *block,
                             struct error *err)
{
    (void)corner, (void)block, (void)err;
    *(bool *)context = true;
    return STATUS_OK;
}

enum status trail_prove(struct growth_proof *proof, const struct pattern *now,
                        const struct ash *ash, struct rect trail, struct motion velocity,
                        const struct engine_options *options, struct error *err)
{
    const bool horizontal = llabs(velocity.displacement.x) >= llabs(velocity.displacement.y);
    const bool forward = (horizontal ? velocity.displacement.x : velocity.displacement.y) > 0;
    const int64_t quarter = (horizontal ? rect_width(trail) : rect_height(trail)) / 4;
    const int64_t max_period = (2 * quarter - 1) / PERIODS_SHARED;
    *proof = (struct growth_proof){0};
    if (!motion_moves(velocity) || max_period < velocity.period)
        return STATUS_OK;
    struct rect low;
    TRY(cells_bounds(now->cells, &low, err));
    struct rect high = low = rect_grown(low, 2 * max_period);
    if (horizontal) {
        low.right = trail.right - quarter;
        high.left = trail.left + quarter;
    } else {
        low.bottom = trail.bottom - quarter;
        high.top = trail.top + quarter;
    }
    const struct rect shared = rect_intersection(low, high);
    if (contains_ships(ash, shared))
        return STATUS_OK;
    struct motion front;
    TRY(period_find_in_window(&front, now, forward ? high : low, velocity, max_period, options,
                              err));
    if (front.period == 0)
        return STATUS_OK;
    bool stationary;
    TRY(check_stationary(&stationary, now, shared, velocity, front.period, options, err));
    if (!stationary)
        return STATUS_OK;
    struct motion rear = {.period = front.period};
    TRY(period_find_in_window(&rear, now, forward ? low : high, rear, max_period, options, err));
    if (rear.period == 0)
        return STATUS_OK;
    /* In each common period the pattern gains one stretch of trail, as long as the head moves in
     * that time. Away from its ends, the shared half consists of such stretches and is wider than
     * one. So the population grows if there is any live cell there. */
    const struct rect inner = rect_grown(shared, -rear.period);
    bool grows = false;
    TRY(cells_visit_occupied(now->cells, inner, set_found, &grows, err));
    if (grows)
        *proof = (struct growth_proof){front, rear.period};
    return STATUS_OK;
}
