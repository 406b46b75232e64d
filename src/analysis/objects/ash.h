/* Describes cells on the plane as bodies, as many of them periodic as can be found. */
#ifndef LIFE_ANALYSIS_OBJECTS_ASH_H
#define LIFE_ANALYSIS_OBJECTS_ASH_H

#include "analysis/objects/cluster.h"
#include "analysis/objects/encounter.h"
#include "analysis/objects/union_find.h"

/* How hard to look for objects that are in several clusters, or slow to return. */
struct effort {
    int64_t radius;  /* cells between their parts */
    int64_t horizon; /* generations; a power of two */
};

/* Enough for the common objects. */
#define QUICK_EFFORT ((struct effort){4, 64})
#define THOROUGH_EFFORT ((struct effort){1024, 4096})

struct ash {
    struct catalogue catalogue;
    struct body *bodies;
    size_t count, capacity;
    bool final;         /* all bodies are periodic and will never come near each other */
    struct rect unrest; /* holds the bodies that keep it from being final, where they are now */
    struct atlas atlas; /* of the bodies */
    struct clusters clusters;
    struct partition teams;
    struct shape group, members;
};

/* It serves any number of surveys under one rule, and must not move. */
void ash_init(struct ash *ash, const struct rule *rule, const struct engine_options *options);
void ash_release(struct ash *ash);

MUST_CHECK enum status ash_classify(struct ash *ash, struct cells *cells, int64_t generation,
                                    struct effort effort, struct error *err);

/* Final ash can be run backwards, each body as if alone. This is the latest generation in `during`
 * at which bodies may then have been near each other, or else the one before all these. */
int64_t ash_last_encounter(const struct ash *ash, struct interval during);

/* The cells of final ash, so run to any generation. On failure *out is NULL. */
MUST_CHECK enum status ash_at(struct cells **out, struct ash *ash, int64_t generation,
                              struct error *err);

#endif
