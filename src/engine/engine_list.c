#include "engine/ops.h"

extern const struct engine_ops tiles_engine, bytes_engine, dense_engine, hash_engine, stream_engine,
    long_range_engine;

/* Every family needs a predictable engine that handles edges, on which the chooser falls back. */
static const struct {
    enum engine_kind kind;
    unsigned families; /* bit f stands for enum rule_family f */
    const struct engine_ops *ops;
} engines[] = {
    {ENGINE_TILES, 1U << FAMILY_TWO_STATE, &tiles_engine},
    {ENGINE_TILES, ~(1U << FAMILY_TWO_STATE | 1U << FAMILY_LONG_RANGE), &bytes_engine},
    {ENGINE_TILES, 1U << FAMILY_LONG_RANGE, &long_range_engine},
    {ENGINE_DENSE, 1U << FAMILY_TWO_STATE | 1U << FAMILY_GENERATIONS | 1U << FAMILY_HISTORY,
     &dense_engine},
    {ENGINE_HASH, ~(1U << FAMILY_LONG_RANGE), &hash_engine},
    {ENGINE_STREAM, 1U << FAMILY_TWO_STATE, &stream_engine},
};

static bool supports_nothing(const struct pattern *pattern)
{
    (void)pattern;
    return false;
}

void engines_for(const struct rule *rule, const struct engine_ops *out[ENGINE_KINDS])
{
    static const struct engine_ops absent = {.supports = supports_nothing};
    for (enum engine_kind kind = ENGINE_AUTO; kind < ENGINE_KINDS; kind++)
        out[kind] = &absent;
    for (size_t i = 0; i < COUNT_OF(engines); i++)
        if (engines[i].families >> rule->family & 1)
            out[engines[i].kind] = engines[i].ops;
}

const char *engine_name(enum engine_kind kind)
{
    static const char *const names[ENGINE_KINDS] = {[ENGINE_AUTO] = "auto",
                                                    [ENGINE_TILES] = "tiles",
                                                    [ENGINE_DENSE] = "dense",
                                                    [ENGINE_HASH] = "hash",
                                                    [ENGINE_STREAM] = "stream"};
    return names[kind];
}
