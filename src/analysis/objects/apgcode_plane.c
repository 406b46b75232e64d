/* Apgcodes for patterns on a bounded grid. An apgcode describes an object on the infinite plane,
 * but a pattern on a grid may be periodic only because of the edges. */
#include "analysis/objects/apgcode.h"

#include <string.h>

#include "analysis/identify/period.h"
#include "analysis/identify/period_torus.h"
#include "analysis/lookahead.h"

/* The same cells, run on the grid and on the plane. */
struct plane_comparison {
    const struct pattern *start;
    struct motion motion;
    struct engine_options options;
    struct lookahead on_grid, on_plane;
    struct cell_list grid_cells, plane_cells;
};

static enum status read_in_one_piece(struct cell_list *list, const struct pattern *pattern,
                                     struct error *err)
{
    TRY(cell_list_read(list, pattern->cells, err));
    if (pattern->grid.topology == TOPOLOGY_TORUS)
        torus_cut_open(list, &pattern->grid, (struct point){0, 0});
    return STATUS_OK;
}

/* Some phases may straddle joined edges. The one with the smallest bounding box is the likeliest to
 * be in one piece, so *age is set to the number of generations until it. */
static enum status find_smallest_phase(struct plane_comparison *comparison, int64_t *age,
                                       struct error *err)
{
    struct lookahead *lookahead = &comparison->on_grid;
    struct cell_list *list = &comparison->grid_cells;
    TRY(lookahead_restart(lookahead, comparison->start, &comparison->options, err));
    int128 least_area = 0;
    for (int64_t time = 0; time < comparison->motion.period; time++) {
        TRY(lookahead_advance(lookahead, min64(time, 1), err));
        TRY(read_in_one_piece(list, &lookahead->pattern, err));
        const struct rect box = points_bounds(list->points, list->count);
        const int128 area = (int128)rect_width(box) * rect_height(box);
        if (time == 0 || area < least_area) {
            least_area = area;
            *age = time;
        }
    }
    return STATUS_OK;
}

static enum status start_both(struct plane_comparison *comparison, struct error *err)
{
    int64_t age = 0;
    TRY(find_smallest_phase(comparison, &age, err));
    TRY(lookahead_restart(&comparison->on_grid, comparison->start, &comparison->options, err));
    TRY(lookahead_advance(&comparison->on_grid, age, err));
    TRY(read_in_one_piece(&comparison->plane_cells, &comparison->on_grid.pattern, err));
    struct cells *cells;
    TRY(cell_list_to_cells(&cells, &comparison->plane_cells, err));
    lookahead_adopt(&comparison->on_plane, &comparison->on_grid.pattern, cells,
                    &comparison->options);
    comparison->on_plane.pattern.grid = (struct grid){0};
    comparison->on_plane.options.kind = ENGINE_AUTO;
    return STATUS_OK;
}

/* Advances one generation and lists the cells in reading order, wrapped onto the grid. */
static enum status step_and_wrap(struct cell_list *list, struct lookahead *lookahead,
                                 const struct grid *grid, struct error *err)
{
    TRY(lookahead_advance(lookahead, 1, err));
    TRY(cell_list_read(list, lookahead->pattern.cells, err));
    for (size_t i = 0; i < list->count; i++)
        if (grid->topology == TOPOLOGY_TORUS)
            list->points[i] = torus_shorten(grid, list->points[i]);
        else
            (void)grid_wrap(grid, &list->points[i]);
    points_sort(list->points, list->count);
    return STATUS_OK;
}

static enum status encode_if_same_on_plane(char **out, struct plane_comparison *comparison,
                                           struct error *err)
{
    const struct grid *grid = &comparison->start->grid;
    const struct motion motion = comparison->motion;
    struct cell_list *expected = &comparison->grid_cells, *seen = &comparison->plane_cells;
    struct lookahead *on_plane = &comparison->on_plane;
    TRY(start_both(comparison, err));
    for (int64_t time = 0; time < motion.period; time++) {
        TRY(step_and_wrap(expected, &comparison->on_grid, grid, err));
        TRY(step_and_wrap(seen, on_plane, grid, err));
        if (seen->count != expected->count ||
            memcmp(seen->points, expected->points, seen->count * sizeof *seen->points) != 0)
            return STATUS_OK;
    }
    struct motion found;
    TRY(period_find(&found, &on_plane->pattern, motion.period, &on_plane->options, err));
    if (found.period != motion.period || motion_moves(found) != motion_moves(motion))
        return STATUS_OK;
    return apgcode_encode(out, &on_plane->pattern, found.period, motion_moves(found),
                          &on_plane->options, err);
}

enum status apgcode_encode_from_grid(char **out, const struct pattern *pattern,
                                     struct motion motion, const struct engine_options *options,
                                     struct error *err)
{
    *out = NULL;
    struct plane_comparison comparison = {pattern, motion, *options,
                                          .grid_cells.budget = options->budget,
                                          .plane_cells.budget = options->budget};
    const enum status status = encode_if_same_on_plane(out, &comparison, err);
    lookahead_release(&comparison.on_grid);
    lookahead_release(&comparison.on_plane);
    cell_list_release(&comparison.grid_cells);
    cell_list_release(&comparison.plane_cells);
    return status;
}
