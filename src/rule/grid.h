/* The space that cells live in: its size, and what lies beyond each edge. */
#ifndef LIFE_RULE_GRID_H
#define LIFE_RULE_GRID_H

#include "base/geometry.h"

enum { MAX_GRID_SIDE = 2000000000 };

enum topology {
    TOPOLOGY_PLANE, /* dead edges, if any */
    TOPOLOGY_TORUS,
    TOPOLOGY_KLEIN,
    TOPOLOGY_CROSS,
    TOPOLOGY_SPHERE,
};

/* All zeros is the unbounded plane. */
struct grid {
    enum topology topology;
    struct size size;   /* a side of 0 is unbounded, which only a plane or torus allows */
    struct point shift; /* the s of :TW+s,H and :KW*+s,H in x, of :TW,H+s and :KW,H*+s in y */
    bool twisted_width; /* :KW*,H rather than :KW,H* */
};

static inline bool grid_has_edges(const struct grid *grid)
{
    return grid->size.width != 0 || grid->size.height != 0;
}

static inline bool grid_is_finite(const struct grid *grid)
{
    return grid->size.width != 0 && grid->size.height != 0;
}

/* The cells of the grid. Along an unbounded axis it reaches as far as WHOLE_PLANE. */
struct rect grid_rect(const struct grid *grid);

/* Maps a position at most one side's length outside the grid to the cell that the joined edges put
 * there. Returns false if it lies beyond a dead edge. */
bool grid_wrap(const struct grid *grid, struct point *position);

static inline bool grid_is_plain_torus(const struct grid *grid)
{
    return grid->topology == TOPOLOGY_TORUS && grid->shift.x == 0 && grid->shift.y == 0;
}

#endif
