/* Each object is extrapolated backwards as if it were alone, which costs the same for any number of
 * generations. Objects may have been in each other's way, so the result is proved by running it
 * forward. If that fails, a search finds one generation whose step goes wrong: the cells that
 * differ there show where the objects met, while those at the end may be debris from far away. */
#include "analysis/rewind.h"

#include <inttypes.h>

#include "analysis/census/census.h"
#include "analysis/identify/period_torus.h"
#include "analysis/lookahead.h"
#include "pattern/edit.h"

struct rewinding {
    const struct pattern *pattern;
    const struct engine_options *options;
    struct object_list objects;
};

#define fail_near(err, place, format, ...)                                                         \
    fail(err, STATUS_BAD_INPUT, "cannot rewind: at %" PRId64 ",%" PRId64 " " format, (place).x,    \
         (place).y, __VA_ARGS__)

static enum status find_objects(struct rewinding *self, struct error *err)
{
    struct ash ash;
    ash_init(&ash, self->pattern->rule, self->options);
    const char *leftover_name;
    const enum status status =
        census_list(&self->objects, &leftover_name, &ash, self->pattern, self->options, err);
    ash_release(&ash);
    TRY(status);
    for (size_t i = 0; i < self->objects.count; i++) {
        const struct rect box = self->objects.items[i].box;
        if (self->objects.items[i].is_leftover)
            return fail_near(err, rect_corner(box),
                             "the cells in a box of %" PRId64 "x%" PRId64
                             " are not known as a still life, oscillator or spaceship",
                             rect_width(box), rect_height(box));
    }
    return STATUS_OK;
}

/* A generation, 0 or 1, that has the background of `back` generations before the pattern. */
static int64_t parity_before(const struct pattern *pattern, int64_t back)
{
    return rule_alternates(pattern->rule) ? floor_mod(pattern->generation - back, 2) : 0;
}

static enum status append_object(struct cell_list *list, const struct rewinding *self,
                                 const struct listed_object *object, int64_t back,
                                 struct error *err)
{
    const struct grid *grid = &self->pattern->grid;
    /* Nothing is faster than a cell in each generation, so the offset from the origin cannot
     * overflow. */
    const struct object_phase phase =
        instance_at((struct instance){object->instance.type, {0, 0}}, -self->objects.lead - back);
    TRY(cell_list_reserve(list, phase.count, err));
    for (size_t i = 0; i < phase.count; i++) {
        const int128 x = (int128)object->instance.corner.x + phase.offset.x + phase.cells[i].x;
        const int128 y = (int128)object->instance.corner.y + phase.offset.y + phase.cells[i].y;
        struct point cell = {clamp_coordinate(x), clamp_coordinate(y)};
        if (cell.x != x || cell.y != y || !rect_has(WHOLE_PLANE, cell))
            return fail_too_far(err);
        if (grid->topology == TOPOLOGY_TORUS)
            cell = torus_wrap(grid, cell, rect_corner(rect_centred(grid->size)));
        if (!rect_has(grid_rect(grid), cell))
            return fail_near(err, rect_corner(object->box),
                             "the object %.100s would cross an edge of the grid",
                             object->instance.type->apgcode);
        list->points[list->count++] = cell;
    }
    return STATUS_OK;
}

/* On failure *out is NULL. */
static enum status extrapolate(struct cells **out, const struct rewinding *self, int64_t back,
                               struct error *err)
{
    *out = NULL;
    if (back == 0)
        return cells_copy(out, self->pattern->cells, self->options->budget, err);
    struct cell_list list = {.budget = self->options->budget};
    enum status status = STATUS_OK;
    for (size_t i = 0; i < self->objects.count && status == STATUS_OK; i++)
        status = append_object(&list, self, &self->objects.items[i], back, err);
    if (status == STATUS_OK)
        status = cell_list_to_cells(out, &list, err);
    cell_list_release(&list);
    return status;
}

/* Runs the extrapolation from `from` generations back until `to` generations back. *wrong is the
 * box of the cells that then differ from the extrapolation. */
static enum status run_between(struct rect *wrong, const struct rewinding *self, int64_t from,
                               int64_t to, struct error *err)
{
    struct pattern start = *self->pattern;
    start.generation = parity_before(self->pattern, from);
    if (from - to > MAX_GENERATION - start.generation)
        return fail(err, STATUS_LIMIT, "the run that proves --rewind would pass generation 2^62");
    struct engine_options options = *self->options;
    options.last_generation = start.generation + from - to;
    struct cells *cells;
    TRY(extrapolate(&cells, self, from, err));
    struct lookahead run;
    lookahead_adopt(&run, &start, cells, &options);
    struct cells *difference = NULL;
    enum status status = lookahead_advance(&run, from - to, err);
    if (status == STATUS_OK)
        status = extrapolate(&difference, self, to, err);
    if (status == STATUS_OK)
        status = cells_toggle(&difference, run.pattern.cells, options.budget, err);
    if (status == STATUS_OK)
        status = cells_bounds(difference, wrong, err);
    if (status == STATUS_OK && from - to == 1 && !rect_is_empty(*wrong)) {
        /* Objects may meet in several places, so keep only the top row, which starts in one. */
        wrong->bottom = wrong->top + 1;
        status = cells_crop(&difference, *wrong, options.budget, err);
        if (status == STATUS_OK)
            status = cells_bounds(difference, wrong, err);
    }
    cells_free(difference);
    lookahead_release(&run);
    return status;
}

/* The run from `bad` generations back to `good` goes wrong, and that from `good` to the pattern
 * does not. Short steps come first, because a run that goes wrong may be slow. */
static enum status explain_failure(const struct rewinding *self, int64_t bad, struct error *err)
{
    int64_t good = 0;
    struct rect wrong;
    while (bad - good > 1) {
        const int64_t middle = good + min64(good + 1, (bad - good) / 2);
        TRY(run_between(&wrong, self, middle, good, err));
        if (rect_is_empty(wrong))
            good = middle;
        else
            bad = middle;
    }
    TRY(run_between(&wrong, self, bad, good, err));
    return fail_near(err, rect_corner(wrong),
                     "objects would meet %" PRId64 " generation%s back; --rewind %" PRId64 " works",
                     bad, bad == 1 ? "" : "s", good);
}

static enum status find_predecessor(struct cells **out, struct rewinding *self, int64_t generations,
                                    struct error *err)
{
    TRY(find_objects(self, err));
    struct rect wrong;
    TRY(run_between(&wrong, self, generations, 0, err));
    if (!rect_is_empty(wrong))
        return explain_failure(self, generations, err);
    return extrapolate(out, self, generations, err);
}

enum status pattern_rewind(struct pattern *pattern, int64_t generations,
                           const struct engine_options *options, struct error *err)
{
    if (generations == 0)
        return STATUS_OK;
    struct rewinding self = {pattern, options, {.budget = options->budget}};
    struct cells *earlier = NULL;
    const enum status status = find_predecessor(&earlier, &self, generations, err);
    object_list_release(&self.objects);
    TRY(status);
    cells_free(pattern->cells);
    pattern->cells = earlier;
    pattern->generation =
        max64(pattern->generation - generations, parity_before(pattern, generations));
    pattern->canvas = (struct rect){0};
    return STATUS_OK;
}
