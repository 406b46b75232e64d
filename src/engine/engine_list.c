#include "engine/ops.h"

extern const struct engine_ops tiles_engine, dense_engine, hash_engine;

/* The first predictable engine that supports a pattern is its default engine, on which the chooser
 * falls back. Every pattern must have one, and it must handle edges. */
const struct engine_ops *const engine_list[ENGINE_KINDS] = {
    [ENGINE_TILES] = &tiles_engine,
    [ENGINE_DENSE] = &dense_engine,
    [ENGINE_HASH] = &hash_engine,
};

const char *engine_name(enum engine_kind kind)
{
    return kind == ENGINE_AUTO ? "auto" : engine_list[kind]->name;
}
