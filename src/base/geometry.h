/* Points and rectangles of cells. x grows rightward and y downward. */
#ifndef LIFE_BASE_GEOMETRY_H
#define LIFE_BASE_GEOMETRY_H

#include <stdbool.h>

#include "base/number.h"

/* Live cells lie within this distance of both axes, so every width fits in an int64_t. */
#define MAX_COORDINATE ((INT64_C(1) << 62) - 1)
#define MAX_GENERATION (INT64_C(1) << 62)

struct point {
    int64_t x, y;
};

struct size {
    int64_t width, height;
};

/* `right` and `bottom` are exclusive. Functions return an empty rectangle as all zeros. */
struct rect {
    int64_t left, top, right, bottom;
};

#define WHOLE_PLANE                                                                                \
    ((struct rect){-MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE + 1, MAX_COORDINATE + 1})

/* The nearest value that a side of a rectangle inside WHOLE_PLANE can have. */
static inline int64_t clamp_coordinate(int128 value)
{
    if (value < -MAX_COORDINATE)
        return -MAX_COORDINATE;
    return value > MAX_COORDINATE ? MAX_COORDINATE + 1 : (int64_t)value;
}

/* Whether `a` comes before `b` in reading order: row by row, left to right. */
static inline bool point_precedes(struct point a, struct point b)
{
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

/* Reading order, as qsort wants it: negative if `a` comes first, and 0 if they are equal. */
static inline int point_compare(struct point a, struct point b)
{
    return point_precedes(b, a) - point_precedes(a, b);
}

static inline int64_t rect_width(struct rect rect)
{
    return rect.right - rect.left;
}

static inline int64_t rect_height(struct rect rect)
{
    return rect.bottom - rect.top;
}

static inline int64_t rect_longer_side(struct rect rect)
{
    return max64(rect_width(rect), rect_height(rect));
}

static inline bool rect_is_empty(struct rect rect)
{
    return rect.right <= rect.left || rect.bottom <= rect.top;
}

static inline bool rect_equal(struct rect a, struct rect b)
{
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static inline struct rect rect_at(struct point corner, struct size size)
{
    return (struct rect){corner.x, corner.y, corner.x + size.width, corner.y + size.height};
}

static inline struct point rect_corner(struct rect rect)
{
    return (struct point){rect.left, rect.top};
}

static inline struct rect rect_moved(struct rect rect, struct point offset)
{
    return (struct rect){rect.left + offset.x, rect.top + offset.y, rect.right + offset.x,
                         rect.bottom + offset.y};
}

/* A rectangle centred as Golly centres a grid: its corner is (-(width / 2), -(height / 2)). */
static inline struct rect rect_centred(struct size size)
{
    return rect_at((struct point){-(size.width / 2), -(size.height / 2)}, size);
}

static inline struct rect rect_centred_like(struct rect rect)
{
    return rect_centred((struct size){rect_width(rect), rect_height(rect)});
}

/* A negative margin shrinks it. */
static inline struct rect rect_grown(struct rect rect, int64_t margin)
{
    return (struct rect){rect.left - margin, rect.top - margin, rect.right + margin,
                         rect.bottom + margin};
}

static inline struct rect rect_intersection(struct rect a, struct rect b)
{
    const struct rect both = {max64(a.left, b.left), max64(a.top, b.top), min64(a.right, b.right),
                              min64(a.bottom, b.bottom)};
    return rect_is_empty(both) ? (struct rect){0} : both;
}

static inline struct rect rect_union(struct rect a, struct rect b)
{
    if (rect_is_empty(a))
        return b;
    if (rect_is_empty(b))
        return a;
    return (struct rect){min64(a.left, b.left), min64(a.top, b.top), max64(a.right, b.right),
                         max64(a.bottom, b.bottom)};
}

static inline bool rect_overlaps(struct rect a, struct rect b)
{
    return !rect_is_empty(rect_intersection(a, b));
}

static inline bool rect_contains(struct rect outer, struct rect inner)
{
    return rect_is_empty(inner) || (outer.left <= inner.left && inner.right <= outer.right &&
                                    outer.top <= inner.top && inner.bottom <= outer.bottom);
}

static inline bool rect_has(struct rect rect, struct point point)
{
    return rect.left <= point.x && point.x < rect.right && rect.top <= point.y &&
           point.y < rect.bottom;
}

#endif
