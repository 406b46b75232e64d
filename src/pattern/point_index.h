/* Finds an item by its position, in an array that the caller keeps. */
#ifndef LIFE_PATTERN_POINT_INDEX_H
#define LIFE_PATTERN_POINT_INDEX_H

#include "base/budget.h"
#include "base/geometry.h"

/* `count` items of `item_size` bytes, each of which begins with a struct point. */
struct point_array {
    const void *items;
    size_t item_size, count;
};

/* Starts as all zeros; free `slots` with budget_free. */
struct point_index {
    uint32_t *slots; /* open addressing: 1 + the place of an item, or 0 */
    size_t slot_count;
};

/* Makes room for one item more. Comes before any other use. */
MUST_CHECK enum status point_index_reserve(struct point_index *index, struct point_array array,
                                           struct budget *budget, struct error *err);

/* The slot for `point`, which holds 0 if no item is there. */
uint32_t *point_index_slot(const struct point_index *index, struct point_array array,
                           struct point point);

/* For after items have moved or gone. */
void point_index_rebuild(struct point_index *index, struct point_array array);

#endif
