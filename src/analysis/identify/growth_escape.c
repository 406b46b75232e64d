/* Proves that the objects outside the core of a growing pattern never collide. growth.c defines the
 * core and the window. A stream is a line of equal objects that the core emits, such as the gliders
 * of a gun. It is represented by its newest object, which is still in the window.
 *
 * Relative to the core, a single instance travels along a ray, and a stream fills its ray. So all
 * the positions that one of these can ever have relative to another lie in a cone between two
 * directions. The two never meet if a line separates that cone from the box of offsets at which
 * they would be near each other (the separating axis test). */
#include "analysis/identify/growth_private.h"

/* An instance, a stream or the window, as a box that moves at constant velocity. */
struct ray {
    struct rect box;
    struct motion motion;
    bool is_stream;
};

/* The direction in which `a` moves relative to `b`. */
static struct point heading(struct motion a, struct motion b)
{
    return motion_relative(a, b).displacement;
}

static int128 dot(struct point a, struct point b)
{
    return (int128)a.x * b.x + (int128)a.y * b.y;
}

/* Whether the cone from the origin between the directions `first` and `second` is disjoint from
 * `box`. */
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

static bool never_meet(struct motion core, struct ray a, struct ray b)
{
    const struct rect offsets = {b.box.left - a.box.right, b.box.top - a.box.bottom,
                                 b.box.right - a.box.left, b.box.bottom - a.box.top};
    /* A stream always has one object next to the core and others that move away, so the core's
     * motion and the objects' motion each give one side of the cone. */
    const struct point relative = heading(a.motion, b.motion);
    return cone_misses(b.is_stream ? heading(a.motion, core) : relative,
                       a.is_stream ? heading(core, b.motion) : relative, rect_grown(offsets, NEAR));
}

static struct ray ray_of(const struct growth_region *region, struct instance instance)
{
    const struct rect box = instance_envelope(instance);
    return (struct ray){box, instance.type->motion, rect_overlaps(box, region->window)};
}

struct escape_check {
    const struct growth_region *region;
    const struct ash *ash;
    bool collides;
};

static bool is_outside_core(const struct escape_check *check, size_t instance)
{
    return !rect_overlaps(instance_envelope(check->ash->instances[instance]), check->region->core);
}

/* Instances with the same velocity keep their distance, so their cells can be compared exactly. */
static bool check_neighbour(void *context, size_t instance, size_t other, struct interval when)
{
    struct escape_check *check = context;
    const struct instance a = check->ash->instances[instance];
    const struct instance b = check->ash->instances[other];
    check->collides = is_outside_core(check, other) &&
                      same_velocity(a.type->motion, b.type->motion) &&
                      instances_come_near(a, b, when);
    return !check->collides;
}

static bool never_collides(struct escape_check *check, size_t instance)
{
    const struct growth_region *region = check->region;
    const struct ash *ash = check->ash;
    const struct ray self = ray_of(region, ash->instances[instance]);
    const struct ray window = {rect_grown(region->window, -GUARD), region->motion, false};
    if (!self.is_stream && !never_meet(region->motion, self, window))
        return false;
    /* If two velocities differ, one of them is not zero, so only moving instances need this
     * loop. */
    for (size_t i = 0; motion_moves(self.motion) && i < ash->count; i++) {
        const struct ray other = ray_of(region, ash->instances[i]);
        if (is_outside_core(check, i) && !same_velocity(self.motion, other.motion) &&
            !never_meet(region->motion, self, other))
            return false;
    }
    box_tree_search(&ash->tree, instance, NEAR, (struct interval){0, FOR_EVER}, check_neighbour,
                    check);
    return !check->collides;
}

/* Whether the instance leaves the window in this period, and so for good. Merely moving inside the
 * window is not enough, as a part of the core may reach out and catch it. An envelope is rounded
 * differently in each phase, so an instance that only grazes the window does not count. */
static bool is_leaving(const struct growth_region *region, struct instance instance)
{
    const struct rect box = instance_envelope(instance);
    const struct point travelled = motion_after(instance.type->motion, region->motion.period);
    const struct point drift = region->motion.displacement;
    const struct rect later =
        rect_moved(box, (struct point){travelled.x - drift.x, travelled.y - drift.y});
    return !same_velocity(instance.type->motion, region->motion) &&
           rect_overlaps(box, rect_grown(region->window, 1 - GUARD)) &&
           !rect_overlaps(later, rect_grown(region->window, -GUARD));
}

bool growth_escapes(const struct growth_region *region, const struct ash *ash)
{
    struct escape_check check = {region, ash, false};
    bool grows = false;
    for (size_t i = 0; i < ash->count; i++) {
        if (!is_outside_core(&check, i))
            continue;
        if (!object_cache_keep_going(&ash->cache) || !never_collides(&check, i))
            return false;
        grows |= is_leaving(region, ash->instances[i]);
    }
    return grows;
}
