#include "engine/tiles/ship.h"

#include <string.h>

#include "pattern/approach.h"

/* Shrinks the box to the live cells. */
static struct cell_patch trimmed(struct cell_patch patch)
{
    const struct block block = patch_to_block(&patch);
    struct cell_patch tight = {.box = block_bounds(&block, rect_corner(patch.box))};
    for (int64_t y = 0; y < rect_height(tight.box); y++)
        tight.rows[y] = (uint16_t)(patch.rows[tight.box.top - patch.box.top + y] >>
                                   (tight.box.left - patch.box.left));
    return tight;
}

/* The patch is at most MAX_SHIP_SIDE across, so it cannot outgrow a leaf within one period. */
static struct cell_patch evolved(const struct engine_context *ctx, const struct cell_patch *patch,
                                 unsigned generations)
{
    enum { INSET = LEAF_SIDE / 2 + SHIP_PERIOD };
    uint32_t rows[SQUARE_SIDE] = {0};
    for (unsigned y = 0; y < MAX_SHIP_SIDE; y++)
        rows[INSET + y] = (uint32_t)patch->rows[y] << INSET;
    const struct leaf middle = context_step_square(ctx, rows, generations);
    struct cell_patch later = {.box = rect_at(rect_corner(rect_grown(patch->box, SHIP_PERIOD)),
                                              (struct size){LEAF_SIDE, LEAF_SIDE})};
    for (unsigned y = 0; y < LEAF_SIDE; y++)
        later.rows[y] = leaf_row(&middle, y);
    return trimmed(later);
}

static struct rect after_periods(const struct ship *ship, struct rect rect, int64_t periods)
{
    return rect_moved(rect, (struct point){periods * ship->velocity.x, periods * ship->velocity.y});
}

bool ship_recognise(struct ship *ship, const struct engine_context *ctx, struct cell_patch cells)
{
    cells = trimmed(cells);
    if (rect_longer_side(cells.box) > MAX_SHIP_SIDE)
        return false;
    const struct cell_patch later = evolved(ctx, &cells, SHIP_PERIOD);
    if (memcmp(later.rows, cells.rows, sizeof cells.rows) != 0 || rect_equal(later.box, cells.box))
        return false;
    const int64_t generation = ctx->pattern->generation;
    *ship =
        (struct ship){.first_period = generation / SHIP_PERIOD,
                      .velocity = {later.box.left - cells.box.left, later.box.top - cells.box.top}};
    for (unsigned ahead = 0; ahead < SHIP_PERIOD; ahead++) {
        const int64_t phase = (generation + ahead) % SHIP_PERIOD;
        struct cell_patch *patch = &ship->phases[phase];
        *patch = evolved(ctx, &cells, ahead);
        patch->box = after_periods(ship, patch->box,
                                   ship->first_period - (generation + ahead) / SHIP_PERIOD);
        ship->envelope = rect_union(ship->envelope, patch->box);
        for (size_t y = 0; y < PATCH_SIDE; y++)
            ship->populations[phase] += (uint64_t)__builtin_popcount(patch->rows[y]);
    }
    return true;
}

void ship_join(struct ship *group, const struct ship *ship)
{
    const int64_t periods = group->first_period - ship->first_period;
    group->envelope = rect_union(group->envelope, after_periods(ship, ship->envelope, periods));
    for (size_t phase = 0; phase < SHIP_PERIOD; phase++) {
        struct rect *box = &group->phases[phase].box;
        *box = rect_union(*box, after_periods(ship, ship->phases[phase].box, periods));
        group->populations[phase] += ship->populations[phase];
    }
}

struct cell_patch ship_at(const struct ship *ship, int64_t generation)
{
    struct cell_patch patch = ship->phases[generation % SHIP_PERIOD];
    patch.box = after_periods(ship, patch.box, generation / SHIP_PERIOD - ship->first_period);
    return patch;
}

struct rect ship_envelope(const struct ship *ship, int64_t generation)
{
    return after_periods(ship, ship->envelope, generation / SHIP_PERIOD - ship->first_period);
}

bool ships_may_meet(const struct ship *a, const struct ship *b, int64_t generation)
{
    const struct point relative_velocity = {a->velocity.x - b->velocity.x,
                                            a->velocity.y - b->velocity.y};
    const struct approach approach = {ship_envelope(a, generation), ship_envelope(b, generation),
                                      relative_velocity, 1};
    struct interval periods = {0, FOR_EVER};
    return approach_within(&approach, NEAR, &periods);
}

/* How many periods a signal at the speed of light needs to close a gap to a ship that recedes by
 * `speed` cells a period. The envelope moves only once a period, so one period is deducted. */
static int64_t periods_to_close(int64_t gap, int64_t speed)
{
    return (gap - NEAR - SHIP_PERIOD) / max64(SHIP_PERIOD - speed, 1);
}

int64_t ship_safe_periods(const struct ship *ship, struct rect box, int64_t generation)
{
    const struct rect own = ship_envelope(ship, generation);
    const struct point velocity = ship->velocity;
    return max64(max64(periods_to_close(own.left - box.right, velocity.x),
                       periods_to_close(box.left - own.right, -velocity.x)),
                 max64(periods_to_close(own.top - box.bottom, velocity.y),
                       periods_to_close(box.top - own.bottom, -velocity.y)));
}
