/* A list of the coordinates of live cells. Objects are small and numerous, so this suits them
 * better than 64x64 blocks. */
#ifndef LIFE_ANALYSIS_CELL_LIST_H
#define LIFE_ANALYSIS_CELL_LIST_H

#include "pattern/cells.h"

/* Initialise it with a budget and zeros. */
struct cell_list {
    struct budget *budget;
    struct point *points;
    size_t count, capacity;
};

/* Frees the memory. The list is then empty, and can be used again. */
void cell_list_release(struct cell_list *list);

/* Makes room for `more` cells beyond `count`. */
MUST_CHECK enum status cell_list_reserve(struct cell_list *list, size_t more, struct error *err);

/* Adds `count` cells, moved by `offset`. `cells` must not point into the list. */
MUST_CHECK enum status cell_list_append(struct cell_list *list, const struct point *cells,
                                        size_t count, struct point offset, struct error *err);

/* Replaces the contents with `cells`, in the order of cells_visit_occupied. Fails at once if they
 * cannot fit in the budget. */
MUST_CHECK enum status cell_list_read(struct cell_list *list, struct cells *cells,
                                      struct error *err);

/* Copies the list into new blocks. On failure *out is NULL. */
MUST_CHECK enum status cell_list_to_cells(struct cells **out, const struct cell_list *list,
                                          struct error *err);

/* Sorts into reading order: by row, then by column. */
void points_sort(struct point *cells, size_t count);
/* The cells must be in reading order. */
bool points_contain(const struct point *cells, size_t count, struct point cell);
void points_move(struct point *cells, size_t count, struct point offset);
struct rect points_bounds(const struct point *cells, size_t count);

#endif
