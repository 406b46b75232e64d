/* What engine.c hands to whichever engine is running. */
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
    bool stopped;    /* the watch has asked to stop */
    void *state;     /* private to the running engine, for what is not part of the cells */
};

/* Whether the deadline has passed or the watch asks to stop. Engines call this every few tens of
 * microseconds, or after the smallest step that they can take. */
bool context_should_pause(struct engine_context *ctx);

/* A wrapper around the pattern's cells that makes loading interruptible. It can only be visited,
 * and the visit ends with STATUS_STOPPED if the watch asks to stop. */
struct watched_cells {
    struct cells cells;
    const struct engine_context *ctx;
};

struct watched_cells context_watched_cells(const struct engine_context *ctx);

/* 0 in an even generation and 1 in an odd one. It selects the circuit under a B0 rule. */
static inline unsigned context_parity(const struct engine_context *ctx)
{
    return (unsigned)(ctx->pattern->generation & 1);
}

/* Advances a 32x32 square from the pattern's generation by at most LEAF_SIDE / 2 generations, and
 * returns its central 16x16 cells. */
struct leaf context_step_square(const struct engine_context *ctx, const uint32_t rows[SQUARE_SIDE],
                                unsigned generations);

#endif
