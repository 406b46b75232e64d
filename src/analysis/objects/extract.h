/* Finds objects in a cluster that is not periodic as a whole, such as gliders about to collide. */
#ifndef LIFE_ANALYSIS_OBJECTS_EXTRACT_H
#define LIFE_ANALYSIS_OBJECTS_EXTRACT_H

#include "analysis/objects/orbit.h"

struct extraction {
    struct catalogue *catalogue; /* the bodies that it gave earlier do not stay valid */
    struct orbit *orbit;         /* NULL, or one that must keep the objects */
    bool ships_only;
    bool thorough; /* look for objects whose cells do not all touch, too */
    /* Gets each periodic body, which is valid during the call. */
    enum status (*found)(void *context, struct body body, struct error *err);
    void *context;
    struct shape rest; /* the cells that are in no such body are added to it */
};

/* Goes through each cluster of `shape`. */
MUST_CHECK enum status extract_objects(struct extraction *extraction, const struct shape *shape,
                                       struct error *err);

#endif
