/* Which cells a picture shows, and at what size. */
#ifndef LIFE_RENDER_CAMERA_H
#define LIFE_RENDER_CAMERA_H

#include "base/error.h"
#include "pattern/grid.h"

/* `pixels` pixels show `cells` cells: N is {N, 1} and 1/N is {1, N}. */
struct scale {
    int64_t pixels, cells;
};

enum view_kind {
    VIEW_FIT,    /* the grid if it is bounded, else everything that any frame shows */
    VIEW_WINDOW, /* a fixed rectangle */
};

/* All zeros asks for the defaults. */
struct camera_options {
    enum view_kind view;
    struct rect window; /* for VIEW_WINDOW: not empty, and inside WHOLE_PLANE */
    bool has_margin;
    int64_t margin;     /* cells around a fitted view; not negative */
    struct scale scale; /* zeros: chosen to suit the view */
    struct size size;   /* pixels; zeros: as large as the view needs */
};

#endif
