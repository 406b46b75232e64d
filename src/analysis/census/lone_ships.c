#include "analysis/census/lone_ships.h"

#include "analysis/objects/ash.h"
#include "base/array.h"

enum {
    /* Most shapes are sparks that never recur, and running one is costly. So a shape is run only
     * when it has been seen this often. */
    SIGHTINGS_BEFORE_RUN = 8,
    MAX_SHAPES = 1 << 14,
    LONG_PROOF = 3 * ARENA_GENERATIONS,
    LONG_OUT = 3 * LONG_PROOF,
};

struct seen_shape {
    uint64_t shape; /* the key */
    uint32_t sightings;
    bool is_no_ship;
};

void lone_ships_release(struct lone_ships *ships)
{
    budget_free(ships->shapes);
    hash_index_release(&ships->index);
}

static uint64_t shape_hash(const void *key)
{
    return *(const uint64_t *)key * GOLDEN_RATIO_64;
}

static bool shapes_equal(const void *key, const void *item)
{
    return *(const uint64_t *)key == *(const uint64_t *)item;
}

static struct keyed_array shapes_of(const struct lone_ships *ships)
{
    return (struct keyed_array){ships->shapes, sizeof *ships->shapes, ships->shape_count,
                                shape_hash, shapes_equal};
}

static enum status find_shape(struct lone_ships *ships, uint64_t shape, struct seen_shape **seen,
                              struct error *err)
{
    size_t position = hash_index_find(&ships->index, shapes_of(ships), &shape);
    if (position == NOT_FOUND) {
        struct budget *budget = ships->cache->options.budget;
        if (ships->shape_count == MAX_SHAPES) {
            ships->shape_count = 0;
            hash_index_release(&ships->index);
        }
        position = ships->shape_count;
        TRY(ARRAY_RESERVE(budget, ships->shapes, ships->shape_capacity, position + 1, err));
        ships->shapes[position] = (struct seen_shape){.shape = shape};
        TRY(hash_index_add(&ships->index, shapes_of(ships), budget, err));
        ships->shape_count++;
    }
    *seen = &ships->shapes[position];
    return STATUS_OK;
}

/* A box that holds the ship from `generation` to `duration` generations later. */
static struct rect swept_box(const struct lone_ship *ship, int64_t generation, int64_t duration)
{
    const struct motion motion = ship->instance.type->motion;
    const struct point move = motion.displacement;
    const int64_t first = generation - ship->found, last = first + duration;
    const struct rect box = instance_envelope(ship->instance);
    return (struct rect){
        box.left + floor_div(move.x * (move.x < 0 ? last : first), motion.period),
        box.top + floor_div(move.y * (move.y < 0 ? last : first), motion.period),
        box.right - floor_div(-move.x * (move.x < 0 ? first : last), motion.period),
        box.bottom - floor_div(-move.y * (move.y < 0 ? first : last), motion.period)};
}

/* Whether the ship will ever be near a box that has this motion. */
static bool may_meet(const struct lone_ship *ship, int64_t generation, struct rect box,
                     struct motion motion)
{
    const struct motion relative = motion_relative(ship->instance.type->motion, motion);
    const struct approach approach = {swept_box(ship, generation, 0), box, relative.displacement,
                                      relative.period};
    return approach_within(&approach, NEAR, &(struct interval){0, FOR_EVER});
}

static bool may_meet_another(const struct lone_ships *ships, const struct lone_ship *ship)
{
    const int64_t now = ships->arena->generation;
    for (const struct lone_ship *other = ships->items; other < ships->items + ships->count; other++)
        if (may_meet(ship, now, swept_box(other, now, 0), other->instance.type->motion))
            return true;
    return false;
}

/* Extends `safe_until` by at least `duration`, if that can be proved. */
static bool prove_safe_for(const struct arena *arena, struct lone_ship *ship, int64_t duration)
{
    const struct rect reach =
        rect_grown(swept_box(ship, arena->generation, duration), NEAR + duration);
    const struct rect used = arena_used_box(arena);
    const int64_t gap = max64(max64(reach.left - used.right, used.left - reach.right),
                              max64(reach.top - used.bottom, used.top - reach.bottom));
    if (gap < 0 && !arena_is_empty(arena, reach))
        return false;
    /* The gap closes by at most one cell a generation from each side. */
    ship->safe_until = arena->generation + duration + max64(gap, 0) / 2;
    return true;
}

/* A ship that has been out for long is probably far from everything, so it is worth trying for
 * several advances at once. */
static bool prove_safe(const struct arena *arena, struct lone_ship *ship)
{
    return (arena->generation - ship->found >= LONG_OUT &&
            prove_safe_for(arena, ship, LONG_PROOF)) ||
           prove_safe_for(arena, ship, ARENA_GENERATIONS);
}

struct object_phase lone_ship_cells(const struct arena *arena, const struct lone_ship *ship)
{
    return instance_at(ship->instance, arena->generation - ship->found);
}

static void toggle(struct arena *arena, const struct lone_ship *ship)
{
    const struct object_phase phase = lone_ship_cells(arena, ship);
    arena_toggle(arena, phase.cells, phase.count, phase.offset);
}

enum status lone_ships_take(struct lone_ships *ships, const struct tile_summary *tile,
                            struct error *err)
{
    struct seen_shape *seen;
    TRY(find_shape(ships, tile->shape, &seen, err));
    if (seen->is_no_ship || ++seen->sightings < SIGHTINGS_BEFORE_RUN ||
        ships->count == MAX_LONE_SHIPS)
        return STATUS_OK;
    struct point cells[SMALL_SHAPE_SIDE * SMALL_SHAPE_SIDE];
    struct cell_list list = {ships->cache->options.budget, cells, 0, COUNT_OF(cells)};
    for (uint64_t rest = tile->shape; rest; rest &= rest - 1)
        cells[list.count++] =
            (struct point){tile->corner.x + __builtin_ctzll(rest) % SMALL_SHAPE_SIDE,
                           tile->corner.y + __builtin_ctzll(rest) / SMALL_SHAPE_SIDE};
    struct lone_ship ship = {.found = ships->arena->generation};
    TRY(object_cache_find(ships->cache, &list, QUICK_LIMITS.max_period, &ship.instance, err));
    seen->is_no_ship = !motion_moves(ship.instance.type->motion);
    if (!seen->is_no_ship && !may_meet_another(ships, &ship)) {
        toggle(ships->arena, &ship);
        ships->items[ships->count++] = ship;
    }
    return STATUS_OK;
}

/* A ship that is put back cannot endanger one that was just proved safe: left alone they never
 * meet, and whatever disturbs it comes from cells that the proof has allowed for. */
void lone_ships_put_back(struct lone_ships *ships)
{
    struct arena *arena = ships->arena;
    for (size_t i = ships->count; i-- > 0;) {
        struct lone_ship *ship = &ships->items[i];
        if (ship->safe_until < arena->generation + ARENA_GENERATIONS && !prove_safe(arena, ship)) {
            toggle(arena, ship);
            *ship = ships->items[--ships->count];
        }
    }
}

bool lone_ships_have_left(const struct lone_ships *ships)
{
    const struct rect used = arena_used_box(ships->arena);
    for (size_t i = ships->count; i-- > 0;)
        if (may_meet(&ships->items[i], ships->arena->generation, used, (struct motion){0}))
            return false;
    return true;
}
