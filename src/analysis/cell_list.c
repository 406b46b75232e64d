#include "analysis/cell_list.h"

#include <stdlib.h>

#include "pattern/blocks.h"

enum { SHORT_LIST = 32 };

void shape_release(struct shape *shape)
{
    budget_free(shape->cells);
    *shape = (struct shape){.budget = shape->budget};
}

enum status shape_reserve(struct shape *shape, size_t more, struct error *err)
{
    if (shape->cells && more <= shape->capacity - shape->count)
        return STATUS_OK;
    struct point *cells = budget_reserve(shape->budget, shape->cells, &shape->capacity,
                                         shape->count + more + 1, sizeof *cells, err);
    if (!cells)
        return STATUS_LIMIT;
    shape->cells = cells;
    return STATUS_OK;
}

enum status shape_append(struct shape *shape, const struct point *cells, size_t count,
                         struct point offset, struct error *err)
{
    TRY(shape_reserve(shape, count, err));
    for (size_t i = 0; i < count; i++)
        shape->cells[shape->count++] = (struct point){cells[i].x + offset.x, cells[i].y + offset.y};
    return STATUS_OK;
}

static enum status read_block(void *context, struct point corner, const struct block *block,
                              struct error *err)
{
    (void)err;
    struct shape *shape = context;
    for (int y = 0; y < BLOCK_SIDE; y++)
        for (uint64_t row = block->rows[y]; row; row &= row - 1)
            shape->cells[shape->count++] =
                (struct point){corner.x + __builtin_ctzll(row), corner.y + y};
    return STATUS_OK;
}

enum status shape_read(struct shape *shape, struct cells *cells, struct error *err)
{
    uint128 population;
    TRY(cells_population(cells, &population, err));
    if (population > shape->budget->limit / sizeof *shape->cells)
        return fail_over_budget(shape->budget, err);
    shape->count = 0;
    TRY(shape_reserve(shape, (size_t)population, err));
    return cells_visit(cells, WHOLE_PLANE, read_block, shape, err);
}

enum status shape_store(struct cells **out, const struct shape *shape, struct error *err)
{
    *out = NULL;
    struct blocks *blocks;
    TRY(blocks_new(&blocks, shape->budget, err));
    enum status status = STATUS_OK;
    for (size_t i = 0; i < shape->count && status == STATUS_OK; i++)
        status = blocks_add_run(blocks, shape->cells[i], 1, err);
    if (status == STATUS_OK)
        *out = blocks_cells(blocks);
    else
        cells_free(blocks_cells(blocks));
    return status;
}

static int compare_points(const void *first, const void *second)
{
    const struct point *a = first;
    const struct point *b = second;
    return point_precedes(*b, *a) - point_precedes(*a, *b);
}

void points_sort(struct point *cells, size_t count)
{
    if (count > SHORT_LIST) {
        qsort(cells, count, sizeof *cells, compare_points);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const struct point cell = cells[i];
        size_t place = i;
        for (; place > 0 && point_precedes(cell, cells[place - 1]); place--)
            cells[place] = cells[place - 1];
        cells[place] = cell;
    }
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
