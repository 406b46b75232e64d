/* What the three engines share. Each keeps its whole state in the pattern's cells, so changing
 * engines is loading those cells into another. */
#ifndef LIFE_ENGINE_CONTEXT_H
#define LIFE_ENGINE_CONTEXT_H

#include "engine/engine.h"
#include "engine/kernel/kernel.h"

/* What the hash engine has learnt about its own speed. */
struct pace {
    int exponent;   /* it takes steps of up to 2^exponent generations */
    double rate;    /* generations a second: in the last step, and no more than this one allows */
    double seconds; /* spent on the step that is under way */
    unsigned collections; /* during that step */
};

struct engine_context {
    struct circuits circuits;
    struct pattern *pattern;
    const struct kernel *kernel;
    struct pool *pool;
    struct budget *budget;
    struct engine_watch watch;
    double deadline; /* on the clock of seconds_now */
    bool stopped;    /* the watch said so */
    struct pace pace;
};

struct engine_ops {
    /* Makes the engine's form of the pattern's cells. On failure, or if the watch stops it, *out is
     * NULL and the pattern is as it was. */
    enum status (*load)(struct cells **out, struct engine_context *ctx, struct error *err);
    /* Goes toward `target` until it is there or run_should_pause. A lack of memory leaves the
     * pattern whole at some generation on the way. */
    enum status (*advance)(struct engine_context *ctx, int64_t target, struct error *err);
};

extern const struct engine_ops dense_engine, tiles_engine, hash_engine;

/* Engines ask every few tens of microseconds, or after the smallest step that they can take. */
bool context_should_pause(struct engine_context *ctx);

/* The pattern's cells as an engine loads them. They can only be visited, and the visit ends with
 * STATUS_STOPPED when the watch says so. */
struct watched_cells {
    struct cells cells;
    const struct engine_context *ctx;
};

struct watched_cells context_watched_cells(const struct engine_context *ctx);

static inline unsigned context_parity(const struct engine_context *ctx)
{
    return (unsigned)(ctx->pattern->generation & 1);
}

/* The middle of these rows, up to LEAF_SIDE / 2 generations after the present one. */
struct leaf context_step_square(const struct engine_context *ctx, const uint32_t rows[SQUARE_SIDE],
                                unsigned generations);

/* The number of cells that the dense engine would step for a pattern within `box`. */
double dense_area(const struct engine_context *ctx, struct rect box);

/* How many tiles the latest step visited. `cells` are the tile engine's. */
size_t tiles_awake(const struct cells *cells);

#endif
