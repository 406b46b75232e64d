#include "engine/tiles/ship.h"

#include <string.h>

#include "pattern/approach.h"

/* Shrinks the box to the live cells. */
static struct patch trimmed(struct patch patch)
{
    const struct block block = patch_to_block(&patch);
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
    uint32_t rows[SQUARE_SIDE] = {0};
    for (unsigned y = 0; y < MOST_SHIP_SIDE; y++)
        rows[INSET + y] = (uint32_t)patch->rows[y] << INSET;
    const struct leaf middle = run_foresee(run, rows, generations);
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

bool ships_may_meet(const struct ship *a, const struct ship *b, int64_t generation)
{
    const struct point way = {a->velocity.x - b->velocity.x, a->velocity.y - b->velocity.y};
    const struct approach approach = {ship_envelope(a, generation), ship_envelope(b, generation),
                                      way, 1};
    struct interval laps = {0, FOR_EVER};
    return approach_within(&approach, NEAR, &laps);
}

/* Light gains on a ship that flees at `speed`. It may be a lap into that before the ship moves. */
static int64_t laps_to_close(int64_t gap, int64_t speed)
{
    return (gap - NEAR - LAP) / max64(LAP - speed, 1);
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
