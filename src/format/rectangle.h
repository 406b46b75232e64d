/* What the formats share that store every cell of a rectangle, dead or alive. */
#ifndef LIFE_FORMAT_RECTANGLE_H
#define LIFE_FORMAT_RECTANGLE_H

#include "format/format.h"

/* `format` is the name for the message. */
MUST_CHECK enum status rectangle_check_writable(struct rect area, const char *format,
                                                struct error *err);
MUST_CHECK enum status rectangle_check_readable(struct size size, struct error *err);

/* `box`, or one cell if that is empty, with the edges of `on_grid` in each direction in which the
 * grid is bounded. */
struct rect rectangle_on_grid(struct rect box, const struct grid *grid, struct rect on_grid);

/* The area to write is the view, unless that is empty. Otherwise it is the whole grid where that is
 * bounded, and the bounding box where it is not. */
MUST_CHECK enum status rectangle_choose(struct rect *area, const struct pattern *pattern,
                                        struct rect view, const char *format, struct error *err);

enum cell_packing {
    BYTE_PER_CELL,
    BIT_PER_CELL, /* the leftmost cell is the highest bit, and each row starts a new byte */
};

MUST_CHECK enum status rectangle_write(struct output *out, const struct pattern *pattern,
                                       struct rect area, enum cell_packing packing,
                                       struct budget *budget, struct error *err);

#endif
