#include "analysis/census/object_list.h"

#include <stdlib.h>

#include "base/array.h"

enum status object_list_add(struct object_list *list, struct instance instance, bool is_leftover,
                            struct error *err)
{
    TRY(ARRAY_RESERVE(list->budget, list->items, list->capacity, list->count + 1, err));
    struct object_phase phase = {instance.type->cells.points, instance.type->population,
                                 instance.corner};
    if (!is_leftover)
        phase = instance_at(instance, -list->lead);
    object_type_retain(instance.type);
    list->items[list->count++] = (struct listed_object){
        instance, is_leftover, rect_moved(points_bounds(phase.cells, phase.count), phase.offset)};
    return STATUS_OK;
}

/* No two instances share their first cell, so that settles a tie. */
static struct point first_cell(struct instance instance)
{
    return (struct point){instance.corner.x + instance.type->cells.points[0].x, instance.corner.y};
}

static int compare_places(const void *first, const void *second)
{
    const struct listed_object *a = first, *b = second;
    const int order = point_compare(rect_corner(a->box), rect_corner(b->box));
    return order != 0 ? order : point_compare(first_cell(a->instance), first_cell(b->instance));
}

void object_list_sort(struct object_list *list)
{
    if (list->count > 0)
        qsort(list->items, list->count, sizeof *list->items, compare_places);
}

void object_list_release(struct object_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        object_type_release(list->items[i].instance.type);
    budget_free(list->items);
    *list = (struct object_list){.budget = list->budget};
}
