/* Finds objects in a cluster that is not periodic as a whole, such as gliders about to collide. */
#ifndef LIFE_ANALYSIS_OBJECTS_EXTRACT_H
#define LIFE_ANALYSIS_OBJECTS_EXTRACT_H

#include "analysis/objects/orbit.h"

struct extraction {
    struct object_cache *cache; /* extraction invalidates instances that it returned earlier */
    struct orbit *orbit;        /* if not NULL, only objects that persist in this cycle count */
    bool ships_only;
    bool thorough; /* also look for objects whose cells do not all touch */
    /* Called for each object found. The instance is valid only during the call. */
    enum status (*found)(void *context, struct instance instance, struct error *err);
    void *context;
    struct cell_list rest; /* receives the cells that belong to no object */
};

/* Searches each cluster of `list`. */
MUST_CHECK enum status extract_objects(struct extraction *extraction, const struct cell_list *list,
                                       struct error *err);

#endif
