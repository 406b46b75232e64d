/* Life 1.05, which has groups of rows that each start at a #P position, and Life 1.06, which has
 * the coordinates of one cell on each line. */
#ifndef LIFE_FORMAT_LIFE1_H
#define LIFE_FORMAT_LIFE1_H

#include "format/parser.h"

#define LIFE1_SIGNATURE "#Life 1.0"

/* One parser reads both versions, because real files mix the two kinds of line. */
MUST_CHECK enum status life1_read(struct format_parser *parser, struct error *err);
MUST_CHECK pattern_write_fn life106_write;

#endif
