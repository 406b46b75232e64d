#include "analysis/census.h"

#include "analysis/separate.h"
#include "analysis/settle.h"
#include "analysis/unfold.h"

/* `unfolding` is NULL on the plane. */
static enum status count_body(struct census *census, struct ash *ash, struct body body,
                              const struct unfolding *unfolding, struct error *err)
{
    if (body.species->motion.period == 0) {
        census->leftovers += !unfolding || unfolding_owns(unfolding, body);
        return STATUS_OK;
    }
    TRY(species_separate(&ash->catalogue, body.species, err));
    for (size_t i = 0; i < body.species->object_count; i++) {
        struct body object = body.species->objects[i];
        object.corner.x += body.corner.x;
        object.corner.y += body.corner.y;
        if (!unfolding || unfolding_owns(unfolding, object))
            TRY(tally_add(census->tally, object.species->apgcode, 1, census->sample, err));
    }
    return STATUS_OK;
}

static enum status count_bodies(struct census *census, struct ash *ash,
                                const struct unfolding *unfolding, struct error *err)
{
    for (size_t i = 0; i < ash->count; i++)
        TRY(count_body(census, ash, ash->bodies[i], unfolding, err));
    return STATUS_OK;
}

enum status census_of_ash(struct census *census, struct ash *ash, struct error *err)
{
    return count_bodies(census, ash, NULL, err);
}

enum status census_of_pattern(struct census *census, struct ash *ash, const struct pattern *pattern,
                              struct error *err)
{
    if (!grid_has_edges(&pattern->grid)) {
        TRY(ash_survey(ash, pattern->cells, pattern->generation, THOROUGH_EFFORT, err));
        return census_of_ash(census, ash, err);
    }
    struct unfolding unfolding;
    struct cells *cells = NULL;
    enum status status = unfold(&unfolding, pattern, census->tally->budget, err);
    if (status == STATUS_OK)
        status = shape_store(&cells, &unfolding.shape, err);
    if (status == STATUS_OK)
        status = ash_survey(ash, cells, pattern->generation, THOROUGH_EFFORT, err);
    if (status == STATUS_OK)
        status = count_bodies(census, ash, &unfolding, err);
    cells_free(cells);
    unfolding_release(&unfolding);
    return status;
}

enum status census_take(struct tally *tally, struct ash *ash, const struct pattern *pattern,
                        const struct engine_options *options, struct error *err)
{
    struct census census = {.tally = tally};
    TRY(census_of_pattern(&census, ash, pattern, err));
    if (census.leftovers == 0)
        return STATUS_OK;
    struct fate fate = {0};
    if (options)
        TRY(settle_with_ash(&fate, ash, pattern, pattern->generation, options, err));
    if (fate.settled && ash->final) {
        tally_release(tally);
        return census_of_ash(&census, ash, err);
    }
    return tally_add(tally, fate.settled ? TALLY_PERIODIC : TALLY_ACTIVE, census.leftovers, NULL,
                     err);
}
