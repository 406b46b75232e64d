#include "analysis/census/census.h"

#include "analysis/identify/period_torus.h"
#include "analysis/objects/extract.h"
#include "analysis/objects/orbit.h"
#include "analysis/objects/separate.h"
#include "analysis/objects/unfold.h"
#include "analysis/settle/settle.h"

/* Active cells are those of clusters that are not periodic. With more of them than this, only
 * objects whose cells all touch are extracted. */
enum { MANY_ACTIVE_CELLS = 1 << 14 };

struct census_context {
    struct census *census;
    struct ash *ash;
    const struct unfolding *unfolding; /* NULL on the plane */
    struct orbit *orbit;               /* NULL unless orbit_find was called */
};

static enum status add_leftover(struct census *census, struct instance instance, struct error *err)
{
    census->leftovers++;
    return census->list ? object_list_add(census->list, instance, true, err) : STATUS_OK;
}

static enum status add_object(struct census *census, struct instance object, struct error *err)
{
    return census->list ? object_list_add(census->list, object, false, err)
                        : tally_add(census->tally, object.type->apgcode, 1, census->sample, err);
}

static enum status count_instance(void *context, struct instance instance, struct error *err)
{
    const struct census_context *counting = context;
    struct census *census = counting->census;
    const struct unfolding *unfolding = counting->unfolding;
    if (!instance_is_periodic(instance)) {
        const bool is_image = unfolding && unfolding_classify(unfolding, instance) == COPY_IMAGE;
        return is_image ? STATUS_OK : add_leftover(census, instance, err);
    }
    TRY(object_type_separate(&counting->ash->cache, instance.type, err));
    for (size_t i = 0; i < instance.type->object_count; i++) {
        struct instance object = instance.type->objects[i];
        object.corner.x += instance.corner.x;
        object.corner.y += instance.corner.y;
        const enum unfolded_copy copy =
            unfolding ? unfolding_classify(unfolding, object) : COPY_OWN;
        if (copy == COPY_ENDLESS)
            TRY(add_leftover(census, object, err));
        if (copy == COPY_OWN)
            TRY(add_object(census, object, err));
    }
    return STATUS_OK;
}

static enum status count_instances(struct census_context *counting, struct error *err)
{
    for (size_t i = 0; i < counting->ash->count; i++)
        TRY(count_instance(counting, counting->ash->instances[i], err));
    return STATUS_OK;
}

static bool is_all_periodic(const struct ash *ash)
{
    for (size_t i = 0; i < ash->count; i++)
        if (!instance_is_periodic(ash->instances[i]))
            return false;
    return true;
}

static enum status classify_list(struct ash *ash, const struct cell_list *list, int64_t generation,
                                 struct ash_limits limits, struct error *err)
{
    struct cells *cells;
    TRY(cell_list_to_cells(&cells, list, err));
    const enum status status = ash_classify(ash, cells, generation, limits, err);
    cells_free(cells);
    return status;
}

/* Counts the instances of the kind that `extraction` asks for. The cells of the others go to
 * `active` if they are not periodic, and otherwise to the extraction's `rest`. */
static enum status count_or_collect(struct census_context *counting, struct extraction *extraction,
                                    struct cell_list *active, struct error *err)
{
    for (size_t i = 0; i < counting->ash->count; i++) {
        const struct instance instance = counting->ash->instances[i];
        if (extraction->ships_only ? motion_moves(instance.type->motion)
                                   : instance_is_periodic(instance))
            TRY(count_instance(counting, instance, err));
        else
            TRY(instance_append_cells(instance_is_periodic(instance) ? &extraction->rest : active,
                                      instance, err));
    }
    return STATUS_OK;
}

/* Counts and removes the spaceships, or all objects, and then classifies what remains. */
static enum status count_and_remove(struct census_context *counting, bool ships_only,
                                    struct error *err)
{
    struct ash *ash = counting->ash;
    struct budget *budget = ash->cache.options.budget;
    struct extraction extraction = {.cache = &ash->cache,
                                    .orbit = counting->orbit,
                                    .ships_only = ships_only,
                                    .found = count_instance,
                                    .context = counting,
                                    .rest.budget = budget};
    struct cell_list active = {.budget = budget};
    enum status status = count_or_collect(counting, &extraction, &active, err);
    extraction.thorough = active.count <= MANY_ACTIVE_CELLS;
    if (status == STATUS_OK)
        status = extract_objects(&extraction, &active, err);
    cell_list_release(&active);
    if (status == STATUS_OK)
        status = classify_list(ash, &extraction.rest, ash->cache.generation,
                               ships_only ? THOROUGH_LIMITS : (struct ash_limits){0}, err);
    cell_list_release(&extraction.rest);
    return status;
}

/* Counts the classified instances, and the objects inside those that are not periodic. Spaceships
 * go first: once they are gone, what they were about to hit may prove to be one object of several
 * clusters. */
static enum status count_all(struct census_context *counting, struct error *err)
{
    if (!is_all_periodic(counting->ash))
        TRY(count_and_remove(counting, true, err));
    if (!is_all_periodic(counting->ash))
        TRY(count_and_remove(counting, false, err));
    return count_instances(counting, err);
}

static enum status count_grid(struct census *census, struct ash *ash, const struct pattern *pattern,
                              struct orbit *orbit, struct error *err)
{
    struct unfolding unfolding;
    enum status status = unfold(&unfolding, pattern, ash->cache.options.budget, err);
    if (status == STATUS_OK)
        status = classify_list(ash, &unfolding.list, pattern->generation, THOROUGH_LIMITS, err);
    if (status == STATUS_OK)
        status = count_all(&(struct census_context){census, ash, &unfolding, orbit}, err);
    unfolding_release(&unfolding);
    return status;
}

enum status census_of_ash(struct census *census, struct ash *ash, struct error *err)
{
    return count_instances(&(struct census_context){census, ash, NULL, NULL}, err);
}

enum status census_of_pattern(struct census *census, struct ash *ash, const struct pattern *pattern,
                              struct error *err)
{
    if (!grid_has_edges(&pattern->grid)) {
        TRY(ash_classify(ash, pattern->cells, pattern->generation, THOROUGH_LIMITS, err));
        return census_of_ash(census, ash, err);
    }
    /* An object that depends on an edge may split into different clusters in each phase, so always
     * count the same phase; but a list needs the places in this one. */
    struct orbit orbit = {0};
    object_cache_set_generation(&ash->cache, pattern->generation);
    enum status status =
        orbit_find(&orbit, pattern, census->list != NULL, &ash->cache.options, err);
    if (status == STATUS_OK)
        status = count_grid(census, ash, &orbit.first.pattern, &orbit, err);
    orbit_release(&orbit);
    return status;
}

/* Counts again, now that the pattern is known to have settled. */
static enum status recount_settled(struct census *census, struct ash *ash,
                                   const struct pattern *pattern, struct error *err)
{
    census->leftovers = 0;
    if (census->list) {
        object_list_release(census->list);
        census->list->lead = ash->settled ? ash->cache.generation - pattern->generation : 0;
    } else {
        tally_release(census->tally);
    }
    return ash->settled ? census_of_ash(census, ash, err)
                        : census_of_pattern(census, ash, pattern, err);
}

static enum status count_frame(struct census *census, const char **leftover_name, struct ash *ash,
                               const struct pattern *pattern, const struct engine_options *options,
                               struct error *err)
{
    struct settling settling = {0};
    const struct settle_attempt attempt = {pattern->generation, .thorough = true};
    if (grid_has_edges(&pattern->grid)) {
        TRY(options ? census_of_pattern(census, ash, pattern, err)
                    : count_grid(census, ash, pattern, NULL, err));
        if (options && census->leftovers > 0)
            TRY(settle_with_ash(&settling, ash, pattern, attempt, options, err));
    } else {
        TRY(ash_classify(ash, pattern->cells, pattern->generation, THOROUGH_LIMITS, err));
        const bool has_active = !is_all_periodic(ash);
        TRY(count_all(&(struct census_context){census, ash, NULL, NULL}, err));
        if (options && has_active)
            TRY(settle_with_ash(&settling, ash, pattern, attempt, options, err));
        if (settling.settled)
            TRY(recount_settled(census, ash, pattern, err));
    }
    *leftover_name = settling.settled ? TALLY_PERIODIC : TALLY_ACTIVE;
    return STATUS_OK;
}

enum status census_take(struct tally *tally, struct ash *ash, const struct pattern *pattern,
                        const struct engine_options *options, struct error *err)
{
    struct census census = {.tally = tally};
    const char *leftover_name;
    TRY(count_frame(&census, &leftover_name, ash, pattern, options, err));
    if (census.leftovers == 0)
        return STATUS_OK;
    return tally_add(tally, leftover_name, census.leftovers, NULL, err);
}

static void wrap_boxes(struct object_list *list, const struct grid *torus)
{
    const struct point corner = rect_corner(rect_centred(torus->size));
    for (size_t i = 0; i < list->count; i++) {
        struct rect *box = &list->items[i].box;
        *box = rect_at(torus_wrap(torus, rect_corner(*box), corner),
                       (struct size){rect_width(*box), rect_height(*box)});
    }
}

enum status census_list(struct object_list *list, const char **leftover_name, struct ash *ash,
                        const struct pattern *pattern, const struct engine_options *options,
                        struct error *err)
{
    TRY(count_frame(&(struct census){.list = list}, leftover_name, ash, pattern, options, err));
    if (pattern->grid.topology == TOPOLOGY_TORUS)
        wrap_boxes(list, &pattern->grid);
    object_list_sort(list);
    return STATUS_OK;
}
