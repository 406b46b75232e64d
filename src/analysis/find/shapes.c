#include "analysis/find/shapes.h"

#include "analysis/identify/period.h"
#include "analysis/lookahead.h"
#include "base/array.h"
#include "pattern/planes.h"
#include "rule/notation.h"

/* The simplest first, since a symmetric shape is reported in the first that fits. */
static const enum orientation preferred[ORIENTATIONS] = {
    ORIENT_SAME,   ORIENT_TURN_90, ORIENT_TURN_180,  ORIENT_TURN_270,
    ORIENT_FLIP_X, ORIENT_FLIP_Y,  ORIENT_TRANSPOSE, ORIENT_TURN_90 | ORIENT_FLIP_Y,
};

const char *orientation_name(enum orientation orientation)
{
    static const char *const names[ORIENTATIONS] = {
        [ORIENT_SAME] = "identity",         [ORIENT_TURN_90] = "rot90",
        [ORIENT_TURN_180] = "rot180",       [ORIENT_TURN_270] = "rot270",
        [ORIENT_FLIP_X] = "flipx",          [ORIENT_FLIP_Y] = "flipy",
        [ORIENT_TRANSPOSE] = "rot90:flipx", [ORIENT_TURN_90 | ORIENT_FLIP_Y] = "rot90:flipy",
    };
    return names[orientation];
}

enum status check_searchable(const struct rule *rule, struct error *err)
{
    if (rule_states(rule) == 2 || rule_has_marks(rule))
        return STATUS_OK;
    char text[NOTATION_SIZE];
    return fail(err, STATUS_USAGE, "--find needs a two-state rule, which %.100s is not",
                notation_text(rule, &(struct grid){0}, text));
}

/* Reads the cells so that their box starts at the origin. */
static enum status read_phase(struct cell_list *list, struct cells *cells, struct error *err)
{
    struct rect box;
    TRY(cells_bounds(cells, &box, err));
    if (rect_longer_side(box) > MAX_TARGET_SIDE)
        return fail(err, STATUS_LIMIT, "--find takes a pattern of at most %dx%d cells",
                    MAX_TARGET_SIDE, MAX_TARGET_SIDE);
    TRY(cell_list_read(list, cells, err));
    points_move(list->points, list->count, (struct point){-box.left, -box.top});
    return STATUS_OK;
}

enum status target_read(struct target *target, const struct pattern *pattern, struct budget *budget,
                        struct error *err)
{
    *target = (struct target){{.budget = budget}, pattern->generation};
    TRY(check_searchable(pattern->rule, err));
    /* Under a rule with marks the odd states are alive, so plane 0 holds the live cells. */
    struct planes planes;
    TRY(planes_copy(&planes, pattern->cells, WHOLE_PLANE, budget, err));
    const enum status status =
        planes.count > 0 ? read_phase(&target->cells, planes.at[0], err) : STATUS_OK;
    planes_release(&planes);
    TRY(status);
    if (target->cells.count == 0)
        return fail(err, STATUS_BAD_INPUT, "--find needs a pattern with a live cell");
    return STATUS_OK;
}

/* Orients the cells, sorts them, and moves the first to the origin. */
static void anchor_cells(struct cell_list *cells, enum orientation orientation)
{
    for (size_t i = 0; i < cells->count; i++)
        cells->points[i] = point_oriented(cells->points[i], orientation);
    points_sort(cells->points, cells->count);
    const struct point anchor = cells->points[0];
    points_move(cells->points, cells->count, (struct point){-anchor.x, -anchor.y});
}

static bool shape_has_cells(const struct shape *shape, const struct cell_list *cells)
{
    if (shape->live_count != cells->count)
        return false;
    for (size_t i = 0; i < cells->count; i++)
        if (shape->offsets[i].x != cells->points[i].x || shape->offsets[i].y != cells->points[i].y)
            return false;
    return true;
}

/* Appends each dead cell that touches the list's cells, which must be sorted. */
static enum status append_border(struct cell_list *cells, struct error *err)
{
    const size_t live_count = cells->count;
    for (size_t i = 0; i < live_count; i++) {
        const struct point cell = cells->points[i];
        for (int area = 0; area < 9; area++) {
            const struct point near = {cell.x + area % 3 - 1, cell.y + area / 3 - 1};
            if (!points_contain(cells->points, live_count, near))
                TRY(cell_list_append(cells, &near, 1, (struct point){0, 0}, err));
        }
    }
    struct point *border = cells->points + live_count;
    const size_t with_repeats = cells->count - live_count;
    points_sort(border, with_repeats);
    size_t kept = 1;
    for (size_t i = 1; i < with_repeats; i++)
        if (point_precedes(border[kept - 1], border[i]))
            border[kept++] = border[i];
    cells->count = live_count + kept;
    return STATUS_OK;
}

/* Adds a shape for the cells, unless there is one. It overwrites them. */
static enum status add_shape(struct shapes *shapes, struct cell_list *cells,
                             enum orientation orientation, int64_t phase, struct error *err)
{
    anchor_cells(cells, orientation);
    for (size_t i = 0; i < shapes->count; i++)
        if (shape_has_cells(&shapes->list[i], cells))
            return STATUS_OK;
    struct shape shape = {orientation, phase, points_bounds(cells->points, cells->count),
                          .live_count = cells->count};
    TRY(append_border(cells, err));
    TRY(ARRAY_RESERVE(cells->budget, shapes->list, shapes->capacity, shapes->count + 1, err));
    shape.offsets = budget_alloc(cells->budget, cells->count, sizeof *shape.offsets, err);
    if (!shape.offsets)
        return STATUS_LIMIT;
    shape.count = cells->count;
    for (size_t i = 0; i < cells->count; i++)
        shape.offsets[i] =
            (struct offset){(int16_t)cells->points[i].x, (int16_t)cells->points[i].y};
    shapes->list[shapes->count++] = shape;
    shapes->reach = max64(shapes->reach, rect_longer_side(shape.box));
    return STATUS_OK;
}

/* Adds the phases from `first` that are below `period`, in one orientation. */
static enum status add_phases(struct shapes *shapes, const struct pattern *start, int64_t first,
                              int64_t period, enum orientation orientation,
                              const struct engine_options *options, struct error *err)
{
    const int64_t stride = rule_alternates(start->rule) ? 2 : 1;
    struct lookahead run = {0};
    struct cell_list cells = {.budget = options->budget};
    enum status status = lookahead_restart(&run, start, options, err);
    for (int64_t phase = first; phase < period && status == STATUS_OK; phase += stride) {
        if (phase > 0)
            status = lookahead_advance(&run, min64(phase, stride), err);
        if (status == STATUS_OK)
            status = read_phase(&cells, run.pattern.cells, err);
        if (status == STATUS_OK)
            status = add_shape(shapes, &cells, orientation, phase, err);
    }
    cell_list_release(&cells);
    lookahead_release(&run);
    return status;
}

enum status shapes_make(struct shapes *shapes, const struct target *target, const struct rule *rule,
                        int64_t generation, const struct engine_options *options, struct error *err)
{
    *shapes = (struct shapes){0};
    /* With marks, a spaceship would leave a trail and never repeat. */
    struct rule plain = *rule;
    if (rule_has_marks(rule))
        plain.family = FAMILY_TWO_STATE;
    struct pattern start = {.rule = &plain, .generation = target->generation % 2};
    struct cell_list cells = target->cells;
    cells.budget = options->budget;
    TRY(cell_list_to_cells(&start.cells, &cells, err));
    struct motion motion = {0};
    enum status status = period_find(&motion, &start, MAX_TARGET_PERIOD, options, err);
    const bool starts_later =
        motion.period > 1 && rule_alternates(rule) && generation % 2 != start.generation;
    for (size_t i = 0; i < ORIENTATIONS && status == STATUS_OK; i++)
        status = add_phases(shapes, &start, starts_later, max64(motion.period, 1), preferred[i],
                            options, err);
    cells_free(start.cells);
    if (status != STATUS_OK)
        shapes_release(shapes);
    return status;
}

void shapes_release(struct shapes *shapes)
{
    for (size_t i = 0; i < shapes->count; i++)
        budget_free(shapes->list[i].offsets);
    budget_free(shapes->list);
    *shapes = (struct shapes){0};
}
