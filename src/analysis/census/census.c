#include "analysis/census/census.h"

#include "analysis/objects/extract.h"
#include "analysis/objects/orbit.h"
#include "analysis/objects/separate.h"
#include "analysis/objects/unfold.h"
#include "analysis/settle/settle.h"

/* Active cells. Among more, only objects whose cells all touch are extracted. */
enum { MANY_ACTIVE_CELLS = 1 << 14 };

struct count {
    struct census *census;
    struct ash *ash;
    const struct unfolding *unfolding; /* NULL on the plane */
    struct orbit *orbit;               /* NULL unless it was looked for */
};

static enum status count_body(void *context, struct body body, struct error *err)
{
    const struct count *count = context;
    struct census *census = count->census;
    const struct unfolding *unfolding = count->unfolding;
    if (body.species->motion.period == 0) {
        census->leftovers += !unfolding || unfolding_classify(unfolding, body) != COPY_IMAGE;
        return STATUS_OK;
    }
    TRY(species_separate(&count->ash->catalogue, body.species, err));
    for (size_t i = 0; i < body.species->object_count; i++) {
        struct body object = body.species->objects[i];
        object.corner.x += body.corner.x;
        object.corner.y += body.corner.y;
        const enum copy copy = unfolding ? unfolding_classify(unfolding, object) : COPY_OWN;
        census->leftovers += copy == COPY_ENDLESS;
        if (copy == COPY_OWN)
            TRY(tally_add(census->tally, object.species->apgcode, 1, census->sample, err));
    }
    return STATUS_OK;
}

static enum status count_bodies(struct count *count, struct error *err)
{
    for (size_t i = 0; i < count->ash->count; i++)
        TRY(count_body(count, count->ash->bodies[i], err));
    return STATUS_OK;
}

static bool is_all_periodic(const struct ash *ash)
{
    for (size_t i = 0; i < ash->count; i++)
        if (ash->bodies[i].species->motion.period == 0)
            return false;
    return true;
}

static enum status survey_shape(struct ash *ash, const struct shape *shape, int64_t generation,
                                struct effort effort, struct error *err)
{
    struct cells *cells;
    TRY(shape_store(&cells, shape, err));
    const enum status status = ash_classify(ash, cells, generation, effort, err);
    cells_free(cells);
    return status;
}

/* Counts the wanted bodies, and gathers the cells of the others. */
static enum status sort_bodies(struct count *count, struct extraction *extraction,
                               struct shape *active, struct error *err)
{
    for (size_t i = 0; i < count->ash->count; i++) {
        const struct body body = count->ash->bodies[i];
        const struct species *species = body.species;
        if (extraction->ships_only ? motion_moves(species->motion) : species->motion.period != 0)
            TRY(count_body(count, body, err));
        else
            TRY(shape_append(species->motion.period == 0 ? active : &extraction->rest,
                             species->cells.cells, species->population, body.corner, err));
    }
    return STATUS_OK;
}

/* Counts the spaceships, or all objects, and leaves a survey of what remains. */
static enum status take_out(struct count *count, bool ships_only, struct error *err)
{
    struct ash *ash = count->ash;
    struct budget *budget = count->census->tally->budget;
    struct extraction extraction = {.catalogue = &ash->catalogue,
                                    .orbit = count->orbit,
                                    .ships_only = ships_only,
                                    .found = count_body,
                                    .context = count,
                                    .rest.budget = budget};
    struct shape active = {.budget = budget};
    enum status status = sort_bodies(count, &extraction, &active, err);
    extraction.thorough = active.count <= MANY_ACTIVE_CELLS;
    if (status == STATUS_OK)
        status = extract_objects(&extraction, &active, err);
    shape_release(&active);
    if (status == STATUS_OK)
        status = survey_shape(ash, &extraction.rest, ash->catalogue.world.generation,
                              ships_only ? THOROUGH_EFFORT : (struct effort){0}, err);
    shape_release(&extraction.rest);
    return status;
}

/* Counts the latest survey, with the objects inside its active clusters. Spaceships go first: once
 * they are gone, what they were about to hit may prove to be one object of several clusters. */
static enum status count_all(struct count *count, struct error *err)
{
    if (!is_all_periodic(count->ash))
        TRY(take_out(count, true, err));
    if (!is_all_periodic(count->ash))
        TRY(take_out(count, false, err));
    return count_bodies(count, err);
}

static enum status count_grid(struct census *census, struct ash *ash, const struct pattern *pattern,
                              struct orbit *orbit, struct error *err)
{
    struct unfolding unfolding;
    enum status status = unfold(&unfolding, pattern, census->tally->budget, err);
    if (status == STATUS_OK)
        status = survey_shape(ash, &unfolding.shape, pattern->generation, THOROUGH_EFFORT, err);
    if (status == STATUS_OK)
        status = count_all(&(struct count){census, ash, &unfolding, orbit}, err);
    unfolding_release(&unfolding);
    return status;
}

enum status census_of_ash(struct census *census, struct ash *ash, struct error *err)
{
    return count_bodies(&(struct count){census, ash, NULL, NULL}, err);
}

enum status census_of_pattern(struct census *census, struct ash *ash, const struct pattern *pattern,
                              struct error *err)
{
    if (!grid_has_edges(&pattern->grid)) {
        TRY(ash_classify(ash, pattern->cells, pattern->generation, THOROUGH_EFFORT, err));
        return census_of_ash(census, ash, err);
    }
    /* What leans on an edge may fall into other clusters in each phase. */
    struct orbit orbit = {0};
    catalogue_turn_to(&ash->catalogue, pattern->generation);
    enum status status = orbit_find(&orbit, pattern, &ash->catalogue.options, err);
    if (status == STATUS_OK)
        status = count_grid(census, ash, &orbit.first.pattern, &orbit, err);
    orbit_release(&orbit);
    return status;
}

enum status census_take(struct tally *tally, struct ash *ash, const struct pattern *pattern,
                        const struct engine_options *options, struct error *err)
{
    struct census census = {.tally = tally};
    struct settling settling = {0};
    if (grid_has_edges(&pattern->grid)) {
        TRY(options ? census_of_pattern(&census, ash, pattern, err)
                    : count_grid(&census, ash, pattern, NULL, err));
        if (options && census.leftovers > 0)
            TRY(settle_with_ash(&settling, ash, pattern, pattern->generation, options, err));
    } else {
        TRY(ash_classify(ash, pattern->cells, pattern->generation, THOROUGH_EFFORT, err));
        const bool in_doubt = !is_all_periodic(ash);
        TRY(count_all(&(struct count){&census, ash, NULL, NULL}, err));
        if (options && in_doubt)
            TRY(settle_with_ash(&settling, ash, pattern, pattern->generation, options, err));
        if (settling.settled) {
            tally_release(tally);
            census.leftovers = 0;
            TRY(ash->final ? census_of_ash(&census, ash, err)
                           : census_of_pattern(&census, ash, pattern, err));
        }
    }
    if (census.leftovers == 0)
        return STATUS_OK;
    return tally_add(tally, settling.settled ? TALLY_PERIODIC : TALLY_ACTIVE, census.leftovers,
                     NULL, err);
}
