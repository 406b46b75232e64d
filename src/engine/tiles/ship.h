/* Small spaceships, such as gliders, whose cells can be computed for any generation. */
#ifndef LIFE_ENGINE_TILES_SHIP_H
#define LIFE_ENGINE_TILES_SHIP_H

#include "engine/context.h"
#include "engine/tiles/patch.h"

/* Only ships whose period divides SHIP_PERIOD are recognised. Time is counted in periods of that
 * length, and period n begins at generation n * SHIP_PERIOD. */
enum { SHIP_PERIOD = 4, MAX_SHIP_SIDE = 8 };

struct ship {
    int64_t first_period;  /* the period in which it was recognised, where `phases` lie */
    struct point velocity; /* in cells per period */
    struct rect envelope;  /* the box around all phases in `first_period` */
    struct cell_patch phases[SHIP_PERIOD];
    uint64_t populations[SHIP_PERIOD];
};

/* Whether these cells, evolved in isolation from the pattern's generation, reappear in another
 * place one period later. If so, fills in *ship. This works under any rule. */
bool ship_recognise(struct ship *ship, const struct engine_context *ctx, struct cell_patch seen);

/* Makes `group` stand for `ship` as well, which has the same velocity. Its boxes, envelope and
 * populations then cover both, but its cells do not. */
void ship_join(struct ship *group, const struct ship *ship);

struct cell_patch ship_at(const struct ship *ship, int64_t generation);

/* The ship's envelope in the period that contains `generation`. */
struct rect ship_envelope(const struct ship *ship, int64_t generation);

/* Whether the envelopes of two ships will ever be near enough to share a neighbouring cell. */
bool ships_may_meet(const struct ship *a, const struct ship *b, int64_t generation);

/* The number of whole periods for which nothing that is now within `box` can touch the ship, even
 * at the speed of light. The box must not be empty. */
int64_t ship_safe_periods(const struct ship *ship, struct rect box, int64_t generation);

#endif
