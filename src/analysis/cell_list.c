#include "analysis/cell_list.h"

#include <stdlib.h>

#include "base/array.h"
#include "pattern/blocks.h"

enum { MAX_INSERTION_SORT = 32 };

void cell_list_release(struct cell_list *list)
{
    budget_free(list->points);
    *list = (struct cell_list){.budget = list->budget};
}

enum status cell_list_reserve(struct cell_list *list, size_t more, struct error *err)
{
    return ARRAY_RESERVE(list->budget, list->points, list->capacity, list->count + more, err);
}

enum status cell_list_append(struct cell_list *list, const struct point *cells, size_t count,
                             struct point offset, struct error *err)
{
    TRY(cell_list_reserve(list, count, err));
    for (size_t i = 0; i < count; i++)
        list->points[list->count++] = (struct point){cells[i].x + offset.x, cells[i].y + offset.y};
    return STATUS_OK;
}

static enum status read_block(void *context, struct point corner, const struct block *block,
                              struct error *err)
{
    (void)err;
    struct cell_list *list = context;
    for (int y = 0; y < BLOCK_SIDE; y++)
        for (uint64_t row = block->rows[y]; row; row &= row - 1)
            list->points[list->count++] =
                (struct point){corner.x + __builtin_ctzll(row), corner.y + y};
    return STATUS_OK;
}

enum status cell_list_read(struct cell_list *list, struct cells *cells, struct error *err)
{
    uint128 population;
    TRY(cells_population(cells, &population, err));
    if (population > list->budget->limit / sizeof *list->points)
        return fail_over_budget(list->budget, err);
    list->count = 0;
    TRY(cell_list_reserve(list, (size_t)population, err));
    return cells_visit_occupied(cells, WHOLE_PLANE, read_block, list, err);
}

enum status cell_list_to_cells(struct cells **out, const struct cell_list *list, struct error *err)
{
    *out = NULL;
    struct blocks *blocks;
    TRY(blocks_new(&blocks, list->budget, err));
    enum status status = STATUS_OK;
    for (size_t i = 0; i < list->count && status == STATUS_OK; i++)
        status = blocks_add_run(blocks, list->points[i], 1, err);
    return cells_hand_over(out, blocks_cells(blocks), status);
}

static int compare_points(const void *first, const void *second)
{
    const struct point *a = first;
    const struct point *b = second;
    return point_compare(*a, *b);
}

void points_sort(struct point *cells, size_t count)
{
    if (count > MAX_INSERTION_SORT) {
        qsort(cells, count, sizeof *cells, compare_points);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const struct point cell = cells[i];
        size_t at = i;
        for (; at > 0 && point_precedes(cell, cells[at - 1]); at--)
            cells[at] = cells[at - 1];
        cells[at] = cell;
    }
}

bool points_contain(const struct point *cells, size_t count, struct point cell)
{
    return count > 0 && bsearch(&cell, cells, count, sizeof cell, compare_points) != NULL;
}

void points_move(struct point *cells, size_t count, struct point offset)
{
    for (size_t i = 0; i < count; i++)
        cells[i] = (struct point){cells[i].x + offset.x, cells[i].y + offset.y};
}

struct rect points_bounds(const struct point *cells, size_t count)
{
    if (count == 0)
        return (struct rect){0};
    struct rect box = rect_at(cells[0], (struct size){1, 1});
    for (size_t i = 1; i < count; i++)
        box = (struct rect){min64(box.left, cells[i].x), min64(box.top, cells[i].y),
                            max64(box.right, cells[i].x + 1), max64(box.bottom, cells[i].y + 1)};
    return box;
}
