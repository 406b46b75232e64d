/* Whether bodies, each going on as if it were alone, ever come near each other. */
#ifndef LIFE_ANALYSIS_OBJECTS_ENCOUNTER_H
#define LIFE_ANALYSIS_OBJECTS_ENCOUNTER_H

#include "analysis/objects/object_cache.h"
#include "pattern/approach.h"

/* A tree of boxes over a list of bodies. Starts as all zeros; free `nodes` with budget_free. */
struct atlas {
    const struct body *bodies;
    size_t leaves; /* a power of two */
    struct region *nodes;
    size_t capacity;
};

/* Sorts the bodies by velocity. They must stay in place while the atlas is in use. */
MUST_CHECK enum status atlas_build(struct atlas *atlas, struct body *bodies, size_t count,
                                   struct budget *budget, struct error *err);

/* `when` holds all the times in question at which the boxes are near. False ends the search. */
typedef bool encounter_fn(void *context, size_t body, size_t other, struct interval when);

/* Shows the other bodies whose box comes within `distance` of this one's `during` these times. */
void atlas_search(const struct atlas *atlas, size_t body, int64_t distance, struct interval during,
                  encounter_fn *visitor, void *context);

/* Whether cells of two periodic bodies are near at one of these times. To spare much work it may
 * say so when they are not. */
bool bodies_come_near(struct body a, struct body b, struct interval when);

#endif
