/* A cluster is split into components, whose cells touch at a side or corner. Sets of components are
 * run alone to see whether they are periodic. There are too many sets to try them all, so only two
 * kinds are tried: small sets of neighbouring components, and the complements of such sets. Larger
 * sets come first, or a pulsar would be taken for twelve blinkers. */
#include "analysis/objects/extract.h"

#include "analysis/objects/ash.h"

enum {
    SET_BITS = 64,
    MAX_SET_SIZE = 3, /* components; a heavyweight spaceship has this many */
};

/* Up to SET_BITS components of one cluster. A set of components is a bit mask. */
struct components {
    struct extraction *extraction;
    struct cell_list cells, group;
    size_t count, starts[SET_BITS + 1]; /* where each component begins in `cells` */
    uint64_t neighbours[SET_BITS];
    uint64_t remaining; /* the components that are in no object yet */
};

static enum status append_set(struct cell_list *list, const struct components *all, uint64_t set,
                              struct error *err)
{
    for (; set; set &= set - 1) {
        const size_t *start = &all->starts[__builtin_ctzll(set)];
        TRY(cell_list_append(list, all->cells.points + start[0], start[1] - start[0],
                             (struct point){0, 0}, err));
    }
    return STATUS_OK;
}

static enum status try_set(struct components *all, uint64_t set, struct error *err)
{
    const struct extraction *extraction = all->extraction;
    struct object_cache *cache = extraction->cache;
    all->group.count = 0;
    TRY(append_set(&all->group, all, set, err));
    if (all->group.count == 0)
        return STATUS_OK;
    object_cache_set_generation(cache, cache->generation); /* empties a full cache */
    struct instance instance;
    TRY(object_cache_find(cache, &all->group, QUICK_LIMITS.max_period, &instance, err));
    const struct motion motion = instance.type->motion;
    if (motion.period == 0 || (extraction->ships_only && !motion_moves(motion)))
        return STATUS_OK;
    bool persists = true;
    if (extraction->orbit)
        TRY(orbit_check_persists(extraction->orbit, instance, &persists, err));
    if (!persists)
        return STATUS_OK;
    all->remaining &= ~set;
    return extraction->found(extraction->context, instance, err);
}

/* Tries each set of `size` neighbouring components or, with `complement`, all the remaining
 * components outside that set. */
static enum status try_sets(struct components *all, int size, bool complement, struct error *err)
{
    /* A depth-first search. `choices` are the components that may be added to the set next, and
     * `tried` those that have been tried already. */
    struct {
        uint64_t set, choices, tried;
    } path[MAX_SET_SIZE] = {{.choices = all->remaining}};
    for (int depth = 0; depth >= 0;) {
        const uint64_t choices = path[depth].choices & all->remaining & ~path[depth].tried;
        if (!choices || (path[depth].set & ~all->remaining)) {
            depth--;
            continue;
        }
        const int next = __builtin_ctzll(choices);
        const uint64_t set = path[depth].set | UINT64_C(1) << next;
        path[depth].tried |= set;
        if (depth + 1 == size) {
            TRY(try_set(all, complement ? all->remaining & ~set : set, err));
            continue;
        }
        path[depth + 1].set = set;
        path[depth + 1].choices = all->neighbours[next] | (depth > 0 ? choices : 0);
        path[depth + 1].tried = path[depth].tried;
        depth++;
    }
    return STATUS_OK;
}

static void find_neighbours(struct components *all)
{
    struct rect boxes[SET_BITS];
    for (size_t i = 0; i < all->count; i++) {
        boxes[i] =
            points_bounds(all->cells.points + all->starts[i], all->starts[i + 1] - all->starts[i]);
        all->neighbours[i] = 0;
        for (size_t j = 0; j < i; j++) {
            if (rect_overlaps(rect_grown(boxes[i], NEAR), boxes[j])) {
                all->neighbours[i] |= UINT64_C(1) << j;
                all->neighbours[j] |= UINT64_C(1) << i;
            }
        }
    }
}

/* Reports the objects among the components, adds the other cells to `rest`, and empties `all`. */
static enum status search_components(struct components *all, bool thorough, struct error *err)
{
    all->remaining = low_bits((int64_t)all->count);
    if (thorough) {
        find_neighbours(all);
        for (int size = 1; size <= MAX_SET_SIZE; size++)
            if (__builtin_popcountll(all->remaining) > size + MAX_SET_SIZE)
                TRY(try_sets(all, size, true, err));
    }
    for (int size = thorough ? MAX_SET_SIZE : 1; size > 0; size--)
        TRY(try_sets(all, size, false, err));
    all->count = all->cells.count = 0;
    return append_set(&all->extraction->rest, all, all->remaining, err);
}

static enum status load_clusters(struct clusters *clusters, const struct cell_list *list,
                                 int64_t distance, struct error *err)
{
    struct cells *cells;
    TRY(cell_list_to_cells(&cells, list, err));
    const enum status status = clusters_load(clusters, cells, distance, list->budget, err);
    cells_free(cells);
    return status;
}

/* In a cluster of SET_BITS components or more, each component is only tried alone. */
static enum status search_cluster(struct components *all, struct clusters *touching,
                                  struct error *err)
{
    bool thorough = all->extraction->thorough;
    for (;;) {
        if (all->count == SET_BITS) {
            thorough = false;
            TRY(search_components(all, thorough, err));
        }
        TRY(clusters_take(touching, &all->group, err));
        if (all->group.count == 0)
            return search_components(all, thorough, err);
        TRY(cell_list_append(&all->cells, all->group.points, all->group.count, (struct point){0, 0},
                             err));
        all->starts[++all->count] = all->cells.count;
    }
}

static enum status search_clusters(struct components *all, struct clusters *near,
                                   struct clusters *touching, struct error *err)
{
    for (;;) {
        TRY(clusters_take(near, &all->group, err));
        if (all->group.count == 0)
            return STATUS_OK;
        TRY(load_clusters(touching, &all->group, 1, err));
        TRY(search_cluster(all, touching, err));
    }
}

enum status extract_objects(struct extraction *extraction, const struct cell_list *list,
                            struct error *err)
{
    struct components all = {
        .extraction = extraction, .cells.budget = list->budget, .group.budget = list->budget};
    struct clusters near = {0};
    struct clusters touching = {0};
    enum status status = load_clusters(&near, list, NEAR, err);
    if (status == STATUS_OK)
        status = search_clusters(&all, &near, &touching, err);
    clusters_release(&near);
    clusters_release(&touching);
    cell_list_release(&all.cells);
    cell_list_release(&all.group);
    return status;
}
