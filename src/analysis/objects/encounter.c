#include "analysis/objects/encounter.h"

#include <stdlib.h>

enum { MOST_PAIRS_OF_CELLS = 1 << 22, MOST_LEVELS = 64 };

struct region {
    struct rect box;           /* at time 0; empty if there are no bodies */
    const struct motion *pace; /* all its bodies have this velocity; NULL if they differ */
};

/* By velocity, and then so that neighbours tend to follow each other. */
static int compare_bodies(const void *first, const void *second)
{
    const struct body *a = first;
    const struct body *b = second;
    struct point order = motion_relative(a->species->motion, b->species->motion).displacement;
    if (order.x == 0 && order.y == 0)
        order = (struct point){a->corner.x - b->corner.x,
                               block_corner(a->corner).y - block_corner(b->corner).y};
    if (order.x == 0 && order.y == 0)
        order.y = a->corner.y - b->corner.y;
    const struct point level = {0, 0};
    return point_precedes(level, order) - point_precedes(order, level);
}

static struct region region_of(struct body body)
{
    return (struct region){body_reach(body), &body.species->motion};
}

static struct region region_union(struct region a, struct region b)
{
    if (rect_is_empty(b.box))
        return a;
    const bool uniform = a.pace && b.pace && same_velocity(*a.pace, *b.pace);
    return (struct region){rect_union(a.box, b.box), uniform ? a.pace : NULL};
}

enum status atlas_build(struct atlas *atlas, struct body *bodies, size_t count,
                        struct budget *budget, struct error *err)
{
    size_t leaves = 1;
    while (leaves < count)
        leaves *= 2;
    struct region *nodes =
        budget_reserve(budget, atlas->nodes, &atlas->capacity, 2 * leaves, sizeof *nodes, err);
    if (!nodes)
        return STATUS_LIMIT;
    *atlas = (struct atlas){bodies, leaves, nodes, atlas->capacity};
    if (count > 1)
        qsort(bodies, count, sizeof *bodies, compare_bodies);
    for (size_t i = 0; i < leaves; i++)
        nodes[leaves + i] = i < count ? region_of(bodies[i]) : (struct region){0};
    for (size_t i = leaves - 1; i > 0; i--)
        nodes[i] = region_union(nodes[2 * i], nodes[2 * i + 1]);
    return STATUS_OK;
}

static bool may_meet(const struct region *a, const struct region *b, int64_t distance,
                     struct interval *when)
{
    if (!b->pace)
        return !rect_is_empty(b->box);
    const struct motion drift = motion_relative(*a->pace, *b->pace);
    return approach_within(&(struct approach){a->box, b->box, drift.displacement, drift.period},
                           distance, when);
}

void atlas_search(const struct atlas *atlas, size_t body, int64_t distance, struct interval during,
                  encounter_fn *visitor, void *context)
{
    const size_t own = atlas->leaves + body;
    size_t waiting[MOST_LEVELS];
    waiting[0] = 1;
    for (size_t count = 1; count > 0;) {
        const size_t node = waiting[--count];
        struct interval when = during;
        if (node == own || !may_meet(&atlas->nodes[own], &atlas->nodes[node], distance, &when))
            continue;
        if (node < atlas->leaves) {
            waiting[count++] = 2 * node + 1;
            waiting[count++] = 2 * node;
        } else if (!visitor(context, body, node - atlas->leaves, when)) {
            return;
        }
    }
}

static bool phases_are_near(struct phase a, struct phase b)
{
    const struct point apart = {a.offset.x - b.offset.x, a.offset.y - b.offset.y};
    for (size_t i = 0; i < a.count; i++)
        for (size_t j = 0; j < b.count; j++)
            if (llabs(a.cells[i].y + apart.y - b.cells[j].y) <= NEAR &&
                llabs(a.cells[i].x + apart.x - b.cells[j].x) <= NEAR)
                return true;
    return false;
}

bool bodies_come_near(struct body a, struct body b, struct interval when)
{
    if (same_velocity(a.species->motion, b.species->motion)) {
        int64_t together = a.species->motion.period;
        while (together % b.species->motion.period != 0)
            together += a.species->motion.period;
        when.last = min64(when.last, when.first + together - 1);
    }
    const size_t pairs = a.species->population * b.species->population;
    if (when.last == FOR_EVER || (uint64_t)(when.last - when.first) >= MOST_PAIRS_OF_CELLS / pairs)
        return true;
    for (int64_t time = when.first; time <= when.last; time++)
        if (phases_are_near(body_at(a, time), body_at(b, time)))
            return true;
    return false;
}
