#include "engine/ship.h"

#include <stdlib.h>
#include <string.h>

/* Cells with this many between them share no neighbour. */
enum { SAFE_GAP = 2 };

/* Shrinks the box to the live cells. */
static struct patch trimmed(struct patch patch)
{
    struct block block = {0};
    for (size_t y = 0; y < PATCH_SIDE; y++)
        block.rows[y] = patch.rows[y];
    struct patch tight = {.box = block_bounds(&block, rect_corner(patch.box))};
    for (int64_t y = 0; y < rect_height(tight.box); y++)
        tight.rows[y] = (uint16_t)(patch.rows[tight.box.top - patch.box.top + y] >>
                                   (tight.box.left - patch.box.left));
    return tight;
}

/* The patch is small enough to stay within a leaf for a lap. */
static struct patch evolved(const struct run *run, const struct patch *patch, unsigned generations)
{
    enum { INSET = LEAF_SIDE / 2 + LAP };
    struct leaf leaves[4] = {0}, middle;
    for (unsigned y = INSET; y < INSET + MOST_SHIP_SIDE; y++) {
        const uint32_t row = (uint32_t)patch->rows[y - INSET] << INSET;
        struct leaf *west = &leaves[y < LEAF_SIDE ? 0 : 2];
        leaf_add_row(west, y % LEAF_SIDE, (uint16_t)row);
        leaf_add_row(west + 1, y % LEAF_SIDE, (uint16_t)(row >> LEAF_SIDE));
    }
    const struct leaf *const quadrants[] = {&leaves[0], &leaves[1], &leaves[2], &leaves[3]};
    run->kernel->squares->step_leaves(&run->circuits, run_parity(run), generations, quadrants,
                                      &middle);
    struct patch later = {.box = rect_at(rect_corner(rect_grown(patch->box, LAP)),
                                         (struct size){LEAF_SIDE, LEAF_SIDE})};
    for (unsigned y = 0; y < LEAF_SIDE; y++)
        later.rows[y] = leaf_row(&middle, y);
    return trimmed(later);
}

static struct rect after_laps(const struct ship *ship, struct rect rect, int64_t laps)
{
    return rect_moved(rect, (struct point){laps * ship->velocity.x, laps * ship->velocity.y});
}

bool ship_recognise(struct ship *ship, const struct run *run, struct patch seen)
{
    seen = trimmed(seen);
    if (max64(rect_width(seen.box), rect_height(seen.box)) > MOST_SHIP_SIDE)
        return false;
    const struct patch later = evolved(run, &seen, LAP);
    if (memcmp(later.rows, seen.rows, sizeof seen.rows) != 0 || rect_equal(later.box, seen.box))
        return false;
    const int64_t generation = run->pattern->generation;
    *ship =
        (struct ship){.first_lap = generation / LAP,
                      .velocity = {later.box.left - seen.box.left, later.box.top - seen.box.top}};
    for (unsigned ahead = 0; ahead < LAP; ahead++) {
        const int64_t phase = (generation + ahead) % LAP;
        struct patch *patch = &ship->phases[phase];
        *patch = evolved(run, &seen, ahead);
        patch->box = after_laps(ship, patch->box, ship->first_lap - (generation + ahead) / LAP);
        ship->envelope = rect_union(ship->envelope, patch->box);
        for (size_t y = 0; y < PATCH_SIDE; y++)
            ship->populations[phase] += (uint16_t)__builtin_popcount(patch->rows[y]);
    }
    return true;
}

struct patch ship_at(const struct ship *ship, int64_t generation)
{
    struct patch patch = ship->phases[generation % LAP];
    patch.box = after_laps(ship, patch.box, generation / LAP - ship->first_lap);
    return patch;
}

struct rect ship_envelope(const struct ship *ship, int64_t generation)
{
    return after_laps(ship, ship->envelope, generation / LAP - ship->first_lap);
}

/* Laps from now, both included. */
struct laps {
    int64_t first, last;
};

/* Keeps those for which low < laps * speed < high. */
static struct laps narrowed(struct laps laps, int64_t speed, int64_t low, int64_t high)
{
    if (speed == 0)
        return low < 0 && 0 < high ? laps : (struct laps){1, 0};
    return (struct laps){max64(laps.first, floor_div(speed > 0 ? low : -high, llabs(speed)) + 1),
                         min64(laps.last, floor_div((speed > 0 ? high : -low) - 1, llabs(speed)))};
}

bool ships_may_meet(const struct ship *a, const struct ship *b, int64_t generation)
{
    const struct rect mover = ship_envelope(a, generation);
    const struct rect zone = rect_grown(ship_envelope(b, generation), SAFE_GAP);
    struct laps laps = {0, INT64_MAX};
    laps = narrowed(laps, a->velocity.x - b->velocity.x, zone.left - mover.right,
                    zone.right - mover.left);
    laps = narrowed(laps, a->velocity.y - b->velocity.y, zone.top - mover.bottom,
                    zone.bottom - mover.top);
    return laps.first <= laps.last;
}

/* Light gains on a ship that flees at `speed`. It may be a lap into that before the ship moves. */
static int64_t laps_to_close(int64_t gap, int64_t speed)
{
    return (gap - SAFE_GAP - LAP) / max64(LAP - speed, 1);
}

int64_t ship_head_start(const struct ship *ship, struct rect box, int64_t generation)
{
    const struct rect own = ship_envelope(ship, generation);
    const struct point velocity = ship->velocity;
    return max64(max64(laps_to_close(own.left - box.right, velocity.x),
                       laps_to_close(box.left - own.right, -velocity.x)),
                 max64(laps_to_close(own.top - box.bottom, velocity.y),
                       laps_to_close(box.top - own.bottom, -velocity.y)));
}
