/* What a group of cells does when it is alone on the plane. Ash repeats the same few groups, so
 * each is run once and then looked up in a catalogue. */
#ifndef LIFE_ANALYSIS_OBJECTS_OBJECT_CACHE_H
#define LIFE_ANALYSIS_OBJECTS_OBJECT_CACHE_H

#include "analysis/motion.h"
#include "analysis/objects/apgcode.h"
#include "pattern/point_index.h"

struct species;

/* A species in a place. Its times count from the generation in which it was found. */
struct body {
    struct species *species;
    struct point corner;
};

struct species {
    int64_t parity, horizon; /* under which it was run */
    size_t population;
    /* The first `population` are the group as found: in reading order, its corner at the origin.
     * The other phases follow. */
    struct shape cells;
    size_t *phase_ends;
    struct motion motion;
    struct rect reach; /* holds the cells at all times, if it moves along evenly */
    /* These two are NULL until a census asks. */
    struct body *objects;
    char *apgcode;
    size_t object_count;
};

struct phase {
    const struct point *cells; /* in reading order */
    size_t count;
    struct point offset; /* to be added to each */
};

/* For a periodic body. `time` may be negative. */
struct phase body_at(struct body body, int64_t time);

static inline struct rect body_reach(struct body body)
{
    return rect_moved(body.species->reach, body.corner);
}

struct catalogue {
    struct pattern world; /* the rule, on the plane, at the generation under study; no cells */
    struct engine_options options;
    struct engine_watch watch;
    struct apgcode_search search;
    struct listing *listings;
    size_t count, capacity, bytes;
    struct point_index index;
    struct shape seen, mark;
};

/* It must not move afterwards. */
void catalogue_init(struct catalogue *catalogue, const struct rule *rule,
                    const struct engine_options *options);
void catalogue_release(struct catalogue *catalogue);

/* Turns to a pattern at this generation. A catalogue that has grown large is emptied, so bodies
 * found earlier are no longer valid. */
void catalogue_turn_to(struct catalogue *catalogue, int64_t generation);

/* Whether the watch lets the work go on. */
bool catalogue_may_go_on(const struct catalogue *catalogue);

/* Finds a period whose least multiple of TRIAL_STRIDE is within `horizon`, unless the group first
 * swells by more than horizon / 32 and its own size. `group` is not empty, and is used up. The
 * answer never depends on earlier questions. */
MUST_CHECK enum status catalogue_find(struct catalogue *catalogue, struct shape *group,
                                      int64_t horizon, struct body *out, struct error *err);

#endif
