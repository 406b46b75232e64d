/* The dense engine steps every cell of a rectangle, whether or not anything happens there. Where
 * the grid is unbounded, the rectangle keeps a margin around the pattern and grows with it. */
#include "engine/dense/sweep.h"

enum { FIRST_MARGIN = 32, LEAST_ROOM = 16, CELLS_BETWEEN_PAUSES = 1 << 22 };

struct dense {
    struct cells cells;
    struct budget *budget;
    struct sheet sheet;
    struct rim rim;
    struct ledges ledges;
    int64_t margin;
    int64_t room; /* generations before the pattern could touch the end of the margin */
    bool knows_population, knows_bounds;
    uint64_t population;
    struct rect bounds;
};

static enum status population(struct cells *cells, uint128 *count, struct error *err)
{
    (void)err;
    struct dense *dense = (struct dense *)cells;
    if (!dense->knows_population)
        dense->population = sheet_population(&dense->sheet);
    dense->knows_population = true;
    *count = dense->population;
    return STATUS_OK;
}

static enum status bounds(struct cells *cells, struct rect *box, struct error *err)
{
    (void)err;
    struct dense *dense = (struct dense *)cells;
    if (!dense->knows_bounds)
        dense->bounds = sheet_bounds(&dense->sheet);
    dense->knows_bounds = true;
    *box = dense->bounds;
    return STATUS_OK;
}

static enum status visit(struct cells *cells, struct rect window, block_visitor *visitor,
                         void *context, struct error *err)
{
    const struct dense *dense = (struct dense *)cells;
    return sheet_visit(&dense->sheet, window, visitor, context, dense->budget, err);
}

static void free_dense(struct cells *cells)
{
    struct dense *dense = (struct dense *)cells;
    sheet_release(&dense->sheet);
    budget_free(dense->ledges.words);
    rim_release(&dense->rim);
    budget_free(dense);
}

/* `box` is less than 2^60 across. */
static struct rect area_for(const struct grid *grid, struct rect box, int64_t margin)
{
    struct rect area = grid_rect(grid);
    if (grid->size.width == 0) {
        const int64_t width = sheet_full_width(rect_width(box) + 2 * margin);
        area.left = box.left - (width - rect_width(box)) / 2;
        area.right = area.left + width;
    }
    if (grid->size.height == 0) {
        area.top = box.top - margin;
        area.bottom = box.bottom + margin;
    }
    return area;
}

static bool is_vast(struct rect box)
{
    return max64(rect_width(box), rect_height(box)) > INT64_C(1) << 60;
}

double dense_area(const struct run *run, struct rect box)
{
    if (is_vast(box))
        return 0x1p120;
    const struct rect area = area_for(&run->pattern->grid, box, FIRST_MARGIN);
    return (double)sheet_full_width(rect_width(area)) * (double)rect_height(area);
}

static int64_t room_around(const struct grid *grid, struct rect area, struct rect box)
{
    int64_t room = INT64_MAX;
    if (grid->size.width == 0 && !rect_is_empty(box))
        room = min64(box.left - area.left, area.right - box.right) - 1;
    if (grid->size.height == 0 && !rect_is_empty(box))
        room = min64(room, min64(box.top - area.top, area.bottom - box.bottom) - 1);
    return room;
}

static enum status fill(struct dense *dense, const struct run *run, struct error *err)
{
    const struct pattern *pattern = run->pattern;
    struct rect box = {0};
    if (!grid_is_finite(&pattern->grid))
        TRY(cells_bounds(pattern->cells, &box, err));
    if (!rect_contains(WHOLE_PLANE, box)) /* the copy would leave out what lies beyond */
        return fail_too_far(err);
    if (is_vast(box))
        return fail_over_budget(run->budget, err);
    struct sheet *sheet = &dense->sheet;
    TRY(sheet_init(sheet, run->kernel->rows, area_for(&pattern->grid, box, dense->margin),
                   rim_sides_meet(&pattern->grid), run->budget, err));
    dense->room = room_around(&pattern->grid, sheet->area, box);
    TRY(rim_init(&dense->rim, &pattern->grid, sheet, run->budget, err));
    struct watched_cells source = run_watched_cells(run);
    return sheet_fill(sheet, &source.cells, run->budget, err);
}

static enum status load_with_margin(struct cells **out, struct run *run, int64_t margin,
                                    struct error *err)
{
    static const struct cells_ops ops = {population, bounds, visit, NULL, free_dense};
    *out = NULL;
    struct dense *dense = budget_alloc(run->budget, 1, sizeof *dense, err);
    if (!dense)
        return STATUS_LIMIT;
    dense->cells.ops = &ops;
    dense->budget = run->budget;
    dense->margin = margin;
    const enum status status = fill(dense, run, err);
    if (status == STATUS_OK)
        *out = &dense->cells;
    else
        free_dense(&dense->cells);
    return status;
}

static enum status load(struct cells **out, struct run *run, struct error *err)
{
    return load_with_margin(out, run, FIRST_MARGIN, err);
}

/* Patterns mostly spread far below the speed of light, so there may be more room than is sure. */
static enum status make_room(struct run *run, struct error *err)
{
    struct dense *dense = (struct dense *)run->pattern->cells;
    struct rect box;
    TRY(bounds(&dense->cells, &box, err));
    dense->room = room_around(&run->pattern->grid, dense->sheet.area, box);
    if (dense->room >= LEAST_ROOM)
        return STATUS_OK;
    budget_free(dense->ledges.words);
    dense->ledges = (struct ledges){0};
    /* A pattern that keeps growing gets more room each time, up to a share of its size. */
    const int64_t widest =
        2 * (int64_t)FIRST_MARGIN + min64(rect_width(box), rect_height(box)) / 32;
    struct cells *larger;
    TRY(load_with_margin(&larger, run, min64(2 * dense->margin, widest), err));
    free_dense(&dense->cells);
    run->pattern->cells = larger;
    return STATUS_OK;
}

/* Adds the number of cells updated to `work`. */
static enum status sweep_once(struct run *run, int64_t target, double *work, struct error *err)
{
    if (((struct dense *)run->pattern->cells)->room == 0)
        TRY(make_room(run, err));
    struct dense *dense = (struct dense *)run->pattern->cells;
    struct sheet *sheet = &dense->sheet;
    int64_t done = min64(target - run->pattern->generation, dense->room);
    TRY(sweep_advance(run, sheet, &dense->rim, &dense->ledges, &done, err));
    dense->room -= done;
    dense->knows_population = dense->knows_bounds = false;
    run->pattern->generation += done;
    *work += (double)done * (double)sheet->rows * (double)sheet->shape.stride * 64;
    return STATUS_OK;
}

static enum status advance(struct run *run, int64_t target, struct error *err)
{
    double work = 0;
    while (run->pattern->generation < target) {
        if (work >= CELLS_BETWEEN_PAUSES) {
            if (run_should_pause(run))
                break;
            work = 0;
        }
        TRY(sweep_once(run, target, &work, err));
    }
    return STATUS_OK;
}

const struct method dense_method = {load, advance};
