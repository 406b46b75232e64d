/* Divides a pattern on the plane into instances (see object_cache.h), as many of them periodic as
 * possible, and decides whether it has settled. One that has is called ash. */
#ifndef LIFE_ANALYSIS_OBJECTS_ASH_H
#define LIFE_ANALYSIS_OBJECTS_ASH_H

#include "analysis/objects/cluster.h"
#include "analysis/objects/encounter.h"
#include "analysis/objects/union_find.h"

/* How far to search for objects that consist of several clusters, or have long periods. */
struct ash_limits {
    int64_t radius;     /* the widest gap between the clusters of one object, in cells */
    int64_t max_period; /* a power of two */
};

/* The quick limits are enough for the common objects. */
#define QUICK_LIMITS ((struct ash_limits){4, 64})
#define THOROUGH_LIMITS ((struct ash_limits){1024, 4096})

struct ash {
    struct object_cache cache;
    struct instance *instances;
    size_t count, capacity;
    bool settled; /* all instances are periodic, and no two will ever be near each other */
    struct rect unsettled_box; /* covers the instances for which that is not so */
    struct box_tree tree;      /* over the instances */
    size_t *unsettled;         /* the indices of the instances that make up `unsettled_box` */
    size_t unsettled_count, unsettled_capacity;
    struct clusters clusters;
    struct union_find groups; /* of instances that may be one object */
    struct cell_list scratch;
};

/* One `struct ash` can classify any number of patterns under the same rule, and reuses its cache.
 * Do not move it after this call. */
void ash_init(struct ash *ash, const struct rule *rule, const struct engine_options *options);
void ash_release(struct ash *ash);

/* Replaces the instances with those of `cells`, and sets `settled` and `unsettled_box`. */
MUST_CHECK enum status ash_classify(struct ash *ash, struct cells *cells, int64_t generation,
                                    struct ash_limits limits, struct error *err);

/* The instances that are not periodic, taken together. */
struct active_part {
    size_t population;
    struct rect box;
};

struct active_part ash_active_part(const struct ash *ash);

/* The longest period of any instance, or 0. */
int64_t ash_longest_period(const struct ash *ash);

/* The two parts of ash_classify, for a caller that finds the clusters itself. The first adds an
 * instance for the cells in `scratch`. The second groups the instances and sets `settled`. */
MUST_CHECK enum status ash_add_cluster(struct ash *ash, struct error *err);
MUST_CHECK enum status ash_group(struct ash *ash, struct ash_limits limits, struct error *err);

/* If the ash is `settled`, it can be extrapolated backwards, each instance as if it were alone.
 * Returns the last generation in `during` at which two instances may then have been near each
 * other, or `during.first - 1` if there is none. */
int64_t ash_last_encounter(const struct ash *ash, struct interval during);

/* The cells of the ash, which must be `settled`, extrapolated to any generation. On failure *out is
 * NULL. */
MUST_CHECK enum status ash_at(struct cells **out, struct ash *ash, int64_t generation,
                              struct error *err);

#endif
