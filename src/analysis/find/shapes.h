/* What a search looks for: each distinct phase and orientation of one pattern. */
#ifndef LIFE_ANALYSIS_FIND_SHAPES_H
#define LIFE_ANALYSIS_FIND_SHAPES_H

#include "analysis/cell_list.h"
#include "engine/engine.h"
#include "pattern/orientation.h"

enum { MAX_TARGET_SIDE = 4096, MAX_TARGET_PERIOD = 1024 };

/* The pattern to look for. Unlike `struct cells`, threads can share it. */
struct target {
    struct cell_list cells; /* at least one, and their box starts at the origin */
    int64_t generation;
};

/* A cell relative to a shape's anchor, which is its first live cell in reading order. */
struct offset {
    int16_t x, y;
};

struct shape {
    enum orientation orientation;
    int64_t phase;
    struct rect box;        /* relative to the anchor */
    struct offset *offsets; /* the live cells, and then the dead ones that touch them */
    size_t live_count, count;
};

/* All zeros is an empty list. */
struct shapes {
    struct shape *list;
    size_t count, capacity;
    int64_t reach; /* no offset is larger than this */
};

/* Refuses a rule with more than two states, unless they are marks. */
MUST_CHECK enum status check_searchable(const struct rule *rule, struct error *err);

/* Refuses a pattern that is empty, too large, or has other states than live, dead and marked. The
 * caller releases target->cells, after a failure too. */
MUST_CHECK enum status target_read(struct target *target, const struct pattern *pattern,
                                   struct budget *budget, struct error *err);

/* Lists the target's shapes under `rule`. Of equal ones it keeps the first orientation, and of that
 * the first phase. If the background alternates, it keeps only the phases that have the background
 * of `generation`. On failure the list is empty. */
MUST_CHECK enum status shapes_make(struct shapes *shapes, const struct target *target,
                                   const struct rule *rule, int64_t generation,
                                   const struct engine_options *options, struct error *err);
void shapes_release(struct shapes *shapes);

/* The steps of --place that give this orientation, or "identity". */
const char *orientation_name(enum orientation orientation);

#endif
