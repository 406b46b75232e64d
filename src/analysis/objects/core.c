/* The remains of a pattern are all of it but its ships. A ship has escaped if it is ahead of the
 * remains in its direction of travel, and will meet no other object. Finding out what a cluster is
 * may mean running it, so that is done only for those that could widen the box. */
#include "analysis/objects/core.h"

enum { MAX_POPULATION = 1 << 22, MAX_SHIP_POPULATION = 1000 };

void core_finder_init(struct core_finder *finder, const struct rule *rule, struct budget *budget)
{
    finder->has_seen_remains = false;
    ash_init(&finder->ash, rule, &(struct engine_options){.budget = budget});
}

void core_finder_release(struct core_finder *finder)
{
    ash_release(&finder->ash);
}

static void add_remains(struct core_finder *finder, struct rect *box, struct rect remains)
{
    finder->has_seen_remains = true;
    *box = rect_union(*box, remains);
}

/* Adds to the box the clusters that are surely remains, and leaves the others as instances. One
 * that is not periodic may yet be part of a ship. So may a still life, which matters only until
 * there are other remains. */
static enum status sort_clusters(struct core_finder *finder, struct rect *box, struct error *err)
{
    struct ash *ash = &finder->ash;
    for (ash->count = 0;;) {
        TRY(clusters_take(&ash->clusters, &ash->scratch, err));
        if (ash->scratch.count == 0)
            return STATUS_OK;
        const struct rect bounds = points_bounds(ash->scratch.points, ash->scratch.count);
        if (finder->has_seen_remains && rect_contains(*box, bounds))
            continue;
        if (ash->scratch.count > MAX_SHIP_POPULATION) {
            add_remains(finder, box, bounds);
            continue;
        }
        TRY(ash_add_cluster(ash, err));
        const struct instance added = ash->instances[ash->count - 1];
        if (finder->has_seen_remains && instance_is_periodic(added) &&
            !motion_moves(added.type->motion)) {
            add_remains(finder, box, bounds);
            ash->count--;
        }
    }
}

/* The box of the phase in which the instance was found. */
static struct rect instance_bounds(struct instance instance)
{
    return rect_moved(points_bounds(instance.type->cells.points, instance.type->population),
                      instance.corner);
}

static bool is_leaving(struct instance ship, struct rect remains)
{
    const struct rect box = instance_bounds(ship);
    const struct point heading = ship.type->motion.displacement;
    return rect_is_empty(remains) || (heading.x < 0 && box.left < remains.left) ||
           (heading.x > 0 && box.right > remains.right) ||
           (heading.y < 0 && box.top < remains.top) ||
           (heading.y > 0 && box.bottom > remains.bottom);
}

enum status core_extend(struct core_finder *finder, const struct pattern *pattern, struct rect *box,
                        struct error *err)
{
    struct ash *ash = &finder->ash;
    struct rect all;
    uint128 population;
    TRY(cells_bounds(pattern->cells, &all, err));
    if (rect_contains(*box, all))
        return STATUS_OK;
    TRY(cells_population(pattern->cells, &population, err));
    if (population > MAX_POPULATION || !rule_has_objects(pattern->rule) ||
        !rect_equal(grid_rect(&pattern->grid), WHOLE_PLANE)) {
        add_remains(finder, box, all);
        return STATUS_OK;
    }
    object_cache_set_generation(&ash->cache, pattern->generation);
    TRY(clusters_load(&ash->clusters, pattern->cells, NEAR, ash->scratch.budget, err));
    TRY(sort_clusters(finder, box, err));
    TRY(ash_group(ash, QUICK_LIMITS, err));
    for (size_t i = 0; i < ash->count; i++)
        if (!motion_moves(ash->instances[i].type->motion))
            add_remains(finder, box, instance_bounds(ash->instances[i]));
    const struct rect remains = *box;
    for (size_t i = 0; i < ash->count; i++)
        if (!finder->has_seen_remains || !is_leaving(ash->instances[i], remains))
            *box = rect_union(*box, instance_bounds(ash->instances[i]));
    for (size_t i = 0; i < ash->unsettled_count; i++)
        *box = rect_union(*box, instance_bounds(ash->instances[ash->unsettled[i]]));
    return STATUS_OK;
}
