#include "analysis/properties/properties_private.h"

static unsigned properties_of_kind(enum kind kind)
{
    const unsigned periodic = PROPERTY_MOD | PROPERTY_HEAT | PROPERTY_POPULATIONS | PROPERTY_SIZE |
                              PROPERTY_SYMMETRY | PROPERTY_RULES;
    const unsigned by_kind[KINDS] = {
        [KIND_STILL_LIFE] = periodic | PROPERTY_VOLATILITY,
        [KIND_OSCILLATOR] = periodic | PROPERTY_VOLATILITY | PROPERTY_STRICT_VOLATILITY,
        [KIND_SPACESHIP] = periodic,
        [KIND_GUN] = PROPERTY_RULES | PROPERTY_EMITS,
        [KIND_PUFFER] = PROPERTY_RULES | PROPERTY_EMITS,
        [KIND_DIES] = PROPERTY_RULES,
        [KIND_SETTLES] = PROPERTY_RULES,
    };
    return by_kind[kind];
}

enum status properties_find(struct properties *out, unsigned wanted, const struct pattern *start,
                            const struct verdict *verdict, const struct engine_options *options,
                            struct error *err)
{
    /* The quickest come first, so that a time limit loses the fewest. */
    static const struct {
        unsigned properties;
        measure_fn *measure;
    } passes[] = {
        {PROPERTY_MOD, measure_mod},
        {PROPERTY_EMITS, measure_emissions},
        {PROPERTY_SIZE | PROPERTY_SYMMETRY, measure_symmetry_and_size},
        {PROPERTY_POPULATIONS | PROPERTY_HEAT | PROPERTY_VOLATILITY, measure_activity},
        {PROPERTY_STRICT_VOLATILITY, measure_strict_volatility},
        {PROPERTY_RULES, measure_rules},
    };
    *out = (struct properties){0};
    struct subject subject = {start, verdict, wanted & properties_of_kind(verdict->kind), *options};
    subject.options.last_generation = 0; /* the job's limit says nothing about these runs */
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        if (subject.wanted & passes[i].properties)
            TRY(passes[i].measure(out, &subject, err));
    return STATUS_OK;
}

void properties_release(struct properties *properties)
{
    budget_free(properties->emits);
    *properties = (struct properties){0};
}
