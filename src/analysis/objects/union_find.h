/* Items 0, 1, 2, ... in sets that can be joined. A set goes by its least item. */
#ifndef LIFE_ANALYSIS_OBJECTS_UNION_FIND_H
#define LIFE_ANALYSIS_OBJECTS_UNION_FIND_H

#include "analysis/cell_list.h"

/* Starts as all zeros; free `parents` with budget_free. */
struct partition {
    size_t *parents;
    size_t capacity;
};

/* Puts each of `count` items in a set of its own. */
MUST_CHECK enum status partition_reset(struct partition *partition, size_t count,
                                       struct budget *budget, struct error *err);
size_t partition_find(struct partition *partition, size_t item);
void partition_join(struct partition *partition, size_t a, size_t b);

/* Lists of members are points: x is the item and y its set, so that sorting brings each set
 * together. This gives the end of the set that starts at `first`. */
size_t members_end(const struct shape *members, size_t first);

#endif
