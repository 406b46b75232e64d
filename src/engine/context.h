/* What the three engines share. Each keeps its whole state in the pattern's cells, so changing
 * engines is loading those cells into another. */
#ifndef LIFE_ENGINE_CONTEXT_H
#define LIFE_ENGINE_CONTEXT_H

#include "engine/engine.h"
#include "engine/kernel/kernel.h"

struct engine_context {
    struct circuits circuits;
    struct pattern *pattern;
    const struct kernel *kernel;
    struct pool *pool;
    struct budget *budget;
    struct engine_watch watch;
    double deadline; /* on the clock of seconds_now */
    bool stopped;    /* the watch said so */
    void *state;     /* private to the running engine, for what is not part of the cells */
};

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

#endif
