/* Seen from the core, a lone body travels along a ray, and a stream fills its ray. So the places
 * that one thing can ever have, seen from another, lie in a cone between two directions. They never
 * meet if some line separates that cone from the other's box. */
#include "analysis/identify/growth_escape.h"

struct traveller {
    struct rect box;
    struct motion motion;
    bool is_stream;
};

/* The direction in which `a` gets ahead of `b`. */
static struct point heading(struct motion a, struct motion b)
{
    return motion_relative(a, b).displacement;
}

static int128 dot(struct point a, struct point b)
{
    return (int128)a.x * b.x + (int128)a.y * b.y;
}

static bool cone_misses(struct point first, struct point second, struct rect box)
{
    const struct point normals[] = {{1, 0}, {0, 1}, {first.y, -first.x}, {second.y, -second.x}};
    for (size_t i = 0; i < 2 * COUNT_OF(normals); i++) {
        const int64_t sign = i % 2 ? -1 : 1;
        const struct point normal = {sign * normals[i / 2].x, sign * normals[i / 2].y};
        const struct point nearest = {normal.x > 0 ? box.left : box.right,
                                      normal.y > 0 ? box.top : box.bottom};
        if (dot(normal, first) <= 0 && dot(normal, second) <= 0 && dot(normal, nearest) > 0)
            return true;
    }
    return false;
}

static bool never_meet(struct motion core, struct traveller a, struct traveller b)
{
    const struct rect offsets = {b.box.left - a.box.right, b.box.top - a.box.bottom,
                                 b.box.right - a.box.left, b.box.bottom - a.box.top};
    /* Of a stream, both the head and the source count. */
    const struct point heads = heading(a.motion, b.motion);
    return cone_misses(b.is_stream ? heading(a.motion, core) : heads,
                       a.is_stream ? heading(core, b.motion) : heads, rect_grown(offsets, NEAR));
}

static struct traveller traveller_of(const struct works *works, struct body body)
{
    const struct rect box = body_reach(body);
    return (struct traveller){box, body.species->motion, rect_overlaps(box, works->yard)};
}

struct patrol {
    const struct works *works;
    const struct ash *ash;
    bool troubled;
};

static bool is_output(const struct patrol *patrol, size_t body)
{
    return !rect_overlaps(body_reach(patrol->ash->bodies[body]), patrol->works->core);
}

static bool check_neighbour(void *context, size_t body, size_t other, struct interval when)
{
    struct patrol *patrol = context;
    const struct body a = patrol->ash->bodies[body];
    const struct body b = patrol->ash->bodies[other];
    patrol->troubled = is_output(patrol, other) &&
                       same_velocity(a.species->motion, b.species->motion) &&
                       bodies_come_near(a, b, when);
    return !patrol->troubled;
}

static bool is_left_in_peace(struct patrol *patrol, size_t body)
{
    const struct works *works = patrol->works;
    const struct ash *ash = patrol->ash;
    const struct traveller self = traveller_of(works, ash->bodies[body]);
    const struct traveller yard = {rect_grown(works->yard, -FENCE), works->motion, false};
    if (!self.is_stream && !never_meet(works->motion, self, yard))
        return false;
    /* Of two bodies that differ in pace, one moves. */
    for (size_t i = 0; motion_moves(self.motion) && i < ash->count; i++) {
        const struct traveller other = traveller_of(works, ash->bodies[i]);
        if (is_output(patrol, i) && !same_velocity(self.motion, other.motion) &&
            !never_meet(works->motion, self, other))
            return false;
    }
    atlas_search(&ash->atlas, body, NEAR, (struct interval){0, FOR_EVER}, check_neighbour, patrol);
    return !patrol->troubled;
}

/* Whether the body leaves the yard in this period, and so for good. Merely moving in it is not
 * enough, as a part of the core may stick out and catch it. A body's reach is rounded differently
 * in each phase, so one that only grazes the yard does not count. */
static bool is_leaving(const struct works *works, struct body body)
{
    const struct rect box = body_reach(body);
    const struct point way = motion_after(body.species->motion, works->motion.period);
    const struct point drift = works->motion.displacement;
    const struct rect later = rect_moved(box, (struct point){way.x - drift.x, way.y - drift.y});
    return !same_velocity(body.species->motion, works->motion) &&
           rect_overlaps(box, rect_grown(works->yard, 1 - FENCE)) &&
           !rect_overlaps(later, rect_grown(works->yard, -FENCE));
}

bool output_escapes(const struct works *works, const struct ash *ash)
{
    struct patrol patrol = {works, ash, false};
    bool grows = false;
    for (size_t i = 0; i < ash->count; i++) {
        if (!is_output(&patrol, i))
            continue;
        if (!catalogue_may_go_on(&ash->catalogue) || !is_left_in_peace(&patrol, i))
            return false;
        grows |= is_leaving(works, ash->bodies[i]);
    }
    return grows;
}
