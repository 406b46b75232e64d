/* Advances a pattern. The engine, kernel and thread count affect the speed, but never the
 * result. */
#ifndef LIFE_ENGINE_ENGINE_H
#define LIFE_ENGINE_ENGINE_H

#include "base/pool.h"
#include "pattern/pattern.h"

enum engine_kind {
    ENGINE_AUTO,
    ENGINE_TILES,
    ENGINE_DENSE,
    ENGINE_HASH,
    ENGINE_STREAM,
    ENGINE_KINDS
};

const char *engine_name(enum engine_kind kind);

/* The engines' inner loops, compiled for one instruction set. */
struct kernel;

/* Lists the kernels that this CPU can run, fastest first. Returns NULL after the last. */
const struct kernel *kernel_available(size_t index);
const char *kernel_name(const struct kernel *kernel);

/* Either function may be NULL. Both are called on the thread that called engine_advance. */
struct engine_watch {
    /* Called many times a second with the last completed generation. Returning false stops the
     * advance. */
    bool (*keep_going)(void *context, int64_t generation);
    /* Called whenever the pattern has been loaded into an engine. */
    void (*chose)(void *context, enum engine_kind kind, int64_t generation);
    void *context;
};

static inline bool watch_lets_go_on(const struct engine_watch *watch, int64_t generation)
{
    return !watch->keep_going || watch->keep_going(watch->context, generation);
}

struct engine_options {
    enum engine_kind kind;
    const struct kernel *kernel; /* NULL: the fastest */
    struct pool *pool;           /* NULL: one thread */
    struct budget *budget;
    struct engine_watch watch;
    /* Hints for ENGINE_AUTO, which are 0 if unknown: how far the caller means to go, and when, on
     * the clock of seconds_now, its watch will stop the run. */
    int64_t last_generation;
    double deadline;
};

struct engine;

/* Sets up to run `pattern`, which must outlive the engine and stays the caller's. Fails with
 * STATUS_USAGE if the options name an engine that cannot run it. On failure *out is NULL. */
MUST_CHECK enum status engine_new(struct engine **out, struct pattern *pattern,
                                  const struct engine_options *options, struct error *err);

/* Advances the pattern to `generation`, which must not be in its past, by updating its `cells` and
 * `generation`. The cells are then in the engine's form, and can be read in place until the next
 * call. After STATUS_STOPPED the pattern is intact at some earlier generation, and may be advanced
 * again. After any other failure it may only be released. */
MUST_CHECK enum status engine_advance(struct engine *engine, int64_t generation, struct error *err);

/* The pattern keeps its cells, which can still be read. Accepts NULL. */
void engine_free(struct engine *engine);

#endif
