/* A disjoint-set forest over the items 0, 1, 2, ... The root of a set is its least item. */
#ifndef LIFE_ANALYSIS_OBJECTS_UNION_FIND_H
#define LIFE_ANALYSIS_OBJECTS_UNION_FIND_H

#include "base/budget.h"

#define NO_ITEM SIZE_MAX

/* Starts as all zeros; free `items` with budget_free. */
struct union_find {
    struct union_find_item {
        size_t parent; /* a root is its own parent */
        size_t next;   /* see union_find_link_members */
    } * items;
    size_t count, capacity;
};

/* Puts each of `count` items in a set of its own. */
MUST_CHECK enum status union_find_reset(struct union_find *sets, size_t count,
                                        struct budget *budget, struct error *err);
size_t union_find_root(struct union_find *sets, size_t item);
void union_find_join(struct union_find *sets, size_t a, size_t b);

/* Until the next join, `next` then leads from each root through the other members of its set in
 * ascending order, and ends with NO_ITEM. */
void union_find_link_members(struct union_find *sets);

#endif
