#include "analysis/objects/encounter.h"

#include <stdlib.h>

#include "base/array.h"

enum { MAX_CELL_PAIRS = 1 << 22, MAX_LEVELS = 64 };

struct box_node {
    struct rect box;               /* at time 0; empty if the node has no instances */
    const struct motion *velocity; /* shared by all its instances; NULL if theirs differ */
};

/* Orders by velocity, then by position, so that each subtree has a small box. */
static int compare_instances(const void *first, const void *second)
{
    const struct instance *a = first;
    const struct instance *b = second;
    struct point order = motion_relative(a->type->motion, b->type->motion).displacement;
    if (order.x == 0 && order.y == 0)
        order = (struct point){a->corner.x - b->corner.x,
                               block_corner(a->corner).y - block_corner(b->corner).y};
    if (order.x == 0 && order.y == 0)
        order.y = a->corner.y - b->corner.y;
    const struct point zero = {0, 0};
    return point_precedes(zero, order) - point_precedes(order, zero);
}

static struct box_node leaf_node(struct instance instance)
{
    return (struct box_node){instance_envelope(instance), &instance.type->motion};
}

static struct box_node parent_node(struct box_node a, struct box_node b)
{
    if (rect_is_empty(b.box))
        return a;
    const bool uniform = a.velocity && b.velocity && same_velocity(*a.velocity, *b.velocity);
    return (struct box_node){rect_union(a.box, b.box), uniform ? a.velocity : NULL};
}

enum status box_tree_build(struct box_tree *tree, struct instance *instances, size_t count,
                           struct budget *budget, struct error *err)
{
    size_t leaves = 1;
    while (leaves < count)
        leaves *= 2;
    TRY(ARRAY_RESERVE(budget, tree->nodes, tree->capacity, 2 * leaves, err));
    tree->leaves = leaves;
    struct box_node *nodes = tree->nodes;
    if (count > 1)
        qsort(instances, count, sizeof *instances, compare_instances);
    for (size_t i = 0; i < leaves; i++)
        nodes[leaves + i] = i < count ? leaf_node(instances[i]) : (struct box_node){0};
    for (size_t i = leaves - 1; i > 0; i--)
        nodes[i] = parent_node(nodes[2 * i], nodes[2 * i + 1]);
    return STATUS_OK;
}

static bool may_meet(const struct box_node *a, const struct box_node *b, int64_t distance,
                     struct interval *when)
{
    if (!b->velocity)
        return !rect_is_empty(b->box);
    const struct motion relative = motion_relative(*a->velocity, *b->velocity);
    return approach_within(
        &(struct approach){a->box, b->box, relative.displacement, relative.period}, distance, when);
}

void box_tree_search(const struct box_tree *tree, size_t instance, int64_t distance,
                     struct interval during, encounter_fn *visitor, void *context)
{
    const size_t own = tree->leaves + instance;
    size_t stack[MAX_LEVELS];
    stack[0] = 1;
    for (size_t count = 1; count > 0;) {
        const size_t node = stack[--count];
        struct interval when = during;
        if (node == own || !may_meet(&tree->nodes[own], &tree->nodes[node], distance, &when))
            continue;
        if (node < tree->leaves) {
            stack[count++] = 2 * node + 1;
            stack[count++] = 2 * node;
        } else if (!visitor(context, instance, node - tree->leaves, when)) {
            return;
        }
    }
}

static bool phases_are_near(struct object_phase a, struct object_phase b)
{
    const struct point apart = {a.offset.x - b.offset.x, a.offset.y - b.offset.y};
    for (size_t i = 0; i < a.count; i++)
        for (size_t j = 0; j < b.count; j++)
            if (llabs(a.cells[i].y + apart.y - b.cells[j].y) <= NEAR &&
                llabs(a.cells[i].x + apart.x - b.cells[j].x) <= NEAR)
                return true;
    return false;
}

bool instances_come_near(struct instance a, struct instance b, struct interval when)
{
    /* At the same velocity, the pair repeats after the least common multiple of the periods. */
    if (same_velocity(a.type->motion, b.type->motion)) {
        int64_t common_period = a.type->motion.period;
        while (common_period % b.type->motion.period != 0)
            common_period += a.type->motion.period;
        when.last = min64(when.last, when.first + common_period - 1);
    }
    const size_t pairs = a.type->population * b.type->population;
    if (when.last == FOR_EVER || (uint64_t)(when.last - when.first) >= MAX_CELL_PAIRS / pairs)
        return true;
    for (int64_t time = when.first; time <= when.last; time++)
        if (phases_are_near(instance_at(a, time), instance_at(b, time)))
            return true;
    return false;
}
