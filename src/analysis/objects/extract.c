/* A cluster is split into components, whose cells touch, and sets of these are run alone. There are
 * too many sets to try all. Those tried are the small ones, of a few neighbours, and what a small
 * one leaves. Larger sets come first, or a pulsar would be taken for twelve blinkers. */
#include "analysis/objects/extract.h"

#include "analysis/objects/ash.h"

enum {
    SET_BITS = 64,
    SMALL_SET = 3, /* components; a heavyweight spaceship has as many */
};

/* Up to SET_BITS components of one cluster. A set of them has a bit for each. */
struct components {
    struct extraction *extraction;
    struct shape cells, group;
    size_t count, starts[SET_BITS + 1];
    uint64_t neighbours[SET_BITS];
    uint64_t left; /* those in no object so far */
};

static enum status append_set(struct shape *shape, const struct components *all, uint64_t set,
                              struct error *err)
{
    for (; set; set &= set - 1) {
        const size_t *start = &all->starts[__builtin_ctzll(set)];
        TRY(shape_append(shape, all->cells.cells + start[0], start[1] - start[0],
                         (struct point){0, 0}, err));
    }
    return STATUS_OK;
}

static enum status try_set(struct components *all, uint64_t set, struct error *err)
{
    const struct extraction *extraction = all->extraction;
    struct catalogue *catalogue = extraction->catalogue;
    all->group.count = 0;
    TRY(append_set(&all->group, all, set, err));
    if (all->group.count == 0)
        return STATUS_OK;
    catalogue_turn_to(catalogue, catalogue->world.generation); /* keeps it from growing large */
    struct body body;
    TRY(catalogue_find(catalogue, &all->group, QUICK_EFFORT.horizon, &body, err));
    const struct motion motion = body.species->motion;
    if (motion.period == 0 || (extraction->ships_only && !motion_moves(motion)))
        return STATUS_OK;
    bool kept = true;
    if (extraction->orbit)
        TRY(orbit_keeps(extraction->orbit, body, &kept, err));
    if (!kept)
        return STATUS_OK;
    all->left &= ~set;
    return extraction->found(extraction->context, body, err);
}

/* Tries each set of `size` neighbouring components, or else all that is left without it. */
static enum status try_sets(struct components *all, int size, bool complement, struct error *err)
{
    /* A depth-first search. `choices` may be added to the set next; `passed` have had their turn.
     */
    struct {
        uint64_t set, choices, passed;
    } path[SMALL_SET] = {{.choices = all->left}};
    for (int depth = 0; depth >= 0;) {
        const uint64_t choices = path[depth].choices & all->left & ~path[depth].passed;
        if (!choices || (path[depth].set & ~all->left)) {
            depth--;
            continue;
        }
        const int next = __builtin_ctzll(choices);
        const uint64_t set = path[depth].set | UINT64_C(1) << next;
        path[depth].passed |= set;
        if (depth + 1 == size) {
            TRY(try_set(all, complement ? all->left & ~set : set, err));
            continue;
        }
        path[depth + 1].set = set;
        path[depth + 1].choices = all->neighbours[next] | (depth > 0 ? choices : 0);
        path[depth + 1].passed = path[depth].passed;
        depth++;
    }
    return STATUS_OK;
}

static void find_neighbours(struct components *all)
{
    struct rect boxes[SET_BITS];
    for (size_t i = 0; i < all->count; i++) {
        boxes[i] =
            points_bounds(all->cells.cells + all->starts[i], all->starts[i + 1] - all->starts[i]);
        all->neighbours[i] = 0;
        for (size_t j = 0; j < i; j++) {
            if (!rect_is_empty(rect_intersection(rect_grown(boxes[i], NEAR), boxes[j]))) {
                all->neighbours[i] |= UINT64_C(1) << j;
                all->neighbours[j] |= UINT64_C(1) << i;
            }
        }
    }
}

/* Leaves no components. */
static enum status search_components(struct components *all, bool thorough, struct error *err)
{
    all->left = low_bits((int64_t)all->count);
    if (thorough) {
        find_neighbours(all);
        for (int size = 1; size <= SMALL_SET; size++)
            if (__builtin_popcountll(all->left) > size + SMALL_SET)
                TRY(try_sets(all, size, true, err));
    }
    for (int size = thorough ? SMALL_SET : 1; size > 0; size--)
        TRY(try_sets(all, size, false, err));
    all->count = all->cells.count = 0;
    return append_set(&all->extraction->rest, all, all->left, err);
}

static enum status load(struct clusters *clusters, const struct shape *shape, int64_t distance,
                        struct error *err)
{
    struct cells *cells;
    TRY(shape_store(&cells, shape, err));
    const enum status status = clusters_load(clusters, cells, distance, shape->budget, err);
    cells_free(cells);
    return status;
}

/* In a cluster of SET_BITS components or more, each is only tried alone. */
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
        TRY(shape_append(&all->cells, all->group.cells, all->group.count, (struct point){0, 0},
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
        TRY(load(touching, &all->group, 1, err));
        TRY(search_cluster(all, touching, err));
    }
}

enum status extract_objects(struct extraction *extraction, const struct shape *shape,
                            struct error *err)
{
    struct components all = {
        .extraction = extraction, .cells.budget = shape->budget, .group.budget = shape->budget};
    struct clusters near = {0};
    struct clusters touching = {0};
    enum status status = load(&near, shape, NEAR, err);
    if (status == STATUS_OK)
        status = search_clusters(&all, &near, &touching, err);
    clusters_release(&near);
    clusters_release(&touching);
    shape_release(&all.cells);
    shape_release(&all.group);
    return status;
}
