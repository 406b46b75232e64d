#include "analysis/find/find.h"

#include <stdlib.h>

#include "analysis/find/edges.h"
#include "pattern/planes.h"

static enum status search_cells(struct matches *matches, struct cells *cells,
                                const struct grid *grid, const struct shapes *shapes,
                                const struct engine_options *options, struct error *err)
{
    const bool is_joined = grid->topology != TOPOLOGY_PLANE;
    if (cells_tree(cells) && !is_joined)
        return tree_search(matches, cells_tree(cells), shapes, options, err);
    struct tree *tree;
    TRY(tree_from_cells(&tree, cells, options->budget, err));
    enum status status =
        is_joined ? edges_add_halo(tree, grid, shapes->reach, options->budget, err) : STATUS_OK;
    if (status == STATUS_OK)
        status = tree_search(matches, tree, shapes, options, err);
    cells_free(tree_cells(tree));
    return status;
}

static int compare_matches(const void *first, const void *second)
{
    const struct match *a = first, *b = second;
    const int by_place = point_compare(a->at, b->at);
    return by_place != 0 ? by_place : (a->shape > b->shape) - (a->shape < b->shape);
}

/* Drops the repeats in the halo, and moves each match from its anchor to its corner. */
static void place_on_grid(struct matches *matches, const struct grid *grid)
{
    size_t kept = 0;
    for (size_t i = 0; i < matches->count; i++) {
        struct match match = matches->list[i];
        if (!edges_keep_match(grid, match))
            continue;
        match.at.x += match.shape->box.left;
        /* Across any other edge, the shape would be in another orientation. */
        if (grid->topology == TOPOLOGY_TORUS)
            grid_wrap(grid, &match.at);
        matches->list[kept++] = match;
    }
    matches->count = kept;
}

enum status find_matches(struct matches *matches, const struct pattern *pattern,
                         const struct shapes *shapes, const struct engine_options *options,
                         struct error *err)
{
    /* Under a rule with marks the odd states are alive, so plane 0 holds the live cells. */
    struct planes planes = {0};
    if (cells_have_states(pattern->cells))
        TRY(planes_copy(&planes, pattern->cells, WHOLE_PLANE, options->budget, err));
    const enum status status = search_cells(matches, planes.count ? planes.at[0] : pattern->cells,
                                            &pattern->grid, shapes, options, err);
    planes_release(&planes);
    TRY(status);
    place_on_grid(matches, &pattern->grid);
    qsort(matches->list, matches->count, sizeof *matches->list, compare_matches);
    return STATUS_OK;
}
