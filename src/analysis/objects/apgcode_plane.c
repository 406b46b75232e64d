#include "analysis/objects/apgcode_plane.h"

#include <string.h>

#include "analysis/identify/period.h"
#include "analysis/identify/period_torus.h"
#include "analysis/lookahead.h"
#include "analysis/objects/apgcode.h"

/* The same cells, run on the grid and on the plane. */
struct comparison {
    const struct pattern *start;
    struct motion motion;
    struct engine_options options;
    struct trial on_grid, on_plane;
    struct shape grid_cells, plane_cells;
};

static enum status lay_out(struct shape *shape, const struct pattern *pattern, struct error *err)
{
    TRY(shape_read(shape, pattern->cells, err));
    if (pattern->grid.topology == TOPOLOGY_TORUS)
        torus_unroll(shape, &pattern->grid, (struct point){0, 0});
    return STATUS_OK;
}

/* Phases may reach across a seam. That with the smallest box is the likeliest to be whole. */
static enum status find_smallest_phase(struct comparison *comparison, int64_t *age,
                                       struct error *err)
{
    struct trial *trial = &comparison->on_grid;
    struct shape *shape = &comparison->grid_cells;
    TRY(trial_restart(trial, comparison->start, &comparison->options, err));
    int128 least_area = 0;
    for (int64_t time = 0; time < comparison->motion.period; time++) {
        TRY(trial_advance(trial, min64(time, 1), err));
        TRY(lay_out(shape, &trial->pattern, err));
        const struct rect box = points_bounds(shape->cells, shape->count);
        const int128 area = (int128)rect_width(box) * rect_height(box);
        if (time == 0 || area < least_area) {
            least_area = area;
            *age = time;
        }
    }
    return STATUS_OK;
}

static enum status start_both(struct comparison *comparison, struct error *err)
{
    int64_t age = 0;
    TRY(find_smallest_phase(comparison, &age, err));
    TRY(trial_restart(&comparison->on_grid, comparison->start, &comparison->options, err));
    TRY(trial_advance(&comparison->on_grid, age, err));
    TRY(lay_out(&comparison->plane_cells, &comparison->on_grid.pattern, err));
    struct cells *cells;
    TRY(shape_store(&cells, &comparison->plane_cells, err));
    trial_adopt(&comparison->on_plane, &comparison->on_grid.pattern, cells, &comparison->options);
    comparison->on_plane.pattern.grid = (struct grid){0};
    comparison->on_plane.options.kind = ENGINE_AUTO;
    return STATUS_OK;
}

/* Gives the next generation in reading order, with cells beyond a seam brought onto the grid. */
static enum status step_and_wrap(struct shape *shape, struct trial *trial, const struct grid *grid,
                                 struct error *err)
{
    TRY(trial_advance(trial, 1, err));
    TRY(shape_read(shape, trial->pattern.cells, err));
    for (size_t i = 0; i < shape->count; i++)
        if (grid->topology == TOPOLOGY_TORUS)
            shape->cells[i] = torus_shorten(grid, shape->cells[i]);
        else
            (void)grid_wrap(grid, &shape->cells[i]);
    points_sort(shape->cells, shape->count);
    return STATUS_OK;
}

static enum status encode_if_alike(char **out, struct comparison *comparison, struct error *err)
{
    const struct grid *grid = &comparison->start->grid;
    const struct motion motion = comparison->motion;
    struct shape *expected = &comparison->grid_cells, *seen = &comparison->plane_cells;
    struct trial *flat = &comparison->on_plane;
    TRY(start_both(comparison, err));
    for (int64_t time = 0; time < motion.period; time++) {
        TRY(step_and_wrap(expected, &comparison->on_grid, grid, err));
        TRY(step_and_wrap(seen, flat, grid, err));
        if (seen->count != expected->count ||
            memcmp(seen->cells, expected->cells, seen->count * sizeof *seen->cells) != 0)
            return STATUS_OK;
    }
    struct motion found;
    TRY(period_find(&found, &flat->pattern, motion.period, &flat->options, err));
    if (found.period != motion.period || motion_moves(found) != motion_moves(motion))
        return STATUS_OK;
    return apgcode_encode(out, &flat->pattern, found.period, motion_moves(found), &flat->options,
                          err);
}

enum status apgcode_encode_from_grid(char **out, const struct pattern *pattern,
                                     struct motion motion, const struct engine_options *options,
                                     struct error *err)
{
    *out = NULL;
    struct comparison comparison = {pattern, motion, *options, .grid_cells.budget = options->budget,
                                    .plane_cells.budget = options->budget};
    const enum status status = encode_if_alike(out, &comparison, err);
    trial_stop(&comparison.on_grid);
    trial_stop(&comparison.on_plane);
    shape_release(&comparison.grid_cells);
    shape_release(&comparison.plane_cells);
    return status;
}
