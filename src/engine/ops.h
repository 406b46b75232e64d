/* What an engine offers to engine.c and to the chooser (choice.c), which know engines
 * only through this interface. To add one, give it a row in engine_list.c.
 *
 * An engine keeps the universe in the pattern's `cells`, so changing engines means loading those
 * cells into another. There are two sorts. A predictable engine can say in advance what a
 * generation will cost. A memoizing engine, such as HashLife, cannot, and has to be tried. */
#ifndef LIFE_ENGINE_OPS_H
#define LIFE_ENGINE_OPS_H

#include "engine/context.h"

/* What the chooser measures once, for all engines. */
struct pattern_summary {
    double population;
    struct rect bounds;
    int64_t edge_distance; /* from `bounds` to the nearest edge of the grid */
};

/* The work of one generation. */
struct engine_cost {
    double units; /* of the engine's own choice, such as cells or tiles */
    /* The usual cost of a unit, where 1 is the update of one two-state cell by the dense engine.
     * The chooser corrects it by a factor for each engine, once it has timed them. */
    double unit_cost;
    double bytes; /* the least memory that loading needs, or 0 if unknown */
};

/* How a memoizing engine is getting on. */
struct engine_pace {
    double rate;  /* its recent speed, in generations a second */
    int exponent; /* its next step is at most 2^exponent generations long */
    /* The engine has stalled if it keeps meeting new arrangements of known parts, so that longer
     * steps gain nothing. This is then the exponent at which that began, and otherwise 0. */
    int stalled_exponent;
};

struct engine_ops {
    /* Whether the engine can run the pattern's rule on its grid. NULL means that it runs all. */
    bool (*supports)(const struct pattern *pattern);
    /* 0 if the engine handles the edges of a grid. Otherwise it ignores them: it is never asked for
     * more generations than the pattern needs to reach one, and is replaced when the pattern comes
     * within this many cells of one. */
    int64_t edge_margin;

    size_t state_size; /* the bytes that it needs at engine_context.state */
    /* Converts the pattern's cells to the engine's own form. On failure, or if the watch stops it,
     * *out is NULL and neither the pattern nor the context has changed. */
    enum status (*load)(struct cells **out, struct engine_context *ctx, struct error *err);
    /* Advances until the pattern reaches `target` or context_should_pause returns true. If memory
     * runs out, the pattern is left intact at some generation on the way. */
    enum status (*advance)(struct engine_context *ctx, int64_t target, struct error *err);

    /* Predictable engines have `cost`, which must be quick. `running` says that the pattern's cells
     * are this engine's. If they are not, the units may be a mere upper bound, and the engine then
     * has `sample_units` too, which takes the time to estimate them from the cells. */
    struct engine_cost (*cost)(const struct engine_context *ctx,
                               const struct pattern_summary *summary, bool running);
    enum status (*sample_units)(const struct engine_context *ctx,
                                const struct pattern_summary *summary, double *units,
                                struct error *err);

    /* Memoizing engines have these three instead. The first tells whether the cells are in the
     * engine's form already. The others are called only while it is running: they give its pace,
     * and make its next step 2^exponent generations long. */
    bool (*is_native)(struct cells *cells);
    struct engine_pace (*pace)(const struct engine_context *ctx);
    void (*set_step)(struct engine_context *ctx, int exponent);
    /* Optional. Like `load`, but into the cells that the engine had when it last ran in this
     * context, so that it keeps what it has memoized. On failure they may only be freed. */
    enum status (*reload)(struct cells *earlier, struct engine_context *ctx, struct error *err);
    /* Two memoizing engines may be variants of each other, and then name each other here. They have
     * the same cells and memoized results, and each is tried when the other stalls. */
    enum engine_kind variant;
    bool only_after_stall; /* it is never tried against a predictable engine */
};

/* Gives the engine of each kind for the rule's family. Where there is none, it gives one that
 * supports no pattern. */
void engines_for(const struct rule *rule, const struct engine_ops *out[ENGINE_KINDS]);

static inline bool engine_supports(const struct engine_ops *ops, const struct pattern *pattern)
{
    return !ops->supports || ops->supports(pattern);
}

#endif
