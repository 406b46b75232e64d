/* A plain array of blocks with their positions, for code that keeps what cells_visit_occupied shows
 * it. Unlike `struct blocks`, it has no index, and it reuses its memory when it is filled again. */
#ifndef LIFE_PATTERN_BLOCK_LIST_H
#define LIFE_PATTERN_BLOCK_LIST_H

#include "pattern/cells.h"

struct block_at {
    struct point corner;
    struct block block;
};

/* Starts as all zeros but for the budget. Set `count` to 0 to empty it. */
struct block_list {
    struct budget *budget;
    struct block_at *items;
    size_t count, capacity;
};

MUST_CHECK enum status block_list_append(struct block_list *list, struct point corner,
                                         const struct block *block, struct error *err);

/* Replaces the content with the non-empty blocks of `cells`, in reading order. */
MUST_CHECK enum status block_list_read(struct block_list *list, struct cells *cells,
                                       struct error *err);

/* Leaves the list empty and still usable. */
void block_list_release(struct block_list *list);

#endif
