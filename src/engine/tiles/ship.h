/* Small spaceships, such as gliders, that are known wherever they will be. */
#ifndef LIFE_ENGINE_TILES_SHIP_H
#define LIFE_ENGINE_TILES_SHIP_H

#include "engine/context.h"
#include "engine/tiles/patch.h"

/* A lap is this many generations, from one that is a multiple of it. */
enum { SHIP_PERIOD = 4, MAX_SHIP_SIDE = 8 };

struct ship {
    int64_t first_period;
    struct point velocity; /* a lap */
    struct rect envelope;  /* of all phases in the first lap */
    struct cell_patch phases[SHIP_PERIOD];
    uint16_t populations[SHIP_PERIOD];
};

/* Whether these cells, left alone from the run's generation on, are in another place a lap later.
 * Any rule will do. */
bool ship_recognise(struct ship *ship, const struct engine_context *ctx, struct cell_patch seen);

struct cell_patch ship_at(const struct ship *ship, int64_t generation);

/* The envelope for the lap that holds `generation`. */
struct rect ship_envelope(const struct ship *ship, int64_t generation);

/* Whether their envelopes will ever be near enough to share a neighbouring cell. */
bool ships_may_meet(const struct ship *a, const struct ship *b, int64_t generation);

/* For how many whole laps nothing that is now within `box` can touch the ship, even at the speed of
 * light. The box is not empty. */
int64_t ship_safe_periods(const struct ship *ship, struct rect box, int64_t generation);

#endif
