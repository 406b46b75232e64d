/* Finds out whether instances, each evolving as if it were alone, ever come near each other. Near
 * means within NEAR cells along both axes, and such an approach is called an encounter. */
#ifndef LIFE_ANALYSIS_OBJECTS_ENCOUNTER_H
#define LIFE_ANALYSIS_OBJECTS_ENCOUNTER_H

#include "analysis/objects/object_cache.h"
#include "pattern/approach.h"

/* A bounding-volume tree over instances, whose boxes move. It saves comparing all pairs. Starts as
 * all zeros; free `nodes` with budget_free. */
struct box_tree {
    size_t leaves;          /* a power of two */
    struct box_node *nodes; /* the root is 1, and the children of n are 2n and 2n + 1 */
    size_t capacity;
};

/* Sorts the instances by velocity. The tree refers to them by their new indices. */
MUST_CHECK enum status box_tree_build(struct box_tree *tree, struct instance *instances,
                                      size_t count, struct budget *budget, struct error *err);

/* `when` covers all the searched times at which the boxes of the two instances are within the
 * distance. Return false to end the search. */
typedef bool encounter_fn(void *context, size_t instance, size_t other, struct interval when);

/* Calls `visitor` for each other instance whose box comes within `distance` of this one's at some
 * time in `during`. */
void box_tree_search(const struct box_tree *tree, size_t instance, int64_t distance,
                     struct interval during, encounter_fn *visitor, void *context);

/* Whether two periodic instances have cells within NEAR of each other at some time in `when`. Where
 * an exact check would take too long, the answer is true. */
bool instances_come_near(struct instance a, struct instance b, struct interval when);

#endif
