/* Golly's macrocell format: a quadtree with one distinct node on each line.
 *
 * Nodes are numbered from 1 and refer to earlier ones, with 0 for an empty node. A node of level n
 * is 2^n cells wide, and a leaf is 8x8. The last node is the root, which is centred on (0,1) rather
 * than on the origin. The form for rules with states has no such leaves: it goes down to nodes of
 * level 1, which list the states of their four cells. */
#ifndef LIFE_FORMAT_MACROCELL_H
#define LIFE_FORMAT_MACROCELL_H

#include "format/parser.h"

#define MACROCELL_SIGNATURE "[M2]"

/* In memory a leaf is a 64-bit word, with cell (x,y) in bit 8y + x. */
enum { MACROCELL_LEAF_LEVEL = 3, MACROCELL_LEAF_SIDE = 8, MACROCELL_CENTRE_Y = 1 };

MUST_CHECK enum status macrocell_read(struct format_parser *parser, struct error *err);
MUST_CHECK pattern_write_fn macrocell_write;

/* The top left cell of a quadrant of the node of `level` whose own top left cell is `corner`. */
static inline struct point macrocell_quadrant(struct point corner, int level, int quadrant)
{
    const int64_t half = INT64_C(1) << (level - 1);
    return (struct point){corner.x + quadrant % 2 * half, corner.y + quadrant / 2 * half};
}

#endif
