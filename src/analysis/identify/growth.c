/* A rising population proves nothing: the gliders may yet hit a block a million cells away. The
 * proof is an induction over periods, in a frame of reference that moves with the core.
 *
 * The core is a box that holds everything except periodic instances. Let p be its period. The
 * window is the core plus a margin of 2p cells. Effects spread by at most one cell a generation, so
 * within one period the core can affect only the inner half of the margin, and nothing outside the
 * window can affect that half. Everything further out is periodic instances, each evolving as if it
 * were alone.
 *
 * Suppose that the window's contents are the same one period later, and that no instance ever
 * enters the window or meets another (growth_escape.c checks this). Then the contents are the same
 * after every period. If also an instance leaves the window in this period, then one leaves in
 * every period, and the population grows without bound. */
#include "analysis/identify/growth.h"

#include <math.h>

#include "analysis/identify/growth_private.h"

enum {
    /* The pattern's age must be at least this many periods of the core, because gliders take that
     * long to cross the margin. */
    MIN_AGE_IN_PERIODS = 8,
    /* COMPLEX_OUTPUT_LIMITS are tried only from this age on, as most answers come sooner without
     * them. */
    COMPLEX_OUTPUT_AGE = 1 << 14,
};

struct growth_search {
    const struct pattern *now;
    const struct engine_options *options;
    int64_t age; /* generations since the start */
    /* A tolerance in cells. It is the square root of the age, so it exceeds any fixed size in the
     * end, yet becomes small compared with the distance that anything has travelled. */
    int64_t tolerance;
    struct rect start_box;  /* bounds the pattern at the start */
    struct rect widest_box; /* the envelope with the longest side */
    struct rect active_box; /* bounds the instances that are not periodic */
    struct rect candidate;  /* what is being tried as a core or a trail */
    struct ash ash;
    struct growth_proof found;
};

/* `box`, enlarged to hold all of each instance that overlaps it. */
static struct rect with_whole_instances(const struct ash *ash, struct rect box)
{
    struct rect whole = box;
    for (size_t i = 0; i < ash->count; i++)
        if (rect_overlaps(instance_envelope(ash->instances[i]), box))
            whole = rect_union(whole, instance_envelope(ash->instances[i]));
    return whole;
}

static enum status try_core(struct growth_search *search, struct motion velocity, struct error *err)
{
    /* Parts of a gun may look like still lifes just now, so the core includes the starting box. */
    const struct rect origin = rect_moved(search->start_box, motion_after(velocity, search->age));
    struct growth_region region = {
        .core = rect_grown(rect_union(search->candidate, origin), search->tolerance)};
    TRY(period_find_in_window(&region.motion, search->now, region.core, velocity,
                              search->age / MIN_AGE_IN_PERIODS, search->options, err));
    const int64_t period = region.motion.period;
    if (period == 0)
        return STATUS_OK;
    region.window =
        rect_grown(with_whole_instances(&search->ash, region.core), 2 * period + 2 * GUARD);
    struct motion again;
    TRY(period_find_in_window(&again, search->now,
                              with_whole_instances(&search->ash, region.window), region.motion,
                              period, search->options, err));
    if (again.period != 0 && growth_escapes(&region, &search->ash))
        search->found =
            (struct growth_proof){region.motion, period + ash_longest_period(&search->ash)};
    return object_cache_keep_going(&search->ash.cache) ? STATUS_OK : STATUS_STOPPED;
}

static enum status try_trail(struct growth_search *search, struct motion velocity,
                             struct error *err)
{
    return trail_prove(&search->found, search->now, &search->ash, search->candidate, velocity,
                       search->options, err);
}

typedef enum status attempt_fn(struct growth_search *search, struct motion velocity,
                               struct error *err);

/* Estimates a velocity from the way the centre of the starting box has moved to the centre of `to`
 * in `time` generations. Calls `attempt` with ever closer rational approximations of it. */
static enum status try_velocities(struct growth_search *search, attempt_fn *attempt, struct rect to,
                                  int64_t time, struct error *err)
{
    const struct rect from = search->start_box;
    const double x = (double)(to.left + to.right - from.left - from.right) / (double)(2 * time);
    const double y = (double)(to.top + to.bottom - from.top - from.bottom) / (double)(2 * time);
    double least_error = rect_is_empty(to) ? 0 : fmin(fmax(fabs(x), fabs(y)), 1);
    for (int64_t period = 1; period <= search->tolerance && search->found.core.period == 0;
         period++) {
        const double dx = x * (double)period;
        const double dy = y * (double)period;
        const double rounding_error = fmax(fabs(dx - round(dx)), fabs(dy - round(dy)));
        if (rounding_error >= least_error)
            continue;
        least_error = rounding_error;
        TRY(attempt(search, (struct motion){period, {llround(dx), llround(dy)}}, err));
    }
    return STATUS_OK;
}

static bool has_spread(const struct growth_search *search, struct rect box)
{
    return rect_longer_side(box) >= rect_longer_side(search->start_box) + search->tolerance;
}

static enum status find_core(struct growth_search *search, struct rect box, struct error *err)
{
    /* An active region that keeps spreading cannot be a core. */
    if (search->found.core.period != 0 ||
        rect_longer_side(box) > rect_longer_side(search->start_box) + search->age / 4)
        return STATUS_OK;
    search->candidate = box;
    TRY(try_core(search, (struct motion){.period = 1}, err));
    return try_velocities(search, try_core, box, search->age, err);
}

/* A trail is one long instance, or several that lie in a row or side by side. */
static enum status find_trail(struct growth_search *search, struct error *err)
{
    const bool in_pieces =
        rect_longer_side(search->active_box) >= rect_longer_side(search->widest_box);
    search->candidate = in_pieces ? search->active_box : search->widest_box;
    if (!has_spread(search, search->candidate))
        return STATUS_OK;
    /* The middle of a trail goes half as fast as its head. */
    return try_velocities(search, try_trail, search->candidate, search->age / 2, err);
}

static enum status classify(struct growth_search *search, struct ash_limits limits,
                            struct error *err)
{
    struct ash *ash = &search->ash;
    TRY(ash_classify(ash, search->now->cells, search->now->generation, limits, err));
    search->active_box = search->widest_box = (struct rect){0};
    for (size_t i = 0; i < ash->count; i++) {
        const struct rect box = instance_envelope(ash->instances[i]);
        if (!instance_is_periodic(ash->instances[i]))
            search->active_box = rect_union(search->active_box, box);
        if (rect_longer_side(box) > rect_longer_side(search->widest_box))
            search->widest_box = box;
    }
    return STATUS_OK;
}

static enum status find_growth(struct growth_search *search, struct error *err)
{
    TRY(classify(search, QUICK_LIMITS, err));
    if (search->ash.settled)
        return STATUS_OK;
    TRY(find_core(search, search->active_box, err));
    /* Between reactions, a core may consist only of spaceships that are about to collide. */
    if (!rect_contains(rect_grown(search->active_box, search->tolerance),
                       search->ash.unsettled_box))
        TRY(find_core(search, search->ash.unsettled_box, err));
    TRY(find_trail(search, err));
    if (search->found.core.period != 0 || search->age < COMPLEX_OUTPUT_AGE ||
        !has_spread(search, search->active_box))
        return STATUS_OK;
    TRY(classify(search, COMPLEX_OUTPUT_LIMITS, err));
    return find_core(search, search->active_box, err);
}

enum status growth_find(struct growth_proof *proof, const struct pattern *start,
                        const struct pattern *now, const struct engine_options *options,
                        struct error *err)
{
    struct growth_search search = {now, options, .age = now->generation - start->generation};
    search.tolerance = (int64_t)sqrt((double)search.age);
    *proof = (struct growth_proof){0};
    struct rect box;
    TRY(cells_bounds(now->cells, &box, err));
    TRY(cells_bounds(start->cells, &search.start_box, err));
    /* Keeping to the central quarter of the plane's width rules out overflow in boxes and
     * distances. */
    if (grid_has_edges(&now->grid) || search.age < MIN_AGE_IN_PERIODS ||
        now->generation > MAX_GENERATION / 16 ||
        !rect_contains(rect_grown(WHOLE_PLANE, -MAX_COORDINATE / 4 * 3),
                       rect_union(box, search.start_box)))
        return STATUS_OK;
    ash_init(&search.ash, now->rule, options);
    const enum status status = find_growth(&search, err);
    ash_release(&search.ash);
    *proof = search.found;
    return status;
}
