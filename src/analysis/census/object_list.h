/* The objects of one pattern, each at its place. */
#ifndef LIFE_ANALYSIS_CENSUS_OBJECT_LIST_H
#define LIFE_ANALYSIS_CENSUS_OBJECT_LIST_H

#include "analysis/objects/object_cache.h"

struct listed_object {
    struct instance instance;
    bool is_leftover; /* a cluster that is no object, so it has no apgcode and no other phases */
    struct rect box;  /* of its cells; on a torus, the top left corner is inside the grid */
};

/* Initialise it with a budget and zeros. Its instances outlive the cache that they came from. */
struct object_list {
    struct budget *budget;
    struct listed_object *items;
    size_t count, capacity;
    int64_t lead; /* the instances were found this many generations after the pattern */
};

MUST_CHECK enum status object_list_add(struct object_list *list, struct instance instance,
                                       bool is_leftover, struct error *err);

/* Sorts by the top left corners of the boxes, in reading order. */
void object_list_sort(struct object_list *list);

/* Frees the memory. The list is then empty, and can be used again. */
void object_list_release(struct object_list *list);

#endif
