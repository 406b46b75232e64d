/* Finds out what a group of cells does when it is alone on the plane. Ash consists of the same few
 * groups over and over, so each is run once and the result is cached.
 *
 * The result is an object type: the cells in one phase and orientation, with their period and other
 * phases if they are periodic. An instance is an object type at a position. */
#ifndef LIFE_ANALYSIS_OBJECTS_OBJECT_CACHE_H
#define LIFE_ANALYSIS_OBJECTS_OBJECT_CACHE_H

#include "analysis/motion.h"
#include "analysis/objects/apgcode.h"
#include "base/hash_index.h"

struct object_type;

/* Times that are given with an instance count from the generation in which it was found. */
struct instance {
    struct object_type *type;
    struct point corner;
};

struct object_type {
    /* Part of the cache key: the generation's parity (0 unless the rule has B0), and the longest
     * period that was searched for. */
    int64_t parity, max_period;
    size_t population;
    /* All phases, one after the other, each in reading order. The first `population` cells are the
     * group as it was found, with the top left of its bounding box at the origin. */
    struct cell_list cells;
    size_t *phase_ends; /* for each phase, the index in `cells` just past it */
    struct motion motion;
    /* A box that holds every phase, if it moves at the constant velocity of `motion`. */
    struct rect envelope;
    /* NULL until object_type_separate fills them in. */
    struct instance *objects;
    size_t object_count;
    char *apgcode;
    size_t retained; /* how many owners it has besides the first */
};

/* Keeps a type valid after its cache is emptied, until it is released; but not its `objects`. */
static inline void object_type_retain(struct object_type *type)
{
    type->retained++;
}

void object_type_release(struct object_type *type);

struct object_phase {
    const struct point *cells; /* in reading order */
    size_t count;
    struct point offset; /* to be added to each */
};

/* The cells of a periodic instance at `time`, which may be negative. */
struct object_phase instance_at(struct instance instance, int64_t time);

static inline struct rect instance_envelope(struct instance instance)
{
    return rect_moved(instance.type->envelope, instance.corner);
}

static inline bool instance_is_periodic(struct instance instance)
{
    return instance.type->motion.period != 0;
}

/* Appends the instance's cells, in the phase in which it was found. */
MUST_CHECK static inline enum status
instance_append_cells(struct cell_list *list, struct instance instance, struct error *err)
{
    return cell_list_append(list, instance.type->cells.points, instance.type->population,
                            instance.corner, err);
}

struct object_cache {
    const struct rule *rule;
    int64_t generation;            /* of the pattern that is being analysed */
    struct engine_options options; /* for running groups */
    struct engine_watch watch;     /* the caller's */
    struct apgcode_search search;
    struct cache_entry *entries;
    size_t count, capacity, bytes;
    struct hash_index index;
    struct cell_list current, earlier; /* two generations of the group being run */
};

/* Do not move the cache after this call. */
void object_cache_init(struct object_cache *cache, const struct rule *rule,
                       const struct engine_options *options);
void object_cache_release(struct object_cache *cache);

/* Call this before looking up the groups of another pattern. It empties a cache that has grown
 * large, so instances found earlier are no longer valid. */
void object_cache_set_generation(struct object_cache *cache, int64_t generation);

/* Polls the caller's watch callback. False means that the work is cancelled. */
bool object_cache_keep_going(const struct object_cache *cache);

/* Looks up `group`, and runs it if it is new. Its period is found if the least common multiple of
 * that and LOOKAHEAD_STRIDE is at most `max_period`, unless the group first expands by more than
 * its own size plus about max_period / 32 cells. The result never depends on what the cache holds.
 * `group` must not be empty, and is overwritten. */
MUST_CHECK enum status object_cache_find(struct object_cache *cache, struct cell_list *group,
                                         int64_t max_period, struct instance *out,
                                         struct error *err);

#endif
