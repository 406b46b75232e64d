/* Golly's macrocell format: a quadtree, one distinct square to a line.
 *
 * Lines are numbered from 1 and refer backward, with 0 for an empty square. A leaf is 8x8 cells,
 * and the last line is the root, which is centred on (0,1) rather than on the origin. */
#ifndef LIFE_FORMAT_MACROCELL_H
#define LIFE_FORMAT_MACROCELL_H

#include "format/parser.h"

#define MACROCELL_SIGNATURE "[M2]"

/* A leaf is held in a word: its row y in byte y, and its cell x in bit x of that. */
enum { MACROCELL_LEAF_LEVEL = 3, MACROCELL_LEAF_SIDE = 8, MACROCELL_CENTRE_Y = 1 };

MUST_CHECK enum status macrocell_read(struct reading *reading, struct error *err);
MUST_CHECK enum status macrocell_write(struct output *out, const struct pattern *pattern,
                                       const struct write_options *options, struct error *err);

/* Where a quadrant lies in a square that is no larger than a block. */
static inline struct point macrocell_quadrant(struct point corner, int level, int quadrant)
{
    const int64_t half = INT64_C(1) << (level - 1);
    return (struct point){corner.x + quadrant % 2 * half, corner.y + quadrant / 2 * half};
}

#endif
